"""Option values typed as text, on the command line or in the panel."""

import re
from collections.abc import Iterable
from typing import Any

from explorer.analysis.what_if.variants import with_options
from explorer.engine import Game
from explorer.engine.rules.card_rows import TRUTHS
from explorer.engine.rules.options import CellOption, ListOption, Option
from explorer.engine.rules.settings import card_lists, setting
from explorer.text.wording import plain, quoted

MOST_VALUES = 400
FEW_VALUES = 13


def _spec(game: Game[Any], name: str) -> Option:
    return setting(game.options, name)[1]


def read_value(game: Game[Any], name: str, text: str) -> Any:
    """One value of an option. A ValueError says which values it takes."""
    spec, word = _spec(game, name), plain(text)
    value: Any = text.strip()
    if isinstance(spec, ListOption):
        spec.checked(name, value)
        return value
    if isinstance(spec, CellOption):
        if not value and not isinstance(spec.default, str):
            raise ValueError(f"Give {name} a value: it may be {spec.allowed}.")
    elif isinstance(spec.default, bool):
        value = TRUTHS.get(word, value)
    elif isinstance(spec.default, int) and re.fullmatch(r"[+-]?\d{1,18}", word):
        value = int(word)
    return spec.checked(name, value)


def split_setting(game: Game[Any], text: str) -> tuple[str, str]:
    """`last-turn-order=no` as the option's name and the text of its value."""
    name, _, value = text.partition("=")
    option, dot, cell = name.strip().partition(".")
    return setting(game.options, option.replace("-", "_") + dot + cell)[0], value


def read_setting(game: Game[Any], text: str) -> tuple[str, Any]:
    name, value = split_setting(game, text)
    if "=" not in text:
        raise ValueError(f"Write {name}=VALUE, where the value is {_spec(game, name).allowed}.")
    return name, read_value(game, name, value)


def read_settings(game: Game[Any], texts: Iterable[str]) -> dict[str, Any]:
    """Several settings. Cells that follow another sheet are cells of that sheet."""
    found = {}
    for text in texts:
        name, value = read_setting(game, text)
        found[name] = value
        if name in card_lists(game.options):
            game = with_options(game, **{name: value})
    return found


def every_value(spec: Option) -> list[Any]:
    """All the values of an option that has only a few; otherwise none."""
    if spec.choices:
        return list(spec.choices)
    if isinstance(spec.default, bool):
        return [False, True]
    if spec.low is not None and spec.high is not None and spec.high - spec.low < FEW_VALUES:
        return list(range(spec.low, spec.high + 1))
    return []


def read_values(game: Game[Any], name: str, text: str) -> list[Any]:
    """A list such as `1, 2, 5` or `10..50:10`; if blank, every value.

    Free text may hold commas, so its values are parted by semicolons.
    """
    spec = _spec(game, name)
    if not text.strip():
        if every := every_value(spec):
            return every
        raise ValueError(f"List the values of {name} to try: it may be {spec.allowed}.")
    free = isinstance(spec.default, str) and not spec.choices
    values: list[Any] = []
    for part in filter(str.strip, re.split("[;；]" if free else "[,;，、；]", text)):
        span = re.fullmatch(r"(-?\d{1,18})\.\.(-?\d{1,18})(?::(\d{1,18}))?", plain(part))
        if span and type(spec.default) in (int, float):
            step = int(span[3] or 1)
            numbers = range(int(span[1]), int(span[2]) + 1, step) if step else range(0)
            if not 1 <= len(numbers) <= MOST_VALUES:
                raise ValueError(
                    f"{quoted(part.strip())} must run upward through 1 to {MOST_VALUES} values, "
                    "as in 10..50:10."
                )
            values += [spec.checked(name, number) for number in numbers]
        else:
            values.append(read_value(game, name, part))
    return values
