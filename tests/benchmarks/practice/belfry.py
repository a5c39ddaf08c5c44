"""A climbing card game in which the scale can be turned upside down."""

from collections import Counter

from explorer import EVERYONE, Card, Game, Move, State, decision, forbids, option, rule

SWING = 5


class Peal:
    """The set to beat, who rang it, and how many have passed since."""

    def __init__(self, seat, count, bell):
        self.seat, self.count, self.bell = seat, count, bell
        self.passes = 0

    def __repr__(self):
        return f"{self.count} of bell {self.bell}"


def ringer(view, rng):
    """Ring the weakest whole set that is allowed, and split only the strongest bells."""
    held = Counter(int(face) for face in view.faces_in(f"hand {view.seat_to_move}"))

    def cost(move):
        if str(move) == "pass":
            return 12
        count, bell = map(int, str(move).split()[1:])
        strength = bell if view.state.rising else 10 - bell
        return strength - count if count == held[bell] else 19 - strength

    return min(view.legal(), key=lambda move: (cost(move), rng.random()))


class Belfry(Game):
    """Ring out all your bells before anyone else does."""

    players = option(3, "How many play.", 3, 4)
    bells = option(11, "Cards in a hand.", 3, 11)

    def setup(self):
        s = State(peal=None, rising=True)
        s.table.add("deck", [Card(str(bell)) for bell in range(1, 10) for _ in range(5)])
        s.table.add("discard", seen_by=EVERYONE)
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        s.then(self.deal)
        s.ask(0, self.turn)
        return s

    @rule
    def deal(self, s):
        """The deck has five each of the bells 1 to 9. Everyone is dealt {bells}."""
        for seat in range(self.players):
            s.table.deal("deck", f"hand {seat}", self.bells)
        s.say("deal", "Everyone is dealt {n:# bell}.", n=self.bells)

    @decision("ring or pass")
    def turn(self, s, seat):
        """Ring one or more like bells, or pass. Whoever starts a peal may not pass."""
        held = Counter(int(card.face) for card in s.table[f"hand {seat}"])
        rings = [Move("ring", n, bell) for bell in sorted(held) for n in range(1, held[bell] + 1)]
        return [*rings, Move("pass")] if s.peal else rings

    @forbids("ring")
    def climbing(self, s, seat, count, bell):
        """Ring as many bells as the last set, or one more. They must be higher while the scale
        rises, and lower while it falls."""
        if s.peal is None:
            return None
        if count - s.peal.count not in (0, 1):
            return f"You must ring {s.peal.count} or {s.peal.count + 1} bells."
        if bell == s.peal.bell or (bell > s.peal.bell) != s.rising:
            return f"You must go {'above' if s.rising else 'below'} {s.peal.bell}."
        return None

    @rule
    def ring(self, s, seat, count, bell):
        """Ringing fives turns the scale over, until it is turned again. An empty hand wins."""
        hand = f"hand {seat}"
        for _ in range(count):
            s.table.move(hand, "discard", Card(str(bell)))
        s.peal = Peal(seat, count, bell)
        s.say("ring", "{seat} rings {count} of bell {bell}.", seat=seat, count=count, bell=bell)
        if bell == SWING:
            s.rising = not s.rising
            s.say("ring", "The scale now {way}.", way="rises" if s.rising else "falls")
        if s.table[hand]:
            s.ask((seat + 1) % self.players, self.turn)
        else:
            s.end("ring", [seat], say="{seat} has rung out, and wins.")

    def pass_(self, s, seat):
        s.say("turn", "{seat} passes.", seat=seat)
        s.peal.passes += 1
        if s.peal.passes == self.players - 1:
            s.then(self.silence)
        s.ask((seat + 1) % self.players, self.turn)

    @rule
    def silence(self, s):
        """When all the others have passed in a row, the last to ring starts a new peal."""
        s.say("silence", "{seat} starts a new peal.", seat=s.peal.seat)
        s.peal = None

    def bots(self):
        return {"ringer": ringer}
