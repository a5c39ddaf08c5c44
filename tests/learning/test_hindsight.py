"""A bid for tricks is taught by the tricks that were then taken."""

from random import Random
from statistics import correlation

import numpy as np
import pytest
from scipy.sparse import csr_array

from explorer import Move
from explorer.bots.learned.layout import Layout
from explorer.learning.hindsight import Hindsight, slopes_toward
from explorer.learning.layers import Batch
from explorer.learning.learner import Learner
from tests.learning.test_card_play import Whist


class Bidders(Whist):
    """Any number of the five tricks may be bid."""

    most = 5

    def setup(self):
        s = super().setup()
        s.counts = []
        return s

    def bidding(self, s, seat):
        return [Move("bid", n) for n in range(self.most + 1)]

    def settle(self, s, leader):
        super().settle(s, leader)
        if len(s.table["hand 0"]) == 1:
            s.counts += s.taken


@pytest.fixture(autouse=True)
def short_hands(monkeypatch):
    monkeypatch.setattr("explorer.learning.hindsight.FEWEST_TRICKS", 5)


def followed(game):
    hindsight = Hindsight(Layout(goals=frozenset({"bids less taken"})), 3)
    t, rng, bids = game.start(0), Random(0), 0
    while t.actor is not None:
        hindsight.note_position(view := t.view(t.actor))
        hindsight.note_choice(view.seat, view.legal(), bids)
        bids += view.legal()[0].kind == "bid"
        t.play(view.random_move(rng))
    hindsight.settle()
    return hindsight.apt, t.view(0).state.counts


def test_each_bid_is_set_beside_the_tricks_that_its_seat_was_seen_to_take():
    apt, counts = followed(Bidders())
    assert len(counts) == 9 and apt == dict(enumerate(counts))


def test_a_bid_that_may_be_for_more_than_the_tricks_is_left_alone():
    assert followed(type("Auction", (Bidders,), {"most": 12})())[0] == {}


def test_only_a_choice_with_a_known_answer_is_pulled_toward_it():
    batch = Batch.of(csr_array((2, 1)), csr_array((6, 1)), np.array([3, 3]))
    slopes = slopes_toward(np.array([2, -1]), batch, np.full(6, -np.log(3), np.float32))
    assert slopes == pytest.approx([1 / 3, 1 / 3, -2 / 3, 0, 0, 0])


def test_it_soon_bids_more_on_a_stronger_hand(unsolved):
    game = Bidders(trumps="swords")
    bot = Learner(game, 200, trials=False).run(jobs=1)
    views = [game.start(seed).view(0) for seed in range(100)]
    trumps = [sum("swords" in face for face in view.faces_in("hand 0")) for view in views]
    assert correlation(trumps, [bot(view, Random(0)).parts[0] for view in views]) > 0.5
