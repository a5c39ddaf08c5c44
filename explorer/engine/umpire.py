"""Legality. The legal moves and the reasons for refusing one come from the same rules."""

from collections.abc import Callable, Iterator, Sequence

from explorer.engine.moves import Move, Refusal
from explorer.engine.rules import Must, declared
from explorer.engine.state import Ask, State


class Umpire:
    """A game's `forbids` and `obliges` rules, sorted by the kind of move that they judge."""

    def __init__(self, game: object) -> None:
        self._forbids: dict[str, list[tuple[str, Callable[..., str | None]]]] = {}
        self._obliges: list[tuple[str, frozenset[str], Callable[..., Must | None]]] = []
        self._decisions: dict[str, tuple[str, str]] = {}
        for name, marks in declared(type(game)).items():
            own = marks["rule"].id if "rule" in marks else ""
            if not own and ("forbids" in marks or "obliges" in marks):
                raise TypeError(f"{name} refuses moves, so it needs @rule too.")
            for kind in marks.get("forbids", ()):
                self._forbids.setdefault(kind, []).append((own, getattr(game, name)))
            if "obliges" in marks:
                self._obliges.append((own, frozenset(marks["obliges"]), getattr(game, name)))
            if "decision" in marks:
                prompt, rule = marks["decision"]
                if not (rule or own):
                    raise TypeError(f"The decision {name} needs @rule, or the id of a rule.")
                self._decisions[name] = prompt, rule or own

    def decision(self, step: Ask) -> tuple[str, str]:
        """A decision's prompt and rule."""
        name = step.moves.__name__
        if name not in self._decisions:
            raise TypeError(f"s.ask was given {name}, which is not marked with @decision.")
        return self._decisions[name]

    def can_refuse(self, rule: str) -> bool:
        forbidding = (name for rules in self._forbids.values() for name, _ in rules)
        return rule in (*forbidding, *(name for name, _, _ in self._obliges))

    def legal(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        for _, kinds, rule in self._obliges:
            must = rule(s, seat) if any(move.kind in kinds for move in moves) else None
            if must and not must.cards.isdisjoint(s.table[must.zone]):
                moves = [m for m in moves if m.card in must.cards or m.kind not in kinds]
        if not self._forbids:
            return moves
        legal = []
        for move in moves:
            for _, forbids in self._forbids.get(move.kind, ()):
                if forbids(s, seat, *move.parts):
                    break
            else:
                legal.append(move)
        return legal

    def refusals(self, s: State, seat: int, move: Move) -> list[Refusal]:
        found = [
            Refusal(rule, reason)
            for rule, forbids in self._forbids.get(move.kind, ())
            if (reason := forbids(s, seat, *move.parts))
        ]
        for rule, must in self.claims(s, seat, move):
            if held := [card.face for card in s.table[must.zone] if card in must.cards]:
                found.append(Refusal(rule, f"{must.reason} Held: {', '.join(held)}."))
        return found

    def claims(self, s: State, seat: int, move: Move) -> Iterator[tuple[str, Must]]:
        """Each (rule, Must) whose cards a seat says it lacks by making this move."""
        for rule, kinds, obliges in self._obliges:
            if move.kind in kinds and (must := obliges(s, seat)) and move.card not in must.cards:
                yield rule, must
