"""What the forms share: a widget for each option, the presets, the seed and the bots."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain, count
from typing import Any

import ipywidgets as w

from explorer.bots.lookup import all_bots
from explorer.engine import Bot, Game
from explorer.engine.rules.options import ListOption, Option, option_specs
from explorer.engine.rules.settings import setting_title
from explorer.text.wording import plain, quoted
from explorer.ui.kit.card_fields import CardField, CardTable, CellField
from explorer.ui.kit.widgets import Words, box, close_all, on_change, put

CUSTOM = "your own"


def option_field(spec: Option, roomy: bool = False) -> Any:
    low, high = spec.low, spec.high
    if isinstance(spec, ListOption):
        return CardTable() if roomy else CellField()
    if isinstance(spec.default, bool):
        return w.Checkbox(indent=False)
    if spec.choices:
        return w.Dropdown(options=spec.choices)
    if isinstance(spec.default, str):
        return w.Textarea(rows=min(8, 2 + spec.default.count("\n")))
    if low is not None and high is not None and high - low <= 12:
        return w.Dropdown(options=range(low, high + 1))
    return w.IntText()


def labelled(name: str, field: Any, help: str = "") -> Any:
    if isinstance(field, CardTable):  # it has a heading of its own
        return field
    words = [Words(name), field, *([Words(help)] if help else [])]
    wide = isinstance(field, w.Textarea | CellField)
    return box("rx-field rx-wide" if wide else "rx-field", *words)


def bot_choices(game: Game[Any], seated: Iterable[Bot | None] = ()) -> dict[str, Bot]:
    """A game's bots by name, then the user's own that are `seated`, each under its own name."""
    choices = all_bots(game)
    for bot in seated:
        if bot is not None and bot not in choices.values():
            name = getattr(bot, "__name__", "bot")
            names = chain([f"{name} (yours)"], (f"{name} (yours, {n})" for n in count(2)))
            choices[next(free for free in names if free not in choices)] = bot
    return choices


def option_title(name: str) -> str:
    return setting_title(name)


def typed_seed(text: str) -> int | None:
    """The number in a seed's field, or None if it is blank."""
    seed = plain(text)
    if seed and not seed.removeprefix("-").isdecimal():
        raise ValueError(f"A seed is a whole number, not {quoted(text)}.")
    return int(seed) if seed else None


class OptionForm:
    """`widget` holds the options, and `preset` names the one they match. Edits call `edited`.

    A `roomy` form shows a card list as a table.
    """

    def __init__(self, edited: Callable[[], None], roomy: bool = False) -> None:
        self._roomy = roomy
        self.widget = box("rx-options")
        self.preset = on_change(w.Dropdown(), lambda _: self._choose_preset())
        self.fields: dict[str, Any] = {}
        self.rows: dict[str, Any] = {}
        self._class: type[Game[Any]] = Game
        self._tell = edited

    def show(self, game: Game[Any]) -> None:
        """Make the widgets for a game, filled in with its options."""
        self._class, specs = type(game), option_specs(type(game.options))
        close_all(self.widget.children)
        self.fields = {name: option_field(spec, self._roomy) for name, spec in specs.items()}
        self.rows = {
            name: labelled(
                option_title(name),
                self.fields[name],
                spec.help + (f" ⌂ House ruling: {spec.ruling}" if spec.ruling else ""),
            )
            for name, spec in specs.items()
        }
        self.widget.children = list(self.rows.values())
        put(self.preset, options=tuple(dict.fromkeys(("default", *game.presets, CUSTOM))))
        for name, field in self.fields.items():
            put(field, value=getattr(game.options, name))
            on_change(field, lambda _: self._edited())
        self._edited()

    def values(self) -> dict[str, Any]:
        return {name: field.value for name, field in self.fields.items()}

    def game(self) -> Game[Any]:
        """The game as the form describes it. A ValueError if the game refuses that."""
        for field in self.fields.values():
            if isinstance(field, CardField) and field.problem:
                raise ValueError(field.problem)
        return self._class(**self.values())

    def refresh(self) -> None:
        """Show each table's sheet as it now is. A ValueError if one can't be read."""
        for field in self.fields.values():
            if isinstance(field, CardTable):
                field.refresh()

    def _presets(self) -> dict[str, dict[str, Any]]:
        found = {}
        for preset in (None, *self._class.presets):
            with suppress(ValueError):  # a record's game is shown though its sheet has gone
                found[preset or "default"] = vars(self._class(preset).options)
        return found

    def _edited(self) -> None:
        values, presets = self.values(), self._presets()

        def fits(name: str) -> bool:
            return name in presets and presets[name] | {"players": values["players"]} == values

        put(self.preset, value=next(filter(fits, (self.preset.value, *presets)), CUSTOM))
        self._tell()

    def _choose_preset(self) -> None:
        name = self.preset.value
        if name != CUSTOM:
            own = self._class.presets.get(name, {})
            for option, value in self._presets().get(name, {}).items():
                if option != "players" or "players" in own:
                    put(self.fields[option], value=value)
            self._edited()
