"""What each click in the panel does. The panel draws itself after each."""

from typing import TYPE_CHECKING, Any

from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.move_values import MoveValues
from explorer.coach.examples import find_example
from explorer.engine import REFEREE, Timeline
from explorer.match.edits import Edits, on_edited_rules
from explorer.match.match import Match
from explorer.match.screen import Screen
from explorer.match.what_if import change_roll, deal_again
from explorer.system.saving import write_whole
from explorer.text.wording import counted
from explorer.ui.kit.notice import REPLAY, Notice
from explorer.ui.kit.uploads import Upload
from explorer.ui.kit.widgets import put

if TYPE_CHECKING:
    from explorer.ui.play.layout import Layout

OPENED = Notice("Record opened. The game before it is kept under Set up.")


class Actions:
    """A method `on_<action>` for each `data-act`, button and key. It may return a notice."""

    def __init__(self, layout: "Layout") -> None:
        self._layout, self.edits = layout, Edits(layout.screen.match.timeline)

    @property
    def _screen(self) -> Screen:
        return self._layout.screen

    # Moves

    def on_move(self, text: str) -> None:
        self._screen.play(text)

    def on_typed(self, text: str) -> None:
        self._screen.play(text)
        put(self._layout.typed, value="")

    def on_pick(self, part: str) -> None:
        self._screen.pick(part)

    def on_narrow(self, parts: str) -> None:
        self._screen.narrow(tuple(parts.split("\n")) if parts else ())

    def on_defaults(self, _: Any) -> None:
        self._screen.play_defaults()

    def on_bot_move(self, _: Any) -> None:
        self._screen.bot_move()

    def on_resume(self, _: Any) -> None:
        self._screen.flowing = True
        self._screen.bot_move()

    def on_tick(self, _: Any) -> None:
        self._layout.ticks += 1
        if self._layout.game_pause:
            self._screen.tick()
        else:
            self._layout.side.estimates.sharpen()

    def on_autoplay(self, _: Any) -> None:
        running = bool(self._screen.pause)
        self._screen.autoplay, self._screen.flowing = not running, False

    def on_reroll(self, _: Any) -> None:
        self._screen.reroll()
        self._layout.drawer = ""

    def on_choose_chance(self, _: Any) -> None:
        self._screen.choose_chance()
        self._layout.drawer = ""

    # Going elsewhere in the game

    def on_step(self, steps: int | str) -> None:
        self._screen.step(int(steps))

    def on_undo(self, _: Any) -> None:
        self._screen.undo()

    def on_go(self, step: int | str) -> None:
        self._screen.go(int(step))

    def on_visit(self, step: int | str) -> None:
        self.on_go(step)
        self._layout.stage = "Play"

    def on_tap(self, target: str) -> None:
        kind, _, value = target.partition(" ")
        if kind == "step":
            self.on_visit(value)
        elif kind == "move":
            shown = self._layout.side.estimates.shown
            if isinstance(shown, MoveValues) and value in shown:
                self._screen.play(value)
        elif kind == "focus":
            self._screen.focus = value
        elif kind == "twig":
            self._layout.side.tree.tap(self._screen, int(value))

    # What if

    def on_pause(self, _: Any) -> None:
        self._layout.side.estimates.paused ^= True

    def on_turn_page(self, first: int | str) -> None:
        self._layout.side.estimates.first = int(first)

    def on_keep_moves(self, _: Any) -> None:
        self._layout.side.what_if.keep_moves ^= True

    def on_another_roll(self, order: str) -> Notice:
        number, _, outcome = order.partition(" ")
        keep = self._layout.side.what_if.keep_moves
        return Notice(change_roll(self._screen, int(number), outcome or None, keep_moves=keep))

    def on_redeal(self, seat: str) -> Notice:
        return Notice(deal_again(self._screen, int(seat)))

    def on_change_rule(self, change: tuple[str, Any]) -> None:
        self._layout.side.what_if.rule.changes.update([change])

    def on_restore_rule(self, name: str) -> None:
        self._layout.side.what_if.rule.changes.pop(name, None)

    def on_adopt_rules(self, _: Any) -> Notice:
        self._seat(self._layout.side.what_if.rule.adopted(self._screen))
        return Notice("The new rules are in play. The old game is kept under Set up.")

    # What is on screen

    def on_stage(self, name: str) -> None:
        self._layout.stage, self._layout.drawer = name, ""

    def on_drawer(self, name: str) -> None:
        self._layout.drawer = "" if self._layout.drawer == name else name
        self._layout.files.list_files()

    def on_look(self, viewer: int | str | None) -> None:
        self._screen.look(viewer)

    def on_uncover(self, _: Any) -> None:
        self._screen.uncover()

    def on_variant(self, name: str) -> None:
        side = self._layout.side
        side.chosen[side.tabs.value] = name

    def on_basis(self, name: str) -> None:
        side = self._layout.side
        side.chosen[side.basis_of] = name

    def on_rule(self, rule: str) -> None:
        self._layout.side.wanted_rule = rule
        put(self._layout.side.tabs, value="Rules")

    # Games and records

    def on_choose_game(self, _: Any) -> None:
        self._layout.setup.choose_game()

    def on_start(self, _: Any) -> None:
        self._layout.seat(self._layout.setup.screen())

    def on_return_to(self, index: int | str) -> None:
        if 0 <= int(index) < len(self._layout.earlier):
            self._layout.seat(self._layout.earlier.pop(int(index)))

    def on_simulated(self, screen: Screen) -> None:
        self._layout.seat(screen)

    def on_show_me(self, rule: str) -> Notice:
        layout = self._layout
        game = (layout.home or self._screen).game
        example = find_example(game, rule)
        same = example.timeline.game.options == game.options
        where = "In this example" if same else "In this example, which has other options"
        layout.seat(Screen(Match(example.timeline), REFEREE), example=True)
        layout.side.wanted_rule = rule
        if example.refused:
            text = f"{where}, the rule {rule} refuses “{example.refused}”."
            return Notice(text, offers=[("Try it", "move", example.refused)])
        text = f"{where}, the rule {rule} comes into play with the next step."
        return Notice(text, offers=[("Step", "step", "1")])

    def on_home(self, _: Any) -> None:
        if self._layout.home:
            self._layout.seat(self._layout.home)

    def on_note(self, _: Any) -> None:
        self._layout.notes.add(self._screen.match.timeline)
        self._layout.drawer = ""

    def on_save(self, replace: str | None) -> Notice:
        files, timeline = self._layout.files, self._screen.match.timeline
        if not replace and files.would_replace(timeline):
            return Notice(f"{files.path} is already there.", offers=[("Replace it", "save", "yes")])
        files.save(timeline)
        self._layout.drawer = ""
        return Notice(f"Saved as {files.path}.")

    def on_open(self, _: Any) -> Notice:
        self._seat(self._layout.files.open())
        return OPENED

    def on_upload(self, file: Upload) -> Notice:
        self._seat(self._layout.files.uploaded(file))
        return OPENED

    def _seat(self, timeline: Timeline) -> None:
        self._layout.seat(self._screen.moved_to(timeline))

    def on_download(self, _: Any) -> None:
        self._layout.page.download(self._layout.files.path.name, self._screen.seen.record())

    def on_export(self, replace: str | None) -> Notice:
        path = self._layout.exports.path
        if replace != str(path) and path.expanduser().exists():
            return Notice(f"{path} is already there.", offers=[("Replace it", "export", str(path))])
        text, words = self._layout.exports.made(self._screen)
        write_whole(path, text)
        self._layout.drawer = ""
        return Notice(f"Saved as {path}, {words}")

    def on_download_export(self, _: Any) -> Notice:
        name = self._layout.exports.path.name
        text, words = self._layout.exports.made(self._screen)
        self._layout.page.download(name, text)
        self._layout.drawer = ""
        return Notice(f"Sent {name} to your downloads, {words}")

    # Edited rules

    def earlier_notice(self) -> Notice | None:
        if self.edits.earlier is None:
            return None
        moves = counted(self.edits.earlier.node.position.decisions, "move")
        offer = "Replay them on these rules", "replay_earlier", ""
        return Notice(f"You had made {moves} under the rules as they were.", offers=[offer])

    def edit_notice(self) -> Notice | None:
        edited = self.edits.is_news(self._screen.game)
        return Notice("The rules have been edited.", offers=[REPLAY]) if edited else None

    def on_replay_edited(self, _: Any) -> Notice:
        old = (self._layout.home or self._screen).match.timeline
        return self._adopt(on_edited_rules(old, self._screen.viewer))

    def on_replay_earlier(self, _: Any) -> Notice | None:
        old, screen = self.edits.earlier, self._screen
        return self._adopt(RuleReplay(old, screen.game, screen.viewer)) if old else None

    def _adopt(self, replay: RuleReplay) -> Notice:
        game, known = replay.timeline.game, self._layout.files.games
        if isinstance(known, dict):  # so that its records open under the new rules
            known[game.id] = type(game)
        self._seat(replay.timeline)
        return Notice(f"{replay.verdict} The game before is kept under Set up.")
