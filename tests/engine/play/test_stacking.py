"""Stacked deals."""

from collections import Counter

import pytest

import explorer
from tests.components.test_secrets import Auction


def dealt(deal, seed=1, **options):
    zones = explorer.load("boss", **options).start(seed, deal=deal).view(explorer.REFEREE).zones
    return {zone: [card.face for card in cards] for zone, cards in zones.items()}


def test_named_cards_land_and_the_rest_is_fairly_random():
    rewards = Counter()
    for seed in range(200):
        zones = dealt(
            {"hand 0": ["Detroit gun"], "police deck": ["silver", "gold"]}, seed, players=2
        )
        assert "Detroit gun" in zones["hand 0"]
        assert zones["police deck"][:2] == ["silver", "gold"]
        rewards[zones["Detroit"][0]] += 1
    assert len(rewards) == 4
    assert all(26 <= n <= 74 for n in rewards.values())  # 50, within four standard errors


def test_a_whole_deal_can_be_named():
    first = dealt({}, seed=3, players=5)
    assert dealt(first, seed=4, players=5) == first


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        ({"hand 9": ["Detroit 1"]}, "Unknown zone 'hand 9'.*hand 0"),
        ({"hand 0": ["Detroit 9"]}, "Unknown card 'Detroit 9'.*Detroit 4"),
        ({"Detroit": ["Boston 1"]}, "No deal puts Boston 1.*Detroit 1"),
        ({"hand 0": ["gold"]}, "No deal puts gold"),
        ({"hand 0": ["Detroit 1"], "hand 1": ["Detroit 1"]}, "Detroit 1 2 times"),
        ({"police deck": ["gold"] * 4}, "gold 4 times"),
        ({"Detroit": ["Detroit 1", "Detroit 2"]}, "2 cards.*gets 1"),
        ({"hand 0": ["Kansas City 2", "Kansas City 3", "Kansas City gun"]}, "short of cards"),
        (["Detroit 1"], "maps zones"),
        ({"hand 0": None}, "list of faces"),
    ],
)
def test_an_impossible_deal_is_explained(deal, words):
    with pytest.raises(ValueError, match=words):
        dealt(deal)


def test_a_number_names_the_card_whose_face_it_is():
    t = Auction(size=9).start(1, deal={"hand 0": [3], "hand 1": 8})
    assert [t.view(seat).faces_in(f"hand {seat}") for seat in (0, 1)] == [["3"], ["8"]]
