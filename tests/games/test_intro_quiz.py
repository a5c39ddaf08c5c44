"""Intro Quiz: a test for each rule."""

from fractions import Fraction
from random import Random

import pytest

import explorer
from explorer.games.intro_quiz.songs import Song, Work, judge

RIGHT, WRONG, OUT = ("race", "right"), ("race", "wrong"), ("out", None)
LATE_RIGHT, LATE_WRONG = ("late", "right"), ("late", "wrong")


def start(preset=None, **options):
    return explorer.load("intro-quiz", preset, **options).start(1, chance="manual")


def settle(t):
    while t.actor is explorer.CHANCE:
        t.roll()


def question(t, *plays):
    """Play one question, given each seat's plan and how its answer turns out."""
    settle(t)
    for plan, _ in plays:
        t.play(plan)
    answers = {explorer.seat_name(seat): answer for seat, (_, answer) in enumerate(plays)}
    while "right" in t.chances():
        t.play(answers[t.view(0).prompt.split()[-1]])


def timed(times, **options):
    """A game at its first decision, with these reaction times dealt."""
    t = start(topical=0, **options)
    t.play("normal")
    for seat, time in enumerate(times):
        while f"times {seat}" not in t.view(explorer.REFEREE).prompt:
            t.roll()
        t.play(f"{time} s")
    settle(t)
    return t


def won_by(t, seat):
    question(t, *(RIGHT if other == seat else OUT for other in range(t.game.players)))


def choose(t, rule="normal", songs="normal", at="0%", level="all"):
    for move in (f"rule {rule}", f"list {songs}", f"start {at}", f"difficulty {level}"):
        t.play(f"choose {move}")


def said(t, rule):
    return [str(event) for event in t.view(explorer.SPECTATOR).log if event.rule == rule]


def test_round_is_25_questions():
    t = start(players=2, rounds=1)
    won_by(t, 1)
    for _ in range(24):
        assert t.outcome is None
        question(t, OUT, OUT)
    assert (t.outcome.winners, tuple(t.scores)) == ({1}, (0, 2))


@pytest.mark.parametrize(
    ("plays", "scores"),
    [
        ((WRONG, LATE_RIGHT, LATE_WRONG), (-2, 1, -1)),
        ((OUT, RIGHT, RIGHT), (0, 2, 1)),
        ((LATE_RIGHT, OUT, RIGHT), (1, 0, 2)),
        ((OUT, OUT, OUT), (0, 0, 0)),
    ],
)
def test_points(plays, scores):
    t = timed([1, 1, 3])
    question(t, *plays)
    assert tuple(t.scores) == scores


@pytest.mark.parametrize(("rule", "gains"), [("fastest-only", (-2, 0)), ("no-penalty", (0, 1))])
def test_points_under_another_rule(rule, gains):
    t = start(players=2, questions=1, rules_offered=rule)
    won_by(t, 0)
    choose(t, rule, level="easy")
    question(t, WRONG, LATE_RIGHT)
    assert tuple(t.scores) == (2 + gains[0], gains[1])


@pytest.mark.parametrize(("preset", "scores"), [(None, (2, 0, 1)), ("streamed", (2, 1, 1))])
def test_timing_shuts_out_a_push_after_the_count(preset, scores):
    t = timed([1, 10, 3], preset=preset)  # the count ends at 1 + 7 s, or 1 + 10 s
    question(t, RIGHT, LATE_RIGHT, LATE_RIGHT)
    assert tuple(t.scores) == scores


def test_timing_with_no_racer_makes_the_quickest_late_player_the_fastest():
    t = timed([10, 3, 1])
    question(t, LATE_RIGHT, LATE_WRONG, OUT)
    assert tuple(t.scores) == (1, -2, 0)
    assert said(t, "timing") == ["Nobody pushes, so the count starts after 20 s."]


def test_timing_parts_equal_racers_by_lot():
    t = timed([3, 1, 3], preset="beginners")
    for plan in ("race", "late", "race"):
        t.play(plan)
    assert t.chances() == {"Red": Fraction(1, 2), "Yellow": Fraction(1, 2)}
    assert said(t, "timing") == ["A push at 3 s: the music plays on."]


def test_timing_presets():
    usual, streamed = (explorer.load("intro-quiz", name).options for name in (None, "streamed"))
    assert (usual.listen, usual.push_wait, usual.answer_wait) == (20, 7, 25)
    assert (streamed.push_wait, streamed.answer_wait) == (10, 30)


def test_judging_in_the_game_is_by_the_card():
    t = timed([1, 1, 1])
    percent = int(t.view(0).zones["hand 0"][0].face[:-1])
    for plan in ("race", "out", "out"):
        t.play(plan)
    assert t.chances()["right"] == Fraction(percent, 100)


SONG = Song(
    "紙の彗星",
    (
        Work("星空郵便局", readings=("ほしぞらゆうびんきょく",)),
        Work("キャンプ日和", "game insert"),
        Work("The Tide Tactics", "radio"),
        Work("ほしぞら体操", "other", excepted=True),
        Work("凪", "other", readings=("なぎ",)),
    ),
)


@pytest.mark.parametrize(
    "answer",
    ["星空郵便局", "星空郵", "ほしぞ", "ホシゾラ", "ﾎｼｿﾞﾗ", " ほ し・ぞ！", "ほしぞらのなんとか",
     "きゃんぷ", "ＴＩＤＥ", "the tide", "ナギ"],
)  # fmt: skip
def test_judging_accepts(answer):
    assert judge(SONG, answer, 3).right


@pytest.mark.parametrize(
    "answer",
    ["", "！？", "ほし", "ほしそら", "きゃん", "きやんぷ", "the", "ほしぞら体操", "なぎさ"],
)
def test_judging_refuses(answer):
    assert not judge(SONG, answer, 3).right


def test_judging_on_another_number_of_sounds():
    assert [judge(SONG, "ほしぞらの", n).right for n in (4, 5, 0)] == [True, False, False]
    assert judge(SONG, "ホシゾラユウビンキョク", 0).right


@pytest.mark.parametrize(
    ("kind", "right"),
    [("other", True), ("radio", True), ("anime insert", False), ("game theme", False)],
)
def test_judging_accepts_an_original_only_without_a_tie_in(kind, right):
    song = Song("cover", (Work("Pebble Quest", "arrangement"), Work("Drum Parade", kind)))
    assert (judge(song, "pebble", 3).right, judge(song, "drum", 3).right) == (right, True)


def test_title_follows_the_priority():
    order = "anime theme,game theme,radio,anime insert,game insert,tokusatsu,image song"
    kinds = [*order.split(","), "arrangement", "other"]
    for first, kind in enumerate(kinds):
        works = [Work(name, name, str(2020 - n)) for n, name in enumerate(kinds)][first:]
        Random(first).shuffle(works)
        assert Song("x", tuple(works)).title == kind


@pytest.mark.parametrize(
    ("dates", "title"),
    [
        (("2004", "1999", "2010"), "B"),
        (("2004-10", "2004-04-07", "2005"), "B"),
        (("2004", "2004-04", "2005"), "A / B"),
        (("", "2001", "2002"), "A / B"),
    ],
)
def test_title_is_the_earliest_of_its_rank(dates, title):
    works = (Work(name, date=date) for name, date in zip("ABC", dates, strict=True))
    assert Song("x", tuple(works)).title == title


def test_extension_goes_on_until_one_leads():
    t = start(rounds=1, questions=1)
    question(t, WRONG, OUT, OUT)
    question(t, OUT, OUT, OUT)
    assert t.outcome is None
    assert said(t, "extension") == ["Blue and Yellow tie for first: one more question."] * 2
    won_by(t, 2)
    assert t.outcome.winners == {2}


@pytest.mark.parametrize("topical", [0, 1, 2])
def test_first_round_opens_with_easy_questions(topical):
    t = start(topical=topical)
    for _ in range(topical):
        assert t.view(0).state.difficulty == "easy"
        question(t, OUT, OUT, OUT)
    assert t.chances() == dict.fromkeys(("easy", "normal", "hard"), Fraction(1, 3))
    assert "normal list, from 0%" in said(t, "first-round")[0]


def test_chooser_is_the_winner_and_picks_among_the_offers():
    t = start(questions=1)
    won_by(t, 1)
    assert t.actor == 1
    assert [refusal.rule for refusal in t.why_not("choose rule no-penalty")] == ["chooser"]
    choose(t, "fastest-only", "all-genres", "50%", "hard")
    assert tuple(t.view(0).state.choice) == ("fastest-only", "all-genres", "50%", "hard")
    assert t.view(0).state.difficulty == "hard"


def second_round(*questions):
    """Red has chosen, and wins again. Who chooses?"""
    t = start(questions=len(questions))
    for _ in questions:
        won_by(t, 0)
    choose(t, level="easy")
    for plays in questions:
        question(t, *plays)
    return t.actor


def test_chooser_slides_down_the_ranking():
    assert second_round((RIGHT, LATE_WRONG, LATE_RIGHT)) == 2


def test_slide_tie():
    red, both, yellow = (RIGHT, OUT, OUT), (RIGHT, LATE_RIGHT, OUT), (OUT, OUT, RIGHT)
    assert second_round(both, both, yellow) == 2  # 2 points each: one fastest beats two later
    assert second_round((RIGHT, OUT, LATE_RIGHT), (RIGHT, OUT, LATE_WRONG)) == 2  # more right
    assert second_round(red) == 1  # display order


def test_all_chosen_lets_everyone_choose_again():
    t, choosers = start(questions=1, rounds=7), []
    for _ in range(6):
        won_by(t, 2)
        choosers.append(t.actor)
        choose(t)
    assert choosers == [2, 0, 1, 2, 0, 1]


def test_knowing_is_private_until_all_have_sealed():
    t = explorer.load("intro-quiz", skills="0, 2, -2").start(3)
    t.play("seal race")
    blue = t.view(1)
    assert [card.face for card in (*blue.zones["hand 0"], *blue.zones["sealed 0"])] == [None] * 3
    assert "race" not in " ".join([*map(str, blue.log), *(move for _, move in blue.history)])
    quarter = Fraction(1, 4)  # an easy song: form 1 for Red, 2 at most for Blue, -1 for Yellow
    assert t.belief(1).odds("hand 0", 0) == {"40%": quarter, "60%": quarter, "90%": 2 * quarter}
    assert t.belief(0).odds("hand 1", 0) == {"60%": quarter, "90%": 3 * quarter}
    assert t.belief(0).odds("hand 2", 0) == {"10%": 2 * quarter, "40%": quarter, "90%": quarter}
    t.play("late")
    t.play("out")
    assert any(text.startswith("Red races, on ") for text in said(t, "knowing"))


def test_knowing_can_be_stacked():
    t = explorer.load("intro-quiz").start(1, deal={"hand 0": ["40%", "6 s"]})
    assert [card.face for card in t.view(0).zones["hand 0"]] == ["40%", "6 s"]


def test_match_goes_by_rounds_then_points():
    t = start(players=2, rounds=3, questions=1)
    for _ in range(2):
        question(t, LATE_RIGHT, RIGHT)
        choose(t, level="easy")
    question(t, RIGHT, LATE_WRONG)
    assert (tuple(t.scores), t.outcome.winners) == ((4, 3), {1})
    t = start(players=2, rounds=2, questions=1)
    question(t, RIGHT, LATE_RIGHT)
    choose(t, level="easy")
    won_by(t, 1)
    assert (tuple(t.scores), t.outcome.winners) == ((2, 3), {1})


@pytest.mark.parametrize(
    "options", [{"skills": "3"}, {"rules_offered": ""}, {"starts_offered": "100%"}]
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=f"Option {next(iter(options))}"):
        explorer.load("intro-quiz", **options)
