"""The organiser's tool: threads and positions as people write them."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from explorer.cli import main
from explorer.games.battle_chase.organiser import Organiser
from explorer.games.battle_chase.pools import standings

SAMPLES = Path(__file__).parent / "battle-chase"
THREAD, POSITIONS = SAMPLES / "thread.txt", SAMPLES / "positions.txt"
RACE = {"A": 20, "B": 17, "C": 17, "D": 12, "E": 3}


def post(name, ticket):
    places = "".join(f"{n}位:{character}\n" for n, character in enumerate(ticket, 1))
    return f"【馬券】\n【HN】:{name}\n{places}"


def results(thread, positions=RACE, **more):
    return [(row.rank, row.name, row.dp) for row in standings(thread, positions, **more).rows]


def test_the_known_payouts():
    thread = post("x", "ABDC") + post("y", "ABCD") + post("z", "ACBD")
    assert results(thread) == [(1, "y", 10), (1, "z", 10), (3, "x", 7)]
    assert results(post("x", "ADCB"), RACE | {"D": 17}) == [(1, "x", 10)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_saved_thread(tmp_path, encoding, newline):
    path = tmp_path / "thread.txt"
    path.write_text(THREAD.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    assert results(path, POSITIONS) == [(1, "さくら", 10), (2, "たろう", 7)]
    assert [fault[:2] for fault in standings(path, POSITIONS).faults] == [(27, "かもめ")]


@pytest.mark.parametrize(
    "thread",
    [
        ">>12 " + post("x", "ABDC"),
        "【馬券】 【HN】:x 1位:A 2位:B 3位:D 4位:C",
        "【馬券】\n\n【ＨＮ】：　x\n\n１位：Ａ\n\n２位　：b\n３位：D \n４位：C\u200b",
        "12 :名無し:【馬券】\n【HN】x\n4位 C\n三位:D\n2位:B(本命)\n1位:A\n5位:E",
        "【馬券】です\nよろしく\n【HN】:x\n・1位:A、\n・2位:B、\n・3位:D、\n・4位:C",
        post("x", "ABDC") + "1位 は堅いと思う\n4位:自信なし\n",
        post("x", "ABDC").replace("位", "着"),
        post("x", "ABDC").replace("位:", "位→").replace("x\n", "x\n予想です\n"),
        "【馬券】は土曜まで\n" + post("x", "ABDC") + "1位は誰かな\n1位:Eだと思う\n",
        post("x", "ABDC") + "".join(f"> {line}\n" for line in post("x", "EDCB").splitlines()),
    ],
)
def test_a_post_as_people_type_it(thread):
    assert results(thread) == [(1, "x", 7)]
    assert standings(thread, RACE).faults == ()


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (post("y", "ABC"), "Line 8, y: the post lacks 4位."),
        (post("y", "ABC") + "chatter\n4位:D\n", "Line 8, y: the post lacks 4位."),
        (
            post("y", "") + "\n12 名前:w\n1位:A\n",
            "Line 8, y: the post lacks 1位, 2位, 3位 and 4位.",
        ),
        (post("", "ABCD"), "Line 8: the post lacks 【HN】."),
        (post("y", "ABCD")[5:], "Line 8, y: the post lacks 【馬券】."),
        (post("y", "ABAD"), "Line 12, y: A is named twice."),
        (post("y", "ABCZ"), "Line 13, y: 'Z' is not a character in this race."),
        (post("y", "ABCD") + "4位:E\n", "Line 14, y: 4位 is given twice."),
        (post("y" * 101, "ABCD"), "Line 8: the name is longer than 100 letters."),
        (post("Z", "ABCE"), "Line 8, Z: replaced by the same bettor's ticket on line 14."),
    ],
)
def test_a_faulty_post_is_reported_and_the_rest_count(bad, fault):
    thread = post("x", "ABDC") + "chatter\n" + bad + post("z", "ABCD")
    assert results(thread) == [(1, "z", 10), (2, "x", 7)]
    assert list(map(str, standings(thread, RACE).faults)) == [fault]


@pytest.mark.parametrize(
    ("positions", "counting"),
    [
        ("A:20\n\nB\t17\nC，１７\nD 12マス", "squares"),
        ("A: 0\nB: 3\nC: 3\nD: 8", "to go"),
        ("1位:A\n2位 B\n2位:C\n4位:D", "squares"),
        ("1位:A\n2位:B、C\n4位:D", "squares"),
        ("1着: A\n2着: B\n2着: C\n4着: D", "squares"),
        ("1位: A\n2位タイ: B\n同率2位 C\n4位: D", "squares"),
        ("1位: A\n2位: B, C (同着)\n4位: D", "squares"),
        ("1位: A\n2位: B・C\n4位: D", "squares"),
        ("Final results\n1. A\n2. B & C\n3. D", "squares"),
        ("Name,Square\nA,20\nB,17\nC,17\nD,12\nTotal,66", "squares"),
        ('"Place";"Name"\n1;"A"\n2;"B"\n2;"C"\n4;"D"', "squares"),
        ("名前\t残り\nA\t0\nB\t3\nC\t3\nD\t8", "squares"),
        ("1st: A\n2nd: B\n2nd: C\n4th: D", "to go"),
        ("A 1位\nB: 2位\nC 2位\nD 4位", "squares"),
    ],
)
def test_positions_as_people_type_them(positions, counting):
    places = standings(post("x", "ABCD"), positions, counting=counting).places
    assert places == (("A",), ("B", "C"), ("B", "C"), ("D",))


@pytest.mark.parametrize(
    ("positions", "words"),
    [
        ("A: 9\nB: 8\nC: 7", "There are 3"),
        ("A: 9\nB: 9\nC: 7\nD: 1", "A and B are level in front"),
        ("A: 9\nB: 8\nb: 7\nD: 1", "Line 3.*twice"),
        ("A: 9\nB: far\nC: 7\nD: 1", "Line 2.*its square"),
        ("A: 9\nB: 8,5\nC: 7\nD: 1", "Line 2.*its square"),
        ("A: 9\n2位: B\nC: 7\nD: 1", "Line 2.*not some of each"),
        ("1位: A\n2位: B\n4位: C\n5位: D", "Line 3.*nobody is 3rd"),
        ("race " * 13_000, "Line 1.*its square"),
        (RACE | {"E": "3"}, "whole number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_positions_name_the_cause(positions, words):
    with pytest.raises(ValueError, match=words):
        standings(post("x", "ABCD"), positions)


@pytest.mark.parametrize(
    ("thread", "words"),
    [("x" * (2**22 + 1), "4 MB"), ("【馬券】\n" * 20_001, "20,000"), ("thread.txt", "Path")],
    ids=["large", "many", "a name"],
)
def test_what_is_no_thread_is_refused(thread, words):
    with pytest.raises(ValueError, match=words):
        standings(thread, RACE)


def test_names_stay_text(tmp_path):
    panel = Organiser(post("=1+<b>1</b>", "ABCD") + post("<i>", "AB"), RACE)
    assert "=1+&lt;b&gt;1" in panel._sheet.html and "<i>" not in panel._sheet.html
    panel.standings.to_csv(tmp_path / "x.csv")
    assert "1,'=1+<b>1</b>,10," in (tmp_path / "x.csv").read_text(encoding="utf-8-sig")
    panel._positions.value = "A: 1"
    assert panel.standings is None and "There are 1" in panel._sheet.html
    panel.close()


@pytest.mark.parametrize(
    "between", ["\n12 名前:y 2009/04/03 20:31\nぼくの予想\n", "y wrote:\n", "[20:31] y ", "-----\n"]
)
def test_two_peoples_lines_never_join(between):
    result = standings(post("x", "") + between + post("", "ABCD").split("\n", 2)[2], RACE)
    assert result.rows == () and [fault.name for fault in result.faults] == ["x", ""]


def test_a_dot_may_be_part_of_one_name():
    names = ["ブルー・マーリン", "タイ", "C", "D・E"]
    positions = "".join(f"{n}位: {name}\n" for n, name in enumerate(names, 1))
    assert results(post("x", names), positions) == [(1, "x", 10)]
    assert standings(post("x", "ABCD"), positions).places == tuple((name,) for name in names)


def test_what_is_passed_over_is_listed():
    thread = "hello\nall\n" + post("x", "ABCD") + "A-B-C-D for me"
    panel = Organiser(thread, "Name,Square,Note\nA,4\nB,3\nC,2\nD,1")
    assert repr(panel.standings).splitlines()[-2:] == [
        "Passed over in the positions: the column 'Note'.",
        "Passed over as chatter: lines 1-2, 9.",
    ]
    assert "9: A-B-C-D for me" in panel._sheet.html
    panel.close()


def test_a_pool_saves_itself_and_a_replaced_thread_is_kept():
    panel = Organiser(counting="to go")
    panel._positions.value = "A: 0\nB: 3\nC: 3\nD: 8"
    panel._thread.value = post("x", "ABCD")
    panel._thread.value += post("y", "ABDC")
    panel._thread.value = post("z", "DCBA")
    again = Organiser()
    assert len(again._notice.offers) == 2
    again._act(*again._notice.offers[1][1:])
    assert [(row.name, row.dp) for row in again.standings.rows] == [("x", 10), ("y", 7)]
    panel.close()
    again.close()


def test_the_command(tmp_path):
    run = CliRunner().invoke(main, ["standings", str(THREAD), str(POSITIONS), "--to-go"])
    assert run.output.startswith("1st サケ; 2nd フグ;")
    run = CliRunner().invoke(main, ["standings", str(tmp_path / "none.txt"), str(POSITIONS)])
    assert run.exit_code == 1 and "Could not open" in run.output
