"""What each click in the panel does. The panel draws itself after each."""

from typing import TYPE_CHECKING, Any

from explorer.analysis.what_if.move_values import MoveValues
from explorer.coach.examples import find_example
from explorer.engine import REFEREE, Timeline
from explorer.match.sitting import Sitting
from explorer.system.saving import write_whole
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.uploads import Upload
from explorer.ui.kit.widgets import put

if TYPE_CHECKING:
    from explorer.ui.play.layout import Layout


class Actions:
    """A method for each `data-act`, button and key."""

    def __init__(self, parts: "Layout") -> None:
        self._ui = parts

    @property
    def _sitting(self) -> Sitting:
        return self._ui.sitting

    def draw(self, _: Any = None) -> None:
        """Nothing but the drawing that follows every action."""

    dismiss = draw

    # Moves

    def move(self, text: str) -> None:
        self._sitting.play(text)

    def typed(self, text: str) -> None:
        self._sitting.play(text)
        put(self._ui.typed, value="")

    def pick(self, part: str) -> None:
        self._sitting.pick(part)

    def narrow(self, parts: str) -> None:
        self._sitting.picked = picked = tuple(parts.split("\n")) if parts else ()
        if picked and picked[-1] in self._sitting.view.zones:
            self._sitting.focus = picked[-1]

    def defaults(self, _: Any = None) -> None:
        self._sitting.play_defaults()

    def bot_move(self, _: Any = None) -> None:
        self._sitting.bot_move()

    def resume(self, _: Any = None) -> None:
        self._sitting.flowing = True
        self._sitting.bot_move()

    def tick(self, _: Any = None) -> None:
        if self._ui.game_pause:
            self._sitting.tick()
        else:
            self._ui.side.estimates.sharpen()

    def autoplay(self, _: Any = None) -> None:
        running = bool(self._sitting.pause)
        self._sitting.autoplay, self._sitting.flowing = not running, False

    def reroll(self, _: Any = None) -> None:
        self._sitting.reroll()
        self._ui.drawer = ""

    def choose_chance(self, _: Any = None) -> None:
        self._sitting.choose_chance()
        self._ui.drawer = ""

    # Going elsewhere in the game

    def step(self, steps: int | str) -> None:
        self._sitting.step(int(steps))

    def undo(self, _: Any = None) -> None:
        self._sitting.undo()

    def go(self, step: int | str) -> None:
        line = self._sitting.timeline.line()
        self._sitting.jump(line[min(int(step), len(line) - 1)])

    def visit(self, step: int | str) -> None:
        self.go(step)
        self._ui.stage = "Play"

    def tap(self, target: str) -> None:
        kind, _, value = target.partition(" ")
        twigs = self._ui.side.twigs
        if kind == "step":
            self.visit(value)
        elif kind == "move":
            shown = self._ui.side.estimates.shown
            if isinstance(shown, MoveValues) and value in shown:
                self._sitting.play(value)
        elif kind == "focus":
            self._sitting.focus = value
        elif kind == "twig" and int(value) < len(twigs):
            twig = twigs[int(value)]
            if twig.node:
                self._sitting.jump(twig.node)
            else:
                self._sitting.opened ^= {twig.key}

    # What if

    def pause(self, _: Any = None) -> None:
        self._ui.side.estimates.paused ^= True

    def turn_page(self, first: int | str) -> None:
        self._ui.side.estimates.first = int(first)

    def keep_moves(self, _: Any = None) -> None:
        self._ui.side.what_if.keep_moves ^= True

    def another_roll(self, order: str) -> None:
        self._ui.notice = Notice(self._ui.side.what_if.roll(self._sitting, order))

    def redeal(self, seat: str) -> None:
        self._ui.notice = Notice(self._ui.side.what_if.redeal(self._sitting, seat))

    def change_rule(self, change: tuple[str, Any]) -> None:
        self._ui.side.what_if.changes.update([change])

    def restore_rule(self, name: str) -> None:
        self._ui.side.what_if.changes.pop(name, None)

    def adopt_rules(self, _: Any = None) -> None:
        self._opened(self._ui.side.what_if.adopted(self._sitting))
        self._ui.notice = Notice("The new rules are in play. The old game is kept under Set up.")

    # What is on screen

    def stage(self, name: str) -> None:
        self._ui.stage, self._ui.drawer = name, ""

    def drawer(self, name: str) -> None:
        self._ui.drawer = "" if self._ui.drawer == name else name
        self._ui.files.list_files()

    def look(self, viewer: int | str | None) -> None:
        sitting = self._sitting
        sitting.seen_by = REFEREE if isinstance(viewer, str) else viewer
        sitting.uncovered, sitting.picked, sitting.opened = None, (), set()

    def uncover(self, _: Any = None) -> None:
        sitting = self._sitting
        self.look(None)
        sitting.uncovered = sitting.timeline.actor

    def variant(self, name: str) -> None:
        side = self._ui.side
        side.chosen[side.tabs.value] = name

    def basis(self, name: str) -> None:
        side = self._ui.side
        side.chosen[side.basis_of] = name

    def rule(self, rule: str) -> None:
        self._ui.side.wanted_rule = rule
        put(self._ui.side.tabs, value="Rules")

    def theme(self, dark: bool) -> None:
        self._ui.page.dark = bool(dark)

    def present(self, on: bool | None = None) -> None:
        page = self._ui.page
        page.present(on)
        self._ui.stage, self._ui.drawer = "Play" if page.presenting else self._ui.stage, ""

    # Games and records

    def choose_game(self, _: Any = None) -> None:
        self._ui.setup.choose_game()

    def start(self, _: Any = None) -> None:
        self._ui.seat(self._ui.setup.sitting())

    def return_to(self, index: int | str) -> None:
        if 0 <= int(index) < len(self._ui.earlier):
            self._ui.seat(self._ui.earlier.pop(int(index)))

    def simulated(self, sitting: Sitting) -> None:
        self._ui.seat(sitting)

    def show_me(self, rule: str) -> None:
        ui = self._ui
        game = (ui.home or self._sitting).game
        example = find_example(game, rule)
        same = example.timeline.game.options == game.options
        where = "In this example" if same else "In this example, which has other options"
        ui.seat(Sitting(example.timeline, None, REFEREE), example=True)
        ui.side.wanted_rule = rule
        if example.refused:
            text = f"{where}, the rule {rule} refuses “{example.refused}”."
            ui.notice = Notice(text, offers=[("Try it", "move", example.refused)])
        else:
            text = f"{where}, the rule {rule} comes into play with the next step."
            ui.notice = Notice(text, offers=[("Step", "step", "1")])

    def home(self, _: Any = None) -> None:
        if self._ui.home:
            self._ui.seat(self._ui.home)

    def note(self, _: Any = None) -> None:
        self._ui.notes.add(self._sitting.timeline)
        self._ui.drawer = ""

    def save(self, replace: str | None = None) -> None:
        ui, timeline = self._ui, self._sitting.timeline
        if not replace and ui.files.would_replace(timeline):
            ui.notice = Notice(
                f"{ui.files.path} is already there.", offers=[("Replace it", "save", "yes")]
            )
            return
        ui.files.save(timeline)
        ui.notice, ui.drawer = Notice(f"Saved as {ui.files.path}."), ""

    def open(self, _: Any = None) -> None:
        self._opened(self._ui.files.open())

    def upload(self, file: Upload) -> None:
        self._opened(self._ui.files.uploaded(file))

    def _opened(self, timeline: Timeline) -> None:
        old, game = self._sitting, timeline.game
        same = (game.id, game.players) == (old.game.id, old.game.players)
        sitting = Sitting(timeline, old.bots, old.seen_by) if same else Sitting(timeline)
        sitting.flowing = False
        self._ui.seat(sitting)
        self._ui.notice = Notice("Record opened. The game before it is kept under Set up.")

    def download(self, _: Any = None) -> None:
        self._ui.page.download(*self._ui.files.download(self._sitting))

    def export(self, replace: str | None = None) -> None:
        ui, path = self._ui, self._ui.exports.path
        if replace != str(path) and path.expanduser().exists():
            offer = "Replace it", "export", str(path)
            ui.notice = Notice(f"{path} is already there.", offers=[offer])
            return
        text, words = ui.exports.made(self._sitting)
        write_whole(path, text)
        ui.notice, ui.drawer = Notice(f"Saved as {path}, {words}"), ""

    def download_export(self, _: Any = None) -> None:
        ui, name = self._ui, self._ui.exports.path.name
        text, words = ui.exports.made(self._sitting)
        ui.page.download(name, text)
        ui.notice, ui.drawer = Notice(f"Sent {name} to your downloads, {words}"), ""
