"""A notebook that scripts a game beside its panel goes on after any click in that panel."""

from pathlib import Path

import nbformat
import pytest

from explorer.ui.play.panel import Panel

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
WALKTHROUGHS = ["boss", "boss-inference", "intro-quiz", "sail-boat", "soul-tokens", "spades"]


def printed(name, clicks, capsys):
    """What the cells print, up to the last that rejoins the panel."""
    cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    last = max(i for i, source in enumerate(sources) if "panel.rejoin()" in source)
    names = {}
    for source in sources[: last + 1]:
        exec(source, names)
        for action, value in clicks if "panel" in names else ():
            names["panel"]._act(action, value)
    return capsys.readouterr().out


@pytest.mark.parametrize("name", WALKTHROUGHS)
def test_clicks_between_the_cells_change_nothing_that_they_print(name, capsys, monkeypatch):
    monkeypatch.setattr(Panel, "_draw", lambda _: None)  # the plots take most of the time
    clicks = [("step", -2), ("bot_move", None)]
    assert printed(name, clicks, capsys) == printed(name, [], capsys) != ""
