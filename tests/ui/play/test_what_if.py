"""The What if tab, the turning points and best play, driven as the page drives them."""

import re

import pytest

import explorer
from explorer import REFEREE
from explorer.match import estimates
from explorer.match.learned_bots import lesson_for
from tests.reviewing.games import Doors
from tests.ui.play.test_panel import boss, notice, on_the_page, tick


def opened(panel, tab="What if", variant=None):
    side = panel._layout.side
    side.tabs.value = tab
    if variant:
        side.variant.value = variant
    return side


def work(panel):
    """A tick, the job that it starts, and the drawing that the next tick would bring."""
    tick(panel)
    if job := panel._layout.side.estimates.job:  # there is none when the bots have just changed
        assert job.ends_within(60)
    panel._act("draw")


def settle(panel):
    while panel._page.alarm:
        work(panel)


def labels(side):
    return [label.text for label in side.chart.labels]


def near_a_win():
    panel = explorer.explore("tic-tac-toe", seed=1)
    for move in ("a1", "a2", "b1", "b2"):
        panel.timeline.play(move)
    panel._layout.side.chosen["bots of tic-tac-toe"] = "quick random"
    return panel


def test_values_sharpen_by_the_clock_only_while_they_are_shown(monkeypatch):
    monkeypatch.setattr(estimates, "SLICE", 0)
    monkeypatch.setattr(estimates, "UNWATCHED", 0)
    panel = near_a_win()
    page = panel._page
    assert page.alarm == []
    side = opened(panel)
    while side.estimates.shown.games < 2:
        work(panel)
    assert "2 games a move" in side.reading.value
    panel._act("pause")
    assert page.alarm == []
    panel._act("pause")
    assert page.alarm
    opened(panel, "Scores")
    assert page.alarm == []
    assert "2 games a move" in opened(panel).reading.value


@pytest.mark.parametrize("action", [("step", -1), ("stage", "Debrief")])
def test_a_pause_holds_only_the_values_that_were_paused(action):
    panel = near_a_win()
    side = opened(panel)
    panel._act("pause")
    panel._act(*action)
    settle(panel)
    assert side.estimates.shown.done


def test_clicks_are_answered_while_a_job_works_and_closing_ends_it(monkeypatch):
    monkeypatch.setattr(estimates, "UNWATCHED", 600)
    monkeypatch.setattr(estimates, "GAMES_A_MOVE", 10**9)
    panel = near_a_win()
    side = opened(panel)
    tick(panel)
    job, values = side.estimates.job, side.estimates.shown
    while values.games < 20:
        assert not job.ends_within(0.01)
        tick(panel)
    assert side.estimates.job is job and job.running
    panel.close()
    assert job.ends_within(60)


def test_values_paused_before_their_first_game_do_not_claim_to_be_playing():
    panel = near_a_win()
    side = opened(panel)
    assert "are being played" in side.reading.value
    panel._act("pause")
    assert side.reading.value == "Press Sharpen to play the first games."


def test_a_click_on_a_value_plays_the_move_as_a_branch():
    panel = near_a_win()
    panel.timeline.play("c3")
    panel.timeline.back()
    side = opened(panel)
    settle(panel)
    assert "400 games a move" in side.reading.value
    (row,) = [cell for cell in side.chart.cells if "wins 100%" in cell.tip]
    for _ in range(2):  # the second click of a double click comes too late
        panel._act("tap", row.target)
    assert (panel.timeline.outcome.winners, notice(panel)) == ({0}, "")
    panel.timeline.back()
    assert panel.timeline.branches() == ["c3", "c1"]


def test_of_many_moves_a_few_are_shown_with_the_one_that_was_played(monkeypatch):
    monkeypatch.setattr(estimates, "GAMES_A_FINALIST", 3)
    panel = explorer.explore("boss", "tiny", seed=1, seen_by=0, big_gangsters=3, small_gangsters=2)
    panel.timeline.play("place Boston 3+2")
    panel.timeline.back()
    side, count = opened(panel), len(panel.timeline.legal())
    assert side.chart.title == f"Sifting {count} moves… 0%"
    settle(panel)
    rows = [label.removeprefix("★ ") for label in side.chart.y.ticks.values()]
    assert (
        len(rows) == 6 < count and rows[-1] == "the rest, on average" and "place Boston 3+2" in rows
    )
    assert f"5 of {count} moves, chosen on other games" in side.reading.value
    panel._act("pick", "Boston")
    assert set(side.estimates.shown.moves) == {m for m in panel.timeline.legal() if "Boston" in m}


def test_a_game_without_bots_has_provisional_figures_until_one_is_learned(monkeypatch):
    monkeypatch.setattr(estimates, "GAMES_A_MOVE", 20)
    panel = explorer.explore(Doors, seed=1)
    side = opened(panel)
    assert lesson_for(panel.timeline.game).job is None  # nothing starts until the page asks
    with panel._lock:
        side.estimates.shown.sharpen()
    panel._act("draw")
    assert side.chart.title.startswith("Provisional")
    assert "quick random bots" in side.reading.value and "a bot learns" in side.reading.value
    assert side.estimates.shown["left"].win.value < 1
    settle(panel)
    assert "learned bots" in side.reading.value
    assert "rovisional" not in side.chart.title + side.reading.value
    assert side.estimates.shown["left"].win.value == 1


def test_a_rule_that_raises_stops_the_clock(monkeypatch):
    panel = near_a_win()
    opened(panel)
    monkeypatch.setattr(type(panel.timeline.game), "mark", lambda *_: 1 / 0)
    work(panel)
    with pytest.raises(ZeroDivisionError):
        tick(panel)
    assert panel._page.alarm == []


def test_what_a_seat_is_shown_owes_nothing_to_the_hidden_cards(monkeypatch):
    monkeypatch.setattr(estimates, "GAMES_A_MOVE", 2)
    monkeypatch.setattr(estimates, "GAMES_A_FINALIST", 2)
    monkeypatch.setattr(estimates, "GAMES_A_STEP", 2)

    def screens(panel):
        for move in ("skip", "play Boston 1", "skip", "play Detroit 3", "skip"):
            panel.timeline.play(move)
        for variant in ("Another move", "Another roll or deal", "Another rule"):
            side = opened(panel, variant=variant)
            settle(panel)
            yield on_the_page(panel)
        panel._act("change_rule", ("players", 4))  # this deals the hidden cards to other seats
        assert "first to differ" in side.what_if.page.html
        yield on_the_page(panel)
        panel._act("stage", "Debrief")
        settle(panel)
        yield panel._layout.debrief.html, side.chart

    one, other = boss(seen_by=0), boss(seen_by=0)
    other.timeline.seed = 2
    while other.timeline.view(REFEREE).zones["Detroit"][0].face != "Detroit 4":
        explorer.redeal(other.timeline, 0)
    other._act("draw")
    other._layout.screen.serial = one._layout.screen.serial
    assert list(screens(one)) == list(screens(other))


def test_a_seat_may_redeal_but_not_choose_hidden_cards():
    panel = boss(seen_by=0)
    opened(panel, variant="Another roll or deal")
    before, node = panel.timeline.view(0), panel.timeline.node
    panel._act("another_roll", "3 Detroit 4")
    assert "Only the referee" in notice(panel) and panel.timeline.node is node
    panel._act("redeal", "1")  # whatever the page sends, a seat re-deals for itself
    assert panel.timeline.node is not node and repr(panel.timeline.view(0)) == repr(before)
    panel._act("look", REFEREE)
    panel._act("another_roll", "3 Detroit 4")
    assert panel.timeline.view(REFEREE).zones["Detroit"][0].face == "Detroit 4"


def test_another_rule_explains_a_bad_value_and_can_be_played_on():
    panel = explorer.explore("pig", seed=1)
    first = panel.timeline
    first.play("roll")
    what_if = opened(panel, variant="Another rule").what_if
    what_if.form.children[1].value = 0
    assert "Option goal must be" in what_if.page.html
    what_if.form.children[1].value = 50
    assert "Nothing goes differently in 1 move." in what_if.page.html
    panel._act("adopt_rules")
    assert panel.timeline.game.options.goal == 50
    assert panel.timeline.view(0).log == first.view(0).log
    panel._act("return_to", 0)
    assert panel.timeline is first


def test_the_debrief_names_a_turning_point():
    panel = explorer.explore("kuhn", deal={"hand 0": ["J"], "hand 1": ["K"]}, seen_by=1)
    for move in ("check", "bet", "fold"):
        panel.timeline.play(move)
    panel._act("look", explorer.SPECTATOR)
    panel._act("stage", "Debrief")
    settle(panel)
    # The equilibrium bot checks no king, so after this bet Red wins only 1 hand in 9.
    assert "Blue bets 1." in panel._layout.debrief.html.partition("Turning points")[2]
    assert "200 games a step" in panel._layout.debrief.html


def test_the_tree_shows_best_play_or_says_why_not():
    # Red wins at c1, draws by blocking at c2, and loses to c2 otherwise.
    side = opened(near_a_win(), "Tree", "Best play from here")
    assert {"c1 100% ★", "c2 50%", "a3 0%", "b3 0%", "c3 0%"} <= set(labels(side))
    side = opened(explorer.explore("kuhn"), "Tree", "Best play, whole game")
    assert "Red -0.05556" in side.reading.value
    assert labels(side).count("bet 33%") >= 2  # after a check, Blue bluffs a third of its jacks
    assert "too large" in opened(boss(), "Tree", "Best play from here").reading.value


def test_the_odds_can_assume_a_bot():
    panel = explorer.explore("kuhn", deal={"hand 1": ["Q"]}, seen_by=1)
    panel.timeline.play("bet")
    side = panel._layout.side
    assert labels(side).count("1/2") == 4
    side.basis.value = "equilibrium"  # it bets every king, and a third of its jacks
    assert (labels(side).count("1/4"), labels(side).count("3/4")) == (2, 2)
    assert "equilibrium" in side.reading.value


@pytest.mark.parametrize("goal", [30, 200])
def test_another_rule_shows_the_whole_game_and_both_final_scores(goal):
    t = explorer.load("pig").start(1)
    while t.actor is not None:
        t.play(explorer.bot_move(t))
    panel = explorer.explore(t)
    side = panel._layout.side
    side.tabs.value, side.variant.value = "What if", "Another rule"
    panel._act("change_rule", ("goal", goal))
    html = side.what_if.page.html
    assert len(t.history) > 45 and re.findall(r"<td>(\d+)</td>", html)[-len(t.history) :] == [
        str(step + 1) for step in range(len(t.history))
    ]
    shown = [int(score) for score in re.findall(r"</span> (\d+)</span>", html)]
    assert shown == [*t.scores, *explorer.another_rule(t, goal=goal).timeline.scores]
