"""A panel of results that can give way to one of the games behind them."""

from collections.abc import Callable
from typing import Any

from explorer.design.results import Exhibit
from explorer.engine import REFEREE, Game, Timeline
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.widgets import Words, box, button, show

Explore = Callable[..., Any]  # gives a play panel


class ExhibitBox(PanelBox):
    """`report` holds the results, and `table` is the panel of the game that was last opened."""

    report: Any

    def __init__(self, explore: Explore, back_to: str) -> None:
        super().__init__("rx-design-stack")  # the results and the game each have their own frame
        self._explore = explore
        self.table: Any = None
        self.caption = Words()
        back = button(f"← Back to {back_to}", "Close this game", lambda: self._act("back"))
        self.bar = box("rx-design-back", back, self.caption)
        show(self.bar, False)

    def _open(self, exhibit: Exhibit) -> None:
        caption = f"{exhibit.caption} Bots: {exhibit.lineup.named}."
        self._lay(exhibit.timeline(), caption, bots=exhibit.lineup.bots, seen_by=REFEREE)

    def _lay(self, game: Game[Any] | Timeline, caption: str, **how: Any) -> None:
        self._on_back(None)
        self.table, self.caption.value = self._explore(game, **how), caption
        self.children = [self.report, self.bar, self.table]

    def _on_back(self, _: None) -> None:
        table, self.table, self.children = self.table, None, [self.report, self.bar]
        if table is not None:
            table.close()

    def _show_either(self) -> None:
        show(self.report, self.table is None)
        show(self.bar, self.table is not None)
