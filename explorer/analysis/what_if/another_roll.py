"""Another roll or deal: change what chance did, as a new branch of the timeline."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.what_if.replay import Replay, draws_of, fitted, way_to
from explorer.engine import CHANCE, REFEREE, Timeline, View
from explorer.engine.play.argument_types import timeline_for
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position
from explorer.engine.rules.moves import Refusal
from explorer.engine.rules.streams import stream
from explorer.text.arguments import whole_number
from explorer.text.wording import counted, quoted, unknown


class PastRoll(NamedTuple):
    """A roll, shuffle or pick that led to `step`. A shuffle's `odds` are of its top card."""

    step: int
    name: str
    outcome: tuple[str, ...]
    odds: dict[str, Fraction]
    hidden: bool

    def __repr__(self) -> str:
        return f"<Step {self.step}, {self.name}: {', '.join(self.outcome)}>"


class Replayed(NamedTuple):
    """How many of the later `moves` were `kept`, and why the next one was refused."""

    kept: int
    moves: int
    refusals: Sequence[Refusal] = ()

    def __repr__(self) -> str:
        kept = f"Kept {self.kept} of the {counted(self.moves, 'later move')}."
        return " ".join((kept if self.moves else "No move came later.", *map(repr, self.refusals)))


def rolls(timeline: Timeline) -> list[PastRoll]:
    """Every roll, shuffle and random pick on the way to the cursor, the earliest first."""
    return rolls_for(timeline, REFEREE)


def rolls_for(timeline: Timeline, viewer: int) -> list[PastRoll]:
    """The same, but a roll whose odds would tell the viewer something counts as hidden."""
    timeline_for("rolls", timeline)
    way, steps, count = way_to(timeline.node), {}, 0
    for node in way:
        count += timeline.stops_at(node)
        steps[node] = count
    found = []
    for (name, _), (node, names) in draws_of(way).items():
        first = node.position.legal()[0]
        shown = names[:1] if len(first.parts) > 1 else names  # a hidden die is its top face
        hidden = first.secret or not node.position.known_to(viewer).sees_odds()
        found.append(PastRoll(steps[node], name, shown, node.position.chances(), hidden))
    return found


def _chosen(outcome: object, position: Position, most: Sequence[str]) -> list[str]:
    texts = outcome if isinstance(outcome, list | tuple) else [outcome]
    odds, names = position.chances(), []
    for text in map(str, texts):
        move, refusals = position.judge(text)
        if refusals or move is None:
            raise unknown("outcome", text, odds)
        names.append(str(move))
    if not 1 <= len(names) <= len(most):
        raise ValueError(f"Name 1 to {len(most)} outcomes for this step, not {len(names)}.")
    if len(most) > 1 and (extra := Counter(names) - Counter(most)):
        raise ValueError(f"{quoted(next(iter(extra)))} is named more often than it is in the pack.")
    return names


def another_roll(
    timeline: Timeline, which: int = -1, outcome: object = None, *, replay: bool = True
) -> Replayed:
    """Change one of `rolls(timeline)`, as a new branch, and put the cursor on that branch.

    `outcome` is drawn afresh if left out. For a shuffle it names the top card, or a list of
    them, and they change places with the cards that were there. With `replay`, the later moves
    are made again for as long as they are legal, with the same later luck.
    """
    way = way_to(timeline_for("another_roll", timeline).node)
    draws = list(draws_of(way).items())
    if not draws:
        raise ValueError("Chance has decided nothing on this line.")
    if not -len(draws) <= whole_number("which", which) < len(draws):
        raise ValueError(f"There is no roll {which}. Choose from 0 to {len(draws) - 1}.")
    key, (node, old) = draws[which]
    move = node.position.draw(stream(timeline.seed, *key, "again", node.rerolls))
    if outcome is None:
        node.rerolls += 1
    else:
        names = _chosen(outcome, node.position, move.parts)
        listed = (m for m in node.position.legal() if [m] == names and len(m.parts) > 1)
        move = next(listed, None) or fitted(node.position, [*names, *old[len(names) :]], move)
    again = Replay(way[way.index(node) :], timeline)
    kept = -1
    for pair in again.pairs(node.after(move)):
        kept += not pair.refusals
        if not replay:
            break
    timeline.jump(pair.new)
    return Replayed(kept, len(again.stops) - 1, pair.refusals)


def _relive(timeline: Timeline, view: View[Any], rng: Random) -> None:
    node = timeline.root
    for move in view._any_line(rng):
        node = node.after(move)
    timeline.jump(node)


def redeal(timeline: Timeline, seat: int | str) -> None:
    """Deal again all that `seat` has not seen, as a new branch on which it has seen the same.

    Each possible deal comes by its chance, so the same one may come again.
    """
    view = timeline_for("redeal", timeline).view(seat)
    if view.seat is REFEREE or not view.has_secrets:
        who = "The referee has seen every card" if view.zones else "This game has no cards"
        raise ValueError(f"{who}, so there is nothing to deal again.")
    if view.actor is CHANCE:
        raise ValueError("Finish this chance step first.")
    root = timeline.root
    _relive(timeline, view, stream(timeline.seed, "re-deal", root.rerolls, len(root.children)))
    root.rerolls += 1


def stand_in(view: View[Any], chance: str) -> Timeline:
    """A game that looks the same to this viewer, and owes nothing to the true cards or seed."""
    timeline = Timeline(view.game, 0, chance=chance, root=Node(view.game.opening(), None, None))
    _relive(timeline, view, stream(0, "stand-in"))
    return timeline
