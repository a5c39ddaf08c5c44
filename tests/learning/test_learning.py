"""What is learned, against answers that follow from the rules."""

from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

import explorer
from explorer import Game, Move, State, View, decision
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.network import Network
from explorer.bots.learned.planning import Planner
from explorer.bots.learned.policy import Policy, without_rare
from explorer.bots.learned.race import Race
from explorer.bots.learned.thinking import LookAhead, TreeSearch
from explorer.engine.play.position import after
from explorer.examples.sealed_bids import SealedBids
from explorer.examples.whodunit import Whodunit
from explorer.learning import budget, learner, polishing, quickening, tournament, trials
from explorer.learning.account import trials_of
from explorer.learning.crew import Crew
from explorer.learning.files import bot_text
from explorer.learning.learner import Learner
from explorer.learning.own_bots import OwnBots
from explorer.learning.probes import can_plan
from explorer.learning.trials import Arena
from explorer.learning.work import cost_of_odds
from tests.aims.small_games import Signal
from tests.learning.games import (
    Draw,
    Feast,
    Hands,
    Litter,
    Lottery,
    Market,
    OpenMarket,
    Partners,
    Pennies,
    Roads,
    Rumours,
    Tightrope,
    Wager,
)

# Small games, solved


def test_no_answer_to_its_kuhn_poker_wins_more_than_the_games_value():
    game = explorer.load("kuhn")
    bot = explorer.learn(game, 1, jobs=1)

    def best_reply(seat, weighted):
        """The seat's chips, summed over timelines that it can't tell apart."""
        first = weighted[0][0]
        if first.actor is None:
            return sum(weight * t.scores[seat] for t, weight in weighted)
        results = []
        for move in first.legal():
            later = []
            for t, weight in weighted:
                chance = 1 if t.actor == seat else bot.odds(t.view(t.actor)).get(move, 0)
                later.append((dealt(cards[id(t)], [*t.history, move]), weight * chance))
            results.append(best_reply(seat, later))
        return max(results) if first.actor == seat else sum(results)

    def dealt(hands, moves=()):
        t = game.start(0, deal={"hand 0": [hands[0]], "hand 1": [hands[1]]})
        for move in moves:
            t.play(move)
        cards[id(t)] = hands
        return t

    cards = {}
    for seat, value in ((0, -1 / 18), (1, 1 / 18)):
        deals = [[h for h in permutations("JQK", 2) if h[seat] == card] for card in "JQK"]
        most = sum(best_reply(seat, [(dealt(hands), 1 / 6) for hands in each]) for each in deals)
        assert most == pytest.approx(value, abs=0.001)


def test_no_line_of_tic_tac_toe_beats_it():
    game = explorer.load("tic-tac-toe")
    bot = explorer.learn(game, 1, jobs=1)
    for seat in (0, 1):
        waiting, seen = [game.opening()], set()
        while waiting:
            position = waiting.pop()
            if position.outcome:
                assert 1 - seat not in position.outcome.winners
            elif (key := position.situation()) not in seen:
                seen.add(key)
                own = position.actor == seat
                moves = bot.odds(View(position, seat)) if own else position.legal()
                waiting += [after(position, move) for move in moves]
        assert len(seen) > 500


def test_partners_agree_on_a_code():
    bot = explorer.learn(Signal, 1, jobs=1)
    best = explorer.best_play(Signal).values[0]
    assert best in explorer.simulate(Signal, 2000, bot, jobs=1).win_rate(0)


# Networks


def share_of_best_stalls(bot, best):
    right = []
    for seed in range(60):
        t = bot.game.start(seed)
        for _ in range(seed % bot.game.players):
            t.play("take north")
        stock = t.view(0).state.stock
        if len(set(stock.values())) == 3:
            right.append(explorer.bot_move(t, bot) == f"take {best(stock, key=stock.get)}")
    return sum(right) / len(right)


@pytest.mark.parametrize(
    ("game", "best"),
    [
        (Market(players=1), max),
        (Market(players=7, turns=1), max),
        (Litter(), min),
        (Feast(), max),
        (Partners(turns=1), max),
    ],
    ids=repr,
)
def test_it_finds_the_best_stall_whatever_the_aim(game, best, unsolved):
    assert share_of_best_stalls(explorer.learn(game, 400, jobs=1), best) > 0.85  # by chance, 1/3


def test_it_keeps_choices_made_at_the_same_time_mixed(unsolved):
    bot, t = explorer.learn(Hands, 1500, jobs=1), Hands().start(0)
    for seat in (0, 1):
        assert max(bot.odds(t.view(seat)).values()) < 0.55
        t.play("show rock")


def test_a_rare_secret_move_is_dropped_unless_such_moves_are_many():
    assert without_rare([1, 0.05, 0.5, 0.1]) == [1, 0, 0.5, 0]
    assert without_rare([1] + [0.1] * 20) == [1] + [0.1] * 20


def test_a_seed_gives_the_same_bot_on_any_workers(unsolved):
    game = explorer.load("boss", players=2, turn_limit=12)
    one, two, other = (explorer.learn(game, 8, s, jobs) for s, jobs in ((1, 1), (1, 2), (2, 1)))
    assert bot_text(one) == bot_text(two)
    assert one.player.network.moves[0].out.tolist() != other.player.network.moves[0].out.tolist()
    assert one.games == 8


def test_it_sees_no_hidden_card_and_needs_no_odds(unsolved, monkeypatch):
    game = explorer.load("kuhn")
    bot = explorer.learn(game, 60, jobs=1).fast
    monkeypatch.setattr(View, "belief", None)
    monkeypatch.setattr(View, "imagine", None)

    def priorities(mine, theirs):
        view = game.start(0, deal={"hand 0": [mine], "hand 1": [theirs]}).view(0)
        return bot.player.priorities(view, view.legal()).tolist()

    assert priorities("Q", "J") == priorities("Q", "K") != priorities("J", "K")


def test_a_bot_that_tries_its_moves_does_not_try_them_on_hidden_cards(unsolved):
    bot = explorer.learn(Draw, 40, jobs=1)
    assert bot.layout.tried

    def priorities(face_up, top):
        view = Draw(face_up=face_up).start(0, deal={"deck": [top]}).view(0)
        return bot.player.priorities(view, view.legal()).tolist()

    assert priorities(True, "1") != priorities(True, "6")
    assert priorities(False, "1") == priorities(False, "6")


@pytest.mark.parametrize(("game", "tries"), [(OpenMarket(), False), (Lottery(), True)], ids=repr)
def test_it_stops_trying_its_moves_only_if_it_plays_as_well_without(
    game, tries, unsolved, monkeypatch
):
    monkeypatch.setattr(polishing, "FEWEST_CHOICES", 500)
    monkeypatch.setattr(quickening, "STEPS", 120)
    for stage, share in (("QUICKENING", 0.5), ("TOURNAMENT", 0), ("ACCOUNT", 0), ("CHECKING", 0)):
        monkeypatch.setattr(learner, stage, share)
    bot = explorer.learn(game, 400, jobs=1)
    assert bool(bot.layout.tried) == tries and bot.player.layout == bot.layout
    if not tries:
        monkeypatch.setattr(View, "imagine", None)
        assert share_of_best_stalls(bot, max) > 0.85


def test_a_bot_from_before_the_tries_were_dropped_is_saved_with_them(unsolved):
    run = Learner(OpenMarket(), 20, trials=False)
    trying = run.run(1).player
    blind = quickening.quickened(trying, {})
    start = run.curve[0]
    run._layout, run._curve.selves = blind.layout, [trying, trying, blind]
    run._curve.points = (start._replace(earlier=replace(start.yardstick, edge=-1, error=0)),)
    run._choose(0)
    assert run.bot.layout.tried and run.bot.layout == run.bot.quick_player.layout


def test_a_question_that_the_latest_games_never_asked_keeps_its_layer(unsolved):
    teacher = Learner(Rumours(), 20, trials=False).run(1).player
    assert quickening.quickened(teacher, {}).network.moves == teacher.network.moves


def test_a_look_ahead_keeps_the_favourite_unless_luck_cannot_explain_a_gain():
    def winner(*worlds):
        race = Race({"liked": 1, "other": 0})
        for gain in worlds:
            race.add([{"liked": 0, "other": gain}[move] for move in race.racing])
        return race.racing[0]

    assert winner(0.2, 0.2) == "other"
    assert winner(1.2, -0.8) == "liked"  # the same mean


def test_only_open_moves_are_counted():
    t = SealedBids().start(0)
    t.play(t.legal()[0])
    assert t.history and not t.view(1)._open_moves()
    t = explorer.load("kuhn").start(0)
    for move in ("check", "bet"):
        t.play(move)
    assert t.view(0)._open_moves() == {(0, "check"): 1, (1, "bet"): 1}


@pytest.mark.parametrize("search", [TreeSearch, LookAhead, Planner])
def test_a_search_finds_the_win_that_its_network_likes_least(search):
    t = explorer.load("tic-tac-toe").start(0)
    for number in (0, 2, 0, 3):
        t.play(t.legal()[number])
    (win,) = (m for m in t.legal() if after(t.node.position, m).outcome)

    class Misled(Policy):
        def priorities(self, view, legal):
            return np.array([-1.0 * (move == win) for move in legal])

    thinker = search(Misled(Layout(), Network.blank()), 0, 5_000, 10, 100)
    assert thinker(t.view(0), Random(0)) == win


def test_a_plan_sees_a_win_that_is_five_moves_off():
    """After a corner and the edge beside it, the centre and two cells on the far side win."""
    t = explorer.load("tic-tac-toe").start(0)
    cells = list(t.legal())
    for place in (0, 1):
        t.play(cells[place])
    planner = Planner(Policy(Layout(), Network.blank()), 0, 100_000, 5, 20)
    assert {planner(t.view(0), Random(n)) for n in range(3)} <= {cells[n] for n in (3, 4, 6)}


def test_a_plan_is_not_made_on_hidden_cards(monkeypatch):
    monkeypatch.setattr(View, "imagine", None)
    view = explorer.load("kuhn").start(0).view(0)
    assert (
        Planner(Policy(Layout(), Network.blank()), 0, 1_000, 5, 20)(view, Random(0)) in view.legal()
    )


@pytest.mark.parametrize(
    ("game", "plans"),
    [("tic-tac-toe", True), ("pig", False), ("kuhn", False), ("mill-town", False)],
)
def test_only_two_sides_without_luck_or_secrets_are_planned_for(game, plans):
    assert can_plan(explorer.load(game)) == plans


def test_a_bot_that_its_favourite_moves_lead_astray_keeps_mixing():
    class Stuck(Policy):
        """It just prefers the emptiest stall."""

        def priorities(self, view, legal):
            return np.array([-0.2 * view.state.stock[move.parts[0]] for move in legal])

    class Keen(Stuck):
        def priorities(self, view, legal):
            return -super().priorities(view, legal)

    pace = tournament.Pace(1, 1, 1, 0, 1)
    held = tournament.Tournament(Arena(Market(), Crew(), 99), pace, 0.1, len)
    heats = [held.warmed(kind(Layout(), Network.blank(), 0.1), 100).heat for kind in (Stuck, Keen)]
    assert heats[0] > heats[1] == 0.1


def test_it_learns_to_last_in_a_game_that_aimless_play_never_wins(unsolved, monkeypatch):
    monkeypatch.setattr(learner, "CHECKS", (1,))
    bot = Learner(Tightrope(), 700, trials=False).run(jobs=1)
    assert explorer.simulate(Tightrope, 20, bot, jobs=1).win_rate(0).value > 0.5


def test_a_guess_at_a_secret_move_stays_mixed(unsolved):
    bot, t = explorer.learn(Pennies, 150, jobs=1), Pennies().start(0)
    t.play("hide left")
    assert bot.layout.guesses == {"guess"}
    assert all(0.25 < chance < 0.75 for chance in bot.odds(t.view(1)).values())


def test_the_tournament_prefers_a_search_to_a_network_that_knows_nothing(unsolved, monkeypatch):
    monkeypatch.setattr(learner, "TOURNAMENT", 150)
    monkeypatch.setattr(tournament, "MOST_EFFORT", 4_000)
    monkeypatch.setitem(tournament.ENTRIES, Planner, tournament.Entry(-1, 0, 4_000))
    monkeypatch.setattr(tournament, "MOST_SEARCHED", 16)
    bot = explorer.learn("tic-tac-toe", 4, jobs=1)
    assert bot.fast is not bot and bot.fast.__name__ == "learned:fast"
    assert "its fast form" in [trial.rival for trial in bot.strength]


def test_no_search_is_tried_where_the_odds_would_take_longer_than_a_move_may():
    arena, network = Arena(Whodunit(), None, 0), Policy(Layout(), Network.blank())  # it can't play
    pace = tournament.Pace(1, 1, 1, cost_of_odds(arena.game), 1)
    assert tournament.Tournament(arena, pace, 0, len).searching(network, 1e12, False) is network


def test_where_searched_games_are_dear_the_fast_form_meets_the_rivals():
    thinker = LookAhead(Policy(Layout(), Network.blank()), 0, 100, 10, 100)
    arena, pace = Arena(Market(), Crew(), 99), tournament.Pace(100, 10, 25, None, 50)
    found = list(trials_of(thinker, {}, OwnBots(arena.game), arena, pace, 30_000, len))
    assert [(t.rival, t.fast) for t in found] == [("its fast form", False), ("random", True)]
    assert found[1].result.games == 30_000 / 100
    assert repr(found[1]).startswith("Its fast form against random: wins")


# The account


def test_a_trial_rotates_the_seats():
    """The bog gives 2 less. Of two dice, one is 3 or more up in 6 of 36 rolls, and 2 up in 4."""
    arena, bog, road = Arena(Roads(), Crew(), 99), (lambda *_: "go bog"), (lambda *_: "go low")
    trial = arena.trial(bog, road, "road", 600, 0)
    assert (6 + 4 / 2) / 36 in trial.result and trial.par == 0.5 and trial.worse
    assert arena.trial(road, road, "road", 40, 0).result.value == 0.5


def test_a_random_opening_is_the_same_for_both_sides():
    """Each player chooses once. With both choices left to chance, the bots make no difference."""
    bog, road = (lambda *_: "go bog"), (lambda *_: "go low")
    plain, half, whole = (
        Arena(Roads(), Crew(), 99, n).trial(bog, road, "", 600, 0) for n in range(3)
    )
    assert plain.result.high < half.result.low and half.worse
    assert whole.result.value == 0.5


def test_a_solo_score_is_set_against_the_rivals_on_the_same_dice(monkeypatch):
    monkeypatch.setattr(learner, "WORK", 1e7)
    (trial, *_) = explorer.learn(Wager, 2000, jobs=1).strength
    best = 2 * sum(max(die - 3.5, 0) for die in range(1, 7)) / 6
    assert trial.rival == "random" and best in trial.result
    assert trial.par == pytest.approx(-2 / 3, abs=0.3) and trial.better


def test_it_stops_early_once_there_is_no_more_to_learn(unsolved, monkeypatch):
    monkeypatch.setattr(learner, "CHECKING", 3)
    monkeypatch.setattr(budget, "ROUND", 40)
    monkeypatch.setattr(trials, "MOST", 200)
    bot = explorer.learn(Roads, 3000, jobs=1)
    assert bot.status == "settled" and bot.games < 1000


def test_cancelling_keeps_the_best_so_far(unsolved, monkeypatch):
    monkeypatch.setattr(budget, "ROUND", 40)
    run = Learner(Market(), 10**6)
    run.watchers.append(lambda: run.games >= 150 and run.cancel())
    bot = run.run(jobs=1)
    assert (bot.status, bot.games) == ("cancelled", 150)
    assert share_of_best_stalls(bot, max) > 0.85


@pytest.mark.parametrize(("gain", "longest"), [(1, 64), (0, 8)], ids=["scoring", "stalled"])
def test_games_may_grow_longer_while_their_scores_move(gain, longest, unsolved, monkeypatch):
    """Every game has 36 decisions, so a limit of 8 must double three times."""

    class Long(Market):
        def take(self, s, seat, stall):
            s.scores[seat] += gain

    allow = Learner._allow
    monkeypatch.setattr(Learner, "_allow", lambda run, n: allow(run, n if run.games else 8))
    bot = explorer.learn(Long(players=4, turns=9), 16, jobs=1)
    assert bot.longest == longest
    assert bool(bot.strength[0].unfinished) == (longest < 36)


def test_a_fault_in_the_rules_comes_with_its_game(unsolved):
    class Broken(Market):
        def take(self, s, seat, stall):
            s.scores[seat] += 6 // (s.stock[stall] - 1)

    with pytest.raises(explorer.SimulationError, match="ZeroDivisionError") as caught:
        explorer.learn(Broken, 10, jobs=1)
    assert 1 in caught.value.timeline().view(0).state.stock.values()


@pytest.mark.parametrize(("name", "value"), [*product(["games", "jobs"], [0, 1.5]), ("seed", "a")])
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        explorer.learn("kuhn", **{name: value})


def test_a_game_that_only_good_play_wins_is_reported_by_its_wins():
    class Climb(Game):
        players = 1

        def setup(self):
            s = State(scores=[0])
            s.ask(0, self.turn)
            return s

        @decision("step")
        def turn(self, s, seat):
            """Take thirty steps without a slip."""
            return [Move("step"), Move("slip")]

        def step(self, s, seat):
            s.scores[0] += 1
            s.end("turn", [0]) if s.scores[0] == 30 else s.ask(0, self.turn)

        def slip(self, s, seat):
            s.end("turn", [])

    trial = explorer.learn(Climb, 20, jobs=1).strength[0]
    assert (trial.rival, trial.unit, trial.result.value, trial.par) == ("random", "wins", 1, 0)
