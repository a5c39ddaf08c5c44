"""The standings of a real pool: a thread's tickets, paid by a race's final positions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from explorer import counted, listed
from explorer.formats.tables import csv_bytes
from explorer.formats.text import read_text
from explorer.games.battle_chase import positions as positions_file
from explorer.games.battle_chase import thread as thread_file
from explorer.games.battle_chase.payouts import PLACES, Holders, holders, paid
from explorer.games.battle_chase.positions import read_positions
from explorer.games.battle_chase.thread import Fault, names_in, read_thread
from explorer.system.saving import CSV, write_whole

MOST_SPANS = 40


class Standing(NamedTuple):
    """One bettor's result. `paid` is the DP for each name on the ticket."""

    rank: int
    name: str
    dp: int
    ticket: tuple[str, ...]
    paid: tuple[int, ...]
    line: int


@dataclass(frozen=True, repr=False)
class Standings:
    """`rows` are the bettors, best first; `places` who holds 1st to 4th; `faults` the posts that
    don't count; `chatter` the thread's other lines; `headings` what the positions had besides."""

    rows: tuple[Standing, ...]
    places: Holders
    faults: tuple[Fault, ...]
    chatter: tuple[tuple[int, str], ...] = ()
    headings: tuple[str, ...] = ()
    files: tuple[Path, ...] = field(default=(), compare=False)  # that it was read from

    @property
    def winners(self) -> list[str]:
        return [row.name for row in self.rows if row.rank == 1]

    @property
    def verdict(self) -> str:
        if not self.rows:
            return "No ticket counts."
        count, dp = len(self.winners), self.rows[0].dp
        who = listed(self.winners) if count <= 5 else f"{count:,} bettors"
        return f"{who} {'wins' if count == 1 else 'share'} the Gambler's Die with {dp} DP."

    @property
    def passed_over(self) -> list[str]:
        """In sentences, the lines that are neither a ticket nor a position."""
        sentences = []
        if self.headings:
            sentences.append(f"Passed over in the positions: {'; '.join(self.headings)}.")
        if self.chatter:
            lines = _spans([line for line, _ in self.chatter])
            more = f", and {len(lines) - MOST_SPANS:,} more" if lines[MOST_SPANS:] else ""
            word = "lines" if self.chatter[1:] else "line"
            sentences.append(
                f"Passed over as chatter: {word} {', '.join(lines[:MOST_SPANS])}{more}."
            )
        return sentences

    def __repr__(self) -> str:
        places = (f"{p} {listed(names)}" for p, names in zip(PLACES, self.places, strict=True))
        lines = ["; ".join(places) + ".", self.verdict]
        lines += [f"{r.rank:>3}. {r.dp:>2} DP  {r.name}: {', '.join(r.ticket)}" for r in self.rows]
        if self.faults:
            lines += [f"Not counted: {counted(len(self.faults), 'post')}.", *map(str, self.faults)]
        return "\n".join([*lines, *self.passed_over])

    def _csv(self) -> bytes:
        rows: list[list[str | int]] = [["Rank", "Name", "DP", *PLACES, "Line", "Not counted"]]
        rows += ([r.rank, r.name, r.dp, *r.ticket, r.line, ""] for r in self.rows)
        rows += (["", f.name, "", "", "", "", "", f.line, f.reason] for f in self.faults)
        return csv_bytes(rows)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the standings, then the posts that don't count, for a spreadsheet."""
        write_whole(path, self._csv(), CSV, self.files)


def _spans(numbers: list[int]) -> list[str]:
    """Such as `1-4` and `7`."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return [f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans]


def standings(
    thread: str | PathLike[str],
    positions: str | PathLike[str] | Mapping[str, int],
    *,
    counting: str = "squares",
    encoding: str | None = None,
) -> Standings:
    """Pay every ticket of a forum thread. Give each input as text, or as a file's `Path`.

    A position is the square that a character reached or, counting "to go", its distance left.
    """
    files = [
        Path(f).expanduser().absolute() for f in (thread, positions) if isinstance(f, PathLike)
    ]
    if isinstance(positions, PathLike):
        positions = read_text(positions, positions_file.LIMIT, encoding)
    if isinstance(thread, PathLike):
        thread = read_text(thread, thread_file.LIMIT, encoding)
    if not isinstance(thread, str) or not isinstance(positions, str | Mapping):
        raise ValueError("Give the thread as text or a Path, and the positions so or as a dict.")
    squares, headings = read_positions(positions, counting, cache(partial(names_in, thread)))
    held, (posts, faults, chatter) = holders(squares), read_thread(thread, squares)
    if not posts and not faults:
        is_file_name = thread.lower().endswith(".txt")
        hint = " To read a file, give it as a pathlib.Path." if is_file_name else ""
        raise ValueError(f"The thread has no post that begins with {thread_file.OPENING}.{hint}")
    rows: list[Standing] = []
    results = ((post, tuple(paid(post.ticket, held))) for post in posts)
    for post, parts in sorted(results, key=lambda result: -sum(result[1])):
        rank = rows[-1].rank if rows and rows[-1].dp == sum(parts) else len(rows) + 1
        rows.append(Standing(rank, post.name, sum(parts), post.ticket, parts, post.line))
    return Standings(
        tuple(rows), held, tuple(faults), tuple(chatter), tuple(headings), tuple(files)
    )
