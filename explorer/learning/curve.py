"""The learning curve, and whether it still rises."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import hypot

from explorer.analysis.statistics.estimates import Z
from explorer.bots.learned.policy import Policy
from explorer.engine.play.random_bots import random_bot
from explorer.learning.bot import Point
from explorer.learning.own_bots import OwnBots
from explorer.learning.trials import WINS, Arena, Trial
from explorer.text.wording import counted

SMALL_GAIN = 0.03  # of the wins, below which it has stopped improving


class Curve:
    """`selves` has the bot at each of the `points`."""

    def __init__(self, seed: Callable[..., int], own: OwnBots) -> None:
        self._seed, self._own, self.selves = seed, own, list[Policy]()
        self.points: tuple[Point, ...] = ()

    def add(self, learned: int, bot: Policy, mirror: Arena, games: int) -> None:
        """After so many games `learned`. The yardstick is only watched, and teaches nothing."""
        before = None
        if self.points:
            then, seed = self.points[-1].games, self._seed("check", self.points[-1].games)
            before = mirror.trial(bot, self.selves[-1], _itself(then), games * 2 / 3, seed)
        points = None
        while not points:
            name, yardstick = next(iter({**self._own.working, "random": random_bot}.items()))
            meet = partial(
                replace(mirror, opening=0).trial,
                rival=yardstick,
                name=name,
                seed=self._seed("curve"),
            )
            with self._own.guarding(name):  # if it fails, every point meets the next yardstick
                old = [
                    point
                    if point.yardstick.rival == name
                    else point._replace(yardstick=meet(own, games=point.yardstick.result.games))
                    for point, own in zip(self.points, self.selves, strict=True)
                ]
                points = (*old, Point(learned, meet(bot, games=games // 2), before))
        self.selves.append(bot)
        self.points = points

    @property
    def gains(self) -> list[Trial]:
        return [point.earlier for point in self.points if point.earlier]

    @property
    def settled(self) -> bool:
        """Whether its last two spells surely brought little. A slow starter gets one more."""
        trials = self.gains
        if len(trials) < (3 if any(trial.better for trial in trials[:-2]) else 4):
            return False
        a, b = trials[-2:]
        small = SMALL_GAIN * (1 if a.unit == WINS else sum(trial.edge for trial in trials))
        return (max(0, a.edge) + max(0, b.edge) + Z * hypot(a.error, b.error)) / 2 <= small

    def halfway_to(self, games: int) -> dict[str, Policy]:
        """By its name, the last bot with at most half of these games, if there is one."""
        pairs = zip(self.points, self.selves, strict=True)
        return dict([(_itself(p.games), bot) for p, bot in pairs if 2 * p.games <= games + 1][-1:])


def _itself(games: int) -> str:
    return f"itself after {counted(games, 'game')}" if games else "itself untrained"
