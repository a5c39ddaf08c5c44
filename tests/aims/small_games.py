"""Small games whose players want different things, written as a new author would."""

from explorer import Card, Game, Move, State, decision, measure, option, rule


def played(game, *moves, **start):
    timeline = game.start(**start)
    for move in moves:
        timeline.play(move)
    return timeline


class Harvest(Game):
    """Pick twice, alone, for the most fruit."""

    players = 1
    score_name = "fruit"
    picks = option(2, "Picks.", 1, 4)

    def setup(self):
        s = State(scores=[0])
        for _ in range(self.picks):
            s.ask(0, self.turn)
        s.then(self.dusk)
        return s

    @decision("pick")
    def turn(self, s, seat):
        """The bush gives 1 and the hedge 3. The tree gives 30 on a 6, and otherwise nothing."""
        return [Move("bush"), Move("hedge"), Move("tree")]

    def bush(self, s, seat):
        s.scores[0] += 1

    def hedge(self, s, seat):
        s.scores[0] += 3

    def tree(self, s, seat):
        s.roll(self.climb)

    def climb(self, s, die):
        s.scores[0] += 30 * (die == 6)

    @rule
    def dusk(self, s):
        """The day ends."""
        s.end("dusk", [0])


class Weeding(Harvest):
    """The same, for the fewest weeds."""

    lowest_wins = True


class Par(Harvest):
    """The same, and 2 or fewer wins."""

    def dusk(self, s):
        s.end("dusk", [0] if s.scores[0] <= 2 else [])


class Signal(Game):
    """Red sees a card and says a word, and both win if Blue names the card. No `sides`."""

    words = option(2, "Words that Red may say.", 1, 3)

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, "ABC"))
        s.table.add("hand", seen_by=0)
        s.shuffle("deck")
        s.then(self.deal)
        s.ask(0, self.speak)
        s.ask(1, self.guess)
        return s

    @rule
    def deal(self, s):
        """Red draws a card."""
        s.say("deal", "Red draws {card}.", card=s.table.deal("deck", "hand"))

    @decision("say a word")
    def speak(self, s, seat):
        """Red says a word."""
        return [Move("word", n) for n in range(self.words)]

    def word(self, s, seat, n):
        s.say("speak", "Red says word {n}.", n=n)

    @decision("name the card")
    def guess(self, s, seat):
        """Blue names the card."""
        return [Move("name", face) for face in "ABC"]

    def name(self, s, seat, face):
        s.end("guess", [0, 1] if s.table.reveal("hand").card.face == face else [])


class Ducking(Game):
    """Four players and three tricks. The highest card takes a trick, and the fewest points win."""

    players = 4

    def setup(self):
        s = State(scores=[0] * 4, trick=0)
        s.table.add("deck", [Card(str(n)) for n in range(1, 13)])
        s.table.add("pile", seen_by=range(4))
        for seat in range(4):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        s.then(self.deal)
        for _ in range(3):
            for seat in range(4):
                s.ask(seat, self.turn)
            s.then(self.take)
        return s

    @rule
    def deal(self, s):
        """Each player gets three cards."""
        for seat in range(4):
            s.table.deal("deck", f"hand {seat}", 3)

    @decision("play a card")
    def turn(self, s, seat):
        """Each player plays a card."""
        return [Move("play", card) for card in s.table[f"hand {seat}"]]

    def play(self, s, seat, card):
        s.table.move(f"hand {seat}", "pile", card)
        s.say("turn", "{seat} plays {card}.", seat=seat, card=card)

    @rule
    def take(self, s):
        """The tricks cost 1, 2 and 10 points."""
        cards = [int(card.face) for card in s.table["pile"][-4:]]
        s.scores[cards.index(max(cards))] += (1, 2, 10)[s.trick]
        s.trick += 1
        if s.trick == 3:
            s.end("take", [seat for seat in range(4) if s.scores[seat] == min(s.scores)])


class Village(Game):
    """Roles are secret. Red hangs another player, and the village wins if it is the wolf."""

    players = option(4, "Players.", 3, 6)

    def setup(self):
        s = State(hanged=None)
        s.table.add("box", map(Card, ["wolf", "seer", *["farmer"] * (self.players - 2)]))
        for seat in range(self.players):
            s.table.add(f"secret {seat}", seen_by=seat)
        s.shuffle("box")
        s.then(self.night)
        s.ask(0, self.day)
        return s

    @rule
    def night(self, s):
        """Each player is dealt a role."""
        for seat in range(self.players):
            s.table.deal("box", f"secret {seat}")

    @decision("hang somebody")
    def day(self, s, seat):
        """Red hangs another player."""
        return [Move("hang", other) for other in range(1, self.players)]

    def hang(self, s, seat, other):
        s.hanged, seats = other, range(self.players)
        wolf = next(who for who in seats if s.table[f"secret {who}"][0].face == "wolf")
        s.table.reveal(f"secret {wolf}")
        s.end("day", [who for who in seats if who != wolf] if other == wolf else [wolf])

    @measure
    def victim(self, s):
        return s.table[f"secret {s.hanged}"][0].face

    @measure
    def blue_hanged(self, s):
        return s.hanged == 1


class Showdown(Game):
    """Three players get a card each, and the highest wins. Equal cards tie."""

    players = 3
    faces = option("112233", "The deck.")

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, self.faces))
        for seat in range(3):
            s.table.add(f"hand {seat}", seen_by=seat)
        s.shuffle("deck")
        s.then(self.show)
        return s

    @rule
    def show(self, s):
        """The highest card wins."""
        faces = [s.table.deal("deck", f"hand {seat}").card.face for seat in range(3)]
        s.end("show", [seat for seat in range(3) if faces[seat] == max(faces)])


class Traitor(Game):
    """A die names the traitor, who wins on a 5 or a 6 of another."""

    players = 3

    def setup(self):
        s = State()
        s.roll(self.betray, sides=3)
        return s

    def betray(self, s, number):
        s.roll(self.fight, number - 1)

    @rule
    def fight(self, s, traitor, die):
        """The heroes win together on 1 to 4."""
        roles = ["traitor" if seat == traitor else "hero" for seat in range(3)]
        s.end("fight", [seat for seat in range(3) if (seat == traitor) == (die > 4)], roles)


class Split(Game):
    """Red takes 6 of ten coins, or gambles for 10 on a 3 or more, and otherwise gets 4."""

    score_name = "coins"

    def setup(self):
        s = State(scores=[5, 5])
        s.ask(0, self.turn)
        return s

    @decision("take or gamble")
    def turn(self, s, seat):
        """Blue gets the rest, and whoever has more wins."""
        return [Move("take"), Move("gamble")]

    def take(self, s, seat):
        self.share(s, 6)

    def gamble(self, s, seat):
        s.roll(self.rolled)

    def rolled(self, s, die):
        self.share(s, 10 if die >= 3 else 4)

    def share(self, s, coins):
        s.scores = [coins, 10 - coins]
        s.end("turn", [int(coins < 5)])


class Debts(Split):
    """The same, with debts in place of coins."""

    def share(self, s, coins):
        s.scores = [10 - coins, coins]
        s.end("turn", [int(coins < 5)])


class Golf(Game):
    """Three holes. The fairway takes a die's strokes and the rough 3 more. The fewest win."""

    score_name = "strokes"

    def setup(self):
        s = State(scores=[0, 0])
        for seat in (0, 0, 1, 1, 0, 1):
            s.ask(seat, self.turn)
        s.then(self.fewest)
        return s

    @decision("choose a line")
    def turn(self, s, seat):
        """Each player chooses a line."""
        return [Move("line", "fairway"), Move("line", "rough")]

    def line(self, s, seat, where):
        s.roll(self.putt, seat, 3 * (where == "rough"))

    def putt(self, s, seat, extra, die):
        s.scores[seat] += die + extra

    @rule
    def fewest(self, s):
        """The fewest strokes win."""
        s.end("fewest", [seat for seat in (0, 1) if s.scores[seat] == min(s.scores)])


class Lift(Game):
    """Partners win if a die shows at most 1 more than the number who heave."""

    players = option(3, "Partners.", 1, 4)

    @property
    def sides(self):
        return [tuple(range(self.players))]

    def setup(self):
        s = State(strength=1)
        for seat in range(self.players):
            s.ask(seat, self.turn)
        s.roll(self.lift)
        return s

    @decision("heave or rest")
    def turn(self, s, seat):
        """Each partner heaves or rests."""
        return [Move("pull", 0), Move("pull", 1)]

    def pull(self, s, seat, effort):
        s.strength += effort

    @rule
    def lift(self, s, die):
        """All win, or all lose."""
        s.end("lift", range(self.players) if die <= s.strength else [])
