"""The plain functions that return figures."""

import pytest
from bokeh.models import HoverTool

import explorer
from explorer import plots
from explorer.charts import chance_text


def layer(figure, name):
    return figure.select_one({"name": name}).data


def test_the_heat_map_has_exact_fractions_expected_money_and_labelled_axes():
    hand = ["Detroit gun", "New York 0", "New York 1", "Boston 1", "Boston 3"]
    figure = plots.odds(explorer.load("boss").start(1, deal={"hand 0": hand}), 0)
    tips = layer(figure, "cells")["tip"]
    assert {
        "Detroit 4: 1/4 = 25.0%",
        "Detroit gun: 0 = 0.0%",
        "Detroit pays 5/2 on average",
    } <= set(tips)
    assert (figure.xaxis[0].axis_label, figure.yaxis[0].axis_label) == ("Hidden reward", "City")
    assert figure.select_one(HoverTool).renderers


def test_a_citys_history_names_the_card_that_moved_it():
    t = explorer.load("boss").start(1, deal={"hand 0": ["Detroit gun"]})
    t.play("skip")
    t.play("play Detroit gun")
    figure = plots.odds(t, explorer.SPECTATOR, "One city, step by step", focus="Detroit")
    assert "Detroit 1: 1/4 = 25.0%. Red plays Detroit gun." in layer(figure, "dots")["tip"]


def test_the_seats_uncertainty_is_the_referees_alone():
    t = explorer.load("boss").start(1)
    drawn = [
        layer(plots.odds(t, seat, "Who knows most"), "dots")["tip"]
        for seat in (0, explorer.REFEREE)
    ]
    assert [len(tips) for tips in drawn] == [0, 4]


def test_any_game_gets_a_map_of_zones_against_faces():
    t = explorer.load("kuhn").start(1, deal={"hand 0": ["Q"]})
    assert "K in Blue's hand: 1/2 = 50.0%" in layer(plots.odds(t, 0), "cells")["tip"]
    with pytest.raises(ValueError, match="Zones and faces"):
        plots.odds(t, 0, "Nothing")


def test_another_branch_is_overlaid_dashed():
    t = explorer.load("pig").start(chance="manual")
    for move in ("roll", 6, "hold"):
        t.play(move)
    other = t.node
    t.back()
    t.play("roll")
    lines = layer(plots.scores(t, overlay=other), "lines")
    ends = [
        round(ys[-1])
        for ys, dash in zip(lines["ys"], lines["dash"], strict=True)
        if dash == "dashed"
    ]
    assert ends == [6, 0]


def test_kuhns_whole_tree_has_thirty_endings():
    texts = layer(plots.tree(explorer.load("kuhn")), "labels")["text"]
    assert sum(text.endswith(("-1, 1", "1, -1", "-2, 2", "2, -2")) for text in texts) == 30


def test_a_chance_that_is_not_sure_is_never_rounded_to_sure():
    chances = (0, 0.0002, 0.9999, 1.0)
    assert [*map(chance_text, chances)] == ["0", "<0.1%", ">99.9%", "100.0%"]
