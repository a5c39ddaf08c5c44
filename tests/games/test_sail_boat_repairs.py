"""Our repairs to Sail Boat, each from a prepared position, and the preset that gathers them."""

from collections import Counter
from dataclasses import asdict
from fractions import Fraction

import pytest

import explorer
from explorer import CHANCE, REFEREE
from explorer.coach.examples import find_example
from explorer.games.sail_boat.rulebook import _changes
from explorer.games.sail_boat.stakes import dilemma
from tests.games.test_sail_boat_positions import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    faces,
    goods,
    play,
    prepared,
    refused,
    state,
)

HOME_A, HOME_B = {"pink", "white", "see-through"}, {"sky-blue", "black", "see-through"}
REPAIRED = explorer.load("sail-boat", "repaired")
DRAFT = {rule.id: rule for rule in explorer.load("sail-boat").rules}
ADDED = [rule.id for rule in REPAIRED.rules if rule.id not in DRAFT]


def settled(**given):
    """A prepared game in which everyone has produced their group's kinds."""
    return prepared(produced=[frozenset(HOME_A), frozenset(HOME_B)] * 2, **given)


def met(card, stance, **given):
    """Red has sailed to Blue, with 2 pink goods against 3 black, and Blue has declared."""
    docks = {RED: {"pink": 2}, BLUE: {"black": 3}}
    t = settled(both_stances=True, **{"dock": docks} | given)
    play(t, f"voyage {card} (red)", "wait", "visit Blue", f"declare {stance}")
    return t


def turn_takers(t, turns):
    seats = []
    for _ in range(turns):
        seats.append(t.actor)
        t.play("explore")
    return seats


def test_both_stances():
    t = explorer.load("sail-boat", players=7, both_stances=True).start(1)
    for seat in range(7):
        hand = t.view(REFEREE).zones[f"hand {seat}"]
        assert sorted(card.face for card in hand if card.back == "red") == ["cooperate", "hostile"]
    play(t, "voyage hostile (red)")
    assert t.belief(BLUE).odds("voyage", 0) == dict.fromkeys(["cooperate", "hostile"], 0.5)
    assert "cooperate" in faces(met("cooperate", "cooperate"), "hand 0")


def test_both_stances_still_spends_a_black_voyage_card():
    t = prepared(both_stances=True, hand={RED: ["cooperate"]})
    play(t, "voyage cooperate (black)", "visit Blue", "declare cooperate")
    assert faces(t, "discards") == ["cooperate"]


@pytest.mark.parametrize(
    ("pick", "moves"),
    [
        ("by back", {"ransom black card", "ransom white card"}),
        ("blind", {"ransom any card"}),
        ("by face", {"ransom army 2 (black)", *(f"ransom {k} goods (white)" for k in HOME_A)}),
    ],
)
def test_both_stances_keeps_red_cards_from_a_ransom(pick, moves):
    t = met("cooperate", "hostile", ransom_pick=pick, hand={RED: ["army 2"]})
    play(t, "1", "6")
    assert set(t.legal()) == {*moves, "done"}
    if pick == "blind":
        play(t, "ransom any card")
        assert t.chances() == {"black": Fraction(1, 4), "white": Fraction(3, 4)}
        play(t, "black", "army 2")
        assert "army 2" in faces(t, "hand 1")


def test_both_stances_needs_a_pair_for_everyone():
    with pytest.raises(ValueError, match="red_cards must be at least 5 for 5 players, not 4"):
        explorer.load("sail-boat", players=5, both_stances=True, red_cards=4)


def second_round(**given):
    t, played = prepared(turn_order="by lot", **given), []
    while len(played) < 4:
        if t.actor is CHANCE:
            t.roll()
        played += turn_takers(t, 1)
    assert sorted(played) == [0, 1, 2, 3]
    return t


def test_lots():
    t = second_round()
    assert t.chances() == dict.fromkeys(["Red", "Blue", "Yellow", "Green"], Fraction(1, 4))
    play(t, "Yellow")
    assert t.actor == YELLOW
    play(t, "explore")
    assert t.chances() == dict.fromkeys(["Red", "Blue", "Green"], Fraction(1, 3))
    play(t, "Green", "explore", "Red", "explore")
    assert t.actor == BLUE
    play(t, "explore")
    assert (t.actor, len(t.chances())) == (CHANCE, 4)


def test_lots_has_a_voyage_answered_in_seat_order_from_the_voyager():
    docks = {BLUE: {"black": 1}, GREEN: {"black": 1}}
    t = second_round(both_stances=True, dock=docks)
    play(t, "Yellow", "voyage cooperate (red)")
    assert t.actor == GREEN
    play(t, "wait")
    assert t.actor == BLUE


def test_turn_order_with_a_rotating_start():
    t = prepared(turn_order="rotating start")
    assert turn_takers(t, 12) == [0, 1, 2, 3, 1, 2, 3, 0, 2, 3, 0, 1]


def test_fresh_imports():
    t = settled(
        fresh_imports=True,
        import_points=2,
        city={RED: {"pink": 3, "black": 1, "sky-blue": 2}},
        warehouse={RED: {"black": 4, "white": 1}},
        dock={RED: {"sky-blue": 1}},
    )
    play(t, "consume", "2", "remove black", "remove pink")
    assert (t.scores[RED], state(t).resets[RED]) == (1 + 2 + 2, 0)
    assert goods(t, RED) == {"warehouse": {"white": 1}, "city": {"pink": 2}, "dock": {}}


@pytest.mark.parametrize(
    ("city", "moves"),
    [({"pink": 1, "black": 3}, ["remove pink"]), ({"black": 1, "gray": 1}, [])],
)
def test_fresh_imports_still_resets_for_a_home_kind_or_an_empty_city(city, moves):
    t = settled(fresh_imports=True, city={RED: city}, points=[9, 0, 0, 0])
    play(t, "consume", "2", *moves)
    assert (t.scores[RED], state(t).resets[RED]) == (0, 1)


def test_fresh_imports_lost_to_a_one_reset_nobody():
    cities = {RED: {"pink": 2, "black": 1}, YELLOW: {"pink": 2, "black": 1}}
    t = settled(fresh_imports=True, city=cities, points=[0, 0, 9, 0])
    play(t, "consume", "1")
    assert (t.scores[YELLOW], state(t).city(YELLOW)) == (9, {"pink": 1})
    assert state(t).city(RED) == cities[RED]


def test_gentle_ones():
    cities = {RED: {"pink": 1}, YELLOW: {"pink": 1, "white": 3}}
    t = settled(gentle_ones=True, city=cities, points=[0, 0, 9, 0])
    play(t, "consume", "1")
    assert (t.scores[YELLOW], state(t).city(YELLOW)) == (9, {"pink": 1, "white": 2})


def test_unloading():
    docks = {RED: {"pink": 2}, BLUE: {"black": 3, "see-through": 1}}
    t = met("cooperate", "cooperate", unloading="trades", dock=docks)
    assert (state(t).city(RED), state(t).dock(RED)) == ({"black": 3}, {"see-through": 1})
    assert (state(t).city(BLUE), state(t).dock(BLUE)) == ({"pink": 2}, {})


@pytest.mark.parametrize(("unloading", "place"), [("trades", "dock"), ("all meetings", "city")])
def test_unloading_after_a_raid(unloading, place):
    t = met("hostile", "cooperate", unloading=unloading)
    play(t, "1", "6")
    assert goods(t, RED) == {"warehouse": {}, "city": {}, "dock": {}} | {place: {"black": 3}}


def test_surprise():
    t = met("hostile", "cooperate", surprise=2, city={BLUE: {"sky-blue": 5}})
    play(t, "3", "4", "plunder sky-blue from city")  # 3 + 2 against 4
    assert (t.actor, state(t).dock(RED)) == (BLUE, {"black": 3, "sky-blue": 1})


@pytest.mark.parametrize("card", ["cooperate", "hostile"])
def test_surprise_helps_neither_a_target_nor_a_side_at_war(card):
    assert state(met(card, "hostile", surprise=2)).trip.armies == {RED: 0, BLUE: 0}


def test_the_boards_table_counts_the_surprise_and_no_red_ransom():
    """Summed over the 36 rolls, the lead of one die plus 2 over another is 82 where it wins."""
    cards = ["pink goods", "white goods", "see-through goods"]
    t = prepared(both_stances=True, surprise=2, makes={RED: cards}, city={BLUE: {"black": 9}})
    play(t, "voyage hostile (red)")
    payoffs = dilemma(t.view(RED), RED, BLUE).payoffs
    assert payoffs["hostile", "cooperate"] == (Fraction(82, 36), Fraction(-82, 36))
    assert payoffs["cooperate", "hostile"] == (0, 0)


def test_selling():
    t = met("cooperate", "cooperate", victory="B sells", import_points=3)
    assert t.scores == [0, 0, 0, 0]  # still at the dock
    play(t, "move", "shift 2 pink from dock to city", "done")
    assert (t.scores, state(t).city(BLUE)) == ([0, 6, 0, 0], {})


def test_selling_is_for_group_b_alone():
    t = met("cooperate", "cooperate", victory="B sells", unloading="trades")
    assert (t.scores, state(t).city(RED)) == ([0, 2, 0, 0], {"black": 3})


@pytest.mark.parametrize(("victory", "why"), [("B sells", []), ("B only sells", ["only-selling"])])
def test_only_selling(victory, why):
    t = settled(victory=victory, city={RED: {"pink": 1}, BLUE: {"black": 1}})
    assert refused(t, "consume") == []
    play(t, "explore")
    assert refused(t, "consume") == why


def test_last_round():
    """Two resets and four empty stocks would each end the draft after one turn."""
    empty = dict.fromkeys(["red", "gray", "green", "purple"], 0)
    t = prepared(rounds=2, resets_had=[2, 0, 0, 0], stock=empty, points=[0, 2, 1, 1])
    assert Counter(turn_takers(t, 8)) == dict.fromkeys(range(4), 2)
    assert (t.outcome.finished, t.outcome.winners) == (True, {YELLOW, BLUE})


def test_last_round_yields_to_a_shorter_time_limit():
    t = prepared(rounds=2, max_turns=7)
    turn_takers(t, 7)
    assert (t.outcome.rule, t.outcome.finished) == ("time-up", False)
    assert "time-up" in [rule.id for rule in t.game.rules]


def test_the_table_remembers_real_trades_and_who_struck_first():
    assert state(met("cooperate", "cooperate")).trades == (1, 1, 0, 0)
    assert state(met("cooperate", "cooperate", dock={BLUE: {"black": 1}})).trades == (0,) * 4
    t = met("hostile", "cooperate")
    play(t, "1", "6", "voyage hostile (red)", "wait", "visit Red", "declare cooperate")
    assert (state(t).outlaws, state(t).feuds) == (set(), {(BLUE, RED)})  # Blue only struck back


def test_the_rulebook_has_a_repair_only_while_it_is_on():
    rules = {rule.id: rule for rule in REPAIRED.rules}
    assert {"last-round", "lots", "fresh-imports", "selling"} <= set(ADDED)
    assert all(rules[name].origin == "house" for name in ADDED)
    assert set(DRAFT) - set(rules) == {"turn-order", "end", "time-up"}
    assert rules["reset"].text == "A reset sets the score to 0."
    assert "our repair `rounds`" in rules["reset"].ruling


@pytest.mark.parametrize("more", [{}, {"gentle_ones": False, "turn_order": "rotating start"}])
def test_every_rewording_finds_its_place(more):
    game = explorer.load("sail-boat", **asdict(REPAIRED.options) | more)
    rules = {rule.id: rule.text for rule in game.rules}
    for name, _, old, new in _changes(game.options):
        assert new in rules[name]
        assert old not in rules[name].replace(new or "\0", "")


def test_show_me_finds_each_repair():
    for name in ADDED:
        t, _ = find_example(REPAIRED, name)
        t.forward()
        assert name in {event.rule for event in t.view(REFEREE).log}


def test_the_preset_passes_the_inherited_checks():
    report = explorer.check(explorer.load("sail-boat", "repaired", players=5), games=1)
    assert report.ok, report
