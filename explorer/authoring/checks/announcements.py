"""Checks on what rules tell about hidden cards without showing them."""

from collections.abc import Sequence
from random import Random
from typing import Any

from explorer.authoring.checks.faults import Fault, at
from explorer.authoring.checks.playouts import Reach, nodes_of
from explorer.components import Hands
from explorer.engine import CHANCE, SPECTATOR, Game, Move, Timeline, View, seat_name
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position, legal_move, observed
from explorer.engine.play.table_position import TablePosition
from explorer.engine.rules.marks import declared
from explorer.engine.rules.streams import stream
from explorer.system.source_lines import SourceLine

DECISIONS, WORLDS = 12, 3  # a game, and a decision
EARLY_STEPS = 40  # later histories are slow to sample
UNTOLD = (
    'So the odds miss something that the game tells. If its class says odds="told", remove that. '
    "Otherwise see that the rules keep every secret as a card on the table or in a field of s, "
    "and never on self or in a global."
)


def public_duties(timeline: Timeline) -> None:
    """What an obligation tells everyone must not itself depend on hidden cards."""
    game, rng = timeline.game, stream(timeline.seed, "duties")
    made = [node for node in nodes_of(timeline)[1:] if node.move and node.move.kind != "chance"]
    for node in rng.sample(made, min(DECISIONS, len(made))) if game.umpire.duties else ():
        assert node.parent and node.move
        real = node.parent.position
        view = View[Any](real, SPECTATOR)
        told: list[set[tuple[str, str, object]]] = []
        for world in (real, *(view.imagine(view.belief().sample(rng)) for _ in range(WORLDS))):
            assert isinstance(world, TablePosition) and world.actor is not None
            claims = game.umpire.claims(world.state, world.actor, node.move)
            told.append({(rule, must.zone, must.cards) for rule, must in claims})
        if odd := set.union(*told) - set.intersection(*told):
            rule = min(rule for rule, _, _ in odd)
            raise Fault(
                f"A leak: whether {rule} binds a player depends on hidden cards, and the odds "
                "would tell everyone. An @obliges rule may read only what is public. For a rule "
                "that reads the player's own hand, use @forbids.",
                at(timeline, node),
                _line_of(game, rule),
            )


def _line_of(game: Game[Any], rule: str) -> SourceLine | None:
    marked = declared(type(game)).items()
    name = next(name for name, marks in marked if "rule" in marks and marks["rule"].id == rule)
    return SourceLine.defining(getattr(game, name))


def blind_seats(played: Sequence[Timeline]) -> str:
    """A warning if a seat never sees a card of its own hand when it decides."""
    for seat in range(played[0].game.players):
        hand = f"hand {seat}"
        if isinstance(getattr(played[0].game, "hand", None), Hands):  # it says who sees them
            break
        positions = (node.position for timeline in played for node in timeline.line())
        turns = (p for p in positions if p.actor == seat and hand in p.zones())
        cards = [card for position in turns for card in position.known_to(seat).cards(hand)]
        if cards and not any(card.face for card in cards):
            return f"{seat_name(seat)} plays without seeing {hand}. Should it have seen_by=seat?"
    return ""


def untold(played: Sequence[Timeline], reach: Reach) -> str:
    """A warning if the odds allow a deal with which the game could not have gone as it did."""
    for timeline in played:
        nodes, rng = timeline.line()[:EARLY_STEPS], stream(timeline.seed, "untold")
        nodes = [node for node in nodes if reach.covers(timeline, node)]
        for node in nodes[1 :: 1 + len(nodes) // 8]:
            if not _could_have_been(node.position, rng):
                return (
                    "The odds allow a deal with which this game could not have been played "
                    f"({at(timeline, node)}). {UNTOLD}"
                )
    return ""


def _could_have_been(real: Position, rng: Random) -> bool:
    other = real.game.opening()
    try:
        line = iter(View[Any](real, SPECTATOR)._any_line(rng))

        def choose(position: Position) -> Move | None:
            move = next(line, None)
            return legal_move(position, move) if move and position.actor is not CHANCE else move

        finish(play_out(other, choose))
    except Exception:  # the rules met a deal that they would not have come to
        return False
    return observed(other, SPECTATOR) == observed(real, SPECTATOR)
