"""Finding a game's layout from a few aimless games, by looking at the seats' views."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from enum import Enum
from itertools import chain
from random import Random
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.playing import Fault, Lineup, play
from explorer.bots.aimless import of_any_kind
from explorer.bots.learned.effects import effects, fields_of, hides_nothing
from explorer.bots.learned.layout import CELL, INDEX, Layout, cell_pairs, is_cell, split
from explorer.bots.learned.move_parts import sizes_of
from explorer.bots.learned.rewording import reworded_move, reworded_zone
from explorer.bots.learned.seating import Seating, seating_of
from explorer.bots.learned.sites import sites_among
from explorer.bots.learned.splits import splitting_kinds
from explorer.bots.learned.spots import spots_in
from explorer.drawing.grids import is_a_picture
from explorer.drawing.values import is_seat_order
from explorer.engine import SPECTATOR, Card, Game, Move, View
from explorer.engine.play.sample_games import has_private_pasts
from explorer.engine.play.seat_numbers import SeatNumbers
from explorer.engine.rules.dice import holds_faces
from explorer.learning.faces import ranks_of, whole_names
from explorer.learning.numbering import Numbering
from explorer.learning.probes import names_squares, rosters_of, spread_kinds
from explorer.learning.promises import Promises
from explorer.learning.seat_names import seat_names
from explorer.learning.shapes import Shapes
from explorer.learning.tallies import Tallies
from explorer.learning.trick_rules import TrickRules

DECISIONS, LONGEST, MOST_GAMES = 1_500, 600, 60  # in all, and in one game
MOST_QUESTIONS = 4  # the rarest share the last
FEW_MOVES = 40  # so few are counted as they are made
TRIED_EVERY, TRIED_EACH = 3, 6  # decisions, and moves at each, whose effects are looked at
KEPT_EVERY = 23  # decisions, at which a state is kept to look for groups of cells in
USUAL, SMALL_GROUP, MOST_GROUPS = 0.6, 7, 6  # their share of those, mean size, and number
SELDOM = 0.01  # of the decisions
VARIED = 0.1  # a kind is tried if this share of its effects are not the usual ones of that move


class Survey:
    """An aimless bot that takes notes."""

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.decisions, self.lengths = game, 0, list[int]()
        self._numbering, self._seats = Numbering(game.players), SeatNumbers(game)
        self._shapes, self._zones = Shapes(game, self._numbering), set[str]()
        self._states: list[tuple[int, dict[str, Any]]] = []  # a few, each with the seat to move
        self._moves = Counter[tuple[Move, object]]()  # with their parts, as texts may be alike
        self._offers = Counter[frozenset[str]]()
        self._effects: dict[Move, Counter[str]] = defaultdict(Counter)
        self._plain = Layout(
            wholes=whole_names(game),
            seat_names=seat_names(game),
            squares=names_squares(game),
            rosters=rosters_of(game),
            spread=spread_kinds(game),
            recalls=has_private_pasts(game.opening()),
        )
        self._echoes, self._promises = set[str](), Promises(game.players)
        self._tricks, self._tallies = TrickRules(game.players), Tallies()
        self._hidden: tuple[int, set[tuple[Any, ...]]] = 0, set()  # the last choice, if secret
        self._guesses, self.open = set[str](), False
        self._tracked = 0  # decisions at which a seat knew of cards that it could not see
        self._unlike = 0  # moves whose effects were not the commonest at their decision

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

    @property
    def stakes(self) -> frozenset[str]:
        """After `layout`."""
        return self._numbering.stakes()

    def __call__(self, view: View[Any], rng: Random) -> Move:
        if not self.decisions:
            self.open = hides_nothing(self.game)
            first, seats = view._fields().items(), range(self.game.players)
            pictures = frozenset(n for n, v in first if is_a_picture(v))
            orders = frozenset(n for n, v in first if is_seat_order(n, v, seats))
            self._plain = replace(self._plain, pictures=pictures, orders=orders)
            self._echoes = {*view._fields()}
        self.decisions += 1
        if not (legal := view.legal()):
            return view.random_move(rng)  # which reports the dead end
        read = [reworded_move(move, self._plain) for move in legal]
        self._moves.update((move, move.parts) for move in read)
        self._offers[frozenset(move.kind for move in legal)] += len(legal) > 1
        fields = fields_of(view, self._plain)
        self._echoes = {name for name in self._echoes if _repeats(fields.get(name), view.scores)}
        follows = self.decisions > 1 + sum(self.lengths)
        self._shapes.note(fields | {"score": list(view.scores)}, view.seat, follows)
        self._seats.note_new_values(self._shapes.new_values() if follows else ())
        self._promises.note(fields, read, follows)
        self._note_guesses(view.seat, legal)
        if not self.decisions % KEPT_EVERY:
            self._states.append((view.seat, deepcopy(fields)))
        for zone, shown, count in (in_sight := view._zones_in_sight()):
            self._zones.add(zone)
            self._numbering.note_zone(zone, shown, count, legal)
        self._tracked += view._zones_as_remembered() != in_sight
        self._numbering.note_moves(read)
        if self.open and len(legal) > 1 and not self.decisions % TRIED_EVERY:
            seated = frozenset(filter(self._shapes.is_by_seat, fields.keys() - {"score"}))
            seating = seating_of(self.game, view.seat, replace(self._plain, by_seat=seated))
            here = Counter[str]()
            for move in Random(self.decisions).sample(legal, min(len(legal), TRIED_EACH)):
                found = effects(view.imagine({}), fields, move, seating).numbers
                for counts in (self._effects[move], here):
                    counts[str(sorted(found))] += 1
            self._unlike += here.total() - max(here.values())
        made = of_any_kind(legal, rng)
        self._seats.note_moves(view.seat, read, reworded_move(made, self._plain))
        self._tallies.note(self._shapes.totals, follows, reworded_move(made, self._plain))
        self._promises.note_move(view.seat, made)
        self._tricks.note(view.seat, made, len(legal), fields, in_sight)
        return made

    def _note_guesses(self, seat: int, legal: Sequence[Move]) -> None:
        """An open move that offers the parts which another seat has just chosen from in secret."""
        hider, parts = self._hidden
        if seat != hider:
            self._guesses.update(m.kind for m in legal if not m.secret and m.parts in parts)
        self._hidden = seat, {m.parts for m in legal if m.secret and m.parts and not m.card}

    def _things(self) -> frozenset[str]:
        """What moves name, and the words that are both a key and what some place holds."""
        parts = [part for move, _ in self._moves for part in move.parts]
        things = {str(part) for part in parts if isinstance(part, str | Enum)}
        things |= {part.back for part in parts if isinstance(part, Card) and part.back}
        plain = Layout(frozenset(things), wholes=self._plain.wholes)
        things |= {split(part.face, plain).family for part in parts if isinstance(part, Card)}
        words = {
            word for seen in self._shapes.values.values() for word in seen if type(word) is str
        }
        words.update(self.game.opening().known_to(SPECTATOR).faces())
        words |= {split(word, plain).family for word in words}
        return frozenset(things | words & (self._zones | self._shapes.words_as_keys))

    def _groups(self, layout: Layout) -> dict[str, str]:
        """The groups of cells that are usually there and small, each with its field."""
        seen, cells, fields = Counter[str](), Counter[str](), dict[str, str]()
        for seat, state in self._states:
            seating = seating_of(self.game, seat, layout)
            for name, value in state.items():
                groups = Counter(
                    spot[0] for spot in spots_in(name, value, seating) * (name != "score")
                )
                seen.update(groups.keys())
                cells.update(groups)
                fields |= dict.fromkeys(groups, name)
        usual = [g for g in seen if USUAL * len(self._states) <= seen[g] >= cells[g] / SMALL_GROUP]
        return {g: fields[g] for g in sorted(usual, key=lambda g: (-seen[g], g))[:MOST_GROUPS]}

    def _sites(self) -> dict[str, set[str]]:
        zones = {z for z in (*self._zones, *self.game.opening().zones()) if not holds_faces(z)}
        named = {str(p) for move, _ in self._moves for p in move.parts if not isinstance(p, Card)}
        return sites_among({reworded_zone(z, self._plain) for z in zones}, named, self.game.players)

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
        telling = self._unlike >= VARIED / 2 * seen.total()
        return telling and any(odd[kind] >= VARIED * seen[kind] for kind in seen)

    def _of_fields(self) -> Layout:
        shapes, moves = self._shapes, [move.parts for move, _ in self._moves]
        marks, fixed, grids, dice = shapes.marks(), shapes.fixed(), shapes.grids(), shapes.dice()
        by_seat = {s for s in fixed if shapes.is_by_seat(s)}
        seat_values = self._seats.shapes(shapes.values)
        has_pairs = any(map(cell_pairs, moves))
        names_cells = any(map(is_cell, chain(*moves))) or (
            has_pairs and bool(grids | shapes.by_cell)
        )
        boards = set[str]()
        if not names_cells:
            grids = {s for s in grids - by_seat if self.open and f"{s}[][]" in marks}
            boards = grids | {s for s in shapes.by_cell if self.open and f"{s}[]" in marks}
        by_seat -= grids | {f"{grid}[]" for grid in grids}
        layout = replace(
            self._plain,
            by_seat=frozenset(by_seat),
            fixed=frozenset(fixed - by_seat),
            marks=marks | seat_values,
            seat_values=seat_values,
            boards=frozenset(boards),
            dated=shapes.dated(),
            unread=frozenset(self._echoes - {"score"} if len(shapes.values["score[]"]) > 1 else ()),
            dice=frozenset(dice.keys() & fixed),
            records=shapes.records(),
            keyed=shapes.keyed(),
            owners=shapes.owners(),
        )
        groups = self._groups(layout)
        groups = groups if len(groups) + names_cells > 1 else {}
        return replace(
            layout,
            things=frozenset([CELL] * bool(names_cells or boards or (groups and has_pairs))),
            groups=frozenset(groups),
            placed=frozenset(groups.values()),
        )

    def layout(self) -> Layout:
        layout, numbering = self._of_fields(), self._numbering
        for shape, faces in self._shapes.dice().items():
            numbering.note_keys(shape, faces)
        sites = self._sites()
        for pattern, places in sites.items():
            numbering.note_keys(pattern, [int(place) for place in places if place.isdecimal()])
        seats = self._seats.roles()
        amounts = numbering.amounts() - seats
        roles = {
            f"{move.kind}/{place}: "
            for move, _ in self._moves
            for pairs in [cell_pairs(move.parts) * layout.has_cells]
            for place, part in enumerate(move.parts)
            if type(part) is int and place not in pairs and place - 1 not in pairs
        }
        tried = self._effects if layout.boards or self._varied() else ()
        layout = replace(
            layout,
            things=layout.things
            | self._things()
            | frozenset([INDEX] * bool(roles - amounts - seats)),
            tried=frozenset(move.kind for move in tried),
            amounts=amounts,
            from_one=numbering.from_one() - amounts - seats,
            sites=frozenset(sites),
            goals=self._promises.goals(),
            seats=seats & roles,
            seatless=numbering.seatless() - amounts,
            splits=splitting_kinds(move for move, _ in self._moves),
            guesses=frozenset(self._guesses),
            questions=self._questions(),
            keeps_track=self._tracked >= SELDOM * self.decisions > 0,
            remembers=not self.open and len(self._moves) <= FEW_MOVES,
        )
        layout = replace(layout, ranks=ranks_of(self.game, layout))
        if contest := self._tricks.contest(layout):  # the zones tell which cards were played
            layout = replace(layout, contest=contest, remembers=False)
        sizes, seating = defaultdict[str, list[float]](list), Seating(((0,),), 0, layout)
        for (move, _), count in self._moves.items():
            for role, size in sizes_of(move, seating).items():
                sizes[role] += [size] * count
        middles = {role: round(fmean(each), 2) for role, each in sizes.items()}
        return replace(layout, middles=middles, tallies=self._tallies.found(seating))


def _repeats(value: Any, scores: tuple[float, ...]) -> bool:
    items = [*value.values()] if type(value) is dict else value
    return type(items) is list and all(type(n) is int for n in items) and tuple(items) == scores
