""" "Why?" on the odds that come from no zone: races, forecasts and chances of winning."""

from fractions import Fraction

import explorer
from explorer.charts import Estimate, Story, shifts
from explorer.charts.chart import Axis
from explorer.charts.what_if import move_chart, win_chart
from explorer.games.soul_tokens.inference import survival
from explorer.ui.play.side import WINNING
from explorer.ui.play.toolbox import WHY


def answer(chart, words):
    mark = next(mark for mark in (*chart.cells, *chart.dots) if words in mark.target)
    return chart.answers[mark.target]()


def own_chart(t, title, seat=0):
    return t.game.charts()[title](Story(t, seat))


def test_only_a_sure_change_is_a_shift():
    exact = shifts({0: Fraction(1, 2), 3: Fraction(1, 2), 5: Fraction(1, 4)}, lambda n: f"At {n}.")
    assert exact == [
        (0, "At 0. The chance is 50.0%.", ""),
        (5, "At 5. The chance falls from 50.0% to 25.0%.", ""),
    ]
    sampled = {n: Estimate(p, p - 0.1, p + 0.1, 99) for n, p in enumerate((0.3, 0.45, 0.6))}
    first, second = shifts(sampled, str)
    assert (first.step, second.step, second.proved) == (0, 2, "2")
    assert second.assumed == "The chance rises from 30% (20% to 40%) to 60% (50% to 70%)."


def test_the_bosss_last_round_is_a_count_of_orders():
    t = explorer.load("boss", players=2, police_cards="gold, gold, silver, silver, both").start(1)
    # Three badges in three cards take "both" and a pair: 2 pairs × 3! orders, of 5 × 4 × 3.
    found = answer(own_chart(t, "Is this the last round?"), "round 3:")
    assert "Of the 60 equally likely ways to turn 3 of them, 12 would" in found.proved
    while not t.view(0).state.police:
        t.play(t.legal()[0])
    # After a colour, the next two must be its twin and "both": 2 of 4 × 3. After "both", 4 are.
    wanted = 4 if t.view(0).state.police == ["both"] else 2
    found = answer(own_chart(t, "Is this the last round?"), "round 3:")
    assert f"Of the 12 equally likely ways to turn 2 of them, {wanted} would" in found.proved
    assert [shift.step for shift in found.shifts] == [0, len(t.history)]
    assert f"from 20.0% to {wanted / 12:.1%}" in found.shifts[1].proved and not found.assumed


def test_a_race_is_a_count_of_finishes():
    dice = {"Ant": [2, 5], "Bee": [4], "Cod": [3], "Doe": [1]}
    t = explorer.load("battle-chase", players=2, goal=8, characters=dice).start(chance="manual")
    for name in ("Ant", "Bee", "Cod", "Doe", "Bee", "Ant", "Cod", "Doe"):
        t.play(f"pick {name}")
    # Bee arrives in round 2, after Ant's roll. Ant is first only with 5 and 5. Otherwise it is
    # on 4 or 7, ahead of Cod's 3, and so second.
    found = answer(own_chart(t, "Places"), "Ant 1st")
    assert "filled in 2 ways, ties included, and Ant is 1st in 1." in found.proved
    assert (
        "wins alone in 1 and shares the win in 0" in answer(own_chart(t, "Tickets"), "Ant").proved
    )
    for move in ("roll", "5"):
        t.play(move)
    while t.actor is explorer.CHANCE:
        t.roll()
    start, rolled = answer(own_chart(t, "Places"), "Ant 1st").shifts
    assert (start.step, rolled.step) == (8, len(t.history))
    assert "Ant is on 5" in rolled.proved and "rises from 25.0% to 50.0%" in rolled.proved


def test_a_forecast_gives_its_games_whatever_is_hidden():
    game = explorer.load("soul-tokens", players=2, eliminations=1)
    hand = game.start(1).view(0).faces_in("hand 0")
    twins = [game.start(seed, deal={"hand 0": hand}) for seed in (2, 3)]
    name, share = next(iter(survival(twins[0].view(0)).items()))
    one, other = (answer(own_chart(t, "Who will survive?"), name) for t in twins)
    assert one == other and f"survived {round(50 * share)} of 50 games" in one.assumed
    assert "seed 0" in one.assumed and "games" not in one.proved


def test_a_push_for_points_breaks_even_where_its_gain_meets_its_loss():
    t = explorer.load("intro-quiz", players=2, questions=2).start(1)
    found = answer(own_chart(t, "When pushing pays"), "For points")
    assert "+2 if right and -2 if wrong, so it breaks even at 2 in 4" in found.proved


def near_a_win():
    t = explorer.load("tic-tac-toe").start()
    for move in ("a1", "a2", "b1", "b2"):
        t.play(move)
    return t


def test_a_chance_of_winning_gives_its_games_and_its_turning_points():
    values = explorer.move_values(near_a_win(), 10, bots="random", seed=3)
    found = answer(move_chart(values), "after c1")
    assert "won 10 of 10 games" in found.assumed and "random bots, seed 3" in found.assumed
    t = explorer.load("pig", goal=2).start(chance="manual")
    for move in ("roll", "1", "roll", "6"):
        t.play(move)
    chances = explorer.win_chances(t, games=40, bots="random")
    chart, won = win_chart(chances, Axis()), round(40 * chances.chance(0, 0).value)
    assert f"Red won {won} of 40 games played on" in answer(chart, "Red at step 0").assumed
    # Whoever rolls next wins 6 times in 7, so Red's 1 at step 2 turned the game.
    end = answer(chart, "Red at step 4")
    assert not end.assumed and end.shifts[0].step == 2 and "falls" in end.shifts[0].assumed


def test_the_panel_keeps_the_answer_while_people_who_hide_nothing_step_through_it():
    t = explorer.load("pig", goal=2).start(chance="manual")
    for move in ("roll", "1", "roll", "6"):
        t.play(move)
    panel = explorer.explore(t)
    side = panel._layout.side
    side.tabs.value = "Scores"
    side.variant.value = WINNING
    side.estimates.shown.sharpen()
    panel._act("draw")
    panel._act("tap", next(dot.target for dot in side.chart.dots if "Step 2: Red" in dot.tip))
    why = panel._layout.toolbox.open[WHY].widget
    why._job.wait()
    assert t.history == ["roll", "1"] and "games played on" in why._surface.html
    why._act("go", "0")
    assert t.history == [] and why.comm
