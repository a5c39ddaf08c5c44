"""Work in the background, and estimates that are worked out by it."""

from threading import Event, RLock

import pytest

import explorer
from explorer.match import estimates
from explorer.match.jobs import Job
from explorer.match.match import Match
from explorer.match.screen import Screen


def test_a_job_reports_its_progress_and_then_its_result():
    def work(job):
        job.report(0.5)
        return 7

    told = []
    job = Job(work, watch=lambda job: told.append((job.running, job.progress, job.result)))
    assert job.wait() == 7
    assert told == [(True, 0.5, None), (False, 0.5, 7)]


def test_waiting_raises_the_works_error():
    with pytest.raises(ZeroDivisionError):
        Job(lambda _: 1 / 0).wait()


def test_cancelling_stops_the_work():
    stopped = Event()
    job = Job(lambda job: stopped.wait(60) and job.cancelled, stopped.set)
    assert not job.ends_within(0.01)
    job.cancel()
    assert job.wait() is True


@pytest.mark.parametrize("seconds", [0, 0.03])
def test_an_estimate_does_not_depend_on_its_slices(monkeypatch, seconds):
    monkeypatch.setattr(estimates, "SLICE", seconds)
    monkeypatch.setattr(estimates, "GAMES_A_MOVE", 30)
    timeline, own = explorer.load("kuhn").start(1), estimates.Estimates(RLock())
    values = own.move_values(Screen(Match(timeline), 0), "random")
    while own.wanted:
        own.sharpen()
        own.job.wait()
    assert dict(values) == dict(explorer.move_values(timeline, 30, bots="random"))


def test_an_estimate_waits_for_the_lock_and_stops_when_it_is_no_longer_shown():
    lock = RLock()
    own = estimates.Estimates(lock)
    values = own.move_values(Screen(Match(explorer.load("kuhn").start(1)), 0), "random")
    with lock:
        own.sharpen()
        job = own.job
        assert not job.ends_within(0.05)
        own.shown = None
    assert job.ends_within(60) and not len(values)
