"""A few random games from fixed seeds, which show how a game ends. No real game affects them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.engine.narration.tally import own_secrets
from explorer.engine.play.play_out import finish, play_out, seeded
from explorer.engine.play.position import Position
from explorer.engine.play.role_cards import cards_by_seat
from explorer.engine.rules.card_lists import RECORDED
from explorer.engine.rules.card_rows import MissingColumn
from explorer.engine.rules.chance import Roll
from explorer.engine.rules.moves import Move
from explorer.engine.rules.options import Options
from explorer.engine.rules.settings import card_lists
from explorer.engine.rules.state import Outcome
from explorer.engine.rules.streams import stream
from explorer.engine.table.seats import CHANCE

if TYPE_CHECKING:
    from explorer.engine.play.game import Game

MOST_GAMES, MOST_STEPS = 200, 12_000  # in all. Steps, and not seconds, so that any machine agrees
SECRET_GAMES, SECRET_STEPS = 8, 300  # in which secret moves are looked for
COLUMN_GAMES, COLUMN_STEPS = 8, 1_000  # in which the rules may read a lost column


class End(NamedTuple):
    """A finished game. `cards` has each seat's face, in each place that holds one card a seat."""

    outcome: Outcome
    scores: tuple[float, ...]
    cards: dict[str, tuple[str, ...]]


class SampleGames:
    """The ends of the games that finished. Each is played when it is first read."""

    def __init__(self, game: "Game[Any]") -> None:
        self._game = game
        self._played: dict[int, tuple[End | None, int]] = {}

    def __iter__(self) -> Iterator[End]:
        left = MOST_STEPS
        for number in range(MOST_GAMES):
            if number not in self._played:
                self._played[number] = self._play(number, left)
            end, steps = self._played[number]
            if end:
                yield end
            if (left := left - steps) <= 0:
                return

    def _play(self, number: int, most: int) -> tuple[End | None, int]:
        rng, steps = stream(number, "sample"), count(1)

        def choose(position: Position) -> Move | None:
            return position.random_move(rng, by_kind=True) if next(steps) <= most else None

        end = None
        try:
            finish(play_out(position := self._game.opening(), choose))
            if position.outcome and position.outcome.finished:
                end = End(position.outcome, position.scores(), cards_by_seat(position))
        except (Exception, SystemExit):  # a fault is for `check`, or a real game, to report
            end = None
        return end, next(steps)


def refuse_lost_columns(game: "Game[Any]", before: Options) -> None:
    """If a card list lacks a column that it had `before`, see whether random play reads one.

    A record's list is left alone, so that the record opens.
    """
    old = card_lists(before)
    if not any(
        name in old and cards.title != RECORDED and set(old[name].columns) - set(cards.columns)
        for name, cards in card_lists(game.options).items()
    ):
        return
    rng, steps = stream(0, "columns"), count(1)

    def choose(position: Position) -> Move | None:
        return position.random_move(rng, by_kind=True) if next(steps) <= COLUMN_STEPS else None

    try:
        for number in range(COLUMN_GAMES):
            finish(play_out(game.opening(), choose, seeded(number)))
    except MissingColumn as error:
        raise ValueError(f"The rules read a column that the card list has lost. {error}") from None
    except (Exception, SystemExit):  # any other fault is for `check`, or a real game, to report
        return


def has_secrets(position: Position) -> bool:
    """Whether anything can be hidden in this game: cards, or moves that are made in secret."""
    return bool(position.zones()) or has_secret_moves(position)


def has_secret_moves(position: Any) -> bool:
    if not position.native:
        return False
    kept = vars(position.game)
    if "<secret moves>" not in kept:  # a name that no author's can clash with
        kept["<secret moves>"] = _offers_secret_moves(position.game)
    return bool(position.secretive or kept["<secret moves>"])


def _offers_secret_moves(game: "Game[Any]") -> bool:
    """A hidden roll counts as one."""

    def is_secret(position: Any) -> bool:
        if position.actor is CHANCE:
            return isinstance(step := position.stack[-1], Roll) and step.hidden
        return any(move.secret for move in position.legal())

    return _ever(game, is_secret)


def has_private_pasts(position: Any) -> bool:
    """Whether a seat may know what no card shows: a secret move that names none, or a whisper."""
    if not position.native or position.game._odds == "told":
        return False
    kept = vars(position.game)
    if "<private pasts>" not in kept:
        kept["<private pasts>"] = _ever(position.game, _has_a_private_past)
    return bool(position.secretive or kept["<private pasts>"])


def _has_a_private_past(position: Any) -> bool:
    seats = range(position.game.players)
    return bool(position.secretive) or any(own_secrets(position.state._log, s) for s in seats)


def _ever(game: "Game[Any]", holds: Callable[[Position], bool]) -> bool:
    """Whether it does at any step of a few random games."""
    rng, steps, found = stream(0, "secrets"), count(1), list[bool]()

    def choose(position: Position) -> Move | None:
        found.append(holds(position))
        done = found[-1] or next(steps) > SECRET_STEPS
        return None if done else position.random_move(rng, by_kind=True)

    with suppress(Exception, SystemExit):  # as above
        for _ in range(SECRET_GAMES):
            finish(play_out(game.opening(), choose))
    return any(found)
