"""What a learned bot reads of a position and its moves."""

from dataclasses import dataclass
from random import Random

import pytest

import explorer
from explorer import Game, Move, State, View, decision
from explorer.bots.learned.bags import Bags
from explorer.bots.learned.facts import merged
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Tables
from explorer.bots.learned.seating import Seating
from explorer.engine.play.play_out import play_out, scripted, until
from explorer.examples.hex import Hex
from explorer.learning.learner import Learner
from explorer.learning.survey import Survey
from tests.benchmarks import blind, practice


def read(timeline, games=1):
    """The position's numbers by name, and each move's, after a survey of so many games."""
    survey, view = Survey(timeline.game), timeline.view(timeline.actor)
    for seed in range(games):
        survey.play(seed)
    tables = Tables.growing()
    reading = Reader(view.game, view.seat, survey.layout(), tables).read(view, view.legal())
    moves = dict(zip(view.legal(), map(tables.moves.numbers, reading.moves), strict=True))
    return tables.position.numbers(reading.position), moves


def test_a_line_is_seen_across_the_cells_of_a_board():
    t = Hex(size=5).start(0)
    cells = {tuple(move.parts[0]): move for move in t.legal()}
    for cell in ((2, 0), (0, 0), (2, 1), (0, 4), (2, 3), (4, 4)):
        t.play(cells[cell])
    assert read(t)[1][cells[2, 2]]["place/0: board line of 3 through * = (own)"] == 1


def test_a_run_is_seen_to_be_closed_by_another_mark():
    """Blue's two stones lie between (2, 3) and Red's at (2, 0). The corner stone is not closed."""
    t = Hex(size=5).start(0)
    cells = {tuple(move.parts[0]): move for move in t.legal()}
    for cell in ((2, 0), (2, 1), (4, 4), (2, 2)):
        t.play(cells[cell])
    moves = read(t)[1]
    assert moves[cells[2, 3]]["place/0: board run of 2 beside * up to (own) = (next)"] == 1
    assert not [name for name in moves[cells[4, 3]] if "up to" in name]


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


class DropsInText(Drops):
    """Each column is a text."""

    def setup(self):
        s = super().setup()
        s.columns = ["...."] * 5
        return s

    def drop(self, s, seat, n):
        s.columns = [*map(list, s.columns)]
        super().drop(s, seat, n)
        s.columns = [*map("".join, s.columns)]


@pytest.mark.parametrize("game", [Drops, DropsInText])
def test_a_line_is_seen_through_a_cell_that_a_move_changes_without_naming_it(game):
    t = game().start(0)
    for column in (0, 0, 1, 4, 3, 4):
        t.play(f"drop {column}")
    moves, line = read(t)[1], "drop/changed: columns line of {} through * = {}"
    assert [move for move in moves if line.format(3, "(own)") in moves[move]] == ["drop 2"]
    assert [move for move in moves if line.format(2, "(next)") in moves[move]] == ["drop 4"]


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


def in_words(reading, tables):
    rows = zip(tables, ([reading.position], reading.moves, reading.things), strict=True)
    return [[*map(names.numbers, each)] for names, each in rows]


@pytest.mark.parametrize(
    "game", ["boss", "soul-tokens", "spades", *blind.GAMES, *practice.GAMES], ids=str
)
def test_what_was_read_before_changes_nothing_that_is_read_now(game):
    """Or a seed would give another bot on other workers. The state is changed in place, too."""
    game, rng = explorer.load(game), Random(0)
    survey = Survey(game)
    position, tables = game.opening(), Tables.growing()
    survey.play(0)
    layout = survey.layout()
    used = [Reader(game, seat, layout, tables) for seat in range(game.players)]
    for each, _ in play_out(position, until(60, lambda at: at.random_move(rng))):
        view = View(each, each.actor)
        reading = used[view.seat].read(view, view.legal(), things=True)
        if each.decisions % 10 == 9:
            fresh = Reader(game, view.seat, layout, new := Tables.growing())
            again = fresh.read(view, view.legal(), things=True)
            assert in_words(reading, tables) == in_words(again, new)
        seen = [(z, view.faces_in(z), len(cards)) for z, cards in view.zones.items() if cards]
        assert [(z, [*map(str, cards)], n) for z, cards, n in view._zones_in_sight()] == seen
    assert position.decisions >= 10


class Purse:
    def __init__(self):
        self.coins = 1


class Errands(Game):
    """Work or rest, and then give a coin to the one who is next, whom the move does not name."""

    def setup(self):
        s = State(purses=[(Purse(),)], debts={"Ann": 3, "Bo": 5}, asked=0, _plan=7)
        s.ask(0, self.turn)
        return s

    @decision("work or rest")
    def turn(self, s, seat):
        """Work for a coin, or rest."""
        return [Move("work"), Move("rest")]

    @decision("give or keep")
    def gift(self, s, seat):
        """Give, or keep."""
        return [Move("give", ("Ann", "Bo")[s.asked % 2], text="give"), Move("keep")]

    def work(self, s, seat):
        s.purses[0][0].coins += 1
        s.ask(seat, self.gift)

    def rest(self, s, seat):
        s.ask(seat, self.gift)

    def keep(self, s, seat, name=""):
        s.asked += 1
        if s.asked < 4:
            s.ask(seat, self.turn)
        else:
            s.end("turn", [seat])

    give = keep


def test_one_reader_follows_changed_objects_and_moves_that_share_a_text():
    survey, position, tables = Survey(Errands()), Errands().opening(), Tables.growing()
    survey.play(0)
    reader, found = Reader(position.game, 0, survey.layout(), tables), []
    for each, _ in play_out(position, scripted(["work", "give", "work", "give"])):
        reading = reader.read(View(each, 0), each.legal())
        found.append((reading.question, *in_words(reading, tables)[:2]))
    assert [own["purses 0 0 coins"] for _, (own,), _ in found] == [1, 2, 2, 3]
    assert [question for question, _, _ in found] == [0, 1, 0, 1]
    assert not [name for name in tables.position if "plan" in name]
    assert [moves[0]["give/0: debts *"] for _, _, moves in found[1::2]] == [3, 5]


@dataclass
class Trader:
    coins: int
    goods: list


class Fair(Game):
    """Pay some coins, or take one of the lots by its place."""

    players = 3

    def setup(self):
        traders = [Trader(9, []), Trader(4, [Trader(2, []), Trader(3, [])]), Trader(6, [])]
        s = State(traders=traders, stores=[{"tea": 1}, {"tea": 3}, {}], lots=[5, 8], turns=0)
        s.ask(0, self.turn)
        return s

    @decision("pay or take")
    def turn(self, s, seat):
        """Pay up to all your coins, take a lot, or buy tea."""
        pays = [Move("pay", n) for n in range(s.traders[seat].coins + 1)]
        return [*pays, Move("take", 0), Move("take", 1), Move("buy", "tea")]

    def pay(self, s, seat, coins):
        s.traders[seat].coins -= coins
        self.take(s, seat, 0)

    def take(self, s, seat, place):
        s.turns += 1
        if s.turns < 30:
            s.ask((seat + 1) % 3, self.turn)
        else:
            s.end("turn", [seat])

    def buy(self, s, seat, good):
        s.stores[seat][good] = s.stores[seat].get(good, 0) + s.turns + 1
        self.take(s, seat, 0)


def test_the_parts_of_each_players_object_or_dictionary_are_compared_across_the_seats():
    position, moves = read(Fair().start(0))
    assert (position["traders coins lead"], position["traders goods lead"]) == (9 - 6, -2)
    assert moves["buy tea"]["buy/0: stores * lead"] == 1 - 3
    assert moves["pay 4"]["gain in traders coins (own)"] == -4
    assert moves["buy tea"]["gain in stores tea (own)"] == 1


def test_a_number_that_is_an_amount_is_not_taken_for_a_place_or_a_seat():
    moves = read(Fair().start(0))[1]
    assert moves["take 1"]["take/0: lots *"] == 8
    assert not [name for name in moves["pay 1"] if "*" in name or "(next)" in name]


def test_plain_words_read_alike_whether_or_not_a_longer_name_was_among_them():
    def row(*earlier):
        tables = Tables.growing()
        bags = Bags("alive", Seating(((0,), (1,)), 0, Layout()), tables, {})
        bags.read(earlier or ["Ann"], True, False)
        return tables.position.numbers(merged(bags.read(["Ann", "Bo"], True, False))[0])

    assert row() == row("Big Jim") and "alive most alike" not in row()


def test_a_turn_order_is_read_as_each_seats_place():
    class Ordered(explorer.Game):
        players = 3

        def setup(self):
            s = explorer.State(order=[2, 0, 1])
            s.ask(0, self.turn)
            s.then(lambda s: s.end("turn"))
            return s

        @explorer.decision("wait")
        def turn(self, s, seat):
            """Wait."""
            return [explorer.Move("wait", n) for n in "ab"]

        def wait(self, s, seat, n):
            pass

    position, _ = read(Ordered().start(0))
    assert (position["place in order (own)"], position["place in order (next)"]) == (2, 3)
