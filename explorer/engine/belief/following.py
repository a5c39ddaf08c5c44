"""Following the table's history for one viewer, without starting again at each step."""

from collections.abc import Iterable

from explorer.engine.belief.cases import REPLICATES, NoCaseLeft, TooManyCases
from explorer.engine.belief.fold import Fold
from explorer.engine.narration.redaction import act_as_seen
from explorer.engine.table.seats import SPECTATOR
from explorer.engine.table.table import Act, Acts


def advance(folds: Iterable[Fold], acts: list[Act], keep: int) -> list[Fold]:
    """New folds after more acts: one while it is exact, else independent samples of its cases."""
    done = []
    for old in folds:
        fold, checkpoint = old.copy(), 0
        try:
            for i, act in enumerate(acts):
                if i and fold.linked and not fold.keep:  # the samples need not redo the rest
                    old, checkpoint = fold.copy(), i
                fold.apply(act)
        except NoCaseLeft:
            continue
        except TooManyCases:
            forks = [old.copy() for _ in range(REPLICATES)]
            for seed, fork in enumerate(forks):
                fork.keep, fork.seed = keep, seed
            return advance(forks, acts[checkpoint:], keep)
        if not fold.thinned:
            fold.keep = fold.seed = 0
            return [fold]
        done.append(fold)
    return done


def follow(history: Acts, viewer: int, keep: int) -> list[Fold]:
    """The folds at the end of a history. They are kept on it, and must not be changed."""
    link, acts, folds = history, list[Act](), [Fold()]
    while link is not None:
        earlier, act, cache = link
        if cache and (viewer, keep) in cache:
            folds = cache[viewer, keep]
            break
        if act[0] != "imagine":
            acts += filter(None, [act_as_seen(act, viewer)])
        elif act[3] != viewer:
            folds = follow(earlier, SPECTATOR, keep)
            break
        link = earlier
    if acts and history is not None:
        folds = advance(folds, acts[::-1], keep)
        history[2] = {**(history[2] or {}), (viewer, keep): folds}
    return folds
