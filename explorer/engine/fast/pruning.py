"""Dropping what a method works out for nothing, once its narration has gone."""

import ast

# Reading these changes nothing. Any other value, such as a call, is still worked out.
INERT = (
    ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.JoinedStr, ast.FormattedValue,
    ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Tuple, ast.List, ast.Slice,
    ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop,
)  # fmt: skip
PRYING = {"locals", "vars", "eval", "exec"}  # these can read a name without naming it
# In these, a read that fails or a name that is set has an effect of its own.
DELICATE = (ast.Try, ast.TryStar, ast.With, ast.Global, ast.Nonlocal, ast.Delete, ast.ClassDef)


def inert(node: ast.AST) -> bool:
    return all(isinstance(part, INERT) for part in ast.walk(node))


def names_read(method: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(method))
    reads = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load)]
    reads += [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    return {node.id for node in reads if isinstance(node, ast.Name)}


def _idle(line: ast.stmt, read: set[str]) -> bool:
    match line:
        case ast.Expr(ast.Tuple([])) | ast.Pass():
            return True
        case ast.Assign([ast.Name(name)], value):
            return name not in read and inert(value)
        case ast.If(test, body, orelse):
            return inert(test) and all(_idle(inner, read) for inner in body + orelse)
    return False


def _without_idle(lines: list[ast.stmt], read: set[str]) -> list[ast.stmt]:
    kept = [line for line in lines if not _idle(line, read)]
    for line in kept:
        if isinstance(line, ast.If | ast.For | ast.While):
            line.body = _without_idle(line.body, read) or [ast.Pass()]
            line.orelse = _without_idle(line.orelse, read)
    return kept


def prune(method: ast.FunctionDef) -> None:
    """Drop the names that nothing reads, and the branches that are left with nothing to do."""
    read, before = names_read(method), None
    if read & PRYING or any(isinstance(node, DELICATE) for node in ast.walk(method)):
        return
    while read != before:
        method.body = _without_idle(method.body, read) or [ast.Pass()]
        read, before = names_read(method), read
