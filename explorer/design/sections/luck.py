"""Luck: how much of winning comes from the deal, from skill, and from neither."""

from functools import partial
from typing import Any

from explorer.analysis.simulation.playing import Lineup, meets_chance
from explorer.analysis.statistics.estimates import Estimate, clipped, mean
from explorer.analysis.statistics.limits import SHARE
from explorer.bots.search.thinking import Search
from explorer.design.bench import Stopped, played
from explorer.design.handicaps import Careless
from explorer.design.results import CHANGE, MEASURED, UNSURE, Dots, Figure, Part, written
from explorer.design.sides import contenders
from explorer.design.survey import Survey
from explorer.design.worth import Worth
from explorer.engine import Bot, Game
from explorer.engine.play.aims import Aim
from explorer.engine.play.random_bots import RANDOM_BOTS
from explorer.engine.rules.streams import stream

# The weaker bot makes about SLIPS choices a game at random, so that a game does not look more
# skilful just for being long; but at most a share of CARELESS.
SLIPS, CARELESS = 5, 0.25
WORK = 1_500_000
REST = " The rest is not all the bots' whims: other choices also meet other dice and cards."
NO_GAP = (
    "Can't tell how much skill decides, as the bot did not clearly do better than a copy that "
    "makes some moves at random. Either the choices matter little, or it takes a better bot or "
    "more games to show that they do."
)
LIMITS = (
    "A wider gap between the bots would raise skill's share. Where choices change who gets which "
    "roll or card, that luck counts under Neither. Intervals are a bootstrap's."
)
RESAMPLES = 400
CLOSE = 0.15  # the width of an interval that needs no more games
Deal = tuple[list[list[float]], int, bool]  # worths by rotation and side; unfinished; any chance


def _rotations(game: Game[Any], aim: Aim, bot: Bot, careless: float) -> list[Lineup]:
    """The stronger bot on each side in turn. With no rivals: the stronger, then the weaker.

    Each rotation has other whims, or the bots' own dice would count as part of the deal.
    """
    sides, seats = contenders(aim) or [tuple(range(game.players)), ()], range(game.players)
    return [
        Lineup.of(game, [Careless(bot, careless * (seat not in side), whim) for seat in seats])
        for whim, side in enumerate(sides)
    ]


def _deal(lineups: list[Lineup], worth: Worth, seed: int, _: int, stopped: Stopped) -> Deal:
    game, games = lineups[0].game, [played(lineup, seed, stopped) for lineup in lineups]
    sides = contenders(worth.aim) or worth.aim.sides
    return (
        [[worth.to(side[0], each.outcome, each.scores) for side in sides] for each in games],
        sum(not each.outcome.finished for each in games),
        any(meets_chance(game, each.moves) for each in games),
    )


def variance_shares(wins: Any, dealt: bool) -> Any:
    """Deal, skill and neither, by a two-way analysis of variance of wins[deal, rotation, side]."""
    import numpy as np

    deals, rotations, _ = wins.shape
    wins = wins - wins.mean((0, 1))
    by_deal, by_rotation = wins.mean(1, keepdims=True), wins.mean(0, keepdims=True)
    rest = ((wins - by_deal - by_rotation) ** 2).sum() / ((deals - 1) * (rotations - 1))
    deal = (by_deal**2).sum() / (deals - 1) - rest / rotations
    skill = ((by_rotation**2).sum() - (rotations - 1) * rest / deals) / rotations
    parts = np.maximum([deal, skill, rest] if dealt else [0, skill, rest + deal], 0).round(12)
    return parts / parts.sum() if parts.sum() else np.full(3, np.nan)


def _estimates(wins: Any, dealt: bool, seed: int) -> list[Estimate]:
    """The shares of deal, skill and neither. There are none if every game ended alike."""
    import numpy as np

    shares, count = variance_shares(wins, dealt), len(wins)
    if np.isnan(shares[0]):
        return []
    rng = np.random.default_rng(stream(seed, "luck").getrandbits(64))
    again = [
        variance_shares(wins[rng.integers(count, size=count)], dealt) for _ in range(RESAMPLES)
    ]
    lows, highs = np.nanquantile(again, (0.025, 0.975), axis=0)
    return [
        clipped(Estimate(float(value), float(min(low, value)), float(max(high, value)), count), 1)
        for value, low, high in zip(shares, lows, highs, strict=True)
    ]


def luck(survey: Survey) -> Part:
    import numpy as np

    game, bench, bot, name = survey.bounded, survey.bench, survey.bot, survey.bot_name
    worth, rivals = Worth.of(survey), contenders(survey.aim)
    turns, result = len(rivals) or 2, "the score" if worth.by_score else "winning"
    if bot in RANDOM_BOTS.values():
        affordable = (n for n in (32, 16) if 100 * turns * survey.cost([Search(n)]) <= WORK)
        search = Search(next(affordable, 8))
        bot, name = search, search.__name__
    cost = turns * survey.cost([bot])
    careless = max(0.01, round(min(CARELESS, SLIPS * game.players / max(survey.choices, 1)), 2))
    task = partial(_deal, _rotations(game, survey.aim, bot, careless), worth)
    for deals in bench.in_lots(task, bench.size(cost, WORK, 8, 600), cost, 100):
        wins, dealt = np.array([deal[0] for deal in deals]), any(deal[2] for deal in deals)
        shares, count = _estimates(wins, dealt, bench.seed), len(deals)
        stronger = wins.diagonal(axis1=1, axis2=2).mean(1)
        gain = worth.question((stronger - wins.mean((1, 2))).tolist()).estimate()
        # With no choices there is no skill, whatever the bots.
        no_gap = bool(shares and survey.choices and gain.low <= 0)
        if not no_gap and all(each.high - each.low <= CLOSE for each in shares[:2]):
            break
    bots = f"{name}, against itself with {careless:.0%} of its moves at random"
    basis = bench.basis(f"{count:,} deals, {turns} times each", bots, sum(d[1] for d in deals))
    if not shares:
        return Part(MEASURED, "Every game had the same result, whatever the deal.", basis=basis)
    deal, skill, neither = shares
    deal = deal if dealt else Estimate(0.0, 0.0, 0.0, count)
    figures = [
        Figure("Deal", deal, note="the shuffles and the dice" if dealt else "nothing is dealt"),
        Figure(
            "Skill", skill, note="the bots showed no gap" if no_gap else "who had the stronger bot"
        ),
        Figure("Neither", neither, note="how the play happened to go"),
    ]
    plot = Dots("What decides the winner", f"Share of the variance in {result}", figures[:])
    if rivals and worth.by_score:
        figures.append(
            Figure(f"The stronger bot {worth.verb}", gain, CHANGE, f"{worth.unit} a game")
        )
    elif rivals:
        won, fair = mean(stronger.tolist(), SHARE), wins.mean()
        figures.append(Figure("The stronger bot wins", won, note=f"a fair share is {fair:.0%}"))
    if no_gap:
        return Part(UNSURE, NO_GAP, figures, basis=basis, limits=LIMITS)
    return Part(
        UNSURE if max(each.high - each.low for each in (deal, skill)) > 0.5 else MEASURED,
        f"Of the variance in {result}, the deal explains {written(deal)} and skill "
        f"{written(skill)}." + REST * dealt,
        figures,
        basis=basis,
        limits=LIMITS,
        plot=plot,
        facts={"deal": deal, "skill": skill},
    )
