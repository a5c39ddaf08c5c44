"""Drama and when games are decided, from each side's chance of winning through a game."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.statistics.estimates import by_game, clipped, mean
from explorer.analysis.what_if.rollouts import Rollouts
from explorer.design.bench import Cancelled, Stopped, played, stretched, walk
from explorer.design.results import CLEAN, NO_MATTER, UNSURE, Curve, Figure, Finding, Part, written
from explorer.design.sides import races
from explorer.design.survey import Survey
from explorer.engine import SPECTATOR, View
from explorer.engine.play.aims import Aim

POINTS, PLAYED_ON = 8, 24  # evenly spaced steps of a game, and games played on from each
SURE, EARLY = 0.8, 0.25
WORK = 1_000_000
Chances = Sequence[float]


class Arc(NamedTuple):
    """How one contest went for a seat that won it outright."""

    curve: list[float]
    deficit: float
    greatest: float
    decided: float
    held: list[float]  # whether the half-time favourite won, if there was one


def _arc(halves: Sequence[tuple[Chances, Chances]], winner: int, rivals: Sequence[int]) -> Arc:
    """Noise alone would make anyone trail, so one half of the games played on says where the
    winner trails and to whom, and the other half says by how much."""
    means, greatest = [], []
    for a, b in ((0, 1), (1, 0)):
        gaps = []
        for both in halves:
            rival = max(rivals, key=both[a].__getitem__)
            seen, gap = (half[rival] - half[winner] for half in (both[a], both[b]))
            gaps.append((seen, gap if seen > 0 else 0.0))
        means.append(fmean(gap for _, gap in gaps))
        greatest.append(max(gaps, key=lambda gap: gap[0])[1])
    chances = [[(x + y) / 2 for x, y in zip(*both, strict=True)] for both in halves]
    curve = [each[winner] for each in chances]
    doubt = max((i + 1 for i, chance in enumerate(curve) if chance <= SURE), default=0)
    ranked = sorted(
        ((chances[POINTS // 2][s], s == winner) for s in (winner, *rivals)), reverse=True
    )
    held = [float(ranked[0][1])] * (ranked[0][0] > ranked[1][0])
    return Arc(curve, fmean(means), fmean(greatest), doubt / POINTS, held)


def _arcs(lineup: Lineup, aim: Aim, seed: int, _: int, stopped: Stopped) -> list[Arc]:
    game, whole = lineup.game, played(lineup, seed, stopped)
    shares = aim.shares(whole.outcome)
    losers = [(seats, [s for s in seats if not shares[s]]) for seats in races(aim)]
    won = [(s, lost) for seats, lost in losers for s in seats if shares[s] == 1 and lost]
    if not won or not whole.moves:
        return []
    steps, halves = [i * len(whole.moves) // POINTS for i in range(POINTS)], {}
    for step, (position, _move) in enumerate(walk(game, seed, whole.moves)):
        if step in steps:
            view, ends = View[Any](position.copy(), SPECTATOR), []
            rollouts = Rollouts(game, list(lineup.bots), seed + step + 1)
            for number in range(PLAYED_ON):
                end = rollouts.world(view, number)
                if any(stopped() for _ in rollouts.finish(end, number)):
                    raise Cancelled
                ends.append(aim.shares(end.outcome, split_draws=True))
            a, b = ([fmean(each) for each in zip(*ends[i::2], strict=True)] for i in (0, 1))
            halves[step] = a, b
    return [_arc([halves[step] for step in steps], *contest) for contest in won]


def drama(survey: Survey) -> Part:
    bench, lineup = survey.bench, survey.lineup
    if not races(survey.aim):
        return Part(NO_MATTER, "No seat has a rival to trail.")
    cost = survey.cost(lineup.bots) * POINTS * PLAYED_ON / 2
    count = min(bench.size(cost, WORK, 8, 150), survey.main.run.games)
    for lot in bench.in_lots(partial(_arcs, lineup, survey.aim), count, cost, 12):
        games, count = {number: arcs for number, arcs in enumerate(lot) if arcs}, len(lot)
        times = [fmean(arc.decided for arc in arcs) for arcs in games.values()]
        if len(times) > 1 and EARLY not in stretched(mean(times)):
            break
    unfinished = sum(number < count for number in survey.main.unfinished)
    basis = bench.basis(
        f"{len(games)} of {count} games had a sole winner", lineup.named, unfinished
    )
    if len(games) < 2:
        return Part(UNSURE, "Too few games had a sole winner.", basis=basis)
    deficit, greatest, decided = (
        clipped(mean([fmean(getattr(arc, name) for arc in arcs) for arcs in games.values()]), 1)
        for name in ("deficit", "greatest", "decided")
    )
    figures = [
        Figure("Mean deficit", deficit, note="of the winner's chance, behind the favourite's"),
        Figure("Greatest deficit", greatest),
        Figure("Decided at", decided, note=f"after this the winner's chance is over {SURE:.0%}"),
    ]
    held = [[won for arc in arcs for won in arc.held] for arcs in games.values()]
    if any(held):
        figures.append(Figure("Half-time favourite wins", by_game(held)))
    curves = {
        i / POINTS: clipped(mean([fmean(a.curve[i] for a in arcs) for arcs in games.values()]), 1)
        for i in range(POINTS)
    }
    part = Part(
        CLEAN if decided.low >= EARLY else UNSURE,
        f"A game is decided {written(decided)} of the way through. At a game's worst moment, its "
        f"winner's chance trails the favourite's by a mean of {written(greatest)}.",
        figures,
        basis=basis,
        limits=f"Chances are a spectator's, from {PLAYED_ON} games played on at each of {POINTS} "
        "steps. So a brief swing is missed, and small deficits are understated.",
        plot=Curve(
            "The winner's chance",
            "The eventual winner's chance",
            curves,
            "The mean over games. The later it crosses the dashed line, the longer the suspense.",
            SURE,
        ),
    )
    if decided.high < EARLY:
        number = min(games, key=lambda number: games[number][0].decided)
        step = int(games[number][0].decided * survey.main.entries[number].length)
        exhibit = survey.main.exhibit(number, "From here on, the winner is hardly in doubt.", step)
        text = f"Games are as good as over {written(decided)} of the way through."
        part.findings = [Finding("decided early", "", text, exhibit)]
    return part
