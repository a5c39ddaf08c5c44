"""A lesson's boxes: what the page is sent, what is kept, and the class's poll."""

import json
import re
from hashlib import sha256
from html import unescape

import IPython.display
import ipywidgets
import pytest

import explorer
from explorer.api import rooms
from explorer.launcher.app_pages import course_pages, lesson_page
from explorer.launcher.notebooks import live_cells, shipped
from explorer.lessons import lesson


def words(box):
    return " ".join(unescape(re.sub("<[^>]+>", " ", box.form.html)).split())


@pytest.fixture
def ask(monkeypatch):
    """Lesson 5's first prediction, which is a slider, with a made-up result of 63%."""
    shown = []
    monkeypatch.setattr(IPython.display, "display", shown.append)

    def asked(course):
        with course.predict(1) as result:
            print("A <secret> figure")
            result.show(ipywidgets.HTML("A panel"))
            result.answers(0.63)
        return shown.pop()

    return asked


def test_a_result_reaches_the_page_only_after_a_guess_and_then_beside_it(ask, capsys):
    box = ask(lesson("fairness"))
    for entry, refusal in [("", "one number"), ("150%", "from 0% to 100%")]:
        box._act("commit", [entry])
        assert refusal in words(box)
    for sent in (box.form.html, box._repr_mimebundle_()["text/html"], capsys.readouterr().out):
        assert not re.search("secret|63|6 in 10", sent)
    assert len(box.children) == 1

    box._act("commit", ["a half"])
    assert "You said 50%: too low. It is 63%. A <secret> figure See. About 6 in 10." in words(box)
    assert box.children[1].value == "A panel"
    box._act("commit", ["63"])
    assert "You said 50%" in words(box)


def test_guesses_and_answers_come_back_in_a_new_kernel_until_they_are_forgotten(ask):
    first = lesson("fairness")
    ask(first)._act("commit", ["60"])
    first.exercise(1)._act("check", ["6/7"])
    first.exercise(5)._act("check", ['"><i>'])  # it can't be read, so it is not kept

    again = lesson("fairness")
    guess, answer, count = ask(again), again.exercise(1), again.progress()
    assert "You said 60%: close." in words(guess)
    assert 'value="6/7"' in answer.form.html and "Right." in words(answer)
    assert "1 of 6 predictions made" in words(count) and "1 of 6 exercises right" in words(count)
    count._act("forget")
    assert "secret" not in words(guess) + words(ask(lesson("fairness")))
    assert "Right." not in words(answer) + words(lesson("fairness").exercise(1))


def test_an_exercise_follows_code_keeps_text_as_text_and_tells_only_after_a_try():
    course = lesson("runaway")
    box = course.exercise(1)
    assert "Show the answer" not in words(box)
    box._act("check", ['"><i>'])
    assert "<i>" not in box.form.html and "one number" in words(box)
    course.check(1, 120)
    assert "40 mills at 3 each" in words(box) and "235.2" not in words(box)
    box._act("solution", ["120"])
    assert "Answer: 235.2." in words(box) and not course.right


def test_a_prediction_whose_result_is_no_option_fails_its_notebook():
    with pytest.raises(ValueError, match="not among"), lesson("costs").predict(2) as result:
        result.answers("Sometimes")


def test_a_class_sees_its_answers_before_the_result(ask, monkeypatch):
    closed, asked = [], []

    class Poll:
        join_url, code, qr_svg, is_open, present = "http://127.0.0.1:1/", "ABCD", "", False, 4
        close = staticmethod(lambda text="": closed.append(text))
        answers = staticmethod(lambda: [[1], [50], [70]])

    monkeypatch.setattr(rooms, "start_poll", lambda data, open: asked.append((data, open)) or Poll)
    box = ask(lesson("fairness"))
    box._act("poll")
    assert "No class room is running" in words(box) and not asked
    box._act("start", "here")
    ((data, opened),) = asked
    assert not opened and data["parts"] == [
        {"label": "", "low": 0, "high": 100, "step": 1, "unit": "%"}
    ]
    assert "3 of 4 have answered" in words(box)
    box._act("tally")
    assert "The class said 1% to 70%, with a median of 50%." in words(box)
    assert closed == [""] and not re.search("secret|63", box.form.html)
    box._act("uncover")
    assert "median of 50%. It is 63%." in words(box) and closed[1] == "The answer: 63%."


def test_the_room_takes_every_prediction():
    from explorer.lessons import lesson_names
    from explorer.room.polls import poll_of

    for name in lesson_names():
        for prediction in lesson(name).predictions.values():
            poll_of(json.loads(json.dumps(prediction.data())))


def test_a_button_makes_its_panel_anew_and_shows_an_error_in_place(tmp_path):
    sheet = tmp_path / "mine.csv"
    course = lesson("cards")

    def cost():
        return ipywidgets.HTML(str(explorer.load(course.game, cards=sheet).cards["Goat"].cost))

    box, original = course.buttons("Mine", {"Open": cost}), course.game.cards.path.read_text()
    sheet.write_text(original.replace("Goat,5", "Goat,nine"))
    box._act("press", "Open")
    assert "nine" in words(box) and len(box.children) == 1
    sheet.write_text(original.replace("Goat,5", "Goat,9"))
    box._act("press", "Open")
    assert box.children[1].value == "9"


def test_every_lesson_is_live_folded_and_served_by_the_app(tmp_path):
    live, pages = live_cells(), course_pages(tmp_path)
    for path in [*shipped("notebooks").glob("lesson-*"), shipped("notebooks") / "start.ipynb"]:
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        assert live[path.name][0] == sha256("".join(code[0]["source"]).encode()).hexdigest()
        assert all(cell["metadata"]["jupyter"]["source_hidden"] for cell in code)
        assert not re.search(r"\*\*(Predict\.|See\.|Exercise )", "".join(map(str, cells)))
        assert path.name in pages
    assert "write-a-game.ipynb" not in pages
    assert b"Write your own game (in JupyterLab)" in pages["start.ipynb"]
    assert b"(glossary.ipynb)" in pages["start.ipynb"] and "glossary.ipynb" in pages


def test_the_app_runs_no_lesson_but_ours(tmp_path):
    names = ("lessons", "lesson-2", "notebooks/lesson-2-costs.ipynb", "boss")
    assert list(map(lesson_page, names)) == ["start.ipynb", *["lesson-2-costs.ipynb"] * 2, None]
    (changed := tmp_path / "lesson-2-costs.ipynb").write_text("[]")
    with pytest.raises(ValueError, match="only as they were installed"):
        lesson_page(str(changed))
    with pytest.raises(ValueError, match="lesson-1-choices"):
        lesson_page("lesson-12")
