"""The room's pages and downloads. Each has a fixed address, and none takes a path."""

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler

from explorer.room import downloads, polls
from explorer.room.guards import is_our_host, same
from explorer.room.screens import teachers_page
from explorer.ui.kit.templates import render, static

if TYPE_CHECKING:
    from explorer.room.server import Server

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws://{host}; frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; "
    "form-action 'none'"
)
ASSETS = {"js": ("text/javascript", "room.js"), "css": ("text/css", "offline.css", "room.css")}
REASONS = {
    403: "This page needs the address that the room printed when it started.",
    404: "There is no such page.",
}


class Guarded(RequestHandler):
    def initialize(self, server: "Server") -> None:
        self.server = server

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        if not is_our_host(self.request.host_name) or not self.is_allowed():
            raise HTTPError(403)
        self.set_header("Content-Security-Policy", POLICY.format(host=self.request.host))

    def is_allowed(self) -> bool:
        return True

    @property
    def cookie(self) -> str:
        return f"teacher-{self.server.room.register.id}"

    def is_teacher(self) -> bool:
        given = self.get_query_argument("token", None)
        given = self.get_cookie(self.cookie) if given is None else given
        return same(given or "", self.server.room.register.teacher)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.say(REASONS.get(status_code, "The room could not do that."))

    def say(self, text: str) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(text.encode(errors="replace"))

    def page(self, kind: str, title: str, body: str) -> None:
        room = self.server.room.register.id
        self.finish(render("room/page", kind=kind, title=title, body=Markup(body), room=room))


class Missing(Guarded):
    def prepare(self) -> None:
        raise HTTPError(404)


@cache
def _asset(kind: str) -> str:
    return "\n".join(map(static, ASSETS[kind][1:]))


class Asset(Guarded):
    def get(self, kind: str) -> None:
        self.set_header("Content-Type", f"{ASSETS[kind][0]}; charset=utf-8")
        self.finish(_asset(kind))


class Door(Guarded):
    """It is the same whatever code is in the address, so it tests no guess."""

    def get(self) -> None:
        self.page("phone", "Class room", render("room/phone"))


class Desk(Guarded):
    def is_allowed(self) -> bool:
        return self.is_teacher()

    def get(self) -> None:
        # With this, the page takes the token out of the address bar, which a class may see.
        token = self.server.room.register.teacher
        self.set_cookie(self.cookie, token, path="/teacher", httponly=True, samesite="Lax")
        title = f"{self.server.room.game.title}: the teacher's page"
        self.page("teacher", title, teachers_page(self.server.teacher))


class Projector(Guarded):
    def is_allowed(self) -> bool:
        return same(self.get_query_argument("key", ""), self.server.room.register.projector)

    def get(self) -> None:
        self.page("projector", "Class room", render("room/projector", part="page"))


class Download(Desk):
    async def get(self) -> None:  # type: ignore[override]
        query = {name: self.get_query_argument(name) for name in self.request.query_arguments}
        try:
            name, content = await downloads.made(self.server.teacher, query)
        except (ValueError, OSError) as error:
            self.set_status(404)
            self.say(str(error))
            return
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        if "save" in query or not name.endswith(".html"):
            self.set_header("Content-Type", "application/octet-stream")
            self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        self.finish(content)


class Projected(Download):
    """The one page that the teacher has put on the projector."""

    def is_allowed(self) -> bool:
        what, teacher = self.get_query_argument("what", ""), self.server.teacher
        shown = what == teacher.showing and what in ("population", "debrief")
        return shown and same(self.get_query_argument("key", ""), teacher.room.register.projector)


class Polls(Guarded):
    """For a lesson in another process. It takes the token in a header, and never the cookie."""

    def is_allowed(self) -> bool:
        given = self.request.headers.get("Authorization", "").removeprefix("Bearer ")
        return same(given, self.server.room.register.teacher)

    async def post(self) -> None:
        teacher, room, address = self.server.teacher, self.server.room, self.server.address
        try:
            order = json.loads(self.request.body)
            if order.get("open") and not address.is_open:
                address.listen(open=True)
            number = teacher.ask(order["ask"]) if "ask" in order else order["poll"]
            poll = room.register.polls[number]
            if "close" in order and poll.stage != polls.PUT_AWAY:
                poll.result = str(order["close"])[: polls.LONGEST_TEXT]
                poll.stage = polls.RESULT if poll.result else polls.CLOSED
            if order.keys() != {"poll"}:
                await room.save()
                room.refresh()
        except (ValueError, OSError, LookupError, TypeError, AttributeError) as error:
            self.set_status(400)
            self.say(str(error))
            return
        about = {"poll": number, "code": room.register.code, "join_url": address.join_url}
        about |= {"is_open": address.is_open, "present": sum(map(room.is_here, room.members))}
        self.finish(about | {"answers": sorted(poll.answers.values(), key=str)})
