"""The skill ladder: whether thinking pays, and whether thinking twice as long still does."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.analysis.statistics.estimates import Estimate, rate
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, judged
from explorer.bots.search.thinking import Search
from explorer.design.bench import MARGIN, Stopped, played, stretched
from explorer.design.handicaps import seated
from explorer.design.results import CHANGE, CLEAN, UNSURE, Dots, Exhibit, Figure, Finding, Part
from explorer.design.sides import contenders
from explorer.design.survey import Survey
from explorer.design.worth import Worth
from explorer.engine.play.aims import Aim

BUDGETS = (8, 16, 32, 64)
WORK = 2_000_000  # a rung
FEWEST = 8  # games in a rung
TELLING = 40  # games that make a higher rung worth playing, in a report of the usual size


class Bout(NamedTuple):
    share: float
    gain: float  # over a fair share or, where there is none, over the weaker bot on the same deal
    finished: bool


def _challenge(others: Lineup, aim: Aim, bot: Search, unit: int) -> tuple[Lineup, Sequence[int]]:
    sides = contenders(aim) or aim.sides
    side = sides[unit % len(sides)]
    return seated(others, side, bot, bot.__name__), side


def _bout(others: Lineup, worth: Worth, bot: Search, seed: int, unit: int, stop: Stopped) -> Bout:
    aim = worth.aim
    lineup, (seat, *_) = _challenge(others, aim, bot, unit)
    outcome, scores, *_ = played(lineup, seed, stop)
    if contenders(aim) and not aim.dealt:
        par = worth.even(seat, outcome, scores)
    else:
        weaker = played(others, seed, stop)
        par = worth.to(seat, weaker.outcome, weaker.scores)
    share = aim.shares(outcome, split_draws=True)[seat]
    return Bout(share, worth.to(seat, outcome, scores) - par, outcome.finished)


def _rung(name: str, bouts: Sequence[Bout], gain: Estimate, said: object, worth: Worth) -> Figure:
    note = f"{len(bouts):,} games: {said}"
    if worth.by_score:
        unit = worth.unit + " saved" * worth.is_saving
        return Figure(name, gain, CHANGE, note, mark=0, unit=unit)
    won = rate([bout.share for bout in bouts])
    return Figure(name, won, note=note, mark=won.value - gain.value)


def ladder(survey: Survey) -> Part:
    game, bench, aim, worth = survey.bounded, survey.bench, survey.aim, Worth.of(survey)
    turn, verb = len(contenders(aim) or aim.sides), worth.verb
    rungs: list[tuple[str, Lineup, Search, list[Bout]]] = []
    skipped, rivals = [], bool(contenders(aim))  # without rivals, each bot plays whole games
    pairs = [(Search(16), "random"), *((Search(n), f"search:{n // 2}") for n in BUDGETS)]
    for bot, weaker in pairs:
        others = Lineup.of(game, weaker)
        cost = survey.cost(_challenge(others, aim, bot, 0)[0].bots)
        count = bench.size(cost, WORK, 0, 1200 if weaker == "random" else 300)
        name = f"{bot.__name__} against {others.named}"
        if rungs and count < max(FEWEST, TELLING * min(1, bench.effort)):
            skipped.append(
                Figure(name, None, note="not played: too slow, unless more games are asked for")
            )
        else:
            count = -(-max(count, FEWEST) // turn) * turn
            task = partial(_bout, others, worth, bot)
            for bouts in bench.in_lots(task, count, cost, TELLING // 2, turn):
                if stretched(worth.question([bout.gain for bout in bouts]).estimate()).low > 0:
                    break
            rungs.append((name, others, bot, bouts))
    questions = [
        worth.question([bout.gain for bout in bouts], _unfinished(bouts) / len(bouts))
        for *_, bouts in rungs
    ]
    answers, figures = judged(questions, MARGIN), []
    for (name, *_, bouts), (edge, verdict) in zip(rungs, answers, strict=True):
        differs = f"{verb} {'more' if edge.value > 0 else 'less'}"
        figures.append(
            _rung(name, bouts, edge, differs if verdict.kind == DIFFERS else verdict, worth)
        )
    pays = [verdict.kind == DIFFERS and edge.value > 0 for edge, verdict in answers]
    who = rungs[0][0] if rivals else rungs[0][2].__name__
    first = f"{who} {verb} {figures[0]._replace(unit=worth.score_unit).text}"
    if not rivals:
        theirs = "" if worth.by_score else f"{figures[0].mark:.0%} for "
        first += f", compared with {theirs}random play"
    elif not worth.by_score and len(aim.sides) != 2:
        first += f", where random play wins {figures[0].mark:.0%}"
    won = fmean(bout.share for bout in rungs[0][3])
    part = Part(UNSURE, f"Can't tell whether thinking pays: {first}.", [*figures, *skipped])
    if any(pays):
        higher = [rung[0] for rung, pay in zip(rungs[1:], pays[1:], strict=True) if pay]
        more = f"Twice the thought still pays for {higher[-1]}." if higher else (
            "Can't tell whether twice the thought pays more."
        )  # fmt: skip
        part.verdict, part.text = CLEAN, f"Thinking pays: {first}. {more}"
    elif aim.cooperative and not worth.by_score and not MARGIN < won < 1 - MARGIN:
        part.text += f" A game that is nearly always {'won' if won > 0.5 else 'lost'} hides skill."
    elif answers[0][1].kind == SAME:
        part.text = "A search does no better than random play."
        lineup, seed = _challenge(rungs[0][1], aim, rungs[0][2], 0)[0], game_seed(bench.seed, 0)
        moves = played(lineup, seed, bool).moves
        caption = "A search against random play." if rivals else "A game that the search played."
        exhibit = Exhibit(lineup, seed, moves, 0, caption)
        within = worth.amount(answers[0][1].margin)
        text = f"Thinking doesn't pay: {first}, within {within} of random play."
        part.findings = [Finding("no skill", "", text, exhibit)]
    every = [bout for *_, bouts in rungs for bout in bouts]
    how = "seats rotated" if rivals else "each played by both bots on the same deal"
    part.basis = bench.basis(f"{len(every):,} games, {how}", "as named", _unfinished(every))
    part.limits = (
        "A search this small sees one round ahead at most, and neither bluffs nor reads bluffs. "
        "A draw counts as a shared win."
    )
    where = "in that seat" if rivals else "on the same deals"
    reading = f"The dashed marks are what the weaker bot would win {where}."
    axis = f"{worth.gain}, in {worth.unit}" if worth.by_score else "share of wins"
    part.plot = Dots("Skill ladder", f"The stronger bot's {axis}", figures, reading)
    return part


def _unfinished(bouts: Sequence[Bout]) -> int:
    return sum(not bout.finished for bout in bouts)
