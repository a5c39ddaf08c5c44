"""Battle Chase's rules of thumb."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import cast

from explorer import View
from explorer.games.battle_chase.options import ChaseOptions
from explorer.games.battle_chase.payouts import PLACES, Ticket
from explorer.games.battle_chase.rules import BattleChase, Race


@lru_cache(maxsize=1024)  # all betting is done at the start, so the odds depend on options alone
def _best(options: ChaseOptions, begun: Ticket, against: tuple[Ticket, ...]) -> Ticket:
    from explorer.games.battle_chase.odds import Odds

    odds = Odds(BattleChase(**vars(options)).start(0))
    return next(iter(odds.pool_chances(against, begun))) if against else odds.best_ticket(begun)


def _following(view: View[Race], plan: Callable[[Ticket], Ticket]) -> str:
    """The next name of the ticket that `plan` makes of the names so far; later, the roll."""
    begun = tuple(view.state.tickets[view.seat])
    return f"pick {plan(begun)[len(begun)]}" if len(begun) < len(PLACES) else "roll"


def _game(view: View[Race]) -> BattleChase:
    return cast("BattleChase", view.game)


def sensible(view: View[Race], rng: Random) -> str:
    """Writes the ticket that is likeliest to beat those posted so far."""
    posted = tuple(map(tuple, view.state.tickets[: view.seat]))
    return _following(view, lambda begun: _best(_game(view).options, begun, posted))


def most_dp(view: View[Race], rng: Random) -> str:
    """Writes the ticket with the most expected DP, whoever else has it."""
    return _following(view, lambda begun: _best(_game(view).options, begun, ()))


def fastest(view: View[Race], rng: Random) -> str:
    """Names the characters in the order of their average rolls."""
    dice = _game(view).dice
    ranked = sorted(dice, key=lambda name: -sum(dice[name]) / len(dice[name]))
    return _following(view, lambda begun: (*begun, *(n for n in ranked if n not in begun)))


def suggest(view: View[Race]) -> str | None:
    return "roll" if "roll" in view.legal() else None


BOTS = {"sensible": sensible, "most-dp": most_dp, "fastest": fastest}
