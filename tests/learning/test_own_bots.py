"""The game's own bots in a learned bot's account."""

import pytest

import explorer
from explorer.learning.crew import Crew
from explorer.learning.tournament import Pace, Tournament
from explorer.learning.trials import Arena
from tests.learning.games import Market
from tests.learning.test_sealed import Throws


def north(view, rng):
    return "take north"


@pytest.mark.parametrize("good_moves", [0, 20])
def test_a_slip_in_a_rival_is_told_and_loses_nothing(good_moves, tmp_path, unsolved):
    """The first bot is also the curve's yardstick, and may fail after the first point."""
    left = iter(range(good_moves))

    class Slips(Market):
        def bots(self):
            return {
                "clumsy": lambda *_: "take north" if next(left, None) is not None else "take west",
                "north": north,
            }

    bot = explorer.learn(Slips(), 300, jobs=1)
    (failure,) = bot.failures
    assert "clumsy" in failure and "'take west', which is illegal" in failure
    assert len(bot.curve) > 1 and {point.yardstick.rival for point in bot.curve} == {"north"}
    assert "north" in [trial.rival for trial in bot.strength]
    bot.save(tmp_path / "bot.json")
    assert failure in repr(explorer.read_bot(tmp_path / "bot.json", Slips()))


class Loners(Throws):
    """Whoever throws what nobody else does wins, if that is a rock."""

    rounds, hands = 1, ("rock", "paper")

    def score(self, s, *_):
        if s._hands.count("rock") == 1:
            s.scores[s._hands.index("rock")] += 1

    def bots(self):
        return {"rock": lambda *_: "throw rock"}


def test_one_rival_among_copies_of_the_bot_is_tried_too(tmp_path, unsolved):
    """Two rocks always clash, so only a lone one can show what it is worth."""
    game = Loners(players=3)
    bot = explorer.learn(game, 600, jobs=1)
    (trial,) = bot.challenges
    paper = float(bot.odds(game.start(0).view(0)).get("throw paper", 0))
    alone = paper**2 + (1 - paper**2) / 3  # else it is a draw
    assert trial.result.low <= alone <= trial.result.high
    bot.save(tmp_path / "bot.json")
    assert "One rock among copies of it: wins" in repr(
        explorer.read_bot(tmp_path / "bot.json", game)
    )


def test_with_two_sides_there_is_no_other_way_round(unsolved):
    assert explorer.learn(Loners(), 100, jobs=1).challenges == ()


def test_a_quick_form_is_judged_at_a_table_of_its_own_kind():
    """One paper among two rocks draws, but one rock among two papers always wins."""
    rock, paper = (lambda *_: "throw rock"), (lambda *_: "throw paper")
    judge = Tournament(Arena(Loners(players=3), Crew(), 99), Pace(1, 1, 1, None, 1), 0, len)
    assert not judge.keeps_up(paper, rock, 30)
    assert not judge.is_worth_its_speed(paper, 1, False, True, rock, 30)
