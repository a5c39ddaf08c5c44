"""The games of card balance: a deal played freely, with a card banned, and with one given away."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import game_seed
from explorer.bots.asking import checked, choice_of
from explorer.bots.lending import answer_of
from explorer.design.bench import Cancelled, Stopped
from explorer.design.handicaps import choice_among
from explorer.design.prices.shop import Offers, Shop
from explorer.design.worth import Worth
from explorer.engine import CHANCE, Bot, Move, View
from explorer.engine.play.play_out import finish, play_out, seeded
from explorer.engine.play.position import Position
from explorer.engine.rules.streams import DecisionStream, stream

Cell = tuple[str, int]  # a card, and a stage of the game
Pair = tuple[str, str]
Spots = Sequence[tuple[Position, Offers]]


class Take(NamedTuple):
    name: str
    step: int


class Chance(NamedTuple):
    """A decision at which cards were on offer."""

    step: int
    round: int | None
    offered: tuple[str, ...]  # with those that a price or a rule puts out of reach
    affordable: tuple[str, ...]
    taken: str | None


@dataclass
class Run:
    """A game played on to its end, as it went for one side."""

    takes: list[Take] = field(default_factory=list)
    rival_takes: list[Take] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    bound: bool = False  # whether a ban changed any move
    asked_again: bool | None = None  # the first question, before any other seat was asked
    value: float = 0  # on the scale of gifts
    result: float = 0  # on the scale of bans
    finished: bool = True

    def took(self, name: str) -> bool:
        return any(take.name == name for take in self.takes)


class Gift(NamedTuple):
    gain: float
    base: float  # the price of what the other game was given instead
    denied: float  # the copies that the average rival went without because of it


class Deal(NamedTuple):
    """All that was played with one seed."""

    free: Run
    chances: list[Chance]
    bans: dict[str, Run]
    gifts: dict[Cell, Gift]
    work: int  # decisions
    refund: tuple[float, float] | None  # what it gained to get one purchase free, and its price


@dataclass(frozen=True)
class Lab:
    """Who plays, and how a game's end is valued. Workers get one with each task."""

    shop: Shop
    bot: Bot
    worth: Worth
    seed: int
    by_lead: bool = False  # whether gifts are valued in score, which is less noisy than a win
    edges: Sequence[int] = ()  # the decisions at which the second and later stages start

    def stage(self, step: int) -> int:
        return bisect_right(self.edges, step)

    def side(self, number: int) -> Sequence[int]:
        sides = self.worth.aim.sides
        return sides[number % len(sides)]

    def lead(self, scores: Sequence[float], seat: int) -> float:
        aim = self.worth.aim
        rivals = [aim.standing(scores, side[0]) for side in aim.rivals(seat)]
        return aim.standing(scores, seat) - (fmean(rivals) if rivals else 0)


class Table:
    """The games of one deal. They all have its seed, so that they differ only by what was done."""

    def __init__(self, lab: Lab, number: int, stopped: Stopped = bool) -> None:
        self.lab, self.shop, self.till, self._stopped = lab, lab.shop, lab.shop.till, stopped
        self.seed, self.side, self.work = game_seed(lab.seed, number), lab.side(number), 0

    def among(self, position: Position, moves: Sequence[Move]) -> Move:
        """The bot's choice, if only these moves were allowed."""
        if len(moves) == 1:
            return moves[0]
        seat = position.actor or 0
        rng = DecisionStream(self.seed, seat, position.decisions)

        def narrowed(view: View[Any], rng: Random) -> Move:
            return choice_among(self.lab.bot, view, list(moves), rng) or moves[0]

        return answer_of(narrowed, position, seat, rng)

    def _move(self, position: Position, banned: Collection[str], run: Run) -> Move:
        if self._stopped():
            raise Cancelled
        self.work += 1
        bot, own = self.lab.bot, position.actor in self.side
        move = checked(bot, position, choice_of(bot, position, self.seed))
        # Where a card is free for the whole game, the rivals must not have it either.
        name = self.till.cards_of(position, [move]).get(move)
        if name in banned and (own or position.game is not self.till.game):
            cards = self.till.cards_of(position, legal := position.legal())
            if allowed := [each for each in legal if cards.get(each) not in banned]:
                move, run.bound = self.among(position, allowed), True
                name = cards.get(move)
        if name:
            (run.takes if own else run.rival_takes).append(Take(name, position.decisions))
        return move

    def play(
        self,
        position: Position,
        banned: Collection[str] = (),
        *,
        gifts: Collection[str] = (),
        again: tuple[int | None, str] | None = None,
        spots: list[tuple[Position, Offers]] | None = None,
    ) -> Run:
        """Play to the end, giving the side each of the `gifts` at its first chance.

        `spots` collects the side's decisions at which cards are on offer.
        """
        run, owed, giving = Run(), list(gifts), list[str]()

        def choose(position: Position) -> Move:
            if again and run.asked_again is None:
                if position.actor != again[0]:
                    run.asked_again = False
                elif position.prompt() == again[1]:
                    run.asked_again = True
            wanted = position.actor in self.side and (owed or spots is not None)
            offers = self.till.offers(position) if wanted else {}
            if offers and spots is not None:
                spots.append((position.copy(), offers))
            if name := next((name for name in owed if name in offers), None):
                owed.remove(name)
                giving.append(name)
                return self.among(position, offers[name])
            return self._move(position, banned, run)

        def make(move: Move) -> Position:
            if position.actor is not CHANCE:
                run.moves.append(str(move))
            if giving:
                self.till.give(position, giving.pop(), move)
            else:
                position.apply(move)
            return position

        finish(play_out(position, choose, seeded(self.seed), make))
        lab, seat, scores = self.lab, self.side[0], position.scores()
        run.result = lab.worth.to(seat, position.outcome, scores)
        run.value = lab.lead(scores, seat) if lab.by_lead else run.result
        run.finished = bool(position.outcome and position.outcome.finished)
        return run

    def opening(self, *free: str) -> Position:
        """If prices are fixed at the set-up, cards that are to be given must be free throughout."""
        fixed = free and self.shop.column and not self.shop.live
        return (self.till.free(*free) if fixed else self.till.game).opening()

    def _instead(self, spot: Position, name: str, offers: Offers, again: bool) -> tuple[Move, str]:
        """The move of the game without the gift, and any card that it gives in its place."""
        cards = self.till.cards_of(spot, legal := spot.legal())
        others = [move for move in legal if cards.get(move) != name]
        passes = [move for move in legal if move not in cards]
        rest = [other for other in offers if other != name]
        if self.shop.column and passes:
            if again and self.shop.repeats:
                return self.among(spot, others), ""
            if not self.shop.exits:
                return self.among(spot, passes), ""
        if self.shop.column and self.shop.live and rest:
            cheapest = min(rest, key=self.shop.prices.__getitem__)
            return self.among(spot, offers[cheapest]), cheapest
        return self.among(spot, others), ""

    def gift(
        self, spot: Position, name: str, offers: Offers, known: dict[Move, Run], scarce: bool
    ) -> Gift | None:
        """What a side gains by one free copy, if it may take no other afterwards.

        Without that ban, a gift would be worth no more than the price that it saves.
        """
        own = set(offers[name])
        if all(move in own for move in spot.legal()) and not (
            self.shop.column and offers.keys() - {name}
        ):
            return None
        banned = [name] * bool(self.shop.column)
        self.till.give(given := spot.copy(), name, self.among(spot, offers[name]))
        with_it = self.play(given, banned, again=(spot.actor, spot.prompt()))
        move, other = self._instead(spot, name, offers, bool(with_it.asked_again))
        without = known.get(move)
        if without is None or (banned and without.took(name)):
            position = spot.copy()
            if other:
                self.till.give(position, other, move)
            else:
                position.apply(move)
            without = self.play(position, banned)
            if not without.bound:  # so it serves for any other card that it never takes
                known[move] = without
        # Rivals may also take fewer of a card that is always there, but not for want of it.
        denied = self._denied(name, spot, with_it, without) if scarce else 0
        return Gift(with_it.value - without.value, self.shop.prices.get(other, 0), denied)

    def _denied(self, name: str, spot: Position, *runs: Run) -> float:
        end = spot.decisions + min(len(run.moves) for run in runs)
        kept, usual = (sum(t.name == name and t.step <= end for t in r.rival_takes) for r in runs)
        return (usual - kept) / max(1, len(self.lab.worth.aim.sides) - 1)

    def gifts(
        self, spots: Spots, cells: Collection[Cell], takes: Sequence[Take] = ()
    ) -> dict[Cell, Gift]:
        """Each card at one decision of its stage: one at which the bot took it, if there is one.

        The other cards share a decision where they can, and so a game without a gift.
        """
        order = list(spots)
        stream(self.seed, "spots").shuffle(order)
        known: dict[int, dict[Move, Run]] = {spot.decisions: {} for spot, _ in spots}
        tries = [(name, spot, offers) for spot, offers in order for name in offers]
        tries.sort(key=lambda each: (each[0], each[1].decisions) not in takes)
        found: dict[Cell, Gift] = {}
        for name, spot, offers in tries:
            cell = name, self.lab.stage(spot.decisions)
            wanted = cell in cells and cell not in found
            scarce = wanted and not all(name in each for _, each in spots)
            if wanted and (gift := self.gift(spot, name, offers, known[spot.decisions], scarce)):
                found[cell] = gift
        return found

    def refund(self, spots: Spots, free: Run) -> tuple[float, float] | None:
        """The same game, but with one of the side's purchases free of charge."""
        prices = self.shop.prices
        paid = [take for take in free.takes if prices.get(take.name, 0) > 0]
        if not (paid and self.shop.live):
            return None
        name, step = stream(self.seed, "refund").choice(paid)
        for spot, offers in spots:
            moves = [move for move in offers.get(name, ()) if move == free.moves[step]]
            if spot.decisions == step and moves:
                self.till.give(position := spot.copy(), name, moves[0])
                return self.play(position).value - free.value, prices[name]
        return None


def _chances(table: Table, spots: Spots, run: Run) -> list[Chance]:
    taken, chances = {take.step: take.name for take in run.takes}, []
    for spot, offers in spots:
        if len(legal := spot.legal()) > 1 or table.shop.column:
            means = tuple(dict.fromkeys(table.till.cards_of(spot, legal).values()))
            step, offered = spot.decisions, list(offers)
            if not table.shop.column:
                offered += table.till.cards_of(spot, spot.candidates()).values()
            listed = tuple(dict.fromkeys(offered))
            chances.append(Chance(step, spot.round(), listed, means, taken.get(step)))
    return chances


def play_deal(
    lab: Lab,
    bans: Collection[str],
    cells: Collection[Cell],
    _: int,
    unit: int,
    stopped: Stopped,
) -> Deal:
    table, spots = Table(lab, unit, stopped), list[tuple[Position, Offers]]()
    free = table.play(table.opening(), spots=spots)
    banned = {name: table.play(table.opening(), [name]) for name in bans if free.took(name)}
    if lab.shop.live:
        gifts = table.gifts(spots, cells, free.takes if lab.shop.column else ())
    else:
        gifts = {}
        for name in sorted({name for name, _ in cells}):
            table.play(table.opening(name), [name], spots=(own := list(spots[:0])))
            gifts |= table.gifts(own, [cell for cell in cells if cell[0] == name])
    refund = table.refund(spots, free) if bans else None
    return Deal(free, _chances(table, spots, free), banned, gifts, table.work, refund)


def play_pairs(
    lab: Lab, pairs: Sequence[Pair], _: int, unit: int, stopped: Stopped
) -> Mapping[Pair, float]:
    """For each pair, what both cards bring beyond the sum of what each brings alone."""
    table, extras = Table(lab, unit, stopped), {}
    for pair in pairs:
        a, b = pair
        none, only_a, only_b, both = (
            table.play(table.opening(a, b), pair, gifts=given).value
            for given in ((), (a,), (b,), pair)
        )
        extras[pair] = both - only_a - only_b + none
    return extras
