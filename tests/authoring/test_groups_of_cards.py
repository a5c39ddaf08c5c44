"""Several cards, as a new author would hand them to a move or to the narration."""

from collections import Counter
from itertools import combinations, permutations
from types import SimpleNamespace

import pytest

import explorer
from explorer import SPECTATOR, Card, Game, Move, State, decision
from explorer.engine.narration.events import narrate

A, B = Card("2H"), Card("2S")


class Pairs(Game):
    def setup(self):
        s = State()
        s.table.add("hand 0", [A, B, Card("3H")], seen_by="Red", held=True)
        s.table.add("pile", seen_by="everyone")
        s.ask(0, self.turn)
        return s

    @decision("play two")
    def turn(self, s, seat):
        """Play two cards."""
        return [Move("play", pair) for pair in combinations(s.table["hand 0"], 2)]

    def play(self, s, seat, cards):
        for card in cards:
            s.table.move("hand 0", "pile", card)
        s.end("turn", [0])


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ((A, B), "2H and 2S"),
        ({B, A}, "2H and 2S"),
        (["wood", "ore", "wool"], "wood, ore and wool"),
        ([(A, B), (B, 1)], "(2H, 2S) and (2S, 1)"),
        (Counter(wood=2, ore=1), "wood: 2, ore: 1"),
        ([], "nothing"),
        ((2, 3), "(2, 3)"),
    ],
)
def test_a_group_is_narrated_in_words(value, words):
    assert narrate("{x}", {"x": value}, SPECTATOR) == words


def test_a_move_writes_a_group_by_its_faces():
    assert Move("play", (B, A)) == "play (2S 2H)"
    assert Move("play", frozenset((B, A))) == "play (2H 2S)"


@pytest.mark.parametrize(
    "typed", ["play (2H 2S)", "play 2h 2s", "play 2S 2H", "play (2S, 2H)", f"play {(A, B)}"]
)
def test_a_group_may_be_typed_or_formatted(typed):
    t = Pairs().start(0)
    t.play(typed)
    assert t.view(1).faces_in("pile") == ["2H", "2S"]


def test_a_record_with_a_group_in_pythons_spelling_opens(tmp_path):
    t, path = Pairs().start(0), tmp_path / "pairs.json"
    t.play("play (2H 2S)")
    t.save(path)
    stored = path.read_text().replace("(2H 2S)", "(Card('2H', ''), Card('2S', ''))")
    assert "Card(" in stored
    path.write_text(stored)
    assert explorer.read(path, game=Pairs).history == ["play (2H 2S)"]


def test_a_zone_is_seen_by_those_whom_a_name_gives():
    t = Pairs().start(0)
    assert (len(t.view(0).faces_in("hand 0")), t.view(1).faces_in("hand 0")) == (3, [])


@pytest.mark.parametrize("told", ["the zone", "a copy", "sights"])
def test_the_odds_follow_a_narrated_hand(told):
    class Shown(Pairs):
        def setup(self):
            s = State()
            s.table.add("deck", map(Card, "ABCD"))
            s.table.add("hand 1", seen_by=1)
            s.shuffle("deck")
            s.then(self.deal)
            s.ask(0, self.turn)
            return s

        def deal(self, s):
            sights = [s.table.deal("deck", "hand 1") for _ in range(2)]
            hand = s.table["hand 1"]
            s.say("turn", "{x}", x={"the zone": hand, "a copy": [*hand], "sights": sights}[told])

        @decision("wait")
        def turn(self, s, seat):
            """Wait."""
            return [Move("play", ())]

    t = Shown().start(0)
    held, belief = t.view(1).faces_in("hand 1"), t.belief(0)
    odds = dict.fromkeys("ABCD", 1 / 2) if told == "sights" else dict.fromkeys(held, 1)
    assert belief.exact
    assert belief.odds("hand 1") == odds


def test_a_sentence_keeps_what_it_was_given():
    class Changing(Pairs):
        def play(self, s, seat, cards):
            s.goods, pile = [Counter(wood=1)], s.table["pile"]
            s.table.move("hand 0", "pile", A)
            s.say("turn", "{a}; {b}; {c}", a=pile, b=s.goods, c=(card for card in cards))
            s.table.move("hand 0", "pile", B)
            s.goods[0]["wood"] += 1
            s.end("turn", [0])

    t = Changing().start(0)
    t.play("play 2H 2S")
    for seat in (0, 1):
        assert "2H; wood: 1; 2H and 2S" in [event.text for event in t.view(seat).log]


def test_a_sentence_keeps_the_inside_of_objects_and_tuples():
    class Changing(Pairs):
        def play(self, s, seat, cards):
            ship = SimpleNamespace(hold=SimpleNamespace(goods=["tea"]))
            ship.hold.ship = ship
            s.say("turn", "{a.hold.goods}; {b[1]}", a=ship, b=(1, ship.hold.goods))
            ship.hold.goods.append("silk")
            s.end("turn", [0])

    t = Changing().start(0)
    t.play("play 2H 2S")
    assert "tea; tea" in [event.text for event in t.view(1).log]


class Loose(Pairs):
    @decision("play two")
    def turn(self, s, seat):
        """Play, stack or attack."""
        red, blue, both = Card("Red 1"), Card("Blue 2"), [Card("Red 2"), Card("Blue 1")]
        stacks = [Move("stack", *cards) for cards in permutations([A, B, red])][:2]
        return [Move("play", red, blue), Move("play", *both), Move("attack", A, B), *stacks]

    def play(self, s, seat, *cards):
        s.end("turn", [0])

    stack = play

    def attack(self, s, seat, attacker, defender):
        s.end("turn", [0])


def test_loose_cards_may_be_typed_in_any_order():
    t = Loose().start(0)
    t.play("play blue 2, red 1")
    assert t.history == ["play Red 1 Blue 2"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("attack 2S 2H", "can't"), ("stack Red 1 2H 2S", "could mean"), ("play Red 1", "can't")],
)
def test_an_order_that_may_matter_is_not_guessed(typed, reason):
    assert reason in Loose().start(0).why_not(typed)[0].reason
