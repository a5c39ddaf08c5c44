"""What a zone, a list or a set holds: cards, words, or whole numbers such as dice."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from explorer.bots.learned.bags import SMALL_BAG, Text
from explorer.bots.learned.facts import MARK, PILE, Fact, merged
from explorer.bots.learned.layout import INDEX, is_cell, thing_of
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.piles import likeness
from explorer.bots.learned.topics import Topic
from explorer.bots.learned.values import amount
from explorer.text.spelling import spelled

SMALL_NUMBER = 30


class Contents:
    def __init__(self, topic: Topic) -> None:
        self.topic, self._totals = topic, topic.totals
        self._tallies, self._numbers = Memo(self._tally), Memo(self._number)
        self._lone, self._words = Memo(self._alone), Memo(self._word)
        self._gaps, self._marks = Memo(self._gap), Memo(self._mark)

    def cards(
        self,
        cards: Sequence[Text],
        ordered: bool = True,
        face_down: int = 0,
        places: Sequence[int] = (),
    ) -> list[Fact]:
        """Cards or words, and the `places` that they have among any that lie face down."""
        topic, hidden = self.topic, [self._totals[" face down", face_down]] if face_down else []
        if not cards:
            return hidden
        if topic.about:
            return self._of_a_thing(cards, ordered) + hidden
        if places:
            gaps = (n for n in range(len(cards) + face_down) if n not in places)
            hidden += map(self._gaps.__getitem__, gaps)
        return topic.onlooker.bags[topic.name].read(cards, ordered, topic.remote, places) + hidden

    def _gap(self, place: int) -> Fact:
        draft = self.topic.draft()
        draft.tell(f"#{place}", f"{self.topic.name} * is face down", 1)
        return draft.fact()

    def _of_a_thing(self, cards: Sequence[Text], ordered: bool) -> list[Fact]:
        """A bag that belongs to a thing tells of that thing, and not of theirs."""
        topic, totals, total = self.topic, self._totals, 0.0
        split, facts = topic.seating.split, [totals[" count", len(cards)]]
        if ordered:
            facts.append(totals[" last size", (last := split(str(cards[-1])).size) or 0])
            if last is not None:
                facts.append((b"", topic.among_peers(last, " last size")))
        if len(cards) == 1 and not topic.remote:
            facts.append(self._lone[str(cards[0])])
        for card in dict.fromkeys(cards):
            if (text := str(card)) != topic.about[0][0]:
                (_, rest, size), copies = split(text), cards.count(card)
                total += copies * (size or 0)
                if not rest.isdecimal() or len(cards) == 1:
                    facts.append(self._words[rest or text, copies])
        facts.append(totals[" sum", total])
        (thing, general), pile = topic.about[-1], tuple(map(split, map(str, cards[-SMALL_BAG:])))
        if all(card.family != thing for card in pile):  # or else only their sizes differ
            facts += map(totals.__getitem__, likeness(pile).items())
            facts.append((b"", [((PILE, thing), (general, pile))]))
        return facts

    def _alone(self, card: str) -> Fact:
        draft, (holder, general) = self.topic.draft(), self.topic.about[-1]
        if holder[:1] == INDEX:
            draft.link(holder, general, card)
        return draft.fact()

    def _word(self, key: tuple[str, int]) -> Fact:
        (word, copies), draft = key, self.topic.draft()
        for thing, general in self.topic.about:
            draft.tell(thing, f"{general} holds {word}", copies)
        draft.count(f"{self.topic.name} holds {word}", copies * (not word.isdecimal()))
        return draft.fact()

    def cells(self, items: Collection[Any], shape: str) -> list[Fact]:
        """Their count, and each as a mark on a board. Nothing, unless they all end in a cell."""
        if not (items and self.topic.seating.layout.has_cells):
            return []
        if not all(isinstance(item, tuple) and is_cell(item[-2:]) for item in items):
            return []
        marks = sorted((spelled(item[0]) * (len(item) > 2), *item[-2:], shape) for item in items)
        return [self._totals[" count", len(items)], *map(self._marks.__getitem__, marks)]

    def _mark(self, key: tuple[str, int, int, str]) -> Fact:
        """A word before the cell, as in ("across", 2, 3), has a board of its own."""
        (word, row, column, shape), draft = key, self.topic.draft()
        cell, name = thing_of((row, column)), f"{self.topic.name} {word}".strip()
        draft.count(f"{name} holds {cell}", 1)
        draft.tell(cell, f"{name} holds *", 1)
        draft.notes.append(((MARK, f"{shape.rstrip('[]')} {word}".strip()), (cell, name)))
        return draft.fact()

    def numbers(self, items: Collection[Any]) -> list[Fact]:
        """Nothing, unless they are all whole numbers."""
        whole = items and not self.topic.about and all(type(item) is int for item in items)
        return [self._tallies[tuple(sorted(items))]] if whole else []

    def _tally(self, rising: tuple[int, ...]) -> Fact:
        counts = Counter(rising)
        sums = {
            " highest": amount(rising[-1]),
            " lowest": amount(rising[0]),
            " most alike": max(counts.values()),
            " different": len(counts),
        }
        facts = [*map(self._numbers.__getitem__, counts.items())][-SMALL_BAG:]
        return merged([*facts, *map(self._totals.__getitem__, sums.items())])

    def _number(self, key: tuple[int, int]) -> Fact:
        (number, copies), topic, draft = key, self.topic, self.topic.draft()
        draft.count(f"{topic.name} holds {number}", copies * (0 <= number <= SMALL_NUMBER))
        draft.tell(f"#{number}", f"{topic.name} holds *", copies * topic.seating.indexed)
        return draft.fact()
