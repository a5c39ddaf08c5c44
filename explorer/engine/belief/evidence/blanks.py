"""Cards with no face. Rules that run on them without a look do the same whatever the faces are."""

import sys
import threading
from functools import cache
from typing import Any

from explorer.engine.rules.moves import written
from explorer.engine.table.cards import Card

hashed = threading.local()  # `count` is how often the rules have hashed a blank


class Looked(BaseException):
    """The rules looked at a blank's face."""


def _by_the_engine() -> bool:
    """The engine sorts and finds cards, and tells the table whatever that proves."""
    return bool(sys._getframe(2).f_globals.get("__name__", "").startswith("explorer.engine."))


class Blank(Card):
    __slots__ = ("_number",)
    _number: int

    @property
    def face(self) -> str:  # type: ignore[override]
        raise Looked

    def __hash__(self) -> int:
        """Making a Move hashes each part once, so only further hashes are looks."""
        if not _by_the_engine():
            hashed.count += 1
        return id(self)

    def __eq__(self, other: object) -> bool:
        if self is not other and not _by_the_engine():
            raise Looked
        return self is other

    def __str__(self) -> str:
        if sys._getframe(1).f_code is not written.__code__:
            raise Looked
        return f"<blank {self.back} {self._number}>"

    __repr__ = __str__  # as a tuple among a move's parts reads it


@cache
def blank(back: str, number: int) -> Card:
    card: Any = object.__new__(Blank)
    card.back, card._number = back, number
    return card  # type: ignore[no-any-return]
