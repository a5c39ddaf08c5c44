"""Refusing a secret that is kept inside a public field, where every seat could read it."""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from explorer.engine.rules.state import State, public_fields

DEEPEST = 4


class MisplacedSecret(RuntimeError):
    def __init__(self, path: str) -> None:
        name = path.rpartition(".")[2] if path[-1] != "]" else path.rpartition("[")[2].strip("']")
        super().__init__(
            f"A secret move changed {path}, which every seat can read. Only a field of s itself "
            f"is secret, so keep it in s.{name}, with an entry for each seat."
        )


def nested_secrets(s: State) -> dict[str, str]:
    """By its path, the text of each part of a public field whose name starts with _."""
    return {
        p: v for name, value in public_fields(s).items() for p, v in _within(value, f"s.{name}")
    }


def changed_secret(before: dict[str, str], now: dict[str, str]) -> str:
    """The first path that reads differently in two results of `nested_secrets`, or ""."""
    return next((path for path in now if now[path] != before.get(path)), "")


def _within(value: Any, path: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    parts: Any = ()
    if isinstance(value, dict):
        parts = ((key, f"{path}[{key!r}]", item) for key, item in value.items())
    elif isinstance(value, list):
        parts = ((None, f"{path}[{place}]", item) for place, item in enumerate(value))
    elif hasattr(value, "__dict__") and not (isinstance(value, Enum) or callable(value)):
        parts = ((name, f"{path}.{name}", item) for name, item in vars(value).items())
    for name, own, item in parts if depth < DEEPEST else ():
        if isinstance(name, str) and name.startswith("_"):
            yield own, repr(item)
        else:
            yield from _within(item, own, depth + 1)
