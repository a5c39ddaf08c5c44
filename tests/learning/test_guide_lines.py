"""The guide to a bot whose habits are known, since they are written here."""

from dataclasses import replace

import pytest

import explorer
from explorer import EVERYONE, Card, Game, Move, State, decision
from explorer.learning.phrases import comparison, liking

SQUARES = [file + rank for file in "abcde" for rank in "12345"]


class Runners(Game):
    """Each player has five pawns on its own edge, and moves six times."""

    def setup(self):
        pawns = {square: int(square[1] == "5") for square in SQUARES if square[1] in "15"}
        s = State(pawns=pawns, scores=[0, 0])
        for seat in (0, 1) * 6:
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn"))
        return s

    @decision("move a pawn")
    def turn(self, s, seat):
        """Go up to two steps, to an empty square. One in the middle row scores."""
        own = [square for square, owner in s.pawns.items() if owner == seat]
        ways = ((a, b) for a in own for b in SQUARES if b not in s.pawns)
        return [Move("go", a, b) for a, b in ways if steps(a, b) <= 2]

    def go(self, s, seat, start, end):
        s.pawns[end] = s.pawns.pop(start)
        s.scores[seat] += end[1] == "3"


class Sprint(Runners):
    def go(self, s, seat, start, end):
        super().go(s, seat, start, end)
        if s.scores[seat] == 3:
            s.end("turn", [seat])


class Pile(Game):
    """One player lays eight cards."""

    players = 1

    def setup(self):
        s = State()
        s.table.add("deck", [Card(str(n)) for n in range(1, 9) for _ in range(3)])
        s.table.add("pile", seen_by=EVERYONE)
        s.table.add("hand 0", seen_by=0, held=True)
        s.shuffle("deck")
        s.then(lambda s: s.table.deal("deck", "pile", 3))
        s.then(lambda s: s.table.deal("deck", "hand 0", 12))
        for _ in range(8):
            s.ask(0, self.turn)
        s.then(lambda s: s.end("turn"))
        return s

    @decision("lay a card")
    def turn(self, s, seat):
        """Lay any card."""
        return [Move("lay", card) for card in s.table["hand 0"]]

    def lay(self, s, seat, card):
        s.table.move("hand 0", "pile", card)


class Guard(Game):
    """One player sees a die, and guards or rests, ten times."""

    players = 1

    def setup(self):
        s = State(die=0)
        for _ in range(10):
            s.roll(self.rolled)
            s.ask(0, self.turn)
        s.then(lambda s: s.end("turn"))
        return s

    def rolled(self, s, die):
        s.die = die

    @decision("guard or rest")
    def turn(self, s, seat):
        """Guard or rest."""
        return [Move("guard"), Move("rest")]

    def guard(self, s, seat): ...
    def rest(self, s, seat): ...


def steps(a, b):
    return abs(ord(a[0]) - ord(b[0])) + abs(int(a[1]) - int(b[1]))


@pytest.fixture
def guide(unsolved):
    def lines(game, player):
        bot = replace(explorer.learn(game, 1, jobs=1), player=player, pruned=None)
        layout = replace(bot.layout, tried=frozenset())  # as with too many moves to try
        bot = replace(bot, layout=layout, game_work=1, fast_work=1)
        return {line.text: line for line in bot.guide.lines}

    return lines


def liking_most(worth):
    return lambda view, rng: max(view.legal(), key=lambda m: (worth(view, *m.parts), rng.random()))


def test_a_move_is_told_by_what_it_does(guide):
    lines = guide(Sprint, liking_most(lambda view, start, end: end[1] == "3"))
    for words in ("wins at once", "raises its score"):
        assert lines[f"Chooses a move that {words} whenever it can."].holds.value == 1
    lines = guide(Runners, liking_most(lambda view, start, end: end[1] != "3"))
    assert lines["Avoids a move that raises its score whenever it can."].holds.value == 1


def test_a_square_is_told_from_the_movers_side(guide):
    lines = guide(Runners, liking_most(lambda view, start, end: int(end[1]) * (1 - 2 * view.seat)))
    text = "Among `go` moves, favours a move whose end is farthest from its own edge of the board."
    assert lines[text].holds.value == 1
    assert not any("lowest" in text or "highest" in text for text in lines)


def test_the_square_that_it_heads_for_is_named(guide):
    lines = guide(Runners, liking_most(lambda view, start, end: end == "b3"))
    assert lines["Among `go` moves, chooses `b3` as the end when it can."].holds.value == 1


def test_a_bot_with_no_habit_gets_no_line(guide):
    assert not guide(Runners, lambda view, rng: view.random_move(rng))


def test_matching_the_last_card_is_told(guide):
    lines = guide(Pile, liking_most(lambda view, card: card.face == view.faces_in("pile")[-1]))
    text = "Among `lay` moves, favours the card that matches the last card in pile."
    assert lines[text].holds.value == 1


def test_likings_that_say_the_same_are_one(guide):
    lines = guide(Pile, liking_most(lambda view, card: int(card.face)))
    assert [t for t in lines if "favours" in t] == ["Among `lay` moves, favours the highest card."]


def test_a_mixed_move_is_told_by_the_field_that_sets_its_rate(guide, monkeypatch):
    def wary(view, rng):
        return "guard" if view.state.die > 2 and rng.random() < 0.45 else "rest"

    monkeypatch.setattr("explorer.learning.guide.FAIR", 0.9)  # or the firm half is told alone
    ((text, line),) = guide(Guard, wary).items()  # a line for `guard` would say the same
    start, _, otherwise = text.partition(", and in ")
    assert start == "Chooses `rest` in 100% of turns when die is 2 or less"
    assert 48 < int(otherwise.removesuffix("% otherwise.")) < 62
    assert line.holds.low < 1 - 0.45 * 4 / 6 < line.holds.high


def test_phrases_are_plain():
    said = liking("play/0: discard holds higher", -1, ["card"])
    assert said == "the card that is outranked by the fewest cards in discard"
    assert liking("go: it moves again", -1, []) == "one after which it does not move again"
    said = liking("send/0: agents * is behind", -1, ["ward"])
    assert said == "the ward for which it is not behind in agents[ward]"
    said = comparison("farms (next) cider", 1, False, False)
    assert said == "`cider` in the next player's farms is 1 or less"
