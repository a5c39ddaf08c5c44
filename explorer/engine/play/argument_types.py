"""The timeline, view or belief that a public function needs, from what it was given."""

from explorer.engine.belief import Belief
from explorer.engine.play.game import Game
from explorer.engine.play.timeline import Timeline
from explorer.engine.play.view import View
from explorer.engine.rules.state import S
from explorer.text.wording import quoted


def wrong_kind(function: str, wanted: str, given: object, advice: str) -> ValueError:
    kinds = {Timeline: "a timeline", View: "a view", Game: "a game", Belief: "a belief"}
    kind = next((name for each, name in kinds.items() if isinstance(given, each)), None)
    return ValueError(f"{function} takes {wanted}, not {kind or quoted(given)}. {advice}")


def timeline_for(function: str, given: object) -> Timeline:
    if isinstance(given, Timeline):
        return given
    advice = "Start one with game.start(), or open a record with explorer.read."
    if isinstance(given, View):
        advice = "Pass the timeline itself: t in place of t.view(seat)."
    raise wrong_kind(function, "a timeline", given, advice)


def view_for(function: str, given: View[S]) -> View[S]:
    """For a question whose answer depends on who asks, so that no timeline can stand in."""
    if isinstance(given, View):
        return given
    raise wrong_kind(function, "a view", given, 'Say whose knowledge to use, as in t.view("red").')


def movers_view(function: str, given: View[S] | Timeline) -> View[S]:
    """For advice on a move. A timeline stands for the mover's view, and never the referee's."""
    if not isinstance(given, Timeline):
        return view_for(function, given)
    if given.actor is None or given.actor < 0:
        raise ValueError(
            f'No seat is to move. Step to a decision, or give {function} a view: t.view("red").'
        )
    return given.view(given.actor)


def belief_for(function: str, given: object) -> Belief:
    if isinstance(given, Belief):
        return given
    raise wrong_kind(function, "a belief", given, 'Pass t.belief("red") or view.belief().')
