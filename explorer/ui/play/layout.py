"""The panel's widgets and what they show. They are made once and then changed in place."""

from collections.abc import Mapping, Sequence
from functools import partial
from threading import RLock
from typing import Any

import ipywidgets as w

from explorer.engine import REFEREE, SPECTATOR, Game, seat_name
from explorer.match.estimates import Estimates
from explorer.match.saves import MatchSaves
from explorer.match.screen import Screen
from explorer.ui.kit.surface import Act, Page, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import box, button, on_change, on_enter, put, show
from explorer.ui.many import MANY_GAMES, ManyGamesSlot
from explorer.ui.play.drawers import ExportDrawer, FileDrawer, chance_drawer
from explorer.ui.play.notes import NoteDrawer
from explorer.ui.play.pages import aim_page, debrief_page, table_page
from explorer.ui.play.setup import Setup
from explorer.ui.play.side import Side
from explorer.ui.play.toolbox import HINT, REVIEW, TEACH, Toolbox
from explorer.ui.play.tools import Tool

STAGES = ("Set up", "Play", "Debrief", MANY_GAMES)
AT_THE_SCREEN = 99  # in the Seen by list: follow the people's turns
PRESENT_ZOOM = 1.5
AT_ONCE, REDRAW = 1, 200  # milliseconds until an estimate is begun, and between looks at it


class Layout:
    def __init__(
        self,
        screen: Screen,
        games: Mapping[str, type[Game[Any]]],
        act: Act,
        page: Page,
        notices: Surface,
        lock: "RLock",
        tools: Sequence[Tool],
    ) -> None:
        self.screen = screen
        self.home: Screen | None = None  # the real game, while an example is shown
        self.earlier: list[Screen] = []
        self.stage, self.drawer = "Play", ""
        self.saves = MatchSaves(screen.game.id)
        self._filled: Screen | None = None
        self._sitting: object = None
        self.ticks, self._alarms, self._alarmed = 0, 0, (screen, -1, 0, 0)

        self.page, self.side, self.setup = page, Side(act, Estimates(lock)), Setup(games, act)
        self.table, self.debrief = Surface(act, "rx-table"), Surface(act, "rx-debrief")
        self.notes, self.files = NoteDrawer(act), FileDrawer(games, act)
        self.exports = ExportDrawer(act)
        self.aim, self.menu = Surface(act, "rx-aim"), Surface(act, "rx-tool-menu")
        self.toolbox = Toolbox(tools, act, page.download)
        self.drawers = {
            "Tools": box("rx-drawer", self.menu),
            "Note": self.notes.widget,
            "Chance": chance_drawer(act),
            "Files": self.files.widget,
            "Export": self.exports.widget,
        }
        self.many = ManyGamesSlot(act, page.download, lock)
        self.controls = self._controls(act)
        left = box("rx-left", self.aim, self.table, self.debrief, self.controls)
        self.body = box("rx-body", left, self.side.widget)
        stages = box(
            "rx-stages",
            self.body,
            self.setup.widget,
            self.many.widget,
            self.toolbox.large,
            self.toolbox.small,
            notices,
            *self.drawers.values(),
        )
        self.children = [self.page, self._header(act), stages]

    def _header(self, act: Act) -> Any:
        self.stages = on_change(w.ToggleButtons(options=STAGES), lambda name: act("stage", name))
        self.teach = button(TEACH, "Learn this game by playing it", lambda: act("tool", TEACH))
        self.more = button("Tools ▾", "More to do with this game", lambda: act("drawer", "Tools"))
        self.seen_by = on_change(
            w.Dropdown(description="Seen by"),
            lambda viewer: act("look", None if viewer == AT_THE_SCREEN else viewer),
        )
        tips = {
            "Note": "Write a note on this step",
            "Chance": "Re-roll or choose",
            "Files": "Save or open",
            "Export": "A hand-out for any browser, or this board for slides",
        }
        openers = [button(name, tip, partial(act, "drawer", name)) for name, tip in tips.items()]
        self.go_home = button("Back to my game", "Leave this example", lambda: act("home"))
        self.present = button(
            "Present", "The table and one plot, full screen", lambda: act("present")
        )
        tools = box("rx-tools", *openers)
        return box(
            "rx-header",
            self.stages,
            box("rx-tools", self.teach.add_class("rx-teach"), self.more),
            box("rx-grow"),
            self.go_home.add_class("rx-main"),
            self.seen_by,
            tools,
            self.present,
        )

    def _controls(self, act: Act) -> Any:
        # Two buttons, so that a Pause that comes a moment late never starts anything.
        self.run = button("", "Autoplay", lambda: act("autoplay"), "play")
        self.hold = button("", "Pause", lambda: act("hold"), "pause")
        self.scrubber = on_change(
            w.IntSlider(readout=False, continuous_update=False), lambda step: act("go", step)
        )
        self.typed = w.Text(
            placeholder="Type a move, then Enter", _dom_classes=("rx-grow", "rx-own")
        )
        on_enter(self.typed, lambda: act("typed", self.typed.value))
        back = button("", "Back (←)", lambda: act("step", -1), "step-backward")
        step = button("", "Step (→)", lambda: act("step", 1), "step-forward")
        self.hint = button(HINT, "A good move here, and why", lambda: act("tool", HINT))
        return box(
            "rx-controls",
            box(
                "rx-bar",
                button("", "To the start", lambda: act("go", 0), "fast-backward"),
                back.add_class("rx-repeats"),
                step.add_class("rx-repeats"),
                button("", "To the end", lambda: act("go", -1), "fast-forward"),
                self.run,
                self.hold,
                self.scrubber,
            ),
            box(
                "rx-bar rx-typing",
                self.typed,
                button("Undo", "Take back the last move that a person made", lambda: act("undo")),
                button("Bot move", "Let a bot make this move", lambda: act("bot_move")),
                self.hint,
            ),
        )

    def seat(self, screen: Screen, *, example: bool = False) -> None:
        """Put another game on the table. The one that was there is kept."""
        real = self.home or self.screen
        self.home = real if example else None
        if not example and screen is not real:
            self.earlier.append(real)
        real.autoplay = False
        real.cover()
        screen.serial = max(screen.serial, self.screen.serial) + 1
        self.screen, self.stage, self.drawer = screen, "Play", ""

    def open_tool(self, name: str, value: str = "") -> None:
        if self.toolbox.offers(name, self.screen):
            self.drawer = ""
            self.toolbox.start(name, self.screen, value, self.side.chart, self.side.assuming)
            self.stage = self.stage if self.toolbox.tools[name].small else name

    def _forget(self) -> None:
        """Someone else may be at the screen now: drop what the last viewer typed or chose."""
        self.page.empty_fields()
        for field in (self.typed, self.exports.name, self.setup.seed):
            put(field, value="")
        self.notes.fill(self.screen.game)
        if self.screen.seen.has_secrets:  # or else the viewer changes by itself at each turn
            self.side.forget()
        if self.home is None:  # an example opens at its rule
            self.side.wanted_rule = ""

    def draw(self) -> None:
        if self._sitting != (sitting := self.screen.sitting):
            self._sitting = sitting
            self._forget()
        # First, so that a fault in the rules leaves no tool of the last viewer's on the page.
        self.toolbox.expire(self.screen, self.home)
        if self.stage not in (*STAGES, *self.toolbox.open):
            self.stage = "Debrief" if self.stage == REVIEW else "Play"
        self.toolbox.draw(self.stage, self.page.dark)
        side, carded = self.side.widget, self.stage == "Play" and self.toolbox.has_card
        (side.add_class if carded else side.remove_class)("rx-carded")
        screen, seen, stage = self.screen, self.screen.seen, self.stage
        zoom = PRESENT_ZOOM if self.page.presenting else 1
        step, last = seen.place
        self.table.html = table_page(screen, f"{step}/{last}") if stage == "Play" else ""
        self.side.estimates.shown = None
        review = REVIEW if self.toolbox.offers(REVIEW, screen) else ""
        debriefing = stage == "Debrief"
        self.debrief.html = (
            debrief_page(seen, self.side.chances(screen), review) if debriefing else ""
        )
        back = self.toolbox.left if self.toolbox.left in self.toolbox.open else ""
        self.aim.html = aim_page(seen, back, example=self.home is not None)
        self._draw_header()
        self.exports.draw(screen)
        self._draw_controls(step, last)
        if stage == "Set up":
            if self._filled is not (real := self.home or screen):
                self.setup.fill(real)
                self._filled = real
            self.setup.draw(screen, self.earlier)
        else:
            self.setup.seed_now.value = ""
        for widget, visible in (
            (self.setup.widget, stage == "Set up"),
            (self.body, stage in ("Play", "Debrief")),
            (self.table, stage == "Play"),
            (self.controls, stage == "Play"),
            (self.debrief, stage == "Debrief"),
            *((drawer, name == self.drawer) for name, drawer in self.drawers.items()),
        ):
            show(widget, visible)
        self.side.draw(screen, stage, self.page.dark, zoom)
        self.many.draw(self.home or screen, stage == MANY_GAMES, self.page.dark)

    def _draw_header(self) -> None:
        screen, game = self.screen, self.screen.game
        put(self.stages, value=self.stage if self.stage in STAGES else None)
        listed = self.toolbox.listed(screen)
        self.menu.html = render("tools", tools=listed) if self.drawer == "Tools" else ""
        show(self.teach, self.toolbox.offers(TEACH, screen) and not self.home)
        show(self.more, bool(listed) and not self.home)
        for widget, names in ((self.teach, [TEACH]), (self.more, [tool.name for tool in listed])):
            (widget.add_class if self.stage in names else widget.remove_class)("rx-main")
        viewers = [(seat_name(v), v) for v in (*range(game.players), SPECTATOR, REFEREE)]
        chosen = screen.seen_by
        if len(screen.match.people) > 1:
            viewers.insert(0, ("Whose turn", AT_THE_SCREEN))
        elif chosen is None:
            chosen = screen.viewer
        put(self.seen_by, options=tuple(viewers), value=AT_THE_SCREEN if chosen is None else chosen)
        put(self.present, description="Leave" if self.page.presenting else "Present")
        show(self.go_home, self.home is not None)

    def _draw_controls(self, step: int, last: int) -> None:
        put(self.scrubber, max=max(last, 1), value=step)
        running = bool(self.screen.pause)
        put(self.run, tooltip="Resume" if self.screen.held else "Autoplay")
        show(self.run, not running)
        show(self.hold, running)
        show(self.hint, self.toolbox.offers(HINT, self.screen))

    @property
    def game_pause(self) -> int:
        return self.screen.pause if self.stage == "Play" else 0

    def wind_clock(self) -> None:
        """Ask the page for a tick, if the game or an estimate is to go on."""
        screen, estimates = self.screen, self.side.estimates
        pause = self.game_pause or estimates.wanted * (REDRAW if estimates.job else AT_ONCE)
        if self._alarmed != (wanted := (screen, screen.serial, pause, self.ticks)):
            self._alarmed, self._alarms = wanted, self._alarms + 1
            self.page.alarm = [self._alarms, pause] if pause else []
