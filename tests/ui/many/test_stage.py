"""The Many games stage, driven as its page drives it."""

import time

import pytest
from ipywidgets.widgets.widget import _instances

import explorer
from explorer.ui.many.history import KEPT, History


def stage_of(*game, **more):
    panel = explorer.explore(*game, **more)
    panel._act("stage", "Many games")
    return panel, panel._layout.many.stage


def run(stage, games):
    stage.form.games.value = games
    stage._act("run")
    assert stage.job.ends_within(120)


def every_tab(stage):
    report = stage.report
    for tab in report.tabs.options:
        report.tabs.value = tab
        for variant in report.variant.options:
            report.variant.value = variant
            assert (
                report.host.canvas.sources["dots"].data["x"]
                or report.host.canvas.sources["cells"].data["x"]
            )
    assert "alert" not in report.head.html


@pytest.mark.parametrize("name", list(explorer.catalogue()))
def test_every_game_can_be_compared_and_plotted(name, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # test_running.py sends every game to workers
    panel, stage = stage_of(name, turn_limit=12)
    stage.form.options.fields["turn_limit"].value = 8
    run(stage, 2)
    assert "turn_limit 12 → 8. 2 pairs of games" in " ".join(stage.report.head.html.split())
    every_tab(stage)
    panel.close()


def test_opening_a_simulated_game_keeps_the_form_and_the_game_in_progress():
    panel, stage = stage_of("pig", goal=20)
    mine = panel.timeline
    stage.form.options.fields["goal"].value = 8
    run(stage, 10)
    stage.report.number.value = 7
    stage._act("open")
    assert panel.timeline.seed == stage.results.b.timeline(7).seed
    assert panel.timeline.game.options.goal == 8
    panel._act("stage", "Many games")
    assert stage.form.base is mine.game and stage.form.options.fields["goal"].value == 8
    assert panel._layout.earlier[0].match.timeline is mine


def test_a_sweep_is_typed_and_a_bad_one_is_explained():
    _, stage = stage_of("pig", goal=20)
    stage.form.mode.value = "Sweep"
    stage.form.swept[0].values.value = "4, <u>"
    stage._act("run")
    assert "Option goal must be" in stage.report.head.html and "<u>" not in stage.report.head.html
    stage.form.swept[0].values.value = "4..12:4"
    run(stage, 5)
    assert list(stage.results) == [4, 8, 12]
    every_tab(stage)


def test_a_faulty_bots_game_opens_at_the_step_that_failed():
    def greedy(view, rng):
        return "hold" if view.scores[0] else "roll"

    panel, stage = stage_of("pig", goal=20, bots=greedy)
    stage.form.bots.value = "by seat…"
    stage.form.seats[0].value, stage.form.seats[1].value = "random", "greedy (yours)"
    run(stage, 20)
    assert "which is illegal" in stage.report.head.html
    stage._act("fault")
    assert panel.timeline.actor == 1 and panel.timeline.why_not("hold")


def test_closing_the_panel_ends_the_run_and_leaves_no_widget():
    before = set(_instances)
    panel, stage = stage_of("kuhn")
    stage.form.games.value = 10**7
    stage._act("run")
    while stage.results is None:
        time.sleep(0.01)
    panel.close()
    assert stage.job.ends_within(60)
    assert set(_instances) <= before


def test_a_new_run_or_a_cancel_keeps_the_finished_result():
    panel, stage = stage_of("pig", goal=20)
    stage.form.options.fields["goal"].value = 8
    run(stage, 10)
    first, listed = stage.results, stage.report.history
    stage.form.options.fields["goal"].value, stage.form.games.value = 20, 10**7
    with stage._lock:  # no games come in between
        stage._act("run")
        assert stage.results is first and "goal 20 → 8" in stage.report.head.html
    while stage.results is first:
        time.sleep(0.01)
    stage._act("run")
    assert stage.results is first and "Stopped early" not in stage.report.head.html
    assert [label for label, _ in listed.options] == [
        "Run 2 (stopped): Pig, as it is",
        "Run 1: Pig, goal 20 → 8",
    ]
    listed.value = 2
    assert "Stopped early" in stage.report.head.html and stage.results.asked == 10**7
    run(stage, 5)
    assert stage.results.games == 5
    listed.value = 1
    assert stage.results is first
    every_tab(stage)
    panel.close()


def test_stopped_runs_never_push_a_finished_one_out():
    history, done = History(), explorer.simulate("kuhn", 2, jobs=1)
    history.begin("Kuhn", done).results = done
    for _ in range(2 * KEPT):
        history.begin("Kuhn", done)
    assert len(history.runs) == KEPT and history.last_complete().number == 1
