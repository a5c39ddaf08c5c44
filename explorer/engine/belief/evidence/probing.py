"""Finding out whether a stride tells more of the hidden cards than the table's acts do."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from explorer.engine.belief.evidence import blanks
from explorer.engine.belief.evidence.flow import (
    Cards,
    Cell,
    Check,
    Join,
    Link,
    Take,
    Values,
    cards_in,
    without,
)
from explorer.engine.belief.evidence.packets import Packet, order_of, packet_of
from explorer.engine.belief.evidence.step import Blanked, Step, World, named
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move, flattened
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import PUBLIC
from explorer.engine.table.table import Act, Pack

CROSS_CHECKS = 3  # real deals that a proof is tried on, since `is` can't be seen on a blank
PROBES = 75  # random deals, all of which must agree with what is presumed
SORTING_DEALS = 300  # from which the order of a packet is read
Fill = Callable[[Cell, str], Card]


class Silent(NamedTuple):
    """The stride tells only what its acts do, and these `claims`."""

    after: Machine  # has the steps that then wait
    ratio: Fraction = Fraction(1)  # of its weights to the fold's
    packet: Packet = Packet()  # that it lays
    claims: tuple[Act, ...] = ()
    lying: tuple[Packet, ...] = ()  # after it, where all the strides so far are silent

    def share(self, step: Step, world: World) -> Fraction:
        """Its weight in one world, as a multiple of the fold's."""
        return self.ratio * self.packet.orders(world, step.flow.rank.__getitem__)


def parts_of(cards: Cards, backs: tuple[str, ...]) -> list[Cards]:
    """The different sets of cards with these backs that can be taken from a hand."""
    if len(backs) == 1:
        return [(card,) for card in dict.fromkeys(cards) if card.back == backs[0]]
    parts = dict.fromkeys(combinations(cards, len(backs)))
    return [part for part in parts if tuple(sorted(card.back for card in part)) == backs]


class Probe:
    """Runs one stride from one stack of waiting steps, on made-up cards."""

    def __init__(self, step: Step, base: Machine) -> None:
        self.step, self.base, self.flow, self.rng = step, base, step.flow, Random(0)
        self.read: dict[Cell, None] = {}
        cells = (cell for cells in self.flow.layouts[0].values() for cell in cells)
        self.sources = [cell for cell in cells if cell.cards is None] + [*self.flow.order]
        self.pins, self.packet = self._pins(), packet_of(step.hidden_takes)
        known = (
            c for cells in self.flow.layout.values() for cell in cells for c in cell.cards or ()
        )
        self.unseen = [*(Counter(self.flow.stock) - Counter(known)).elements()]

    def _pins(self) -> dict[Cell, Counter[Card]]:
        """The cards that each cell must hold, since the stride goes on to show them."""
        pins: dict[Cell, Counter[Card]] = {}
        for link in reversed(self.flow.links):
            if isinstance(link, Check):
                pins[link.cell] = pins.get(link.cell, Counter()) | Counter(link.holds)
            elif isinstance(link, Take):
                both = pins.get(link.rest, Counter()) + pins.get(link.taken, Counter())
                pins[link.hand] = pins.get(link.hand, Counter()) | both
            elif isinstance(link, Join):
                left = pins.get(link.out, Counter()).copy()
                left -= Counter(card for cell in link.inputs for card in cell.cards or ())
                for cell in (cell for cell in link.inputs if cell.cards is None):
                    own = pins.get(cell, Counter())
                    left -= own
                    for card in list(left.elements()):
                        if sum(c.back == card.back for c in own.elements()) < cell.backs.count(
                            card.back
                        ):
                            own, left = own + Counter([card]), left - Counter([card])
                    pins[cell] = own
        return pins

    def _filled(self, fill: Fill) -> dict[Cell, list[Card]]:
        world = {}
        for cell in self.sources:
            cards = [*self.pins[cell].elements()] if cell in self.pins else []
            backs = list(cell.backs)
            for card in cards:
                backs.remove(card.back)
            world[cell] = cards + [fill(cell, back) for back in backs]
        return world

    def _dealer(self, cards: Sequence[Card]) -> Fill:
        """Deals these in turn, each to a place of its back."""
        piles: dict[str, list[Card]] = {}
        for card in reversed(cards):
            piles.setdefault(card.back, []).append(card)

        def deal(cell: Cell, back: str) -> Card:
            if not piles.get(back):
                return self.rng.choice([card for card in self.flow.stock if card.back == back])
            return piles[back].pop()

        return deal

    def _shuffled(self) -> list[Card]:
        return self.rng.sample(self.unseen, len(self.unseen))

    def _outcomes(self, world: Values, links: Sequence[Link], pack: Pack) -> Iterator[Values]:
        """The world after the stride's links, for each set of cards that may have gone unseen."""
        for place, link in enumerate(links):
            if isinstance(link, Join):
                cards = (card for cell in link.inputs for card in cards_in(cell, world))
                world[link.out] = tuple(sorted(cards, key=pack.key))
            elif isinstance(link, Check) and link.faults(world[link.cell]):
                return
            elif isinstance(link, Take):
                hand = cards_in(link.hand, world)
                for part in parts_of(hand, link.taken.backs):
                    if link.shown in (None, part):
                        after = world | {link.taken: part, link.rest: without(hand, part)}
                        yield from self._outcomes(after, links[place + 1 :], pack)
                return
        yield world

    def verdict(self, fill: Fill, first: bool | None = None) -> Silent | bool:
        """What the stride is, if the ratio to the fold's weights is the same for every take.

        False if the stride can't have gone so in this world, and True for any other answer.
        With `first`, the cards are blanks, which sort before the real ones or after them.
        """
        cards, pack = self._filled(fill), self.base.state.table._pack
        world: Values = {}
        if first is not None:
            new = [c for each in cards.values() for c in each if isinstance(c, blanks.Blank)]
            real = [*self.flow.rank]
            world = Blanked()
            pack = world.pack = Pack([*new, *real] if first else [*real, *new])
        elif len(pack.rank) != len(self.flow.rank):
            pack = Pack(self.flow.rank)
        world.update({cell: tuple(sorted(own, key=pack.key)) for cell, own in cards.items()})
        outcomes = [*self._outcomes(dict(world), self.flow.links, pack)]
        if not outcomes:
            return False
        world.update(outcomes[0])
        found: dict[tuple[Cards, ...], Fraction] = {}
        ways = self.step.ways(self.base, world, self.read)
        for way in ways:
            found[way.taken] = found.get(way.taken, Fraction(0)) + way.weight
        step = self.step
        if len({way.after for way in ways}) != 1:
            return bool(ways)
        for packet in dict.fromkeys([self.packet, Packet()]):
            usual = {
                step.taken_in(o): step.usual_weight(o) * packet.orders(o, pack.key)
                for o in outcomes
            }
            ratios = {found.get(taken, Fraction(0)) / n for taken, n in usual.items() if n}
            if len(ratios) == 1 and all(usual.get(taken, 1) for taken in found):
                return Silent(ways[0].after, ratios.pop(), packet)
        return True

    def proof(self) -> Silent | None:
        """The rules do on blanks what they did, and never look at one."""
        if not self._takes_are_named():
            return None
        found = []
        for first in (True, False):
            numbers, blanks.hashed.count = count(), 0
            try:
                verdict = self.verdict(lambda _, back: blanks.blank(back, next(numbers)), first)  # noqa: B023
            except blanks.Looked:
                return None
            if blanks.hashed.count > 0 or isinstance(verdict, bool):
                return None
            found.append(verdict)
            if all(self.pins.get(cell, Counter()).total() == len(cell.backs) for cell in self.read):
                return verdict
        if any(self.verdict(deal) not in (found[0], False) for deal in self._with_copies()):
            return None
        if all(self.verdict(self._as_claimed()) == found[0] for _ in range(CROSS_CHECKS)):
            return found[1] if found[0] == found[1] else None
        return None

    def _claimed(self) -> dict[Cell, frozenset[Card]]:
        """What the stride claims that hands lack."""
        claims = (act for act in self.step.acts if act[0] == "claim" and act[3] in self.flow.held)
        return {self.flow.layouts[0][act[3]][0]: act[4] for act in claims}

    def _as_claimed(self) -> Fill:
        """A random deal in which a hand lacks what the stride claims that it lacks."""
        for hand, lacks in self._claimed().items():
            return self._into(hand, [card for card in self._shuffled() if card not in lacks])
        return self._dealer(self._shuffled())

    def _with_copies(self, lacks: frozenset[Card] = frozenset()) -> Iterator[Fill]:
        """Deals in which a hand that gives a card has two alike, which blanks never are."""
        for hand in dict.fromkeys(take.hand for take in self.flow.takes()):
            absent = lacks | self._claimed().get(hand, frozenset())
            cards = [card for card in self._shuffled() if card not in absent]
            pinned = [c for c in self.pins.get(hand, ()) if c in cards and self.flow.stock[c] > 1]
            pairs = ([c, c] for c in cards if c.back in hand.backs and cards.count(c) > 1)
            if hand in self.sources and (first := pinned or next(pairs, [])):
                yield self._into(hand, [*first, *without(tuple(cards), tuple(first))])

    def _takes_are_named(self) -> bool:
        """The fold counts copies. That is wrong for a card that the rules, not a player, chose."""
        step, parts = self.step, [*flattened(self.step.move.parts)]
        chosen = (step.concealed and not step.rolls) or (
            self.step.acts and self.step.acts[0][0] == "pick"
        )
        return not self.flow.restricted and all(
            chosen or self.flow.stock[card] == 1 or named(step.move, parts, [card])
            for _, card in self.flow.shown_from
        )

    def presumption(self) -> Silent | None:
        """In every deal tried, the stride tells nothing, or only that one hand lacks some cards."""
        self.verdict(self._dealer(self._shuffled()))
        if silent := self._agreed(None, frozenset()):
            return silent
        if self.packet.cells and (order := self._order()):
            self.packet = self.packet._replace(order=order)
            if silent := self._agreed(None, frozenset()):
                return silent
        hands = [z for z in self.flow.held if self.flow.layouts[0].get(z, (None,))[0] in self.read]
        if len(hands) != 1:
            return None
        (hand,) = self.flow.layouts[0][hands[0]]
        faces = [card for card in dict.fromkeys(self.unseen) if card.back in hand.backs]
        lacks = frozenset(
            c for c in faces if self.verdict(self._into(hand, [c] * len(hand.backs))) is False
        )
        if not lacks or len(lacks) == len(faces) or lacks & {*self.pins.get(hand, ())}:
            return None
        allowed = [card for card in faces if card not in lacks]
        for card in sorted(lacks, key=self.flow.rank.__getitem__):
            others = self.rng.choices(allowed, k=len(hand.backs))
            if self.verdict(self._into(hand, [card, *others])) is not False:
                return None
        silent = self._agreed(hand, lacks)
        return silent and silent._replace(claims=(("claim", (), PUBLIC, hands[0], lacks),))

    def _order(self) -> Cards:
        """How the rules sort the cards that a move names."""
        moves: dict[Move, None] = {}
        for _ in range(SORTING_DEALS):
            cards = self._filled(self._dealer(self._shuffled()))
            world = {cell: self.flow.sorted(own) for cell, own in cards.items()}
            moves |= dict.fromkeys(self.step.moves(self.base, world, {}))
        return order_of(moves, self.flow.stock)

    def _into(self, hand: Cell | None, cards: Sequence[Card]) -> Fill:
        own, rest = self._dealer(cards), self._dealer(self._shuffled())
        return lambda cell, back: (own if cell is hand else rest)(cell, back)

    def _agreed(self, hand: Cell | None, lacks: frozenset[Card]) -> Silent | None:
        def deals() -> Iterator[Fill]:
            for _ in range(PROBES):
                yield self._into(hand, [card for card in self._shuffled() if card not in lacks])
            if all(hand in (None, take.hand) for take in self.flow.takes()):
                yield from self._with_copies(lacks)
            # A rare hand is most often of cards that are alike, so try runs of neighbours too.
            cards = [card for card in self.unseen if card not in lacks]
            for key in (self.flow.rank.__getitem__, str, lambda card: card.face[::-1]):
                for cell in [cell for cell in self.read if cell in self.sources][:8]:
                    run, start = sorted(cards, key=key), self.rng.randrange(len(cards) or 1)
                    if hand in (None, cell):
                        yield self._into(cell, run[start:] + run[:start])

        verdicts = (self.verdict(deal) for deal in deals())
        first = next(verdicts)
        if isinstance(first, bool) or any(verdict != first for verdict in verdicts):
            return None
        return first


def proved(step: Step, base: Machine) -> Silent | None:
    if ("proved", base) not in step.memory:
        step.memory["proved", base] = Probe(step, base).proof()
    silent: Silent | None = step.memory["proved", base]
    return silent


def presumed(step: Step, base: Machine) -> Silent | None:
    return proved(step, base) or Probe(step, base).presumption()
