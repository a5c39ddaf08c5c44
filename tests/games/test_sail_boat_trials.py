"""Trials, the bots under the repaired rules, and the bots that probe the designer's doubts."""

from dataclasses import replace

import pytest

import explorer
from explorer import bot_move
from explorer.engine.rules.streams import stream
from explorer.games.sail_boat.probes import Hunter, Resetter, Soldier, Staller
from explorer.games.sail_boat.trials import trial
from tests.games.test_sail_boat_positions import BLUE, GREEN, RED, YELLOW, play, prepared, state
from tests.games.test_sail_boat_repairs import settled

DRAFT, REPAIRED = explorer.load("sail-boat"), explorer.load("sail-boat", "repaired")
MAKES = {RED: ["pink goods", "white goods", "see-through goods"]}
FULL = {"pink": 3, "white": 3, "see-through": 3}
RULES = {"both_stances": True, "fresh_imports": True, "unloading": "trades", "makes": MAKES}


def test_a_trial_plays_the_games_of_a_timeline_with_the_challenger_moving_on():
    run = trial(REPAIRED, "stay-at-home", "raider", strangers="trader", games=2, seed=3)
    lineups = ["raider", "trader", "stay-at-home", "trader"], ["trader", "raider", "trader"]
    for number, bots in enumerate([lineups[0], [*lineups[1], "stay-at-home"]]):
        t = REPAIRED.start(stream(3, "game", number).getrandbits(48))
        while t.actor is not None:
            t.play(bot_move(t, bots[t.actor]))
        assert run.logs[number].state == state(t)
        won = t.outcome.winners & {number, number + 2}
        assert run.edges()[number] == (number in won) / len(won) - 0.5
        assert run.edge(group="AB"[number]).value == run.edges()[number]
    assert "one raider among stay-at-home, across from trader" in repr(run)


def test_the_medians_interval_is_the_textbook_one():
    """For 100 values, the 95% interval of the median runs from the 40th to the 61st."""
    run = trial(DRAFT, "random", games=1)
    log = run.logs[0]
    logs = [log._replace(state=replace(log.state, turn=4 * n)) for n in range(100, 0, -1)]
    turns = replace(run, logs=logs).turns()
    assert (turns.low, turns.value, turns.high) == (40, 50.5, 61)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: trial(explorer.load("pig")), "sail-boat"),
        (lambda: trial(DRAFT, games=0), "games must be at least 1, not 0"),
        (lambda: trial(DRAFT, seed="a"), "A seed is a whole number"),
        (lambda: trial(DRAFT, games=1).moves("consum"), "'consum'. Choose from: .*consume"),
        (lambda: trial(DRAFT, games=1).edge(4), r"seat 4. Choose from: 0 \(Red\), 1"),
        (lambda: trial(DRAFT, games=1).trades(-1), "seat -1"),
        (lambda: trial(DRAFT, "tradr"), "trader"),
        (lambda: trial(DRAFT, lambda view, rng: "consume"), "0 goods to consume"),
        (lambda: trial(DRAFT, "random", games=1).moves("consume", "C"), "groups are A and B"),
    ],
)
def test_a_trial_refuses_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_repaired_game_has_trade_and_staying_home_loses():
    table = trial(REPAIRED, games=8)
    assert (table.ended().value, table.turns().value) == (1, 20)
    assert table.trades().low > 3 > trial(DRAFT, games=8).trades().high
    assert trial(REPAIRED, "trader", "stay-at-home", games=8).edge().high < 0


@pytest.mark.parametrize("victory", ["same", "B sells", "B only sells"])
@pytest.mark.parametrize("fresh", [True, False])
def test_every_bot_plays_mixed_repairs_to_the_end(victory, fresh):
    game = explorer.load("sail-boat", "repaired", players=7, victory=victory, fresh_imports=fresh)
    bots = [Resetter(), Staller(1), Hunter(), Soldier(), "tit-for-tat", "trader", "random"]
    assert explorer.simulate(game, games=1, bots=bots, jobs=1).unfinished().value == 0


def test_the_trader_offers_one_of_each_export_then_sails_for_the_most_new_kinds():
    docks = {BLUE: {"black": 4}, GREEN: {"black": 1, "sky-blue": 1}}
    t = settled(**RULES, city={RED: FULL}, dock=docks)
    while t.actor == RED:
        t.play(bot_move(t, "trader"))
    assert state(t).dock(RED) == {"pink": 1, "white": 1}
    play(t, "explore", "explore", "explore")
    assert bot_move(t, "trader") == "voyage cooperate (red)"
    play(t, "voyage cooperate (red)", "wait", "wait")
    assert bot_move(t, "trader") == "visit Green"


def test_an_offer_is_sheltered_from_a_voyager_who_brings_nothing():
    t = settled(**RULES, dock={BLUE: {"black": 1}})
    play(t, "voyage cooperate (red)")
    assert bot_move(t, "trader") == "shelter 1 black"


@pytest.mark.parametrize(("lone", "move"), [(1, "consume"), (2, "produce")])
def test_the_resetter_fishes_for_a_one_when_the_leader_has_a_lone_good(lone, move):
    cities = {RED: {"pink": 6}, YELLOW: {"pink": lone}}
    t = settled(makes=MAKES, city=cities, points=[3, 0, 9, 0])
    assert (bot_move(t, Resetter()), bot_move(t, "trader")) == (move, "produce")


def test_the_resetter_wrecks_the_draft():
    run = trial(DRAFT, "trader", Resetter(), games=8)
    assert run.turns().value < 9
    assert run.scoreless().value > 0.5


def test_the_staller_drains_the_scarcest_stock_when_ahead():
    t = settled(makes=MAKES, city={RED: {"pink": 12}}, points=[9, 0, 0, 0], stock={"white": 5})
    assert (bot_move(t, Staller()), bot_move(t, "trader")) == ("produce", "consume")
    play(t, "produce")
    assert bot_move(t, Staller()) == "take white to warehouse"


def test_the_staller_puts_off_the_end_when_behind():
    t = settled(makes=MAKES, points=[0, 0, 9, 0], stock={"black": 0, "sky-blue": 0})
    assert (bot_move(t, Staller()), bot_move(t, "trader")) == ("explore", "produce")


@pytest.mark.parametrize(
    ("bot", "card", "last"),
    [
        (Hunter(), "orange goods", "replace pink goods with orange goods"),
        (Soldier(), "army 2", "hide army 2"),
    ],
)
def test_seekers_explore_for_their_card_and_play_it(bot, card, last):
    t = prepared(makes=MAKES, city={RED: {"pink": 3}}, deck=[card])
    for move in ("explore", "acquire 1", last):
        assert bot_move(t, bot) == move
        play(t, move, "explore", "explore", "explore")
