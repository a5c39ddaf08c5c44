"""Cards or words in a zone or a list, as named numbers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from explorer.bots.learned.layout import Name, Numbers

SMALL_BAG, SMALL_ROW = 16, 8  # cards that are told one by one, and in their order


class Bag:
    """`families` has the sizes of each family's cards, the lowest first."""

    __slots__ = ("_split", "counts", "families", "in_order", "name", "small", "texts")

    def __init__(
        self, texts: Sequence[str], name: str, ordered: bool, split: Callable[[str], Name]
    ) -> None:
        self.texts, self.name, self._split = texts, name, split
        self.small, self.in_order = len(texts) <= SMALL_BAG, ordered and len(texts) <= SMALL_ROW
        self.counts = Counter(texts)
        self.families: dict[str, list[float]] = {}
        for family, rest, size in map(split, texts):
            if rest:
                self.families.setdefault(family, []).append(size or 0)
        for sizes in self.families.values():
            sizes.sort()

    def each(self, text: str) -> list[str]:
        """The numbers to which one card adds 1."""
        (family, rest, _), name = self._split(text), self.name
        if not rest:
            return [f"{name} holds {text}"]
        small = [f"{name} holds {text}", f"{name} holds any {rest}"] if self.small else []
        return [f"{name} holds any {family}", *small]

    def whole(self) -> Numbers:
        """The numbers that are no sums over its cards."""
        name, texts = self.name, self.texts
        found: Numbers = {f"{name} count": len(texts)}
        if self.small and self.families:
            found[f"{name} families"] = len(self.families)
        if self.in_order and (first := self._split(texts[0])).rest:
            found[f"{name} last size"] = self._split(texts[-1]).size or 0
            found[f"{name} first family = {first.family}"] = 1
            found[f"{name} first family's highest size"] = top = self.families[first.family][-1]
            names = [(n.family, n.size or 0) for n in map(self._split, reversed(texts))]
            since = names.index((first.family, top))
            found[f"{name} cards since the first family's highest = {since}"] = 1
        return found

    def shares(self) -> Iterator[tuple[str, Numbers]]:
        """What it holds of each family, and of each card that belongs to none."""
        name = self.name
        for family, sizes in self.families.items():
            yield family, {f"{name} holds any *": len(sizes), f"{name} highest *": sizes[-1]}
        for text, copies in self.counts.items():
            if not self._split(text).rest:
                yield text, {f"{name} holds *": copies}

    def about(self, thing: str, closely: bool) -> Numbers:
        """What it says of a card, a family or a place. `closely` lists the family's cards."""
        name, texts, split = self.name, self.texts, self._split
        found: Numbers = {}
        if copies := self.counts.get(thing):
            found[f"{name} holds *"] = copies
        if sizes := self.families.get(thing):
            found[f"{name} holds any *"] = len(sizes)
            found[f"{name} highest *"] = sizes[-1]
            for text, copies in self.counts.items() if closely and self.small else ():
                if (parts := split(text)).family == thing:
                    found[f"{name} holds * {parts.rest}"] = copies
        if not self.in_order:
            return found
        if split(texts[0]).family == thing:
            found[f"{name} starts with *"] = 1
        if split(texts[-1]).family == thing:
            found[f"{name} ends with *"] = 1
        if thing[:1] == "#" and thing[1:].isdecimal() and int(thing[1:]) < len(texts):
            family, _, size = split(texts[int(thing[1:])])
            found |= {f"{name} * is {family}": 1, f"{name} * size": size or 0}
        return found
