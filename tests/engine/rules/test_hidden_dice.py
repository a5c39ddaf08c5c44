"""A hidden die is one step of chance."""

from fractions import Fraction
from pathlib import Path

import explorer
from explorer import CHANCE, REFEREE
from explorer.examples.liars_dice import LiarsDice

STORED = Path(__file__).parents[2] / "formats" / "dice-by-hand-1.json"


def cups(timeline):
    view = timeline.view(REFEREE)
    return [view.faces_in(zone) for zone in ("cup 0", "cup 1")]


def test_naming_a_face_rolls_the_die(tmp_path):
    timeline = LiarsDice(dice=2).start(1, chance="manual")
    assert timeline.chances() == dict.fromkeys("123456", Fraction(1, 6))
    assert timeline.view(REFEREE).status == "Chance to roll die 1 of cup 0."
    for face in "3615":
        assert timeline.actor is CHANCE
        timeline.play(face)
    assert (timeline.actor, cups(timeline)) == (0, [["3", "6"], ["1", "5"]])
    assert timeline.belief(0).odds("cup 1", 0) == dict.fromkeys("123456", Fraction(1, 6))
    timeline.save(tmp_path / "dice.json")
    assert explorer.read(tmp_path / "dice.json", LiarsDice).history == list("3615")


def test_another_roll_changes_one_die():
    timeline = LiarsDice(dice=1).start(1)
    (red,), (blue,) = cups(timeline)
    assert [roll.outcome for roll in explorer.rolls(timeline)] == [(red,), (blue,)]
    for face in "123456":
        explorer.another_roll(timeline, 0, face)
        assert cups(timeline) == [[face], [blue]]


def test_a_stored_game_whose_dice_were_laid_a_face_at_a_time_opens():
    timeline = explorer.read(STORED, LiarsDice)
    assert (timeline.history[:10], cups(timeline)) == (list("4123521346"), [["4"], ["2"]])
