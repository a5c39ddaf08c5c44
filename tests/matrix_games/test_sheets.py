"""Tables as people save them, and exported sheets."""

import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from explorer.api.payoffs import payoffs
from explorer.formats.payoffs.writing import sheet_bytes, sheet_text
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.shipped import SHIPPED

pytestmark = pytest.mark.filterwarnings("ignore:.*(Passed over|percentages too)")

CLEAN = """\
,Cost,Infantry,Archers,Cavalry
Infantry,100,100,130,50
Archers,150,65,100,150
Cavalry,200,200,85,100
"""
MIX = approx([69 / 233, 60 / 233, 104 / 233])
WIDE = str.maketrans("0123456789%G", "０１２３４５６７８９％Ｇ")
JAPANESE = """\
ユニット表

,コスト,歩兵,弓兵,騎兵
歩兵,100G,100%,130%,50%
弓兵,150G,65%,100%,150%
騎兵,200G,200%,85%,100%
""".translate(WIDE)
SAVED = {
    "clean": CLEAN.encode(),
    "mark and title": ("Our units\n\n" + CLEAN.replace("\n", "\r\n,,,,\r\n")).encode("utf-8-sig"),
    "shift-jis": JAPANESE.encode("cp932"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "no corner": CLEAN[1:].encode(),
    "spaces": CLEAN.replace(",", "  ").encode(),
    "one percentage": CLEAN.replace("130", "130%")
    .replace("Archers,150", "Archers,150 gold")
    .encode(),
    "note and total": (CLEAN + "Total,450,365,315,300\nSource: our play tests\n").encode(),
    "decimal commas": b"Unit;Price (G);Infantry;Archers;Cavalry\nInfantry;1.000;1;1,3;0,5\n"
    b"Archers;1.500;0,65;1;1,5\nCavalry;2 000;2;0,85;1\n",
    "other order, cost row": b"x,vs cavalry,vs infantry,vs archers\nCost,200,100,150\n"
    b"Infantry,50,100,130\nArchers,150,65,100\nCavalry,100,200,85\n",
    "names last": b"Cavalry,Archers,Infantry,Cost,Unit\n50,130,100,100,Infantry\n"
    b"150,100,65,150,Archers\n100,85,200,200,Cavalry\n",
    "two headers": ("Unit,,Strength against\n" + CLEAN).encode(),
    "row of units": CLEAN.replace("Cavalry\n", "Cavalry\n,gold,%,%,%\n").encode(),
    "remarks": CLEAN.replace("Cavalry\n", "Cavalry,Remarks\n").replace(",50", ",50,cheap").encode(),
    "markdown": "\n".join(
        f"| {line.replace(',', ' | ')} |"
        for line in CLEAN.replace("Cavalry\n", "Cavalry\n---,---,---,---,---\n").splitlines()
    ).encode(),
}


def cells(text, **how):
    return payoffs(text, **how).to_frame().to_numpy().tolist()


@pytest.mark.parametrize("kind", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(kind, tmp_path):
    (tmp_path / "units.csv").write_bytes(SAVED[kind])
    assert list(payoffs(tmp_path / "units.csv").mix.values()) == MIX


def test_a_workbook_with_percent_formats(tmp_path):
    book = openpyxl.Workbook()
    book.active["B1"] = "Our units"
    for i, line in enumerate(CLEAN.splitlines()):
        for j, text in enumerate(line.split(",")):
            cell = book.active.cell(i + 3, j + 2, int(text) if text.isdigit() else text)
            if i and j > 1:
                cell.value, cell.number_format = cell.value / 100, "0%"
    book.save(tmp_path / "units.xlsx")
    assert (
        repr(payoffs(tmp_path / "units.xlsx")).splitlines()[1:]
        == (repr(payoffs("units")).splitlines()[1:])
    )


def test_python_data():
    frame = pd.read_csv(io.StringIO(CLEAN), index_col=0)
    for data in (frame, frame.reset_index(), frame.to_dict("index")):
        assert list(payoffs(data).mix.values()) == MIX
    rows = {name: row[1:] for name, row in zip(frame.index, frame.to_numpy(), strict=True)}
    table = payoffs(rows, model="per-gold", costs=[100, 150, 200])
    assert list(table.mix.values()) == MIX and list(table.mix) == list(rows)
    assert cells(pd.DataFrame([[1, 2, 3], [4, 5, 6]])) == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("−2", -2), ("▲２", -2), ("(2)", -2), ("+2", 2), ("2-", -2), ("-$1,234.50", -1234.5),
        ("1.234,5 €", 1234.5), ("1'234", 1234), ("1,234,567", 1234567), ("0,125", 0.125),
        ("1.125", 1.125), (".5", 0.5), ("1,5E-3", 0.0015), ("1/4", 0.25), ("½", 0.5),
        ("\u200b7\u00a0pts", 7),
    ],
)  # fmt: skip
def test_numbers_as_people_write_them(text, number):
    assert cells(f"x\ta\tb\nr\t{text}\t1\ns\t0\t0\n")[0][0] == number


def test_other_cells_or_an_option_settle_a_thousands_mark():
    assert cells("1,234;0.5\n1;2\n")[0] == [1234, 0.5]
    assert cells("1,234;0,5\n1;2\n")[0] == [1.234, 0.5]
    assert cells("1,234;5\n1;2\n", decimal=",")[0] == [1.234, 5]
    assert cells("1,234;5\n1;2\n", decimal=".")[0] == [1234, 5]


@pytest.mark.parametrize(
    "text",
    [
        ",C,D\nC,(3, 3),(0, 5)\nD,(5, 0),(1, 1)",
        ";C;D\nC;3, 3;0, 5\nD;5, 0;1, 1",
        "\tC\tD\nC\t3/3\t0/5\nD\t5/0\t1/1",
        "general\tC\tD\nC\t3,3\t0,5\nD\t5,0\t1,1",
        "symmetric,C,D\nC,3,0\nD,5,1",
    ],
)
def test_a_payoff_for_each_side(text):
    assert repr(payoffs(text).equilibria()) == "[<100% D against 100% D: 1 and 1>]"
    assert cells(text) == [[3, 0], [5, 1]]


def test_options_may_be_numbers():
    assert list(payoffs("Bid,1,2\n1,0,-1\n2,1,0").mix.items()) == [("1", 0), ("2", 1)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("65", ""), r"Row 3 \(Archers\), column Infantry is empty"),
        (CLEAN.replace(",85,100", ",85"), r"Row 4 \(Cavalry\), column Cavalry is empty"),
        (CLEAN.replace(",200,200,85,100", ""), r"Row 4 \(Cavalry\), column \w+ is empty"),
        (CLEAN.replace("65", "65,1"), r"Row 3 \(Archers\), column 6.* one cell too many"),
        (CLEAN.replace("130", "130,1"), r"Row 2 \(Infantry\), column 6.* one cell too many"),
        (CLEAN.replace("130", "13O"), r'Row 2 \(Infantry\), column Archers: "13O" is not a number'),
        (CLEAN.replace("130", "2k"), "not a number"),
        (CLEAN.replace("130", "1½"), "not a number"),
        (CLEAN.replace("130", "1 3"), "not a number"),
        (CLEAN.replace("130", "NaN"), "not a number"),
        (CLEAN.replace("130", "1e999"), "not a finite number"),
        (CLEAN.replace("130", '"1,234"'), "column Archers.* could be 1234 or 1.234"),
        (CLEAN.replace("130", "1.300"), "could be 1300 or 1.3"),
        (CLEAN.replace("130", "130%").replace("65", "65G"), "another unit"),
        (CLEAN.replace("\nArchers", "\nArcher"), 'row "Archer" has no column'),
        (CLEAN.replace("\nArchers", "\n"), "Row 3, column 1 is empty"),
        (CLEAN.replace("\nArchers", "\nInfantry"), "there twice"),
        (";a;b\nx;130%;1.3\ny;50%;1", "could be 1.3% or 130%"),
        (";C;D\nC;3,3;0,5\nD;5,0;1,1", r"Row 2 \(C\), column C.* a payoff for each side"),
        (";C;D\nC;(3, 3);0\nD;(5, 0);(1, 1)", r"Row 2 \(C\), column D.* not a pair"),
        ("1,2,3\n4,5\n7,8,9", r"Row 2 \(B\), column C is empty"),
        ("1,x,3\n4,5,6", r"Row 1 \(A\), column B.* not a number"),
        (",2,3\n4,5,6", r"Row 1 \(A\), column A is empty"),
        ("a,b,c\n", "no payoffs"),
        ("\n\n", "empty"),
        ("1,2\n" * 201, "limit is 200"),
        ("1,2\n" * 2_000_000, "larger than the limit"),
        ("plain v2,a\na,1", "newer version"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_cell_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        payoffs(text)


@pytest.mark.parametrize("name", SHIPPED)
def test_an_export_and_the_editors_text_read_back(name, tmp_path):
    table = payoffs(name)
    for suffix in ("csv", "xlsx"):
        table.save(tmp_path / f"x.{suffix}")
    for source in (tmp_path / "x.csv", tmp_path / "x.xlsx", sheet_text(SHIPPED[name])):
        assert payoffs(source).to_frame().equals(table.to_frame())
        assert payoffs(source).equilibria() == table.equilibria()


def test_a_name_like_a_formula_stays_text(tmp_path):
    table = payoffs({"=1+1": [(1.125, 200), (0, 0)], 'a;"b': [(0, 0), (1, 2)]})
    table.save(tmp_path / "x.xlsx")
    table.save(tmp_path / "x.csv")
    sheet = openpyxl.load_workbook(tmp_path / "x.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["B1"].data_type) == ("=1+1", "s", "s")
    assert "\n'=1+1," in (tmp_path / "x.csv").read_text()
    for source in (tmp_path / "x.csv", tmp_path / "x.xlsx", sheet_text(table._sheet)):
        assert payoffs(source).to_frame().equals(table.to_frame())


def test_the_first_versions_export_still_opens():
    path = Path(__file__).parent / "units-v1.csv"
    assert payoffs(path).share_ranges()["Infantry"] == approx((327 / 1055, 1))


def test_a_save_replaces_only_an_earlier_export(tmp_path):
    table, book, own = payoffs("units"), tmp_path / "book.xlsx", tmp_path / "own.csv"
    for _ in range(2):
        table.save(book)
    payoffs(book, costs={"Cavalry": 250}).save(book)
    assert payoffs(book).price_ranges()["Cavalry"].price == 250
    noted = openpyxl.load_workbook(book)
    noted.create_sheet("Notes")["A1"] = "Riders felt too strong."
    noted.save(book)
    own.write_text(CLEAN)
    for source, path, words in ((table, book, "the sheet 'Notes'"), (payoffs(own), own, "own.csv")):
        before = path.read_bytes()
        with pytest.raises(ValueError, match=words):
            source.change(model="plain").save(path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    "name", ["Mean", "Rank", "Mana", "Cost per unit", "Verdict", "v Ash", "Cost", "1"]
)
def test_an_export_keeps_every_option_whatever_its_name(name, tmp_path):
    for columns in ((name, "Ash", "Elm"), (name, "x", "y")):
        rows = (name if name == "Cost" else "Oak", "Ash", "Elm")
        numbers = np.array([[1.0, 7, 2], [2, 3, 9], [3, 8, 1]])
        sheet = Sheet("x", rows, columns, numbers, costs=np.array([3.0, 1, 2]))
        (tmp_path / "x.csv").write_bytes(sheet_bytes(sheet, ".csv"))
        frame = payoffs(tmp_path / "x.csv").to_frame()
        assert (tuple(frame.index), tuple(frame.columns)) == (rows, columns)
        assert frame.to_numpy().tolist() == sheet.ours.tolist()
