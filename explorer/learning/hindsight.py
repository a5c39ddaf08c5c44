"""Teaching a bid for tricks by the tricks that were then taken.

The worth of a bid is drowned in the luck of the deal, but the tricks follow plainly from the hand.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.bots.learned.effects import fields_of
from explorer.bots.learned.goals import LESS, seat_counts
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.rows import Array
from explorer.engine import Move, View
from explorer.learning.layers import Batch, F, log_odds

# In a hand. Its last trick is not seen if the next deal follows at once, which skews a short one.
FEWEST_TRICKS = 8
BLUR = 0.5  # of its priorities: its bids are to vary less than the tricks do


class Hindsight:
    """Follows games. `apt` has, by choice, the place of the bid nearest to the tricks taken."""

    def __init__(self, layout: Layout, players: int) -> None:
        self._layout, self._players = layout, players
        self._paths = sorted({goal.partition(LESS)[2] for goal in layout.goals})
        self._bids: dict[int, tuple[int, list[int]]] = {}  # by seat: its choice, and the numbers
        self._tallies: dict[str, list[int]] = {}  # since those bids
        self.apt: dict[int, int] = {}

    def note_position(self, view: View[Any]) -> None:
        if not self._bids:
            return
        fields = fields_of(view, self._layout)
        for path in self._paths:
            name = path.partition(" ")[0]
            counts = dict(seat_counts(name, fields.get(name), self._players)).get(path, ())
            tally = [count or 0 for count in counts]
            if sum(tally) == 1 + sum(self._tallies.get(path, ())):  # and so not the last hand's
                self._tallies[path] = tally

    def note_choice(self, seat: int, legal: Sequence[Move], choice: int) -> None:
        if self._paths and all(len(m.parts) == 1 and type(m.parts[0]) is int for m in legal):
            if self._tallies:
                self.settle()
            self._bids[seat] = choice, [move.parts[0] for move in legal]

    def settle(self) -> None:
        """After a hand. They were bids for tricks if the highest on offer was for all of those."""
        most = max((max(numbers) for _, numbers in self._bids.values()), default=0)
        for tally in self._tallies.values():
            if most >= FEWEST_TRICKS and 0 <= most - sum(tally) <= 1:
                for seat, (choice, numbers) in self._bids.items():
                    gaps = [abs(number - tally[seat]) for number in numbers]
                    self.apt[choice] = gaps.index(min(gaps))
        self._bids, self._tallies = {}, {}


def slopes_toward(apt: Array, batch: Batch, logs: Array) -> Array:
    """Of the cross-entropy with the `apt` bids, by each move's priority. Other choices have -1."""
    known = apt >= 0
    slopes: Array = np.exp(log_odds(batch, F(BLUR) * logs)) * known[batch.owner]
    slopes[(batch.firsts + apt)[known]] -= 1
    return slopes
