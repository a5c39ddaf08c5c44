"""A card list is an option: in code, in commands, in records, and when its sheet is edited."""

import json
import pickle

import cloudpickle
import pytest
from click.testing import CliRunner

import explorer
from explorer.cli import main
from explorer.learning.fingerprint import fingerprint
from tests.cards.market import RULES, SHEET, edit

CHEAP = {"Crown": {"cost": 1}}


def greedy(view, rng):
    return "buy Crown" if "buy Crown" in view.legal() else "pass"


def in_a_cell(market):
    """The class as a notebook or an imported module holds it: nothing runs it again."""
    names = {"__file__": str(market), "__name__": "cell"}
    exec(RULES, names)
    return names["Market"]


def test_changes_add_up_and_leave_the_sheet_and_other_games_alone(market, sheet):
    game = explorer.load(market, "dear", cards=CHEAP)
    more = explorer.load(game, cards={"penny": {"Victory points": "2"}}, purse=3)
    assert game.cards.changes == {"Hut": {"cost": 4}, **CHEAP}
    assert more.cards.changes == {"Penny": {"victory_points": 2}, **game.cards.changes}
    assert repr(game) == "<Market, cards.Hut.cost=4, cards.Crown.cost=1>"
    assert explorer.load(market).cards["Crown"].cost == 6 and sheet.read_text() == SHEET


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Crwn": {"cost": 1}}, "Did you mean 'Crown'"),
        ({"Crown": {"price": 1}}, r"row 5 \(Crown\), has no column 'price'"),
        ({"Crown": {"cost": "one"}}, r"row 5 \(Crown\), column cost must be a number"),
        ({"Crown": {"cost": float("nan")}}, "must be a number"),
        ({"Crown": {"name": "Tiara"}}, "To rename Crown"),
        ({"Crown": 1}, "Name the column"),
        ("name,cost\nCrown,1\n", "has no column 'count', 'victory_points'"),
        ("gone.csv", "Could not open .*gone.csv"),
        (3, "A card list is a CSV or xlsx file"),
    ],
)
def test_a_bad_change_is_refused(market, cells, message):
    with pytest.raises(ValueError, match=message):
        explorer.load(market, cards=cells)


def test_another_sheet_is_found_beside_the_game_and_needs_no_first_one(market, sheet):
    edit(sheet, "Crown,6", "Crown,2")
    sheet.rename(sheet.with_name("b.csv"))
    assert explorer.load(market, cards="b.csv").cards["Crown"].cost == 2


def test_a_subclass_changes_cells_of_the_sheet_as_it_now_is(market, sheet):
    class Sale(in_a_cell(market)):
        cards = CHEAP

    edit(sheet, "Hut,2", "Hut,7")
    assert [Sale().cards[name].cost for name in ("Hut", "Crown")] == [7, 1]


def test_a_sweep_and_a_comparison_play_with_the_changed_cell(market):
    # Red has 8 coins and a first pick; there are two Crowns, of 5 points each.
    sweep = explorer.sweep(market, {"cards.crown.Cost": [4, 6, 9]}, 2, [greedy, "random"], jobs=1)
    red = [sweep[cost].timeline(0).history[0] for cost in (4, 6, 9)]
    assert ["buy Crown" in str(first) for first in red] == [True, True, False]
    assert json.loads(json.dumps(sweep.to_dict()))["over"] == {"cards.Crown.cost": [4, 6, 9]}
    compared = explorer.compare(market, explorer.load(market, cards=CHEAP), 2, jobs=1)
    assert compared.change == "cards.Crown.cost 6 → 1"


def test_another_rule_finds_the_move_that_a_price_forbids(market):
    timeline = explorer.load(market).start(0)
    timeline.play("buy Crown")
    replay = explorer.another_rule(timeline, cards={"Crown": {"cost": 9}})
    assert replay.illegal.rule == "price" and replay.changes == {"cards.Crown.cost": (6, 9)}


def test_commands_take_a_cell_and_never_write_over_the_sheet(market, sheet):
    def run(*words):
        return CliRunner().invoke(main, [*words, str(market), "--games", "2", "--jobs", "1"])

    done = run("simulate", "--set", "cards.St. Ives-by-Sea.victory-points=9", "--json")
    assert json.loads(done.output)["options"]["cards"]["rows"][2][:4] == [
        "St. Ives-by-Sea",
        3,
        1,
        9,
    ]
    swept = run("sweep", "--over", "cards.Hut.cost=1..3,4.5", "--json")
    assert json.loads(swept.output)["over"] == {"cards.Hut.cost": [1, 2, 3, 4.5]}
    refused = run("simulate", "--csv", str(sheet))
    assert refused.exit_code == 1 and "is a game's card list" in refused.output
    with pytest.raises(ValueError, match="is a game's card list"):
        explorer.simulate(market, 2, jobs=1).to_csv(sheet)
    assert sheet.read_text() == SHEET


@pytest.mark.parametrize("given", [lambda file: file, in_a_cell])
def test_a_later_load_has_the_edited_sheet_and_an_earlier_game_keeps_its_own(market, sheet, given):
    rules = given(market)
    old = explorer.load(rules, cards={"Hut": {"cost": 1}, "Penny": {"cost": 1}})
    timeline = old.start(0)
    timeline.play("buy Crown")
    edit(sheet, "Crown,6", "Crown,9")
    edit(sheet, "Penny,0", "Penny,5")
    assert explorer.load(rules).cards["Crown"].cost == 9
    assert explorer.load(old, purse=7).cards["Crown"].cost == 6
    assert pickle.loads(cloudpickle.dumps(old)).cards == old.cards  # as a worker gets it
    replay = explorer.replay(timeline)
    assert replay.illegal.rule == "price"
    assert replay.changes == {"cards.Penny.cost": (1, 5), "cards.Crown.cost": (6, 9)}


@pytest.mark.parametrize(
    "now", [SHEET.replace("Crown,6", "Crown,9"), "name,cost\nA,1\nA,2\n", None]
)
def test_a_record_opens_with_its_own_values_whatever_became_of_the_sheet(market, sheet, now):
    timeline = explorer.load(market, cards=CHEAP).start(0)
    timeline.play("buy Crown")
    timeline.save(record := market.with_name("game.json"))
    sheet.write_text(now) if now else sheet.unlink()
    opened = explorer.read(record, market)
    assert opened.game.cards == timeline.game.cards and opened.view(0).state.coins == [7, 8]
    panel = explorer.explore(opened)
    panel._act("stage", "Set up")
    assert panel._layout.setup.fields["cards"].value["Crown"].cost == 1
    panel.close()
    sheet.write_text(SHEET.replace("Hut,2", "Hut,3"))
    assert explorer.replay(opened).changes == {"cards.Hut.cost": (2, 3)}
    sheet.write_text(SHEET)
    again = explorer.read(record, market).game.cards
    assert (again.path, again.changes) == (sheet, CHEAP)


@pytest.mark.parametrize(
    "damaged",
    ["cards.csv", {"Crown": {"cost": 1}}, {"columns": ["a", "b"], "rows": [["x", [1]]]}, [], None],
)
def test_a_record_is_never_a_way_to_open_a_file(market, damaged):
    explorer.load(market).start(0).save(record := market.with_name("game.json"))
    data = json.loads(record.read_text())
    data["options"]["cards"] = damaged
    record.write_text(json.dumps(data))
    with pytest.raises(ValueError, match="card list is damaged"):
        explorer.read(record, market)


def test_the_learned_bots_key_follows_the_values_and_not_their_source(market, sheet):
    usual = fingerprint(explorer.load(market))
    changed = fingerprint(explorer.load(market, cards=CHEAP))
    edit(sheet, "Crown,6", "Crown,1")
    assert usual != changed == fingerprint(explorer.load(market))


def test_a_saved_bot_names_the_cell_that_has_changed(market, sheet, tmp_path):
    explorer.learn(explorer.load(market), 1, jobs=1).save(tmp_path / "bot.json")
    edit(sheet, "Crown,6", "Crown,1")
    with pytest.raises(ValueError, match=r"options: cards.Crown.cost was '6' and is now '1'\."):
        explorer.read_bot(tmp_path / "bot.json", market)


def test_a_list_outside_the_class_is_read_again_too(market, sheet):
    edit(market, "class Market", 'CARDS = explorer.card_list("cards.csv")\n\n\nclass Market')
    edit(
        market,
        '    cards = explorer.card_list("cards.csv")',
        "    cards = property(lambda _: CARDS)",
    )
    edit(market, "    presets", "    # presets")
    assert explorer.load(market).cards["Crown"].cost == 6
    edit(sheet, "Crown,6", "Crown,1")
    assert explorer.load(market).cards["Crown"].cost == 1


def test_a_class_that_uses_a_broken_sheet_at_once_is_told_why(market, sheet):
    edit(market, 'card_list("cards.csv")', 'card_list("cards.csv").where(count=2)')
    edit(sheet, "Crown,6", "Crown,six")
    with pytest.raises(ValueError, match=r"row 5 \(Crown\), column Cost"):
        explorer.load(market)


def test_a_rules_text_can_name_a_cell(market):
    edit(market, "must be paid for.", "costs up to {cards.Crown.cost}.")
    rules = explorer.load(market, cards=CHEAP).rules
    assert "A card costs up to 1." in [rule.text for rule in rules]


def test_check_passes(market):
    assert explorer.check(market, 2)
