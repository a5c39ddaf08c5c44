"""Playing one game, and noting where a seat meets each rule."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from explorer.engine import Game, Move
from explorer.engine.narration.events import Event
from explorer.engine.play.play_out import Mover, finish, play_out, seeded, until
from explorer.engine.play.position import Position
from explorer.engine.rules.state import Outcome
from explorer.engine.rules.streams import stream

ASKED, TOLD, REFUSED, WATCHED = "asked", "told", "refused", "watched"
LONGEST = 1_500  # decisions
TRIED = 6  # illegal moves of each kind, at one decision
SETTLED = 3  # moves of the learner's own, before which an exception comes too early
REFUSALS = 4  # of one rule, after which a game is not searched for more


class Sighting(NamedTuple):
    """The seat is asked or refused at `step`, or on the way to it is told of the rule, or watches
    another seat decide by it."""

    rule: str
    how: str
    step: int
    move: Move | None = None  # the seat's own: made, refused, or just before the event
    event: int | None = None  # its place among the step's events
    words: str = ""  # the event, or the reason for refusing
    broken: int = 0  # how many rules refuse the move


@dataclass
class Play:
    """One game as `seat` met it. `moves` has chance's too, so it can be played again."""

    seed: int
    seat: int
    careful: bool  # whether every seat tried to win
    moves: list[Move] = field(default_factory=list)
    movers: list[int] = field(default_factory=list)  # who decides at each step
    sightings: list[Sighting] = field(default_factory=list)
    outcome: Outcome | None = None
    judged: int = 0  # the moves that were put to the rules, which costs time

    @property
    def rules(self) -> set[str]:
        ending = {self.outcome.rule} if self.outcome else set()
        return {sighting.rule for sighting in self.sightings} | ending

    @property
    def finished(self) -> bool:
        return bool(self.outcome and self.outcome.finished)


def watch(game: Game[Any], play: Play, choose: Mover, refusing: Collection[str]) -> Play:
    """Fill in `play`. Illegal moves are tried until the rules in `refusing` have refused some."""
    position, luck, rng = game.opening(), seeded(play.seed), stream(play.seed, "refusals")
    wanted, watched = Counter(dict.fromkeys(refusing, REFUSALS)), set[str]()

    def draw(position: Position) -> Move | None:
        if move := luck(position):
            play.moves.append(move)
        return move

    def steps() -> Iterator[None]:
        for here, move in play_out(position, until(LONGEST, choose), draw):
            if here.actor == play.seat:
                for sighting in _refusals(here, play, rng) if +wanted else ():
                    wanted[sighting.rule] -= play.movers.count(play.seat) >= SETTLED
                    play.sightings.append(sighting)
                play.sightings.append(Sighting(here.step_rule(), ASKED, here.decisions, move))
            elif (rule := here.step_rule()) not in watched:
                watched.add(rule)
                play.sightings.append(Sighting(rule, WATCHED, here.decisions + 1))
            play.moves.append(move)
            play.movers.append(here.actor or 0)
            yield

    finish(steps())
    play.outcome = position.outcome
    play.sightings += _told(position, play.seat)
    play.sightings.sort(key=lambda sighting: (sighting.step, sighting.how != TOLD))
    return play


def _refusals(position: Position, play: Play, rng: Random) -> list[Sighting]:
    """For each rule, an illegal move that breaks it and as few others as may be."""
    legal, kinds = set(position.legal()), dict[str, list[Move]]()
    for move in position.candidates():
        if move not in legal:
            kinds.setdefault(move.kind, []).append(move)
    best: dict[str, Sighting] = {}
    play.judged += 1
    for moves in kinds.values():
        for move in rng.sample(moves, min(TRIED, len(moves))):
            play.judged += 1
            for refusal in (refusals := position.judge(move)[1]):
                if refusal.rule not in best or len(refusals) < best[refusal.rule].broken:
                    found = Sighting(refusal.rule, REFUSED, position.decisions, move)
                    best[refusal.rule] = found._replace(words=refusal.reason, broken=len(refusals))
    return list(best.values())


def _told(end: Position, seat: int) -> Iterator[Sighting]:
    step, place, own = 0, 0, None
    for entry in reversed(list(end.known_to(seat).past())):
        if isinstance(entry, Event):
            yield Sighting(entry.rule, TOLD, step, own, place, entry.text)
            place += 1
        else:
            step, place, own = step + 1, 0, entry[1] if entry[0] == seat else None
