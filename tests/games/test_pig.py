from fractions import Fraction

import explorer


def played(*steps, goal=100):
    """Numbers are rolls."""
    t = explorer.load("pig", goal=goal).start(chance="manual")
    for step in steps:
        if step != "hold":
            t.play("roll")
        t.play(step)
    return t


def test_turn():
    t = played(3, 4)
    assert (t.actor, t.view(0).state.total, t.scores) == (0, 7, [0, 0])
    t.play("roll")
    assert t.chances() == dict.fromkeys("123456", Fraction(1, 6))


def test_bust():
    t = played(5, "hold", 2, "hold", 6, 1)
    assert (t.actor, t.view(0).state.total, t.scores) == (1, 0, [5, 2])


def test_hold():
    t = played(3, 4, "hold")
    assert (t.actor, t.scores) == (1, [7, 0])


def test_roll_first():
    assert played().legal() == ["roll"]
    assert [refusal.rule for refusal in played().why_not("hold")] == ["roll-first"]


def test_goal():
    assert played(6, "hold", 1, 3, goal=10).outcome is None
    t = played(6, "hold", 1, 4, goal=10)
    assert (t.outcome.winners, t.scores) == ({0}, [10, 0])


def test_the_bot_holds_at_20():
    assert explorer.bot_move(played(6, 6, 5, 2), "hold-at-20") == "roll"
    assert explorer.bot_move(played(6, 6, 6, 2), "hold-at-20") == "hold"
