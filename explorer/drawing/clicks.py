"""Which move a click on a card, a place, a cell or a mat makes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from explorer.drawing.palette import SEATS

Click = dict[str, Any]  # the keywords of `Scene.group`


class Clicks:
    def __init__(self, view: Any) -> None:
        self._view, self.moves = view, view.candidates()
        self.named = {str(part) for move in self.moves for part in move.parts}
        self._parts = {part: str(part) for move in self.moves for part in move.parts}
        self._whole = {move.parts: str(move) for move in self.moves}

    @cached_property
    def _legal(self) -> set[Any]:
        moves = self._view.legal()
        return {part for move in moves for part in (move.parts, *move.parts)}

    def is_legal(self, cell: Any) -> bool:
        return cell in self._legal

    def name(self, name: object) -> Click:
        return {"pick": name} if name in self.named else {}

    def card(self, face: str | None) -> Click:
        """Where a pile has the card's name, a move that gives only the name means that pile."""
        return {} if face in self._view.zones and face in self._parts else self.name(face)

    def cell(self, cell: Any) -> Click:
        """A cell is a part of a move, or else its row and its column are the parts."""
        if cell in self._parts:
            return {"pick": self._parts[cell]}
        return {"move": self._whole[cell]} if cell in self._whole else self.name(cell)

    def link(self, start: Any, end: Any) -> Click:
        return self.cell((start, end)) or self.cell((end, start))

    def place(self, at: int) -> Click:
        """A place in the hand of the seat to move, as in "play card 2"."""
        return self._among(at, f"card {at + 1}")

    def seat(self, seat: int) -> Click:
        """A seat that a move names by its colour, as in "accuse Blue"."""
        return self.name(SEATS[seat].name) or self._among(seat, SEATS[seat].name)

    def _among(self, number: int, words: str) -> Click:
        found: Sequence[Any] = [
            move for move in self.moves if number in move.parts and f" {words} " in f"{move} "
        ]
        return (
            {"move": str(found[0])} if len(found) == 1 else {"pick": str(number)} if found else {}
        )
