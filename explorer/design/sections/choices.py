"""Interesting choices: decisions whose best kind of move changes with the position."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.statistics.estimates import gaps, rate, standard_error
from explorer.analysis.statistics.verdicts import ALPHA, DIFFERS, judged
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.design.bench import LOT, MARGIN, Cancelled, Stopped, played, walk
from explorer.design.handicaps import NO_WAYS, Restricted, Way
from explorer.design.move_labels import Edges
from explorer.design.results import CLEAN, NO_MATTER, UNSURE, Dots, Figure, Part, written
from explorer.design.survey import Survey
from explorer.design.worth import Worth
from explorer.engine import View
from explorer.engine.play.position import legal_move
from explorer.engine.rules.streams import stream

WORLDS = 60  # in which each way is played on
WORK = 1_500_000
# In a long game, a decision is given up after so many worlds if no gap is so many standard errors.
HOPE = {16: 1.0, 32: 1.8}
LIKELY = 3  # standard errors
FEWEST = 32  # decisions
Values = dict[Way, list[float]]


def _values(
    lineup: Lineup,
    ways: Sequence[Way],
    worth: Worth,
    thrifty: bool,
    seed: int,
    _: int,
    stopped: Stopped,
) -> Values:
    """What each way brings in the same worlds, at one random decision of a game."""
    game, moves, rng = lineup.game, played(lineup, seed, stopped).moves, stream(seed, "choice")
    view: View[Any] | None = None
    menu, count = [], 0
    for position, move in walk(game, seed, moves):
        legal = position.legal() if move else []
        if len(offered := [way for way in ways if way.is_choice(legal)]) > 1:
            count += 1
            if rng.random() * count < 1:
                view, menu = View(position.copy(), position.actor or 0), offered
    values: Values = {way: [] for way in menu}
    if view is None:
        return values
    rollouts = Rollouts(game, list(lineup.bots), seed + 1)
    for number in range(WORLDS):
        if thrifty and number in HOPE and _hopeless(values, HOPE[number]):
            break
        world = rollouts.world(view, number)
        for way in menu:
            end = world.copy()
            choice = Restricted(lineup.bots[view.seat], way, True)(view, rng)
            end.apply(legal_move(end, choice))
            if any(stopped() for _ in rollouts.finish(end, number)):
                raise Cancelled
            values[way].append(worth.to(view.seat, end.outcome, end.scores()))
    return values


def _best(values: Values) -> Way:
    return max(values, key=lambda way: fmean(values[way]))


def _share_of_top(way: Way, values: Values) -> float:
    """Ways that tie for the best share it."""
    means = {each: round(fmean(own), 9) for each, own in values.items()}
    top = max(means.values())
    return (means[way] == top) / [*means.values()].count(top)


def _hopeless(values: Values, errors: float) -> bool:
    """Giving up can only lose a difference, so it shows no false one."""
    best = values[_best(values)]
    each = (gaps(other, best) for other in values.values() if other is not best)
    return all(fmean(gap) <= errors * standard_error(gap) for gap in each)


def _edges(decisions: Sequence[Values], worth: Worth) -> Edges:
    tests = Counter(frozenset(pair) for values in decisions for pair in combinations(values, 2))
    edges = Edges(set(), set())
    for values in decisions:
        best, beaten = _best(values), set()
        for other in values.keys() - {best}:
            question = worth.question(gaps(values[other], values[best]))
            # Bonferroni's bar, since decisions that look alike are still separate tests.
            alpha = ALPHA / len(tests) / tests[frozenset((best, other))]
            ((_, verdict),) = judged([question], MARGIN, alpha)
            if verdict.kind == DIFFERS:
                beaten.add(other)
        edges.beats.update((best, other) for other in beaten)
        if len(beaten) == len(values) - 1:
            edges.needed.add(best)
    return edges


def _promising(decisions: Sequence[Values], worth: Worth) -> bool:
    """Whether two kinds each look the better somewhere, though that is not yet sure."""
    sure, likely = _edges(decisions, worth).beats, set()
    for values in decisions:
        best = _best(values)
        for other in values.keys() - {best}:
            gap = gaps(values[other], values[best])
            if fmean(gap) > LIKELY * standard_error(gap):
                likely.add((best, other))
    return any((b, a) in likely and not {(a, b), (b, a)} <= sure for a, b in likely)


def choices(survey: Survey) -> Part:
    bench, lineup, ways, worth = survey.bench, survey.lineup, survey.ways, Worth.of(survey)
    if not ways:
        return Part(NO_MATTER, NO_WAYS)
    cost = survey.cost(lineup.bots) / 2 * WORLDS * min(len(ways), 4)
    count = min(bench.size(cost, WORK, 8, 200), survey.main.run.games)
    thrifty = FEWEST * cost > LOT
    for lot in bench.in_lots(partial(_values, lineup, ways, worth, thrifty), count, cost, FEWEST):
        decisions, count = list(filter(None, lot)), len(lot)
        if thrifty and decisions and not _promising(decisions, worth):
            break
    unfinished = sum(number < count for number in survey.main.unfinished)
    basis = bench.basis(
        f"One decision from each of {len(decisions)} games", lineup.named, unfinished
    )
    if not decisions:
        return Part(UNSURE, "The bots' games had no such decision.", basis=basis)
    edges = _edges(decisions, worth)
    flips = {frozenset((a, b)) for a, b in edges.beats if (b, a) in edges.beats}
    pairs = [(_best(values), values) for values in decisions]
    share = rate([float(any({way, other} in flips for other in menu)) for way, menu in pairs])
    figures = [Figure("Interesting choices", share, note="at least; of decisions among kinds")]
    for way in ways:
        if tops := [_share_of_top(way, menu) for menu in decisions if way in menu]:
            note = f"of the {len(tops)} decisions that offered it"
            figures.append(Figure(f"“{way}” looks best", rate(tops), note=note))
    text = f"In at least {written(share)} of decisions, the best kind changes with the position."
    if not flips:
        text = "No two kinds of move were shown to trade places as the best. Some still may."
    return Part(
        CLEAN if flips else UNSURE,
        text,
        figures,
        basis=basis,
        limits=f"Each kind is played on in up to {WORLDS} worlds, which shows only large gaps. "
        "Kinds count as trading places when each is surely better somewhere. Choices within a "
        "kind, such as where to place, are not weighed.",
        plot=Dots("Which kind looks best", "Share of decisions", figures[:12]),
        facts={"edges": edges},
    )
