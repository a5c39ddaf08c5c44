"""Finding a position just before a rule fires or refuses, in any game."""

from dataclasses import asdict
from itertools import count
from typing import Any, NamedTuple

from explorer.analysis.bots import any_move, bots_of, choice_of
from explorer.engine import CHANCE, REFEREE, Game, Move, Timeline
from explorer.engine.chance import stream
from explorer.engine.events import Event
from explorer.engine.node import Node
from explorer.engine.position import Position
from explorer.engine.wording import unknown

MAX_DECISIONS = 25_000
FIRST_SEED = 7 * 10**9  # far from the seeds that people play, whose deals it would give away


class Example(NamedTuple):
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
    past = node.position.past(REFEREE, node.parent.position if node.parent else None)
    return any(isinstance(event, Event) and event.rule == rule for event in past)


def find_example(game: Game[Any], rule: str) -> Example:
    """Search seeded games, random and by the game's bots. A ValueError if none shows the rule."""
    if rule not in (ids := [r.id for r in game.rules]):
        raise unknown("rule", rule, ids)
    if rule == "turn-limit":
        game = type(game)(**{**asdict(game.options), "turn_limit": 1})
    bots, spent, fallback = list(bots_of(game).values())[:-1], 0, None
    refuses = game.umpire.can_refuse(rule)
    for seed in count(FIRST_SEED):
        timeline, rng = game.start(seed), stream(seed, "example")
        if seed == FIRST_SEED and any(_cites(node, rule) for node in timeline.node.upward()):
            timeline.jump(timeline.root)  # the rule belongs to setting up
            return Example(timeline, None)
        players = [rng.choice(bots) if bots and seed % 2 else None for _ in range(game.players)]
        while (seat := timeline.actor) is not None and seat is not CHANCE:
            before, position = timeline.node, timeline.node.position
            if refuses and (move := _refused(position, rule)):
                return Example(timeline, move)
            if fallback is None and position.step_rule() == rule:
                fallback = timeline, before
            bot = players[seat]
            timeline.play(choice_of(bot, position, seed) if bot else any_move(position, rng))
            for node in timeline.node.upward():
                if node is before:
                    break
                if _cites(node, rule):
                    timeline.jump(before)
                    return Example(timeline, None)
            spent += 5 if bot else 1
            if spent > (MAX_DECISIONS // 10 if fallback else MAX_DECISIONS):
                if fallback:
                    fallback[0].jump(fallback[1])
                    return Example(fallback[0], None)
                games = seed - FIRST_SEED + 1
                raise ValueError(
                    f"The rule {rule} never came up in {games} games with these options."
                )
        spent += 1
    raise AssertionError
