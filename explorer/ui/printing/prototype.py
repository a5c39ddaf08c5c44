"""A game's prototype as one page for a browser to print."""

import re
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from markupsafe import Markup

from explorer.coach.winning import how_to_win
from explorer.drawing.palette import SEATS
from explorer.engine import SPECTATOR, Game
from explorer.engine.rules.card_lists import NOTES
from explorer.engine.rules.card_rows import cell_text
from explorer.engine.rules.options import option_specs
from explorer.engine.rules.settings import card_lists, changed_settings, setting_title
from explorer.formats.parts_sheets.sheet import rulebook_sheet
from explorer.formats.prototypes import MAX_CARDS, dice_needed, printed_cards
from explorer.system.pdf import find_browser, pdf_of
from explorer.system.saving import HTML, check_output, write_whole
from explorer.text.wording import counted, unknown
from explorer.ui.kit.templates import render, static
from explorer.ui.printing.sheets import Paper, in_sheets

BACKS = ("long edge", "short edge", "none")  # the edge on which the printer turns the paper
JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
RED_SUIT = re.compile("[♥♦♡♢]")
COLOURS = [SEATS[n].colour for n in (1, 0, 3, 2, 4, 7, 5, 6)]


def check_prototype_path(path: str | PathLike[str]) -> Path:
    """The file to write, or an error that says why it can't be."""
    suffix = Path(path).suffix.lower()
    if suffix not in (*HTML, ".pdf"):
        raise ValueError(f"{path} must end in .html or .pdf.")
    if suffix == ".pdf":
        find_browser()
    return check_output(path)


class Prototype:
    """A game's cards, rulebook and parts sheet, ready to print. In a notebook it shows itself."""

    def __init__(
        self,
        game: Game[Any],
        paper: str = "A4",
        backs: str | bool = True,
        count: str | int | None = None,
        columns: Iterable[str] | None = None,
        rulebook: bool = True,
    ) -> None:
        self.game, self.paper, self.rulebook = game, Paper.named(paper), rulebook
        if isinstance(backs, bool):
            backs = BACKS[0] if backs else BACKS[-1]
        if backs not in BACKS:
            raise unknown("way to print the backs", backs, BACKS)
        if columns is not None:
            columns = [columns] if isinstance(columns, str) else list(columns)
        self.backs, self.count, self.columns = backs, count, columns
        self.printed = printed_cards(game, count, columns)
        if (total := sum(card.copies for card in self.printed)) > MAX_CARDS:
            raise ValueError(
                f"That makes {total:,} cards, and at most {MAX_CARDS:,} are printed at once. "
                "Print one of each, with a count of 1."
            )
        if not (self.printed or rulebook):
            raise ValueError(f"{game.title} has no cards, so there is only its rulebook to print.")
        copies = [n for n, card in enumerate(self.printed) for _ in range(card.copies)]
        self.cards, self._sheets = len(copies), list(in_sheets(copies))
        self.path: Path | None = None

    @property
    def sheets(self) -> int:
        """How many sheets of paper the cards take."""
        return len(self._sheets)

    @cached_property
    def html(self) -> str:
        game = self.game
        kinds = dict.fromkeys(card.face.kind for card in self.printed if card.face.kind)
        backs = dict.fromkeys(card.back for card in self.printed)
        body = render(
            "prototype",
            prototype=self,
            game=game,
            paper=self.paper,
            sheets=self._sheets,
            kind_colours={kind: COLOURS[n % len(COLOURS)] for n, kind in enumerate(kinds)},
            back_colours={back: COLOURS[n % len(COLOURS)] for n, back in enumerate(backs)},
            is_red=RED_SUIT.search,
            book=self._book() if self.rulebook else None,
        )
        # The language chooses the Japanese forms of letters that Chinese shares.
        language = "ja" if JAPANESE.search(body) else "en"
        size = f"@page {{ size: {self.paper.width:g}mm {self.paper.height:g}mm; }}"
        size += f":root {{ --width: {self.paper.width:g}mm; --height: {self.paper.height:g}mm; }}"
        text = render(
            "offline",
            title=f"{game.title}: print and play",
            body=Markup('<main lang="{}">{}</main>').format(language, Markup(body)),
            styles=[Markup(size), Markup(static("prototype.css"))],
            setup="null",
            scripts=[Markup(static("prototype.js"))],
        )
        return text.encode(errors="replace").decode()  # UTF-8 can't hold a lone surrogate

    def _book(self) -> dict[str, Any]:
        game, lists = self.game, card_lists(self.game.options)
        specs = option_specs(type(game.options))
        changed = changed_settings(game.options, type(game).options)
        tables = []
        for name, cards in lists.items():
            columns = [cards.name_column, *(c for c in cards.columns if c not in NOTES)]
            rows = [[cell_text(row[column]) for column in columns] for row in cards.values()]
            heads = [(cards.header.headings[c], c in cards.numbers) for c in columns]
            tables.append((setting_title(name), heads, rows))
        return {
            "aim": how_to_win(game).text,
            "rules": [rule for rule in game.rules if rule.id != "turn-limit"],
            "options": [
                (setting_title(name), getattr(game.options, name), spec.help)
                for name, spec in specs.items()
                if name not in ("players", "turn_limit", *lists)
            ],
            "cells": [(setting_title(name), v) for name, v in changed.items() if "." in name],
            "cards": printed_cards(game),
            "dice": dice_needed(game),
            "lists": tables,
            "board": Markup(game.board(game.start(0).view(SPECTATOR)).svg()),
            "parts": rulebook_sheet(game).rows,
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page as `.html`, or have Chrome, Edge or Chromium print it to a `.pdf`."""
        target = check_prototype_path(path)
        write_whole(target, pdf_of(self.html) if Path(path).suffix.lower() == ".pdf" else self.html)
        self.path = Path(path)

    @property
    def summary(self) -> str:
        cards = f"{counted(self.cards, 'card')} on {counted(self.sheets, 'sheet')}"
        cards += f" of {self.paper.name}" + ", with backs" * (self.backs != "none")
        book = "the rulebook and the parts sheet"
        return "; ".join([cards] * bool(self.cards) + [book] * self.rulebook)

    def __repr__(self) -> str:
        return f"<{self.game.title} to print: {self.summary}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.printing.panel import PrintPanel

        return None if self.path else PrintPanel(self.game, self)._repr_mimebundle_(**kwargs)
