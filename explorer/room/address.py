"""Where the room listens, and the address that phones are given."""

import errno
import ipaddress
import socket
from collections.abc import Callable
from functools import lru_cache

import psutil
import segno
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from explorer.room.register import Register
from explorer.text.wording import unknown

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
FIRST_PORT, PORTS_TRIED = 8600, 100
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "tun", "utun", "wg")
OPEN = (
    "The room is OPEN TO THE NETWORK: anyone who can reach this machine and has the code can join. "
    "Its traffic is not encrypted."
)
NO_NETWORK = " But this machine is on no network: join the class's Wi-Fi, and open the room again."
PRIVATE = "The room listens on 127.0.0.1 alone, so no phone can reach it yet."


def network_addresses() -> list[str]:
    """This machine's own addresses, the likeliest first. Nothing is sent to find them."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ip.is_link_local, not ip.is_private, str(ip))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := ipaddress.ip_address(entry.address)).is_loopback
    ]
    return [address for *_, address in sorted(found)]


@lru_cache(maxsize=4)
def qr_svg(text: str) -> str:
    return segno.make_qr(text, error="m").svg_inline(omitsize=True, light="#fff", border=3)


class Address:
    """`serve` makes a server for the room's pages."""

    def __init__(
        self, register: Register, serve: Callable[[], HTTPServer], wanted: int | None = None
    ) -> None:
        self._register, self._serve, self._wanted = register, serve, wanted
        self.is_open, self.host, self.hosts = False, LOOPBACK, list[str]()
        self.port = 0
        self._servers: list[HTTPServer] = []

    def _bound(self, host: str) -> list[socket.socket]:
        """By default the port of last time, at which the phones are knocking."""
        fixed = self.port or self._wanted
        usual = range(FIRST_PORT, FIRST_PORT + PORTS_TRIED)
        for port in [fixed] if fixed is not None else filter(None, [self._register.port, *usual]):
            try:
                return bind_sockets(port, host, socket.AF_INET, backlog=1024)
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        raise OSError(f"Port {fixed or FIRST_PORT} is not free. Choose another with --port.")

    def _start(self, open: bool) -> None:
        sockets = self._bound(EVERY_NETWORK if open else LOOPBACK)
        self._servers.append(self._serve())
        self._servers[-1].add_sockets(sockets)
        self.port = self._register.port = sockets[0].getsockname()[1]

    def listen(self, open: bool) -> None:
        """Start, or change where. Pages that are connected stay so."""
        hosts = network_addresses() if open else []
        for server in self._servers:
            server.stop()
        try:
            self._start(open)
        except OSError:
            if self.port:
                self._start(self.is_open)
            raise
        self.is_open, self.hosts, self.host = open, hosts, next(iter(hosts), LOOPBACK)

    async def close(self) -> None:
        for server in self._servers:
            server.stop()
            await server.close_all_connections()

    def choose(self, host: str) -> None:
        if host not in self.hosts:
            raise unknown("address", host, self.hosts)
        self.host = host

    @property
    def local(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def teacher_url(self) -> str:
        return f"{self.local}/teacher?token={self._register.teacher}"

    @property
    def join_url(self) -> str:
        return f"http://{self.host}:{self.port}/?code={self._register.code}"

    @property
    def qr_svg(self) -> str:
        return qr_svg(self.join_url)

    @property
    def warning(self) -> str:
        return OPEN + NO_NETWORK * (not self.hosts) if self.is_open else PRIVATE
