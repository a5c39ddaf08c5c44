"""What a place in the state is called, and which things its facts are about."""

from collections.abc import Mapping

from explorer.bots.learned.bags import Bags
from explorer.bots.learned.facts import PEERS, About, Draft, Fact, Note
from explorer.bots.learned.layout import Numbers
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.rows import Tables
from explorer.bots.learned.seating import Seating

PAST = " in another round"


class Onlooker:
    """What all of one seat's places share. `round` is that of the position being read."""

    def __init__(self, seating: Seating, tables: Tables, cards: Mapping[str, Numbers]) -> None:
        self.seating, self.tables = seating, tables
        self.bags = Memo(lambda name: Bags(name, seating, tables, cards))
        self.round: int | None = None


class Topic:
    """A move may be about what stands in a place, unless that is `remote`: another seat's, or a
    mere sum. `totals` has the fact of one number, by the ending of its name and the number."""

    def __init__(
        self, onlooker: Onlooker, name: str, about: About = (), remote: bool = False
    ) -> None:
        self.onlooker, self.seating = onlooker, onlooker.seating
        self.name, self.about, self.remote = name, about, remote
        self.totals = Memo(self._total)

    def draft(self) -> Draft:
        return Draft(self.onlooker.tables, self.about)

    def inside(self, word: str, thing: str | None = None, remote: bool = False) -> "Topic":
        """Of a part of the place. With a `thing`, the word stands for that."""
        about = [(each, name + word) for each, name in self.about]
        about += [] if thing is None else [(thing, f"{self.name} *")]
        return Topic(self.onlooker, self.name + word, tuple(about), remote or self.remote)

    def among_peers(self, number: float, ending: str = "") -> list[Note]:
        """A note by which its thing is ranked. Only the things of a shared place are."""
        is_shared = len(self.about) == 1 and "(" not in self.name and PAST not in self.name
        return [(PEERS, (name + ending, thing, number)) for thing, name in self.about * is_shared]

    def _total(self, key: tuple[str, float]) -> Fact:
        draft = self.draft()
        draft.add(self.name, key[1], key[0])
        return draft.fact()
