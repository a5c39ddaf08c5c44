"""What a shown move proves when a hand may hold several copies of the card that it plays."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from explorer import EVERYONE, Card, Game, Move, State, decision
from explorer.authoring.checks.brute_force import compare_beliefs
from explorer.authoring.checks.faults import Fault

FACES = "555667"


class Climb(Game):
    """Red holds three cards, and plays one."""

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, FACES))
        s.table.add("hand 0", seen_by=0, held=True)
        s.table.add("pile", seen_by=EVERYONE)
        s.shuffle("deck")
        s.then(self.deal)
        return s

    def deal(self, s):
        s.table.deal("deck", "hand 0", 3)
        s.ask(0, self.turn)

    @decision("climb")
    def turn(self, s, seat):
        """Play a card."""
        return self.listed(s.table["hand 0"])

    def climb(self, s, seat, rank, *count):
        s.table.move("hand 0", "pile", Card(str(rank)))
        s.end("turn")


def by_rank(hand):
    return [Move("climb", int(face), 1) for face in sorted({card.face for card in hand})]


def by_face(hand):
    return [Move("climb", card) for card in dict.fromkeys(hand)]


def by_copy(hand):
    return [Move("climb", card) for card in hand]


@pytest.mark.parametrize(
    ("listed", "move", "most"),
    [
        (by_rank, "climb 5 1", 1),
        (by_face, "climb 5", 1),
        (by_copy, "climb 5", 3),
        (lambda hand: 2 * by_copy(hand), "climb 5", 3),
    ],
)
def test_a_move_counts_as_often_as_it_is_listed_up_to_the_copies(listed, move, most):
    game = type("Climb", (Climb,), {"listed": staticmethod(listed)})()
    timeline = game.start(0, deal={"hand 0": ["5", "6", "7"]})
    timeline.play(move)
    total, left = 0, Counter()
    for hand in combinations(FACES, 3):
        total += (weight := min(most, hand.count("5")))
        left.update(dict.fromkeys(Counter(hand) - Counter("5"), weight))
    expected = {face: Fraction(n, total) for face, n in left.items()}
    assert expected["5"] == (Fraction(10, 19) if most == 1 else Fraction(7, 10))
    assert timeline.belief(1).odds("hand 0") == expected
    assert compare_beliefs(timeline, 1)


def test_a_game_that_promises_told_odds_is_asked_to_list_each_copy():
    class Told(Climb, odds="told"):
        listed = staticmethod(by_face)

    timeline = Told().start(0, deal={"hand 0": ["5", "6", "7"]})
    timeline.play("climb 5")
    with pytest.raises(Fault, match="once for each copy"):
        compare_beliefs(timeline, 1)
