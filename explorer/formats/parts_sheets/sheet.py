"""A parts sheet: reading either form, writing both, and a game's rulebook as one."""

import re
from collections.abc import Iterable
from html import escape
from os import PathLike, fspath
from typing import Any

from explorer.engine import Game
from explorer.engine.rules.options import option_specs
from explorer.formats.parts_sheets.import_form import read_json, write_json
from explorer.formats.parts_sheets.rows import MAX_BYTES, PartRow, count_parts
from explorer.formats.parts_sheets.submission_form import is_form, one_line, read_form, write_form
from explorer.formats.parts_sheets.tree import WIDTH, draw_tree
from explorer.formats.rulebook import ORIGINS, our_part
from explorer.formats.text import check_size
from explorer.system.saving import JSON, TEXT, write_whole
from explorer.text.wording import counted

JSON_START = re.compile(r'\s*+[\[{]\s*+(?:[\[\]{}"]|\Z)')  # and not a heading in brackets
MOST_WARNINGS = 10  # shown under the drawing


class PartsSheet:
    """Groups and parts in reading order, and what looked wrong when they were read."""

    def __init__(self, rows: Iterable[PartRow], warnings: Iterable[str] = ()) -> None:
        self.rows, self.warnings = list(rows), list(warnings)
        count_parts(self.rows)

    @property
    def groups(self) -> list[PartRow]:
        return [row for row in self.rows if row.is_group]

    @property
    def parts(self) -> list[PartRow]:
        return [row for row in self.rows if not row.is_group]

    def outline(self) -> str:
        """A line for each group, with its title, RD and rating."""
        return "\n".join(
            f"{'  ' * row.depth}{one_line(row.title)}  RD {row.rd}  rating {row.rating}"
            for row in self.groups
        )

    def to_json(self) -> str:
        return write_json(self.rows)

    def to_text(self) -> str:
        return write_form(self.rows)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the import form to a .json file, and the submission form to any other."""
        kind = JSON if fspath(path).lower().endswith(JSON) else TEXT
        text = self.to_json() if kind == JSON else self.to_text()
        check_size(len(text.encode()), "The sheet", MAX_BYTES)
        write_whole(path, text, kind)

    def svg(self) -> str:
        return draw_tree(self.rows).svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PartsSheet) and self.rows == other.rows

    def __repr__(self) -> str:
        counts = [counted(len(self.groups), "group"), counted(len(self.parts), "part")]
        counts += [counted(len(self.warnings), "warning")] if self.warnings else []
        return f"<Parts sheet: {', '.join(counts)}>"

    def _repr_html_(self) -> str:
        notes, more = self.warnings[:MOST_WARNINGS], len(self.warnings) - MOST_WARNINGS
        notes += [f"And {more} more."] if more > 0 else []
        lines = "".join(f"<p>⚠ {escape(note)}</p>" for note in notes)
        # Without the classes, JupyterLab would read dollar signs as TeX.
        frame = f'class="tex2jax_ignore mathjax_ignore" style="max-width: {WIDTH}px"'
        return f"<div {frame}>{self.svg()}{lines}</div>"


def parse_sheet(text: str, name: str) -> PartsSheet:
    """Read either form. Whatever is wrong with it, the error is a ValueError that says what."""
    check_size(len(text), name, MAX_BYTES)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):  # copied from a chat
        text = re.sub("```.*", "", text.rstrip()[:-3], count=1)
    warnings: list[str] = []
    try:
        text.encode()
        if JSON_START.match(text):
            return PartsSheet(read_json(text, warnings), warnings)
        if is_form(text):
            return PartsSheet(read_form(text, warnings), warnings)
        what = "is neither a JSON array of objects nor a form with a 大部品: line"
        raise ValueError(f"It {what if text.strip() else 'is empty'}.")
    except ValueError as error:
        fault = "It holds half of a letter." if isinstance(error, UnicodeError) else error
        raise ValueError(f"Could not read {name}. {fault}") from None


def rulebook_sheet(game: Game[Any]) -> PartsSheet:
    """A group for the game, in which each rule and each option is a part."""

    def described(text: str, ruling: str | None) -> str:
        return f"{text}\nHouse ruling: {ruling}" if ruling else text

    credit = f"Designer: {game.designer}" if game.designer else ""
    rows = [PartRow(0, game.title), PartRow(1, "About", f"{game.about}\n{credit}".strip())]
    for origin, name in ORIGINS.items():
        if rules := [rule for rule in game.rules if rule.origin == origin]:
            rows.append(PartRow(1, f"Rules ({name})"))
            rows += [PartRow(2, rule.id, described(rule.text, our_part(rule))) for rule in rules]
    rows.append(PartRow(1, "Options"))
    for name, spec in option_specs(type(game.options)).items():
        text = f"{spec.help}\nSet to: {getattr(game.options, name)}".strip()
        rows.append(PartRow(2, name, described(text, spec.ruling)))
    return PartsSheet(rows)
