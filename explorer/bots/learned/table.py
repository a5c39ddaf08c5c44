"""Best play in a small game, as a table from what a seat sees to how often to make each move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from hashlib import blake2b
from random import Random
from typing import Any

from explorer.bots.learned.policy import as_odds
from explorer.engine import Move, View
from explorer.text.members import members
from explorer.text.spelling import spelled


def _text(value: Any) -> str:
    if isinstance(value, int | float | Fraction):  # equal numbers make one situation
        return f"{float(value):.15g}" if -1e15 < value < 1e15 else str(value)
    if isinstance(value, dict):
        return str(sorted(f"{spelled(key)}: {_text(item)}" for key, item in value.items()))
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_text, value))}]"
    own = None if isinstance(value, str) else members(value)
    return spelled(value) if own is None else _text(own)


def _digest(*parts: Any) -> str:
    return blake2b(_text(parts).encode(errors="replace"), digest_size=8).hexdigest()


def outline(view: View[Any], fields: Sequence[str] | None) -> str:
    """A key for what is in sight: these fields or, with None, all of them and the moves so far.

    A seat does not know its own secret moves in a world that another imagines, so none is named.
    """
    state = vars(view.state)
    known = (
        [state, view.public().history] if fields is None else [state.get(name) for name in fields]
    )
    return _digest(view.seat, known, dict(view.zones), view.legal())


def whole_past(view: View[Any]) -> str:
    """A key for all that a seat has been shown."""
    return _digest(view.seat, view._trail, [event.text for event in view.log])


@dataclass(frozen=True, eq=False)
class Table:
    """`by_past` is asked first, and has only the turns that an outline does not tell apart."""

    mixes: Mapping[str, Mapping[str, float]]
    by_past: Mapping[str, Mapping[str, float]]
    fields: tuple[str, ...] | None

    def mix_at(self, view: View[Any]) -> Mapping[str, float]:
        """Empty at a turn that its game does not have."""
        mix = self.by_past.get(whole_past(view)) if self.by_past else None
        return mix or self.mixes.get(outline(view, self.fields), {})

    def _weights(self, view: View[Any], moves: Sequence[Move]) -> list[float]:
        mix = self.mix_at(view)
        weights = [mix.get(move, 0.0) for move in moves]
        return weights if any(weights) else [1.0] * len(moves)

    def among(self, view: View[Any], moves: Sequence[Move], rng: Random) -> Move:
        return rng.choices(moves, self._weights(view, moves))[0]

    def __call__(self, view: View[Any], rng: Random) -> Move:
        legal = view.legal()
        return self.among(view, legal, rng) if len(legal) > 1 else view.random_move(rng)

    def odds(self, view: View[Any]) -> dict[str, Fraction]:
        return as_odds(view.legal(), self._weights(view, view.legal()))
