"""A tiny game with a sheet of cards, written to a folder as a designer would have it."""

SHEET = """\
Name,Cost,Count,Victory points,Text,Notes
Penny,0,3,0,Worth a coin.,
Hut,2,2,1,,too weak?
St. Ives-by-Sea,3,1,2,"Sun, and sand.",
Crown,6,2,5,+3 coins,
"""
RULES = '''\
import explorer
from explorer import EVERYONE, Game, Move, State, decision, forbids, option


class Market(Game):
    """Buy two cards."""

    cards = explorer.card_list("cards.csv")
    purse = option(8, "Coins to spend.", 1, 20)
    presets = {"dear": {"cards": {"Hut": {"cost": 4}}}}

    def setup(self):
        s = State(scores=[0, 0], coins=[self.purse] * 2)
        s.table.add("market", self.cards.deck(), seen_by=EVERYONE)
        s.table.add("sold", seen_by=EVERYONE)
        for seat in (0, 1, 0, 1):
            s.ask(seat, self.shop)
        s.then(lambda s: s.end("shop", explorer.highest(s.scores)))
        return s

    @decision("buy a card")
    def shop(self, s, seat):
        """Buy a card or pass. The most points win."""
        return [Move("buy", card) for card in dict.fromkeys(s.table["market"])] + [Move("pass")]

    @forbids("buy")
    def price(self, s, seat, card):
        """A card must be paid for."""
        return "Too dear." if self.cards[card].cost > s.coins[seat] else None

    def buy(self, s, seat, card):
        s.table.move("market", "sold", card)
        s.coins[seat] -= self.cards[card].cost
        s.scores[seat] += self.cards[card].victory_points
        s.say("price", "{seat} pays {cost}.", seat=seat, cost=self.cards[card].cost)

    def pass_(self, s, seat):
        s.say("shop", "{seat} passes.", seat=seat)
'''


def write_market(folder):
    (folder / "cards.csv").write_text(SHEET, encoding="utf-8")
    (folder / "market.py").write_text(RULES, encoding="utf-8")
    return folder / "market.py"


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
