"""A large change of habit is tried in whole games, and taken only if it does better."""

from dataclasses import replace

import pytest

from explorer import Card, Game, Move, State, decision
from explorer.bots.learned.policy import Policy
from explorer.learning import learner
from explorer.learning.gradients import Trainer
from explorer.learning.habits import Habit, habits_to_try
from explorer.learning.learner import Learner
from tests.learning.games import Pennies


class Thrift(Game):
    """A coin that you spend brings a point, and one that you keep to the end brings two."""

    kept = 2

    def setup(self):
        s = State(scores=[0, 0], coins=[6, 6])
        s.table.add("sealed", [Card("A"), Card("B")])
        s.shuffle("sealed")
        for seat in [0, 1] * 12:
            s.ask(seat, self.turn)
        s.then(self.finish)
        return s

    @decision("spend")
    def turn(self, s, seat):
        """Spend up to three coins."""
        return [Move("spend", n) for n in range(min(3, s.coins[seat]) + 1)]

    def spend(self, s, seat, coins):
        s.coins[seat] -= coins
        s.scores[seat] += coins

    def finish(self, s):
        s.scores = [n + self.kept * coins for n, coins in zip(s.scores, s.coins, strict=True)]
        s.end("turn", [seat for seat in (0, 1) if s.scores[seat] == max(s.scores)])


def untrained(game, games=60):
    """A learner, its network with all weights 0, and some games that this played."""
    run = Learner(game, games, trials=False)
    run._look()
    run._trainer = Trainer(0, run._layout.question_count)
    run._budget.most_games = 30 * games  # so that one round has them all
    block = run._trainer.learn(run._play_round(run._policy(run._trainer.network, 1)), 0)
    network = run._trainer.network
    idle = replace(network, moves=tuple(layer.scaled(0) for layer in network.moves))
    return run, Policy(run._layout, idle, 0.2), [block]


def best_in(game):
    run, policy, blocks = untrained(game)
    run._trainer.lead_worth = 0.2
    return run._habit(policy, blocks, 5_000 * run._game_work), policy


def test_it_finds_that_coins_are_better_kept_though_spending_less_only_delays_it():
    habit, policy = best_in(Thrift())
    view = Thrift().start(0).view(0)
    assert policy.odds(view)["spend 0"] == 1 / 4 and habit.on(policy).odds(view)["spend 0"] > 0.9


def test_no_habit_is_taken_where_none_makes_a_difference():
    assert best_in(type("Even", (Thrift,), {"kept": 1})())[0] is None


def test_a_secret_choice_is_given_no_habit():
    _, policy, blocks = untrained(Pennies())
    assert len(blocks[0].widths) > 60 and habits_to_try(policy, blocks) == []


def test_a_habit_that_is_taken_in_training_stays_in_the_network(unsolved, monkeypatch):
    def spend_all(self, policy, blocks, work):
        return Habit(0, policy.network.move_names.index("spend/0: size"), 30)

    monkeypatch.setattr(learner.Learner, "_habit", spend_all)
    bot = Learner(Thrift(), 60, trials=False).run(jobs=1)
    assert bot.odds(Thrift().start(0).view(0))["spend 3"] == pytest.approx(1)
