"""Pages of a room with no browser: they speak its messages over loopback."""

import asyncio
import json
import re
import secrets
import subprocess
import sys
from base64 import b64encode
from contextlib import suppress
from functools import partial, wraps
from html import unescape
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

from tornado.websocket import WebSocketClosedError, websocket_connect

PATIENCE = 60
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
LEGAL = re.compile(r'<button data-act="(move|narrow)" data-value="([^"]+)">')


def live(test):
    """Run a test that is a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def upload(name, content):
    return [name, b64encode(content).decode()]


def _heed(write):
    return write.cancelled() or write.exception()


class Page:
    def __init__(self, port, path):
        self.url = f"ws://127.0.0.1:{port}{path}"
        self.parts, self.heard, self.serial, self.count = {}, [], "", 0

    async def connect(self):
        self.closed, self.bye, self.done = False, None, -1
        self._news = asyncio.Event()
        receive = partial(self._receive, self._news)
        self.socket = await websocket_connect(self.url, on_message_callback=receive)
        return self

    def _receive(self, news, text):
        if news is not self._news:  # from an earlier connection
            return
        if text is None:
            self.closed = True
        else:
            self.heard.append(text)
            message = json.loads(text)
            self.parts |= message.get("parts", {})
            self.serial = message.get("serial", self.serial)
            self.done, self.bye = message.get("done", self.done), message.get("bye", self.bye)
        self._news.set()

    async def until(self, wanted):
        """Wait for some text, or for a function to be true."""
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        async with asyncio.timeout(PATIENCE):
            while not holds():
                if self.closed:
                    raise ConnectionError(self.bye)
                self._news.clear()
                await self._news.wait()

    def post(self, act, value="", serial=None, **form):
        self.count += 1
        form = {name: v if isinstance(v, list) else [str(v)] for name, v in form.items()}
        serial = self.serial if serial is None else serial
        message = {"id": self.count, "act": act, "value": value, "serial": serial, "form": form}
        with suppress(WebSocketClosedError):  # which `closed` will say
            self.socket.write_message(json.dumps(message)).add_done_callback(_heed)
        return self.count

    async def send(self, *args, **form):
        number = self.post(*args, **form)
        await self.until(lambda: self.done >= number or self.closed)

    async def drop(self):
        self.socket.close()
        await self.until(lambda: self.closed)

    @property
    def text(self):
        return words("".join(self.parts.values()))

    @property
    def notice(self):
        return words(self.parts["notice"])

    def serial_in(self, part):
        return re.search(r'data-serial="([^"]*)"', self.parts[part])[1]


class Student(Page):
    def __init__(self, port, name):
        super().__init__(port, "/socket")
        self.name, self.token = name, secrets.token_hex(24)

    async def join(self, code):
        await self.connect()
        await self.send("join", token=self.token, code=code, name=self.name)
        return self

    async def come_back(self):
        await self.connect()
        await self.send("hello", token=self.token)

    @property
    def choices(self):
        """The legal buttons, each an action and its value."""
        return [(act, unescape(value)) for act, value in LEGAL.findall(self.parts["moves"])]

    @property
    def finished(self):
        return "last game" in self.parts["next"]

    async def play_on(self, choose):
        """Press buttons until the table's last game is over."""
        while True:
            await self.until(lambda: self.finished or self.choices or "Next" in self.parts["next"])
            if self.finished:
                return
            assert not self.closed
            await self.send(*(choose(self.choices) if self.choices else ("next",)))


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


class Door:
    """What a room printed when it started."""

    def __init__(self, teacher_url, join_url):
        self.teacher_url, self.join_url = teacher_url, join_url
        self.port = urlsplit(teacher_url).port
        (self.token,) = parse_qs(urlsplit(teacher_url).query)["token"]
        (self.code,) = parse_qs(urlsplit(join_url).query)["code"]

    def get(self, path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, headers=headers)
        with connection.getresponse() as reply:
            found = reply.status, reply.read().decode("utf-8-sig")
        connection.close()
        return found

    def file(self, what):
        status, text = self.get(f"/teacher/file?token={self.token}&what={what}")
        assert status == 200, text
        return text

    async def seated(self, *places, **how):
        """A teacher, and a student in each of these places, such as "1 red"."""
        students = await self.students(*NAMES[: len(places)])
        teacher = await self.teacher()
        for number, place in enumerate(places):
            await teacher.send("place", str(number), place=place)
        await teacher.send("seat", **how)
        assert teacher.notice == "", teacher.notice
        for student in students:
            await student.until(lambda student=student: student.parts["moves"])
        return teacher, *students

    async def teacher(self):
        page = await Page(self.port, f"/teacher/socket?token={self.token}").connect()
        await page.until(lambda: page.parts)
        return page

    async def projector(self, teacher):
        key = re.search(r"key=(\w+)", teacher.parts["door"])[1]
        page = await Page(self.port, f"/projector/socket?key={key}").connect()
        await page.until(lambda: page.parts)
        return page

    async def students(self, *names):
        return [await Student(self.port, name).join(self.code) for name in names]


class Command(Door):
    """`rule-explorer room`, in a process of its own."""

    def __init__(self, game, folder, *flags):
        command = [sys.executable, "-m", "explorer", "room", game, "--no-browser", "--dir", folder]
        self.process = subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True)
        self.printed = ""
        while "Ctrl+C" not in self.printed and (line := self.process.stdout.readline()):
            self.printed += line
        super().__init__(*re.findall(r"(?m)^(?:Teacher|Join): (\S+)$", self.printed))

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
