"""Files as people save them read like clean ones, and the rest are refused by name."""

import csv
import io

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.cli import main
from explorer.formats.tables import csv_bytes, decode_table, parse_table, xlsx_bytes
from explorer.formats.text import decode_text
from explorer.games.intro_quiz import new_quiz

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jp"]
TABLE = [["", "Cost", "Foot"], ["Foot", "100", "1.5"], ["Horse", "200", "2.5"]]
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def cells(table):
    return [row.cells for row in table.rows]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["歩兵,弓兵\n1,2", "【馬券】\n1位：たろう"])
def test_each_encoding_gives_the_same_text(text, encoding):
    assert decode_text(text.replace("\n", "\r\n").encode(encoding), "x", 10**6) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Arme,Épée,Fléau,Bâton", "cp1252"),
        ("x\nRock’s,1", "cp1252"),
        ("병종,보병,궁수,기병", "cp949"),
    ],
)
def test_what_excel_saves_in_other_languages(text, encoding):
    assert decode_text(text.encode(encoding), "x", 999) == text


def test_the_whole_file_decides_its_encoding():
    text = "a,b\n" * 60_000 + "Épée,Fléau"
    assert decode_text(text.encode("cp1252"), "x", 10**6).endswith("Épée,Fléau")


def test_every_reader_takes_an_encoding(tmp_path):
    def saved(text):
        (path := tmp_path / f"{len(text)}.txt").write_bytes(text.encode("gbk"))
        return path

    table = saved(",步兵,骑兵\n步兵,0,-1\n骑兵,1,0")
    assert explorer.payoffs(table, encoding="gbk").mix == {"步兵": 0, "骑兵": 1}
    assert new_quiz(saved("song,work\n骑兵,Sky"), ["A"], encoding="gbk").ask() == "骑兵"
    thread = saved("【馬券】\n【HN】:骑兵\n1位:A\n2位:B\n3位:C\n4位:D")
    words = ["standings", str(thread), str(saved("A:4\nB:3\nC:2\nD:1")), "--encoding", "gbk"]
    assert "骑兵 wins" in CliRunner().invoke(main, words).output
    with pytest.raises(ValueError, match="Unknown encoding 'klingon'"):
        explorer.solve(table, encoding="klingon")
    with pytest.raises(ValueError, match=r"not ascii text.*line 1"):
        explorer.read_parts(table, encoding="ascii")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("部品の名前\n".encode() + b"\x88\x9f", "Save it as UTF-8, or give its encoding"),
        ("部品の名前".encode()[:-1], "cut short"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0", "not a text file"),
        (b"a,b\0\nc,d", "not a text file"),
    ],
)
def test_other_bytes_are_never_misread(data, words):
    with pytest.raises(ValueError, match=words):
        decode_text(data, "x", 999)


@pytest.mark.parametrize(
    "text",
    [
        ",Cost,Foot\nFoot,100,1.5\nHorse,200,2.5",
        "\tCost\tFoot\r\nFoot\t100\t1.5\r\nHorse\t200\t2.5\r\n",
        "sep=;\n;Cost;Foot\nFoot;100;1.5\nHorse;200;2.5",
        "Units, second draft\n\n;Cost;Foot\nFoot;100;1.5\n;;\nHorse;200;2.5\n\n",
        'Units,,,,\n,,Cost,Foot,\n,"Foot", 100 ,1.5,\n,Horse,200,2.5,',
        "，Cost，Foot\nFoot，100，1.5\nHorse，200，2.5",
    ],
)
def test_a_table_reads_the_same_however_it_is_laid_out(text):
    assert cells(parse_table(text)) == TABLE


def test_decimal_commas_stay_in_their_cells_and_rows_keep_their_lines():
    assert parse_table('T\n\na;1,5;2,5\n"b\nc";3,5;4,5\nd;1;2').rows == [
        (3, ["a", "1,5", "2,5"]),
        (4, ["b\nc", "3,5", "4,5"]),
        (6, ["d", "1", "2"]),
    ]


def test_a_header_of_one_name_is_not_a_title():
    assert cells(parse_table("Title\n,A\nx,1")) == [["", "A"], ["x", "1"]]


def test_a_workbook_reads_as_it_is_shown():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet()
    for row in (["Units"], [], [None, "Foot"], ["Foot", 1.3], ["Horse", 200.0]):
        sheet.append(row)
    sheet["B4"].number_format = "0%"
    book.save(out)
    rows, passed_over, _ = decode_table(out.getvalue(), "x")
    assert rows == [(3, ["", "Foot"]), (4, ["Foot", "130%"]), (5, ["Horse", "200"])]
    assert passed_over == ["the sheet 'Sheet'", "line 1, 'Units'"]


def workbook(values, formatted=()):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for place, value in {"A1": "song", "B1": "work", **values}.items():
        book.active[place] = value
    for place in formatted:
        book.active[place].number_format = "0.00"
    book.save(out)
    return out.getvalue()


def test_far_off_formats_are_no_cells():
    data = workbook({"A2": "x"}, ["XFD1", "XFD2", "A1048576", "XFD1048576"])
    assert decode_table(data, "x")[:2] == ([(1, ["song", "work"]), (2, ["x"])], [])


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"A3": '="Night "&"Tram"'}, "row 3 has formulas with no stored values"),
        ({"A20005": "Last Call"}, "line 20,005, past the limit of 20,000 lines"),
        ({"XFD2": "x"}, "line 2: more than 256 columns"),
    ],
)
def test_no_cell_of_a_workbook_is_dropped(values, words):
    with pytest.raises(ValueError, match=words):
        decode_table(workbook(values), "x")


def test_a_quoted_cell_may_span_lines():
    text = 'song,work,note\nx,y,"one, two\nthree, four"\nz,w'
    assert [row[-1] for row in cells(parse_table(text))] == ["note", "one, two\nthree, four", "w"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n,,\n", "empty"),
        (b'a,b\n"c,d\ne,f\n', "line 2: a quotation mark is never closed"),
        (b'a\tb\n"c\td\ne\tf\nThe 12" Mix\tg', "line 2: a quotation mark"),
        (b'a\tb\n"c\td\nMix 12"\tg', "line 2: a quotation mark"),
        (b"a," * 300, "more than 256 columns"),
        (b"a,b\n" * 20_001, "limit of 20,000 lines"),
        (b"a" * (4 * 2**20 + 1), "limit of 4 MB"),
        (b"PK\x03\x04junk", "not a readable .xlsx"),
    ],
    ids=["empty", "quote", "two quotes", "closed quotes", "wide", "long", "large", "book"],
)
def test_bad_tables_are_refused(data, words):
    with pytest.raises(ValueError, match=words):
        decode_table(data, "x")


def test_a_formula_stays_text_and_reads_back():
    rows = [["=1+1", "@x", "'=y"], ["-a", -2, "b"]]
    assert csv_bytes(rows).decode("utf-8-sig").split() == ["'=1+1,'@x,''=y", "'-a,-2,b"]
    assert openpyxl.load_workbook(io.BytesIO(xlsx_bytes(rows))).active["A1"].data_type == "s"
    for data in (csv_bytes(rows), xlsx_bytes(rows)):
        assert cells(decode_table(data, "x")) == [["=1+1", "@x", "'=y"], ["-a", "-2", "b"]]


@QUICK
@given(st.sampled_from([csv_bytes(TABLE), xlsx_bytes(TABLE)]), st.data())
def test_a_damaged_table_reads_or_gets_an_error_with_its_name(whole, data):
    at = data.draw(st.integers(0, len(whole)))
    damaged = (
        whole[:at] + data.draw(st.binary(max_size=6)) + whole[at + data.draw(st.integers(0, 9)) :]
    )
    try:
        assert all(row.cells for row in decode_table(damaged, "units").rows)
    except ValueError as error:
        assert str(error).startswith("units")


def test_a_simulation_s_sheet_keeps_names_as_text(tmp_path):
    def bot(view, rng):
        return view.random_move(rng)

    bot.__name__ = "=2+2"
    cards = {"=Rome": [1, 2, "gun"], "Kyoto": [1, 2, 3]}
    game = explorer.load("boss", players=2, turn_limit=2)
    explorer.sweep(game, {"cards": [cards]}, 2, bot, jobs=1).to_csv(tmp_path / "sweep.csv")
    explorer.simulate("kuhn", 2, bot, jobs=1).to_csv(tmp_path / "games.csv")
    for name, count in (("sweep.csv", 2), ("games.csv", 1)):
        row = list(csv.reader(io.StringIO((tmp_path / name).read_text(encoding="utf-8"))))[1]
        assert [cell[:2] for cell in row if "=" in cell] == ["'="] * count
