"""Studies on a real Dask cluster, all of it on loopback."""

import json
import os
import socket
import sys
import threading
from types import ModuleType

import pytest
from click.testing import CliRunner

import explorer
from explorer.analysis.simulation import study
from explorer.cli import main

distributed = pytest.importorskip("distributed")


def local_cluster(workers):
    return distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp://",
        scheduler_port=0,
        dashboard_address=None,
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        silence_logs=60,
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def test_a_client_or_an_address_gives_the_results_of_a_local_run(client):
    a, b = explorer.load("pig", goal=10), explorer.load("pig", goal=20)
    for run, cluster in (
        (lambda **how: explorer.simulate(a, 90, seed=3, **how), client),
        (lambda **how: explorer.compare(a, b, 40, "hold-at-20", **how), client.cluster),
        (lambda **how: explorer.sweep(a, {"goal": [5, 9]}, 30, **how), client.scheduler.address),
    ):
        there, here = run(cluster=cluster), run(jobs=1)
        assert there.complete and there.to_frame().equals(here.to_frame())
        assert there.to_dict() == here.to_dict()
    assert client.status == "running"


def test_a_design_report_is_the_same_on_a_cluster(client):
    how = {"parts": ["seats", "branching", "rules", "luck"], "games": 30, "bots": "random"}
    with distributed.get_task_stream(client) as stream:
        there = str(explorer.report("kuhn", cluster=client, **how))
    assert stream.data
    assert there == str(explorer.report("kuhn", jobs=1, **how))


@pytest.mark.parametrize(
    "command", ["simulate kuhn", "compare pig --change goal=9", "sweep pig --over goal=5,9"]
)
def test_the_commands_take_an_address(client, command):
    words = [*command.split(), "--games", "20", "--json"]
    with distributed.get_task_stream(client) as stream:
        there = CliRunner().invoke(main, [*words, "--cluster", client.scheduler.address])
    here = CliRunner().invoke(main, [*words, "--jobs", "1"])
    assert there.exit_code == 0 and json.loads(there.stdout) == json.loads(here.stdout)
    assert stream.data


def test_a_faulty_bot_is_reported_as_in_a_local_run(client):
    def faulty(view, rng):
        return 1 / 0 if rng.random() < 0.02 else view.random_move(rng)

    errors = []
    for how in ({"jobs": 1}, {"cluster": client}):
        with pytest.raises(explorer.SimulationError, match="ZeroDivisionError") as caught:
            explorer.simulate("kuhn", 500, faulty, **how)
        errors.append(str(caught.value))
    assert errors[0] == errors[1]


def test_what_cannot_reach_the_workers_says_so(client, monkeypatch):
    lock = threading.Lock()
    with pytest.raises(ValueError, match="can't be sent to the workers"):
        explorer.simulate("kuhn", 4, lambda view, rng: lock and "pass", cluster=client)
    module = ModuleType("only_here")
    exec("def bot(view, rng): return view.random_move(rng)", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    with pytest.raises(ValueError, match=r"worker can't load.*only_here"):
        explorer.simulate("kuhn", 4, module.bot, cluster=client)
    monkeypatch.setattr("explorer.analysis.simulation.cluster.fingerprint", lambda: "older")
    with pytest.raises(ValueError, match="copy of Rule Explorer is not the same"):
        explorer.simulate("kuhn", 4, cluster=client)


def test_cancelling_keeps_the_games_played(client):
    run = study.simulation(explorer.load("kuhn"), "random", 10**7, 0)
    kept = run.play(progress=run.cancel, cluster=client)
    assert 0 < kept.games < 1000 and not kept.complete


def test_a_worker_lost_midway_loses_no_games(client, tmp_path):
    parent, died = os.getpid(), tmp_path / "died"
    seed = int(explorer.simulate("kuhn", 301, jobs=1).to_frame().seed[300])
    omen = explorer.bot_move(explorer.load("kuhn").start(seed), lambda view, rng: rng.random())

    def mortal(view, rng):
        if rng.random() == omen and os.getpid() != parent and not died.exists():
            died.write_text(str(os.getpid()))
            os._exit(1)
        return view.random_move(rng)

    workers = client.run(os.getpid).values()
    r = explorer.simulate("kuhn", 600, mortal, cluster=client)
    assert int(died.read_text()) in workers and r.complete
    assert r.to_frame().equals(explorer.simulate("kuhn", 600, mortal, jobs=1).to_frame())


@pytest.mark.slow
def test_a_lost_scheduler_ends_the_run_and_keeps_its_games(client):
    """Last of the cluster's tests, since it closes it."""
    run = study.simulation(explorer.load("kuhn"), "random", 10**7, 0)
    address = client.scheduler.address
    with pytest.raises(ConnectionError, match="scheduler was lost") as caught:
        run.play(progress=client.cluster.close, cluster=address)
    assert caught.value.results.games > 0
    client.close()
    with pytest.raises(ValueError, match="client is closed"):
        explorer.simulate("kuhn", 5, cluster=client)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("explorer.analysis.simulation.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = CliRunner().invoke(main, ["simulate", "kuhn", "--cluster", address])
    assert result.exit_code == 1 and f"No Dask scheduler answered at {address}" in result.output


@pytest.mark.parametrize("cluster", ["", " ", "tcp://", "127.0.0.1", "127.0.0.1:x", 8786, True])
def test_what_is_no_address_is_refused_before_any_connection(cluster, monkeypatch):
    monkeypatch.setattr(distributed.Client, "__init__", lambda *_, **__: pytest.fail("connected"))
    with pytest.raises(ValueError, match="address"):
        explorer.simulate("kuhn", 5, cluster=cluster)


def test_without_dask_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[dask\]"'):
        explorer.simulate("kuhn", 5, cluster=object())
