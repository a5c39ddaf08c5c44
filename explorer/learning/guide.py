"""A strategy guide, from what a bot does. Lines are found in some games, and counted in others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import Self

from explorer.analysis.simulation.playing import game_seed, replayed
from explorer.analysis.statistics.estimates import Estimate, ratio
from explorer.bots.learned.effects import hides_nothing
from explorer.bots.learned.layout import Numbers
from explorer.engine import Timeline
from explorer.learning.amounts import Amounts, amounts_in
from explorer.learning.bot import LearnedBot
from explorer.learning.conditions import Test, condition, divider, in_a_clause
from explorer.learning.consequences import offers_in
from explorer.learning.likings import FEWEST_CASES, extremes, leanings
from explorer.learning.phrases import OFFERED, is_telling, liking, nouns_of
from explorer.learning.watching import Choice, Label, Watch, word_at

WORK, THINKING_WORK = 5e6, 30e6
FEWEST_GAMES, FEW_GAMES, MOST_GAMES, MOST_FITTED = 8, 100, 300, 1_500
ALWAYS, OFTEN, NEVER = 0.9, 0.6, 0.04
USUALLY = 0.5  # how often it must name the least or the most, to be said to favour that
FAIR, TIGHT = 0.3, 0.6  # how well a condition must fit; more so to overrule "always" or "never"
VAGUE = 0.7  # a line whose interval is wider than this says nothing
MIXED = 6  # moves of a kind, up to which one that it just sometimes makes is worth a line
MOST_LINES, MOST_LEANINGS = 24, 2
WIDE_GAP = 0.25  # between the rates of a mixed move on the two sides of a test, to be told
BEYOND_CHANCE = 0.2  # of the way from chance to always, for a consequence to be told
Cases = Sequence[tuple[Choice, bool]]  # with whether the line held there


@dataclass(frozen=True, repr=False)
class Line:
    """A sentence, and the share of the turns that it speaks of in which it `holds`."""

    text: str
    holds: Estimate
    turns: int
    _cases: Cases = field(compare=False)
    _watch: Watch = field(compare=False)
    _figure: str = field(default="This holds in", compare=False)

    def example(self) -> Timeline:
        """A game that shows it, with the cursor just before the move. Open it with `explore`."""
        watch, shown = self._watch, next(choice for choice, true in self._cases if true)
        seed, moves = game_seed(watch.seed, shown.game), watch.moves[shown.game]
        timeline = replayed(watch.bot.game, seed, moves[: shown.step])
        here = timeline.node
        for move in moves[shown.step :]:
            timeline.play(move)
        timeline.jump(here)
        return timeline

    def __repr__(self) -> str:
        form = next((f".{n}%" for n in range(3) if round(100 * self.holds.value, n) < 100), ".0%")
        return f"{self.text} {self._figure} {self.holds:{form}} of {self.turns:,} turns."


class Guide(str):
    """The guide's text. `lines` has each sentence, with its figure and a game that shows it."""

    lines: tuple[Line, ...]

    @classmethod
    def of(cls, head: str, lines: Sequence[Line]) -> Self:
        body = [f"{n}. {line!r}" for n, line in enumerate(lines, 1)]
        guide = cls(
            "\n".join([head, *(body or ["These games show no habit that is easily told."])])
        )
        guide.lines = tuple(lines)
        return guide

    def __repr__(self) -> str:
        return str(self)


def guide_to(bot: LearnedBot) -> Guide:
    """A search that is too slow to watch in enough games leaves that to its fast form."""
    work = WORK if bot.quick_player is bot.player else THINKING_WORK
    if work < FEW_GAMES * (bot.game_work + bot.fast_work):
        bot, work = bot.fast, max(WORK, work / 2)
    games = max(FEWEST_GAMES, min(MOST_GAMES, int(work / (bot.game_work + bot.fast_work))))
    watch = Watch(bot, games, "guide")
    offers = [(label, each) for label, each in watch.offers().items() if _enough(each)]
    offers = sorted(offers, key=lambda offer: -len(offer[1]))[:MOST_LINES]
    offers.sort(key=lambda offer: (offer[0].place is not None, -watch.rate(*offer)))
    several = sorted(kind for kind, count in watch.counts.items() if count > 2)
    likings = {kind: [*_which(watch, kind)] for kind in several}
    for amounts in amounts_in(watch):
        if bands := _how_much(watch, amounts):  # these say more than a line for each number
            likings.setdefault(amounts.kind, []).extend(bands)
            offers = [(n, each) for n, each in offers if not amounts.is_one_of(n)]
    habits = (
        (label, _when(watch, label, each, bool(likings.get(label.kind)))) for label, each in offers
    )
    others = [*chain(*likings.values()), *(_for_what(watch) if several else ())]
    lines = [*_distinct([*habits, *((None, line) for line in others)])]
    head = (
        f"How the bot `{bot.name}` plays {repr(bot.game)[1:-1]}, as watched in {games:,} fresh "
        f"games with seed {watch.seed}. Brackets are 95% intervals."
    )
    if watch.lost == games:
        head += "\nIt lost every one of them, so these lines are not advice."
    return Guide.of(head, lines)


def _distinct(found: Iterable[tuple[Label | None, Line | None]]) -> Iterator[Line]:
    """Of two rival moves, to say how often it makes one says how often it makes the other."""
    told = set[object]()
    for label, line in found:
        among = None if label is None or label.place is None else label.kind
        if line and (among, *((id(c), true) for c, true in line._cases)) not in told:
            for flipped in (False, True):
                told.add((among, *((id(c), true != flipped) for c, true in line._cases)))
            yield line


def _halves(choices: Sequence[Choice]) -> tuple[list[Choice], list[Choice]]:
    """The choices in which to find a line, and those of other games in which to count it."""
    return [c for c in choices if c.game % 2][:MOST_FITTED], [c for c in choices if not c.game % 2]


def _enough(choices: Sequence[Choice]) -> bool:
    return min(map(len, _halves(choices))) >= FEWEST_CASES


def _share(cases: Cases) -> Estimate | None:
    """Of the cases in which a line held, unless they are too few to tell."""
    turns, held = Counter(c.game for c, _ in cases), Counter(c.game for c, true in cases if true)
    if len(turns) < 2 or len(cases) < FEWEST_CASES:
        return None
    holds = ratio([held[game] for game in turns], list(turns.values()), 1)
    return None if holds.high - holds.low > VAGUE else holds


def _line(watch: Watch, text: str, cases: Cases, *figure: str) -> Line | None:
    if not any(true for _, true in cases) or (holds := _share(cases)) is None:
        return None
    return Line(text, holds, len(cases), cases, watch, *figure)


def _when(watch: Watch, label: Label, choices: list[Choice], has_liking: bool) -> Line | None:
    """When it makes a move, of the turns at which it could.

    A liking among the moves of its kind says more than that it sometimes makes this one.
    """
    fitted, counted = _halves(choices)
    rate, cases = watch.rate(label, fitted), [(c, label.fits(c.move)) for c in counted]
    what, among = f"`{label}`", ""
    if label.place is not None:
        what, among = f"`{label.word}`{label.part}", f"Among `{label.kind}` moves, "

    def line(text: str, cases: Cases, *figure: str) -> Line | None:
        text = among + text
        return _line(watch, text[0].upper() + text[1:], cases, *figure)

    def facts(choice: Choice) -> Numbers:
        others = {f"{OFFERED}`{watch.label(move)}`": 1.0 for move in choice.legal}
        return watch.facts(choice, is_telling) | watch.at_issue(choice, label, is_telling) | others

    def if_able(tests: Sequence[Test]) -> str:
        rivals = {watch.label(move) for c in fitted for move in ([c.move] if among else c.legal)}
        lacking = [
            c
            for c in watch.choices[:MOST_FITTED]
            if watch.label(c.move) in rivals and not any(map(label.fits, c.legal))
        ]
        return ", if it can," * any(_meets(watch, c, tests) for c in lacking)

    known, made = [facts(c) for c in fitted], [label.fits(c.move) for c in fitted]
    if tests := _tests(known, made):
        within = [(c, true) for c, true in cases if all(t.holds(facts(c)) for t in tests)]
        found = line(f"chooses {what}{if_able(tests)} when {in_a_clause(tests)}.", within)
        if found and found.holds.value >= OFTEN:
            return found
    if rate >= ALWAYS:
        return line(f"chooses {what} whenever it can.", cases)
    if rate <= NEVER:
        freely = sum(label.fits(choice.move) for choice in choices)
        never = "hardly ever" if freely else "never"
        unless = " unless it must" * (watch.times(label) > freely)
        return line(f"{never} chooses {what}{unless}.", [(c, not true) for c, true in cases])
    names_seats = f"{label.kind}/0: " in watch.bot.layout.seats
    is_one_of_many = names_seats or has_liking or watch.counts[label.kind] > MIXED
    if rate < OFTEN and (among or (label.word and is_one_of_many)):
        return None
    if (test := divider(known, made, WIDE_GAP)) and (
        rates := _rates(cases, [test.holds(facts(c)) for c in counted])
    ):
        told = f"in {rates[0]:.0%} of turns when {test}, and in {rates[1]:.0%} otherwise"
        return line(f"chooses {what}{if_able([])} {told}.", cases, "In all, it does so in")
    often = "mostly" if min(rate, watch.rate(label, counted)) >= OFTEN else "sometimes"
    return line(f"{often} chooses {what} when it can, by no simple rule.", cases, "It does so in")


def _rates(cases: Cases, meets: Sequence[bool]) -> tuple[float, float] | None:
    """How often a move is made where a test is met, and elsewhere, if those are far apart."""
    sides = ([c for c, met in zip(cases, meets, strict=True) if met == s] for s in (True, False))
    met, other = map(_share, sides)
    if met is None or other is None or abs(met.value - other.value) < WIDE_GAP:
        return None
    return (met.value, other.value) if met.low > other.high or met.high < other.low else None


def _tests(known: Sequence[Numbers], made: Sequence[bool]) -> list[Test]:
    """A condition under which it mostly makes a move, if there is one."""
    if min(sum(made), len(made) - sum(made)) < FEWEST_CASES:
        return []
    tests = condition(known, made, FAIR if NEVER < fmean(made) < ALWAYS else TIGHT)
    met = [
        true for each, true in zip(known, made, strict=True) if all(t.holds(each) for t in tests)
    ]
    return tests if sum(met) >= OFTEN * len(met) else []


def _how_much(watch: Watch, amounts: Amounts) -> list[Line]:
    """When it names little, much or all that it can. Failing that, what it mostly names."""
    kind = amounts.kind
    start, label, lines = f"Among `{kind}` moves,", Label(kind, kind), list[Line | None]()

    def facts(choice: Choice) -> Numbers:
        return watch.facts(choice, is_telling) | watch.at_issue(choice, label, is_telling)

    for band in amounts.ends():
        cases = amounts.fitted(band)
        fitted = [case for case in cases if case[0].game % 2][:MOST_FITTED]
        if tests := _tests([facts(c) for c, _ in fitted], [true for _, true in fitted]):
            counted = [case for case in cases if not case[0].game % 2]
            within = [(c, true) for c, true in counted if all(t.holds(facts(c)) for t in tests)]
            text = f"{start} chooses {band.words}{amounts.part} when {in_a_clause(tests)}."
            lines.append(_line(watch, text, within))
    if found := [line for line in lines if line and line.holds.value >= OFTEN]:
        return found
    band = amounts._replace(choices=_halves(amounts.choices)[0] or amounts.choices).usual()
    counted = [case for case in amounts.fitted(band) if not case[0].game % 2]
    line = _line(
        watch, f"{start} mostly chooses {band.words}{amounts.part}.", counted, "It does so in"
    )
    return [line] if line and line.holds.value >= OFTEN else []


def _meets(watch: Watch, choice: Choice, tests: Sequence[Test]) -> bool:
    facts = watch.facts(choice, is_telling)
    return all(test.holds(facts) for test in tests)


def _which(watch: Watch, kind: str) -> Iterator[Line]:
    """Of several moves of one kind: the measure that it likes high or low, if any."""
    choices = [
        c for c in watch.choices if c.move.kind == kind and sum(m.kind == kind for m in c.legal) > 1
    ]
    fitted, counted = _halves(choices)
    yield from _favourite_squares(watch, kind, choices)
    keys = leanings([extremes(watch, c) for c in fitted[: MOST_FITTED // 3]], MOST_LEANINGS)
    seen = [(c, extremes(watch, c)) for c in counted[:MOST_FITTED]] if keys else []
    for key in keys:
        words = liking(*key, nouns_of(watch.bot.game, choices[0].move))
        cases = [(c, found[key].taken) for c, found in seen if key in found]
        line = _line(watch, f"Among `{kind}` moves, favours {words}.", cases)
        chance = fmean(found[key].chance for _, found in seen if key in found) if line else 1
        least = USUALLY * (key[0].removesuffix("size") in watch.bot.layout.amounts)
        if line and line.holds.low > chance and line.holds.value >= least:
            yield line


def _favourite_squares(watch: Watch, kind: str, choices: Sequence[Choice]) -> Iterator[Line]:
    """For the last square that its moves name: one that it mostly takes when it is on offer."""
    places = watch.board.places(choices[0].move) if choices and kind in watch.wide else []
    if not places or (place := places[-1]) in watch.words[kind]:
        return

    def offered(choice: Choice) -> set[str | None]:
        words = {word_at(move, place) for move in choice.legal if move.kind == kind}
        return words if len(words) > 1 else set()

    fitted, counted = _halves(choices)
    met = Counter(word for choice in fitted for word in offered(choice))
    taken = Counter(word_at(choice.move, place) for choice in fitted if offered(choice))
    word = next((w for w, n in taken.most_common() if n >= max(FEWEST_CASES, OFTEN * met[w])), None)
    cases = [(c, word_at(c.move, place) == word) for c in counted if word and word in offered(c)]
    often = "" if word and taken[word] >= ALWAYS * met[word] else "mostly "
    text = f"Among `{kind}` moves, {often}chooses `{word}`{watch.part(kind, place)} when it can."
    if (line := _line(watch, text, cases, "It does so in")) and line.holds.value >= OFTEN:
        yield line


def _for_what(watch: Watch) -> Iterator[Line]:
    """What it makes moves for, or shuns them for, where their kind alone does not tell that.

    Where something is hidden, it may not know what a move will do, so only a firm habit is told.
    """
    is_open = hides_nothing(watch.bot.game)
    for words, offers in offers_in(watch).items():
        fitted = [offer for offer in offers if offer.choice.game % 2]
        counted = [offer for offer in offers if not offer.choice.game % 2]
        if len(fitted) < FEWEST_CASES or fmean(o.splits_a_kind for o in fitted) < USUALLY:
            continue
        seeks = fmean(o.taken - o.chance for o in fitted) > 0
        cases = [(o.choice, o.taken == seeks) for o in counted]
        rate = fmean(o.taken == seeks for o in fitted)
        verb = "chooses" if seeks else "avoids"
        text = f"{verb.capitalize()} a move that {words} whenever it can."
        if (rate := min(rate, fmean([true for _, true in cases] or [0]))) < ALWAYS:
            often = "Mostly" if rate >= OFTEN else "Sometimes"
            text = f"{often} {verb} a move that {words} when it can."
        line = _line(watch, text, cases, "This holds in" if rate >= ALWAYS else "It does so in")
        if line and (is_open or rate >= ALWAYS):
            chance = fmean(o.chance if seeks else 1 - o.chance for o in counted)
            if line.holds.low > chance + BEYOND_CHANCE * (1 - chance):
                yield line
