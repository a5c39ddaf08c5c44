"""The odds of Spades against a count by suit, and the charts and board that show them."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import factorial, prod
from random import Random

import pytest

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.charts.story import Story
from explorer.engine import View

GAME = explorer.load("spades", hands=1)


def counted_by_suit(cards, sizes, voids):
    """The chance that each seat holds a given unseen card of each suit."""

    @cache
    def deals(counts, room):
        if not counts:
            return int(not any(room))
        (suit, n), total = counts[0], 0
        limits = [0 if (seat, suit) in voids else min(n, r) for seat, r in enumerate(room)]
        for some in product(*(range(limit + 1) for limit in limits[:-1])):
            if 0 <= n - sum(some) <= limits[-1]:
                split = (*some, n - sum(some))
                rest = tuple(r - k for r, k in zip(room, split, strict=True))
                total += factorial(n) // prod(map(factorial, split)) * deals(counts[1:], rest)
        return total

    counts = tuple((suit, sum(face[1] == suit for face in cards)) for suit in "CDHS")
    return {
        (seat, suit): Fraction(
            deals(
                tuple((s, k - (s == suit)) for s, k in counts),
                tuple(size - (p == seat) for p, size in enumerate(sizes)),
            ),
            deals(counts, tuple(sizes)),
        )
        for seat, (suit, n) in product(range(4), counts)
        if n and sizes[seat] and (seat, suit) not in voids
    }


@pytest.mark.parametrize(("seed", "viewer"), [(1, 0), (2, 3), (3, 1), (4, SPECTATOR)])
def test_odds_equal_a_count_by_suit(seed, viewer):
    timeline, rng = explorer.load(GAME, lead_spades="always").start(seed), Random(seed)
    voids, played = set(), []
    while len(played) < 48:
        move = rng.choice(timeline.legal())
        if move.kind == "play":
            played.append(move.card.face)
            led = played[(len(played) - 1) // 4 * 4][1]
            if move.card.face[1] != led:
                voids.add((timeline.actor, led))
        timeline.play(move)
        if not voids or len(played) % 3:
            continue
        truth, belief = timeline.view(REFEREE).zones, timeline.belief(viewer)
        hands = [() if seat == viewer else truth[f"hand {seat}"] for seat in range(4)]
        unseen = [card.face for hand in hands for card in hand]
        chances = counted_by_suit(unseen, [len(hand) for hand in hands], voids)
        assert belief.exact
        for seat, face in product(range(4), unseen):
            assert belief.odds(f"hand {seat}")[face] == chances.get((seat, face[1]), 0)
    assert len(voids) > 3


def after_a_void():
    """Blue has just failed to follow Red's ace of hearts. Red has four other hearts."""
    hands = {
        "hand 0": "AH KH 4H 3H 2H 2C 3C 4C 2D 3D 4D 2S 3S",
        "hand 1": "5C 6C 7C 8C 9C 5D 6D 7D 8D 4S 5S 6S 7S",
    }
    game = explorer.load(GAME, double_nil=False)
    timeline = game.start(1, deal={zone: cards.split() for zone, cards in hands.items()})
    for move in ["bid 3"] * 4 + ["play AH", "play 5C"]:
        timeline.play(move)
    return timeline


def test_the_card_map_follows_a_void():
    chart = GAME.charts()["Who holds each card"](Story(after_a_void(), 0))
    tips = [cell.tip for cell in chart.cells]
    # 8 hearts lie between Yellow and Green, and Blue's 12 cards come from the other 30.
    assert tips.count("Blue has no hearts") == 8
    assert "Blue: no ♥" in chart.y.ticks.values()
    assert "Yellow holds Q♥: 1/2 = 50.0%" in tips
    assert "Blue holds A♠: 2/5 = 40.0%" in tips
    assert "Green holds A♠: 3/10 = 30.0%" in tips
    assert [tip for tip in tips if "A♥" in tip or "K♥" in tip] == ["Red holds K♥"]
    assert sum(label.text == "R" for label in chart.labels) == 12


def test_suit_lengths_follow_a_void():
    chart = GAME.charts()["Suit lengths"](Story(after_a_void(), 0))
    hearts = [label.text for label in chart.labels if label.x == 1]
    assert hearts == ["4.0", "void", "4.0", "4.0"]


def test_the_board_offers_the_viewers_cards_alone():
    timeline = after_a_void()
    assert GAME.board(timeline.view(0)).svg().count('data-move="play ') == 12
    assert 'data-move="play KH"' not in GAME.board(timeline.view(2)).svg()
    assert "data-move" not in GAME.board(timeline.view(SPECTATOR)).svg()


@pytest.mark.parametrize("viewer", [0, SPECTATOR, REFEREE])
def test_every_instant_of_a_match_draws(viewer):
    game = explorer.load("spades", ranks=2, hands=2)
    timeline, rng, drawn = game.start(5, chance="manual"), Random(5), set()
    while timeline.actor is not None:
        move, frames = rng.choice(timeline.legal()), []
        timeline.node.position.copy().apply(move, frames)
        timeline.play(move)
        for position in (*frames, timeline.node.position):
            drawn.add(game.board(View(position, viewer)).svg())
            for chart in game.charts().values():
                assert chart(Story(timeline, viewer, now=position)).title
    assert sum(">wins<" in svg for svg in drawn) == 4  # a frame for each full trick
