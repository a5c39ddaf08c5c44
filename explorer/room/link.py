"""How a lesson finds the room that is open on this machine, and asks the class a question."""

import json
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, NamedTuple

from explorer.room.address import LOOPBACK, qr_svg
from explorer.room.register import Register, is_alive
from explorer.system.folders import data_folder
from explorer.system.saving import JSON, write_whole

FORMAT = 1


class Link(NamedTuple):
    port: int
    token: str

    def call(self, **order: Any) -> dict[str, Any]:
        connection = HTTPConnection(LOOPBACK, self.port, timeout=15)
        try:
            headers = {"Authorization": f"Bearer {self.token}"}
            connection.request("POST", "/teacher/poll", json.dumps(order), headers)
            reply = connection.getresponse()
            text = reply.read().decode()
        except (OSError, HTTPException):
            raise ValueError("The class room has closed. Start it again.") from None
        finally:
            connection.close()
        if reply.status != 200:
            raise ValueError(text)
        return dict(json.loads(text))


def _path(register: Register) -> Path:
    return data_folder() / "open-rooms" / f"{register.id}.json"


def announce(register: Register) -> None:
    """In a folder that only this user can read. Without it, only lessons' polls are lost."""
    about = {"port": register.port, "token": register.teacher, "process": register.process}
    with suppress(OSError, ValueError):
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
        _path(register).parent.mkdir(0o700, exist_ok=True)
        write_whole(_path(register), json.dumps({"format": FORMAT, **about}), JSON)


def withdraw(register: Register) -> None:
    with suppress(OSError):
        _path(register).unlink()


def running_room() -> Link | None:
    """The room that was opened last, of those whose process is still there."""
    found = []
    for path in (data_folder() / "open-rooms").glob("*.json"):
        with suppress(OSError, ValueError, LookupError, TypeError):
            about = json.loads(path.read_bytes())
            if about["format"] == FORMAT and is_alive(about["process"]):
                found.append((path.stat().st_mtime, Link(int(about["port"]), about["token"])))
    return max(found)[1] if found else None


class LivePoll:
    """A question that is on the class's phones."""

    def __init__(self, link: Link, data: Any, open: bool = False) -> None:
        about = link.call(ask=data, open=open)
        self._link, self._number = link, about["poll"]
        self.join_url: str = about["join_url"]
        self.code: str = about["code"]
        self.is_open: bool = about["is_open"]  # whether phones can reach the room
        self.qr_svg = qr_svg(self.join_url)

    @property
    def present(self) -> int:
        return int(self._link.call(poll=self._number)["present"])

    def answers(self) -> list[list[Any]]:
        """For each student who has answered, a value for each part. They come with no names."""
        return list(self._link.call(poll=self._number)["answers"])

    def close(self, result_text: str = "") -> None:
        """Show the answers. Call it again with the result, to show that beside them."""
        self._link.call(poll=self._number, close=result_text)
