"""Random play at a decision that reads neither the state nor the seat, and so never changes."""

from functools import lru_cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any

from explorer.engine.fast.pruning import PRYING, names_read
from explorer.engine.fast.quiet import quiet
from explorer.engine.fast.rush import Shortcut
from explorer.engine.moves import Move
from explorer.engine.state import State
from explorer.engine.umpire import SPARE_LUCK

if TYPE_CHECKING:
    from explorer.engine.game import Game


@lru_cache(maxsize=2048)
def _is_fixed(code: CodeType) -> bool:
    found = quiet(code)
    varying = {*code.co_varnames[1:3], *PRYING}
    return found is not None and varying.isdisjoint(names_read(found.definition))


def menu(twin: "Game[Any]", rule: FunctionType) -> Shortcut | None:
    """The shortcut for such a decision, unless a move comes twice or is bound by a `Must`."""
    if not _is_fixed(rule.__code__):
        return None
    umpire = twin.umpire
    try:
        moves: list[Move] = [*rule(twin, None, None)]
        items = [(m, m.part, umpire.verdicts.get(m.kind), getattr(twin, m.method)) for m in moves]
    except Exception:  # it is reported if a game ever gets there
        return None
    count = len(moves)
    if count < 2 or len(set(moves)) < count or any(m.kind in umpire.bound for m in moves):
        return None

    def play(s: State, seat: int, bits: int) -> Move | None:
        while bits > SPARE_LUCK:
            move, part, forbids, effect = items[bits % count]
            if not forbids or not (
                forbids(s, seat, *move.parts) if part is None else forbids(s, seat, part)
            ):
                break
            bits //= count
        else:
            if not (found := umpire.any_of_all(s, seat, moves, bits)):
                return None
            move, part, _, effect = items[moves.index(found)]
        effect(s, seat, *move.parts) if part is None else effect(s, seat, part)
        return move

    return play
