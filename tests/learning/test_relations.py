"""What a learned bot reads of how the parts of a position stand to each other."""

from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from itertools import product
from typing import NamedTuple

import pytest

from explorer import EVERYONE, Card, Game, Move, State, decision
from explorer.learning.numbering import Numbering
from explorer.learning.shapes import Shapes
from tests.learning.games import Market
from tests.learning.test_reading import read


def still(moves, zones=(), change=lambda s, seat, *parts: None, seats=2, **fields):
    """The start of a game that offers the same moves for 30 turns."""

    class Still(Game):
        """Nothing much happens."""

        players = seats

        def setup(self):
            s = State(turns=0, **deepcopy(fields))
            for zone, faces in dict(zones).items():
                s.table.add(zone, [*map(Card, faces)], seen_by=EVERYONE)
            s.ask(0, self.turn)
            return s

        @decision("act")
        def turn(self, s, seat):
            """Act."""
            return [Move("act", *parts) for parts in moves]

        def act(self, s, seat, *parts):
            change(s, seat, *parts)
            s.turns += 1
            if s.turns < 30:
                s.ask((seat + 1) % seats, self.turn)
            else:
                s.end("turn", [])

    return Still().start(0)


def test_a_bid_is_about_the_lot():
    zones = {"lot": ["jade 3"], "vault 0": ["jade 1", "jade 4", "ruby 3"], "vault 1": ["ruby 1"]}
    position, moves = read(still([(20,), (30,)], zones))
    assert position["vault (own) in all"] == 1 + 4 + 3
    assert moves["act 20"]["act: lot -> vault (own) holds any *"] == 2
    assert moves["act 20"]["act: lot -> vault (own) holds next in rank"] == 1
    assert moves["act 20"]["act: lot -> vault (own) holds of that rank"] == 1


@dataclass(frozen=True)
class Tile:
    kind: str


def test_a_place_in_a_market_stands_for_what_lies_there():
    farm, mine = Tile("farm"), Tile("mine")
    t = still([(0,), (1,), (2,)], market=[mine, farm, mine], prices={"farm": 7, "mine": 9})
    prices = [each["act/0: market * kind -> prices *"] for each in read(t)[1].values()]
    assert prices == [9, 7, 9]


class Room(Enum):
    BOW, STERN = 1, 2


def test_an_enum_names_a_thing():
    moves = read(still([(room,) for room in Room], water={Room.BOW: 4, Room.STERN: 1}))[1]
    assert [each["act/0: water *"] for each in moves.values()] == [4, 1]


def test_dice_are_counted_by_their_faces():
    def roll(s, seat, face):
        s.dice = [1 + (s.turns + n) % 6 for n in range(5)]

    position, moves = read(still([(n,) for n in range(1, 7)], change=roll, dice=[6, 2, 6, 6, 1]))
    assert [each.get("act/0: dice holds *", 0) for each in moves.values()] == [1, 1, 0, 0, 0, 3]
    assert position["dice most alike"] == 3


def test_a_seat_in_a_key_or_a_set_is_read_from_the_seat_that_looks():
    strength = {("north", 0): 2, ("north", 1): 7, ("north", 2): 1}
    t = still([("north",), ("south",)], seats=3, strength=strength, awake={0, 1, 2})
    t.play("act south")
    position, moves = read(t)
    assert (position["strength north (own)"], position["awake (own)"]) == (7, 1)
    assert moves["act north"]["act/0: strength * lead"] == 7 - 2


@pytest.mark.parametrize(
    ("empty", "marks"),
    [(0, (1, 2)), (0, (1, -1)), (None, ("red", "blue")), (None, ((0, "K"), (1, "K")))],
    ids=str,
)
def test_a_mark_is_known_as_its_players_however_it_is_written(empty, marks):
    def mark(s, seat, word, row, column):
        s.board[row][column] = s.board[row][column] or marks[seat]

    cells = [("stone", *cell) for cell in product(range(5), repeat=2)]
    t = still(cells, change=mark, board=[[empty] * 5 for _ in range(5)])
    for cell in ("0 0", "4 4", "0 1"):
        t.play(f"act stone {cell}")
    moves = read(t)[1]

    def lines(cell):
        return {name.partition("line of ")[2] for name in moves[f"act stone {cell}"]}

    assert "2 through * = (next)" in lines("0 2") and "1 through * = (own)" in lines("4 3")
    assert not [name for name in moves["act stone 0 1"] if "of seat" in name]


@dataclass
class Unit:
    owner: int
    x: int
    y: int


def test_distances_are_read_from_a_lone_piece_a_named_piece_and_a_named_cell():
    units = {"ann": Unit(0, 0, 0), "bo": Unit(0, 5, 5), "cy": Unit(1, 2, 0)}
    t = still([("ann", 0, 1), ("bo", 5, 4)], units=units, wells={(4, 1), (6, 6)})
    position, moves = read(t)
    assert position["units (next) distance to wells"] == 2 + 1
    assert position["units (next) way 0 to wells = 1"] == 1
    assert moves["act bo 5 4"]["act/0: * distance to wells"] == 1 + 1
    assert moves["act bo 5 4"]["act/1: distance to wells"] == 1 + 2


def test_a_number_too_large_for_the_network_is_passed_over():
    position, _ = read(still([("a",), ("b",)], hoard={3, 10**50}))
    assert (position["hoard lowest"], position.get("hoard highest")) == (3, None)


@pytest.mark.parametrize("notation", [lambda a, b: (a, b), lambda a, b: (f"{a}-{b}",)])
def test_squares_named_as_in_chess_are_cells(notation):
    steps = [notation("a1", file + rank) for file, rank in product("abc", "123")]
    moves = read(still(steps, king="a1", wells={"c3", "d4"}))[1]
    assert moves[str(Move("act", *notation("a1", "c2")))]["act/1: distance to wells"] == 1
    assert moves[str(Move("act", *notation("a1", "c2")))]["act/1: distance to king"] == 2 + 1


def test_cards_named_by_a_letter_and_a_number_are_no_squares():
    moves = read(still([(colour + n,) for colour, n in product("BGRY", "1234")]))[1]
    assert moves["act R3"]["act/0: = any R"] == 1


@pytest.mark.parametrize(
    ("gifts", "is_a_seat"), [([0] * 30 + [1, 2], False), ([0, 1, 2] * 9, True)]
)
def test_a_small_number_that_is_nearly_always_0_is_not_taken_for_a_seat(gifts, is_a_seat):
    shapes = Shapes(Market(players=3), Numbering(3))
    for gift in gifts:
        shapes.note({"gift": gift}, 0, True)
    assert ("gift" in shapes.marks()) == is_a_seat


@pytest.mark.parametrize("marks", ["K P k p", "wK wP bK bP"])
def test_a_piece_that_is_spelt_like_a_seats_others_is_that_seats(marks):
    king, pawn, rival_king, rival_pawn = marks.split()

    def crown(s, seat, *_):
        s.board[s.turns + 2] = (king, rival_king)[seat]

    t = still([("x",), ("y",)], change=crown, board={0: pawn, 1: rival_pawn})
    assert read(t)[0]["board 0 = (own) piece 2"] == read(t)[0]["board 1 = (next) piece 2"] == 1


@pytest.mark.parametrize(("numbers", "are_seats"), [(3, True), (4, False)])
def test_a_number_names_a_seat_only_if_all_its_fellows_do(numbers, are_seats):
    t = still([(n,) for n in range(numbers)], seats=3, coins=[5, 6, 7], rows=[1, 2, 3, 4])
    said = read(t)[1]["act 1"]
    assert said["act/0: rows *"] == 2
    assert said.get("act/0: coins of seat *") == (6 if are_seats else None)


def test_a_bid_is_no_place_in_a_hand_whose_cards_moves_name():
    cards = [f"jade {n}" for n in range(4, 10)]
    t = still(
        [*((Card(face),) for face in cards), *(("bid", n) for n in range(4))], {"hand": cards}
    )
    assert not [name for name in read(t)[1]["act bid 1"] if name.startswith("act/1: hand")]


def test_a_thing_is_ranked_among_its_peers():
    prices = {"tea": 7, "silk": 30, "salt": 0, "rice": 7}
    position, moves = read(still([(good,) for good in prices], prices=prices))
    ranks = [row.get("act/0: prices * = above so many", 0) for row in moves.values()]
    assert ranks == [1, 3, 0, 1] and position["prices * = second lowest of all"] == 7
    assert [move for move, row in moves.items() if "act/0: prices * = lowest" in row] == [
        "act salt"
    ]


@dataclass
class Pawn:
    owner: int
    name: str
    square: int


def test_objects_in_a_list_are_read_by_their_owners_and_names():
    def advance(s, seat, name):
        next(p for p in s.pawns if (p.owner, p.name) == (seat, name)).square += 1 + s.turns % 3
        for pawn in s.pawns:
            if name == "B" and (pawn.owner, pawn.name) == (1 - seat, "A"):
                pawn.square = 0

    pawns = [Pawn(1, "A", 9), Pawn(0, "B", 4), Pawn(0, "A", 2), Pawn(1, "B", 0)]
    _, moves = read(still([("A",), ("B",)], change=advance, pawns=pawns))
    assert [row["act/0: pawns (own) * square"] for row in moves.values()] == [2, 4]
    assert [row.get("gain in pawns square (next)") for row in moves.values()] == [None, -9]


def test_players_and_tiles_that_may_be_alike_keep_their_places():
    people = [{"name": "Ann", "coins": 3}, {"name": "Bob", "coins": 5}]
    tiles = [Tile("farm"), Tile("mine"), Tile("farm")]
    position, _ = read(still([("Ann",), ("farm",)], people=people, tiles=tiles))
    assert (position["people (own) coins"], position["tiles 2 kind is farm"]) == (3, 1)


@pytest.mark.parametrize("kind", [set, list])
def test_cells_that_each_seat_has_gathered_are_marks_on_a_board(kind):
    def put(s, seat, cell):
        s.stones[seat] = kind([*s.stones[seat], (9, s.turns)])

    stones = [kind([(2, 0), (2, 1), (2, 3)]), kind([(1, 2)])]
    _, moves = read(still([((2, 2),), ((0, 0),)], change=put, stones=stones))
    assert moves["act (2, 2)"]["act/0: stones line of 3 through * = stones (own)"] == 1
    assert moves["act (2, 2)"]["act/0: stones beside * = stones (next)"] == 1


def test_a_name_that_both_sides_use_measures_from_the_seats_own_piece():
    units = [
        {"name": name, "owner": owner, "x": x, "y": y}
        for name, owner, x, y in (("A", 0, 0, 0), ("B", 0, 0, 5), ("A", 1, 3, 0), ("B", 1, 6, 6))
    ]
    _, moves = read(still([("A",), ("B",)], units=units))
    assert [row["act/0: * distance to units (next)"] for row in moves.values()] == [3, 7]


def test_each_number_of_a_tuple_that_varies_in_length_names_a_thing():
    _, moves = read(still([((7,),), ((5, 9),)], heights={5: 30, 7: 40, 9: 50}))
    assert moves["act (7,)"]["act/0: heights *"] == 40
    assert (moves["act (5, 9)"]["act/0: heights *"], moves["act (5, 9)"]["act/1: heights *"]) == (
        30,
        50,
    )


def test_a_move_that_adds_its_number_to_a_tally_says_what_that_comes_to():
    def pour(s, seat, pips, pot):
        s.pots[seat][pot] += pips

    pots = [{"cup": 4, "pan": 9}, {"cup": 1, "pan": 2}]
    _, moves = read(still([*product((3, 5, 8), ("cup", "pan"))], change=pour, pots=pots))
    said = {name for name in moves["act 3 cup"] if "comes to" in name}
    assert said == {"act: pots (own) * comes to = 7", "act: pots (own) * comes to = 7 cup"}
    assert moves["act 8 pan"]["act: pots (own) * comes to = 17 pan"] == 1


def test_a_card_that_is_taken_off_a_count_says_what_is_left():
    def count_down(s, seat, card):
        s.left -= int(card.face.split()[1])

    cards = [(Card(f"red {n}"),) for n in (2, 3, 7)]
    _, moves = read(still(cards, change=count_down, left=99))
    assert moves["act red 7"]["act: left comes to = 92"] == 1


def test_a_number_that_only_replaces_another_is_added_to_nothing():
    timeline = still([(3,), (5,), (8,)], change=lambda s, seat, n: setattr(s, "last", n), last=4)
    assert not any("comes to" in name for name in read(timeline)[1]["act 3"])


class Runner(NamedTuple):
    owner: int
    square: int


def runners():
    return [Runner(0, 1), Runner(0, 21), Runner(1, 20), Runner(1, 30)]


def test_a_seats_nameless_pieces_are_its_own_and_a_die_in_a_field_is_added_to_them():
    def run(s, seat, number):
        s.runners[2 * seat + number] = Runner(seat, s.runners[2 * seat + number].square + s.die)
        s.die = 1 + s.turns * 5 % 6

    timeline = still([(0,), (1,)], change=run, runners=runners(), die=4)
    timeline.play("act 0")  # the die is then 1
    _, moves = read(timeline)
    assert [row["act/0: runners (own) * square"] for row in moves.values()] == [20, 30]
    assert moves["act 1"]["act: runners (own) * square comes to = 31"] == 1
    assert [row.get("act: runners[][].square meets another") for row in moves.values()] == [1, None]


def test_pieces_that_moves_name_by_their_places_in_the_list_keep_those():
    game = still([], runners=runners()).game

    class Placed(type(game)):
        @decision("act")
        def turn(self, s, seat):
            """Act."""
            return [Move("act", n) for n, each in enumerate(s.runners) if each.owner == seat]

    _, moves = read(Placed().start(0))
    assert [row["act/0: runners * square"] for row in moves.values()] == [1, 21]


def test_a_tuple_is_by_seat_if_each_seat_changes_its_own_place():
    def step(s, seat, way):
        s.stamina = tuple(n - (place == seat) for place, n in enumerate(s.stamina))
        s.ghost = tuple(n + (place == (way == "up")) for place, n in enumerate(s.ghost))

    position, _ = read(still([("up",), ("on",)], change=step, stamina=(40, 50), ghost=(7, 9)))
    assert (position["stamina (own)"], position["stamina (next)"]) == (40, 50)
    assert not any(name.startswith("ghost (") for name in position)
