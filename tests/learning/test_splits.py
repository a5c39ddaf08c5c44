"""Moves that share something out among places."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest

import explorer
from explorer import Game, Move, State, decision
from explorer.bots.learned.splits import splitting_kinds
from explorer.learning.phrases import liking
from tests.learning.test_reading import read

SPLITS = [each for each in product(range(4), repeat=3) if sum(each) == 3]


class Fields(Game):
    """Three workers go to three fields, and each gathers that field's die."""

    players = 1

    def setup(self):
        s = State(scores=[0], crop=[0, 0, 0])
        for place in range(3):
            s.roll(self.grow, place)
        s.ask(0, self.turn)
        return s

    def grow(self, s, place, die):
        s.crop[place] = die

    @decision("send the workers")
    def turn(self, s, seat):
        """Share them out."""
        return [Move("send", each, secret=True) for each in SPLITS]

    def send(self, s, seat, workers):
        s.scores[0] = sum(n * crop for n, crop in zip(workers, s.crop, strict=True))
        s.end("turn", [0])


def test_a_share_is_read_by_its_place_and_by_the_rank_of_that():
    t = Fields().start(0, chance="manual")
    for die in "261":
        t.play(die)
    numbers = read(t)[1]["send (1, 2, 0)"]
    assert numbers["send: share of place 1"] == 1
    assert numbers["send: share where crop is highest"] == 2
    assert numbers["send: share where crop ranks 2 = 1"] == 1
    assert not numbers.get("send: share where crop is lowest")


def test_the_workers_go_to_the_best_field(unsolved):
    """The best of three dice is 4.96 on average, and any one field 3.5."""
    bot, best, got = explorer.learn(Fields, 900, jobs=1), 0, 0
    for seed in range(60):
        t = Fields().start(seed)
        t.play(bot(view := t.view(0), Random(seed)))
        best, got = best + 3 * max(view.state.crop), got + t.scores[0]
    assert got > 0.9 * best


@pytest.mark.parametrize(
    ("parts", "is_a_split"),
    [
        (SPLITS, True),
        ([(each,) for each in SPLITS], True),
        ([(each,) for each in combinations_with_replacement(range(1, 7), 3)], False),  # dice
        (list(product(range(5, 9), range(3), range(3))), False),  # a value, a row and a column
        ([(1, 2), (2, 1)], False),
    ],
)
def test_only_numbers_that_could_change_places_are_shares(parts, is_a_split):
    assert bool(splitting_kinds(Move("act", *each) for each in parts)) == is_a_split


def test_the_guide_has_words_for_a_share():
    words = liking("send: share where crop is highest", 1, ["workers"])
    assert words == "the one that puts the most where crop is highest"
    assert liking("send: share of place 2", -1, []) == "the one that puts the least on place 2"
