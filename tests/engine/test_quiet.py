"""A quiet twin drops the narration of an author's rules, and nothing else."""

import linecache
from itertools import repeat

import explorer
from explorer import Game, State
from explorer.engine.fast.twin import quiet_twin

SOURCE = '''
from explorer import Card, Game, Move, State, decision, forbids

class Draw(Game):
    def setup(self):
        s = State(drawn=0)
        s.table.add("deck", [Card(face) for face in "ABCD"])
        s.table.add("hand")
        s.ask(0, self.turn, 1, 2)
        return s

    @decision("draw")
    def turn(self, s, seat, *counts):
        """Draw cards."""
        return [Move("draw", count) for count in counts]

    @forbids("draw")
    def greed(self, s, seat, count):
        """One at a time."""
        return f"{count} is too many." if count > 1 else None

    def draw(self, s, seat, count):
        s.say("turn", "{seat} draws {cards}.", seat=seat, cards=s.table.deal("deck", "hand", count))
        s.then(*[self.tally, 1])

    def tally(self, s, more):
        s.drawn += more
        if s.table["deck"]:
            return s.ask(0, self.turn, *[1, 2])
        s.end("turn", winners=[1], say="{n} cards.", n=s.drawn)

    def scores(self, s):
        return [s.drawn, len(s.table["hand"])]

class Double(Draw):
    def tally(self, s, more, *, times=2):
        super().tally(s, times * more)
'''


def from_a_cell(monkeypatch, shown=SOURCE):
    """Run the source as a notebook does: from no file, with its text in `linecache`."""
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, shown.splitlines(True), "<cell>"))
    names = {"__name__": "__main__"}
    exec(compile(SOURCE, "<cell>", "exec"), names)
    return names


def played_out(position):
    while position.actor is not None:
        position.apply(position.legal()[0])
    return position


def told(position):
    return [str(e) for e in position.past(explorer.REFEREE) if not isinstance(e, tuple)]


def test_cards_dealt_inside_narration_are_still_dealt(monkeypatch):
    game = from_a_cell(monkeypatch)["Draw"]()
    loud, quiet = played_out(game.opening()), played_out(game.opening().hushed())
    assert loud.scores() == quiet.scores() == (4, 4)
    assert quiet.outcome.winners == {1}
    assert (len(told(loud)), told(quiet)) == (5, [])


def test_the_game_itself_keeps_its_reasons(monkeypatch):
    game = from_a_cell(monkeypatch)["Draw"]()
    explorer.simulate(game, 2, jobs=1)
    assert quiet_twin(game).greed(None, 0, 2) == "Refused."
    assert [str(why) for why in game.start(0).why_not("draw 2")] == ["2 is too many."]


def test_a_subclass_reaches_its_parent_s_rule(monkeypatch):
    start = from_a_cell(monkeypatch)["Double"]().opening().hushed(bare=True)
    assert start.rush(None, repeat(2**40))[1] == (8, 4)


def test_source_that_is_not_what_runs_is_ignored(monkeypatch):
    for shown in (SOURCE.replace("+= more", "-= more"), "", "def broken(:"):
        game = from_a_cell(monkeypatch, shown)["Draw"]()
        assert played_out(game.opening().hushed()).scores() == (4, 4)


def test_a_rule_replaced_after_a_run_is_the_one_played(monkeypatch):
    kind = from_a_cell(monkeypatch)["Draw"]
    game = kind()
    assert explorer.simulate(game, 2, jobs=1).win_rate(1).value == 1
    kind.tally = lambda self, s, more: s.end("turn", [0])
    assert explorer.simulate(game, 2, jobs=1).win_rate(1).value == 0
    kind.tally.__code__ = (lambda self, s, more: s.end("turn", [1])).__code__  # as %autoreload does
    assert explorer.simulate(game, 2, jobs=1).win_rate(1).value == 1


def test_a_state_with_its_own_say_is_still_heard():
    class Counting(State):
        said = 0

        def say(self, rule, template, /, **values):
            self.said += 1

    class Chatter(Game):
        def setup(self):
            s = Counting()
            s.ask(0, self.turn)
            return s

        @explorer.decision("chat")
        def turn(self, s, seat):
            """Chat."""
            return [explorer.Move("chat")]

        def chat(self, s, seat):
            s.say("turn", "Hello.")
            s.end("turn")

    assert played_out(Chatter().opening().hushed()).state.said == 1
