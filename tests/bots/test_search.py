"""The search bot."""

import pickle
from functools import cache
from random import Random

import pytest

import explorer
from explorer import best_play
from explorer.bots.lookup import all_bots, bots_of, find_bot
from explorer.engine.play.aims import aim_of
from explorer.games.tic_tac_toe.rules import LINES, SQUARES
from tests.benchmarks.ladder import duel, rung

slow = pytest.mark.slow


def after(name, *moves, **start):
    timeline = explorer.load(name).start(seed=1, **start)
    for move in moves:
        timeline.play(move)
    return timeline


@cache
def minimax(mine, theirs):
    """Each free square's worth to the player who holds the squares `mine`."""
    return {
        square: 1
        if any(mine | {square} >= set(line) for line in LINES)
        else -max(minimax(theirs, mine | {square}).values(), default=0)
        for square in SQUARES
        if square not in mine | theirs
    }


def perfect(view, rng):
    marks = view.state.marks
    mine = frozenset(square for square in marks if marks[square] == view.seat)
    worth = minimax(mine, frozenset(marks) - mine)
    return rng.choice([square for square in worth if worth[square] == max(worth.values())])


@pytest.mark.parametrize("rival", ["random", perfect])
@pytest.mark.parametrize("games", [2, pytest.param(100, marks=slow)])
def test_it_never_loses_tic_tac_toe(games, rival):
    game = explorer.load("tic-tac-toe")
    assert min(duel(game, "search", rival, number)[0] for number in range(games)) >= 0.5


@pytest.mark.parametrize("moves", ["a1", "b2", "b1", "a1 b2 c3", "b2 a1 c3", "a1 b1"])
def test_it_finds_the_solver_s_moves_in_the_traps_of_tic_tac_toe(moves):
    timeline = after("tic-tac-toe", *moves.split())
    assert explorer.bot_move(timeline, "search") in best_play(timeline.view(0)).best


@pytest.mark.parametrize(("card", "answer"), [("K", "call"), ("J", "fold")])
def test_it_calls_with_the_king_and_folds_the_jack(card, answer):
    timeline = after("kuhn", "bet", deal={"hand 1": [card]})
    assert explorer.bot_move(timeline, "search") == answer


def test_it_banks_a_large_total_in_pig():
    timeline = after("pig", *["roll", "6"] * 12, chance="manual")
    assert explorer.bot_move(timeline, "search:200") == "hold"


def test_its_moves_repeat_and_do_not_depend_on_the_hidden_cards():
    bot, found = find_bot(explorer.load("kuhn"), "search:2"), []
    for other in "JK":
        view = after("kuhn", "bet", deal={"hand 1": ["Q"], "hand 0": [other]}).view(1)
        found.append([bot(view, Random(seed)) for seed in range(30)])
    assert found[0] == found[1]
    assert set(found[0]) == {"call", "fold"}


@pytest.mark.parametrize("name", explorer.catalogue())
def test_it_plays_legal_moves_on_the_least_budget(name):
    timeline = after(name)
    for budget in (1, 12):
        timeline.play(explorer.bot_move(timeline, f"search:{budget}"))


@pytest.mark.parametrize(
    ("name", "options", "games"),
    [
        pytest.param("pig", {"goal": 50}, 40, marks=slow),
        pytest.param("boss", {"players": 2}, 16, marks=slow),
        pytest.param("soul-tokens", {}, 12, marks=slow),
        pytest.param("spades", {"hands": 1}, 12, marks=slow),
        pytest.param("sail-boat", {}, 12, marks=slow),
    ],
)
def test_it_beats_random_play(name, options, games):
    game = explorer.load(name, **options)
    assert rung(game, "search:20", "random", games)[0].low > aim_of(game).fair_share(0)


def test_it_wins_chips_from_random_play_in_kuhn():
    assert rung(explorer.load("kuhn"), "search:20", "random", 500)[1].low > 0


def test_it_is_found_by_name_but_is_not_among_the_quick_bots():
    game = explorer.load("pig")
    assert "search" not in bots_of(game)
    assert all_bots(game)["search"] is find_bot(game, "search")
    assert pickle.loads(pickle.dumps(find_bot(game, "search:50"))).__name__ == "search:50"


@pytest.mark.parametrize("name", ["search:0", "search:", "search:-3", "search:1e3"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(ValueError, match="1 to 1,000,000 iterations"):
        find_bot(explorer.load("pig"), name)
