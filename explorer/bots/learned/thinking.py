"""Searches that stand on a network. Each stops after an amount of work, never of time."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from explorer.bots.learned.policy import Policy, drawn
from explorer.bots.learned.race import Race
from explorer.bots.learned.rewards import Rewards
from explorer.bots.learned.sealed.mixing import best_mix
from explorer.bots.search.thinking import Thinking
from explorer.engine import CHANCE, Move, View
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position, after

FEWEST, WIDEST = 4, 24  # moves that a look ahead compares, as its effort allows
FIRST_WORLD = 0.4  # the share of that effort after which no more are taken up
FARTHEST = 40  # decisions in it
LINE_STEPS = 4  # the cost of starting a line, in random steps
PAIR_CHOICES = 1.5  # the network values a pair of secret moves, and may move for the rival
RECALL, RECALL_STEPS = 500, 4  # the work and the steps for each past decision, to rebuild a round
FOR_PAIRS = 0.8  # the share of the effort that is left after the odds and the equilibrium
CARDS = 150  # and the work that hidden cards add to that


@dataclass(frozen=True, eq=False)
class Thinker:
    """`effort` is the work for one move. A random step costs `step`, and the network's `choice`."""

    policy: Policy
    lead_worth: float
    effort: float
    step: float
    choice: float
    method: ClassVar[str]

    def __call__(self, view: View[Any], rng: Random) -> Move:
        legal = view.legal()
        if len(legal) < 2:
            return self.policy(view, rng)
        if self.policy.layout.are_secret(legal):
            # The network draws first, so that their games differ only where it mixes.
            usual, luck = self.policy(view, rng), Random(rng.random())
            mix = self.mix(view, luck)
            return [*mix][drawn([*mix.values()], luck)] if mix else usual
        return self._open_move(view, legal, rng)

    def _open_move(self, view: View[Any], legal: Sequence[Move], rng: Random) -> Move:
        priorities = dict(zip(legal, self.policy.priorities(view, legal).tolist(), strict=True))
        ranked = sorted(legal, key=priorities.__getitem__, reverse=True)
        return self._best(view, {move: priorities[move] for move in ranked}, Random(rng.random()))

    def _best(self, view: View[Any], ranked: dict[Move, float], rng: Random) -> Move:
        raise NotImplementedError

    def mix(self, view: View[Any], rng: Random) -> dict[Move, float]:
        """The chances of secret moves, which must stay mixed. With none, the network moves."""
        rewards = Rewards(view.game)
        if not (rewards.is_a_duel and view._has_a_past):
            return {}

        def worth(line: Position, luck: float) -> float:
            return self._worth(line, view.seat, rewards, luck)

        left = FOR_PAIRS * self.effort - (RECALL + RECALL_STEPS * self.step) * view._decisions
        pairs = int(left / (PAIR_CHOICES * self.choice + LINE_STEPS * self.step))
        return best_mix(view, self.policy, worth, pairs, rng)

    def _worth(self, line: Position, seat: int, rewards: Rewards, luck: float) -> float:
        dice, whims, stop = Random(luck), Random(luck + 1), line.decisions + FARTHEST

        def choose(position: Position) -> Move | None:
            if (actor := position.actor or 0) is CHANCE:
                return position.draw(dice)
            if position.decisions >= stop or (actor == seat and len(position.legal()) > 1):
                return None
            return self.policy(View(position, actor), whims)

        finish(play_out(line, choose))
        worth = rewards.paid(line.outcome, line.scores(), seat, self.lead_worth)
        return worth if line.outcome else worth + self.policy.value(View(line, seat))


class Mixer(Thinker):
    """Looks ahead only at secret choices."""

    method = "a network's priorities, with a look ahead at secret choices"

    def _open_move(self, view: View[Any], legal: Sequence[Move], rng: Random) -> Move:
        return self.policy(view, rng)


class TreeSearch(Thinker):
    """The search bot, which takes the moves in the network's order and keeps its favourite
    unless another does clearly better."""

    method = "a tree search in the order of a network's priorities"

    def _best(self, view: View[Any], ranked: dict[Move, float], rng: Random) -> Move:
        thinking, lines = Thinking(view, list(ranked), rng, self.policy), 0
        each = self.choice if thinking.guide else self.step
        branch = LINE_STEPS * self.step + (CARDS if thinking.cards else 0)
        while (
            not lines
            or each * thinking.steps + branch * (thinking.reached + lines / 4) < self.effort
        ):
            lines += 1
            if thinking.iterate():
                break
        return thinking.best()


class LookAhead(Thinker):
    """Plays each promising move on to the seat's next choice, and takes the network's value there.

    Every move meets the same worlds and the same luck. After each world the worst drop out.
    """

    method = "a look ahead to its next turn, valued by a network"

    def _best(self, view: View[Any], ranked: dict[Move, float], rng: Random) -> Move:
        rewards, race = Rewards(view.game), Race(dict([*ranked.items()][:WIDEST]))
        spent = 0.0
        while len(race.racing) > 1 and spent < self.effort:
            world = view.imagine(view.belief().sample(rng) if view.has_secrets else {})
            luck, worths = rng.random(), list[float]()
            for move in race.racing:
                if not race.worlds and len(worths) >= FEWEST and spent > self.effort * FIRST_WORLD:
                    break
                worths.append(self._worth(line := after(world, move), view.seat, rewards, luck))
                spent += self.choice * (line.decisions - world.decisions + 1)
                spent += LINE_STEPS * self.step
            race.add(worths)
        return race.racing[0]
