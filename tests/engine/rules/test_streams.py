"""The generator that a bot is given behaves like any other."""

import copy
from collections import Counter

from scipy.stats import chisquare, kstest

from explorer.engine.rules.streams import DecisionStream


def test_its_first_numbers_and_its_later_ones_are_uniform():
    firsts = Counter(DecisionStream(1, 0, n).randrange(7) for n in range(7000))
    assert len(firsts) == 7 and chisquare(list(firsts.values())).pvalue > 0.001
    rng = DecisionStream(1, 0, 0)
    assert kstest([rng.random() for _ in range(5000)], "uniform").pvalue > 0.001
    assert 4800 < rng.getrandbits(10_000).bit_count() < 5200


def test_each_seed_seat_and_decision_has_its_own():
    keys = [(1, 0, 0), (2, 0, 0), (1, 1, 0), (1, 0, 1), (-1, 0, 0)]
    assert len({DecisionStream(*key).random() for key in [*keys, *keys]}) == len(keys)


def test_it_can_be_seeded_copied_and_put_back():
    a, b = DecisionStream(1, 0, 0), DecisionStream(2, 0, 0)
    a.seed("mine"), b.seed("mine")
    assert a.gauss() == b.gauss()
    state, twin = a.getstate(), copy.deepcopy(a)
    drawn = a.gauss(), a.sample(range(99), 20)
    a.setstate(state)
    assert (
        drawn == (a.gauss(), a.sample(range(99), 20)) == (twin.gauss(), twin.sample(range(99), 20))
    )
