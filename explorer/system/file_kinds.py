"""Telling the files that we write apart by what they hold, since many share a suffix."""

import json
import re
from collections.abc import Callable
from io import BytesIO

RECORD, TOUR, PUZZLES, ANSWERS = "a game record", "a tour", "puzzles", "a student's answers"
BOT, QUIZ, PARTS = "a learned bot", "a hosted quiz", "a parts sheet"
RESULTS, FIGURES, STANDINGS = "the results of many games", "cards' figures", "a pool's standings"
MARKS, PAYOFFS = "homework marks", "a saved payoff table"
PAGE, BOARD = "a page made by Rule Explorer", "a picture of a board"

_NAMED = {"learned bot": BOT, "hosted intro-quiz": QUIZ}
_FIELDS = {"steps": RECORD, "tour": TOUR, "puzzles": PUZZLES, "homework": ANSWERS}
# How the header of each table begins or ends, with commas between its cells.
_HEADERS = {
    RESULTS: r"^game,seed,(bots|game_a|finished),|,measure,value,low,high,games,seed,bots$",
    FIGURES: r"^card,price,verdict,",
    STANDINGS: r"^Rank,Name,DP,.*,Not counted$",
    MARKS: r"^Name,Total,Out of\b",
    PAYOFFS: r"^[^,]+ v\d+,.*,Best mix,Verdict\b",
}


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


def _of_json(data: bytes) -> str:
    try:
        top = json.loads(_text(data), strict=False)
    except (ValueError, RecursionError):
        return ""
    if isinstance(top, list):
        return PARTS * all(isinstance(row, dict) and "part_type" in row for row in top)
    if not isinstance(top, dict) or "format" not in top:
        return ""
    by_field = (kind for field, kind in _FIELDS.items() if field in top)
    return _NAMED.get(str(top.get("kind"))) or next(by_field, "")


def _of_header(header: str) -> str:
    return next((kind for kind, shape in _HEADERS.items() if re.search(shape, header)), "")


def _of_csv(data: bytes) -> str:
    header = _text(data).partition("\n")[0].strip()
    return _of_header(re.sub(r"[;\t]", ",", header).replace('"', ""))


def _of_workbook(data: bytes) -> str:
    import openpyxl

    try:
        (sheet,) = openpyxl.load_workbook(BytesIO(data), read_only=True).worksheets
        return _of_header(",".join(map(str, next(sheet.values))))
    except Exception:  # a second sheet is someone's own work, and damage raises many errors
        return ""


def _of_page(data: bytes) -> str:
    return PAGE * (b'<script type="application/json" id="offline-data">' in data)


def _of_picture(data: bytes) -> str:
    return BOARD * bool(re.search(rb'</title><rect width="[\d.]+" height="[\d.]+" rx="10"', data))


def _of_text(data: bytes) -> str:
    return PARTS * bool(re.match(r"\s*(大?部品:|部品定義)", _text(data)))


_READERS: dict[str, Callable[[bytes], str]] = {
    ".json": _of_json,
    ".csv": _of_csv,
    ".xlsx": _of_workbook,
    ".html": _of_page,
    ".htm": _of_page,
    ".svg": _of_picture,
    ".txt": _of_text,
}


def held_in(data: bytes, suffix: str) -> str:
    """What a file holds, in words. Empty for anything that is not known to be ours."""
    reader = _READERS.get(suffix.lower())
    return reader(data) if reader else ""
