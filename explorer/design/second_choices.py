"""Finding a restricted bot's next best move, so that a ban is not blamed for a poor substitute."""

from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from explorer.analysis.simulation.playing import game_seed
from explorer.analysis.statistics.estimates import gaps
from explorer.bots.search.thinking import Search
from explorer.design.bench import Stopped
from explorer.design.handicaps import FEW_MOVES, Restriction, Way
from explorer.design.survey import Survey
from explorer.design.trials import Arena, Ending, Trial

HEATS = (40, 160)  # deals after which the poorer stand-ins drop out
SEARCHES = (Search(32), Search(16), Search(8))
WORK = 400_000  # for a search's second opinion on one restriction
GUESSED = 0.1  # the share of deals with a guess, above which a bot has no second choice
NO_NEXT_BEST = "the bots have no next best move, and a search for one is too slow"
OUTPLAYED = "a search finds better second choices than the bots do"
Known = dict[tuple[Restriction, int], Ending]  # games already played, by deal


class NextBest(NamedTuple):
    """A restriction with the best stand-in found, and its game on each deal."""

    restriction: Restriction
    endings: Mapping[int, Ending]
    doubt: str = ""  # why a loss may still be the bots' fault


def _ending(
    arena: Arena, jobs: Sequence[tuple[Restriction, int]], _: int, job: int, stopped: Stopped
) -> Ending:
    restriction, unit = jobs[job]
    return arena.ending(restriction, game_seed(arena.seed, unit), unit, stopped)[0]


def _play(
    survey: Survey,
    arena: Arena,
    played: Mapping[Restriction, dict[int, Ending]],
    units: list[int],
    known: Known,
) -> None:
    """Add to each restriction's games those of these deals that it lacks."""
    wanted = [(each, unit) for each, own in played.items() for unit in units if unit not in own]
    jobs = [job for job in wanted if job not in known]
    known.update(zip(jobs, survey.bench.run(partial(_ending, arena, jobs), len(jobs)), strict=True))
    for each, unit in wanted:
        played[each][unit] = known[each, unit]


def _worths(endings: Mapping[int, Ending], units: Sequence[int]) -> list[float]:
    return [endings[unit].worth for unit in units]


def _surely_less(arena: Arena, a: Sequence[float], b: Sequence[float]) -> bool:
    return arena.worth.question(gaps(b, a)).estimate().high < 0


def _stand_ins(endings: Sequence[Ending]) -> list[Way]:
    """Each kind that was left to choose from, and each move of a kind that has only a few."""
    left: dict[str, set[Way]] = {}
    for way in {way for ending in endings for way in ending.left}:
        left.setdefault(way.kind, set()).add(way)
    moves = [way for ways in left.values() if 1 < len(ways) <= FEW_MOVES for way in ways]
    kinds = [Way(kind) for kind in left if len(left) > 1]
    return sorted(kinds) + sorted(moves) * (len(moves) <= FEW_MOVES)


def _race(
    survey: Survey,
    arena: Arena,
    own: Restriction,
    endings: dict[int, Ending],
    units: list[int],
    known: Known,
) -> NextBest:
    """The bot's own second choice, or the stand-in that does better on the same deals."""
    ways = _stand_ins([endings[unit] for unit in units])
    field: dict[Restriction, dict[int, Ending]] = {own: endings}
    field |= {own._replace(stand_in=way): {} for way in ways}
    for heat in HEATS:
        _play(survey, arena, field, units[:heat], known)
        worths = {each: _worths(games, units[:heat]) for each, games in field.items()}
        best = max(field, key=lambda each: sum(worths[each]))
        field = {
            each: games
            for each, games in field.items()
            if each in (own, best)
            or (
                worths[each] != worths[best] and not _surely_less(arena, worths[each], worths[best])
            )
        }
    _play(survey, arena, {best: field[best]}, units, known)
    best = max((own, best), key=lambda each: sum(_worths(field[each], units)))
    return NextBest(best, endings | field[best])


def _doubt(
    survey: Survey,
    arena: Arena,
    found: NextBest,
    free: Mapping[int, Ending],
    guessed: bool,
    known: Known,
) -> str:
    """A search's opinion, since the next best move may change with the position."""
    bots, units = arena.lineups[0].bots, list(free)
    if isinstance(bots[0], Search):
        return ""
    work = WORK * max(1, survey.bench.effort) * len(arena.worth.aim.sides)
    sizes = {search: int(work / survey.cost([search])) for search in SEARCHES}
    search = next((each for each in SEARCHES if sizes[each] >= HEATS[-1]), SEARCHES[-1])
    if sizes[search] < HEATS[0]:
        return NO_NEXT_BEST * guessed
    endings: dict[int, Ending] = {}
    for heat in (*HEATS, sizes[search]):
        some = units[: min(heat, sizes[search])]
        _play(survey, arena, {found.restriction._replace(stand_in=search): endings}, some, known)
        searched, usual = _worths(endings, some), _worths(found.endings, some)
        if _surely_less(arena, searched, _worths(free, some)):
            return ""
    return OUTPLAYED * (fmean(searched) > fmean(usual))


def next_best(
    survey: Survey, arena: Arena, way: Way, always: bool, trials: Sequence[Trial], known: Known
) -> NextBest:
    """If a restriction seems to hurt, try whether other second choices would mend that."""
    own, endings = Restriction(way, always), {t.unit: t.bound[always] for t in trials}
    free = {t.unit: t.free for t in trials if t.bound[always].left}
    units = list(free)
    if not units or not _surely_less(arena, _worths(endings, units), _worths(free, units)):
        return NextBest(own, endings)
    found = _race(survey, arena, own, endings, units, known)
    if not _surely_less(arena, _worths(found.endings, units), _worths(free, units)):
        return found
    guessed = fmean(endings[unit].guessed for unit in units) > GUESSED
    return found._replace(doubt=_doubt(survey, arena, found, free, guessed, known))
