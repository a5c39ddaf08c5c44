"""What the players want, as read from games that mostly do not say."""

from fractions import Fraction

import pytest

import explorer
from explorer import Game, Move, State, decision, option, rule
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.state import Outcome
from explorer.match.debrief import debrief
from tests.aims import small_games as games
from tests.aims.small_games import played


@pytest.mark.parametrize(
    ("game", "true"),
    [
        (games.Harvest(), "cooperative for_score"),
        (games.Weeding(), "cooperative for_score lowest"),
        (games.Par(), "cooperative lowest"),
        (games.Signal(), "cooperative"),
        (games.Lift(), "cooperative"),
        (games.Ducking(), "stakes for_score lowest"),
        (games.Golf(), "lowest"),
        (games.Split(), "stakes for_score"),
        (games.Debts(), "stakes for_score lowest"),
        (games.Village(), "dealt"),
        (games.Village(players=3), "dealt"),
        (games.Traitor(), "dealt"),
        (games.Showdown(), ""),
        (games.Showdown(faces="111222"), ""),
        (games.Showdown(faces="123"), ""),
    ],
    ids=repr,
)
def test_aims_are_read_from_how_games_end(game, true):
    aim = aim_of(game)
    found = {name for name in ("cooperative", "dealt", "stakes", "for_score") if getattr(aim, name)}
    assert found | ({"lowest"} if aim.direction < 0 else set()) == set(true.split())


@pytest.mark.parametrize("name", ["boss", "spades", "pig", "soul-tokens", "tic-tac-toe", "kuhn"])
def test_shipped_games_have_rivals_and_the_highest_score_wins(name):
    aim = aim_of(explorer.load(name))
    assert (aim.cooperative, aim.dealt, aim.direction) == (False, False, 1)
    assert aim.stakes == (name == "kuhn")


def test_a_side_shares_a_whole_win_and_a_tie_splits_one():
    both = Outcome(frozenset({0, 1}), "")
    assert aim_of(games.Village(players=3)).shares(both) == [1, 1, 0]
    assert aim_of(games.Showdown()).shares(both) == [0.5, 0.5, 0]
    assert aim_of(games.Signal()).shares(both) == [1, 1]
    assert aim_of(games.Golf()).shares(both) == [0.5, 0.5]


def test_nobody_winning_is_a_draw_only_between_rivals():
    nobody = Outcome(frozenset(), "")
    assert aim_of(games.Golf()).shares(nobody, split_draws=True) == [0.5, 0.5]
    assert aim_of(games.Signal()).shares(nobody, split_draws=True) == [0, 0]
    for players, status in ((1, "Red loses."), (2, "Everyone loses.")):
        lost = played(games.Lift(players=players), *["pull 0"] * players, "6", chance="manual")
        assert lost.view(0).status == debrief(lost, 0).status == status
    missed = played(games.Signal(), "word 0", "name B", seed=1, deal={"hand": ["A"]})
    assert missed.view(1).status == "Nobody wins."


def test_the_debrief_puts_the_lowest_score_ahead():
    moves = ["line fairway", "1"] * 2 + ["line rough", "6"]
    story = debrief(played(games.Golf(), *moves, chance="manual"), 0).swings
    assert [swing.new_leader for swing in story] == [(1,), (), (0,)]


def test_sample_games_wait_until_needed_and_are_played_once():
    ended = []

    class Counted(games.Golf):
        def fewest(self, s):
            ended.append(1)
            super().fewest(s)

    aim = aim_of(explorer.load(Counted))
    assert not ended
    assert aim.direction == -1
    assert 0 < (count := len(ended)) < 20
    assert aim_of(explorer.load(Counted)).direction == -1
    assert len(ended) == count


class Password(Game):
    """Random play never finds the word, so these rivals seem to lose together."""

    def setup(self):
        s = State(said=0)
        s.ask(0, self.turn)
        return s

    @decision("say a digit")
    def turn(self, s, seat):
        """Red wins by saying 7 six times. Anything else is a draw."""
        return [Move("digit", n) for n in range(10)]

    def digit(self, s, seat, n):
        s.said += 1
        if n != 7 or s.said == 6:
            s.end("turn", [0] * (n == 7))
        else:
            s.ask(0, self.turn)


def test_a_lone_winner_shows_that_seeming_partners_are_rivals():
    solved = explorer.best_play(Password)
    assert (solved.values, solved.moves["digit 0"]) == ((1, 0), 0.5)
    run = explorer.simulate(
        Password, 60, lambda view, rng: f"digit {rng.choice('7777773')}", jobs=1
    )
    assert run.win_rate(0).value > run.win_rate(1).value == run.lost().value == 0
    assert run.drawn().value == pytest.approx(1 - run.win_rate(0).value)


def test_no_name_is_reserved():
    class Named(Game):
        """Uses the words that a game of sides would."""

        teams = option(2, "Teams.", 1, 4)

        def setup(self):
            s = State(roles=["a", "b"], aim=1, measures=3)
            s.ask(0, self.roles)
            return s

        @decision("aim")
        def roles(self, s, seat):
            """Red aims."""
            return [Move("aim")]

        def aim(self, s, seat):
            s.then(self.measures)

        def measures(self, s):
            s.then(self.lowest_wins)

        @rule
        def lowest_wins(self, s):
            """Both tie."""
            s.roll(self.measure)

        def measure(self, s, die):
            winners = [0, 1] if die > 3 else [die % 2]
            s.end("lowest-wins", winners, say="{roles}, {teams}.", roles="Roles", teams=self.teams)

    end = played(Named(), "aim", "6", chance="manual")
    assert str(end.view(0).log[-1]).endswith("Roles, 2.")
    assert aim_of(end.game).shares(end.outcome) == [0.5, 0.5]
    assert explorer.simulate(Named, 5, jobs=1).roles == []


def test_role_cards_reach_no_view():
    deals = (["seer", "farmer"], ["farmer", "seer"])
    views = [
        played(
            games.Village(),
            "hang 1",
            seed=1,
            deal={"secret 1": ["wolf"], "secret 2": [third], "secret 3": [fourth]},
        ).view(0)
        for third, fourth in deals
    ]
    assert views[0].outcome == views[1].outcome
    assert repr(views[0]) == repr(views[1])


def test_words_in_place_of_roles_are_refused():
    with pytest.raises(TypeError, match='Give words as say="'):
        State().end("goal", [0], "Red wins.")


@pytest.mark.parametrize(
    ("weights", "first"),
    [
        ((0.1, 0.9), "1/10"),
        ((1 - 0.9, 0.9), "1/10"),
        ((1 / 3, 2 / 3), "1/3"),
        ((0.35, 0.15, 1), "7/30"),
        ((1e-9, 1 - 1e-9), "1/1000000000"),
    ],
)
def test_decimal_chances_are_the_fractions_that_they_look_like(weights, first):
    class Weather(Game):
        def setup(self):
            s = State()
            s.chance("sky", dict(enumerate(weights)), print)
            return s

    assert Weather().start(chance="manual").chances()["0"] == Fraction(first)


@pytest.mark.parametrize(
    ("is_won", "direction", "is_guessed"),
    [(lambda n: n <= 1, -1, False), (lambda n: n > 99, 1, False), (lambda n: n == 5, 1, True)],
)
def test_the_way_to_a_win_that_random_play_never_reaches(is_won, direction, is_guessed):
    class Hard(games.Harvest):
        def setup(self):
            s = State(weeds=2)
            s.ask(0, self.turn)
            s.then(lambda s: s.end("turn", [0] * is_won(s.weeds)))
            return s

        def scores(self, s):
            return [s.weeds]

        def bush(self, s, seat):
            s.weeds += 1

        def hedge(self, s, seat):
            s.weeds += 2

        tree = bush

    assert aim_of(Hard()).direction == direction
    assert explorer.check(Hard, 1)["play"].status == ("warning" if is_guessed else "passed")
