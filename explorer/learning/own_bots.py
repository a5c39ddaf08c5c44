"""The game's own bots as rivals. They teach nothing, so a slip in one must not end the learning."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from explorer.analysis.simulation import SimulationError
from explorer.engine import Game


class OwnBots:
    """`working` has those that have not failed, and `failures` a sentence for each of the rest."""

    def __init__(self, game: Game[Any]) -> None:
        self.working, self.failures = dict(game.bots()), dict[str, str]()

    @contextmanager
    def guarding(self, name: str) -> Iterator[None]:
        """Around a trial with the rival of this name."""
        try:
            yield
        except SimulationError as error:
            if self.working.pop(name, None) is None:
                raise
            self.failures[name] = f"Its trial against {name} failed. {error}"
