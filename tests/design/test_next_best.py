"""A restricted bot takes its next best move, and a label is never the bots' own fault."""

import pytest

import explorer
from explorer import Move
from explorer.design import second_choices
from tests.design import genres, planted
from tests.design.quick import report_on

ONE_LINERS = {
    "reads legal": lambda view, rng: "apples" if "apples" in view.legal() else "doze",
    "ignores legal": lambda view, rng: "apples",
    "raises": lambda view, rng: next(move for move in view.legal() if move == "apples"),
    "spells it otherwise": lambda view, rng: "Apples",
}


def moves(game, bots=None, games=60):
    return report_on(game, parts="moves", bots=bots, games=games)["moves"]


def kinds(part):
    return {finding.about: finding.kind for finding in part.findings}


@pytest.mark.parametrize("bot", ONE_LINERS)
def test_a_ban_costs_nothing_where_another_move_does_the_same(bot):
    part = moves(genres.Orchard, ONE_LINERS[bot], 30)
    assert part["Never “apples”"].value == 0 and "next best: “pears”" in str(part)
    assert kinds(part) == {"apples": "duplicate", "pears": "duplicate", "doze": "wasted"}


def test_a_dominant_move_is_measured_against_the_next_best():
    part = moves(genres.TallApples, ONE_LINERS["reads legal"], 150)
    assert kinds(part)["apples"] == "dominant"
    # Pears twice against apples twice is two dice against two dice plus 4.
    sums = [a + b for a in range(6) for b in range(6)]
    wins = sum((x > y + 4) + (x == y + 4) / 2 for x in sums for y in sums) / 36**2
    assert wins - 0.5 in part["Never “apples”"]


class Wage(planted.Harvest):
    """A wage of 4 beats keeping and gambling, which each bring 3.5, but not choosing: 4.25."""

    extra = ("work",)

    def work(self, s, seat):
        self.score(s, seat, 4)


def test_a_next_best_move_that_changes_with_the_position_is_not_missed():
    assert kinds(moves(Wage, lambda view, rng: "work", 60)).get("work") != "dominant"


def test_without_a_next_best_move_it_cannot_tell(monkeypatch):
    class Rows(genres.Orchard):
        """One row of pears in twenty is as good as apples, and the rest are bare."""

        def turn(self, s, seat):
            return [Move("apples"), *(Move("pears", row) for row in range(20))]

        def pears(self, s, seat, row):
            (super().pears if row == 17 else self.doze)(s, seat)

    monkeypatch.setattr(second_choices, "WORK", 0)  # as in a game too long to search
    part = moves(Rows, ONE_LINERS["ignores legal"])
    assert not {"dominant", "wasted"} & set(kinds(part).values())
    assert "can't tell: the bots have no next best move" in str(part)


def test_spreading_in_mill_town_is_as_good_as_building():
    # With no scale and no scope, a mill earns the same in any trade.
    part = moves(explorer.load("mill-town", rounds=4, players=2), "generalist", 8)
    assert part["Never “spread”"].value == 0 and kinds(part).get("spread") != "dominant"


def test_a_beaten_move_is_no_chrome_though_nothing_is_dominant():
    class Summit(genres.Orchard):
        """Two equal rides leave neither dominant. A walk is as good as the average move."""

        crops, height = ("apples", "plums", "pears", "doze", "snooze"), 3.5
        plums, snooze = genres.Orchard.apples, genres.Orchard.doze

    found = kinds(moves(Summit, "random", 200))
    assert found["pears"] == "dominated" and "chrome" not in found.values()
    assert "dominant" not in found.values()


def test_no_move_is_chrome_merely_because_the_game_is_always_lost():
    class Hopeless(genres.Flood):
        water = 24

    assert "chrome" not in kinds(moves(Hopeless, games=100)).values()
