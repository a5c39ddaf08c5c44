"""The answer to "Why?" for a figure that comes from no zone, such as a race's or a forecast's."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.text.wording import counted


class Shift(NamedTuple):
    """A step at which a figure moved."""

    step: int
    proved: str
    assumed: str = ""


class Answer(NamedTuple):
    """`proved` follows from the rules alone. `assumed` rests on bots, or on games played."""

    proved: str = ""
    assumed: str = ""
    shifts: Sequence[Shift] = ()


def games_behind(share: Estimate) -> str:
    """As in "31 of 50 games"."""
    return f"{round(share.value * share.games, 1):g} of {counted(share.games, 'game')}"


def estimate_text(chance: Estimate) -> str:
    """With its interval, unless it is certain."""
    return f"{chance if chance.low < chance.high else chance.value:.0%}"


def change_text(before: str, after: str, rises: bool) -> str:
    return f"The chance {'rises' if rises else 'falls'} from {before} to {after}."


def shifts(
    chances: Mapping[int, Fraction | float | Estimate], happened: Callable[[int], str]
) -> list[Shift]:
    """The first of these steps, and each at which the chance has moved since the last one told.

    An estimate has moved only if its interval is clear of the last one's.
    """
    found: list[Shift] = []
    last, last_text = Estimate(0, 0, 0, 0), ""
    for step, chance in chances.items():
        if isinstance(chance, Estimate):
            now, text = chance, estimate_text(chance)
        else:
            exact = float(chance)
            now, text = Estimate(exact, exact, exact, 0), f"{exact:.1%}"
        if not found:
            words = f"The chance is {text}."
        elif text != last_text and (now.low > last.high or now.high < last.low):
            words = change_text(last_text, text, now.value > last.value)
        else:
            continue
        if now.low < now.high:
            found.append(Shift(step, happened(step), words))
        elif last.low < last.high:  # the earlier figure was not proved
            found.append(Shift(step, f"{happened(step)} The chance is now {text}."))
        else:
            found.append(Shift(step, f"{happened(step)} {words}"))
        last, last_text = now, text
    return found
