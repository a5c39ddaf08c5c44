"""PressedFlowers: gather plants in a hidden hand, and press them as sets before your rivals do."""

from collections import Counter

from explorer import Card, Game, Move, State, decision, forbids, option, rule
from explorer.components import Deck, Hands, Market, Turns

PLANTS = {"Daisy": 16, "Fern": 14, "Thistle": 12, "Poppy": 10, "Orchid": 8}
PRIZES = {"Daisy": 2, "Fern": 3, "Thistle": 4, "Poppy": 5, "Orchid": 6}
HAND_LIMIT = 6


def collector(view, rng):
    """Take what matches the hand, and press at four alike, a full hand or the end."""
    hand = Counter(view.faces_in(f"hand {view.seat}"))
    presses = [m for m in view.legal() if m.kind == "press"]
    takes = [m for m in view.legal() if m.kind == "take"]
    if presses:
        best = max(presses, key=lambda m: (hand[m.parts[0]], view.state.prizes[m.parts[0]]))
        late = view.state.round >= view.game.rounds - 1
        if hand[best.parts[0]] >= 4 or not takes or late:
            return best
    if not takes:
        return rng.choice(view.legal())
    best = max(takes, key=lambda m: (hand[m.parts[0].face], view.state.prizes[m.parts[0].face]))
    return best if hand[best.parts[0].face] or not hand else "forage"


class PressedFlowers(Game):
    """Score the most points for pressed sets of plants."""

    players = 3
    rounds = option(16, "Rounds in a game.", 9, 30)
    deck, hand, turns = Deck(), Hands(), Turns(rounds)
    meadow = Market(4, deck="deck")

    def setup(self):
        s = State(scores=[0, 0, 0], prizes=dict(PRIZES))
        self.deck.add(s, PLANTS, deal=3)
        self.meadow.add(s)
        self.turns.start(s, self.turn)
        return s

    @decision("take, forage or press")
    def turn(self, s, seat):
        """Take a plant from the meadow, forage the top card of the deck, or press a set."""
        held = Counter(card.face for card in self.hand.cards(s, seat))
        sets = [Move("press", plant) for plant in PLANTS if held[plant] >= 2]
        return [*self.meadow.moves(s, "take"), Move("forage"), *sets]

    @forbids("take", "forage")
    def full_basket(self, s, seat, *card):
        """You may hold no more than six cards."""
        full = len(self.hand.cards(s, seat)) >= HAND_LIMIT
        return "Your hand is full, so press a set." if full else None

    def take(self, s, seat, card):
        self.meadow.take(s, seat, card)

    def forage(self, s, seat):
        self.deck.draw(s, seat)

    @rule
    def press(self, s, seat, plant):
        """Discard all your cards of one plant, at least two. Score 1, 3, 6, 10 or 15 for two to
        six cards. Three or more also score that plant's prize, which then falls by 2, down to 0.
        """
        count = sum(card.face == plant for card in self.hand.cards(s, seat))
        for _ in range(count):
            self.deck.discard(s, seat, Card(plant))
        points = count * (count - 1) // 2
        if count >= 3:
            points += s.prizes[plant]
            s.prizes[plant] = max(0, s.prizes[plant] - 2)
        s.scores[seat] += points
        s.say("press", "{seat} presses {plant} for {n:# point}.", seat=seat, plant=plant, n=points)

    def bots(self):
        return {"collector": collector}
