"""The games of restricted play: a deal played freely, and again with each move banned or forced."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from explorer.analysis.simulation.playing import Lineup, Played, game_seed
from explorer.design.bench import Stopped, attempt, walk
from explorer.design.handicaps import Restricted, Restriction, Way, seated
from explorer.design.results import Exhibit
from explorer.design.sides import named
from explorer.design.worth import Worth
from explorer.engine import Move

# A ban of nothing, so that the random bot draws its numbers as it will when bound.
FREE = Restriction(Way(""), False)


class Ending(NamedTuple):
    """How one game went for the restricted side."""

    worth: float
    finished: bool
    result: Hashable  # the winners and the scores
    left: frozenset[Way]  # moves among which it had to choose, having lost its first choice
    guessed: bool  # whether it took one of those at random


class Trial(NamedTuple):
    """One way in one deal: how often the side could and did take it, and how the games ended."""

    unit: int
    offered: int
    taken: int
    free: Ending
    bound: tuple[Ending, Ending]  # if it never may, and if it always must
    beside: frozenset[Way]  # the other ways that were on offer each time that it was
    near: frozenset[Way]  # those that were at any such time
    groups: tuple[str, ...]  # who was restricted: the bot, the side and any role

    def change(self, always: bool) -> float:
        return self.bound[always].worth - self.free.worth


class Deal(NamedTuple):
    """All that was played with one seed."""

    trials: dict[Way, Trial]  # of the ways that the side could both take and leave
    allowed: Counter[Way]  # decisions of the free game, those with no other way included
    taken: Counter[Way]
    finished: bool


class Arena(NamedTuple):
    """Who plays each deal. The sides take turns at being restricted, and the styles at playing,
    since one of them may never come to some choices."""

    lineups: Sequence[Lineup]
    worth: Worth
    seed: int

    def side(self, unit: int) -> Sequence[int]:
        sides = self.worth.aim.sides
        return sides[unit % len(sides)]

    def table(self, unit: int) -> Lineup:
        return self.lineups[unit // len(self.worth.aim.sides) % len(self.lineups)]

    def bound(self, restriction: Restriction, unit: int) -> tuple[Lineup, Restricted]:
        lineup = self.table(unit)
        bot = Restricted(lineup.bots[0], *restriction)
        return seated(lineup, self.side(unit), bot, f"{lineup.names[0]}, {restriction}"), bot

    def ending(
        self, restriction: Restriction, seed: int, unit: int, stopped: Stopped
    ) -> tuple[Ending, Played | None]:
        """A game under a restriction, and the game itself unless it broke."""
        lineup, bot = self.bound(restriction, unit)
        game, fault = attempt(lineup, seed, stopped)
        worth = self.worth.to(self.side(unit)[0], game.outcome, game.scores)
        result = game.outcome.winners, game.scores
        ending = Ending(worth, game.outcome.finished, result, frozenset(bot.left), bot.guessed)
        return ending, None if fault else game

    def decisions(
        self, game: Played, seed: int, unit: int
    ) -> Iterator[tuple[Sequence[Move], Move]]:
        """The restricted side's legal moves at each of its decisions, and the move made."""
        side = self.side(unit)
        for position, move in walk(self.table(unit).game, seed, game.moves):
            if move and position.actor in side:
                yield position.legal(), move


def _opposites(a: Way, b: Way, legal: Sequence[Move]) -> bool:
    """Whether, among these moves, to ban either way is to force the other."""
    if a.is_choice(legal) or b.is_choice(legal):
        return all(a.fits(move) != b.fits(move) for move in legal)
    return True


def play_trials(arena: Arena, ways: Sequence[Way], seed: int, unit: int, stopped: Stopped) -> Deal:
    """A free game, then the same again under each restriction that would have bound it."""
    free, game = arena.ending(FREE, seed, unit, stopped)
    if game is None:
        return Deal({}, Counter(), Counter(), False)
    taken: dict[Way, list[bool]] = {}
    menus: dict[Way, set[frozenset[Way]]] = {}
    allowed, made = Counter[Way](), Counter[Way]()
    for legal, move in arena.decisions(game, seed, unit):
        allowed.update(way for way in ways if any(map(way.fits, legal)))
        made.update(way for way in ways if way.fits(move))
        menu = frozenset(way for way in ways if way.is_choice(legal))
        for way in sorted(menu):
            taken.setdefault(way, []).append(way.fits(move))
            menus.setdefault(way, set()).add(menu - {way})
    beside = {way: frozenset.intersection(*each) for way, each in menus.items()}
    known: dict[Restriction, tuple[Ending, Played | None]] = {}

    def under(way: Way, always: bool) -> Ending:
        # Where there are only two ways, the game with one banned is that with the other forced.
        for other in beside[way] if len(beside[way]) == 1 else ():
            ending, twin = known.get(Restriction(other, not always), (free, None))
            if twin and all(
                _opposites(way, other, legal) for legal, _ in arena.decisions(twin, seed, unit)
            ):
                return ending
        restriction = Restriction(way, always)
        known[restriction] = arena.ending(restriction, seed, unit, stopped)
        return known[restriction][0]

    side, trials = arena.side(unit), {}
    groups = arena.table(unit).names[0], named(side), *game.roles[side[0] : side[0] + 1]
    for way, times in taken.items():
        bound = under(way, False) if any(times) else free, free if all(times) else under(way, True)
        near = frozenset.union(*menus[way])
        trials[way] = Trial(unit, len(times), sum(times), free, bound, beside[way], near, groups)
    return Deal(trials, allowed, made, free.finished)


def exhibit_of(
    arena: Arena, restrictions: Sequence[Restriction], label: str, trials: Sequence[Trial]
) -> Exhibit:
    """The game that the restriction changed most, at the first decision that it binds."""
    always = label != "dominant" or not any(trial.taken for trial in trials)
    bound = [t for t in trials if (t.taken < t.offered if always else t.taken)] or trials
    pick = max if always and label == "dominant" else min
    sign = abs if label in ("chrome", "duplicate") else float
    unit = pick(bound, key=lambda trial: sign(trial.change(always))).unit
    restriction, own = restrictions[always], game_seed(arena.seed, unit)
    restricted, unbound = (arena.bound(each, unit)[0] for each in (restriction, FREE))
    moves, free = (attempt(each, own, bool)[0].moves for each in (restricted, unbound))
    step = next((i for i, (a, b) in enumerate(zip(moves, free, strict=False)) if a != b), 0)
    who = named(arena.side(unit))
    caption = f"{who} {'must always' if always else 'may never'} take “{restriction.way}”."
    if moves[step:] and moves[step] != free[step]:
        caption += f" Left free, it would play “{free[step]}” here, and not “{moves[step]}”."
    return Exhibit(restricted, own, moves, step, caption)
