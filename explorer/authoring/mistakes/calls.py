"""Watching how the author's code calls the engine.

Steps are queued and narration is lazy, so a slip often raises long after its line has run.
A profile hook sees each call as it is made, and ordinary play pays nothing for it.
"""

import inspect
import random
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

from explorer.authoring.mistakes.findings import SHORT_DEAL, Findings
from explorer.components import Deck
from explorer.engine import REFEREE, Card, Game, State
from explorer.engine.narration.events import narrate
from explorer.engine.rules.marks import declared
from explorer.engine.table.table import Table
from explorer.system.source_lines import SourceLine, is_authors, modules_of
from explorer.text.wording import counted, nearest, quoted

T = TypeVar("T")
SHARED_RANDOM = getattr(random.random, "__self__", None)
LIST_CHANGES = {"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}


class Said(NamedTuple):
    template: str
    values: dict[str, Any]
    line: SourceLine | None


class Calls:
    """Each verb of the state and the table that is watched has a method of its name here."""

    def __init__(self, game: Game[Any], found: Findings) -> None:
        self._game, self._found, self._modules = game, found, modules_of(game)
        self._rules = [rule.id for rule in game.rules]
        self._marks = declared(type(game))
        self.said: list[Said] = []
        self.shuffles: dict[str, SourceLine | None] = {}
        self.last_step: SourceLine | None = (
            None  # the author's function that the engine last called
        )
        self._unshuffled: set[str] = set()
        self._table: Table | None = None
        self._hooks: dict[CodeType, Callable[..., None]] = {
            getattr(owner, name).__code__: getattr(self, f"_{name}")
            for owner, names in (
                (State, "say whisper then ask roll chance pick add_dice shake shuffle end"),
                (Table, "add deal move shuffled"),
            )
            for name in names.split()
        }
        self._hooks[Deck._deal.__code__] = self._draw

    def watching(self, work: Callable[..., T], *args: object) -> T:
        earlier = sys.getprofile()
        sys.setprofile(self._watch)
        try:
            return work(*args)
        finally:
            sys.setprofile(earlier if callable(earlier) else None)

    def _watch(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "call":
            module, caller = frame.f_globals.get("__name__"), frame.f_back
            if hook := self._hooks.get(frame.f_code):
                given = dict(frame.f_locals)
                hook(given.pop("self"), **given)
            elif module in self._modules and caller and not is_authors(caller, self._modules):
                if not frame.f_code.co_name.startswith("<"):
                    self.last_step = SourceLine.starting(frame.f_code, frame.f_globals)
            elif module == "random" and frame.f_locals.get("self") is SHARED_RANDOM:
                self._own_luck()
        elif event == "c_call":
            owner = getattr(called, "__self__", None)
            if owner is SHARED_RANDOM:
                self._own_luck()
            elif type(owner) is list and called.__name__ in LIST_CHANGES:
                self._list_change(frame, owner)

    def _own_luck(self) -> None:
        self._found.note(
            "A rule uses the random module, so undo, records and odds would all be wrong. "
            "Leave luck to the engine: s.roll, s.chance, s.shuffle or s.shake.",
            silent=True,
        )

    def _list_change(self, frame: FrameType, changed: list[Any]) -> None:
        table = self._table
        if table and frame.f_globals.get("__name__") in self._modules:
            for zone in (zone for zone in table.zones if table[zone] is changed):
                self._found.note(
                    f"A rule changes the list s.table[{zone!r}] itself, so the engine loses track "
                    "of the cards. Use s.table.move(source, target, card) or s.table.deal.",
                    silent=True,
                )

    # Calls of the engine

    def _step(
        self, verb: str, step: Any, args: Sequence[Any], before: str, after: str = ""
    ) -> None:
        if not callable(step):
            self._found.note(
                f"s.{verb} needs the method itself, to call later, and got {quoted(step)}. Write "
                "its name with no brackets or quotes after or around it, such as self.turn."
            )
        elif inspect.isroutine(step):
            names = [*before.split(), *map(quoted, args), *[after] * bool(after)]
            self._found.takes(step, ", ".join(names), *names)

    def _cites(self, verb: str, rule: object) -> None:
        if not isinstance(rule, str):
            self._found.note(
                f's.{verb} takes a rule\'s id first, as in s.{verb}("{self._rules[0]}", ...).'
            )
        elif rule not in self._rules:
            self._found.note(
                f"{quoted(rule)} is cited, but is no rule's id. An id is the name of a method "
                f"marked @rule, @decision or @forbids, with - for _. The nearest is "
                f"{nearest(rule, self._rules)[0]!r}.",
                check="rules",
                silent=True,
            )

    def _is_seat(self, seat: object) -> bool:
        return isinstance(seat, Integral) and 0 <= int(seat) < self._game.players

    def _no_seat(self, seat: object) -> str:
        last = self._game.players - 1
        return f"There is no seat {quoted(seat)}: seats are the numbers 0 to {last}."

    def _whisper(self, s: State, to: object, **said: Any) -> None:
        self._say(s, **said)

    def _say(self, _: State, rule: Any, template: Any, values: dict[str, Any], **rest: Any) -> None:
        self._cites("say", rule)
        self.said.append(Said(template, values, self._found.here()))
        try:
            narrate(template, values, REFEREE)
        except KeyError as error:
            name = error.args[0]
            self._found.note(
                f"The sentence has {{{name}}} in it, but is given no {name}=... to put there."
            )
        except Exception as error:
            if "seat" in values and not self._is_seat(values["seat"]):
                self._found.note(f"{{seat}} names a player. {self._no_seat(values['seat'])}")
            else:
                self._found.note(
                    f"The sentence can't be filled in: {error}. Name each gap, as {{card}}."
                )

    def _then(self, _: State, step: Any, args: Sequence[Any], **rest: Any) -> None:
        self._step("then", step, args, "s")

    def _ask(self, _: State, seat: Any, moves: Any, args: Sequence[Any], **rest: Any) -> None:
        if not self._is_seat(seat):
            self._found.note(f"{self._no_seat(seat)} The next player is (seat + 1) % self.players.")
        self._step("ask", moves, args, "s seat")
        name = getattr(moves, "__name__", "")
        if callable(moves) and "decision" not in self._marks.get(name, ()):
            self._found.note(
                f's.ask needs a decision. Put @decision("make a move") above def {name}.'
            )

    def _roll(self, _: State, sides: Any, **rest: Any) -> None:
        if not isinstance(sides, Integral) or int(sides) < 1:
            self._found.note(
                f"sides is how many faces the die has, and got {quoted(sides)}. For other faces, "
                'give each its weight: s.chance("die", {1: 2, 2: 1}, self.rolled).'
            )

    def _add_dice(self, _: State, sides: Any, **rest: Any) -> None:
        if not isinstance(sides, Integral):
            self._found.note(
                f"sides is how many faces each die has, and got {quoted(sides)}. For other "
                "faces, look up the number that a die shows in a list of your own."
            )

    def _chance(self, _: State, odds: Any, then: Any, args: Sequence[Any], **rest: Any) -> None:
        if not isinstance(odds, Mapping) or any(isinstance(w, str) for w in odds.values()):
            self._found.note(
                "s.chance takes a name and then the odds as {outcome: weight}, and got "
                f"{quoted(odds)}. For equal chances, write dict.fromkeys(outcomes, 1)."
            )
        if callable(then):
            self._step("roll", then, args, "s", "the outcome")
        else:
            self._found.note(
                "s.roll and s.chance need the method that will get the outcome, as in "
                "s.roll(self.rolled, seat), which calls rolled(s, seat, number) later."
            )

    def _pick(self, _: State, then: Any, args: Sequence[Any], **rest: Any) -> None:
        if then is not None:
            self._step("pick", then, args, "s", "the card")

    def _shake(self, _: State, then: Any, args: Sequence[Any], **rest: Any) -> None:
        if then is not None:
            self._step("shake", then, args, "s", "the dice")

    def _shuffle(self, _: State, zone: Any, **rest: Any) -> None:
        if str(zone) not in self.shuffles:
            self._unshuffled.add(str(zone))
        self.shuffles[str(zone)] = self._found.here()

    def _shuffled(self, _: Table, zone: str, **rest: Any) -> None:
        self._unshuffled.discard(zone)

    def _deal(self, table: Table, source: Any, target: Any, count: Any, **rest: Any) -> None:
        self._move(table, source)
        self._runs_short(table, source, target, count)

    def _draw(self, _: Deck, s: State, deck: str, target: str, count: Any, **rest: Any) -> None:
        self._runs_short(s.table, deck, target, count)

    def _runs_short(self, table: Table, source: Any, target: Any, count: Any) -> None:
        is_valid = isinstance(source, str) and source in table.zones and isinstance(count, int)
        if is_valid and (left := len(table[source])) < count:
            self._found.note(
                f"The opening deal runs short: {target!r} is to get {counted(count, 'card')}, "
                f"but {source!r} has {left} left. Add cards, or deal fewer.",
                check=SHORT_DEAL,
                silent=True,
            )

    def _move(self, _: Table, source: Any, card: Card | None = None, **rest: Any) -> None:
        if card is None and str(source) in self._unshuffled:
            self._found.note(
                f"This takes cards from {source!r} before it is shuffled: s.shuffle is only "
                "queued, and happens when the method returns. Deal in a method of its own, and "
                "queue that after the shuffle with s.then(self.deal).",
                silent=True,
            )

    def _add(self, table: Table, cards: Any, **rest: Any) -> None:
        self._table = table
        if isinstance(cards, Sequence) and not all(isinstance(card, Card) for card in cards):
            self._found.note('A zone holds cards, as in [Card(face) for face in ("J", "Q", "K")].')

    def _end(self, _: State, rule: Any, winners: Any, **rest: Any) -> None:
        self._cites("end", rule)
        if not isinstance(winners, Iterable):
            self._found.note("s.end takes a list of winners, even of one: [seat].")
        elif isinstance(winners, Sequence | set):
            for seat in (seat for seat in winners if not self._is_seat(seat)):
                self._found.note(
                    f"The winners are a list of seats. {self._no_seat(seat)}", silent=True
                )
