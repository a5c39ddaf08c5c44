"""The panel that `explorer.explore` returns."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.authoring.mistakes.diagnosis import diagnosis
from explorer.engine import Game, Timeline, seat_name
from explorer.match.match import Match, Players
from explorer.match.screen import Screen
from explorer.ui.kit.dispatcher import Handler, PanelBox
from explorer.ui.kit.notice import Notice
from explorer.ui.play.actions import Actions
from explorer.ui.play.layout import Layout
from explorer.ui.play.pages import rules_by_id
from explorer.ui.play.record_actions import RecordActions
from explorer.ui.play.tool_actions import ToolActions
from explorer.ui.play.tools import Tool


class Panel(PanelBox):
    """Set up, play and debrief a game. `timeline` is live: change it, and the panel follows."""

    _keeps_notice = ("tick", "theme", "draw", "variant", "basis", "rule")

    def __init__(
        self,
        timeline: Timeline,
        games: Mapping[str, type[Game[Any]]],
        bots: Players = None,
        seen_by: int | str | None = None,
        tools: Sequence[Tool] = (),
    ) -> None:
        screen = Screen(Match(timeline, bots), seen_by)
        super().__init__("rx-panel rx-play")
        self._watched: Timeline | None = None
        self._first, self._left_at = timeline, timeline.node
        timeline.watchers.append(self._mark)
        self._refusal: tuple[object, Notice | None] = None, None  # the last, and whose it was
        self._layout = Layout(
            screen, games, self._act, self._page, self._notices, self._lock, tools
        )
        self._actions, self._records = Actions(self._layout), RecordActions(self._layout)
        self._tools = ToolActions(self._layout)
        self._notice = self._actions.earlier_notice() or self._records.resume_notice()
        self.children = self._layout.children
        self._redraw()

    @property
    def timeline(self) -> Timeline:
        """The game on the table. Starting or opening another replaces it."""
        return self._layout.screen.match.timeline

    def rejoin(self) -> None:
        """Put the panel's first game back where code last left it. Clicked moves stay a branch."""
        self._layout.screen.autoplay = False
        if self._first.node is not self._left_at:
            self._first.jump(self._left_at)

    def _mark(self) -> None:
        if not self._busy:  # so it was no click
            self._left_at = self._first.node

    def __repr__(self) -> str:
        screen = self._layout.screen
        return f"<Panel: {screen.game.title}, seen by {seat_name(screen.viewer)}>"

    @property
    def _serial(self) -> int:
        return self._layout.screen.serial

    def _handler(self, action: str, value: Any) -> Handler | None:
        if action == "tick" and self._page.alarm[:1] != [value]:
            return None  # a second view of the panel rings too
        if action == "returned" and not self._actions.edits.has_news(self.timeline.game):
            return None
        for actions in (self._actions, self._records, self._tools):
            own: Handler | None = getattr(actions, f"on_{action}", None)
            if own:
                return own
        return super()._handler(action, value)

    def _on_present(self, on: bool | None) -> None:
        super()._on_present(on)
        layout = self._layout
        layout.stage, layout.drawer = "Play" if self._page.presenting else layout.stage, ""

    def _failed(self, action: str, error: Exception) -> tuple[Notice, bool]:
        screen = self._layout.screen
        screen.autoplay = False
        screen.flowing &= action != "tick"
        notice, expected = super()._failed(action, error)
        if mistake := diagnosis(error, self.timeline):
            return Notice.of_mistake(mistake), expected or action == "draw"
        self._refusal = screen.sitting, notice
        return notice, expected

    def _autosave(self) -> None:
        self._layout.saves.write()

    def _draw(self) -> None:
        self._layout.draw()

    def _finish(self) -> None:
        self._actions.edits.remember(self.timeline)
        sitting, refusal = self._refusal
        if self._notice is refusal and sitting != self._layout.screen.sitting:
            self._notice = None  # it may name the last viewer's cards
        self._notice = self._notice or self._actions.edit_notice()
        self._rules = rules_by_id(self.timeline.game)
        super()._finish()
        self._layout.wind_clock()
        self._watch(self.timeline)

    def _timeline_changed(self) -> None:
        self._layout.saves.changed(self._layout.screen.match)
        # A cell makes many moves before anyone can read that they are not being saved.
        self._act("draw" if self._notice is self._unsaved else "dismiss")

    def _watch(self, timeline: Timeline | None) -> None:
        if timeline is not self._watched:
            if self._watched:
                self._watched.watchers.remove(self._timeline_changed)
            if timeline:
                timeline.watchers.append(self._timeline_changed)
            self._watched = timeline

    def _let_go(self) -> None:
        self._layout.toolbox.close_all()
        self._watch(None)
        self._first.watchers.remove(self._mark)
        self._layout.side.estimates.shown = None
