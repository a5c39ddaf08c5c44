"""The game, timeline, view or belief that a public function needs, from what it was given."""

from collections.abc import Callable
from os import PathLike
from typing import Any

from explorer.engine.belief import Belief
from explorer.engine.game import Game
from explorer.engine.state import S
from explorer.engine.timeline import Timeline
from explorer.engine.view import View
from explorer.engine.wording import quoted

GameLike = str | PathLike[str] | Game[Any] | type[Game[Any]]
_load: Callable[[GameLike], Game[Any]]


def load_with(load: Callable[[GameLike], Game[Any]]) -> None:
    """Ids and files are known only to the layers above, which hand their loader down here."""
    global _load
    _load = load


def game_for(given: GameLike) -> Game[Any]:
    return _load(given)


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
