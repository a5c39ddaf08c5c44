"""Small games whose odds can be worked out on paper, and the examples of deduction."""

import runpy
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

import explorer
from explorer import Game, View
from explorer.analysis.trees.tree import played_tree
from explorer.analysis.what_if.another_roll import rolls_for
from explorer.authoring.checks.brute_force import compare_beliefs, shown
from explorer.authoring.checks.playouts import playout
from explorer.charts.beliefs import _columns
from explorer.examples.code_breaker import CodeBreaker
from explorer.examples.courtiers import Courtiers
from explorer.examples.whodunit import Whodunit
from tests.engine.belief.mystery_by_counting import envelope_odds
from tests.engine.belief.puzzles.announced_count import CountTheHearts
from tests.engine.belief.puzzles.monty_hall import MontyHall
from tests.engine.belief.puzzles.tie_in_private import Duel

PUZZLES = sorted((Path(__file__).parent / "puzzles").glob("*.py"))


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
def test_a_puzzle_gets_the_answer_in_its_docstring_and_passes_check(path, monkeypatch):
    with pytest.raises(SystemExit) as end:
        runpy.run_path(str(path), run_name="__main__")
    assert not end.value.code
    monkeypatch.setattr("explorer.authoring.checks.play._replays_elsewhere", lambda *_: None)
    for kind in runpy.run_path(str(path)).values():
        if isinstance(kind, type) and issubclass(kind, Game) and kind is not Game:
            report = explorer.check(type("Small", (kind,), {"presets": {"tiny": {}}}), games=3)
            assert [report[name].status for name in ("worlds", "beliefs")] == ["passed"] * 2, report
            assert report.ok, report


@pytest.mark.parametrize("kind", [CodeBreaker, Courtiers, Whodunit])
def test_a_small_example_equals_brute_force(kind):
    game = kind(preset="tiny")
    assert compare_beliefs(playout(game, 1), 0) > 0


def test_a_count_of_pegs_leaves_the_codes_that_would_have_given_it():
    timeline = CodeBreaker().start(0, deal={"code": [*"1234"]})
    timeline.play("guess 1 1 2 2")  # one right, and one misplaced
    codes = [
        code
        for code in product("123456", repeat=4)
        if sum(map(str.__eq__, code, "1122")) == 1
        and min(code.count("1"), 2) + min(code.count("2"), 2) == 2
    ]
    assert len(codes) == 208  # as in Knuth's paper of 1977
    truth = {face: Fraction(sum(code[0] == face for code in codes), 208) for face in "123456"}
    assert timeline.belief(0).odds("code", at=0) == truth


@pytest.mark.slow
def test_the_full_mystery_is_sampled_within_its_error_and_in_possible_worlds():
    game, rng = Whodunit(rounds=2), Random(0)
    position = playout(game, 1).line()[-2].position
    view = View(position, 2)
    belief, truth = view.belief(), envelope_odds(view)
    assert not belief.exact
    misses = [abs(belief.odds("envelope")[face] - chance) for face, chance in truth.items()]
    assert max(misses) <= belief.error("envelope") < 0.2
    for _ in range(5):
        other = game.opening()
        for move in view._any_line(rng):
            other.apply(move)
        assert shown(other, 2, None) == shown(position, 2, None)
    assert other.state.table["hand 0"] != position.state.table["hand 0"]
    assert View(other, 2).belief().odds("envelope") == belief.odds("envelope")


def test_an_instant_within_a_step_has_the_evidence_up_to_it():
    class Slow(Duel):
        def challenge(self, s, seat):
            s.say("turn", "A challenge.")
            s.frame()
            super().challenge(s, seat)
            s.frame()
            s.say("turn", "Play goes on.")

    timeline = Slow().start(1, deal={"hand 0": ["2"], "hand 1": ["2"], "hand 2": ["3"]})
    timeline.play("challenge")
    beliefs = [View(frame, 2).belief() for frame in timeline.node.frames]
    assert [belief.odds("hand 0")["4"] for belief in beliefs] == [Fraction(1, 5), 0]
    assert all(belief.exact for belief in beliefs)


def host_opens_door_3(doors):
    for seed in range(20):
        timeline = MontyHall().start(seed, deal={"doors": doors})
        timeline.play("pick 1")
        if timeline.view(0).state.opened == 3:
            return timeline
    raise AssertionError


def test_the_odds_of_a_roll_are_hidden_if_they_depend_on_hidden_cards():
    trees = []
    for doors in (["car", "goat", "goat"], ["goat", "car", "goat"]):
        timeline = host_opens_door_3(doors)
        assert [roll.hidden for roll in rolls_for(timeline, 0)] == [True, True]
        assert [roll.hidden for roll in explorer.rolls(timeline)] == [True, False]
        trees.append([(twig.label, twig.tip) for twig in played_tree(timeline, 0).walk()])
        timeline.jump(timeline.last_chance())
        assert timeline.view(0).legal() == []
    assert trees[0] == trees[1]


def test_doors_that_differ_are_plotted_apart():
    before = MontyHall().start(0).view(0)
    after = host_opens_door_3(["car", "goat", "goat"]).view(0)
    assert _columns(before, ["doors"]) == [("doors", 0)]
    assert _columns(after, ["doors"]) == [("doors", 0), ("doors", 1), ("doors", 2)]


def test_best_play_switches_doors():
    best = explorer.best_play(host_opens_door_3(["car", "goat", "goat"]).view(0))
    assert best.moves == pytest.approx({"pick 1": 1 / 3, "pick 2": 2 / 3})


def test_best_play_hears_what_is_announced():
    """With two hearts told, a heart wins 2/3."""
    hand = {"hand 0": ["heart 1", "heart 2", "spade 1"]}
    best = explorer.best_play(CountTheHearts().start(1, deal=hand).view(1))
    assert best.moves["guess heart 3"] == pytest.approx(2 / 3)
    assert best.moves["guess spade 3"] == pytest.approx(1 / 3)
