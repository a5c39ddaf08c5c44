"""The Boss's bot counts cards in place of building a belief."""

from collections import Counter
from fractions import Fraction

import pytest

import explorer
from explorer.games.boss.bots import unseen


@pytest.mark.parametrize("options", [{"players": 3}, {"preset": "tiny", "backs_shown": False}])
def test_counting_gives_the_odds_of_the_belief(options):
    t = explorer.load("boss", **options).start(seed=2)
    for _ in range(20):
        view = t.view(t.actor)
        for city in t.game.cities:
            faces = unseen(view, city, view.zones[f"hand {view.seat}"])
            counted = {face: Fraction(n, len(faces)) for face, n in Counter(faces).items()}
            assert counted == {face: p for face, p in view.belief().odds(city).items() if p}
        t.play(explorer.bot_move(t, "sensible"))
        if t.outcome:
            break
