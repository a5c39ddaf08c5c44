"""The fields for a card list: the whole sheet as a table, and one cell at a time."""

from contextlib import suppress
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from explorer.engine.rules.card_lists import CardList
from explorer.engine.rules.card_rows import cell_text
from explorer.formats.card_sheets.saving import save_cells, waiting_formulas, why_not_saved
from explorer.text.wording import counted, plain
from explorer.ui.kit.templates import script, static
from explorer.ui.kit.widgets import Words, button, on_change, put, show

PAGE = 50  # rows


class CardField:
    """`value` is the list with its edits. `problem` says why the last one was not taken."""

    value: Any
    problem = ""


class CardTable(CardField, anywidget.AnyWidget):
    """A table in which every cell but the names can be edited, and saved back into the sheet."""

    _esm = script("card-table.js")
    _css = static("card-table.css")
    value = traitlets.Any()
    shown = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._wanted, self._page, self._said, self._failed = "", 0, "", False
        self._refused: dict[tuple[str, str], tuple[str, str]] = {}  # what was typed, and why not
        self.add_class("rx-card-table")
        self.observe(lambda _: self._draw(), "value")
        self.on_msg(lambda _, message, __: self.act(message["act"], message["value"]))

    @property
    def problem(self) -> str:  # type: ignore[override]
        return next((why for _, why in self._refused.values()), "")

    def act(self, action: str, value: Any = None) -> None:
        self._said, self._failed = "", False
        try:
            getattr(self, f"_on_{action}")(value)
        except (ValueError, OSError) as error:
            self._said, self._failed = str(error), True
        self._draw()

    def refresh(self) -> None:
        """Take in what has been saved in the sheet elsewhere. The edits made here stay."""
        if (sheet := self.value.current()) != self.value.sheet:
            self._hold(self.value.moved_to(sheet))

    def _hold(self, cards: CardList) -> None:
        self._refused = {cell: why for cell, why in self._refused.items() if cell[0] in cards}
        self.value = cards
        self._draw()  # equal values, as after a save, are no change to an observer

    def _on_cell(self, edit: list[str]) -> None:
        card, column, text = edit
        self._refused.pop((card, column), None)
        try:
            self._hold(self.value.with_cells({card: {column: text}}))
        except ValueError as error:
            self._refused[card, column] = text, str(error)

    def _on_find(self, text: str) -> None:
        self._wanted, self._page = plain(text), 0

    def _on_page(self, step: int) -> None:
        self._page += int(step)

    def _on_undo(self, _: object) -> None:
        self._refused = {}
        self._hold(self.value.sheet)

    def _on_save(self, _: object) -> None:
        if self.problem:
            raise ValueError(self.problem)
        if cells := sum(map(len, self.value.changes.values())):
            self._hold(saved := save_cells(self.value))
            self._said = f"Saved {counted(cells, 'cell')} in {saved.title}. "
            self._said += waiting_formulas(saved)

    def _draw(self) -> None:
        cards: CardList = self.value
        changes, names = cards.changes, list(cards)
        if self._wanted:
            texts = (plain("\n".join(map(cell_text, vars(cards[n]).values()))) for n in names)
            names = [name for name, text in zip(names, texts, strict=True) if self._wanted in text]
        self._page = max(0, min(self._page, (len(names) - 1) // PAGE))
        first, count = self._page * PAGE, sum(map(len, changes.values()))

        def cell(name: str, column: str) -> list[str]:
            """Its text, its class and its tip."""
            if (name, column) in self._refused:
                text, why = self._refused[name, column]
                return [text, "rx-refused", why]
            text, was = cell_text(cards[name][column]), cell_text(cards.sheet[name][column])
            return [text, "", ""] if text == was else [text, "rx-changed", f"In the sheet: {was}"]

        unsaved = why_not_saved(cards) if count else ""
        usual = f"{counted(count, 'cell')} changed. {unsaved}" if count else "Click a cell to edit."
        self.shown = {
            "title": f"{cards.title}: {counted(len(cards), 'card')}",
            "headings": list(cards.header.headings.values()),
            "columns": [[column, column in cards.numbers] for column in cards.columns],
            "names": (names_here := names[first : first + PAGE]),
            "cells": [[cell(name, column) for column in cards.columns] for name in names_here],
            "pages": [first, first + len(names_here), len(names)],
            "many": len(cards) > 12,
            "edited": bool(count or self._refused),
            "saves": not why_not_saved(cards),
            "said": (self._said or self.problem or usual).strip(),
            "failed": self._failed or bool(self.problem),
        }


class CellChoice(w.Box):  # type: ignore[misc]
    """A card and one of its columns. `value` is that pair."""

    value = traitlets.Any()

    def __init__(self) -> None:
        self.card = on_change(w.Dropdown(tooltip="The card"), lambda _: self._chosen())
        self.column = on_change(w.Dropdown(tooltip="The column"), lambda _: self._chosen())
        super().__init__((self.card, self.column), layout={"flex_flow": "row", "grid_gap": "4px"})
        for field in self.children:
            field.layout.flex = "1 1 0"

    def show(self, cards: CardList) -> None:
        columns = tuple((cards.header.headings[column], column) for column in cards.columns)
        if (self.card.options, self.column.options) != (tuple(cards), columns):
            put(self.card, options=tuple(cards), value=next(iter(cards)))
            put(self.column, options=columns, value=[*cards.numbers, *cards.columns, None][0])
            put(self, value=(self.card.value, self.column.value))

    def _chosen(self) -> None:
        self.value = self.card.value, self.column.value


class CellField(CardField, w.Box):  # type: ignore[misc]
    """One cell at a time, for a narrow form. The changes add up."""

    value = traitlets.Any()

    def __init__(self) -> None:
        self.cell = on_change(CellChoice(), lambda _: self._draw())
        self.text = on_change(w.Text(continuous_update=False), self._typed)
        self.said = Words()
        self.undo = button("Undo", "Put the sheet's values back", self._undo)
        parts = self.cell, self.text, self.said, self.undo
        super().__init__(parts, layout={"flex_flow": "row wrap", "grid_gap": "4px"})
        for part, flex in zip(parts, ("3 1 150px", "1 1 40px", "1 1 70%", "none"), strict=True):
            part.layout.flex = flex
        self.layout.flex, self.undo.layout.width = "1 1 100%", "auto"
        self.observe(lambda _: self._draw(), "value")

    def _typed(self, text: str) -> None:
        card, column = self.cell.value
        try:
            changed = self.value.with_cells({card: {column: text}})
        except ValueError as error:
            self.problem = self.said.value = str(error)
            show(self.said, True)
        else:
            self.value = changed
            self._draw()

    def _undo(self) -> None:
        self.value = self.value.sheet
        self._draw()

    def _draw(self) -> None:
        cards: CardList = self.value
        self.cell.show(cards)
        card, column = self.cell.value
        with suppress(KeyError):  # a list of names alone has no cells
            put(self.text, value=cell_text(cards[card][column]))
        self.problem, self.said.value = "", str(cards)
        for part in (self.said, self.undo):
            show(part, bool(cards.changes))
