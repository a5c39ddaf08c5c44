"""A test for each kind of fault that other game engines have had."""

import copy
import os
import pickle
import subprocess
import sys
from random import Random

import pytest

import explorer
from explorer import REFEREE, SPECTATOR, Game, Move, State, decision
from explorer.bots.lookup import all_bots
from tests.soak import soak

every_game = pytest.mark.parametrize("name", explorer.catalogue())


def played(game, moves, seed=3):
    timeline = game.start(seed)
    while timeline.actor is not None and len(timeline.history) < moves:
        timeline.play(explorer.bot_move(timeline))
    return timeline


def shown(timeline, viewer=REFEREE):
    view = timeline.view(viewer)
    board = timeline.game.board(view).svg()
    return dict(view.zones), vars(view.state), view.log, view.history, view.legal(), board


def kuhn(blue):
    return explorer.load("kuhn").start(1, deal={"hand 0": ["Q"], "hand 1": [blue]})


@pytest.mark.parametrize("viewer", [0, SPECTATOR])
def test_leak_not_by_the_opening_the_log_undo_or_attempted_moves(viewer):
    def sights(blue, attempts):
        timeline = kuhn(blue)
        yield shown(timeline, viewer)
        timeline.play("bet")
        for _ in range(attempts):
            with pytest.raises(explorer.IllegalMove):
                timeline.play("check")
        yield shown(timeline, viewer)
        timeline.play("call")  # the cards are shown, and that is undone
        timeline.back()
        yield shown(timeline, viewer), timeline.belief(viewer).odds("hand 1")
        timeline.play("fold")
        yield shown(timeline, viewer)

    assert list(sights("J", 0)) == list(sights("K", 3))


@pytest.mark.parametrize("bot", all_bots(explorer.load("kuhn")))
def test_cheating_bot_gets_nothing_from_the_true_hand(bot):
    choose = all_bots(explorer.load("kuhn"))[bot]
    low, high = ([choose(kuhn(blue).view(0), Random(n)) for n in range(12)] for blue in "JK")
    assert low == high


def test_cheating_bot_samples_other_hands_and_keeps_known_voids():
    spades = [rank + "S" for rank in "23456789TJQKA"]
    deal = {"hand 0": ["2H"], "hand 1": spades}
    timeline = explorer.load("spades", "openspiel").start(1, deal=deal)
    for move in ("bid 1", "bid 1", "bid 1", "bid 1", "play 2H", "play 2S"):
        timeline.play(move)
    belief, rng = timeline.belief(2), Random(0)
    hands = {frozenset(card.face for card in belief.sample(rng)["hand 1"]) for _ in range(30)}
    assert len(hands) == 30
    assert "H" not in {face[1] for hand in hands for face in hand}


@every_game
def test_undo_leaves_nothing_behind_and_deals_the_same(name):
    game = explorer.load(name)
    timeline = played(game, 60)
    moves, end = timeline.history, shown(timeline)
    while timeline.back():
        pass
    assert shown(timeline) == shown(game.start(3))
    timeline.play(timeline.legal()[-1])
    timeline.back()
    for move in moves:
        timeline.play(move)
    assert shown(timeline) == end


def test_seeds_give_the_same_games_in_another_process():
    code = (
        "import explorer\n"
        "for name in explorer.catalogue():\n"
        "    game = explorer.load(name, turn_limit=80)\n"
        "    t = explorer.simulate(game, 1, seed=5, jobs=1).timeline(0)\n"
        "    print(t.line()[-1].position.scores(), t.view(explorer.REFEREE).log)"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", code], env={**os.environ, "PYTHONHASHSEED": salt}
        )
        for salt in "12"
    )
    assert one == other
    assert len(one.splitlines()) == len(explorer.catalogue())


def test_seeds_deal_each_game_afresh_whatever_the_bots_draw():
    def greedy(view, rng):
        rng.randbytes(500)
        return view.legal()[0]

    def deals(bot):
        run = explorer.simulate(explorer.load("spades", hands=2), 6, bot, jobs=1)
        logs = (run.timeline(n).view(REFEREE).log for n in range(6))
        return [tuple(sorted(str(e) for e in log if "picks up" in str(e))) for log in logs]

    assert deals(greedy) == deals("random")
    assert len(set(deals("random"))) == 6


@every_game
def test_copy_and_save_keep_the_whole_game(name, tmp_path):
    timeline = played(explorer.load(name), 30)
    timeline.save(tmp_path / "game.json")
    twins = copy.deepcopy(timeline), pickle.loads(pickle.dumps(timeline))
    for twin in (*twins, explorer.read(tmp_path / "game.json")):
        assert shown(twin) == shown(timeline)
        assert twin.back()
    assert shown(timeline) == shown(played(explorer.load(name), 30))


def test_copy_of_a_long_game_needs_no_deep_recursion():
    timeline = played(Circles(turn_limit=3000), 3000)
    assert len(pickle.loads(pickle.dumps(timeline)).history) == 3000


def test_options_outlive_a_restart_a_record_and_a_worker(tmp_path):
    game = explorer.load("pig", goal=7)
    game.start(1).save(tmp_path / "game.json")
    again = explorer.read(tmp_path / "game.json").game.start(2).game
    assert again.options.goal == explorer.load(game, turn_limit=99).options.goal == 7
    run = explorer.simulate(again, 20, jobs=2)
    assert all(7 <= max(run.timeline(n).scores) <= 12 for n in range(20))


class Circles(Game[State]):
    """It never ends."""

    def setup(self):
        s = State()
        s.ask(0, self.turn)
        return s

    @decision("wait")
    def turn(self, s, seat):
        """Wait."""
        return [Move("wait")]

    def wait(self, s, seat):
        s.ask(1 - seat, self.turn)


@pytest.mark.parametrize("bot", ["random", lambda view, rng: "wait"], ids=["fast", "narrated"])
def test_no_end_is_stopped_and_counted_as_unfinished(bot):
    run = explorer.simulate(Circles(turn_limit=100), 10, bot, jobs=1)
    assert (run.length().value, run.win_rate(0).value) == (100, 0)
    assert not run.to_frame()["finished"].any()


@pytest.mark.parametrize(
    ("table", "value"),
    [([[3, 3], [3, 3]], 3), ([[0] * 5] * 5, 0), ([[1, -1, -1], [-1, 1, 1]], 0), ([[2, 2, 5]], 2)],
)
def test_matrix_solver_answers_degenerate_tables(table, value):
    found = explorer.solve(table)
    columns = [
        sum(p * x for p, x in zip(found.row, c, strict=True)) for c in zip(*table, strict=True)
    ]
    rows = [sum(p * x for p, x in zip(found.column, row, strict=True)) for row in table]
    assert [min(columns), max(rows), found.value] == pytest.approx([value] * 3)
    assert not found.unique


@every_game
def test_a_few_games_on_random_options(name):
    counts, failures, _ = soak(name, range(1, 5))
    assert (counts.total(), failures) == (4, [])
