"""Finding a game's layout from a few aimless games, by looking at the seats' views."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.playing import Fault, Lineup, play
from explorer.bots.aimless import of_any_kind
from explorer.bots.learned.effects import effects, fields_of, hides_nothing
from explorer.bots.learned.layout import CELL, INDEX, Layout, is_cell, split
from explorer.bots.learned.move_parts import sizes_of
from explorer.bots.learned.seating import Seating, seating_of
from explorer.bots.learned.values import DEEPEST, is_a_picture, members, plain_value
from explorer.engine import SPECTATOR, Card, Game, Move, View
from explorer.learning.numbering import Numbering
from explorer.text.spelling import spelled

DECISIONS, LONGEST, MOST_GAMES = 1_500, 600, 60  # in all, and in one game
MOST_QUESTIONS = 4  # the rarest share the last
FEW_MOVES = 40  # so few are counted as they are made
TRIED_EVERY, TRIED_EACH = 3, 6  # decisions, and moves at each, whose effects are looked at
VARIED = 0.1  # a kind is tried if this share of its effects are not the usual ones of that move


class Survey:
    """An aimless bot that takes notes."""

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.decisions, self.lengths = game, 0, list[int]()
        self._sizes: dict[str, set[int]] = defaultdict(set)
        self._values: dict[str, set[Any]] = defaultdict(set)
        self._tuples, self._by_cell, self._dated = set[str](), set[str](), set[str]()
        self._moves = Counter[tuple[Move, object]]()  # with their parts, as texts may be alike
        self._offers = Counter[frozenset[str]]()
        self._effects: dict[Move, Counter[str]] = defaultdict(Counter)
        self._pictures = frozenset[str]()
        self._numbering, self.open = Numbering(game.players), False

    def play(self, seed: int) -> Fault | None:
        """Play one more game."""
        start = self.decisions
        lineup = Lineup(self.game, (self,) * self.game.players, ("random",) * self.game.players)
        played = play(lineup, seed, stopped=lambda: self.decisions - start >= LONGEST)
        self.lengths.append(self.decisions - start)
        return played if isinstance(played, Fault) else None

    @property
    def done(self) -> bool:
        return self.decisions >= DECISIONS or len(self.lengths) >= MOST_GAMES

    def __call__(self, view: View[Any], rng: Random) -> Move:
        if not self.decisions:
            self.open = hides_nothing(self.game)
            self._pictures = frozenset(n for n, v in view._fields().items() if is_a_picture(v))
        self.decisions += 1
        if not (legal := view.legal()):
            return view.random_move(rng)  # which reports the dead end
        self._moves.update((move, move.parts) for move in legal)
        self._offers[frozenset(move.kind for move in legal)] += len(legal) > 1
        fields = fields_of(view, self._pictures)
        for name, value in (fields | {"score": list(view.scores)}).items():
            self._note(value, name, 0)
        for zone, _, count in view._zones_in_sight():
            head, last = zone.rpartition(" ")[::2]
            self._numbering.note_list(head if last.isdecimal() else zone, [None] * count)
            self._numbering.note_keys(head, [int(last)] if last.isdecimal() else [])
        self._numbering.note_moves(legal)
        if self.open and len(legal) > 1 and not self.decisions % TRIED_EVERY:
            seated = frozenset(name for name in view._fields() if self._by_seat(name))
            seating = seating_of(
                self.game, view.seat, Layout(by_seat=seated, pictures=self._pictures)
            )
            for move in Random(self.decisions).sample(legal, min(len(legal), TRIED_EACH)):
                found = effects(view.imagine({}), fields, move, seating).numbers
                self._effects[move][str(sorted(found))] += 1
        return of_any_kind(legal, rng)

    def _note(self, value: Any, shape: str, depth: int) -> None:
        value = plain_value(value)
        if isinstance(value, bool) or value is None or depth > DEEPEST:
            return
        if isinstance(value, int | str | Card):
            if len(seen := self._values[shape]) < 20:
                seen.add(value if isinstance(value, int) else spelled(value))
        elif isinstance(value, dict):
            self._numbering.note_keys(shape, value)
            self._by_cell.update([shape] * any(map(is_cell, value)))
            self._dated.update([shape] * any(type(k) is tuple and not is_cell(k) for k in value))
            for item in value.values():
                self._note(item, f"{shape}[]", depth + 1)
        elif (own := members(value)) is not None:
            for key, item in own.items():
                self._note(item, f"{shape}.{key}", depth + 1)
        elif isinstance(value, list | tuple):
            self._numbering.note_list(shape, value)
            self._sizes[shape].add(len(value))
            self._tuples.update([shape] * isinstance(value, tuple))
            for item in value:
                self._note(item, f"{shape}[]", depth + 1)

    def _by_seat(self, shape: str) -> bool:
        sizes, counts = self._sizes.get(shape), (self.game.players, len(self.game.sides))
        return shape not in self._tuples and any(sizes == {n} for n in counts if n > 1)

    def _things(self) -> frozenset[str]:
        parts = [part for move, _ in self._moves for part in move.parts]
        things = {str(part) for part in parts if isinstance(part, str)}
        things |= {part.back for part in parts if isinstance(part, Card) and part.back}
        plain = Layout(frozenset(things))
        things |= {split(part.face, plain).family for part in parts if isinstance(part, Card)}
        pairs = (move.parts[:2] for move, _ in self._moves)
        things.update([INDEX] * any(type(part) is int for part in parts))
        things.update([CELL] * any(map(is_cell, [*parts, *pairs])))
        return frozenset(things)

    def _questions(self) -> dict[str, int]:
        """Kinds that were on offer together get one number, the lowest for the commonest."""
        groups = Counter[frozenset[str]]()
        for kinds, count in self._offers.items():
            for group in [group for group in groups if group & kinds]:
                kinds, count = kinds | group, count + groups.pop(group)
            groups[kinds] = count
        asked = enumerate(kinds for kinds, _ in (+groups).most_common())
        return {kind: min(n, MOST_QUESTIONS - 1) for n, kinds in asked for kind in sorted(kinds)}

    def _varied(self) -> bool:
        odd, seen = Counter[str](), Counter[str]()
        for move, found in self._effects.items():
            seen[move.kind] += found.total()
            odd[move.kind] += found.total() - max(found.values())
        return any(odd[kind] >= VARIED * seen[kind] for kind in seen)

    def _marks(self) -> frozenset[str]:
        players = self.game.players
        return frozenset(
            shape
            for shape, values in self._values.items()
            if 1 < len(values) <= players + 1
            and all(-1 <= v <= players if isinstance(v, int) else len(v) < 3 for v in values)
            and shape != "score[]"
        )

    def layout(self) -> Layout:
        things, marks = self._things(), self._marks()
        fixed = {shape for shape, sizes in self._sizes.items() if len(sizes) == 1}
        grids = {s for s in fixed if f"{s}[]" in fixed}
        grids = {s for s in grids if min(self._sizes[s] | self._sizes[f"{s}[]"]) > 2}
        boards = set[str]()
        if CELL not in things:
            grids = {s for s in grids if self.open and f"{s}[][]" in marks and not self._by_seat(s)}
            boards = grids | {s for s in self._by_cell if self.open and f"{s}[]" in marks}
            things |= {CELL} if boards else set()
        by_seat = {s for s in fixed - grids - {f"{g}[]" for g in grids} if self._by_seat(s)}
        tried = self._effects if boards or self._varied() else ()
        layout = Layout(
            things,
            frozenset(by_seat),
            frozenset(fixed - by_seat),
            marks,
            frozenset(move.kind for move in tried),
            frozenset(boards),
            frozenset(self._dated),
            self._numbering.amounts(),
            self._pictures,
            questions=self._questions(),
            remembers=not self.open and len(self._moves) <= FEW_MOVES,
        )
        ranks, families = {}, Counter[str]()
        for face in self.game.opening().known_to(SPECTATOR).faces():
            if (name := split(face, layout)).rest:
                families[name.family] += 1
                ranks[face] = families[name.family]
        layout = replace(layout, ranks=ranks)
        sizes, seating = defaultdict[str, list[float]](list), Seating(((0,),), 0, layout)
        for (move, _), count in self._moves.items():
            for role, size in sizes_of(move, seating).items():
                sizes[role] += [size] * count
        return replace(layout, middles={role: round(fmean(s), 2) for role, s in sizes.items()})
