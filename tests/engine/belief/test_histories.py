"""Whole histories, against replaying every deal and secret move."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

import explorer
from explorer import CHANCE, REFEREE, SPECTATOR, View
from explorer.authoring.checks.brute_force import _moves, _outcomes
from explorer.authoring.checks.playouts import nodes_of, playout
from explorer.engine.play.position import observed
from tests.engine.belief.test_belief_fuzz import Juggle

MOST = 130


def every_line(view, limit=2_000):
    return view._View__known.histories().every_line(limit)


def replayed(game, moves):
    position = game.opening()
    for move in moves:
        assert position.actor is CHANCE or move in position.legal()
        position.apply(move)
    return position


def brute_force(timeline, viewer):
    """The latest position with few histories, and the chance of each of those histories."""
    nodes = nodes_of(timeline)
    last, worlds = nodes[0].position, [(nodes[0].position, Fraction(1))]
    for before, node in pairwise(nodes):
        seen = observed(node.position, viewer, before.position)
        later = [
            (after, weight * chance)
            for position, weight in worlds
            for after, chance in (
                _outcomes(position)
                if position.actor is CHANCE
                else _moves(position, node.move, viewer)
            )
            if observed(after, viewer, position) == seen
        ]
        if len(later) > MOST:
            break
        last, worlds = node.position, later
    total = sum(weight for _, weight in worlds)
    return last, {observed(position, REFEREE): weight / total for position, weight in worlds}


def juggled(script):
    game = type("Juggle", (Juggle,), {"script": script}, odds="told")()
    viewer = (1, SPECTATOR, 0)[script % 3]
    position, truth = brute_force(playout(game, script), viewer)
    return game, View(position, viewer), truth


@pytest.mark.parametrize("script", range(16))
def test_every_history_has_the_chance_that_brute_force_gives(script):
    game, view, truth = juggled(script)
    found = every_line(view, limit=50_000)
    assert {observed(replayed(game, moves), REFEREE): p for moves, p in found} == truth


def test_samples_come_by_their_chance():
    uneven = (case for case in map(juggled, range(40)) if len(set(case[2].values())) > 1)
    game, view, truth = next(case for case in uneven if len(case[2]) <= 40)
    rng, draws = Random(1), 300
    counts = Counter(observed(replayed(game, view._any_line(rng)), REFEREE) for _ in range(draws))
    assert set(counts) <= set(truth)
    for chance in set(truth.values()):
        group = [history for history, p in truth.items() if p == chance]
        share = float(chance * len(group))
        seen = sum(counts[history] for history in group) / draws
        assert abs(seen - share) < 3.5 * (share * (1 - share) / draws) ** 0.5


@pytest.mark.parametrize("name", explorer.catalogue())
def test_a_sample_replays_to_the_same_log(name):
    game = explorer.load(name)
    nodes = nodes_of(playout(game, 2))
    for viewer, node in ((0, nodes[len(nodes) // 2]), (SPECTATOR, nodes[-1]), (REFEREE, nodes[-1])):
        again = replayed(game, View(node.position, viewer)._any_line(Random(1)))
        assert observed(again, viewer) == observed(node.position, viewer)


def test_a_sample_does_not_depend_on_what_went_unseen():
    game, samples = explorer.load("kuhn"), []
    for other in "QK":
        view = game.start(seed=1, deal={"hand 0": ["J"], "hand 1": [other]}).view(0)
        samples.append([view._any_line(Random(seed)) for seed in range(12)])
    assert samples[0] == samples[1]
    assert {moves[0] for moves in samples[0]} == {"J, Q, K", "J, K, Q"}


def test_too_many_histories_are_not_listed():
    assert every_line(explorer.load("boss").start(seed=1).view(0)) is None
