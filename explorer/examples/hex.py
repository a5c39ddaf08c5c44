"""Hex, by Piet Hein and, on his own, John Nash. It is played here without the swap rule."""

from typing import Any

from explorer import Game, Move, State, decision, option
from explorer.components import Cell, HexBoard, Turns


class Hex(Game[Any]):
    """Join your two sides of the board with a chain of stones."""

    size, turns = option(7, "Cells along each side.", 2, 13), Turns()

    def setup(self) -> State:
        s = State(board=HexBoard(self.size, goals=[("top", "bottom"), ("left", "right")]))
        self.turns.start(s, self.turn)
        return s

    @decision("place a stone")
    def turn(self, s: Any, seat: int) -> list[Move]:
        """Place a stone on a free cell. Red wins by joining top and bottom, Blue left and right."""
        return [Move("place", cell) for cell in s.board.free()]

    def place(self, s: Any, seat: int, cell: Cell) -> None:
        s.board[cell] = seat
        s.say("turn", "{seat} takes {cell}.", seat=seat, cell=cell)
        if s.board.joins(seat):
            s.end("turn", [seat], say="{seat} joins both sides, and wins.")
