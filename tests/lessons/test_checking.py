"""How answers are checked, and that every lesson's notebook and answer key agree."""

import re
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pytest

from explorer.lessons import Exercise, Lesson, lesson, lesson_names

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def one(expected, **how):
    return Lesson("test", {1: Exercise(lambda: expected, "Look <up>.", "Because.", **how)})


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (
            0.25,
            [0.253, "1/4", "25%", "２５％", Fraction(1, 4)],
            [0.26, 25, "x", "1/0", [1], np.nan],
        ),
        ("Tit for tat", [" tit-for-tat", "ＴＩＴ for tat"], ["tat", 3]),
        (False, [False, "No", np.False_], [True, "maybe", 2]),
        ({"a", "b"}, [["B", "a"], {"a", "b"}], ["a", ["a", "b", "c"], [], 7]),
        ({"axe"}, ["Axe", ["axe"]], ["bow"]),
        ([0.5, 0.25], [(0.5, "25%"), np.array([0.5, 0.25])], [[0.25, 0.5], [0.5], 0.5]),
        ({"Rock": 1}, [{"rock": 1.0}], [{"rock": 2}, {"paper": 1}, 1]),
    ],
)
def test_answers_are_judged_in_the_forms_students_type(expected, right, wrong):
    assert [a for a in right if not one(expected).check(1, a)] == []
    assert [a for a in wrong if one(expected).check(1, a).kind != "wrong"] == []


def test_only_a_right_answer_or_the_solution_gives_anything_away():
    course = one(731)
    for blank in (..., None, [..., 1], {"a": ...}):
        assert repr(course.check(1, blank)) == "Exercise 1 is open. Put your answer in place of ..."
    assert repr(course.check(1, 5)) == "Not yet. Hint: Look <up>."
    assert "Look &lt;up&gt;." in course.hint(1)._repr_html_()
    assert "0 of 1" in repr(course)
    assert repr(course.check(1, 731)) == "Right. Because." and "1 of 1" in repr(course)
    assert repr(course.solution(1)) == "Answer: 731. Because."


def test_a_design_task_takes_any_answer_that_works():
    course = one(150, accept=lambda price: 100 < price < 200)
    assert course.check(1, "120") and not course.check(1, 250)


def test_an_unknown_lesson_or_exercise_lists_the_real_ones():
    with pytest.raises(ValueError, match="Choose from"):
        lesson("nothing")
    with pytest.raises(ValueError, match="This lesson has 1"):
        one(1).check(2, 1)


@pytest.fixture(scope="module")
def codes():
    return [
        "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
        for path in NOTEBOOKS.glob("*.ipynb")
    ]


@pytest.mark.parametrize("name", lesson_names())
def test_a_notebook_asks_each_question_of_its_key(name, codes):
    (code,) = [code for code in codes if f'explorer.lesson("{name}")' in code]
    course = lesson(name)
    for call, key in [("exercise", course.exercises), ("predict", course.predictions)]:
        assert list(map(int, re.findall(rf"lesson\.{call}\((\d+)\)", code))) == list(key)
    for number, exercise in course.exercises.items():
        assert course.check(number, exercise.expected), number


def test_the_tally_names_the_exercises_that_are_left():
    course = Lesson("test", dict.fromkeys((1, 2, 3), Exercise(lambda: 7, "", "")))
    course.check(2, 7)
    assert "1 of 3 exercises right.</b> Still to do: 1, 3." in course._repr_html_()
    assert course.check(1, 7) and course.check(3, 7)
    assert "Still to do" not in course._repr_html_()


def test_answers_outlive_the_kernel_and_two_open_lessons_add_up():
    name = "choices"
    first, second = lesson(name), lesson(name)
    key = {number: exercise.expected for number, exercise in first.exercises.items()}
    assert first.check(1, key[1]) and first.check(3, key[3])
    assert not second.check(3, "a slip") and second.check(2, key[2])
    assert first.check(4, key[4])  # which saves its older answer to 3 again
    again = lesson(name)
    assert "Still to do: 3, 5." in again._repr_html_()
    assert repr(again.check(3, ...)).endswith("Your last answer was 'a slip'")


def test_a_lesson_that_cannot_save_says_so_once(data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.write_text("in the way")
    course = lesson("choices")
    assert ["not saving" in repr(course.check(1, n)) for n in (1, 2)] == [True, False]
