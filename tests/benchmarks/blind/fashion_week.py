"""Every card can sway the fashion or stay in your wardrobe, but it can't do both."""

from explorer import EVERYONE, Card, Game, Move, State, decision, option, rule

COLOURS = ("plum", "teal", "gold", "rust")


def read(card):
    colour, number = card.face.split()
    return colour, int(number)


class FashionWeek(Game):
    """Talk colours up or down, and keep the three cards that end up in style."""

    players = option(3, "How many play.", 3, 4)

    def setup(self):
        s = State(season=0, buzz=dict.fromkeys(COLOURS, 0), scores=[0] * self.players)
        s.table.add("deck", [Card(f"{c} {n}") for c in COLOURS for n in (1, 1, 1, 2, 2, 2, 3, 3)])
        s.table.add("discard", seen_by=EVERYONE)
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        for _ in range(self.players):
            s.shuffle("deck", "discard")
            s.then(self.new_season)
        s.then(self.awards)
        return s

    @rule
    def new_season(self, s):
        """Each player leads one season. Reset the buzz, deal seven each, and play four rounds."""
        s.buzz = dict.fromkeys(COLOURS, 0)
        for seat in range(self.players):
            s.table.deal("deck", f"hand {seat}", 7)
        for i in range(4 * self.players):
            s.ask((s.season + i) % self.players, self.gossip)
        s.season += 1
        s.say("new-season", "Season {n} opens.", n=s.season)
        s.then(self.catwalk)

    @decision("praise or mock a colour")
    def gossip(self, s, seat):
        """Discard a card to raise or lower the buzz of its colour by its number."""
        cards = sorted(set(s.table[f"hand {seat}"]), key=read)
        return [Move(kind, card) for card in cards for kind in ("praise", "mock")]

    def praise(self, s, seat, card):
        self.sway(s, seat, card, 1)

    def mock(self, s, seat, card):
        self.sway(s, seat, card, -1)

    def sway(self, s, seat, card, sign):
        colour, number = read(card)
        s.table.move(f"hand {seat}", "discard", card)
        s.buzz[colour] += sign * number
        s.say("gossip", "{seat} takes {c} to {n}.", seat=seat, c=colour, n=s.buzz[colour])

    @rule
    def catwalk(self, s):
        """Each card left in hand scores its number once for each colour that has less buzz."""
        for seat in range(self.players):
            kept = [read(card) for card in s.table[f"hand {seat}"]]
            points = sum(n * sum(b < s.buzz[c] for b in s.buzz.values()) for c, n in kept)
            s.table.move_all(f"hand {seat}", "discard")
            s.scores[seat] += points
            s.say("catwalk", "{seat} scores {n}.", seat=seat, n=points)

    @rule
    def awards(self, s):
        """The highest total after the last season wins."""
        top = max(s.scores)
        s.end("awards", [p for p in range(self.players) if s.scores[p] == top], say="{seat} won.")

    def bots(self):
        return {"loyal": loyal}


def loyal(view, rng):
    """Spend small cards, praising your strongest colour and mocking the rest."""
    moves = view.legal()
    held = [read(move.parts[0]) for move in moves]
    best = max(COLOURS, key=lambda colour: (sum(n for c, n in held if c == colour), rng.random()))
    moves = [m for m in moves if (m.kind == "praise") == (read(m.parts[0])[0] == best)]
    return min(moves, key=lambda move: (read(move.parts[0])[1], rng.random()))
