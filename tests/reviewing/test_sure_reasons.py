"""A reason quotes a consequence that differs between two moves only by its number."""

import explorer
from explorer import Game, Move, State, decision


class Dump(Game):
    """The lowest score wins."""

    def setup(self):
        s = State(scores=[0, 0])
        s.ask(0, self.turn)
        return s

    @decision("throw")
    def turn(self, s, seat):
        """Throw a stone or a brick. Then a die says what the thrower takes."""
        return [Move("throw", "stone"), Move("throw", "brick")]

    def throw(self, s, seat, thing):
        s.scores[1] = 7 if thing == "brick" else 3
        s.say("turn", "{seat} throws a {thing}.", seat=seat, thing=thing)
        s.say("turn", "Blue takes {n} points.", n=s.scores[1])
        s.roll(self.finish)

    def finish(self, s, die):
        s.scores[0] = die
        s.end("end", [seat for seat in (0, 1) if s.scores[seat] == min(s.scores)])


def test_the_number_that_a_move_surely_brings_is_its_reason():
    t = Dump().start(0)
    t.play("throw stone")
    (mistake,) = explorer.review(t, 0).mistakes
    assert "`throw brick` leads to “Blue takes 7 points”" in mistake.text
