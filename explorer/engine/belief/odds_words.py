"""Chances and their changes, in the words of someone who has had no course in probability."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import hypot
from typing import NamedTuple

from explorer.engine.belief.fold_odds import Chance
from explorer.text.wording import listed

NAMED = 5  # the most faces that one sentence names


class Figure(NamedTuple):
    """A zone's odds at one step. `error` is 0 where they are exact.

    Sampled odds are still sure of the faces that are all seen `elsewhere`.
    """

    odds: Mapping[str, Chance]
    error: float
    elsewhere: frozenset[str] = frozenset()

    def of(self, faces: Iterable[str]) -> Chance:
        return sum((self.odds.get(face, 0) for face in faces), Fraction(0))

    def words(self, faces: Collection[str]) -> str:
        return chance_words(self.of(faces), 0 if self.elsewhere >= {*faces} else self.error)


class Subject(NamedTuple):
    """What is asked about. With no `faces`, every face."""

    place: str  # such as "in Blue's hand"
    faces: Sequence[str]
    single: bool  # whether it is one card, so that the chances of several faces add up to a chance

    @property
    def counts(self) -> bool:
        """Whether the sum over the faces is a number of cards, and no chance."""
        return len(self.faces) > 1 and not self.single

    @property
    def name(self) -> str:
        if len(self.faces) > NAMED or self.counts:
            return "these cards" if self.counts else "one of these cards"
        return listed(self.faces, "or")

    def amount(self, figure: Figure) -> str:
        return f"{float(figure.of(self.faces)):.2f}" if self.counts else figure.words(self.faces)

    def stands(self, figure: Figure) -> str:
        if self.counts:
            return f"on average {self.amount(figure)} of these cards are {self.place}"
        if self.faces:
            return f"the chance of {self.name} {self.place} is {self.amount(figure)}"
        likely = sorted(figure.odds, key=lambda face: -figure.odds[face])
        alike: dict[str, list[str]] = {}
        for face in likely:
            alike.setdefault(figure.words([face]), []).append(face)
        said = [
            f"{chance} for {'each of ' * (len(faces) > 1)}{some(faces)}"
            for chance, faces in [*alike.items()][: NAMED - 1]
        ]
        lead = "the best chances are" if len(alike) >= NAMED else "the chance is"
        if len(said) > 1 and len(alike) < len(likely):  # a list of lists
            return f"{lead} {'; '.join(said[:-1])}; and {said[-1]}"
        return f"{lead} {listed(said)}" if said else f"no card is {self.place}"


def chance_words(chance: Chance, error: float = 0) -> str:
    """Such as "1 in 3 (33%)", or for an estimate "about 33%"."""
    percent = f"{float(chance):.0%}" if 0.01 <= chance <= 0.99 else f"{float(chance):.1%}"
    if chance in (0, 1):
        return f"{'about ' if error else ''}{float(chance):.0%}"
    if error or not isinstance(chance, Fraction):
        return f"about {percent}"
    short = chance.denominator <= 60
    return f"{chance.numerator} in {chance.denominator} ({percent})" if short else percent


def some(faces: Sequence[str], last: str = "and") -> str:
    if len(faces) > NAMED + 1:
        faces = [*faces[: NAMED - 1], f"{len(faces) - NAMED + 1} more"]
    return listed(faces, last)


def copies_words(cards: Mapping[str, int], more: int = 0) -> str:
    """Such as "Abbey and Mill (×2)"."""
    named = [face if n == 1 else f"{face} (×{n})" for face, n in cards.items()]
    return listed(named + [f"{more} more"] * bool(more))


def capital(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}"


def gap(old: Figure, new: Figure, faces: Sequence[str]) -> float:
    """How far the odds moved, less what sampling alone may have moved them."""
    groups = [faces] if faces else [[face] for face in {*old.odds, *new.odds}]
    moved = max((abs(float(new.of(group) - old.of(group))) for group in groups), default=0)
    shown = (float(old.of(group)) for group in groups if new.elsewhere >= {*group})
    return max(moved - hypot(old.error, new.error), max(filter(None, shown), default=-1))


def _from_to(old: str, new: str) -> str:
    return f"a little, and is still {new}" if old == new else f"from {old} to {new}"


def change_words(subject: Subject, old: Figure, new: Figure) -> str:
    """What a step did to the odds. Sampling alone never rules a card out."""
    if faces := subject.faces:
        way = "rises" if new.of(faces) > old.of(faces) else "falls"
        what = "The number to expect" if subject.counts else f"The chance of {subject.name}"
        return f"{what} {way} {_from_to(subject.amount(old), subject.amount(new))}."
    every, said = [*dict.fromkeys([*old.odds, *new.odds])], []
    unsure = {*every} - new.elsewhere if new.error else set()
    gone = [face for face in every if face not in new.odds and face not in unsure]
    sure = [face for face in every if new.of([face]) == 1 != old.of([face]) and not new.error]
    if sure:
        said.append(f"So {some(sure)} must be {subject.place}.")
    if gone and not (sure and subject.single):
        said.append(f"{'And' if sure else 'So'} {some(gone)} can't be {subject.place}.")
    rest = {face: new.of([face]) - old.of([face]) for face in every if face not in gone + sure}
    for way, sign in (("rises", 1), ("falls", -1)):
        most = max(rest, key=lambda face: sign * rest[face], default="")
        if most and gap(old, new, [most]) > 0 and sign * rest[most] > 0:
            pair = old.of([most]), new.of([most])
            alike = [face for face in rest if (old.of([face]), new.of([face])) == pair]
            which = f"each of {some(alike)}" if len(alike) > 1 else most
            shift = _from_to(old.words([most]), new.words([most]))
            said.append(f"The chance of {which} {way} {shift}.")
    return " ".join(said)
