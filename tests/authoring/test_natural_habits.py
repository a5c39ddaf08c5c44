"""Habits from ordinary Python, in a game by someone who skimmed the manual."""

from dataclasses import dataclass, field
from enum import Enum

import numpy as np
import pytest

import explorer
from explorer import Card, Game, Move, Sight, State, decision
from explorer.engine.narration.events import narrate
from explorer.engine.play.move_parts import spelled
from explorer.match.seen import Seen
from tests.learning.games import Market


class Flower(Enum):
    ROSE = 1
    LILY = 2


@dataclass
class Gardener:
    name: str
    _favourite: Flower | None = None


class Garden(Game):
    def setup(self):
        s = State(people=[Gardener("Ann"), Gardener("Bo")], _chosen={}, beds=np.zeros((3, 3)))
        for seat in (0, 1):
            s.table.add(f"hand{seat}", [Card("がしゃどくろと百鬼夜行")], seen_by=seat)
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn", [0]))
        return s

    @decision("Choose a flower.")
    def turn(self, s, seat):
        """Choose a flower in secret."""
        return [Move("favour", flower, secret=True) for flower in Flower]

    def favour(self, s, seat, flower):
        s._chosen[seat] = flower


class Careless(Garden):
    def favour(self, s, seat, flower):
        s.people[seat]._favourite = flower


class Chatty(Garden):
    @decision("Which one?")
    def turn(self, s, seat):
        """Choose a flower."""
        return [Move("favour", flower) for flower in Flower]

    def favour(self, s, seat, flower):
        s.people[seat]._favourite = flower
        s.say("turn", "{who} likes {flower}.", who=s.people[seat], flower=flower)


class Pointing(Garden):
    @decision("point")
    def turn(self, s, seat):
        """Point at a thing."""
        return [Move("favour", object())]


def after_one_move(game):
    t = game().start(0)
    t.play(t.legal()[0])
    return t


def test_a_secret_inside_a_public_field_is_refused_or_warned_of():
    with pytest.raises(RuntimeError, match=r"changed s\.people\[0\]\._favourite.*s\._favourite"):
        after_one_move(Careless)
    assert (
        "Every seat can read s.people[0]._favourite" in explorer.check(Chatty, 1)["secrecy"].detail
    )


def test_arrays_pass_the_checks_and_an_object_in_a_move_is_named_as_the_fault():
    assert explorer.check(Garden, 2).ok
    assert "is an object" in explorer.check(Pointing, 1)["play"].detail


def test_enums_and_objects_are_told_in_words():
    t = after_one_move(Chatty)
    assert [event.text for event in t.view(1).log] == ["Ann likes ROSE."]
    assert spelled(t.legal()[1], t.game) == "favour LILY"


def test_a_prompt_that_is_a_sentence_or_a_question_still_reads():
    assert Garden().start(0).view(0).status == "Red to choose a flower."
    assert Chatty().start(0).view(0).status == "Red to choose (Which one?)."


def test_only_a_seats_own_board_and_log_recall_its_secret_move():
    t = after_one_move(Garden)
    assert ["ROSE" in t.game.board(t.view(who)).svg() for who in (0, 1, "spectator")] == [1, 0, 0]
    logs = [[event.text for event in Seen(t, who).log()] for who in (0, 1)]
    assert logs == [["Red: favour ROSE"], ["Red: [secret move]"]]


def test_a_move_that_the_rules_do_not_tell_of_has_a_line_among_those_that_they_do(tmp_path):
    class HalfTold(Market):
        def take(self, s, seat, stall):
            if stall == "north":
                s.say("turn", "{seat} goes north.", seat=seat)
            if stall == "east":
                s.then(lambda s: s.say("turn", "{seat} takes the lot.", seat=seat))

    t = HalfTold().start(0)
    for stall in ("south", "north", "east"):
        t.play(f"take {stall}")
    seen = Seen(t, 0)
    lines = ["Red: take south", "Blue goes north.", "Red: take east", "Red takes the lot."]
    assert [event.text for event in seen.log()] == lines
    assert [event.text for event in seen.log(3)] == lines[1:] and seen.fresh_lines == seen.log(2)
    explorer.export(t, tmp_path / "game.html", 0)
    assert "Red: take south" in (tmp_path / "game.html").read_text()


def test_a_whisper_does_not_show_in_whether_a_move_has_a_line():
    class Tipped(Market):
        def take(self, s, seat, stall):
            if stall == "north":
                s.whisper(seat, "turn", "You find a coin.")

    logs = []
    for stall in ("north", "south"):
        (t := Tipped().start(0)).play(f"take {stall}")
        logs += Seen(t, 1).log()
    assert [event.text for event in logs] == ["Red: take north", "Red: take south"]


def test_zones_without_a_space_are_on_the_mats_and_a_japanese_name_wraps():
    svg = (game := Garden()).board(game.start(0).view(0)).svg()
    assert svg.count(">hand<") == 2 and ">がしゃ<" in svg


def test_an_object_tells_no_more_than_its_repr_would():
    @dataclass
    class Letter:
        seal: str
        text: str = field(repr=False)

    @dataclass
    class Box:
        contents: str

        def __repr__(self):
            return "a box"

    told = narrate("{a} and {b}", {"a": Letter("wax", "flee"), "b": Box("gold")}, 0)
    assert told == "wax and a box"


def test_a_sight_keeps_its_secret_in_a_list_or_an_object():
    @dataclass
    class Parcel:
        sight: Sight

    sight = Sight((Card("Ace"),), 1)  # seen by Red alone
    values = {"all": [sight, sight], "one": Parcel(sight)}
    assert narrate("{all}", values, 0) == "Ace and Ace"
    assert "Ace" not in narrate("{all} {one}", values, 1)
