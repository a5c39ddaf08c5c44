"""The tree of lines played and moves ahead."""

import pytest

import explorer
from explorer import REFEREE
from explorer.analysis.trees.tree import played_tree, whole_tree


def labels(twig):
    return [child.label for child in twig.children]


def cursor(t, viewer, opened=()):
    return next(twig for twig in played_tree(t, viewer, opened).walk() if twig.cursor)


def kuhn():
    return explorer.load("kuhn").start(1, deal={"hand 0": ["Q"], "hand 1": ["K"]})


def test_chance_nodes_show_their_odds():
    t = explorer.load("pig").start(1)
    roll = cursor(t, 0, {"/roll"}).children[0]
    assert labels(roll) == [f"{n} (1/6)" for n in range(1, 7)]


def test_positions_that_a_seat_cannot_tell_apart_are_one_node_until_the_cards_show():
    twig = cursor(kuhn(), 0, {"/bet", "/bet/call"})
    assert (twig.alike, labels(twig)) == (2, ["check", "bet"])
    results = twig.children[1].children[0].children
    assert sorted((r.label[:3], r.ending) for r in results) == [
        ("1/2", "-2, 2"),
        ("1/2", "2, -2"),
    ]
    assert cursor(kuhn(), REFEREE).alike == 1


def test_wide_levels_fold_and_lose_no_move():
    t = explorer.load("boss", players=2).start(1)
    assert labels(cursor(t, 0)) == [
        *(f"place {c} (24 moves)" for c in ("New York", "Boston", "Detroit")),
        "skip",
    ]
    opened = set()
    for _ in range(3):
        opened |= {twig.key for twig in cursor(t, 0, opened).walk() if twig.kind == "fold"}
    assert sum(twig.kind == "ahead" for twig in cursor(t, 0, opened).walk()) == 3 * 24 + 1


def test_a_branch_that_shows_a_hidden_card_stays_folded_until_asked_for():
    t = kuhn()
    t.play("bet")
    t.play("call")
    t.back()
    t.play("fold")
    warning = next(twig for twig in played_tree(t, 0).walk() if twig.kind == "spoiler")
    assert "call" not in [twig.label for twig in played_tree(t, 0).walk()]
    for viewer, opened in ((0, {warning.key}), (REFEREE, ())):
        assert "call" in [twig.label for twig in played_tree(t, viewer, opened).walk()]


def test_a_long_line_is_one_edge():
    t = explorer.load("pig", goal=10**6).start(1)
    for _ in range(3000):
        t.play(t.legal()[-1])
    assert labels(played_tree(t, 0)) == ["2999 moves"]


def test_a_large_game_has_no_whole_tree():
    with pytest.raises(ValueError, match="too many"):
        whole_tree(explorer.load("boss"))
