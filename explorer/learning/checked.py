"""The parts of a saved bot, checked as they are read."""

from typing import Any

from explorer.text.wording import quoted


class Damaged(ValueError):
    """Its message completes "It is damaged: ..."."""


def number_in(name: str, value: Any, low: float = -1e300, high: float = 1e300) -> Any:
    if type(value) not in (int, float) or not low <= value <= high:
        raise Damaged(f"its {name} can't be {quoted(value)}")
    return value


def texts_in(name: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(type(each) is str for each in value):
        raise Damaged(f"its {name} are not a list of texts")
    return tuple(value)
