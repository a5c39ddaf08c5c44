"""A fair game, the same with one fault planted at a time, and games whose answers are known."""

from dataclasses import dataclass

from explorer import Game, Move, Options, State, decision, forbids, option, rule


@dataclass
class Crop(State):
    points: list[int]
    die: int = 0


def sensible(view, rng):
    return "keep" if view.state.die >= 4 else "gamble"


class Harvest(Game[Crop]):
    """Fair, since a coin says who starts. A high die is worth keeping, and a low one is not."""

    extra = ()
    rounds = 3

    def setup(self):
        s = Crop([0] * self.players)
        s.chance("coin", dict.fromkeys(range(self.players), 1), self.begin)
        return s

    def begin(self, s, first):
        for turn in range(self.rounds * self.players):
            seat = (first + turn) % self.players
            s.chance(f"die {seat}", dict.fromkeys(range(1, 7), 1), self.rolled, seat)
        s.then(self.most)

    def rolled(self, s, seat, die):
        s.die = die
        s.ask(seat, self.turn)

    @rule()
    @decision("keep or gamble")
    def turn(self, s, seat):
        """Score the die, or gamble on another."""
        return [Move(kind) for kind in ("keep", "gamble", *self.extra)]

    def keep(self, s, seat):
        self.score(s, seat, s.die)

    def gamble(self, s, seat):
        s.chance(f"gamble {seat}", dict.fromkeys(range(1, 7), 1), self.score, seat)

    def score(self, s, seat, points):
        s.points[seat] += points
        s.say("turn", "{seat} scores {n}.", seat=seat, n=points)

    @rule()
    def most(self, s):
        """The most points win."""
        s.end("most", [seat for seat, n in enumerate(s.points) if n == max(s.points)])

    def scores(self, s):
        return s.points


class Taught(Harvest):
    def bots(self):
        return {"sensible": sensible}


class Treasure(Harvest):
    extra, rounds = ("dig",), 1

    def dig(self, s, seat):
        self.score(s, seat, 7)


class Nap(Taught):
    extra, rounds = ("nap",), 2

    def nap(self, s, seat):
        self.score(s, seat, 0)


class Hats(Taught):
    rounds = 2

    def begin(self, s, first):
        s.ask(0, self.dress)
        s.ask(1, self.dress)
        super().begin(s, first)

    @decision("choose a hat", rule="turn")
    def dress(self, s, seat):
        return [Move("wear", "cap"), Move("wear", "fez")]

    def wear(self, s, seat, hat):
        s.say("turn", "{seat} wears a {hat}.", seat=seat, hat=hat)

    def bots(self):
        return {"sensible": lambda v, rng: sensible(v, rng) if v.state.die else v.random_move(rng)}


class Shrug(Taught):
    extra = ("shrug",)

    def shrug(self, s, seat):
        s.ask(seat, self.turn)


class HeadStart(Taught):
    def begin(self, s, first):
        s.points[1] += 2
        super().begin(s, first)


class Jackpot(Taught):
    extra = ("retire",)

    @rule()
    def jackpot(self, s, seat):
        """A player with 19 points doubles them."""
        if s.points[seat] >= 19:  # three dice make 18 at most
            s.say("jackpot", "{seat} doubles.", seat=seat)

    def score(self, s, seat, points):
        super().score(s, seat, points)
        self.jackpot(s, seat)

    @rule()
    @forbids("retire")
    def too_young(self, s, seat):
        """Nobody with fewer than 100 points may retire."""
        return "Too few points." if s.points[seat] < 100 else None

    def retire(self, s, seat):
        s.end("most", [seat])


@dataclass(frozen=True)
class Short(Options):
    turn_limit: int = option(60, "Decisions before the game stops unfinished.", 1, 1_000_000)


class Swamp(Harvest):
    """Whoever wades in can never get out, and nor can the other."""

    extra, options = ("wade",), Short()

    def wade(self, s, seat):
        s.ask(1 - seat, self.stuck)

    @decision("flounder", rule="turn")
    def stuck(self, s, seat):
        return [Move("wade")]


class Dither(Shrug):
    options = Short()

    def bots(self):
        return {"ditherer": lambda view, rng: "shrug"}


class Wall(Swamp):
    @decision("climb out", rule="turn")
    def stuck(self, s, seat):
        return []


class Bug(Harvest):
    def keep(self, s, seat):
        self.score(s, seat, 6 // (s.die - 1))


class Race(Harvest):
    """No choices: each side rolls twice."""

    rounds = 2

    def begin(self, s, first):
        super().begin(s, 0)

    def turn(self, s, seat):
        return [Move("keep")]


class Coin(Game[Crop]):
    """Red wins 55 times in 100."""

    def setup(self):
        s = Crop([0, 0])
        s.chance("coin", {0: 55, 1: 45}, self.toss)
        return s

    @rule()
    def toss(self, s, winner):
        """The coin decides."""
        s.end("toss", [winner])


class Script(Game[Crop]):
    """Each step sets the scores. Red leads, they tie, Red leads, Blue leads, then Red wins."""

    steps = ([1, 0], [1, 1], [2, 1], [2, 3], [2, 4], [5, 4])

    def setup(self):
        s = Crop([0, 0])
        for points in self.steps:
            s.ask(0, self.turn)
            s.then(self.set, points)
        s.then(self.finish)
        return s

    @rule()
    @decision("go on")
    def turn(self, s, seat):
        """Red goes on."""
        return [Move("go")]

    def go(self, s, seat):
        pass

    def set(self, s, points):
        s.points = list(points)

    def finish(self, s):
        s.end("turn", [0])

    def scores(self, s):
        return s.points


class Hands(Game[Crop]):
    """Rock, paper, scissors, for bots that each show one hand and never look."""

    def setup(self):
        s = Crop([0, 0])
        s.ask(0, self.turn)
        s.ask(1, self.turn)
        s.then(self.compare)
        return s

    @rule()
    @decision("show a hand")
    def turn(self, s, seat):
        """Each shows a hand."""
        return [Move("show", hand) for hand in self.hands]

    hands = ("rock", "paper", "scissors")

    def show(self, s, seat, hand):
        s.points[seat] = self.hands.index(hand)

    def compare(self, s):
        s.end("turn", [(), (0,), (1,)][(s.points[0] - s.points[1]) % 3])

    def bots(self):
        return {hand: lambda view, rng, hand=hand: f"show {hand}" for hand in self.hands}


class NoScissors(Hands):
    hands = ("rock", "paper")


@dataclass(frozen=True)
class Alone(Options):
    players: int = option(1, "How many play.", 1, 1)


class Patience(Taught):
    options = Alone()

    def most(self, s):
        s.end("most", [0] if s.points[0] >= 13 else [])


@dataclass(frozen=True)
class Four(Options):
    players: int = option(4, "How many play.", 4, 4)


class Partners(Taught):
    options, rounds = Four(), 1
    sides = ((0, 2), (1, 3))

    def scores(self, s):
        return [s.points[seat] + s.points[seat ^ 2] for seat in range(4)]

    def most(self, s):
        totals = self.scores(s)
        s.end("most", [seat for seat in range(4) if totals[seat] == max(totals)])


class Tables(Partners):
    """Two contests at once. Only the second is unfair."""

    sides, contests = ((0,), (1,), (2,), (3,)), ((0, 1), (2, 3))

    def scores(self, s):
        return [*s.points[:3], s.points[3] + 2]

    def most(self, s):
        totals = self.scores(s)
        s.end("most", [seat for seat in range(4) if totals[seat] >= totals[seat ^ 1]])
