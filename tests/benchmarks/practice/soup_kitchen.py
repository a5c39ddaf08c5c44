"""Cooks take dice from a shared tray and try to fill their pots to the brim."""

from explorer import Game, Move, State, decision, option, rule

POTS = {"cup": (7, 3), "pan": (11, 6), "vat": (16, 10)}  # the size, and the points when full


class SoupKitchen(Game):
    """Draft dice to fill three pots exactly, without boiling over."""

    players = option(3, "How many cooks play.", 2, 4)
    rounds = option(12, "How many trays are rolled.", 10, 24)

    def setup(self):
        s = State(round=0, tray=(), scores=[0] * self.players)
        s.pots = [dict.fromkeys(POTS, 0) for _ in range(self.players)]
        s.then(self.new_tray)
        return s

    @rule
    def new_tray(self, s):
        """Each round, roll a die for each cook and one more. The first pick moves one seat on."""
        s.tray = ()
        for _ in range(self.players + 1):
            s.roll(self.landed)
        for i in range(self.players):
            s.ask((s.round + i) % self.players, self.pick)
        s.round += 1
        s.say("new-tray", "Round {n} begins.", n=s.round)
        s.then(self.new_tray if s.round < self.rounds else self.closing_time)

    def landed(self, s, pips):
        s.tray = tuple(sorted((*s.tray, pips)))

    @decision("take a die")
    def pick(self, s, seat):
        """Take one die from the tray and add its pips to one of your pots."""
        return [Move("add", die, pot) for die in sorted(set(s.tray)) for pot in POTS]

    @rule
    def add(self, s, seat, die, pot):
        """Exactly 7 in the cup scores 3, 11 in the pan 6, and 16 in the vat 10. More loses 2.

        A pot that scores or boils over is emptied.
        """
        at = s.tray.index(die)
        s.tray = s.tray[:at] + s.tray[at + 1 :]
        s.pots[seat][pot] += die
        s.say("pick", "{seat} adds {die} to the {pot}.", seat=seat, die=die, pot=pot)
        size, points = POTS[pot]
        if s.pots[seat][pot] >= size:
            gain = points if s.pots[seat][pot] == size else -2
            s.scores[seat] += gain
            s.pots[seat][pot] = 0
            s.say("add", "{seat} empties the {pot} and scores {n}.", seat=seat, pot=pot, n=gain)

    @rule
    def closing_time(self, s):
        """After {rounds} rounds, the highest score wins."""
        best = [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]
        s.end("closing-time", best, say="The best soup is made by {seat}.")

    def bots(self):
        return {"brim": brim}


def brim(view, rng):
    """Fill a pot if you can. Otherwise take the biggest die that does not boil over."""
    mine = view.state.pots[view.seat_to_move]

    def worth(move):
        die, pot = move.parts
        room = POTS[pot][0] - mine[pot]
        return 10 + POTS[pot][1] if die == room else die if die < room else -1

    return max(view.legal(), key=lambda move: (worth(move), rng.random()))
