"""Each seat's share of a win, as functions of a game. See `Aim`."""

from typing import Any

from explorer.engine.play.aims import aim_of
from explorer.engine.play.game import Game
from explorer.engine.rules.state import Outcome


def win_shares(
    game: Game[Any], outcome: Outcome | None, *, split_draws: bool = False
) -> list[float]:
    return aim_of(game).shares(outcome, split_draws=split_draws)


def fair_share(game: Game[Any], seat: int) -> float:
    return aim_of(game).fair_share(seat)
