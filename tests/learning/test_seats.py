"""What a learned bot reads of the seats that moves and fields name, and of the cards they hold."""

from collections import Counter
from random import Random

import pytest

import explorer
from explorer import Card, Game, Move, State, decision
from explorer.engine.narration import remembered as keeping
from explorer.engine.narration.remembered import remembered
from explorer.examples.courtiers import Courtiers
from explorer.examples.whodunit import Whodunit
from explorer.learning.phrases import comparison, liking
from explorer.learning.seat_names import seat_names
from tests.learning.test_reading import read
from tests.learning.test_relations import still


class Inquest(Game):
    """Red sees Blue's role, and then must accuse the thief of the other two."""

    players = 3

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, ["Thief", "Guest"]))
        for seat in range(3):
            s.table.add(f"role {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        s.then(self.deal)
        s.ask(0, self.turn)
        return s

    def deal(self, s):
        for seat in (1, 2):
            s.table.deal("deck", f"role {seat}")
        s.table.peek("role 1", 0)

    @decision("accuse")
    def turn(self, s, seat):
        """Accuse a player."""
        return [Move("accuse", other) for other in range(3)]

    def accuse(self, s, seat, target):
        s.end("turn", [0] if Card("Thief") in s.table[f"role {target}"] else [1, 2])


def test_it_learns_to_accuse_by_a_card_that_it_once_saw(unsolved):
    bot = explorer.learn(Inquest, 1_500, jobs=1).fast
    run = explorer.simulate(Inquest, 100, bots=[bot, "random", "random"], jobs=1)
    assert run.win_rate(0).value > 0.95  # without the look, half at best


def test_a_guess_is_matched_with_the_zone_of_the_seat_that_it_names():
    class Guessing(Inquest):
        def turn(self, s, seat):
            return [Move("guess", n, role) for n in range(3) for role in ("Thief", "Guest")]

        def guess(self, s, seat, rival, role):
            s.end("turn", [0])

    t = Guessing().start(0)
    matched = [m for m, row in read(t)[1].items() if "guess/1: role of that seat holds *" in row]
    assert matched == [f"guess 1 {t.view(1).faces_in('role 1')[0]}"]


def test_a_field_that_gets_the_movers_seat_is_no_amount():
    def change(s, seat):
        s.spots["mine"], s.spots["farm"] = (seat, None) if s.turns % 2 else (None, seat)
        s.passes = s.turns // 2 % 3

    t = still([()], change=change, seats=3, spots={"mine": None, "farm": None}, passes=0)
    for _ in range(5):
        t.play("act")
    position = read(t)[0]  # Yellow's, after Blue's turn
    assert "spots farm" not in position and position["spots farm = seat (2 seats on)"] == 1
    assert position["passes"] == 2


def test_a_name_of_two_words_is_one_name_unless_another_shares_a_word():
    position = read(still([()], {"shop": ["Old boot", "Gold mine", "Iron mine"]}))[0]
    assert position["shop holds Old boot"] == 1 and position["shop holds any mine"] == 2
    assert "shop holds any Old" not in position


@pytest.mark.parametrize("game", [Courtiers(), Whodunit(), explorer.load("soul-tokens")])
def test_what_is_remembered_is_there(game):
    rng, found = Random(0), 0
    for seed in range(3):
        t = game.start(seed)
        for _ in range(80):
            if t.actor is None:
                break
            t.play(t.view(t.actor).random_move(rng))
            table = t.node.position.state.table
            for seat in range(game.players):
                for zone, cards in remembered(table, seat).items():
                    assert Counter(cards) <= Counter(table[zone])
                    found += not t.view(seat).faces_in(zone)
    assert found


def test_each_seat_follows_each_card_only_once(monkeypatch):
    followed, see = Counter(), keeping.act_as_seen
    monkeypatch.setattr(keeping, "act_as_seen", lambda *a: followed.update([a[1]]) or see(*a))
    rng, t = Random(0), explorer.load("spades").start(0)
    for _ in range(keeping.KEPT + 20):
        remembered(table := t.node.position.state.table, t.actor)
        t.play(t.view(t.actor).random_move(rng))
    acts, link = 0, table.acts
    while link:
        acts, link = acts + 1, link[0]
    assert max(followed.values()) == acts


def test_a_world_that_one_seat_imagines_keeps_nothing_that_another_saw():
    t = Inquest().start(0)
    assert "role 1" in remembered(t.node.position.state.table, 0)
    view = t.view(2)
    world = view.imagine(view.belief().sample(Random(0)))
    assert "role 1" not in remembered(world.state.table, 0)


def test_seats_are_put_in_words():
    thief = liking("vote/0: role of seat * holds Thief", 1, ["target"])
    assert thief == "the player in whose role it knows of `Thief`"
    assert liking("rob/0: coins of seat *", -1, []) == "the player for whom coins is least"
    assert comparison("spots mine = seat (own)", 0, False, True) == "spots mine is not its own seat"
    assert comparison("shop (own) count", 0, False, False) == "its shop is empty"
    total = comparison("shop total count", 2, True, False)
    assert total == "the total count of the cards in shop is 2 or more"


COLOURS = ("Red", "Blue", "Green")


def named(style):
    class Named(Game):
        players = 3

        def setup(self):
            s = State(coins=dict.fromkeys(COLOURS, 0), goods=dict.fromkeys(("a", "b", "c"), 0))
            for seat, colour in enumerate(COLOURS * (style == "zones")):
                s.table.add(f"{colour} hand", [Card(colour[0])], seen_by=seat, held=True)
            for turn in range(12):
                s.ask(turn % 3, self.turn)
            s.then(lambda s: s.end("turn", []))
            return s

        @decision("act")
        def turn(self, s, seat):
            """Act."""
            others = [colour for colour in COLOURS if colour != COLOURS[seat]]
            return [Move("act", word) for word in (others if style == "moves" else s.goods)]

        def act(self, s, seat, word):
            if style == "moves":
                s.coins[word] += 1
            else:
                s.goods[word] += 1
                s.coins[COLOURS[seat]] += style == "keys"

    return Named()


@pytest.mark.parametrize("style", ["keys", "moves", "zones"])
def test_the_words_for_the_seats_are_found(style):
    assert seat_names(named(style)) == {"Red": 0, "Blue": 1, "Green": 2}


def test_three_goods_are_not_three_seats():
    assert seat_names(named("none")) == {}


def test_a_seat_that_goes_by_a_name_is_read_as_its_number_is():
    t = named("moves").start(0)
    t.play("act Green")
    position, moves = read(t)  # Blue's
    assert (position["coins (next)"], position["coins lead"]) == (1, -1)
    assert moves["act Green"]["act/0: coins of seat *"] == 1
    assert read(named("zones").start(0))[0]["hand (own) holds R"] == 1


def test_a_set_of_copies_is_told_by_its_size():
    moves = read(still([("Cake",)], {"kept": ["Cake"] * 3}))[1]
    assert moves["act Cake"]["act/0: kept holds * = 3 Cake"] == 1


def test_landing_on_a_rival_is_put_in_words():
    words = liking("drive: sleds[][].at meets another", 1, ["sled"])
    assert words == "one that comes to the same number in sleds as another player's"
