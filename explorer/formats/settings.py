"""Option values typed as text, on the command line or in the panel."""

import re
from typing import Any

from explorer.engine import Game
from explorer.engine.rules.options import Option, option_specs
from explorer.text.wording import plain, quoted, unknown

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MOST_VALUES = 400
FEW_VALUES = 13


def _spec(game: Game[Any], name: str) -> Option:
    specs = option_specs(type(game.options))
    if name not in specs:
        raise unknown("option", name, specs)
    return specs[name]


def read_value(game: Game[Any], name: str, text: str) -> Any:
    """One value of an option. A ValueError says which values it takes."""
    spec, word = _spec(game, name), plain(text)
    value: Any = text.strip()
    if isinstance(spec.default, bool):
        value = TRUTHS.get(word, value)
    elif isinstance(spec.default, int) and re.fullmatch(r"[+-]?\d{1,18}", word):
        value = int(word)
    return spec.checked(name, value)


def split_setting(game: Game[Any], text: str) -> tuple[str, str]:
    """`last-turn-order=no` as the option's name and the text of its value."""
    name, _, value = text.partition("=")
    name = name.strip().replace("-", "_")
    _spec(game, name)
    return name, value


def read_setting(game: Game[Any], text: str) -> tuple[str, Any]:
    name, value = split_setting(game, text)
    if "=" not in text:
        raise ValueError(f"Write {name}=VALUE, where the value is {_spec(game, name).allowed}.")
    return name, read_value(game, name, value)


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
        if span and type(spec.default) is int:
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
