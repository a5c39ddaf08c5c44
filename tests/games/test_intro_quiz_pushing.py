"""When pushing pays, against a calculation by hand and against the engine; and the bots."""

import pytest

import explorer
from explorer.charts.story import Story
from explorer.games.intro_quiz.charts import this_question, when_pushing_pays
from explorer.games.intro_quiz.knowing import PLANS
from explorer.games.intro_quiz.pushing import break_even, duel
from explorer.games.intro_quiz.scoring import Choice

GAME = explorer.load("intro-quiz", players=2)


def test_on_the_last_question_the_trailer_guesses_and_the_leader_does_not():
    behind, ahead = ([break_even(GAME, s * n, 1) for n in (1, 2, 3)] for s in (-1, 1))
    assert max(behind) < 0.5 < min(ahead)
    assert (behind[2], ahead[2]) == (0, 1)  # nothing to lose, and nothing to gain
    assert break_even(GAME, 4, 1) is break_even(GAME, -4, 1) is None  # the most it swings is 3


def test_a_point_behind_on_the_last_question_by_hand():
    """On a normal song Blue races on 60% and 90%, so it is wrong with (0.4 + 0.1) / 4."""
    pair = duel(GAME.options, Choice(difficulty="normal"), 0, 1)
    assert pair.worth("out", -1, 1, "normal", 1).at(0.3) == pytest.approx(1 / 8)
    # Red races at 1 s and is right. Blue races and is right with (0.6 + 0.9) / 4. It is then
    # fastest 1 time in 6, and wins; too slow 2 in 6; and later 3 in 6, which ties the round.
    expected = 5 / 8 + 3 / 8 * (2 / 6 + 3 / 6 * pair.tied)
    assert pair.worth("race", -1, 1, "normal", 1).right == pytest.approx(expected)


def test_the_engine_gives_the_same_chance_of_winning():
    """Every way that a two-question round can go, with Red taking its best plan."""
    game = explorer.load("intro-quiz", "tiny", topical=2)
    pair = duel(game.options, Choice(difficulty="easy"), 0, 1)
    t = game.start(0, chance="manual")

    def after(move):
        here = t.node
        t.play(move)
        value = wins()
        t.jump(here)
        return value

    known = {}

    def wins():
        s = t.view(0).state
        if t.outcome or s.question > 2:
            return float(0 in t.outcome.winners) if t.outcome else pair.tied
        if t.actor is explorer.CHANCE:
            key = (s.question, t.scores[0] - t.scores[1])
            fresh = t.view(explorer.REFEREE).prompt.startswith("shuffle chances 0")
            if not (fresh and key in known):
                value = sum(odds * after(name) for name, odds in t.chances().items())
                if not fresh:
                    return value
                known[key] = value
            return known[key]
        if t.actor == 1:
            return after(explorer.bot_move(t, "points"))
        chance, time = (int(c.face.rstrip("% s")) for c in t.view(0).zones["hand 0"])
        lead, left = t.scores[0] - t.scores[1], 3 - s.question
        worth = {
            plan: pair.worth(plan, lead, left, "easy", time).at(chance / 100) for plan in PLANS
        }
        return after(max(worth, key=worth.get))

    assert wins() == pytest.approx(pair.wins(0, 2))


def test_the_chart_has_one_half_for_points_at_every_lead():
    chart = when_pushing_pays(Story(GAME.start(1), 0))
    column = next(x for x, name in chart.x.ticks.items() if name == "points")
    assert [label.text for label in chart.labels if label.x == column] == ["50"] * 11
    assert "Lead +3, 1 left: pushing never pays" in [cell.tip for cell in chart.cells]


def test_an_onlookers_chart_is_the_same_whatever_the_cards():
    hands = (["40%", "6 s"], ["90%", "1 s"])
    games = [GAME.start(1, deal={"hand 0": hand}) for hand in hands]
    for viewer, same in ((explorer.SPECTATOR, True), (0, False)):
        one, other = (this_question(Story(t, viewer)) for t in games)
        assert (one == other) is same


def test_the_bots_plans():
    def plans(chance):
        t = GAME.start(1, deal={"hand 0": [chance, "1 s"]})
        return [explorer.bot_move(t, bot).split()[1] for bot in GAME.bots()]

    assert plans("40%") == ["out", "out", "out", "race"]
    assert plans("60%") == ["race", "race", "late", "race"]


def test_the_sensible_bot_beats_random_play():
    game = explorer.load(GAME, rounds=1, questions=10)
    results = explorer.simulate(game, games=60, bots=["sensible", "random"], seed=1, jobs=1)
    assert results.win_rate(0).low > 0.5


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (("intro-quizz", 0, 1), "Unknown game"),
        ((explorer.load("pig"), 0, 1), "explorer.load"),
        ((GAME, 0.5, 3), "lead is a whole number"),
        ((GAME, 0, 0), "from 1 to 100"),
    ],
)
def test_break_even_refuses_bad_input(given, message):
    with pytest.raises(ValueError, match=message):
        break_even(*given)
