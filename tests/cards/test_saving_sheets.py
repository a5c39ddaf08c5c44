"""Saving cells changes those cells and nothing else."""

import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from explorer import card_list
from explorer.formats.card_sheets import saving
from tests.cards.market import SHEET, edit

ODD = 'Draft 3;;\r\n\r\n;名前;コスト;text\r\n;"炎;竜"; 1,5 ;"two\nlines"\r\n;髙橋;"2";\r\n;骨;$3'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_csv_keeps_every_other_byte(tmp_path, encoding):
    (path := tmp_path / "cards.txt").write_bytes(ODD.encode(encoding))
    cells = {
        "炎;竜": {"コスト": -2.25},
        "髙橋": {"コスト": 4},
        "骨": {"コスト": 5, "text": 'a;"b"'},
    }
    saved = card_list(path).with_cells(cells).save()
    wanted = ODD.replace("1,5", "-2,25").replace('"2"', '"4"').replace("$3", '$5;"a;""b"""')
    assert path.read_bytes() == wanted.encode(encoding)
    assert saved["炎;竜"].コスト == -2.25 and not saved.changes


def test_text_that_looks_like_a_formula_stays_text(sheet):
    card_list(sheet).with_cells({"Hut": {"text": "=1+1"}}).save()
    assert "Hut,2,2,1,'=1+1,too" in sheet.read_text() and card_list(sheet)["Hut"].text == "=1+1"


def test_edits_made_elsewhere_meanwhile_are_kept_and_a_clash_saves_nothing(sheet):
    cards = card_list(sheet)
    edit(sheet, "Penny,0", "Farthing,0,1,0,,\nPenny,1")
    before = sheet.read_text()
    with pytest.raises(ValueError, match=r"row 3 \(Penny\), column cost has been changed to 1"):
        saving.save_cells(cards, {"Crown": {"cost": 5}, "Penny": {"cost": 2}})
    assert sheet.read_text() == before
    saving.save_cells(cards, {"Crown": {"cost": 5}})
    assert sheet.read_text() == before.replace("Crown,6", "Crown,5")


def test_what_the_file_cannot_hold_is_refused(tmp_path, sheet, monkeypatch):
    (path := tmp_path / "old.csv").write_bytes(data := ODD.encode("cp932"))
    with pytest.raises(ValueError, match="cp932, which has no '🐉'"):
        card_list(path).with_cells({"骨": {"text": "🐉"}}).save()
    assert path.read_bytes() == data
    with pytest.raises(ValueError, match="not read from a file"):
        card_list(SHEET).with_cells({"Hut": {"cost": 1}}).save()
    monkeypatch.setattr(saving, "PACKAGE", tmp_path.resolve())
    with pytest.raises(ValueError, match="comes with Rule Explorer"):
        card_list(sheet).with_cells({"Hut": {"cost": 1}}).save()


@pytest.fixture
def workbook(tmp_path):
    """With a formula's stored value and a picture, both of which openpyxl would drop."""
    book = openpyxl.Workbook()
    book.active.append(["Sum", "=SUM(Cards!C:C)"])
    cards = book.create_sheet("Cards")
    cards.append([None, "Name", "Cost", "Odds", "Text", "Double"])
    cards.append([None, "Hut", 2, 0.5, None, 4])
    cards.append([None, "Crown", 6, 0.25, "Shiny", "=C3*2"])
    cards["C3"].font = Font(bold=True)
    cards["D2"].number_format = cards["D3"].number_format = "0%"
    book.save(plain := tmp_path / "plain.xlsx")
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(tmp_path / "cards.xlsx", "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            new.writestr(name, xml.replace(b"*2</f><v></v>", b"*2</f><v>12</v>"))
        new.writestr("xl/media/image1.png", b"a picture")
    return tmp_path / "cards.xlsx"


def parts(path):
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist()}


def test_a_workbook_keeps_its_other_sheets_formulas_styles_and_pictures(workbook):
    before = parts(workbook)
    cells = {"Crown": {"cost": 5, "odds": 30}, "Hut": {"text": "=A1 <&>"}}
    with pytest.warns(UserWarning, match="formulas under Double keep their old values"):
        card_list(workbook).with_cells(cells).save()
    touched = {name for name, data in parts(workbook).items() if data != before.pop(name)}
    assert not before and touched <= {"xl/worksheets/sheet2.xml", "xl/workbook.xml"}
    book = openpyxl.load_workbook(workbook)
    cards = book["Cards"]
    assert [cell.value for cell in cards[3]] == [None, "Crown", 5, 0.3, "Shiny", "=C3*2"]
    assert cards["C3"].font.bold and book.calculation.fullCalcOnLoad
    assert (cards["E2"].value, cards["E2"].data_type) == ("=A1 <&>", "s")


def test_a_formula_is_never_replaced(workbook):
    before = workbook.read_bytes()
    with pytest.raises(ValueError, match=r"row 3 \(Crown\), column double holds a formula"):
        card_list(workbook).with_cells({"Crown": {"cost": 1, "double": 2}}).save()
    assert workbook.read_bytes() == before
