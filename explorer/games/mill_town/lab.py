"""A panel with sliders for Mill Town: one game's curves beside the figures of many."""

from functools import partial
from typing import Any

import ipywidgets as w

from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.bots.asking import at_the_table
from explorer.engine import Timeline
from explorer.engine.play.play_out import finish
from explorer.engine.play.timeline import play_out_on
from explorer.engine.rules.options import option_specs
from explorer.games.mill_town.charts import round_chart
from explorer.games.mill_town.closeness import Races, race, races
from explorer.games.mill_town.rules import MillTown, MillTownOptions
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.surface import Styled
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, button, on_change, put

GAMES, BOTS, SEED = 200, "sensible", 0
DIALS = {
    "scale": ("Returns to scale (%)", 5),
    "scope": ("Scope (coins a set)", 1),
    "luck": ("Luck (% of takings)", 5),
    "head_start": ("Red's head start", 10),
}
FORTUNES, SHARES = "Fortunes", "Shares of wealth"


class RaceLab(PanelBox):
    """`races` holds the figures on show, and `timeline` is the game whose curves are drawn."""

    def __init__(self, preset: str | None = None, **options: int) -> None:
        self._options = vars(MillTown(preset, **options).options).copy()
        self._number = 0
        self._before: Races | None = None
        self.races: Races = races(games=GAMES, bots=BOTS, seed=SEED, **self._options)
        super().__init__("rx-panel rx-races")
        self._figures = Styled(self._act, "rx-races-figures", "races.css")
        self._sliders = {name: self._slider(name) for name in DIALS}
        self._tabs = on_change(
            w.ToggleButtons(options=(SHARES, FORTUNES)), lambda _: self._redraw()
        )
        self._host, self._title = LiveChart(), Words().add_class("rx-headline")
        presets = [
            button(name.capitalize(), f"The preset {name}", partial(self._act, "preset", name))
            for name in MillTown.presets
        ]
        dials = [box("rx-races-dial", Words(DIALS[n][0]), s) for n, s in self._sliders.items()]
        again = button("Another game", "Draw the next game's curves", lambda: self._act("next"))
        left = box("rx-races-dials", box("rx-tabs", *presets), *dials, self._figures)
        right = box("rx-side", box("rx-tabs", self._tabs, self._title, again), self._host)
        self.children = [self._page, box("rx-body", left, right), self._notices]
        self._redraw()

    def _slider(self, name: str) -> Any:
        spec, value = option_specs(MillTownOptions)[name], self._options[name]
        step = DIALS[name][1] if value % DIALS[name][1] == 0 else 1
        slider = w.IntSlider(value, spec.low, spec.high, step, continuous_update=False)
        return on_change(slider, lambda _: self._act("slide"))

    @property
    def timeline(self) -> Timeline:
        timeline = MillTown(**self._options).start(game_seed(SEED, self._number))
        finish(
            play_out_on(timeline, at_the_table(Lineup.of(timeline.game, BOTS).bots, timeline.seed))
        )
        return timeline

    def _on_next(self, _: None) -> None:
        self._number = (self._number + 1) % GAMES

    def _on_preset(self, preset: str) -> None:
        for name, slider in self._sliders.items():
            put(slider, value=getattr(MillTown(preset).options, name))
        self._on_slide(None)

    def _on_slide(self, _: None) -> None:
        self._options |= {name: slider.value for name, slider in self._sliders.items()}
        self._draw(stale=True)  # the curves at once; the figures take a moment
        self._before = self.races
        self.races = races(games=GAMES, bots=BOTS, seed=SEED, **self._options)

    def _draw(self, stale: bool = False) -> None:
        game = MillTown(**self._options)
        fortunes = race(Lineup.of(game, BOTS), game_seed(SEED, self._number))
        chart = round_chart(fortunes, game.options.rounds, shares=self._tabs.value == SHARES)
        self._host.show(chart, dark=self._page.dark)
        self._title.value = f"Mill Town, game {self._number + 1} of {GAMES}"
        self._figures.html = render(
            "races",
            now=self.races,
            before=self._before,
            stale=stale,
            players=game.players,
            basis=f"{GAMES} games, seed {SEED}, {BOTS} bots",
        )

    def __repr__(self) -> str:
        return f"<Race lab: {repr(MillTown(**self._options))[1:-1]}>"
