"""Reading a question list: a row for each work that used a song."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from explorer import counted
from explorer.formats.tables import Row, Table, passed_over_text
from explorer.games.intro_quiz.host.dates import day_comes_first, read_date
from explorer.games.intro_quiz.songs import Song, Work, sounds_of
from explorer.parsing import plain, quoted

MAX_CELL, MAX_WORKS = 500, 100


def _key(text: str) -> str:
    return re.sub(r"[\s_\-・]", "", plain(text))


def _spellings(names: Mapping[str, str]) -> dict[str, str]:
    return {_key(word): name for name, words in names.items() for word in (name, *words.split())}


COLUMNS = _spellings(
    {
        "song": "song-title track question 曲 曲名 楽曲 楽曲名 問題",
        "work": "answer 作品 作品名 正解 答え 解答",
        "title": "タイトル",
        "kind": "type category use 種別 区分 種類 用途",
        "date": "year 年 初出 初出年 日付 放送年 発売日",
        "reading": "readings alias aliases kana 読み よみ 読み方 よみがな ふりがな フリガナ 別名",
        "excepted": "except excluded 除外",
        "artist": "singer 歌手 歌手名 アーティスト",
        "difficulty": "level 難易度",
        "list": "lists リスト",
        "topical": "news ニュース",
    }
)
KIND_NAMES = _spellings(
    {
        "anime theme": "anime op ed アニメ アニメ主題歌 アニメOP アニメED",
        "game theme": "game ゲーム ゲーム主題歌 ゲームOP ゲームED",
        "radio": "ラジオ",
        "anime insert": "アニメ挿入歌",
        "game insert": "ゲーム挿入歌",
        "tokusatsu": "特撮",
        "image song": "im イメージソング",
        "arrangement": "ar original アレンジ アレンジ元",
        "other": "その他 rhythm-game 音ゲー 音ゲーカバー",
    }
)
LEVELS = _spellings(
    {"easy": "易 低 簡単 やさしい", "normal": "medium 中 並 普通", "hard": "難 高 難しい"}
)
FLAGS = _spellings({"yes": "y true 1 ○ 〇 ◯ ✓ はい 除外 ニュース", "no": "n false 0 いいえ"})
LIST_NAMES = _spellings({"normal": "通常 通常リスト", "all-genres": "オールジャンル"})
SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0)!)")
COUNT = r"[0-9][0-9,.]*(?: ?(?:songs?|works?|questions?|rows?|[曲件問]|作品))?"
TOTAL_WORD = r"(?:grand |sub)?totals?(?: songs)?|sum|count|[合小総]?計|曲数|全"
TOTAL = re.compile(rf"(?:{TOTAL_WORD})[: ]*(?:{COUNT}(?: {COUNT})*)?")


class QuestionList(NamedTuple):
    songs: list[Song]
    warnings: list[str]


def _one_of(what: str, text: str, names: Mapping[str, str]) -> str:
    if (key := _key(text)) and key not in names:
        choices = ", ".join(dict.fromkeys(names.values()))
        raise ValueError(f"{quoted(text)} is no {what}. Choose from: {choices}.")
    return names.get(key, "")


def _several(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[/／|｜;；、\n]", text) if part.strip()]


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, cell in enumerate(header.cells):
        if (name := COLUMNS.get(_key(cell))) and columns.setdefault(name, place) != place:
            raise ValueError(f"Two columns give the {name}.")
    if "title" in columns and (free := [name for name in ("work", "song") if name not in columns]):
        columns[free[0]] = columns.pop("title")
    return columns


def _song(cells: Mapping[str, str], day_first: bool | None) -> Song:
    """The song of one row, with that row's work alone."""
    if long := [name for name, text in cells.items() if len(text) > MAX_CELL]:
        raise ValueError(f"The {long[0]} is longer than the limit of {MAX_CELL} characters.")
    if broken := [name for name, text in cells.items() if SHEET_ERROR.fullmatch(text)]:
        raise ValueError(f"The {broken[0]} is a spreadsheet's error, {cells[broken[0]]}.")
    if not cells["work"]:
        raise ValueError(f"{quoted(cells['song']) if cells['song'] else 'It'} has no work.")
    work = Work(
        cells["work"],
        _one_of("kind of work", cells["kind"], KIND_NAMES) or "anime theme",
        read_date(cells["date"], day_first),
        tuple(_several(cells["reading"])),
        _one_of("answer to excepted", cells["excepted"], FLAGS) == "yes",
    )
    return Song(
        cells["song"],
        (work,),
        cells["artist"],
        _one_of("difficulty", cells["difficulty"], LEVELS),
        tuple(LIST_NAMES.get(_key(name), name) for name in _several(cells["list"])),
        _one_of("answer to topical", cells["topical"], FLAGS) == "yes",
    )


def _joined(song: Song, more: Song) -> Song:
    if song.difficulty and more.difficulty and song.difficulty != more.difficulty:
        raise ValueError(f"{quoted(song.name)} is both {song.difficulty} and {more.difficulty}.")
    if len(song.works) >= MAX_WORKS:
        raise ValueError(f"{quoted(song.name)} has more than the limit of {MAX_WORKS} works.")
    return song._replace(
        works=tuple(dict.fromkeys(song.works + more.works)),
        difficulty=song.difficulty or more.difficulty,
        lists=tuple(dict.fromkeys(song.lists + more.lists)),
        topical=song.topical or more.topical,
    )


def _needs_reading(songs: Iterable[Song]) -> list[str]:
    return [
        work.name
        for song in songs
        for work in song.accepted
        if not work.readings and re.search("[一-鿿]", "".join(sounds_of(work.name)[:3]))
    ]


def _is_total(row: Row, rows_above: int) -> bool:
    """Such as `Total, 12`, or that number alone. A song called Total has a work with a name."""
    text = plain(" ".join(row.cells))
    return len(text) < 100 and (
        bool(TOTAL.fullmatch(text)) or (not row.cells[0] and text == str(rows_above))
    )


def read_questions(table: Table, name: str) -> QuestionList:
    """The songs of a table. A ValueError names the line and the cause."""
    songs: dict[tuple[str, str], Song] = {}
    lines: dict[tuple[str, str], int] = {}
    rows, passed_over = table.rows, list(table.passed_over)
    row, key, columns = rows[0], ("", ""), dict[str, int]()
    try:
        for row in rows[:10]:
            if {"song", "work"} <= (columns := _columns(row)).keys():
                break
        else:
            row = rows[0]
            raise ValueError("The header needs a song (曲名) and a work (作品名) column.")
        header, top = row, rows.index(row)
        passed_over += map(str, rows[:top])
        body, dated = rows[top + 1 :], columns.get("date", len(header.cells))
        day_first = day_comes_first(cell for row in body for cell in row.cells[dated : dated + 1])
        for above, row in enumerate(body):
            if row.cells == header.cells or _is_total(row, above if row is body[-1] else -1):
                passed_over.append(str(row))
                continue
            if len(row.cells) > len(header.cells):
                raise ValueError("It has more cells than the header. Is a comma left unquoted?")
            cells = dict.fromkeys(COLUMNS.values(), "")
            cells |= {what: row.cells[at] for what, at in columns.items() if at < len(row.cells)}
            song = _song(cells, day_first)
            if not song.name and not songs:
                raise ValueError("It names no song.")
            if song.name and (song.artist or plain(song.name) != key[0]):
                key = (plain(song.name), plain(song.artist))
            songs[key] = _joined(songs[key], song) if key in songs else song
            lines.setdefault(key, row.line)
    except ValueError as error:
        raise ValueError(f"{name}, line {row.line}: {error}") from None
    if not songs:
        raise ValueError(f"{name} has a header, but no songs.")
    for key, song in songs.items():
        if not song.accepted:
            raise ValueError(f"{name}, line {lines[key]}: {quoted(song.name)} has no right answer.")
    warnings = [passed_over_text(passed_over)] if passed_over else []
    heads = [quoted(cell) if cell else f"column {at + 1}" for at, cell in enumerate(header.cells)]
    if unused := [head for at, head in enumerate(heads) if at not in columns.values()]:
        warnings.append(f"These columns are not used: {', '.join(unused)}.")
    if unread := _needs_reading(songs.values()):
        warnings.append(
            f"An answer in kana can't match {counted(len(unread), 'work')} with kanji and no "
            f"reading, such as {quoted(unread[0])}."
        )
    return QuestionList(list(songs.values()), warnings)
