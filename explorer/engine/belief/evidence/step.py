"""One stride as a viewer saw it, and running it again with other faces on the unknown cards."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import comb, prod
from typing import Any, NamedTuple, TypeVar

from explorer.engine.belief.evidence import blanks
from explorer.engine.belief.evidence.flow import Cards, Cell, Flow, Join, Take, cards_in
from explorer.engine.belief.evidence.likeness import contents
from explorer.engine.belief.evidence.watching import Differs, WatchedTable
from explorer.engine.narration.events import newest_first
from explorer.engine.narration.redaction import concealed, hidden_from
from explorer.engine.narration.trail import acts_seen
from explorer.engine.rules.chance import Pick, Roll, Shuffle
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move, flattened
from explorer.engine.rules.state import Log, State, public_fields, secret_fields
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import CHANCE
from explorer.engine.table.table import Pack

T = TypeVar("T")
Weight = int | Fraction
World = Mapping[Cell, Cards]


class Way(NamedTuple):
    """One way to look as the stride did. `taken` is what went unseen from hands."""

    move: Move | Card | None  # a card, for a random pick; None for a shuffle
    taken: tuple[Cards, ...]
    after: Machine  # one for each different stack of waiting steps; its cards mean nothing
    weight: Weight


class Decided(NamedTuple):
    """A shuffle or a pick whose cards are given."""

    name: str
    step: Shuffle | Pick
    cards: Sequence[Card]

    def happen(self, s: Any, names: object) -> None:
        if isinstance(self.step, Shuffle):
            s.table.shuffled(self.name, self.step.sources, self.cards)
        else:
            self.step.give(s, self.cards[0])


class Step:
    """It keeps only what the viewer saw of the real positions before and after the stride.

    The other modules keep what they have worked out for it in `memory`.
    """

    def __init__(
        self,
        earlier: "Step | None",
        real: Machine,
        before: Machine | None,
        viewer: int,
        settled: Callable[["Step"], bool],
    ):
        self.earlier, self.viewer, self.game = earlier, viewer, real.game
        self.memory: dict[Hashable, Any] = {}
        self.disclosed: Move | None = None  # a concealed move that was later told
        self.start = real  # used only where no rule can have hidden anything in it
        self._offered: dict[Machine, dict[Move, int]] = {}  # where no hidden card has a say
        self._afters: dict[Hashable, Machine] = {}
        self._stacks: dict[Machine, list[int]] = {}
        self._numbers: dict[Hashable, int] = {}
        table = real.state.table
        since = real.line[3] if before and real.line else None
        self.acts = [*acts_seen(table.acts, viewer, since)][::-1]
        if earlier is None or before is None or real.line is None:
            self.flow = Flow.of_table(table)
            return
        self.flow, self.before = earlier.flow.after(self.acts, lambda: settled(earlier)), before
        _, self.actor, move, *_ = real.line
        self.rolls = isinstance(before.stack[-1], Roll)
        self.concealed = (self.rolls or self.actor is not CHANCE) and hidden_from(
            move, self.actor, viewer
        )
        self.move: Move = concealed(move) if self.concealed else move
        self.shuffles = self.actor is CHANCE and isinstance(before.chance_step, Shuffle)
        self.hidden_takes = [take for take in self.flow.takes() if take.shown is None]
        self.told = [*newest_first(real.state._log, viewer, before.state._log)][::-1]
        if real.midway:  # a frame's log shares no link with that of `before`
            del self.told[: len([*newest_first(before.state._log, viewer)])]
        self._look = None if real.midway else self._looks(real, before.state._log)
        self._fields = public_fields(real.state)
        self._roots: dict[Cell, tuple[Cell, ...]] = {}
        for link in self.flow.links:  # a cell that depends on a take is read through its hand
            if isinstance(link, Take):
                self._roots[link.rest] = self._roots[link.taken] = self.roots(link.hand)
            elif isinstance(link, Join) and not self._roots.keys().isdisjoint(link.inputs):
                self._roots[link.out] = tuple(r for cell in link.inputs for r in self.roots(cell))

    def roots(self, cell: Cell) -> tuple[Cell, ...]:
        return self._roots.get(cell, (cell,) if cell.cards is None else ())

    def _looks(self, machine: Machine, since: Log) -> object:
        told = [*newest_first(machine.state._log, self.viewer, since)]
        asked = machine.actor if machine.actor is CHANCE else (machine.actor, machine.prompt())
        return told, asked, machine.outcome, machine.scores()

    def taken_in(self, world: World) -> tuple[Cards, ...]:
        return tuple([world[take.taken] for take in self.hidden_takes])

    def usual_weight(self, world: World) -> int:
        """The fold's weight: each copy of a card that leaves a hand counts, and nothing else."""
        shown = (cards_in(hand, world).count(card) for hand, card in self.flow.shown_from)
        return prod(shown) * prod(copies(take, world) for take in self.hidden_takes)

    def happened(self, before: Machine, after: Machine) -> bool:
        """Whether the way between two whole positions looks as this stride did."""
        acts = [*acts_seen(after.state.table.acts, self.viewer, before.state.table.acts)][::-1]
        same = [(a[:2], a[3:]) for a in acts] == [(a[:2], a[3:]) for a in self.acts]
        return same and self._alike(after, before.state._log)

    # Running it again

    def ways(
        self, base: Machine, world: World, read: dict[Cell, None], only: Move | None = None
    ) -> list[Way]:
        """Every way from `base` with these cards, or `only` by one move.

        Adds the unknown cells that matter to `read`. A cell that the world leaves out gets any
        cards, so the ways hold only if it is not read.
        """
        return self._guarded(lambda touched: [*self._ways(base, world, touched, only)], read)

    def moves(self, base: Machine, world: World, read: dict[Cell, None]) -> list[Move]:
        """The legal moves that would look like the one that was made."""

        def legal(touched: dict[Cell, None]) -> list[Move]:
            return [
                each[0] for each in self._choices(base, self._laid(base, world, touched), world)
            ]

        return self._guarded(legal, read)

    def _guarded(
        self, run: Callable[[dict[Cell, None]], list[T]], read: dict[Cell, None]
    ) -> list[T]:
        touched: dict[Cell, None] = {}
        try:
            return run(touched)
        except (Exception, Differs):  # the rules would not have come to this world
            return []
        finally:
            read.update(dict.fromkeys(root for cell in touched for root in self.roots(cell)))

    def _ways(
        self, base: Machine, world: World, read: dict[Cell, None], only: Move | None
    ) -> Iterator[Way]:
        machine: Machine | None = self._laid(base, world, read)
        assert machine
        choices = [each for each in self._choices(base, machine, world) if only in (None, each[0])]
        for number, (move, decided, weight) in enumerate(choices):
            machine = self._laid(base, world, read) if number else machine
            if decided:
                machine.stack[-1] = decided
            table: Any = machine.state.table
            if not self._goes_alike(machine, move if isinstance(move, Move) else self.move):
                continue
            taken = (
                tuple(table.in_order(table.done[n][1][0] for n in t.acts))
                for t in self.hidden_takes
            )
            left = None if self.start.midway else self._waiting(base, machine)
            after = self._afters.setdefault(left, machine)
            yield Way(move, tuple(taken), after, weight)

    def _waiting(self, base: Machine, machine: Machine) -> Hashable:
        """The secret fields and waiting steps as a key. Steps shared with `base` are unchanged."""
        if base not in self._stacks:
            self._stacks[base] = [self._number(step) for step in base.stack]
        known = dict(zip(map(id, base.stack), self._stacks[base], strict=True))
        steps = [known.get(id(step)) or self._number(step) for step in machine.stack]
        return self._number(secret_fields(machine.state)), *steps

    def _number(self, waiting: object) -> int:
        return self._numbers.setdefault(contents(waiting, self.game), len(self._numbers) + 1)

    def _goes_alike(self, machine: Machine, move: Move) -> bool:
        """A frame is part of a stride, so what the rules go on to do after it does not count."""
        done: list[object] = machine.state.table.done  # type: ignore[attr-defined]
        try:
            machine.apply(move)
        except (Exception, Differs):
            if not self.start.midway:
                return False
        if len(done) < len(self.acts):
            return False
        if self.start.midway:
            told = [*newest_first(machine.state._log, self.viewer, None)][::-1]
            return told[: len(self.told)] == self.told
        return self._alike(machine)

    def _alike(self, machine: Machine, since: Log = None) -> bool:
        if self._looks(machine, since) != self._look:
            return False
        fields = public_fields(machine.state)
        with suppress(ValueError):  # an array has no one answer
            if fields == self._fields:
                return True
        return contents(fields, self.game) == contents(self._fields, self.game)

    def _laid(self, base: Machine, world: World, read: dict[Cell, None]) -> Machine:
        machine, flow = base.copy(), self.flow
        table = WatchedTable(base.state.table, flow, self.acts, self.viewer, read)
        if isinstance(world, Blanked):
            table._pack = world.pack
        layout = flow.layouts[0].items()
        table.lay({zone: self._cards(cells, world) for zone, cells in layout})
        machine.state.table, machine.state._log, machine.line = table, None, None
        table.before_reading = self._watcher(machine.state)
        return machine

    def _watcher(self, s: State) -> Callable[[], None]:
        """Stops rules that have said something else, so that their later reads don't count."""
        seen: Log = None
        count = 0

        def watch() -> None:
            nonlocal seen, count
            if s._log is not seen:
                new = [*newest_first(s._log, self.viewer, seen)][::-1]
                if new != self.told[count : count + len(new)]:
                    raise Differs
                seen, count = s._log, count + len(new)

        return watch

    def _cards(self, cells: Sequence[Cell], world: World) -> list[Card]:
        cards: list[Card] = []
        for cell in cells:
            found = cell.cards if cell.cards is not None else world.get(cell)
            if found is None:
                found = tuple(next(c for c in self.flow.stock if c.back == b) for b in cell.backs)
            cards += found
        return cards

    def _choices(
        self, base: Machine, machine: Machine, world: World
    ) -> list[tuple[Any, Decided | None, Weight]]:
        """The moves that might have been made, each with its weight."""
        s, step = machine.state, machine.stack[-1]
        if isinstance(step, Roll):
            odds = step.odds(s.table)
            rolled = step.outcomes(s.table) if self.concealed else [self.move]
            return [(move, None, odds[move]) for move in rolled]
        if isinstance(step, Shuffle):
            return [(None, Decided(step.name, step, self._cards(self.flow.order, world)), 1)]
        if isinstance(step, Pick):
            cards = step.cards(s.table)
            return [
                (card, Decided(step.name, step, [card]), Fraction(count, len(cards)))
                for card, count in Counter(cards).items()
            ]
        alike = self._offered.get(base) or self._alike_moves(base, machine, world)
        legal = self.game.umpire.legal(s, self.actor, list(alike))
        counts = [min(alike[m], self._copies(m, machine)) if alike[m] > 1 else 1 for m in legal]
        from_hands = [act for act in self.acts if act[0] == "move" and act[4] is None]
        unseen = self.concealed and not (from_hands and isinstance(from_hands[0][1][0], Card))
        total = sum(counts) if unseen else 1
        weighed = zip(legal, counts, strict=True)
        return [(m, None, Fraction(n, total)) for m, n in weighed if self.disclosed in (None, m)]

    def _alike_moves(self, base: Machine, machine: Machine, world: World) -> dict[Move, int]:
        """The moves on offer that look like the one that was made, and how often each is listed."""
        offered = list(machine.offers())
        if isinstance(world, Blanked):  # each of these was hashed to make its move
            parts = (part for move in offered for part in flattened(move.parts))
            blanks.hashed.count -= sum(isinstance(part, blanks.Blank) for part in parts)
        if self.concealed:
            alike = Counter(m for m in offered if m.secret and concealed(m) == self.move)
        else:
            alike = Counter(m for m in offered if m == self.move)
        if not machine.state.table.read:  # type: ignore[attr-defined]
            self._offered[base] = alike
        return alike

    def _copies(self, move: Move, machine: Machine) -> int:
        """The most that a move counts: once for each copy of a card that it names and moves."""
        ways, used = 1, list[Card]()
        parts = [*flattened(move.parts)]
        for verb, cards, _, zone, *details in self.acts:
            if verb == "move" and details[0] is None:
                hand = list(machine.state.table[zone])
                among = [cards[0]] if isinstance(cards[0], Card) else hand
                if card := named(move, parts, among):
                    ways *= max(1, hand.count(card) - used.count(card))
                    used.append(card)
        return ways


def named(move: Move, parts: list[Any], among: Sequence[Card]) -> Card | None:
    """The first of these cards that a move names, itself or by its face. It leaves `parts`."""
    for part in parts:
        if isinstance(part, Card) and part in among:
            parts.remove(part)
            return part
    if move.card is None:
        words = [str(word).casefold() for word in (*parts, move.kind)]
        return next((c for word in words for c in among if c.face.casefold() == word), None)
    return None


def copies(take: Take, world: World) -> int:
    """In how many ways the real cards of a hand could have made a take."""
    hand, taken = cards_in(take.hand, world), world[take.taken]
    if len(taken) == 1:
        return hand.count(taken[0])
    # A Counter would hash blanks outside the engine, which counts as a look.
    return prod(comb(hand.count(card), taken.count(card)) for card in {*taken})


class Blanked(dict[Cell, Cards]):
    """A world that has blanks among its cards, and the pack that puts them in order."""

    pack: Pack
