"""Reading an answer in the form of the expected one, and comparing the two."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Real
from typing import Any

from explorer.lessons.fields import Field
from explorer.text.answers import read_name, read_number, read_truth, stems

APART = re.compile(r"\s*(?:[;、，&+\n]|,(?: and\b)?|\band\b)\s*")


def is_blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | Set):
        return any(map(is_blank, answer))
    return answer is ... or answer is None


def like(given: Any, expected: Any, fields: Sequence[Field] = ()) -> Any:
    """The reader's answer, in the form of the expected one, or a ValueError naming that form."""
    field = fields[0] if fields else Field()
    if isinstance(expected, bool):
        return read_truth(given)
    if isinstance(expected, Real):
        return read_number(given, share=field.unit == "%")
    if isinstance(expected, str):
        if not isinstance(given, str):
            raise ValueError("Answer with a name.")
        return read_name(given, field.options) if field.options else given
    if isinstance(expected, Mapping):
        keys = {stems(key): key for key in expected}
        if not isinstance(given, Mapping) or set(map(stems, given)) != set(keys):
            raise ValueError(f"Answer with a dict of: {', '.join(map(repr, expected))}.")
        return {keys[stems(k)]: like(v, expected[keys[stems(k)]]) for k, v in given.items()}
    if isinstance(given, Mapping) and isinstance(expected, Sequence):
        given = given.values()
    if isinstance(given, str):
        given = APART.split(given.strip("[]() "))
    items = list(given) if isinstance(given, Iterable) else [given]
    if isinstance(expected, Set):
        return {like(item, next(iter(expected), ""), fields) for item in items}
    if len(items) != len(expected):
        raise ValueError(f"Answer with a list of {len(expected)}, with commas between them.")
    return [like(item, expected[n], fields[n:]) for n, item in enumerate(items)]


def same(given: Any, expected: Any, within: float) -> bool:
    if isinstance(expected, bool):
        return given is expected
    if isinstance(expected, Real):
        return bool(abs(given - float(expected)) <= within + 1e-12)
    if isinstance(expected, str):
        return stems(given) == stems(expected)
    if isinstance(expected, Mapping):
        return all(same(given[key], value, within) for key, value in expected.items())
    if isinstance(expected, Set):
        return all(any(same(g, e, within) for e in expected) for g in given) and all(
            any(same(g, e, within) for g in given) for e in expected
        )
    return all(same(g, e, within) for g, e in zip(given, expected, strict=True))


def written(answer: Any) -> str:
    if isinstance(answer, float):
        return f"{answer:.4g}"
    if isinstance(answer, Mapping):
        return ", ".join(f"{key} {written(value)}" for key, value in answer.items())
    if isinstance(answer, Set):
        return ", ".join(sorted(map(written, answer))) or "none"
    if isinstance(answer, list | tuple):
        return ", ".join(map(written, answer))
    return str(answer)
