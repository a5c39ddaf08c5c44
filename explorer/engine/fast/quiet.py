"""A game's own methods, compiled again without the narration that nobody will read.

A method stays as it is unless its source is at hand and compiles to the very code that is running.
"""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

# Reading these changes nothing. Any other value, such as a call, is still worked out.
INERT = (
    ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.JoinedStr, ast.FormattedValue,
    ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Tuple, ast.List, ast.Slice,
    ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop,
)  # fmt: skip
ENDING = (None, "rule", "winners", "finished")  # the keywords of s.end that are not narration
QUEUED = {"then": 1, "ask": 2}  # how many arguments come before the step's own
LOAD = ast.Load()


def _inert(node: ast.AST) -> bool:
    return all(isinstance(part, INERT) for part in ast.walk(node))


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
            node.value = ast.Tuple([value for value in values if not _inert(value)], LOAD)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        verb = _verb(node)
        if verb == "end":
            node.keywords = [k for k in node.keywords if k.arg in ENDING or not _inert(k.value)]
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
        return self.generic_visit(node)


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


def _codes(code: CodeType) -> Iterator[CodeType]:
    for value in code.co_consts:
        if isinstance(value, CodeType):
            yield value
            yield from _codes(value)


@lru_cache(maxsize=64)
def _quiet_codes(source: str, filename: str) -> dict[CodeType, CodeType]:
    """The quiet code for each function that a file or a notebook's cell compiles to."""
    try:
        tree = ast.parse(source)
        loud = compile(tree, filename, "exec", dont_inherit=True)
        tree = ast.fix_missing_locations(_Hush().visit(tree))
        hushed = compile(tree, filename, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    quiet = {(code.co_qualname, code.co_firstlineno): code for code in _codes(hushed)}
    twins = ((code, quiet.get((code.co_qualname, code.co_firstlineno))) for code in _codes(loud))
    return {code: twin for code, twin in twins if twin and twin.co_freevars == code.co_freevars}


@lru_cache(maxsize=2048)
def quiet_code(code: CodeType) -> CodeType | None:
    """A game's method of (self, s, ...) without its narration, if that can be had."""
    if code.co_varnames[1:2] != ("s",) or code.co_qualname.startswith("Game."):
        return None
    return _quiet_codes("".join(linecache.getlines(code.co_filename)), code.co_filename).get(code)
