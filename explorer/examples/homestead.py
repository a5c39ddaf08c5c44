"""A small deck-builder, with its cards in the sheet beside this file. The rules are ours."""

from typing import Any

from explorer import Game, Move, Sight, State, card_list, decision, forbids, option
from explorer.components import Deck, Hands, Supply, Turns


class Homestead(Game[Any]):
    """Buy cards into your deck. Most points wins."""

    cards = card_list("homestead.csv")
    rounds = option(25, "The last round.", 5, 40)
    supply, deck, hand, turns = Supply(), Deck(each=True), Hands("everyone"), Turns(rounds)

    def setup(self) -> State:
        start = self.cards.deck("start")
        s = State(scores=[sum(self.cards[card].points for card in start)] * 2, coins=0)
        self.supply.add(s, self.cards)
        self.deck.add(s, start)
        self.turns.start(s, self.turn, after_turn=self.deck.discard)
        return s

    def turn(self, s: Any, seat: int) -> None:
        s.coins = 0
        self.deck.draw(s, seat, 5, self.use, seat)
        s.ask(seat, self.shop)

    def use(self, s: Any, seat: int, drawn: Sight) -> None:
        s.coins += sum(self.cards[card].coins for card in drawn.cards)
        if more := sum(self.cards[card].draw for card in drawn.cards):
            self.deck.draw(s, seat, more, self.use, seat)

    @decision("buy a card")
    def shop(self, s: Any, seat: int) -> list[Move]:
        """Draw five cards, and more for those that draw. Buy one card into your discards, or pass.
        The game ends with a round in which the Manors run out, and most points wins."""
        return [*self.supply.moves(s, "buy"), Move("pass")]

    @forbids("buy")
    def price(self, s: Any, seat: int, name: str) -> str | None:
        """A card is paid for with the coins on the cards that were drawn."""
        return f"{name} costs {cost}." if (cost := self.cards[name].cost) > s.coins else None

    def buy(self, s: Any, seat: int, name: str) -> None:
        s.scores[seat] += self.cards[self.supply.take(s, seat, name)].points
        if "Manor" in self.supply.empty(s):
            self.turns.stop(s, finish_round=True)
