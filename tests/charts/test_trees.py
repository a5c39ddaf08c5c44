"""The tree's labels say who did what, and keep clear of each other."""

from itertools import combinations
from random import Random

import pytest

import explorer
from explorer.analysis.trees.tree import played_tree
from explorer.charts.trees import WIDTH, played_chart
from explorer.drawing.scene import ems

LOW, TALL = 265, 385  # pixels of the panel's plot, with the log under it and without


def boxes(chart):
    rows = chart.y.low - chart.y.high
    pitch = (TALL if chart.y.low > 14 else LOW) / rows
    for label in chart.labels:
        width = 0.88 * label.size * ems(label.text, label.bold)  # `ems` is an upper bound
        left = label.x + label.dx - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
        middle = label.y * pitch + label.dy
        yield left, left + width, middle - label.size * 0.45, middle + label.size * 0.45, label.text


@pytest.mark.parametrize("name", ["boss", "sail-boat", "soul-tokens", "tic-tac-toe", "kuhn"])
def test_no_label_overlaps_another_as_branches_are_played_and_opened(name):
    t, rng, opened = explorer.load(name).start(1), Random(1), set()
    for _ in range(2):
        t.play(t.legal()[0])
        t.back()
        t.play(t.legal()[-1])
    for _ in range(4):
        root = played_tree(t, t.actor or 0, opened)
        found = list(boxes(played_chart(root)))
        assert all(left > -2 and right < WIDTH + 2 for left, right, *_ in found)
        for a, b in combinations(found, 2):
            assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], (a, b)
        closed = [twig.key for twig in root.walk() if twig.closed and twig.node is None]
        opened |= set(rng.sample(closed[-3:], min(1, len(closed))))


def words(t, viewer):
    return " ".join(label.text for label in played_chart(played_tree(t, viewer)).labels)


def test_a_played_move_names_its_mover_and_spells_its_parts():
    t = explorer.load("boss", players=2).start(1)
    t.play("place Detroit 2+1")
    assert "Red: place Detroit 2 big gangsters and 1 small gangster" in words(t, 0)


def test_a_sealed_move_is_called_face_down():
    t = explorer.load("unit-duel").start(1)
    t.play("order 4 archers")
    assert "Red: order, face down" in words(t, 1)
