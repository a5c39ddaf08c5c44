"""What each click in the panel does. The panel draws itself after each."""

from typing import TYPE_CHECKING, Any

from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.move_values import MoveValues
from explorer.charts.why import asked
from explorer.coach.examples import find_example
from explorer.engine import REFEREE, Timeline
from explorer.match.edits import Edits, on_edited_rules
from explorer.match.match import Match
from explorer.match.notes import PlacedNote, notes_aside
from explorer.match.screen import Screen
from explorer.match.what_if import change_roll, deal_again
from explorer.text.wording import counted, quoted
from explorer.ui.kit.notice import REPLAY, Notice
from explorer.ui.kit.widgets import put
from explorer.ui.play.toolbox import WHY

if TYPE_CHECKING:
    from explorer.ui.play.layout import Layout


class Actions:
    """A method `on_<action>` for each `data-act`, button and key. It may return a notice."""

    def __init__(self, layout: "Layout") -> None:
        self._layout, self.edits = layout, Edits(layout.screen.match.timeline)
        self._deleted: PlacedNote | None = None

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
        self._screen.flowing, self._screen.held = True, False
        self._screen.bot_move()

    def on_tick(self, _: Any) -> None:
        self._layout.ticks += 1
        if self._layout.game_pause:
            asked = self._screen.autoplay
            self._screen.tick()
            if not asked:
                self._layout.saves.overlook(self._screen.match)
        else:
            self._layout.side.estimates.sharpen()

    def on_autoplay(self, _: Any) -> None:
        self._screen.run()

    def on_hold(self, _: Any) -> None:
        self._screen.hold()

    def on_reroll(self, _: Any) -> None:
        self._screen.reroll()
        self._layout.drawer = ""

    def on_choose_chance(self, _: Any) -> None:
        self._screen.choose_chance()
        self._layout.drawer = ""

    # Going elsewhere in the game

    def on_step(self, steps: int | str) -> None:
        if self._layout.stage not in self._layout.toolbox.open:  # the keys are then the tool's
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
        elif kind in ("why", "focus"):
            question = asked(target)
            zone = question.zone
            self._screen.focus = zone or self._screen.focus
            if kind == "why" or zone in self._screen.seen.zones:
                self._layout.open_tool(WHY, target)
            if question.step is not None:  # afterwards, so that another viewer there closes it
                self.on_visit(question.step)
        elif kind == "twig":
            self._layout.side.tree.tap(self._screen, int(value))

    # What if

    def on_pause(self, _: Any) -> None:
        self._layout.side.estimates.paused ^= True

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
        self._carry_over(self._layout.side.what_if.rule.adopted(self._screen))
        return Notice("The new rules are in play. The old game is kept under Set up.")

    # What is on screen

    def on_stage(self, name: str) -> None:
        self._layout.stage, self._layout.drawer = name, ""

    def on_drawer(self, name: str) -> None:
        self._layout.drawer = "" if self._layout.drawer == name else name
        if self._layout.drawer == "Files":
            self._layout.files.list_files()
            self._layout.files.list_saves(self._layout.saves.others())
        if self._layout.notes.editing:
            self._layout.notes.fill(self._screen.game)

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

    def _carry_over(self, timeline: Timeline) -> None:
        self._layout.seat(self._screen.moved_to(timeline))
        self._layout.saves.changed(self._screen.match)

    # Notes

    def on_note(self, _: Any) -> None:
        drawer, timeline = self._layout.notes, self._screen.match.timeline
        note = drawer.written(timeline.game)
        if drawer.editing:
            drawer.editing.replace(timeline, note)
            drawer.fill(timeline.game)
        else:
            timeline.set_notes([*timeline.notes, note])
            put(drawer.text, value="")
        self._layout.drawer = ""

    def _shown_note(self, number: int | str) -> PlacedNote:
        notes = self._screen.seen.notes
        if not 0 <= int(number) < len(notes):
            raise ValueError("That note is no longer there.")
        return PlacedNote(self._screen.match.timeline.node, notes[int(number)])

    def on_edit_note(self, number: int | str) -> None:
        self._layout.notes.fill(self._screen.game, self._shown_note(number))
        self._layout.drawer = "Note"

    def on_delete_note(self, number: int | str) -> Notice:
        self._deleted = self._shown_note(number)
        self._deleted.replace(self._screen.match.timeline, None)
        return Notice("The note is deleted.", offers=[("Put it back", "restore_note", "")])

    def on_restore_note(self, _: Any) -> None:
        deleted, self._deleted = self._deleted, None
        if deleted:
            deleted.replace(self._screen.match.timeline, deleted.note)

    def on_visit_note(self, number: int | str) -> None:
        timeline = self._screen.match.timeline
        for aside in notes_aside(timeline, self._screen.viewer)[int(number) :][:1]:
            timeline.jump(aside.node)
            self._screen.jumped()
            self._layout.stage = "Play"

    # Edited rules

    def earlier_notice(self) -> Notice | None:
        if self.edits.earlier is None:
            return None
        moves = counted(self.edits.earlier.node.position.decisions, "move")
        offer = "Replay them on these rules", "replay_earlier", ""
        return Notice(f"You had made {moves} under the rules as they were.", offers=[offer])

    def edit_notice(self) -> Notice | None:
        edited = self.edits.is_news(self._screen.game)
        return Notice(self.edits.news, offers=[REPLAY]) if edited else None

    def on_returned(self, _: Any) -> None:
        """The user is back from another window. The panel then says what was edited there."""

    def on_replay_edited(self, _: Any) -> Notice:
        old = (self._layout.home or self._screen).match.timeline
        if replay := on_edited_rules(old, self._screen.viewer):
            return self._adopt(replay)
        text = (
            "The rules are as they were when this game began. After editing, save the game's "
            f"file, or run the cell that defines {type(old.game).__name__}."
        )
        earlier = self.earlier_notice() or Notice()
        return earlier._replace(text=f"{text} {earlier.text}".strip())

    def on_replay_earlier(self, _: Any) -> Notice | None:
        old, screen = self.edits.earlier, self._screen
        return self._adopt(RuleReplay(old, screen.game, screen.viewer)) if old else None

    def _adopt(self, replay: RuleReplay) -> Notice:
        game, known = replay.timeline.game, self._layout.files.games
        if isinstance(known, dict):  # so that its records open under the new rules
            known[game.id] = type(game)
        self._carry_over(replay.timeline)
        self.edits.earlier = None
        changes = (
            f"{name}: {quoted(was)} → {quoted(now)}" for name, (was, now) in replay.changes.items()
        )
        return Notice("\n".join([*changes, repr(replay), "The game before is kept under Set up."]))
