"""The table in Set up, the cell in Many games, and a sheet that is saved elsewhere."""

import pytest

import explorer
from explorer.learning import guide, learner, survey
from tests.cards.market import SHEET, edit


@pytest.fixture
def panel(market):
    made = explorer.explore(market, seed=0, seen_by=explorer.REFEREE)
    yield made
    made.close()


def table_of(panel):
    panel._act("stage", "Set up")
    return panel._layout.setup.fields["cards"]


def many_games(panel):
    panel._act("stage", "Many games")
    stage = panel._layout.many.stage
    stage.form.games.value = 2
    return stage


def run(stage):
    stage._act("run")
    assert stage.job.ends_within(120) and stage.job.ends_within(120)  # learning, then playing


def test_an_edited_cell_is_played_with_and_reaches_the_sheet_only_by_save(panel, sheet):
    table = table_of(panel)
    table.act("cell", ["Crown", "cost", "cheap"])
    panel._act("start")
    assert "row 5 (Crown), column cost must be a number" in panel._notice.text
    table.act("cell", ["Crown", "cost", "１"])
    assert table.shown["cells"][3][0] == ["1", "rx-changed", "In the sheet: 6"]
    panel._act("start")
    assert panel.timeline.game.cards["Crown"].cost == 1 and sheet.read_text() == SHEET
    table = table_of(panel)
    table.act("save")
    assert sheet.read_text() == SHEET.replace("Crown,6", "Crown,1")
    assert table.shown["said"] == "Saved 1 cell in cards.csv." and not table.shown["edited"]
    panel._act("draw")
    assert panel._notice is None  # the game in progress already has those values


def test_a_sheet_saved_elsewhere_offers_the_replay_and_reaches_set_up(panel, sheet):
    panel._act("move", "buy Crown")
    table = table_of(panel)
    table.act("cell", ["Hut", "cost", "1"])
    edit(sheet, "Crown,6", "Crown,six")
    panel._act("draw")
    assert "row 5 (Crown), column Cost" in panel._notice.text
    edit(sheet, "Crown,six", "Crown,4")
    panel._act("dismiss")
    assert panel._notice.text == "cards.csv has been edited."
    assert [table.value[name].cost for name in ("Hut", "Crown")] == [1, 4]
    panel._act(panel._notice.offers[0][1])
    assert "cards.Crown.cost: 6 → 4" in panel._notice.text
    assert panel.timeline.view(0).state.coins == [4, 8]


def test_a_long_list_is_shown_a_page_at_a_time_and_can_be_searched(market, sheet):
    sheet.write_text(SHEET + "".join(f"Card {n},1,1,1,,\n" for n in range(120)))
    panel = explorer.explore(market)
    table = table_of(panel)
    table.act("page", 5)
    assert table.shown["pages"] == [100, 124, 124]
    table.act("find", "SAND")
    assert table.shown["names"] == ["St. Ives-by-Sea"]
    panel.close()


def test_many_games_compares_and_sweeps_a_cell(panel):
    stage = many_games(panel)
    field = stage.form.options.fields["cards"]
    field.cell.card.value = "Crown"
    field.text.value = "1"
    run(stage)
    assert stage.results.change == "cards.Crown.cost 6 → 1"
    stage.form.mode.value = "Sweep"
    swept = stage.form.swept[0]
    swept.name.value, swept.cell.card.value = "cards", "Hut"
    run(stage)
    assert stage.results.options == {"cards.Hut.cost": [0, 1, 2, 3, 4]}
    assert stage.results[3].game.cards.changes == {"Hut": {"cost": 3}, "Crown": {"cost": 1}}
    assert "alert" not in stage.report.head.html


def test_many_games_learns_a_bot_for_each_side_of_a_comparison(panel, monkeypatch):
    monkeypatch.setattr(learner, "WORK", 2e4)
    monkeypatch.setattr(guide, "MOST_GAMES", 20)
    monkeypatch.setattr(survey, "MOST_GAMES", 5)
    stage = many_games(panel)
    stage.form.bots.value = "learned"
    stage.form.options.fields["purse"].value = 2
    run(stage)
    a, b = stage.results._runs()
    assert [side.ledger.lineup.bots[0].game.purse for side in (a, b)] == [8, 2]
    assert stage.results.complete and stage.form.run.description == "Run"
