"""An OpenSpiel game as a `Game`: its class, its options and its few rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import cache, cached_property
from typing import Any, ClassVar

from explorer.adapters.openspiel import facts, parameters, trial
from explorer.adapters.openspiel.board import draw, odds_chart
from explorer.adapters.openspiel.position import SpielPosition
from explorer.adapters.openspiel.sights import SIGHTS
from explorer.drawing import Scene
from explorer.engine import Rule, Timeline, View
from explorer.engine.play.position import NotOffered, Position
from explorer.playtester import Game
from explorer.system.optional_packages import require
from explorer.text.wording import listed, nearest, quoted

PREFIX = "openspiel:"
ABOUT = (
    "{title}, as OpenSpiel plays it. OpenSpiel gives no rule's text, no picture and no reason "
    "why a move is illegal, so the rules here only say how its game is shown."
)
MOVES = Rule("The legal moves, the odds of chance and what follows are OpenSpiel's.", "source")
SIGHT = Rule(
    "A seat sees its own moves, and the observation and information state that OpenSpiel gives it.",
    "source",
    "Whose turn it is and the number of steps are public. What chance draws is hidden. {moves}",
)
RESULT = Rule(
    "The scores are OpenSpiel's returns.",
    "source",
    "The highest return wins, and equal returns all round are a draw. Alone or as one team, "
    "a return above 0 wins.",
)


def _pyspiel() -> Any:
    return require("pyspiel", "openspiel", "An OpenSpiel game")


class SpielGame(Game[Any]):
    """One is made for each of OpenSpiel's games, by `game_class`."""

    designer = "OpenSpiel's authors, after the game's own designer"
    lowest_wins = False
    kind: ClassVar[Any]  # OpenSpiel's GameType
    name: ClassVar[str]
    hides: ClassVar[bool]
    secret_moves: ClassVar[bool]
    seeded: ClassVar[bool]  # it draws from a generator of its own, and lists no outcomes
    scored_at_the_end: ClassVar[bool]
    one_team: ClassVar[bool]

    def __init__(self, preset: str | None = None, **options: Any) -> None:
        super().__init__(preset, **options)
        if not self.parameters:
            return
        fault = trial.fault(self.name, tuple(self.parameters.items()))
        if not fault and self.spiel.num_players() != self.players:
            fault = f"it then has {self.spiel.num_players()} players"
        if fault:
            given = listed(f"{name}={quoted(value)}" for name, value in self.parameters.items())
            raise ValueError(f"OpenSpiel can't play {self.name} with {given}: {fault}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.id, asdict(self.options))

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return parameters.changed(self.kind, self.options, type(self).options)

    @cached_property
    def spiel(self) -> Any:
        """OpenSpiel's own game object."""
        return _pyspiel().load_game(self.name, self.parameters)

    def first_state(self, seed: int) -> Any:
        """The start of a game that has its own generator."""
        given = self.parameters | {parameters.SEED: seed}
        return _pyspiel().load_game(self.name, given).new_initial_state()

    @cached_property
    def _onlooker(self) -> Any:
        pyspiel = _pyspiel()
        public = pyspiel.IIGObservationType(
            public_info=True, perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
        )
        observer = self.spiel.make_observer(public, {})
        onlooker = observer and pyspiel._Observation(self.spiel, observer)
        return onlooker if onlooker and onlooker.has_string() else None

    def public_text(self, state: Any) -> str:
        """What everyone sees, in the few games that say."""
        return str(self._onlooker.string_from(state, 0)) if self._onlooker else ""

    def opening(self) -> Position:
        return SpielPosition(self)

    def start(
        self,
        seed: int | None = None,
        *,
        deal: Mapping[str, Sequence[str]] | None = None,
        chance: str = "auto",
    ) -> Timeline:
        if deal is not None:
            raise NotOffered(
                'An OpenSpiel game has no deck to stack. With chance="manual" you choose each draw.'
            )
        return super().start(seed, chance=chance)

    @property
    def sides(self) -> Sequence[Sequence[int]]:
        if self.name in facts.PARTNERSHIPS:
            return [(0, 2), (1, 3)]
        return [tuple(range(self.players))] if self.one_team else super().sides

    def board(self, view: View[Any]) -> Scene:
        return draw(view)

    def charts(self) -> Mapping[str, Callable[..., Any]]:
        return {"Zones and faces": odds_chart}

    def secrets(self, view: View[Any]) -> Sequence[str]:
        """The hidden steps, for as long as every seat's odds of them can be counted."""
        position = view.imagine({})
        try:
            for seat in range(self.players) if self.hides else ():
                position.known_to(seat).belief()
        except NotOffered:
            return []
        return [zone for zone in view.zones if zone not in SIGHTS]


def _unpickled(name: str, options: dict[str, Any]) -> SpielGame:
    """Its options were tried when it was made."""
    game: SpielGame = object.__new__(game_class(name))
    Game.__init__(game, **options)
    return game


def _kinds() -> dict[str, Any]:
    return {kind.short_name: kind for kind in _pyspiel().registered_games()}


def turn_based() -> list[str]:
    """The ids of OpenSpiel's turn-based games, save those that wrap another game or a file."""
    return [
        PREFIX + name
        for name, kind in sorted(_kinds().items())
        if kind.dynamics.name == "SEQUENTIAL" and kind.default_loadable
    ]


def game_class(game_id: str) -> type[SpielGame]:
    """The class for an id such as "openspiel:leduc_poker". A ValueError says why there is none."""
    name = game_id.strip()[len(PREFIX) :].strip().lower().replace("-", "_")
    if "(" in name:
        raise ValueError(
            "Give an OpenSpiel game's parameters as options, not in its name: "
            'load("openspiel:leduc_poker", players=3), or --set players=3.'
        )
    return _class_of(name)


@cache
def _class_of(name: str) -> type[SpielGame]:
    kind = _kinds().get(name)
    if kind is None:
        names = [game_id.removeprefix(PREFIX) for game_id in turn_based()]
        like = f"The nearest: {listed(nearest(name, names))}. " if name else ""
        raise ValueError(
            f"OpenSpiel has no game {quoted(name)}. {like}Its turn-based games: {', '.join(names)}."
        )
    if kind.dynamics.name != "SEQUENTIAL":
        how = "at once" if kind.dynamics.name == "SIMULTANEOUS" else "as a crowd"
        raise NotOffered(f"In OpenSpiel's {name} players move {how}. Only turn-based games open.")
    if not kind.default_loadable:
        raise NotOffered(f"OpenSpiel's {name} needs another game or a file, so it does not open.")
    seeded = kind.chance_mode.name == "SAMPLED_STOCHASTIC"
    if seeded and parameters.SEED not in kind.parameter_specification:
        raise NotOffered(f"OpenSpiel's {name} takes no seed, so its games could not be replayed.")
    if any(key.endswith("_root") for key in kind.parameter_specification):
        raise NotOffered(f"OpenSpiel's {name} needs a folder of files, so it does not open.")
    players, title = _pyspiel().load_game(name).num_players(), kind.long_name
    hides = kind.information.name != "PERFECT_INFORMATION"
    secret_moves = hides and name not in facts.OPEN_MOVES
    body = {
        "__doc__": ABOUT.format(title=title),
        "__module__": __name__,
        "id": PREFIX + name,
        "title": f"{title} (OpenSpiel)",
        "options": parameters.options_of(kind, players),
        "kind": kind,
        "name": name,
        "hides": hides,
        "secret_moves": secret_moves,
        "seeded": seeded,
        "scored_at_the_end": hides and kind.reward_model.name == "TERMINAL",
        "one_team": kind.utility.name == "IDENTICAL",
        "moves": MOVES,
    }
    if hides:
        moves = "So are the other seats' moves." if secret_moves else "Moves are made in the open."
        body["sight"] = Rule(SIGHT.text, SIGHT.origin, (SIGHT.ruling or "").format(moves=moves))
    return type(name, (SpielGame,), body | {"result": RESULT})
