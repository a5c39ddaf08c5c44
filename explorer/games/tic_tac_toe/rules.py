"""The rules of tic-tac-toe."""

from explorer import Game, Move, State, decision, forbids, rule
from explorer.components import SquareBoard

SQUARES = [str(cell) for cell in SquareBoard(3)]
LINES = [set(map(str, line)) for line in SquareBoard(3).lines(3)]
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
        self.end(s, seat)

    @rule
    def end(self, s: Grid, seat: int) -> None:
        """Three marks in a row, column or diagonal win. A full grid without that is a draw."""
        mine = {square for square in s.marks if s.marks[square] == seat}
        if any(line <= mine for line in LINES):
            s.end("end", [seat], say="{seat} has three in a row.")
        elif len(s.marks) == 9:
            s.end("end", say="The grid is full: a draw.")
        else:
            s.ask(1 - seat, self.turn)
