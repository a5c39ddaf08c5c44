"""Verdicts: it differs, it doesn't beyond a margin, or more games are needed to tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, inf, isfinite, log10, sqrt
from statistics import NormalDist
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate, Z, mean, standard_error
from explorer.analysis.statistics.estimates import within as cut_to
from explorer.analysis.statistics.limits import GAP, OPEN, Limits, size_of

ALPHA = 0.05
MARGIN = 0.02  # of a rate
SPREAD_MARGIN = 0.1  # of a score or a length, in standard deviations
WIDE = 1.5  # the ratio of two counts of games from which both are told
DIFFERS, SAME, UNSURE = "differs", "no difference", "can't tell"


@dataclass(frozen=True)
class Verdict:
    """`kind` is "differs", "no difference" (beyond `margin`) or "can't tell".

    `more_games` is about how many more would settle it if the estimate holds, and if any can.
    """

    kind: str
    margin: float
    more_games: int | None
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.text}>"


class Hypothesis(NamedTuple):
    """Is the mean of these differences 0? `unfinished` is the share of games that can't say.

    `limits` and `figures` are as for `mean`. A rate's limits go without saying.
    """

    differences: Sequence[float]
    margin: float
    is_rate: bool
    unfinished: float = 0
    unit: str = "points"
    figures: Sequence[float] = ()
    limits: Limits | None = None
    possible: Limits = OPEN  # where the interval is cut, once the verdict is given

    def estimate(self) -> Estimate:
        return mean(self.differences, self.limits or (GAP if self.is_rate else None), self.figures)


def fewest_games(margin: float) -> int:
    """Fewer games could all agree, though a `margin` of all games differ."""
    return ceil(Z * Z / margin)


def holm(chances: Sequence[float], alpha: float = ALPHA) -> list[bool]:
    """Which p-values stand, with at most an `alpha` chance of any false alarm among them all."""
    stands = [False] * len(chances)
    for rank, i in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        if chances[i] > alpha / (len(chances) - rank):
            break
        stands[i] = True
    return stands


def _p_value(question: Hypothesis, estimate: Estimate) -> float:
    """Student's test, but never surer than the signs of the differences alone could be.

    A seat that has seldom won seems to vary little, so a rate's error is read from its interval.
    """
    from scipy.special import stdtr, stdtrit

    differences, freedom = question.differences, estimate.games - 1
    least, error = min(1.0, 2 * 0.5 ** sum(map(bool, differences))), standard_error(differences)
    if question.is_rate and freedom:
        toward_none = estimate.low if estimate.value > 0 else estimate.high
        error = max(error, abs(estimate.value - toward_none) / float(stdtrit(freedom, 0.975)))
    if not 0 < error < inf:
        return least
    return max(least, 2 * float(stdtr(freedom, -abs(estimate.value) / error)))


def _margin(question: Hypothesis, margin: float) -> float:
    """Where no game differs, the claim is that under `margin` of them do, by the figures' size."""
    if question.is_rate or question.limits or any(question.differences):
        return question.margin
    return max(question.margin, float(f"{margin * size_of(question.figures or [0]):.2g}"))


def _more_games(
    estimate: Estimate, size: float, error: float, margin: float, bar: float, fewest: int
) -> int:
    """Games until the interval fits the margin or clears 0, if the difference is of this size."""
    half, played = (estimate.high - estimate.low) / 2, estimate.games
    room = max(margin - size, size * Z / NormalDist().inv_cdf(1 - bar / 2))
    needed = 0.0
    if room and isfinite(error):
        # Noise shrinks with the root of the games, and the allowance for rare ones with the games.
        noise, rare = Z * error, max(0, half - Z * error)
        needed = played * ((noise + sqrt(noise * noise + 4 * rare * room)) / (2 * room)) ** 2
    more = max(max(needed, fewest) - played, played / 10, 10)
    step: int = 10 ** (floor(log10(more)) - 1)
    return ceil(more / step) * step


def judged(
    questions: Sequence[Hypothesis], margin: float, alpha: float = ALPHA
) -> list[tuple[Estimate, Verdict]]:
    """Each question's estimate and verdict, corrected for asking them all."""
    estimates = [question.estimate() for question in questions]
    chances = [_p_value(q, e) for q, e in zip(questions, estimates, strict=True)]
    # One side's gain is the other's loss, and a measure that never varies can raise no alarm:
    # neither counts as a further test.
    keys = [f"{abs(e.value):.9g} {e.high - e.low:.6g}" for e in estimates]
    tests = {key: chance for key, chance in zip(keys, chances, strict=True) if chance < 1}
    stands = dict(zip(tests, holm(list(tests.values()), alpha), strict=True))
    fewest, verdicts = fewest_games(margin), []
    for question, estimate, key in zip(questions, estimates, keys, strict=True):
        within, more = _margin(question, margin), None
        if stands.get(key) and 0 not in estimate:
            kind, text = DIFFERS, DIFFERS
        elif question.unfinished > margin:
            kind, text = UNSURE, f"{UNSURE}: {question.unfinished:.0%} of games are unfinished"
        elif estimate.games >= fewest and -within <= estimate.low <= estimate.high <= within:
            amount = f"{100 * within if question.is_rate else within:g} {question.unit}".rstrip()
            kind, text = SAME, f"{SAME} beyond {amount}" if within else SAME
        else:
            error, bar = standard_error(question.differences), alpha / max(1, len(tests))
            more, if_none = (
                _more_games(estimate, size, error, within, bar, fewest)
                for size in (abs(estimate.value), 0)
            )
            games = f"{more:,} to {if_none:,}" if if_none >= WIDE * more else f"about {more:,}"
            kind, text = UNSURE, f"{UNSURE}, {games} more games needed"
            if 0 not in estimate:  # or the words would seem to contradict the figure
                is_one_of_many = tests.get(key, 1) <= alpha
                among = f"one of {len(tests)} measures" if is_one_of_many else "so few games"
                text += f" ({among} can show such a gap by luck)"
        verdicts.append(Verdict(kind, within, more, text))
    shown = (cut_to(e, q.possible) for q, e in zip(questions, estimates, strict=True))
    return list(zip(shown, verdicts, strict=True))
