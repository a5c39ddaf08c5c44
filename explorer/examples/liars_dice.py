"""Hidden dice and bluffing. The game is traditional, and this plain form of it is ours."""

from explorer import Game, Move, State, decision, forbids, option, rule


class Bids(State):
    scores: list[int]  # dice left
    count = face = 0  # the standing bid


class LiarsDice(Game[Bids]):
    """Bid on all the dice at the table, seeing only your own, or call the last bidder a liar."""

    title = "Liar's dice"
    designer, score_name = "Traditional", "dice"
    tags = ("eliminate", "bluffing")
    presets = {"tiny": {"dice": 1, "faces": 3}}

    players = option(2, "How many play.", 2, 4)
    dice = option(3, "Dice that each player starts with.", 1, 5)
    faces = option(6, "Faces of a die.", 2, 6)

    def setup(self) -> Bids:
        s = Bids(scores=[self.dice] * self.players)
        for seat in range(self.players):
            s.add_dice(f"cup {seat}", self.dice, sides=self.faces, seen_by=seat)
        s.then(self.roll, 0)
        return s

    def playing(self, s: Bids, first: int = 0) -> list[int]:
        """The seats that still have dice, clockwise from `first`."""
        seats = ((first + i) % self.players for i in range(self.players))
        return [seat for seat in seats if s.scores[seat]]

    @rule
    def roll(self, s: Bids, first: int) -> None:
        """Each round, the players roll their dice in secret. Each starts with {dice}."""
        s.count = s.face = 0
        for seat in range(self.players):
            s.shake(f"cup {seat}", self.look, seat, count=s.scores[seat])
        s.ask(self.playing(s, first)[0], self.turn)

    def look(self, s: Bids, seat: int, dice: object) -> None:
        if s.scores[seat]:
            s.say("roll", "{seat} rolls {dice}.", seat=seat, dice=dice)

    @decision("bid or call")
    def turn(self, s: Bids, seat: int) -> list[Move]:
        """In turn, bid that at least so many of all the dice show one face, or call the bid."""
        counts, faces = range(1, sum(s.scores) + 1), range(1, self.faces + 1)
        bids = [
            Move("bid", count, face, text=f"bid {count}x{face}")
            for count in counts
            for face in faces
        ]
        return [Move("call"), *bids] if s.count else bids

    @forbids("bid")
    def higher(self, s: Bids, seat: int, count: int, face: int) -> str | None:
        """A bid names more dice than the last, or as many of a higher face."""
        if (count, face) <= (s.count, s.face):
            return f"The bid stands at {s.count} × {s.face}."
        return None

    def bid(self, s: Bids, seat: int, count: int, face: int) -> None:
        s.count, s.face = count, face
        s.say("turn", "{seat} bids {count} × {face}.", seat=seat, count=count, face=face)
        s.ask(self.playing(s, seat + 1)[0], self.turn)

    @rule
    def call(self, s: Bids, seat: int) -> None:
        """A call lifts the cups. Whoever was wrong loses a die, and starts the next round."""
        dice = [die for other in self.playing(s) for die in s.table.reveal(f"cup {other}").cards]
        found = sum(int(die.face) == s.face for die in dice)
        bidder = self.playing(s, seat)[-1]
        loser = seat if found >= s.count else bidder
        s.say("call", "{seat} calls, and finds {n} × {face}.", seat=seat, n=found, face=s.face)
        s.frame()
        s.scores[loser] -= 1
        s.say("call", "{seat} loses a die.", seat=loser)
        s.then(self.last_one_in, loser)

    @rule
    def last_one_in(self, s: Bids, loser: int) -> None:
        """The last player with a die wins."""
        if len(self.playing(s)) == 1:
            s.end("last-one-in", self.playing(s), say="Only {seat} has dice left.")
        else:
            s.then(self.roll, loser)

    def headline(self, s: Bids) -> str:
        return f"the bid is {s.count} × {s.face}" if s.count else ""
