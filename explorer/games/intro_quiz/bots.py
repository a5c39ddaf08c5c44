"""Rule-of-thumb players of Intro Quiz."""

from collections.abc import Callable
from random import Random

from explorer import Bot, View
from explorer.games.intro_quiz.knowing import LATE, NUMBERS, OUT, RACE
from explorer.games.intro_quiz.options import QuizOptions
from explorer.games.intro_quiz.rules import Studio
from explorer.games.intro_quiz.scoring import POINTS

Planner = Callable[[View[Studio], int], str]


def options_of(view: View[Studio]) -> QuizOptions:
    assert isinstance(view.game.options, QuizOptions)
    return view.game.options


def standing(view: View[Studio], seat: int) -> tuple[int, int, int]:
    """A seat's best rival, its lead over that rival, and the questions left, this one included."""
    s = view.state
    rival = max((other for other in s.tallies if other != seat), key=s.tallies.__getitem__)
    left = max(1, options_of(view).questions - s.question + 1)
    return rival, s.tallies[seat].points - s.tallies[rival].points, left


def for_points(rule: str, chance: int) -> str:
    """Race if the first push gains points on average."""
    wrong, right = POINTS[rule][0]
    return RACE if chance * right + (100 - chance) * wrong > 0 else OUT


def suggest(view: View[Studio]) -> str | None:
    """A chooser's default is the first thing that the room offers."""
    moves = view.legal()
    return moves[0] if moves and moves[0].kind == "choose" else None


def _bot(planner: Planner) -> Bot:
    def bot(view: View[Studio], rng: Random) -> str:
        moves = view.legal()
        if moves[0].kind == "choose":
            return rng.choice(moves)
        return f"seal {planner(view, NUMBERS[view.zones[f'hand {view.seat}'][0].face or ''])}"

    bot.__doc__ = planner.__doc__
    return bot


def sensible(view: View[Studio], chance: int) -> str:
    """Races above an even chance, but watches the score: it guesses when it trails by a point
    for each question left, and takes no risk when it leads by more than two for each."""
    rule, (_, lead, left) = view.state.choice.rule, standing(view, view.seat)
    if -lead >= 2 * left or (-lead >= left and chance >= 40):
        return RACE
    if lead > 2 * left and rule != "no-penalty":
        return OUT
    return for_points(rule, chance)


def points(view: View[Studio], chance: int) -> str:
    """Races whenever that gains points on average, whatever the score."""
    return for_points(view.state.choice.rule, chance)


def careful(view: View[Studio], chance: int) -> str:
    """Races only when nearly sure, and pushes late on any other chance above even."""
    return RACE if chance >= 90 else LATE if chance > 50 else OUT


def eager(view: View[Studio], chance: int) -> str:
    """Races on every question."""
    return RACE


BOTS = {planner.__name__: _bot(planner) for planner in (sensible, points, careful, eager)}
