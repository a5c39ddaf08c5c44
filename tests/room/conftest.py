import pytest

from explorer.api.rooms import class_room
from tests.room.clients import Door


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Opens a room on a free port of loopback, whose bots do not pause."""
    monkeypatch.setattr("explorer.room.room.BOT_PAUSE", 0)
    monkeypatch.setattr("explorer.room.server.TICK", 0.05)
    rooms = []

    def open_room(game="kuhn", folder="room", **how):
        rooms.append(class_room(game, tmp_path / folder, port=0, **how))
        door = Door(rooms[-1].teacher_url, rooms[-1].join_url)
        door.server, door.folder, door.close = rooms[-1]._server, rooms[-1].folder, rooms[-1].close
        return door

    yield open_room
    for room in rooms:
        room.close()
