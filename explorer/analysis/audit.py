"""Playing a line again while watching how the author's code calls the engine.

Steps are queued and narration is lazy, so a slip often raises long after its line has run.
A profile hook sees each call as it is made, and ordinary play pays nothing for it.
"""

import inspect
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeVar

from explorer.engine import CHANCE, REFEREE, Card, Game, Move, State
from explorer.engine.blame import Line, is_authors, modules_of
from explorer.engine.events import narrate
from explorer.engine.machine import Machine
from explorer.engine.rules import declared
from explorer.engine.table import Table
from explorer.engine.wording import counted, nearest, quoted

T = TypeVar("T")
SHARED_RANDOM = getattr(random.random, "__self__", None)
LIST_CHANGES = {"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}
ONLY_READS = "A decision or a @forbids rule is asked many times, so it must change nothing."


class Mistake(NamedTuple):
    """What is wrong and how to mend it. `check` names the check that it fails."""

    what: str
    line: Line | None = None
    check: str = "play"
    silent: bool = False  # the game goes on, wrongly

    def __str__(self) -> str:
        return f"{self.what}\n{self.line}" if self.line else self.what


class Said(NamedTuple):
    template: str
    values: dict[str, Any]
    line: Line | None


def _asking(position: Machine) -> Line | None:
    """The `def` line of the decision that is waiting."""
    _, moves, _ = position.stack[-1]
    return Line.defining(moves)


class Audit:
    """Plays `moves`, chance's included. `found` pairs each mistake with the moves made by then."""

    def __init__(self, game: Game[Any], moves: Sequence[Move]) -> None:
        self.game, self._modules = game, modules_of(game)
        self._rules = [rule.id for rule in game.rules]
        self._marks = declared(type(game))
        self.found: list[tuple[int, Mistake]] = []
        self.said: list[Said] = []
        self.error: Exception | None = None
        self.shuffles: dict[str, Line | None] = {}
        self.last_step: Line | None = None  # the author's function that the engine last called
        self._unshuffled: set[str] = set()
        self._table: Table | None = None
        self._made, self._frame = 0, sys._getframe()
        self._hooks: dict[CodeType, Callable[..., None]] = {
            getattr(owner, name).__code__: getattr(self, f"_{name}")
            for owner, names in (
                (State, "say then ask chance pick shake shuffle end"),
                (Table, "add deal move shuffled"),
            )
            for name in names.split()
        }
        try:
            self._play(moves)
        except Exception as error:
            self.error = error

    def _watching(self, work: Callable[..., T], *args: object) -> T:
        earlier = sys.getprofile()
        sys.setprofile(self._watch)
        try:
            return work(*args)
        finally:
            sys.setprofile(earlier if callable(earlier) else None)

    def _play(self, moves: Sequence[Move]) -> None:
        position = self._watching(self.game.opening)
        if not isinstance(position, Machine):  # another engine's game
            return
        for move in moves:
            if position.actor is None or (position.actor is CHANCE) != (move.kind == "chance"):
                return  # the game went otherwise this time, which another check will say
            # Judging every move is slow, so a long game's middle is sampled.
            near_an_end = min(position.decisions, len(moves) - self._made) < 12
            if position.actor is not CHANCE and (near_an_end or self._made % 7 == 0):
                self._decision(position)
            self._made += 1
            if position.actor is not CHANCE:
                self._effect(move, _asking(position))
            self._watching(position.apply, move)
        if position.actor is not None and position.actor is not CHANCE:
            self._decision(position)
        self._scores(position)

    def _note(self, what: str, line: Line | None = None, **kind: Any) -> None:
        self.found.append((self._made, Mistake(what, line or self._here(), **kind)))

    def _here(self) -> Line | None:
        """The author's line that is running."""
        frame: FrameType | None = sys._getframe()
        while frame and frame is not self._frame:
            if is_authors(frame, self._modules):
                return Line.running(frame)
            frame = frame.f_back
        return None

    def _watch(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "call":
            module, caller = frame.f_globals.get("__name__"), frame.f_back
            if hook := self._hooks.get(frame.f_code):
                given = dict(frame.f_locals)
                hook(given.pop("self"), **given)
            elif module in self._modules and caller and not is_authors(caller, self._modules):
                if not frame.f_code.co_name.startswith("<"):
                    self.last_step = Line.starting(frame.f_code, frame.f_globals)
            elif module == "random" and frame.f_locals.get("self") is SHARED_RANDOM:
                self._own_luck()
        elif event == "c_call":
            owner = getattr(called, "__self__", None)
            if owner is SHARED_RANDOM:
                self._own_luck()
            elif type(owner) is list and called.__name__ in LIST_CHANGES:
                self._list_change(frame, owner)

    def _own_luck(self) -> None:
        self._note(
            "A rule uses the random module, so undo, records and odds would all be wrong. "
            "Leave luck to the engine: s.roll, s.chance, s.shuffle or s.shake.",
            silent=True,
        )

    def _list_change(self, frame: FrameType, changed: list[Any]) -> None:
        table = self._table
        if table and frame.f_globals.get("__name__") in self._modules:
            for zone in (zone for zone in table.zones if table[zone] is changed):
                self._note(
                    f"A rule changes the list s.table[{zone!r}] itself, so the engine loses track "
                    "of the cards. Use s.table.move(source, target, card) or s.table.deal.",
                    silent=True,
                )

    # Calls of the engine

    def _takes(self, function: Any, call: str, *args: object, line: Line | None = None) -> None:
        """Note it if `function`, which the engine will call with these, does not take them."""
        try:
            inspect.signature(function).bind(*args)
        except TypeError:
            name = getattr(function, "__name__", "It")
            takes = ", ".join(inspect.signature(function).parameters) or "nothing"
            self._note(
                f"{name} will be given {counted(len(args), 'value')} after self ({call}), "
                f"but its def line takes {takes}.",
                line,
            )

    def _step(
        self, verb: str, step: Any, args: Sequence[Any], before: str, after: str = ""
    ) -> None:
        if not callable(step):
            self._note(
                f"s.{verb} needs the method itself, to call later, and got {quoted(step)}. Write "
                "its name with no brackets or quotes after or around it, such as self.turn."
            )
        elif inspect.isroutine(step):
            names = [*before.split(), *map(quoted, args), *[after] * bool(after)]
            self._takes(step, ", ".join(names), *names)

    def _cites(self, verb: str, rule: object) -> None:
        if not isinstance(rule, str):
            self._note(
                f's.{verb} takes a rule\'s id first, as in s.{verb}("{self._rules[0]}", ...).'
            )
        elif rule not in self._rules:
            self._note(
                f"{quoted(rule)} is cited, but is no rule's id. An id is the name of a method "
                f"marked @rule, @decision or @forbids, with - for _. The nearest is "
                f"{nearest(rule, self._rules)[0]!r}.",
                check="rules",
                silent=True,
            )

    def _is_seat(self, seat: object) -> bool:
        return isinstance(seat, Integral) and 0 <= int(seat) < self.game.players

    def _no_seat(self, seat: object) -> str:
        last = self.game.players - 1
        return f"There is no seat {quoted(seat)}: seats are the numbers 0 to {last}."

    def _say(self, _: State, rule: Any, template: Any, values: dict[str, Any], **rest: Any) -> None:
        self._cites("say", rule)
        self.said.append(Said(template, values, self._here()))
        try:
            narrate(template, values, REFEREE)
        except KeyError as error:
            name = error.args[0]
            self._note(
                f"The sentence has {{{name}}} in it, but is given no {name}=... to put there."
            )
        except Exception as error:
            if "seat" in values and not self._is_seat(values["seat"]):
                self._note(f"{{seat}} names a player. {self._no_seat(values['seat'])}")
            else:
                self._note(f"The sentence can't be filled in: {error}. Name each gap, as {{card}}.")

    def _then(self, _: State, step: Any, args: Sequence[Any], **rest: Any) -> None:
        self._step("then", step, args, "s")

    def _ask(self, _: State, seat: Any, moves: Any, args: Sequence[Any], **rest: Any) -> None:
        if not self._is_seat(seat):
            self._note(f"{self._no_seat(seat)} The next player is (seat + 1) % self.players.")
        self._step("ask", moves, args, "s seat")
        name = getattr(moves, "__name__", "")
        if callable(moves) and "decision" not in self._marks.get(name, ()):
            self._note(f's.ask needs a decision. Put @decision("make a move") above def {name}.')

    def _chance(self, _: State, then: Any, args: Sequence[Any], **rest: Any) -> None:
        if callable(then):
            self._step("roll", then, args, "s", "the outcome")
        else:
            self._note(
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
        self.shuffles[str(zone)] = self._here()

    def _shuffled(self, _: Table, zone: str, **rest: Any) -> None:
        self._unshuffled.discard(zone)

    def _deal(self, _: Table, source: Any, card: Card | None = None, **rest: Any) -> None:
        if card is None and str(source) in self._unshuffled:
            self._note(
                f"This takes cards from {source!r} before it is shuffled: s.shuffle is only "
                "queued, and happens when the method returns. Deal in a method of its own, and "
                "queue that after the shuffle with s.then(self.deal).",
                silent=True,
            )

    _move = _deal

    def _add(self, table: Table, cards: Any, **rest: Any) -> None:
        self._table = table
        if isinstance(cards, Sequence) and not all(isinstance(card, Card) for card in cards):
            self._note('A zone holds cards, as in [Card(face) for face in ("J", "Q", "K")].')

    def _end(self, _: State, rule: Any, winners: Any, **rest: Any) -> None:
        self._cites("end", rule)
        if not isinstance(winners, Iterable):
            self._note("s.end takes a list of winners, even of one: [seat].")
        elif isinstance(winners, Sequence | set):
            for seat in (seat for seat in winners if not self._is_seat(seat)):
                self._note(f"The winners are a list of seats. {self._no_seat(seat)}", silent=True)

    # What the author's methods give back

    def _decision(self, position: Machine) -> None:
        line = _asking(position)
        try:
            offered: Sequence[object] = position.candidates()
        except (TypeError, AttributeError) as error:
            if not Line.raising(error, self._modules):
                what = 'A decision must return a list of moves, as in return [Move("pass")].'
                self._note(what, line)
            raise
        kinds = {}
        for move in offered:
            if not isinstance(move, Move):
                example = 'such as [Move("pass")] or [Move("play", card) for card in hand]'
                self._note(f"A decision must return a list of Moves, {example}.", line)
                return
            kinds[move.kind, len(move.parts)] = move
        for move in kinds.values():
            self._offer(position, move, line)
        if list(position.legal()) != list(position.copy().legal()) or any(
            bool(position.judge(move)[1]) == (move in position.legal()) for move in kinds.values()
        ):
            self._note(f"Asked twice which moves are legal, the rules disagree. {ONLY_READS}", line)
        elif not position.legal():
            self._note(
                f"A dead end: the player is to {position.prompt()}, but has no legal move. End "
                "the game before then, or offer a move that is always legal, such as a pass.",
                line,
            )
        try:
            position.prompt()
        except (LookupError, AttributeError, ValueError):
            self._note("A prompt can use only {s.field} and {0}, {1} for the ask's values.", line)

    def _offer(self, position: Machine, move: Move, line: Line | None) -> None:
        if move.secret and move.card is None:
            self._note(
                f"secret=True hides only a move's cards, so everyone is told {str(move)!r}. Give "
                "the player a card for each choice, and move the chosen one face down.",
                line,
                check="secrecy",
                silent=True,
            )
        for name, marks in self._marks.items():
            if move.kind in marks.get("forbids", ()):
                rule = getattr(self.game, name)
                self._takes_move(rule, move)
                reason = rule(position.state, position.actor, *move.parts)
                if reason and not isinstance(reason, str):
                    what = "@forbids returns the reason as a sentence, or None if the move is legal"
                    self._note(f"{what}. This returned {quoted(reason)}.", Line.defining(rule))

    def _takes_move(self, method: Any, move: Move) -> None:
        names = ["s", "seat", *map(str, move.parts)]
        self._takes(method, ", ".join(names), *names, line=Line.defining(method))

    def _effect(self, move: Move, asked: Line | None) -> None:
        method = getattr(self.game, move.method, None)
        if callable(method) and not hasattr(Game, move.method):
            self._takes_move(method, move)
            return
        parts = "".join(", card" if isinstance(p, Card) else ", value" for p in move.parts[:1])
        parts += "".join(f", value_{n}" for n in range(2, len(move.parts) + 1))
        what = f"Nothing says what the move {str(move)!r} does."
        mend = f"Add a method: def {move.method}(self, s, seat{parts}):"
        if method is not None or hasattr(Game, move.method):
            mend = f"The name {move.method} is taken, so give the move another."
        elif not move.method.isidentifier() or (" " in move.kind and move.kind[-1].isdigit()):
            mend = 'A move is a word and then its parts, as in Move("take", 2).'
        self._note(f"{what} {mend}", asked)

    def _scores(self, position: Machine) -> None:
        try:
            scores = self.game.scores(position.state)
        except TypeError as error:
            if Line.raising(error, self._modules):
                raise
            scores = ()
        sized = isinstance(scores, Sequence) and len(scores) == self.game.players
        if not (sized and all(isinstance(score, Real) for score in scores)):
            what = f"scores(self, s) must return a list of {self.game.players} numbers, one a seat."
            self._note(what, Line.defining(self.game.scores))
