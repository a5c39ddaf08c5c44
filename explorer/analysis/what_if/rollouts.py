"""Playing on to the end from the worlds that a viewer thinks possible, in slices if need be."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from math import inf
from time import perf_counter
from typing import Any, Self, cast

from explorer.bots.asking import checked
from explorer.bots.lending import answer_of
from explorer.bots.lookup import FAST, find_bot
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Belief, Bot, Game, Move, Timeline, View
from explorer.engine.belief.evidence.flow import NoWorld
from explorer.engine.belief.weighted_worlds import AssumedBelief
from explorer.engine.play.argument_types import movers_view
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import NotOffered, Position
from explorer.engine.play.random_bots import QUICK, RANDOM_BOTS
from explorer.engine.rules.streams import stream
from explorer.text.arguments import bot_name, whole_number
from explorer.text.wording import listed

FEW_FACES = 12
ASKED = 6  # times, for the moves that a bot likes
FIRST_BATCH, BATCH = 30, 100  # of games that draw on one reading of the earlier moves
FULL_EFFORT = 400  # games, which between them may spend as much as one belief with `assuming`
AMPLE = 400  # effective samples, from which one reading serves every batch
Bots = str | Bot | Sequence[str | Bot] | None


def has_few_cards(game: Game[Any]) -> bool:
    return len(game.opening().known_to(SPECTATOR).faces()) <= FEW_FACES


def usual_bots(game: Game[Any]) -> list[str]:
    """The bots that are fast enough to play on with. The first is the default."""
    thumbs = list(game.bots())
    return [*thumbs, QUICK, FAST] if thumbs else [FAST, QUICK]


def liked_moves(bot: Bot, view: View[Any], seed: int) -> list[Move]:
    """What a bot would play for the mover, from a few askings."""
    if view.seat is REFEREE:
        view = View(view.imagine({}), view.actor or 0)
    legal = {str(move): move for move in view.legal()}
    answers = (bot(view, stream(seed, "liked", number)) for number in range(ASKED))
    return [legal[answer] for answer in answers if isinstance(answer, str) and answer in legal]


class Rollouts:
    """Numbered games by some bots. Game n has the same luck wherever it starts from."""

    def __init__(self, game: Game[Any], bots: Bots, seed: int, *, reading: bool = True) -> None:
        """Without `reading`, worlds are drawn from the rules alone."""
        self.seed = whole_number("A seed", seed)
        if bots is None:  # a learned bot comes only from the layers above
            bots = next(iter(game.bots()), QUICK)
        each: Sequence[Any] = bots if isinstance(bots, list | tuple) else [bots] * game.players
        if len(each) != game.players:
            raise ValueError(f"bots needs one bot, or {game.players}, not {len(each)}.")
        names = [bot_name(bot) for bot in each]
        self.seated = [find_bot(game, bot) for bot in each]
        self.bots = names[0] if len(set(names)) == 1 else listed(names)
        # Among many cards, random moves tell too little to be worth seconds of reading.
        self._random = all(bot in RANDOM_BOTS.values() for bot in self.seated)
        self._reads = reading and (has_few_cards(game) or not self._random)
        self._beliefs: dict[View[Any], tuple[int | None, Belief]] = {}
        self._weighed = self._softened = False

    @property
    def worlds(self) -> str:
        """How the hidden cards were drawn, as the end of a sentence on the bots."""
        if not self._weighed:
            return ""
        return ", taken to have made the others' earlier moves" + (
            " (in part)" if self._softened else ""
        )

    def _belief(self, view: View[Any], number: int) -> Belief:
        """Worlds weighed by the bots. Where that takes a sample, each batch has one of its own."""
        batch, size = (
            (0, FIRST_BATCH)
            if number < FIRST_BATCH
            else ((number - FIRST_BATCH) // BATCH + 1, BATCH)
        )
        made_for, belief = self._beliefs.get(view) or (-1, view.belief())
        worth = self._reads and (view.belief().exact or not self._random)
        if worth and made_for not in (None, batch):
            with suppress(NotOffered, NoWorld):
                seed = stream(self.seed, "reading", batch).getrandbits(32)
                belief = view._assuming(self.seated, self.bots, seed, size / FULL_EFFORT)
            sampled = isinstance(belief, AssumedBelief) and not belief.complete
            if isinstance(belief, AssumedBelief) and belief.effective_samples >= AMPLE:
                sampled = False
            self._beliefs[view] = batch if sampled else None, belief
            if isinstance(belief, AssumedBelief) and belief.samples:
                self._weighed, self._softened = True, self._softened or belief.strength < 1
        return belief

    def world(self, view: View[Any], number: int) -> Position:
        """A position that fits the view. The hidden truth plays no part in it."""
        if view.actor is CHANCE or (view.actor is None and not view.outcome):
            raise ValueError("A game is played on from a decision. Step on to the next one.")
        if view.seat is REFEREE or not view.has_secrets:
            return view.imagine({})
        belief, rng = self._belief(view, number), stream(self.seed, "world", number)
        world = belief.sample(rng)
        if view._has_private_pasts and not getattr(belief, "weighs_cards_alone", False):
            with suppress(ValueError):  # no whole line was found
                line = getattr(world, "line", ()) or view._any_line(rng)
                if view._fits(position := _replayed(view.game, line)):
                    return position
        return view.imagine(world)

    def finish(self, position: Position, number: int) -> Iterator[None]:
        """Play a position to its end in place, pausing at each decision."""
        luck = cache(partial(stream, self.seed, "roll-out", number))

        def choose(position: Position) -> Move:
            bot = self.seated[seat := position.actor or 0]
            return checked(bot, position, answer_of(bot, position, seat, luck(seat)))

        for _ in play_out(position, choose, lambda at: at.draw(luck(at.chance_stream()[0]))):
            yield


def _replayed(game: Game[Any], line: Sequence[Move]) -> Position:
    """A world in which each seat recalls its own secret moves, and what it was told."""
    position: Any = game.opening()
    for move in line:
        position.apply(move)
    position.state.table.imagined = True  # so that the bots' odds stay quick
    return cast("Position", position)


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
        self.caveat = ""  # a sentence to show beside it
        self.provisional = False  # whether better bots are on their way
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
