"""Finding the decisions at which `rush` need not list the moves."""

from types import FunctionType
from typing import TYPE_CHECKING, Any

from explorer.engine.fast.bare_table import BareTable
from explorer.engine.fast.hands import hand
from explorer.engine.fast.menus import menu
from explorer.engine.fast.rush import Shortcut
from explorer.engine.table import Table

if TYPE_CHECKING:
    from explorer.engine.game import Game


def shortcuts_of(twin: "Game[Any]", table: Table) -> dict[object, Shortcut]:
    """The shortcuts of a quiet twin, by the method that `s.ask` is given."""
    found: dict[object, Shortcut] = {}
    for name in twin.umpire.decisions:
        rule, offer = getattr(type(twin), name), getattr(twin, name)
        if type(rule) is not FunctionType or getattr(offer, "__self__", None) is not twin:
            continue
        if rule.__code__.co_argcount == 3:  # self, s and seat
            quick = menu(twin, rule) or (isinstance(table, BareTable) and hand(twin, rule, table))
            if quick:
                found[offer] = quick
    return found
