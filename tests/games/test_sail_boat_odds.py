"""Sail Boat's odds, its 2 x 2 table, and the board and charts that show them."""

import re
from fractions import Fraction
from itertools import product

import pytest

import explorer
from explorer import REFEREE, SPECTATOR, View
from explorer.charts.story import Story
from explorer.engine.rules.streams import stream
from explorer.games.sail_boat.charts import CHARTS
from explorer.games.sail_boat.pieces import STANCES, total
from explorer.games.sail_boat.stakes import dilemma
from tests.games.test_sail_boat_positions import (
    BLUE,
    GREEN,
    RED,
    faces,
    goods,
    meeting,
    play,
    prepared,
)

EVEN_DOCKS = {RED: {"pink": 3}, BLUE: {"black": 3}}


def labels(t, title, seat):
    return [label.text for label in CHARTS[title](Story(t, seat)).labels]


def board_text(t, seat):
    return " ".join(re.findall(r"<text[^>]*>([^<]*)", t.game.board(t.view(seat)).svg()))


def test_another_red_card_is_hostile_7_times_in_13():
    t = prepared(red={RED: "cooperate", BLUE: "cooperate"})
    assert t.belief(RED).odds("hand 1")["hostile"] == Fraction(7, 13)
    play(t, "explore", "voyage cooperate (red)")
    assert labels(t, "The voyage card", RED) == ["6/13", "7/13"]
    assert labels(t, "The voyage card", BLUE) == ["1", "0"]
    assert labels(t, "Who holds what", RED)[:6] == ["6/13", "7/13", "1", "0", "0", "0"]


@pytest.mark.parametrize("hidden", ["army 2", "gray goods"])
def test_a_peeked_army_or_an_unseen_card_is_an_army_35_times_in_52(hidden):
    t = prepared(deck=["army 2", "gray goods"], city={BLUE: {"black": 2}})
    red = ["explore", "lay pink goods", "lay white goods", "lay see-through goods", "produce"]
    blue = ["explore", "explore", "acquire 1", "acquire 1", f"hide {hidden}"]
    for ours, theirs in zip(red, blue, strict=True):
        play(t, ours)
        while t.actor == RED:
            play(t, t.legal()[0])
        play(t, theirs)
        if theirs != blue[-1]:
            play(t, "explore", "explore")
    odds = t.belief(RED).odds("dock 1", 0)
    assert sum(odds[face] for face in odds if face.startswith("army")) == Fraction(35, 52)
    # Half the time it is the army 2; else one of the other 26, of which 3, 3 and 3 are armies.
    assert labels(t, "Army or dummy", RED) == ["3/52", "29/52", "3/52", "17/52"]


def test_the_row_chart_counts_the_black_deck():
    t = prepared(deck=["army 2"])
    assert labels(t, "The row", RED) == ["5/27", "5/27", "10/27", "7/27"]
    play(t, "explore")
    assert labels(t, "The row", RED) == ["0", "0", "1", "0", "5/26", "5/26", "9/26", "7/26"]


def wealth(t, seat):
    return sum(map(total, goods(t, seat).values()))


@pytest.mark.parametrize(
    "given",
    [
        {"dock": EVEN_DOCKS, "city": {BLUE: {"black": 3}}},
        {"dock": {RED: {"pink": 1}}, "makes": {RED: ["pink goods", "white goods"]}},
        {"dock": {RED: {"pink": 2}, BLUE: {"black": 4, "gray": 1}}, "war_tie": "lose"},
        {
            "dock": EVEN_DOCKS,
            "guards": {RED: ["army 2.5"], BLUE: ["gray goods", "army 2"]},
            "warehouse": {BLUE: {"gray": 2}},
        },
    ],
)
def test_the_table_is_the_mean_of_playing_every_pair_of_dice(given):
    start = prepared(**given)
    table = dilemma(start.view(REFEREE), RED, BLUE)
    for stances in product(STANCES, repeat=2):
        t = meeting(*stances, **given)
        fork, sums = t.node, [0, 0]
        for dice in product("123456", repeat=2):
            t.jump(fork)
            rolls = list(dice)
            while t.view(RED).state.turn == 1:
                is_roll = "6" in t.chances()
                play(t, rolls.pop(0) if is_roll else t.legal()[0])
            ransomed = len(faces(t, "hand 1")) - len(faces(start, "hand 1"))
            sums[RED] += wealth(t, RED) - wealth(start, RED) - ransomed
            sums[BLUE] += wealth(t, BLUE) - wealth(start, BLUE) + ransomed
        assert table.payoffs[stances] == tuple(Fraction(n, 36) for n in sums)


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ({"dock": EVEN_DOCKS, "city": {BLUE: {"black": 3}}}, "A prisoner&#x27;s dilemma"),
        ({"dock": EVEN_DOCKS}, "No prisoner&#x27;s dilemma Red gains nothing by raiding."),
        (
            {"dock": {BLUE: {"black": 3}}, "city": {BLUE: {"black": 3}}},
            "No prisoner&#x27;s dilemma Blue likes trade no better than war.",
        ),
    ],
)
def test_the_board_gives_everyone_the_verdict_from_the_announcement_on(given, verdict):
    t = prepared(red={RED: "hostile"}, **given)
    assert "dilemma" not in board_text(t, RED)
    for move in ("voyage hostile (red)", "wait", "visit Blue"):
        play(t, move)
        for seat in (RED, BLUE, SPECTATOR):
            assert verdict in board_text(t, seat)


def test_the_table_weighs_an_unseen_guard_by_its_odds():
    def table(guard, viewer):
        t = prepared(dock=EVEN_DOCKS, guards={BLUE: [guard]})
        return dilemma(t.view(viewer), RED, BLUE).payoffs["hostile", "hostile"]

    copies = {"army 1.5": 3, "army 2": 4, "army 2.5": 3, "gray goods": 17}
    mean = tuple(sum(n * table(g, BLUE)[i] for g, n in copies.items()) / 27 for i in (0, 1))
    assert table("army 2", GREEN) == table("gray goods", GREEN) == mean


@pytest.mark.parametrize("players", [4, 7])
def test_board_and_charts_draw_at_every_step_and_clicks_name_real_moves(players):
    t = explorer.load("sail-boat", players=players).start(players, chance="manual")
    rng = stream(players, "moves")
    while True:
        for position in (*t.node.frames, t.node.position):
            actor = position.actor
            seat = rng.choice([REFEREE, SPECTATOR]) if actor is None or actor < 0 else actor
            view = View(position, seat)
            svg = t.game.board(view).svg()
            assert set(re.findall(r'data-move="([^"]*)"', svg)) <= set(view.candidates())
            parts = {str(part) for move in view.candidates() for part in move.parts}
            assert set(re.findall(r'data-pick="([^"]*)"', svg)) <= parts
            for chart in CHARTS.values():
                assert chart(Story(t, seat, now=position)).title
        if t.actor is None:
            break
        t.play(rng.choice(t.legal()))


def test_only_seats_of_different_groups_can_meet():
    view = explorer.load("sail-boat").start(1).view(RED)
    with pytest.raises(ValueError, match=r"for Red to visit 2\. Choose from: 1, 3"):
        dilemma(view, RED, 2)
    with pytest.raises(ValueError, match="seat 4"):
        dilemma(view, 4, BLUE)
