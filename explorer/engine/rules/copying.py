"""Copying a position's data. What was one object in the original is one object in the copy."""

import copy
from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from dataclasses import is_dataclass, replace
from fractions import Fraction
from types import MethodType
from typing import Any

from explorer.engine.rules.chance import Pick, Roll
from explorer.engine.rules.moves import Move
from explorer.engine.table.cards import Card, Sight

Copies = dict[int, Any]  # by the id of the original, as `copy.deepcopy` keeps them
IMMUTABLE: set[type] = {int, float, str, bool, type(None), frozenset, Fraction, Card, Move, Sight}
_flat = IMMUTABLE.issuperset
SAID_DEPTH = 5  # of the parts that are copied: objects may point at each other


def copied(value: Any, copies: Copies) -> Any:
    """A deep copy of plain data, many times quicker than `copy.deepcopy`."""
    kind = type(value)
    if kind in IMMUTABLE:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if kind is list or isinstance(value, dict):
        new = copies[id(value)] = value.copy()
        if not _flat(map(type, value if kind is list else value.values())):
            for key, item in enumerate(value) if kind is list else value.items():
                if type(item) not in IMMUTABLE:
                    new[key] = copied(item, copies)
    elif kind is set:
        new = copies[id(value)] = value.copy()
    elif isinstance(value, tuple):
        flat = _flat(map(type, value))
        new = value if flat else tuple.__new__(kind, [copied(item, copies) for item in value])
    elif is_dataclass(value) and hasattr(value, "__dict__"):
        new = copies[id(value)] = object.__new__(kind)
        new.__dict__.update(copied(value.__dict__, copies))
    else:
        new = copy.deepcopy(value, copies)
    return new


def as_said(values: dict[str, Any]) -> dict[str, Any]:
    """A sentence is put into words later, when a zone or a list may hold other cards."""
    if _flat(map(type, values.values())):
        return values
    return {name: _as_it_is(value, SAID_DEPTH) for name, value in values.items()}


def _as_it_is(value: Any, depth: int) -> Any:
    """Unlike `copied`, this never looks into a card or a sight, which the odds would notice."""
    if type(value) in IMMUTABLE or isinstance(value, Card | Sight) or not depth:
        return value
    if isinstance(value, tuple):
        if _flat(map(type, value)):
            return value
        return tuple.__new__(type(value), [_as_it_is(item, depth - 1) for item in value])
    if type(value) is list or isinstance(value, Iterator | KeysView | ValuesView | ItemsView):
        return [_as_it_is(item, depth - 1) for item in value]
    new = copy.copy(value)
    if isinstance(new, dict):
        for key, item in value.items():
            new[key] = _as_it_is(item, depth - 1)
    elif new is not value and hasattr(new, "__dict__"):
        vars(new).update(_as_it_is(vars(new), depth))
    return new


def _carried(value: Any, copies: Copies) -> Any:
    """A waiting step's argument. Any object that is no part of the state stays itself."""
    if id(value) in copies:
        return copies[id(value)]
    if type(value) is MethodType and id(value.__self__) in copies:
        return MethodType(value.__func__, copies[id(value.__self__)])
    if isinstance(value, tuple) and not _flat(map(type, value)):
        return tuple.__new__(type(value), [_carried(item, copies) for item in value])
    if isinstance(value, list | dict | set):
        new: Any = copies.setdefault(id(value), value.copy())
        if not isinstance(value, set):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                if type(item) not in IMMUTABLE:
                    new[key] = _carried(item, copies)
        return new
    return value


def copied_steps(stack: list[Any], copies: Copies) -> list[Any]:
    """The waiting steps, given the copies that were made of the state's objects."""
    steps = stack[:]
    for place, step in enumerate(stack):
        if type(step) is tuple:
            if not _flat(map(type, step[-1])) or id(getattr(step[-2], "__self__", 0)) in copies:
                steps[place] = _carried(step, copies)
        elif type(step) is Roll:
            weights, then, args = _carried((step.weights, step.then, step.args), copies)
            steps[place] = Roll(step.name, weights, then, args, step.hidden)
        elif type(step) is Pick:
            then, args = _carried((step.then, step.args), copies)
            steps[place] = replace(step, then=then, args=args)
    return steps
