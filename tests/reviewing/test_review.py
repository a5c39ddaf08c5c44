"""The review of a game and the hint, against answers worked out from the rules."""

import pytest

import explorer
from explorer.coach.reviewing import reviewer, solver
from explorer.coach.reviewing.judging import Judge
from tests.reviewing.games import Bridge, Chest, Doors, Teams, Together, Waiting, Wet


def played(game, moves, seed=1, **start):
    t = explorer.load(game).start(seed, **start)
    for move in moves.split(", "):
        t.play(move)
    return t


def kuhn(red, blue, moves):
    return played("kuhn", moves, deal={"hand 0": [red], "hand 1": [blue]})


@pytest.fixture
def unsolved(monkeypatch):
    monkeypatch.setattr(reviewer, "solution_for", lambda views: None)


def test_a_solved_game_has_exact_costs_the_gravest_first():
    # After a corner only the centre draws. Blue's b1 loses, and Red's c1 gives back the draw.
    t = played("tic-tac-toe", "a1, b1, c1, b2, a2, b3")
    review = explorer.review(t, "red")
    assert [(m.step, m.move, m.loss.value) for m in review.mistakes] == [
        (2, "c1", 0.5),
        (4, "a2", 0.5),
    ]
    last = review.mistakes[1]
    assert (last.better, last.loss.low, last.loss.high) == ("b3", 0.5, 0.5)
    assert "Blue wins at once with `b3`" in last.text
    assert t.history[last.step] == last.move
    luck = review.luck
    assert (luck.start.value, luck.draws.value, luck.others, luck.result) == (0.5, 0, 0.5, 0)
    assert "luck had no part" in luck.verdict
    assert [(m.step, m.better) for m in explorer.review(t, 1).mistakes] == [(1, "b2")]


def test_try_it_is_a_branch():
    t = played("tic-tac-toe", "a1, b2, a2, c1")
    (mistake,) = explorer.review(t, 1).mistakes
    assert mistake.try_it() is t and t.history == ["a1", "b2", "a2", "a3"]
    t.back()
    assert t.branches() == ["c1", "a3"]


def test_kuhn_is_judged_by_the_hand_and_not_by_the_hidden_card():
    # Folding a king loses 1 where calling wins 2. A jack's bluff is best play, even into a king.
    one, other = (explorer.review(kuhn("K", blue, "check, bet, fold"), 0) for blue in "JQ")
    assert [(m.step, m.better, m.loss.value) for m in one.mistakes] == [(2, "call", 3)]
    assert str(one) == str(other) and one.unit == "chips"
    assert explorer.review(kuhn("J", "K", "bet, call"), 0).mistakes == []


def test_luck_is_kept_apart_from_skill():
    # The bridge fails one time in six, and the ford five times.
    solo = explorer.load(Bridge, players=1)
    unlucky = explorer.review(played(solo, "cross bridge, 1", chance="manual"), 0)
    assert unlucky.mistakes == [] and unlucky.luck.draws.value == pytest.approx(-5 / 6)
    assert unlucky.luck.verdict == "Red played perfectly and drew badly."
    lucky = explorer.review(played(solo, "cross ford, 6", chance="manual"), 0)
    assert lucky.mistakes[0].loss.value == pytest.approx(4 / 6)
    assert lucky.luck.draws.value == pytest.approx(5 / 6)
    assert lucky.luck.verdict == "Red made mistakes and drew well."


def test_sampled_luck_covers_its_true_size():
    # All three cross. Red's share was 5/6 of (1/36 + 10/36 / 2 + 25/36 / 3), and it fell alone.
    t = played(Bridge, "cross bridge, 1, cross bridge, 6, cross ferry, 6", chance="manual")
    luck = explorer.review(t, 0, effort=0.2).luck
    start = 5 / 6 * (1 / 36 + 5 / 36 + 25 / 108) + (1 / 6) ** 3 / 3
    assert start in luck.start and -start in luck.draws
    assert luck.verdict == "Red played well and drew badly."
    assert "made no clear mistake" in explorer.review(t, 2, effort=0.05).luck.verdict


@pytest.mark.parametrize(
    ("game", "loss"),
    [
        (Together, 4 / 6 * (5 / 6) ** 2),  # the other two must cross as well
        (Teams, 4 / 6 * 5 / 6 / 2),  # if all fall or none does, the teams share the win
        (Wet, 6 * 4 / 6),
    ],
)
@pytest.mark.parametrize("exact", [True, False])
def test_every_kind_of_aim(game, loss, exact, request):
    if not exact:
        request.getfixturevalue("unsolved")
    (mistake,) = explorer.review(played(game, "cross ford"), 0, effort=0.2).mistakes
    assert mistake.better in ("cross bridge", "cross ferry") and mistake.exact == exact
    assert mistake.loss.value == pytest.approx(loss) if exact else loss in mistake.loss
    assert "Red is swept away" in mistake.text or "Red is over" in mistake.text
    assert explorer.review(played(game, "cross ferry"), 0, effort=0.2).mistakes == []


def test_twin_games_get_the_same_findings_whatever_was_hidden():
    # The chest holds gold one time in eight, and walking away wins half the time.
    gold, snake = (
        explorer.review(played(Chest, "open chest", seed, deal={"chest": [face]}), 0, effort=0.2)
        for seed, face in enumerate(("gold", "snake"))
    )
    assert (gold.luck.result, snake.luck.result) == (1, 0)
    assert gold.mistakes == snake.mistakes
    (mistake,) = gold.mistakes
    assert mistake.better == "walk" and 3 / 8 in mistake.loss
    assert "chest held snake (88%) or gold (12%)" in mistake.text and "finds snake" in mistake.text
    rich = explorer.load(Chest, gold=7)
    assert not explorer.review(played(rich, "open chest", deal={"chest": ["snake"]}), 0).mistakes


@pytest.mark.slow
def test_noise_is_not_called_a_mistake():
    t = played(explorer.load(Chest, gold=4), "open chest")  # both moves win half the time
    found = [explorer.review(t, 0, seed=seed, effort=0.05).mistakes for seed in range(200)]
    assert sum(map(len, found)) < 4


def test_a_forced_loss_is_found_although_the_bots_would_miss_it(unsolved):
    t = played("tic-tac-toe", "a1, b2, a2, c3")
    last = lambda view, rng: view.legal()[-1]  # noqa: E731
    (mistake,) = (m for m in explorer.review(t, 1, bots=last, effort=0.05).mistakes if m.step == 3)
    assert mistake.better == "a3" and "Red wins at once with `a3`" in mistake.text


def test_the_ending_of_a_large_game_is_solved(monkeypatch):
    monkeypatch.setattr(reviewer, "whole_solution", lambda game: None)
    monkeypatch.setattr(solver, "whole_solution", lambda game: None)
    monkeypatch.setattr(solver, "ENDING", 60)
    t = played("tic-tac-toe", "a1, a2, b1, b2, c3, c2")
    review = explorer.review(t, 0, bots="random", effort=0.05)
    worst = review.mistakes[0]
    assert (worst.step, worst.better, worst.loss.value, worst.exact) == (4, "c1", 1, True)
    assert "The ending is solved" in review.basis and "random bots" in review.basis


@pytest.mark.slow
def test_workers_give_the_same_review():
    t = played(Bridge, "cross ford, cross bridge, cross ferry")
    assert str(explorer.review(t, 0, jobs=2)) == str(explorer.review(t, 0, jobs=1))


def test_a_seat_without_a_choice_and_a_game_in_progress():
    assert "no choice" in explorer.review(played(Chest, "walk"), 1).summary
    assert explorer.review(played(Doors, "left"), 0).luck is None


def test_hints():
    assert explorer.hint(played("tic-tac-toe", "a1")).move == "b2"
    win = explorer.hint(played("tic-tac-toe", "a1, a2, b1, b2"))
    assert win.move == "c1" and "wins at once" in win.text
    mixed = explorer.hint(kuhn("K", "Q", "bet"))  # a queen calls one time in three
    assert "`call` 33%" in mixed.text and "`fold` 67%" in mixed.text
    hints = [
        explorer.hint(explorer.load(Chest, gold=7).start(0, deal={"chest": [face]}), effort=0.2)
        for face in ("gold", "snake")
    ]
    assert hints[0] == hints[1]
    assert hints[0].move == "open chest" and 3 / 8 in hints[0].gain  # against its bot's advice


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda t: explorer.review(t.view(0), 0), "takes a timeline"),
        (lambda t: explorer.review(t, "referee"), "Red"),
        (lambda t: explorer.review(t, 0, bots="clever"), "equilibrium"),
        (lambda t: explorer.review(t, 0, effort=0), "effort is a number"),
        (lambda t: explorer.review(t, 0, seed="x"), "whole number"),
        (lambda t: explorer.review(t, 0, jobs=0), "jobs"),
        (lambda t: explorer.hint(t.view(0)), "only Blue knows"),
    ],
)
def test_bad_requests_say_what_is_wrong(call, words):
    with pytest.raises(ValueError, match=f"(?i){words}"):
        call(kuhn("J", "K", "bet"))


def test_bots_that_would_never_finish_make_some_random_moves():
    stuck = Judge(explorer.load(Waiting), lambda view, rng: "wait", 0)
    assert "at random" in stuck.basis and stuck.pace.decisions < 100  # 20 are expected
    assert "at random" not in Judge(explorer.load(Waiting), "random", 0).basis


class Fork(explorer.Game):
    """One road wins for certain, but only after too many rolls to look ahead."""

    def setup(self):
        s = explorer.State(road="")
        s.ask(0, self.turn)
        for _ in range(12):
            s.roll(lambda s, die: None)
        s.then(lambda s: s.end("turn", [0 if s.road == "east" else 1]))
        return s

    @explorer.decision("choose a road")
    def turn(self, s, seat):
        """The east road wins."""
        return [explorer.Move("go", road) for road in ("west", "north", "east")]

    def go(self, s, seat, road):
        s.road = road

    def bots(self):
        return {"westward": lambda view, rng: "go west"}


def test_a_sure_win_is_hinted_over_the_bots_sure_loss(unsolved):
    hint = explorer.hint(Fork().start(0), effort=0.1)
    assert (hint.move, hint.gain.value, hint.exact) == ("go east", 1, False)
