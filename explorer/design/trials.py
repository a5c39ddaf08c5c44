"""The games of restricted play: a deal played freely, and again with each move banned or forced."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.analysis.simulation.measures import side_name
from explorer.analysis.simulation.playing import Lineup, Played, game_seed
from explorer.design.bench import Stopped, attempt, walk
from explorer.design.handicaps import Restricted, Way, seated
from explorer.design.results import Exhibit
from explorer.design.worth import Worth
from explorer.engine import Move


class Trial(NamedTuple):
    """One way in one game: how often the side could and did take it, and what each rule changed."""

    unit: int
    offered: int
    taken: int
    changes: tuple[float, float]  # if it never may, and if it always must
    unfinished: int
    beside: frozenset[Way]  # the other ways that were on offer each time that it was


def _side(lineup: Lineup, unit: int) -> Sequence[int]:
    return lineup.game.sides[unit % len(lineup.game.sides)]


def _table(lineups: Sequence[Lineup], unit: int) -> Lineup:
    """The styles take turns, since one of them may never come to some choices."""
    return lineups[unit // len(lineups[0].game.sides) % len(lineups)]


def _bound(lineup: Lineup, unit: int, way: Way, always: bool) -> Lineup:
    side = _side(lineup, unit)
    name = f"{lineup.names[0]}, {'always' if always else 'never'} “{way}”"
    return seated(lineup, side, Restricted(lineup.bots[0], way, always), name)


def _free(lineup: Lineup, unit: int) -> Lineup:
    """Under a ban of nothing, so that the random bot draws its numbers as it will when bound."""
    return _bound(lineup, unit, Way(""), False)


def _decisions(
    lineup: Lineup, seed: int, unit: int, game: Played
) -> Iterator[tuple[Sequence[Move], Move]]:
    """The restricted side's legal moves at each of its decisions, and the move made."""
    for position, move in walk(lineup.game, seed, game.moves):
        if move and position.actor in _side(lineup, unit):
            yield position.legal(), move


def _opposites(a: Way, b: Way, legal: Sequence[Move]) -> bool:
    """Whether, among these moves, to ban either way is to force the other."""
    if a.is_choice(legal) or b.is_choice(legal):
        return all(a.fits(move) != b.fits(move) for move in legal)
    return True


def play_trials(
    lineups: Sequence[Lineup],
    ways: Sequence[Way],
    worth: Worth,
    seed: int,
    unit: int,
    stopped: Stopped,
) -> tuple[dict[Way, Trial], bool]:
    """A free game, then the same again under each restriction that would have bound it."""
    lineup = _table(lineups, unit)
    free, fault = attempt(_free(lineup, unit), seed, stopped)
    taken: dict[Way, list[bool]] = {}
    beside: dict[Way, frozenset[Way]] = {}
    for legal, move in () if fault else _decisions(lineup, seed, unit, free):
        menu = [way for way in ways if way.is_choice(legal)]
        for way in menu:
            taken.setdefault(way, []).append(way.fits(move))
            beside[way] = beside.get(way, frozenset(menu) - {way}).intersection(menu)
    known: dict[tuple[Way, bool], Played] = {}

    def under(way: Way, always: bool) -> Played:
        # Where there are only two ways, the game with one banned is that with the other forced.
        for other in beside[way] if len(beside[way]) == 1 else ():
            if (twin := known.get((other, not always))) and all(
                _opposites(way, other, legal) for legal, _ in _decisions(lineup, seed, unit, twin)
            ):
                return twin
        game, fault = attempt(_bound(lineup, unit, way, always), seed, stopped)
        if not fault:
            known[way, always] = game
        return game

    def value(end: Played) -> float:
        return worth.to(lineup.game, _side(lineup, unit)[0], end.outcome, end.scores)

    trials = {}
    for way, times in taken.items():
        ends = under(way, False) if any(times) else free, free if all(times) else under(way, True)
        changes = value(ends[0]) - value(free), value(ends[1]) - value(free)
        unfinished = sum(not end.outcome.finished for end in ends if end is not free)
        trials[way] = Trial(unit, len(times), sum(times), changes, unfinished, beside[way])
    return trials, free.outcome.finished


def exhibit_of(
    lineups: Sequence[Lineup], seed: int, way: Way, label: str, trials: Sequence[Trial]
) -> Exhibit:
    """The game that the restriction changed most, at the first decision that it binds."""
    always = label != "dominant" or not any(trial.taken for trial in trials)
    bound = [t for t in trials if (t.taken < t.offered if always else t.taken)] or trials
    pick = max if always and label == "dominant" else min
    sign = abs if label == "chrome" else float
    unit = pick(bound, key=lambda trial: sign(trial.changes[always])).unit
    lineup = _table(lineups, unit)
    restricted, own = _bound(lineup, unit, way, always), game_seed(seed, unit)
    moves, free = (attempt(each, own, bool)[0].moves for each in (restricted, _free(lineup, unit)))
    step = next((i for i, (a, b) in enumerate(zip(moves, free, strict=False)) if a != b), 0)
    who = side_name(lineup.game, _side(lineup, unit)[0])
    caption = f"{who} {'must always' if always else 'may never'} take “{way}”."
    if moves[step:] and moves[step] != free[step]:
        caption += f" Left free, it would play “{free[step]}” here, and not “{moves[step]}”."
    return Exhibit(restricted, own, moves, step, caption)
