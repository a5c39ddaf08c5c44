"""The smallest game with a price list. Variants override how a card is named and paid for."""

from pathlib import Path

import explorer
from explorer import Game, Move, State, decision, forbids, rule

SHEET = """name,cost,points,weight
Bell,2,2,1
Horn,4,4,1
Drum,6,6,1
Flute,5,5,1
"""


def best_value(view, rng):
    """The most points for the money, and then the most points."""
    cards = view.game.cards
    by_part = {**cards, **dict(enumerate(cards.values()))}
    rows = {move: by_part[move.parts[0]] for move in view.legal() if move.parts}
    worth = {move: (row.points / (row.cost or 0.1), row.points) for move, row in rows.items()}
    return max(worth, key=worth.get, default="pass")


def dearest(view, rng):
    """The last card of the sheet that can be bought."""
    return view.legal()[-2:][0]


class Stall(Game):
    """Earn a die of coins and buy one card, a few times each. A coin buys a point."""

    cards = explorer.card_list(SHEET)
    turns = explorer.option(3, "Turns each.", 1, 9)

    def setup(self):
        s = State(scores=[0, 0], coins=[2, 2], owned=[[], []])
        for seat in (0, 1) * self.turns:
            s.roll(self.earn, seat)
            s.ask(seat, self.shop)
        s.then(self.count)
        return s

    def earn(self, s, seat, die):
        s.coins[seat] += die

    def moves(self):
        return [Move("buy", name) for name in self.cards]

    def row(self, s, name):
        return self.cards[name]

    def refusal(self, s, seat, row):
        return "Too few coins." if row.cost > s.coins[seat] else None

    def pay(self, s, seat, row):
        s.coins[seat] -= row.cost

    def bonus(self, owned, name):
        return 0

    @decision("buy a card")
    def shop(self, s, seat):
        """Buy one card, or pass."""
        return [*self.moves(), Move("pass")]

    @forbids("buy")
    def price(self, s, seat, card):
        """A card must be paid for."""
        return self.refusal(s, seat, self.row(s, card))

    def buy(self, s, seat, card):
        row = self.row(s, card)
        self.pay(s, seat, row)
        s.scores[seat] += row.points + self.bonus(s.owned[seat], row.name)
        s.owned[seat].append(row.name)
        s.say("shop", "{seat} buys {name}.", seat=seat, name=row.name)

    def pass_(self, s, seat):
        s.say("shop", "{seat} passes.", seat=seat)

    @rule
    def count(self, s):
        """Most points wins."""
        best = [seat for seat in (0, 1) if s.scores[seat] == max(s.scores)]
        s.end("count", best, say="{seat} wins.")


def stall_file(folder, sheet):
    """The game as a designer keeps it: a file with a bot, and a sheet beside it."""
    code = Path(__file__).read_text().partition("\n\ndef stall_file")[0]
    code = code.replace("card_list(SHEET)", 'card_list("cards.csv")')
    (folder / "stall.py").write_text(
        f"{code}\n    def bots(self):\n        return {{'value': best_value}}\n"
    )
    (folder / "cards.csv").write_text(sheet)
    return folder / "stall.py", folder / "cards.csv"
