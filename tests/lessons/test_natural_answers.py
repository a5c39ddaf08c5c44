"""Answers as people write them, and feedback that fits a wrong one."""

from functools import cache

import pytest

from explorer.lessons import lesson, lesson_names
from explorer.text.answers import read_name, read_number, read_truth

NUMBERS = {
    1 / 3: ["a third", "One-third.", "1 in 3", "one chance in three", "⅓", "1 / 3", "3分の1"],
    0.33: ["33 %", "33 per cent", "thirty-three percent", "0,33", ".33", "about ３３％"],
    9600: ["9,600", "9 600 games", "9.6k", "nine thousand six hundred", "~9600"],
    1.5: ["1½", "one and a half", "1 1/2", "x1.5", "1.5 times", "three halves"],
    -0.4: ["−0.4", "minus 0.4 points", "-2/5", "-40%"],
    120: ["a hundred and twenty", "120 coins", "ten dozen"],
    0: ["none", "zero", "0%"],
}


@pytest.mark.parametrize("value", NUMBERS)
def test_a_number_is_read_as_it_is_said(value):
    assert [read_number(text) for text in NUMBERS[value]] == [pytest.approx(value)] * len(
        NUMBERS[value]
    )


@pytest.mark.parametrize(
    "text",
    ["", "3 or 4", "not 20", "two three", "20 20", "5 less", "1/0", "inf", "1e999", "9" * 999],
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(ValueError, match="one number"):
        read_number(text)


def test_a_bare_number_above_one_is_per_cent_only_where_a_share_is_wanted():
    texts = ("33", "0.33", "1", "1%", "3/2")
    assert [read_number(text, share=True) for text in texts] == [0.33, 0.33, 1, 0.01, 1.5]
    assert read_number("33") == 33


def test_names_and_truths():
    options = ["Infantry", "Archers", "Battle axe", "Battle drum"]
    said = ("archer", "The Archers!", "infantri", "axe")
    assert [read_name(text, options) for text in said] == [
        *["Archers"] * 2,
        "Infantry",
        "Battle axe",
    ]
    for text in ("battle", "not archers", "archers or infantry", ""):
        with pytest.raises(ValueError, match="Choose from"):
            read_name(text, options)
    assert [read_truth(text) for text in ("Yep", "no, it isn't")] == [True, False]
    with pytest.raises(ValueError, match="yes or no"):
        read_truth("yes and no")


@pytest.mark.parametrize(
    ("name", "number", "answer"),
    [
        ("choices", 2, "spark and mist"),
        ("costs", 2, "a fifth, 60 %, 20"),
        ("costs", 5, "the cavalry"),
        ("fairness", 1, "six sevenths"),
        ("fairness", 5, 25),
        ("sail-boat", 1, "two in three"),
    ],
)
def test_the_lessons_take_natural_answers(name, number, answer):
    assert lesson(name).check(number, answer)


def test_the_repair_of_mist_is_told_what_it_really_did():
    """At 4, Mist deals 4 to everything, and no mix of the others deals that much to all three."""
    said = {damage: repr(lesson("choices").check(3, damage)) for damage in (1, 3, 4, 9)}
    assert said[1].startswith("Not yet. At 1, a coin toss between Fire and Frost")
    assert said[3].startswith("Not yet. At 3, Mist is still left out")
    assert "takes the whole mix" in said[4]
    assert "pushes out Quake" in said[9]


@cache
def exercises():
    return [pair for name in lesson_names() for pair in lesson(name).exercises.items()]


def test_each_likely_slip_is_wrong_and_gets_its_own_words():
    for _, exercise in exercises():
        assert exercise.question and exercise.fields
        for slip, words in exercise.slips.items():
            assert repr(exercise.judge(slip, hint=False)) == f"Not yet. {words}"


def test_a_number_that_no_slip_explains_is_told_its_direction():
    runaway = lesson("runaway")  # 40 × 3 × 1.4 × 1.4 is 235.2
    assert repr(runaway.submit(1, ["500"])) == "Not yet. 500 coins is too high."
    assert "close, but a little too low" in repr(runaway.submit(1, ["230"]))


@pytest.mark.parametrize("name", ["choices", "costs", "fairness", "soul-tokens"])
def test_no_answer_raises(name):
    course = lesson(name)
    for number in course.exercises:
        for answer in (-1, 0, 9, 1e300, -1e300, "x", [], [0, 0, 0], [[1]], {"a": 1}, object()):
            assert course.check(number, answer).kind in ("right", "wrong")
