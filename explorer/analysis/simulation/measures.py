"""What is measured over many games, and how its figures are written."""

from collections.abc import Sequence
from math import isfinite
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import EVERY_GAME, Estimate
from explorer.analysis.statistics.verdicts import Verdict
from explorer.engine import Game, seat_name
from explorer.engine.play.aims import FEW, aim_of

WIN, SCORE, LENGTH, ENDING, DRAWN, UNFINISHED = (
    "win rate",
    "score",
    "length",
    "ending",
    "drawn",
    "unfinished",
)
LOST, TURNS, ROLE, OWN_MEAN, OWN_RATE = "lost", "turns", "role", "own mean", "own rate"
OWN = (OWN_MEAN, OWN_RATE)


class Measure(NamedTuple):
    """One number a game. `of` is a seat, a rule's id, a role or the author's name for it.

    Of an author's measure that gives text, it is the share of games with `text_given`.
    """

    kind: str
    of: Any = None
    text_given: str | None = None

    @property
    def is_rate(self) -> bool:
        return self.kind not in (SCORE, LENGTH, TURNS, OWN_MEAN)

    def name(self, game: Game[Any]) -> str:
        if self.kind == WIN:
            return f"{side_name(game, self.of)} {WIN}"
        if self.kind == SCORE:
            return f"{scorer_name(game, self.of)} {SCORE}"
        if self.kind == ROLE:
            return f"Win rate as {self.of}"
        if self.kind in OWN:
            words = self.of.replace("_", " ").strip()
            words += " (own)" * (words.lower() in (LENGTH, TURNS, DRAWN, LOST, UNFINISHED))
            words = words[:1].upper() + words[1:]
            return words if self.text_given is None else f"{words}: {self.text_given}"
        return f"Ends by {self.of}" if self.kind == ENDING else self.kind.capitalize()

    def unit(self, game: Game[Any]) -> str:
        """What a mean counts, or a difference between two rates."""
        units = {SCORE: game.score_name, LENGTH: "decisions", TURNS: "turns", OWN_MEAN: ""}
        return units.get(self.kind, "points")

    def figure(self, value: float, signed: bool = False) -> str:
        """A rate as a percentage, or its difference in points."""
        number = 100 * value if self.is_rate else value
        digits = 1 if self.is_rate or abs(number) >= 100 else 2
        text = f"{number:{'+' if signed and number else ''},.{digits}f}"
        return f"{text}%" if self.is_rate and not signed else text

    def interval(self, estimate: Estimate, signed: bool = False) -> str:
        if not estimate.has_interval:
            return EVERY_GAME * estimate.fixed
        return f"{self.figure(estimate.low, signed)} to {self.figure(estimate.high, signed)}"

    def amount(self, estimate: Estimate, signed: bool = False) -> str:
        return self.figure(estimate.value, signed) + (" points" if signed and self.is_rate else "")

    def text(self, estimate: Estimate, signed: bool = False) -> str:
        amount, interval = self.amount(estimate, signed), self.interval(estimate, signed)
        return f"{amount} ({interval})" if interval else amount


class MeasuredLine(NamedTuple):
    """A line of a report: the measure in each game, and the difference that was judged."""

    measure: Measure
    name: str
    estimates: tuple[Estimate, ...]
    difference: Estimate | None = None
    verdict: Verdict | None = None


def _seats_name(game: Game[Any], seats: Sequence[int]) -> str:
    """A team of everyone has one name, whatever the number of players."""
    return "Team" if len(seats) == game.players > 1 else "+".join(map(seat_name, seats))


def side_name(game: Game[Any], seat: int) -> str:
    return _seats_name(game, next(side for side in game.sides if seat in side))


def naming_game(first: Game[Any], *others: Game[Any]) -> Game[Any]:
    """The game whose names serve for them all: a lone player is the smallest team."""
    teams = (game for game in others if game.players > 1 and len(game.sides) == 1)
    return next(teams, first) if first.players == 1 else first


def scorers(game: Game[Any], seat: int) -> Sequence[int]:
    """The seats that a seat's score is of: its side, unless partners score apart."""
    side = next(side for side in game.sides if seat in side)
    ends = aim_of(game).usual_ends(FEW) if len(side) > 1 else []
    return [seat] if any(len({scores[s] for s in side}) > 1 for _, scores in ends) else side


def scorer_name(game: Game[Any], seat: int) -> str:
    return _seats_name(game, scorers(game, seat))


def as_data(estimate: Estimate) -> dict[str, float | None]:
    """An estimate for JSON, which has no infinity."""
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: value if isfinite(value) else None for name, value in ends.items()}


def short(value: Any, most: int = 40) -> str:
    """An option's value on one short line."""
    text = " ".join(str(value).split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"
