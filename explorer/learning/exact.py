"""Best play for every turn of a game that is small enough to solve."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from explorer.analysis.solving.hidden_games import Tree
from explorer.analysis.solving.open_games import graph_from
from explorer.bots.learned.effects import hides_nothing
from explorer.bots.learned.table import Table, outline, whole_past
from explorer.engine import Game, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import Position

LIMIT = 12_000  # positions


def solved(game: Game[Any]) -> Table | None:
    """None if the game is too large, or has too many sides."""
    aim, is_open = aim_of(game), hides_nothing(game)
    if len(aim.sides) > 2 or (not is_open and game.players > 2 and not aim.cooperative):
        return None
    try:
        return _open_table(game) if is_open else _hidden_table(game)
    except Exception:  # a fault in the rules is for self-play to report, with a game that shows it
        return None


def _open_table(game: Game[Any]) -> Table | None:
    """All the best moves are as likely, so that a game with cycles still makes progress."""
    turns: list[Position] = []

    def allowed(position: Position) -> Sequence[Move]:
        turns.append(position)
        return position.legal()

    graph = graph_from(game.opening(), LIMIT, allowed)
    scale, _, payoffs = graph.solve()
    fields = tuple(graph.fields) if game.opening().native else ("text",)
    mixes: dict[str, dict[str, float]] = {}
    for position, first in zip(turns[-len(graph.turns) :], graph.turns, strict=False):
        seat, legal = position.actor or 0, position.legal()
        gains = [scale.signs[seat] * payoff for payoff in payoffs[first : first + len(legal)]]
        best = {str(legal[place]): 1.0 for place in graph.surest(gains, first)}
        if len(legal) > 1:
            known = mixes.setdefault(key := outline(View(position, seat), fields), best)
            mixes[key] = {move: 1.0 for move in known if move in best}
            if not mixes[key]:  # the best move depends on waiting steps, which no view shows
                return None
    return Table(mixes, {}, fields)


def _hidden_table(game: Game[Any]) -> Table:
    tree = Tree(game, LIMIT)
    tree.solve(tree.points[0])
    alike = defaultdict[str, list[tuple[View[Any], dict[str, float]]]](list)
    for point, *_ in tree.alike.values():
        view = View[Any](point.position, point.position.actor or 0)
        mix = {str(move): float(child.odds) for move, child in point.children.items() if child.odds}
        if len(point.children) > 1:
            alike[outline(view, None)].append((view, mix))
    by_past = {
        whole_past(view): mix
        for turns in alike.values()
        for view, mix in turns
        if mix != turns[0][1]
    }
    return Table({key: turns[0][1] for key, turns in alike.items()}, by_past, None)
