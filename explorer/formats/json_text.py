"""Reading JSON, with errors in users' words."""

import json
from typing import Any


def parse_json(text: str, too_deep: str, **options: Any) -> Any:
    """`json.loads`, raising only a ValueError. `too_deep` is its message for runaway nesting."""
    if not text.strip():
        raise ValueError("The file is empty.")
    try:
        return json.loads(text, **options)
    except RecursionError:
        raise ValueError(too_deep) from None
    except json.JSONDecodeError as error:
        where, opening = f"line {error.lineno}, column {error.colno}", text.lstrip()[0]
        if closing := {"{": "}", "[": "]"}.get(opening):
            unclosed = text.count(opening) > text.count(closing) and text.rstrip()[-1] != closing
            if unclosed or error.pos >= len(text.rstrip()):
                raise ValueError(f"It is truncated: the JSON breaks off at {where}.") from None
        raise ValueError(f"It is not valid JSON: {error.msg} at {where}.") from None


def check_format(number: int, newest: int, noun: str) -> None:
    """Refuse a stored file whose format number this version can't read."""
    if number > newest:
        raise ValueError(
            f"It is in format {number}, newer than the format {newest} that this "
            "Rule Explorer reads. Upgrade Rule Explorer."
        )
    if number < 1:
        raise ValueError(f"There is no {noun} format {number}.")
