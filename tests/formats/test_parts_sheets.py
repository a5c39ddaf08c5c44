"""Parts sheets: both forms, their figures, their limits and the command."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer
from explorer.cli import main
from explorer.formats.parts_sheets.rows import rating_of

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)
FORM = """大部品: 灯台 RD:3 評価値:2
-部品: 塔
-大部品: 灯室 RD:2 評価値:1
--部品: レンズ
--部品: 光源
-大部品: 倉庫 RD:0 評価値:0

部品: 塔
石造り。
高さは30メートル。

部品: レンズ
光を集める。

二段落目。

部品: 光源
油で燃える。
"""


def part(title, description=""):
    return {"title": title, "part_type": "part", "description": description}


def group(title, *children):
    return {"title": title, "part_type": "group", "children": list(children)}


TREE = [
    group(
        "灯台",
        part("塔", "石造り。\n高さは30メートル。"),
        group("灯室", part("レンズ", "光を集める。\n\n二段落目。"), part("光源", "油で燃える。")),
        group("倉庫"),
    )
]
JSON = json.dumps(TREE, ensure_ascii=False, indent=2)


def tree_of(text):
    return json.loads(explorer.parse_parts(text).to_json())


def test_ratings_begin_where_the_sheet_says():
    starts = [1, 2, 3, 4, 6, 8, 12, 18, 26, 39, 58, 87]
    assert [rating_of(rd) for rd in starts] == list(range(12))
    assert [rating_of(rd - 1) for rd in starts] == [0, *range(11)]
    assert rating_of(7600) == 22


def test_each_form_converts_to_the_other():
    assert explorer.parse_parts(JSON).to_text() == FORM
    assert tree_of(FORM) == TREE
    assert explorer.parse_parts(FORM).warnings == []


def test_other_json_fields_are_kept():
    tree = [group("g", part("p") | {"expanded": False, "id": [1]}) | {"description": "d"}]
    assert tree_of(json.dumps(tree)) == tree


@pytest.mark.parametrize(
    "data",
    [
        FORM.replace("\n", "\r\n").encode("cp932"),
        FORM.encode("euc_jp"),
        FORM.encode("utf-16"),
        JSON.encode("utf-8-sig"),
        JSON.encode("cp932"),
        FORM.replace("RD:3", "ＲＤ：３").replace(": ", "：\u3000").replace("-", "－").encode(),
        FORM.replace("\n", "\n\n").encode(),
        FORM.replace("\n", " \t\n").encode(),
        FORM.replace(":", " ").encode(),
        FORM.replace(" RD:3 評価値:2", "").encode(),
        f"部品構造\n部品: 塔\n提出書式\n{FORM}\nインポート用定義データ\n{JSON}".encode(),
        f"```json\n{JSON}\n```\n".encode(),
        f"```\n{FORM}```".encode(),
    ],
    ids=range(13),
)
def test_a_sheet_as_people_save_it(data, tmp_path):
    (tmp_path / "sheet").write_bytes(data)
    sheet = explorer.read_parts(tmp_path / "sheet")
    assert (json.loads(sheet.to_json()), sheet.warnings) == (TREE, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (FORM.replace("RD:2", "RD:9"), "Line 3: '灯室' states RD 9, but its parts give 2."),
        (FORM.replace("値:2", "値:７"), "Line 1: '灯台' states rating 7, but its parts give 2."),
        (f"[下書き]\n{FORM}", "The text before the sheet was left out: '[下書き]'."),
        (JSON.replace(":", ""), "The JSON had lost its colons, and was read as if it had them."),
    ],
    ids=["rd", "rating", "heading", "colons"],
)
def test_what_looks_wrong_is_a_warning(text, warning):
    assert (tree_of(text), explorer.parse_parts(text).warnings) == (TREE, [warning])


def test_a_missing_definition_is_a_warning():
    sheet = explorer.parse_parts(FORM[: FORM.rindex("部品: 光源")])
    assert sheet.warnings == ["Line 5: '光源' has no definition."]


def test_parts_of_one_name_may_share_a_definition():
    assert tree_of("大部品: g\n-部品: a\n-部品: a\n部品: Ａ\nx") == [
        group("g", part("a", "x"), part("a", "x"))
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "is empty"),
        ("hello", "neither"),
        (FORM.replace("--部品: レンズ", "---部品: レンズ"), "Line 4: 'レンズ' has 3 dashes"),
        (FORM.replace("-部品: 塔", "-部品: 塔\n-部晶: 扉"), "Line 3: '-部晶: 扉' is no group"),
        (FORM.replace("RD:2", "RD:two"), "Line 3: Write the figures"),
        (FORM + "部品: 扉\n木製。", "Line 19 defines '扉'"),
        (FORM + "部品: 塔\n木製。", "Line 19: '塔' has 2 definitions"),
        (FORM + "-部品: 扉", "Line 19: a line of the outline"),
        (JSON[:200], "truncated"),
        (JSON.replace('",', '"', 1), "line 4, column 5"),
        (JSON.replace('"part"', '"prat"'), "Entry 1 of the group '灯台' .'塔'. needs"),
        ('[{"title": "a", "title": "b"}]', "'title' twice"),
        (json.dumps([part("p") | {"children": [part("q")]}]), "is a part, yet has"),
        (json.dumps([part("\ud800")]), "half of a letter"),
    ],
    ids=range(14),
)
def test_a_bad_sheet_names_the_place_and_the_cause(text, words):
    with pytest.raises(ValueError, match=words):
        explorer.parse_parts(text)


def nested(depth):
    """One part under this many groups, in both forms."""
    opening = '{"title": "g", "part_type": "group", "children": ['
    lines = [f"{'-' * level}大部品: g" for level in range(min(depth, 300))]
    form = "\n".join([*lines, f"{'-' * depth}部品: p", "部品: p"])
    return f"[{opening * depth}{json.dumps(part('p'))}{']}' * depth}]", form


def test_the_deepest_sheet_reads_writes_and_draws():
    one, other = map(explorer.parse_parts, nested(200))
    assert one == other == explorer.parse_parts(one.to_json())
    assert [row.rd for row in one.groups] == [1] * 200
    assert "and 51 more rows" in one.svg()


@pytest.mark.parametrize("depth", [201, 50_000])
def test_deeper_nesting_is_refused(depth):
    for text in nested(depth):
        with pytest.raises(ValueError, match="limit of 200 levels"):
            explorer.parse_parts(text)


def test_too_large_a_sheet_is_refused():
    with pytest.raises(ValueError, match="limit of 16 MB"):
        explorer.parse_parts(" " * (16 * 2**20 + 1))
    with pytest.raises(ValueError, match="limit of 100,000"):
        explorer.parse_parts("大部品: g\n" * 100_001)


PIECES = [
    *("部品", "大部品: ", "部品:", "部品定義", "提出書式", "インポート用定義データ", "評価値："),
    *(" RD:3", "RD", "\n\n", '\\"a"', "<b>", "$$"),
    *'5-ー\n\r \u3000\\"[aＡ\x00\x85\u2028\ufeff',
]
texts = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(max_size=6)
trees = st.lists(
    st.recursive(
        st.builds(part, texts, texts),
        lambda inner: st.builds(lambda t, c: group(t, *c), texts, st.lists(inner, max_size=3)),
        max_leaves=5,
    ),
    max_size=3,
)


@QUICK
@given(trees)
def test_writing_then_reading_gives_the_same_sheet(tree):
    sheet = explorer.parse_parts(json.dumps(tree))
    again = explorer.parse_parts(sheet.to_text())
    assert (again, again.warnings) == (sheet, [])
    assert json.loads(again.to_json()) == tree
    assert explorer.parse_parts(sheet.to_json()) == sheet
    assert len(sheet.outline().splitlines()) == len(sheet.groups)
    ElementTree.fromstring(sheet.svg())


@QUICK
@given(st.sampled_from([FORM, JSON]), st.integers(0, 100), st.integers(0, 30), texts)
def test_a_damaged_sheet_is_refused_or_reads_back(text, percent, length, junk):
    at = len(text) * percent // 100
    try:
        sheet = explorer.parse_parts(text[:at] + junk + text[at + length :])
    except ValueError as error:
        assert str(error).startswith("Could not read the text. ")
    else:
        assert explorer.parse_parts(sheet.to_text()) == sheet


def test_the_drawing_keeps_text_as_text():
    sheet = explorer.parse_parts("<i>\n大部品: <b>g</b> RD:1\n-部品: &\n部品: &\n<script>")
    drawn = [node.text for node in ElementTree.fromstring(sheet._repr_html_()).iter()]
    assert {"<b>g</b>", "RD 1 · rating 0", "&", "<script>"} <= set(drawn)


@pytest.mark.parametrize("name", explorer.catalogue())
def test_any_rulebook_is_a_sheet(name, tmp_path):
    game, sheet = explorer.load(name), explorer.rulebook_parts(name)
    assert all(
        any(p.title == r.id and r.text in p.description for p in sheet.parts) for r in game.rules
    )
    assert sheet.groups[0].rd == 1 + len(game.rules) + len(vars(game.options))
    for path in (tmp_path / "s.json", tmp_path / "s.txt"):
        sheet.save(path)
        assert explorer.read_parts(path) == sheet


def test_the_command_prints_the_outline_and_converts(tmp_path):
    def run(*flags):
        return CliRunner().invoke(main, ["parts", str(tmp_path / "s"), *flags])

    assert (run().exit_code, "Could not open" in run().stderr) == (1, True)
    (tmp_path / "s").write_bytes(FORM.replace("RD:3", "RD:4").encode("cp932"))
    assert run().stdout == "灯台  RD 3  rating 2\n  灯室  RD 2  rating 1\n  倉庫  RD 0  rating 0\n"
    assert run().stderr == "Warning: Line 1: '灯台' states RD 4, but its parts give 3.\n"
    assert json.loads(run("--to", "json").stdout) == TREE
    assert run("--to", "text").stdout == FORM
