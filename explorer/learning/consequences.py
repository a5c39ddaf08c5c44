"""What each move on offer would have done at once, found by playing the watched games again."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from explorer.analysis.simulation.playing import game_seed
from explorer.engine import Move
from explorer.engine.play.play_out import play_out, scripted, seeded
from explorer.engine.play.position import Position, after
from explorer.learning.watching import Choice, Watch

MOST_TRIED = 40_000  # moves, after which no more games are begun
FEWEST_GAMES = 8
WINS, LOSES = "wins at once", "loses at once"
RAISES, LOWERS = "raises its score", "lowers its score"
HELPS, HARMS = "raises a rival's score", "lowers a rival's score"


class Offer(NamedTuple):
    """A choice at which some of the `moves`, but not all, had a consequence."""

    choice: Choice
    moves: frozenset[Move]

    @property
    def taken(self) -> bool:
        return self.choice.move in self.moves

    @property
    def chance(self) -> float:
        return len(self.moves) / len(self.choice.legal)

    @property
    def splits_a_kind(self) -> bool:
        kinds = {move.kind for move in self.moves}
        return any(move.kind in kinds and move not in self.moves for move in self.choice.legal)


def offers_in(watch: Watch) -> dict[str, list[Offer]]:
    """By consequence, in the order of their weight."""
    found = {words: list[Offer]() for words in (WINS, LOSES, RAISES, LOWERS, HARMS, HELPS)}
    for choice, position in _positions(watch):
        having = defaultdict[str, set[Move]](set)
        with suppress(Exception):  # a move that no game made may meet a fault in the rules
            for move in choice.legal:
                for words in _consequences(position, move, choice.seat):
                    having[words].add(move)
            for words, moves in having.items():
                if len(moves) < len(choice.legal):
                    found[words].append(Offer(choice, frozenset(moves)))
    return found


def _positions(watch: Watch) -> Iterator[tuple[Choice, Position]]:
    """A secret move is left out, since what follows it depends on the others' secrets."""
    choices = {(c.game, c.step): c for c in watch.choices if not any(m.secret for m in c.legal)}
    tried = 0
    for game, moves in enumerate(watch.moves if choices else ()):
        if tried > MOST_TRIED and game >= FEWEST_GAMES:
            return
        luck = seeded(game_seed(watch.seed, game))
        steps = play_out(watch.bot.game.opening(), scripted(moves), luck)
        for step, (position, _) in enumerate(steps):
            if choice := choices.get((game, step)):
                tried += len(choice.legal)
                yield choice, position


def _consequences(position: Position, move: Move, seat: int) -> set[str]:
    later, found = after(position, move), set[str]()
    if later.outcome and later.outcome.winners:
        found.add(WINS if seat in later.outcome.winners else LOSES)
    side = next(side for side in position.game.sides if seat in side)
    for other, (old, new) in enumerate(zip(position.scores(), later.scores(), strict=True)):
        if new != old and other == seat:
            found.add(RAISES if new > old else LOWERS)
        elif new != old and other not in side:
            found.add(HELPS if new > old else HARMS)
    return found
