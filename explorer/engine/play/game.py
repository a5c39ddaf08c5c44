"""The class that an author subclasses to write a game."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from time import time
from typing import Any, ClassVar, Generic

from explorer.drawing import Scene
from explorer.engine.narration.events import narrate
from explorer.engine.play.position import Position
from explorer.engine.play.sample_games import refuse_lost_columns
from explorer.engine.play.table_position import TablePosition
from explorer.engine.play.timeline import Timeline
from explorer.engine.play.usual_board import usual_board
from explorer.engine.play.view import View
from explorer.engine.rules.class_body import ENGINE_NAMES, gather_options, refuse_clashes
from explorer.engine.rules.dice import holds_faces
from explorer.engine.rules.marks import ORIGINS, Rule, declared
from explorer.engine.rules.moves import Move
from explorer.engine.rules.named_functions import by_name, hold_to_form
from explorer.engine.rules.options import Options, make_options
from explorer.engine.rules.scores import by_seat
from explorer.engine.rules.settings import changed_settings, with_cells_filled
from explorer.engine.rules.state import S
from explorer.engine.rules.umpire import Umpire
from explorer.engine.table.seats import MAX_PLAYERS
from explorer.text.wording import unknown

Bot = Callable[[View[Any], Random], str]
ODDS = ("inferred", "told")
TURN_LIMIT = Rule(
    "A game that reaches {turn_limit} decisions stops unfinished: nobody wins, and it is no draw.",
    id="turn-limit",
)


class Game(Generic[S]):
    """A game's rules under one choice of options: `Pig(goal=50)`, `Boss(preset="published")`."""

    id: ClassVar[str] = ""
    title: ClassVar[str] = ""
    designer: ClassVar[str] = ""
    version: ClassVar[int] = 1  # raise it when a change of rules can break old records
    score_name: ClassVar[str] = "points"
    face_names: ClassVar[Mapping[str, str]] = {}  # as the odds write them, such as "K♥" for "KH"
    tags: ClassVar[tuple[str, ...]] = ()  # its goals, such as "collect", and its kinds of play
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    options: Options = Options()  # on the class, the defaults

    _origin: ClassVar[str] = "house"  # of the rules in one class's own body
    _odds: ClassVar[str] = "inferred"  # never inherited, since a variant may tell more
    _Options: ClassVar[type[Options]]  # made for the options in a class's body
    __made_at__: ClassVar[float]  # to tell whether its file was saved since

    def __init_subclass__(cls, origin: str = "house", odds: str = "inferred") -> None:
        if origin not in ORIGINS:
            raise unknown("origin", origin, ORIGINS)
        if odds not in ODDS:
            raise unknown("source of odds", odds, ODDS)
        cls._origin, cls._odds, cls.__made_at__ = origin, odds, time()
        tags: Any = cls.tags
        if isinstance(tags, str | list):
            cls.tags = tuple(map(str.strip, tags.split(",") if isinstance(tags, str) else tags))
        refuse_clashes(cls, Game)
        gather_options(cls, Game)
        hold_to_form(cls)
        if "id" not in vars(cls):
            cls.id = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()
        if "title" not in vars(cls):
            cls.title = cls.id.replace("-", " ").capitalize()
        for name in declared(cls):
            if name in ENGINE_NAMES:
                raise TypeError(
                    f"{cls.__name__}.{name} is the engine's. Give the method another name. "
                    f"@rule(id={name!r}) keeps this one in the rulebook."
                )

    def __init__(self, preset: str | None = None, **options: Any) -> None:
        if preset is not None and not (isinstance(preset, str) and preset in self.presets):
            raise unknown(f"preset of {self.id}", preset, self.presets)
        defaults = type(self).options
        chosen = self.presets[preset] if preset else {}
        self.options = make_options(type(defaults), vars(defaults), chosen, options)
        self.players = self.options.players
        if not 1 <= self.players <= MAX_PLAYERS:
            raise ValueError(f"A game has 1 to {MAX_PLAYERS} players, not {self.players}.")
        refuse_lost_columns(self, defaults)

    def __getstate__(self) -> dict[str, Any]:
        return {"options": self.options, "players": self.players}  # the rest is cached

    def __repr__(self) -> str:
        settings = changed_settings(self.options, type(self).options)
        changed = "".join(f", {name}={value!r}" for name, value in settings.items())
        return f"<{self.title}{changed}>"

    # What an author writes

    def setup(self) -> S:
        """Make the state, add the zones and queue the first steps."""
        raise NotImplementedError(f"{type(self).__name__} needs a setup() that returns its state.")

    def scores(self, s: S) -> Sequence[float] | Mapping[int, float]:
        """Each seat's public score. By default `s.scores` by seat, or else 1 for a winner."""
        own = getattr(s, "scores", None)
        if own is not None and (kept := by_seat(own, self.players)):
            return kept
        return _wins(s._outcome.winners if s._outcome else None, self.players)

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        """The seats that win together. By default everyone plays alone."""
        return [(seat,) for seat in range(self.players)]

    @property
    def contests(self) -> Sequence[Sequence[int]]:
        """The groups of seats that each have a winner. By default the whole table."""
        return [tuple(range(self.players))]

    def round_of(self, s: S) -> int | None:
        """The round to mark on score curves, if the game has rounds."""
        return None

    def headline(self, s: S) -> str:
        """A few words on where the game stands."""
        return f"round {number}" if (number := self.round_of(s)) else ""

    def read_move(self, s: S, text: str) -> Move | None:
        """Read typed text that is no candidate's exact notation, so that rules can judge it.

        None leaves it to the engine. A ValueError refuses it with that message.
        """
        return None

    def board(self, view: View[S]) -> Scene:
        """Draw a view: `draw` in board.py beside rules.py, or else the zones and the fields."""
        scene: Scene = self._beside("board", "draw", _usual_board)(view)
        return scene

    def bots(self) -> Mapping[str, Bot]:
        """Rule-of-thumb bots by name, the best first: `BOTS` in bots.py beside rules.py."""
        return by_name(self._beside("bots", "BOTS", {}), "bots", "BOTS in bots.py")

    def charts(self) -> Mapping[str, Callable[..., Any]]:
        """The game's own charts by title: `CHARTS` in charts.py beside rules.py."""
        return by_name(self._beside("charts", "CHARTS", {}), "charts", "CHARTS in charts.py")

    def suggestion(self, view: View[S]) -> str | None:
        """A default for a routine choice, offered as one click: `suggest` in bots.py."""
        move: str | None = self._beside("bots", "suggest", lambda view: None)(view)
        return move

    def secrets(self, view: View[S]) -> Sequence[str]:
        """The zones whose odds are worth plotting. By default, all with a face-down card."""
        zones = view.public().zones
        shown = (zone for zone in zones if not holds_faces(zone))
        return [zone for zone in shown if any(not card.public for card in zones[zone])]

    def _other_bot(self, name: str) -> Bot | None:
        """A bot that the engine can't make, such as "learned". `explorer.Game` finds those."""
        return None

    def _beside(self, module: str, name: str, default: Any) -> Any:
        for cls in type(self).__mro__:
            package, _, last = cls.__module__.rpartition(".")
            if package and last == "rules" and find_spec(f"{package}.{module}"):
                return getattr(import_module(f"{package}.{module}"), name, default)
        return default

    # What the engine derives

    @property
    def about(self) -> str:
        """The first paragraph of the class's docstring."""
        own = (vars(cls).get("__doc__") for cls in type(self).__mro__ if issubclass(cls, Game))
        text = next((doc for doc in own if doc and doc != Game.__doc__), "")
        return " ".join(inspect.cleandoc(text).split("\n\n")[0].split())

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        """The rulebook, with this game's option values filled in."""
        values = asdict(self.options)

        def filled(text: str) -> str:
            text = with_cells_filled(text, self.options)
            field = r"\{(\w+)(:# [\w ]+)?\}"
            return re.sub(
                field, lambda m: narrate(m[0], values, 0) if m[1] in values else m[0], text
            )

        found = []
        for name, marks in declared(type(self)).items():
            if "rule" in marks:  # a component's may rest on what `setup` asks of it
                as_set_up = getattr(getattr(self, name), "_as_set_up", None)
                found.append(as_set_up(marks["rule"]) if as_set_up else marks["rule"])
        rules = []
        for rule in (*found, TURN_LIMIT):
            ruling = rule.ruling or (rule.text if rule.origin == "house" else None)
            rules.append(replace(rule, text=filled(rule.text), ruling=ruling and filled(ruling)))
        return tuple(rules)

    @cached_property
    def umpire(self) -> Umpire:
        return Umpire(self)

    def opening(self) -> Position:
        """The position before anything is dealt."""
        return TablePosition(self)

    def start(
        self,
        seed: int | None = None,
        *,
        deal: Mapping[str, Sequence[str]] | None = None,
        chance: str = "auto",
    ) -> Timeline:
        """Begin a game. `deal` stacks the first deal; `chance="manual"` stops at chance too."""
        return Timeline(self, seed, deal=deal, chance=chance)


def _usual_board(view: View[Any]) -> Scene:
    return usual_board(view, scored=type(view.game).scores is not Game.scores)


@lru_cache(maxsize=1024)
def _wins(winners: frozenset[int] | None, players: int) -> tuple[int, ...]:
    return tuple(int(seat in (winners or ())) for seat in range(players))
