"""Commands that are stopped, or run in an awkward terminal or folder."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

COMMAND = [sys.executable, "-P", "-m", "explorer"]
STUCK = """import time
from explorer.games.pig import Pig

def stuck(view, rng):
    print("thinking", flush=True)
    time.sleep(600)

class Slow(Pig):
    def bots(self):
        return {"stuck": stuck}
"""


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize(
    ("command", "name", "status"),
    [("simulate", "SIGINT", 130), ("report", "SIGTERM", 143), ("simulate", "SIGKILL", -9)],
)
def test_a_stopped_command_leaves_no_worker(command, name, status, tmp_path):
    (tmp_path / "slow.py").write_text(STUCK)
    (tmp_path / "random.py").write_text("raise SystemExit('A worker ran the homework.')")
    words = [*COMMAND, command, "slow.py:Slow", "--bots", "stuck", "--jobs", "2"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        assert "thinking" in run.stdout.readline()
        workers = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(getattr(signal, name))
        assert run.wait() == status
        run.communicate(timeout=60)  # the output closes once no worker holds it
    assert len(workers) >= 2


def test_names_that_the_console_cannot_show_reach_the_file(tmp_path):
    names = ["Eel", "Carp", "Pike", "Bass"]
    ticket = "".join(f"{place}位：{name}\n" for place, name in enumerate(names, 1))
    (tmp_path / "thread.txt").write_text(f"【馬券】\n【HN】:あき\n{ticket}", "utf-8")
    (tmp_path / "places.txt").write_text("".join(f"{n} {9 - i}\n" for i, n in enumerate(names)))
    words = [*COMMAND, "standings", "thread.txt", "places.txt", "--csv", "out.csv"]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output(words, cwd=tmp_path, env=env).decode("cp1252")
    assert r"\u3042\u304d wins" in printed
    assert "1,あき,10" in (tmp_path / "out.csv").read_text("utf-8")
