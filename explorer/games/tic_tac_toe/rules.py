"""The rules of tic-tac-toe."""

from explorer.engine import Game, Move, State, decision, forbids, rule

SQUARES = [column + row for row in "123" for column in "abc"]
LINES = [SQUARES[part] for part in (slice(0, 9, 4), slice(2, 7, 2))]
LINES += [line for i in range(3) for line in (SQUARES[3 * i : 3 * i + 3], SQUARES[i::3])]
PAIRS = {at: [sorted({*line} - {at}) for line in LINES if at in line] for at in SQUARES}
MARKS = [Move("mark", square, text=square) for square in SQUARES]


class Grid(State):
    marks: dict[str, int]


class TicTacToe(Game[Grid], origin="published"):
    """Three in a row on a 3 x 3 grid: no luck and no secrets."""

    title, designer, tags = "Tic-tac-toe", "Traditional", ("expand",)

    def setup(self) -> Grid:
        s = Grid(marks={})
        s.ask(0, self.turn)
        return s

    @decision("mark a square")
    def turn(self, s: Grid, seat: int) -> list[Move]:
        """The players take turns to mark a square. Red starts, as X."""
        return MARKS

    @forbids("mark")
    def free_square(self, s: Grid, seat: int, square: str) -> str | None:
        """A square can be marked only once."""
        return f"{square} already has an {'XO'[s.marks[square]]}." if square in s.marks else None

    def mark(self, s: Grid, seat: int, square: str) -> None:
        s.marks[square] = seat
        s.say("turn", "{seat} marks {square}.", seat=seat, square=square)
        self.end(s, seat, square)

    @rule
    def end(self, s: Grid, seat: int, square: str) -> None:
        """Three marks in a row, column or diagonal win. A full grid without that is a draw."""
        for one, other in PAIRS[square] if len(s.marks) > 4 else ():
            if s.marks.get(one) == seat and s.marks.get(other) == seat:
                return s.end("end", [seat], say="{seat} has three in a row.")
        if len(s.marks) == 9:
            return s.end("end", say="The grid is full: a draw.")
        return s.ask(1 - seat, self.turn)
