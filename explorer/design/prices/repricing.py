"""Searching for a sheet in which every card is used and none dominates."""

from collections.abc import Callable
from typing import Any

from explorer.design.prices.audit import Audit
from explorer.design.prices.shop import Shop, repriced
from explorer.design.prices.thresholds import CHEAP, DEAR
from explorer.design.prices.verdicts import CardResult
from explorer.engine import Game
from explorer.engine.rules.card_lists import CardList
from explorer.engine.rules.settings import card_lists
from explorer.engine.rules.streams import stream
from explorer.text.wording import counted, listed

NO_PRICES = "There are no prices to change: that needs a card list with a column of them."
ROUNDS = 3
UNUSED = 0.05  # of games
SHORT = 0.9  # of its price. An unused card that is worth more would only crowd out another


def unused(card: CardResult) -> bool:
    """A card that is free, or never on offer, can't be helped by its price."""
    return bool(card.stages and card.games and card.games.value < UNUSED and (card.price or 0) > 0)


def _on_step(price: float, step: float) -> float:
    return round(step * round(price / step), 2)


class Repricing:
    """Each round changes the prices that are off. A new bot then learns the new sheet, and the
    cards are weighed on fresh seeds. Any thread may read it, or cancel it."""

    def __init__(self, first: Audit) -> None:
        if not first.shop.has_sheet:
            raise ValueError(NO_PRICES)
        if not first.complete:
            raise ValueError("Prices can be suggested only after a run that has finished.")
        self.first = self.last = self.now = first  # `last` is the latest that has finished
        self.watchers: list[Callable[[], None]] = []
        self.round, self.running, self._cancelled = 0, True, False
        self._complete = False
        self.error: Exception | None = None
        self._tried: dict[str, tuple[float, float]] = {}  # prices found too low and too high

    def _price(self, card: CardResult, shop: Shop, crowded: bool) -> float:
        """It stays between the prices that earlier rounds found too low and too high."""
        price, step, fair = shop.prices[card.name], self.first.shop.step, card.rough_price
        low, high = self._tried.get(card.name, (-step, float("inf")))
        idle = unused(card) and not crowded
        if fair and card.verdict == CHEAP:
            # While a card crowds out the rest, they make a poor measure of it.
            low, aim = price, max(price + step, min(fair.value, 1.25 * fair.low))
        elif fair and (card.verdict == DEAR or (idle and fair.value < SHORT * price)):
            high, aim = price, min(price - step, fair.value)
        else:
            return price
        self._tried[card.name] = low, high
        new = _on_step(min(max(aim, low + step), high - step), step)
        return new if low < new < high else price

    def _tell(self) -> None:
        for watcher in self.watchers[:]:
            watcher()

    def run(self) -> None:
        first = self.first
        try:
            while self.round < ROUNDS and not self._cancelled:
                assert self.last.weights
                cards, shop = self.last.weights.cards, self.last.shop
                crowded = any(card.verdict == CHEAP for card in cards.values())
                new = {name: self._price(card, shop, crowded) for name, card in cards.items()}
                if all(shop.prices[name] == price for name, price in new.items()):
                    break
                self.round += 1
                seed = stream(first.request.seed, "repricing", self.round).getrandbits(31)
                game, request = repriced(shop.game, shop.column, new), first.request
                self.now = Audit(game, request._replace(seed=seed), pairs=False, fresh=True)
                self.now.watchers.append(self._tell)
                if self._cancelled:
                    break
                self.now.run()
                self.error = self.now.error
                if not self.now.complete:
                    break
                self.last = self.now
            self._complete = self.now is self.last and not self._cancelled
        except Exception as error:
            self.error = error
        finally:
            self.running = False
            self._tell()

    def cancel(self) -> None:
        self._cancelled = True
        self.now.cancel()

    @property
    def stopped(self) -> bool:
        return not self.running and not self._complete

    @property
    def game(self) -> Game[Any]:
        return self.last.game

    @property
    def changes(self) -> dict[str, tuple[float, float]]:
        """Each changed card's old price and its new one."""
        old, new = self.first.shop.prices, self.last.shop.prices
        return {name: (old[name], new[name]) for name in old if old[name] != new[name]}

    def cells(self) -> list[tuple[CardList, dict[str, dict[str, float]]]]:
        """Each card list that has changes, with them."""
        column, found = self.first.shop.column, []
        for cards in card_lists(self.first.game.options).values():
            own = {name: {column: new} for name, (_, new) in self.changes.items() if name in cards}
            found += [(cards, own)] * bool(own and column in cards.numbers)
        return found

    @property
    def confirmed(self) -> bool:
        """Whether the last check found no card too cheap, too dear or unused."""
        weights = self.last.weights
        return bool(
            weights and not weights.findings and not any(map(unused, weights.cards.values()))
        )

    def summary(self) -> list[str]:
        assert self.last.weights
        idle = [name for name, card in self.last.weights.cards.items() if unused(card)]
        lines = ["The search was stopped."] * self.stopped
        if not self.changes:
            return lines or ["No price was shown to need a change."] * (not self.running)
        player = (
            "a bot that learned the new sheet" if self.first.request.bot is None else "the same bot"
        )
        doubt = "left some doubt." if self.last.weights.findings else "found no card mispriced."
        lines.append(
            f"{counted(len(self.changes), 'price')} changed. A check on fresh seeds, "
            f"with {player}, " + ("found no card mispriced or unused." if self.confirmed else doubt)
        )
        lines += self.last.summary()[not self.last.weights.findings :]
        return lines + [f"Hardly used: {listed(idle)}."] * bool(idle)
