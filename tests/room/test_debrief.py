"""People's games as data: in the room's debrief, in a report and in plots."""

import asyncio

import pytest
from click.testing import CliRunner

import explorer
from explorer.analysis.simulation.measures import WIN, Measure
from explorer.cli import main
from explorer.coach.play_notes import note_refusal, note_stand_in
from explorer.coach.playtests.findings import Group, difference
from explorer.coach.playtests.mixes import beside_best_play, beside_bot
from tests.room.clients import live, words
from tests.room.test_playing import Count


def save(folder, game, moves, seed=None, seats=None, **how):
    number = len(list(folder.glob("*.json")))
    timeline = game.start(number if seed is None else seed, **how)
    timeline.seats = seats
    for move in moves:
        if move.startswith("bot: "):
            note_stand_in(timeline)
        if refusals := timeline.why_not(move := move.removeprefix("bot: ")):
            note_refusal(timeline, move, refusals)
        else:
            timeline.play(move)
    timeline.save(folder / f"{number:03}.json")


def test_the_mix_stands_beside_the_equilibrium_and_leaves_out_bots_moves(tmp_path):
    kuhn, deal = explorer.load("kuhn"), {"hand 0": ["J"], "hand 1": ["Q"]}
    for reply in ("call", "call", "call", "fold", "bot: fold"):
        save(tmp_path, kuhn, ["bet", reply], seats=("random", None), deal=deal)
    save(tmp_path, kuhn, ["bet", "fold"], seats=("random", None), deal=deal | {"hand 0": ["K"]})
    save(tmp_path, kuhn, ["bet", "fold"], seats=("random", None), deal=deal | {"hand 1": ["K"]})
    king, queen = beside_best_play(explorer.read_games(tmp_path)[0])
    assert (queen.title, queen.decisions) == ("Blue, holding Q, after bet", 5)
    call = next(share for share in queen.shares if share.move == "call")
    assert (call.people.value, call.model, call.cost) == (0.6, pytest.approx(1 / 3), 0)
    # Folding a king loses 1 chip where calling wins 2.
    assert {s.move: s.cost for s in king.shares} == {"call": 0, "fold": pytest.approx(3)}
    text = " ".join(repr(explorer.report(tmp_path, 2, jobs=1, full=True)).split())
    assert "Blue, holding K, after bet (1 time): `call` was better than `fold`" in text
    assert "holding Q, after bet (" not in text  # either reply is as good


def test_the_mix_stands_beside_a_bots_choices_in_the_same_positions(tmp_path):
    for _ in range(3):
        save(tmp_path, Count(), ["add 1", "add 2", "add 2", "add 1"])
    (mix,) = beside_bot(explorer.read_games(tmp_path, Count)[0], lambda view, rng: "add 1")
    shares = {share.move: (share.people.value, share.model) for share in mix.shares}
    assert shares == {"add 1": (0.5, 1), "add 2": (0.5, 0)}
    assert (mix.decisions, mix.agreement.value) == (12, 0.5)
    assert "gentle-start" in explorer.read_games(tmp_path, Count)[0].records[0].cited


def test_games_on_one_deal_count_once_in_an_interval(tmp_path):
    for name, seed in (("same", 5), ("apart", None)):
        (tmp_path / name).mkdir()
        for _ in range(12):
            save(tmp_path / name, Count(goal=2), ["add 2"], seed)
    same, apart = (explorer.read_games(tmp_path / name, Count)[0] for name in ("same", "apart"))
    # Wilson's lower limit for n wins of n is n / (n + 3.84).
    assert same.win_rate(0).low == pytest.approx(1 / 4.84, abs=0.001)
    assert apart.win_rate(0).low == pytest.approx(12 / 15.84, abs=0.001)
    assert (same.verdict(0).kind, apart.verdict(0).kind) == ("can't tell", "differs")


def test_a_report_sets_people_beside_bots(tmp_path):
    for _ in range(6):
        save(tmp_path, Count(goal=2), ["add 3", "add 3", "add 2"])
    for _ in range(4):
        save(tmp_path, Count(goal=3), ["add 2", "add 1"])
    save(tmp_path, Count(goal=3), ["add 1"])
    save(tmp_path, Count(), ["add 1"], seats=("random", "random"))
    (tmp_path / "notes.json").write_text("[")
    report = explorer.report(Count, 20, jobs=1, records=tmp_path)
    short, long = report.people
    assert [(g.label, g.games, g.length().value) for g in report.people] == [
        ("goal=2", 6, 1),
        ("goal=3", 4, 2),
    ]
    gap = difference(short, long, Measure(WIN, 0))
    assert gap.value == -1 and gap.high < 0
    assert [(r.rule, r.times, r.games) for r in report.refusals] == [("gentle-start", 6, 6)]
    assert [bots.games for bots in report.bots] == [20, 20]
    report.save(tmp_path / "report.html")
    for text in (repr(report), words((tmp_path / "report.html").read_text())):
        for part in ("Change with goal=3", "1 more had not ended", "by bots alone", "truncated"):
            assert part in text
    assert list(long.to_frame()["winners"]) == ["Blue"] * 4


def test_the_command_and_the_plots_take_a_folder(tmp_path):
    with pytest.raises(ValueError, match=r"0 \.json files"):
        explorer.report(tmp_path)
    for _ in range(3):
        save(tmp_path, explorer.load("kuhn"), ["check", "check"])
    assert "fold" in explorer.report(tmp_path, 10, jobs=1).unmet
    run = CliRunner().invoke(main, ["report", str(tmp_path), "--games", "10", "--jobs", "1"])
    assert "3 games by people" in run.output
    for plot in (explorer.plots.intervals, explorer.plots.distribution, explorer.plots.fan):
        assert "3 games by people" in plot(tmp_path).title.text


@live
async def test_the_debrief_leaves_out_names_and_games_that_are_going_on(opened):
    door, shown = opened(), []
    door.server.teacher.show = lambda timeline, path: shown.append(timeline)
    teacher, ann, bob, _ = await door.seated("1 red", "1 blue", "2 red", games=3)
    projector = await door.projector(teacher)
    await teacher.send("debrief", bot="random")
    assert "No game has ended" in teacher.notice
    await asyncio.gather(*(student.play_on(lambda choices: choices[0]) for student in (ann, bob)))
    await teacher.send("debrief", bot="random")
    await teacher.until(lambda: "Download it" in teacher.text and "Stop" not in teacher.text)
    page = f"/projector/file?key={door.server.room.register.projector}&what=debrief"
    assert door.get(page)[0] == 403
    await teacher.send("project", "debrief")
    await projector.until(lambda: projector.parts["frame"])
    text = words(door.get(page)[1].partition("<script")[0])
    assert "3 games by people. Beside 200 games" in text and "equilibrium" in text
    assert "Ann" not in text
    await teacher.send("panel", "1.1.2")
    assert [len(timeline.history) for timeline in shown] == [2]
    assert "seen by Blue" in door.file("replay&game=1.1.2&seat=blue")


def test_results_are_not_called_peoples_where_bots_had_seats(tmp_path):
    save(tmp_path, Count(goal=2), ["add 2"])
    assert Group(explorer.read_games(tmp_path, Count)[0]).results.head == ["", "People"]
    save(tmp_path, Count(goal=2), ["add 1", "add 1"], seats=("random", None))
    assert Group(explorer.read_games(tmp_path, Count)[0]).results.head == ["", "People with bots"]
