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
from open_spiel.python.games import kuhn_poker, tic_tac_toe  # noqa: F401  (registers them)

import explorer
from explorer.bots.search.thinking import Thinking

ITERATIONS = 200


def reads_its_view(view, rng):
    return rng.choice(view.legal())


def our_games(game, games):
    return lambda seed: explorer.simulate(game, games, reads_its_view, seed, jobs=1).games


def their_games(name, games):
    """The usual Python loop. Every outcome of chance is equally likely in these games."""
    game = pyspiel.load_game(name)

    def run(seed):
        choice = Random(seed).choice
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(choice(state.legal_actions()))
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
    """Each row's name and both runners."""
    noughts, spades = "tic-tac-toe", explorer.load("spades", "openspiel")
    return {
        "Tic-tac-toe": (our_games(noughts, 3000), their_games("python_tic_tac_toe", 1000)),
        "Kuhn poker": (our_games("kuhn", 6000), their_games("python_kuhn_poker", 8000)),
        "Spades, one hand": (our_games(spades, 300), their_games("spades", 1500)),
        "Search beside MCTS on python_tic_tac_toe": (
            our_search(noughts, 4),
            their_search("python_tic_tac_toe", 2, hidden=False),
        ),
        "Search beside MCTS on C++ tic_tac_toe": (
            our_search(noughts, 4),
            their_search("tic_tac_toe", 2, hidden=False),
        ),
        "Search on Kuhn poker": (
            our_search("kuhn", 20),
            their_search("kuhn_poker", 8, hidden=True),
        ),
    }


def rate(run, seed):
    start = process_time()
    return run(seed) / (process_time() - start)


def main(rounds=31):
    for name, (ours, theirs) in races().items():
        ours(0), theirs(0)
        rates = [(rate(ours, seed), rate(theirs, seed)) for seed in range(1, rounds + 1)]
        ratios = [a / b for a, b in rates]
        print(
            f"{name}: {median(a for a, _ in rates):,.0f} a second beside "
            f"{median(b for _, b in rates):,.0f}; {median(ratios):.2f} times "
            f"({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
