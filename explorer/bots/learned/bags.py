"""Cards or words in a zone or a list, as facts."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple
from zlib import crc32

from explorer.bots.learned.facts import AT_ISSUE, BAGS, EXACTLY, Draft, Fact, merged
from explorer.bots.learned.layout import Name, Numbers
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Row, Tables
from explorer.bots.learned.seating import Seating
from explorer.engine import Card

SMALL_BAG, SMALL_ROW = 16, 8  # cards that are told one by one, and in their order
SMALL_SET = 5  # copies of a card, up to which each count is told apart, as a set may score
SIZES = 2**31 - 1  # as a mask: the part of a card's standing that is its size
NO_SIZE = SIZES // 2
Text = Card | str | Enum


def standing(name: Name) -> int:
    """A number by which cards sort into families, each from its lowest card up."""
    family = crc32(f"{name.family} {bool(name.rest)}".encode(errors="replace"))
    return family * (SIZES + 1) + NO_SIZE + int(name.size or 0) * bool(name.rest)


class Bag(NamedTuple):
    """The sorted standings of some cards, and the rows that compare a move's card with them."""

    standings: list[int]
    sizes: list[int]  # that part of each that has a rank, in a small bag
    compared: Memo[Row]


class Bags:
    """Reads the bags of one name. `columns` has what the game's card lists say of each card."""

    def __init__(
        self, name: str, seating: Seating, tables: Tables, columns: Mapping[str, Numbers]
    ) -> None:
        self._name, self._seating, self._tables, self._columns = name, seating, tables, columns
        self._texts: dict[int, str] = {}  # a card of each standing
        self._standings = Memo(self._standing)
        self._families, self._wholes = Memo(self._family), Memo(self._whole)
        self._cards, self._in_bulk = Memo(self._card), Memo(self._card_in_bulk)
        self._ends, self._places = Memo(self._end), Memo(self._place)
        self._tops, self._compared = Memo(self._top), Memo(self._comparison)
        self._links, self._sums = Memo(self._link), Memo(self._sum)
        self._sized = set[int]()  # the standings of cards that have a rank
        self._ranked = False  # whether any card so far has been of a family

    def read(
        self, texts: Sequence[Text], ordered: bool, remote: bool, places: Sequence[int] = ()
    ) -> list[Fact]:
        """Where face-down cards lie between these, `places` has where each of these is."""
        each = [*map(self._standings.__getitem__, texts)]
        standings, count, start = sorted(each), len(texts), 0
        facts = []
        while start < count:
            stop = bisect(standings, standings[start] | SIZES, start)
            facts.append(self._families[standings[stop - 1], stop - start])
            start = stop
        facts.append(self._wholes[count, len(facts)])
        if self._ranked:
            facts += map((self._cards if count <= SMALL_BAG else self._in_bulk).__getitem__, texts)
            sizes = [n & SIZES for n in each if n in self._sized] if count <= SMALL_BAG else []
            facts.append((b"", ((BAGS, Bag(standings, sizes, self._compared)),)))
            if len(sizes) > 1:
                alike = max(map(sizes.count, sizes))
                facts.append(self._sums[sum(sizes) - len(sizes) * NO_SIZE, alike])
        if ordered and count <= SMALL_ROW:
            top = standings[bisect(standings, each[0] | SIZES) - 1]
            facts += self._tops[top, each[::-1].index(top)], self._ends[each[-1]]
        if count <= SMALL_ROW and self._seating.indexed:
            placed = [*zip(places or range(count), each, strict=True)]
            facts += map(self._places.__getitem__, placed)
            facts += map(self._links.__getitem__, () if remote else placed)
        if (ordered or count == 1) and not remote:
            facts.append(self._links[None, each[-1]])
        return facts

    def _standing(self, text: Text) -> int:
        name = self._seating.split(str(text))
        self._ranked |= bool(name.rest)
        self._texts[found := standing(name)] = str(text)
        self._sized.update([found] * bool(name.rest and name.size is not None))
        return found

    def _named(self, standing: int) -> Name:
        return self._seating.split(self._texts[standing])

    def _family(self, key: tuple[int, int]) -> Fact:
        """Of so many cards of one family, or copies of a card that has none, and their highest."""
        (family, rest, size), count = self._named(key[0]), key[1]
        draft, name = Draft(self._tables), self._name
        if rest:
            draft.count(f"{name} holds any {family}", count)
            draft.tell(family, f"{name} holds any *", count)
            draft.tell(family, f"{name} highest *", size or 0)
        else:
            draft.count(f"{name} holds {family}", count)
            draft.tell(family, f"{name} holds *", count)
            draft.tell(family, f"{name} holds * = {count} {family}", 1 < count <= SMALL_SET)
            self._total(draft, family, count)
        return draft.fact()

    def _total(self, draft: Draft, text: str, copies: int) -> None:
        for column, cell in self._columns.get(text, {}).items():
            draft.count(f"{self._name} total {column}", copies * cell)

    def _whole(self, key: tuple[int, int]) -> Fact:
        (count, families), draft = key, Draft(self._tables)
        draft.count(f"{self._name} count", count)
        draft.count(f"{self._name} families", families * (count <= SMALL_BAG))
        return draft.fact()

    def _sum(self, key: tuple[int, int]) -> Fact:
        draft = Draft(self._tables)
        draft.count(f"{self._name} in all", key[0])
        draft.count(f"{self._name} most alike", key[1] * (key[1] > 1))
        return draft.fact()

    def _card_in_bulk(self, card: Text) -> Fact:
        draft, (_, rest, size) = Draft(self._tables), self._seating.split(text := str(card))
        if rest:
            self._total(draft, text, 1)
            draft.tell(text, f"{self._name} holds *", size is None)  # or else a `Bag` tells
        return draft.fact()

    def _card(self, card: Text) -> Fact:
        draft, (family, rest, _) = Draft(self._tables), self._seating.split(str(card))
        if rest:
            draft.count(f"{self._name} holds {card}", 1)
            draft.count(f"{self._name} holds any {rest}", 1)
            ending = EXACTLY * self._seating.is_in_a_long_suit(str(card))
            draft.tell(family, f"{self._name} holds * {rest}{ending}", 1)
        return merged([draft.fact(detail=True), self._in_bulk[card]])

    def _top(self, key: tuple[int, int]) -> Fact:
        """Of the highest card of the first card's family, and how many came after it."""
        (family, rest, size), since = self._named(key[0]), key[1]
        draft, name = Draft(self._tables), self._name
        draft.tell(family, f"{name} starts with *", 1)
        if rest:
            draft.count(f"{name} first family = {family}", 1)
            draft.count(f"{name} first family's highest size", size or 0)
            draft.count(f"{name} cards since the first family's highest = {since}", 1)
        return draft.fact()

    def _end(self, last: int) -> Fact:
        (family, rest, size), draft = self._named(last), Draft(self._tables)
        draft.tell(family, f"{self._name} ends with *", 1)
        draft.count(f"{self._name} last size", (size or 0) * bool(rest))
        return draft.fact()

    def _place(self, key: tuple[int, int]) -> Fact:
        (family, _, size), draft = self._named(key[1]), Draft(self._tables)
        draft.tell(f"#{key[0]}", f"{self._name} * is {family}", 1)
        draft.tell(f"#{key[0]}", f"{self._name} * size", size or 0)
        for column, cell in self._columns.get(self._texts[key[1]], {}).items():
            draft.tell(f"#{key[0]}", f"{self._name} * {column}", cell)
        return draft.fact()

    def _link(self, key: tuple[int | None, int]) -> Fact:
        """From a card's place to the card. One without a place is alone, or the last to come."""
        draft, holder = Draft(self._tables), AT_ISSUE if key[0] is None else f"#{key[0]}"
        draft.link(holder, self._name, self._texts[key[1]])
        return draft.fact()

    def _comparison(self, key: tuple[str, int | None, bool, int, int]) -> Row:
        """For a move's card: how many of its family here are higher, if any is here; whether its
        like is; how many are next to it in size; and how many others are of its size."""
        role, higher, held, beside, alike = key
        numbers = {"holds higher": higher or 0, "is topped": higher == 0, "holds *": held}
        numbers |= {"holds next in rank": beside, "holds of that rank": alike}
        said: Numbers = {name: number for name, number in numbers.items() if number}
        return self._tables.moves.row(said, f"{role}{self._name} ")
