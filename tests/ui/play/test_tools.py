"""Tools in the panel: how they open, what they may ask, and that none outlives its viewer."""

import ipywidgets as w

import explorer
from explorer.charts.why import why as why_of
from explorer.ui.play.panel import Panel
from explorer.ui.play.toolbox import HINT, REVIEW, WHY
from explorer.ui.play.tools import Tool, for_the_game, for_the_line, for_the_step
from tests.ui.play.test_panel import boss, notice, on_the_page


class Telltale(w.HTML):
    """A tool that shows its viewer's hand."""

    def __init__(self, host):
        cards = host.timeline.view(host.viewer).faces_in(f"hand {max(host.viewer, 0)}")
        super().__init__(f"telltale {cards}")
        self.host = host


def refuse(host):
    raise ValueError("Not for this game.")


TOOLS = [
    Tool(REVIEW, "", Telltale),
    Tool(WHY, "", Telltale, for_the_line, small=True),
    Tool(HINT, "", Telltale, for_the_step, small=True),
    Tool("Slow", "Takes long.", Telltale, for_the_game, listed=True),
    Tool("Picky", "Refuses.", refuse, listed=True),
    Tool("Unfit", "", refuse, listed=True, fits=lambda game: False),
]


def hot_seat():
    panel = Panel(explorer.load("boss", players=2).start(1), {}, tools=TOOLS)
    panel._act("uncover")
    return panel


def opened(panel, name):
    panel._act("tool", name)
    return panel._layout.toolbox.open[name].widget


def test_a_change_of_viewer_closes_every_tool_that_knew_the_last():
    for leave in (("look", 1), ("look", explorer.SPECTATOR), ("bot_move",)):
        for small in (WHY, HINT):
            panel = hot_seat()
            panel._act("move", "skip")
            tools = [opened(panel, small), opened(panel, REVIEW)]
            assert on_the_page(panel).count("telltale") == 2
            panel._act(*leave)
            assert "telltale" not in on_the_page(panel)
            assert [tool.comm for tool in tools] == [None, None]
            assert panel._layout.stage == "Debrief"


def test_a_hint_lasts_for_its_step_and_a_reason_while_stepping_back():
    panel = hot_seat()
    panel._act("look", 0)
    panel._act("move", "skip")
    hint = opened(panel, HINT)
    panel._act("step", -1)
    assert hint.comm is None
    panel._act("step", 1)
    panel._act("tap", why_target := why_of("Detroit"))
    why = panel._layout.toolbox.open[WHY].widget
    why.host.go(0)
    assert (why.host.value, bool(why.comm), panel.timeline.history) == (why_target, True, [])


def test_trying_a_move_makes_a_branch_and_keeps_the_way_back():
    panel = hot_seat()
    panel._act("look", 0)
    panel._act("move", "skip")
    review = opened(panel, REVIEW)
    for move in ("place Boston 1", "place Boston 2"):
        review.host.play(move, 0)
        assert (panel._layout.stage, panel.timeline.node.move) == ("Play", move)
    assert len(panel.timeline.node.parent.children) == 3
    assert f"← {REVIEW}" in panel._layout.aim.html
    panel._act("back_to_tool", REVIEW)
    assert panel._layout.stage == REVIEW
    assert opened(panel, REVIEW) is not review  # asked for again, it is of the line now played


def test_a_tool_of_the_game_keeps_working_until_the_game_or_the_panel_goes():
    panel = hot_seat()
    slow = opened(panel, "Slow")
    panel._act("stage", "Play")
    panel._act("look", 1)
    assert opened(panel, "Slow") is slow
    slow.host.start(explorer.load("boss", players=3))
    assert (panel.timeline.game.players, len(panel._layout.earlier)) == (3, 1)
    assert slow.comm and "← Slow" in panel._layout.aim.html
    panel._act("return_to", 0)
    assert slow.comm is None
    slow = opened(panel, "Slow")
    panel.close()
    assert slow.comm is None


def test_the_menu_lists_what_fits_and_a_refusal_leaves_the_table():
    panel = hot_seat()
    panel._act("drawer", "Tools")
    assert [name in panel._layout.menu.html for name in ("Slow", "Unfit", HINT)] == [1, 0, 0]
    panel._act("tool", "Picky")
    assert ("Not for this game." in notice(panel), panel._layout.stage) == (True, "Play")


def test_the_reasons_for_a_figure_are_the_same_whatever_is_hidden():
    pages = []
    for panel in (boss("Detroit 2", 1, seen_by=0), boss("Detroit 4", 2, seen_by=0)):
        cell = next(cell for cell in panel._layout.side.chart.cells if "Detroit 3" in cell.tip)
        panel._act("tap", cell.target)
        reasons = panel._layout.toolbox.open[WHY].widget
        reasons._job.wait()
        pages.append(on_the_page(panel))
        assert "Detroit" in reasons._surface.html
        assert panel._layout.screen.focus == "Detroit"
    assert pages[0] == pages[1]
