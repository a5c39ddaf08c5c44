"""Interesting choices: decisions whose best kind of move changes with the position."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.statistics.estimates import gaps, rate
from explorer.analysis.statistics.verdicts import ALPHA, DIFFERS, judged
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.design.bench import MARGIN, Cancelled, Stopped, played, walk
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
Values = dict[Way, list[float]]


def _values(
    lineup: Lineup, ways: Sequence[Way], worth: Worth, seed: int, _: int, stopped: Stopped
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


def choices(survey: Survey) -> Part:
    bench, lineup, ways, worth = survey.bench, survey.lineup, survey.ways, Worth.of(survey)
    if not ways:
        return Part(NO_MATTER, NO_WAYS)
    cost = survey.cost(lineup.bots) / 2 * WORLDS * min(len(ways), 4)
    count = min(bench.size(cost, WORK, 8, 200), survey.main.run.games)
    decisions = list(filter(None, bench.run(partial(_values, lineup, ways, worth), count)))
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
        if tops := [float(top == way) for top, menu in pairs if way in menu]:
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
        limits=f"Each kind is played on in {WORLDS} worlds, which shows only large gaps. Kinds "
        "count as trading places when each is surely better somewhere. Choices within a kind, "
        "such as where to place, are not weighed.",
        plot=Dots("Which kind looks best", "Share of decisions", figures[:12]),
        facts={"edges": edges},
    )
