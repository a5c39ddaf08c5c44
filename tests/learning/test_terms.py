"""The terms that are found beside a network, against sums that follow from the rules."""

import weakref
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array
from threadpoolctl import threadpool_info, threadpool_limits

import explorer
from explorer.analysis.simulation.playing import Lineup, play
from explorer.bots.learned import scoring
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.network import Layer, Network
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.rows import PAIR, joined
from explorer.bots.learned.terms import Factor
from explorer.learning.crew import Crew
from explorer.learning.layers import Batch
from explorer.learning.learner import Learner
from explorer.learning.polishing import Polish, search_of_moves
from explorer.learning.rounds import Round
from explorer.learning.self_play import Desk, Recorder
from explorer.learning.term_search import TermSearch
from explorer.learning.tournament import Pace, Tournament
from explorer.learning.trials import Arena
from tests.learning.games import STALLS, Rumours


@pytest.mark.parametrize("dense", [0, 100])
def test_terms_are_summed_for_each_row_alike_in_play_and_in_training(dense, monkeypatch):
    monkeypatch.setattr(scoring, "DENSE", dense)
    size, stake, late = Factor(False, 1), Factor(False, 2), Factor(True, 1, 3)
    zeros = np.zeros((4, scoring.UNITS + 1), np.float32)
    layer = Layer(zeros[:3], zeros, zeros[:1], zeros[0] + 1)
    layer = layer.adding({(size, stake): 2, (size, late): 10, (Factor(False, 2, 0),): 100})
    rows = [
        joined(map(PAIR.pack, *row)) for row in (([1, 2, 9], [3, -1, 7]), ([1, 1, 2], [1, 4, 2]))
    ]
    early, late = [2 * 3 * -1, 2 * 5 * 2 + 100], [-6 + 30, 120 + 50]
    assert [layer.scores(PAIR.pack(1, n), rows).tolist() for n in (3, 4)] == [early, late]
    positions, rows = csr_array([[0, 3], [0, 4]]), csr_array([[0, 3, -1], [0, 5, 2]] * 2)
    assert Batch.of(positions, rows, np.array([2, 2])).scores(layer).tolist() == early + late


def choices_among_noise(effect, seed, count=4_000):
    """Two moves with 20 random numbers each, of which the product of two may matter."""
    rng = np.random.default_rng(seed)
    moves, positions = (rng.choice([-1, 1], (n, 20)).astype("f") for n in (2 * count, count))
    chosen, widths = rng.integers(2, size=count), np.full(count, 2)
    made = moves[2 * np.arange(count) + chosen]
    round = Round(*[None] * len(Round._fields))._replace(
        positions=csr_array(positions),
        moves=csr_array(moves),
        widths=widths,
        questions=np.zeros(count, int),
        chosen=chosen,
        secret=np.zeros(count, bool),
        log_odds=np.full(2 * count, np.log(0.5)),
    )
    edges = effect * made[:, 3] * made[:, 11] + rng.normal(size=count)
    search = search_of_moves([round], [edges], 0, ())
    search.grow()
    return search


def test_a_faint_product_is_found_among_noise():
    search = choices_among_noise(0.2, 0)
    term, weight = max(search.found.items(), key=lambda found: abs(found[1]))
    assert {factor.number for factor in term} == {3, 11}
    assert weight == pytest.approx(0.2, abs=0.07)


def test_noise_alone_gives_hardly_any_term():
    assert sum(len(choices_among_noise(0, seed).terms) for seed in range(3)) <= 3


@pytest.fixture(scope="module")
def polished():
    """An untrained network, and the terms that are found in its games."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("explorer.learning.gradients.RATE", 1e-9)
        patch.setattr("explorer.learning.learner.KEPT_FROM", 0)
        patch.setattr("explorer.learning.learner.GROWTHS", ())
        patch.setattr("explorer.learning.budget.FEWEST_ROUNDS", 1)
        patch.setattr("explorer.learning.learner.POLISHING", 0.1)
        patch.setattr("explorer.learning.learner.TOURNAMENT", 0)
        patch.setattr("explorer.learning.learner.ACCOUNT", 0)
        return Learner(Rumours(), 1_200, solve=False).run(jobs=1)


def pushed(seed, *moves):
    t = Rumours().start(seed)
    for move in moves:
        t.play(move)
    return t.view(0)


def test_terms_alone_push_each_price_the_way_of_its_holding(polished):
    for seed in range(20):
        view, odds = pushed(seed), polished.odds(pushed(seed))
        _, stall, way = max(odds, key=odds.get).split()
        assert view.state.holding[stall] * int(way) == max(map(abs, view.state.holding.values()))


def test_the_value_is_the_sum_of_holding_times_price(polished):
    cases = [
        pushed(n, f"push {stall} {way}") for n, stall, way in product(range(5), STALLS, (-1, 1))
    ]
    gains = [sum(v.state.holding[s] * v.state.price[s] for s in STALLS) for v in cases]
    assert np.corrcoef(gains, [*map(polished.player.value, cases)])[0, 1] > 0.99


def test_a_saved_bot_keeps_its_terms(polished, tmp_path):
    polished.save(tmp_path / "bot.json")
    again = explorer.read_bot(tmp_path / "bot.json", Rumours)
    assert again.odds(pushed(1)) == polished.odds(pushed(1))
    view = pushed(1, "push east 1")
    assert again.player.value(view) == polished.player.value(view) != 0


def test_terms_that_do_harm_are_left_out(polished):
    layers = polished.player.network.moves
    undone = [dict(zip(n.terms.terms, -n.term[:-1, -1], strict=True)) for n in layers]
    harmful = Polish(undone, {}, 1)
    tournament = Tournament(Arena(Rumours(), Crew(), 9), Pace(1, 1, 1, 0, 1), 1, len)
    kept = tournament.polished(polished.player, harmful, 80)
    assert any(undone) and kept.odds(pushed(1)) == polished.odds(pushed(1))


def test_terms_that_are_found_in_training_stay_in_the_network(monkeypatch):
    monkeypatch.setattr("explorer.learning.gradients.RATE", 1e-9)
    monkeypatch.setattr("explorer.learning.learner.GROWTHS", (0.8,))
    bot = Learner(Rumours(), 1_600, solve=False, trials=False).run(jobs=1)
    test_terms_alone_push_each_price_the_way_of_its_holding(bot)


def test_a_bot_that_format_2_saved_still_reads_its_game():
    """A change to the names of numbers must not turn a saved bot into a worse one."""
    bot = explorer.read_bot(Path(__file__).with_name("rumours-format-2.json"), Rumours)
    test_terms_alone_push_each_price_the_way_of_its_holding(bot)
    test_the_value_is_the_sum_of_holding_times_price(bot)


def test_terms_are_sought_on_one_thread(unsolved, monkeypatch):
    threads = set()

    def grow(search):
        threads.update(pool["num_threads"] for pool in threadpool_info())

    monkeypatch.setattr("explorer.learning.polishing.FEWEST_CHOICES", 1)
    monkeypatch.setattr(TermSearch, "grow", grow)
    with threadpool_limits(2):
        Learner(Rumours(), 30, trials=False).run(1)
    assert threads == {1}


def test_a_workers_notes_are_freed_without_a_search_for_garbage():
    game, policy = Rumours(), Policy(Layout(), Network.blank())
    recorder = Recorder(Lineup.of(game, policy), policy, Desk())
    play(Lineup.of(game, recorder), 0)
    gone = weakref.ref(recorder)
    del recorder
    assert gone() is None
