"""Sail Boat's rules, each from a prepared position, with every die chosen by hand."""

from collections import Counter
from fractions import Fraction

import pytest

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.games.sail_boat.pieces import STOCKS, total
from tests.games.test_sail_boat_positions import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    faces,
    goods,
    meeting,
    play,
    prepared,
    refused,
    state,
    told,
)

HOME = ["pink goods", "white goods", "see-through goods"]


# Setting up, and turns


@pytest.mark.parametrize(
    ("players", "groups"), [(4, [(0, 2), (1, 3)]), (7, [(0, 2, 4, 6), (1, 3, 5)])]
)
def test_groups(players, groups):
    assert explorer.load("sail-boat", players=players).contests == groups


def test_setup():
    t = explorer.load("sail-boat", players=7).start(1)
    zones = t.view(REFEREE).zones
    for seat in range(7):
        hand = zones[f"hand {seat}"]
        own = ["sky-blue goods", "black goods", "see-through goods"] if seat % 2 else HOME
        assert [card.face for card in hand if card.back == "white"] == own
        assert [card.back for card in hand if card.back != "white"] == ["red"]
    assert [len(zones[z]) for z in ("red cards", "white cards", "row", "deck")] == [7, 0, 1, 26]
    assert Counter(card.face for card in zones["row"] + zones["deck"]) == {
        **{f"{kind} goods": 1 for kind in ("black/white", "orange", "red", "purple", "green")},
        **{"gray goods": 2, "army 1.5": 3, "army 2": 4, "army 2.5": 3},
        **{"cooperate": 5, "hostile": 5},
    }
    assert state(t).pawns == [0] * 7
    assert Counter(state(t).stock.values()) == {25: 8, 30: 1, 20: 1}
    assert (state(t).stock["gray"], state(t).stock["see-through"]) == (30, 20)


def test_secrecy():
    t = prepared(deck=["army 2.5"])
    play(t, "explore")
    assert t.view(RED).zones["row"][0].face == "army 2.5"
    for viewer in (BLUE, YELLOW, SPECTATOR):
        view = t.view(viewer)
        assert {card.face for card in view.zones["row"] + view.zones["hand 0"]} == {None}
        assert "army 2.5" not in str(view.log) + view.game.board(view).svg()


@pytest.mark.parametrize(
    ("order", "seats"),
    [("alternate groups", [0, 1, 2, 3, 4, 1, 0, 3]), ("seat order", [0, 1, 2, 3, 4, 0, 1, 2])],
)
def test_turn_order(order, seats):
    t = prepared(players=5, turn_order=order)
    for seat in seats:
        assert t.actor == seat
        play(t, "explore")


def test_one_action_and_a_pass_only_when_there_is_none():
    t = prepared(black_cards="orange", bare=[YELLOW])
    play(t, "explore", "lay black goods")
    assert refused(t, "pass") == ["one-action"]
    play(t, "explore", "lay black goods", "acquire 1", "lay sky-blue goods")
    assert t.legal() == ["pass"]
    play(t, "pass")
    assert t.actor == GREEN


# Goods


def test_produce():
    t = prepared(makes={RED: HOME[:2]})
    play(t, "produce", "take pink to city", "take pink to dock")
    assert refused(t, "take pink to city") == refused(t, "take green to city") == ["produce"]
    play(t, "take white to warehouse")
    assert goods(t, RED) == {"warehouse": {"white": 1}, "city": {"pink": 1}, "dock": {"pink": 1}}
    assert (state(t).stock["pink"], state(t).stock["white"]) == (23, 24)
    assert t.actor == BLUE
    assert refused(t, "produce") == ["produce"]


def test_short_stock():
    t = prepared(makes={RED: HOME[:2], YELLOW: HOME[:1]}, stock={"pink": 2, "white": 0})
    play(t, "produce")
    assert refused(t, "take white to city") == ["short-stock"]
    play(t, "take pink to city", "take pink to city", "explore")
    assert state(t).city(RED) == {"pink": 2}
    assert refused(t, "produce") == ["short-stock"]


def test_short_stock_can_forbid_production():
    t = prepared(makes={RED: HOME[:2]}, stock={"white": 0}, short_production=False)
    assert refused(t, "produce") == ["short-stock"]


@pytest.mark.parametrize(
    ("seat", "reading", "kind"),
    [(RED, "foreign", "black"), (BLUE, "foreign", "white"), (RED, "home", "white")],
)
def test_black_white(seat, reading, kind):
    t = prepared(makes={seat: ["black/white goods"]}, black_white=reading)
    play(t, *["explore"] * seat, "produce")
    assert {move.parts[0] for move in t.legal()} == {kind}


def test_black_white_two_cards_of_a_kind_count_once():
    t = prepared(makes={RED: ["gray goods", "gray goods", "pink goods"]})
    play(t, "produce", "take pink to city", "take pink to city", "take gray to city")
    assert state(t).city(RED) == {"pink": 2, "gray": 1}


def test_consume_scores_a_point_for_each_kind():
    t = prepared(city={RED: {"pink": 3, "white": 2}})
    play(t, "consume", "3", "remove pink", "remove pink", "remove white")
    assert (t.scores[RED], state(t).city(RED)) == (2, {"pink": 1, "white": 1})
    assert refused(t, "consume") == ["consume"]


def test_consume_takes_all_from_a_small_city():
    t = prepared(city={RED: {"pink": 2, "white": 1}}, points=[9, 0, 0, 0])
    play(t, "consume", "6")
    assert (t.actor, t.scores[RED], state(t).city(RED)) == (BLUE, 0, {})


def test_consume_at_random():
    t = prepared(city={RED: {"pink": 3, "white": 2}}, consumer_chooses=False)
    play(t, "consume", "2")
    assert t.chances() == {"pink": Fraction(3, 5), "white": Fraction(2, 5)}
    play(t, "white", "pink")
    assert (t.scores[RED], state(t).city(RED)) == (2, {"pink": 2, "white": 1})


def test_consume_with_an_empty_city_and_with_imports():
    t = prepared(empty_city_consumes=True)
    play(t, "consume", "4")
    assert (t.actor, t.scores[RED], state(t).resets[RED]) == (BLUE, 0, 0)
    t = prepared(makes={RED: HOME[:1]}, city={RED: {"black": 2}}, import_points=3)
    play(t, "produce", *["take pink to city"] * 3, *["explore"] * 3)
    play(t, "consume", "2", "remove pink", "remove pink")
    assert t.scores[RED] == 1 + 3


@pytest.mark.parametrize(("hits", "blue"), [("own group", 2), ("both groups", 1)])
def test_consume_one(hits, blue):
    cities = {RED: {"pink": 1}, BLUE: {"black": 2}, YELLOW: {"pink": 3, "white": 1}}
    t = prepared(city=cities, points=[4, 4, 4, 4], one_hits=hits)
    play(t, "consume", "1")
    assert [state(t).city(seat) for seat in cities] == [{"pink": 1}, {"black": blue}, {"pink": 2}]
    assert t.scores == [4, 4, 0, 4]


@pytest.mark.parametrize(
    ("points", "at_zero", "counted"), [(7, True, 1), (0, True, 1), (7, False, 1), (0, False, 0)]
)
def test_reset(points, at_zero, counted):
    city = {RED: {"pink": 3, "white": 2}}
    t = prepared(city=city, points=[points, 0, 0, 0], reset_at_zero=at_zero)
    play(t, "consume", "4", "remove pink", "remove pink", "remove white", "remove white")
    assert (t.scores[RED], state(t).resets[RED]) == (0, counted)


@pytest.mark.parametrize(
    ("back", "pink", "black"), [("none", 25, 25), ("payments and ones", 25, 30), ("all", 27, 30)]
)
def test_removed(back, pink, black):
    t = prepared(city={RED: {"pink": 3}, BLUE: {"black": 6}}, back_to_stock=back)
    play(t, "consume", "2", "explore", "explore on")
    assert (state(t).city(RED), state(t).city(BLUE)) == ({"pink": 1}, {"black": 1})
    assert (state(t).stock["pink"], state(t).stock["black"]) == (pink, black)


def test_removed_discards_can_be_reshuffled():
    t = prepared(black_cards="orange, red", makes={RED: ["orange goods"]}, reshuffle=True)
    play(t, "replace orange goods with pink goods", "explore")
    t.roll()
    assert (faces(t, "row"), faces(t, "discards")) == (["red goods", "orange goods"], [])


def test_move():
    t = prepared(city={RED: {"pink": 3, "white": 1}}, warehouse={RED: {"gray": 2}})
    play(t, "move")
    assert refused(t, "done") == refused(t, "shift 1 white from city to dock") == ["move"]
    assert refused(t, "shift 3 pink from city to dock") == ["move"]
    play(t, "shift 2 pink from city to dock", "shift 1 gray from warehouse to city")
    assert refused(t, "shift 1 pink from dock to warehouse") == ["move"]
    play(t, "done")
    assert goods(t, RED) == {
        "warehouse": {"gray": 1},
        "city": {"pink": 1, "white": 1, "gray": 1},
        "dock": {"pink": 2},
    }
    assert refused(t, "move") == ["move"]


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_move_reaches_any_number_of_goods_in_one_action(count):
    t = prepared(city={RED: {"pink": 5}}, warehouse={RED: {"gray": 5}})
    play(t, "move")
    assert {move.parts[2] for move in t.legal() if "pink" in move} == {1, 4}
    assert {move.parts[2] for move in t.legal() if "gray" in move} == {1, 5}
    for _ in range(count):
        play(t, "shift 1 pink from city to dock", "shift 1 gray from warehouse to city")
    play(t, "done")
    assert goods(t, RED) == {
        "warehouse": {"gray": 5 - count},
        "city": {"pink": 5 - count, "gray": count},
        "dock": {"pink": count},
    }
    assert (t.actor, state(t).turn) == (BLUE, 2)


def test_production_card():
    t = prepared(makes={RED: HOME}, hand={RED: ["green goods"]})
    assert refused(t, "lay green goods") == ["production-card"]
    play(t, "replace white goods with green goods")
    assert faces(t, "production 0") == ["pink goods", "see-through goods", "green goods"]
    assert t.view(SPECTATOR).zones["discards"][0].face == "white goods"


# Voyages


def test_army_card():
    t = prepared(hand={RED: ["army 2"], BLUE: ["gray goods"], YELLOW: ["army 1.5"]})
    assert refused(t, "hide pink goods") == ["one-action"]
    play(t, "deploy army 2")
    assert refused(t, "deploy gray goods") == ["one-action"]
    play(t, "hide gray goods", "hide army 1.5")
    assert [t.view(GREEN).zones[f"dock {n}"][0].face for n in range(3)] == ["army 2", None, None]
    assert [move for _, move in t.view(GREEN).history[-2:]] == ["hide [black]"] * 2


def test_army_card_a_dummy_never_fights():
    t = meeting("hostile", "hostile", guards={RED: ["gray goods"]})
    assert (t.actor, refused(t, "use card 1"), t.legal()) == (RED, ["army-card"], ["done"])


def test_voyage():
    t = prepared(red={RED: "hostile"})
    play(t, "voyage hostile (red)")
    assert t.view(BLUE).zones["voyage"] == ((None, "red", False),)
    assert t.view(BLUE).history[-1] == (RED, "voyage [red]")


def test_voyage_response_starts_with_the_next_to_play():
    docks = {BLUE: {"black": 2}, GREEN: {"black": 3}, RED: {"pink": 1}}
    t = prepared(red={YELLOW: "hostile"}, dock=docks, guards={GREEN: ["army 2"]})
    play(t, "explore", "explore", "voyage hostile (red)")
    assert t.actor == GREEN
    play(t, "shelter 1 black", "recall card 1", "wait")
    assert goods(t, GREEN) == {"warehouse": {}, "city": {"black": 1}, "dock": {"black": 2}}
    assert "army 2" in faces(t, "hand 3")
    assert t.actor == BLUE
    play(t, "shelter 2 black")
    assert t.actor == YELLOW


def test_voyage_response_shelters_any_number_of_goods():
    t = prepared(red={RED: "hostile"}, dock={BLUE: {"black": 4}})
    play(t, "voyage hostile (red)")
    assert t.legal() == ["shelter 1 black", "shelter 4 black", "wait"]
    play(t, "shelter 1 black", "shelter 1 black", "wait")
    assert goods(t, BLUE) == {"warehouse": {}, "city": {"black": 2}, "dock": {"black": 2}}


def test_voyage_target():
    t = prepared(red={RED: "hostile"})
    play(t, "voyage hostile (red)")
    assert t.legal() == ["visit Blue", "visit Green", "call off"]
    assert refused(t, "visit Yellow") == ["voyage-target"]
    play(t, "call off")
    assert (t.actor, t.belief(GREEN).odds("hand 0")["hostile"]) == (BLUE, 1)


@pytest.mark.parametrize(("reusable", "zone"), [(False, "discards"), (True, "hand 0")])
def test_voyage_stance_needs_no_card(reusable, zone):
    t = meeting("cooperate", "cooperate", bare=[BLUE], reusable_voyages=reusable)
    assert "cooperate" in faces(t, zone)
    assert (t.actor, faces(t, "voyage")) == (BLUE, [])


def test_trade():
    docks = {RED: {"pink": 2, "white": 1}, BLUE: {"black": 5}}
    t = meeting("cooperate", "cooperate", dock=docks, guards={BLUE: ["army 2"]})
    assert (state(t).dock(RED), state(t).dock(BLUE)) == (docks[BLUE], docks[RED])
    assert (faces(t, "dock 0"), faces(t, "dock 1")) == ([], ["army 2"])


def test_trade_can_need_goods_on_both_docks():
    assert refused(prepared(red={RED: "hostile"}, empty_docks=False), "voyage hostile (red)") == [
        "trade"
    ]
    docks = {RED: {"pink": 1}, GREEN: {"black": 1}}
    t = prepared(red={RED: "hostile"}, dock=docks, empty_docks=False)
    play(t, "voyage hostile (red)", "wait")
    assert t.legal() == ["visit Green", "call off"]


def test_battle():
    t = meeting("hostile", "hostile", guards={RED: ["army 1.5", "army 2"], BLUE: ["army 2.5"]})
    assert t.actor == RED
    play(t, "use card 1", "done")
    assert t.actor == BLUE
    play(t, "done", "3", "4")
    assert "Red wins the battle by 1." in told(t, "battle")  # 4.5 against 4
    assert faces(t, "discards") == ["hostile", "army 1.5"]
    assert [t.view(GREEN).zones[f"dock {n}"] for n in (0, 1)] == [((None, "black", False),)] * 2


@pytest.mark.parametrize(
    ("forced", "moves"), [(False, ["use card 1", "done"]), (True, [*"123456"])]
)
def test_battle_with_a_face_up_army(forced, moves):
    t = prepared(red={BLUE: "hostile"}, hand={RED: ["army 2"]}, open_armies_fight=forced)
    play(t, "deploy army 2", "voyage hostile (red)", "wait", "visit Red", "declare hostile")
    assert t.legal() == moves
    assert ("army 2" in faces(t, "discards")) == forced


@pytest.mark.parametrize(("chooser", "seat"), [("winner", RED), ("loser", BLUE)])
def test_war(chooser, seat):
    docks = {RED: {"pink": 3}, BLUE: {"black": 3, "gray": 2}}
    guards = {RED: ["army 2.5"], BLUE: ["army 2"]}
    t = meeting("hostile", "hostile", dock=docks, guards=guards, spoils_chooser=chooser)
    play(t, "use card 1", "use card 1", "4", "3")
    assert (t.actor, refused(t, "done")) == (seat, ["war"])
    play(t, "seize gray", "seize black")
    assert (state(t).dock(RED), state(t).dock(BLUE)) == ({"gray": 1, "black": 1}, {})
    assert state(t).stock == STOCKS


def test_war_won_by_the_target_with_margin_to_spare():
    t = meeting("hostile", "hostile", dock={RED: {"pink": 1, "white": 1}, BLUE: {"black": 3}})
    play(t, "1", "6")
    assert (state(t).dock(RED), state(t).dock(BLUE)) == ({}, {"pink": 1, "white": 1})


@pytest.mark.parametrize(("tie", "left"), [("keep", [3, 5]), ("lose", [0, 0])])
def test_war_tied(tie, left):
    t = meeting("hostile", "hostile", dock={RED: {"pink": 3}, BLUE: {"black": 5}}, war_tie=tie)
    play(t, "2", "2")
    assert [total(state(t).dock(seat)) for seat in (RED, BLUE)] == left


@pytest.mark.parametrize("dice", [("3", "3"), ("1", "6")])
def test_raid_that_is_not_won_keeps_only_the_dock_goods(dice):
    docks, city = {RED: {"pink": 3}, BLUE: {"black": 5}}, {BLUE: {"black": 4}}
    t = meeting("hostile", "cooperate", dock=docks, city=city)
    play(t, *dice)
    assert (state(t).dock(RED), state(t).dock(BLUE)) == ({"black": 5}, {})
    assert (state(t).turn, state(t).city(BLUE), len(faces(t, "hand 0"))) == (2, {"black": 4}, 3)


def test_plunder():
    city, warehouse = {BLUE: {"black": 2, "gray": 1}}, {BLUE: {"green": 4}}
    t = meeting("hostile", "cooperate", city=city, warehouse=warehouse)
    play(t, "5", "2")
    assert t.legal() == ["plunder black from city", "done"]
    assert refused(t, "plunder green from warehouse") == ["plunder"]
    play(t, "plunder black from city")
    assert refused(t, "plunder black from city") == ["plunder"]
    play(t, *["plunder green from warehouse"] * 2)
    assert (state(t).turn, state(t).dock(RED)) == (2, {"black": 1, "green": 2})


def test_ransom():
    t = meeting("cooperate", "hostile", dock={RED: {"pink": 2}}, hand={RED: ["army 2"]})
    play(t, "1", "2")
    assert t.legal() == ["ransom black card", "ransom white card", "done"]
    play(t, "ransom white card")
    assert t.chances() == dict.fromkeys(HOME, Fraction(1, 3))
    play(t, "pink goods", "lay pink goods")
    assert (faces(t, "production 1"), state(t).dock(BLUE)) == (["pink goods"], {"pink": 2})


def test_ransom_from_an_empty_hand():
    t = meeting("cooperate", "hostile", makes={RED: HOME})
    play(t, "1", "2")
    assert (state(t).turn, told(t, "ransom")) == (2, ["Red has no card to give up."])


def test_ransom_blind_or_by_face():
    t = meeting("cooperate", "hostile", hand={RED: ["army 2"]}, ransom_pick="blind")
    play(t, "1", "2", "ransom any card")
    assert t.chances() == dict.fromkeys([*HOME, "army 2"], Fraction(1, 4))
    t = meeting("cooperate", "hostile", hand={RED: ["army 2"]}, ransom_pick="by face")
    play(t, "1", "2", "ransom army 2 (black)")
    assert "army 2" in faces(t, "hand 1")
    assert "army 2" not in str(t.view(GREEN).log + t.view(GREEN).history)


# The row


def test_explore():
    t = prepared(deck=["army 2", "gray goods", "red goods"], city={RED: {"pink": 10}})
    play(t, "explore", "explore on")
    assert [card.face for card in t.view(RED).zones["row"]] == ["army 2", "gray goods", None]
    assert (t.actor, state(t).city(RED)) == (BLUE, {"pink": 5})  # 5 more would empty it
    play(t, "explore")
    assert (state(t).pawns, len(faces(t, "row"))) == ([2, 1, 0, 0], 3)


def test_row_end():
    t = prepared(black_cards="orange")
    play(t, *["explore"] * 3, "lay black goods")
    assert refused(t, "explore") == ["row-end"]
    play(t, "acquire 1", "lay black goods", "lay pink goods")
    assert (t.actor, faces(t, "row"), refused(t, "explore")) == (GREEN, [], ["row-end"])


def test_acquire():
    t = prepared(deck=["army 2", "gray goods", "red goods"], explore_cost=0)
    assert refused(t, "acquire 1") == ["acquire"]
    play(t, "explore", "explore on", "done", "explore", "done", "lay pink goods", "lay black goods")
    assert state(t).pawns == [2, 1, 0, 0]
    assert refused(t, "acquire 3") == ["acquire"]
    play(t, "acquire 2")
    assert "gray goods" in faces(t, "hand 0")
    under = [faces(t, "row")[at] for at in state(t).pawns]
    assert under == ["red goods", "red goods", "army 2", "army 2"]


def test_payment():
    hands = {RED: ["army 2", "army 2"], BLUE: ["army 2", "army 2"]}
    cities = {RED: {"pink": 3, "white": 2, "gray": 1}, BLUE: {"black": 2, "gray": 1}}
    t = prepared(hand=hands, city=cities, pawns=[2, 2, 0, 0])
    play(t, "acquire 1")
    assert refused(t, "pay gray") == ["payment"]
    play(t, "pay white")
    assert state(t).city(RED) == {"pink": 2, "white": 1, "gray": 1}
    assert refused(t, "acquire 1") == ["payment"]


# The end


@pytest.mark.parametrize(("green", "over"), [(0, True), (1, False)])
def test_end_on_four_empty_stocks(green, over):
    t = prepared(makes={RED: HOME[:1]}, stock={"pink": 3, "red": 0, "gray": 0, "green": green})
    play(t, "produce", *["take pink to city"] * 3)
    assert (t.outcome is not None) == over


def test_end_on_a_second_reset_after_all_the_resets_of_that_roll():
    cities = {seat: {"pink": 1} for seat in (0, 2, 4)}
    t = prepared(players=5, city=cities, resets_had=[0, 0, 1, 0, 0], points=[1, 0, 5, 0, 9])
    play(t, "consume", "1")
    assert t.scores == [1, 0, 0, 0, 0]
    assert t.outcome.finished
    assert t.outcome.winners == {RED, BLUE, GREEN}


def test_winner_in_each_group():
    t = prepared(players=6, points=[2, 30, 1, 40, 0, 40], stock={"red": 0}, empty_stocks=1)
    play(t, "explore")
    assert (t.outcome.rule, t.outcome.winners) == ("winner", {0, 3, 5})


def test_time_up_comes_before_the_limit_on_decisions():
    """Called-off voyages take two decisions a turn, and change nothing."""
    t = prepared()
    sizes = set()
    while t.actor is not None:
        t.play(next(move for move in t.legal() if move.kind in ("voyage", "call off")))
        sizes.add(len(t.node.position.stack) + len(repr(state(t))))
    assert (state(t).turn, len(t.history) >= 1200) == (600, True)
    assert (t.outcome.rule, t.outcome.finished, t.outcome.winners) == ("time-up", False, set())
    assert max(sizes) - min(sizes) < 100  # nothing piles up from turn to turn


def test_time_up_can_decide_the_game():
    t = prepared(max_turns=1, time_up_scores=True, points=[0, 1, 2, 0])
    play(t, "explore")
    assert (t.outcome.finished, t.outcome.winners) == (True, {BLUE, YELLOW})


# Input


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 3}, "4, 5, 6, 7"),
        ({"players": 7, "red_cards": 3}, "at least 4 for 7 players"),
        ({"black_cards": "army 2, dragon x2"}, "'dragon' is no card"),
        ({"black_cards": "army 2.3"}, "is no card"),
        ({"black_cards": " , "}, "1 to 40 cards, not 0"),
        ({"black_cards": "hostile x999"}, "1 to 40 cards, not 999"),
        ({"one_hits": "all"}, "own group, both groups"),
    ],
)
def test_bad_options_say_what_is_allowed(options, message):
    with pytest.raises(ValueError, match=message):
        explorer.load("sail-boat", **options)


def test_typed_moves_forgive_case_and_spacing():
    t = prepared()
    t.play("  LAY  See-Through   goods")
    assert faces(t, "production 0") == ["see-through goods"]


def test_narration_keeps_goods_apart_from_seats():
    t = meeting("hostile", "cooperate", dock={BLUE: {"red": 2, "green": 1}})
    assert "Red takes 2 red and 1 green goods from Blue's dock." in told(t, "raid")
