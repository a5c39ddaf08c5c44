"""The Set up stage: a game, its options, a seed and who sits where."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as w

from explorer.analysis.bots import bots_of
from explorer.engine import REFEREE, Game, seat_name
from explorer.engine.options import Option, option_specs
from explorer.engine.seats import MAX_PLAYERS
from explorer.engine.wording import plain, quoted
from explorer.ui.sitting import Sitting
from explorer.ui.surface import Act
from explorer.ui.widgets import box, button, close_all, on_change, put, show

PERSON, CUSTOM = "a person", "your own"


def _field(spec: Option) -> Any:
    low, high = spec.low, spec.high
    if isinstance(spec.default, bool):
        return w.Checkbox(indent=False)
    if spec.choices:
        return w.Dropdown(options=spec.choices)
    if isinstance(spec.default, str):
        return w.Textarea(rows=min(8, 2 + spec.default.count("\n")))
    if low is not None and high is not None and high - low <= 12:
        return w.Dropdown(options=range(low, high + 1))
    return w.IntText()


def _labelled(name: str, field: Any, help: str = "") -> Any:
    words = [w.Label(name), field, *([w.Label(help)] if help else [])]
    return box("rx-field rx-wide" if isinstance(field, w.Textarea) else "rx-field", *words)


class Setup:
    """A form. Nothing in it touches the game in progress until Start is pressed."""

    def __init__(self, games: Mapping[str, type[Game[Any]]], act: Act) -> None:
        self.games = games
        self.fields: dict[str, Any] = {}
        self._bots: dict[str, Any] = {}
        self.game = w.Dropdown(options=[(game.title, name) for name, game in games.items()])
        self.preset = on_change(w.Dropdown(), lambda _: act("choose_preset"))
        on_change(self.game, lambda _: act("choose_game"))
        self.seed = w.Text(placeholder="blank for a new deal")
        self.chance = w.Dropdown(
            options=[("rolls itself", "auto"), ("is chosen by hand", "manual")]
        )
        self.seats = [w.Dropdown() for _ in range(MAX_PLAYERS)]
        self.seat_rows = [_labelled(seat_name(i), seat) for i, seat in enumerate(self.seats)]
        self.about, self.seed_now = w.Label(), w.Label()
        self.earlier = on_change(w.Dropdown(), lambda index: act("return_to", index))
        self.earlier_row = _labelled("Earlier games", self.earlier)
        self.options = box("rx-options")
        start = button("Start a new game", "The game in progress is kept", lambda: act("start"))
        main = box(
            "rx-form",
            _labelled("Game", self.game),
            self.about,
            _labelled("Preset", self.preset),
            _labelled("Seed", self.seed),
            _labelled("Chance", self.chance),
            *self.seat_rows,
            start.add_class("rx-main"),
            self.seed_now,
            self.earlier_row,
        )
        self.widget = box("rx-setup", main, self.options)

    def show_game(self, game: Game[Any]) -> None:
        """Make the form's widgets for a game, filled in with its options."""
        put(self.game, value=game.id)
        self.about.value = f"{game.about} Designer: {game.designer or 'unknown'}."
        close_all(self.options.children)
        specs = option_specs(type(game.options))
        self.fields = {name: _field(spec) for name, spec in specs.items()}
        self.options.children = [
            _labelled(
                name.replace("_", " ").capitalize(),
                self.fields[name],
                spec.help + (f" ⌂ House ruling: {spec.ruling}" if spec.ruling else ""),
            )
            for name, spec in specs.items()
        ]
        self._bots = {PERSON: None, **bots_of(game)}
        for seat, field in enumerate(self.seats):
            put(field, options=tuple(self._bots), value=list(self._bots)[bool(seat)])
        put(self.preset, options=tuple(dict.fromkeys(("default", *game.presets, CUSTOM))))
        for name, field in self.fields.items():
            put(field, value=getattr(game.options, name))
            on_change(field, lambda _: self._edited())
        self._edited()

    def fill(self, sitting: Sitting) -> None:
        """Show the game in progress, so that Start plays the same again."""
        self.show_game(sitting.game)
        put(self.chance, value=sitting.timeline.chance)
        for field, bot in zip(self.seats, sitting.bots, strict=False):
            name = next((name for name, known in self._bots.items() if known is bot), None)
            if name is None:
                name = f"{getattr(bot, '__name__', 'bot')} (yours)"
                self._bots[name] = bot
            put(field, options=tuple(self._bots), value=name)

    def _presets(self) -> dict[str, dict[str, Any]]:
        game = self.games[self.game.value]
        return {"default": vars(game().options)} | {p: vars(game(p).options) for p in game.presets}

    def _values(self) -> dict[str, Any]:
        return {name: field.value for name, field in self.fields.items()}

    def _edited(self) -> None:
        values, presets = self._values(), self._presets()

        def fits(name: str) -> bool:
            return name in presets and presets[name] | {"players": values["players"]} == values

        put(self.preset, value=next(filter(fits, (self.preset.value, *presets)), CUSTOM))
        for seat, row in enumerate(self.seat_rows):
            show(row, seat < values["players"])

    def choose_game(self) -> None:
        self.show_game(self.games[self.game.value]())

    def choose_preset(self) -> None:
        name = self.preset.value
        if name != CUSTOM:
            own = self.games[self.game.value].presets.get(name, {})
            for option, value in self._presets()[name].items():
                if option != "players" or "players" in own:
                    put(self.fields[option], value=value)
            self._edited()

    def sitting(self) -> Sitting:
        """A new game as the form describes it."""
        seed = plain(self.seed.value)
        if seed and not seed.removeprefix("-").isdecimal():
            raise ValueError(f"A seed is a whole number, not {quoted(self.seed.value)}.")
        game = self.games[self.game.value](**self._values())
        timeline = game.start(int(seed) if seed else None, chance=self.chance.value)
        put(self.seed, value="")  # the seed gives away every card
        return Sitting(timeline, [self._bots[field.value] for field in self.seats[: game.players]])

    def draw(self, sitting: Sitting, earlier: list[Sitting]) -> None:
        seed = sitting.timeline.seed if sitting.viewer is REFEREE else "shown to the referee only"
        self.seed_now.value = f"Seed of the game in progress: {seed}."
        names = (f"{s.game.title}, move {s.timeline.node.position.decisions}" for s in earlier)
        numbered = ((f"{i + 1}. {name}", i) for i, name in enumerate(names))
        put(self.earlier, options=(("return to…", -1), *numbered), value=-1)
        show(self.earlier_row, bool(earlier))
