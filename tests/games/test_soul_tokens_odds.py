"""Soul Tokens' odds, charts, board and bots."""

from fractions import Fraction
from xml.etree import ElementTree

import pytest

import explorer
from explorer.analysis.statistics.estimates import wilson
from explorer.authoring.checks.brute_force import compare_beliefs
from explorer.charts.story import Story
from explorer.games.soul_tokens import charts
from explorer.games.soul_tokens.inference import holding, secret_odds, survival
from explorer.games.soul_tokens.walkthrough import example

RED, BLUE = range(2)


def texts(chart, y):
    return [label.text for label in chart.labels if label.y == y]


def test_a_card_i_lack_is_in_the_other_hand_with_8_in_91():
    odds = example().belief(RED).odds("hand 1")
    assert (len(odds), set(odds.values())) == (91, {Fraction(8, 91)})


def test_a_secret_bet_is_any_unseen_card_but_a_relic():
    t = example("secret")
    t.play("secret Polnareff 10")
    seen = [card.face for zone in ("hand 0", "rows") for card in t.view(RED).zones[zone]]
    unseen = {name: 11 - sum(f.startswith(name) for f in seen) for name in t.game.cast}
    expected = {name: Fraction(n, sum(unseen.values())) for name, n in unseen.items()}
    assert secret_odds(t.view(RED), BLUE) == expected
    assert secret_odds(t.view(BLUE), BLUE)["Polnareff"] == 1
    chart = charts.secret_bets(Story(t, RED))
    assert [label.text for label in chart.labels] == [f"{float(p):.0%}" for p in expected.values()]


@pytest.mark.parametrize("viewer", [RED, BLUE, explorer.SPECTATOR])
@pytest.mark.parametrize(
    ("name", "aim"), [("Joseph", "look Blue"), ("Dio Brando", "demand Joseph from Blue")]
)
def test_beliefs_after_an_ability_equal_brute_force(name, aim, viewer):
    deal = {"hand 0": [f"{name} 1"], "hand 1": ["Joseph 0", "Relic 0"]}
    t = explorer.load("soul-tokens", preset="tiny").start(1, deal=deal)
    for move in (f"bet {name}", f"play {name} 1", "use", aim, "done"):
        t.play(move)
    assert compare_beliefs(t, viewer) > 0


def test_cards_on_show_still_count_as_held():
    t = explorer.load("soul-tokens").start(1, deal={"hand 0": ["Joseph 1"]})
    for move in ("bet Joseph", "play Joseph 1", "use", "look Blue"):
        t.play(move)
    odds = holding(t.view(RED), BLUE)
    assert (sum(odds.values()), sum(p == 1 for p in odds.values())) == (8, 4)


def test_the_card_charts():
    story, wamuu = Story(example(), RED), 3  # Red holds his 0, 3 and 5
    assert texts(charts.card_map(story), wamuu) == [
        "●" if n in (0, 3, 5) else "9" for n in range(11)
    ]
    low, high = [2, 2 * 8 / 91, 2 * 83 / 91], [4 * 8 / 91, 4 * 83 / 91]
    expected = [*(f"{n:.1f}" for n in low), "0", *(f"{n:.1f}" for n in high)]
    assert texts(charts.high_and_low(story), wamuu) == expected


def test_survival_of_a_forced_ending():
    deal = {"hand 0": ["Joseph 0"], "hand 1": ["Dio Brando 1"]}
    t = explorer.load("soul-tokens", preset="tiny", hand_size=1).start(1, deal=deal)
    assert survival(t.view(explorer.REFEREE), 5) == {"Dio Brando": 1, "Joseph": 0}
    story = Story(t, explorer.REFEREE)
    assert texts(charts.survivors(story), 0) == ["100%", "4.0"]
    assert texts(charts.bets_by_round(story), 0) == ["4.0 (100%)"]


def test_at_the_end_the_bets_on_the_table_add_up_to_the_scores():
    t = example("end")
    labels = [label.text.split() for label in charts.bets_placed(Story(t, RED)).labels]
    totals = [sum(float(n) for who, n in labels if who == name) for name in ("Red", "Blue")]
    assert totals == t.scores


def test_survival_is_even_for_a_spectator_at_the_start():
    t = explorer.load("soul-tokens", in_play=2, eliminations=1).start(1)
    low, high = wilson(survival(t.view(explorer.SPECTATOR), 1500)["Jonathan"], 1500)
    assert low < 1 / 2 < high


def test_the_board_offers_bets_cards_and_the_reveal():
    t = example("reveal")
    groups = list(ElementTree.fromstring(t.game.board(t.view(BLUE)).svg()).iter())
    moves = {group.get("data-move") for group in groups} - {None}
    assert {"bet Wamuu", "play Kars 10", "reveal"} <= moves <= set(t.legal())
    assert "Relic 1" in {group.get("data-pick") for group in groups}


def test_the_suggestion_discards_dead_cards_and_then_draws():
    t = example("reveal")
    assert t.game.suggestion(t.view(BLUE)) is None
    t.play("play Kars 10")
    while move := t.game.suggestion(t.view(BLUE)):
        t.play(move)
    assert t.history[-2:] == ["discard DIO 8", "done"]


@pytest.mark.parametrize(
    ("bot", "options", "bar"),
    [
        ("sensible", {}, 0.75),
        ("patient", {}, 0.75),
        ("sensible", {"players": 5, "preset": "second-set"}, 0.5),
    ],
)
def test_bots_beat_random_play(bot, options, bar):
    game, games, wins = explorer.load("soul-tokens", **options), 40, 0.0
    for seed in range(games):
        t, seat = game.start(seed), seed % game.players
        while t.actor is not None:
            t.play(explorer.bot_move(t, bot if t.actor == seat else "random"))
        wins += (seat in t.outcome.winners) / len(t.outcome.winners)
    assert wilson(wins / games, games)[0] > bar


def test_the_odds_give_each_seats_cards_its_own_colour():
    t = explorer.load("soul-tokens", players=2).start(1)
    for seat, rival in ((0, 1), (1, 0)):
        chart = t.game.charts()["Who holds each card"](explorer.charts.Story(t, seat))
        colours = [style.colour for style in explorer.drawing.SEATS]
        assert {label.colour for label in chart.labels if label.text == "●"} == {colours[seat]}
        assert {cell.colour for cell in chart.cells} & {*colours} == {colours[rival]}
