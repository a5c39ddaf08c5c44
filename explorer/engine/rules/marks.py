"""Rules, and the decorators that tie a rule's sentence to its code."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any, TypeVar, overload

from explorer.engine.table.cards import Card, card_set
from explorer.text.wording import unknown

F = TypeVar("F", bound=Callable[..., Any])
ORIGINS = ("source", "published", "house")


@dataclass(frozen=True)
class Rule:
    """One rule. `ruling` is the part that this project decided, or None.

    `origin` is "source" (the rule page we worked from), "published" (the game's published
    rules) or "house" (all ours). `{name}` in the text stands for that option's value.
    """

    text: str
    origin: str = "house"
    ruling: str | None = None
    id: str = ""

    def __post_init__(self) -> None:
        if self.origin not in ORIGINS:
            raise unknown("origin", self.origin, ORIGINS)

    def __str__(self) -> str:
        return f"{self.id}: {self.text}"


@dataclass(slots=True, init=False)
class Must:
    """While `zone` holds any of `cards`, a move has to name one of them.

    Any other move is refused with `reason`, or else tells everyone that the zone holds none.
    """

    zone: str
    cards: frozenset[Card]
    reason: str

    def __init__(self, zone: str, cards: Collection[Card], reason: str) -> None:
        self.zone, self.cards, self.reason = zone, card_set(cards, "Must"), reason


def _mark(name: str, value: object) -> Callable[[F], F]:
    def decorate(method: F) -> F:
        method.__dict__.setdefault("marks", {})[name] = value
        return method

    return decorate


@overload
def rule(origin: F) -> F: ...
@overload
def rule(origin: str = "", ruling: str | None = None, id: str = "") -> Callable[[F], F]: ...
def rule(origin: Any = "", ruling: str | None = None, id: str = "") -> Any:
    """Make a method a rule. Its name is the id, and its docstring is the text.

    The origin is by default the class's, `class Kuhn(Game, origin="published")`, or else "house".
    """
    if callable(origin):  # @rule without brackets
        return rule()(origin)
    mark, usual = _mark("rule", Rule("", origin or "house", ruling, id)), _mark("usual", not origin)
    return lambda method: mark(usual(method))


def _words(decorator: str, example: str, *given: object) -> None:
    if not all(isinstance(word, str) for word in given):
        raise TypeError(f'@{decorator} needs text in brackets, such as @{decorator}("{example}").')


def decision(prompt: str, rule: str = "") -> Callable[[F], F]:
    """Mark a method that lists candidate moves, for `s.ask`.

    `prompt` completes "Red to ...", and may use `{s.field}` and `{0}`, `{1}` for the step's
    arguments. `rule` is cited for a move that is no candidate; by default the method's own.
    """
    _words("decision", "play a card", prompt, rule)
    return _mark("decision", (_after_to(prompt), rule))


def _after_to(prompt: str) -> str:
    """A prompt that was written as a sentence, a question or in another script, to follow "to"."""
    if prompt.endswith(("?", "？")) or not prompt[:1].isascii():
        return f"choose ({prompt})"
    first = prompt[:1].lower() if prompt[1:2].islower() else prompt[:1]
    return first + prompt[1:].rstrip(".:!")


def forbids(*kinds: str) -> Callable[[F], F]:
    """Mark a rule `(s, seat, *parts)` that returns why such a move is illegal, or None."""
    _words("forbids", "play", *kinds)
    return _mark("forbids", kinds)


def obliges(*kinds: str) -> Callable[[F], F]:
    """Mark a rule `(s, seat)` that returns a `Must` binding these kinds of move, or None."""
    _words("obliges", "play", *kinds)
    return _mark("obliges", kinds)


def measure(method: F) -> F:
    """Mark a method `(s)` whose value at the end of each game simulations report."""
    if not callable(method):
        raise TypeError("@measure takes no brackets. The method's name is the measure's.")
    return _mark("measure", True)(method)


def _implies_rule(marks: dict[str, Any]) -> bool:
    """What refuses moves is a rule, and so is a decision that cites no other."""
    return "forbids" in marks or "obliges" in marks or marks.get("decision", ("", "none"))[1] == ""


def declared(game: type) -> dict[str, dict[str, Any]]:
    """The marks on a game's attributes, in the order written.

    An override keeps the marks of what it replaces. If it brings a new text and no origin,
    it becomes a house rule.
    """
    found: dict[str, dict[str, Any]] = {}
    for cls in reversed(game.__mro__):
        for name, value in vars(cls).items():
            own = {"rule": value} if isinstance(value, Rule) else getattr(value, "marks", None)
            if not isinstance(own, dict) and name not in found:
                continue
            marks = found.setdefault(name, {})
            old: Rule | None = marks.get("rule")
            marks.update(own or {})
            text = " ".join((value.__doc__ or "").split()) if callable(value) else ""
            origin = vars(cls).get("_origin", "house")
            if marks.pop("usual", False):
                marks["rule"] = replace(marks["rule"], origin=origin)
            elif (old and text and marks["rule"] is old) or (
                "rule" not in marks and _implies_rule(marks)
            ):
                marks["rule"] = Rule(text, origin)
            if new := marks.get("rule"):
                text = new.text or text or (old.text if old else "")
                if not text:
                    raise TypeError(
                        f"The rule {cls.__name__}.{name} needs a docstring: its text. Under the "
                        'def line, write the rule as players would read it, """like this."""'
                    )
                usual = old.id if old else name.rstrip("_").replace("_", "-")
                marks["rule"] = replace(new, text=text, id=new.id or usual)
    return found
