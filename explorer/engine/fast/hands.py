"""Random play of a card from a zone, without first making a move of every card.

It serves a decision whose one return is `[Move("play", card) for card in s.table[zone]]`.
"""

import ast
from copy import copy
from functools import lru_cache
from types import CodeType, FunctionType, MethodType
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.engine.fast.bare_table import BareTable
from explorer.engine.fast.quiet import codes_in, quiet, with_code
from explorer.engine.fast.rush import Shortcut
from explorer.engine.moves import Move, method_name
from explorer.engine.state import State
from explorer.engine.umpire import SPARE_LUCK

if TYPE_CHECKING:
    from explorer.engine.game import Game


class EachCard(NamedTuple):
    code: CodeType  # of the decision, returning the cards instead
    kind: str
    secret: bool


@lru_cache(maxsize=2048)
def _each_card(code: CodeType) -> EachCard | None:
    found = quiet(code)
    if not found or code.co_freevars or "Move" in code.co_varnames + code.co_cellvars:
        return None
    method = copy(found.definition)
    if sum(isinstance(node, ast.Return) for node in ast.walk(method)) != 1:
        return None
    match method.body[-1]:
        case ast.Return(
            ast.ListComp(
                ast.Call(ast.Name("Move"), [ast.Constant(str(kind)), ast.Name(part)], keywords),
                [ast.comprehension(ast.Name(card), ast.Subscript(table) as zone, [])],
            )
        ) if (
            part == card
            and ast.unparse(table) == "s.table._cards"
            and [*map(ast.unparse, keywords)] in ([], ["secret=True"])
        ):
            method.body = [*method.body[:-1], ast.copy_location(ast.Return(zone), zone)]
            module = ast.Module([method], [])
            codes = codes_in(compile(module, code.co_filename, "exec", dont_inherit=True))
            cards = next(inner for inner in codes if inner.co_name == code.co_name)
            return EachCard(cards, kind, secret=bool(keywords))
    return None


def hand(twin: "Game[Any]", rule: FunctionType, table: BareTable) -> Shortcut | None:
    """The shortcut for such a decision. A bare table gains no cards, so its pack is all of them."""
    each = rule.__globals__.get("Move") is Move and _each_card(rule.__code__)
    if not each or len({card.face for card in table.pack}) < len(table.pack):
        return None  # two cards of one face would be one move
    cards_of = MethodType(with_code(rule, each.code), twin)
    kind, umpire = each.kind, twin.umpire
    moves = {card: Move(kind, card, secret=each.secret) for card in table.pack}
    duties = [obliges for kinds, obliges in umpire.duties if kind in kinds]
    forbids, effect = umpire.verdicts.get(kind), getattr(twin, method_name(kind))
    copies = sum(map(len, table._cards.values())) > len(moves)
    doubtful = copies or forbids  # whether a first try can fail

    def play(s: State, seat: int, bits: int) -> Move | None:
        """The first try of `Umpire.any_of`, on cards."""
        cards = cards_of(s, seat)
        for obliges in duties:
            if must := obliges(s, seat):
                wanted, zone, kept = must.cards, s.table._cards[must.zone], []
                for card in cards:
                    if card in wanted:
                        kept.append(card)
                if kept if zone is cards else not wanted.isdisjoint(zone):
                    cards = kept
        if not cards:
            return None
        card = cards[place := bits % len(cards)]
        if doubtful and (
            bits <= SPARE_LUCK or cards.index(card) != place or (forbids and forbids(s, seat, card))
        ):
            return None
        effect(s, seat, card)
        return moves[card]

    return play
