"""A game of deduction with one card in hand, of the kind of Seiji Kanai's Love Letter."""

from dataclasses import dataclass, field

from explorer import EVERYONE, Card, Game, Move, State, decision, forbids, option, rule

RANKS = ["Sentry", "Spy", "Duellist", "Page", "Herald", "Envoy", "Regent", "Heir"]
COPIES = {"full": [5, 2, 2, 2, 2, 1, 1, 1], "small": [2, 0, 2, 0, 0, 1, 0, 1]}


@dataclass
class Court(State):
    out: list[bool] = field(default_factory=list)
    safe: list[bool] = field(default_factory=list)


class Courtiers(Game[Court]):
    """Draw a card and play one. Be the last in the game, or hold the highest card at the end."""

    how_to_win = "Be the last player in, or hold the highest card at the end."
    players = option(4, "How many play.", 2, 4)
    pack = option("full", "The pack of 16 cards, or one of 6.", choices=list(COPIES))
    presets = {"tiny": {"players": 3, "pack": "small"}}

    def setup(self) -> Court:
        s = Court([False] * self.players, [False] * self.players)
        copies = zip(RANKS, COPIES[self.pack], strict=True)
        s.table.add("deck", [Card(name) for name, count in copies for _ in range(count)])
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.add(f"played {seat}", seen_by=EVERYONE)
        s.shuffle("deck")
        s.then(self.deal)
        s.then(self.draw, 0)
        return s

    def deal(self, s: Court) -> None:
        for seat in range(self.players):
            card = s.table.deal("deck", f"hand {seat}")
            s.say("draw", "{seat} is dealt {card}.", seat=seat, card=card)

    def rank(self, s: Court, seat: int) -> int:
        return RANKS.index(s.table[f"hand {seat}"][0].face)

    @rule
    def draw(self, s: Court, seat: int) -> None:
        """Each player holds one card, and draws a second to begin a turn. The game ends when one
        player is left, or only one card to draw. The highest card in hand then wins."""
        left = [each for each in range(self.players) if not s.out[each]]
        if len(left) == 1 or len(s.table["deck"]) <= 1:
            for each in left:
                s.say("draw", "{seat} has {card}.", seat=each, card=s.table.reveal(f"hand {each}"))
            best = max(self.rank(s, each) for each in left)
            s.end("draw", [each for each in left if self.rank(s, each) == best], say="{seat} won.")
            return
        if seat in left:
            s.safe[seat] = False
            s.say(
                "draw", "{seat} draws {card}.", seat=seat, card=s.table.deal("deck", f"hand {seat}")
            )
            s.ask(seat, self.turn)
        s.then(self.draw, (seat + 1) % self.players)

    @decision("play a card")
    def turn(self, s: Court, seat: int) -> list[Move]:
        """Play one of your two cards. A Sentry, Spy, Duellist, Herald or Envoy names a rival who
        is not safe, if any. A Page makes you safe for a turn, and the Heir puts you out."""
        rivals = [n for n in range(self.players) if n != seat and not s.out[n] and not s.safe[n]]
        moves = []
        for card in s.table[f"hand {seat}"]:
            if card.face in ("Page", "Regent", "Heir") or not rivals:
                moves.append(Move("play", card))
            elif card.face == "Sentry":
                moves += [Move("play", card, n, name) for n in rivals for name in RANKS[1:]]
            else:
                moves += [Move("play", card, n) for n in rivals]
        return moves

    @forbids("play")
    def regent(self, s: Court, seat: int, card: Card, *target: object) -> str | None:
        """Whoever holds the Regent with a Herald or the Envoy must play the Regent."""
        if card.face in ("Herald", "Envoy") and Card("Regent") in s.table[f"hand {seat}"]:
            return "You must play the Regent."
        return None

    def play(self, s: Court, seat: int, card: Card, *target: int | str) -> None:
        s.table.move(f"hand {seat}", f"played {seat}", card)
        s.say("turn", "{seat} plays the {card}.", seat=seat, card=card)
        s.safe[seat] = card.face == "Page"
        if card.face == "Heir":
            self.put_out(s, seat, "turn")
        elif target:
            s.then(getattr(self, card.face.lower()), seat, *target)

    def put_out(self, s: Court, seat: int, why: str) -> None:
        s.out[seat], cards = True, s.table.move_all(f"hand {seat}", f"played {seat}")
        s.say(why, "{seat} is out, with {cards}.", seat=seat, cards=cards)

    @rule
    def sentry(self, s: Court, seat: int, rival: int, name: str) -> None:
        """A Sentry names a card other than a Sentry. A rival who holds it is out."""
        if RANKS[self.rank(s, rival)] == name:
            self.put_out(s, rival, "sentry")
        else:
            s.say("sentry", "{seat} is no {name}.", seat=rival, name=name)

    @rule
    def spy(self, s: Court, seat: int, rival: int) -> None:
        """A Spy looks at a rival's card."""
        s.say("spy", "{seat} holds {card}.", seat=rival, card=s.table.peek(f"hand {rival}", seat))

    @rule
    def duellist(self, s: Court, seat: int, rival: int) -> None:
        """A Duellist compares cards with a rival in private, and the lower one is out."""
        s.table.peek(f"hand {seat}", rival)
        s.table.peek(f"hand {rival}", seat)
        if self.rank(s, seat) == self.rank(s, rival):
            s.say("duellist", "The duel is a tie.")
        else:
            self.put_out(s, min(seat, rival, key=lambda each: self.rank(s, each)), "duellist")

    @rule
    def herald(self, s: Court, seat: int, rival: int) -> None:
        """A Herald makes a rival discard and draw again. Whoever discards the Heir is out."""
        if RANKS[self.rank(s, rival)] == "Heir":
            self.put_out(s, rival, "herald")
            return
        old = s.table.move_all(f"hand {rival}", f"played {rival}")
        new = s.table.deal("deck", f"hand {rival}")
        s.say("herald", "{seat} changes {old} for {new}.", seat=rival, old=old, new=new)

    @rule
    def envoy(self, s: Court, seat: int, rival: int) -> None:
        """The Envoy swaps hands with a rival."""
        mine, theirs = s.table[f"hand {seat}"][0], s.table[f"hand {rival}"][0]
        s.table.move(f"hand {seat}", f"hand {rival}", mine)
        s.table.move(f"hand {rival}", f"hand {seat}", theirs)
        s.say("envoy", "{seat} swap hands.", seat=[seat, rival])
