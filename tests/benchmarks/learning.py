"""How strong a learned bot becomes: `python -m tests.benchmarks.learning [ROW ...]`.

Each row learns its game, and then plays rivals that the learner never met in training, on fresh
seeds and with the seats rotated.
"""

import argparse
import random
import runpy
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from statistics import median
from threading import Event, Thread
from time import perf_counter, process_time

import psutil

import explorer
from explorer.analysis.simulation.playing import Lineup, play
from explorer.engine.play.position import after
from explorer.learning.crew import Crew
from explorer.learning.trials import Arena
from tests.benchmarks import blind, practice

HOMESTEAD = Path(__file__).with_name("homestead") / "homestead.py"


def own_bots(game, bot):
    return game.bots()


def first_bot(game, bot):
    return dict([next(iter(game.bots().items()))])


def big_money(game, bot):
    return {"big_money": runpy.run_path(str(HOMESTEAD))["big_money"]}


def perfect(game, bot):
    """Plain minimax, which shares nothing with the solver."""
    known = {}

    def value(position):
        if position.outcome:
            return (0 in position.outcome.winners) - (1 in position.outcome.winners)
        if (key := position.situation()) not in known:
            values = [value(after(position, move)) for move in position.legal()]
            known[key] = min(values) if position.actor else max(values)
        return known[key]

    def choose(view, rng):
        here = view.imagine({})
        return rng.choice([m for m in view.legal() if value(after(here, m)) == value(here)])

    return {"perfect play": choose}


def openspiel_mcts(game, bot):
    """OpenSpiel's Python MCTS, with as many simulations as fit in the bot's time for a move."""
    import numpy as np
    from open_spiel.python.algorithms import mcts

    def searcher(simulations):
        def choose(view, rng):
            luck, position = np.random.RandomState(rng.getrandbits(31)), view.imagine({})
            rollouts = mcts.RandomRolloutEvaluator(1, luck)
            search = mcts.MCTSBot(game.spiel, 2, simulations, rollouts, random_state=luck)
            action = search.step(position.state.clone())
            return next(move for move, n in position.actions().items() if n == action)

        return choose

    simulations = 50
    for _ in range(3):  # its time is not in proportion to them
        ratio = seconds_a_move(game, bot) / seconds_a_move(game, searcher(simulations))
        simulations = max(2, round(simulations * ratio))
    return {f"MCTS with {simulations} simulations": searcher(simulations)}


@cache
def seconds_a_move(game, bot, moves=120):
    """Over the positions of random games."""
    rng, spent, timeline = random.Random(0), 0, game.start(0)
    for number in range(moves):
        timeline = timeline if timeline.actor is not None else game.start(number)
        view, start = timeline.view(timeline.actor), process_time()
        bot(view, rng)
        spent += process_time() - start
        timeline.play(view.random_move(rng))
    return spent / moves


def slowness(game, bot, rival, rounds=15):
    """How many times as long a decision takes as the rival's, in whole games of each alone."""

    def seconds(player, seed):
        lineup, start, decisions = Lineup.of(game, player), process_time(), 0
        while process_time() - start < 0.5:
            decisions += len(play(lineup, seed := seed + 1).moves)
        return (process_time() - start) / decisions

    return median(seconds(bot, n * 10**4) / seconds(rival, n * 10**4) for n in range(rounds))


@contextmanager
def cost():
    """A list that then has the time, and the peak of the resident memory of all the processes."""
    spent, done, me = [], Event(), psutil.Process()

    def watch():
        start, cpu, peak = perf_counter(), process_time(), 0
        while not done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [me, *me.children(True)]))
        seconds, cpu = perf_counter() - start, process_time() - cpu
        spent.append(f"{seconds:.0f} s, {cpu:.0f} s of CPU here, and {peak / 1e6:.0f} MB")

    (watcher := Thread(target=watch)).start()
    try:
        yield spent
    finally:
        done.set()
        watcher.join()


ROWS = {
    "homestead": (HOMESTEAD, {}, big_money),
    "pig": ("pig", {}, first_bot),
    "mill-town": ("mill-town", {}, own_bots),
    "unit-duel": ("unit-duel", {}, own_bots),
    "boss": ("boss", {"players": 2}, first_bot),
    "soul-tokens": ("soul-tokens", {"players": 2}, first_bot),
    "spades": ("spades", {}, first_bot),
    "tic-tac-toe": ("tic-tac-toe", {}, perfect),
    "connect-four": ("openspiel:connect_four", {}, openspiel_mcts),
    **{game.id: (game, {}, first_bot) for game in (*practice.GAMES, *blind.GAMES)},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--budget", type=int, help="games of self-play; by default, learn's own")
    parser.add_argument("--games", type=int, default=400, help="against each rival, up to 1,000")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1, help="with more, CPU time leaves them out")
    parser.add_argument("--keep", type=Path, help="a folder to save the bots in")
    args = parser.parse_args()
    for row in args.rows or ROWS:
        name, options, rivals = ROWS[row]
        game = explorer.load(name, **options)
        with cost() as spent:
            bot = explorer.learn(game, args.budget, args.seed, args.jobs)
        print(f"\n{bot!r}\nLearning took {spent[0]}.", flush=True)
        if args.keep:
            bot.save(args.keep / f"{row}.json")
        arena = Arena(game, Crew(args.jobs), game.options.turn_limit)
        others = rivals(game, bot)
        if rivals not in (perfect, openspiel_mcts):
            times = slowness(game, bot.fast, next(iter(others.values())))
            print(
                f"{row}: its fast form's games are {times:.1f} times as slow as the first rival's."
            )
        for rival_name, rival in others.items():
            trial = arena.trial(bot, rival, rival_name, args.games, args.seed + 1)
            times = (f"{1000 * seconds_a_move(game, each):.2f}" for each in (bot, bot.fast, rival))
            print(f"{row}: {trial!r}. ms a move (bot, fast, rival): {', '.join(times)}", flush=True)
            if bot.fast is not bot:
                trial = arena.trial(bot.fast, rival, rival_name, args.games, args.seed + 1)
                print(f"{row}, its fast form: {trial!r}.", flush=True)


if __name__ == "__main__":
    main()
