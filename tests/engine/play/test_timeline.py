"""Stepping, branches, chance and notes."""

from fractions import Fraction

import pytest

import explorer
from explorer import CHANCE, REFEREE, SPECTATOR


def cards(t):
    return dict(t.view(REFEREE).zones)


def test_another_move_starts_a_branch_and_the_old_line_stays():
    t = explorer.load("tic-tac-toe").start()
    for move in ("a1", "b2"):
        t.play(move)
    t.back()
    t.play("c3")
    t.back()
    assert (t.history, t.branches()) == (["a1"], ["b2", "c3"])
    t.forward()
    assert t.history == ["a1", "c3"]
    assert not t.forward()
    assert [t.back(), t.back(), t.back()] == [True, True, False]


def test_undo_never_rerolls_and_neither_does_a_branch():
    def rolls(t, count):
        dice = []
        for _ in range(count):
            t.play("roll")
            dice.append(t.view(0).state.die)
        return dice

    t = explorer.load("pig").start(seed=5)
    first = rolls(t, 8)
    while t.back():
        pass
    assert rolls(t, 8) == first
    while "hold" not in t.legal() or t.view(0).state.total == 0:
        t.back()
    done = len(t.history)
    t.play("hold")
    assert rolls(t, 8 - done) == first[done:]


def test_the_deals_do_not_depend_on_the_moves_or_on_other_options():
    def second_deal(choice, **options):
        t = explorer.load("boss", **options).start(seed=9)
        while t.view(0).state.round == 1:
            t.play(t.legal()[choice])
        return {zone: [card.face for card in found] for zone, found in cards(t).items()}

    assert second_deal(0) == second_deal(-1) == second_deal(0, prison_term=0, backs_shown=False)
    assert cards(explorer.load("boss").start(1)) != cards(explorer.load("boss").start(2))


def test_a_manual_shuffle_asks_a_face_at_a_time():
    t = explorer.load("kuhn").start(chance="manual")
    assert (t.actor is CHANCE, t.chances()) == (True, dict.fromkeys("JQK", Fraction(1, 3)))
    t.play("K")
    assert t.chances() == dict.fromkeys("JQ", Fraction(1, 2))
    with pytest.raises(explorer.IllegalMove, match="Choose from: J, Q"):
        t.play("K")
    t.play("j")
    assert (t.actor, t.history, t.chances()) == (0, ["K", "J"], {})
    assert [cards(t)[f"hand {seat}"][0].face for seat in (0, 1)] == ["K", "J"]


def test_the_rest_of_a_shuffle_can_be_left_to_the_seed():
    manual, auto = (explorer.load("boss").start(4, chance=mode) for mode in ("manual", "auto"))
    assert manual.chances() == {"gold": Fraction(1, 2), "silver": Fraction(1, 2)}
    while manual.actor is CHANCE:
        manual.roll()
    assert cards(manual) == cards(auto)


def test_a_reroll_is_a_branch():
    t = explorer.load("boss").start(4)
    first, node = cards(t), t.node
    t.reroll()
    assert cards(t) != first
    t.jump(node)
    assert cards(t) == first


@pytest.mark.parametrize(
    "text", ["PLACE detroit 2+1", " place  Detroit 2 + 1 ", "ｐｌａｃｅ　Ｄｅｔｒｏｉｔ　２＋１"]
)
def test_typed_moves_forgive_case_spaces_and_width(text):
    t = explorer.load("boss").start(1)
    t.play(text)
    assert t.history == ["place Detroit 2+1"]


@pytest.mark.parametrize("move", ["place Detriot 2", "", None, 3.5, "x" * 10**6])
def test_a_refused_move_changes_nothing_and_gets_a_hint(move):
    t = explorer.load("boss").start(1)
    node = t.node
    with pytest.raises(explorer.IllegalMove, match=r"\[turn\].*nearest legal moves") as error:
        t.play(move)
    assert isinstance(error.value, ValueError)
    assert len(str(error.value)) < 400
    assert (t.node, t.branches()) == (node, [])


def test_the_hint_is_the_nearest_move():
    reason = str(explorer.load("boss").start(1).why_not("place Detriot 2")[0])
    assert "moves: place Detroit 2," in reason


def test_the_hint_for_an_amount_goes_by_its_size():
    t = explorer.load("spades").start(1)
    while "look" in t.legal():
        t.play("look")
    assert "moves: bid 13, bid 12, bid 11." in str(t.why_not("bid 1000")[0])


def test_a_game_at_its_limit_is_unfinished_and_no_draw():
    t = explorer.load("tic-tac-toe", turn_limit=2).start()
    t.play("a1")
    t.play("b1")
    assert (t.actor, t.legal()) == (None, [])
    assert (t.outcome.rule, t.outcome.finished, t.outcome.winners) == ("turn-limit", False, set())
    assert [refusal.rule for refusal in t.why_not("c1")] == ["turn-limit"]


def test_a_rule_that_raises_leaves_the_timeline_as_it_was():
    class Broken(type(explorer.load("pig"))):
        def rolled(self, s, seat, die):
            s.banked[0] = 99
            raise KeyError("oops")

    t = Broken().start(1)
    with pytest.raises(KeyError):
        t.play("roll")
    assert (t.scores, t.branches()) == ([0, 0], [])


def test_notes_have_a_voice_and_an_audience():
    t = explorer.load("kuhn").start(1)
    t.note("Why bet?")
    t.note("I have the king.", voice=0, audience=0)
    heard = {v: [str(n) for n in t.notes if n.heard_by(v)] for v in (0, 1, SPECTATOR, REFEREE)}
    assert heard[0] == heard[REFEREE] == ["Why bet?", "Red: I have the king."]
    assert heard[1] == heard[SPECTATOR] == ["Why bet?"]
    for bad in ({"text": " "}, {"text": "x", "voice": 5}, {"text": "x", "audience": [7]}):
        with pytest.raises(ValueError, match=r"note|seat"):
            t.note(**bad)
    assert len(t.notes) == 2
