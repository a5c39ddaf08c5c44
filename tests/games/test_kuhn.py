from fractions import Fraction as F

import pytest

import explorer
from explorer.analysis.trees.tree import whole_tree


def played(*moves, red="Q", blue="K"):
    t = explorer.load("kuhn").start(1, deal={"hand 0": [red], "hand 1": [blue]})
    for move in moves:
        t.play(move)
    return t


def test_deal():
    view = played().view(0)
    assert [view.zones[zone][0].face for zone in ("hand 0", "hand 1", "deck")] == ["Q", None, None]
    assert view.belief().odds("hand 1") == {"J": F(1, 2), "K": F(1, 2)}


def test_open():
    assert played().legal() == played("check").legal() == ["check", "bet"]
    assert [refusal.rule for refusal in played().why_not("call")] == ["open"]


def test_answer():
    assert played("bet").legal() == played("check", "bet").legal() == ["call", "fold"]


def test_fold():
    t = played("bet", "fold")
    assert (t.scores, t.outcome.rule, t.view(0).zones["hand 1"][0].face) == ([1, -1], "fold", None)


@pytest.mark.parametrize(
    ("moves", "stake"), [("check check", 1), ("bet call", 2), ("check bet call", 2)]
)
def test_showdown(moves, stake):
    assert played(*moves.split()).scores == [-stake, stake]
    assert played(*moves.split(), blue="J").scores == [stake, -stake]
    assert played(*moves.split()).view(0).zones["hand 1"][0].face == "K"


def value(t, odds):
    """Red's expected chips, over every deal and every move."""
    if t.outcome:
        return t.scores[0]
    total = 0
    for move, chance in (t.chances() or odds(t.view(t.actor))).items():
        t.play(move)
        total += chance * value(t, odds)
        t.back()
    return total


def test_the_known_values():
    game = explorer.load("kuhn")
    assert value(game.start(chance="manual"), lambda v: dict.fromkeys(v.legal(), F(1, 2))) == F(
        1, 8
    )
    assert value(game.start(chance="manual"), game.bots()["equilibrium"].odds) == F(-1, 18)


def test_there_are_twelve_information_sets():
    sets = [
        t.information_set for t in whole_tree(explorer.load("kuhn")).walk() if t.information_set
    ]
    assert (len(sets), len(set(sets))) == (24, 12)
