"""Carrying a game in progress over to rules that its author has edited."""

from typing import Any

from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.variants import carried_over
from explorer.authoring.game_files import edition, reread
from explorer.engine import Game, Timeline
from explorer.engine.rules.settings import card_lists
from explorer.formats.card_sheets.saving import why_not_saved

# Running a cell again replaces its match, so the last game of each id is kept here.
_last_played: dict[str, Timeline] = {}


def editable(game: Game[Any]) -> bool:
    sheets = (cards for cards in card_lists(game.options).values() if not why_not_saved(cards))
    return not type(game).__module__.startswith("explorer.") or any(True for _ in sheets)


def edited_sheets(game: Game[Any]) -> dict[str, object]:
    """By title, each sheet that would now give the game other values: those, or its fault."""
    found: dict[str, object] = {}
    for cards in card_lists(game.options).values():
        try:
            if (sheet := cards.current()) != cards.sheet and cards.moved_to(sheet) != cards:
                found[cards.title] = sheet
        except ValueError as error:
            found[cards.title] = str(error)
    return found


def _edits_to(game: Game[Any]) -> tuple[object, dict[str, object]]:
    return (edition(type(game)), edited_sheets(game)) if editable(game) else (None, {})


def on_edited_rules(timeline: Timeline, viewer: int) -> RuleReplay | None:
    """A game on the newest rules, or None if they are the ones that it was played by."""
    rules = reread(type(timeline.game))
    replay = RuleReplay(timeline, carried_over(timeline.game, rules), viewer)
    # Even the same class may play otherwise, if a function that it calls has been redefined.
    return replay if rules is not type(timeline.game) or replay.changes or replay.first else None


class Edits:
    """`earlier` is the game that a new timeline replaces, if that was under older rules."""

    def __init__(self, new: Timeline) -> None:
        old = _last_played.get(new.game.id)
        replaced = (
            old
            and not new.history
            and (type(old.game) is not type(new.game) or edited_sheets(old.game))
        )
        self.earlier = old if replaced else None
        self._announced: object = None
        self.news = ""  # the last edit that `is_news` found, in words

    def remember(self, timeline: Timeline) -> None:
        if editable(timeline.game) and timeline.node.position.decisions:
            _last_played[timeline.game.id] = timeline

    def has_news(self, game: Game[Any]) -> bool:
        """Whether `is_news` may be true. Asking changes nothing."""
        now = _edits_to(game)
        return now != self._announced and now != (None, {})

    def is_news(self, game: Game[Any]) -> bool:
        """True once for each edit of the game's rules, or of a sheet of its cards."""
        rules, sheets = now = _edits_to(game)
        if now == self._announced:
            return False
        self._announced = now
        told = [
            sheet if isinstance(sheet, str) else f"{title} has been edited."
            for title, sheet in sheets.items()
        ]
        self.news = " ".join(["The rules have been edited."] * (rules is not None) + told)
        return bool(self.news)
