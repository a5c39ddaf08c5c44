"""The small game of the lesson on card prices. Its rules and its cards are ours."""

from random import Random
from typing import Any

from explorer.api.card_lists import card_list
from explorer.components import Supply
from explorer.engine import EVERYONE, Bot, Game, Move, State, View, decision, forbids, option, rule


def thrifty(view: View[Any], _: Random) -> Move:
    """Counts each coin that it will be able to spend as nearly a point, and takes the most."""
    game: Any = view.game
    state: Any = view.state
    seat: Any = view.seat
    left, dearest = game.days - state.day, max(card.cost for card in game.cards.values())
    daily = 3.5 + sum(game.cards[card].income for card in view.zones[f"stall {seat}"])

    def to_spend(coins: float, income: float) -> float:
        return float(min(coins + income * left, dearest * left))  # at one card a day

    def gain(move: Move) -> float:
        if move.kind == "save":
            return to_spend(state.coins[seat], daily)
        card = game.cards[move.parts[0]]
        return float(
            1.1 * card.points + to_spend(state.coins[seat] - card.cost, daily + card.income)
        )

    return max(view.legal(), key=gain)


class MarketDay(Game[Any]):
    """Start with 7 coins, earn more, and buy one card a day. The most points win."""

    title, designer = "Market Day", "Rule Explorer"
    cards = card_list("market-day.csv")
    days = option(6, "How many days the market lasts.", 2, 12)
    market = Supply()

    def setup(self) -> State:
        s = State(scores=[0, 0], coins=[7, 7], day=0)
        for seat in (0, 1):
            s.table.add(f"stall {seat}", seen_by=EVERYONE)
        self.market.add(s, self.cards)
        s.then(self.morning)
        return s

    def morning(self, s: Any) -> None:
        s.day += 1
        for seat in (0, 1):
            s.roll(self.earn, seat)
            s.ask(seat, self.shop)
        s.then(self.morning if s.day < self.days else self.closing)

    @rule
    def earn(self, s: Any, seat: int, die: int) -> None:
        """Each day you take one die of coins, and the income of every card on your stall."""
        coins = die + sum(self.cards[card].income for card in s.table[f"stall {seat}"])
        s.coins[seat] += coins
        s.say(
            "earn", "{seat} rolls {die}, and takes {coins:# coin}.", seat=seat, die=die, coins=coins
        )

    @decision("buy a card")
    def shop(self, s: Any, seat: int) -> list[Move]:
        """Then you buy one card for your stall, or save. Coins that you don't spend are kept."""
        return [*self.market.moves(s, "buy"), Move("save")]

    @forbids("buy")
    def price(self, s: Any, seat: int, name: str) -> str | None:
        """You must have a card's cost in coins."""
        cost = self.cards[name].cost
        return (
            f"{name} costs {cost}, and you have {s.coins[seat]}." if cost > s.coins[seat] else None
        )

    def buy(self, s: Any, seat: int, name: str) -> None:
        s.table.move(name, f"stall {seat}")
        s.coins[seat] -= self.cards[name].cost
        s.scores[seat] += self.cards[name].points
        s.say("shop", "{seat} buys {name}.", seat=seat, name=name)

    def save(self, s: Any, seat: int) -> None:
        s.say("shop", "{seat} saves.", seat=seat)

    @rule
    def closing(self, s: Any) -> None:
        """After day {days}, the most points win. Coins are worth nothing."""
        s.end("closing", [seat for seat in (0, 1) if s.scores[seat] == max(s.scores)])

    def bots(self) -> dict[str, Bot]:
        return {"thrifty": thrifty}
