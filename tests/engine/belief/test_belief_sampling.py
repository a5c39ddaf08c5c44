"""The samplers and their stated error, against exact counts on positions of the real games."""

from random import Random

import pytest

import explorer
from explorer import SPECTATOR
from explorer.engine.belief import belief as beliefs
from explorer.engine.belief import cases, counting
from tests.benchmarks.beliefs import card_shuffler, forget


def reached(name, seed, decisions):
    game = explorer.load(name, players={"sail-boat": 7, "soul-tokens": 5}.get(name, 4))
    timeline, bot = game.start(seed), card_shuffler if name == "sail-boat" else "random"
    while timeline.actor is not None and timeline.node.position.decisions < decisions:
        timeline.play(explorer.bot_move(timeline, bot))
    return timeline


@pytest.mark.parametrize(
    ("name", "decisions", "budget"),
    [
        ("spades", 40, "count"),
        ("soul-tokens", 80, "count"),
        ("soul-tokens", 80, "cases"),
        ("sail-boat", 700, "count"),
        ("sail-boat", 700, "cases"),
    ],
)
def test_the_stated_error_covers_the_exact_count(name, decisions, budget, monkeypatch):
    misses, errors = [], []
    for seed in range(4):
        timeline, viewer = reached(name, seed, decisions), (0, 1, 2, SPECTATOR)[seed]
        exact = timeline.belief(viewer)
        assert exact.exact
        forget(timeline.node.position)
        with monkeypatch.context() as patch:
            if budget == "count":
                patch.setattr(counting, "MAX_WORK", 0)
            else:
                patch.setattr(cases, "MAX_EXACT_CASES", 1)
                patch.setattr(cases, "REPLICATES", 1)
                patch.setattr(beliefs, "KEEP", (4, 30, 1000))
            sampled = timeline.belief(viewer)
        for zone in () if sampled.exact else timeline.game.secrets(timeline.view(viewer)):
            truth, odds, error = exact.odds(zone), sampled.odds(zone), sampled.error(zone)
            assert set(odds) <= set(truth)  # nothing impossible gets a chance
            misses += [abs(odds[face] - chance) > error for face, chance in truth.items()]
            errors.append(error)
    assert len(misses) > 100
    assert sum(misses) / len(misses) < 0.05
    assert sum(errors) / len(errors) < 0.1  # a wide error would cover anything


def test_a_sampled_belief_is_the_same_however_it_was_reached(monkeypatch):
    monkeypatch.setattr(cases, "MAX_EXACT_CASES", 1)
    monkeypatch.setattr(beliefs, "KEEP", (2, 30, 1000))
    timeline = reached("soul-tokens", 3, 80)
    for node in timeline.line():
        followed = node.position.known_to(SPECTATOR).belief()
    forget(timeline.node.position)
    cold = timeline.belief(SPECTATOR)
    assert not cold.exact
    assert cold.odds("hand 0") == followed.odds("hand 0")


def test_spades_stays_exact_when_every_hand_shows_a_different_void_early():
    """The most that Spades can ask of the count: four suits to tell apart, and full hands."""
    hands = [
        "AC KC 2C 3C 4C 2D 3D 4D 5D 6D 2S 3S 4S",  # no hearts
        "AD KD 7D 8D 2H 3H 4H 5H 6H 5S 6S 7S 8S",  # no clubs
        "5C 6C 7C 8C 9C AH KH 7H 8H 9S TS JS QS",  # no diamonds
        "TC JC QC 9D TD JD QD 9H TH JH QH KS AS",
    ]
    game = explorer.load("spades", double_nil=False)
    timeline = game.start(1, deal={f"hand {i}": hand.split() for i, hand in enumerate(hands)})
    cards = "AC 2H 5C TC  2D AD 9S 9D  AH 9H 3D 3H"
    for move in ["bid 3"] * 4 + [f"play {face}" for face in cards.split()]:
        timeline.play(move)
    belief = timeline.belief(SPECTATOR)
    assert belief.exact
    assert [sum(belief.odds(f"hand {seat}").values()) for seat in range(4)] == [10] * 4
    assert not any(card.face[1] == "H" for card in belief.sample(Random(1))["hand 0"])
