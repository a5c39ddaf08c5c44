"""The count behind a chance, as a player would make it. One is told only if it gives the odds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from explorer.drawing.scene import DIE
from explorer.engine.belief.fold_odds import Chance
from explorer.engine.belief.moments import Moment
from explorer.engine.belief.odds_words import (
    NAMED,
    Figure,
    Subject,
    capital,
    chance_words,
    copies_words,
    some,
)
from explorer.engine.belief.zone_names import in_a_sentence, zone_names
from explorer.engine.table.cards import SeenCard
from explorer.text.wording import counted, listed

MOST_BACKS, MOST_DEALS = 3, 2_000


class Draw(NamedTuple):
    """So many cards, taken blindly from a pool. `aside` says what was left out of it."""

    pool: Counter[str]
    taken: int
    aside: str = ""
    sure: Sequence[str] = ()  # faces that are known to be there besides

    def chance(self, face: str) -> Fraction:
        if face in self.sure:
            return Fraction(1)
        size = self.pool.total()
        return 1 - Fraction(comb(size - self.pool[face], self.taken), comb(size, self.taken) or 1)


class Tally(NamedTuple):
    """The cards of one back. Those seen earlier are known to be `away` or `here`."""

    back: str
    seen: Counter[str]
    away: Counter[str]
    here: Counter[str]
    rest: Counter[str]
    is_mixed: bool  # whether some of the rest were seen earlier too

    @property
    def rest_are(self) -> str:
        size = self.rest.total()
        if not self.is_mixed:
            return f"{_cards(size, self.back)} {_are(size)} unseen"
        kind = f"other {self.back}" if self.away or self.here else self.back
        return f"{_cards(size, kind)} {_are(size)} out of sight"

    @property
    def recall_words(self) -> str:
        return "".join(
            f"Seen earlier, and now {where}: {_some_copies(cards)}. "
            for cards, where in ((self.away, "elsewhere"), (self.here, "here"))
            if cards
        )


def _tallies(moment: Moment, zone: str, back: str, *, whole: bool) -> list[Tally]:
    """With what the viewer remembers, then without. `whole` is false for one place of a zone."""
    kinds = Counter(moment.stock[back])
    seen = Counter(c.face for z in moment.zones.values() for c in z if c.face and c.back == back)
    seen, hidden = kinds & seen, kinds - seen  # in the order of the pack
    recalled = [each for each in moment.recalled if each.back == back]
    away = hidden & Counter(each.face for each in recalled if zone not in each.zones)
    here = hidden & Counter(each.face for each in recalled if whole and each.zones == {zone})
    plain = Tally(back, seen, Counter(), Counter(), hidden, bool(recalled))
    if not (known := away + here):
        return [plain]
    return [Tally(back, seen, away, here, hidden - known, len(recalled) > known.total()), plain]


def count_words(moment: Moment, zone: str, at: int | None, subject: Subject, figure: Figure) -> str:
    """Why the odds from the rules alone are what they are at this step."""
    cards = moment.zones[zone] if at is None else moment.zones[zone][at : at + 1]
    shown, faces = [card.face for card in cards if card.face], subject.faces
    if not cards:
        return f"No card is {subject.place}."
    if len(shown) == len(cards) and faces and not set(shown) & set(faces):
        return f"Every card {subject.place} can be seen, and none is {some(faces, 'or')}."
    if len(shown) == len(cards) or (len(faces) == 1 and faces[0] in shown):
        shown = [face for face in shown if face in faces] or shown
        return f"{capital(some(shown))} can be seen {subject.place}."
    if faces and figure.elsewhere >= {*faces}:
        return f"{capital(some(faces))} can be seen elsewhere."
    backs = [b for b in dict.fromkeys(c.back for c in cards if not c.face) if b in moment.stock]
    wanted = [back for back in backs if not faces or moment.stock[back].keys() & faces]
    if backs and not wanted:
        return f"No face-down card {subject.place} has the back of {subject.name}."
    counts = [_count(moment, zone, cards, back, subject, figure) for back in wanted[:MOST_BACKS]]
    if counts and all(right for _, right in counts):
        more = " The other backs go the same way." * (len(wanted) > MOST_BACKS)
        doubt = f" Sampling agrees, within {figure.error:.0%}." if figure.error else ""
        return " ".join(words for words, _ in counts) + more + doubt
    if figure.error:
        return (
            "Too many deals fit what has been seen to count them all. In a sample of them, "
            f"{subject.stands(figure)}, give or take {figure.error:.0%}."
        )
    if faces and not figure.of(faces):
        return f"No deal that fits what has been seen has {subject.name} {subject.place}."
    rough = " ".join(words for words, right in counts if words and not right and faces)
    return (
        _among_equals(len(cards), subject, figure)
        or _deal_by_deal(moment, subject, figure)
        or f"{rough} {_elsewhere(moment, zone, at, subject)} Weighing every deal that fits by "
        f"how likely it is, {subject.stands(figure)}.".strip().replace("  ", " ")
    )


def _among_equals(size: int, subject: Subject, figure: Figure) -> str:
    """Where the cards fall into sets, such as suspects and weapons, that each fill whole places."""
    sets: dict[Chance, list[str]] = {}
    for face, chance in figure.odds.items():
        sets.setdefault(chance, []).append(face)
    shares = {chance: chance * len(faces) for chance, faces in sets.items()}
    if (
        len(subject.faces) > 1
        or sum(shares.values()) != size
        or any(n % 1 for n in shares.values())
    ):
        return ""
    return " ".join(
        f"{capital(some(faces))} must be {subject.place}."
        if chance == 1
        else f"Nothing favours any of {some(faces)}. These {len(faces)} share "
        f"{counted(int(shares[chance]), 'place')} {subject.place}: {chance_words(chance)} each."
        for chance, faces in sets.items()
        if not subject.faces or subject.faces[0] in faces
    )


def _deal_by_deal(moment: Moment, subject: Subject, now: Figure) -> str:
    """Where the deals that fit are few, and as likely as each other."""
    worlds = None if subject.counts else moment.rules_alone().worlds(MOST_DEALS)
    if not worlds or len({chance for _, chance in worlds}) > 1:
        return ""
    fit = f"{counted(len(worlds), 'deal')} can have led to what has been seen, all equally likely"
    if subject.faces:
        hits = int(now.of(subject.faces) * len(worlds))
        return f"{fit}, and {hits} put {subject.name} {subject.place}: {subject.amount(now)}."
    likely = sorted(now.odds, key=lambda face: -now.odds[face])[:NAMED]
    each = listed(f"{face} is in {int(now.odds[face] * len(worlds))}" for face in likely)
    return f"{fit}. Counting those with each card {subject.place}: {each}."


def _elsewhere(moment: Moment, zone: str, at: int | None, subject: Subject) -> str:
    """The other zones in which one card may be."""
    if len(subject.faces) != 1 or at is not None:
        return ""
    face, belief, names = (
        subject.name,
        moment.rules_alone(),
        zone_names(moment.zones, moment.players),
    )
    backs = {back for back, kinds in moment.stock.items() if face in kinds}
    chances = {
        in_a_sentence(names[other]): belief.odds(other)[face]
        for other, cards in moment.zones.items()
        if other != zone and any(not card.face and card.back in backs for card in cards)
    }
    out = [name for name, chance in chances.items() if not chance]
    return f"{capital(face)} can't be in {some(out, 'or')}." if out else ""


def _count(
    moment: Moment,
    zone: str,
    cards: Sequence[SeenCard],
    back: str,
    subject: Subject,
    figure: Figure,
) -> tuple[str, bool]:
    """The count for the cards of one back, and whether it is right. If not, what it would give."""
    taken = sum(card.back == back and not card.face for card in cards)
    shown, kinds = {card.face for card in cards}, moment.stock[back]
    faces = [face for face in kinds if face not in shown]

    def agrees(face: str, chance: Fraction) -> bool:
        # A sample may agree by luck, so it must have the same faces and a small error.
        close = abs(float(figure.of([face]) - chance)) <= figure.error <= 0.05
        return close and bool(figure.of([face])) == bool(chance)

    if back == DIE:
        chance = 1 - Fraction(len(kinds) - 1, len(kinds)) ** taken
        right = all(agrees(face, chance) for face in faces) and not subject.counts
        return _dice_words(len(kinds), taken, chance) if right else "", right
    tallies = _tallies(moment, zone, back, whole=len(cards) == len(moment.zones[zone]))
    draws = ((t, draw) for t in tallies for draw in _draws(moment, zone, t, taken, figure))
    for tally, draw in draws:
        if draw.taken <= draw.pool.total() and all(agrees(f, draw.chance(f)) for f in faces):
            # A face that shows here is certain, whatever the count says of its other copies.
            twins = [face for face in draw.pool if face in shown]
            draw = draw._replace(sure=[*draw.sure, *twins])
            words = _draw_words(tally, draw, subject, figure)
            known = f"{capital(some(twins))} can be seen {subject.place}. "
            return known * bool(twins and not subject.faces) + words, True
    tally, draw = tallies[0], _blind(tallies[0], taken)
    if tally.here.keys() & subject.faces and len(subject.faces) == 1:
        return tally.recall_words.strip(), True
    plain = Figure({face: draw.chance(face) for face in [*draw.pool, *draw.sure]}, 0)
    pool = _cards(tally.rest.total(), f"unseen {back}")
    if tally.is_mixed:
        pool = (
            f"{_cards(tally.rest.total(), f'other {back}' if tallies[1:] else back)} out of sight"
        )
    counting = f"{tally.recall_words}Just counting the {pool} would give {subject.amount(plain)}"
    return f"{counting}, but more is known than that.", False


def _blind(tally: Tally, taken: int) -> Draw:
    return Draw(tally.rest, max(0, taken - tally.here.total()), sure=[*tally.here])


def _draws(moment: Moment, zone: str, tally: Tally, taken: int, figure: Figure) -> Iterator[Draw]:
    """From the simplest count to the most careful."""
    back, plain = tally.back, _blind(tally, taken)
    yield plain
    if figure.error:
        return

    def possible(draw: Draw) -> Draw:
        out = [face for face in draw.pool if not figure.of([face])]
        pool = Counter({face: n for face, n in draw.pool.items() if face not in out})
        aside = f" {capital(some(out))} can't be here." if out else ""
        return draw._replace(pool=pool, aside=draw.aside + aside)

    # A card may have been taken unseen from among those seen earlier, as from a passed hand.
    near = (m.face for m in moment.recalled if m.back == back and zone in m.zones)
    if among := plain.pool & (Counter(near) - tally.here):
        yield plain._replace(pool=among, aside=" Only some that were seen earlier can be here.")
    yield possible(plain)
    belief, elsewhere = moment.rules_alone(), list[str]()
    for other, cards in moment.zones.items():
        hidden = [at for at, card in enumerate(cards) if card.back == back and not card.face]
        try:
            each = [belief.odds(other, at) for at in hidden if other != zone]
        except ValueError:  # a hand has no places
            each = [belief.odds(other)]
        shown = {card.face for card in cards}
        elsewhere += [f for odds in each for f in odds if odds[f] == 1 and f not in shown]
    elsewhere = [face for face in elsewhere if face in plain.pool and face not in tally.away]
    here = [face for face in plain.pool if figure.of([face]) == 1 and face not in tally.here]

    def named(faces: list[str]) -> str:
        return capital(some([face if plain.pool[face] == 1 else f"one {face}" for face in faces]))

    known = [f" {named(elsewhere)} must be elsewhere."] * bool(elsewhere)
    known += [f" {named(here)} must be here."] * bool(here)
    if len(here) <= plain.taken:
        pool = plain.pool - Counter(elsewhere + here)
        yield possible(Draw(pool, plain.taken - len(here), "".join(known), [*plain.sure, *here]))


def _cards(count: int, kind: str) -> str:
    return counted(count, " ".join(f"{kind} card".split()))


def _are(count: int) -> str:
    return "is" if count == 1 else "are"


def _some_copies(cards: Counter[str]) -> str:
    named = Counter(dict([*cards.items()][: NAMED + 1]))
    return copies_words(named, cards.total() - named.total())


def _draw_words(tally: Tally, draw: Draw, subject: Subject, now: Figure) -> str:
    size, taken, words = draw.pool.total(), draw.taken, ""
    if 0 < len(tally.seen) <= NAMED - 1:
        every = sum(each.total() for each in (tally.seen, tally.away, tally.here, tally.rest))
        words = f"Of {_cards(every, tally.back)}, {copies_words(tally.seen)} can be seen. "
    words += tally.recall_words
    is_recalled = len(subject.faces) == 1 and subject.faces[0] in tally.here
    if is_recalled or (tally.here and not taken and not draw.aside):
        return words.strip()
    words += tally.rest_are
    if draw.aside:
        words += f".{draw.aside}"
        # If every face is sure to be here, the odds can't vouch for a count of the other copies.
        is_sure = not taken or draw.pool.keys() <= {*draw.sure}
        if is_sure or (len(subject.faces) == 1 and now.of(subject.faces) in (0, 1) and size > 1):
            return words
        words += f" That leaves {size}"
    exact = Figure({face: draw.chance(face) for face in [*draw.pool, *draw.sure]}, 0)
    hits = sum(draw.pool[face] for face in subject.faces)
    share = f"All {size}" if taken == size > 1 else f"{taken} of the {size}"
    here = f"{share} {_are(taken)} {subject.place}"
    if not subject.faces or (taken == size <= NAMED and hits):
        words += f": {copies_words(draw.pool)}." if len(draw.pool) <= NAMED + 1 else "."
        if taken == size:
            return f"{words} So {'it is' if size == 1 else 'they are all'} {subject.place}."
        if len(draw.pool) < size or draw.pool.keys() & draw.sure:
            return f"{words} {here}, so {subject.stands(exact)}."
        return f"{words} {here}, so each card's chance is {chance_words(Fraction(taken, size))}."
    which = "among these cards" if len(subject.faces) > NAMED or subject.counts else subject.name
    words += f", and {hits or 'none'} {_are(hits or 1)} {which}"
    if not hits:
        return f"{words}."
    if subject.counts:
        return f"{words}. {here}, which makes {subject.amount(now)} different ones on average."
    if taken == size:
        return f"{words}. {here}."
    if taken == 1:
        return f"{words}. Each is as likely to be {subject.place}: {subject.amount(exact)}."
    if hits == 1:
        return f"{words}. {here}, so its chance is {subject.amount(exact)}."
    ways, misses = comb(size, taken), comb(size - hits, taken)
    return (
        f"{words}. {here}. Of the {ways:,} ways to choose {taken}, {ways - misses:,} have "
        f"at least one: {subject.amount(exact)}."
    )


def _dice_words(sides: int, dice: int, chance: Fraction) -> str:
    if dice == 1:
        return f"A die has {sides} sides, each as likely as another: {chance_words(chance)}."
    return (
        f"{dice} hidden dice can fall in {sides**dice:,} ways, and {(sides - 1) ** dice:,} "
        f"of those miss any one number. The rest show it at least once: {chance_words(chance)}."
    )
