"""Why the odds are what they are: the deal, each event that moved them, and the last count."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from explorer.drawing.scene import DIE
from explorer.engine.belief.counts import count_words
from explorer.engine.belief.moments import Moment
from explorer.engine.belief.odds_words import (
    NAMED,
    Figure,
    Subject,
    capital,
    change_words,
    copies_words,
    gap,
    some,
)
from explorer.engine.belief.zone_names import in_a_sentence, zone_names
from explorer.engine.table.cards import Card
from explorer.engine.table.seats import seat_name
from explorer.text.wording import any_word, counted, listed, unknown

if TYPE_CHECKING:
    from explorer.engine.belief.belief import Belief, Odds

EVENTS = 3  # the most steps, or moves, that one reason tells of
QUOTED = 6  # the most events of one step
# Reading a bot's play is slow, so it is done at only so many steps: by sampling, and in full.
SAMPLED_READINGS, FULL_READINGS = 5, 12


@dataclass(frozen=True)
class Reason:
    """One line of the reasoning. `odds` are the belief's after it, within `error`.

    `proved` follows from the rules alone, and `assumed` only if the others play like a bot.
    """

    step: int
    proved: str
    odds: "Odds"
    error: float = 0.0
    assumed: str = ""

    @property
    def text(self) -> str:
        return f"{self.proved} {self.assumed}".strip()

    def __str__(self) -> str:
        return f"Step {self.step}: {self.text}"


class Reasons(list[Reason]):
    """In the order of their steps. They print as a line each."""

    def __init__(self, reasons: Iterable[Reason], subject: Subject, now: int) -> None:
        super().__init__(reasons)
        self.subject, self.now = subject, now

    @property
    def heading(self) -> str:
        """The figure that is explained, in a sentence."""
        if not self.subject.faces:
            return f"What may be {self.subject.place}."
        return f"{capital(self.subject.stands(Figure(self[-1].odds, self[-1].error)))}."

    def __repr__(self) -> str:
        return "\n".join(map(str, self))


def _figure(belief: "Belief", zone: str, at: int | None) -> Figure:
    return Figure(belief.odds(zone, at), belief.error(zone, at))


def _seen_elsewhere(moment: Moment, zone: str) -> frozenset[str]:
    """The faces whose every copy can be seen in another zone."""
    stock = sum(map(Counter, moment.stock.values()), Counter[str]())
    seen = Counter(c.face for name, cards in moment.zones.items() if name != zone for c in cards)
    return frozenset(face for face, copies in stock.items() if seen[face] >= copies)


def _quoted(moment: Moment, moved: Iterable[str], faces: Iterable[str]) -> list[str]:
    """A step's events that name the cards that `moved`. Where the rules' words can be clues, any
    other event may be the cause, and so may a move that names one of the `faces`."""
    naming_moved, naming_any = (re.compile(any_word(each)) for each in (moved, faces))
    events = [*enumerate(moment.events)]
    if moment.told:
        events = [each for each in events if naming_moved.search(each[1])] or events
    else:
        events.sort(key=lambda each: not naming_any.search(each[1]))
    words = [text for _, text in sorted(events[:QUOTED])]
    if moment.move:
        mover, move, said = seat_name(moment.move[0]), moment.move[1], " ".join(words)
        named = () if moment.told else naming_any.findall(move)
        if mover not in said or not {*named} <= {*naming_any.findall(said)}:
            words.insert(0, f"{mover}'s move is “{move}”.")
    if more := len(events[QUOTED:]):
        words.append(f"The log has {counted(more, 'more line')}.")
    return words


def _shows(shown: Counter[str], said: str, asked: Sequence[str], *, cut: bool) -> list[str]:
    """All the cards that a step showed, unless its words tell of each. Those `asked` come first."""
    if not shown or not (cut or shown - Counter(re.findall(any_word(shown), said))):
        return []
    faces = sorted(shown, key=lambda face: face not in asked)
    named = Counter({face: shown[face] for face in faces[: NAMED + 1]})
    rest = shown.total() - named.total()
    return [f"{'In all, that' if said else 'That'} shows {copies_words(named, rest)}."]


def supposing(
    earlier: Reasons, belief: "Belief", supposed: str, zone: str, at: int | None
) -> Reasons:
    """The reasons of a belief that was `given` one more fact."""
    old, new = Figure(earlier[-1].odds, earlier[-1].error), _figure(belief, zone, at)
    moved = gap(old, new, earlier.subject.faces) > 0
    effect = change_words(earlier.subject, old, new) if moved else "That changes nothing here."
    last = Reason(earlier.now, f"Suppose {supposed}. {effect}", belief.odds(zone, at), new.error)
    return Reasons([*earlier, last], earlier.subject, earlier.now)


class Explanation:
    """The reasons for a belief, of which `moments[-1]` is the present."""

    def __init__(
        self,
        belief: "Belief",
        moments: Sequence[Moment],
        zone: str,
        at: int | None,
        faces: Sequence[str],
    ) -> None:
        self.belief, self.moments, self.zone, self.at = belief, moments, zone, at
        self.now, present = len(moments) - 1, moments[-1]
        names = zone_names(list(present.zones), present.players)
        self.names = {zone: in_a_sentence(name) for zone, name in names.items()}
        known = [face for kinds in present.stock.values() for face in kinds]
        for face in faces if known else ():
            if face not in known:
                raise unknown("face", face, dict.fromkeys(known))
        place = f"in {self.names[zone]}"
        if at is not None and len(present.zones[zone]) > 1:
            place = f"at place {at + 1} of {self.names[zone]}"
        self.subject = Subject(place, faces, at is not None or len(present.zones[zone]) == 1)
        self.first = self._dealt()
        self.plain: dict[int, Figure] = {}
        self.moved = self._moved()

    def _has_cards(self, step: int) -> bool:
        return len(self.moments[step].zones.get(self.zone, ())) > (self.at or 0)

    def _dealt(self) -> int:
        """The last step at which the zone was filled afresh."""
        step = self.now
        while step and self._has_cards(step - 1) and not self._renewed(step):
            step -= 1
        return step

    def _renewed(self, step: int) -> bool:
        """Whether the zone was emptied, or shuffled together with others, on the way to a step."""
        left = len(self.moments[step - 1].zones[self.zone])
        for verb, cards, _, *details in self.moments[step].acts:
            if verb == "shuffle" and details[1] and self.zone in (details[0], *details[1]):
                return bool(self.moments[step].zones[self.zone])
            if verb in ("move", "pick", "deal", "merge"):
                target = details[2 if verb in ("move", "pick") else 1]
                left += len(cards) * ((target == self.zone) - (details[0] == self.zone))
                if not left:
                    return bool(self.moments[step].zones[self.zone])
        return False

    def _rules(self, step: int) -> Figure:
        if step not in self.plain:
            figure = _figure((moment := self.moments[step]).rules_alone(), self.zone, self.at)
            elsewhere = _seen_elsewhere(moment, self.zone) if figure.error else frozenset()
            self.plain[step] = figure._replace(elsewhere=elsewhere)
        return self.plain[step]

    def _moved(self) -> dict[int, float]:
        """The steps that moved the odds from the rules alone, and how far."""
        moved, last = {}, self._rules(self.first)
        for step in range(self.first + 1, self.now + 1):
            quiet = self.moments[step].told and not self.moments[step].acts
            if not quiet and (size := gap(last, self._rules(step), self.subject.faces)) > 0:
                moved[step], last = size, self._rules(step)
        return moved

    def reasons(self) -> Reasons:
        bot: str = getattr(self.belief, "assuming", "")
        found: list[Reason] = []
        steps = self._readings() if bot else sorted({self.first, *self.moved, self.now})
        for step in steps:
            own = self.moments[step].assumed if bot else self.moments[step].rules_alone
            belief = self.belief if step == self.now else own()
            figure, since = _figure(belief, self.zone, self.at), found[-1].step if found else step
            assumed = self._assumed(bot, since, step, figure) if bot else ""
            if not found or self._is_news(found[-1], step, figure, assumed):
                proved = self._change(since, step) if found else self._start(step)
                odds = belief.odds(self.zone, self.at)
                found.append(Reason(step, proved, odds, figure.error, assumed))
        end = found[-1]
        if self._rules(self.first) != self._rules(end.step):
            end = replace(end, proved=f"{end.proved} {self._count(end.step)}")
        if bot and not end.assumed:
            end = replace(end, assumed=f"Assuming {bot} play changes nothing here.")
        elif end.step < self.now and not bot:
            end = replace(end, proved=f"{end.proved} Nothing since has changed that.")
        return Reasons([*found[:-1], end], self.subject, self.now)

    def _is_news(self, last: Reason, step: int, figure: Figure, assumed: str) -> bool:
        """Whether a step needs a line. The last line always has the present figure."""
        was, faces = Figure(last.odds, last.error), self.subject.faces
        if any(last.step < each <= step for each in self.moved):
            return True
        if step == self.now:
            return figure.of(faces) != was.of(faces) if faces else figure.odds != was.odds
        return bool(assumed) and gap(was, figure, faces) > 0

    def _readings(self) -> list[int]:
        """The steps at which a bot's play is read: first those at which the rules told most."""
        most = FULL_READINGS if getattr(self.belief, "complete", False) else SAMPLED_READINGS
        viewer, later = self.moments[0].viewer, range(self.first + 1, self.now + 1)
        others = [s for s in later if (move := self.moments[s].move) and move[0] != viewer]
        spread = others[:: -(1 + len(others) // most)]
        ranked = [self.first, self.now, *sorted(self.moved, key=lambda s: -self.moved[s]), *spread]
        return sorted([*dict.fromkeys(ranked)][:most])

    def _count(self, step: int) -> str:
        return count_words(self.moments[step], self.zone, self.at, self.subject, self._rules(step))

    def _start(self, step: int) -> str:
        if not self._has_cards(step):
            return self._count(step)
        moment = self.moments[step]
        verbs = [act[0] for act in moment.acts]
        if step and "shuffle" not in verbs:
            return f"{self._happened(step)} {self._count(step)}"
        dealt = f"The cards are {'shuffled' if verbs[-1:] == ['shuffle'] else 'dealt'}."
        if all(card.back == DIE for card in moment.zones[self.zone]):
            dealt = "The dice are rolled."
        # What the rules announce at the deal may be a clue. In a later round, the step's events
        # begin with the end of the round before, so they can't follow the word of a deal.
        events = [] if moment.told else moment.events[-(EVENTS if step else 2 * EVENTS) :]
        words = [*events, "So the count starts afresh."] if step and events else [dealt, *events]
        return " ".join([*words, self._count(step)])

    def _change(self, since: int, step: int) -> str:
        causes = [each for each in self.moved if since < each <= step]
        old, new = self._rules(since), self._rules(step)
        if not causes:
            if old == new or (self.subject.faces and not new.error and not old.error):
                return "The rules prove nothing new."
            return "No later clue moves the odds by more than the sampling error."
        told = [self._happened(each) for each in causes[-EVENTS:]]
        if len(causes) > EVENTS:
            told.insert(0, f"There are {len(causes)} clues, of which these are the last.")
        moved = gap(old, new, self.subject.faces) > 0
        effect = change_words(self.subject, old, new) if moved else "Together they change nothing."
        return " ".join([*told, *self._weight(causes, old, new), effect])

    def _weight(self, causes: Sequence[int], old: Figure, new: Figure) -> list[str]:
        """For a clue about a card that lay still: how much better it fits that card than not."""
        faces, moment = self.subject.faces, self.moments[causes[-1]]
        was, now = old.of(faces), new.of(faces)
        moves_it = any(self.zone in act[3:] for act in moment.acts)
        if moment.told or moves_it or len(causes) > 1 or self.subject.counts:
            return []
        if not (isinstance(was, Fraction) and isinstance(now, Fraction) and was * now > 0):
            return []
        ratio = now * (1 - was) / (was * (1 - now)) if max(was, now) < 1 else Fraction(1)
        times, here = max(ratio, 1 / ratio), f"{self.subject.name} {self.subject.place}"
        if times == 1:
            return []
        sides = f"with {here} as without" if ratio > 1 else f"without {here} as with it"
        return [f"That happens {float(times):.3g} times as often {sides}."]

    def _happened(self, step: int) -> str:
        """The events of a step that bear on the cards, and what it proved that a zone lacks."""
        moment, backs = self.moments[step], {c.back for c in self.moments[step].zones[self.zone]}
        cards = [card for act in moment.acts for card in act[1] if isinstance(card, Card)]
        faces = {card.face for card in cards if card.back in backs}
        every = [*dict.fromkeys(face for kinds in moment.stock.values() for face in kinds)]
        words = _quoted(moment, faces, every)
        shown = Counter(card.face for card in moment.shown if card.back in backs)
        if not moment.events and faces and not shown:
            words.append(f"That shows {some(sorted(faces))}.")
        said, cut = " ".join(words) * bool(moment.events), len(moment.events) > QUOTED
        words += _shows(shown, said, self.subject.faces, cut=cut)
        for _, _, _, zone, absent in (act for act in moment.acts if act[0] == "claim"):
            if lacks := [face for face in every if any(card.face == face for card in absent)]:
                lacking = f"{self.names[zone]} has no {some(lacks, 'or')}"
                words.append(f"The rules allow that only if {lacking}.")
        return " ".join(words) or "Chance moves the cards."

    def _assumed(self, bot: str, since: int, step: int, figure: Figure) -> str:
        plain = self._rules(step)
        if gap(plain, figure._replace(error=0), self.subject.faces) <= 0:
            return ""
        viewer, moves = self.moments[0].viewer, (m.move for m in self.moments[since + 1 : step + 1])
        made = [f"{seat_name(m[0])}'s “{m[1]}”" for m in moves if m and m[0] != viewer]
        clue = listed(made) if 0 < len(made) <= EVENTS else "their play so far"
        doubt = f", give or take {figure.error:.0%}" if figure.error else ""
        return (
            f"If the others play like the bot “{bot}”, there is a clue in {clue}. "
            f"Then {self.subject.stands(figure)}{doubt}."
        )
