"""A game of moving and capturing for two, on five rows of five squares."""

from explorer import Game, Move, State, decision, highest, rule
from explorer.components import SquareBoard, Turns

FORD = (2, 2)
STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
SLANTING = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class FordRaiders(Game):
    """Capture pieces and hold the ford in the middle. The first to 32 points wins."""

    turns = Turns(30)

    def setup(self):
        pieces = {
            (row, column): (seat, kind)
            for seat, row in enumerate((4, 0))
            for column, kind in enumerate("RGGGR")
        }
        s = State(board=SquareBoard(5, pieces=pieces), scores=[0, 1])
        self.turns.start(s, self.turn, then=self.dusk)
        return s

    @decision("move a piece")
    def turn(self, s, seat):
        """A guard (G) steps one square straight. A rider (R) slides one or two diagonally.

        A piece captures an enemy by landing on it. A player who can't move passes.
        """
        moves = []
        for source in s.board.owned(seat):
            ways, reach = (STRAIGHT, 1) if s.board[source][1] == "G" else (SLANTING, 2)
            for way in ways:
                for cell in list(s.board.ray(source, way))[:reach]:
                    if s.board.owner(cell) != seat:
                        moves.append(Move("march", source, cell))
                    if not s.board.is_free(cell):
                        break
        return moves or [Move("pass")]

    @rule
    def march(self, s, seat, source, goal):
        """A capture scores 2. Ending a move with a guard on the ford scores 1.

        A captured piece returns to the leftmost free square of its home row, if there is one.
        """
        s.say("march", "{seat} moves from {a} to {b}.", seat=seat, a=source, b=goal)
        if (taken := s.board.move(source, goal)) is not None:
            s.scores[seat] += 2
            home = [cell for cell in s.board.row(4 * seat) if s.board.is_free(cell)]
            if home:
                s.board[home[0]] = taken
        if s.board[s.board.cell(FORD)] == (seat, "G"):
            s.scores[seat] += 1
        if s.scores[seat] >= 32:
            s.end("dusk", [seat], say="{seat} wins.")

    @rule
    def dusk(self, s):
        """Win with 32 points, or by leading after 30 rounds.

        The second player starts with 1 point.
        """
        s.end("dusk", highest(s.scores), say="{seat} wins at dusk.")

    def bots(self):
        return {"grab-and-hold": grab_and_hold}


def grab_and_hold(view, rng):
    """Capture if you can. Otherwise bring a guard nearer to the ford."""
    board = view.state.board

    def worth(move):
        if move.kind == "pass":
            return 0
        before, after = (abs(row - 2) + abs(column - 2) for row, column in move.parts)
        nearer = (before - after) / (1 + min(before, after)) * (board[move.parts[0]][1] == "G")
        return nearer + (0 if board.is_free(move.parts[1]) else 3)

    return max(view.legal(), key=lambda move: (worth(move), rng.random()))
