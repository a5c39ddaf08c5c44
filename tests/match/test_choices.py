"""Folding many moves into a few buttons."""

import re

import explorer
from explorer import Move
from explorer.match.choices import rows_of


def buttons(t, *picked):
    view = t.view(t.actor)
    rows = rows_of(view.candidates(), view.legal(), picked)
    return {choice.label: choice.legal for row in rows for choice in row.choices}


def test_a_placement_is_a_city_and_then_a_count():
    t = explorer.load("boss", players=2).start(1)
    cities = dict.fromkeys(["New York …", "Boston …", "Detroit …"], True)
    assert buttons(t) == {**cities, "Chicago …": False, "skip": True}
    counts = buttons(t, "Detroit")
    assert (len(counts), counts["2+1"], counts["0+1"]) == (7 * 4 - 1, True, False)


def test_moves_with_texts_of_their_own_share_their_first_word():
    moves = [Move("play", n, "Kars", text=f"play Kars {n}") for n in (6, 7)]
    (row,) = rows_of(moves, moves, ())
    assert (row.heading, [choice.label for choice in row.choices]) == ("play", ["Kars 6", "Kars 7"])


def test_a_kind_that_is_all_illegal_is_one_greyed_button_that_still_opens():
    t = explorer.load("boss", players=2).start(1)
    t.play("place Boston 6+3")
    for _ in range(3):
        t.play(t.legal()[-1])
    assert buttons(t) == {"place …": False, "skip": True}
    assert list(buttons(t, "place").values()) == [False] * 4


def test_buttons_for_cards_follow_the_table():
    t = explorer.load("spades").start(1, deal={"hand 0": ["TC", "AS", "2D"]})
    for move in ["look"] * 4 + ["bid 3"] * 4:
        t.play(move)
    view = t.view(0)
    scene = t.game.board(view)
    (row,) = rows_of(view.candidates(), view.legal(), (), scene.moves)
    assert [c.value for c in row.choices] == re.findall(r'data-move="([^"]+)"', scene.svg())
    assert {"10♣", "A♠", "2♦"} <= {choice.label for choice in row.choices}
