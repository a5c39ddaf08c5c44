"""The default board shows a state however it is written, whole and large enough to read."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from enum import Enum
from xml.etree import ElementTree

import numpy as np

from explorer import Game, Move, State, decision
from explorer.components import GraphBoard
from explorer.drawing import SEATS
from explorer.engine.play.seat_fields import seat_fields


def drawn(moves=(("wait",),), change=None, **fields):
    """The board's texts in order, and its picture."""

    class Still(Game):
        def setup(self):
            s = State(**deepcopy(fields))
            s.ask(0, self.turn)
            return s

        @decision("act")
        def turn(self, s, seat):
            """Act."""
            return [Move("act", *parts) for parts in moves]

        def act(self, s, seat, *parts):
            change(s)
            s.ask(0, self.turn)

    t = Still().start(0)
    if change:
        t.play(t.legal()[0])
    svg = ElementTree.fromstring(t.game.board(t.view(0)).svg())
    texts = svg.findall(".//{*}text")
    assert min(float(text.get("font-size")) for text in texts) >= 11
    return [text.text or "" for text in texts], svg


def after(texts, label):
    return [texts[place + 1] for place, text in enumerate(texts) if text == label]


def picks(svg):
    return {group.get("data-pick") for group in svg.iter()} - {None}


class Mood(Enum):
    CALM = 1


@dataclass
class Firm:
    coal: int
    mood: Mood = Mood.CALM
    lines: list = field(default_factory=list)
    _plan: str = "secret"


def test_each_part_of_a_seats_object_has_a_line_and_a_long_one_wraps():
    towns = [(f"Town{n}", f"Port{n}") for n in range(8)]
    texts, _ = drawn(firms=[Firm(3, lines=towns), Firm(7)])
    assert after(texts, "coal") == ["3", "7"] and after(texts, "mood") == ["CALM", "CALM"]
    assert all(name in " ".join(texts) for pair in towns for name in pair)
    assert not [text for text in texts if "secret" in text or "Firm" in text]


def test_counters_list_the_same_goods_in_the_same_order():
    texts, _ = drawn(stock=[Counter(wood=1, ale=2), Counter(ore=4, wood=5)])
    assert [text for text in texts if text in ("ale", "ore", "wood")] == ["ale", "ore", "wood"] * 2
    assert after(texts, "ore") == ["0", "4"]


def test_named_squares_make_a_grid_that_keeps_its_size():
    board = {"a1": "K", "d4": "k"}
    texts, svg = drawn([("a1", "b2")], lambda s: s.board.pop("d4"), board=board)
    assert texts[1:9] == [*"4321abcd"]
    assert texts[9:25] == [""] * 12 + ["K", "", "", ""]
    assert picks(svg) == {"a1", "b2"}


def test_rows_of_text_make_a_grid():
    assert drawn(rows=["..x", "...", "o.."])[0][1:16] == [*"012012..x...o.."]


def test_things_with_the_same_parts_make_a_table():
    units = {"ann": {"owner": 1, "hp": 3}, "bo": {"owner": 0, "hp": 9}}
    texts, svg = drawn([("bo",)], units=units)
    assert texts[1:10] == ["", "owner", "hp", "ann", "Blue", "3", "bo", "Red", "9"]
    assert picks(svg) == {"bo"}


def test_a_word_can_be_clicked_but_not_a_number_that_may_be_a_bid():
    texts, svg = drawn([("hay", 4)], prices={"hay": 6, "coal": 5}, pits=[4, 0, 12])
    assert after(texts, "hay") == ["6"] and after(texts, "pits") == ["4"]
    assert picks(svg) == {"hay"}


def test_a_place_in_a_seats_object_is_a_pawn_on_the_map():
    barges = [{"town": "Mill", "coins": 1}, {"town": "Ford", "coins": 2}]
    _, svg = drawn(canal=GraphBoard("Mill-Ford"), barges=barges)
    assert {"Mill: Red", "Ford: Blue"} <= set(svg.itertext())


def test_an_object_that_holds_itself_is_drawn():
    firm = Firm(1)
    firm.lines.append(firm)
    assert "coal" in " ".join(drawn(firm=firm)[0])


def test_an_array_is_a_grid_and_its_own_numbers_can_name_a_cell():
    texts, svg = drawn([tuple(np.array([2, 1]))], gold=np.arange(9).reshape(3, 3))
    assert texts[7:16] == [*"012345678"]
    assert {group.get("data-move") for group in svg.iter()} == {None, "act 2 1"}


@dataclass
class Plot:
    crop: Mood | None = None
    owner: int | None = None
    wet: bool = False


def test_an_object_in_a_cell_is_brief_and_in_its_owners_colour():
    grid = [[Plot() for _ in range(3)] for _ in range(3)]
    grid[0][0] = Plot(Mood.CALM, 1, True)
    texts, svg = drawn(grid=grid)
    assert " ".join(texts[7:10]).strip().startswith("CALM wet")
    assert sum(box.get("fill") == SEATS[1].colour for box in svg.iter()) == 2  # and Blue's mat


def test_units_with_a_place_stand_on_a_grid_and_are_clicked_by_name():
    units = [{"name": "Ann", "x": 2, "y": 0}, {"name": "Bo", "x": 0, "y": 1}]
    units.append({"name": "Cy", "x": 1, "y": 1})
    texts, svg = drawn([("Bo",)], units=units)
    assert texts[6:12] == ["", "", "Ann", "Bo", "Cy", ""]
    assert [group.get("data-pick") for group in svg.iter()].count("Bo") == 2  # and its row


def test_a_turn_order_names_the_seats_and_stays_off_their_mats():
    texts, _ = drawn(turn_order=[1, 0], wins=[1, 0])
    assert after(texts, "turn order") == ["Blue, Red"]
    assert after(texts, "wins") == ["1", "0"]


class Claims(Game):
    """Each turn takes a cell, a spot and a tile, and adds to a heap."""

    players = 3

    def setup(self):
        s = State(board=[[None] * 3 for _ in range(3)], tiles=[0] * 9, heaps=[0] * 4, spots={})
        for turn in range(9):
            s.ask(turn % 3, self.turn)
        s.then(lambda s: s.end("turn", []))
        return s

    @decision("take a cell")
    def turn(self, s, seat):
        """Take a free cell."""
        return [Move("take", r, c) for r in range(3) for c in range(3) if s.board[r][c] is None]

    def take(self, s, seat, row, column):
        s.board[row][column] = s.spots[("mine", "farm", "port")[row]] = seat
        s.tiles[3 * row + column] = seat + 1
        s.heaps[column] += 1


def test_places_that_get_the_movers_seat_show_its_colour_and_amounts_stay_numbers():
    assert seat_fields(Claims()) == {"board": 0, "spots": 0, "tiles": 1}
    t = Claims().start(0)
    for move in ("take 0 0", "take 1 0"):
        t.play(move)
    svg = ElementTree.fromstring(t.game.board(t.view(0)).svg())
    texts = [text.text for text in svg.findall(".//{*}text")]
    assert after(texts, "mine") + after(texts, "farm") == ["Red", "Blue"]
    for _ in range(7):
        t.play(t.legal()[0])
    svg = ElementTree.fromstring(t.game.board(t.view(0)).svg())
    squares = [
        rect for rect in svg.findall(".//{*}rect") if rect.get("width") == rect.get("height")
    ]
    fills = Counter(rect.get("fill") for rect in squares)
    assert [fills[SEATS[seat].colour] for seat in range(3)] == [3 + 3] * 3  # on two full grids
