"""Fair games and twins with one fault, for the benchmark alone. Never tune the report to them."""

from explorer import EVERYONE, Card, Game, Move, State, decision, rule


def best(scores, pick=max):
    return [seat for seat, score in enumerate(scores) if score == pick(scores)]


class Pearls(Game):
    """Push your luck. Each diver has one dive, and what they find is counted only at the end."""

    sharks = 2  # faces of the die that lose the haul

    def setup(self):
        s = State(scores=[0, 0], hauls=[0, 0], depth=0)
        s.then(self.plunge, 0)
        s.then(self.plunge, 1)
        s.then(self.most)
        return s

    def plunge(self, s, seat):
        s.depth = 0
        s.roll(self.find, seat, 0)

    def find(self, s, seat, sharks, die):
        s.depth += 1
        s.hauls[seat] = 0 if die <= sharks else s.hauls[seat] + die
        if die > sharks and s.depth < 4:
            s.ask(seat, self.turn)

    @decision("dive or surface")
    def turn(self, s, seat):
        """Dive for another die of pearls, down to depth 4, or surface. A shark takes them all."""
        return [Move("dive"), Move("surface")]

    def dive(self, s, seat):
        s.roll(self.find, seat, self.sharks)

    def surface(self, s, seat):
        s.say("turn", "{seat} surfaces.", seat=seat)

    @rule
    def most(self, s):
        """The larger haul wins."""
        s.scores = list(s.hauls)
        s.end("most", best(s.scores))

    def bots(self):
        return {"wary": lambda v, rng: "dive" if v.state.hauls[v.seat] < 7 else "surface"}


class NoSharks(Pearls):
    sharks = 0


class Skirmish(Game):
    """Each weapon is the best against one foe in three. The game has no bots."""

    weapons = {"sword": (3, 0, 1), "bow": (1, 3, 0), "spear": (0, 1, 3)}

    def setup(self):
        s = State(hits=[0, 0], foe=0)
        for seat in (0, 1):
            s.roll(self.meet, seat, sides=3)
        s.then(self.most)
        return s

    def meet(self, s, seat, die):
        s.foe = die - 1
        s.ask(seat, self.turn)

    @decision("draw a weapon")
    def turn(self, s, seat):
        """Deal a die of damage, and the weapon's bonus against this foe."""
        return [Move("draw", weapon) for weapon in self.weapons]

    def draw(self, s, seat, weapon):
        s.roll(self.strike, seat, self.weapons[weapon][s.foe], sides=4)

    def strike(self, s, seat, bonus, die):
        s.hits[seat] += bonus + die

    @rule
    def most(self, s):
        """The most damage wins."""
        s.end("most", best(s.hits))


class BluntSpear(Skirmish):
    weapons = Skirmish.weapons | {"spear": (-1, -1, -1)}


class Regatta(Game):
    """A race. The sail that suits the wind gains 2. The skipper's rule ignores `legal`."""

    players, gain = 3, 2

    def setup(self):
        s = State(miles=[0, 0, 0], wind=1)
        for seat in (0, 1, 2):
            s.roll(self.blow, seat, sides=2)
        s.then(self.furthest)
        return s

    def blow(self, s, seat, wind):
        s.wind = wind
        s.ask(seat, self.turn)

    @decision("set a sail")
    def turn(self, s, seat):
        """Set the jib, for a light wind, or the reef, for a strong one. Then sail a die."""
        return [Move("jib"), Move("reef")]

    def jib(self, s, seat):
        s.roll(self.sail, seat, s.wind == 1)

    def reef(self, s, seat):
        s.roll(self.sail, seat, s.wind == 2)

    def sail(self, s, seat, suits, die):
        s.miles[seat] += die + self.gain * suits

    @rule
    def furthest(self, s):
        """The furthest boat wins."""
        s.end("furthest", best(s.miles))

    def bots(self):
        return {"skipper": lambda view, rng: "jib" if view.state.wind == 1 else "reef"}


class PaintedSails(Regatta):
    gain = 0


class Ducks(Game):
    """Three tricks with no suits. The fewest tricks win."""

    players, score_name = 3, "tricks"
    penalty = 0  # tricks that Red starts with

    def setup(self):
        s = State(taken=[self.penalty, 0, 0], trick=[])
        s.table.add("deck", [Card(str(rank)) for rank in range(1, 13)])
        s.table.add("pile", seen_by=EVERYONE)
        for seat in range(3):
            s.table.add(f"hand {seat}", seen_by=seat)
        s.shuffle("deck")
        s.roll(self.deal, sides=3)
        return s

    def deal(self, s, die):
        for seat in (0, 1, 2) * 4:
            s.table.deal("deck", f"hand {seat}")
        for _ in range(3):
            for turn in range(3):
                s.ask((die + turn) % 3, self.turn)
            s.then(self.take)
        s.then(self.fewest)

    @decision("play a card")
    def turn(self, s, seat):
        """Each plays a card, and the highest takes the trick."""
        return [Move("play", card) for card in s.table[f"hand {seat}"]]

    def play(self, s, seat, card):
        s.table.move(f"hand {seat}", "pile", card)
        s.trick.append((int(card.face), seat))

    def take(self, s):
        s.taken[max(s.trick)[1]] += 1
        s.trick = []

    @rule
    def fewest(self, s):
        """The fewest tricks win."""
        s.end("fewest", best(s.taken, min))


class SittingDuck(Ducks):
    penalty = 1


class Auction(Game):
    """Two heirs share 12 coins and bid for a vase, whose worth the loser of it must pay."""

    score_name = "coins"
    ties = (0, 1)  # who may get the vase in a tie

    def setup(self):
        s = State(scores=[6, 6], bids=[])
        s.ask(0, self.turn)
        s.ask(1, self.turn)
        s.chance("tie", dict.fromkeys(self.ties, 1), self.sell)
        return s

    @decision("bid")
    def turn(self, s, seat):
        """Each bids 1 or 2."""
        return [Move("bid", coins) for coins in (1, 2)]

    def bid(self, s, seat, coins):
        s.bids.append(coins)

    def sell(self, s, lucky):
        s.roll(self.value, lucky if s.bids[0] == s.bids[1] else s.bids.index(2))

    @rule
    def value(self, s, buyer, die):
        """The higher bidder pays the bid to the other, and takes a die of coins from them."""
        s.scores[buyer] += die - s.bids[buyer]
        s.scores[1 - buyer] = 12 - s.scores[buyer]
        s.end("value", best(s.scores))


class EldestHeir(Auction):
    ties = (0,)


class Crypt(Game):
    """One hero and three doors. Forcing one costs a die of health, and picking it 3 or 4."""

    players, health = 1, 11

    def setup(self):
        s = State(health=self.health)
        for _ in range(3):
            s.ask(0, self.turn)
        s.then(self.escape)
        return s

    @decision("open a door")
    def turn(self, s, seat):
        """Force the door, or pick its lock."""
        return [Move("force"), Move("pick")]

    def force(self, s, seat):
        s.roll(self.hurt, 0)

    def pick(self, s, seat):
        s.roll(self.hurt, 2, sides=2)

    def hurt(self, s, more, die):
        s.health -= die + more

    @rule
    def escape(self, s):
        """A hero who has any health left escapes, and wins."""
        s.end("escape", [0] if s.health > 0 else [])


class DeathTrap(Crypt):
    health = 5


class Siege(Game):
    """Each army marches three times, and a lead of `needed` takes the castle."""

    needed = 1

    def setup(self):
        s = State(men=[0, 0])
        for seat in (0, 1) * 3:
            s.ask(seat, self.turn)
        s.then(self.storm)
        return s

    @decision("march")
    def turn(self, s, seat):
        """March by road for 3 men, or by the hills for a die of them."""
        return [Move("road"), Move("hills")]

    def road(self, s, seat):
        s.men[seat] += 3

    def hills(self, s, seat):
        s.roll(self.join, seat)

    def join(self, s, seat, die):
        s.men[seat] += die

    @rule
    def storm(self, s):
        """An army that leads by enough wins. Otherwise it is a draw."""
        s.end("storm", [seat for seat in (0, 1) if s.men[seat] - s.men[1 - seat] >= self.needed])


class HighWalls(Siege):
    needed = 7


class Village(Game):
    """One of four is a wolf. The villagers win if it is among those who are watched."""

    players, watched = 4, 2

    def setup(self):
        s = State(suspects=[])
        for _ in range(self.watched):
            s.ask(0, self.turn)
        s.roll(self.moon, sides=4)
        return s

    @decision("name a suspect")
    def turn(self, s, seat):
        """Red names the suspects."""
        return [Move("watch", other) for other in range(4) if other not in s.suspects]

    def watch(self, s, seat, other):
        s.suspects.append(other)

    @rule
    def moon(self, s, die):
        """A die names the wolf, who wins unless it is watched."""
        roles = ["wolf" if seat == die - 1 else "villager" for seat in range(4)]
        side = "villager" if die - 1 in s.suspects else "wolf"
        s.end("moon", [seat for seat in range(4) if roles[seat] == side], roles)


class SleepyVillage(Village):
    watched = 1
