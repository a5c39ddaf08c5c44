"""Random play to the end of a game, in one loop."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from explorer.engine.moves import Move
from explorer.engine.position import Dice, Ending, as_scores
from explorer.engine.seats import seat_name
from explorer.engine.state import State, full_copy
from explorer.engine.umpire import SPARE_LUCK

if TYPE_CHECKING:
    from explorer.engine.machine import Machine

# Given (s, seat, 64 bits), it makes and returns the move that `Umpire.any_of` would choose.
# If it returns None, it has changed nothing.
Shortcut = Callable[[State, int, int], Move | None]
MAX_IDLE_STEPS = 100_000
NO_STEP = "No step is waiting, yet no rule has called s.end()."
ENDLESS = f"{MAX_IDLE_STEPS:,} steps ran with no decision: a loop?"


def rush(
    start: "Machine",
    dice: Dice,
    luck: Iterator[int],
    made: list[Move] | None = None,
    curve: list[Any] | None = None,
) -> Ending:
    """`Machine.apply` and `Umpire.any_of` written out, since calls cost more than most rules."""
    game, s, stack = start.game, full_copy(start.state), start.stack[:]
    umpire, queued, draws = game.umpire, s._queued, None
    duties, shortcuts, shortcut = umpire.duties, start.shortcuts, None
    asked: object = ...  # the last decision's method: a step that names it is a decision too
    left, idle, kind = game.options.turn_limit - start.decisions, 0, None
    while s._outcome is None:
        if queued:
            step = queued.pop()
            if queued:
                stack.append(step)
                queued.reverse()
                step = queued.pop()
                stack += queued
                queued.clear()
        elif stack:
            step = stack.pop()
        else:
            raise RuntimeError(NO_STEP)

        if step[1] is not asked and (type(step) is not tuple or len(step) == 2):
            idle += 1
            if idle > MAX_IDLE_STEPS:
                raise RuntimeError(ENDLESS)
            if type(step) is tuple:
                then, args = step
                then(s, *args) if args else then(s)
            elif step.is_due(s.table):
                draws = draws or start._draws.copy()
                count = draws[step.name] = draws.get(step.name, 0) + 1
                step.happen(s, dice(step.name, count - 1))
            continue

        if not left:
            s.end("turn-limit", finished=False)
            break
        for bits in luck:  # noqa: B007  (quicker than `next`)
            break
        else:
            break
        if curve is not None:
            curve.append(as_scores(game.scores(s)))
        seat, offer, args = step
        left, idle = left - 1, 0
        if offer is not asked:
            asked, shortcut = offer, shortcuts.get(offer)
        if shortcut is not None and not args and (move := shortcut(s, seat, bits)) is not None:
            if made is not None:
                made.append(move)
            continue
        moves = offer(s, seat, *args) if args else offer(s, seat)
        if type(moves) is not list:
            moves = [*moves]
        if duties:
            moves = umpire.dutiful(s, seat, moves)
        count = len(moves)
        while count and bits > SPARE_LUCK:
            move = moves[place := bits % count]
            if move.kind is not kind:
                kind, effect = move.kind, getattr(game, move.method)
                forbids = umpire.verdicts.get(kind)
            part = move.part  # a plain call is much quicker than a starred one
            if forbids and (
                forbids(s, seat, *move.parts) if part is None else forbids(s, seat, part)
            ):
                bits = bits // count if count > 1 else 0
            elif place and moves.index(move) != place:
                bits //= count
            else:
                break
        else:
            if (move := umpire.any_of_all(s, seat, moves, bits)) is None:
                raise RuntimeError(f"A dead end, with no legal move for {seat_name(seat)}.")
            kind, effect, part = None, getattr(game, move.method), move.part
        effect(s, seat, *move.parts) if part is None else effect(s, seat, part)
        if made is not None:
            made.append(move)
    return s._outcome, as_scores(game.scores(s)), game.round_of(s)
