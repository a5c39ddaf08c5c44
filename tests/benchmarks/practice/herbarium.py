"""A set-collection game with hidden hands and an open meadow."""

from collections import Counter

from explorer import Game, Move, State, decision, forbids, option, rule
from explorer.components import Deck, Hands, Market, Turns

PLANTS = {"daisy": 14, "clover": 12, "fern": 10, "poppy": 8, "orchid": 6}
RARITY = {"daisy": 0, "clover": 1, "fern": 2, "poppy": 3, "orchid": 5}
PAGE = {2: 2, 3: 5, 4: 9, 5: 14}
HAND_LIMIT = 6


def botanist(view, rng):
    """Pick what matches the hand, and press the best page when the hand or the time runs out."""
    seat, s = view.seat_to_move, view.state
    held = Counter(view.faces_in(f"hand {seat}"))
    legal = [str(move) for move in view.legal()]
    pages = sum(n > 1 for n in held.values())
    worth = {"forage": 1.5}
    for plant in PLANTS:
        n = held[plant]
        worth[f"pick {plant}"] = 2 * n + RARITY[plant] / 4
        worth[f"compost {plant}"] = -n / 2 - RARITY[plant] / 20
        hurry = n >= 4 or view.game.days - s.round < pages
        worth[f"press {plant}"] = 20 * hurry + (PAGE.get(min(n, 5), 0) + RARITY[plant]) / 100
    return max(legal, key=lambda move: (worth[move], rng.random()))


class Herbarium(Game):
    """Gather wild plants, and press them into pages before your rivals do."""

    players = option(3, "How many play.", 2, 4)
    days = option(16, "Rounds in the game.", 4, 24)
    deck, hand, turns = Deck(), Hands(), Turns(days)
    meadow = Market(size=4, deck="deck")

    def setup(self):
        s = State(scores=[0] * self.players, named=[])
        self.deck.add(s, PLANTS, deal=3)
        self.meadow.add(s)
        self.turns.start(s, self.turn, then=self.autumn)
        return s

    def held(self, s, seat, plant):
        return [card for card in self.hand.cards(s, seat) if card.face == plant]

    @decision("gather or press")
    def turn(self, s, seat):
        """Pick a plant from the meadow, forage one from the deck, press a page, or compost."""
        growing = sorted({card.face for card in self.meadow.cards(s)})
        mine = sorted({card.face for card in self.hand.cards(s, seat)})
        return [
            *(Move("pick", plant) for plant in growing),
            Move("forage"),
            *(Move(kind, plant) for kind in ("press", "compost") for plant in mine),
        ]

    @forbids("pick", "forage")
    def full_basket(self, s, seat, plant=None):
        """A hand holds at most six plants."""
        return "Your basket is full." if len(self.hand.cards(s, seat)) >= HAND_LIMIT else None

    @forbids("press")
    def two_to_a_page(self, s, seat, plant):
        """A page needs at least two of a plant."""
        return f"You need another {plant}." if len(self.held(s, seat, plant)) < 2 else None

    def pick(self, s, seat, plant):
        self.meadow.take(s, seat, next(c for c in self.meadow.cards(s) if c.face == plant))

    def forage(self, s, seat):
        self.deck.draw(s, seat)

    @rule
    def compost(self, s, seat, plant):
        """Discard a plant and draw another."""
        self.hand.play(s, seat, self.held(s, seat, plant)[0], "discard", verb="composts")
        s.say("compost", "{seat} looks for something better.", seat=seat)
        self.deck.draw(s, seat)

    @rule
    def press(self, s, seat, plant):
        """Press all you hold of a plant, up to five. Pages of 2, 3, 4 and 5 score 2, 5, 9 and 14.
        Add 1 for clover, 2 for fern, 3 for poppy or 5 for orchid, and 3 for a plant's first page.
        """
        cards = self.held(s, seat, plant)[:5]
        for card in cards:
            self.hand.play(s, seat, card, "discard", verb="presses")
        points = PAGE[len(cards)] + RARITY[plant]
        if plant not in s.named:
            s.named.append(plant)
            points += 3
        s.scores[seat] += points
        s.say("press", "{seat} scores {n:# point}.", seat=seat, n=points)

    @rule
    def autumn(self, s):
        """After {days} rounds, each plant still in hand costs a point. The highest score wins."""
        for seat in range(self.players):
            s.scores[seat] -= len(self.hand.cards(s, seat))
        winners = [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]
        s.end("autumn", winners, say="The finest herbarium belongs to {seat}.")

    def bots(self):
        return {"botanist": botanist}
