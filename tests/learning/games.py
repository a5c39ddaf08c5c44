"""Small games whose best play follows from their rules."""

from explorer import EVERYONE, Card, Game, Move, State, decision, option

STALLS = ("north", "south", "east")


class Market(Game):
    """Dice stock three stalls, and a player empties one. The fullest is always the best."""

    players = option(2, "How many play.", 1, 7)
    turns = option(2, "Turns each.", 1, 9)
    sealed = True

    def setup(self):
        s = State(scores=[0] * self.players, stock=dict.fromkeys(STALLS, 0))
        if self.sealed:  # so that no move can be tried on a copy
            s.table.add("sealed", [Card("A"), Card("B")])
            s.shuffle("sealed")
        for seat in [*range(self.players)] * self.turns:
            for stall in STALLS:
                s.roll(self.fill, stall)
            s.ask(seat, self.turn)
        s.then(self.finish)
        return s

    def fill(self, s, stall, die):
        s.stock[stall] = die

    @decision("take a stall's goods")
    def turn(self, s, seat):
        """Take a stall's goods."""
        return [Move("take", stall) for stall in STALLS]

    def take(self, s, seat, stall):
        s.scores[seat] += s.stock[stall]

    def finish(self, s):
        s.end("turn", [seat for seat, n in enumerate(s.scores) if n == self.best(s.scores)])

    def best(self, scores):
        return max(scores)


class OpenMarket(Market):
    """Nothing is hidden, so a move can be tried on a copy."""

    sealed = False


class Lottery(OpenMarket):
    """A stall pays by a rule that is far easier to try than to learn."""

    def take(self, s, seat, stall):
        a, b, c = s.stock.values()
        s.scores[seat] += pow(3, 36 * a + 6 * b + c + 216 * STALLS.index(stall), 1013) % 7


class Litter(Market):
    """The lowest score wins, so the emptiest stall is the best."""

    def best(self, scores):
        return min(scores)


class Feast(Market):
    """Everyone wins if together they average more than 4 a turn."""

    def finish(self, s):
        fed = sum(s.scores) > 4 * self.players * self.turns
        s.end("turn", range(self.players) if fed else ())


class Partners(Market):
    """Two teams add up their goods."""

    players = 4
    sides = [(0, 2), (1, 3)]

    def finish(self, s):
        totals = [s.scores[seat] + s.scores[(seat + 2) % 4] for seat in range(4)]
        s.end("turn", [seat for seat in range(4) if totals[seat] == max(totals)])


class Wager(Game):
    """Alone, twice: stake on a die that you have seen, to win it less 3.5, or else pass."""

    players = 1

    def setup(self):
        s = State(scores=[0], die=0)
        for _ in range(2):
            s.roll(self.rolled)
            s.ask(0, self.turn)
        s.then(lambda s: s.end("turn", [0]))
        return s

    def rolled(self, s, die):
        s.die = die

    @decision("stake or pass")
    def turn(self, s, seat):
        """Stake, pass, or burn a coin."""
        return [Move("stake"), Move("pass"), Move("burn")]

    def stake(self, s, seat):
        s.scores[0] += s.die - 3.5

    def pass_(self, s, seat):
        pass

    def burn(self, s, seat):
        s.scores[0] -= 1


class Roads(Game):
    """Each takes a road and adds a die. The high and low roads are worth 2, and the bog nothing."""

    def setup(self):
        s = State(scores=[0, 0])
        s.table.add("signpost", [Card("sign")], seen_by=EVERYONE)
        for seat in (0, 1):
            s.ask(seat, self.turn)
        for seat in (0, 1):
            s.roll(self.walk, seat)
        s.then(lambda s: s.end("turn", [i for i in (0, 1) if s.scores[i] == max(s.scores)]))
        return s

    @decision("choose a road")
    def turn(self, s, seat):
        """Choose a road."""
        return [Move("go", road) for road in ("high", "low", "bog")]

    def go(self, s, seat, road):
        s.scores[seat] += 0 if road == "bog" else 2

    def walk(self, s, seat, die):
        s.scores[seat] += die


class Draw(Game):
    """Alone: score the top card, or 3."""

    players = 1
    face_up = option(True, "The deck lies face up.")

    def setup(self):
        s = State(scores=[0])
        cards = [Card(str(n)) for n in range(1, 7)]
        s.table.add("deck", cards, seen_by=EVERYONE if self.face_up else ())
        s.shuffle("deck")
        s.ask(0, self.turn)
        return s

    @decision("draw or settle")
    def turn(self, s, seat):
        """Draw or settle."""
        return [Move("score", "card"), Move("score", "three")]

    def score(self, s, seat, what):
        s.scores[0] = int(s.table.reveal("deck", at=0).card.face) if what == "card" else 3
        s.end("turn", [0])


class Hands(Game):
    """Rock, paper, scissors. Any mix but an even one can be beaten."""

    SIGNS = ("rock", "paper", "scissors")

    def setup(self):
        s = State(_signs=[0, 0])
        for seat in (0, 1):
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn", [[], [0], [1]][(s._signs[0] - s._signs[1]) % 3]))
        return s

    @decision("make a sign")
    def turn(self, s, seat):
        """Make a sign."""
        return [Move("show", sign, secret=True) for sign in self.SIGNS]

    def show(self, s, seat, sign):
        s._signs[seat] = self.SIGNS.index(sign)


class Rumours(Game):
    """Dice say how a player stands in each stall, from -5 to 5. The player then moves one stall's
    price down or up, and gains that times the holding. No holding or move is good in itself."""

    players = 1

    def setup(self):
        s = State(scores=[0], holding=dict.fromkeys(STALLS, 0), price=dict.fromkeys(STALLS, 0))
        s.table.add("sealed", [Card("A"), Card("B")])
        s.shuffle("sealed")
        for stall in STALLS:
            s.roll(self.fill, stall)
        s.ask(0, self.turn)
        s.ask(0, self.close)
        return s

    def fill(self, s, stall, die):
        s.holding[stall] = 2 * die - 7

    @decision("move a price")
    def turn(self, s, seat):
        """Move a price."""
        return [Move("push", stall, way) for stall in STALLS for way in (-1, 1)]

    def push(self, s, seat, stall, way):
        s.price[stall] = way

    @decision("sell")
    def close(self, s, seat):
        """Sell at the new prices. The hour makes no difference."""
        return [Move("sell", "early"), Move("sell", "late")]

    def sell(self, s, seat, hour):
        s.scores[0] = sum(s.holding[stall] * s.price[stall] for stall in STALLS)
        s.end("close", [0])


class Tightrope(Game):
    """Alone: lean into the wind 12 times. One way of 3 is right, so luck all but never wins."""

    players = 1

    def setup(self):
        s = State(wind="", steps=0)
        s.then(self.blow)
        return s

    def blow(self, s):
        s.chance("wind", dict.fromkeys(("left", "right", "ahead"), 1), self.feel)

    def feel(self, s, wind):
        s.wind = wind
        s.ask(0, self.turn)

    @decision("lean")
    def turn(self, s, seat):
        """Lean into the wind, or fall."""
        return [Move("lean", way) for way in ("left", "right", "ahead")]

    def lean(self, s, seat, way):
        s.steps += 1
        if way != s.wind or s.steps == 12:
            s.end("turn", [0] if way == s.wind else [])
        else:
            s.then(self.blow)


class Pennies(Game):
    """Red hides a coin in one hand, and Blue wins by saying which."""

    def setup(self):
        s = State(_coin=None)
        s.ask(0, self.hiding)
        s.ask(1, self.turn)
        return s

    @decision("hide the coin")
    def hiding(self, s, seat):
        """Choose a hand in secret."""
        return [Move("hide", hand, secret=True) for hand in ("left", "right")]

    def hide(self, s, seat, hand):
        s._coin = hand

    @decision("guess")
    def turn(self, s, seat):
        """Name a hand."""
        return [Move("guess", hand) for hand in ("left", "right")]

    def guess(self, s, seat, hand):
        s.end("turn", [int(hand == s._coin)])
