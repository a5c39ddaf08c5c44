"""Running a test on each game and, when it fails, looking for a shorter game that fails too."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from explorer.authoring.checks.faults import FailingGame, Fault, stray
from explorer.authoring.checks.playouts import playout
from explorer.engine import Timeline

T = TypeVar("T")
TRIES, STEPS = 400, 8_000  # the search stops at whichever comes first
FIRST_SEEDS = 20


def each(test: Callable[[Timeline], T], played: Sequence[Timeline], cost: int = 1) -> list[T]:
    """What a test gives for each game. `cost` is roughly how many playouts one test is worth."""
    results = []
    for timeline in played:
        try:
            results.append(test(timeline))
        except Fault as fault:
            raise shortest(fault, test, cost) from None
        except Exception as error:  # an author's bug is a finding, not a crash
            raise stray(error, timeline) from None
    return results


def shortest(fault: Fault, test: Callable[[Timeline], object] = id, cost: int = 1) -> Fault:
    """The same fault in the shortest game found, by other deals and by leaving moves out."""
    rng, steps, in_vain = Random(0), 0, 0
    for attempt in range(TRIES // cost):
        best = fault.example
        if best is None or not best.moves or steps > STEPS // cost:
            break
        in_vain += 1
        if in_vain > 4 ** min(len(best.moves), 8):  # there are few games shorter than a short one
            break
        seed, script = _fewer(best, rng) if attempt % 2 else (attempt // 2 % FIRST_SEEDS, None)
        steps += len(best.moves)
        try:
            test(playout(best.game, seed, len(best.moves) - 1, script, attempt))
        except Fault as other:
            shorter = other.example and len(other.example.moves) < len(best.moves)
            if shorter and other.kind == fault.kind:
                fault, in_vain = other, 0
        except Exception:  # another bug, which will have its turn
            continue
    return fault


def _fewer(example: FailingGame, rng: Random) -> tuple[int, Sequence[str]]:
    moves, players = example.moves, example.game.players
    start = rng.randrange(len(moves))
    cut = rng.choice((1, players, 2 * players, 1 + len(moves) // 2))
    return example.seed, moves[:start] + moves[start + cut :]
