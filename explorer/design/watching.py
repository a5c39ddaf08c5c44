"""Going through one game again, to note what a report needs of it. Workers do this."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import log2
from typing import Any

from explorer.design.bench import walk
from explorer.design.handicaps import FEW_MOVES
from explorer.design.sides import races
from explorer.engine import REFEREE, Game, Move
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import Position, events_since
from explorer.engine.rules.streams import stream

# How closely a game is watched: its scores and events; its legal moves too; what each changed too.
EVENTS, CHOICES, CHANGES = range(3)
ASKED = 2  # illegal moves a decision whose refusals are read


@dataclass
class Notes:
    decisions: int = 0
    moves: int = 0  # legal ones, summed over the decisions
    forced: int = 0
    bits: float = 0
    fired: Counter[str] = field(default_factory=Counter)
    refused: set[str] = field(default_factory=set)
    offered: dict[str, int] = field(default_factory=dict)  # each kind, and its first step
    legal: set[str] = field(default_factory=set)
    rivalled: set[str] = field(default_factory=set)  # kinds that were legal beside another
    alone: dict[str, set[str]] = field(default_factory=dict)  # moves of kinds that were not
    scored: bool = False  # whether scores differed before the end
    changes: list[int] = field(default_factory=list)  # of leader, in each contest
    half_time: list[int | None] = field(default_factory=list)  # each contest's sole leader
    made: Counter[str] = field(default_factory=Counter)
    idle: dict[str, list[int]] = field(default_factory=dict)  # steps that changed nothing


def situation(position: Position) -> Hashable:
    """Equal only for positions that go on alike. Fields that can't be compared equal nothing."""
    position = position.copy()  # or an object that is changed in place would equal itself
    key = position.actor, position.situation()
    try:
        hash(key)
    except TypeError:
        return object()
    return key


def _unchanged(before: Position, after: Position) -> bool:
    """A look at a card moves nothing, but is still a change."""
    alike = before.actor == after.actor and not any(after.known_to(REFEREE).acts(before))
    return alike and situation(before) == situation(after)


def watch(game: Game[Any], seed: int, moves: Sequence[Move], depth: int) -> Notes:
    notes, rng, aim = Notes(decisions=len(moves)), stream(seed, "refusals"), aim_of(game)
    contests = races(aim)
    leaders: list[int | None] = [None] * len(contests)
    before: Position | None = None
    notes.changes, asked, busy = [0] * len(contests), set(), set[str]()
    for step, (position, move) in enumerate(walk(game, seed, moves)):
        scores = position.scores()
        now = [side[0] if (side := aim.leader(scores, seats[0])) else None for seats in contests]
        for i, leader in enumerate(now):
            if leader is not None:
                notes.changes[i] += leaders[i] not in (None, leader)
                notes.scored |= move is not None
                leaders[i] = leader
        if step == len(moves) // 2:
            notes.half_time = now
        if before is not None:
            if _unchanged(before, position):
                notes.idle.setdefault(moves[step - 1].kind, []).append(step - 1)
            else:
                busy.add(moves[step - 1].kind)
        if move is None:
            break
        before = position.copy() if depth >= CHANGES and move.kind not in busy else None
        notes.made[move.kind] += 1
        asked.add(position.step_rule())
        if depth < CHOICES:
            continue
        legal, offered = position.legal(), position.candidates()
        _note_choice(notes, legal)
        for kind in dict.fromkeys(move.kind for move in offered):
            notes.offered.setdefault(kind, step)
        if len(legal) < len(offered):
            allowed = set(legal)
            illegal = [move for move in offered if move not in allowed]
            for tried in rng.sample(illegal, min(ASKED, len(illegal))):
                notes.refused.update(refusal.rule for refusal in position.judge(tried)[1])
    notes.fired.update(event.rule for event in events_since(position, REFEREE, None))
    for rule in (*asked, *([position.outcome.rule] if position.outcome else [])):
        notes.fired[rule] = max(notes.fired[rule], 1)
    return notes


def _note_choice(notes: Notes, legal: Sequence[Move]) -> None:
    notes.moves += len(legal)
    notes.forced += len(legal) == 1
    notes.bits += log2(len(legal))
    kinds = {move.kind for move in legal}
    notes.legal |= kinds
    if len(kinds) > 1:
        notes.rivalled |= kinds
    elif len(legal) > 1 and len(seen := notes.alone.setdefault(legal[0].kind, set())) <= FEW_MOVES:
        seen.update(map(str, legal))
