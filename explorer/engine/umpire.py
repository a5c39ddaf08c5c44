"""Legality. The legal moves and the reasons for refusing one come from the same rules."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from explorer.engine.moves import Move, Refusal
from explorer.engine.rules import Must, declared
from explorer.engine.state import Ask, State

SPARE_LUCK = 2**32  # kept for the last choice, so that it is even
_kind = attrgetter("kind")
Judge = Callable[..., str | None]


def _as_one(judges: Sequence[Judge]) -> Judge:
    """One rule that forbids what any of these does."""

    def forbids(*given: object) -> str | None:
        for judge in judges:
            if reason := judge(*given):
                return reason
        return None

    return judges[0] if len(judges) == 1 else forbids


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
        self.verdicts = {kind: _as_one(judges) for kind, judges in self.judges.items()}
        self.bound = frozenset(kind for kinds, _ in self.duties for kind in kinds)

    def decision(self, step: Ask) -> tuple[str, str]:
        """A decision's prompt and rule."""
        name = step[1].__name__
        if name not in self.decisions:
            raise TypeError(f"s.ask was given {name}, which is not marked with @decision.")
        return self.decisions[name]

    def can_refuse(self, rule: str) -> bool:
        return rule in self._ids.values()

    def dutiful(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves that meet every obligation."""
        if not moves:
            return moves
        first = moves[0].kind
        if first not in self.bound and self.bound.isdisjoint(map(_kind, moves)):
            return moves
        for kinds, obliges in self.duties:
            if (first in kinds or not kinds.isdisjoint(map(_kind, moves))) and (
                must := obliges(s, seat)
            ):
                cards = must.cards
                if not cards.isdisjoint(s.table[must.zone]):
                    offered, moves = moves, []
                    for move in offered:  # a comprehension is slower on a hand of cards
                        if move.card in cards or move.kind not in kinds:
                            moves.append(move)
        return moves

    def legal(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        return self._allowed(s, seat, self.dutiful(s, seat, moves) if self.duties else moves)

    def _allowed(self, s: State, seat: int, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves that no rule forbids."""
        if not self.judges:
            return moves
        legal, kind = [], ""
        judges: list[Judge] = []
        for move in moves:
            if move.kind != kind:
                judges = list(self.judges.get(kind := move.kind, ()))
            part = move.part
            for forbids in judges:
                if forbids(s, seat, *move.parts) if part is None else forbids(s, seat, part):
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
        if self.duties:
            moves = self.dutiful(s, seat, moves)
        count = len(moves)
        while luck > SPARE_LUCK and count > 1:
            luck, place = divmod(luck, count)
            move = moves[place]
            forbids = self.verdicts.get(move.kind)
            refused = forbids and forbids(s, seat, *move.parts)
            if not refused and moves.index(move) == place:  # a move offered twice counts once
                return move
        return self.any_of_all(s, seat, moves, luck)

    def any_of_all(self, s: State, seat: int, moves: Sequence[Move], luck: int) -> Move | None:
        """`any_of` once its tries have run out."""
        if len(moves) == 1 and moves[0].kind not in self.judges:
            return moves[0]
        legal = self._allowed(s, seat, moves)
        if len(legal) > 1:
            legal = list(dict.fromkeys(legal))
        return legal[luck % len(legal)] if legal else None

    def refusals(self, s: State, seat: int, move: Move) -> list[Refusal]:
        found = [
            Refusal(self._ids[forbids], reason)
            for forbids in self.judges.get(move.kind, ())
            if (reason := forbids(s, seat, *move.parts))
        ]
        for rule, must in self.claims(s, seat, move):
            if held := [card.face for card in s.table[must.zone] if card in must.cards]:
                found.append(Refusal(rule, f"{must.reason} Held: {', '.join(held)}."))
        return found

    def claims(self, s: State, seat: int, move: Move) -> Iterator[tuple[str, Must]]:
        """Each (rule, Must) whose cards a seat says it lacks by making this move."""
        for kinds, obliges in self.duties:
            if move.kind in kinds and (must := obliges(s, seat)) and move.card not in must.cards:
                yield self._ids[obliges], must
