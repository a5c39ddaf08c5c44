"""Sail Boat's bots, and the default that the panel offers."""

from math import sqrt

import pytest

import explorer
from explorer import REFEREE, bot_move
from explorer.bots.lookup import find_bot
from explorer.games.sail_boat.bots import BOTS
from explorer.games.sail_boat.pieces import total
from tests.games.test_sail_boat_positions import BLUE, GREEN, RED, play, prepared, state

GAMES = 30


def played(bots, seed, **options):
    t = explorer.load("sail-boat", players=len(bots), **options).start(seed)
    bots = [find_bot(t.game, bot) for bot in bots]
    while t.actor is not None:
        t.play(bot_move(t, bots[t.actor]))
    return t


@pytest.mark.parametrize("bot", BOTS)
def test_bots_beat_random_play(bot):
    """Red's share of group A's win. Random play would get a half."""
    shares = []
    for seed in range(GAMES):
        winners = played([bot, "random", "random", "random"], seed).outcome.winners & {0, 2}
        shares.append((RED in winners) / len(winners))
    assert sum(shares) / GAMES > 0.5 + 1.96 * sqrt(0.25 / GAMES)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"consumer_chooses": False, "ransom_pick": "by face", "spoils_chooser": "loser"},
        {"empty_docks": False, "reusable_voyages": True, "short_production": False},
    ],
)
def test_a_table_of_bots_plays_legally_and_conserves_goods(options):
    """When every removed good returns to stock, all 250 are always somewhere."""
    t = played([*BOTS, *list(BOTS)[1:]], 2, back_to_stock="all", max_turns=150, **options)
    s = state(t)
    held = sum(total(goods) for places in s.goods for goods in places.values())
    assert held + total(s.stock) == 250
    assert held > 0
    assert sum(s.meetings.values()) > 0


def test_traders_trade_and_those_at_home_never_sail():
    assert state(played(["trader"] * 4, 1)).meetings["trade"] > 0
    assert not any(move.kind == "voyage" for move in played(["stay-at-home"] * 4, 1).history)


@pytest.mark.parametrize(
    ("bot", "answers"),
    [
        ("trader", ["cooperate", "cooperate", "cooperate"]),
        ("raider", ["hostile", "hostile", "hostile"]),
        ("tit-for-tat", ["cooperate", "hostile", "cooperate"]),
    ],
)
def test_stances_toward_a_voyager_who_raids_and_then_trades(bot, answers):
    t = prepared(red={RED: "hostile"}, hand={RED: ["cooperate"]}, reusable_voyages=True)
    cards = ["hostile (red)", "cooperate (black)", "hostile (red)"]
    for card, answer in zip(cards, answers, strict=True):
        play(t, f"voyage {card}", "visit Blue")
        assert bot_move(t, bot) == f"declare {answer}"
        play(t, "declare hostile", "3", "3", "explore", "explore", "explore")


def test_the_raider_sails_for_the_fuller_dock():
    home = ["pink goods", "white goods", "see-through goods"]
    docks = {BLUE: {"black": 2}, GREEN: {"black": 5}}
    t = prepared(red={RED: "hostile"}, makes={RED: home}, dock=docks)
    assert bot_move(t, "raider") == "voyage hostile (red)"
    play(t, "voyage hostile (red)", "wait", "wait")
    assert bot_move(t, "raider") == "visit Green"


def defaults(t, viewer=RED):
    while move := t.game.suggestion(t.view(viewer)):
        t.play(move)


@pytest.mark.parametrize("viewer", [RED, REFEREE])
def test_the_default_produces_for_the_city_and_stops_at_the_next_turn(viewer):
    t = prepared(makes={RED: ["pink goods", "white goods"]}, city={RED: {"pink": 4}})
    assert t.game.suggestion(t.view(viewer)) is None
    play(t, "produce")
    assert t.game.suggestion(t.view(BLUE)) is None
    defaults(t, viewer)
    assert (t.actor, state(t).city(RED)) == (BLUE, {"pink": 5, "white": 2})


def test_the_default_never_consumes_a_kind_away_needlessly():
    t = prepared(city={RED: {"pink": 4, "white": 3, "gray": 2}})
    play(t, "consume", "6")
    defaults(t)
    assert t.scores[RED] == 3


def test_the_default_brings_goods_to_the_city_but_no_lone_one():
    t = prepared(dock={RED: {"black": 3, "gray": 1}}, warehouse={RED: {"pink": 2}})
    play(t, "move")
    defaults(t)
    assert (t.actor, state(t).city(RED)) == (BLUE, {"black": 3, "pink": 2})
