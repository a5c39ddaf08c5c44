"""The standings of a real pool: a thread's tickets, paid by a race's final positions."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from explorer import counted, listed
from explorer.formats.tables import csv_bytes
from explorer.formats.text import read_text
from explorer.games.battle_chase import positions as positions_file
from explorer.games.battle_chase import thread as thread_file
from explorer.games.battle_chase.payouts import PLACES, Holders, holders, paid
from explorer.games.battle_chase.positions import read_positions
from explorer.games.battle_chase.thread import Fault, read_posts
from explorer.system.saving import write_whole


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
    don't count."""

    rows: tuple[Standing, ...]
    places: Holders
    faults: tuple[Fault, ...]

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

    def __repr__(self) -> str:
        places = (f"{p} {listed(names)}" for p, names in zip(PLACES, self.places, strict=True))
        lines = ["; ".join(places) + ".", self.verdict]
        lines += [f"{r.rank:>3}. {r.dp:>2} DP  {r.name}: {', '.join(r.ticket)}" for r in self.rows]
        if self.faults:
            lines += [f"Not counted: {counted(len(self.faults), 'post')}.", *map(str, self.faults)]
        return "\n".join(lines)

    def _csv(self) -> bytes:
        rows: list[list[str | int]] = [["Rank", "Name", "DP", *PLACES, "Line", "Not counted"]]
        rows += ([r.rank, r.name, r.dp, *r.ticket, r.line, ""] for r in self.rows)
        rows += (["", f.name, "", "", "", "", "", f.line, f.reason] for f in self.faults)
        return csv_bytes(rows)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the standings, then the posts that don't count, for a spreadsheet."""
        write_whole(path, self._csv())


def standings(
    thread: str | PathLike[str],
    positions: str | PathLike[str] | Mapping[str, int],
    *,
    counting: str = "squares",
) -> Standings:
    """Pay every ticket of a forum thread. Give each input as text, or as a file's `Path`.

    A position is the square that a character reached or, counting "to go", its distance left.
    """
    if isinstance(positions, PathLike):
        positions = read_text(positions, positions_file.LIMIT)
    if isinstance(thread, PathLike):
        thread = read_text(thread, thread_file.LIMIT)
    if not isinstance(thread, str) or not isinstance(positions, str | Mapping):
        raise ValueError("Give the thread as text or a Path, and the positions so or as a dict.")
    squares = read_positions(positions, counting)
    held, (posts, faults) = holders(squares), read_posts(thread, squares)
    if not posts and not faults:
        is_file_name = thread.lower().endswith(".txt")
        hint = " To read a file, give it as a pathlib.Path." if is_file_name else ""
        raise ValueError(f"The thread has no post that begins with {thread_file.OPENING}.{hint}")
    rows: list[Standing] = []
    results = ((post, tuple(paid(post.ticket, held))) for post in posts)
    for post, parts in sorted(results, key=lambda result: -sum(result[1])):
        rank = rows[-1].rank if rows and rows[-1].dp == sum(parts) else len(rows) + 1
        rows.append(Standing(rank, post.name, sum(parts), post.ticket, parts, post.line))
    return Standings(tuple(rows), held, tuple(faults))
