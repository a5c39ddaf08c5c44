"""A declared `lowest_wins` is held against who wins."""

import pytest

import explorer
from explorer import Game, Move, State, decision, highest
from tests.design.quick import report_on


class Dice(Game):
    sign = 1

    def setup(self):
        s = State(scores=[0, 0])
        for seat in (0, 1, 0, 1):
            s.ask(seat, self.turn)
        s.then(self.finish)
        return s

    @decision("roll")
    def turn(self, s, seat):
        """Roll a die, and score it."""
        return [Move("throw")]

    def throw(self, s, seat):
        s.roll(self.add, seat)

    def add(self, s, seat, die):
        s.scores[seat] += die

    def finish(self, s):
        s.end("turn", highest([self.sign * score for score in s.scores]))


def dice(**body):
    return type("Dice", (Dice,), body)()


@pytest.fixture(autouse=True)
def no_second_process(monkeypatch):
    monkeypatch.setenv("RULE_EXPLORER_REPLAYING", "1")


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("lowest_wins", [True, False])
def test_check_fails_just_where_the_other_end_of_the_score_wins(sign, lowest_wins):
    play = explorer.check(dice(sign=sign, lowest_wins=lowest_wins), 1)["play"]
    right = lowest_wins == (sign < 0)
    assert play.status == ("passed" if right else "failed")
    assert right or f"Make it {not lowest_wins}" in play.detail


def test_a_team_that_wins_with_low_scores_is_caught_too():
    def finish(self, s):
        s.end("turn", [0, 1] * (sum(s.scores) < 14))

    game = dice(sides=[(0, 1)], lowest_wins=False, finish=finish)
    assert explorer.check(game, 1)["play"].status == "failed"


def test_a_higher_score_that_usually_goes_bust_is_only_doubted():
    def finish(self, s):
        s.end("turn", highest([score if score <= 5 else -score for score in s.scores]))

    assert explorer.check(dice(lowest_wins=False, finish=finish), 1)["play"].status == "warning"


def test_the_report_does_not_read_the_leads_backward():
    leads = report_on(dice(sign=-1, lowest_wins=False), parts="leads", games=20)["leads"]
    assert leads.status == "can't tell" and "lowest_wins" in leads.text and not leads.figures
