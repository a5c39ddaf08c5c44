"""The result of `sweep`: one game under each value of one or two options."""

from collections.abc import Iterable, Mapping
from itertools import islice, product
from math import prod
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.comparison import Comparison
from explorer.analysis.simulation.measures import (
    DRAWN,
    ENDING,
    LOST,
    SCORE,
    WIN,
    Measure,
    as_data,
    naming_game,
    short,
)
from explorer.analysis.simulation.results import NOTHING, Results, Simulation
from explorer.analysis.what_if.variants import with_options
from explorer.engine import Game
from explorer.engine.rules.options import ListOption
from explorer.engine.rules.settings import plain_value
from explorer.engine.rules.settings import setting as find_setting
from explorer.text.tables import aligned
from explorer.text.wording import listed, quoted, unknown

if TYPE_CHECKING:
    import pandas

Setting = tuple[Any, ...]  # a value for each swept option
MAX_SETTINGS = 400


class Grid:
    """The games of a sweep. Two values that the game refuses together leave a gap."""

    def __init__(self, game: Game[Any], over: Mapping[str, Iterable[Any]]) -> None:
        if not isinstance(over, Mapping) or not 1 <= len(over) <= 2:
            raise ValueError("A sweep takes one or two options, such as {'goal': [20, 50, 100]}.")
        self.game = game
        self.options: dict[str, list[Any]] = {}
        for given, values in over.items():
            name, spec = find_setting(game.options, given)
            if name in self.options:
                raise ValueError(f"The sweep names {name} twice.")
            if isinstance(spec, ListOption) and isinstance(values, Mapping):
                example = {f"{name}.{next(iter(spec.default))}.COLUMN": [1, 2, 3]}
                raise ValueError(f"To sweep a cell, write {example}.")
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise ValueError(f"Give {name} a list of values, not {quoted(values)}.")
            checked = [spec.checked(name, v) for v in islice(values, MAX_SETTINGS + 1)]
            if not checked:
                raise ValueError(f"Give {name} at least one value.")
            self.options[name] = list(dict.fromkeys(checked))
        if prod(map(len, self.options.values())) > MAX_SETTINGS:
            raise ValueError(f"A sweep has at most {MAX_SETTINGS} settings. Use fewer values.")
        self.games: dict[Setting, Game[Any]] = {}
        self.refused: dict[Setting, str] = {}
        for setting in product(*self.options.values()):
            changed = dict(zip(self.options, setting, strict=True))
            try:
                self.games[setting] = with_options(game, **changed)
            except ValueError as error:
                self.refused[setting] = f"With {self.label(setting)}: {error}"
        if self.refused and (len(self.options) == 1 or not self.games):
            raise ValueError(next(iter(self.refused.values())))

    def label(self, setting: Setting) -> str:
        return ", ".join(
            f"{n}={quoted(plain_value(v))}" for n, v in zip(self.options, setting, strict=True)
        )


class Sweep(Results):
    """`sweep[20]`, or `sweep[20, True]` for two options, is that setting's simulation."""

    def __init__(self, grid: Grid, runs: Iterable[Simulation]) -> None:
        self.grid, self.game, self.options = grid, grid.game, grid.options
        self.runs = dict(zip(grid.games, runs, strict=True))
        first = next(iter(self.runs.values()))
        self.seed, self.asked = first.seed, first.asked
        self.games = min(run.games for run in self.runs.values())

    def _runs(self) -> Iterable[Simulation]:
        return self.runs.values()

    def __getitem__(self, setting: Any) -> Simulation:
        setting = setting if isinstance(setting, tuple) else (setting,)
        if len(setting) == len(self.options):
            specs = {name: find_setting(self.game.options, name)[1] for name in self.options}
            pairs = zip(self.options, setting, strict=True)
            setting = tuple(specs[name].checked(name, value) for name, value in pairs)
        if setting in self.grid.refused:
            raise ValueError(self.grid.refused[setting])
        if setting not in self.runs:
            raise unknown("setting", setting, (f"({self.grid.label(s)})" for s in self.runs))
        return self.runs[setting]

    def __iter__(self) -> Any:
        return (setting if len(setting) > 1 else setting[0] for setting in self.runs)

    def compare(self, a: Any, b: Any) -> Comparison:
        """Two of the settings, seed by seed. No game is played again."""
        return Comparison(self[a], self[b])

    @property
    def played(self) -> dict[Setting, Simulation]:
        return {setting: run for setting, run in self.runs.items() if run.games}

    def measures(self) -> dict[str, Measure]:
        """By name, each measure that any setting has."""
        runs = sorted(self.played.values(), key=lambda run: -run.game.players)
        if not runs:
            return {}
        every = runs[0].measures(*runs[1:]) + runs[0].measures()
        kinds = list(dict.fromkeys(measure.kind for measure in every))
        every.sort(key=lambda measure: kinds.index(measure.kind))
        return {measure.name(runs[0].game): measure for measure in every}

    @property
    def _for_score(self) -> bool:
        return all(run.played_for_score for run in self.played.values())

    @property
    def basis(self) -> str:
        bots = next(iter(self.runs.values())).ledger.lineup.named
        return f"{self._count()} a setting, seed {self.seed}, bots: {bots}."

    @property
    def conclusion(self) -> str:
        """The range of the first seat's win rate, or its score. It is a description, not a test."""
        if not self.played:
            return NOTHING
        first = Measure(SCORE if self._for_score else WIN, 0)
        rates = sorted(self.played.items(), key=lambda item: item[1].estimate(first).value)
        low, high = (
            f"{first.text(run.estimate(first))} at {self.grid.label(setting)}"
            for setting, run in (rates[0], rates[-1])
        )
        name = first.name(naming_game(self.game, *self.grid.games.values()))
        return f"{name} runs from {low} to {high}."

    def main_measures(self) -> dict[str, Measure]:
        """Those of the table: all but the draws, losses, endings and plain scores."""
        hidden = (DRAWN, LOST, ENDING, *[SCORE] * (not self._for_score))
        return {name: m for name, m in self.measures().items() if m.kind not in hidden}

    def table(self) -> list[list[str]]:
        """A heading, then a line a setting."""
        shown = self.main_measures()
        return [[*self.options, *shown]] + [
            [
                *(short(value) for value in setting),
                *(m.text(run.estimate(m)) if run.has(m) else "" for m in shown.values()),
            ]
            for setting, run in self.played.items()
        ]

    def __repr__(self) -> str:
        head = f"{repr(self.game)[1:-1]}, by {listed(self.options)}: {self.basis}"
        table = aligned(self.table()) if self.played else [NOTHING]
        return "\n".join([head, *table, *self.grid.refused.values()])

    def to_dict(self) -> dict[str, Any]:
        """Each setting's report, as plain data fit for JSON."""
        settings = [
            {"setting": dict(zip(self.options, map(plain_value, setting), strict=True))}
            | run.to_dict()
            for setting, run in self.runs.items()
        ]
        refused = list(self.grid.refused.values())
        over = {name: list(map(plain_value, values)) for name, values in self.options.items()}
        made = {"game": self.game.id, "over": over}
        return made | self._data() | {"settings": settings, "refused": refused}

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each setting and measure. `sweep[value].to_frame()` has a row a game."""
        import pandas

        measures, index = self.measures(), [*self.options, "measure"]
        rows = [
            [
                *map(plain_value, setting),
                name,
                *as_data(run.estimate(measure)).values(),
                run.games,
                self.seed,
                bots,
            ]
            for setting, run in self.played.items()
            for bots in [run.ledger.lineup.named]
            for name, measure in measures.items()
            if run.has(measure)
        ]
        figures = pandas.DataFrame(
            [row[len(index) :] for row in rows],
            columns=["value", "low", "high", "games", "seed", "bots"],
        )
        keys = [[row[i] for row in rows] for i in range(len(index))]
        return figures.set_axis(pandas.MultiIndex.from_arrays(keys, names=index))
