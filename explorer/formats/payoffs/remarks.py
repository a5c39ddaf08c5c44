"""What the reader of a table has to tell its user."""

from dataclasses import dataclass, field
from typing import Any

from explorer.formats.tables import passed_over_text


@dataclass
class Remarks:
    """`notes` say how the table was understood, and `doubts` where that was a guess."""

    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    @property
    def warnings(self) -> list[str]:
        return self.doubts + [passed_over_text(self.passed_over)] * bool(self.passed_over)

    @property
    def sentences(self) -> list[str]:
        return self.notes + self.warnings


class Ambiguous(ValueError):
    """A table that can be read in several ways. `ways` has the hints for each, by its label."""

    def __init__(self, message: str, ways: dict[str, dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.ways = ways or {}
