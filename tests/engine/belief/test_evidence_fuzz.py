"""Beliefs against brute force, in games whose rules announce random functions of hidden cards."""

from random import Random
from statistics import median

import pytest

from explorer import SPECTATOR, Move, View, decision
from explorer.authoring.checks.brute_force import compare_beliefs, possible_worlds, shown, true_odds
from explorer.authoring.checks.playouts import nodes_of, playout
from explorer.engine.belief.evidence import listing, odds, traces, weighing
from tests.engine.belief.test_belief_fuzz import Juggle

ZONES = ("hand 0", "hand 1", "row", "deck")
WAYS = [
    "say",
    "say",
    "whisper",
    "field",
    "score",
    "ask",
    "offer",
    "carry",
    "swap",
    "keep",
    "pick",
    "",
]


class Gossip(Juggle):
    """Before each step, the rules give away a random function of some cards in one of many ways."""

    def setup(self):
        s = super().setup()
        s.note, s.scores = 0, [0, 0]
        return s

    def value(self, s, rng):
        cards = [s.table[zone] for zone in rng.sample(ZONES, rng.choice((1, 1, 2)))]
        seen = [sorted(map(str, own[: rng.choice((1, 9))])) for own in cards]
        return Random(f"{self.script} {s.step} {seen}").randrange(2)

    def next(self, s):
        rng = Random(f"{self.script} {s.step}")
        way, seat, value = rng.choice(WAYS), rng.randrange(2), self.value(s, rng)
        if way == "say":
            s.say("anything", "It is {value}.", value=value)
        elif way == "whisper":
            s.whisper(seat, "anything", "It is {value}.", value=value)
        elif way == "field":
            s.note = value
        elif way == "score":
            s.scores[seat] += value
        elif way == "ask":
            s.ask(value, self.idle)
        elif way == "offer":
            s.ask(seat, self.by_hand)
        elif way == "swap" and s.table["hand 0"] and s.table["hand 1"]:
            first, second = s.table["hand 0"][0], s.table["hand 1"][-1]
            s.table.move("hand 0", "hand 1", first)
            s.table.move("hand 1", "hand 0", second)
        elif way == "pick":
            s.ask(seat, self.picks)
        elif way == "keep":  # in a secret field, and told when the next is kept
            s.note, s._kept = getattr(s, "_kept", 0), value
        elif way == "carry":  # kept in a waiting step, and told after the next decision
            s.ask(seat, self.idle)
            s.then(self.tell, value)
        s.then(super().next)

    def tell(self, s, value):
        s.say("anything", "It was {value}.", value=value)

    @decision("wait", rule="anything")
    def idle(self, s, seat):
        return [Move("rest")]

    @decision("boast", rule="anything")
    def by_hand(self, s, seat):
        high = not self.high.isdisjoint(s.table[f"hand {seat}"])
        return [Move("rest"), Move("boast")][: 1 + high]

    @decision("pick a number", rule="anything")
    def picks(self, s, seat):
        high = not self.high.isdisjoint(s.table[f"hand {seat}"])
        return [Move("pick", number, secret=True) for number in range(2 + high)]

    def pick(self, s, seat, number):
        s.say("anything", "It is {same}.", same=number == getattr(s, "_kept", 0))
        s._kept = number

    def boast(self, s, seat):
        pass


def gossiped(script):
    game = type("Gossip", (Gossip,), {"script": script})()
    return playout(game, script), (0, 1, SPECTATOR)[script % 3]


def cards_of(world):
    return str([sorted(map(repr, world[z])) if "hand" in z else world[z] for z in ZONES])


def assert_worlds_are_possible(position, viewer, worlds):
    """Each sampled world is one of brute force's, and each sampled line gives the same log."""
    view, rng = View(position, viewer), Random(0)
    possible = {cards_of(w.state.table) for w, _ in worlds}
    for _ in range(5):
        world = view.belief().sample(rng)
        assert cards_of(world) in possible
        other = position.game.opening()
        for move in view._any_line(rng):
            other.apply(move)
        assert shown(other, viewer, None) == shown(position, viewer, None)


# Scripts that shuffle every card twice are left out here, since brute force is slow on them.
@pytest.mark.parametrize("script", [0, 1, 2, 3, 4, 7, 8, 9, 11, 12, 13, 14, 15, 17, 19, 20])
def test_the_odds_are_exact_and_equal_brute_force(script):
    timeline, viewer = gossiped(script)
    assert all(View(node.position, viewer).belief().exact for node in timeline.line())
    assert compare_beliefs(timeline, viewer) > 20
    *_, worlds = possible_worlds(timeline, viewer)
    assert_worlds_are_possible(timeline.node.position, viewer, worlds)


@pytest.mark.parametrize(
    "stacks", [32, pytest.param(0, marks=pytest.mark.slow)], ids=["chains", "traces"]
)
def test_where_worlds_are_too_many_the_error_covers_the_truth(stacks, monkeypatch):
    monkeypatch.setattr(weighing, "MOST_STACKS", stacks)
    monkeypatch.setattr(traces, "WORK", 300)
    monkeypatch.setattr(listing, "MAX_ROWS", 0)
    monkeypatch.setattr(odds, "presumption", lambda step: None)
    monkeypatch.setattr("explorer.engine.belief.evidence.lines.presumption", lambda step: None)
    misses, errors = [], []
    for script in range(100, 108):
        timeline, viewer = gossiped(script)
        for node, worlds in zip(nodes_of(timeline), possible_worlds(timeline, viewer), strict=True):
            belief = View(node.position, viewer).belief()
            for zone in () if belief.exact else ZONES:
                truth, found = true_odds(worlds, zone), belief.odds(zone)
                assert found.keys() <= truth.keys()
                misses.append(max((abs(found[face] - p) for face, p in truth.items()), default=0))
                errors.append(belief.error(zone))
        assert_worlds_are_possible(timeline.node.position, viewer, worlds)
    assert len(errors) > 200
    assert median(errors) < 0.1
    assert sum(map(lambda miss, error: miss <= error + 1e-9, misses, errors)) > 0.95 * len(errors)
