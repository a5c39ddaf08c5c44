"""What the room accepts from the network: how much, how fast, and under which names."""

import ipaddress
import secrets
import socket
import time
import unicodedata
from contextlib import suppress
from hashlib import sha256

from explorer.text.wording import plain

MOST_STUDENTS, MOST_CONNECTIONS, TABS_EACH = 500, 2000, 4
PHONE_BYTES, TEACHER_BYTES = 8 * 2**10, 8 * 2**20  # of one message
LONGEST_NAME, LONGEST_ANSWER = 24, 500
SHORTEST_TOKEN = 32
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 5  # no vowels, so that it spells no word
JOINERS = "\u200c\u200d"  # invisible, but part of some scripts' spelling


class Refused(ValueError):
    """The only error whose text may go to a phone. A game's own could name a hidden card."""


class Allowance:
    """Up to `most` at once, and then `each_second` more."""

    def __init__(self, most: float, each_second: float) -> None:
        self._most, self._rate = most, each_second
        self._left, self._at = most, time.monotonic()

    @property
    def spent(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        return self._left < 1

    def take(self) -> bool:
        if self.spent:
            return False
        self._left -= 1
        return True


class Guesses:
    """Wrong codes, counted for each address and for all together."""

    def __init__(self) -> None:
        self._all, self._each = Allowance(200, 1), dict[str, Allowance]()

    def check(self, address: str, given: str, code: str) -> None:
        """Past the limit even the right code is refused, or guessing could go on."""
        if self._all.spent or (address in self._each and self._each[address].spent):
            raise Refused("Too many wrong codes. Wait a few seconds, and try again.")
        if not same(plain(given).replace(" ", "").upper(), code):
            self._all.take()
            self._each.setdefault(address, Allowance(10, 1 / 6)).take()
            raise Refused("That is not this room's code. It is on the projector.")


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_token() -> str:
    return secrets.token_hex(24)


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(digest(given), digest(secret))


def one_line(text: str) -> str:
    """Without control characters, or marks that turn the text around it."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if unicodedata.category(c)[0] != "C" or c in JOINERS).strip()


def checked_name(text: str) -> str:
    name = one_line(text)
    if not name.strip(f"{JOINERS} ") or len(name) > LONGEST_NAME:
        raise Refused(f"Give a name of 1 to {LONGEST_NAME} letters.")
    return name


def is_our_host(name: str) -> bool:
    """Whether a request names this machine. Another site's name could be pointed here."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name.strip("[]")))
    own = socket.gethostname().lower()
    return name in ("localhost", own, f"{own}.local")


def is_loopback(address: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(address).is_loopback
    return False
