"""The live connections. Each is sent the parts of its page that have changed, as HTML."""

import asyncio
import json
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from explorer.room import guards
from explorer.room.guards import Refused, same
from explorer.room.phones import Message, Phone
from explorer.room.screens import projectors_parts, teachers_parts
from explorer.room.threads import spawn
from explorer.room.web import Guarded

if TYPE_CHECKING:
    from explorer.room.server import Server

GREETING = 10  # seconds that a phone has to say who it is
BAD_MESSAGE, TOO_MUCH = 1003, 1008


def _read(text: str | bytes) -> tuple[int, Message]:
    """A message's number, and the message. Anything of another shape is a ValueError."""
    try:
        data = json.loads(text)
        words = [data.get(name, "") for name in ("act", "value", "serial")]
        form, number = data.get("form", {}), data.get("id", 0)
        lists = all(type(values) is list for values in form.values())
        texts = [*words, *(value for values in form.values() for value in values)]
    except (AttributeError, TypeError, RecursionError) as error:
        raise ValueError from error
    if not (lists and type(number) is int and all(type(each) is str for each in texts)):
        raise ValueError
    "".join(texts).encode()  # a lone surrogate could not be saved
    return number, Message(words[0], words[1], words[2], form)


class Page(Guarded, WebSocketHandler):
    """Tornado refuses a socket that another site's page opens, by its origin."""

    server: "Server"

    def prepare(self) -> None:
        super().prepare()
        self._sent: dict[str, str] = {}
        self._extra: dict[str, Any] = {}
        self._writing = self._stale = False
        if len(self.server.pages) >= guards.MOST_CONNECTIONS and isinstance(self, PhonePage):
            self.send_error(503)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.server.pages.add(self)
        self.refresh()

    def on_close(self) -> None:
        self.server.pages.discard(self)

    def parts(self) -> dict[str, str]:
        raise NotImplementedError

    async def act(self, message: Message) -> None:
        raise NotImplementedError

    def refresh(self, **extra: Any) -> None:
        """One write at a time, so that a page which reads slowly costs no memory."""
        self._extra |= extra
        if self._writing:
            self._stale = True
            return
        parts = {name: html for name, html in self.parts().items() if self._sent.get(name) != html}
        if parts or self._extra:
            message, self._extra = {"parts": parts, **self._extra}, {}
            self._sent |= parts
            with suppress(WebSocketClosedError):
                self.write_message(json.dumps(message)).add_done_callback(self._written)
                self._writing = True

    def _written(self, write: "asyncio.Future[None]") -> None:
        stale, self._writing, self._stale = self._stale, False, False
        if not write.cancelled() and not write.exception() and stale:
            self.refresh()

    async def on_message(self, text: str | bytes) -> None:
        try:
            number, message = _read(text)
        except ValueError:
            self.close(BAD_MESSAGE)
            return
        if self.ws_connection and not self.ws_connection.is_closing():
            with suppress(asyncio.CancelledError):  # the room is closing
                await self.act(message)
                self.refresh(done=number)


class PhonePage(Page):
    _phone: Phone | None = None
    _serial = ""

    @property
    def max_message_size(self) -> int:
        return guards.PHONE_BYTES

    def open(self, *args: str, **kwargs: str) -> None:
        super().open()
        asyncio.get_running_loop().call_later(GREETING, self._close_unless_known)

    def _close_unless_known(self) -> None:
        if self._phone is None:
            self.close()

    def parts(self) -> dict[str, str]:
        if self._phone is None:
            return {}
        if self._serial != self._phone.serial:
            if self._serial and self._phone.frames:
                self._extra["frames"] = self._phone.frames
            self._serial = self._extra["serial"] = self._phone.serial
        return self._phone.parts()

    async def act(self, message: Message) -> None:
        if self._phone is None:
            await self._greet(message)
        elif self.server.room.desks[self._phone.student].allowance.take():
            await self._phone.act(message)
        else:
            self.close(TOO_MUCH)

    async def _greet(self, message: Message) -> None:
        room, token = self.server.room, message.field("token")
        try:
            if (student := room.find(token)) is None:
                if message.act != "join":
                    raise Refused("")
                address = self.request.remote_ip or ""
                self.server.guesses.check(address, message.field("code"), room.register.code)
                student = room.enrol(message.field("name"), token)
            if message.act == "join":
                await room.save()
        except Refused as error:
            self.dismiss(str(error))
            return
        desk = room.desks[student]
        if not desk.allowance.take():
            self.close(TOO_MUCH)
        elif self in self.server.pages and room.find(token) == student:
            for oldest in desk.phones[: -guards.TABS_EACH + 1]:
                oldest.dismiss("This seat is open in another tab.", forget=False)
            self._phone, self._extra["joined"] = Phone(room, student), True
            desk.phones.append(self)
            desk.came = True

    def dismiss(self, why: str, forget: bool = True) -> None:
        """Send the page back to the door."""
        self._leave()
        with suppress(WebSocketClosedError):
            spawn(_quietly(self.write_message(json.dumps({"bye": why, "forget": forget}))))
        self.close()

    def _leave(self) -> None:
        if self._phone:
            desk, self._phone = self.server.room.desks[self._phone.student], None
            desk.phones.remove(self)
            desk.left = time.monotonic()

    def on_close(self) -> None:
        super().on_close()
        self._leave()


async def _quietly(write: "asyncio.Future[None]") -> None:
    with suppress(WebSocketClosedError):
        await write


class TeacherPage(Page):
    @property
    def max_message_size(self) -> int:
        return guards.TEACHER_BYTES

    def is_allowed(self) -> bool:
        return self.is_teacher()

    def parts(self) -> dict[str, str]:
        return teachers_parts(self.server.teacher)

    async def act(self, message: Message) -> None:
        await self.server.teacher.act(message)
        self.server.refresh_screens()


class ProjectorPage(Page):
    @property
    def max_message_size(self) -> int:
        return guards.PHONE_BYTES

    def is_allowed(self) -> bool:
        return same(self.get_query_argument("key", ""), self.server.room.register.projector)

    def parts(self) -> dict[str, str]:
        return projectors_parts(self.server.teacher)

    async def act(self, message: Message) -> None:
        self.close(BAD_MESSAGE)
