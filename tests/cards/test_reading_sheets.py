"""Sheets as people save them, and the errors in them."""

import openpyxl
import pandas
import pytest

import explorer
from explorer import Card, card_list
from tests.cards.market import SHEET, edit


def test_rules_read_names_in_order_and_columns_by_their_plain_names(market):
    cards = explorer.load(market).cards
    assert list(cards) == ["Penny", "Hut", "St. Ives-by-Sea", "Crown"]
    assert cards.columns == ("cost", "count", "victory_points", "text", "notes")
    crown = cards[Card("Crown")]
    assert (crown.name, crown.cost, crown["Victory points"]) == ("Crown", 6, 5)
    assert type(crown.cost) is int and crown.text == "+3 coins" and cards["Hut"].text == ""
    with pytest.raises(AttributeError, match="can't change the cost of Crown"):
        crown.cost = 1
    with pytest.raises(ValueError, match=r"cards.csv, row 5 \(Crown\), has no column 'price'"):
        _ = crown.price
    with pytest.raises(KeyError, match=r"no card 'Crwn'\. Did you mean 'Crown'"):
        cards["Crwn"]


def test_a_row_reads_like_a_dictionary_but_its_columns_come_first():
    row = card_list("name,items,class\nBag,3,Gear\n")["Bag"]
    assert (row.items, row["class"], row.get("cost", 0)) == (3, "Gear", 0)
    assert dict(row) == {"name": "Bag", "items": 3, "class": "Gear"}


def test_counts_build_decks():
    cards = card_list("name,kind,copies,start,back\nA,x,2,0,Red\nB,y,0,1,Red\nC,x,1,1.5,Blue\n")
    assert cards.deck() == [Card("A", "Red"), Card("A", "Red"), Card("C", "Blue")]
    assert cards.where(kind="x").deck(1, back="") == [Card("A"), Card("C")]
    with pytest.raises(ValueError, match=r"row 4 \(C\), column start: 1.5 can't be a number of"):
        cards.deck("start")
    with pytest.raises(ValueError, match="at most 100,000 cards"):
        card_list("name,count\nA,99999999999\n").deck()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "", "-"], [1, 0, 0]),
        (["1,5", "2", "-0,25"], [1.5, 2, -0.25]),
        (["３", "+2", "−1"], [3, 2, -1]),
        (["$3", "$1,200.50", "$4.00"], [3, 1200.5, 4]),
        (["50%", "5%", "0%"], [50, 5, 0]),
        (["TRUE", "false", ""], [True, False, False]),
        (["2/3", "1/1", "007"], ["2/3", "1/1", "007"]),
        (["2G", "1R", "3"], ["2G", "1R", "3"]),
    ],
)
def test_a_column_holds_what_its_cells_mean(cells, values):
    rows = "".join(f"c{n};{cell};x\n" for n, cell in enumerate(cells))
    read = [row.value for row in card_list(f"name;value;other\n{rows}").values()]
    assert read == values and list(map(type, read)) == list(map(type, values))


def test_no_is_false_and_still_text():
    yes, no = (row.rare for row in card_list("name,rare\nA,yes\nB,no\n").values())
    assert yes and not no and (yes, no) == ("yes", "no")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Crown,6", "hut,6", "row 5, column Name: 'hut' is already the name in row 3"),
        ("Crown,6", "Crown,six", r'row 5 \(Crown\), column Cost: "six" is not a number'),
        ("Crown,6", "Crown,6 coins", r"row 5 \(Crown\), column Cost"),
        ("Crown,6", "Crown,#REF!", r"row 5 \(Crown\), column Cost"),
        ("Crown,6", ",6", "row 5, column Name is empty"),
        ("2,5,+3 coins,", "2", r"row 5 \(Crown\), column Victory points is missing"),
        ("Crown,6", "Treasures,,,,,\nCrown,6", r"row 5 \(Treasures\), column Cost is empty"),
        ("+3 coins,", "Gain 3, then, draw", r"row 5 \(Crown\), column 7: 'draw' has no heading"),
        ("Count", "cost", "row 1, column 3: 'cost' is also the heading of column 2"),
        ("Count", "", "row 1, column 3 has no heading"),
        (SHEET.partition("\n")[0], "", "row 2.* holds numbers"),
        (SHEET.partition("\n")[2], "", "headings but no cards"),
    ],
)
def test_an_error_names_its_row_and_column(market, sheet, old, new, message):
    edit(sheet, old, new)
    with pytest.raises(ValueError, match=f"cards.csv.*{message}"):
        explorer.load(market)


def test_a_column_of_ranks_can_be_declared_text():
    ranks = "name,rank\nTwo,2\nThree,3\nKing,K\n"
    with pytest.raises(ValueError, match='text="rank"'):
        card_list(ranks)
    assert [row.rank for row in card_list(ranks, text="Rank").values()] == ["2", "3", "K"]


def test_titles_remarks_and_totals_are_no_cards():
    dressed = f"Market,draft 3\n\n{SHEET}# not yet priced\nTotal,11,8,8\n"
    assert card_list(dressed.replace("Hut", "# Homes\nHut")) == card_list(SHEET)


def test_a_japanese_sheet_from_excel(tmp_path):
    (tmp_path / "札.csv").write_bytes("名前,コスト,枚数\r\n炎の竜,７,2\r\n".encode("cp932"))
    cards = card_list(tmp_path / "札.csv")
    assert cards["炎の竜"].コスト == 7 and cards.deck() == [Card("炎の竜")] * 2


def test_a_data_frame_with_its_names_in_a_column_or_in_the_index(sheet):
    frame = pandas.read_csv(sheet)
    assert card_list(frame) == card_list(frame.set_index("Name")) == card_list(sheet)
    small = pandas.DataFrame({"name": ["A", "B"], "rate": [1.125, None], "big": [1000, 2]})
    assert [row.rate for row in card_list(small).values()] == [1.125, 0]


def test_a_workbooks_cards_are_found_whichever_sheet_was_open(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Winner"])
    for title, row in (("Units", ["Knight", 3]), ("Spells", ["Zap", 1])):
        book.create_sheet(title).append(["Name", "Cost"])
        book[title].append(row)
    book.active = 2
    book.save(path := tmp_path / "cards.xlsx")
    assert list(card_list(path)) == ["Knight"] and list(card_list(path, sheet="spells")) == ["Zap"]
    with pytest.raises(ValueError, match="Choose from: Sheet, Units, Spells"):
        card_list(path, sheet="Items")


def test_a_last_row_with_no_name_is_totals_only_if_it_adds_up():
    sheet = "name,cost,text\nMill,2,wheat\nInn,3.5,\n"
    assert list(card_list(f"{sheet},5.5,\n")) == ["Mill", "Inn"]
    for row in (",4,", ",5.5,ale"):
        with pytest.raises(ValueError, match="row 4, column name is empty"):
            card_list(f"{sheet}{row}\n")
