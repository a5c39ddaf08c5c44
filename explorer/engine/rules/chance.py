"""The chance steps: a roll, a shuffle, a hidden die and a random pick.

Each lists its `outcomes` with their `odds`, can `draw` one, and makes one `happen`.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from dis import get_instructions
from fractions import Fraction
from functools import lru_cache
from math import isclose
from numbers import Rational
from random import Random
from types import CodeType
from typing import Any, ClassVar

from explorer.engine.rules.moves import Move, chance_move, other_forms
from explorer.engine.table.cards import Card
from explorer.engine.table.table import Table

ADDING = frozenset(("append", "appendleft", "add", "extend", "insert", "update", "setdefault"))

FACES = ": faces of die "  # in the name of the zone that holds a die's faces
SHORT_DECIMAL, SIMPLE = 10**12, 10**6  # denominators


def shuffle(cards: list[Card], rng: Random) -> None:
    """As `rng.shuffle`. Python may change its own, and a seed must keep its deal."""
    bits = rng.getrandbits
    for last in range(len(cards) - 1, 0, -1):
        width = (last + 1).bit_length()
        while (other := bits(width)) > last:
            pass
        cards[last], cards[other] = cards[other], cards[last]


@lru_cache(maxsize=256, typed=True)
def _shares(*weights: Fraction | float) -> list[Fraction]:
    exact = [as_meant(weight) for weight in weights]
    total = sum(exact)
    return [weight and weight / total for weight in exact]


def as_meant(number: Fraction | float) -> Fraction:
    """A float as the fraction that it looks like: 0.1 is 1/10, and so is 1 - 0.9; 1/3 is 1/3."""
    if isinstance(number, Rational | Decimal):
        return Fraction(number)
    written = Fraction(str(number))
    if SHORT_DECIMAL % written.denominator == 0:
        return written
    simple = written.limit_denominator(SIMPLE)
    return simple if isclose(simple, written, rel_tol=1e-14) else written


@lru_cache(maxsize=1024)
def secrets_written(code: CodeType | None) -> frozenset[str]:
    """The names with a _ that some code assigns or, if it changes any collection, just names.

    It goes by the code and not by what happens, or a roll's being hidden would tell a secret.
    """
    if code is None:
        return frozenset()
    steps = [(step.opname, step.argval) for step in get_instructions(code)]
    changes = any(op == "STORE_SUBSCR" for op, _ in steps) or not ADDING.isdisjoint(code.co_names)
    names = code.co_names if changes else (name for op, name in steps if op == "STORE_ATTR")
    return frozenset(name for name in names if name.startswith("_"))


@dataclass(slots=True)
class Roll:
    """An outcome with stated odds. Of a `hidden` one, the seats know what the rules show."""

    name: str
    weights: Mapping[Any, Fraction | float]
    then: Callable[..., None]
    args: tuple[Any, ...]
    hidden: bool = False

    def prompt(self) -> str:
        return f"decide the {self.name}"

    def is_due(self, table: Table) -> bool:
        return True

    def odds(self, table: Table) -> dict[str, Fraction]:
        shares = _shares(*self.weights.values())
        return {str(k): share for k, share in zip(self.weights, shares, strict=True) if share}

    def outcomes(self, table: Table) -> list[Move]:
        return [chance_move([name], self.hidden) for name in self.odds(table)]

    def other_forms(self) -> dict[str, list[str]]:
        """By outcome, how else it may be typed. That is as for a part of a move."""
        return {str(each): other_forms(Move("", each)) for each in self.weights}

    def draw(self, table: Table, rng: Random) -> Move:
        (outcome,) = rng.choices(list(self.weights), list(self.weights.values()))
        return chance_move([str(outcome)], self.hidden)

    def happen(self, s: Any, names: Sequence[str]) -> None:
        for outcome, weight in self.weights.items():
            if weight and len(names) == 1 and str(outcome) == names[0]:
                self.then(s, *self.args, outcome)
                return
        raise ValueError(f"The {self.name} cannot give {', '.join(names)!r}.")


class CardStep:
    """A chance step whose outcomes are face-down cards."""

    __slots__ = ()
    reach: ClassVar[int | None] = None  # how many of the cards it decides; None for all

    def cards(self, table: Table) -> list[Card]:
        """Those that could come, in the order of the pack."""
        raise NotImplementedError

    def giving(self, table: Table, cards: Sequence[Card]) -> Move:
        """The outcome in which these cards come first."""
        labels = table.labels()
        return chance_move([labels[card] for card in cards[: self.reach]], hidden=True)

    def odds(self, table: Table) -> dict[str, Fraction]:
        cards, labels = self.cards(table), table.labels()
        return {labels[card]: Fraction(n, len(cards)) for card, n in Counter(cards).items()}

    def outcomes(self, table: Table) -> list[Move]:
        return [self.giving(table, [card]) for card in dict.fromkeys(self.cards(table))]

    def _take(self, table: Table, names: Sequence[str]) -> tuple[list[Card], list[Card]]:
        """The named cards, and the rest."""
        rest, labelled = self.cards(table), table.labelled()
        if len(names) == len(rest) and all(map(labelled.__contains__, names)):
            whole = [labelled[name] for name in names]
            if table.in_order(whole) == rest:
                return whole, []
        for name in names:
            if labelled.get(name) not in rest:
                raise ValueError(f"{name!r} is not among the cards that could come.")
            rest.remove(labelled[name])
        return [labelled[name] for name in names], rest


@dataclass(slots=True)
class Shuffle(CardStep):
    """A new order for a zone. `top` holds the cards chosen by hand so far."""

    name: str
    sources: tuple[str, ...] = ()
    top: tuple[Card, ...] = ()

    def prompt(self) -> str:
        return f"shuffle {self.name}: card {len(self.top) + 1} from the top"

    def is_due(self, table: Table) -> bool:
        """A shuffle of no cards is skipped."""
        return bool(table[self.name]) or any(table[zone] for zone in self.sources)

    def cards(self, table: Table) -> list[Card]:
        cards = list(table[self.name])
        for zone in self.sources:
            cards += table[zone]
        cards = table.in_order(cards)
        for card in self.top:
            cards.remove(card)
        return cards

    def draw(self, table: Table, rng: Random) -> Move:
        cards = self.cards(table)
        shuffle(cards, rng)
        return self.giving(table, cards)

    def so_far(self, table: Table, move: Move) -> Move:
        """The cards chosen by hand and then those of `move`, as one outcome."""
        return chance_move([*map(table.labels().__getitem__, self.top), *move.parts], hidden=True)

    def happen(self, s: Any, names: Sequence[str]) -> "Shuffle | None":
        """Lay the named cards next. Returns what is left to ask, if anything is."""
        named, rest = self._take(s.table, names)
        if len(set(rest)) > 1:
            return replace(self, top=(*self.top, *named))
        s.table.shuffled(self.name, self.sources, (*self.top, *named, *rest))
        return None


class HiddenDie(Shuffle):
    """A shuffle of one die's faces. Only the top one counts, so naming it settles the rest."""

    __slots__ = ()

    def prompt(self) -> str:
        cup, _, number = self.name.rpartition(FACES)
        return f"roll die {number} of {cup}"

    def giving(self, table: Table, cards: Sequence[Card]) -> Move:
        order = sorted(self.cards(table), key=lambda face: face is not cards[0])
        names = super().giving(table, order).parts
        return chance_move(names, hidden=True, text=names[0])


@dataclass(slots=True)
class Pick(CardStep):
    """One card of a held zone, taken at random."""

    reach: ClassVar[int] = 1
    name: str
    target: str
    back: str | None
    then: Callable[..., None] | None
    args: tuple[Any, ...]

    def prompt(self) -> str:
        return f"pick a card from {self.name} for {self.target}"

    def is_due(self, table: Table) -> bool:
        if not self.cards(table):
            raise ValueError(f"There is no card to pick in {self.name!r}.")
        return True

    def cards(self, table: Table) -> list[Card]:
        if not table.zones[self.name].held:
            raise ValueError(f"Random picks come from a held zone, and {self.name!r} is not one.")
        return [card for card in table[self.name] if self.back in (None, card.back)]

    def draw(self, table: Table, rng: Random) -> Move:
        return self.giving(table, [rng.choice(self.cards(table))])

    def happen(self, s: Any, names: Sequence[str]) -> None:
        if len(names) != 1:
            raise ValueError(f"A pick takes one card, not {len(names)}.")
        self.give(s, self._take(s.table, names)[0][0])

    def give(self, s: Any, card: Card) -> None:
        sight = s.table.picked(self.name, self.target, card, self.back)
        if self.then:
            self.then(s, *self.args, sight)


ChanceStep = Roll | Shuffle | Pick
