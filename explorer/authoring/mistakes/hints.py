"""Advice on an error in a game's rules, from its type and from the values that it was about."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import FrameType, TracebackType

from explorer.engine import Card, Game, Move, Sight, State
from explorer.engine.play.view import NO_TABLE
from explorer.engine.rules.machine import EndlessSteps
from explorer.engine.table.table import CardNotThere, PlaceEmpty, Table
from explorer.system.source_lines import source_of

BY_ERROR: dict[type, str] = {
    IndexError: "Is a zone or a list empty by now?",
    PlaceEmpty: "Is a zone or a list empty by now?",
    CardNotThere: "Pass the Card itself, not its face, and the zone that it is in.",
    EndlessSteps: "Some steps queue each other for ever, and never ask or end.",
}
BY_CALL: dict[object, str] = {
    State.say: "s.say takes a rule's id and then the sentence, and each value by name: "
    's.say("turn", "{seat} passes.", seat=seat).',
    State.end: 's.end takes a rule\'s id and then the winners: s.end("goal", [seat]).',
    State.roll: "s.roll(self.rolled, seat) calls rolled(s, seat, number) later.",
    Move: "The parts of a Move must be numbers, text, cards or tuples, not lists.",
}
BY_VALUE: dict[type, str] = {
    Sight: "Table verbs return what was seen. Its .card is the first card, and .cards all.",
    Card: "A card's face is text: use card.face, or int(card.face) for its number.",
    type(None): "s.ask and s.roll return nothing: the answer comes later, to another method.",
}
TEXT_AND_NUMBER = "If that is a card's face, it is text: use int(card.face)."


def hint(error: Exception) -> str:
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if isinstance(error, AttributeError):
        return _missing(error.obj, error.name or "")
    if last and isinstance(error, TypeError):
        return _mistyped(last)
    table = last and last.tb_frame.f_locals.get("self")
    if isinstance(error, KeyError) and isinstance(table, Table):
        return f"There is no such zone. Those that setup added: {', '.join(table.zones)}."
    return BY_ERROR.get(type(error), "")


def _missing(owner: object, name: str) -> str:
    if isinstance(owner, State):
        if name == "table":
            return NO_TABLE
        if hasattr(Table, name):
            return f"That is the table's: s.table.{name}(...)."
        fields = ", ".join(vars(owner)) or "none"
        return f"Give each field its first value in setup. The state's fields are: {fields}."
    if isinstance(owner, Table) and hasattr(State, name):
        return f"That is the state's: s.{name}(...)."
    if isinstance(owner, Game):
        if hasattr(owner.options, name):
            return f"That option is self.options.{name}."
        return "Check the spelling. What changes in play belongs on s, not on self."
    return BY_VALUE.get(type(owner), "")


def _mistyped(place: TracebackType) -> str:
    """Python's TypeError says nothing in data, so look at the expression that raised it."""
    frame, failed = place.tb_frame, _expression(place)
    if failed is None:
        return ""
    if isinstance(failed, ast.Call):
        for function in _values(failed.func, frame):
            with suppress(TypeError, KeyError):
                return BY_CALL[getattr(function, "__func__", function)]
    kinds = {kind for part in ast.iter_child_nodes(failed) for kind in _types(part, frame)}
    mixed = TEXT_AND_NUMBER if {str, int} <= kinds else ""
    return next((advice for kind, advice in BY_VALUE.items() if kind in kinds), mixed)


def _expression(place: TracebackType) -> ast.AST | None:
    frame = place.tb_frame
    span = next(islice(frame.f_code.co_positions(), place.tb_lasti // 2, None))
    with suppress(SyntaxError):
        for node in ast.walk(
            ast.parse("\n".join(source_of(frame.f_code.co_filename, frame.f_globals)))
        ):
            if isinstance(node, ast.expr | ast.stmt) and not isinstance(node, ast.Expr):
                own = node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
                if own == span:
                    return node
    return None


def _values(node: ast.AST, frame: FrameType) -> Iterator[object]:
    """The value of an expression that calls nothing, if it has one."""
    if isinstance(node, ast.expr) and not any(isinstance(n, ast.Call) for n in ast.walk(node)):
        with suppress(Exception):
            yield eval(ast.unparse(node), frame.f_globals, dict(frame.f_locals))


def _types(node: ast.AST, frame: FrameType) -> Iterator[type]:
    yield from map(type, _values(node, frame))
    for function in _values(node.func, frame) if isinstance(node, ast.Call) else ():
        owner = getattr(function, "__self__", None)
        if isinstance(owner, Table | State):
            yield Sight if isinstance(owner, Table) else type(None)
