"""Another move, against values worked out from the rules."""

from fractions import Fraction

import pytest

import explorer
from explorer import REFEREE, SPECTATOR, IllegalMove
from explorer.analysis.what_if.move_values import MoveValues, move_values
from explorer.analysis.what_if.rollouts import play_on
from explorer.charts.what_if import move_chart
from tests.reviewing.games import Bids


def kuhn(red, blue, *moves, seed=1):
    t = explorer.load("kuhn").start(seed, deal={"hand 0": [red], "hand 1": [blue]})
    for move in moves:
        t.play(move)
    return t


def grid(*moves, **options):
    t = explorer.load("tic-tac-toe", **options).start(1)
    for move in moves:
        t.play(move)
    return t


def test_a_bluff_in_kuhn_has_its_textbook_value():
    # Against a jack's bet, a king calls and a queen calls a third of the time.
    values = move_values(kuhn("J", "K").view(0), 1500)
    assert Fraction(1, 3) in values["bet"].win
    assert -1 in values["bet"].score
    assert (values["check"].win.value, values["check"].score.value) == (0, -1)


def test_intervals_cover_the_true_value_95_times_in_100():
    view = kuhn("J", "K").view(0)
    runs = [move_values(view, 60, seed=seed) for seed in range(200)]
    assert 182 <= sum(1 / 3 in run["bet"].win for run in runs) <= 198
    assert 182 <= sum(-1 in run["bet"].score for run in runs) <= 198
    assert 182 <= sum(1 / 3 in run.difference("check", "bet") for run in runs) <= 198


def test_a_win_is_worth_one_and_a_draw_a_half():
    assert move_values(grid("a1", "a2", "b1", "b2").view(0), 20)["c1"].win.value == 1
    drawn = grid("a1", "b1", "c1", "b2", "a2", "a3", "c2", "c3")
    assert move_values(drawn.view(0), 3)["b3"].win.value == 0.5


def test_every_move_meets_the_same_worlds():
    seen = []

    def spy(view, rng):
        if view.seat == 1:
            seen.append(view.zones["hand 1"][0].face)
        return view.legal()[0]

    move_values(kuhn("Q", "K").view(0), 40, bots=spy)
    assert seen[::2] == seen[1::2]
    assert set(seen) == {"J", "K"}


def test_a_seat_values_moves_without_the_truth_and_the_referee_with_it():
    one, other = kuhn("Q", "J", seed=1), kuhn("Q", "K", seed=2)
    assert dict(move_values(one.view(0), 50)) == dict(move_values(other.view(0), 50))
    assert move_values(one.view(REFEREE), 50)["bet"].win.value == 1
    assert move_values(other.view(REFEREE), 50)["bet"].win.value == 0


@pytest.mark.parametrize("name", explorer.catalogue())
def test_slices_give_the_same_values_in_every_game(name):
    t = explorer.load(name).start(3)
    view, before = t.view(t.actor), repr(t.view(REFEREE))
    moves, bots = view.legal()[-3:], "quick random"
    sliced = MoveValues(view, 3, bots, moves=moves)
    while not sliced.sharpen(0).done:
        assert len({value.win.games for value in sliced.values()}) <= 1
    assert dict(sliced) == dict(move_values(view, 3, bots=bots, moves=moves))
    assert set(sliced) == set(moves)
    assert repr(t.view(REFEREE)) == before


def test_work_goes_on_after_an_interrupt():
    calls = iter(range(10**6))

    def interrupted(view, rng):
        if next(calls) == 70:
            raise KeyboardInterrupt
        return view.random_move(rng)

    values = MoveValues(grid().view(0), 5, interrupted)
    with pytest.raises(KeyboardInterrupt):
        values.sharpen()
    assert dict(values.sharpen()) == dict(move_values(grid().view(0), 5, bots="random"))


def test_unfinished_games_are_counted_and_are_no_draws():
    values = move_values(grid(turn_limit=3).view(0), 4)
    assert {(value.win.value, value.unfinished) for value in values.values()} == {(0, 4)}
    assert "4 games a move" in repr(values) and "seed 0; 36 unfinished" in repr(values)


def test_random_play_from_the_start_of_tic_tac_toe_wins_737_in_1260():
    ends = play_on(grid().view(SPECTATOR), 3000, bots="random")
    assert sum(0 in end.outcome.winners for end in ends) / 3000 == pytest.approx(
        737 / 1260, abs=0.02
    )


@pytest.mark.parametrize(
    ("seat", "more", "error", "words"),
    [
        (1, {}, ValueError, "only Red knows"),
        (0, {"games": 0}, ValueError, "at least 1"),
        (0, {"seed": "x"}, ValueError, "whole number"),
        (0, {"bots": "clever"}, ValueError, "equilibrium, random"),
        (0, {"bots": ["random"]}, ValueError, "one bot, or 2"),
        (0, {"bots": lambda view, rng: "raise"}, ValueError, "chose 'raise' for Blue"),
        (0, {"moves": ["call"]}, IllegalMove, "check, bet"),
    ],
)
def test_bad_requests_say_what_is_wrong(seat, more, error, words):
    with pytest.raises(error, match=words):
        move_values(kuhn("J", "K").view(seat), **more)


def test_a_search_can_play_on_by_name():
    t = explorer.load("tic-tac-toe").start(seed=1)
    for move in ("a1", "a2", "b1", "b2"):
        t.play(move)
    ends = explorer.play_on(t.view(0), 5, bots="search:50")
    assert {end.history[4] for end in ends} == {(0, "c1")}  # the win in one


def test_the_chart_says_when_the_bots_make_every_move_level():
    drawn = grid("b2", "a1", "b1", "b3", "a3", "c1", "a2", "c2")  # no line is left open
    assert "level" not in move_chart(move_values(drawn, 20)).reading  # one move has no rival
    cards = explorer.load("boss").start(7)
    cards.play(explorer.bot_move(cards, "sensible"))  # random bots learn nothing from a card
    assert "all are level" in move_chart(move_values(cards, 20, bots="quick random")).reading
    assert "level" not in move_chart(move_values(kuhn("K", "J", "check", "bet"), 20)).reading


def test_a_race_finds_the_best_of_many_moves_with_a_fraction_of_the_games():
    values = move_values(Bids().start(1), bots="random")
    truth = {move: Bids.chance(*move.parts) for move in values.moves}
    assert len(values) == 40 and truth[values.best[0]] >= 0.85
    assert sum(value.win.games for value in values.values()) < 40 * 200 / 5
    others = [truth[move] for move in truth if move not in values.best]
    assert sum(others) / len(others) in values.field.win
    assert len(repr(values).splitlines()) == 6
    assert f"★ {values.best[0]}" in move_chart(values).y.ticks.values()
    assert values.difference(list(values)[-1], values.best[0]).games >= 1


def test_in_a_race_only_the_moves_that_are_clearly_behind_stop():
    moves = ["bid red 10", "bid red 9", "bid red 8", "bid grey 1"]
    values = move_values(Bids().start(1), bots="random", moves=moves)
    assert [values[move].win.games for move in moves] == [200, 200, 200, 50]
    assert "up to 200 games" in values.basis
    every = move_values(Bids().start(1), 200, bots="random", moves=moves)
    assert {value.win.games for value in every.values()} == {200}


@pytest.mark.slow
def test_the_interval_of_a_races_winner_is_not_flattered_by_its_choice():
    runs = [move_values(Bids().start(1), bots="random", seed=seed) for seed in range(100)]
    best = [(run, next(iter(run))) for run in runs]
    assert sum(Bids.chance(*move.parts) in run[move].win for run, move in best) >= 90
