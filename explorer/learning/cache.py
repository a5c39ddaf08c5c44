"""The bots that the name "learned" stands for: one for each set of rules and options."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from explorer.engine import Game
from explorer.learning.bot import CANCELLED, LearnedBot
from explorer.learning.files import FORMAT, bot_from
from explorer.learning.fingerprint import fingerprint
from explorer.system.autosave import KEPT, saves
from explorer.system.folders import data_folder

KIND = "bots"
IN_MEMORY = 16
_held: dict[Path, LearnedBot] = {}  # so that a folder that can't be written costs no second run


def _path(game: Game[Any]) -> Path:
    key = sha256(json.dumps([FORMAT, fingerprint(game)]).encode()).hexdigest()[:32]
    return data_folder() / KIND / f"{key}.json"


def cached(game: Game[Any]) -> LearnedBot | None:
    path = _path(game)
    if path not in _held:
        with suppress(OSError, ValueError, RecursionError):  # a damaged file is learned afresh
            _hold(path, bot_from(json.loads(path.read_bytes()), game))
    return _held.get(path)


def keep(bot: LearnedBot) -> None:
    """Keep a bot of the default budget and seed, unless its learning was cut short."""
    if bot.status == CANCELLED:
        return
    _hold(path := _path(bot.game), bot)
    with suppress(OSError, ValueError):
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
        path.parent.mkdir(0o700, exist_ok=True)
        bot.save(path)
        for old in saves(KIND)[KEPT:]:
            old.path.unlink()


def _hold(path: Path, bot: LearnedBot) -> None:
    if len(_held) >= IN_MEMORY:
        _held.clear()
    _held[path] = bot
