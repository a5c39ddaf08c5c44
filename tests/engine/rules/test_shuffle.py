"""The engine's shuffle is even, and a seed keeps its deal."""

from collections import Counter
from random import Random

import pytest
from scipy.stats import chisquare

from explorer.engine.rules.chance import shuffle


@pytest.mark.parametrize("size", [0, 1, 2, 3, 8, 9, 52, 300])
def test_it_agrees_with_python_s_own(size):
    for seed in range(20):
        ours, theirs = ((list(range(size)), Random(seed)) for _ in range(2))
        shuffle(*ours)
        theirs[1].shuffle(theirs[0])
        assert (ours[0], ours[1].random()) == (theirs[0], theirs[1].random())


def test_every_order_is_as_likely_as_another():
    rng, orders = Random(1), Counter()
    for _ in range(4800):
        shuffle(cards := list("ABCD"), rng)
        orders["".join(cards)] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.001
