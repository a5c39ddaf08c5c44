"""The import form: a JSON array of groups and parts."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from explorer.formats.json_text import parse_json
from explorer.formats.parts_sheets.rows import TOO_DEEP, PartRow, check_room
from explorer.text.wording import plain, quoted

OWN_FIELDS = {
    "group": ("title", "part_type", "children"),
    "part": ("title", "part_type", "description"),
}
STRING = r'"(?:[^"\\]++|\\.)*+"'
_dump = json.JSONEncoder(ensure_ascii=False).encode


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        twice = next(name for name, value in pairs if fields.pop(name, pairs) is pairs)
        title = quoted(dict(pairs).get("title", ""))
        raise ValueError(f"The entry {title} has {quoted(twice)} twice.")
    return fields


def _with_colons(text: str) -> str:
    """Wikis drop the colon after each name. A string that is followed by a value was a name."""
    token = re.compile(rf'({STRING})(\s+(?=["\[{{\w-]))?|".*', re.DOTALL)
    return token.sub(lambda m: f"{m[1]}:{m[2]}" if m[2] else m[0], text)


def _load(text: str, warnings: list[str]) -> Any:
    if re.search(r'"title"\s+"', text) and not re.search(r'"title"\s*:', text):
        warnings.append("The JSON had lost its colons, and was read as if it had them.")
        text = _with_colons(text)
    return parse_json(text, TOO_DEEP, object_pairs_hook=_object, strict=False)


def _row(entry: Any, depth: int) -> PartRow:
    if not isinstance(entry, dict):
        raise ValueError("is not an object with a title and a part_type")
    kind, title = plain(str(entry.get("part_type"))), entry.get("title")
    if not isinstance(title, str):
        raise ValueError('has no "title" text')
    if kind not in ("group", "part"):
        raise ValueError(f'({quoted(title)}) needs a "part_type" of "group" or "part"')
    description = None
    if kind == "part":
        description = "" if entry.get("description") is None else entry["description"]
        if not isinstance(description, str):
            raise ValueError(f'({quoted(title)}) has a "description" that is not text')
        if entry.get("children"):
            raise ValueError(f'({quoted(title)}) is a part, yet has "children"')
    elif not isinstance(entry.get("children"), list):
        raise ValueError(f'({quoted(title)}) is a group, yet has no list of "children"')
    others = {name: value for name, value in entry.items() if name not in OWN_FIELDS[kind]}
    return PartRow(depth, title, description, extra=_dump(others)[1:-1] if others else "")


def _rows(top: Any) -> list[PartRow]:
    rows: list[PartRow] = []
    open_groups: list[tuple[str, Iterator[tuple[int, Any]]]] = [
        ("", enumerate(top if isinstance(top, list) else [top], 1))
    ]
    while open_groups:
        group, entries = open_groups[-1]
        for number, entry in entries:
            check_room(len(rows), depth := len(open_groups) - 1)
            try:
                rows.append(row := _row(entry, depth))
                f"{row.title}{row.description}{row.extra}".encode()
            except ValueError as error:
                fault = "holds half of a letter" if isinstance(error, UnicodeError) else error
                within = f" of the group {quoted(group)}" if depth else ""
                raise ValueError(f"Entry {number}{within} {fault}.") from None
            if row.is_group:
                open_groups.append((row.title, enumerate(entry["children"], 1)))
                break
        else:
            open_groups.pop()
    return rows


def read_json(text: str, warnings: list[str]) -> list[PartRow]:
    check_room(text.count('"part_type"') - 1, 0)
    try:
        return _rows(_load(text, warnings))
    except RecursionError:  # in a field of the user's own
        raise ValueError(TOO_DEEP) from None


def write_json(rows: Sequence[PartRow]) -> str:
    """A line for each group or part."""
    lines = ["["]
    for row, after in zip(rows, [*(row.depth for row in rows[1:]), -1], strict=False):
        kind = "group" if row.is_group else "part"
        line = f'{"  " * (row.depth + 1)}{{"title": {_dump(row.title)}, "part_type": "{kind}", '
        line += f"{row.extra}, " if row.extra else ""
        if after > row.depth:
            lines.append(f'{line}"children": [')
            continue
        last = '"children": []' if row.is_group else f'"description": {_dump(row.description)}'
        lines.append(f"{line}{last}}}")
        lines += [f"{'  ' * level}]}}" for level in range(row.depth, max(after, 0), -1)]
        lines[-1] += "," * (after >= 0)
    return "\n".join([*lines, "]\n"])
