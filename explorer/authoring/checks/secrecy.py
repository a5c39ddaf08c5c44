"""Checks that nothing hidden from a seat reaches it, and that its worlds are sound."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from explorer.analysis.trees.tree import played_tree
from explorer.analysis.what_if.replay import way_to
from explorer.authoring.checks.announcements import public_duties
from explorer.authoring.checks.faults import Fault, at
from explorer.authoring.checks.leaks import leak
from explorer.authoring.checks.playouts import MAX_DECISIONS, nodes_of, some_decisions, viewers
from explorer.authoring.checks.shortest import each
from explorer.bots.aimless import wandering
from explorer.bots.asking import choice_of
from explorer.bots.lookup import bots_of
from explorer.engine import CHANCE, REFEREE, Game, Move, Timeline, View, seat_name
from explorer.engine.narration.redaction import concealed
from explorer.engine.play.node import Node
from explorer.engine.play.play_out import finish, play_out, until
from explorer.engine.play.position import Position, chance_outcome
from explorer.engine.rules.moves import chance_move
from explorer.engine.rules.streams import stream

SWAPS = 6  # a game


def _at_a_glance(position: Position, viewer: int, since: Position | None) -> dict[str, object]:
    view: View[Any] = View(position, viewer)
    return {
        "log": list(position.known_to(viewer).past(since)),
        "public state": vars(view.state),
        "turn": (view.actor, view.prompt if view.actor is not CHANCE else "", view.outcome),
        "scores": view.scores,
        "cards": dict(view.zones),
    }


def _choices(node: Node, viewer: int) -> dict[str, object]:
    view = View[Any](node.position, viewer)
    return {"moves": (view.legal(), view.candidates())}


def _in_depth(node: Node, viewer: int) -> dict[str, object]:
    game, timeline = node.position.game, _alone(node)
    view = timeline.view(viewer)
    offered = view.candidates()
    facts: dict[str, object] = {
        "board": game.board(view).svg(),
        "refusals": [view.why_not(move) for move in ["", *offered[:: 1 + len(offered) // 20]]],
        "beliefs": [view.belief().odds(zone) for zone in view.zones],
        "tree": [(t.label, t.tip, t.actor) for t in played_tree(timeline, viewer).walk()],
    }
    if viewer == view.actor:
        facts["bots' moves"] = [choice_of(bot, node.position, 0) for bot in bots_of(game).values()]
    return facts


def _swap(nodes: list[Node], rng: Random) -> tuple[int, Move, dict[str, str]] | None:
    """A hidden outcome or secret move of a game, another in its place, and the faces swapped."""
    hidden = [i for i, node in enumerate(nodes) if node.move and node.move.secret]
    if not hidden:
        return None
    i = rng.choice(hidden)
    move, position = nodes[i].move, nodes[i - 1].position
    if move is None:
        return None
    if position.actor is CHANCE and move not in position.legal():  # a whole shuffle
        order = list(move.parts)
        a = int(len(order) * rng.random() ** 3)  # the top cards are the likeliest to matter
        b = rng.choice([place for place, name in enumerate(order) if name != order[a]] or [a])
        order[a], order[b] = order[b], order[a]
        other, pair = chance_move(order, True), (order[a], order[b])
    else:
        other = rng.choice([m for m in position.legal() if concealed(m) == concealed(move)])
        pair = (str(move.card or move), str(other.card or other))
    return i, other, {pair[0]: pair[1], pair[1]: pair[0]}


def _replayed(node: Node, move: Move, swap: dict[str, str]) -> Node | None:
    """The same move in the other world or, if that can't be, the one with the swapped card."""
    position = node.position
    if (position.actor is CHANCE) != (move.kind == "chance"):
        return None
    if position.actor is not CHANCE:
        legal = position.legal()
        face = swap.get(str(move.card))
        twins = (m for m in legal if m.kind == move.kind and m.card and m.card.face == face)
        found = move if move in legal else next(twins, None)
        return node.after(found) if found else None
    names = list(move.parts)
    once = (
        [*names[: names.index(old)], new, *names[names.index(old) + 1 :]]
        for old, new in swap.items()
        if old in names
    )
    for outcome in (names, *once):
        try:
            return node.after(chance_outcome(position, outcome))
        except ValueError:
            continue
    return None


def _twins(nodes: list[Node], rng: Random) -> Iterator[tuple[Node, Node]]:
    """Nodes of a game beside those of the same game with two hidden cards swapped."""
    swapped = _swap(nodes, rng)
    if swapped is None or swapped[1] == nodes[swapped[0]].move:
        return
    start, move, swap = swapped
    twin: Node | None = nodes[start - 1].after(move)
    for node, later in zip(nodes[start:], [*nodes[start + 1 :], None], strict=True):
        if twin is None:
            return
        yield node, twin
        twin = _replayed(twin, later.move, swap) if later and later.move else None


def _compare(
    facts: Callable[[Node, int], dict[str, object]],
    pair: tuple[Node, Node],
    who: int,
    game: Timeline,
) -> None:
    real, other = facts(pair[0], who), facts(pair[1], who)
    for name in real:
        if real[name] != other.get(name):
            raise leak(name, real[name], other.get(name), who, game, pair[0])


def _unseen_swap(timeline: Timeline, rng: Random) -> int:
    blind, alike = viewers(timeline.game), []
    for pair in _twins(nodes_of(timeline), rng):
        for viewer in blind[:]:
            real, other = (list(n.position.known_to(viewer).acts(_before(n))) for n in pair)
            if real != other:
                blind.remove(viewer)
                continue
            _compare(lambda n, v: _at_a_glance(n.position, v, _before(n)), pair, viewer, timeline)
            if pair[0].position.actor is not CHANCE:
                alike.append((pair, viewer))
        if not blind:
            break
    acting = [(pair, viewer) for pair, viewer in alike if viewer == pair[0].position.actor]
    for pair, viewer in (rng.choice(found) for found in (alike, acting) if found):
        _compare(_choices, pair, viewer, timeline)
        _compare(_in_depth, pair, viewer, timeline)
    return len(alike)


def _before(node: Node) -> Position | None:
    return node.parent.position if node.parent else None


def _alone(node: Node) -> Timeline:
    """A timeline of just the way to a node, with no other branches and no future."""
    first, *rest = way_to(node)
    copy = Node(first.position, None, None)
    timeline = Timeline(node.position.game, 0, root=copy)
    for old in rest:
        copy = Node(old.position, copy, old.move)
    timeline.jump(copy)
    return timeline


def no_leaks(game: Game[Any], played: Sequence[Timeline]) -> str:
    """Swapping cards that a seat never saw changes nothing that it is given."""

    def swaps(timeline: Timeline) -> int:
        rngs = (stream(timeline.seed, "swap", i) for i in range(SWAPS))
        try:
            return sum(_unseen_swap(timeline, rng) for rng in rngs)
        except ValueError:  # a tree or a bot met a move that rests on unseen cards
            _worlds(timeline)
            raise

    each(public_duties, played, 10)
    return f"{sum(each(swaps, played, 10))} pairs of views compared."


def sound_worlds(game: Game[Any], played: Sequence[Timeline]) -> str:
    """The truth is always possible, and every sampled world looks the same and plays on."""
    return f"{sum(each(_worlds, played, 10))} sampled worlds played out."


def _worlds(timeline: Timeline) -> int:
    rng, nodes = stream(timeline.seed, "worlds"), list(some_decisions(timeline, 4))
    for node in nodes:
        viewer, position = rng.choice(viewers(timeline.game)), node.position
        view = View[Any](position, viewer)
        belief = view.belief()
        for zone in position.zones() if belief.exact else ():
            for card in position.known_to(REFEREE).cards(zone):
                if not belief.odds(zone)[card.face or ""]:
                    raise Fault(
                        f"What {seat_name(viewer)} saw rules out the truth, {card.face} in {zone}. "
                        "Move cards only with the table's verbs, such as s.table.move, and be sure "
                        "that any among= includes the card that moves.",
                        at(timeline, node),
                    )
        world = view.imagine(belief.sample(rng))
        real, other = (_at_a_glance(p, viewer, None) for p in (position, world))
        real["moves"], other["moves"] = view.legal(), View[Any](world, viewer).legal()
        for name in (name for name in real if real[name] != other[name]):
            raise leak(name, real[name], other[name], viewer, timeline, node)
        finish(play_out(world, until(MAX_DECISIONS, wandering(rng))))
    return len(nodes)
