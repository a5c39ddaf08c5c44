"""Pruning drops only what can make no difference."""

import ast
from textwrap import indent

import pytest

from explorer.engine.fast.pruning import prune


def method(body):
    return ast.parse("def rule(self, s):\n" + indent(body, "    ")).body[0]


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("told = 'Hello'\n()", "pass"),
        ("a = s.x\nb = a[0]\nif b:\n    c = a\nelse:\n    ()\ns.y = 1", "s.y = 1"),
        ("if s.x:\n    s.y = 1\nelif s.z:\n    ()", "if s.x:\n    s.y = 1"),
        ("if s.x:\n    ()\nelse:\n    s.y = 1", "if s.x:\n    pass\nelse:\n    s.y = 1"),
        ("if self.draw(s):\n    ()", "if self.draw(s):\n    pass"),
        ("for n in s.x:\n    told = n", "for n in s.x:\n    pass"),
    ],
)
def test_what_served_only_the_narration_goes(body, left):
    prune(pruned := method(body))
    assert ast.dump(pruned) == ast.dump(method(left))


@pytest.mark.parametrize(
    "body",
    [
        "card = s.table.deal('deck', 'hand')",
        "hand = s.hands[0]\nhand += [1]",
        "a = b = s.x\nreturn b",
        "n = s.x\nreturn lambda: n",
        "n = s.x\nreturn '{n}'.format(**locals())",
        "n = s.x\ndel n",
        "global count\ncount = s.x",
        "try:\n    n = s.x[9]\nexcept IndexError:\n    s.y = 1",
        "with suppress(KeyError):\n    n = s.x[9]\n    s.y = 1",
        "if (n := s.x):\n    pass\nreturn n",
        "if s.x:\n    return",
    ],
)
def test_whatever_has_an_effect_stays(body):
    prune(pruned := method(body))
    assert ast.dump(pruned) == ast.dump(method(body))
