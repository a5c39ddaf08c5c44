"""The result of `simulate`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from os import PathLike
from statistics import fmean
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.ledger import Ledger
from explorer.analysis.simulation.measures import (
    DRAWN,
    ENDING,
    LENGTH,
    LOST,
    OWN,
    OWN_MEAN,
    OWN_RATE,
    ROLE,
    SCORE,
    TURNS,
    UNFINISHED,
    WIN,
    Measure,
    MeasuredLine,
    as_data,
    scorers,
    side_name,
)
from explorer.analysis.simulation.own_measures import Column, Taken, column_named, columns_of
from explorer.analysis.simulation.playing import Scores, game_seed, meets_chance, replayed
from explorer.analysis.statistics.estimates import (
    Estimate,
    fixed_if,
    mean,
    mean_length,
    rate,
    within,
)
from explorer.analysis.statistics.limits import GAP, Limits
from explorer.analysis.statistics.scores import mean_score
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, Hypothesis, Verdict, judged
from explorer.engine import Timeline, seat_name
from explorer.engine.play.aims import Aim, aim_of, scores_tell_more
from explorer.engine.rules.settings import stored
from explorer.engine.rules.state import Outcome
from explorer.engine.table.seats import valid_seat
from explorer.system.saving import CSV, write_whole
from explorer.text.tables import aligned
from explorer.text.wording import as_text, counted, listed, quoted, unknown

if TYPE_CHECKING:
    import pandas

NOTHING = "No game was played to its end."
MOST_TEXTS = 8  # of one measure, that get a line in a report
FEWEST_GAMES, LONG_ENOUGH = 10, 10  # games, and decisions in one, in which a repeat is no accident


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
        write_whole(path, self.csv_text(), CSV)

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
        seat = valid_seat(seat, self.game.players)
        return within(mean(self._edges(seat), GAP), self.possible_edge(seat))

    def possible_edge(self, seat: int) -> Limits:
        fair = self.aim.fair_share(seat)
        return GAP if self.aim.has_roles or self.aim.cooperative else (-fair, 1 - fair)

    def score(self, seat: int | str) -> Estimate:
        return self.estimate(Measure(SCORE, seat))

    def length(self) -> Estimate:
        """Decisions a game."""
        return self.estimate(Measure(LENGTH))

    def turns(self) -> Estimate:
        """Turns a game. A turn lasts for as long as one seat goes on deciding."""
        return self.estimate(Measure(TURNS))

    def role_win_rate(self, role: str) -> Estimate:
        """The mean share of a win of those who had a role, in the games in which it was dealt."""
        return self.estimate(self.role_named(role))

    def measure(self, name: str, text: str | None = None) -> Estimate:
        """One of the author's measures: its mean, or how often it was true, or gave this text."""
        return self.estimate(self.own_named(name, text))

    def ending(self, rule: str) -> Estimate:
        """The share of games that this rule ended."""
        if rule not in (rules := self.rules()):
            raise unknown("rule", rule, rules)
        return self.estimate(Measure(ENDING, rule))

    def drawn(self) -> Estimate:
        return self.estimate(Measure(DRAWN))

    def lost(self) -> Estimate:
        """The share of games that everyone lost, in a solo or co-operative game."""
        return self.estimate(Measure(LOST))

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
    def aim(self) -> Aim:
        return aim_of(self.game).given({entry.outcome for entry in self._entries})

    @cached_property
    def _shares(self) -> dict[Outcome, list[float]]:
        outcomes = {entry.outcome for entry in self._entries}
        return {outcome: self.aim.shares(outcome) for outcome in outcomes}

    def column(self, measure: Measure) -> Sequence[float | None]:
        """A measure in each game, or None where it has no value."""
        kind, of, text = measure
        if kind in (WIN, SCORE):
            of = valid_seat(of, self.game.players)
        if kind == SCORE:
            return [entry.scores[of] for entry in self._entries]
        if kind in (LENGTH, TURNS):
            return [getattr(entry, kind) for entry in self._entries]
        if kind == ROLE:
            held = (zip(e.roles, self._shares[e.outcome], strict=False) for e in self._entries)
            won = ([share for role, share in seats if role == of] for seats in held)
            return [fmean(shares) if shares else None for shares in won]
        if kind in OWN:
            return [
                None if value is None else float(value if text is None else str(value) == text)
                for value in self._own_column(of)
            ]
        by_outcome = {
            outcome: shares[of] if kind == WIN else float(self._is(outcome, measure))
            for outcome, shares in self._shares.items()
        }
        return [by_outcome[entry.outcome] for entry in self._entries]

    def _is(self, outcome: Outcome, measure: Measure) -> bool:
        if measure.kind == ENDING:
            return bool(outcome.rule == measure.of)
        if measure.kind == UNFINISHED:
            return not outcome.finished
        return self.aim.is_draw(outcome) if measure.kind == DRAWN else self.aim.is_loss(outcome)

    def values(self, measure: Measure) -> list[float]:
        """A measure in each game that has it."""
        return [value for value in self.column(measure) if value is not None]

    def has(self, measure: Measure) -> bool:
        """False for a seat, a role or a measure of the author's that none of these games had."""
        if measure.kind in (WIN, SCORE):
            return bool(measure.of < self.game.players)
        if measure.kind == ROLE:
            return measure.of in self.roles
        return measure.kind not in OWN or bool(self.values(measure))

    def estimate(self, measure: Measure) -> Estimate:
        values = self.samples(measure)
        if measure.kind == SCORE:
            return mean_score(values, self.aim)
        if measure.kind in (LENGTH, TURNS):
            found = mean_length(values, self.game.options.turn_limit)
            return fixed_if(len(set(self.values(measure))) == 1, found)
        return rate(values) if measure.is_rate else mean(values)

    def samples(self, measure: Measure) -> list[float]:
        """A measure's independent values, which an interval rests on."""
        return self.values(measure)

    def _edges(self, seat: int) -> list[float]:
        edges = {o: s[seat] - self.aim.even_share(o, seat) for o, s in self._shares.items()}
        return [round(edges[entry.outcome], 12) for entry in self._entries]

    @cached_property
    def roles(self) -> list[str]:
        """The roles that were dealt in any game."""
        return sorted({role for entry in self._entries for role in entry.roles})

    def role_named(self, role: str) -> Measure:
        if not self.roles:
            raise ValueError(
                f"No game of {self.game.title} had roles. Name each seat's as the game ends: "
                's.end("vote", winners, ["guard", "thief", "guard"]).'
            )
        if role not in self.roles:
            raise unknown("role", role, self.roles)
        return Measure(ROLE, role)

    @cached_property
    def _taken(self) -> dict[str, list[Taken]]:
        names = dict.fromkeys(name for entry in self._entries for name in entry.own or ())
        return {name: [(e.own or {}).get(name) for e in self._entries] for name in names}

    @cached_property
    def _own(self) -> dict[str, Column]:
        each = (columns_of(*taken, self.game.players) for taken in self._taken.items())
        return {name: column for found in each for name, column in found}

    def _own_column(self, name: str) -> Column:
        if name in self._own:
            return self._own[name]
        for stem, games in self._taken.items():
            if name.startswith(f"{stem} "):
                return column_named(name.removeprefix(f"{stem} "), games, self.game.players)
        return [None] * self.games

    def own_named(self, name: str, text: str | None = None, *others: "Simulation") -> Measure:
        names = dict.fromkeys(each for run in (self, *others) for each in run._own)
        if not names:
            raise ValueError(
                "No game had a measure of your own. Mark a method of the game with @measure, or "
                "pass measures={name: function}."
            )
        if name not in names:
            raise unknown("measure", name, names)
        if text is not None:
            return Measure(OWN_RATE, name, str(text))
        found = _own_measures(name, (self, *others))
        if found[0].text_given is not None:
            example = f"measure({name!r}, {found[0].text_given!r})"
            raise ValueError(f"The measure {name!r} gives text. Ask for one: {example}.")
        return found[0]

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
        scoring = sorted({scorers(run.game, s)[0] for run in every for s in range(players)})
        outcomes = [(run, outcome) for run in every for outcome in run._shares]
        endings = sorted({outcome.rule for _, outcome in outcomes if outcome.finished})
        own = dict.fromkeys(name for run in every for name in run._own)
        no_winner = Measure(DRAWN), Measure(LOST)
        return [
            *(Measure(WIN, seat) for seat in seats),
            *(Measure(ROLE, role) for role in sorted({r for run in every for r in run.roles})),
            *(m for m in no_winner if any(run._is(outcome, m) for run, outcome in outcomes)),
            Measure(UNFINISHED),
            Measure(LENGTH),
            *[Measure(TURNS)] * any(e.turns != e.length for run in every for e in run._entries),
            *(measure for name in own for measure in _own_measures(name, every)),
            *(Measure(SCORE, seat) for seat in scoring),
            *(Measure(ENDING, rule) for rule in endings if len(endings) > 1),
        ]

    @cached_property
    def _judged(self) -> dict[int, tuple[Estimate, Verdict]]:
        seats, unfinished = [side[0] for side in self.game.sides], self.unfinished().value
        questions = [
            Hypothesis(
                self._edges(s), self.margin, True, unfinished, possible=self.possible_edge(s)
            )
            for s in seats
        ]
        return dict(zip(seats, judged(questions, self.margin), strict=True))

    @cached_property
    def rows(self) -> list[MeasuredLine]:
        return [
            MeasuredLine(m, m.name(self.game), (self.estimate(m),), *self._judged[m.of])
            if m.kind == WIN and not self.aim.cooperative
            else MeasuredLine(m, m.name(self.game), (self.estimate(m),))
            for m in (self.measures() if self.games else ())
        ]

    @property
    def basis(self) -> str:
        """What the figures rest on."""
        return f"{self._count()}, seed {self.seed}, bots: {self.ledger.lineup.named}."

    @cached_property
    def repeats(self) -> int:
        """How often the commonest game was played, if it has no luck and is a third of them."""
        courses = Counter(entry.moves for entry in self._entries if entry.length >= LONG_ENOUGH)
        for course, times in courses.most_common(1):
            if 3 * times >= self.games >= FEWEST_GAMES:
                number = next(n for n in self.numbers if self.ledger.entries[n].moves == course)
                return times * (not meets_chance(self.game, self.ledger.moves(number)))
        return 0

    @property
    def sameness(self) -> str:
        """A warning to end a conclusion with, or nothing."""
        return (
            f" These bots played the very same game {self.repeats:,} times, as nothing in it is "
            "left to chance, so the figures say more of them than of the rules."
        ) * bool(self.repeats)

    @property
    def conclusion(self) -> str:
        """Whether the seats are fair, or how often a side with no rival wins."""
        if not self.games:
            return NOTHING
        if self.aim.cooperative:
            who = "Everyone" if self.game.players > 1 else seat_name(0)
            won = f"{who} wins {Measure(WIN).text(self.win_rate(0))} of the games."
            return won + self._mean_score() + self.sameness
        return self._fairness() + self._stakes() + self._by_role() + self.sameness

    @cached_property
    def played_for_score(self) -> bool:
        """Whether the score is the aim, and tells more in these games than who won."""
        ends = {(entry.outcome, entry.scores) for entry in self._entries}
        return scores_tell_more(ends) and self.aim.for_score_in(ends)

    def _mean_score(self) -> str:
        if not self.played_for_score or len(scorers(self.game, 0)) < self.game.players:
            return ""
        return f" The mean is {Measure(SCORE).text(self.score(0))} {self.game.score_name}."

    def _stakes(self) -> str:
        """Where scores are stakes, a seat can win more often and still be the poorer."""
        if not self.played_for_score:
            return ""
        means = (
            f"{side_name(self.game, side[0])} {Measure(SCORE).text(self._side_score(side[0]))}"
            for side in self.game.sides
        )
        lowest = ", and the fewest are best" * (aim_of(self.game).direction < 0)
        return f" The {self.game.score_name} are the stakes{lowest}: {listed(means)}."

    def _side_score(self, seat: int) -> Estimate:
        return mean_score([self.aim.score(e.scores, seat) for e in self._entries], self.aim)

    def _by_role(self) -> str:
        if not 0 < len(self.roles) <= MOST_TEXTS:
            return ""
        rates = (f"{role} {Measure(WIN).text(self.role_win_rate(role))}" for role in self.roles)
        return f" By role: {listed(rates)}."

    def _fairness(self) -> str:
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

    def _figure(self, row: MeasuredLine) -> str:
        text = row.measure.text(row.estimates[0])
        if row.measure.kind in OWN and (games := len(self.values(row.measure))) < self.games:
            return f"{text} in {counted(games, 'game')}"
        return text

    def __repr__(self) -> str:
        table = [
            ("", "Mean (95% interval)", "Against a fair share" * (not self.aim.cooperative))
        ] + [(row.name, self._figure(row), str(row.verdict or "")) for row in self.rows]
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
        made = {"game": self.game.id, "options": stored(self.game.options), "bots": [*self.bots]}
        return made | self._data() | {"measures": measures, "conclusion": self.conclusion}

    def to_frame(self) -> "pandas.DataFrame":
        """A row a game, indexed by its number. `seed` is that game's own."""
        import pandas

        entries, seats = self._entries, range(self.game.players)
        winners = {o: "+".join(map(seat_name, sorted(o.winners))) for o in self._shares}
        columns: dict[str, Any] = {
            "seed": [game_seed(self.seed, number) for number in self.numbers],
            "bots": pandas.Categorical([self.ledger.lineup.named] * self.games),
            "finished": [entry.outcome.finished for entry in entries],
            "ending": pandas.Categorical([entry.outcome.rule for entry in entries]),
            "winners": pandas.Categorical([winners[entry.outcome] for entry in entries]),
            "length": self.values(Measure(LENGTH)),
            "turns": self.values(Measure(TURNS)),
            "rounds": pandas.array([entry.rounds for entry in entries], dtype="Int64"),
            **{f"win_{seat_name(s).lower()}": self.values(Measure(WIN, s)) for s in seats},
            **{f"score_{seat_name(s).lower()}": self.values(Measure(SCORE, s)) for s in seats},
        }
        for seat in seats if self.roles else ():
            roles = [e.roles[seat] if seat < len(e.roles) else None for e in entries]
            columns[f"role_{seat_name(seat).lower()}"] = pandas.Categorical(roles)
        for name, values in self._own.items():
            columns[f"{name}_own" if name in (*columns, "game") else name] = values
        return pandas.DataFrame(columns, index=pandas.Index(self.numbers, name="game"))


def _own_measures(name: str, runs: Iterable[Simulation]) -> list[Measure]:
    """A mean of numbers, a rate of True and False, or a rate for each of the commonest texts."""
    values = [value for run in runs for value in run._own.get(name, ()) if value is not None]
    if any(isinstance(value, str) for value in values):
        texts = sorted(text for text, _ in Counter(map(str, values)).most_common(MOST_TEXTS))
        return [Measure(OWN_RATE, name, text) for text in texts]
    return [Measure(OWN_RATE if all(type(v) is bool for v in values) else OWN_MEAN, name)]


def least_sure(verdicts: Sequence[Verdict]) -> Verdict:
    """Of verdicts that found no difference, the one that speaks for them all."""
    return max(verdicts, key=lambda v: (v.kind != SAME, v.more_games is None, v.more_games or 0))
