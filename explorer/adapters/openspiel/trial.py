"""Trying parameters in a process of its own, since OpenSpiel aborts or hangs on some.

That process runs this file as a script, so it imports nothing from Rule Explorer.
"""

import json
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from math import isfinite
from random import Random
from time import process_time
from typing import Any

SECONDS = 20
MEMORY = 2 * 2**30
PLAYING = 0.3  # seconds of random play
GAMES = 20
MAX_MOVES = 100_000


@lru_cache(maxsize=1024)
def fault(name: str, parameters: tuple[tuple[str, Any], ...]) -> str:
    """Why OpenSpiel can't play a game with these parameters, or nothing if it can."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            input=json.dumps([name, dict(parameters)]),
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"it was still at work after {SECONDS} seconds"
    if not done.returncode:
        return ""
    said = done.stderr.strip().splitlines()
    return said[-1][:300] if said else "it crashes"


def _play(name: str, parameters: dict[str, Any]) -> None:
    import pyspiel

    game, rng, stop = pyspiel.load_game(name, parameters), Random(0), process_time() + PLAYING
    kind = game.get_type()
    for _ in range(GAMES):
        state = _root = game.new_initial_state()  # its children may point into its memory
        while True:
            str(state)
            for seat in range(game.num_players()):
                if kind.provides_observation_string:
                    state.observation_string(seat)
                if kind.provides_information_state_string:
                    state.information_state_string(seat)
            if state.is_terminal():
                if not all(map(isfinite, state.returns())):
                    raise ValueError("a return is not a number")
                break
            actions = state.legal_actions()
            if not 0 < len(actions) <= MAX_MOVES:
                raise ValueError(f"a position has {len(actions):,} moves")
            if process_time() > stop:
                return
            for action in actions:
                state.action_to_string(state.current_player(), action)
            if state.is_chance_node() and sorted(dict(state.chance_outcomes())) != sorted(actions):
                raise ValueError("its chance outcomes do not match its actions")
            state = state.child(rng.choice(actions))


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # not every system has these limits
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    try:
        _play(*json.load(sys.stdin))
    except MemoryError:
        sys.exit(f"it needs more than {MEMORY >> 30} GB of memory")
    except Exception as error:
        sys.exit(" ".join(str(error).split()).rpartition("open_spiel/")[2] or "it fails")
