"""Playing on to the end from the worlds that a viewer thinks possible, in slices if need be."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random
from time import perf_counter
from typing import Any, Self

from explorer.analysis.bots import find_bot
from explorer.engine import CHANCE, REFEREE, Bot, Game, Move, Timeline, View, seat_name
from explorer.engine.arguments import bot_name, whole_number
from explorer.engine.chance import stream
from explorer.engine.given import movers_view
from explorer.engine.position import Position
from explorer.engine.random_bot import QUICK
from explorer.engine.wording import listed, quoted

FEW_FACES = 12
Bots = str | Bot | Sequence[str | Bot] | None
Mover = Callable[[Position, Random], Move]


def _quick_move(position: Position, rng: Random) -> Move:
    return position.quick_move(rng)


def _checked(bot: Bot, name: str) -> Mover:
    def move(position: Position, rng: Random) -> Move:
        seat = position.actor or 0
        choice, legal = bot(View(position, seat), rng), position.legal()
        if choice in legal:
            return legal[legal.index(choice)]
        found, refusals = position.judge(choice)
        if refusals or found is None:
            why = " ".join(map(repr, refusals))
            raise ValueError(f"The bot {name} chose {quoted(choice)} for {seat_name(seat)}. {why}")
        return found

    return move


def usual_bots(game: Game[Any]) -> list[str]:
    """The bots that are fast enough to play on with. The first is the default.

    A rule of thumb comes first only in a game with few cards, where it costs little.
    """
    thumbs = list(game.bots())
    return [*thumbs, QUICK] if len(game.opening().faces()) <= FEW_FACES else [QUICK, *thumbs]


class Rollouts:
    """Numbered games by some bots. Game n has the same luck wherever it starts from."""

    def __init__(self, game: Game[Any], bots: Bots, seed: int) -> None:
        self.seed = whole_number("A seed", seed)
        if bots is None:
            bots = usual_bots(game)[0]
        each: Sequence[Any] = bots if isinstance(bots, list | tuple) else [bots] * game.players
        if len(each) != game.players:
            raise ValueError(f"bots needs one bot, or {game.players}, not {len(each)}.")
        names = [bot_name(bot) for bot in each]
        self._movers = [self._mover(game, bot, name) for bot, name in zip(each, names, strict=True)]
        self.bots = names[0] if len(set(names)) == 1 else listed(names)

    @staticmethod
    def _mover(game: Game[Any], bot: Any, name: str) -> Mover:
        return _quick_move if bot == QUICK else _checked(find_bot(game, bot), name)

    def world(self, view: View[Any], number: int) -> Position:
        """A position that fits the view. The hidden truth plays no part in it."""
        if view.actor is CHANCE or (view.actor is None and not view.outcome):
            raise ValueError("A game is played on from a decision. Step on to the next one.")
        if view.seat is REFEREE or not view.zones:
            return view.imagine({})
        return view.imagine(view.belief().sample(stream(self.seed, "world", number)))

    def finish(self, position: Position, number: int) -> Iterator[None]:
        """Play a position to its end in place, pausing after each decision."""
        streams: dict[object, Random] = {}
        while (actor := position.actor) is not None:
            key = position.chance_stream()[0] if actor is CHANCE else actor
            if (rng := streams.get(key)) is None:
                rng = streams[key] = stream(self.seed, "roll-out", number, key)
            if actor is CHANCE:
                position.apply(position.draw(rng))
            else:
                position.apply(self._movers[actor](position, rng))
                yield


def play_on(
    view: View[Any] | Timeline, games: int = 200, *, bots: Bots = None, seed: int = 0
) -> list[View[Any]]:
    """The ends of games played on from a view, each in a world that its viewer thinks possible."""
    view = movers_view("play_on", view)
    rollouts, ends = Rollouts(view.game, bots, seed), list[View[Any]]()
    for number in range(whole_number("games", games, 1)):
        position = rollouts.world(view, number)
        for _ in rollouts.finish(position, number):
            pass
        ends.append(View(position, REFEREE))
    return ends


class Sharpening:
    """An estimate that is worked out a slice at a time. The slicing never changes the result."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._steps, self.done = self._work(), False

    def _work(self) -> Iterator[None]:
        raise NotImplementedError

    def sharpen(self, seconds: float = inf) -> Self:
        """Work on for about this long, or until `done`. After an interrupt, it carries on."""
        deadline = perf_counter() + seconds
        try:
            for _ in self._steps:
                if perf_counter() >= deadline:
                    return self
        except BaseException:
            self._start()  # the work resumes from what was last recorded
            raise
        self.done = True
        return self
