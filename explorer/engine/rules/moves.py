"""Moves, and the reasons for which they are refused."""

import keyword
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from inspect import signature
from typing import TYPE_CHECKING, Any, Self

from explorer.engine.table.cards import Card
from explorer.text.wording import plain


def method_name(name: str) -> str:
    """The Python spelling of a kind of move: `double nil` is double_nil, `pass` is pass_."""
    word = name.replace("-", "_").replace(" ", "_")
    return f"{word}_" if keyword.iskeyword(word) else word


def flattened(parts: Iterable[Any]) -> Iterator[Any]:
    """A move's parts, with each tuple or set among them taken apart."""
    for part in parts:
        if isinstance(part, tuple | frozenset):
            yield from flattened(part)
        else:
            yield part


def notation(kind: str, parts: Iterable[Any]) -> str:
    return " ".join(map(written, (kind, *parts)))


def written(part: Any) -> str:
    """Cards in a tuple or a set read "(2H 2S)"."""
    if type(part) not in (tuple, frozenset) or Card not in map(type, flattened(part)):
        return str(part)
    words = [*map(written, part)]
    return f"({' '.join(words if type(part) is tuple else sorted(words))})"


class Move(str):
    """A move, which is also the text of its own notation.

    `Move("place", city, squad)` reads "place Detroit 2+1", and playing it calls the game's
    `place(s, seat, city, squad)`. `text` gives another notation. The cards of a `secret` move
    are hidden from the other seats or, if it names no card, all of it.
    """

    __slots__ = ("card", "kind", "method", "parts", "secret")
    kind: str
    parts: tuple[Any, ...]
    secret: bool
    card: Card | None
    method: str

    def __new__(cls, kind: str, *parts: Hashable, text: str = "", secret: bool = False) -> Self:
        return cls._make(kind, parts, text, secret)

    if not TYPE_CHECKING:  # each is made once, by type too: True equals 1, but reads otherwise
        __new__ = staticmethod(lru_cache(maxsize=None, typed=True)(__new__))

    @classmethod
    def _make(cls, kind: str, parts: tuple[Any, ...], text: str, secret: bool) -> Self:
        move = str.__new__(cls, text or notation(kind, parts))
        move.kind, move.parts, move.secret, move.method = kind, parts, secret, method_name(kind)
        move.card = next((part for part in parts if isinstance(part, Card)), None)
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        return self._make, (self.kind, self.parts, str(self), self.secret)


def other_forms(move: Move) -> list[str]:
    """As people type it: with an enum's name and no brackets, as an f-string writes it, and with
    each part's `other_name`, if it has one."""
    if move != notation(move.kind, move.parts):  # the author's own
        return []
    words = (part.name if isinstance(part, Enum) else part for part in flattened(move.parts))
    renamed = (getattr(part, "other_name", part) for part in move.parts)
    forms = (" ".join(map(str, (move.kind, *parts))) for parts in (words, move.parts, renamed))
    return [form for form in forms if form != move]


def reorders(text: str, move: Move, game: object) -> bool:
    """Whether a text is a move with its cards in another order. They must be one group, as in
    `*cards`: the attacker and the defender of `attack 2H 3S` may not change places."""
    cards = [*flattened(move.parts)]
    if {*map(type, cards)} != {Card} or move != notation(move.kind, move.parts):
        return False
    typed, own = (plain(re.sub("[(),]", " ", each)) for each in (text, move))
    if len(typed) != len(own) or not (method := getattr(game, move.method, None)):
        return False
    if len(signature(method).parameters) > 3:  # the state, the seat and the group
        return False
    faces = sorted((plain(card.face) for card in cards), key=len, reverse=True)
    words = re.compile("|".join([*map(re.escape, faces), r"\S+"]))
    return sorted(words.findall(typed)) == sorted(words.findall(own))


def chance_move(outcomes: Sequence[str], hidden: bool, text: str = "") -> Move:
    """One chance outcome, or the rest of a shuffle. Not interned: shuffles never repeat."""
    move = str.__new__(Move, text or ", ".join(outcomes))
    move.kind = move.method = "chance"
    move.parts, move.secret, move.card = tuple(outcomes), hidden, None
    return move


@dataclass(frozen=True)
class Refusal:
    """A rule's id, and how a move breaks it."""

    rule: str
    reason: str

    def __str__(self) -> str:
        return self.reason

    def __repr__(self) -> str:
        return f"[{self.rule}] {self.reason}"


class IllegalMove(ValueError):
    """A move that the rules refuse. `refusals` holds the reasons."""

    def __init__(self, refusals: Iterable[Refusal]) -> None:
        self.refusals = list(refusals)
        super().__init__(self.refusals)

    def __str__(self) -> str:
        return " ".join(map(repr, self.refusals))
