"""The function, the command and the panel's button; questions; and boards for slides."""

import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import explorer
from explorer import REFEREE, Scene
from explorer.cli import main
from explorer.coach.questions import Question
from explorer.drawing.picture import picture
from explorer.engine.play.table_position import TablePosition
from explorer.ui.handout import hand_out

RECORDS = Path(__file__).parents[2] / "formats" / "format-1"
KUHN = str(RECORDS / "kuhn.json")
SVG = "{http://www.w3.org/2000/svg}"


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words])


def data_of(path):
    text = Path(path).read_text(encoding="utf-8")
    return json.loads(re.search(r'id="offline-data">(.*?)</script>', text)[1])["data"]


def unpacked(pool, runs):
    return [x for start, n in zip(runs[::2], runs[1::2], strict=True) for x in pool[start:][:n]]


@pytest.mark.parametrize("name", explorer.catalogue())
def test_every_game_hands_out_its_log_and_boards_and_saves_as_svg(name, tmp_path):
    t = explorer.load(name).start(3)
    while t.actor is not None and len(t.history) < 8:
        t.play(explorer.bot_move(t))
    cursor = t.node
    explorer.export(t, tmp_path / "x.html", 0)
    explorer.export(t, tmp_path / "x.svg", 0)
    data, view = data_of(tmp_path / "x.html"), t.view(0)
    assert t.node is cursor
    events = [event for instant in data["instants"] for event in instant["events"]]
    assert events == [[event.rule, event.text] for event in view.log]
    board = "".join(unpacked(data["shapes"], data["instants"][-1]["board"]))
    assert re.sub(r"<rect[^>]*data-changed[^>]*>", "", board) == t.game.board(view).svg()
    words = [text.text for text in ElementTree.parse(tmp_path / "x.svg").iter(f"{SVG}text")]
    board = board.replace("▶", "►").replace("◀", "◄")
    assert words == [text.text for text in ElementTree.fromstring(board).iter(f"{SVG}text")]


def test_a_board_for_slides_has_a_size_and_only_plain_svg():
    scene = Scene(300, 200, "A & B")
    with scene.group(move="go"):
        scene.box((0, 0, 9, 9), "#ff000033", "transparent")
        scene.text(5, 5, "<b>\x07")
    root = ElementTree.fromstring(picture(scene).encode())
    assert (root.get("width"), root.get("height"), root[0].text) == ("600", "400", "A & B")
    group = root.find(f"{SVG}g")
    paints = [group[0].get(name) for name in ("fill", "fill-opacity", "stroke")]
    assert (group.attrib, paints, group[1].text) == ({}, ["#ff0000", "0.2", "none"], "<b>\ufffd")


def test_wide_letters_are_shrunk_to_fit():
    scene = Scene()
    scene.text(0, 0, "日本語の名前", 40, fit=60)  # six letters, each a full em wide
    size = float(ElementTree.fromstring(scene.svg()).find(f"{SVG}text").get("font-size"))
    assert 9.5 < size <= 10


def test_broad_latin_letters_are_shrunk_more_than_thin_ones():
    scene = Scene()
    for words in ("Mem", "Cin", "ill"):
        scene.text(0, 0, words, 40, fit=24)
    sizes = [float(t.get("font-size")) for t in ElementTree.fromstring(scene.svg())[1:]]
    assert sizes[0] < sizes[1] < sizes[2]
    assert sizes[0] * (0.863 + 0.615 + 0.974) <= 24  # the widths of M, e and m in DejaVu Sans


@pytest.mark.parametrize(
    ("note", "question"),
    [
        ("Predict: Who wins?", ("Who wins?", (), "")),
        ("predict:Who? Choices: Red | Blue | ANSWER: Red.", ("Who?", ("Red", "Blue"), "Red.")),
        ("Predict： Who?\nChoices:\nRed\nBlue\nAnswer： A\nB", ("Who?", ("Red", "Blue"), "A\nB")),
        ("Predict: Who? Answer: Red. Choices: Red | Blue", ("Who?", ("Red", "Blue"), "Red.")),
        (
            "Predict: Why? Answer: Two choices: bet or not.",
            ("Why?", (), "Two choices: bet or not."),
        ),
        ("Predict: Two choices: which? Answer: Bet.", ("Two choices: which?", (), "Bet.")),
        ("I predict: rain", None),
    ],
)
def test_questions_are_read_from_notes(note, question):
    assert Question.of(note) == question


@pytest.mark.parametrize(
    ("seat", "name"), [("1", "blue"), ("BLUE", "blue"), ("１", "blue"), ("Referee", "referee")]
)
def test_a_seat_is_a_number_or_a_name(seat, name, tmp_path):
    explorer.read(KUHN).save(tmp_path / "my game.json")
    result = run("export", tmp_path / "my game.json", "--seat", seat)
    assert f"seen by {name.capitalize()}" in result.output
    assert (tmp_path / f"my game-{name}.html").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([KUHN, "--seat", "2"], "Choose from: 0 (Red), 1 (Blue), spectator, referee"),
        ([KUHN, "--seat", "-3"], "no seat '-3'"),
        ([KUHN, "-o", "old.json"], "must end in .html"),
        ([KUHN, "-o", "nowhere/x.html"], "There is no folder nowhere"),
        ([KUHN, "-o", "old.html", "--chart", "odds"], "Unknown chart 'odds'. Choose from:"),
        ([KUHN, "-o", "x.svg", "--step", "99"], "There is no step 99"),
        ([KUHN, "-o", "old.html", "--step", "1"], "A hand-out has every step"),
        (["missing.json"], "Could not open missing.json"),
        (["old.html"], "not valid JSON"),
    ],
)
def test_bad_requests_name_their_cause_and_write_nothing(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.html").write_text("old")
    result = run("export", *words)
    assert (bool(result.exit_code), cause in result.output) == (True, True), result.output
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("old.html", "old")]


def test_a_game_too_long_is_refused_with_its_size(tmp_path):
    t = explorer.load("pig", goal=10**6).start(1)
    for _ in range(3000):
        t.play("roll")
    with pytest.raises(ValueError, match=r"has 3,001 steps, and a hand-out holds at most 3,000"):
        explorer.export(t, tmp_path / "x.html")


def test_a_students_game_is_exported_only_when_its_file_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "mine").exit_code == 0
    t = explorer.load("mine.py").start(1)
    t.play(t.legal()[0])
    t.save("game.json")
    assert "Unknown game 'mine'" in run("export", "game.json").output
    assert run("export", "game.json", "--game", "mine.py", "-o", "x.html").exit_code == 0
    assert data_of("x.html")["instants"][-1]["status"] == t.view(explorer.SPECTATOR).status


def test_the_command_draws_the_step_and_the_charts_asked_for(tmp_path):
    run("export", RECORDS / "boss.json", "--seat", "red", "--step", "2", "-o", tmp_path / "x.svg")
    t = explorer.read(RECORDS / "boss.json")
    t.jump(t.line()[2])
    assert (tmp_path / "x.svg").read_text(encoding="utf-8") == picture(t.game.board(t.view(0)))
    explorer.load("boss").start(1).save(tmp_path / "x.json")
    charts = ["--chart", "Is this the last round?", "--chart", "Hidden rewards"]
    run("export", tmp_path / "x.json", *charts, "-o", tmp_path / "x.html")
    data = data_of(tmp_path / "x.html")
    titles = [data["frames"][chart[0]]["title"] for chart in data["instants"][0]["charts"]]
    assert titles[:2] == ["When the game will end", "The hidden rewards, as Spectator knows them"]


def test_the_panel_exports_for_whoever_looks_and_asks_before_replacing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = explorer.explore("kuhn", seed=1, seen_by=1)
    panel.timeline.note("For the teacher", audience=REFEREE)
    explorer.export(panel.timeline, "kuhn-blue.html", "red")
    old = Path("kuhn-blue.html").read_bytes()
    panel._act("export")
    assert Path("kuhn-blue.html").read_bytes() == old
    panel._act(*panel._notice.offers[0][1:])
    explorer.export(panel.timeline, "same.html", "blue")
    assert Path("kuhn-blue.html").read_bytes() == Path("same.html").read_bytes()
    assert b"For the teacher" not in Path("same.html").read_bytes()
    panel.close()


def test_the_app_says_what_is_missing_before_it_starts(monkeypatch):
    assert "Choose from: boss" in run("app", "bos", "--no-browser").output
    monkeypatch.setitem(sys.modules, "voila", None)
    result = run("app", "--no-browser")
    assert (result.exit_code, 'pip install ".[app]"' in result.output) == (1, True)


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (RECORDS.parents[2] / "docs" / "handouts.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    notes = [note for instant in data_of("lesson.html")["instants"] for note in instant["notes"]]
    assert notes[0]["choices"] == ["Call", "Fold"]


def test_ten_times_the_length_takes_about_ten_times_the_work_and_room(monkeypatch):
    read, scores = [], TablePosition.scores
    monkeypatch.setattr(TablePosition, "scores", lambda self: read.append(1) or scores(self))
    t, costs = explorer.load("pig", goal=10_000).start(1), []
    empty = len(hand_out(t, 0).html)
    for length in (20, 200):
        while len(t.history) < length:
            t.play(explorer.bot_move(t))
        read.clear()
        costs.append((len(hand_out(t, 0).html) - empty, len(read)))
    assert all(long < 11 * short for short, long in zip(*costs, strict=True))
