"""Cards, and cards as somebody saw them."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self

from explorer.drawing.scene import DIE
from explorer.engine.table.seats import SPECTATOR, sees
from explorer.text.wording import counted, listed, quoted


class Card:
    """A face and a back. Equal cards are one object, so no copy can be told from another."""

    __slots__ = ("back", "face")
    _all: ClassVar[dict[tuple[str, str], Self]] = {}
    face: str
    back: str

    def __new__(cls, face: str, back: str = "") -> Self:
        card = cls._all.get((face, back))
        if card is None:
            if type(face) is not str or type(back) is not str:
                return cls(str(face), str(back))
            card = cls._all[face, back] = super().__new__(cls)
            card.face, card.back = face, back
        return card

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.face, self.back)

    def __str__(self) -> str:
        return self.face

    def __repr__(self) -> str:
        return f"Card({self.face!r}, {self.back!r})"


def card_set(cards: Iterable[Card] | Card, name: str) -> frozenset[Card]:
    """The cards that a rule gave as `name`. Faces would silently match nothing."""
    found = frozenset([cards] if isinstance(cards, Card) else cards)
    if found and not isinstance(next(iter(found)), Card):
        raise ValueError(f'{name} takes cards, as in [Card("King")], not {quoted(cards)}.')
    return found


class SeenCard(NamedTuple):
    """A card in a view. `face` is None if the viewer can't see it; `public` if everyone can."""

    face: str | None
    back: str
    public: bool = False

    def __str__(self) -> str:
        return self.face or f"[{self.back or '?'}]"


class Sight(NamedTuple):
    """What a table verb handled. In narration, only those who saw the faces read them."""

    cards: tuple[Card, ...]
    mask: int

    @property
    def card(self) -> Card:
        return self.cards[0]

    def __str__(self) -> str:
        return self.told_to(SPECTATOR)

    def told_to(self, viewer: int) -> str:
        if not self.cards:
            return "no cards"
        if sees(viewer, self.mask):
            return listed(self.cards)
        backs = Counter(sorted(card.back for card in self.cards))
        if len(backs) > 1:
            kinds = ", ".join(f"{n} {back or 'plain'}" for back, n in backs.items())
            return f"{len(self.cards)} face-down cards ({kinds})"
        if self.card.back == DIE:
            return "a hidden die" if len(self.cards) == 1 else f"{len(self.cards)} hidden dice"
        noun = " ".join(f"face-down {self.card.back} card".split())
        return f"a {noun}" if len(self.cards) == 1 else counted(len(self.cards), noun)
