"""The What if tab's controls and pages: another move, another roll or deal, another rule."""

from typing import Any

import ipywidgets as w

from explorer.analysis.what_if.move_values import MoveValues
from explorer.engine import Game
from explorer.engine.rules.options import option_specs
from explorer.match.estimates import Estimates
from explorer.match.screen import Screen
from explorer.match.what_if import RuleChange, redeal_choices
from explorer.ui.kit.option_form import option_field, option_title
from explorer.ui.kit.surface import Act, Surface
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import box, close_all, on_change, put, show
from explorer.ui.play.pages import rules_by_id

MODES = MOVE, ROLL, RULE = "Another move", "Another roll or deal", "Another rule"
MAX_ROLLS = 30


class WhatIfTab:
    def __init__(self, act: Act) -> None:
        self._act = act
        self.option = on_change(w.Dropdown(description="Change"), lambda _: act("draw"))
        self.form = box("rx-rule-form", self.option)
        self.page = Surface(act, "rx-what-if")
        self.keep_moves = True
        self.rule = RuleChange()
        self._game: Game[Any] | None = None
        self._field_of: tuple[object, ...] = ()

    def forget(self) -> None:
        self.rule, self._game, self._field_of = RuleChange(), None, ()
        close_all(self.form.children[1:])
        self.form.children = (self.option,)
        put(self.option, options=())

    def draw(self, screen: Screen, mode: str, estimates: Estimates) -> None:
        """Show one mode; with none, forget what was on the page."""
        html = ""
        show(self.form, mode == RULE)
        try:
            if mode == MOVE and isinstance(estimates.shown, MoveValues):
                html = self._pager(estimates.shown, estimates)
            elif mode == ROLL:
                html = self._rolls(screen)
            elif mode == RULE:
                html = self._rules(screen)
        finally:
            self.page.html = html
            self.page.layout.flex = "none" if mode == MOVE else None
            show(self.page, bool(html))

    # Another move

    @staticmethod
    def _pager(values: MoveValues, estimates: Estimates) -> str:
        return render("another_move", values=values, paused=estimates.paused)

    # Another roll or deal

    def _rolls(self, screen: Screen) -> str:
        changeable, hidden = screen.seen.rolls
        return render(
            "another_roll",
            serial=screen.serial,
            waiting=screen.behind,
            seats=redeal_choices(screen),
            rolls=list(changeable.items())[::-1][:MAX_ROLLS],
            earlier=max(0, len(changeable) - MAX_ROLLS),
            hidden=hidden,
            keep=self.keep_moves,
        )

    # Another rule

    def _draw_form(self, game: Game[Any]) -> None:
        specs, rule = option_specs(type(game.options)), self.rule
        if game is not self._game:
            self._game, rule.changes = game, {}
            names = [name for name, s in specs.items() if s.low is None or s.low != s.high]
            names.sort(key=lambda name: name in ("players", "turn_limit"))
            labelled = tuple((option_title(name), name) for name in names)
            put(self.option, options=labelled, value=names[0])
        rule.changes = {n: v for n, v in rule.changes.items() if v != getattr(game.options, n)}
        name = self.option.value
        if self._field_of != (game, name):
            self._field_of, field = (game, name), option_field(specs[name])
            if field.has_trait("continuous_update"):
                field.continuous_update = False
            close_all(self.form.children[1:])
            on_change(field, lambda value: self._act("change_rule", (name, value)))
            self.form.children = (self.option, field)
        put(self.form.children[1], value=rule.changes.get(name, getattr(game.options, name)))

    def _rules(self, screen: Screen) -> str:
        game, difference, problem = screen.game, None, ""
        self._draw_form(game)
        if screen.behind:
            problem = "Step on to the next decision first."
        elif self.rule.changes:
            try:
                difference = self.rule.difference(screen)
            except ValueError as error:
                problem = str(error)
        return render(
            "another_rule",
            help=option_specs(type(game.options))[self.option.value].help,
            changes=[
                (n, getattr(game.options, n), value) for n, value in self.rule.changes.items()
            ],
            problem=problem,
            difference=difference,
            viewer=screen.viewer,
            rules=rules_by_id(game),
        )
