"""Square, hex and graph boards."""

import pickle
from itertools import combinations, product
from math import dist
from random import Random

import pytest

from explorer import Game, Move, State, decision
from explorer.components import Cell, GraphBoard, HexBoard, Piece, SquareBoard
from explorer.engine.rules.copying import copied
from explorer.examples.hex import Hex
from tests.components.helpers import clicks, drawn, played, words


def names(cells):
    return " ".join(map(str, cells))


def test_cells_have_names_and_neighbours():
    assert (str(Cell(3, 2)), str(Cell(0, 26)), SquareBoard(4).cell("C4")) == ("c4", "aa1", (3, 2))
    counts = [len(b.neighbours((1, 1))) for b in (SquareBoard(3), SquareBoard(3, diagonal=True))]
    assert counts == [4, 8] and names(sorted(SquareBoard(3).neighbours((0, 0)))) == "b1 a2"
    assert names(sorted(HexBoard(3).neighbours((1, 1)))) == "b1 c1 a2 c2 a3 b3"
    assert [len(HexBoard(n, hexagon=True)) for n in (1, 2, 3, 4)] == [1, 7, 19, 37]


def test_hexagons_that_are_neighbours_are_drawn_side_by_side():
    board = HexBoard(3, hexagon=True)
    for a, b in combinations(board, 2):
        assert (dist(board.plan.spots[a], board.plan.spots[b]) < 1.01) == (b in board.neighbours(a))


def test_lines_rays_and_drops():
    assert (len(SquareBoard(3).lines(3)), len(SquareBoard(6, 7).lines(4))) == (8, 69)
    assert len(HexBoard(3).lines(3)) == 7
    board = SquareBoard(4, pieces={"a4": 0, "b3": 0, "c2": Piece(0, "K"), "d1": 1, "b4": 1})
    assert [board.in_a_row(board.cell(name)) for name in ("b3", "d1")] == [3, 1]
    assert names(board.landings()) == "a3 b2 c4 d4" and names(board.owned(1)) == "d1 b4"
    assert names(board.ray((3, 0), (-1, 1))) == "b3 c2 d1" and board.step((0, 0), (-1, 0)) is None
    assert (board.move((3, 0), (3, 1)), board[3, 0], board[3, 1]) == (1, None, 0)


def test_groups_and_paths_go_round_what_is_in_the_way():
    board = SquareBoard(3, pieces={"b1": 0, "b2": 0, "c3": 0})
    assert sorted(map(names, board.groups(0))) == ["b1 b2", "c3"]
    assert names(sorted(board.around(board.group((0, 1))))) == "a1 c1 a2 c2 b3"
    assert sorted(map(len, board.groups(None))) == [2, 4]
    assert board.distance("a1", "c1") == 2 and board.path("a1", "c1", board.is_free) is None
    assert names(board.path("a1", "c3", board.is_free)) == "a1 a2 a3 b3 c3"
    assert names(board.reach("a1", 2, board.is_free)) == "a2 a3"


def test_exactly_one_player_joins_a_full_hex_board():
    board, rng = HexBoard(5, goals=[("top", "bottom"), ("left", "right")]), Random(0)
    for _ in range(100):
        board.update({cell: rng.randrange(2) for cell in board})
        assert board.joins(0) != board.joins(1)
    assert played(Hex(size=2), "place b1", "place a1", "place a2").outcome.winners == {0}
    assert played(Hex(size=2), "place a1", "place b1", "place b2").outcome is None


def test_distances_on_a_graph_are_those_of_floyd_and_warshall():
    rng = Random(0)
    links = [(a, b, rng.randint(1, 9)) for a, b in rng.sample([*product("ABCDEFG", "HIJK")], 16)]
    board = GraphBoard(links)
    far = {(a, b): 0 if a == b else 999 for a, b in product(board, board)}
    for a, b, cost in links:
        far[a, b] = far[b, a] = cost
    for via, a, b in product(board, repeat=3):
        far[a, b] = min(far[a, b], far[a, via] + far[via, b])
    assert {pair: board.distance(*pair) for pair in far} == far


def test_a_graph_is_given_in_any_usual_way():
    boards = [GraphBoard(x) for x in ("A-B, B-C", [("A", "B"), ("B", "C")], {"B": {"C", "A"}})]
    assert [board.path("A", "C") for board in boards] == [["A", "B", "C"]] * 3
    assert GraphBoard("A-B", one_way=True).path("B", "A") is None
    assert names(boards[0].links()) == "A-B B-C"


def test_a_copy_is_a_board_of_its_own():
    board = HexBoard(2, empty=[])
    for other in (copied(board, {}), pickle.loads(pickle.dumps(board))):
        other[0, 0].append(1)
        assert (board[0, 0], other[0, 1], other.owner((0, 0))) == ([], [], 1)
        assert other.neighbours((0, 0)) == board.neighbours((0, 0))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: SquareBoard(3).__setitem__((3, 0), 1), r"no cell \(3, 0\)"),
        (lambda: SquareBoard(3)["a1"], "board.cell"),
        (lambda: SquareBoard(10**6), "1 to 52 rows"),
        (lambda: HexBoard(10**6, hexagon=True), "1 to 52 rows"),
        (lambda: HexBoard(3, goals=[("north", "south")]), "Unknown edge 'north'"),
        (lambda: SquareBoard(3, holes=["z9"]), "not on the board"),
        (lambda: GraphBoard("A-B-C"), "joins two places"),
        (lambda: GraphBoard([("A", "B", "far")]), "cost is a number"),
        (lambda: GraphBoard("A-B", places={"A": (0, 0)}), "no .x, y."),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises((ValueError, KeyError), match=message):
        slip()


class Roads(Game):
    def setup(self):
        board = GraphBoard([("<Mill>", "Ford", 4), ("Ford", "Camp")], empty=0, pieces={"Ford": 7})
        s = State(board=board, at=["Camp", "Ford"], roads=dict.fromkeys(board.links()))
        s.ask(0, self.turn)
        return s

    @decision("act")
    def turn(self, s, seat):
        """Walk, or build."""
        return [Move("walk", "Ford"), *(Move("build", link) for link in s.board.links())]


def test_places_links_and_cells_are_drawn_and_can_be_clicked():
    svg = drawn(played(Roads()), 0)
    assert clicks(svg, "pick") == ["<Mill>-Ford", "Ford-Camp", "Ford"]
    assert {"<Mill>", "4", "1", "7", "R", "B"} <= {*words(svg)}
    svg = drawn(played(Hex(size=2), "place b1"), 1)
    assert clicks(svg, "pick") == ["a1", "a2", "b2"] and len(svg.findall(".//{*}polygon")) == 4


def test_a_link_is_typed_from_either_end_unless_it_is_one_way():
    class Streets(Roads):
        def setup(self):
            s = super().setup()
            s.board = GraphBoard("Ford-Camp", {"Ford": (0, 0), "Camp": (1, 0)}, one_way=True)
            return s

    assert not Roads().start(0).view(0).why_not("build Camp-Ford")
    assert Streets().start(0).view(0).why_not("build Camp-Ford")
