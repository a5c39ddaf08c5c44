"""A `bots()` of the wrong form is named, with its line and a remedy."""

import pytest

import explorer
from tests.aims.small_games import Harvest


def first(view, rng):
    return view.legal()[0]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ([first], "a list"),
        ({first}, "a set"),
        (first, "a function"),
        (None, "None"),
        ({"first": "bush"}, "'bush' for 'first'"),
        ({first: "first"}, "a name that is no text"),
    ],
)
def test_bots_that_are_not_functions_by_name_are_refused_everywhere(answer, said, monkeypatch):
    class Orchard(Harvest):
        def bots(self):
            return answer

    monkeypatch.setenv("RULE_EXPLORER_REPLAYING", "1")  # no second process
    _, status, detail = explorer.check(Orchard, 1)["bots"]
    assert status == "failed" and f"Orchard.bots() gives {said}" in detail
    assert "dictionary" in detail and "def bots(self):" in detail
    with pytest.raises(TypeError, match="dictionary from each name"):
        explorer.simulate(Orchard, 1, bots="first", jobs=1)


def test_bots_that_are_no_method_are_refused_as_the_class_is_made():
    with pytest.raises(TypeError, match=r"def bots\(self\)"):
        type("Orchard", (Harvest,), {"bots": {"first": first}})
