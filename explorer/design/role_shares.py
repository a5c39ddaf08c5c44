"""What a role's fair share is, where sides are dealt."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from explorer.analysis.simulation.ledger import Entry
from explorer.design.worth import Worth


def _teams(entries: Sequence[Entry]) -> dict[str, str] | None:
    """A name for the side that each role is on. None if the holders of a role don't win as one."""
    together: dict[tuple[str, str], set[bool]] = {}
    for entry in entries:
        held = sorted((role, s in entry.outcome.winners) for s, role in enumerate(entry.roles))
        for (a, a_won), (b, b_won) in combinations(held, 2):
            if a_won or b_won:
                together.setdefault((a, b), set()).add(a_won == b_won)
    if any(a == b and False in alike for (a, b), alike in together.items()):
        return None
    teams = {role: role for entry in entries for role in entry.roles}
    for (a, b), alike in sorted(together.items()):
        if alike == {True}:
            teams[b] = teams[a]
    return teams


def role_edges(entries: Sequence[Entry], worth: Worth) -> dict[str, list[float]]:
    """For each role, how far above a fair share it came in each game in which it was dealt.

    Every side has the same fair share, however many seats it has.
    """
    teams, edges = _teams(entries), dict[str, list[float]]()
    for entry in entries:
        by_role: dict[str, list[float]] = {}
        by_side: dict[object, list[float]] = {}
        for seat, role in enumerate(entry.roles):
            got = worth.to(seat, entry.outcome, entry.scores)
            by_role.setdefault(role, []).append(got)
            by_side.setdefault(teams[role] if teams and not worth.by_score else seat, []).append(
                got
            )
        for role, each in by_role.items():
            fair = fmean(map(fmean, by_side.values()))
            edges.setdefault(role, []).append(round(fmean(each) - fair, 12))
    return dict(sorted(edges.items()))
