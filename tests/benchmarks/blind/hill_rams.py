"""Hill Rams: two flocks shove each other off the hilltops of a small island."""

from explorer import Game, Move, State, decision, forbids, option, rule
from explorer.components import SquareBoard, Turns

HILLS = {(2, 2): 2, (3, 3): 2, (1, 4): 1, (4, 1): 1}


def beyond(ram, to):
    return 2 * to[0] - ram[0], 2 * to[1] - ram[1]


def climber(view, rng):
    """Take hills, shove rivals off them, and otherwise walk towards one."""
    board, me = view.state.board, view.seat
    wanted = [hill for hill in HILLS if board[hill] != me] or list(HILLS)

    def gap(cell):
        return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in wanted)

    def worth(move):
        if move.kind == "pass":
            return 0
        ram, to = move.parts
        gain = HILLS.get(to, 0) - HILLS.get(ram, 0)
        if board[to] is not None:
            behind = beyond(ram, to)
            gain += HILLS.get(to, 0) - HILLS.get(behind, 0) if behind in board else 4
        return 3 * gain + gap(ram) - gap(to)

    return max(view.legal(), key=lambda move: (worth(move), rng.random()))


class HillRams(Game):
    """Hold the hills with your four rams, and shove the other flock into the sea."""

    rounds = option(24, "Rounds in a game.", 13, 50)
    turns = Turns(rounds)

    def setup(self):
        rams = {(row, column): seat for seat, row in enumerate((0, 5)) for column in range(1, 5)}
        s = State(board=SquareBoard(6, pieces=rams), scores=[0, 0], braced=None)
        self.turns.start(s, self.turn, after_turn=self.graze)
        return s

    @decision("move a ram")
    def turn(self, s, seat):
        """Step one ram up, down, left or right, or pass."""
        board = s.board
        steps = [(ram, to) for ram in board.owned(seat) for to in board.neighbours(ram)]
        return [*(Move("step", ram, to) for ram, to in steps if board[to] != seat), Move("pass")]

    @forbids("step")
    def firm_footing(self, s, seat, ram, to):
        """You may not shove a ram that has just shoved, or one with another ram behind it."""
        if s.board[to] is None:
            return None
        if to == s.braced:
            return f"The ram on {to} has just shoved."
        if s.board.get(beyond(ram, to)) is not None:
            return f"The ram on {to} has another behind it."
        return None

    @rule
    def step(self, s, seat, ram, to):
        """Stepping onto a rival shoves it one square on. Shoving it off the island scores 4."""
        s.braced = None
        if s.board[to] is not None:
            s.braced, behind = to, beyond(ram, to)
            if behind in s.board:
                s.board.move(to, s.board.cell(behind))
            else:
                s.scores[seat] += 4
                s.say("step", "{seat} shoves a ram into the sea.", seat=seat)
        s.board.move(ram, to)
        s.say("step", "{seat} steps from {ram} to {to}.", seat=seat, ram=ram, to=to)

    def pass_(self, s, seat):
        s.braced = None
        s.say("turn", "{seat} passes.", seat=seat)

    @rule
    def graze(self, s, seat):
        """After your turn, your rival scores 2 for each ram on c3 or d4, and 1 on e2 or b5."""
        rival = 1 - seat
        points = sum(value for hill, value in HILLS.items() if s.board[hill] == rival)
        if points:
            s.scores[rival] += points
            s.say("graze", "{seat} grazes for {n:# point}.", seat=rival, n=points)

    def bots(self):
        return {"climber": climber}
