"""Hosting a real Intro Quiz."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any
from warnings import warn

from explorer.formats.text import read_text
from explorer.games.intro_quiz.host.quiz import Quiz
from explorer.games.intro_quiz.host.record import MAX_BYTES, parse_record
from explorer.games.intro_quiz.options import TIMINGS
from explorer.text.wording import unknown

if TYPE_CHECKING:
    from explorer.games.intro_quiz.host.panel import HostPanel


def _start(
    songs: str | PathLike[str] | None,
    players: Iterable[str],
    preset: str | None,
    encoding: str | None,
    options: dict[str, Any],
) -> tuple[Quiz, list[str]]:
    if preset is not None and preset not in TIMINGS:
        raise unknown("preset of a hosted quiz", preset, TIMINGS)
    if isinstance(players, str | int):
        raise ValueError('Give the players as a list of names, such as ["Aoi", "Ren"].')
    quiz = Quiz()
    if options := {**TIMINGS.get(preset or "", {}), **options}:
        quiz.configure(**options)
    warnings = [] if songs is None else quiz.load(songs, encoding=encoding)
    for player in players:
        quiz.join(player)
    return quiz, warnings


def new_quiz(
    songs: str | PathLike[str] | None = None,
    players: Iterable[str] = (),
    preset: str | None = None,
    *,
    encoding: str | None = None,
    **options: Any,
) -> Quiz:
    """A scorekeeper for a real quiz. `songs` is the question list: a file, or pasted text."""
    quiz, warnings = _start(songs, players, preset, encoding, options)
    for warning in warnings:
        warn(warning, stacklevel=2)
    return quiz


def read_quiz(path: str | PathLike[str]) -> Quiz:
    """Open a quiz that a host saved."""
    return Quiz(*parse_record(read_text(path, MAX_BYTES), str(path)))


def host_quiz(
    songs: str | PathLike[str] | Quiz | None = None,
    players: Iterable[str] = (),
    preset: str | None = None,
    *,
    encoding: str | None = None,
    **options: Any,
) -> "HostPanel":
    """The host's panel, on a new quiz or on one from `new_quiz` or `read_quiz`."""
    from explorer.games.intro_quiz.host.panel import HostPanel

    if not isinstance(songs, Quiz):
        return HostPanel(*_start(songs, players, preset, encoding, options))
    if players or preset or options:
        raise ValueError("A quiz already has its players and options. Pass it alone.")
    return HostPanel(songs, [])
