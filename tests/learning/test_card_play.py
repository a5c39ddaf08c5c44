"""What a learned bot reads of tricks, of bids, and of cards that are laid at a place."""

import pytest

import explorer
from explorer import EVERYONE, Card, Game, Move, State, decision, option
from tests.learning.test_reading import read
from tests.learning.test_relations import still

RANKS, SUITS = ("7", "8", "9", "10", "Jack", "Queen", "King", "Ace"), ("cups", "coins", "swords")


class Whist(Game):
    """Three hands of five tricks, with no duty to follow suit."""

    players = 3
    trumps = option("none", "Which suit is trumps.")
    sign = option(1, "With -1, the lowest card wins.", -1, 1)

    def setup(self):
        s = State(bids={}, taken=[0, 0, 0], hands=0)
        s.table.add("deck", [Card(f"{rank} of {suit}") for suit in SUITS for rank in RANKS])
        for zone in ("table", "gone", "turned"):
            s.table.add(zone, seen_by=EVERYONE)
        for seat in range(3):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.then(self.begin)
        return s

    def begin(self, s):
        s.shuffle("deck", "gone", "turned")
        s.then(self.deal)

    def deal(self, s):
        s.bids, s.taken, s.hands = {}, [0, 0, 0], s.hands + 1
        for seat in range(3):
            s.table.deal("deck", f"hand {seat}", 5)
            s.ask(seat, self.bidding)
        s.table.deal("deck", "turned")
        s.then(self.lead, 0)

    @decision("bid")
    def bidding(self, s, seat):
        """Bid some tricks."""
        return [Move("bid", n) for n in range(4)]

    def bid(self, s, seat, tricks):
        s.bids[seat] = tricks

    def lead(self, s, leader):
        for n in range(3):
            s.ask((leader + n) % 3, self.turn)
        s.then(self.settle, leader)

    @decision("play")
    def turn(self, s, seat):
        """Play a card."""
        return [Move("play", card) for card in s.table[f"hand {seat}"]]

    def play(self, s, seat, card):
        s.table.move(f"hand {seat}", "table", card)

    def settle(self, s, leader):
        cards = [card.face.split(" of ") for card in s.table["table"]]
        trump = s.table["turned"][0].face.split()[-1] if self.trumps == "turned" else self.trumps
        powers = [(u == trump, u == cards[0][1], self.sign * RANKS.index(r)) for r, u in cards]
        s.taken[winner := (leader + powers.index(max(powers))) % 3] += 1
        s.table.move_all("table", "gone")
        if s.table["hand 0"]:
            s.then(self.lead, winner)
        elif s.hands < 3:
            s.then(self.begin)
        else:
            s.end("turn", [seat for seat in range(3) if s.taken[seat] == s.bids[seat]])


HAND = ["8 of cups", "Jack of cups", "7 of coins", "Ace of swords", "8 of swords"]


def after_a_lead(game):
    deal = {"hand 0": ["10 of cups"], "hand 1": HAND, "turned": ["9 of coins"]}
    t = game.start(0, deal=deal)
    for move in ("bid 1", "bid 2", "bid 0", "play 10 of cups"):
        t.play(move)
    return t


@pytest.mark.parametrize(
    ("options", "winners"),
    [
        ({}, {"Jack of cups"}),
        ({"sign": -1}, {"8 of cups"}),
        ({"trumps": "swords"}, {"Jack of cups", "Ace of swords", "8 of swords"}),
        ({"trumps": "turned"}, {"Jack of cups", "7 of coins"}),
    ],
)
def test_it_works_out_which_cards_would_win_the_trick(options, winners):
    _, moves = read(after_a_lead(Whist(**options)), games=10)
    assert {m.parts[0].face for m, row in moves.items() if "play: winning so far" in row} == winners


def test_it_reads_how_many_tricks_each_seat_still_needs():
    t = after_a_lead(Whist())
    t.play("play Jack of cups")
    t.play(next(move for move in t.view(2).legal() if "cups" not in move))
    position, _ = read(t, games=10)
    gaps = [name.removeprefix("bids less taken ") for name in position if " less " in name]
    assert {gap for gap in gaps if " = " in gap} == {"(own) = 1", "(next) = 0", "(2 seats on) = 1"}


def test_a_saved_bot_still_knows_how_a_trick_is_won(tmp_path, unsolved):
    bot = explorer.learn(game := Whist(trumps="turned"), 4, jobs=1)
    bot.save(tmp_path / "bot.json")
    view = after_a_lead(game).view(1)
    assert explorer.read_bot(tmp_path / "bot.json", game).odds(view) == bot.odds(view)
    assert explorer.read_bot(tmp_path / "bot.json", game).layout.contest.trump == "zone turned"


@pytest.mark.parametrize(
    ("pattern", "places"),
    [
        ("front {place} {seat}", "ABC"),
        ("{seat} lane {place}", (0, 1, 2)),
        ("row{place} {seat}", (1, 2, 3)),
    ],
)
def test_a_card_is_compared_with_each_side_of_the_place_that_it_goes_to(pattern, places):
    zones = {pattern.format(place=place, seat=seat): [] for place in places for seat in (0, 1)}
    zones[pattern.format(place=places[2], seat=0)] = ["4 sun", "6 sun"]
    zones[pattern.format(place=places[2], seat=1)] = ["5 moon"]
    _, moves = read(still([(Card("5 sun"), place) for place in places], zones))
    *empty, full = ({n.rpartition("* ")[2]: x for n, x in row.items()} for row in moves.values())
    assert full["(own) = a run"] == full["(own) = all of that kind"] == full["(own) gaps"] == 1
    assert (full["(own) holds next in rank"], full["(own) sum"]) == (2, 10)
    assert full["(next) holds of that rank"] == full["(next) holds of other kinds"] == 1
    assert not any(name.startswith("(") for row in empty for name in row)


def test_a_word_is_counted_in_the_list_that_the_move_names_beside_it():
    trays = [["jade", "ruby", "jade"], ["ruby"], []]
    _, moves = read(still([(tray, "jade") for tray in range(3)], trays=trays))
    assert [row.get("act/1 at act/0: trays * holds of that kind", 0) for row in moves.values()] == [
        2,
        0,
        0,
    ]


def test_places_that_are_counted_from_one_are_read_so():
    _, moves = read(still([(1,), (2,), (3,)], prices=[70, 80, 90]))
    assert [row["act/0: prices *"] for row in moves.values()] == [70, 80, 90]


def test_a_place_in_a_row_is_read_past_the_cards_that_lie_face_down():
    class Row(Game):
        """Look at the third of four cards, and choose one."""

        players = 1

        def setup(self):
            s = State()
            s.table.add("row", [Card(str(n)) for n in (5, 6, 7, 8)])
            s.table.peek("row", 0, at=2)
            s.ask(0, self.turn)
            return s

        @decision("choose")
        def turn(self, s, seat):
            """Choose a place."""
            return [Move("choose", place) for place in range(4)]

        def choose(self, s, seat, place):
            s.end("turn", [0])

    rows = read(Row().start(0))[1].values()
    assert [row.get("choose/0: row * size") for row in rows] == [None, None, 7, None]
    assert [row.get("choose/0: row * is face down") for row in rows] == [1, 1, None, 1]


def test_a_card_with_a_plus_is_of_its_colour():
    position, _ = read(still([(Card("red +2"),), (Card("red 5"),)], {"pile": ["red +2", "red 5"]}))
    assert position["pile holds any red"] == 2


def test_a_domino_is_as_large_as_its_pips():
    position, _ = read(still([(Card("1-6"),), (Card("2|3"),)], {"line": ["1-6", "2|3"]}))
    assert position["line in all"] == 1 + 6 + 2 + 3


def test_a_card_that_is_a_number_may_be_added_to_a_lead():
    moves = [(Card("3"), region) for region in ("hill", "coast")]
    _, rows = read(still(moves, cubes={"hill": [1, 2], "coast": [0, 3]}))
    assert rows["act 3 hill"]["act/1: cubes * lead, from not ahead = 2"] == 1
    assert rows["act 3 coast"]["act/1: cubes * lead, from not ahead = 0"] == 1
