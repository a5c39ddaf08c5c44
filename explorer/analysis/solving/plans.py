"""The programs that find best plans where cards are hidden.

A sequence is a seat's own moves so far, and a plan gives the chance that it plays each sequence.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

NEVER = 1e-9
SLIP = 1e-3  # the chance, in all, that a rival strays to where best play never leads
MOST_BRANCHES = 2_000
Plan = list[float]
Plays = tuple[int, ...]  # each seat's sequence


class Choice(NamedTuple):
    """All the points that a seat can't tell apart: its sequence there, and after each move."""

    before: int
    after: dict[Any, int]
    luck: dict[Plays, float]  # of the points, by how the seats played to reach them


Choices = Mapping[Hashable, Choice]


def _rules(choices: Choices) -> Any:
    """The matrix which says that a choice's moves share the chance of reaching it."""
    size = 1 + sum(len(choice.after) for choice in choices.values())
    return _shared([(c.before, c.after.values()) for c in choices.values()], size)


def _shared(splits: Sequence[tuple[int, Iterable[int]]], size: int) -> Any:
    rows = [{0: 1}, *({whole: -1, **dict.fromkeys(parts, 1)} for whole, parts in splits)]
    return _matrix(rows, size)


def _matrix(rows: Sequence[Mapping[int, float]], size: int) -> Any:
    from scipy.sparse import csr_array

    places = [n for n, row in enumerate(rows) for _ in row], [i for row in rows for i in row]
    values = [float(value) for row in rows for value in row.values()]
    return csr_array((values, places), shape=(len(rows), size))


def _tidy(plan: Iterable[float]) -> Plan:
    return [float(x) if x > NEVER else 0.0 for x in plan]


def rival_plan(
    seat: int, choices: Sequence[Choices], paid: Mapping[Plays, float]
) -> tuple[Plan, Plan]:
    """The plan that guarantees a seat most, and a plan of its rival's that it answers best.

    That rival plays best but for rare slips, which lead to every one of the seat's choices. So
    the seat's plan makes sense even after a mistake. `paid` is to seat 0, times its luck.
    """
    import numpy as np
    from scipy.optimize import linprog
    from scipy.sparse import coo_array, hstack

    mine, theirs = _rules(choices[seat]), _rules(choices[1 - seat])
    size, spare = mine.shape[1], theirs.shape[0]
    places = tuple([plays[who] for plays in paid] for who in (1 - seat, seat))
    gains = np.array([*paid.values()]) * (1 - 2 * seat)
    table = coo_array((gains / (np.abs(gains).max() or 1), places), shape=(theirs.shape[1], size))
    slips = [
        {plays[1 - seat]: luck / sum(choice.luck.values()) for plays, luck in choice.luck.items()}
        for choice in choices[seat].values()
    ]
    cost = np.r_[np.zeros(size + spare), -np.ones(len(slips))]
    cost[size] = -max(len(slips), 1) / SLIP
    result = linprog(
        cost,
        A_ub=hstack([-table, theirs.T, _matrix(slips, theirs.shape[1]).T]),
        b_ub=np.zeros(theirs.shape[1]),
        A_eq=hstack([mine, coo_array((mine.shape[0], spare + len(slips)))]),
        b_eq=np.eye(1, mine.shape[0])[0],
        bounds=[(0, None)] * size + [(None, None)] * spare + [(0, None)] * len(slips),
    )
    if not result.success:
        raise ValueError(f"The linear program found no best play: {result.message}")
    return _tidy(result.x[:size]), _tidy(-result.ineqlin.marginals)


def team_plans(choices: Sequence[Choices], paid: Mapping[Plays, float]) -> list[Plan] | None:
    """The plans that together earn partners most, or None if the search for them is too long.

    Each plan is all or nothing. Beside them is the chance of each way that all have played.
    """
    import numpy as np
    from scipy.optimize import LinearConstraint, milp
    from scipy.sparse import block_diag

    joint = {(0,) * len(choices): 0}
    splits = []
    for seat, own in enumerate(choices):
        for choice in own.values():
            for plays in choice.luck:
                later = [(*plays[:seat], n, *plays[seat + 1 :]) for n in choice.after.values()]
                whole, *parts = (joint.setdefault(p, len(joint)) for p in (plays, *later))
                splits.append((whole, parts))
    blocks = [_shared(splits, len(joint)), *map(_rules, choices)]
    starts = np.cumsum([block.shape[1] for block in blocks])
    totals = np.concatenate([np.eye(1, block.shape[0])[0] for block in blocks])
    within = [
        {number: 1, starts[seat] + sequence: -1}
        for plays, number in joint.items()
        for seat, sequence in enumerate(plays)
    ]
    cost = np.zeros(starts[-1])
    cost[[joint[plays] for plays in paid]] = [-value for value in paid.values()]
    result = milp(
        cost / (np.abs(cost).max() or 1),
        integrality=np.arange(starts[-1]) >= starts[0],
        bounds=(0, 1),
        constraints=[
            LinearConstraint(block_diag(blocks), totals, totals),
            LinearConstraint(_matrix(within, starts[-1]), ub=0),
        ],
        options={"node_limit": MOST_BRANCHES, "mip_rel_gap": 0},
    )
    if not result.success:
        return None
    return [_tidy(plan) for plan in np.split(result.x.round(), starts[:-1])[1:]]
