"""What the guide and the strategies say of moves that name an amount."""

from dataclasses import replace

import pytest

import explorer
from explorer import EVERYONE, Card, Game, Move, State, decision
from explorer.analysis.statistics.estimates import Estimate
from explorer.learning.phrases import comparison
from explorer.learning.strategies import USUAL, Strategies
from explorer.learning.trials import WINS, Trial
from tests.learning.games import Market


class Valuer(Game):
    """Name a vase's worth, and lose a point for each that you are out."""

    players = 1
    faces = tuple(f"vase {n}" for n in range(10))

    def setup(self):
        s = State(scores=[0], lot="")
        s.roll(self.show, sides=10)
        s.ask(0, self.turn)
        return s

    def show(self, s, die):
        s.lot = self.faces[die - 1]

    @decision("name its worth")
    def turn(self, s, seat):
        """Name a number."""
        return [Move("offer", n) for n in range(15)]

    def worth(self, face):
        return self.faces.index(face)

    def offer(self, s, seat, coins):
        s.scores[0] -= abs(coins - self.worth(s.lot))
        s.end("turn", [0])


def test_the_guide_says_when_it_names_little_and_when_much():
    lines = explorer.learn(Valuer, 1, jobs=1).guide.lines
    told = [line for line in lines if "the number on lot" in line.text]
    assert len(told) == 2
    for line, end in zip(told, ("or less", "or more"), strict=True):
        cut = line.text.split()[4]  # best play names the very number
        assert line.text == (
            f"Among `offer` moves, chooses {cut} {end} when the number on lot is {cut} {end}."
        )
        assert line.holds.value == 1


def test_a_card_whose_size_is_only_its_rank_is_given_no_number():
    class Courts(Valuer):
        faces = tuple(f"{rank}S" for rank in "56789TJQKA")

        def setup(self):
            s = super().setup()
            s.table.add("pack", [Card(face) for face in self.faces], seen_by=EVERYONE)
            return s

    assert "the number on" not in explorer.learn(Courts, 1, jobs=1).guide


def test_an_amount_that_never_changes_is_told_as_it_is():
    class Flat(Valuer):
        def worth(self, face):
            return 4

    lines = explorer.learn(Flat, 1, jobs=1).guide.lines
    assert [line.text for line in lines] == ["Among `offer` moves, mostly chooses 4."]


def test_naming_more_or_less_is_tried_as_a_strategy():
    class Middling(Valuer):
        def worth(self, face):
            return 5 + self.faces.index(face) % 3

    found = explorer.learn(Middling, 1, jobs=1).strategies(games=20, jobs=1)
    # The two do alike, so one stands for both. Being one out loses a point.
    assert {name: trial.edge for name, trial in found.tried.items()} == {"offer 1 less": -1}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("coins (own)", "its coins are 2 or more"),
        ("coins lead", "its lead in coins is 2 or more"),
        ("field last as printed", "the number on the last card in field is 2 or more"),
    ],
)
def test_a_condition_agrees_with_its_noun(name, words):
    assert comparison(name, 2, True, False) == words


def test_the_table_has_the_very_figures_that_are_printed(unsolved):
    found = explorer.learn(Market, 8, jobs=1).strategies(games=20, jobs=1)
    assert len(found.bots) > 1
    for name in set(found.bots) - {USUAL}:
        assert found.table[name][USUAL] == pytest.approx(100 * found.tried[name].edge, abs=1e-3)
    assert len(repr(found.bots)) < 1_000


def test_with_three_sides_the_table_is_not_zero_sum():
    lone = Trial(USUAL, Estimate(0.4, 0, 1, 99), 1 / 3, WINS, 0.2, 0.05, 0, 0)
    trials = {("rush", USUAL): lone, (USUAL, "rush"): replace(lone, edge=0.1)}
    table = Strategies(dict.fromkeys([USUAL, "rush"]), {"rush": lone}, trials).table
    assert table["rush"][USUAL] == (20, 10)
    # Each does well where it is rare. They do alike where 20 (1 - p) = 10 p.
    found = explorer.payoffs(table).equilibria()
    assert any(each.row["rush"] == pytest.approx(2 / 3) for each in found)


def test_a_variant_is_not_called_about_as_good_on_few_games():
    trial = Trial(USUAL, Estimate(0.45, 0.3, 0.6, 40), 0.5, WINS, -0.05, 0.08, 0, 0)
    assert repr(Strategies({}, {"rush": trial}, {})).startswith("More games are needed")
