"""Our model of knowing a song: the decks that players draw from, and whose push counts."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer import Card
from explorer.games.intro_quiz.options import QuizOptions
from explorer.games.intro_quiz.scoring import Choice

RACE, LATE, OUT = PLANS = ("race", "late", "out")
EASE = {"easy": 1, "normal": 0, "hard": -1}
# By form, from -2 to 2: chances of being right in percent, and reaction times in seconds.
CHANCES = ((10, 10, 10, 60), (10, 10, 40, 90), (10, 40, 60, 90), (40, 60, 90, 90), (60, 90, 90, 90))
TIMES = ((6, 10, 10), (3, 6, 10), (1, 3, 10), (1, 3, 6), (1, 1, 3))
CHANCE_CARDS = {n: Card(f"{n}%", "chance") for n in (10, 40, 60, 90)}
TIME_CARDS = {n: Card(f"{n} s", "time") for n in (1, 3, 6, 10)}
PLAN_CARDS = {plan: Card(plan, "plan") for plan in PLANS}
NUMBERS = {card.face: n for cards in (CHANCE_CARDS, TIME_CARDS) for n, card in cards.items()}


class Decks(NamedTuple):
    chances: tuple[int, ...]
    times: tuple[int, ...]


def decks_of(options: QuizOptions, seat: int, choice: Choice, difficulty: str) -> Decks:
    form = options.skill(seat) + EASE[difficulty]

    def deck(table: Sequence[tuple[int, ...]], harder: bool) -> tuple[int, ...]:
        cards = table[2 + max(-2, min(2, form - 1 if harder else form))]
        return (cards[0], cards[-1]) if options.small_decks else cards

    return Decks(deck(CHANCES, choice.list != "normal"), deck(TIMES, choice.start != "0%"))


class Race(NamedTuple):
    """When the count starts, who may be the fastest, and whose pushes are in time."""

    count_from: int
    quickest: list[int]
    in_time: list[int]


def race(options: QuizOptions, plans: Sequence[str], times: Sequence[int]) -> Race:
    racers = [seat for seat, plan in enumerate(plans) if plan == RACE]
    pushers = [seat for seat, plan in enumerate(plans) if plan != OUT]
    best = min((times[seat] for seat in racers or pushers), default=0)
    start = best if racers else options.listen
    in_time = [seat for seat in pushers if times[seat] <= start + options.push_wait]
    quickest = [seat for seat in racers or pushers if times[seat] == best]
    return Race(start, quickest, sorted(in_time, key=times.__getitem__))
