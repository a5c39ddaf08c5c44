"""Workers, faults, deaths and cancelling."""

import os
import threading
import time

import joblib
import pytest

import explorer
from explorer.analysis.simulation import study

CELL = '''
from dataclasses import dataclass
import explorer
from explorer.games.kuhn.rules import Kuhn

@dataclass(frozen=True)
class NimOptions(explorer.Options):
    sticks: int = explorer.option(9, "Sticks.", 1, 99)

@dataclass
class Heap(explorer.State):
    left: int

class Nim(explorer.Game[Heap]):
    options = NimOptions()

    def setup(self):
        s = Heap(self.options.sticks)
        s.ask(0, self.turn)
        return s

    @explorer.rule("house")
    @explorer.decision("take sticks")
    def turn(self, s, seat):
        """Take 1 to 3 sticks. The last stick wins."""
        return [explorer.Move("take", n) for n in (1, 2, 3) if n <= s.left]

    def take(self, s, seat, n):
        s.left -= n
        s.ask(1 - seat, self.turn) if s.left else s.end("turn", [seat])

class MyKuhn(Kuhn):
    pass

def mine(view, rng):
    return rng.choice(view.legal()).upper()
'''


def same(a, b):
    return a.to_frame().equals(b.to_frame())


@pytest.mark.parametrize("name", ["Nim", "MyKuhn"])
def test_a_game_and_a_bot_from_a_cell_give_the_same_for_any_workers(name):
    cell = {"__name__": "__main__"}
    exec(CELL, cell)
    one, two = (explorer.simulate(cell[name], 200, [cell["mine"], "random"], 3, j) for j in (1, 2))
    assert same(one, two) and repr(one) == repr(two)
    assert one.timeline(199).history == two.timeline(199).history
    assert 0 < one.win_rate(0).value < 1


def test_game_i_depends_on_the_seed_and_i_alone():
    short, long, other = (
        explorer.simulate("kuhn", games, seed=seed, jobs=1).to_frame()
        for games, seed in ((20, 1), (60, 1), (60, 2))
    )
    assert short.equals(long[:20])
    assert len({*long.seed, *other.seed}) == 120


@pytest.mark.parametrize("name", list(explorer.catalogue()))
def test_a_simulated_game_is_the_one_that_a_timeline_and_its_bots_play(name):
    game = explorer.load(name, turn_limit=200)
    bot = next(iter(game.bots()), "random")
    r = explorer.simulate(game, 2, bot, seed=4, jobs=2)
    opened, row = r.timeline(1), r.to_frame().loc[1]
    t = game.start(int(row.seed))
    while t.outcome is None:
        t.play(explorer.bot_move(t, bot))
    assert opened.view(explorer.REFEREE).log == t.view(explorer.REFEREE).log
    assert (row.length, row.score_red, row.ending) == (len(t.history), t.scores[0], t.outcome.rule)


def test_joblib_chooses_the_back_end():
    threads = set()

    def noting(view, rng):
        threads.add(threading.get_ident())
        return view.random_move(rng)

    with joblib.parallel_config(backend="threading", n_jobs=2):
        r = explorer.simulate("kuhn", 50, noting)
    assert threads and threading.get_ident() not in threads
    assert r.score(0) == explorer.simulate("kuhn", 50, noting, jobs=1).score(0)


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda: 1 / 0, "Blue's bot faulty raised ZeroDivisionError"),
        (lambda: "z9", "Blue's bot faulty played 'z9', which is illegal"),
    ],
)
def test_a_faulty_bot_is_reported_with_the_seed_and_step_that_reproduce_it(fail, words):
    def faulty(view, rng):
        return fail() if view.seat == 1 and rng.random() < 0.02 else view.random_move(rng)

    errors = []
    for jobs in (1, 2):
        with pytest.raises(explorer.SimulationError, match=words) as caught:
            explorer.simulate("tic-tac-toe", 500, faulty, seed=1, jobs=jobs)
        errors.append(caught.value)
    error = errors[1]
    assert str(errors[0]) == str(error) and f"seed {error.seed}, step {error.step}" in str(error)
    assert error.results.games >= error.number > 0
    t = explorer.load("tic-tac-toe").start(error.seed)
    for _ in range(error.step):
        t.play(explorer.bot_move(t, faulty))
    assert t.history == error.timeline().history
    with pytest.raises((ZeroDivisionError, explorer.IllegalMove)):
        t.play(explorer.bot_move(t, faulty))


def test_a_dead_worker_loses_no_games(tmp_path):
    parent, died = os.getpid(), tmp_path / "died"

    def mortal(view, rng):
        if rng.random() < 0.01 and os.getpid() != parent and not died.exists():
            died.touch()
            os._exit(1)
        return view.random_move(rng)

    r = explorer.simulate("kuhn", 600, mortal, jobs=2)
    assert died.exists() and r.complete
    assert same(r, explorer.simulate("kuhn", 600, mortal, jobs=1))


def test_a_game_that_always_kills_its_worker_is_named():
    seed = int(explorer.simulate("kuhn", 3, jobs=1).to_frame().seed[2])
    omen = explorer.bot_move(explorer.load("kuhn").start(seed), lambda view, rng: rng.random())

    def deadly(view, rng):
        return os._exit(1) if rng.random() == omen else view.random_move(rng)

    with pytest.raises(explorer.SimulationError, match=f"seed {seed}: The worker died") as caught:
        explorer.simulate("kuhn", 3, deadly, jobs=2)
    assert caught.value.results.numbers == [0, 1]


def test_cancel_stops_workers_in_the_middle_of_a_game_and_keeps_the_rest(tmp_path):
    stuck = tmp_path / "stuck"

    def stalling(view, rng):
        if rng.random() < 0.005:
            stuck.touch()
            time.sleep(3600)
        return view.random_move(rng)

    run = study.simulation(explorer.load("kuhn"), stalling, 10**6, 1)
    thread = threading.Thread(target=run.play, args=(2,), daemon=True)
    thread.start()
    while thread.is_alive() and not (stuck.exists() and run.done):
        time.sleep(0.01)
    run.cancel()
    kept = run.results()
    thread.join(60)
    assert not thread.is_alive()
    assert kept.games == run.results().games > 0 and not kept.complete
    assert f"{kept.games} of 1,000,000 games" in repr(kept)


def test_an_interrupt_returns_whole_pairs():
    calls = iter(range(10**6))

    def interrupted(view, rng):
        if next(calls) == 400:
            raise KeyboardInterrupt  # what Ctrl-C does; a background run ignores the signal itself
        return view.random_move(rng)

    with pytest.warns(UserWarning, match="Interrupted after"):
        c = explorer.compare("kuhn", "kuhn", 10**6, interrupted, jobs=1)
    # A hand of Kuhn poker has at most 3 decisions, so 400 make at least 66 pairs.
    assert 66 <= c.games == c.a.games == c.b.games <= 100
    assert c.score(0).value == 0


def test_a_bot_that_cannot_travel_says_so():
    lock = threading.Lock()
    with pytest.raises(ValueError, match="can't be sent to the workers"):
        explorer.simulate("kuhn", 4, lambda view, rng: lock and view.random_move(rng), jobs=2)
