"""A secret pass of several cards, as in Hearts."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from explorer import EVERYONE, SPECTATOR, Card, Game, Move, State, decision
from explorer.engine.belief.evidence import listing


class Passing(Game):
    """Each lays some cards face down for the next player. Then Red leads and Blue follows suit."""

    players, size, passed = 4, 6, 3
    faces = tuple(rank + suit for suit in "CDHS" for rank in "9TJQKA")
    arranged, as_tuple = staticmethod(list), False

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, self.faces))
        s.table.add("trick", seen_by=EVERYONE)
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.add(f"pass {seat}", seen_by=seat)
        s.shuffle("deck")
        s.then(self.deal)
        return s

    def deal(self, s):
        for seat in range(self.players):
            s.table.deal("deck", f"hand {seat}", self.size)
            s.ask(seat, self.passing)
        s.then(self.collect)

    @decision("pass cards")
    def passing(self, s, seat):
        """Pass some cards to the left."""
        packets = combinations(self.arranged(s.table[f"hand {seat}"]), self.passed)
        return [Move("give", *([p] if self.as_tuple else p), secret=True) for p in packets]

    def give(self, s, seat, *cards):
        for card in cards[0] if self.as_tuple else cards:
            s.table.move(f"hand {seat}", f"pass {seat}", card)

    def collect(self, s):
        for seat in range(self.players):
            s.table.move_all(f"pass {seat}", f"hand {(seat + 1) % self.players}")
        for seat in range(self.players):
            s.ask(seat, self.turn)
        s.then(self.stop)

    @decision("play")
    def turn(self, s, seat):
        """Follow suit if you can."""
        hand, led = s.table[f"hand {seat}"], s.table["trick"][:1]
        following = [card for card in hand if led and card.face[1] == led[0].face[1]]
        return [Move("play", card) for card in following or hand]

    def play(self, s, seat, card):
        s.table.move(f"hand {seat}", "trick", card)

    def stop(self, s):
        s.end("turn")


def by_face(cards):
    return sorted(cards, key=str)


def passing(**changes):
    return type("Passing", (Passing,), changes)()


def played(timeline, count):
    for _ in range(count):
        timeline.play(timeline.legal()[0])
    return timeline


WAYS = {"parts": {}, "tuple": {"as_tuple": True}, "sorted": {"arranged": staticmethod(by_face)}}


@pytest.mark.parametrize("way", WAYS)
def test_the_odds_after_a_pass_are_those_of_the_unseen_cards(way):
    timeline = played(passing(**WAYS[way]).start(0), 4)
    given = {card.face for card in timeline.line()[1].position.state.table["pass 0"]}
    held = {card.face for card in timeline.view(0).zones["hand 0"]}
    belief, unseen = timeline.belief(0), set(Passing.faces) - given - held
    assert belief.exact == (way != "sorted")
    assert belief.error("hand 2") <= 0.04
    # Of the 15 unseen cards, Blue holds three beside those that Red gave it.
    assert belief.odds("hand 2") == pytest.approx(dict.fromkeys(unseen, 6 / 15))
    blue = dict.fromkeys(unseen, 3 / 15) | dict.fromkeys(given, 1)
    assert belief.odds("hand 1") == pytest.approx(blue)


@pytest.mark.parametrize("way", WAYS)
def test_a_packet_lies_in_the_order_in_which_it_was_named(way):
    game = passing(**WAYS[way])
    belief = played(game.start(0), 1).belief(SPECTATOR)
    assert belief.odds("pass 0") == pytest.approx(dict.fromkeys(game.faces, 3 / 24))
    packets = [*combinations(game.arranged(game.faces), 3)]
    tops = Counter(packet[0] for packet in packets)
    odds, error = belief.odds("pass 0", 0), belief.error("pass 0", 0)
    assert error < 0.07
    assert odds.keys() <= tops.keys()
    assert all(abs(odds[face] - n / len(packets)) < 0.025 for face, n in tops.items())
    first = packets[0][0]
    given = belief.given("pass 0", first, 0)
    assert first not in given.odds("hand 1")
    assert tuple(card.face for card in given.sample(Random(0))["pass 0"]) in packets[: tops[first]]


def test_an_order_that_depends_on_the_rest_of_the_hand_is_evidence(monkeypatch):
    monkeypatch.setattr(listing, "MAX_ROWS", 0)

    def arranged(hand):
        return by_face(hand)[:: -1 if Card("AC") in hand else 1]

    game = passing(
        players=2,
        size=3,
        passed=2,
        faces=("AC", "BC", "CC", "DC", "EC", "FC", "GC", "HC"),
        arranged=staticmethod(arranged),
    )
    timeline = game.start(0, deal={"hand 0": ["AC", "BC", "CC"], "hand 1": ["DC", "EC", "FC"]})
    timeline.play("give CC BC")
    assert played(timeline, 1).belief(1).odds("hand 0")["AC"] == 1


def deals(cards, sizes):
    """Every way to deal hands of these sizes, with the copies of a face counted apart."""
    if not sizes:
        yield ()
    for places in combinations(range(len(cards)), sizes[0]) if sizes else ():
        rest = [card for place, card in enumerate(cards) if place not in places]
        yield from (([cards[p] for p in places], *more) for more in deals(rest, sizes[1:]))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("faces", ["AC KC QC AD KD QD JD", "AC KC KC AD KD KD JD"])
def test_a_pass_and_a_failure_to_follow_suit_equal_an_enumeration(way, faces):
    cards = faces.split()
    game = passing(players=2, size=3, passed=2, faces=cards, **WAYS[way])
    timeline = game.start(0, deal={"hand 0": ["AC", "AD", "KD"], "hand 1": ["JD", "KC", cards[2]]})
    for kept in ("AC", "JD"):
        timeline.play(next(move for move in timeline.legal() if kept not in move))
    timeline.play("play AC")
    timeline.play("play JD")
    total, left = 0, Counter()
    for red, blue in deals(cards, (3, 3)):
        for kept_red in red:
            for kept_blue in blue:
                now_red, now_blue = [*blue, kept_red], [*red, kept_blue]
                now_red.remove(kept_blue)
                now_blue.remove(kept_red)
                if "AC" in now_red and "JD" in now_blue and all(f[1] == "D" for f in now_blue):
                    total += 1
                    left.update({*now_red} - {"AC"})
    expected = {face: Fraction(n, total) for face, n in left.items()}
    assert timeline.belief(SPECTATOR).odds("hand 0") == expected


@pytest.mark.parametrize("first", [(), (Card("9C"),)], ids=["alone", "beside a card"])
@pytest.mark.parametrize("group", [tuple, frozenset])
def test_a_group_of_cards_in_a_secret_move_is_concealed(first, group):
    class Grouped(Passing):
        def passing(self, s, seat):
            return [Move("give", *first, group(s.table[f"hand {seat}"][:2]), secret=True)]

        def give(self, s, seat, *parts):
            pass

    timeline = played(Grouped().start(0), 1)
    assert timeline.view(1).history == [(0, "give [?] [?] [?]" if first else "[secret move]")]
    assert str(timeline.view(0).zones["hand 0"][1]) in timeline.view(0).history[0][1]
