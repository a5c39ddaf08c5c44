"""The parts of a question that a reader fills in, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from explorer.analysis.statistics.estimates import Estimate
from explorer.text.answers import read_number
from explorer.text.wording import listed

NONE = "None of them"


@dataclass(frozen=True)
class Field:
    """A choice if it has `options`, a slider if it has a `step`, and otherwise a box to type in.

    With the unit "%", the limits are in per cent, and the value is a share: 0.4 for 40%.
    """

    label: str = ""
    options: tuple[str, ...] = ()
    several: bool = False
    low: float = 0
    high: float = 0
    step: float = 0
    unit: str = ""

    @property
    def scale(self) -> int:
        return 100 if self.unit == "%" else 1

    def data(self) -> dict[str, Any]:
        """What a class room needs in order to ask it."""
        names = ("options", "several") if self.options else ("low", "high", "step", "unit")
        found = {name: getattr(self, name) for name in ("label", *names)}
        return found | {"options": list(self.options)} if self.options else found

    def read(self, entry: Any) -> Any:
        """The value of what was chosen or typed, or a ValueError that says what is wanted."""
        about = f"{self.label}: " if self.label else ""
        if self.options:
            picked = [entry] if isinstance(entry, str) else list(entry or ())
            chosen = [option for option in self.options if option in picked]
            if not chosen or len(chosen) < len(picked) or (chosen[1:] and not self.several):
                raise ValueError(f"{about}Choose {'at least ' if self.several else ''}one.")
            return chosen if self.several else chosen[0]
        try:
            value = read_number(entry, share=self.unit == "%")
        except ValueError as error:
            raise ValueError(f"{about}{error}") from None
        if self.step and not self.low <= round(value * self.scale, 9) <= self.high:
            low, high = (self.written(limit / self.scale) for limit in (self.low, self.high))
            raise ValueError(f"{about}Give a number from {low} to {high}.")
        return value

    def written(self, value: Any) -> str:
        if self.options:
            return listed(value) or NONE if self.several else str(value)
        if isinstance(value, Estimate):
            figure, low, high = map(self.written, (value.value, value.low, value.high))
            return f"{figure} ({low} to {high})"
        number = float(value) * self.scale
        digits = f"{number:,.0f}" if abs(number) >= 100 else f"{round(number, 3):.3g}"
        return f"{digits}{'' if self.unit in ('', '%') else ' '}{self.unit}"


def choice(*options: str, label: str = "") -> Field:
    return Field(label, options)


def several(*options: str, label: str = "") -> Field:
    return Field(label, options, several=True)


def yes_or_no(label: str = "") -> Field:
    return choice("Yes", "No", label=label)


def each(labels: Iterable[str], *options: str) -> list[Field]:
    """The same choice, for several cases."""
    return [choice(*options, label=label) for label in labels]


def slider(low: float, high: float, step: float = 1, unit: str = "", label: str = "") -> Field:
    return Field(label, low=low, high=high, step=step, unit=unit)


def per_cent(label: str = "") -> Field:
    return slider(0, 100, 1, "%", label)


def box(unit: str = "", label: str = "") -> Field:
    return Field(label, unit=unit)
