"""The panel that `explorer.explore` returns."""

from collections.abc import Mapping
from threading import RLock
from typing import Any

from explorer.authoring.mistakes.diagnosis import diagnosis
from explorer.engine import Game, Timeline, seat_name
from explorer.match.sitting import Players, Sitting
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.widgets import PanelBox
from explorer.ui.play.editing import EditingActions
from explorer.ui.play.layout import Layout

# These leave the notice where it is, since the user did not ask for anything new.
QUIET = ("tick", "theme", "draw", "variant", "basis", "rule")


class Panel(PanelBox):
    """Set up, play and debrief a game. `timeline` is live: change it, and the panel follows."""

    def __init__(
        self,
        timeline: Timeline,
        games: Mapping[str, type[Game[Any]]],
        bots: Players = None,
        seen_by: int | str | None = None,
    ) -> None:
        sitting = Sitting(timeline, bots, seen_by)
        self._lock, self._busy = RLock(), False
        self._watched: Timeline | None = None
        self._parts = Layout(sitting, games, self._act)
        self._actions = EditingActions(self._parts)
        super().__init__(self._parts.children)
        self._act("draw")

    @property
    def timeline(self) -> Timeline:
        """The game on the table. Starting or opening another replaces it."""
        return self._parts.sitting.timeline

    def __repr__(self) -> str:
        sitting = self._parts.sitting
        return f"<Panel: {sitting.game.title}, seen by {seat_name(sitting.viewer)}>"

    def _act(self, action: str, value: Any = None, serial: str | None = None) -> None:
        """Do what a click asks, then draw. Errors show in the panel; bugs are raised as well."""
        with self._lock:
            parts = self._parts
            late_click = serial is not None and serial != str(parts.sitting.serial)
            late_tick = action == "tick" and parts.page.alarm[:1] != [value]
            if self._busy or late_click or late_tick or action.startswith("_"):
                return
            self._busy, bug = True, None
            if action not in QUIET:
                parts.notice = None
            for work in (lambda: getattr(self._actions, action)(value), parts.draw):
                try:
                    work()
                except Exception as error:
                    mistake = diagnosis(error, self.timeline)
                    parts.notice = Notice.of_mistake(mistake) if mistake else Notice.of(error)
                    parts.sitting.autoplay = False
                    parts.sitting.flowing &= action != "tick"
                    shown = isinstance(error, ValueError | OSError) or (
                        mistake and action == "draw"
                    )
                    bug = bug if shown else error
            self._busy = False
            self._actions._notice_edits()
            parts.draw_notice()
            (self.add_class if parts.page.presenting else self.remove_class)("rx-present")
            self._watch(self.timeline)
            if bug:
                raise bug

    def _redraw(self) -> None:
        self._act("dismiss")

    def _watch(self, timeline: Timeline | None) -> None:
        if timeline is not self._watched:
            if self._watched:
                self._watched.watchers.remove(self._redraw)
            if timeline:
                timeline.watchers.append(self._redraw)
            self._watched = timeline

    def _let_go(self) -> None:
        self._watch(None)
