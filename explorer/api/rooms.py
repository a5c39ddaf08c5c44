"""Opening a class room from a notebook or a panel. Tornado loads at the first call."""

from collections.abc import Callable, Mapping
from datetime import date
from html import escape
from os import PathLike
from pathlib import Path
from re import sub
from typing import TYPE_CHECKING, Any, Self

from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.bots.lookup import find_bot
from explorer.engine import Bot, Game, Timeline
from explorer.playtester import with_learned
from explorer.system.folders import data_folder
from explorer.text.arguments import bot_name, whole_number, without_options

if TYPE_CHECKING:
    from explorer.room.link import LivePoll
    from explorer.room.server import Server

_servers: dict[Path, "Server"] = {}


class ClassRoom:
    """A room that runs in the background until it is closed, or until Python ends."""

    def __init__(self, server: "Server") -> None:
        self._server = server
        self.game, self.folder = server.room.game, server.room.folder

    @property
    def teacher_url(self) -> str:
        """Whoever has it can see every hand, so keep it off the projector."""
        return self._server.address.teacher_url

    @property
    def join_url(self) -> str:
        return self._server.address.join_url

    @property
    def code(self) -> str:
        return self._server.room.register.code

    def close(self) -> None:
        self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = f"Join: {self.join_url}" if self._server.running else "It is closed."
        return f"<Class room for {self.game.title}. {state}>"

    def _repr_html_(self) -> str | None:
        link = f'<a href="{escape(self.teacher_url)}" target="_blank">Open the teacher\'s page</a>'
        return f"<p>{link}. {self._server.address.warning}</p>" if self._server.running else None


def folder_for(game: Game[Any]) -> Path:
    return Path(f"room-{sub(r'[^0-9A-Za-z-]+', '-', game.id)[:80]}")


def own_bots(game: Game[Any], bot: str | Bot | None) -> dict[str, Bot]:
    return {} if bot is None else {bot_name(bot): find_bot(game, with_learned(game, bot))}


@without_options
def class_room(
    game: GameLike,
    folder: str | PathLike[str] | None = None,
    *,
    port: int | None = None,
    open: bool = False,
    bots: str | Bot | None = None,
) -> ClassRoom:
    """Open a room in which a class plays this game on phones, or go on with the one in `folder`.

    It listens on 127.0.0.1 alone, unless `open` is true. `bots` is offered for the empty seats.
    """
    from explorer.room.server import Server

    if not isinstance(open, bool):
        raise ValueError("open is True or False.")
    game, port = load(game), None if port is None else whole_number("port", port, 0, 65535)
    path = Path(folder or folder_for(game)).expanduser().resolve()
    if path in _servers and _servers[path].room.game.id == game.id:  # a cell that is run again
        _servers.pop(path).close()
    _servers[path] = Server(game, path, port, open, own_bots(game, bots))
    return ClassRoom(_servers[path])


def room_for_panel(game: Game[Any], show: Callable[[Timeline], object] | None = None) -> str:
    """The teacher's address of a room for this game. `show` is called on another thread."""
    server = _servers.get(folder_for(game).resolve())
    same = server and type(server.room.game) is type(game)
    same = server and same and server.room.game.options == game.options
    if not (server and server.running and same):
        was_open = bool(server and server.running and server.address.is_open)
        server = class_room(game, open=was_open)._server

    def shown(timeline: Timeline, _: Path) -> None:
        assert show
        show(timeline)

    server.teacher.show = shown if show else None
    return server.address.teacher_url


def room_is_running() -> bool:
    from explorer.room.link import running_room

    return running_room() is not None


def start_poll(data: Mapping[str, Any], open: bool = False) -> "LivePoll":
    """Ask the class, in the room that is open on this machine, or else in a new one for today."""
    from explorer.room.link import Link, LivePoll, running_room
    from explorer.room.polls import poll_of

    poll_of(data)
    if (link := running_room()) is None:
        room = class_room("kuhn", data_folder() / "rooms" / date.today().isoformat(), open=open)
        link = Link(room._server.address.port, room._server.room.register.teacher)
    return LivePoll(link, data, open)
