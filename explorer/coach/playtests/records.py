"""Recorded games, measured as simulated ones are."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from explorer.analysis.simulation import Simulation
from explorer.analysis.simulation.ledger import Ledger
from explorer.analysis.simulation.measures import WIN, Measure, short
from explorer.analysis.simulation.own_measures import OwnMeasures
from explorer.analysis.simulation.playing import TRACE_POINTS, Lineup, Played
from explorer.analysis.statistics.estimates import Estimate, rate
from explorer.analysis.statistics.verdicts import MARGIN
from explorer.coach.play_notes import stood_in
from explorer.engine import CHANCE, REFEREE, Game, Move, Timeline
from explorer.engine.play.aims import aim_of
from explorer.engine.play.node import Node
from explorer.engine.play.position import events_since
from explorer.engine.play.silent_rules import rules_that_acted
from explorer.engine.rules.card_lists import RECORDED
from explorer.engine.rules.settings import differences, stored
from explorer.text.wording import counted, listed, quoted

if TYPE_CHECKING:
    import pandas

ASKED = 6  # illegal moves a decision, whose refusals are read
BOT_GAMES = 200  # that people's games are set beside


class Decision(NamedTuple):
    step: int
    node: Node
    seat: int
    move: Move


def decisions(timeline: Timeline) -> list[Decision]:
    """Those of the line that the cursor is on, to its end."""
    return [
        Decision(step, node, seat, node.last.move)
        for step, node in enumerate(timeline.line())
        if (seat := node.position.actor) is not None and seat is not CHANCE
        if node.last and node.last.move
    ]


def people_in(timeline: Timeline) -> list[int]:
    seats = timeline.seats or [None] * timeline.game.players
    return [seat for seat, bot in enumerate(seats) if bot is None]


def peoples_decisions(timeline: Timeline) -> list[Decision]:
    people = people_in(timeline)
    return [each for each in decisions(timeline) if each.seat in people and not stood_in(each.node)]


def rules_cited(timeline: Timeline) -> set[str]:
    """The rules that act, rule out a move, or are cited by an event, a question or the ending."""
    line = timeline.line()
    end = line[-1].position
    asked = {node.position.step_rule() for node in line if node.position.actor is not None}
    for step, node, _, _ in decisions(timeline):
        legal = set(node.position.legal())
        barred = [move for move in node.position.candidates() if move not in legal]
        for move in Random(step).sample(barred, min(ASKED, len(barred))):
            asked.update(refusal.rule for refusal in node.position.judge(move)[1])
    told = {event.rule for event in events_since(end, REFEREE, None)}
    cited = asked | told | ({end.outcome.rule} if end.outcome else set())
    return cited | rules_that_acted(end, {rule.id for rule in timeline.game.rules} - cited)


class Record(NamedTuple):
    """What is kept of one file. `open` reads it again, since timelines take much memory."""

    name: str
    open: Callable[[], Timeline]
    game: Game[Any]
    seed: int
    people: list[int]
    stand_ins: int
    played: Played | None  # None while the game is going on
    cited: set[str]
    refused: list[tuple[str, str]]  # a move and a rule


def _played(timeline: Timeline, made: list[Decision]) -> Played | None:
    end = timeline.line()[-1].position
    if end.outcome is None:
        return None
    curve = [*(each.node.position.scores() for each in made), end.scores()]
    trace = [curve[round(i * len(made) / (TRACE_POINTS - 1))] for i in range(TRACE_POINTS)]
    seats, moves = [each.seat for each in made], [each.move for each in made]
    turns = sum(seat != last for seat, last in zip(seats, [None, *seats], strict=False))
    if timeline.game.players == 1:
        turns = end.round() or len(made)
    own, roles = OwnMeasures(timeline.game, None).taken(end), aim_of(timeline.game).roles(end)
    return Played(end.outcome, end.scores(), end.round(), moves, trace, turns, roles, own)


def _record(name: str, open: Callable[[], Timeline]) -> Record:
    timeline = open()
    made, people = decisions(timeline), people_in(timeline)
    if not people:
        raise ValueError(f"{name} was played by bots alone.")
    refused = [pair for node in timeline.root.downward() for pair in node.refused]
    stand_ins, played = sum(stood_in(each.node) for each in made), _played(timeline, made)
    about = timeline.game, timeline.seed, people, stand_ins
    return Record(name, open, *about, played, rules_cited(timeline), refused)


class RecordedGames(Simulation):
    """People's games under one set of rules. Games with one seed count as one in an interval."""

    def __init__(self, records: Sequence[Record], label: str = "") -> None:
        game = records[0].game
        self.records, self.label = records, label
        self.ended = [record for record in records if record.played]
        ledger = Ledger(Lineup(game, (), ("people",) * game.players))
        for number, record in enumerate(self.ended):
            assert record.played
            ledger.add(number, record.played)
        super().__init__(ledger, range(len(self.ended)), 0, len(self.ended), MARGIN)

    def by_deal(self, column: Sequence[float | None]) -> dict[int, float]:
        deals: dict[int, list[float]] = {}
        for record, value in zip(self.ended, column, strict=True):
            if value is not None:
                deals.setdefault(record.seed, []).append(value)
        return {seed: fmean(values) for seed, values in deals.items()}

    def samples(self, measure: Measure) -> list[float]:
        return list(self.by_deal(self.column(measure)).values())

    def _edges(self, seat: int) -> list[float]:
        return list(self.by_deal(super()._edges(seat)).values())

    def against_bots(self) -> Estimate | None:
        """A person's share of a win, in the games in which bots had some seats."""
        wins = [self.column(Measure(WIN, seat)) for seat in range(self.game.players)]
        shares = [
            fmean(wins[seat][n] or 0 for seat in r.people) if len(r.people) < len(wins) else None
            for n, r in enumerate(self.ended)
        ]
        return rate(list(deals.values())) if (deals := self.by_deal(shares)) else None

    def timeline(self, number: int) -> Timeline:
        if isinstance(number, bool) or number not in self.numbers:
            raise ValueError(f"No game is numbered {quoted(number)}. They count from 0.")
        return self.ended[number].open()

    @property
    def basis(self) -> str:
        deals = len({record.seed for record in self.ended})
        mixed = sum(len(record.people) < self.game.players for record in self.ended)
        stand_ins = sum(record.stand_ins for record in self.ended)
        going = len(self.records) - self.games
        parts = [f"{counted(self.games, 'game')} by people"]
        parts += [f"of which {mixed} had bots in some seats"] * bool(mixed)
        parts += [f"on {counted(deals, 'deal')}, each of which counts once"] * (deals < self.games)
        parts += [f"with {counted(stand_ins, 'move')} made by a stand-in"] * bool(stand_ins)
        return f"{', '.join(parts)}." + f" {going} more had not ended." * bool(going)

    def to_frame(self) -> "pandas.DataFrame":
        frame = super().to_frame().drop(columns="bots")
        frame["seed"] = [record.seed for record in self.ended]
        frame["people"] = [len(record.people) for record in self.ended]
        frame["file"] = [record.name for record in self.ended]
        return frame


def _label(settings: dict[str, Any], number: int) -> str:
    """Card lists that differ in shape have no names in their records, so they are numbered."""
    shown = {name: f"list {number}" if v == RECORDED else short(v) for name, v in settings.items()}
    return "; ".join(f"{name}={text}" for name, text in shown.items())


class Playtests(Sequence[RecordedGames]):
    """A folder's games, in a group for each set of options, the most played first."""

    def __init__(self, files: Iterable[tuple[str, Callable[[], Timeline]]]) -> None:
        records: list[Record] = []
        self.passed_over: list[str] = []
        for name, open in files:
            try:
                records.append(_record(name, open))
            except (ValueError, OSError) as error:
                self.passed_over.append(str(error))
            except Exception as error:  # the game's rules have changed, or have a fault
                self.passed_over.append(f"{name}: {type(error).__name__}: {error}")
        if not records:
            raise ValueError(" ".join(["There is no game by people.", *self.passed_over[:3]]))
        if len(ids := Counter(record.game.id for record in records)) > 1:
            raise ValueError(f"The records are of {listed(ids)}. Name the game that you want.")
        groups: dict[str, list[Record]] = {}
        for record in records:
            groups.setdefault(repr(stored(record.game.options)), []).append(record)
        ranked = sorted(groups.values(), key=len, reverse=True)
        changes = [differences(ranked[0][0].game.options, g[0].game.options) for g in ranked]
        usual = {name: was for change in changes for name, (was, _) in change.items()}
        values = (usual | {name: now for name, (_, now) in change.items()} for change in changes)
        self._groups = [
            RecordedGames(group, _label(own, number))
            for number, (group, own) in enumerate(zip(ranked, values, strict=True), 1)
        ]
        self.game = self._groups[0].game

    @overload
    def __getitem__(self, index: int) -> RecordedGames: ...
    @overload
    def __getitem__(self, index: slice) -> list[RecordedGames]: ...
    def __getitem__(self, index: int | slice) -> RecordedGames | list[RecordedGames]:
        return self._groups[index]

    def __iter__(self) -> Iterator[RecordedGames]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __repr__(self) -> str:
        return "\n\n".join([*map(repr, self), *(f"Passed over: {t}" for t in self.passed_over)])
