"""The three chance steps: a roll, a shuffle and a random pick."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.engine.cards import Card
from explorer.engine.table import Table

if TYPE_CHECKING:
    from explorer.engine.state import State


def stream(seed: int, *path: object) -> Random:
    """A generator that depends on the seed and the path alone, in any process."""
    return Random("/".join([str(seed), *map(str, path)]))


@lru_cache(maxsize=64)
def _swaps(size: int) -> list[tuple[int, int]]:
    return [(last, (last + 1).bit_length()) for last in range(size - 1, 0, -1)]


def shuffle(cards: list[Card], rng: Random) -> None:
    """`rng.shuffle` in half the time. Python may change its own, and a seed must keep its deal."""
    bits = rng.getrandbits
    for last, width in _swaps(len(cards)):
        while (other := bits(width)) > last:
            pass
        cards[last], cards[other] = cards[other], cards[last]


@lru_cache(maxsize=256, typed=True)
def _shares(*weights: Fraction | int) -> list[Fraction]:
    total = Fraction(sum(weights))
    return [Fraction(weight) / total if weight else Fraction(0) for weight in weights]


def _card_odds(table: Table, cards: Sequence[Card]) -> dict[str, Fraction]:
    labels = table.labels()
    return {labels[card]: Fraction(n, len(cards)) for card, n in Counter(cards).items()}


def _take(table: Table, cards: list[Card], names: Sequence[str]) -> list[Card]:
    """Remove the named cards from `cards`, and return them."""
    by_label = {label: card for card, label in table.labels().items()}
    taken = []
    for name in names:
        try:
            cards.remove(by_label[name])
        except (KeyError, ValueError):
            raise ValueError(f"{name!r} is not among the cards that could come.") from None
        taken.append(by_label[name])
    return taken


class Roll(NamedTuple):
    """A public outcome with stated odds."""

    name: str
    weights: Mapping[Any, Fraction | int]
    then: Callable[..., None]
    args: tuple[Any, ...]

    def prompt(self) -> str:
        return f"decide the {self.name}"

    def odds(self, table: Table) -> dict[str, Fraction]:
        shares = _shares(*self.weights.values())
        return {str(k): share for k, share in zip(self.weights, shares, strict=True) if share}

    def draw(self, table: Table, rng: Random) -> list[str]:
        return [str(self._drawn(rng))]

    def _drawn(self, rng: Random) -> Any:
        return rng.choices(list(self.weights), list(self.weights.values()))[0]

    def is_due(self, table: Table) -> bool:
        return True

    def happen(self, s: "State", rng: Random) -> None:
        """Draw and apply at once, without naming the outcome."""
        self.then(s, *self.args, self._drawn(rng))

    def value(self, names: Sequence[str]) -> Any:
        for outcome, weight in self.weights.items():
            if weight and len(names) == 1 and str(outcome) == names[0]:
                return outcome
        raise ValueError(f"The {self.name} cannot give {', '.join(names)!r}.")


class Shuffle(NamedTuple):
    """A new order for a zone. `top` holds the cards chosen by hand so far."""

    name: str
    sources: tuple[str, ...]
    top: tuple[Card, ...] = ()

    def prompt(self) -> str:
        return f"shuffle {self.name}: card {len(self.top) + 1} from the top"

    def cards(self, table: Table) -> list[Card]:
        cards = list(table[self.name])
        for zone in self.sources:
            cards += table[zone]
        cards = table.in_order(cards)
        for card in self.top:
            cards.remove(card)
        return cards

    def odds(self, table: Table) -> dict[str, Fraction]:
        return _card_odds(table, self.cards(table))

    def draw(self, table: Table, rng: Random) -> list[str]:
        cards, labels = self.cards(table), table.labels()
        shuffle(cards, rng)
        return [labels[card] for card in cards]

    def is_due(self, table: Table) -> bool:
        """A shuffle of no cards is skipped."""
        return bool(table[self.name]) or any(table[zone] for zone in self.sources)

    def happen(self, s: "State", rng: Random) -> None:
        cards = self.cards(s.table)
        shuffle(cards, rng)
        s.table.shuffled(self.name, self.sources, (*self.top, *cards))

    def advance(self, table: Table, names: Sequence[str]) -> "Shuffle | None":
        """Lay the named cards next. Returns what is left to ask, if anything is."""
        rest = self.cards(table)
        top = (*self.top, *_take(table, rest, names))
        if len(set(rest)) > 1:
            return self._replace(top=top)
        table.shuffled(self.name, self.sources, (*top, *rest))
        return None


class Pick(NamedTuple):
    """One card of a held zone, taken at random."""

    name: str
    target: str
    back: str | None
    then: Callable[..., None] | None
    args: tuple[Any, ...]

    def prompt(self) -> str:
        return f"pick a card from {self.name} for {self.target}"

    def cards(self, table: Table) -> list[Card]:
        if not table.zones[self.name].held:
            raise ValueError(f"Random picks come from a held zone, and {self.name!r} is not one.")
        return [card for card in table[self.name] if self.back in (None, card.back)]

    def odds(self, table: Table) -> dict[str, Fraction]:
        return _card_odds(table, self.cards(table))

    def draw(self, table: Table, rng: Random) -> list[str]:
        return [table.labels()[rng.choice(self.cards(table))]]

    def is_due(self, table: Table) -> bool:
        if not self.cards(table):
            raise ValueError(f"There is no card to pick in {self.name!r}.")
        return True

    def happen(self, s: "State", rng: Random) -> None:
        self.give(s, rng.choice(self.cards(s.table)))

    def give(self, s: "State", card: Card) -> None:
        sight = s.table.picked(self.name, self.target, card, self.back)
        if self.then:
            self.then(s, *self.args, sight)

    def card(self, table: Table, names: Sequence[str]) -> Card:
        if len(names) != 1:
            raise ValueError(f"A pick takes one card, not {len(names)}.")
        return _take(table, self.cards(table), names)[0]


ChanceStep = Roll | Shuffle | Pick
