"""Playing on to the end from the worlds that a viewer thinks possible, in slices if need be."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import inf
from time import perf_counter
from typing import Any, Self

from explorer.bots.asking import checked
from explorer.bots.lookup import find_bot
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Bot, Game, Move, Timeline, View
from explorer.engine.play.argument_types import movers_view
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position
from explorer.engine.play.random_bots import QUICK
from explorer.engine.rules.streams import stream
from explorer.text.arguments import bot_name, whole_number
from explorer.text.wording import listed

FEW_FACES = 12
Bots = str | Bot | Sequence[str | Bot] | None


def usual_bots(game: Game[Any]) -> list[str]:
    """The bots that are fast enough to play on with. The first is the default.

    A rule of thumb comes first only in a game with few cards, where it costs little.
    """
    thumbs = list(game.bots())
    return (
        [*thumbs, QUICK]
        if len(game.opening().known_to(SPECTATOR).faces()) <= FEW_FACES
        else [QUICK, *thumbs]
    )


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
        self._seated = [find_bot(game, bot) for bot in each]
        self.bots = names[0] if len(set(names)) == 1 else listed(names)

    def world(self, view: View[Any], number: int) -> Position:
        """A position that fits the view. The hidden truth plays no part in it."""
        if view.actor is CHANCE or (view.actor is None and not view.outcome):
            raise ValueError("A game is played on from a decision. Step on to the next one.")
        if view.seat is REFEREE or not view.zones:
            return view.imagine({})
        return view.imagine(view.belief().sample(stream(self.seed, "world", number)))

    def finish(self, position: Position, number: int) -> Iterator[None]:
        """Play a position to its end in place, pausing at each decision."""
        luck = cache(partial(stream, self.seed, "roll-out", number))

        def choose(position: Position) -> Move:
            bot = self._seated[seat := position.actor or 0]
            return checked(bot, position, bot(View(position, seat), luck(seat)))

        for _ in play_out(position, choose, lambda at: at.draw(luck(at.chance_stream()[0]))):
            yield


def play_on(
    view: View[Any] | Timeline, games: int = 200, *, bots: Bots = None, seed: int = 0
) -> list[View[Any]]:
    """The ends of games played on from a view, each in a world that its viewer thinks possible."""
    view = movers_view("play_on", view)
    rollouts, ends = Rollouts(view.game, bots, seed), list[View[Any]]()
    for number in range(whole_number("games", games, 1)):
        position = rollouts.world(view, number)
        finish(rollouts.finish(position, number))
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
