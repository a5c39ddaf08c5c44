"""The left of the Many games stage: what to play."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from explorer.analysis.simulation.sweeps import Grid
from explorer.bots.lookup import FAST, LEARNED, all_bots
from explorer.engine import Bot, Game, seat_name
from explorer.engine.rules.options import CellOption, Option, option_specs
from explorer.engine.rules.settings import card_lists, setting, value_of
from explorer.engine.table.seats import MAX_PLAYERS
from explorer.formats.settings import every_value, read_values
from explorer.match.learned_bots import is_learned
from explorer.match.screen import Screen
from explorer.ui.kit.card_fields import CellChoice
from explorer.ui.kit.option_form import OptionForm, bot_choices, labelled, option_title, typed_seed
from explorer.ui.kit.widgets import Words, box, on_change, put, show
from explorer.ui.many.plan import Plan

COMPARE, SWEEP = "Change a rule", "Sweep"
NO_OPTION, BY_SEAT = "nothing else", "by seat…"


def _suggested(spec: Option, now: Any) -> str:
    """Values to start a sweep from: all of a few, or some around the present one."""
    if every := every_value(spec):
        return ", ".join(map(str, every))
    if isinstance(now, str):
        return "" if "\n" in now else now
    if isinstance(spec, CellOption) and (isinstance(now, float) or 0 < now <= 12):
        step = 1 if isinstance(now, int) else now / 4
        return ", ".join(f"{now + n * step:g}" for n in range(-2, 3) if (now + n * step) * now >= 0)
    around = {now // 2, now, now * 3 // 2, now * 2} if abs(now) > 2 else {now, now + 1, now + 2}
    low = min(around) if spec.low is None else spec.low
    high = max(around) if spec.high is None else spec.high
    return ", ".join(str(value) for value in sorted(around) if low <= value <= high)


class SweptOption:
    """A list of the options, and the values to try for the one chosen."""

    def __init__(self, label: str) -> None:
        self.name = on_change(w.Dropdown(), lambda _: self._chosen())
        self.values = w.Text(placeholder="1, 2, 5 or 10..50:10")
        self.cell = on_change(CellChoice(), lambda _: self._chosen())
        self.widget = box("rx-many-swept", Words(label), self.name, self.cell, self.values)

    @property
    def setting(self) -> str:
        """The option, or for a card list, the cell that is chosen in it."""
        name: str = self.name.value
        return ".".join((name, *self.cell.value)) if name in self._lists else name

    def show(self, game: Game[Any], optional: bool) -> None:
        self._game, self._lists = game, card_lists(game.options)
        specs = option_specs(type(game.options))
        names = [name for name, spec in specs.items() if len(every_value(spec)) != 1]
        names = [name for name in names if name not in self._lists or self._lists[name].columns]
        choices = [(NO_OPTION, "")] * optional + [(option_title(name), name) for name in names]
        put(self.name, options=tuple(choices), value=choices[0][1])
        self._chosen()

    def _chosen(self) -> None:
        if cards := self._lists.get(self.name.value):
            self.cell.show(cards)
        show(self.cell, bool(cards))
        options, name = self._game.options, self.setting
        text = _suggested(setting(options, name)[1], value_of(options, name)) if name else ""
        put(self.values, value=text)
        show(self.values, bool(name))


class Form:
    """A is the game on the table, and B is that game with the changes made here."""

    def __init__(self, press: Callable[[], None]) -> None:
        self.base: Game[Any] | None = None
        self._bots: dict[str, str | Bot] = {}
        self.mode = on_change(w.ToggleButtons(options=(COMPARE, SWEEP)), lambda _: self._draw())
        self.hint = Words().add_class("rx-many-hint")
        self.swept = [SweptOption("Vary"), SweptOption("and")]
        self.options = OptionForm(self._draw)
        self.bots = on_change(w.Dropdown(), lambda _: self._draw())
        self.seats = [w.Dropdown() for _ in range(MAX_PLAYERS)]
        rows = (labelled(seat_name(seat), field) for seat, field in enumerate(self.seats))
        self.seat_rows = box("rx-many-pairs", *rows)
        self.games, self.seed = w.IntText(1000), w.Text("1")
        self.run = w.Button(description="Run").add_class("rx-main")
        self.run.on_click(lambda _: press())
        self.widget = box(
            "rx-many-form",
            self.mode,
            self.hint,
            *(swept.widget for swept in self.swept),
            labelled("Preset", self.options.preset),
            self.options.widget,
            labelled("Bots", self.bots),
            self.seat_rows,
            box("rx-many-pairs", labelled("Games", self.games), labelled("Seed", self.seed)),
            self.run,
        )

    def fill(self, screen: Screen) -> None:
        """Start again from the game on the table, with its bots on offer."""
        game = self.base = screen.game
        own = all_bots(game)  # these go by name, which the results then show
        choices = bot_choices(game, [b for b in screen.match.bots if not is_learned(game, b)])
        self._bots = {name: name if name in own else bot for name, bot in choices.items()}
        for name in (FAST, LEARNED):
            self._bots.setdefault(name, name)
        first = next(iter(self._bots))
        put(self.bots, options=(*self._bots, BY_SEAT), value=first)
        for field in self.seats:
            put(field, options=tuple(self._bots), value=first)
        for optional, swept in enumerate(self.swept):
            swept.show(game, bool(optional))
        self.options.show(game)
        for name, spec in option_specs(type(game.options)).items():
            if name not in card_lists(game.options):  # a box can't have a tip
                self.options.fields[name].tooltip = spec.help  # there is no room for it beside each

    def _draw(self) -> None:
        assert self.base is not None
        values, sweeping = self.options.values(), self.mode.value == SWEEP
        changed = [name for name in values if values[name] != getattr(self.base.options, name)]
        for name, row in self.options.rows.items():
            (row.add_class if name in changed else row.remove_class)("rx-many-changed")
        if sweeping:
            self.hint.value = "Every value is played on the same seeds."
        elif changed:
            self.hint.value = "A is on the table. B has your changes."
        else:
            self.hint.value = "Change an option, or run it as it is."
        for swept in self.swept:
            show(swept.widget, sweeping)
        most = option_specs(type(self.base.options))["players"].high if sweeping else 0
        show(self.seat_rows, self.bots.value == BY_SEAT)
        for seat, row in enumerate(self.seat_rows.children):
            show(row, seat < max(values["players"], self.base.players, most or 0))

    def plan(self) -> Plan:
        """The run that the form describes. A ValueError says what is wrong with it."""
        assert self.base is not None
        game, games, seed = self.options.game(), self.games.value, typed_seed(self.seed.value) or 0
        bots: Any = [self._bots[field.value] for field in self.seats]
        if self.bots.value != BY_SEAT:
            bots = self._bots[self.bots.value]
        if self.mode.value == SWEEP:
            chosen = [(s.setting, s.values.value) for s in self.swept if s.setting]
            over = {name: read_values(game, name, text) for name, text in chosen}
            if len(over) < len(chosen):
                raise ValueError("Choose two different options to vary.")
            return Plan([*Grid(game, over).games.values()], bots, games, seed, (game, over))
        same = game.options == self.base.options
        return Plan([game] if same else [self.base, game], bots, games, seed)
