"""Matches save themselves as ordinary records, and are offered back."""

import json
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from explorer.engine import Timeline
from explorer.engine.play.record import MAX_BYTES, record_text
from explorer.match.match import Match
from explorer.system.autosave import Autosave, Save, every_save, saves
from explorer.text.wording import counted

KIND = "games"
LISTED = 30  # saves of this topic, and as many of any


class SavedGame(NamedTuple):
    save: Save
    game: str  # its id
    size: str  # such as "12 moves", with those of its branches


class MatchSaves:
    """One panel's saves, a file for each match. `topic` is the game that the panel began with."""

    def __init__(self, topic: str) -> None:
        self._topic = topic
        self._files = WeakKeyDictionary[Timeline, Autosave]()
        self._unsaved: list[Match] = []

    def changed(self, match: Match) -> None:
        if match not in self._unsaved:
            self._unsaved.append(match)

    def overlook(self, match: Match) -> None:
        """A bot's opening moves are nobody's work, and must not displace the last real save."""
        if match in self._unsaved and match.timeline not in self._files:
            self._unsaved.remove(match)

    def write(self) -> None:
        while self._unsaved:
            match = self._unsaved[-1]
            file = self._files.setdefault(match.timeline, Autosave(KIND, self._topic))
            match.timeline.seats = match.seats  # another panel may show the same timeline
            file.write(record_text(match.timeline))
            self._unsaved.pop()

    def latest(self) -> SavedGame | None:
        return next(filter(None, map(_described, saves(KIND, self._topic))), None)

    def others(self) -> list[SavedGame]:
        """What other panels have saved, newest first."""
        own = {file.path for file in self._files.values()}
        found = {*saves(KIND, self._topic)[:LISTED], *every_save(KIND)[:LISTED]}
        newest = sorted(found, key=lambda save: save.changed, reverse=True)
        return [game for save in newest if save.path not in own and (game := _described(save))]


@lru_cache(maxsize=4 * LISTED)
def _described(save: Save) -> SavedGame | None:
    """Read without replaying it. None for a file that is no record."""
    try:
        if save.path.stat().st_size > MAX_BYTES:
            return None
        record = json.loads(save.text())
        moves = sum(isinstance(move, str) for _, move in record["steps"])
        return SavedGame(save, str(record["game"]), counted(moves, "move"))
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
