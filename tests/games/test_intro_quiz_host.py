"""Hosting a real quiz: the question list, the entries, the file and the panel."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.formats.tables import xlsx_bytes
from explorer.games.intro_quiz import host_quiz, new_quiz, read_quiz
from explorer.games.intro_quiz.host.quiz import Quiz
from explorer.games.intro_quiz.host.record import parse_record, record_text
from explorer.system.autosave import saves

ROOT = Path(__file__).parents[2]
SONGS = ROOT / "tests" / "games" / "intro-quiz-songs.csv"
TEXT = SONGS.read_text(encoding="utf-8")
STORED = ROOT / "tests" / "formats" / "hosted-quiz-1.json"
AOI, REN, MIO = PLAYERS = ("あおい", "蓮", "Mio")
QUICK = settings(max_examples=80, derandomize=True, deadline=None, database=None)


def hosted(**options):
    return new_quiz(SONGS, PLAYERS, **options)


def ruled(quiz, *rulings):
    """One question, with each (player, right) in the order of pushing."""
    quiz.ask("紙の彗星")
    for player, right in rulings:
        quiz.push(player)
        quiz.overrule(player, right)
    quiz.reveal()


def test_a_question_is_judged_scored_and_shown():
    quiz = hosted()
    assert quiz.ask() == "紙の彗星"
    for player in ("アオイ", REN, "ｍｉｏ"):
        quiz.push(player)
    assert quiz.answer(REN, "ﾎｼｿﾞﾗ") == (True, "星空郵便局")
    assert not quiz.answer(AOI, "さいえん").right
    assert set(quiz.scores.values()) == {0}
    assert quiz.reveal() == "星空郵便局"
    assert quiz.scores == {AOI: -2, REN: 1, MIO: -1}  # Mio pushed and never answered


def test_titles_of_the_list_follow_the_priority():
    titles = {song.name: song.title for song in hosted().night.songs}
    assert titles["潮と雷"] == "潮騒タクティクス"
    assert titles["走れカブ"] == "菜園レンジャー"
    assert titles["ふくろうのワルツ"] == "真夜中のティーポット"
    assert titles["苔の洞窟（ジャズ版）"] == "こいしクエスト"


def test_round_one_opens_with_the_topical_song_and_keeps_to_themes():
    quiz, asked = new_quiz(players=PLAYERS), []
    quiz.load(SONGS, shuffle=1)
    for _ in range(7):
        asked.append(quiz.ask())
        quiz.reveal()
    assert asked[0] == "紙の彗星"
    assert len(set(asked)) == 7
    assert not {"ふくろうのワルツ", "鋼のハート"} & set(asked)
    with pytest.raises(ValueError, match="No song is left"):
        quiz.ask()


def test_a_late_overrule_can_reopen_a_round():
    quiz = hosted(questions=2)
    ruled(quiz, (AOI, True), (REN, True))
    ruled(quiz)
    assert quiz.winner == AOI
    quiz.overrule(REN, False, question=1)
    quiz.overrule(AOI, False, question=1)
    assert quiz.winner == MIO
    quiz.correct(REN, 1)
    assert (quiz.winner, quiz.status) == (None, "蓮 and Mio tie for first, so questions go on.")
    ruled(quiz, (REN, True))
    assert (quiz.winner, quiz.place) == (REN, "round 1, extension 1")


def test_an_extension_counts_only_while_there_was_a_tie_to_break(tmp_path):
    quiz = hosted(questions=2)
    ruled(quiz, (AOI, True))
    ruled(quiz, (REN, True))
    ruled(quiz, (REN, True), (AOI, False))
    assert quiz.scores == {REN: 4, AOI: 1, MIO: 0}
    quiz.overrule(REN, False, question=2)
    assert (quiz.scores, quiz.winner) == ({AOI: 2, MIO: 0, REN: -2}, AOI)
    assert quiz.status.startswith("Question 3 does not count")
    quiz.save(tmp_path / "q.json")
    assert read_quiz(tmp_path / "q.json").scores == quiz.scores
    quiz.leave(AOI)  # the tie that was played off is still a tie
    quiz.overrule(REN, True, question=2)
    assert quiz.scores == {REN: 4, MIO: 0}


def test_a_skipped_song_is_announced():
    songs = "song,work,kind\nOne,A\nTwo,B,radio\nThree,C\nFour,D"
    panel = host_quiz(songs, PLAYERS)
    screen, crib = panel._surfaces["screen"], panel._surfaces["crib"]
    panel._act("ask")
    assert "kipped" not in screen.html
    panel._act("discard")
    assert "The last song is skipped" in screen.html
    panel._act("ask")
    assert "Skipped: 1 song" in screen.html and "Two" in crib.html and "Two" not in screen.html
    panel._act("reveal")
    panel._act("ask")
    assert "kipped" not in screen.html
    panel.close()


def test_the_right_to_choose_slides_and_comes_round_again():
    quiz, choosers = hosted(questions=1), []
    for _ in range(4):
        ruled(quiz, (MIO, True))
        choosers.append((quiz.chooser, quiz.status))
        quiz.choose()
    assert [name for name, _ in choosers] == [MIO, AOI, REN, MIO]
    assert choosers[1][1].endswith("あおい chooses next, ahead of 蓮 on the display order.")


def test_the_choice_picks_the_songs_and_the_points():
    quiz = hosted(questions=1)
    ruled(quiz, (MIO, True))
    with pytest.raises(ValueError, match="offers normal and fastest-only, not 'no-penalty'"):
        quiz.choose("no-penalty")
    quiz.choose("fastest-only", "all-genres", "50%", "hard")
    assert quiz.ask() == "十一の提灯"
    quiz.answer(REN, "きつね")
    quiz.answer(AOI, "きつね")
    quiz.reveal()
    assert quiz.results()[4:] == [[2, 1, REN, 2, 1, 1], [2, 2, AOI, 0, 0, 1], [2, 3, MIO, 0, 0, 0]]


def test_mistakes_can_be_taken_back():
    quiz = hosted()
    quiz.ask()
    quiz.push(AOI)
    quiz.answer(REN, "ほしぞら")
    quiz.withdraw(AOI)
    quiz.reveal()
    assert quiz.scores[REN] == 2
    quiz.discard()
    assert (quiz.scores[REN], quiz.place) == (0, "round 1")
    assert quiz.undo()
    quiz.leave(REN)
    quiz.join(REN)
    assert quiz.scores[REN] == 2
    assert not quiz.redo()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda q: q.push("Zed"), "Unknown player 'Zed'"),
        (lambda q: q.push(AOI), "pushed already"),
        (lambda q: q.answer("Zed", "x"), "Unknown player"),
        (lambda q: q.answer(REN, "x" * 201), "at most 200"),
        (lambda q: q.overrule(REN, True), "has not pushed"),
        (lambda q: q.overrule(AOI, True, 2), "no question 2"),
        (lambda q: q.join("アオイ"), "playing already"),
        (lambda q: q.ask(), "still open"),
        (lambda q: q.choose(), "until the round is won"),
        (lambda q: q.configure(push_wait=0), "push_wait must be"),
        (lambda q: q.configure(skills="1"), "Unknown option"),
        (lambda q: q.load("song,work\n"), "no songs"),
    ],
)
def test_a_refused_entry_changes_nothing(call, words):
    quiz = hosted()
    quiz.ask()
    quiz.push(AOI)
    with pytest.raises(ValueError, match=words):
        call(quiz)
    assert len(quiz.entries) == 6
    assert vars(quiz.night) == vars(Quiz(quiz.entries, 6).night)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("cp932"),
        TEXT.encode("euc_jp"),
        TEXT.replace(",", "\t").encode("utf-16"),
        f"金曜の問題\n\n{TEXT.replace(',', ';')}\n\n".encode("utf-8-sig"),
        TEXT.replace("2009", "２００９年").encode(),
        f"```csv\n{TEXT}```\n".encode(),
        xlsx_bytes(line.split(",") for line in TEXT.splitlines()),
    ],
    ids=["shift-jis", "euc-jp", "utf-16 tabs", "title", "full width", "fence", "xlsx"],
)
@pytest.mark.filterwarnings("ignore:Passed over")
def test_a_list_as_people_save_it(data, tmp_path):
    (tmp_path / "list").write_bytes(data)
    assert new_quiz(tmp_path / "list").night.songs == hosted().night.songs


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b\nx,y", "line 1: The header needs"),
        ("song,work,answer\nx,y,z", "line 1: Two columns give the work"),
        ("song,work,kind\n\nx,y,film", "line 3: 'film' is no kind of work"),
        ("song,work,date\nx,y,01/02/2004", "line 2: Write the date"),
        ("song,work,date\nx,y,2004-13", "line 2: Write the date"),
        ("song,work\nRun, Turnip,y", "line 2: It has more cells"),
        ("song,work,kind\nx,,radio", "line 2: 'x' has no work"),
        ("song,work\nx,#N/A", "line 2: The work is a spreadsheet's error"),
        ("song,work,excepted\nx,y,yes", "line 2: 'x' has no right answer"),
        ("song,work,level\nx,y,easy\nx,z,hard", "line 3: 'x' is both easy and hard"),
    ],
)
def test_a_bad_list_names_the_line_and_the_cause(text, words):
    with pytest.raises(ValueError, match=words):
        new_quiz(text)


@pytest.mark.parametrize(
    ("dates", "title"),
    [
        (("4/3/2009", "3/4/2009", "25/12/2010"), "Sky"),
        (("4/3/2009", "3/4/2009", "12/25/2010 0:00"), "Kite"),
        (("4.3.2009", "03.04.2009", "25.12.2010"), "Sky"),
        (("4 Mar 2009", '"April 3, 2009"', "12/2010"), "Sky"),
    ],
)
def test_one_date_settles_the_order_of_the_others(dates, title):
    quiz = new_quiz("song,work,date\nx,Sky,{}\n,Kite,{}\ny,Cave,{}".format(*dates))
    assert quiz.night.songs[0].title == title


@pytest.mark.parametrize(
    "last", ["Total,", "Total,2", "TOTAL:,2 songs", "合計,２曲", ",2", "Total: 2"]
)
def test_a_total_is_no_song_and_is_listed(last):
    quiz = new_quiz()
    (warning,) = quiz.load(f"Friday\nsong,work\nTotal,Sky Race\n1999,2\n{last}")
    assert [(song.name, song.title) for song in quiz.night.songs] == [
        ("Total", "Sky Race"),
        ("1999", "2"),
    ]
    assert warning.startswith("Passed over: line 1, 'Friday'; line 5, ")


def test_a_list_warns_of_what_it_cannot_use():
    unused, unread = new_quiz().load("song,work,memo\nx,星空郵便局,hi")
    assert ("memo" in unused, "星空郵便局" in unread) == (True, True)


def test_save_and_open_keep_what_was_undone(tmp_path):
    quiz = hosted(preset="streamed")
    ruled(quiz, (AOI, True))
    quiz.undo()
    quiz.save(tmp_path / "q.json")
    opened = read_quiz(tmp_path / "q.json")
    assert vars(opened.night) == vars(quiz.night)
    assert (opened.night.options.push_wait, opened.redo(), opened.scores[AOI]) == (10, True, 2)


def test_a_stored_format_1_quiz_opens_whole():
    quiz = read_quiz(STORED)
    assert [row[2:4] for row in quiz.results()[1:4]] == [[REN, 3], [MIO, 0], [AOI, -2]]
    assert (quiz.place, quiz.scores[AOI]) == ("round 2, question 1 of 2", 2)
    assert record_text(quiz.entries, quiz.cursor) == STORED.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "newer"),
        ({"kind": None}, "not a hosted quiz"),
        ({"cursor": 999}, "entry 999"),
        ({"entries": [["__init__"]], "cursor": 0}, "Entry 1: .* is not an entry"),
        ({"entries": [["reveal"]], "cursor": 0}, "Entry 1: No question is open"),
    ],
)
def test_a_damaged_quiz_says_why(change, words):
    with pytest.raises(ValueError, match=words):
        parse_record(json.dumps(json.loads(STORED.read_bytes()) | change), "q")


@QUICK
@given(st.data())
def test_any_damage_is_a_value_error_or_a_quiz_that_works(data):
    record = holder = json.loads(STORED.read_bytes())
    key = "entries"
    while isinstance(holder[key], list) and holder[key] and data.draw(st.integers(0, 5)):
        holder, key = holder[key], data.draw(st.integers(0, len(holder[key]) - 1))
    holder[key] = data.draw(st.sampled_from([None, -1, 99, True, "", "x", [], [[]], {"a": 1}]))
    try:
        quiz = Quiz(*parse_record(json.dumps(record), "q"))
    except ValueError as error:
        assert str(error).startswith("Could not open q. ")
    else:
        assert quiz.status and all(song.title is not None for song in quiz.night.songs)


@QUICK
@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.text(',"\n\t /年0あ', max_size=4))
def test_a_damaged_list_is_refused_or_has_answers(at, length, junk):
    songs = []
    with suppress(ValueError):
        quiz = new_quiz()
        quiz.load(f"{TEXT[:at]}{junk}{TEXT[at + length :]}\n")
        songs = quiz.night.songs
    assert all(song.name and song.title for song in songs)


@pytest.fixture
def panel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = host_quiz(SONGS, ["<b>A</b>", REN])
    yield panel
    panel.close()


def page(panel):
    surfaces = (*panel._surfaces.values(), *(row.ruling for row in panel._answers.rows))
    return "".join(surface.html for surface in surfaces)


def test_the_panel_follows_its_quiz_and_keeps_text_as_text(panel):
    panel.quiz.ask()
    panel.quiz.answer("<b>A</b>", "<img src=x>")
    panel.quiz.reveal()
    assert "&lt;b&gt;A&lt;/b&gt;: &lt;img src=x&gt;" in page(panel)
    assert "<img" not in page(panel)


def test_presenting_hides_the_answer_until_it_is_revealed(panel):
    panel.quiz.ask()
    panel.quiz.answer(REN, "ほしぞ")
    assert "星空郵便局" in page(panel)
    panel._act("present")
    assert not any(word in page(panel) for word in ("星空", "彗星", "rx-is-right"))
    panel._act("reveal")
    assert "星空郵便局" in page(panel)


def test_the_clock_counts_as_the_rules_say(panel):
    panel.quiz.ask()
    panel._act("play")
    assert panel._clock.run["stages"] == [("Listen", 20), ("Push", 7)]
    panel._act("push", REN)
    count = panel._clock.run
    assert count["stages"] == [("Stop the music. Push", 7), ("Answer", 25)]
    panel._act("push", "<b>A</b>")
    assert panel._clock.run == count  # a later push does not restart it
    panel._act("step", -2)
    assert not panel._clock.running
    panel._act("play")
    panel._clock._started -= 24  # the count started by itself 4 s ago
    panel._act("push", REN)
    assert 0 < panel._clock.run["stages"][0][1] <= 3


def test_the_panel_asks_before_it_loses_anything(panel):
    Path("quiz.json").write_bytes(STORED.read_bytes())
    panel._act("save")
    assert Path("quiz.json").read_bytes() == STORED.read_bytes()
    panel._act("open")
    assert (panel.quiz.place, "not saved" in panel._notices.html) == ("round 1", True)
    panel._act("replace")
    assert panel.quiz.place == "round 2, question 1 of 2"


def test_replacing_is_agreed_for_one_file_only(panel):
    for name in ("quiz.json", "other.json"):
        new_quiz("Song,Work\nA,B\n", ["Ann", "Ben"]).save(name)
    mine = Path("other.json").read_text()
    panel._act("save")
    panel._files.name.value = "other"
    panel._act(*panel._notice.offers[0][1:])
    assert Path("other.json").read_text() == mine
    panel._act(*panel._notice.offers[0][1:])
    assert read_quiz("other.json").night.players == panel.quiz.night.players


def test_a_quiz_saves_itself_and_is_offered_back(panel):
    ruled(panel.quiz, (REN, True))
    panel.quiz.ask()
    panel.quiz.undo()
    again = host_quiz(SONGS, ["<b>A</b>", REN])
    ((label, *action),) = again._notice.offers
    assert "question 1 of 25, with 2 players" in label
    again._act(*action)
    assert (again.quiz.entries, again.quiz.scores[REN]) == (panel.quiz.entries, 2)
    again.quiz.correct(REN, 5)
    assert [read_quiz(save.path).scores[REN] for save in saves("quizzes")] == [7, 2]
    again.close()


def test_the_manuals_example_runs():
    page = (ROOT / "docs" / "quiz-host.md").read_text(encoding="utf-8")
    code, names = page.split("```python\n")[1].split("```")[0], {}
    exec(code.replace("host_quiz(", "panel = host_quiz("), names)
    assert [song.title for song in names["panel"].quiz.night.songs][1] == "潮騒タクティクス"
    names["panel"].close()


def test_options_are_saved_as_they_were_when_set(tmp_path):
    rules = ["normal"]
    quiz = hosted(listen=np.int64(30), rules_offered=rules)
    rules.append("no such rule")
    quiz.save(tmp_path / "quiz.json")
    options = read_quiz(tmp_path / "quiz.json").night.options
    assert (options.listen, options.rules_offered) == (30, "normal")


def test_a_song_may_be_a_number_and_a_shuffle_needs_a_seed():
    quiz, songs = hosted(), "song,work\nRain,A\n1999,B"
    quiz.load(songs=songs)
    assert quiz.ask(1999) == "1999"
    with pytest.raises(ValueError, match="seed of a shuffle is a whole number"):
        quiz.load(songs, shuffle=True)
