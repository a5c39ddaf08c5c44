"""How likely a bot would have been to make the moves seen, in one history or another."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from explorer.engine.belief.histories import Past, World
from explorer.engine.narration.events import newest_first
from explorer.engine.narration.trail import acts_seen
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import IllegalMove, Move
from explorer.engine.table.seats import CHANCE, SPECTATOR, sees

MAX_TRIES = 400
# Work is counted, not timed, so that results repeat. A unit is about one legal move weighed.
CALL, BELIEF = 6, 150


class Assumed(NamedTuple):
    """The bot that each seat is taken to play like, and how to show one a position."""

    bots: Sequence[Callable[[Any, Random], str]]
    view_of: Callable[[Any, int], Any]
    seed: int = 0
    effort: float = 1  # as a share of the usual work


class Evidence(NamedTuple):
    """A move's chance under the bot, from `tries` of it. With none, the chance is exact."""

    chance: Fraction
    moves: int  # how many were legal
    tries: int = 0


class Likelihoods:
    """Replays histories and asks the bot, once for each thing that a seat might have seen."""

    def __init__(self, histories: Any, assumed: Assumed, rng: Random) -> None:
        self.histories, self.assumed, self.rng = histories, assumed, rng
        self.evidence: list[Evidence] = []
        self.work = 0
        self.allowance = 0.0  # the work to spend on one decision
        self._known: dict[Hashable, int] = {}
        self._sights: dict[Hashable, int] = {}

    def start_at(self, first: int, base: Machine) -> None:
        """Weigh the moves from stride `first`, before which the position was like `base`."""
        histories = self.histories
        trail, tracks, viewer = histories.trail, histories.tracks, histories.viewer
        self.first, self.base = first, base
        self.actors = {
            number: actor
            for number in range(first, len(trail))
            if (actor := trail[number].actor) is not None and actor >= 0 and actor != viewer
        }
        # For each stride, what the other seats saw and the viewer did not: (seat, tracks) pairs.
        self._private: dict[int, list[tuple[int, list[int]]]] = {}
        for number in range(first, len(trail)):
            span = [n for n in range(*tracks.starts[number : number + 2]) if tracks[n].hidden]
            self._private[number] = [
                (seat, list(group))
                for seat in dict.fromkeys(self.actors.values())
                for _, group in groupby(
                    (n for n in span if sees(seat, tracks[n].mask)),
                    lambda n: -tracks[n].act if tracks[n].target in tracks.bags else n,
                )
            ]

    def situations(self, past: Past) -> dict[int, Hashable]:
        """For each decision, a key that is the same wherever its seat saw and did the same."""
        seen, keys = dict.fromkeys(self.actors.values(), 0), dict[int, Hashable]()
        for number, private in self._private.items():
            before = seen.get(self.actors.get(number, -1))
            for seat, group in private:
                cards = sorted([id(card) for n in group for card in past.faces[n]])
                seen[seat] = self._sights.setdefault((seen[seat], *cards), len(self._sights) + 1)
            if before is not None:
                concealed = self.histories.trail[number].concealed
                keys[number] = number, seen[self.actors[number]] if concealed else before
        return keys

    def of(self, past: Past) -> list[int]:
        """The places in `evidence` of the other seats' decisions in one past."""
        keys = self.situations(past)
        self.work += 2 * CALL + len(past.faces)
        if new := [number for number, key in keys.items() if key not in self._known]:
            position = _relaid(self.base, past.then)
            for number in range(self.first, new[-1] + 1):
                move = self.histories.move(past, number, position)
                if number in keys and keys[number] not in self._known:
                    self._known[keys[number]] = len(self.evidence)
                    self.evidence.append(self._weigh(position, self.actors[number], move))
                position.apply(move)
                self.work += 2
        return [self._known[key] for key in keys.values()]

    def _weigh(self, position: Machine, seat: int, move: Move) -> Evidence:
        legal, view = position.legal(), self.assumed.view_of(position, seat)
        bot = self.assumed.bots[seat]
        cost = CALL + len(legal)
        self.work += cost
        if len(legal) == 1:
            return Evidence(Fraction(1), 1)

        def named(text: object) -> Move:
            found, refusals = position.judge(text)
            if refusals or found is None:
                raise ValueError(f"The assumed bot plays {text!r}: {IllegalMove(refusals)}")
            return found

        if offers := getattr(bot, "odds", None):
            odds = _exact(offers(view))
            chance = sum((p for text, p in odds.items() if named(text) == move), Fraction(0))
            evidence = Evidence(chance, len(legal))
        else:
            tries = max(1, min(MAX_TRIES, int(self.allowance / cost)))
            made = [named(bot(view, self.rng)) for _ in range(tries)]
            if move not in made and len(set(made)) > 1:  # it wavers, so the miss may be luck
                made += [named(bot(view, self.rng)) for _ in range(min(3 * tries, 30))]
            self.work += (len(made) - 1) * cost
            evidence = Evidence(Fraction(made.count(move), len(made)), len(legal), len(made))
        self.work += BELIEF * ("_belief" in vars(view))
        return evidence


class LineLikelihoods(Likelihoods):
    """The same for pasts that come as whole lines."""

    def start_at(self, first: int, base: Machine) -> None:
        self.first, self.base = first, base
        self._rows: dict[tuple[Move, ...], dict[int, Hashable]] = {}

    def _replay(self, past: Past) -> Iterator[tuple[int, Machine, Move]]:
        position = self.base.copy()
        for number, move in enumerate(past.moves, 1):
            yield number, position, move
            position.apply(move)

    def _is_read(self, number: int, position: Machine) -> bool:
        return number >= self.first and position.actor not in (CHANCE, self.histories.viewer)

    def situations(self, past: Past) -> dict[int, Hashable]:
        if past.moves not in self._rows:
            self.work += 2 * CALL * len(past.moves)
            keys = self._rows[past.moves] = {}
            seen: dict[int, tuple[int, Any, Any]] = {}
            for number, position, move in self._replay(past):
                if self._is_read(number, position):
                    s, seat = position.state, position.actor or 0
                    sight, log, acts = seen.get(seat, (0, None, None))
                    news = *newest_first(s._log, seat, log), *acts_seen(s.table.acts, seat, acts)
                    sight = self._sights.setdefault((sight, *news), len(self._sights) + 1)
                    seen[seat], keys[number] = (sight, s._log, s.table.acts), (number, sight, move)
        return self._rows[past.moves]

    def of(self, past: Past) -> list[int]:
        keys = self.situations(past)
        self.work += CALL * len(past.moves)
        if not self._known.keys() >= {*keys.values()}:
            for number, position, move in self._replay(past):
                if number in keys and keys[number] not in self._known:
                    self._known[keys[number]] = len(self.evidence)
                    self.evidence.append(self._weigh(position, position.actor or 0, move))
        return [self._known[key] for key in keys.values()]


def _relaid(position: Machine, world: World) -> Machine:
    """The position with other faces on cards that no seat has seen."""
    new = position.copy()
    table, acts = new.state.table, new.state.table.acts
    table.imagine(SPECTATOR, {zone: cards for zone, cards in world.items() if zone in table.zones})
    table.acts = acts
    table.imagined = bool(world)
    return new


def _exact(odds: Mapping[str, Any]) -> dict[str, Fraction]:
    """A bot's odds as fractions, with 1 / 3 read as a third."""
    if any(p < 0 for p in odds.values()) or abs(sum(odds.values()) - 1) > 1e-6:
        raise ValueError(f"A bot's odds must be chances that add up to 1, not {dict(odds)}.")
    return {
        move: Fraction(p).limit_denominator(10**9) if isinstance(p, float) else Fraction(p)
        for move, p in odds.items()
        if p
    }
