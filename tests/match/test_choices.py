"""Folding many moves into a few buttons."""

import re

import explorer
from explorer import Move
from explorer.match.choices import rows_of


def buttons(t, *picked):
    view = t.view(t.actor)
    rows = rows_of(view.candidates(), view.legal(), picked)
    return {choice.label: choice.legal for row in rows for choice in row.choices}


def clicked(t, *labels):
    """The heading over each of these buttons in turn, and the move that the last one makes."""
    view, picked, headings = t.view(t.actor), (), []
    for label in labels:
        rows = rows_of(view.candidates(), view.legal(), picked, game=t.game)
        ((heading, button),) = [(r.heading, c) for r in rows for c in r.choices if c.label == label]
        headings.append(heading)
        picked = tuple(button.value.split("\n"))
    assert button.act == "move"
    return headings, button.value


def test_a_placement_is_a_city_and_then_a_count():
    t = explorer.load("boss", players=2).start(1)
    cities = dict.fromkeys(["New York …", "Boston …", "Detroit …"], True)
    assert buttons(t) == {**cities, "Chicago …": False, "skip": True}
    # Small gangsters need a big one, so every choice of no big ones is illegal.
    assert buttons(t, "Detroit") == {"0 …": False, **{f"{n} …": True for n in range(1, 7)}}
    headings, move = clicked(t, "Detroit …", "2 …", "1")
    assert move == "place Detroit 2+1"
    assert headings == [
        "place → city",
        "place Detroit → big gangsters",
        "place Detroit, 2 big gangsters → small gangsters",
    ]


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
