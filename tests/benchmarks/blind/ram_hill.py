"""Two flocks of rams butt each other off a small hill. There is no luck."""

from explorer import Game, Move, State, decision, forbids, rule
from explorer.components import SquareBoard, Turns

HILL = [(2, 1), (2, 2), (2, 3)]


class RamHill(Game):
    """Graze on the hilltop, and butt the other flock off it."""

    turns = Turns(18)

    def setup(self):
        rams = {(row, col): seat for seat, row in enumerate((0, 4)) for col in (0, 1, 3, 4)}
        s = State(board=SquareBoard(5, pieces=rams), scores=[0, 1], braced=None)
        self.turns.start(s, self.graze)
        return s

    @rule
    def graze(self, s, seat):
        """First score a point for each of your rams on b3, c3 or d3. Blue starts with a point."""
        grass = sum(s.board.owner(s.board.cell(at)) == seat for at in HILL)
        if grass:
            s.scores[seat] += grass
            s.say("graze", "{seat} grazes for {n:# point}.", seat=seat, n=grass)
        s.ask(seat, self.turn)

    @decision("move a ram")
    def turn(self, s, seat):
        """Move a ram one square, not diagonally. You may pass if none has a free neighbour."""
        steps = [(a, b) for a in s.board.owned(seat) for b in s.board.neighbours(a)]
        moves = [Move("go", a, b) for a, b in steps if s.board.owner(b) != seat]
        return moves if any(s.board.is_free(b) for _, b in steps) else [*moves, Move("pass")]

    def behind(self, s, start, end):
        return s.board.step(end, (end[0] - start[0], end[1] - start[1]))

    @forbids("go")
    def standing_firm(self, s, seat, start, end):
        """You can't butt a ram that has just butted, or one with another ram right behind it."""
        if s.board.is_free(end):
            return None
        if end == s.braced:
            return "That ram has just butted."
        back = self.behind(s, start, end)
        if back is not None and not s.board.is_free(back):
            return "Another ram stands behind it."
        return None

    @rule
    def go(self, s, seat, start, end):
        """A ram in your way is butted back a square. Off the edge, it is lost and you score 2."""
        s.braced = None
        if not s.board.is_free(end):
            s.braced = end
            back = self.behind(s, start, end)
            if back is None:
                s.scores[seat] += 2
                s.say("go", "{seat} butts a ram off the board.", seat=seat)
            else:
                s.board.move(end, back)
        s.board.move(start, end)
        s.say("turn", "{seat} goes from {a} to {b}.", seat=seat, a=start, b=end)

    def pass_(self, s, seat):
        s.braced = None
        s.say("turn", "{seat} passes.", seat=seat)

    def bots(self):
        return {"climb": climb}


def climb(view, rng):
    """Head for the hill, stay on it, and butt whoever is in the way."""

    def worth(move):
        if move.kind == "pass":
            return 0
        was, now = (min(abs(r - y) + abs(c - x) for y, x in HILL) for r, c in move.parts)
        return (
            was - now + (now == 0) - (was == 0) + 2 * (not view.state.board.is_free(move.parts[1]))
        )

    return max(view.legal(), key=lambda move: (worth(move), rng.random()))
