"""What a learned bot reads of a position and its moves."""

import explorer
from explorer import Game, Move, State, decision
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Names
from explorer.examples.hex import Hex
from explorer.learning.learner import Learner
from explorer.learning.survey import Survey


def read(timeline):
    """The position's numbers by name, and each move's."""
    survey, view = Survey(timeline.game), timeline.view(timeline.actor)
    survey.play(0)
    names = [Names((), grows=True) for _ in range(3)]
    reading = Reader(view.game, view.seat, survey.layout(), *names).read(view, view.legal())

    def named(own, row, start=0, stop=None):
        return {list(own)[n]: x for n, x in list(zip(*row, strict=True))[start:stop]}

    row, starts = reading.moves
    spans = zip(view.legal(), starts, [*starts[1:], None], strict=True)
    moves = {move: named(names[1], row, start, stop) for move, start, stop in spans}
    return named(names[0], reading.position), moves


def test_a_line_is_seen_across_the_cells_of_a_board():
    t = Hex(size=5).start(0)
    cells = {tuple(move.parts[0]): move for move in t.legal()}
    for cell in ((2, 0), (0, 0), (2, 1), (0, 4), (2, 3), (4, 4)):
        t.play(cells[cell])
    assert read(t)[1][cells[2, 2]]["place/0: board line of 3 through * = (own)"] == 1


class Drops(Game):
    """Drop a disc into a column."""

    def setup(self):
        s = State(columns=[["."] * 4 for _ in range(5)])
        s.ask(0, self.turn)
        return s

    @decision("drop a disc")
    def turn(self, s, seat):
        """Choose a column that is not full."""
        return [Move("drop", n) for n, column in enumerate(s.columns) if "." in column]

    def drop(self, s, seat, n):
        s.columns[n][s.columns[n].index(".")] = "xo"[seat]
        if self.turn(s, seat):
            s.ask(1 - seat, self.turn)
        else:
            s.end("turn", [])


def test_a_line_is_seen_through_a_cell_that_a_move_changes_without_naming_it():
    t = Drops().start(0)
    for column in (0, 0, 1, 4, 3, 4):
        t.play(f"drop {column}")
    moves, line = read(t)[1], "drop/changed: columns line of {} through * = {} to seat 0"
    assert [move for move in moves if line.format(3, "x") in moves[move]] == ["drop 2"]
    assert [move for move in moves if line.format(2, "o") in moves[move]] == ["drop 4"]


def test_it_knows_when_no_higher_card_of_a_suit_is_unseen():
    hand = ["AH", "KH", "JH", *(f"{rank}C" for rank in "23456789TJ")]
    t = explorer.load("spades", double_nil=False).start(0, deal={"hand 0": hand})
    for _ in range(4):
        t.play("bid 3")
    moves = read(t)[1]
    assert "play/0: none unseen higher" in moves["play KH"]
    assert moves["play JH"]["play/0: unseen higher"] == 1  # the queen


class Shop(Game):
    """Take a card."""

    cards = explorer.card_list("name,worth,count\nApple,2,2\nPear,5,1\n")

    def setup(self):
        s = State(scores=[0, 0])
        s.table.add("stall", self.cards.deck(), seen_by=explorer.EVERYONE)
        s.ask(0, self.turn)
        return s

    @decision("take a card")
    def turn(self, s, seat):
        """Take any card."""
        return [Move("take", name) for name in self.cards]

    def take(self, s, seat, name):
        s.end("turn", [seat])


def test_a_card_lists_columns_are_read_for_moves_and_summed_for_zones():
    position, moves = read(Shop().start(0))
    assert position["stall total worth"] == 2 + 2 + 5
    assert [each["take/0: worth"] for each in moves.values()] == [2, 5]


def test_a_tool_can_learn_with_a_share_of_the_effort_and_no_trials(unsolved):
    bot = Learner(explorer.load("kuhn"), 10**6, effort=1e-4, trials=False).run(jobs=1)
    assert 0 < bot.games < 5_000 and not bot.strength
