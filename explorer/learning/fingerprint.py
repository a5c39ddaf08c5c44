"""Telling whether two games have the same rules: by their code, and by how they play."""

import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from enum import Enum, EnumType
from functools import cached_property, partial
from hashlib import sha256
from string import Formatter
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from explorer.components.component import Component
from explorer.engine import Game, Move
from explorer.engine.play.play_out import finish, play_out, seeded, until
from explorer.engine.play.position import Position
from explorer.engine.rules.card_lists import CardList
from explorer.engine.rules.card_rows import CardRow
from explorer.engine.rules.marks import declared
from explorer.engine.rules.settings import card_lists
from explorer.engine.rules.streams import stream
from explorer.text.spelling import ADDRESS, spelled
from explorer.text.wording import counted

GAMES, DECISIONS = 6, 150
RULES, COMPONENTS = ("explorer.games.", "explorer.examples."), "explorer.components."
LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})
METHODS = (FunctionType, property, cached_property, classmethod, staticmethod)
# These members of a game's class, like its measures, count only where a rule names them.
NO_RULES = {"bots", "board", "charts", "presets", "how_to_win", "headline", "suggestion", "secrets"}
NO_RULES |= {"title", "designer", "tags", "face_names", "score_name"}
SPELLING = (
    2  # raise it if the same code comes to be spelled otherwise, as the two can't be compared
)
PROMPT_READERS = {"prompt", "marks", "umpire"}  # names by which a rule could reach a prompt's words
UNREAD = {"__module__", "__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl"}


class Fingerprint(NamedTuple):
    """`code` can be compared only under one version of `python`. `play` is the same under any."""

    id: str
    options: dict[str, str]
    python: str
    code: str
    play: str


def fingerprint(game: Game[Any]) -> Fingerprint:
    options = {name: _plain(value) for name, value in asdict(game.options).items()}
    for name, cards in card_lists(game.options).items():
        cells = ((card, *cell) for card, row in cards.items() for cell in vars(row).items())
        options |= {f"{name}.{card}.{column}": str(value) for card, column, value in cells}
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    python = f"{sys.implementation.name} {version}, spelling {SPELLING}"
    code = _digest(Code(game).of((type(game), *_what_prompts_tell(game))))
    played = vars(game).setdefault("<played>", {})
    if code not in played:  # kept under a name that no author's can clash with
        played[code] = _digest(_play(game))
    return Fingerprint(game.id, options, python, code, played[code])


def _prompts(game: Game[Any] | None) -> dict[str, str]:
    marked = declared(type(game)).items()
    return {name: marks["decision"][0] for name, marks in marked if "decision" in marks}


def _what_prompts_tell(game: Game[Any]) -> Iterator[tuple[Any, ...]]:
    """A prompt is evidence of hidden things: by the values in it, and by being unlike another."""
    prompts = _prompts(game)
    for name, prompt in sorted(prompts.items()):
        try:
            gaps = tuple(part[1:] for part in Formatter().parse(prompt) if part[1] is not None)
        except ValueError:  # a stray brace
            gaps = ((prompt, None, None),)
        yield name, gaps, min(other for other in prompts if prompts[other] == prompt)


def _plain(value: Any) -> str:
    if isinstance(value, CardList):
        return f"{counted(len(value), 'card')} #{value.digest}"
    return str(value) if isinstance(value, int | str | None) else _digest(Code().of(value))


def _digest(words: Iterator[str]) -> str:
    return sha256("\n".join(words).encode(errors="replace")).hexdigest()[:32]


def _play(game: Game[Any]) -> Iterator[str]:
    """The legal moves and the scores along a few random games."""
    for seed in range(GAMES):
        rng, end = stream(seed, "fingerprint"), game.opening()
        seen: list[str] = []

        def choose(position: Position, seen: list[str] = seen, pick: Any = rng.choice) -> Move:
            legal = sorted(position.legal())
            seen.append(f"{position.actor} {legal} {position.scores()}")
            move: Move = pick(legal)
            return move

        with suppress(Exception):  # learning reports a fault
            finish(play_out(end, until(DECISIONS, choose), seeded(seed)))
        yield from seen
        yield f"{end.scores()} {end.outcome and sorted(end.outcome.winners)}"


class Code:
    """Spells out a class with all the code and data that it reaches, but for libraries'.

    Comments, line numbers and file names are no part of it. Nor are the prompts, where no rule
    reads them.
    """

    def __init__(self, game: Game[Any] | None = None) -> None:
        self._prompts = _prompts(game)
        # A class's own card lists count among the options, by the values that are played with.
        lists = card_lists(type(game).options).values() if game else ()
        self._met: dict[int, Any] = {id(cards): cards for cards in lists}
        packages = {cls.__module__.partition(".")[0] for cls in type(game).__mro__}
        members = (pair for cls in type(game).__mro__ for pair in sorted(vars(cls).items()))
        self._aside = [pair for pair in members if _is_no_rule(*pair)]
        self._packages = packages - {"explorer", "builtins", "typing"}

    def _is_own(self, module: str | None) -> bool:
        top = (module or "").partition(".")[0]
        if top == "explorer":
            return (module or "").startswith(RULES)
        if top in self._packages or top not in sys.modules:
            return True
        return not (getattr(sys.modules[top], "__file__", None) or LIBRARIES[0]).startswith(
            LIBRARIES
        )

    def of(self, value: Any) -> Iterator[str]:
        if isinstance(value, str | int | float | bytes | None | range):
            yield repr(value)
        elif isinstance(value, set | frozenset):
            yield spelled(value)
        elif isinstance(value, tuple):
            yield "("
            for item in value:
                yield from self.of(item)
        elif id(value) in self._met:
            yield "again"
        else:
            self._met[id(value)] = value
            for part in self._parts(value):
                yield from self.of(part)

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, list):
            return [len(value), *value]
        if isinstance(value, CardList):
            return [value.digest]
        if isinstance(value, CardRow):
            return list(vars(value).items())
        if isinstance(value, Mapping):
            return [len(value), *value.items()]
        if isinstance(value, CodeType):
            return [value.co_code, value.co_names, value.co_consts]
        if isinstance(value, Enum):
            return [type(value), value.name]
        if isinstance(value, EnumType):  # the rest of it is Python's, and differs by process
            methods = [p for p in sorted(vars(value).items()) if isinstance(p[1], METHODS)]
            members: Mapping[str, Enum] = value.__members__
            return [value.__name__, *((n, each.value) for n, each in members.items()), *methods]
        if isinstance(value, type):
            if not self._is_own(value.__module__):
                return [value.__name__, *value.__bases__]
            own = sorted(vars(value).items())
            kept = [(n, v) for n, v in own if n not in UNREAD and not _is_generated(n, v)]
            if issubclass(value, Game):
                kept = [pair for pair in kept if not _is_no_rule(*pair)]
            return [value.__name__, *value.__bases__, *(p for p in kept if not _is_memo(*p))]
        if isinstance(value, FunctionType):
            return self._function(value) if self._is_own(value.__module__) else [value.__name__]
        if isinstance(value, MethodType | staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, property | cached_property):
            return [value.fget if isinstance(value, property) else value.func]
        if isinstance(value, partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, ModuleType):
            return [value.__name__]
        if hasattr(value, "__wrapped__"):
            return [value.__wrapped__]
        if hasattr(value, "to_csv") or hasattr(value, "tolist"):
            return [value.to_csv() if hasattr(value, "to_csv") else value.tolist()]
        module = type(value).__module__
        if (self._is_own(module) or module.startswith(COMPONENTS)) and hasattr(value, "__dict__"):
            # A component counts by its settings, since an upgrade may change its code and words.
            worded = ["marks"] * isinstance(value, Component)
            if worded and module.startswith(COMPONENTS):
                worded.append("prompt")
            own = [pair for pair in sorted(vars(value).items()) if pair[0] not in worded]
            return [type(value), *(pair for pair in own if not _is_memo(*pair))]
        return [type(value).__name__, ADDRESS.sub("", repr(value))]

    def _function(self, function: FunctionType) -> list[Any]:
        names, scope = sorted(_names(function.__code__)), function.__globals__
        read = [(name, scope[name]) for name in names if name in scope]
        for _, module in list(read):
            if isinstance(module, ModuleType) and self._is_own(module.__name__):
                read += [(name, vars(module)[name]) for name in names if name in vars(module)]
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # an empty cell
                read.append((name, cell.cell_contents))
        read += [pair for pair in self._aside if pair[0] in names]
        if PROMPT_READERS.intersection(names):
            read += sorted(self._prompts.items())
        given = sorted(vars(function).items())
        marks = [(n, _without_prompt(each) if n == "marks" else each) for n, each in given]
        code, told = function.__code__, function.__doc__
        # A docstring is the first constant, and its words change no rule.
        constants = code.co_consts[bool(told) and code.co_consts[:1] == (told,) :]
        own = code.co_code, code.co_names, constants, function.__defaults__, function.__kwdefaults__
        return [*own, *marks, *(pair for pair in read if not _is_memo(*pair))]


def _names(code: CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*map(_names, inner))


def _without_prompt(marks: Any) -> Any:
    is_decision = isinstance(marks, dict) and "decision" in marks
    return marks | {"decision": marks["decision"][1:]} if is_decision else marks


def _is_generated(name: str, value: Any) -> bool:
    """What Python adds to a class, such as its annotations. Its methods are the author's."""
    return name.startswith("__") and not isinstance(value, FunctionType)


def _is_no_rule(name: str, value: Any) -> bool:
    marks = getattr(value, "marks", None)
    return name in NO_RULES or (isinstance(marks, dict) and marks.keys() == {"measure"})


def _is_memo(name: str, value: Any) -> bool:
    """A store that fills as games are played, and so is no part of the rules."""
    private = name.startswith("_") and not name.isupper()
    return isinstance(value, dict | list | set) and (
        private or "cache" in name.lower() or "memo" in name.lower()
    )
