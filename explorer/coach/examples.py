"""Finding a position just before a rule fires or refuses, in any game."""

from functools import partial
from itertools import chain, takewhile
from operator import is_not
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.what_if.variants import with_options
from explorer.bots.aimless import any_move
from explorer.bots.asking import choice_of
from explorer.engine import REFEREE, Bot, Game, Move, Timeline
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position, events_since, legal_move
from explorer.engine.play.timeline import play_out_on
from explorer.engine.rules.streams import stream
from explorer.text.wording import unknown

MAX_DECISIONS = 25_000
FIRST_SEED = 7 * 10**9  # far from the seeds that people play, whose deals it would give away


class RuleExample(NamedTuple):
    """A timeline stopped just before the rule acts. `refused` is the move to try, if it refuses."""

    timeline: Timeline
    refused: str | None


def _refused(position: Position, rule: str) -> Move | None:
    legal = set(position.legal())
    illegal = [move for move in position.candidates() if move not in legal]
    for move in illegal[:: 1 + len(illegal) // 25]:
        if [refusal.rule for refusal in position.judge(move)[1]] == [rule]:
            return move
    return None


def _cites(node: Node, rule: str) -> bool:
    since = node.parent.position if node.parent else None
    return any(event.rule == rule for event in events_since(node.position, REFEREE, since))


def _choice(players: list[Bot | None], rng: Random, seed: int, position: Position) -> Move:
    bot = players[position.actor or 0]
    return legal_move(position, choice_of(bot, position, seed)) if bot else any_move(position, rng)


def _search(game: Game[Any], rule: str, budget: int) -> RuleExample | None:
    bots, refuses = list(game.bots().values()), game.umpire.can_refuse(rule)
    asked: tuple[Timeline, Node] | None = None  # a rule may only ever be a decision's own
    seed = FIRST_SEED
    while budget > 0:
        timeline, rng = game.start(seed), stream(seed, "example")
        if seed == FIRST_SEED and any(_cites(node, rule) for node in timeline.node.upward()):
            timeline.jump(timeline.root)  # the rule belongs to setting up
            return RuleExample(timeline, None)
        players = [rng.choice(bots) if bots and seed % 2 else None for _ in range(game.players)]
        before, choose = timeline.node, partial(_choice, players, rng, seed)
        for position, _ in chain(play_out_on(timeline, choose), [(None, None)]):
            since = takewhile(partial(is_not, before), timeline.node.upward())
            if any(_cites(node, rule) for node in since):
                timeline.jump(before)
                return RuleExample(timeline, None)
            if position is None or budget <= 0:
                break
            before = timeline.node
            if refuses and (move := _refused(position, rule)):
                return RuleExample(timeline, move)
            if asked is None and position.step_rule() == rule:
                asked, budget = (timeline, before), min(budget, MAX_DECISIONS // 10)
            budget -= 5 if players[position.actor or 0] else 1
        seed, budget = seed + 1, budget - 1
    if asked is None:
        return None
    asked[0].jump(asked[1])
    return RuleExample(asked[0], None)


def find_example(game: Game[Any], rule: str) -> RuleExample:
    """Search seeded games, random and by the game's bots. A ValueError if none shows the rule.

    Where these options seem to rule it out, the example is a game with the default ones.
    """
    if rule not in (ids := [r.id for r in game.rules]):
        raise unknown("rule", rule, ids)
    if rule == "turn-limit":
        game = with_options(game, turn_limit=1)
    usual = type(game)()
    if all(r.id != rule for r in usual.rules):  # only these options have the rule
        usual = game
    example = _search(game, rule, MAX_DECISIONS // 5) if game.options != usual.options else None
    example = example or _search(usual, rule, MAX_DECISIONS)
    if example is None:
        raise ValueError(f"The rule {rule} never came up in the games that were searched.")
    return example
