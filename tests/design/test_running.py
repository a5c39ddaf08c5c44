"""Asking for a report: bad requests, workers, cancelling, the panel, the file and the command."""

import re
from base64 import b64decode
from threading import Event

import pytest
from click.testing import CliRunner

import explorer
from explorer.api.design_report import Report, prepared
from explorer.cli import main
from explorer.match.jobs import Job
from explorer.ui.design.panel import ReportPanel
from tests.design import planted
from tests.design.quick import report_on

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"parts": "fun"}, "Unknown part 'fun'. Choose from: seats, "),
        ({"parts": []}, "Unknown part"),
        ({"games": 1}, "games must be at least 2"),
        ({"games": 10**9}, "at most 1,000,000"),
        ({"bots": "clever"}, "Unknown bot for pig 'clever'"),
        ({"bots": ["random", "search"]}, "same bot in every seat"),
        ({"seed": "x"}, "seed is a whole number"),
        ({"jobs": 0}, "not 0"),
        ({"full": "tiny"}, "full is True or False"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(request_, message):
    with pytest.raises(ValueError, match=message):
        explorer.report("pig", **request_)


def test_workers_give_the_same_report():
    parts = ("seats", "rules", "luck", "moves")
    one, two = (
        explorer.report("kuhn", parts=parts, games=24, seed=3, jobs=jobs) for jobs in (1, 2)
    )
    assert str(one) == str(two)
    assert "24 games, seed 3, bots: equilibrium" in str(one)


def test_the_main_sample_is_that_of_simulate():
    report = report_on(planted.Taught, parts="seats", games=100, seed=5)
    same = explorer.simulate(planted.Taught, 100, "sensible", seed=5, jobs=1)
    assert report["seats"]["Red"] == same.win_rate(0)


def test_the_panel_fills_then_cancel_keeps_the_finished_parts_and_a_game_opens():
    inquiry = prepared(planted.HeadStart, 200, "random", jobs=1, full=True)
    panel, reached, go = ReportPanel(inquiry, explorer.explore), Event(), Event()
    assert "Playing the first games" in panel.detail.html

    def pause():
        if inquiry.at == "luck":
            reached.set()
            go.wait(60)

    inquiry.watchers.append(pause)
    job = Job(lambda _: inquiry.run(1, None))
    assert reached.wait(60)
    assert "So far" in panel.detail.html and "Blue has an edge" in panel.detail.html
    panel._act("cancel")
    go.set()
    report = Report(inquiry, job)
    assert not report.complete and not report.clean
    assert report["seats"].status == "attention" and report["luck"].status == "not run"
    assert "stopped after 7 of 14 parts" in panel.detail.html
    for name in report.parts:
        panel._act("part", name)
    panel._act("finding", "seat edge/Blue")
    assert 1 in panel.table.timeline.outcome.winners
    panel._act("back")
    assert panel.table is None
    panel.close()


def test_the_file_keeps_a_name_as_text_and_holds_the_games(tmp_path):
    class Odd(planted.Jackpot):
        title = designer = MARKUP

        def score(self, s, seat, points):
            s.say("turn", "{words}", words=MARKUP)
            super().score(s, seat, points)

    report = report_on(Odd, games=60)
    report.save(tmp_path / "odd.html")
    page = (tmp_path / "odd.html").read_text(encoding="utf-8")
    assert "<img src=x" not in page and "&lt;img src=x" in page
    links = set(re.findall(r'href="#(game-\d+)"', page))
    assert len(links) == len(report.findings) == 2
    assert all(f'id="{link}"' in page for link in links)
    (tmp_path / "game.json").write_bytes(b64decode(re.search(r"json;base64,([^\"]+)", page)[1]))
    assert (
        explorer.read(tmp_path / "game.json", Odd).history == report.findings[0].timeline().history
    )


def test_the_command_prints_each_part_and_writes_the_file(tmp_path):
    def run(*words):
        return CliRunner().invoke(
            main, ["report", *map(str, words), "--games=200", "--bots=random", "--jobs=1"]
        )

    result = run("pig", "--set", "goal=2", "-o", tmp_path / "pig.html")
    assert result.exit_code == 0, result.output
    assert result.output.startswith("Seat balance: attention")
    page = (tmp_path / "pig.html").read_text(encoding="utf-8")
    assert "Red has an edge" in page and "Not finished" not in page
    assert "no folder" in run("pig", "-o", tmp_path / "none" / "pig.html").output
    assert "end mine.py in .html" in run("pig", "-o", tmp_path / "mine.py").output
    assert "Unknown game" in run("pigs").output
