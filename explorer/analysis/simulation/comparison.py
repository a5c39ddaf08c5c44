"""The result of `compare`: two games on the same seeds."""

from dataclasses import asdict, replace
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.measures import (
    DRAWN,
    ENDING,
    LENGTH,
    LOST,
    OWN,
    ROLE,
    SCORE,
    TURNS,
    UNFINISHED,
    WIN,
    Measure,
    MeasuredLine,
    as_data,
    naming_game,
    short,
    side_name,
)
from explorer.analysis.simulation.results import NOTHING, Results, Simulation, least_sure
from explorer.analysis.statistics.estimates import Estimate, fixed_if, paired
from explorer.analysis.statistics.limits import GAP, NONE, Limits
from explorer.analysis.statistics.scores import score_change
from explorer.analysis.statistics.verdicts import (
    DIFFERS,
    SPREAD_MARGIN,
    Hypothesis,
    Verdict,
    judged,
)
from explorer.engine import Game
from explorer.engine.rules.settings import changed_settings, differences, plain_value
from explorer.engine.table.seats import valid_seat
from explorer.text.tables import aligned
from explorer.text.wording import listed, quoted, unknown

if TYPE_CHECKING:
    import pandas


def changes(a: Game[Any], b: Game[Any]) -> list[str]:
    """How b differs from a: in its rules, and then an option at a time."""
    rules = []
    if type(a) is not type(b):
        old, new = (
            (type(a).__name__, type(b).__name__) if a.title == b.title else (a.title, b.title)
        )
        rules = ["other rules" if old == new else f"{new} in place of {old}"]
    own = {name: value for name, value in vars(a.options).items() if name in vars(b.options)}
    before = replace(type(b).options, **own)
    return rules + [
        f"{name} changed"
        if "\n" in f"{was}{now}" or str(was) == str(now)
        else f"{name} {quoted(plain_value(was))} → {quoted(plain_value(now))}"
        for name, (was, now) in differences(before, b.options).items()
    ]


def _described(game: Game[Any], other: Game[Any]) -> str:
    """A game, with each option that is not its default or not the other game's."""
    variant = type(game) is not type(other) and game.title == other.title
    shown = changed_settings(game.options, type(game).options)
    shown |= {name: own for name, (_, own) in differences(other.options, game.options).items()}
    order = sorted(shown, key=lambda name: [*vars(game.options)].index(name.partition(".")[0]))
    options = (f"{name}={short(shown[name])}" for name in order)
    return ", ".join([f"{game.title} ({type(game).__name__})" if variant else game.title, *options])


def _spread_margin(values: list[float]) -> float:
    middle = sum(values) / len(values)
    spread = sqrt(sum((value - middle) ** 2 for value in values) / len(values))
    return float(f"{SPREAD_MARGIN * spread:.2g}")


class Comparison(Results):
    """Every figure is b minus a, seed by seed. `a` and `b` are the two simulations."""

    def __init__(self, a: Simulation, b: Simulation) -> None:
        if a.numbers != b.numbers:  # a run that was stopped may hold half a pair
            both = sorted({*a.numbers} & {*b.numbers})
            a, b = (Simulation(r.ledger, both, r.seed, r.asked, r.margin) for r in (a, b))
        self.a, self.b = a, b
        self._naming = naming_game(a.game, b.game)
        self.seed, self.games, self.asked = a.seed, a.games, a.asked

    def _runs(self) -> list[Simulation]:
        return [self.a, self.b]

    def win_rate(self, seat: int | str) -> Estimate:
        return self._difference(Measure(WIN, seat))

    def score(self, seat: int | str) -> Estimate:
        return self._difference(Measure(SCORE, seat))

    def length(self) -> Estimate:
        return self._difference(Measure(LENGTH))

    def turns(self) -> Estimate:
        return self._difference(Measure(TURNS))

    def role_win_rate(self, role: str) -> Estimate:
        return self._difference(self._in_both(self.a.role_named(role)))

    def measure(self, name: str, text: str | None = None) -> Estimate:
        return self._difference(self._in_both(self.a.own_named(name, text, self.b)))

    def _in_both(self, measure: Measure) -> Measure:
        if not self._pairs(measure)[0]:
            raise ValueError(f"No seed has a value for {quoted(measure.of)} in both games.")
        return measure

    def _pairs(self, measure: Measure) -> tuple[list[float], list[float]]:
        """A measure in a and in b, for each seed on which both have it."""
        every = zip(self.a.column(measure), self.b.column(measure), strict=True)
        pairs = [(x, y) for x, y in every if x is not None and y is not None]
        return [x for x, _ in pairs], [y for _, y in pairs]

    def ending(self, rule: str) -> Estimate:
        if rule not in (rules := dict.fromkeys(self.a.rules() + self.b.rules())):
            raise unknown("rule", rule, rules)
        return self._difference(Measure(ENDING, rule))

    def drawn(self) -> Estimate:
        return self._difference(Measure(DRAWN))

    def lost(self) -> Estimate:
        return self._difference(Measure(LOST))

    def unfinished(self) -> Estimate:
        return self._difference(Measure(UNFINISHED))

    def verdict(self, measure: int | str) -> Verdict:
        """The verdict on a seat's win rate, or on a line of the report such as "Length"."""
        if not self.games:
            raise ValueError(NOTHING)
        verdicts = {row.name: row.verdict for row in self.rows if row.verdict}
        if isinstance(measure, str) and measure in verdicts:
            return verdicts[measure]
        try:
            seat = valid_seat(measure, min(self.a.game.players, self.b.game.players))
        except ValueError as error:
            raise ValueError(f"{error} Or name a line: {', '.join(verdicts)}.") from None
        return verdicts[Measure(WIN, seat).name(self._naming)]

    def _difference(self, measure: Measure) -> Estimate:
        pairs, limits = self._pairs(measure), self._limits(measure)
        if measure.kind == SCORE and not limits:
            return score_change(*pairs, self.a.aim, self.b.aim)
        found = paired(*pairs, limits)
        if measure.kind in (LENGTH, TURNS) and not limits:
            return fixed_if(all(len(set(each)) == 1 for each in pairs), found)
        return found

    def _limits(self, measure: Measure) -> Limits | None:
        """What one pair's difference can be, where that is known."""
        a, b = self.a.ledger.lineup, self.b.ledger.lineup
        if not changes(a.game, b.game) and a.bots == b.bots and self.a.seed == self.b.seed:
            return NONE
        return GAP if measure.is_rate else None

    @cached_property
    def rows(self) -> list[MeasuredLine]:
        if not self.games:
            return []
        a, b, questions = self.a, self.b, []
        measures = [measure for measure in a.measures(b) if self._pairs(measure)[0]]
        unfinished = max(a.unfinished().value, b.unfinished().value)
        for measure in measures:
            before, after = self._pairs(measure)
            questions.append(
                Hypothesis(
                    [y - x for x, y in zip(before, after, strict=True)],
                    a.margin if measure.is_rate else _spread_margin(before + after),
                    measure.is_rate,
                    unfinished if measure.kind in (WIN, ROLE) else 0,
                    measure.unit(a.game),
                    before + after,
                    self._limits(measure),
                )
            )
        lines = []
        for m, (gap, verdict) in zip(measures, judged(questions, a.margin), strict=True):
            shown, sides = gap if m.is_rate else self._difference(m), (a.estimate(m), b.estimate(m))
            lines.append(MeasuredLine(m, m.name(self._naming), sides, shown, verdict))
        return lines

    @property
    def _same_bots(self) -> bool:
        """In the seats that both games have."""
        return all(a == b for a, b in zip(self.a.bots, self.b.bots, strict=False))

    @property
    def change(self) -> str:
        """What b changes, in words."""
        found = changes(self.a.game, self.b.game)
        return ", ".join(found + ["other bots"] * (not self._same_bots)) or "no change"

    @property
    def basis(self) -> str:
        a, b = self.a.ledger.lineup.named, self.b.ledger.lineup.named
        bots = max(a, b, key=len) if self._same_bots else f"{a} in A; {b} in B"
        return f"{self._count('pair')} of games, seed {self.seed}, bots: {bots}."

    @property
    def conclusion(self) -> str:
        """What changed, in a sentence or two."""
        if not self.games:
            return NOTHING
        differing = [row for row in self.rows if row.verdict and row.verdict.kind == DIFFERS]
        wins = [
            f"{side_name(self._naming, row.measure.of)} "
            f"{row.measure.text(row.difference, signed=True)}"
            for row in differing
            if row.measure.kind == WIN and row.difference
        ]
        # The seats share out any roles, so a seat's rate then says little.
        rates = "The seats' win rates" if self.a.roles else "Win rates"
        if wins:
            text = f"{rates} differ: {listed(wins)}."
        else:
            verdicts = [row.verdict for row in self.rows if row.verdict and row.measure.kind == WIN]
            text = f"{rates}: {least_sure(verdicts)}."
        words = {SCORE: "scores", ENDING: "endings", DRAWN: "draws", UNFINISHED: "unfinished games"}
        words |= {LENGTH: LENGTH, TURNS: LENGTH, LOST: "losses", ROLE: "win rates by role"}
        changed = (row.measure for row in differing if row.measure.kind != WIN)
        names = (m.of.replace("_", " ") if m.kind in OWN else words[m.kind] for m in changed)
        others = listed(dict.fromkeys(names))
        text += f" It changes the {others}{' too' * bool(wins)}." * bool(others)
        return text + (self.a.sameness or self.b.sameness)

    def __repr__(self) -> str:
        table = [("", "A", "B", "B minus A (95% interval)", "Verdict")] + [
            (
                row.name,
                *(row.measure.figure(estimate.value) for estimate in row.estimates),
                row.measure.text(row.difference, signed=True),
                str(row.verdict),
            )
            for row in self.rows
            if row.difference
        ]
        head = [f"A: {repr(self.a.game)[1:-1]}. B: {self.change}.", self.basis]
        return "\n".join([*head, *aligned(table if self.games else []), self.conclusion])

    def to_dict(self) -> dict[str, Any]:
        """The differences, and each side's own report, as plain data fit for JSON."""
        differences = {
            row.name: as_data(row.difference) | {"verdict": asdict(row.verdict)}
            for row in self.rows
            if row.difference and row.verdict
        }
        sides = {"a": self.a.to_dict(), "b": self.b.to_dict()}
        return self._data() | {"differences": differences, "conclusion": self.conclusion} | sides

    def to_frame(self) -> "pandas.DataFrame":
        """A row a seed, with each game's columns ending in _a and _b. `game_a` says what A is."""
        a, b = self.a.to_frame(), self.b.to_frame()
        sides = [frame.drop(columns="seed").add_suffix(s) for frame, s in ((a, "_a"), (b, "_b"))]
        named = a[["seed"]].assign(
            game_a=_described(self.a.game, self.b.game), game_b=_described(self.b.game, self.a.game)
        )
        named = named.astype({"game_a": "category", "game_b": "category"})
        return named.join(sides[0]).join(sides[1])
