"""Polls, payoff tables and homework."""

import csv
import json
import re

import pytest
from click.testing import CliRunner

import explorer
from explorer.api.rooms import room_is_running, start_poll
from explorer.cli import main
from explorer.matrix_games.shipped import SHIPPED
from explorer.room.polls import Part
from explorer.room.population import Population
from explorer.room.prediction import population_chart
from tests.room.clients import live, upload, words

PREDICT = {
    "question": "Who wins?",
    "parts": [{"options": ["Red", "Blue"]}, {"low": 0, "high": 100, "step": 1, "unit": "%"}],
}


def test_a_poll_counts_equal_numbers_as_one_answer():
    answers = ["1/4", "Blue", "25%", "0.25", "a quarter", "25% chance", "25", "blue"]
    assert Part().tally(answers) == [("1/4", 5), ("Blue", 2), ("25", 1)]
    assert len(Part().tally(["3 cards", "3 coins", "never", "nothing", "1/0", "1e999"])) == 6


@live
async def test_a_lessons_poll_shows_its_answers_before_its_result(opened):
    assert not room_is_running()
    door = opened()
    students = await door.students("Ann", "Bob", "Cy")
    projector = await door.projector(await door.teacher())
    poll = start_poll(PREDICT)
    for student, choice, number in zip(students, "011", ("10", "60", "101"), strict=True):
        await student.until("Who wins?")
        await student.send("vote", "", student.serial_in("poll"), **{"0": choice, "1": number})
    assert "from 0 to 100" in students[2].notice
    assert (poll.answers(), poll.present) == ([["Blue", 60], ["Red", 10]], 3)
    await projector.until("2 of 3 have answered")
    assert "60 %" not in projector.text + students[0].text
    poll.close()
    await projector.until("Red1 Blue1 10 %1 60 %1")
    poll.close("Blue, by far")
    await students[2].until("Result: Blue, by far")
    assert "Who wins?,,Bob,Blue" in door.file("polls")
    door.close()
    assert not room_is_running()
    with pytest.raises(ValueError, match="has closed"):
        poll.answers()


@live
async def test_a_teachers_poll_keeps_its_result_from_the_phones_until_it_is_shown(opened):
    door = opened()
    (ann,), teacher = await door.students("Ann"), await door.teacher()
    await teacher.send("ask", question="How many?", result="Forty-two")
    await ann.until("How many?")
    serial = ann.serial_in("poll")
    await ann.send("vote", "", serial, **{"0": "<b>seven"})
    await teacher.send("poll", "closed")
    await ann.send("vote", "", serial, **{"0": "eight"})
    assert "<b>seven1" in ann.text
    assert "Forty" not in "".join(ann.heard)
    await teacher.send("poll", "result")
    await ann.until("Forty-two")


@live
async def test_a_class_plays_the_dilemma_through_a_restart(opened):
    door = opened()
    students, teacher = await door.students("Ann", "Bob", "Cy"), await door.teacher()
    await teacher.send("population", table="prisoners-dilemma", rounds=2)
    for student, option in zip(students, "001", strict=True):
        await student.until("round 1 of 2")
        await student.send("choose", option, student.serial_in("main"))
    await students[0].until("You chose Cooperate, and got 1.5.")  # the mean of 3 and 0
    assert "You chose Defect, and got 5." in students[2].text
    assert "equilibrium" not in door.file("population").partition("<script")[0]
    await students[0].send("choose", "1", students[0].serial_in("main"))
    door.close()
    door = opened()
    teacher, bob = await door.teacher(), students[1]
    bob.url = re.sub(r":\d+", f":{door.port}", bob.url)
    await bob.come_back()
    await bob.send("choose", "1", bob.serial_in("main"))
    assert "Your total is 2.5." in bob.text
    assert "The equilibrium:</b> 100% Defect" in door.file("population")
    assert len(door.file("choices").splitlines()) == 1 + 3 + 2


def test_rows_meet_columns_where_the_sides_differ():
    table = explorer.payoffs([[(3, 1), (0, 0)], [(0, 0), (1, 2)]])
    played = Population.of(table._sheet, 2)
    for student in range(4):
        played.admit(student)
    for options in ("0001", "0000"):
        for student, option in enumerate(options):
            played.choose(student, option)
        played.close_round()
    assert [played.earned(0, student) for student in "0123"] == [1.5, 1, 1.5, 0]
    dashed = [line for line in population_chart(played, 0).lines if line.dash == "dashed"]
    assert dashed[0].ys[0] == pytest.approx(2.5 / 3)
    assert dashed[0].ys[-1] > dashed[0].ys[0]
    with pytest.raises(ValueError, match="at least one player on each side"):
        Population.of(SHIPPED["units"], 1).close_round()


def questions(keys=("bet. A king can't lose.", "1/2", "It folds.")):
    timeline = explorer.load("kuhn").start(1, deal={"hand 0": ["K"], "hand 1": ["J"]})
    timeline.note(f"Predict: What should Red do? Choices: check | bet Answer: {keys[0]}")
    timeline.note(f"Predict: The chance that Blue has the queen? Answer: {keys[1]}")
    timeline.play("bet")
    timeline.note(f"Predict: And Blue? Choices: call | fold Answer: {keys[2]}", audience="red")
    timeline.note("Predict: <b>Why?</b>", audience="red")
    timeline.note("Predict: Only for me? Answer: yes", audience="referee")
    return timeline


def test_the_page_is_the_same_whatever_the_keys(tmp_path):
    pages = []
    for timeline in (questions(), questions(("check", "0.9", "call"))):
        explorer.homework(timeline).save(tmp_path / "page.html")
        pages.append((tmp_path / "page.html").read_text())
    assert pages[0] == pages[1]
    assert "<b>Why?" not in pages[0] and "Only for me" not in pages[0]
    assert "gets J" not in words(pages[0]) and "gets K" in words(pages[0])
    told = repr(explorer.homework(questions()))
    assert "Key: fold" in told and "Question 4 is left for you" in told
    assert "Question 3 shows the game of question 1 later" in told
    with pytest.raises(ValueError, match="no question"):
        explorer.homework(explorer.load("kuhn").start(1))


def answer_file(page, name, *answers):
    about = json.loads(re.search(r'id="offline-data">(.*?)<', page)[1])
    return json.dumps(about | {"name": name, "answers": answers}).encode()


def test_answers_come_back_as_one_marked_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    questions().save("q.json")
    assert CliRunner().invoke(main, ["homework", "q.json", "-o", "q.html"]).exit_code == 0
    page, folder = (tmp_path / "q.html").read_text(), tmp_path / "in"
    folder.mkdir()
    files = {
        "a": answer_file(page, "=Ann", "bet", "50 %", "fold", "Jack is lowest"),
        "b": answer_file(page, "Bob", "check", "a half", "", ""),
        "c": answer_file(page, "Cy", "bet", "1/3", "call", ""),
        "short": answer_file(page, "Di", "bet"),
        "other": answer_file(page, "Ed", *"abcd").replace(b'homework": "', b'homework": "x'),
        "cut": b'{"homework": ',
    }
    for name, content in files.items():
        (folder / f"{name}.json").write_bytes(content)
    run = CliRunner().invoke(main, ["mark", "q.json", "in", "-o", "marks.csv"])
    assert [why in run.output for why in ("damaged", "other questions", "truncated")] == [True] * 3
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:3] + row[4::2] for row in rows[1:]] == [
        ["'=Ann", "3", "3", "1", "1", "1", ""],
        ["Bob", "1", "3", "0", "1", "0", ""],
        ["Cy", "1", "3", "1", "0", "0", ""],
    ]
    assert list(explorer.homework("q.json").mark(folder / "b.json")["Total"]) == [1]


@live
async def test_homework_goes_out_through_the_room(opened, tmp_path):
    door = opened()
    (ann,), teacher = await door.students("Ann"), await door.teacher()
    explorer.load("pig").start(1).save(tmp_path / "pig.json")
    await teacher.send("set_homework", files=upload("p.json", (tmp_path / "pig.json").read_bytes()))
    assert "this room plays 'kuhn'" in teacher.notice
    questions().save(tmp_path / "q.json")
    await teacher.send("set_homework", files=upload("q.json", (tmp_path / "q.json").read_bytes()))
    await teacher.send("hand_out")
    await ann.until("What should Red do?")
    serial = ann.serial_in("main")
    await ann.send("answer", "1", serial, answer="one in two")
    assert "1 of 4 answers are saved" in ann.text
    assert "can't lose" not in words("".join(ann.heard))
    handed = answer_file(door.file("homework"), "Bob", "bet", "", "fold", "")
    await teacher.send("hand_in", files=upload("bob.json", handed) * 2)
    await teacher.send("tables")
    await ann.send("answer", "0", serial, answer="bet")
    assert "closed" in ann.notice
    rows = [line.split(",")[:2] for line in door.file("marks&number=1").splitlines()[1:]]
    assert rows == [["Ann", "1"], ["Bob", "2"]]
