"""Gambit's files: an .nfg of two players is a table, and an .efg is not."""

import re
from fractions import Fraction
from typing import Any

import numpy as np

from explorer.formats.payoffs.reading import LONGEST_NAME, Reading
from explorer.formats.payoffs.remarks import Remarks
from explorer.matrix_games.sheet import Sheet, check_size
from explorer.text.wording import counted, quoted

START = re.compile(r"\s*([NE])FG\s+\d\s+[RD]\b")
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}]|[^\s{},"]+', re.DOTALL)
NUMBER = re.compile(r"[-+]?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)")


def is_gambit(text: str) -> bool:
    return bool(START.match(text))


def read_gambit(text: str, title: str) -> Reading:
    """Both forms of .nfg: a list of payoffs, or a list of outcomes and their numbers."""
    if text.lstrip().startswith("E"):
        raise ValueError(
            f"{title} is a Gambit game tree (.efg), not a table. "
            "Export its strategic form from Gambit as .nfg, and open that."
        )
    try:
        players, strategies, *rest = (part for part in _nested(text)[3:] if not _is_text(part))
        if not isinstance(players, list) or len(players) != 2 or len(strategies) != 2:
            raise ValueError(f"it has {counted(len(players), 'player')}, and a table has two.")
        sizes = [len(side) if isinstance(side, list) else int(side) for side in strategies]
        check_size(*sizes)
        payoffs = _payoffs(rest, sizes[0] * sizes[1])
        rows, columns = map(_names, strategies, sizes)
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{title} is not a Gambit table that can be read: {error}") from None
    # The first player's strategy changes fastest.
    ours, theirs = np.array(payoffs).reshape(len(columns), len(rows), 2).T
    first, second = (quoted(_unquoted(name)) for name in players)
    note = f"It is a Gambit file, in which {first} picks the row and {second} the column."
    return Reading(Sheet(title, rows, columns, ours, "general", None, theirs), Remarks([note]))


def _nested(text: str) -> list[Any]:
    """The tokens, with a list for each pair of braces."""
    stack: list[list[Any]] = [[]]
    for token in TOKEN.findall(text):
        if token == "{":
            stack.append([])
        elif token == "}" and stack[1:]:
            closed = stack.pop()
            stack[-1].append(closed)
        else:
            stack[-1].append(token)
        if len(stack) > 3:
            raise ValueError("its braces are nested too deeply.")
    if stack[1:] or sum(isinstance(part, list) for part in stack[0]) < 2:
        raise ValueError("it is cut short, or a brace is missing.")
    return stack[0]


def _is_text(token: Any) -> bool:
    return isinstance(token, str) and token.startswith('"')


def _unquoted(token: Any) -> str:
    return " ".join(re.sub(r"\\(.)", r"\1", str(token)[1:-1]).split())


def _names(side: Any, size: int) -> tuple[str, ...]:
    """Strategies without names of their own are numbered, as in Gambit."""
    names = [_unquoted(name)[:LONGEST_NAME] for name in side] if isinstance(side, list) else []
    if len(set(names) - {""}) == size:
        return tuple(names)
    return tuple(
        f"{k} {names[k - 1] if names else ''}"[:LONGEST_NAME].strip() for k in range(1, size + 1)
    )


def _numbers(tokens: list[Any], count: int, what: str) -> list[float]:
    if count < 1 or len(tokens) != count:
        raise ValueError(f"it has {counted(len(tokens), what)} where it needs {max(count, 1)}.")
    for token in tokens:
        if not NUMBER.fullmatch(str(token)):
            raise ValueError(f"{quoted(token)} is not a number.")
    return [float(Fraction(token)) for token in tokens]


def _payoffs(parts: list[Any], cells: int) -> list[float]:
    if not parts or not isinstance(parts[0], list):
        return _numbers(parts, 2 * cells, "payoff")
    outcomes = [[0.0, 0.0], *(_numbers(outcome[1:], 2, "payoff") for outcome in parts[0])]
    payoffs = []
    for number in _numbers(parts[1:], cells, "cell"):
        if number % 1 or not 0 <= number < len(outcomes):
            raise ValueError(f"it has no outcome {number:g}.")
        payoffs += outcomes[int(number)]
    return payoffs
