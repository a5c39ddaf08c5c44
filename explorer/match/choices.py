"""Turning a list of moves into a few buttons, so that a move is chosen one part at a time.

A *pick* narrows the moves. It is a word that a move names anywhere, as from a click on the board,
or a place, a tab and the value that the move has at that place.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from explorer.engine import Card, Game, Move
from explorer.engine.play.move_parts import MANY, Part, common_words, is_number, parts_of, spelled

FEW = 8
KIND = "kind\t"


class MoveButton(NamedTuple):
    """A button that tries a move (`act` is "move") or narrows the list (`act` is "narrow")."""

    label: str
    act: str
    value: str
    legal: bool


class ButtonRow(NamedTuple):
    heading: str
    choices: list[MoveButton]


def _words(move: Move) -> list[str]:
    return [move.kind, *map(str, move.parts)]


def _pick(part: Part, run: int, move: Move) -> str:
    """The pick of a move's value at one place, or of the `run` of numbers that holds it."""
    value = part.of(move)
    if run > 1 and is_number(value):
        value = f"{value // run * run} to {value // run * run + run - 1}"
    return f"{part.place} {-1 if part.field is None else part.field} {run}\t{value}"


def _names(move: Move, pick: str) -> bool:
    if pick.startswith(KIND):
        return pick == KIND + move.kind
    where = pick.partition("\t")[0].split() if "\t" in pick else []
    try:
        place, field, run = map(int, where)
    except ValueError:
        return pick in _words(move)
    return place >= 0 and _pick(Part(place, None if field < 0 else field), run, move) == pick


def naming(moves: Sequence[Move], picked: Collection[str]) -> list[Move]:
    """The moves that agree with all that was picked."""
    return [move for move in moves if all(_names(move, pick) for pick in picked)]


def picked_words(picked: Sequence[str]) -> list[str]:
    """What was picked, without its places, as the board names things."""
    return [pick.rpartition("\t")[2] for pick in picked]


def one_pick_back(picked: Sequence[str]) -> tuple[str, ...]:
    rest = tuple(picked[:-1])
    return rest[:-1] if rest and rest[-1].startswith(KIND) else rest


class _Row:
    """The buttons for some moves of one kind."""

    def __init__(
        self,
        moves: list[Move],
        legal: Collection[Move],
        picked: Sequence[str],
        game: Game[Any] | None,
    ) -> None:
        self.moves, self.legal, self.picked, self.game = moves, legal, picked, game
        self.kind, self.parts = moves[0].kind, parts_of(moves, game)
        self.open = [part for part in self.parts if len({part.of(move) for move in moves}) > 1]

    def row(self) -> ButtonRow:
        if not self.open:
            return self.whole()
        part = self.open[0]
        groups, run = self.groups(part)
        folds = len(self.moves) > FEW or (part.has_legend and len(self.open) > 1)
        if folds and len(groups) < len(self.moves):
            choices = [self.fold(part, run, pick, group) for pick, group in groups.items()]
            return ButtonRow(self.heading(part), choices)
        regular = all(move == " ".join(_words(move)) for move in self.moves)
        if len(self.open) == 1 and (regular or self.picked) and part.shows_in(self.moves):
            labels = [part.label(part.of(move)) for move in self.moves]
            return self.of(self.heading(part), labels)
        return self.whole()

    def groups(self, part: Part) -> tuple[dict[str, list[Move]], int]:
        """The moves by their value of a part. Many numbers go by tens, or hundreds."""
        run, numbers = 1, all(is_number(part.of(move)) for move in self.moves)
        moves = sorted(self.moves, key=part.of) if numbers else self.moves
        while True:
            groups: dict[str, list[Move]] = {}
            for move in moves:
                groups.setdefault(_pick(part, run, move), []).append(move)
            if len(groups) <= MANY + 1 or not numbers:
                return groups, run
            run *= 10

    def fold(self, part: Part, run: int, pick: str, group: list[Move]) -> MoveButton:
        """A group with nothing legal in it does not open: a click on it says why."""
        first, last, legal = group[0], group[-1], any(move in self.legal for move in group)
        label = part.label(part.of(first))
        if len(group) == 1:
            plain = part.shows_in(self.moves) and (len(self.open) == 1 or part.field is not None)
            return MoveButton(label if plain else self.rest(first), "move", first, legal)
        if run > 1:
            label = f"{label} to {part.of(last)}"
        elif not part.shows_in(self.moves):
            label = common_words(group)
        if not legal:
            return MoveButton(f"{label} …", "move", first, False)
        picks = dict.fromkeys((*self.picked, KIND + self.kind, pick))
        return MoveButton(f"{label} …", "narrow", "\n".join(picks), True)

    def heading(self, asked: Part) -> str:
        """The kind, what is settled, and what is asked: "place Detroit → coins"."""
        before = [p for p in self.parts[: self.parts.index(asked)] if p.shows_in(self.moves)]
        comma = ", " if all(part.name for part in before) else " "
        settled = comma.join(part.phrase(part.of(self.moves[0])) for part in before)
        named = asked.name if len(self.parts) > 1 or _has_legend(asked, self.moves) else ""
        named = named if asked.shows_in(self.moves) else ""
        return " → ".join(filter(None, (f"{self.kind} {settled}".strip(), named)))

    @property
    def kind_leads(self) -> bool:
        return all(move.startswith(f"{self.kind} ") for move in self.moves)

    def rest(self, move: Move) -> str:
        """A move in words, without the first."""
        return spelled(move, self.game).removeprefix(f"{self.kind} ")

    def whole(self) -> ButtonRow:
        if not self.kind_leads:
            return self.of("", [str(move) for move in self.moves])
        if len(self.moves) == 1:
            return self.of("", [f"{self.kind} {self.rest(self.moves[0])}"])
        return self.of(self.kind, [self.rest(move) for move in self.moves])

    def of(self, heading: str, labels: list[str]) -> ButtonRow:
        pairs = zip(labels, self.moves, strict=True)
        return ButtonRow(heading, [MoveButton(t, "move", m, m in self.legal) for t, m in pairs])


def _has_legend(part: Part, moves: list[Move]) -> bool:
    return bool(getattr(part.of(moves[0]), "legend", ""))


def rows_of(
    candidates: Sequence[Move],
    legal: Sequence[Move],
    picked: Sequence[str],
    drawn: Mapping[str, str | None] | None = None,
    game: Game[Any] | None = None,
) -> list[ButtonRow]:
    """A row for each kind of move. Long rows fold, and so does a kind that is all illegal.

    Buttons for cards follow the order of those `drawn` on the table, and take their labels.
    With `game`, the parts are called what its methods call them.
    """
    kinds: dict[str, list[Move]] = {}
    for move in naming(candidates, picked):
        kinds.setdefault(move.kind, []).append(move)
    allowed, drawn, rows = set(legal), drawn or {}, []
    for kind, moves in kinds.items():
        if not picked and len(moves) >= FEW // 2 and allowed.isdisjoint(moves):
            rows.append(ButtonRow("", [MoveButton(f"{kind} …", "narrow", KIND + kind, False)]))
            continue
        if all(move in drawn and any(isinstance(p, Card) for p in move.parts) for move in moves):
            moves.sort(key=list(drawn).index)
        heading, choices = _Row(moves, allowed, picked, game).row()
        if len(moves) == 1 and drawn.get(moves[0]):
            heading = kind
        labelled = [
            c if c.label.endswith("…") else c._replace(label=drawn.get(c.value) or c.label)
            for c in choices
        ]
        rows.append(ButtonRow(heading, labelled))
    return rows
