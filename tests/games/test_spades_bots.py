"""The bots of Spades."""

import pytest

import explorer
from explorer import bot_move

# No honours to speak of; some middling cards; sure tricks.
SAFE = "2C 3C 5C 8C 2D 4D 6D 3H 4H 7H 9H 2S 4S"
RISKY = "2C 5C 9C JC 3D 6D TD KD 4H 8H JH 5S JS"
STRONG = "AC KC 5C AD 4D 6D 3H 4H AS KS QS 4S 2S"


def first_bid(hand, bot="sensible", **options):
    game = explorer.load("spades", double_nil=False, **options)
    return bot_move(game.start(1, deal={"hand 0": hand.split()}), bot)


def finished(game, seed, bots):
    timeline = game.start(seed)
    while timeline.actor is not None:
        timeline.play(bot_move(timeline, bots[timeline.actor % 2]))
    return timeline


def test_nil_is_bid_when_its_value_pays_for_the_risk():
    assert first_bid(SAFE, nil_value=50) == "bid 0"
    assert first_bid(SAFE, nil_value=0) == first_bid(SAFE, "never-nil") == "bid 1"
    assert first_bid(RISKY, nil_value=20) != "bid 0"
    assert first_bid(RISKY, nil_value=200) == "bid 0"
    assert first_bid(STRONG, nil_value=1000) in ("bid 6", "bid 7", "bid 8")


def test_a_dearer_nil_is_bid_on_more_hands():
    def nils(value):
        game = explorer.load("spades", double_nil=False, nil_value=value)
        return {seed for seed in range(300) if bot_move(game.start(seed), "sensible") == "bid 0"}

    assert set() < nils(25) < nils(50) < nils(100)


def test_most_nils_hold():
    game = explorer.load("spades", hands=1)
    ends = [finished(game, seed, ["sensible"] * 2).view(0).state for seed in range(100)]
    held = [not s.tricks[seat] for s in ends for seat in range(4) if s.bids[seat] == 0]
    assert len(held) > 20
    assert sum(held) / len(held) > 0.65


@pytest.mark.parametrize(("rivals", "move"), [(0, "look"), (450, "double nil")])
def test_double_nil_is_a_last_resort(rivals, move):
    class Behind(type(explorer.load("spades"))):
        def setup(self):
            s = super().setup()
            s.points = [rivals - 120, rivals]
            return s

    assert bot_move(Behind().start(1), "sensible") == move


@pytest.mark.parametrize("bot", ["sensible", "never-nil"])
def test_bots_beat_random_play(bot):
    game = explorer.load("spades")
    assert sum(0 in finished(game, s, [bot, "random"]).outcome.winners for s in range(20)) >= 18


@pytest.mark.parametrize("preset", ["tiny", "openspiel", "standard"])
def test_bots_play_every_preset_to_its_end(preset):
    assert finished(explorer.load("spades", preset), 1, ["sensible", "random"]).outcome.finished
