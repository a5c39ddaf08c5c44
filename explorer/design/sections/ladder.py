"""The skill ladder: whether thinking pays, and whether thinking twice as long still does."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.analysis.statistics.estimates import rate
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, Hypothesis, judged
from explorer.bots.search.thinking import Search
from explorer.design.bench import MARGIN, Stopped, played
from explorer.design.handicaps import seated
from explorer.design.results import CLEAN, UNSURE, Dots, Exhibit, Figure, Finding, Part, written
from explorer.design.sides import contenders
from explorer.design.survey import Survey
from explorer.engine.play.shares import fair_share, win_shares

BUDGETS = (8, 16, 32, 64)
WORK = 2_000_000  # a rung
FEWEST = 8  # games that make a rung worth playing


class Bout(NamedTuple):
    share: float
    par: float  # a fair share; with no rival, what the weaker bot won of the same deal
    finished: bool


def _challenge(others: Lineup, bot: Search, unit: int) -> tuple[Lineup, Sequence[int]]:
    sides = contenders(others.game) or others.game.sides
    side = sides[unit % len(sides)]
    return seated(others, side, bot, bot.__name__), side


def _bout(others: Lineup, bot: Search, seed: int, unit: int, stopped: Stopped) -> Bout:
    game, (lineup, side) = others.game, _challenge(others, bot, unit)
    outcome, rivals = played(lineup, seed, stopped).outcome, bool(contenders(game))
    share = win_shares(game, outcome, split_draws=rivals)[side[0]]
    if rivals:
        return Bout(share, fair_share(game, side[0]) * outcome.finished, outcome.finished)
    return Bout(share, win_shares(game, played(others, seed, stopped).outcome)[side[0]], True)


def ladder(survey: Survey) -> Part:
    game, bench = survey.bounded, survey.bench
    turn = len(contenders(game) or game.sides)
    rungs: list[tuple[str, Lineup, Search, list[Bout]]] = []
    skipped = []
    pairs = [(Search(16), "random"), *((Search(n), f"search:{n // 2}") for n in BUDGETS)]
    for bot, weaker in pairs:
        others = Lineup.of(game, weaker)
        cost = survey.cost(_challenge(others, bot, 0)[0].bots)
        count = bench.size(cost, WORK, 0, 1200 if weaker == "random" else 300)
        name = f"{bot.__name__} against {others.named}"
        if count < FEWEST and rungs:
            skipped.append(
                Figure(name, None, note="not played: too slow, unless more games are asked for")
            )
        else:
            count = -(-max(count, FEWEST) // turn) * turn
            rungs.append((name, others, bot, bench.run(partial(_bout, others, bot), count)))
    questions = [
        Hypothesis([b.share - b.par for b in bouts], MARGIN, True, _unfinished(bouts) / len(bouts))
        for *_, bouts in rungs
    ]
    answers, figures = judged(questions, MARGIN), []
    for (name, *_, bouts), (edge, verdict) in zip(rungs, answers, strict=True):
        won = rate([bout.share for bout in bouts])
        said = (
            ("wins more" if edge.value > 0 else "wins less") if verdict.kind == DIFFERS else verdict
        )
        note = f"{len(bouts):,} games: {said}"
        figures.append(Figure(name, won, note=note, mark=won.value - edge.value))
    pays = [verdict.kind == DIFFERS and edge.value > 0 for edge, verdict in answers]
    first = f"{rungs[0][0]} wins {written(rate([bout.share for bout in rungs[0][3]]))}"
    part = Part(UNSURE, f"Can't tell whether thinking pays: {first}.", [*figures, *skipped])
    if any(pays):
        higher = [rung[0] for rung, pay in zip(rungs[1:], pays[1:], strict=True) if pay]
        more = f"Twice the thought still pays for {higher[-1]}." if higher else (
            "Can't tell whether twice the thought pays more."
        )  # fmt: skip
        part.verdict, part.text = CLEAN, f"Thinking pays: {first}. {more}"
    elif answers[0][1].kind == SAME:
        part.text = "A search does no better than random play."
        lineup, seed = _challenge(*rungs[0][1:3], 0)[0], game_seed(bench.seed, 0)
        moves = played(lineup, seed, bool).moves
        exhibit = Exhibit(lineup, seed, moves, 0, "A search against random play.")
        text = f"Thinking doesn't pay: {first}, within {100 * MARGIN:g} points of random play."
        part.findings = [Finding("no skill", "", text, exhibit)]
    every = [bout for *_, bouts in rungs for bout in bouts]
    part.basis = bench.basis(f"{len(every):,} games, seats rotated", "as named", _unfinished(every))
    part.limits = (
        "A search this small sees one round ahead at most, and neither bluffs nor reads bluffs. "
        "A draw counts as a shared win."
    )
    reading = "The dashed marks are what the weaker bot would win in that seat."
    part.plot = Dots("Skill ladder", "The stronger bot's share of wins", figures, reading)
    return part


def _unfinished(bouts: Sequence[Bout]) -> int:
    return sum(not bout.finished for bout in bouts)
