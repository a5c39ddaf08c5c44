"""Carrying a game in progress over to rules that its author has edited."""

from typing import TYPE_CHECKING, Any

from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.variants import carried_over
from explorer.authoring.game_files import edition, latest
from explorer.engine import Timeline
from explorer.text.wording import counted
from explorer.ui.kit.notice import REPLAY, Notice
from explorer.ui.play.actions import Actions

if TYPE_CHECKING:
    from explorer.ui.play.layout import Layout

# Running a cell again replaces its panel, so the last game of each id is kept here.
_last_played: dict[str, Timeline] = {}


class EditingActions(Actions):
    """The panel's actions, and those for a game whose file or cell changes."""

    def __init__(self, parts: "Layout") -> None:
        super().__init__(parts)
        self._offered: object = None
        self._before: Timeline | None = None
        new = parts.sitting.timeline
        old = _last_played.get(new.game.id)
        if old and not new.history and type(old.game) is not type(new.game):
            self._before = old
            moves = counted(old.node.position.decisions, "move")
            parts.notice = Notice(
                f"You had made {moves} under the rules as they were.",
                offers=[("Replay them on these rules", "replay_earlier", "")],
            )

    def _notice_edits(self) -> None:
        """Offer a replay, once for each edit."""
        timeline = self._sitting.timeline
        rules = type(timeline.game)
        if rules.__module__.startswith("explorer."):
            return
        if timeline.node.position.decisions:
            _last_played[rules.id] = timeline
        if self._ui.notice is None and (now := edition(rules)) not in (None, self._offered):
            self._offered = now
            self._ui.notice = Notice("The rules have been edited.", offers=[REPLAY])

    def replay_edited(self, _: Any = None) -> None:
        old = (self._ui.home or self._sitting).timeline
        rules = latest(type(old.game))
        if rules is type(old.game):
            raise ValueError(
                "The rules are as they were. Save the game's file, or run its cell, after editing."
            )
        self._adopt(RuleReplay(old, carried_over(old.game, rules), self._sitting.viewer))

    def replay_earlier(self, _: Any = None) -> None:
        if self._before:
            self._adopt(RuleReplay(self._before, self._sitting.game, self._sitting.viewer))

    def _adopt(self, replay: RuleReplay) -> None:
        game, known = replay.timeline.game, self._ui.files.games
        if isinstance(known, dict):  # so that its records open under the new rules
            known[game.id] = type(game)
        self._opened(replay.timeline)
        self._ui.notice = Notice(f"{replay.verdict} The game before is kept under Set up.")
