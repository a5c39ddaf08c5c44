"""Small games of several genres. Each is fair as it stands, and has a twin with one fault."""

from explorer import Card, Game, Move, State, decision, rule


class Golf(Game):
    """The fewest strokes win. A good lie is worth playing, and a bad one worth dropping."""

    score_name = "strokes"
    weights = (1, 1, 1, 1)  # of the holes

    def setup(self):
        s = State(scores=[0, 0], lie=0, hole=0)
        s.roll(self.honour, sides=2)
        return s

    def honour(self, s, coin):
        for hole in range(len(self.weights)):
            for seat in (coin - 1, 2 - coin):
                s.roll(self.tee, seat, hole)
        s.then(self.fewest)

    def tee(self, s, seat, hole, die):
        s.lie, s.hole = die, hole
        s.ask(seat, self.turn)

    @decision("play or drop")
    def turn(self, s, seat):
        """Take the die's strokes, or drop the ball and take those of another die."""
        return [Move("putt"), Move("drop")]

    def putt(self, s, seat):
        self.count(s, seat, s.lie)

    def drop(self, s, seat):
        s.roll(self.count, seat)

    def count(self, s, seat, strokes):
        s.scores[seat] += strokes * self.weights[s.hole]
        s.say("turn", "{seat} has {n:# stroke}.", seat=seat, n=s.scores[seat])

    @rule
    def fewest(self, s):
        """The fewest strokes win."""
        s.end("fewest", [seat for seat in (0, 1) if s.scores[seat] == min(s.scores)])

    def bots(self):
        return {"steady": lambda view, rng: "putt" if view.state.lie <= 3 else "drop"}


class LongFirstHole(Golf):
    weights = (10, 1, 1, 1)


class Flood(Game):
    """Partners take turns to bail. Best play bails 4.25 a turn, so 17 in all."""

    sides = [(0, 1)]
    water = 17

    def setup(self):
        s = State(bailed=0, bucket=0)
        for seat in (0, 1, 0, 1):
            s.roll(self.fill, seat)
        s.then(self.afloat)
        return s

    def fill(self, s, seat, die):
        s.bucket = die
        s.ask(seat, self.turn)

    @decision("tip or dip")
    def turn(self, s, seat):
        """Tip out the die's worth of water, or dip again for another die's."""
        return [Move("tip"), Move("dip")]

    def tip(self, s, seat):
        self.bail(s, s.bucket)

    def dip(self, s, seat):
        s.roll(self.bail)

    def bail(self, s, amount):
        s.bailed += amount
        s.say("turn", "{n} bailed.", n=s.bailed)

    @rule
    def afloat(self, s):
        """All win if they have bailed enough, and otherwise all lose."""
        s.end("afloat", range(self.players) if s.bailed >= self.water else [])

    def bots(self):
        return {"steady": lambda view, rng: "tip" if view.state.bucket >= 4 else "dip"}


class Deluge(Flood):
    water = 23


class Puddle(Flood):
    water = 8


class Heist(Game):
    """Two guards and a thief. Each names a door, and the guards win if either names the thief's.

    With d doors and a thief that slips by on `slips` faces of 10, guards who choose at random win
    (1 - (1 - 1/d)**2) * (1 - slips/10) of games: 1/2 as it stands.
    """

    players, doors, slips = 3, 3, 1

    def setup(self):
        s = State(named=[])
        s.table.add("roles", map(Card, ["thief", "guard", "guard"]))
        for seat in range(3):
            s.table.add(f"role {seat}", seen_by=seat)
        s.shuffle("roles")
        s.then(self.deal)
        for seat in range(3):
            s.ask(seat, self.turn)
        s.roll(self.catch, sides=10)
        return s

    def deal(self, s):
        for seat in range(3):
            s.table.deal("roles", f"role {seat}")

    @decision("name a door")
    def turn(self, s, seat):
        """Each player names a door."""
        return [Move("door", door) for door in range(self.doors)]

    def door(self, s, seat, door):
        s.named.append(door)

    @rule
    def catch(self, s, die):
        """The guards win if one is at the thief's door, unless the thief slips by."""
        roles = [s.table.reveal(f"role {seat}").card.face for seat in range(3)]
        caught = s.named.count(s.named[roles.index("thief")]) > 1 and die > self.slips
        s.end("catch", [seat for seat in range(3) if (roles[seat] == "guard") == caught])


class SlipperyThief(Heist):
    slips = 6


class Bookmaker(Game):
    """Twenty coins change hands. Red's bets win 1 time in 6, at the fair odds of 5 to 1."""

    score_name = "coins"
    wins_on, odds = 1, 5

    def setup(self):
        s = State(scores=[10, 10])
        s.ask(0, self.turn)
        return s

    @decision("name a stake")
    def turn(self, s, seat):
        """Red stakes one coin or two."""
        return [Move("stake", 1), Move("stake", 2)]

    def stake(self, s, seat, coins):
        s.roll(self.settle, coins)

    @rule
    def settle(self, s, coins, die):
        """Blue pays the odds on a low roll, and otherwise takes the stake."""
        gain = coins * (self.odds if die <= self.wins_on else -1)
        s.scores = [10 + gain, 10 - gain]
        s.end("settle", [int(gain < 0)])


class LongOdds(Bookmaker):
    """Each wins half of the games, and Red wins three times as much."""

    wins_on, odds = 3, 3


class Orchard(Game):
    """Apples and pears each bring a die's worth, and dozing brings nothing."""

    crops = ("apples", "pears", "doze")
    height = 0

    def setup(self):
        s = State(scores=[0, 0])
        for seat in (0, 1, 0, 1):
            s.ask(seat, self.turn)
        s.then(self.most)
        return s

    @decision("pick")
    def turn(self, s, seat):
        """Pick a die's worth of fruit, or doze."""
        return [Move(crop) for crop in self.crops]

    def apples(self, s, seat):
        s.roll(self.pick, seat, self.height)

    def pears(self, s, seat):
        s.roll(self.pick, seat, 0)

    def doze(self, s, seat):
        s.roll(lambda s, die: None)

    def pick(self, s, seat, more, die):
        s.scores[seat] += die + more
        s.say("turn", "{seat} has {n}.", seat=seat, n=s.scores[seat])

    @rule
    def most(self, s):
        """The most fruit wins."""
        s.end("most", [seat for seat in (0, 1) if s.scores[seat] == max(s.scores)])


class TallApples(Orchard):
    height = 2
