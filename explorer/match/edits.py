"""Carrying a game in progress over to rules that its author has edited."""

from typing import Any

from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.variants import carried_over
from explorer.authoring.game_files import edition, reread
from explorer.engine import Game, Timeline

# Running a cell again replaces its match, so the last game of each id is kept here.
_last_played: dict[str, Timeline] = {}


def editable(game: Game[Any]) -> bool:
    return not type(game).__module__.startswith("explorer.")


def on_edited_rules(timeline: Timeline, viewer: int) -> RuleReplay | None:
    """A game on the newest rules, or None if they are the ones that it was played by."""
    rules = reread(type(timeline.game))
    replay = RuleReplay(timeline, carried_over(timeline.game, rules), viewer)
    # Even the same class may play otherwise, if a function that it calls has been redefined.
    return replay if rules is not type(timeline.game) or replay.first else None


class Edits:
    """`earlier` is the game that a new timeline replaces, if that was under older rules."""

    def __init__(self, new: Timeline) -> None:
        old = _last_played.get(new.game.id)
        replaced = old and not new.history and type(old.game) is not type(new.game)
        self.earlier = old if replaced else None
        self._announced: object = None

    def remember(self, timeline: Timeline) -> None:
        if editable(timeline.game) and timeline.node.position.decisions:
            _last_played[timeline.game.id] = timeline

    def is_news(self, game: Game[Any]) -> bool:
        """True once for each edit of the game's rules."""
        if not editable(game) or (now := edition(type(game))) in (None, self._announced):
            return False
        self._announced = now
        return True
