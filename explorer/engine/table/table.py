"""The table of cards: all that can be hidden in a game, and the few verbs that change it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import compress, repeat
from operator import attrgetter
from typing import Any, NamedTuple

from explorer.engine.table.cards import Card, SeenCard, Sight, card_set
from explorer.engine.table.seats import EVERYONE, PUBLIC, REFEREE, Audience, audience_mask, sees
from explorer.text.wording import unknown

# The table's history is a chain of [earlier, act, cached beliefs] lists.
# An act is (verb, cards, who saw their faces, *details); the details are public.
Acts = list[Any] | None
Act = tuple[Any, ...]
DRAWN = ("pile", "row", "places", "if any")
_back = attrgetter("back")
_new = tuple.__new__  # twice as quick as calling a named tuple


class CardNotThere(ValueError):
    """A rule named a card that its zone does not hold."""


class PlaceEmpty(ValueError):
    """A rule named a place past the end of a zone."""


class Zone(NamedTuple):
    held: bool
    audience: int
    removed: bool
    drawn: str = ""  # one of DRAWN, or nothing to leave it to the board


class Pack:
    """One of each card, in the order in which the game brought them.

    A card's label is its face, with its back where two cards share a face.
    """

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.rank = {card: i for i, card in enumerate(dict.fromkeys(cards))}
        self.key = self.rank.__getitem__

    @cached_property
    def labels(self) -> dict[Card, str]:
        backs = Counter(card.face for card in self.rank)
        return {c: c.face if backs[c.face] == 1 else f"{c.face} ({c.back})" for c in self.rank}

    @cached_property
    def labelled(self) -> dict[str, Card]:
        return {label: card for card, label in self.labels.items()}


@lru_cache(maxsize=2**16, typed=True)
def _seen_card(card: Card, mask: int, viewer: int) -> SeenCard:
    return SeenCard(card.face if sees(viewer, mask) else None, card.back, mask == PUBLIC)


@lru_cache(maxsize=2**10, typed=True)
def _seen_cards(
    cards: tuple[Card, ...], masks: tuple[int, ...], viewer: int
) -> tuple[SeenCard, ...]:
    return tuple(map(_seen_card, cards, masks, repeat(viewer)))


@lru_cache(maxsize=2**10, typed=True)
def _seen_alike(cards: tuple[Card, ...], mask: int, viewer: int) -> tuple[SeenCard, ...]:
    """A held zone's cards. Outsiders get them in an order that tells them nothing."""
    order = cards if sees(viewer, mask) else sorted(cards, key=_back)
    return tuple(map(_seen_card, order, repeat(mask), repeat(viewer)))


class Table:
    """Named zones of cards. `table[zone]` reads one, top first; only the verbs may change it.

    Places in a laid-out zone can be followed. Of a held zone, outsiders see only a bag of backs.
    """

    __slots__ = (
        "_cards",
        "_glancers",
        "_glancing",
        "_open",
        "_pack",
        "_seen",
        "_zones",
        "acts",
        "imagined",
    )

    def __init__(self) -> None:
        self._zones: dict[str, Zone] = {}
        self._pack = Pack()
        self._cards: dict[str, list[Card]] = {}
        self._seen: dict[str, list[int]] = {}  # laid-out zones: who has seen each card
        self._open: dict[str, int] = {}  # who sees each whole zone now
        self._glancing = False  # whether others can't tell where a look goes
        self._glancers = 0  # the seats that have had such a look
        self.acts: Acts = None
        self.imagined = False

    def copy(self, copies: dict[int, Any]) -> "Table":
        """Adds its lists to `copies` by their originals' ids, since rules may have kept them."""
        new = copies[id(self)] = object.__new__(Table)
        new._zones, new._pack, new.acts = self._zones, self._pack, self.acts
        new._glancing, new._glancers, new.imagined = False, self._glancers, self.imagined
        new._cards, new._seen, new._open = {}, {}, self._open.copy()
        for zone, cards in self._cards.items():
            new._cards[zone] = copies[id(cards)] = cards[:]
        for zone, masks in self._seen.items():
            new._seen[zone] = masks[:]
        return new

    def __getitem__(self, zone: str) -> Sequence[Card]:
        try:
            return self._cards[zone]
        except KeyError:
            raise unknown("zone", zone, self._cards) from None

    def in_game(self) -> list[Card]:
        """Every card in every zone, save the removed ones."""
        zones = (zone for zone, spec in self._zones.items() if not spec.removed)
        return self.in_order(card for zone in zones for card in self._cards[zone])

    # The verbs

    def add(
        self,
        zone: str,
        cards: Iterable[Card] = (),
        *,
        seen_by: Audience = (),
        held: bool = False,
        removed: bool = False,
        drawn: str = "",
    ) -> None:
        """Make a zone. Everyone knows which cards it starts with, until they are shuffled.

        The default board draws it as a "pile", a "row", numbered "places", or only "if any".
        """
        if drawn and drawn not in DRAWN:
            raise unknown("way to draw a zone", drawn, DRAWN)
        if zone in self._zones:
            raise ValueError(f"There is already a zone {zone!r}.")
        mask, stock = audience_mask(seen_by), list(cards)
        self._zones = {**self._zones, zone: Zone(held, mask, removed, drawn)}
        if stock:
            self._pack = Pack([*self._pack.rank, *stock])
        self._cards[zone], self._open[zone] = self.in_order(stock) if held else stock, mask
        if not held:
            self._seen[zone] = [mask] * len(stock)
        self.acts = [self.acts, ("add", tuple(stock), PUBLIC, zone, held), None]

    def move(
        self,
        source: str,
        target: str,
        card: Card | None = None,
        *,
        at: int = 0,
        to: int | None = None,
        show: Audience | None = None,
        among: Collection[Card] | None = None,
    ) -> Sight:
        """Move `card`, or the card `at` a place, to the end of `target` or to the place `to`.

        It is seen by whoever sees either zone, and by `show`. When a card leaves a held zone
        face down and the rules allow only some cards, `among` names those.
        """
        cards, masks = self._cards[source], self._seen.get(source)
        if card is not None:
            try:
                at = cards.index(card)
            except ValueError:
                raise CardNotThere(f"The zone {source!r} holds no {card}.") from None
        elif masks is None:
            raise ValueError(f"The zone {source!r} is held: name the card, or use s.pick.")
        elif not -len(cards) <= at < len(cards):
            raise PlaceEmpty(f"The zone {source!r} has no card at place {at}.")
        if masks is None:
            mask, place = self._open[source], None
        else:
            mask, place = masks.pop(at), at if at >= 0 else at + len(cards)
        if show is not None:
            mask |= audience_mask(show)
        allowed = None if among is None else card_set(among, "among")
        moved = (cards.pop(at),)
        mask |= self._open[target]
        if to is None or target not in self._seen:
            self._extend(target, moved, mask)
        else:
            self._cards[target].insert(to, moved[0])
            self._seen[target].insert(to, mask)
        self.acts = [self.acts, ("move", moved, mask, source, place, target, to, allowed), None]
        return _new(Sight, (moved, mask))

    def deal(self, source: str, target: str, count: int = 1) -> Sight:
        """Move the top `count` cards of a laid-out zone, or as many as it has."""
        masks = self._seen.get(source)
        if masks is None:
            raise ValueError(f"Cards are dealt from a laid-out zone, and {source!r} is not one.")
        pile = self._cards[source]
        if count == 1 and pile:
            cards: tuple[Card, ...] = (pile.pop(0),)
            mask = masks.pop(0) | self._open[target]
        elif len(set(masks[:count])) == 1:
            cards, mask = tuple(pile[:count]), masks[0] | self._open[target]
            del pile[:count], masks[:count]
        else:  # not everyone has seen the same of them
            cards, mask = tuple(pile[:count]), PUBLIC
            for _ in cards:
                mask &= self.move(source, target).mask
            return self._sight(target, cards, mask)
        self._extend(target, cards, mask)
        self.acts = [self.acts, ("deal", cards, mask, source, target), None]
        return _new(Sight, (cards, mask)) if count == 1 else self._sight(target, cards, mask)

    def move_all(self, source: str, target: str) -> Sight:
        """Move every card of one zone to another."""
        if source in self._seen:
            return self.deal(source, target, len(self._cards[source]))
        cards, mask = self._bag(source), self._open[source] | self._open[target]
        if target not in self._seen:
            self._cards[source] = []
            self._extend(target, cards, mask)
            self.acts = [self.acts, ("merge", cards, mask, source, target), None]
        elif mask == PUBLIC:
            for card in cards:
                self.move(source, target, card)
        else:
            raise ValueError(
                f"Laying out the held zone {source!r} face down would give away its order. "
                f"Use s.shuffle({target!r}, {source!r})."
            )
        return Sight(cards, mask)

    def peek(
        self, zone: str, seat: Audience, at: int | None = None, *, secret: bool = False
    ) -> Sight:
        """Let `seat` look once at a zone, or at the card `at` a place of a laid-out zone.

        The others don't learn of a `secret` look.
        """
        mask = audience_mask(seat) | self._open[zone]
        if zone not in self._seen:
            if at is not None:
                raise ValueError(f"The zone {zone!r} is held, so its cards have no places.")
            cards, start = self._bag(zone), None
        else:
            places = range(len(self._cards[zone]))
            chosen = places if at is None else [places[at]]
            for place in chosen:
                self._seen[zone][place] |= mask
            cards, start = tuple(self._cards[zone][p] for p in chosen), min(chosen, default=0)
        secret = (secret or self._glancing) and mask != PUBLIC
        self._glancers |= audience_mask(seat) if secret else 0
        self.acts = [self.acts, ("glance" if secret else "see", cards, mask, zone, start), None]
        return _new(Sight, (cards, mask))

    def reveal(self, zone: str, to: Audience = EVERYONE, at: int | None = None) -> Sight:
        """Turn up the card `at` a place, or open the whole zone until it is covered."""
        if at is None:
            self._open[zone] |= audience_mask(to)
        return self.peek(zone, to, at)

    def cover(self, zone: str) -> None:
        """Close a zone to all but those it was made for. Beliefs remember what was seen."""
        mask = self._open[zone] = self._zones[zone].audience
        if zone in self._seen:
            self._seen[zone] = [mask] * len(self._cards[zone])

    def claim(self, zone: str, none_of: Collection[Card]) -> None:
        """Tell everyone that a zone holds none of these cards."""
        absent = card_set(none_of, "claim")
        if not absent.isdisjoint(self._cards[zone]):
            raise ValueError(f"The claim is false: {zone!r} holds one of those cards.")
        self.acts = [self.acts, ("claim", (), PUBLIC, zone, absent), None]

    # For the engine

    def is_revealed(self, zone: str) -> bool:
        return self._open[zone] != self._zones[zone].audience

    def glancing(self, on: bool) -> None:
        """While this is on, only those who look know where."""
        self._glancing = on

    @property
    def zones(self) -> Mapping[str, Zone]:
        return self._zones

    @property
    def pack(self) -> list[Card]:
        return list(self._pack.rank)

    def in_order(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self._pack.key)

    def labels(self) -> Mapping[Card, str]:
        return self._pack.labels

    def labelled(self) -> Mapping[str, Card]:
        return self._pack.labelled

    def shuffled(self, zone: str, sources: tuple[str, ...], order: Sequence[Card]) -> None:
        if zone not in self._seen:
            raise ValueError(f"The zone {zone!r} is held, so it has no order to shuffle.")
        for source in (zone, *sources):
            self._cards[source] = []
            if source in self._seen:
                self._seen[source] = []
        self._extend(zone, order, self._open[zone])
        self.acts = [self.acts, ("shuffle", tuple(order), self._open[zone], zone, sources), None]

    def picked(self, source: str, target: str, card: Card, back: str | None) -> Sight:
        self._cards[source].remove(card)
        mask = self._open[source] | self._open[target]
        self._extend(target, (card,), mask)
        self.acts = [self.acts, ("pick", (card,), mask, source, None, target, None, back), None]
        return Sight((card,), mask)

    def seen(self, zone: str, viewer: int) -> tuple[SeenCard, ...]:
        cards, masks = self[zone], self._seen.get(zone)
        if masks is None:
            return _seen_alike(tuple(cards), self._open[zone], viewer)
        return _seen_cards(tuple(cards), tuple(masks), viewer)

    def in_sight(self, seat: int) -> list[tuple[str, tuple[Card, ...], int]]:
        """Each zone that has cards, with those whose faces a seat sees, and how many it has."""
        found, bit = [], 1 << seat
        for zone, cards in self._cards.items():
            if count := len(cards):
                masks = self._seen.get(zone) or [self._open[zone]]
                if masks.count(masks[0]) == len(masks):
                    found.append((zone, tuple(cards) if masks[0] & bit else (), count))
                else:
                    found.append((zone, tuple(compress(cards, map(bit.__and__, masks))), count))
        return found

    def imagine(self, viewer: int, world: Mapping[str, Sequence[Card]]) -> None:
        """Lay out a world that `viewer` thinks possible. The others know what they see in it."""
        if viewer is REFEREE:
            return
        self.acts, self.imagined = [self.acts, ("imagine", (), PUBLIC, viewer), None], True
        others = ~(1 << viewer) if viewer >= 0 else PUBLIC
        if unsure := self._glancers & others:  # the viewer can't tell what those have seen
            for zone, masks in self._seen.items():
                masks[:] = [m if m == PUBLIC else m & ~unsure | self._open[zone] for m in masks]
        for zone, cards in world.items():
            if zone in self._seen:
                self._cards[zone] = list(cards)
                sights = zip(
                    ((c,) for c in cards), self._seen[zone], range(len(cards)), strict=True
                )
                shown: Iterable[tuple[tuple[Card, ...], int, int | None]] = sights
            else:
                self._cards[zone] = self.in_order(cards)
                shown = [(self._bag(zone), self._open[zone], None)]
            for faces, mask, place in shown:
                if mask != PUBLIC and mask & others:
                    self.acts = [self.acts, ("see", faces, mask & others, zone, place), None]

    def _bag(self, zone: str) -> tuple[Card, ...]:
        """A held zone's cards in an order that tells outsiders nothing."""
        return tuple(sorted(self._cards[zone], key=_back))

    def _sight(self, zone: str, cards: tuple[Card, ...], mask: int) -> Sight:
        """Of cards that came to a zone. A hand shows them in the order of the pack."""
        return Sight(cards if zone in self._seen else tuple(self.in_order(cards)), mask)

    def _extend(self, zone: str, cards: Sequence[Card], mask: int) -> None:
        held = self._cards[zone]
        held += cards
        if (masks := self._seen.get(zone)) is None:
            held.sort(key=self._pack.key)
        elif len(cards) == 1:
            masks.append(mask)
        else:
            masks += [mask] * len(cards)
