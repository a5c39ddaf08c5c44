"""A reason quotes a consequence that differs between two moves only by its number."""

import pytest

import explorer
from explorer import Game, Move, State, decision
from explorer.analysis.what_if.tryouts import End, end_of
from explorer.coach.reviewing.reasons import reason
from explorer.coach.reviewing.stories import Story, story_of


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


class Errand(Game):
    """Three walk, so that nothing is solved. Red's shortcut brings a prize two moves later."""

    players = 3

    def setup(self):
        s = State(scores=[0, 0, 0], way="")
        for seat in range(3):
            s.ask(seat, self.turn)
        s.roll(self.finish)
        return s

    @decision("walk")
    def turn(self, s, seat):
        """Walk."""
        return [Move("walk", "Lane"), Move("walk", "Moor")]

    def walk(self, s, seat, way):
        s.way = s.way or way
        s.say("turn", "{seat} walks out to the {way}.", seat=seat, way=way)

    def finish(self, s, die):
        if won := s.way == "Lane" and die > 1:
            s.say("turn", "Red finds the purse.")
        s.end("end", [0] if won else [1 + die % 2])


def test_a_reason_says_how_soon_its_line_comes():
    t = Errand().start(0)
    for _ in range(3):
        t.play("walk Moor")
    review = explorer.review(t, 0, bots="random", jobs=1)
    assert "“Red finds the purse” within 2 more moves" in review.mistakes[0].text
    assert "walks" not in review.mistakes[0].text


def test_a_line_with_other_numbers_is_not_counted_as_the_same():
    def stories(share, *texts):
        return [Story(End(share, 0, True, 0), [(0, "Red acts."), (0, text)]) for text in texts]

    view = Errand().start(0).view(0)
    stop = stories(0, *["Red banks 2."] * 48)
    roll = stories(0, *["Red banks 0."] * 16) + stories(1, *["Red rolls on."] * 32)
    assert "`walk Moor` leads to “Red banks 2”." in reason(view, *view.legal()[::-1], stop, roll)


def told(*games):
    """The reason why `rot` is worse than `write`, from (how many, share of the win, lines)."""
    worse, best = (
        [Story(End(share, 0, True, 0), lines) for n, share, lines in own for _ in range(n)]
        for own in games
    )
    return reason(Errand().start(0).view(0), Move("rot"), Move("write"), worse, best)


def test_a_count_of_several_lines_quotes_none_of_their_numbers():
    worse = [(20, 0, [(1, "Blue plays reed 2.")]), (16, 0, [(1, "Blue plays reed 4.")])]
    (said,) = told([*worse, (12, 1, [])], [(48, 1, [])])
    assert "36 of 48 games bring “Blue plays reed …” within 2 more moves" in said


@pytest.mark.parametrize(("times", "is_told"), [(16, False), (120, True)])
def test_a_line_must_account_for_a_fair_part_of_the_gain(times, is_told):
    # The better move wins 150 more games of 600, and each game with the line is a win.
    best = [(times, 1, [(4, "Blue is found out.")]), (300 - times, 1, []), (300, 0, [])]
    assert bool(told([(150, 1, []), (450, 0, [])], best)) == is_told


def test_one_game_does_not_tell_what_a_line_goes_with():
    line = [(1, "Blue follows suit.")]
    assert told([(48, 0, line)], [(47, 1, []), (1, 0, line)]) == []


@pytest.mark.parametrize("line", ["Red takes rot.", "Red lets the fruit spoil."])
def test_a_moves_own_narration_is_no_reason(line):
    assert told([(48, 0, [(0, line)])], [(24, 0, [(4, line)]), (24, 1, [])]) == []


def test_a_line_that_says_the_same_of_both_moves_is_no_reason():
    view = Dump().start(0).view(0)
    stone, brick = view.legal()

    def said(points):
        worse, best = (
            [Story(End(share, 0, True, 0), [(0, f"Red throws a {thing} for {n} points.")])] * 48
            for share, thing, n in ((0, "stone", 0), (1, "brick", points))
        )
        return reason(view, stone, brick, worse, best)

    assert said(0) == []
    assert "`throw brick` leads to “Red throws a brick for 5 points”." in said(5)


class Lead(Game):
    """Red bids or passes, and must then play KD. It leads after a bid and a high roll, and wins."""

    players = 3

    def setup(self):
        s = State(bid=False, leads=False)
        s.ask(0, self.turn, ("bid",), ("rest",))
        s.roll(self.cut)
        return s

    @decision("act")
    def turn(self, s, seat, *moves):
        """Act."""
        return [Move(*move) for move in moves]

    def bid(self, s, seat):
        s.bid = True

    def rest(self, s, seat):
        pass

    def cut(self, s, die):
        s.leads = die > (1 if s.bid else 5)
        s.ask(0, self.turn, ("play", "KD"))

    def play(self, s, seat, card):
        s.say("turn", "Red {verb} KD.", verb="leads" if s.leads else "plays")
        s.end("end", [0 if s.leads else 1])


def reasons_in(game):
    """Why `rest` is worse than `bid`, from 8 games for each roll of the die."""
    games = {"rest": [], "bid": []}
    for move, stories in games.items():
        for die in range(1, 7):
            t = game.start(0, chance="manual")
            world, view = t.node.position, t.view(0)
            for each in (move, str(die)):
                t.play(each)
            while t.actor is not None:
                t.play(t.legal()[0])
            stories += [story_of(world, t.node.position, end_of(t.node.position, 0), 0)] * 8
    return " ".join(reason(view, Move("rest"), Move("bid"), *games.values()))


def test_a_move_that_every_game_has_is_no_reason_however_it_is_worded():
    assert "KD" not in reasons_in(Lead())


def test_later_is_not_said_of_a_count_that_stops_before_the_end():
    class Long(Lead):
        def cut(self, s, die):
            s.leads = die > (1 if s.bid else 5)
            for turn in range(70):
                s.ask(1, self.turn, ("rest",))
                if turn == (20 if s.leads else 65):
                    s.then(lambda s: s.say("turn", "Red comes home."))
            s.ask(0, self.turn, ("play", "KD"))

    assert "40 of 48 games bring “Red comes home” within 60 more moves, against 8" in reasons_in(
        Long()
    )


def test_the_rule_that_ends_some_games_has_its_lines_counted_in_all():
    class Storm(Lead):
        def cut(self, s, die):
            s.leads = die > (1 if s.bid else 5)
            for _ in range(5):
                s.ask(1, self.turn, ("rest",))
            s.then(lambda s: s.say("storm", "Red is rained on."))
            s.ask(1, self.turn, ("rest",))
            s.then(lambda s: s.end("end" if s.leads else "storm", [0 if s.leads else 1]))

    assert "rained" not in reasons_in(Storm())  # it rains in every game


def test_one_and_several_are_counted_as_the_same_line():
    worse = [(20, 0, [(1, "Blue takes 1 point.")]), (16, 0, [(1, "Blue takes 4 points.")])]
    (said,) = told([*worse, (12, 1, [])], [(48, 1, [])])
    assert "36 of 48 games bring “Blue takes … point" in said


def test_winning_is_no_reason_against_a_move_in_a_game_for_a_score():
    class Solo(Lead):
        """A rest scores 2. A bid scores 0 at once on a roll of 1 or 2, and else 9."""

        players = 1

        def setup(self):
            s = super().setup()
            s.scores = [0]
            return s

        def cut(self, s, die):
            s.scores[0] = 9 * (die > 2) if s.bid else 2
            if s.scores[0] == 9:
                s.ask(0, self.turn, ("rest",))
            s.then(lambda s: s.end("end", [0], say="{seat} wins."))

    assert "wins" not in reasons_in(Solo())
