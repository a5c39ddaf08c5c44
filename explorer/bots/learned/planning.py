"""A search for games of one side or two that hide nothing and have no luck.

It is the tree search of AlphaGo (Silver and others, 2016): the network's odds say where to look,
and a new position is worth a mix of the network's value and the end of one random game.
"""

from math import inf, log, sqrt
from random import Random
from typing import Any

import numpy as np

from explorer.bots.learned.effects import hides_nothing
from explorer.bots.learned.rewards import Rewards
from explorer.bots.learned.thinking import Thinker
from explorer.engine import CHANCE, Move, View
from explorer.engine.play.aims import aim_of, scores_tell_more
from explorer.engine.play.play_out import finish, play_out, until
from explorer.engine.play.position import Position, after

CURIOSITY, HEAT, EVEN = 1.0, 1.5, 0.1  # the last is the share of the odds that is spread evenly
UNTRIED = 0.2  # by which an untried move is taken to be worse than the mean
RANDOM, FARTHEST = 0.35, 60  # a random game's share of a position's worth, and its decisions
FORCED, DEEPEST = 20, 60  # steps in a row without a choice, and choices in a line
DOUBT, TRUST = 0.5, 0.02  # of the mean of one line, and the worth of a point of log odds
GLANCE = 0.6  # the work of a value alone, beside that of a choice


class Node:
    """A position with a choice, or an end. `worth` is the mean so far, to the searching side."""

    __slots__ = (
        "after",
        "is_sure",
        "lines",
        "moves",
        "odds",
        "position",
        "sign",
        "victor",
        "worth",
    )

    def __init__(self, position: Position, sign: int, worth: float) -> None:
        self.position, self.sign, self.worth, self.lines = position, sign, worth, 1
        self.is_sure, self.victor = position.actor is None, 0  # the sign of the side that must win
        self.moves, self.odds, self.after = list[Move](), list[float](), list[Node]()

    def promising(self) -> "Node | None":
        """None for the next move that has not been tried."""
        reach, best, most = CURIOSITY * sqrt(self.lines), None, -inf
        if len(self.after) < len(self.moves):
            most = self.sign * self.worth - UNTRIED + reach * self.odds[len(self.after)]
        for node, odds in zip(self.after, self.odds, strict=False):
            promise = self.sign * node.worth + (not node.is_sure) * reach * odds / (1 + node.lines)
            if promise > most and node.victor != -self.sign:
                best, most = node, promise
        return best

    def take(self, worth: float, through: "Node") -> float:
        """What a line has brought, and what it brings to the node before."""
        self.lines += 1
        self.worth += (worth - self.worth) / self.lines
        if through.victor != self.sign:
            ends = [node for node in self.after if node.is_sure] if through.is_sure else []
            if len(ends) < len(self.moves):
                return worth
            through = max(ends, key=lambda node: self.sign * node.worth)
        self.is_sure, self.worth, self.victor = True, through.worth, through.victor
        return self.worth


class Planner(Thinker):
    method = "a tree search that a network guides and values"

    def _best(self, view: View[Any], ranked: dict[Move, float], rng: Random) -> Move:
        if not hides_nothing(view.game):  # it has been seated at a variant
            return next(iter(ranked))
        tree = Tree(self, view, ranked, rng)
        while not tree.root.after or (tree.spent < self.effort and not tree.root.is_sure):
            tree.grow()
        return tree.best()


class Tree:
    def __init__(
        self, bot: Thinker, view: View[Any], ranked: dict[Move, float], rng: Random
    ) -> None:
        self._bot, self._seat, self._rng, self.spent = bot, view.seat, rng, 0.0
        self._aim, self._rewards = (aim := aim_of(view.game)), Rewards(view.game)
        self._a_win_is_best = not (aim.for_score and scores_tell_more(aim.usual_ends()))
        self._endings = 3  # random games that ended, less those that did not
        start = view.imagine({})
        self.root = Node(start, 1, self._paid(start) + bot.policy.value(view))
        self._offer(self.root, list(ranked), np.array([*ranked.values()]))

    def _paid(self, position: Position) -> float:
        return self._rewards.paid(
            position.outcome, position.scores(), self._seat, self._bot.lead_worth
        )

    def _offer(self, node: Node, legal: list[Move], priorities: Any) -> None:
        order = np.argsort(-priorities, kind="stable")
        weights = np.exp((priorities[order] - priorities.max()) / HEAT)
        node.odds = ((1 - EVEN) * weights / weights.sum() + EVEN / len(legal)).tolist()
        node.moves = [legal[place] for place in order]

    def _reach(self, node: Node) -> Node:
        """By its next untried move, and on to a choice. Any luck is drawn once."""
        line, bot, rng = after(node.position, node.moves[len(node.after)]), self._bot, self._rng

        def forced(at: Position) -> Move | None:
            return at.random_move(rng) if at.actor is CHANCE or len(at.legal()) < 2 else None

        finish(play_out(line, until(line.decisions + FORCED, forced), forced))
        self.spent += bot.step * (2 + line.decisions - node.position.decisions)
        if line.actor is None:
            end = Node(line, 1, self._paid(line))
            if self._a_win_is_best and line.outcome and line.outcome.winners:
                share = self._aim.shares(line.outcome)[self._seat]
                end.victor = (share == 1) - (share == 0)
            return end
        sign = 1 if line.actor in self._aim.side_of(self._seat) else -1
        worth = self._paid(line) + sign * bot.policy.value(View(line, line.actor))
        self.spent += GLANCE * bot.choice
        if self._endings > 0:
            on = line.copy()
            finish(play_out(on, until(on.decisions + FARTHEST, lambda at: at.random_move(rng))))
            self.spent += bot.step * (on.decisions - line.decisions)
            self._endings += 1 if on.outcome else -1
            worth += RANDOM * (self._paid(on) - worth) * bool(on.outcome)
        return Node(line, sign, worth)

    def grow(self) -> None:
        """Follow one line to a new position."""
        path = [node := self.root]
        while len(path) < DEEPEST and not node.is_sure:
            if not node.moves:
                view = View[Any](node.position, node.position.actor or 0)
                legal = view.legal()
                self._offer(node, legal, self._bot.policy.priorities(view, legal))
                self.spent += self._bot.choice
            if not (known := node.promising()):
                node.after.append(new := self._reach(node))
                path.append(node := new)
                break
            path.append(node := known)
        worth, self.spent = node.worth, self.spent + 5 * len(path)
        for earlier, later in zip(path[-2::-1], path[::-1], strict=False):
            worth = earlier.take(worth, later)

    def best(self) -> Move:
        root = self.root

        def merit(place: int) -> tuple[int, float]:
            node = root.after[place]
            doubt = 0 if node.is_sure else DOUBT / sqrt(node.lines) - TRUST * log(root.odds[place])
            return node.victor, node.worth - doubt

        place = max(range(len(root.after)), key=merit)
        is_lost = root.after[place].victor < 0 and len(root.after) < len(root.moves)
        return root.moves[len(root.after) if is_lost else place]
