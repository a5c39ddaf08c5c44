"""Handing a game to people who have no Python."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from explorer.drawing.picture import picture
from explorer.engine import SPECTATOR, Timeline
from explorer.engine.play.argument_types import timeline_for
from explorer.engine.table.seats import valid_viewer
from explorer.system.saving import check_output, write_whole


def export(
    timeline: Timeline,
    path: str | PathLike[str],
    seat: int | str = SPECTATOR,
    *,
    title: str | None = None,
    charts: str | Sequence[str] = (),
) -> int:
    """Write a hand-out (`.html`), or the board at the cursor (`.svg`), as `seat` knows the game.

    `seat` is a viewer or its name. `charts` are titles from the Odds tab; by default its first.
    Returns the number of branches left out because they would show that seat too much.
    """
    timeline_for("export", timeline)
    viewer, target = valid_viewer(seat, timeline.game.players), Path(path).expanduser()
    kind = target.suffix.lower()
    if kind not in (".html", ".htm", ".svg"):
        raise ValueError(f"{path} must end in .html for a hand-out, or .svg for the board.")
    check_output(target)
    from explorer.match.seen import Seen

    if kind == ".svg":
        if title or charts:
            raise ValueError("A title and charts are for a hand-out. An .svg is the board alone.")
        write_whole(target, picture(Seen(timeline, viewer).scene))
        return 0
    from explorer.ui.handout import hand_out

    made = hand_out(timeline, viewer, title, [charts] if isinstance(charts, str) else charts)
    write_whole(target, made.html)
    return made.left_out
