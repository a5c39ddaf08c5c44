"""Small games that sell cards in different ways. Each sheet is fair by the sum in its comment."""

import explorer
from explorer import EVERYONE, Game, Move, State, decision, forbids, rule


def leaders(s):
    return [seat for seat, score in enumerate(s.scores) if score == max(s.scores)]


class Harbour(Game):
    """Buy one building a turn from a purse. Some bring coins each turn, and some bring points."""

    # A coin buys a point, and a building's income repays it in about four turns.
    cards = explorer.card_list(
        """name,cost,income,points
        Jetty,4,1,0
        Mill,8,2,0
        Inn,6,1,2
        Well,2,0,2
        Chapel,4,0,4
        Hall,6,0,6
        Tower,10,0,10"""
    )

    def setup(self):
        s = State(scores=[0, 0], coins=[4, 4], income=[1, 1], round=1)
        s.then(self.turn, 0)
        return s

    def turn(self, s, seat):
        s.roll(self.earn, seat, sides=4)
        s.ask(seat, self.shop)
        s.then(self.next_turn, seat)

    def earn(self, s, seat, die):
        s.coins[seat] += s.income[seat] + die

    @decision("build")
    def shop(self, s, seat):
        """Build one building, or pass."""
        return [Move("build", name) for name in self.cards] + [Move("pass")]

    @forbids("build")
    def price(self, s, seat, name):
        """A building must be paid for."""
        return "Too few coins." if self.cards[name].cost > s.coins[seat] else None

    def build(self, s, seat, name):
        card = self.cards[name]
        s.coins[seat] -= card.cost
        s.income[seat] += card.income
        s.scores[seat] += card.points
        s.say("shop", "{seat} builds {name}.", seat=seat, name=name)

    def pass_(self, s, seat):
        s.say("shop", "{seat} passes.", seat=seat)

    @rule
    def next_turn(self, s, seat):
        """After six rounds, most points wins."""
        s.round += seat
        if s.round > 6:
            s.end("next-turn", leaders(s), say="{seat} wins.")
        else:
            s.then(self.turn, 1 - seat)


class Skirmish(Game):
    """Draw cards, and pay mana to play any number of them. Unspent mana is lost."""

    # Over the three rounds that it lasts at most, a card does 3 damage for each mana.
    cards = explorer.card_list(
        """name,cost,strike,each_round,count
        Spark,2,6,0,2
        Bolt,4,12,0,2
        Meteor,6,18,0,2
        Wolf,2,0,2,2
        Knight,4,3,3,2
        Dragon,6,6,4,2"""
    )

    def setup(self):
        s = State(scores=[0, 0], army=[0, 0], mana=0, round=1)
        for seat in (0, 1):
            s.table.add(f"deck {seat}", self.cards.deck())
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.add(f"played {seat}", seen_by=EVERYONE)
            s.shuffle(f"deck {seat}")
        s.then(self.turn, 0)
        return s

    def turn(self, s, seat):
        s.table.deal(f"deck {seat}", f"hand {seat}", 5 if s.round == 1 else 2)
        s.mana = 8
        s.ask(seat, self.act)

    @decision("play a card")
    def act(self, s, seat):
        """Play any card that the mana pays for, or end the turn."""
        held = dict.fromkeys(s.table[f"hand {seat}"])
        able = [card for card in held if self.cards[card].cost <= s.mana]
        return [Move("cast", 1 - seat, card) for card in able] + [Move("end")]

    def cast(self, s, seat, target, card):
        row = self.cards[card]
        s.table.move(f"hand {seat}", f"played {seat}", card)
        s.mana -= row.cost
        s.scores[seat] += row.strike
        s.army[seat] += row.each_round
        s.say("act", "{seat} casts {name}.", seat=seat, name=card.face)
        s.ask(seat, self.act)

    @rule
    def end(self, s, seat):
        """An army does its damage at the end of its turn. After three rounds, most damage wins."""
        s.scores[seat] += s.army[seat]
        s.round += seat
        if s.round > 3:
            s.end("end", leaders(s), say="{seat} wins.")
        else:
            s.then(self.turn, 1 - seat)


class Caravan(Game):
    """Three players draft from a row, on a budget. Only the broke may pass."""

    # A card is worth 2 points a coin, on average. A Saddle is worth more to a Horse's owner.
    players = 3
    cards = explorer.card_list(
        """name,cost,points,dice,count
        Salt,2,4,0,6
        Saddle,2,3,0,4
        Wool,4,8,0,5
        Horse,4,7,0,4
        Spice,6,5,2,5
        Silk,6,12,0,4
        Gold,8,16,0,4"""
    )

    def setup(self):
        s = State(scores=[0, 0, 0], budget=[18, 18, 18], picks=0)
        s.table.add("deck", self.cards.deck())
        s.table.add("row", seen_by=EVERYONE)
        for seat in range(3):
            s.table.add(f"goods {seat}", seen_by=EVERYONE)
        s.shuffle("deck")
        s.then(self.turn)
        return s

    @rule
    def turn(self, s):
        """The row is filled to five. After five picks each, most points wins."""
        if s.picks == 15:
            s.end("turn", leaders(s), say="{seat} wins.")
            return
        s.table.deal("deck", "row", 5 - len(s.table["row"]))
        s.ask(s.picks % 3, self.draft)
        s.picks += 1
        s.then(self.turn)

    @decision("draft a card")
    def draft(self, s, seat):
        """Take a card that the budget covers."""
        row = s.table["row"]
        able = [Move("take", card) for card in row if self.cards[card].cost <= s.budget[seat]]
        return able or [Move("pass")]

    def take(self, s, seat, card):
        row, owned = self.cards[card], [each.face for each in s.table[f"goods {seat}"]]
        s.table.move("row", f"goods {seat}", card)
        s.budget[seat] -= row.cost
        partner = {"Horse": "Saddle", "Saddle": "Horse"}.get(row.name)
        s.scores[seat] += row.points + 3 * (owned.count(partner) > owned.count(row.name))
        for _ in range(row.dice):
            s.roll(self.sell, seat)
        s.say("draft", "{seat} takes {name}.", seat=seat, name=row.name)

    def sell(self, s, seat, die):
        s.scores[seat] += die

    def pass_(self, s, seat):
        s.say("draft", "{seat} passes.", seat=seat)


class Fairground(Game):
    """Roll for coins, and buy one prize. The change is lost, so a high price is a hurdle."""

    # A prize's points are the square of its price, over four. A die of luck averages 3.5.
    cards = explorer.card_list(
        """name,cost,points,dice
        Ribbon,2,1,0
        Whistle,4,4,0
        Kite,6,9,0
        Raffle,6,2,2
        Teddy,8,16,0
        Pony,10,25,0"""
    )

    def setup(self):
        s = State(scores=[0, 0], coins=0, round=1)
        s.then(self.turn, 0)
        return s

    def turn(self, s, seat):
        s.roll(self.earn, sides=12)
        s.ask(seat, self.stall)
        s.then(self.next_turn, seat)

    def earn(self, s, die):
        s.coins = die

    @decision("buy a prize")
    def stall(self, s, seat):
        """Buy one prize that the coins cover, or pass."""
        able = [name for name in self.cards if self.cards[name].cost <= s.coins]
        return [Move("buy", name) for name in able] + [Move("pass")]

    def buy(self, s, seat, name):
        s.scores[seat] += self.cards[name].points
        for _ in range(self.cards[name].dice):
            s.chance("luck", dict.fromkeys(range(1, 7), 1), self.win, seat)
        s.say("stall", "{seat} buys {name}.", seat=seat, name=name)

    def win(self, s, seat, die):
        s.scores[seat] += die

    def pass_(self, s, seat):
        s.say("stall", "{seat} passes.", seat=seat)

    @rule
    def next_turn(self, s, seat):
        """After five rounds, most points wins."""
        s.round, s.coins = s.round + seat, 0
        if s.round > 5:
            s.end("next-turn", leaders(s), say="{seat} wins.")
        else:
            s.then(self.turn, 1 - seat)
