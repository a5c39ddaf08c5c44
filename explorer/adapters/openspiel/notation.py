"""OpenSpiel's numbered actions as moves that people can read and type."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import isqrt
from typing import TYPE_CHECKING, Any

from explorer.adapters.openspiel import facts
from explorer.adapters.openspiel.sights import printable
from explorer.engine import CHANCE, Card, Move, seat_name
from explorer.engine.rules.moves import chance_move
from explorer.text.wording import listed, nearest, plain, quoted

if TYPE_CHECKING:
    from explorer.adapters.openspiel.game import SpielGame

UNFOLDED = 40  # moves that are listed without being grouped


def name(game: "SpielGame", state: Any, action: int) -> str:
    """With no state yet, the action is a part of the game's seed."""
    if state is None:
        return f"seed {action:02}"
    text = state.action_to_string(state.current_player(), action)
    if game.name in facts.UNSEEN_CHECKS:
        text = text.rstrip("+#")
    return " ".join(printable(text).split()) or f"#{action}"


def named(game: "SpielGame", state: Any, actions: Sequence[int]) -> dict[str, int]:
    """Actions by name. Those of one name are told apart by their numbers."""
    names = [name(game, state, action) for action in actions]
    found = dict(zip(names, actions, strict=True))
    if len(found) == len(actions):
        return found
    uses = Counter(names)
    return {f"{n} #{a}" if uses[n] > 1 else n: a for n, a in zip(names, actions, strict=True)}


def move(game: "SpielGame", actor: int | None, text: str, *group: str) -> Move:
    if actor is CHANCE:
        return chance_move([text], game.hides)
    if game.secret_moves:
        return Move("move", Card(text, "hidden"), text=text, secret=True)
    return Move._make("move", (*group, text), text, False)


def moves(game: "SpielGame", actor: int | None, names: Sequence[str]) -> list[Move]:
    """A long list is cut into runs, since the panel folds moves that share their first part."""
    if len(names) <= UNFOLDED:
        return [move(game, actor, text) for text in names]
    size = isqrt(len(names))
    runs = [names[i : i + size] for i in range(0, len(names), size)]
    return [move(game, actor, text, f"{run[0]} to {run[-1]}") for run in runs for text in run]


def meant(typed: str, names: Collection[str]) -> list[str]:
    """The names that typed text could stand for."""
    if typed in names:
        return [typed]
    if len(typed) > 1000:
        return []
    wanted = plain(typed)
    return [text for text in names if plain(text) == wanted]


def why_not(typed: str, names: Collection[str], actor: int) -> str:
    """For text that stands for no move, or for several."""
    if alike := meant(typed, names):
        return f"{quoted(typed)} could mean {listed(alike, 'or')}."
    hint = f"Choose from: {', '.join(names)}"
    if len(names) > 9:
        hint = f"The nearest legal moves: {', '.join(nearest(typed, names))}"
    who = seat_name(actor)
    return f"OpenSpiel does not offer {who} {quoted(typed)}, and gives no reason. {hint}."
