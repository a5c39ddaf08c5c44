"""What the report and the room's debrief show while a bot learns. No learning gets far here."""

import explorer
from explorer.api.design_report import prepared
from explorer.coach.playtests.findings import Findings
from explorer.ui.playtests import playtest_page


def test_the_reports_bar_starts_empty_once_the_provisional_parts_are_shown():
    inquiry, shares = prepared(explorer.load("pig", goal=6), 20, "learned", parts="seats"), []

    def watch():
        if inquiry.provisional and not shares:
            shares.append(inquiry.bench.done / inquiry.bench.total)
            inquiry.cancel()

    inquiry.previews = True
    inquiry.watchers.append(watch)
    inquiry.run(1, None)
    assert shares == [0] and "From random play" in inquiry.provisional["seats"].text


def test_a_debrief_that_was_stopped_says_so(tmp_path):
    t = explorer.load("kuhn").start(1)
    for move in ("bet", "fold"):
        t.play(move)
    t.save(tmp_path / "game.json")
    findings = Findings(explorer.read_games(tmp_path))
    assert "stopped early" not in playtest_page(findings)
    findings.cancel()
    assert "stopped early" in playtest_page(findings)
