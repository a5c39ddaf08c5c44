"""Legality. The legal moves and the reasons for refusing one come from the same rules."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from random import Random

from explorer.engine.rules.marks import Must, declared
from explorer.engine.rules.moves import Move, Refusal
from explorer.engine.rules.state import Ask, State
from explorer.engine.table.cards import Card

TRIES = 6  # moves that `any_of` judges one by one, before it judges all the rest
Judge = Callable[..., str | None]
_kind = attrgetter("kind")


class Umpire:
    """A game's `forbids` and `obliges` rules, sorted by the kind of move that they judge."""

    def __init__(self, game: object) -> None:
        self.judges: dict[str, tuple[Judge, ...]] = {}
        self.duties: list[tuple[frozenset[str], Callable[..., Must | None]]] = []
        self._ids: dict[Callable[..., object], str] = {}
        self.decisions: dict[str, tuple[str, str]] = {}
        for name, marks in declared(type(game)).items():
            own, method = marks["rule"].id if "rule" in marks else "", getattr(game, name)
            if "forbids" in marks or "obliges" in marks:
                if not own:
                    raise TypeError(f"{name} refuses moves, so it needs @rule too.")
                self._ids[method] = own
            for kind in marks.get("forbids", ()):
                self.judges[kind] = (*self.judges.get(kind, ()), method)
            if "obliges" in marks:
                self.duties.append((frozenset(marks["obliges"]), method))
            if "decision" in marks:
                prompt, rule = marks["decision"]
                if not (rule or own):
                    raise TypeError(f"The decision {name} needs @rule, or the id of a rule.")
                self.decisions[name] = prompt, rule or own

    def decision(self, step: Ask) -> tuple[str, str]:
        """A decision's prompt and rule."""
        name = step[1].__name__
        if name not in self.decisions:
            raise TypeError(f"s.ask was given {name}, which is not marked with @decision.")
        return self.decisions[name]

    def can_refuse(self, rule: str) -> bool:
        return rule in self._ids.values()

    def legal(self, s: State, seat: int, moves: list[Move]) -> list[Move]:
        return self._unforbidden(s, seat, self._dutiful(s, seat, moves) if self.duties else moves)

    def any_of(self, s: State, seat: int, moves: list[Move], rng: Random) -> Move | None:
        """A legal move, each as likely as another. It is seldom necessary to judge them all."""
        moves = self._dutiful(s, seat, moves)
        for _ in range(TRIES if len(moves) > 2 else 0):
            if found := self._unforbidden(s, seat, [rng.choice(moves)]):
                return found[0]
        legal = self._unforbidden(s, seat, moves)
        return rng.choice(legal) if legal else None

    def _dutiful(self, s: State, seat: int, moves: list[Move]) -> list[Move]:
        """The moves that meet every obligation."""
        for kinds, obliges in self.duties:
            if not kinds.isdisjoint(map(_kind, moves)) and (must := obliges(s, seat)):
                cards = must.cards
                if not cards.isdisjoint(s.table[must.zone]):
                    moves = [move for move in moves if move.card in cards or move.kind not in kinds]
        return moves

    def _unforbidden(self, s: State, seat: int, moves: list[Move]) -> list[Move]:
        """The moves that no rule forbids."""
        if not self.judges:
            return moves
        legal, kind = [], ""
        judges: list[Judge] = []
        for move in moves:
            if move.kind != kind:
                judges = list(self.judges.get(kind := move.kind, ()))
            count = len(parts := move.parts)
            for forbids in judges:
                if count == 1:  # a plain call is much quicker than a starred one
                    reason = forbids(s, seat, parts[0])
                elif count == 2:
                    reason = forbids(s, seat, parts[0], parts[1])
                else:
                    reason = forbids(s, seat, *parts)
                if reason:
                    # The rule that refused this move will most likely refuse the next.
                    if forbids is not judges[0]:
                        judges.remove(forbids)
                        judges.insert(0, forbids)
                    break
            else:
                legal.append(move)
        return legal

    def refusals(self, s: State, seat: int, move: Move) -> list[Refusal]:
        found = [
            Refusal(self._ids[forbids], reason)
            for forbids in self.judges.get(move.kind, ())
            if (reason := forbids(s, seat, *move.parts))
        ]
        for rule, must in self.claims(s, seat, move):
            if not must.cards.isdisjoint(s.table[must.zone]):
                seen = (Card(c.face, c.back) for c in s.table.seen(must.zone, seat) if c.face)
                held = ", ".join(card.face for card in seen if card in must.cards)
                found.append(Refusal(rule, f"{must.reason} Held: {held}." if held else must.reason))
        return found

    def claims(self, s: State, seat: int, move: Move) -> Iterator[tuple[str, Must]]:
        """Each (rule, Must) whose cards a seat says it lacks by making this move."""
        for kinds, obliges in self.duties:
            if move.kind in kinds and (must := obliges(s, seat)) and move.card not in must.cards:
                yield self._ids[obliges], must
