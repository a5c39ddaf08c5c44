"""Spades in lockstep with OpenSpiel's, which was written independently."""

from random import Random

import pytest

import explorer

pyspiel = pytest.importorskip("pyspiel", reason="open_spiel has no wheel for this platform")

FACES = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
NOTATION = [f"play {face}" for face in FACES] + [f"bid {n}" for n in range(14)]
GAME = explorer.load("spades", preset="openspiel")


def lockstep(seed, choose):
    """Play one seeded hand in both engines, and return our last view."""
    rng, theirs = Random(seed), pyspiel.load_game("spades").new_initial_state()
    order = rng.sample(range(52), 52)
    for card in order:
        theirs.apply_action(card)
    ours = GAME.start(seed, deal={f"hand {s}": [FACES[c] for c in order[s::4]] for s in range(4)})
    while not theirs.is_terminal():
        assert ours.actor == theirs.current_player()
        assert sorted(ours.legal()) == sorted(NOTATION[a] for a in theirs.legal_actions())
        move = choose(ours, rng)
        ours.play(move)
        theirs.apply_action(NOTATION.index(move))
    assert ours.actor is None
    assert ours.scores == theirs.returns()
    return ours.view(explorer.SPECTATOR)


def any_move(timeline, rng):
    return rng.choice(timeline.legal())


def low_bids(timeline, rng):
    legal = timeline.legal()
    return rng.choice(legal[:3] if legal[0].kind == "bid" else legal)


def bot(timeline, rng):
    return explorer.bot_move(timeline, "sensible")


@pytest.mark.parametrize(
    ("choose", "reached"),
    [
        (any_move, ["has only spades", "bid 13 and"]),
        (low_bids, ["nil fails", "bid 0 and", "lose 100"]),
        (bot, ["nil holds"]),
    ],
)
def test_same_actor_legal_moves_and_scores(choose, reached):
    told = " ".join(str(event) for seed in range(80) for event in lockstep(seed, choose).log)
    assert [words for words in reached if words not in told] == []
