"""The lab's panel, driven as its page drives it."""

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from pytest import approx

from explorer.api.payoffs import payoff_lab, payoffs
from explorer.formats.payoffs.sources import reading_of
from explorer.matrix_games.shipped import SHIPPED
from explorer.ui.kit.uploads import Upload
from explorer.ui.payoffs.board import regions, weights_at
from explorer.ui.payoffs.layout import TABS
from explorer.ui.payoffs.sliders import knobs

ODD = {
    "one cell": [[0]],
    "one row": [[1, 2, 3]],
    "one column": [[1], [2]],
    "all equal": [[5] * 4] * 4,
    "tiny": [[0, 1e-20], [2e-20, 0]],
    "pairs": [[(2, 1), (0, 0)], [(0, 0), (1, 2)]],
    "harmless unit": "x,Cost,A,B\nA,1,0,0\nB,2,1,0",
    "strengths without costs": "plain,A,B\nA,1,2\nB,3,1",
}


def html(lab):
    layout = lab._layout
    return "".join(part.html for part in (layout.board, layout.sheet, layout.sliders, lab._notices))


@pytest.fixture(scope="module")
def shared():
    return payoff_lab()


@pytest.mark.parametrize("name", [*SHIPPED, *ODD])
def test_every_tab_and_slider_works_on_every_kind_of_table(name, shared):
    shared._tables.add(reading_of(ODD.get(name, name)))
    for tab in TABS:
        shared._layout.tabs.value = tab
        assert shared._notices.html == ""
    shared._layout.tabs.value = "Table"
    for number, (dial, _) in enumerate(knobs(shared._tables)):
        for end in (dial.low, dial.high):
            shared._act("slide", (dial.label, end * (100 if dial.percent else 1)))
            assert knobs(shared._tables)[number].dial.default == approx(end)
            assert shared._notices.html == "" and "nan" not in html(shared).split('"')


def test_each_point_of_the_triangle_lies_in_its_best_replys_region():
    rng = np.random.default_rng(1)
    table = rng.normal(size=(6, 3))
    areas = list(regions(table))
    area = 0
    for (row,), outline in areas:
        assert (outline @ table[row] >= (outline @ table.T).max(axis=1) - 1e-12).all()
        area += sum(np.linalg.det(outline[[0, k, k + 1]]) for k in range(1, len(outline) - 1))
    assert len(areas) > 1 and area == approx(1)
    spots = [(0.5, 0), (1, 1), (0.25, 0.5), (0.5, 9), (-3, 1)]
    assert [weights_at(*spot).tolist() for spot in spots] == [
        [100, 0, 0], [0, 100, 0], [50, 0, 50], [0, 50, 50], [0, 0, 100],
    ]  # fmt: skip


def test_with_more_than_three_options_the_triangle_is_a_slice():
    lab = payoff_lab("repeated-dilemma")
    lab._act("drag", ("triangle", 0.5, 0))
    assert lab._tables.mix == approx([0.75, 0, 0, 0.25])
    lab._act("drag", ("1", 0.6, 0))
    assert lab._tables.mix == approx([0.3, 0.6, 0, 0.1])
    lab._act("corner", "3")
    lab._act("mix", "corners")
    assert lab._tables.mix == approx([0, 6 / 7, 0, 1 / 7])


def test_a_bad_table_loses_neither_the_draft_nor_the_table():
    lab = payoff_lab("units")
    layout = lab._layout
    lab._act("slide", ("Cost of Cavalry", 300))
    layout.tabs.value = "Edit"
    layout.text.value = draft = layout.text.value.replace("130", "lots")
    lab._act("apply")
    assert "Row 2 (Infantry), column Archers" in lab._notices.html
    layout.titles.value = "Weapons"
    layout.titles.value = "The unit table"
    assert layout.text.value == draft
    lab._act("slide", ("Cost of Cavalry", -5))
    assert "cost above 0" in lab._notices.html
    assert lab.table.price_ranges()["Cavalry"].price == 300
    lab._act("reset")
    assert lab.table.mix["Cavalry"] == approx(104 / 233) and "130" in layout.text.value


def test_names_stay_text_and_closing_frees_every_widget():
    before = len(_instances)
    lab = payoff_lab({'<img src="x">': [1, 2, 0, 1], "b": [0, 1, 0, 1], "c": [0] * 4, "d": [0] * 4})
    for tab in TABS[1::-1]:
        lab._layout.tabs.value = tab
        assert "<img" not in html(lab) and "&lt;img" in lab._layout.sheet.html
    lab.close()
    assert len(_instances) == before


def paste(lab, text):
    lab._layout.tabs.value = "Edit"
    lab._layout.text.value = text
    lab._act("apply")


def accept(panel, offer=0):
    panel._act(*panel._notice.offers[offer][1:])


def test_no_table_replaces_another():
    lab = payoff_lab()
    for text in ("1,2\n3,4", "5,6\n7,8", "5,6\n7,8"):
        paste(lab, text)
    for data in (b"1,1\n1,1", b"2,2\n2,2"):
        lab._act("upload", Upload("a.csv", data))
    values = {}
    for title in lab._layout.titles.options[len(SHIPPED) :]:
        lab._layout.titles.value = title
        values[title] = lab.table.value
    assert values == {"Your table": 3, "Your table (2)": 7, "a.csv": 1, "a.csv (2)": 2}


def test_the_lab_asks_for_the_cost_column_and_has_a_slider_for_each_cost():
    lab, names = payoff_lab(), list("abcdef")
    rows = [f"{name},{k + 1},{','.join('123456')}" for k, name in enumerate(names)]
    paste(lab, "\n".join(["Our units", f",Elixir,{','.join(names)}", *rows]))
    assert [offer[0] for offer in lab._notice.offers] == ["It is the cost", "It is an opponent"]
    accept(lab)
    assert "holds the costs" in html(lab) and "Our units" in html(lab)
    costs = {dial.label: dial.default for dial, _ in knobs(lab._tables)[1:]}
    assert costs == {f"Cost of {name}": k + 1 for k, name in enumerate(names)}
    lab._layout.costs.value = ""
    assert list(lab.table.to_frame().columns) == ["Elixir", *names]
    lab._layout.tabs.value = "Edit"
    lab._act("apply")  # the editor's own text is not asked about again
    assert lab._notices.html == "" and lab.table.to_frame().shape == (6, 7)


def test_a_large_table_is_shown_a_page_at_a_time():
    lab = payoff_lab(np.arange(3 * 40).reshape(3, 40))
    lab._act("page", "-1")
    assert "Columns 37 to 40 of 40" in html(lab) and 'data-value="2 39">119<' in html(lab)


def test_tables_sliders_and_a_draft_are_offered_back():
    lab = payoff_lab("weapons")
    assert lab._notice is None
    lab._act("slide", ("Light weapons' speed", 1))
    weapons = lab.table.to_frame()
    paste(lab, "Title\n,Gold,Mean\nx,(1, 2),(3, 4)\ny,(5, 6),(7, 8)")
    lab._act("slide", ("x against Mean", 9))
    own = repr(lab.table)
    paste(lab, "half a tab")

    again = payoff_lab("weapons")
    accept(again)
    assert (repr(again.table), again._layout.text.value) == (own, "half a tab")
    assert "Title" in again.table.notes[-1]
    again._act("reset")
    assert again.table.to_frame().loc["x", "Mean"] == 3
    again._layout.titles.value = "Weapons"
    assert again.table.to_frame().equals(weapons)
    again._act("slide", ("Light weapons' speed", 1.25))
    assert again.table.to_frame().equals(payoffs("weapons").to_frame())
