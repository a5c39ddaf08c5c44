"""The engine beside OpenSpiel, as ratios of CPU time: python -m tests.benchmarks.peers [ROUNDS]

Each round runs ours and then theirs, so that both meet the same machine. Ours goes through
the public `simulate`.
"""

import sys
from random import Random
from statistics import median
from time import process_time
from unittest.mock import patch

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.games import tic_tac_toe  # noqa: F401  (registers the Python game)

import explorer
from explorer.bots.search.thinking import Thinking

ITERATIONS = 200


def our_games(game, games):
    return lambda seed: explorer.simulate(game, games, seed=seed, jobs=1).games


def their_games(name, games, odds=False):
    """The usual loop asks chance for its `odds`. The tightest knows that cards are even."""
    game = pyspiel.load_game(name)

    def tightest(state, choice):
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))

    def usual(state, choice):
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choice(state.chance_outcomes())[0])
            else:
                state.apply_action(choice(state.legal_actions()))

    def run(seed):
        choice, play = Random(seed).choice, usual if odds else tightest
        for _ in range(games):
            state = game.new_initial_state()
            play(state, choice)
            state.returns()
        return games

    return run


def our_search(game, games):
    """Counts the iterations made, since a search stops once its answer is certain."""

    def run(seed):
        count, iterate = 0, Thinking.iterate

        def counted(self):
            nonlocal count
            count += 1
            return iterate(self)

        with patch.object(Thinking, "iterate", counted):
            explorer.simulate(game, games, f"search:{ITERATIONS}", seed, jobs=1)
        return count

    return run


def their_search(name, games, hidden):
    game = pyspiel.load_game(name)

    def run(seed):
        rng, count = np.random.RandomState(seed), 0
        rollouts = mcts.RandomRolloutEvaluator(1, rng)
        if hidden:
            bot = ismcts.ISMCTSBot(game, rollouts, 2.0, ITERATIONS, random_state=rng)
        else:
            bot = mcts.MCTSBot(game, 2.0, ITERATIONS, rollouts, random_state=rng)
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    move = rng.choice(state.legal_actions())
                elif hidden:
                    move, count = bot.step(state), count + ITERATIONS
                else:
                    root = bot.mcts_search(state)
                    move, count = root.best_child().action, count + root.explore_count
                state.apply_action(move)
        return count

    return run


def races():
    """Each row's name, the ratios to reach and to aim for, and both runners."""
    spades = explorer.load("spades", "openspiel")
    noughts = "tic-tac-toe"
    for loop, odds in (("the tightest loop", False), ("the usual loop", True)):
        yield (
            f"Random Spades hands, beside {loop}", 0.5, 1.5,
            our_games(spades, 3000), their_games("spades", 2000, odds),
        )  # fmt: skip
    yield (
        "Random tic-tac-toe", 10, 30,
        our_games(noughts, 10_000), their_games("python_tic_tac_toe", 700),
    )  # fmt: skip
    for peer in ("python_tic_tac_toe", "tic_tac_toe"):
        yield (
            f"Search iterations, beside MCTS on {peer}", 3, 8,
            our_search(noughts, 8), their_search(peer, 2, hidden=False),
        )  # fmt: skip
    yield (
        "Search iterations on Kuhn poker", 2, 5,
        our_search("kuhn", 20), their_search("kuhn_poker", 8, hidden=True),
    )  # fmt: skip


def rate(run, seed):
    start = process_time()
    return run(seed) / (process_time() - start)


def main(rounds=31):
    for name, least, aim, ours, theirs in races():
        ours(0), theirs(0)
        rates = [(rate(ours, seed), rate(theirs, seed)) for seed in range(1, rounds + 1)]
        ratios = [a / b for a, b in rates]
        print(
            f"{name}: {median(a for a, _ in rates):,.0f} a second beside "
            f"{median(b for _, b in rates):,.0f}; {median(ratios):.2f} times "
            f"({min(ratios):.2f} to {max(ratios):.2f}); reach {least}, aim for {aim}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
