"""A view that a bot keeps goes on showing its own turn."""

import pytest

import explorer
from explorer.analysis.simulation.playing import game_seed

READINGS = {
    "view": (lambda v: v, lambda v: (v.legal(), v.scores, v.log, vars(v.state), repr(v))),
    "zones": (lambda v: v.zones, dict),
    "public": (lambda v: v.public(), lambda v: (v.history, v.outcome, dict(v.zones))),
    "later odds": (lambda v: v, lambda v: repr(v.belief())),
    "odds": (lambda v: v.belief(), repr),
}


@pytest.mark.parametrize("game", ["kuhn", "boss"])
@pytest.mark.parametrize(("part", "read"), READINGS.values(), ids=READINGS)
def test_what_a_bot_keeps_reads_as_on_a_timeline(game, part, read):
    kept, moves = [], []

    def keeper(view, rng):
        kept.append(part(view))
        moves.append(view.random_move(rng))
        return moves[-1]

    explorer.simulate(game, 1, keeper, seed=3, jobs=1)
    t = explorer.load(game).start(game_seed(3, 0))
    for each, move in zip(kept[:8], moves, strict=False):
        assert read(each) == read(part(t.view(t.node.position.actor)))
        t.play(move)


def test_a_view_that_is_not_kept_costs_no_copy(monkeypatch):
    def reader(view, rng):
        dict(view.zones), view.state, view.public().zones, view.belief()
        return view.random_move(rng)

    monkeypatch.delattr(explorer.View, "_detach")
    assert explorer.simulate("kuhn", 5, reader, jobs=1).games == 5
