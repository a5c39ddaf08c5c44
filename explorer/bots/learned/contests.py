"""A zone to which the seats play in turn, and whose best card wins, as a trick's does."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from explorer.bots.learned.bags import Text
from explorer.bots.learned.facts import AT_ISSUE, CONTEST, Draft, Fact, merged
from explorer.bots.learned.layout import Contest, Name
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.topics import Onlooker
from explorer.bots.learned.values import columns

Zones = Sequence[tuple[str, tuple[Text, ...], int]]
Strength = tuple[int, float]
FAMILY, FIELD, ZONE = "family ", "field ", "zone "  # how a contest's `trump` may begin
WINNING = "winning so far"


def words_in(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields, and their parts, by where a contest may say that its trump is."""
    found = {FIELD + name: value for name, value in fields.items()}
    for name, value in fields.items():
        found |= {f"{FIELD}{name} {key}": part for key, part in columns(value).items()}
    return found


def trump_in(source: str, fields: Mapping[str, Any], zones: Zones) -> str:
    """The trump's family, or a card of it."""
    name = source.partition(" ")[2]
    if source.startswith(FIELD):
        head = name.partition(" ")[0]
        return str(words_in({head: fields.get(head)}).get(source))
    if source.startswith(ZONE):
        return next((str(cards[-1]) for zone, cards, _ in zones if zone == name and cards), "")
    return name


class Standing(NamedTuple):
    """What a card is up against."""

    contest: Contest
    trump: str
    led: str = ""
    best: Strength | None = None

    def strength(self, card: Name) -> Strength:
        follows, order = card.family == self.led or not self.contest.follows, self.contest.order
        size = order.index(card.rest) if card.rest in order else card.size or 0
        return 2 if card.family == self.trump else follows, self.contest.sign * size

    def after(self, cards: Sequence[Name]) -> "tuple[Standing, int]":
        """With the place of the card that wins so far. Of equal cards, the first does."""
        led = self._replace(led=cards[0].family)
        strengths = [*map(led.strength, cards)]
        return led._replace(best=max(strengths)), strengths.index(max(strengths))

    def verdict(self, card: Name) -> str:
        if self.best is None:
            return "= a lead"
        return WINNING if self.strength(card) > self.best else "= a loser"


class Contests:
    def __init__(self, onlooker: Onlooker) -> None:
        self._seating, self._tables = onlooker.seating, onlooker.tables
        self._standings, self._trumps = Memo(self._standing), Memo(self._trump)

    def of(self, contest: Contest, fields: Mapping[str, Any], zones: Zones) -> Fact:
        trump = self._seating.split(trump_in(contest.trump, fields, zones)).family
        cards = next((cards for zone, cards, _ in zones if zone == contest.zone), ())
        return merged([self._standings[contest, trump, cards], self._trumps[trump]])

    def _standing(self, key: tuple[Contest, str, tuple[Text, ...]]) -> Fact:
        (contest, trump, cards), draft = key, Draft(self._tables)
        standing = Standing(contest, trump)
        if cards:
            standing, place = standing.after([self._seating.split(str(card)) for card in cards])
            draft.count(f"{contest.zone} cards since the best = {len(cards) - 1 - place}", 1)
        draft.count(f"{contest.zone} cards so far = {len(cards)}", 1)
        draft.notes.append((CONTEST, standing))
        return draft.fact()

    def _trump(self, family: str) -> Fact:
        draft = Draft(self._tables)
        if family in self._seating.pack:
            draft.tell(family, "trump is *", 1)
            draft.link(AT_ISSUE, "trump", family)
        return draft.fact()
