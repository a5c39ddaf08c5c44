"""The Boss: the odds that can be worked out by hand, and the bot that bids from them."""

from fractions import Fraction as F
from math import log2

import pytest

import explorer
from explorer import SPECTATOR
from explorer.games.boss.inference import expected_money, game_length, penalty_chance, tells

DEAL = {
    "hand 0": ["Detroit gun", "Kansas City gun", "New York 0", "New York 1", "Boston 1"],
    "hand 1": ["Kansas City 2", "Memphis 1", "Memphis 2", "Cincinnati 1", "Boston 3"],
    "police deck": ["gold", "gold"],
}


@pytest.fixture(params=[True, False], ids=["backs shown", "backs hidden"])
def t(request):
    return explorer.load("boss", backs_shown=request.param).start(3, deal=DEAL)


def test_with_no_detroit_card_seen_each_reward_is_a_fifth(t):
    belief = t.belief(1)
    assert belief.exact
    assert belief.odds("Detroit") == {f"Detroit {r}": F(1, 5) for r in (1, 2, 3, 4, "gun")}
    assert (expected_money(belief, "Detroit"), penalty_chance(belief, "Detroit")) == (2, F(1, 5))


def test_holding_detroits_gun_makes_it_safe(t):
    belief = t.belief(0)
    assert belief.odds("Detroit") == {f"Detroit {r}": F(1, 4) for r in (1, 2, 3, 4)}
    assert belief.odds("Detroit")["Detroit gun"] == 0
    assert expected_money(belief, "Detroit") == F(5, 2)


def test_kansas_city_before_and_after_its_2_is_played(t):
    assert t.belief(0).odds("Kansas City") == {"Kansas City 2": F(1, 2), "Kansas City 3": F(1, 2)}
    for move in ("skip", "play New York 0", "skip", "play Kansas City 2"):
        t.play(move)
    assert t.belief(0).odds("Kansas City") == {"Kansas City 3": 1}
    assert t.belief(2).odds("Kansas City") == {"Kansas City 3": F(1, 2), "Kansas City gun": F(1, 2)}


def test_backs_tell_who_holds_a_city():
    shown, hidden = (
        explorer.load("boss", backs_shown=b).start(3, deal=DEAL) for b in (True, False)
    )
    assert shown.belief(0).odds("hand 1")["Kansas City 2"] == F(1, 2)
    # It is not the reward half the time, and then lies in any of three hands.
    assert hidden.belief(0).odds("hand 1")["Kansas City 2"] == F(1, 6)
    assert {card.back for card in hidden.view(0).zones["hand 1"]} == {"reward"}


def test_the_length_of_the_game(t):
    assert game_length(t.view(0)) == {3: F(1, 10), 4: F(3, 10), 5: F(3, 5)}
    while len(t.view(0).zones["police shown"]) < 2:
        t.play(t.legal()[-1])
    assert game_length(t.view(0)) == {3: F(1, 4), 4: F(1, 4), 5: F(1, 2)}


def test_the_length_of_the_published_game():
    t = explorer.load("boss", preset="published").start(1)
    assert game_length(t.view(SPECTATOR)) == {3: F(1, 5), 4: F(3, 5), 5: F(1, 5)}


def test_what_a_card_gives_away(t):
    found = tells(t.view(0))
    assert found["Detroit gun"] == (pytest.approx(log2(5 / 4)), F(1, 2), F(-1, 5))
    assert found["Kansas City gun"] == (pytest.approx(log2(3 / 2)), F(5, 2) - F(5, 3), F(-1, 3))


def test_a_new_deal_forgets_the_last_round(t):
    while t.view(0).state.round == 1:
        t.play(t.legal()[-1])
    assert set(t.belief(SPECTATOR).odds("Detroit").values()) == {F(1, 5)}


def test_the_sensible_bot_clearly_beats_random_play():
    game, wins = explorer.load("boss", players=3), 0
    for seed in range(24):
        t = game.start(seed)
        while t.outcome is None:
            t.play(explorer.bot_move(t, "sensible" if t.actor == seed % 3 else "random"))
        wins += t.outcome.winners == {seed % 3}
    assert wins >= 17  # a fair share is 8; 17 or more by luck has a chance under 1 in 5,000


def test_the_sensible_bot_bids_from_its_own_cards():
    def last_bid(red):
        cards = "Rome: 9, gun, gun\nOslo: 0, 0, 0"
        t = explorer.load("boss", players=2, cards=cards).start(1, deal={"hand 0": red})
        return explorer.bot_move(t, "sensible")

    assert last_bid(["Rome gun", "Rome gun"]).startswith("place Rome")
    assert last_bid(["Rome 9", "Oslo 0"]) == "skip"


def test_an_onlooker_has_to_say_whose_cards_to_weigh(t):
    referee = t.view(explorer.REFEREE)
    assert set(tells(referee, 0)) == set(DEAL["hand 0"])
    with pytest.raises(ValueError, match="REFEREE holds no hand"):
        tells(referee)
