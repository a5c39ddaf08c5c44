"""Each inherited check fails on a game with that fault planted."""

import random

import pytest

import explorer
from explorer import Card, Move, Rule, decision, forbids, rule
from explorer.games.kuhn.rules import Kuhn
from explorer.games.pig.rules import Pig
from explorer.games.tic_tac_toe.rules import SQUARES, TicTacToe


class NeverEnds(TicTacToe):
    def mark(self, s, seat, square):
        s.ask(1 - seat, self.turn)


class DeadEnd(TicTacToe):
    def end(self, s, seat):
        s.ask(1 - seat, self.turn)


class LosesACard(Kuhn):
    def pay(self, s, winner, why):
        del s.table["deck"][-1], s.table._seen["deck"][-1]
        super().pay(s, winner, why)


class AltersThePast(TicTacToe):
    def setup(self):
        self.moves = []
        return super().setup()

    def mark(self, s, seat, square):
        self.moves.append(square)
        super().mark(s, seat, square)

    def scores(self, s):
        return [len(self.moves), 0]


class LoopsOverASet(TicTacToe):
    def turn(self, s, seat):
        return [Move("mark", square, text=square) for square in set(SQUARES)]


class ShufflesItsOwnMoves(TicTacToe):
    def turn(self, s, seat):
        return [Move("mark", square, text=square) for square in random.sample(SQUARES, 9)]


class RemembersTheLastGame(TicTacToe):
    last = [""]

    def turn(self, s, seat):
        return sorted(super().turn(s, seat), key=lambda move: move.parts[0] < self.last[0])

    def mark(self, s, seat, square):
        self.last[0] = square
        super().mark(s, seat, square)


class RollsItsOwnDice(Pig):
    def rolled(self, s, seat, die):
        super().rolled(s, seat, random.randint(2, 6))


class FickleRule(Pig):
    asked = 0

    def roll_first(self, s, seat):
        self.asked += 1
        return "Not now." if self.asked % 2 else None


class JudgesByChanging(TicTacToe):
    def free_square(self, s, seat, square):
        s.asked = getattr(s, "asked", 0) + 1
        return super().free_square(s, seat, square)


class TellsTheCard(Kuhn):
    def deal(self, s):
        super().deal(s)
        s.say("deal", "{card} is left.", card=s.table["deck"][0])


class KeepsASecretInTheState(Kuhn):
    def deal(self, s):
        super().deal(s)
        s.left = s.table["deck"][0].face


class RefusesByAnotherHand(Kuhn):
    @rule()
    @forbids("bet")
    def not_into_a_king(self, s, seat):
        """Nobody bets into a king."""
        return "They have the king." if Card("K") in s.table[f"hand {1 - seat}"] else None


class ReadsAHandWithoutAClaim(Kuhn, odds="told"):
    def open(self, s, seat):
        return [Move("check" if Card("J") in s.table[f"hand {seat}"] else "bet")]


class NamesAHiddenCard(Kuhn):
    def bots(self):
        return {}

    def deal(self, s):
        s.ask(0, self.hide)
        super().deal(s)

    @decision("lay the card down", rule="deal")
    def hide(self, s, seat):
        return [Move("lay", card) for card in s.table["hand 0"]]

    def lay(self, s, seat, card):
        s.table.move("hand 0", "deck", card)
        s.table.move("deck", "hand 0", at=-1)


class MovesBehindTheTablesBack(Kuhn):
    def deal(self, s):
        super().deal(s)
        deck, hand = s.table["deck"], s.table["hand 0"]
        deck[0], hand[0] = hand[0], deck[0]


class LeavesOutASeat(Pig):
    sides = [(0,)]


class HasABotWithATypo(Pig):
    def bots(self):
        return {"typo": lambda view, rng: "hold" if view.state.totl else "roll"}


class HasABotThatCheats(Pig):
    def bots(self):
        return {"cheat": lambda view, rng: "win"}


class HasABotThatReadsTheTable(Kuhn):
    def bots(self):
        return {"nosy": lambda view, rng: view.state.table["deck"]}


class CitesNoRule(TicTacToe):
    def mark(self, s, seat, square):
        s.say("typo", "Hm.")
        super().mark(s, seat, square)


@pytest.mark.parametrize(
    ("game", "name", "words"),
    [
        (NeverEnds(turn_limit=30), "play", "None of 6 random games ended"),
        (DeadEnd(), "play", "dead end"),
        (LosesACard(), "play", "vanished"),
        (AltersThePast(), "play", "altered an earlier position"),
        (LoopsOverASet(), "play", "another process"),
        (ShufflesItsOwnMoves(), "play", "Asked twice"),
        (RemembersTheLastGame(), "play", "or in a shared list"),
        (RollsItsOwnDice(goal=40), "play", "the random module"),
        (FickleRule(goal=20), "play", "Asked twice"),
        (JudgesByChanging(), "legality", "changed the position"),
        (LeavesOutASeat(goal=20), "play", "each of the seats [0, 1] once"),
        (HasABotWithATypo(goal=20), "bots", "bot typo: AttributeError"),
        (HasABotThatCheats(goal=20), "bots", "chose 'win'"),
        (HasABotThatReadsTheTable(), "bots", "Read view.zones"),
        (TellsTheCard(), "secrecy", "as its log"),
        (KeepsASecretInTheState(), "secrecy", "as its public state"),
        (NamesAHiddenCard(), "secrecy", "as its log"),
        (RefusesByAnotherHand(), "secrecy", "as its moves"),
        (MovesBehindTheTablesBack(), "worlds", "rules out the truth"),
        (ReadsAHandWithoutAClaim(), "beliefs", "replaying every deal"),
        (CitesNoRule(), "rules", "'typo' is cited"),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, explorer.Game) else "",
)
def test_the_fault_is_found(game, name, words):
    report = explorer.check(game)
    assert not report
    assert report[name].status == "failed"
    assert words in report[name].detail


def test_a_simulation_names_these_faults_too():
    with pytest.raises(ValueError, match=r"sides of Leaves out aseat are \[\(0,\)\]"):
        explorer.simulate(LeavesOutASeat, 2, jobs=1)
    with pytest.raises(RuntimeError, match=r"Read view\.zones"):
        explorer.simulate(HasABotThatReadsTheTable, 2, "nosy", jobs=1)


def test_a_dead_rule_is_a_warning_and_no_tiny_preset_is_a_skip():
    class Plain(Kuhn):
        presets = {}
        dead = Rule("This never happens.")

    report = explorer.check(Plain)
    assert report.ok
    assert report["rules"].status == "warning"
    assert report["rules"].detail.startswith("Random play never cited: dead.\n")
    assert report["beliefs"].status == "skipped"


def test_a_rule_that_acts_in_silence_is_told_from_a_dead_one():
    class Quiet(Kuhn):
        presets = {}
        dead = Rule("This never happens.")

        def setup(self):
            s = super().setup()
            self.tidy(s)
            return s

        @explorer.rule
        def tidy(self, s):
            """The table is wiped."""
            s.wiped = True

    detail = explorer.check(Quiet, 1)["rules"].detail
    assert "Add an s.say to tidy, which acted" in detail and "Nothing needed dead," in detail


@pytest.mark.parametrize("bad", [{"games": 0}, {"games": 2.5}, {"games": "6"}, {"seed": "one"}])
def test_a_bad_request_is_an_error_and_no_fault_of_the_game(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        explorer.check("pig", **bad)


def test_an_unknown_check_lists_the_known_ones():
    with pytest.raises(ValueError, match="Choose from: play, legality"):
        explorer.check("tic-tac-toe", 1)["leaks"]


def test_a_plain_leak_is_found_before_any_odds():
    report = explorer.check(KeepsASecretInTheState)
    assert report["secrecy"].status == "failed"
    assert report["worlds"].detail == "Mend secrecy first."
