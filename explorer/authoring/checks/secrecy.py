"""Checks that nothing hidden from a seat reaches it, and that its worlds are sound."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from explorer.analysis.trees.tree import played_tree
from explorer.analysis.what_if.replay import way_to
from explorer.authoring.checks.announcements import public_duties
from explorer.authoring.checks.echoes import echoes
from explorer.authoring.checks.faults import Fault, at
from explorer.authoring.checks.leaks import NAMING, SAID, first_difference, in_words, leak
from explorer.authoring.checks.open_moves import no_open_secrets, no_shown_secrets
from explorer.authoring.checks.playouts import (
    EVERYWHERE,
    MAX_DECISIONS,
    Reach,
    nodes_of,
    some_decisions,
    viewers,
)
from explorer.authoring.checks.routes import first_other_way, ways_of
from explorer.authoring.checks.shortest import each
from explorer.authoring.checks.twins import Swap, any_swap, twins
from explorer.bots.aimless import wandering
from explorer.bots.asking import choice_of
from explorer.bots.lookup import bots_of
from explorer.drawing.values import without_arrays
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Game, Timeline, View, seat_name
from explorer.engine.play.node import Node
from explorer.engine.play.play_out import finish, play_out, until
from explorer.engine.play.position import Position
from explorer.engine.rules.misplaced_secrets import changed_secret, nested_secrets
from explorer.engine.rules.streams import stream
from explorer.text.wording import listed

SWAPS = 6  # a game
PLAIN_SWAPS = 2  # in each of as many games, before any odds are worked out
WAYS = {
    "log": "in the log ({})",
    "public state": "in the field {}",
    "ways": "by where cards go ({})",
    "turn": "by who is asked ({})",
    "ending": "by who wins ({})",
    "scores": "in the scores",
}


def _comparable(value: object) -> object:
    """Arrays can't be compared, so they are taken as lists, in a list or a dictionary too."""
    if type(value) is dict:
        return {key: _comparable(item) for key, item in value.items()}
    return [*map(_comparable, value)] if type(value) is list else without_arrays(value)


def _at_a_glance(position: Position, viewer: int, since: Position | None) -> dict[str, object]:
    view: View[Any] = View(position, viewer)
    return {
        "log": list(position.known_to(viewer).past(since)),
        "public state": _comparable(vars(view.state)),
        "ending": view.outcome,
        "turn": (view.actor, view.prompt if view.actor is not CHANCE else ""),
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
    }
    if game._odds != "told" and not view.belief().exact:
        return facts  # a sample also depends on which other lines have been looked at
    facts["beliefs"] = [view.belief().odds(zone) for zone in view.zones]
    facts["tree"] = [(t.label, t.tip, t.actor) for t in played_tree(timeline, viewer).walk()]
    if viewer == view.actor:
        facts["bots' moves"] = [choice_of(bot, node.position, 0) for bot in bots_of(game).values()]
    return facts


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


def _glance(node: Node, viewer: int) -> dict[str, object]:
    return _at_a_glance(node.position, viewer, _before(node))


@dataclass
class Findings:
    compared: int = 0
    announced: dict[str, str] = field(default_factory=dict)  # an example of each kind
    doubt: str = ""


def _statuses(pair: tuple[Node, Node], who: int) -> str:
    """Who is asked or who has won, in a game and in its twin."""
    real, other = (View[Any](node.position, who).status.rstrip(".") for node in pair)
    return real if real == other else f"{real}, where it could be {other}"


def _judge(
    timeline: Timeline, swap: Swap, pair: tuple[Node, Node], who: int, found: Findings
) -> bool:
    """Whether a viewer is told the same in both. If not, raises a slip or notes an announcement."""
    node, real, other = pair[0], _glance(pair[0], who), _glance(pair[1], who)
    for name in (name for name in real if real[name] != other[name]):

        def told(twin: Node, name: str = name) -> tuple[object, object]:
            return first_difference(real[name], _glance(twin, who)[name], inside=name == "log")

        strict = timeline.game._odds == "told" or name == "cards"
        tried = echoes(nodes_of(timeline), swap, node, told) if name in NAMING and not strict else 0
        chosen = not swap.places and len(node.position.known_to(who).faces()) > 2
        if strict or tried > 1 or (tried and chosen):
            raise leak(name, real[name], other[name], who, timeline, node)
        if name == "turn" and real["ending"] != other["ending"]:
            continue  # nobody is asked in a game that has ended
        example = told(pair[1])[0] if name in NAMING else None
        words = in_words(example, name) if name in NAMING else _statuses(pair, who)
        found.announced.setdefault(name, listed(example) if isinstance(example, dict) else words)
        if tried:  # with only two faces, any announcement may look like a name
            found.doubt = f"{seat_name(who)} is told {words}, which may name a hidden card. {SAID}"
    return real == other


def _unseen_swap(timeline: Timeline, rng: Random, found: Findings, reach: Reach) -> None:
    blind, alike, nodes = viewers(timeline.game), [], nodes_of(timeline)
    if (swap := any_swap(nodes, rng)) is None:
        return
    for pair in twins(nodes, swap):
        for viewer in blind[:]:
            real, other = (list(n.position.known_to(viewer).acts(_before(n))) for n in pair)
            own = pair[0].parent and pair[0].parent.position.actor == viewer
            if viewer is SPECTATOR and (way := first_other_way(ways_of(real), ways_of(other))):
                found.announced.setdefault("ways", way)
            if (
                real != other
                or (own and pair[0].move != pair[1].move)
                or not _judge(timeline, swap, pair, viewer, found)
            ):
                blind.remove(viewer)
            elif pair[0].position.actor is not CHANCE:
                alike.append((pair, viewer))
        if not blind:
            break
    acting = [(pair, viewer) for pair, viewer in alike if viewer == pair[0].position.actor]
    for pair, viewer in (rng.choice(some) for some in (alike, acting) if some):
        _compare(_choices, pair, viewer, timeline)
    deep = [
        [each for each in some if reach.covers(timeline, each[0][0])] for some in (alike, acting)
    ]
    for pair, viewer in (rng.choice(some) for some in deep if some):
        _compare(_in_depth, pair, viewer, timeline)
    found.compared += len(alike)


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


def no_plain_leaks(played: Sequence[Timeline]) -> None:
    """The leaks that show without any odds."""

    def swaps(timeline: Timeline) -> None:
        for number in range(PLAIN_SWAPS):
            _unseen_swap(timeline, stream(timeline.seed, "swap", number), Findings(), Reach(()))

    no_open_secrets(played)
    no_shown_secrets(played)
    each(swaps, played[:PLAIN_SWAPS], 10)


def no_leaks(
    game: Game[Any], played: Sequence[Timeline], reach: Reach = EVERYWHERE
) -> tuple[str, str]:
    """Swapping cards that a seat never saw changes nothing that it is given, but what the rules
    announce. Returns what was found, and a doubt if there is one."""
    found = Findings()

    def swaps(timeline: Timeline) -> None:
        try:
            for number in range(SWAPS):
                own = Reach(()) if number and reach.seeds else reach
                _unseen_swap(timeline, stream(timeline.seed, "swap", number), found, own)
        except ValueError:  # a tree or a bot met a move that rests on unseen cards
            _worlds(timeline, reach)
            raise

    each(public_duties, played, 10)
    each(swaps, played, 10)
    detail = f"{found.compared} pairs of views compared."
    if ways := [WAYS[name].format(words) for name, words in found.announced.items()]:
        detail += f" The rules tell of what is hidden, and the odds count it: {listed(ways)}."
    return detail, found.doubt


def sound_worlds(game: Game[Any], played: Sequence[Timeline], reach: Reach = EVERYWHERE) -> str:
    """The truth is always possible, and every sampled world looks the same and plays on."""
    return f"{sum(each(partial(_worlds, reach=reach), played, 10))} sampled worlds played out."


def _worlds(timeline: Timeline, reach: Reach) -> int:
    rng, nodes = stream(timeline.seed, "worlds"), list(some_decisions(timeline, 4))
    if reach.seeds is not None:
        early = (n for n in timeline.line() if n.position.actor is not None)
        nodes = [node for node in early if reach.covers(timeline, node)][::-4]
    for node in nodes:
        viewer, position = rng.choice(viewers(timeline.game)), node.position
        view = View[Any](position, viewer)
        belief = view.belief()
        for zone in (z for z in position.zones() if belief.exact or belief.error(z) in (0, 1)):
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


def misplaced_secret(played: Sequence[Timeline]) -> str:
    for timeline in played:
        positions: list[Any] = [timeline.root.position, timeline.node.position]
        first, last = (nested_secrets(position.state) for position in positions)
        if path := changed_secret(first, last):
            return f"Every seat can read {path}. If it is a secret, make it a field of s itself."
    return ""
