"""What a view shows, and what it doesn't."""

import pickle
from random import Random

import numpy
import pytest

import explorer
from explorer import REFEREE, SPECTATOR

HAND = ["New York 0", "New York 3", "Boston 1", "Detroit 1", "Detroit gun"]


def boss(detroit):
    deal = {
        "hand 0": HAND,
        "Detroit": [detroit],
        "New York": ["New York 1"],
        "Boston": ["Boston 3"],
    }
    return explorer.load("boss", players=2).start(len(detroit) + int(detroit[-1]), deal=deal)


def test_games_that_differ_only_in_unseen_cards_look_the_same():
    a, b = boss("Detroit 2"), boss("Detroit 4")
    for viewer in (0, SPECTATOR):
        one, other = a.view(viewer), b.view(viewer)
        assert (repr(one), one.log, one._repr_html_()) == (
            repr(other),
            other.log,
            other._repr_html_(),
        )
    assert repr(a) == repr(b)
    for viewer in (1, REFEREE):
        assert repr(a.view(viewer)) != repr(b.view(viewer))


def test_only_the_seat_to_move_learns_its_moves_and_refusals():
    t = boss("Detroit 2")
    t.play("skip")
    assert t.view(0).legal() == t.view(REFEREE).legal() == [f"play {face}" for face in HAND]
    for other in (t.view(1), t.view(SPECTATOR)):
        assert other.legal() == other.candidates() == []
        assert other.why_not("play Detroit gun") == other.why_not("play Detroit 2") != []


def test_a_view_has_no_table_and_changes_nothing():
    t = boss("Detroit 2")
    view = t.view(0)
    assert not hasattr(view.state, "table")
    view.state.money[0] = 99
    assert t.scores == t.view(0).state.money == [0, 0]
    with pytest.raises(TypeError, match="hidden cards"):
        pickle.dumps(view)


def test_an_imagined_world_tells_nobody_the_truth():
    logs = []
    for t in (boss("Detroit 2"), boss("Detroit 4")):
        view = t.view(0)
        world = view.imagine(view.belief().sample(Random(1)))
        seen = [explorer.View(world, viewer) for viewer in (1, REFEREE)]
        logs.append([(v.log, repr(v), v.belief().odds("Detroit")) for v in seen])
    assert logs[0] == logs[1]


def test_the_cards_in_the_game_are_all_but_the_removed_ones():
    t = boss("Detroit 2")
    assert len(t.view(0).in_game()) == 4 + 4 + 5 + 5  # three cities, and five of six police cards
    assert len(t.node.position.state.table.in_game()) == 18


def test_a_seat_may_come_from_an_array():
    assert boss("Detroit 2").view(numpy.arange(2)[1]).seat == 1


@pytest.mark.parametrize("seat", [2, -1, -3, "Yellow", True, None, explorer.CHANCE])
def test_a_wrong_seat_is_refused_with_the_right_ones(seat):
    with pytest.raises(ValueError, match=r"0 \(Red\), 1 \(Blue\)"):
        boss("Detroit 2").view(seat)


def test_a_plain_state_compares_and_prints_by_its_fields():
    t = explorer.load("kuhn").start(1)
    before = t.view(0).state
    assert before == t.view(1).state
    assert repr(before) == "Pot(stakes=[1, 1], net=[0, 0])"
    t.play("bet")
    assert before != t.view(0).state


def test_the_history_is_read_without_narrating_the_log(monkeypatch):
    t = explorer.load("tic-tac-toe").start(0)
    t.play(move := t.legal()[0])
    monkeypatch.setattr("explorer.engine.narration.events.narrate", None)
    assert t.view(1).history == [(0, move)]
