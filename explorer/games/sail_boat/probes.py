"""Bots that each put one doubt to the test: they reset, stall, or hunt for cards on purpose."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from explorer import Move, View
from explorer.games.sail_boat.bots import AT_HOME, RAIDER, TRADER, captain
from explorer.games.sail_boat.captain import HIGHEST_ROLL, Captain
from explorer.games.sail_boat.pieces import WAREHOUSE, Sea, kind_of, strength_of, total

LASTING = 3  # goods of a kind in the city, enough to stop making it
NEAR_THE_END = 2  # exhausted kinds short of the end


@dataclass(frozen=True)
class Resetter:
    """A trader who uses resets both ways.

    It consumes, in hope of a 1, when that would reset a rival who is not behind, and at least
    `nerve` of the six rolls are safe for itself (any, while it has no points to lose). If `rush`
    is set and resets end the game, it resets itself on purpose while nobody in its group has
    scored, to share the win at 0. If `reckless`, it treats a reset at 0 points as free, and
    consumes any import at once until it has scored.
    """

    nerve: int = 5
    rush: bool = True
    reckless: bool = False

    def __call__(self, view: View[Sea], rng: Random) -> Move:
        me = captain(view, TRADER)
        rushing = self.rush and not me.game.options.rounds and not self.scored(me)
        if rushing and (moves := me.of_kind("remove")):
            return min(moves, key=lambda move: me.city[move.parts[0]])
        if rushing and (moves := me.of_kind("consume") or me.of_kind("produce")):
            return moves[0]
        free = self.reckless and not me.s.points[me.seat] and me.s.imports(me.seat, me.city)
        if (moves := me.of_kind("consume")) and (free or (self.has_prey(me) and self.dares(me))):
            return moves[0]
        return me.decide(rng)

    def scored(self, me: Captain) -> bool:
        return any(me.s.points[seat] for seat in me.game.islanders(me.seat))

    def has_prey(self, me: Captain) -> bool:
        s = me.s
        if me.game.options.gentle_ones:
            return False
        return any(
            count == 1 and (kind in s.produced[seat] or not me.game.options.fresh_imports)
            for seat in me.rivals
            if s.points[seat] >= max(1, s.points[me.seat])
            for kind, count in s.city(seat).items()
        )

    def dares(self, me: Captain) -> bool:
        kept = max(1, sum(not me.spoils(kind) for kind in me.city))
        safe_rolls = min(HIGHEST_ROLL, max(1, total(me.city) - kept))
        return not me.s.points[me.seat] or safe_rolls >= self.nerve


@dataclass(frozen=True)
class Staller:
    """A trader who freezes the game when `margin` points ahead, and drags it out when behind.

    Ahead, it drains the stocks into its warehouse, so that its rivals can't produce, and consumes
    only when there is nothing left to take. Behind, with the stocks about to end the game, it
    takes nothing from them, and wastes the turns on which it can't score.
    """

    margin: int = 6

    def __call__(self, view: View[Sea], rng: Random) -> Move:
        me = captain(view, TRADER)
        if me.lead >= self.margin:
            if moves := [move for move in me.of_kind("take") if move.parts[1] == WAREHOUSE]:
                return min(moves, key=lambda move: me.s.stock[move.parts[0]])
            if moves := me.of_kind("produce"):
                return moves[0]
        move, o = me.decide(rng), me.game.options
        ending = not o.rounds and len(me.s.exhausted) >= o.empty_stocks - NEAR_THE_END
        if move.kind == "produce" and me.lead < 0 and ending:
            return me.idle(rng)
        return move


@dataclass(frozen=True)
class Hunter:
    """Stays at home, and looks at up to `patience` row cards for one that makes a new kind."""

    patience: int = 4

    def __call__(self, view: View[Sea], rng: Random) -> Move:
        me = captain(view, AT_HOME)

        def new(face: str | None) -> bool:
            kind = me.game.kind_made(me.seat, face or "")
            return bool(kind_of(face)) and kind not in me.made and kind not in me.city

        if not me.of_kind("replace", "explore", "acquire") or me.equip():
            return me.decide(rng)
        for move in me.of_kind("replace"):
            old = me.game.kind_made(me.seat, move.parts[0].face)
            if new(move.parts[1].face) and me.city.get(old, 0) >= LASTING:
                return move
        found = any(card.back == "black" for card in view.zones[f"production {me.seat}"])
        return (not found and _seek(me, new, self.patience)) or me.decide(rng)


@dataclass(frozen=True)
class Soldier:
    """A raider who first looks at up to `patience` row cards for an army."""

    patience: int = 4

    def __call__(self, view: View[Sea], rng: Random) -> Move:
        me = captain(view, RAIDER)
        if me.equip() or view.zones[f"dock {me.seat}"]:
            return me.decide(rng)
        return _seek(me, lambda face: strength_of(face) > 0, self.patience) or me.decide(rng)


def _seek(me: Captain, wanted: Callable[[str | None], bool], patience: int) -> Move | None:
    """The next step toward having a wanted card in hand, if there is one."""
    if any(wanted(card.face) for card in me.view.zones[f"hand {me.seat}"]):
        return None
    row = me.view.zones["row"]
    moves = [move for move in me.of_kind("acquire") if wanted(row[move.parts[0] - 1].face)]
    if me.s.pawns[me.seat] < patience:
        moves += me.of_kind("explore")
    return moves[0] if moves else None
