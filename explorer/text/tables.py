"""Rows of text as a table: lined up for a terminal, in Markdown, or in HTML."""

import re
from collections.abc import Container, Iterable, Sequence
from html import escape

Rows = Iterable[Sequence[str]]


def aligned(rows: Rows, right: Container[int] = (), gap: str = "  ") -> list[str]:
    """A line a row, in even columns. Those numbered in `right` line up on their right."""
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    pads = [str.rjust if column in right else str.ljust for column in range(len(widths))]
    return [
        gap.join(
            pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)
        ).rstrip()
        for row in table
    ]


def markdown_table(head: Sequence[str], rows: Rows) -> list[str]:
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(re.sub(r"([|<])", r"\\\1", cell) for cell in cells) + " |"

    return [line(head), "|" + "---|" * len(head), *map(line, rows), ""]


def html_table(head: Sequence[str], rows: Rows, unbroken: Container[int] = ()) -> str:
    """The columns numbered in `unbroken` stay on one line."""

    def line(cells: Sequence[str], tag: str) -> str:
        wraps = ("nowrap" if column in unbroken else "normal" for column in range(len(cells)))
        inner = (
            f'<{tag} style="text-align: left; white-space: {wrap}">{escape(cell)}</{tag}>'
            for cell, wrap in zip(cells, wraps, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    return f"<table>{line(head, 'th')}{''.join(line(row, 'td') for row in rows)}</table>"
