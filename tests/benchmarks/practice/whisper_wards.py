"""An area-majority game for three, in which agents are placed face down."""

from explorer import Card, Game, Move, State, decision, highest, rule
from explorer.components import Deck, Hands, Turns

WARDS = {"docks": 4, "temple": 6, "palace": 8}


class WhisperWards(Game):
    """Send hidden agents to three wards, and win each with the most influence."""

    players = 3
    deck, hand, turns = Deck(), Hands(), Turns(4)

    def setup(self):
        s = State(scores=[0, 0, 0], season=0)
        self.deck.add(s, [Card(str(n)) for n in range(1, 7) for _ in range(4)], deal=5)
        for seat in range(3):
            for ward in WARDS:
                s.table.add(f"{ward} {seat}", seen_by=seat)
        s.then(self.begin)
        return s

    def begin(self, s):
        self.turns.start(s, self.turn, first=s.season, then=self.count)

    @decision("send an agent")
    def turn(self, s, seat):
        """In each season, players take turns to lay four of their five cards face down."""
        cards = dict.fromkeys(self.hand.cards(s, seat))
        return [Move("send", card, ward, secret=True) for card in cards for ward in WARDS]

    def send(self, s, seat, card, ward):
        s.table.move(f"hand {seat}", f"{ward} {seat}", card)
        s.say("turn", "{seat} sends an agent to the {ward}.", seat=seat, ward=ward)

    @rule
    def count(self, s):
        """The highest total in a ward scores 4, 6 or 8, and the next scores half.

        Tied players each score the lower place. The card left in hand is kept.
        """
        for ward, prize in WARDS.items():
            totals = []
            for seat in range(3):
                cards = list(s.table[f"{ward} {seat}"])
                totals.append(sum(int(card.face) for card in cards))
                s.table.move_all(f"{ward} {seat}", "discard")
            for seat, total in enumerate(totals):
                place = sum(other >= total for other in totals) - 1
                points = (prize, prize // 2, 0)[place] if total else 0
                s.scores[seat] += points
                s.say("count", "{seat} scores {n} in the {ward}.", seat=seat, n=points, ward=ward)
        s.then(self.next_season)

    @rule
    def next_season(self, s):
        """Refill hands and pass the lead on. After three seasons, the most points win."""
        s.season += 1
        if s.season == 3:
            s.end("next-season", highest(s.scores), say="{seat} wins.")
        else:
            self.deck.deal(s, 4)
            s.then(self.begin)

    def bots(self):
        return {"spread-high": spread_high}


def spread_high(view, rng):
    """Send your best card to the ward with the most points for each agent you'd have there."""
    seat = view.seat_to_move

    def worth(move):
        card, ward = move.parts
        return int(card.face), WARDS[ward] / (1 + 2 * len(view.faces_in(f"{ward} {seat}")))

    return max(view.legal(), key=worth)
