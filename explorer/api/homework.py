"""Homework on positions: one page to hand out, and one marked table back."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING
from warnings import warn

from explorer.api.finding import GameLike
from explorer.api.games import read
from explorer.engine import Timeline
from explorer.engine.play.argument_types import timeline_for
from explorer.system.saving import HTML, write_whole

if TYPE_CHECKING:
    import pandas

    from explorer.room.homework import Assignment, Cell

File = str | PathLike[str]


class Homework:
    """It prints its questions with their keys, and what to check before handing it out."""

    def __init__(self, assignment: "Assignment") -> None:
        self._assignment = assignment

    def save(self, path: File) -> None:
        """Write the page for students: one HTML file that needs no network and holds no key."""
        write_whole(path, self._assignment.page(), HTML)

    def _marked(self, answers: File | Iterable[File]) -> tuple[list[list["Cell"]], list[str]]:
        """The table, and why any files were passed over."""
        from explorer.formats.text import read_bytes
        from explorer.room.homework import MAX_BYTES

        given = [answers] if isinstance(answers, str | PathLike) else answers
        paths = [Path(each).expanduser() for each in given]
        files = [f for p in paths for f in (sorted(p.rglob("*.json")) if p.is_dir() else [p])]
        rows, faults = [], []
        for file in dict.fromkeys(files):
            try:
                rows.append(self._assignment.read_answers(read_bytes(file, MAX_BYTES), str(file)))
            except (ValueError, OSError) as error:
                faults.append(str(error))
        if not rows:
            raise ValueError(" ".join(["There are no answers to mark.", *faults[:3]]))
        return self._assignment.marked(rows), faults

    def mark(self, answers: File | Iterable[File]) -> "pandas.DataFrame":
        """A row for each student, from the files that the page saved, or from folders of them."""
        import pandas

        (head, *rows), faults = self._marked(answers)
        for fault in faults:
            warn(fault, stacklevel=2)
        return pandas.DataFrame(rows, columns=head)

    def __repr__(self) -> str:
        assignment = self._assignment
        return "\n".join([assignment.title, *assignment.summary(), *assignment.cautions])


def homework(
    questions: Timeline | File,
    title: str | None = None,
    *,
    seen_by: int | str | None = None,
    game: GameLike | None = None,
) -> Homework:
    """The `Predict:` notes of a timeline or a record, each on its position.

    A position is shown as the seat to move knows it, or as `seen_by` does. A note for one seat is
    shown as that seat. A record of a game of your own needs that `game`.
    """
    from explorer.room.homework import Assignment

    if isinstance(questions, str | PathLike):
        questions = read(questions, game)
    return Homework(Assignment(timeline_for("homework", questions), title, seen_by))
