"""An area-control game on a grid, with no luck. The map is a list of strings."""

from explorer import Game, Move, State, decision, forbids, rule

# A digit is a well and its worth. A tent is a letter: a to c for Red, and x to z for Blue.
DESERT = ["......", ".3..2.", "...4..", ".2....", "...5.3", ".3...."]
TENTS = ("abc", "xyz")
SQUARES = {f"{'abcdef'[c]}{r + 1}": (r, c) for r in range(6) for c in range(6)}
WELLS = {(r, c): int(DESERT[r][c]) for r, c in SQUARES.values() if DESERT[r][c].isdigit()}


def around(r, c):
    return [(y, x) for y, x in SQUARES.values() if max(abs(y - r), abs(x - c)) == 1]


def lead(rows, well, seat):
    """By how much a seat's tents around a well outweigh the other's."""
    marks = [rows[r][c] for r, c in around(*well)]
    return sum(TENTS[seat].find(mark) - TENTS[1 - seat].find(mark) for mark in marks)


def nomad(view, rng):
    """Pitch where a tent does most for the wells that are close run, saving big tents a little."""
    seat, rows = view.seat_to_move, view.state.rows
    leads = {well: lead(rows, well, seat) for well in WELLS}

    def gain(move):
        _, size, square = str(move).split()
        near = [well for well in around(*SQUARES[square]) if well in WELLS]
        swing = [max(-3, min(3, leads[w] + int(size))) - max(-3, min(3, leads[w])) for w in near]
        return sum(WELLS[w] * n for w, n in zip(near, swing, strict=True)) - 3 * int(size)

    return max(view.legal(), key=lambda move: (gain(move), rng.random()))


class Oasis(Game):
    """Pitch your tents around the desert's wells."""

    def setup(self):
        s = State(rows=list(DESERT), packs=["11111222233"] * 2, last="", scores=[0, 0])
        s.ask(0, self.turn)
        return s

    @decision("pitch a tent")
    def turn(self, s, seat):
        """Take turns to pitch a tent on open sand. Each has five of size 1, four of 2, two of 3."""
        sand = [name for name, (r, c) in SQUARES.items() if s.rows[r][c] == "."]
        sizes = sorted(set(s.packs[seat]))
        return [Move("pitch", int(size), square) for size in sizes for square in sand]

    @forbids("pitch")
    def courtesy(self, s, seat, size, square):
        """A tent may not share a side with the tent that the other player has just pitched."""
        if s.last:
            (r, c), (y, x) = SQUARES[square], SQUARES[s.last]
            if abs(r - y) + abs(c - x) == 1:
                return f"{square} is beside the new tent on {s.last}."
        return None

    def pitch(self, s, seat, size, square):
        r, c = SQUARES[square]
        s.rows[r] = s.rows[r][:c] + TENTS[seat][size - 1] + s.rows[r][c + 1 :]
        s.packs[seat] = s.packs[seat].replace(str(size), "", 1)
        s.last = square
        s.say("turn", "{seat} pitches a {size} on {square}.", seat=seat, size=size, square=square)
        s.scores = [
            sum(worth for well, worth in WELLS.items() if lead(s.rows, well, side) > 0)
            for side in (0, 1)
        ]
        if s.packs[1 - seat]:
            s.ask(1 - seat, self.turn)
        else:
            s.then(self.nightfall)

    @rule
    def nightfall(self, s):
        """When all the tents are up, each well goes to the greater total size on the eight squares
        around it. Whoever has more water wins, and Blue wins a tie."""
        red, blue = s.scores
        s.say("nightfall", "Red draws {red} water, and Blue {blue}.", red=red, blue=blue)
        s.end("nightfall", [0 if red > blue else 1], say="{seat} wins.")

    def bots(self):
        return {"nomad": nomad}
