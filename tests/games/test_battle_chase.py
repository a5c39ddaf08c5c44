"""Battle Chase's rules, and its odds against playing out every roll."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

import explorer
from explorer import CHANCE
from explorer.engine import SPECTATOR
from explorer.games.battle_chase.odds import Odds

FAIR = {name: [1, 2, 3, 4, 5, 6] for name in "ABCDE"}


def bet(*tickets, rolls="", characters=FAIR, goal=10):
    game = explorer.load(
        "battle-chase", players=max(2, len(tickets)), characters=characters, goal=goal
    )
    t = game.start(0, chance="manual")
    for name in "".join(tickets):
        t.play(f"pick {name}")
    for roll in rolls:
        if t.actor is not CHANCE:
            t.play("roll")
        t.play(roll)
    return t


def test_ticket():
    t = bet("BCDE", "A")
    assert t.view(0).state.tickets == [list("BCDE"), ["A"]]
    assert t.view(1).status == "Blue to name who comes 2nd."


def test_four_names():
    t = bet("AB")
    assert [r.rule for r in t.why_not("pick A")] == ["four-names"]
    assert t.legal() == ["pick C", "pick D", "pick E"]


def test_race():
    t = bet("ABCD", "ABCD", rolls="12", characters=FAIR | {"C": [0, 0, 9]})
    assert t.chances() == {"0": Fraction(2, 3), "9": Fraction(1, 3)}
    assert t.view(0).state.squares == {"A": 1, "B": 2, "C": 0, "D": 0, "E": 0}


def test_places_are_read_at_the_moment_of_arrival():
    t = bet("BACD", "BCAD", rolls="16532" + "35")  # C, D and E never get their second roll
    assert t.view(0).state.squares == {"A": 4, "B": 10, "C": 5, "D": 3, "E": 2}
    assert t.scores == [5, 10]


def test_ties():
    assert bet("ABCD", "ACBD", "ABDC", rolls="65521" + "4").scores == [10, 10, 7]
    assert bet("ADCB", "ABCE", rolls="65551" + "4").scores == [10, 9]
    assert bet("ABCD", "ABCE", rolls="65433" + "4").scores == [10, 10]


def test_payout():
    assert bet("AEDC", "EBAC", "EACB", "EABD", rolls="65432" + "4").scores == [4, 3, 2, 1]


def test_winner():
    assert bet("ABCD", "ACBD", "ABDC", rolls="65521" + "4").outcome.winners == {0, 1}


@pytest.mark.parametrize(
    ("characters", "words"),
    [
        ("A: 1\nB: 1\nC: 1", "4 to 8 characters"),
        ("A: 1\nB: 1\nC: 1\na: 2", "line 4.*taken"),
        ("A: 1\nB: 1, x\nC: 1\nD: 2", "line 2.*whole number"),
        ("A: 0\nB: 0 1\nC: 0\nD: 0", "never end"),
    ],
)
def test_a_bad_field_is_refused(characters, words):
    with pytest.raises(ValueError, match=words):
        explorer.load("battle-chase", characters=characters)


def endings(position, chance=Fraction(1)):
    """Every end of the game from here, by the rules' own steps."""
    if position.actor is None:
        yield position, chance
        return
    odds = position.chances()
    for move in position.legal():
        later = position.copy()
        later.apply(move)
        yield from endings(later, chance * odds.get(move, 1))


@pytest.mark.parametrize("seed", range(6))
def test_the_odds_equal_playing_out_every_roll(seed):
    rng, names = Random(seed), "ABCDEF"[: 4 + seed % 3]
    dice = {name: [rng.randint(0, 1), rng.randint(2, 3)] for name in names} | {"C": [2, 3]}
    tickets = ["".join(rng.sample(names, 4)) for _ in range(3)]
    t = bet(*tickets, characters=dice, goal=4, rolls=[str(dice[n][0]) for n in names[: seed // 2]])
    places, dp, wins = Counter(), Counter(), Counter()
    for end, chance in endings(t.node.position):
        squares = end.known_to(SPECTATOR).state().squares
        for name, square in squares.items():
            ahead = sum(other > square for other in squares.values())
            for place in range(ahead, ahead + list(squares.values()).count(square)):
                places[name, place] += chance
        for seat, score in enumerate(end.scores()):
            dp[seat] += chance * score
            wins[seat] += chance * (seat in end.outcome.winners) / len(end.outcome.winners)
    odds = Odds(t)
    for name in names:
        assert odds.places[name] == pytest.approx([places[name, i] for i in range(4)], abs=1e-12)
    for seat, ticket in enumerate(map(list, tickets)):
        others = [list(other) for other in tickets[:seat] + tickets[seat + 1 :]]
        assert odds.expected(ticket) == pytest.approx(dp[seat])
        assert odds.pool_chance(ticket, others) == pytest.approx(wins[seat])


def test_the_odds_of_a_finished_race_are_its_result():
    odds = Odds(bet("ABCD", "ABDC", rolls="65521" + "4"))
    assert odds.places["C"] == (0, 1, 1, 0)
    assert odds.pool_chance(list("ABDC"), [list("ABCD")]) == 0


@pytest.mark.parametrize("begun", [(), ("Puffer",), ("Eel", "Tuna", "Carp")])
def test_the_best_ticket_is_the_best_of_all(begun):
    odds = Odds(explorer.load("battle-chase").start(0))
    tickets = (t for t in permutations(odds.places, 4) if t[: len(begun)] == begun)
    assert odds.best_ticket(begun) == max(tickets, key=odds.expected)


def test_the_best_ticket_need_not_be_likeliest_to_win():
    odds = Odds(explorer.load("battle-chase").start(0))
    best = odds.best_ticket()
    chances = odds.pool_chances([best, best])
    other = next(iter(chances))
    assert chances[best] == pytest.approx(1 / 3)
    assert chances[other] > 0.4 and odds.expected(other) < odds.expected(best)
    t = explorer.simulate("battle-chase", 1, ["most-dp", "most-dp", "sensible"], jobs=1).timeline(0)
    assert t.view(0).state.tickets == [list(best), list(best), list(other)]


@pytest.mark.parametrize("ticket", ["ABCD", list("ABC"), list("ABCA"), list("ABCZ")])
def test_odds_refuse_a_bad_ticket(ticket):
    with pytest.raises(ValueError, match=r"ticket|Unknown character"):
        Odds(bet()).expected(ticket)
