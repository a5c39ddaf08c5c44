"""A mystery solved by asking about cards, of the kind of Anthony Pratt's Cluedo."""

from itertools import product

from explorer import Card, Game, Move, State, decision, option, rule

NAMES = {
    "who": ["Cook", "Judge", "Nurse", "Pilot", "Tailor", "Vicar"],
    "what": ["axe", "cord", "hammer", "pistol", "poison", "sabre"],
    "where": ["attic", "barn", "cellar", "chapel", "dairy", "garden", "mill", "porch", "tower"],
}


class Whodunit(Game[State]):
    """One culprit, one weapon and one place are sealed away. Find out which by asking."""

    how_to_win = "Be the first to suggest the three cards in the envelope."
    players = option(6, "How many play.", 2, 6)
    most = option(9, "The most cards of each kind.", 2, 9)
    rounds = option(8, "Rounds before the case is closed unsolved.", 1, 30)
    presets = {"tiny": {"players": 3, "most": 2, "rounds": 2}}

    def setup(self) -> State:
        s = State()
        s.table.add("envelope")
        s.table.add("deck")
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        for kind, names in NAMES.items():
            s.table.add(kind, map(Card, names[: self.most]))
            s.shuffle(kind)
        s.then(self.seal)
        s.shuffle("deck", *NAMES)
        s.then(self.deal)
        for _, seat in product(range(self.rounds), range(self.players)):
            s.ask(seat, self.turn)
        s.then(self.unsolved)
        return s

    def seal(self, s: State) -> None:
        for kind in NAMES:
            s.table.deal(kind, "envelope")

    @rule
    def deal(self, s: State) -> None:
        """One card of each kind is sealed in the envelope, and the rest are dealt."""
        for number in range(len(s.table["deck"])):
            s.table.deal("deck", f"hand {number % self.players}")
        s.say("deal", "The envelope is sealed, and the other cards are dealt.")

    @decision("suggest a solution")
    def turn(self, s: State, seat: int) -> list[Move]:
        """In turn, each player suggests a culprit, a weapon and a place."""
        kinds = (names[: self.most] for names in NAMES.values())
        return [Move("suggest", *three) for three in product(*kinds)]

    @rule
    def suggest(self, s: State, seat: int, who: str, what: str, where: str) -> None:
        """The first player to the left who holds one of the three must show it. If nobody does,
        the suggestion wins if it is right."""
        three = who, what, where
        s.say("turn", "{seat} suggests {three}.", seat=seat, three=", ".join(three))
        for other in ((seat + step) % self.players for step in range(1, self.players)):
            if any(card.face in three for card in s.table[f"hand {other}"]):
                s.ask(other, self.answer, seat, three)
                return
            s.say("suggest", "{seat} has none of them.", seat=other)
        if all(card.face in three for card in s.table["envelope"]):
            s.end(
                "suggest", [seat], say="{seat} is right: {cards}.", cards=s.table.reveal("envelope")
            )

    @decision("show a card")
    def answer(self, s: State, seat: int, asker: int, three: tuple[str, ...]) -> list[Move]:
        """Only the player who asked sees the card that is shown."""
        held = [card for card in s.table[f"hand {seat}"] if card.face in three]
        return [Move("show", card, asker, secret=True) for card in held]

    def show(self, s: State, seat: int, card: Card, asker: int) -> None:
        shown = s.table.move(f"hand {seat}", f"hand {seat}", card, show=asker)
        s.say("answer", "{seat} shows {card} to {to:seat}.", seat=seat, card=shown, to=asker)

    @rule
    def unsolved(self, s: State) -> None:
        """After {rounds:# round}, nobody wins."""
        s.end(
            "unsolved", say="The case is closed. It was {cards}.", cards=s.table.reveal("envelope")
        )
