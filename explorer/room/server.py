"""A running room. It has a thread and a loop of its own, in a command or in a notebook."""

import asyncio
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Thread
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application

from explorer.engine import Bot, Game
from explorer.room import link, sockets, web
from explorer.room.address import Address
from explorer.room.guards import Guesses
from explorer.room.room import Room
from explorer.room.teacher import Show, Teacher

TICK, BEAT = 0.5, 20  # seconds between redraws of the teacher's page; ticks between signs of life
CROWD = 100  # students, for each of which the teacher's long page waits another tick
ROUTES = {
    "/": web.Door,
    r"/room\.(js|css)": web.Asset,
    "/socket": sockets.PhonePage,
    "/teacher": web.Desk,
    "/teacher/socket": sockets.TeacherPage,
    "/teacher/file": web.Download,
    "/teacher/poll": web.Polls,
    "/projector": web.Projector,
    "/projector/socket": sockets.ProjectorPage,
    "/projector/file": web.Projected,
    ".*": web.Missing,
}


class Server:
    """It is listening when this returns. A ValueError or an OSError says why it can't."""

    def __init__(
        self,
        game: Game[Any],
        folder: Path,
        port: int | None = None,
        open: bool = False,
        bots: dict[str, Bot] | None = None,
        show: Show | None = None,
    ) -> None:
        self.room = Room(game, folder.expanduser().resolve(), bots)
        self.address = Address(self.room.register, self._http, port)
        self.teacher = Teacher(self.room, self.address, show)
        self.guesses, self.pages = Guesses(), set[sockets.Page]()
        started: Future[None] = Future()
        self._thread = Thread(target=asyncio.run, args=(self._run(open, started),), daemon=True)
        self._thread.start()
        started.result()

    def _http(self) -> HTTPServer:
        application = Application(
            [(path, handler, {"server": self}) for path, handler in ROUTES.items()],
            websocket_ping_interval=15,
            log_function=lambda _: None,  # an address may hold a token
        )
        limits: dict[str, Any] = {"max_body_size": 2**18, "max_header_size": 2**15}
        return HTTPServer(application, idle_connection_timeout=30, body_timeout=30, **limits)

    async def _run(self, open: bool, started: Future[None]) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        room = self.room
        try:
            room.resume()
            self.address.listen(open)
            room.write()
        except Exception as error:
            await self.address.close()
            started.set_exception(error)
            return
        link.announce(room.register)
        started.set_result(None)
        try:
            await self._keep_time()
        finally:
            await self._shut()

    async def _keep_time(self) -> None:
        for tick in count(1):
            self._loop.call_soon(self._tick, tick)  # where a fault is logged, and ends nothing
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stop.wait(), TICK)
                return

    def _tick(self, tick: int) -> None:
        for table in self.room.tables:
            self.room.nudge(table)
        for page in tuple(self.pages) if tick % BEAT == 0 else ():
            page.refresh(alive=True)
        if tick % (1 + len(self.room.desks) // CROWD) == 0:
            self.refresh_screens()

    def refresh_screens(self) -> None:
        for page in [page for page in self.pages if not isinstance(page, sockets.PhonePage)]:
            page.refresh()

    async def _shut(self) -> None:
        self.teacher.tutor.stop()
        if self.teacher.debrief:
            self.teacher.debrief.stop()
        for page in tuple(self.pages):
            page.close()
        await self.address.close()
        link.withdraw(self.room.register)
        self.room.register.process = []
        with suppress(ValueError):
            await self.room.save()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        """Everything is saved already, so the room can be opened again."""
        with suppress(RuntimeError):  # it has closed
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(10)
