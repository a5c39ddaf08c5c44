"""A column that the rules read and the sheet lacks is named wherever it is met."""

import pytest

import explorer
from tests.cards.market import edit

NAMED = r"cards.csv, row \d \(.+\), has no column .*victory_points"


def test_a_list_in_the_place_of_the_games_own_needs_only_the_columns_that_the_rules_read(market):
    enough = explorer.card_list("name,cost,victory points\nOx,1,2\n")
    assert list(explorer.load(market, cards=enough).cards) == ["Ox"]
    with pytest.raises(ValueError, match=r"row 2 \(Ox\), has no column 'victory_points'"):
        explorer.load(market, cards=explorer.card_list("name,cost\nOx,1\n"))


def test_a_sheet_that_loses_a_column_is_refused_before_any_move(market, sheet, tmp_path):
    t = explorer.load(market).start(1)
    t.save(tmp_path / "game.json")
    edit(sheet, "Notes", "Remarks")
    assert "remarks" in type(t.game)().cards.columns
    edit(sheet, "Victory points", "VP")
    for load in (type(t.game), lambda: explorer.replay(t)):
        with pytest.raises(ValueError, match=NAMED):
            load()
    assert explorer.read(tmp_path / "game.json", market).game.cards["Crown"].victory_points == 5


def test_a_column_that_the_sheet_never_had_is_named_by_each_tool(market, sheet):
    edit(sheet, "Victory points", "VP")
    wanted = "cards.csv, row 3 (Hut), has no column"
    panel = explorer.explore(market)
    panel._act("move", "buy Hut")
    assert wanted in panel._notices.html and "victory_points" in panel._notices.html
    report = " ".join(str(explorer.check(market, games=2)).split())
    assert "cards.csv, row" in report and "has no column 'victory_points'" in report
    with pytest.raises(explorer.SimulationError, match=NAMED):
        explorer.simulate(market, 3, jobs=1)
    with pytest.raises(ValueError, match=r"cards.csv, in its row of headings, has no column 'kin"):
        explorer.load(market).cards.where(kind="house")
