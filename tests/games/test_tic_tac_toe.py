from fractions import Fraction as F
from functools import cache

import explorer


def played(*moves):
    t = explorer.load("tic-tac-toe").start()
    for move in moves:
        t.play(move)
    return t


def test_turn():
    assert sorted(played().legal()) == [c + r for c in "abc" for r in "123"]
    assert [played(*["a1", "b1"][:n]).actor for n in range(3)] == [0, 1, 0]


def test_free_square():
    assert [refusal.rule for refusal in played("b2").why_not("b2")] == ["free-square"]


def test_end():
    assert played("a1", "b1", "a2", "b2", "c3", "b3").outcome.winners == {1}
    draw = played("a1", "b1", "c1", "b2", "a2", "a3", "b3", "c2", "c3").outcome
    assert (draw.winners, draw.finished) == (set(), True)


def test_the_known_counts_and_the_odds_under_random_play():
    positions = {frozenset(): explorer.load("tic-tac-toe").opening()}

    @cache
    def below(marks):
        """The games from here, and the chances of X, O and a draw."""
        position = positions[marks]
        if position.outcome:
            return 1, [F(position.outcome.winners == w) for w in ({0}, {1}, set())]
        results = []
        for move in position.legal():
            later = marks | {(move, position.actor)}
            if later not in positions:
                positions[later] = position.copy()
                positions[later].apply(move)
            results.append(below(later))
        odds = [sum(r[1][i] for r in results) / len(results) for i in range(3)]
        return sum(r[0] for r in results), odds

    assert below(frozenset()) == (255_168, [F(737, 1260), F(121, 420), F(8, 63)])
    assert len(positions) == 5_478
