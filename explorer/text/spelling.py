"""Spelling a value in the same way in every process."""

import re
from typing import Any

ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")


def spelled(value: Any) -> str:
    """A value's text, with no address in it and with sets in order."""
    if type(value) is str:
        return value
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(spelled, value)))}}}"
    if isinstance(value, tuple):
        return f"({', '.join(map(spelled, value))})"
    return ADDRESS.sub("", str(value))
