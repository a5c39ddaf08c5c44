"""The submission form: an outline with a dash for each level, then each part's description."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from explorer.formats.parts_sheets.rows import MAX_ROWS, PartRow, check_room, count_parts
from explorer.text.wording import counted, plain, quoted

GROUP, PART, DEFINITIONS = "大部品", "部品", "部品定義"
DASHES, GAP = "-－‐‑−–—―ーｰ", r"[^\S\n]"
START = rf"^(?P<dashes>[{DASHES} \t\u3000\xa0]*+)(?P<kind>{GROUP}|{PART})"
HEAD = re.compile(
    rf"{START}{GAP}*+[:：](?P<title>.*)|^{GAP}*+{DEFINITIONS}{GAP}*+$",
    re.MULTILINE,
)
# A wiki page shows the form without its colons.
BARE_HEAD = re.compile(HEAD.pattern.replace(f"{GAP}*+[:：]", f"(?:{GAP}|$)"), re.MULTILINE)
SECTION = re.compile(rf"^{GAP}*+(?:(提出書式)|インポート用定義データ){GAP}*+$", re.MULTILINE)
FIGURE = re.compile(r"(?:(?<![A-Za-z])([RＲ][DＤ])|評価値)\s*([:：]?)\s*(\d[\d,，]{0,11})$")
BROKEN_FIGURE = re.compile(r"(?:\s[RＲ][DＤ]|評価値)\s*+[:：]")
CONTROL = re.compile(r"[\x00-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
ESCAPED = '\\"'


class Head(NamedTuple):
    """A line that starts a group, a part or the definitions, and the text up to the next."""

    line: int
    depth: int
    kind: str
    title: str
    body: str


def _escaped(text: str) -> str:
    """Text that would not read back is written as a backslash and a JSON string."""
    string = json.dumps(text, ensure_ascii=False)
    return "\\" + CONTROL.sub(lambda m: f"\\u{ord(m[0]):04x}", string)


def _unescaped(text: str) -> str:
    if text.startswith(ESCAPED):
        try:
            literal: str = json.loads(text[1:])
            literal.encode()
        except ValueError:
            return text
        return literal
    return text


def one_line(title: str) -> str:
    awkward = title != title.strip() or title.startswith(ESCAPED) or CONTROL.search(title)
    return _escaped(title) if awkward else title


def _group_title(title: str) -> str:
    awkward = FIGURE.search(title[-40:]) or BROKEN_FIGURE.search(f" {title}")
    return _escaped(title) if awkward else one_line(title)


def _description_lines(description: str) -> Iterator[str]:
    lines = description.split("\n") if description else []
    for number, line in enumerate(lines):
        lost = line != line.rstrip() or (not line and number in (0, len(lines) - 1))
        misread = line.startswith(ESCAPED) or HEAD.match(line) or SECTION.match(line)
        yield _escaped(line) if lost or misread or CONTROL.search(line) else line


def write_form(rows: Sequence[PartRow]) -> str:
    lines = [
        f"{'-' * row.depth}{GROUP}: {_group_title(row.title)} RD:{row.rd} 評価値:{row.rating}"
        if row.is_group
        else f"{'-' * row.depth}{PART}: {one_line(row.title)}"
        for row in rows
    ]
    if not rows or any(not row.depth and not row.is_group for row in rows):
        lines += ["", DEFINITIONS]  # or a part outside every group would read as a definition
    for row in rows:
        if row.description is not None:
            lines += ["", f"{PART}: {one_line(row.title)}", *_description_lines(row.description)]
    return "\n".join(lines) + "\n"


def is_form(text: str) -> bool:
    return PART in text and bool(HEAD.search(text) or BARE_HEAD.search(text))


def _heads(text: str, warnings: list[str]) -> list[Head]:
    start, end = 0, len(text)
    for section in SECTION.finditer(text):  # a whole wiki page holds the form as one section
        if not section[1]:
            end = section.start()
            break
        start = start or section.end()
    line, text = text.count("\n", 0, start) + 1, text[start:end]
    coloned = any(match["kind"] for match in HEAD.finditer(text))
    double_spaced = not re.search(rf"\S{GAP}*+\n{GAP}*+\S", text)
    heads: list[Head] = []
    at = 0
    matches = list(islice((HEAD if coloned else BARE_HEAD).finditer(text), 2 * MAX_ROWS + 3))
    check_room(len(matches) // 2 - 1, 0)  # a part has two lines
    check_room(
        sum(match["kind"] == GROUP or "-" in (match["dashes"] or "") for match in matches) - 1, 0
    )
    for match, following in pairwise([*matches, None]):
        assert match
        if not heads and (before := text[: match.start()].strip()):
            warnings.append(f"The text before the sheet was left out: {quoted(before)}.")
        line, at = line + text.count("\n", at, match.start()), match.start()
        body = text[match.end() : following.start() if following else None]
        depth = sum(map((match["dashes"] or "").count, DASHES))
        title = (match["title"] or "").strip()
        body = body.replace("\n\n", "\n") if double_spaced else body
        heads.append(Head(line, depth, match["kind"] or DEFINITIONS, title, body))
    if not heads:
        raise ValueError(f"Its 提出書式 section has no {GROUP} line.")
    return heads


def _figures(text: str) -> tuple[str, dict[str, int]]:
    """A group's title, and the figures stated after it."""
    stated: dict[str, int] = {}
    while match := FIGURE.search(text, max(0, len(text) - 40)):
        name = "RD" if match[1] else "rating"
        if name in stated or not (match[2] or stated or name == "rating"):
            break
        stated[name] = int(re.sub("[,，]", "", match[3]))
        text = text[: match.start()].rstrip()
    if not text.startswith(ESCAPED) and BROKEN_FIGURE.search(f" {text}"):
        raise ValueError(f"Write the figures of {quoted(text)} as in RD:8 評価値:5.")
    return text, stated


def _outline_row(head: Head, rows: list[PartRow]) -> tuple[PartRow, dict[str, int]]:
    check_room(len(rows), head.depth)
    deepest = rows[-1].depth + rows[-1].is_group if rows else 0
    if head.depth > deepest:
        dashes = f"{head.depth} dash{'es' * (head.depth > 1)}"
        raise ValueError(f"{quoted(head.title)} has {dashes}, but no group is open at that level.")
    if head.kind == PART:
        return PartRow(head.depth, _unescaped(head.title), ""), {}
    title, stated = _figures(head.title)
    return PartRow(head.depth, _unescaped(title)), stated


def _description(body: str) -> str:
    text = body.rstrip()
    first = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    return "\n".join(_unescaped(line.rstrip()) for line in text[first:].split("\n"))


def _describe(
    parts: list[tuple[Head, PartRow]], definitions: list[Head], warnings: list[str]
) -> None:
    """Parts that share a title take its definitions in order, or share a single one."""
    places: dict[str, list[tuple[Head, PartRow]]] = defaultdict(list)
    for head, row in parts:
        places[row.title].append((head, row))
    given: dict[str, list[Head]] = defaultdict(list)
    spellings: dict[str, list[str]] = defaultdict(list)
    for head in definitions:
        if (title := _unescaped(head.title)) not in places:
            for known in () if spellings else places:
                spellings[plain(known)].append(known)
            if len(alike := spellings[plain(title)]) != 1:
                raise ValueError(f"Line {head.line} defines {quoted(title)}, not in the outline.")
            title = alike[0]
        given[title].append(head)
    for title, named in places.items():
        heads = given[title]
        if not heads:
            warnings.append(f"Line {named[0][0].line}: {quoted(title)} has no definition.")
        elif len(heads) not in (1, len(named)):
            raise ValueError(
                f"Line {heads[-1].line}: {quoted(title)} has {len(heads)} definitions, "
                f"but the outline has {counted(len(named), 'part')} of that name."
            )
        texts = [_description(head.body) for head in heads]
        for (_, row), text in zip(named, cycle(texts), strict=False):
            row.description = text


def read_form(text: str, warnings: list[str]) -> list[PartRow]:
    heads = _heads(text, warnings)
    divider = next((head.line for head in heads if head.kind == DEFINITIONS), 0)
    outline: list[tuple[Head, PartRow, dict[str, int]]] = []
    rows: list[PartRow] = []
    definitions: list[Head] = []
    defining = False
    for head in heads:
        if head.kind == PART and not head.depth and head.line > divider:
            definitions.append(head)
            defining = True
            continue
        if head.body.strip():
            line = head.line + head.body.count("\n", 0, len(head.body) - len(head.body.lstrip()))
            stray = quoted(head.body.strip().partition("\n")[0])
            raise ValueError(f"Line {line}: {stray} is no group, part or description.")
        if defining and head.depth:
            raise ValueError(f"Line {head.line}: a line of the outline is among the descriptions.")
        if head.kind != DEFINITIONS:
            try:
                row, stated = _outline_row(head, rows)
            except ValueError as error:
                raise ValueError(f"Line {head.line}: {error}") from None
            rows.append(row)
            outline.append((head, row, stated))
            defining = False
    count_parts(rows)
    for head, row, stated in outline:
        for name, figure in reversed(stated.items()):
            if figure != (real := row.rd if name == "RD" else row.rating):
                warnings.append(
                    f"Line {head.line}: {quoted(row.title)} states {name} {figure}, "
                    f"but its parts give {real}."
                )
    _describe([(head, row) for head, row, _ in outline if not row.is_group], definitions, warnings)
    return rows
