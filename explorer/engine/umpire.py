"""Legality. The legal moves and the reasons for refusing one come from the same rules."""

from collections.abc import Callable, Iterator, Sequence

from explorer.engine.moves import Move, Refusal
from explorer.engine.rules import Must, declared
from explorer.engine.state import Ask, State

SPARE_LUCK = 2**32  # kept for the last choice, so that it is even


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
        self.binding = bool(self._obliges)
        self._judges = {kind: tuple(f for _, f in rules) for kind, rules in self._forbids.items()}

    def decision(self, step: Ask) -> tuple[str, str]:
        """A decision's prompt and rule."""
        name = step[1].__name__
        if name not in self._decisions:
            raise TypeError(f"s.ask was given {name}, which is not marked with @decision.")
        return self._decisions[name]

    def can_refuse(self, rule: str) -> bool:
        forbidding = (name for rules in self._forbids.values() for name, _ in rules)
        return rule in (*forbidding, *(name for name, _, _ in self._obliges))

    def _unbound(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves that meet every obligation."""
        for _, kinds, obliges in self._obliges:
            for move in moves:
                if move.kind in kinds:
                    if must := obliges(s, seat):
                        cards = must.cards
                        if not cards.isdisjoint(s.table[must.zone]):
                            moves = [m for m in moves if m.card in cards or m.kind not in kinds]
                    break
        return moves

    def legal(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        return self._allowed(s, seat, self._unbound(s, seat, moves) if self.binding else moves)

    def _allowed(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves that no rule forbids."""
        if not self._judges:
            return moves
        legal, kind = [], ""
        judges: list[Callable[..., str | None]] = []
        for move in moves:
            if move.kind != kind:
                judges = list(self._judges.get(kind := move.kind, ()))
            given = (s, seat, *move.parts)
            for forbids in judges:
                if forbids(*given):
                    # The rule that refused this move will most likely refuse the next.
                    if forbids is not judges[0]:
                        judges.remove(forbids)
                        judges.insert(0, forbids)
                    break
            else:
                legal.append(move)
        return legal

    def any_of(self, s: State, seat: int, moves: Sequence[Move], luck: int) -> Move | None:
        """The legal move that 64 random bits choose, each as likely as another, if there is one.

        It tries a few moves before it judges them all.
        """
        if self.binding:
            moves = self._unbound(s, seat, moves)
        count = len(moves)
        if count == 1 and moves[0].kind not in self._judges:
            return moves[0]
        while luck > SPARE_LUCK and count > 1:
            place = luck % count
            luck //= count
            move = moves[place]
            parts = move.parts
            for forbids in self._judges.get(move.kind, ()):
                if forbids(s, seat, parts[0]) if len(parts) == 1 else forbids(s, seat, *parts):
                    break
            else:
                if moves.index(move) == place:  # a move that is offered twice counts once
                    return move
        legal = self._allowed(s, seat, list(dict.fromkeys(moves)))
        return legal[luck % len(legal)] if legal else None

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
