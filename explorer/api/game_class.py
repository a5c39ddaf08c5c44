"""The class that authors subclass: the engine's `Game`, which here also knows the learned bot."""

from explorer.api.learning import with_learned
from explorer.bots.lookup import names_learned
from explorer.engine import Bot
from explorer.engine import Game as EngineGame
from explorer.engine.rules.state import S


class Game(EngineGame[S]):
    __doc__ = EngineGame.__doc__

    def _other_bot(self, name: str) -> Bot | None:
        return with_learned(self, name, fast=True) if names_learned(self, name) else None
