"""The result of `simulate`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.ledger import Ledger
from explorer.analysis.simulation.measures import (
    DRAWN,
    ENDING,
    LENGTH,
    SCORE,
    UNFINISHED,
    WIN,
    Measure,
    MeasuredLine,
    as_data,
    side_name,
)
from explorer.analysis.simulation.playing import Scores, game_seed, replayed
from explorer.analysis.statistics.estimates import Estimate, mean, rate
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, Hypothesis, Verdict, judged
from explorer.engine import Timeline, seat_name
from explorer.engine.play.shares import fair_share, win_shares
from explorer.engine.rules.state import Outcome
from explorer.engine.table.seats import valid_seat
from explorer.system.saving import write_whole
from explorer.text.tables import aligned
from explorer.text.wording import as_text, listed, quoted, unknown

if TYPE_CHECKING:
    import pandas

NOTHING = "No game was played to its end."


class Results:
    """What all results share: how they were made, and the ways out to pandas and CSV."""

    seed: int
    games: int  # how many were played
    asked: int  # how many were asked for

    @property
    def complete(self) -> bool:
        """False if the run was cancelled or failed, and these are the games that it had."""
        return self.games == self.asked

    @property
    def caveat(self) -> str:
        """How many games stopped unfinished, to stand beside every rate."""
        return (
            f"Unfinished: {sum(sum(run.values(Measure(UNFINISHED))) for run in self._runs()):,.0f}."
        )

    def _runs(self) -> Iterable["Simulation"]:
        raise NotImplementedError

    def _count(self, noun: str = "game") -> str:
        some = f"{self.games:,}" if self.complete else f"{self.games:,} of {self.asked:,}"
        return f"{some} {noun}{'s' * (self.asked != 1)}"

    def _data(self) -> dict[str, Any]:
        return {"games": self.games, "asked": self.asked, "seed": self.seed}

    def to_frame(self) -> "pandas.DataFrame":
        raise NotImplementedError

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write `to_frame()` as a CSV file."""
        write_whole(path, self.csv_text())

    def csv_text(self) -> str:
        frame = self.to_frame().rename(index=as_text)
        for name in frame.select_dtypes(exclude=["number", "bool"]):
            frame[name] = frame[name].map(as_text)
        return str(frame.to_csv(lineterminator="\n"))


class Simulation(Results):
    """Many games of one game. Every figure has `.value`, and `.low` to `.high` at 95%."""

    def __init__(
        self, ledger: Ledger, numbers: Sequence[int], seed: int, asked: int, margin: float
    ) -> None:
        self.game, self.bots = ledger.lineup.game, ledger.lineup.names
        self.seed, self.games, self.asked, self.margin = seed, len(numbers), asked, margin
        self.numbers, self.ledger = numbers, ledger
        self._entries = [ledger.entries[number] for number in numbers]

    def _runs(self) -> Iterable["Simulation"]:
        return [self]

    def win_rate(self, seat: int | str) -> Estimate:
        """A seat's mean share of a win. Nobody wins a draw or an unfinished game."""
        return self.estimate(Measure(WIN, seat))

    def edge(self, seat: int | str) -> Estimate:
        """How far a seat's win rate lies above its fair share of the games that were won."""
        return mean(self._edges(valid_seat(seat, self.game.players)))

    def score(self, seat: int | str) -> Estimate:
        return self.estimate(Measure(SCORE, seat))

    def length(self) -> Estimate:
        """Decisions a game."""
        return self.estimate(Measure(LENGTH))

    def ending(self, rule: str) -> Estimate:
        """The share of games that this rule ended."""
        if rule not in (rules := self.rules()):
            raise unknown("rule", rule, rules)
        return self.estimate(Measure(ENDING, rule))

    def drawn(self) -> Estimate:
        return self.estimate(Measure(DRAWN))

    def unfinished(self) -> Estimate:
        return self.estimate(Measure(UNFINISHED))

    def verdict(self, seat: int | str) -> Verdict:
        """Whether a seat's win rate differs from its fair share."""
        seat = valid_seat(seat, self.game.players)
        return self._judged[next(side[0] for side in self.game.sides if seat in side)][1]

    def timeline(self, number: int) -> Timeline:
        """That very game, with the cursor at its end. `explorer.explore` opens it."""
        if isinstance(number, bool) or number not in self.numbers:
            span = f" They run from {self.numbers[0]} to {self.numbers[-1]}." if self.games else ""
            raise ValueError(f"No game numbered {quoted(number)} was played.{span}")
        return replayed(self.game, game_seed(self.seed, int(number)), self.ledger.moves(number))

    # A column of numbers for each measure

    @cached_property
    def _shares(self) -> dict[Outcome, list[float]]:
        outcomes = {entry.outcome for entry in self._entries}
        return {outcome: win_shares(self.game, outcome) for outcome in outcomes}

    def values(self, measure: Measure) -> list[float]:
        """A measure in each game."""
        kind, of = measure
        if kind in (WIN, SCORE):
            of = valid_seat(of, self.game.players)
        if kind == SCORE:
            return [entry.scores[of] for entry in self._entries]
        if kind == LENGTH:
            return [entry.length for entry in self._entries]
        by_outcome = {
            outcome: shares[of] if kind == WIN else float(_is(outcome, measure))
            for outcome, shares in self._shares.items()
        }
        return [by_outcome[entry.outcome] for entry in self._entries]

    def estimate(self, measure: Measure) -> Estimate:
        return (rate if measure.is_rate else mean)(self.values(measure))

    def _edges(self, seat: int) -> list[float]:
        contest = next(contest for contest in self.game.contests if seat in contest)
        rivals = [side[0] for side in self.game.sides if side[0] in contest]
        fair = fair_share(self.game, seat)
        edges = {o: s[seat] - fair * any(s[r] for r in rivals) for o, s in self._shares.items()}
        return [edges[entry.outcome] for entry in self._entries]

    def traces(self) -> list[list[Scores]]:
        """The scores through each of the first few hundred games, at even shares of its length."""
        traces = self.ledger.traces
        return [traces[number] for number in self.numbers[: len(traces)] if number in traces]

    def rules(self) -> list[str]:
        return list(dict.fromkeys([*(r.id for r in self.game.rules), *self.endings()]))

    def endings(self) -> list[str]:
        """The rules that ended at least one game."""
        return sorted({outcome.rule for outcome in self._shares})

    # Reports

    def measures(self, *others: "Simulation") -> list[Measure]:
        """The measures worth reporting for this game, or for it and some others together."""
        every = (self, *others)
        players = min(run.game.players for run in every)
        seats = sorted({side[0] for run in every for side in run.game.sides if side[0] < players})
        outcomes = [outcome for run in every for outcome in run._shares]
        endings = sorted({outcome.rule for outcome in outcomes if outcome.finished})
        return [
            *(Measure(WIN, seat) for seat in seats),
            *[Measure(DRAWN)] * any(_is(outcome, Measure(DRAWN)) for outcome in outcomes),
            Measure(UNFINISHED),
            Measure(LENGTH),
            *(Measure(SCORE, seat) for seat in seats),
            *(Measure(ENDING, rule) for rule in endings if len(endings) > 1),
        ]

    @cached_property
    def _judged(self) -> dict[int, tuple[Estimate, Verdict]]:
        seats, unfinished = [side[0] for side in self.game.sides], self.unfinished().value
        questions = [Hypothesis(self._edges(seat), self.margin, True, unfinished) for seat in seats]
        return dict(zip(seats, judged(questions, self.margin), strict=True))

    @cached_property
    def rows(self) -> list[MeasuredLine]:
        return [
            MeasuredLine(m, m.name(self.game), (self.estimate(m),), *self._judged[m.of])
            if m.kind == WIN
            else MeasuredLine(m, m.name(self.game), (self.estimate(m),))
            for m in (self.measures() if self.games else ())
        ]

    @property
    def basis(self) -> str:
        """What the figures rest on."""
        return f"{self._count()}, seed {self.seed}, bots: {self.ledger.lineup.named}."

    @property
    def conclusion(self) -> str:
        """Whether the seats are fair, in a sentence."""
        if not self.games:
            return NOTHING
        found = [
            f"{side_name(self.game, seat)} {Measure(WIN).text(edge, signed=True)}"
            for seat, (edge, verdict) in self._judged.items()
            if verdict.kind == DIFFERS
        ]
        if found:
            return f"Win rates differ from a fair share: {listed(found)}."
        return (
            f"Win rates against a fair share: {least_sure([v for _, v in self._judged.values()])}."
        )

    def __repr__(self) -> str:
        table = [("", "Mean (95% interval)", "Against a fair share")] + [
            (row.name, row.measure.text(row.estimates[0]), str(row.verdict or ""))
            for row in self.rows
        ]
        head = f"{repr(self.game)[1:-1]}: {self.basis}"
        return "\n".join([head, *aligned(table if self.games else []), self.conclusion])

    def to_dict(self) -> dict[str, Any]:
        """The report as plain data, fit for JSON."""
        measures = {
            row.name: as_data(row.estimates[0])
            | ({"edge": as_data(row.difference)} if row.difference else {})
            | ({"verdict": asdict(row.verdict)} if row.verdict else {})
            for row in self.rows
        }
        made = {"game": self.game.id, "options": asdict(self.game.options), "bots": [*self.bots]}
        return made | self._data() | {"measures": measures, "conclusion": self.conclusion}

    def to_frame(self) -> "pandas.DataFrame":
        """A row a game, indexed by its number. `seed` is that game's own."""
        import pandas

        entries, seats = self._entries, range(self.game.players)
        winners = {o: "+".join(map(seat_name, sorted(o.winners))) for o in self._shares}
        columns = {
            "seed": [game_seed(self.seed, number) for number in self.numbers],
            "bots": pandas.Categorical([self.ledger.lineup.named] * self.games),
            "finished": [entry.outcome.finished for entry in entries],
            "ending": pandas.Categorical([entry.outcome.rule for entry in entries]),
            "winners": pandas.Categorical([winners[entry.outcome] for entry in entries]),
            "length": self.values(Measure(LENGTH)),
            "rounds": pandas.array([entry.rounds for entry in entries], dtype="Int64"),
            **{f"win_{seat_name(s).lower()}": self.values(Measure(WIN, s)) for s in seats},
            **{f"score_{seat_name(s).lower()}": self.values(Measure(SCORE, s)) for s in seats},
        }
        return pandas.DataFrame(columns, index=pandas.Index(self.numbers, name="game"))


def _is(outcome: Outcome, measure: Measure) -> bool:
    if measure.kind == ENDING:
        return bool(outcome.rule == measure.of)
    if measure.kind == DRAWN:
        return outcome.finished and not outcome.winners
    return not outcome.finished


def least_sure(verdicts: Sequence[Verdict]) -> Verdict:
    """Of verdicts that found no difference, the one that speaks for them all."""
    return max(verdicts, key=lambda v: (v.kind != SAME, v.more_games is None, v.more_games or 0))
