"""In a game of bids, self-play has rivals who bid less or more than the network would."""

import pytest

import explorer
from explorer import Move
from explorer.learning.files import bot_text
from explorer.learning.shading import Shading
from explorer.learning.survey import Survey
from tests.benchmarks.practice.wreck_sale import WreckSale

BIDS = frozenset({"bid/0: "})
OFFERED = [Move("pass"), *(Move("bid", n) for n in range(3, 11))]


@pytest.mark.parametrize(("game", "stakes"), [(WreckSale, BIDS), ("spades", set())])
def test_only_an_amount_that_a_purse_limits_is_a_stake(game, stakes):
    survey = Survey(explorer.load(game))
    survey.play(0)
    assert survey.layout().amounts == BIDS
    assert survey.stakes == stakes


@pytest.mark.parametrize(
    ("factor", "chosen", "made"),
    [
        (0.5, "bid 8", "bid 4"),
        (1.3, "bid 9", "bid 10"),
        (0.5, "bid 4", "pass"),
        (2, "pass", "pass"),
    ],
)
def test_a_shaded_bid_is_the_nearest_on_offer_or_none(factor, chosen, made):
    shading = Shading(BIDS, frozenset({1}), factor)
    assert shading.applies(1, OFFERED)
    assert not shading.applies(0, OFFERED)
    assert shading.instead_of(OFFERED[OFFERED.index(chosen)], OFFERED) == made


def test_one_seat_always_plays_as_the_network_does():
    game = explorer.load(WreckSale)
    shaded = {len(Shading.drawn(game, BIDS, seed).seats) for seed in range(30)}
    assert shaded == {0, game.players - 1}


@pytest.mark.slow
def test_shading_gives_the_same_bot_on_any_workers():
    one, two = (explorer.learn(WreckSale, games=40, jobs=jobs) for jobs in (1, 2))
    assert bot_text(one) == bot_text(two)
