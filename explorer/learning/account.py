"""How good a bot became: trials on fresh seeds, which had no part in choosing it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from explorer.bots.learned.thinking import Thinker
from explorer.bots.search.thinking import HORIZON, PILOTS, Search
from explorer.engine import Bot, Game
from explorer.engine.play.aims import aim_of
from explorer.engine.play.random_bots import random_bot
from explorer.learning.own_bots import OwnBots
from explorer.learning.tournament import Pace
from explorer.learning.trials import FEWEST, Arena, Trial

FAST_FORM = "its fast form"
ENOUGH = 30  # games against each rival, below which the fast form stands in for a search
SEARCHES = (200, 50, 20)  # the iterations of the search bots that it may meet
Rivals = dict[str, tuple[Bot, float]]  # with the work that each adds to a game


def trials_of(
    bot: Bot,
    selves: Mapping[str, Bot],
    own: OwnBots,
    arena: Arena,
    pace: Pace,
    work: float,
    seed: Callable[[str], int],
    pruned: Bot | None = None,
) -> Iterator[Trial]:
    game = arena.game
    named = {"random": random_bot, **own.working, **selves}
    rivals: Rivals = {name: (rival, 0) for name, rival in named.items()}
    rivals |= _search(game, pace, 2 * work / (len(rivals) + 1))

    def meet(player: Bot, some: Rivals, work: float) -> Iterator[Trial]:
        for name, (rival, cost) in some.items():
            games = work / len(some) * (2 if cost else 1) / (pace.with_one(player) + cost)
            where = arena if name in selves or name == FAST_FORM else replace(arena, opening=0)
            if name not in own.failures:
                with own.guarding(name):
                    yield where.trial(player, rival, name, games, seed(name), alone=True)

    if not (fast := pruned or (bot.policy if isinstance(bot, Thinker) else None)):
        yield from meet(bot, rivals, work)
    elif not isinstance(bot, Thinker) or work / len(rivals) >= ENOUGH * pace.with_one(bot):
        yield from meet(bot, {**rivals, FAST_FORM: (fast, 0)}, work)
    else:
        name, rival = next(iter({**own.working, FAST_FORM: fast}.items()))
        yield from meet(bot, {name: (rival, 0)}, work / 2)
        yield from (replace(trial, fast=True) for trial in meet(fast, rivals, work))


def challenges_of(
    bot: Bot, is_fast: bool, own: OwnBots, arena: Arena, games: float, seed: Callable[[str], int]
) -> Iterator[Trial]:
    """Each of the game's bots among copies of this one. Rivals that are all alike may only get in
    each other's way, so to beat them says little. With two sides there is no difference."""
    if len(aim_of(arena.game).sides) > 2:
        for name, rival in (rivals := [*own.working.items()]):
            with own.guarding(name):
                trial = arena.trial(
                    rival, bot, name, games / len(rivals), seed(name), alone=True, challenge=True
                )
                yield replace(trial, fast=is_fast)


def _search(game: Game[Any], pace: Pace, work: float) -> Rivals:
    """The strongest search bot that `work` allows enough games against, if any."""
    if pace.odds is None:
        return {}
    line = pace.step * (4 + min(HORIZON, pace.game / pace.decision / 2))
    moves = pace.own_choices * max(1, len(aim_of(game).sides) - 1)
    for iterations in SEARCHES:
        if 2 * FEWEST * (cost := moves * (pace.odds + line * (iterations + PILOTS))) <= work:
            return {f"search:{iterations}": (Search(iterations), cost)}
    return {}
