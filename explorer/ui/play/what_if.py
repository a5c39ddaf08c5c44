"""The What if tab's controls and pages: another move, another roll or deal, another rule."""

import secrets
from typing import Any

import ipywidgets as w

from explorer.analysis.what_if.another_roll import another_roll, redeal, rolls, stand_in
from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.move_values import MoveValues
from explorer.analysis.what_if.variants import with_options
from explorer.charts.what_if import PAGE
from explorer.engine import CHANCE, REFEREE, Game, Timeline, seat_name
from explorer.engine.rules.options import option_specs
from explorer.match.sitting import Sitting
from explorer.ui.kit.option_form import option_field, option_title
from explorer.ui.kit.surface import Act, Surface, render
from explorer.ui.kit.widgets import box, close_all, on_change, put, show
from explorer.ui.play.estimates import Estimates
from explorer.ui.play.pages import rules_by_id

MODES = MOVE, ROLL, RULE = "Another move", "Another roll or deal", "Another rule"
MAX_ROLLS = 30
FEW_GAMES = 100
ROWS_BEFORE, ROWS_AFTER = 1, 40  # around the first difference


class WhatIf:
    def __init__(self, act: Act) -> None:
        self._act = act
        self.option = on_change(w.Dropdown(description="Change"), lambda _: act("draw"))
        self.form = box("rx-rule-form", self.option)
        self.page = Surface(act, "rx-what-if")
        self.keep_moves = True
        self.changes: dict[str, Any] = {}
        self._game: Game[Any] | None = None
        self._field_of: tuple[object, ...] = ()
        self._replay: tuple[object, RuleReplay] | None = None

    def draw(self, sitting: Sitting, mode: str, estimates: Estimates) -> None:
        """Show one mode; with none, forget what was on the page."""
        html = ""
        show(self.form, mode == RULE)
        try:
            if mode == MOVE and isinstance(estimates.shown, MoveValues):
                html = self._pager(estimates.shown, estimates)
            elif mode == ROLL:
                html = self._rolls(sitting)
            elif mode == RULE:
                html = self._rules(sitting)
        finally:
            self.page.html = html
            self.page.layout.flex = "none" if mode == MOVE else None
            show(self.page, bool(html))

    # Another move

    @staticmethod
    def _pager(values: MoveValues, estimates: Estimates) -> str:
        return render(
            "another_move",
            estimates=estimates,
            count=len(values.moves),
            page=PAGE,
            done=values.done,
            early=values.games < FEW_GAMES,
        )

    # Another roll or deal

    def _rolls(self, sitting: Sitting) -> str:
        viewer, past = sitting.viewer, list(enumerate(rolls(sitting.timeline)))
        open_to_viewer = [item for item in past if viewer is REFEREE or not item[1].hidden]
        seats = range(sitting.game.players) if viewer is REFEREE else [viewer]
        return render(
            "another_roll",
            serial=sitting.serial,
            waiting=sitting.behind,
            seats=seats if sitting.view.zones else [],
            rolls=open_to_viewer[::-1][:MAX_ROLLS],
            earlier=max(0, len(open_to_viewer) - MAX_ROLLS),
            hidden=len(past) > len(open_to_viewer),
            keep=self.keep_moves,
        )

    def roll(self, sitting: Sitting, order: str) -> str:
        """Carry out "number" or "number outcome" from the page, and say what came of it."""
        number, _, outcome = order.partition(" ")
        timeline, which = sitting.timeline, int(number)
        past = rolls(timeline)[which]
        if past.hidden and sitting.viewer is not REFEREE:
            raise ValueError("Only the referee may change hidden cards. Change Seen by first.")
        done = another_roll(timeline, which, outcome or None, replay=self.keep_moves)
        sitting.branched()
        now = ", ".join(rolls(timeline)[which].outcome[:3])
        words = f"On a new branch, the {past.name} of step {past.step} gives {now}"
        words += "…" if len(past.outcome) > 3 else "."
        if self.keep_moves and done.moves:
            words += f" {done._replace(refusals=())!r}"
            words += " The next one is no longer legal." * bool(done.refusals)
        return words

    @staticmethod
    def redeal(sitting: Sitting, seat: str) -> str:
        viewer = int(seat) if sitting.viewer is REFEREE else sitting.viewer
        redeal(sitting.timeline, viewer)
        sitting.branched()
        who = seat_name(viewer)
        return f"All that {who} has not seen is dealt again. To {who}, the table looks the same."

    # Another rule

    def _draw_form(self, game: Game[Any]) -> None:
        specs = option_specs(type(game.options))
        if game is not self._game:
            self._game, self.changes = game, {}
            names = [name for name, s in specs.items() if s.low is None or s.low != s.high]
            names.sort(key=lambda name: name in ("players", "turn_limit"))
            labelled = tuple((option_title(name), name) for name in names)
            put(self.option, options=labelled, value=names[0])
        self.changes = {n: v for n, v in self.changes.items() if v != getattr(game.options, n)}
        name = self.option.value
        if self._field_of != (game, name):
            self._field_of, field = (game, name), option_field(specs[name])
            if field.has_trait("continuous_update"):
                field.continuous_update = False
            close_all(self.form.children[1:])
            on_change(field, lambda value: self._act("change_rule", (name, value)))
            self.form.children = (self.option, field)
        put(self.form.children[1], value=self.changes.get(name, getattr(game.options, name)))

    def adopted(self, sitting: Sitting) -> Timeline:
        """The line under the changed options, to play on from."""
        timeline, self._replay = self.replay(sitting).timeline, None
        if self._stands_in(sitting):
            timeline.seed = secrets.randbelow(10**9)  # a stand-in's own seed is no secret
        return timeline

    @staticmethod
    def _stands_in(sitting: Sitting) -> bool:
        return sitting.viewer is not REFEREE and bool(sitting.view.zones)

    def replay(self, sitting: Sitting) -> RuleReplay:
        """The line under the changed options. A seat's is played with stand-in hidden cards."""
        timeline, viewer, game = sitting.timeline, sitting.viewer, sitting.game
        key = timeline.node, viewer, dict(self.changes)
        if self._replay is None or self._replay[0] != key:
            changed = with_options(game, **self.changes)
            if self._stands_in(sitting):
                if timeline.actor is CHANCE:
                    raise ValueError("Finish this chance step first.")
                timeline = stand_in(timeline.view(viewer), timeline.chance)
            self._replay = key, RuleReplay(timeline, changed, viewer)
        return self._replay[1]

    def _rules(self, sitting: Sitting) -> str:
        game, replay, problem = sitting.game, None, ""
        self._draw_form(game)
        if sitting.behind:
            problem = "Step on to the next decision first."
        elif self.changes:
            try:
                replay = self.replay(sitting)
            except ValueError as error:
                problem = str(error)
        rows = []
        if replay and replay.first:
            at = replay.rows.index(replay.first)
            rows = replay.rows[max(0, at - ROWS_BEFORE) : at + ROWS_AFTER]
            rows += [row for row in filter(None, [replay.illegal]) if row not in rows]
        return render(
            "another_rule",
            help=option_specs(type(game.options))[self.option.value].help,
            changes=[(n, getattr(game.options, n), value) for n, value in self.changes.items()],
            problem=problem,
            replay=replay,
            rows=rows,
            stand_in=self._stands_in(sitting),
            rules=rules_by_id(game),
        )
