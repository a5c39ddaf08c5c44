"""A game's own methods, compiled again without the narration that nobody will read.

A method stays as it is unless its source is at hand and compiles to the very code that is running.
"""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import NamedTuple

from explorer.engine.fast.pruning import inert, prune

ENDING = (None, "rule", "winners", "finished")  # the keywords of s.end that are not narration
QUEUED = {"then": 1, "ask": 2}  # how many arguments come before the step's own
LOAD = ast.Load()


def _verb(call: ast.Call) -> str:
    """The name in `s.name(...)`."""
    match call.func:
        case ast.Attribute(ast.Name("s"), name):
            return name
    return ""


def _of_s(*names: str) -> ast.expr:
    node: ast.expr = ast.Name("s", LOAD)
    for name in names:
        node = ast.Attribute(node, name, LOAD)
    return node


class _Hush(ast.NodeTransformer):
    """Leaves out what is only told, and writes out the three shortest of the engine's calls."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        call = node.value
        if isinstance(call, ast.Call) and _verb(call) in ("say", "frame"):
            values = [*call.args, *(keyword.value for keyword in call.keywords)]
            node.value = ast.Tuple([value for value in values if not inert(value)], LOAD)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        verb = _verb(node)
        if verb == "end":
            node.keywords = [k for k in node.keywords if k.arg in ENDING or not inert(k.value)]
        elif (count := QUEUED.get(verb)) and not node.keywords:
            named, rest = node.args[:count], ast.Tuple(node.args[count:], LOAD)
            if len(named) == count and not any(isinstance(arg, ast.Starred) for arg in named):
                node.func, node.args = _of_s("_queued", "append"), [ast.Tuple([*named, rest], LOAD)]
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match node:
            case ast.Subscript(ast.Attribute(ast.Name("s"), "table"), ctx=ast.Load()):
                node.value = _of_s("table", "_cards")
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if any(ast.unparse(mark).split("(")[0].endswith("forbids") for mark in node.decorator_list):
            for line in node.body:
                _Refuse().visit(line)
        self.generic_visit(node)
        prune(node)
        return node


class _Refuse(ast.NodeTransformer):
    """In a rule that forbids, leaves out the values in the reasons."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        node.value = node.value and self._plain(node.value)
        return node

    def _plain(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.IfExp():
                node.body, node.orelse = self._plain(node.body), self._plain(node.orelse)
            case ast.JoinedStr(parts) if any(isinstance(part, ast.Constant) for part in parts):
                return ast.copy_location(ast.Constant("Refused."), node)
        return node


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for value in code.co_consts:
        if isinstance(value, CodeType):
            yield value
            yield from codes_in(value)


class Quiet(NamedTuple):
    code: CodeType
    definition: ast.FunctionDef


@lru_cache(maxsize=64)
def _quiet_functions(source: str, filename: str) -> dict[CodeType, Quiet]:
    """The quiet form of each function that a file or a notebook's cell compiles to."""
    try:
        tree = ast.parse(source)
        loud = compile(tree, filename, "exec", dont_inherit=True)
        tree = ast.fix_missing_locations(_Hush().visit(tree))
        hushed = compile(tree, filename, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    definitions = {
        (node.name, min([node.lineno, *(mark.lineno for mark in node.decorator_list)])): node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    }
    codes = {(code.co_name, code.co_firstlineno): code for code in codes_in(hushed)}
    return {
        code: Quiet(codes[key], definitions[key])
        for code in codes_in(loud)
        if (key := (code.co_name, code.co_firstlineno)) in definitions
        and key in codes
        and codes[key].co_freevars == code.co_freevars
    }


@lru_cache(maxsize=2048)
def quiet(code: CodeType) -> Quiet | None:
    """A game's method of (self, s, ...) without its narration, if that can be had."""
    if code.co_varnames[1:2] != ("s",) or code.co_qualname.startswith("Game."):
        return None
    source = "".join(linecache.getlines(code.co_filename))
    return _quiet_functions(source, code.co_filename).get(code)


def with_code(function: FunctionType, code: CodeType) -> FunctionType:
    new = FunctionType(
        code, function.__globals__, None, function.__defaults__, function.__closure__
    )
    new.__kwdefaults__ = function.__kwdefaults__
    return new
