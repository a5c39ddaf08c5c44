"""Settings: the options of a game, and the cells of its card lists, such as `cards.Crown.cost`."""

import re
from typing import Any

from explorer.engine.rules.card_lists import CardList
from explorer.engine.rules.card_rows import cell_text
from explorer.engine.rules.options import (
    CellOption,
    ListOption,
    Option,
    Options,
    cell_path,
    option_specs,
)
from explorer.text.wording import unknown

FEW_CELLS = 12  # more changes than this are told as a change of the whole list


def card_lists(options: Options) -> dict[str, CardList]:
    """The card lists among a game's options, by name."""
    return {name: value for name, value in vars(options).items() if isinstance(value, CardList)}


def setting(options: Options, name: str) -> tuple[str, Option]:
    """A setting's name as the game spells it, and what it takes."""
    lists, specs = card_lists(options), option_specs(type(options))
    if name in lists:
        return name, ListOption(lists[name], specs[name].help)
    if name in specs:
        return name, specs[name]
    if not isinstance(name, str) or name.partition(".")[0] not in lists:
        raise unknown("option", name, specs)
    option, *cell = cell_path(name)
    cards = lists[option]
    card, column = cards.cell(*cell)

    def read(value: Any) -> Any:
        return cards.with_cells({card: {column: value}})[card][column]

    help = f"The column {cards.header.headings[column]} of {card}, in {cards.title}."
    return f"{option}.{card}.{column}", CellOption(cards[card][column], help, read=read)


def value_of(options: Options, name: str) -> Any:
    return getattr(options, name) if name in vars(options) else setting(options, name)[1].default


def with_cells_filled(text: str, options: Options) -> str:
    """A rule's text, with the value in the place of each `{cards.Crown.cost}`."""

    def value(found: re.Match[str]) -> str:
        try:
            return cell_text(value_of(options, found[1]))
        except ValueError:
            return found[0]

    return re.sub(r"\{(\w+\.[^{}]+\.[^{}]+)\}", value, text)


def setting_title(name: str) -> str:
    """`turn_limit` as "Turn limit", and `cards.Crown.cost` as "Crown: cost"."""
    if "." not in name:
        return name.replace("_", " ").capitalize()
    _, card, column = cell_path(name)
    return f"{card}: {column.replace('_', ' ')}"


def plain_value(value: Any) -> Any:
    """A setting's value, with a card list as the words that name it."""
    return str(value) if isinstance(value, CardList) else value


def stored(options: Options) -> dict[str, Any]:
    """The options as plain data, fit for JSON."""
    return vars(options) | {name: cards.to_dict() for name, cards in card_lists(options).items()}


def differences(old: Options, new: Options) -> dict[str, tuple[Any, Any]]:
    """The old and the new value of each setting that both have and that differs."""
    found: dict[str, tuple[Any, Any]] = {}
    for name, now in vars(new).items():
        found |= _unlike(name, getattr(old, name, now), now)
    return found


def changed_settings(options: Options, usual: Options) -> dict[str, Any]:
    """The settings that are not the defaults. A sheet that was only edited is still the default."""
    found: dict[str, Any] = {}
    for name in option_specs(type(options)):
        was, now = getattr(usual, name), getattr(options, name)
        if isinstance(now, CardList) and now.path and now.path == was.path:
            was = now.sheet if not was.changes else was.moved_to(now.sheet)
        found |= {key: value for key, (_, value) in _unlike(name, was, now).items()}
    return found


def _unlike(name: str, was: Any, now: Any) -> dict[str, tuple[Any, Any]]:
    if was == now:
        return {}
    if isinstance(was, CardList) and isinstance(now, CardList) and was.same_shape(now):
        cells = {
            f"{name}.{card}.{column}": (was[card][column], value)
            for card, row in now.cells_unlike(was).items()
            for column, value in row.items()
        }
        if 0 < len(cells) <= FEW_CELLS:
            return cells
    return {name: (was, now)}
