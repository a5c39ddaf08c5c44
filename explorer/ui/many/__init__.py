"""The Many games stage: change an option, press Run, and see what difference it makes."""

from collections.abc import Callable
from threading import RLock
from typing import TYPE_CHECKING

from explorer.match.screen import Screen
from explorer.ui.kit.surface import Act
from explorer.ui.kit.widgets import box, show

if TYPE_CHECKING:
    from explorer.ui.many.stage import ManyGames

MANY_GAMES = "Many games"


class ManyGamesSlot:
    """The stage's place in the panel. The stage is built when it is first shown."""

    def __init__(self, act: Act, download: Callable[[str, str], None], lock: "RLock") -> None:
        self.widget = box("rx-many-slot")
        self.stage: ManyGames | None = None
        self._act, self._download, self._lock = act, download, lock

    def draw(self, screen: Screen, visible: bool, dark: bool) -> None:
        if visible and self.stage is None:
            from explorer.ui.many.stage import ManyGames

            self.stage = ManyGames(self._act, self._download, self._lock)
            self.widget.children = [self.stage]
        if visible and self.stage is not None:
            self.stage.follow(screen, dark)
        show(self.widget, visible)
