"""The fast path's table puts every card where the full one does."""

from random import Random

import pytest

from explorer import EVERYONE, Card
from explorer.engine.fast.bare_table import BareTable
from explorer.engine.table import Table

ZONES = ["deck", "row", "hand", "other hand"]
PACK = [Card(face, back) for face in "ABCC" for back in "yx"]


def any_verb(rng, table):
    source, target = rng.choices(ZONES, k=2)
    card, place = rng.choice([*table[source], *PACK[:1]]), rng.randint(-2, 3)
    return rng.choice([
        ("move", (source, target, card), {}),
        ("move", (source, target, card), {"to": place, "show": 1}),
        ("move", (source, target), {"at": place}),
        ("deal", (source, target, rng.randint(0, 3)), {}),
        ("move_all", (source, target), {}),
        ("peek", (source, 0), {"at": rng.choice([None, place])}),
        ("reveal", (source,), {"at": rng.choice([None, place])}),
        ("cover", (source,), {}),
    ])  # fmt: skip


def tried(table, verb, args, keywords):
    """The table after the verb, and what it handled. None if it is refused."""
    table = table.copy()
    try:
        sight = getattr(table, verb)(*args, **keywords)
    except (ValueError, IndexError, NotImplementedError):
        return None, None
    return table, ([list(table[zone]) for zone in ZONES], sight and sight.cards)


@pytest.mark.parametrize("pack", [PACK, PACK[::2]], ids=["two backs", "one back"])
@pytest.mark.parametrize("seed", range(5))
def test_it_does_what_the_table_does_or_refuses(seed, pack):
    rng, table, agreed = Random(seed), Table(), 0
    table.add("deck", pack)
    table.add("row", seen_by=EVERYONE)
    table.add("hand", held=True, seen_by=0)
    table.add("other hand", held=True)
    for _ in range(600):
        verb = any_verb(rng, table)
        after, expected = tried(table, *verb)
        _, found = tried(BareTable(table), *verb)
        assert found in (expected, None), verb
        table, agreed = after or table, agreed + bool(found)
    assert agreed > 250
