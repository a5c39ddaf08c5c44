"""The launcher's JupyterLab, started from an awkward config and an awkward folder."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener, url2pathname

import psutil
import pytest

CONFIG = """
from jupyter_server.auth import passwd
c.IdentityProvider.token = c.ServerApp.token = ""
c.PasswordIdentityProvider.token = "classroom"
c.PasswordIdentityProvider.hashed_password = passwd("classroom", "sha256")
c.ServerApp.base_url = "/elsewhere/"
c.ServerApp.allow_origin = "*"
c.ServerApp.allow_remote_access = True
c.FileContentsManager.root_dir = c.ServerApp.preferred_dir = {home!r}
"""


def answer(url, **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, headers=headers)) as reply:
            return reply.status, reply.headers
    except HTTPError as error:
        return error.code, error.headers


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal, and its browser is echo")
def test_only_the_printed_token_opens_it_whatever_the_config_and_the_folder_hold(tmp_path):
    (tmp_path / "jupyter_server_config.py").write_text(CONFIG.format(home=str(tmp_path)))
    (course := tmp_path / "course").mkdir()
    (course / "random.py").write_text("print('My dice homework')")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | dict.fromkeys(folders, str(tmp_path)) | {"BROWSER": "echo browser %s"}
    command = [sys.executable, "-m", "explorer", "--port", str(port), "--dir", str(course)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as launcher:
        try:
            url = next(line.split()[1] for line in launcher.stdout if line.startswith("Open "))
            opened = next(line.split()[1] for line in launcher.stdout if line.startswith("browser"))
            token, files = url.rpartition("=")[2], f"http://127.0.0.1:{port}/api/contents"
            for given in ("", "?token=", "?token=classroom"):
                assert answer(files + given)[0] == 403
            status, headers = answer(f"{files}/random.py?token={token}")
            assert status == 200 and not headers.get("Access-Control-Allow-Origin")
            assert answer(f"{files}?token={token}", Host="elsewhere.test")[0] == 403

            started = psutil.Process(launcher.pid).children(recursive=True)
            for process in started:
                with suppress(psutil.NoSuchProcess):  # such as the browser, which ends at once
                    assert token not in " ".join(process.cmdline())
            page = Path(url2pathname(re.sub("^file://", "", opened)))
            assert token not in opened and f'content="0;url={url}"' in page.read_text()
            assert page.parent.stat().st_mode & 0o077 == 0
        finally:
            launcher.send_signal(signal.SIGINT)
    assert launcher.returncode == 130 and not page.exists()
