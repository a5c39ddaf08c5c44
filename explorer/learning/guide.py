"""A strategy guide, from what a bot does. Lines are found in some games, and counted in others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import Self

from explorer.analysis.simulation.playing import game_seed, replayed
from explorer.analysis.statistics.estimates import Estimate, ratio
from explorer.bots.learned.layout import Numbers
from explorer.engine import Timeline
from explorer.learning.amounts import Amounts, amounts_in
from explorer.learning.bot import LearnedBot
from explorer.learning.conditions import Test, condition, in_a_clause
from explorer.learning.phrases import OFFERED, is_measure, is_telling, liking, nouns_of, place_in
from explorer.learning.watching import Choice, Label, Watch

WORK, THINKING_WORK = 5e6, 30e6
FEWEST_GAMES, FEW_GAMES, MOST_GAMES, MOST_FITTED = 8, 100, 300, 1_500
FEWEST_CASES = 5  # in each half of the games
ALWAYS, OFTEN, NEVER = 0.9, 0.6, 0.04
USUALLY = 0.5  # how often it must name the least or the most, to be said to favour that
FAIR, TIGHT = 0.3, 0.6  # how well a condition must fit; more so to overrule "always" or "never"
VAGUE = 0.7  # a line whose interval is wider than this says nothing
MIXED = 6  # moves of a kind, up to which one that it just sometimes makes is worth a line
MOST_LINES, MOST_LEANINGS, CLEAR = 24, 2, 0.12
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
    lines = [*_distinct(habits), *chain(*likings.values())]
    head = (
        f"How the bot `{bot.name}` plays {repr(bot.game)[1:-1]}, as watched in {games:,} fresh "
        f"games with seed {watch.seed}. Brackets are 95% intervals."
    )
    if watch.lost == games:
        head += "\nIt lost every one of them, so these lines are not advice."
    return Guide.of(head, lines)


def _distinct(found: Iterable[tuple[Label, Line | None]]) -> Iterator[Line]:
    """Of two rival moves, to say that it always makes one says that it never makes the other."""
    told = set[object]()
    for label, line in found:
        among = None if label.place is None else label.kind
        if line and (key := (among, *((id(c), true) for c, true in line._cases))) not in told:
            told.add(key)
            yield line


def _halves(choices: Sequence[Choice]) -> tuple[list[Choice], list[Choice]]:
    """The choices in which to find a line, and those of other games in which to count it."""
    return [c for c in choices if c.game % 2][:MOST_FITTED], [c for c in choices if not c.game % 2]


def _enough(choices: Sequence[Choice]) -> bool:
    return min(map(len, _halves(choices))) >= FEWEST_CASES


def _line(watch: Watch, text: str, cases: Cases, *figure: str) -> Line | None:
    turns, held = Counter(c.game for c, _ in cases), Counter(c.game for c, true in cases if true)
    if not held or len(turns) < 2 or len(cases) < FEWEST_CASES:
        return None
    holds = ratio([held[game] for game in turns], list(turns.values()), 1)
    if holds.high - holds.low > VAGUE:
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

    if tests := _tests([facts(c) for c in fitted], [label.fits(c.move) for c in fitted]):
        within = [(c, true) for c, true in cases if all(t.holds(facts(c)) for t in tests)]
        rivals = {watch.label(move) for c in fitted for move in ([c.move] if among else c.legal)}
        lacking = [
            c
            for c in watch.choices[:MOST_FITTED]
            if watch.label(c.move) in rivals and not any(map(label.fits, c.legal))
        ]
        able = ", if it can," * any(_meets(watch, c, tests) for c in lacking)
        found = line(f"chooses {what}{able} when {in_a_clause(tests)}.", within)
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
    often = "mostly" if min(rate, watch.rate(label, counted)) >= OFTEN else "sometimes"
    return line(f"{often} chooses {what} when it can, by no simple rule.", cases, "It does so in")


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
    leaning, met = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for choice in fitted[: MOST_FITTED // 3]:
        for key, (taken, chance) in _extremes(watch, choice).items():
            leaning[key] += taken - chance  # type: ignore[assignment]
            met[key] += 1
    keys = [key for key in met if met[key] >= FEWEST_CASES and leaning[key] >= CLEAR * met[key]]
    keys.sort(key=lambda key: (-round(leaning[key], 6), len(key[0]), key))
    seen = [(c, _extremes(watch, c)) for c in counted[:MOST_FITTED]] if keys else []
    names = nouns_of(watch.bot.game, choices[0].move) if keys else []
    told: dict[str, tuple[str, int]] = {}
    for key in keys:  # one line for each field or zone
        told.setdefault(key[0].partition(": ")[2].lstrip("* ").split(" ")[0], key)
    found_cases: list[Cases] = []
    for key in list(told.values())[:MOST_LEANINGS]:
        if (cases := [(c, found[key][0]) for c, found in seen if key in found]) not in found_cases:
            found_cases.append(cases)
            line = _line(watch, f"Among `{kind}` moves, favours {liking(*key, names)}.", cases)
            chance = fmean(found[key][1] for _, found in seen if key in found) if line else 1
            least = USUALLY * (key[0].removesuffix("size") in watch.bot.layout.amounts)
            if line and line.holds.low > chance and line.holds.value >= least:
                yield line


def _extremes(watch: Watch, choice: Choice) -> dict[tuple[str, int], tuple[bool, float]]:
    """For each measure that varies, high and low: whether the move had it, and that by chance."""
    amounts = (*watch.bot.layout.amounts,)

    def wanted(name: str) -> bool:
        """An amount is no card, though a card may bear its number."""
        return is_measure(name) and not (name.startswith(amounts) and " holds " in name)

    facts = watch.move_facts(choice, wanted)
    rivals = {move: each for move, each in facts.items() if move.kind == choice.move.kind}
    found = {}
    for name in {name for each in rivals.values() for name in each}:
        place = place_in(name)  # only moves that have that part are compared by it
        able = [move for move in rivals if place is None or place < len(move.parts)]
        values = [rivals[move].get(name, 0) for move in able] * (choice.move in able)
        for sign, end in ((1, max(values)), (-1, min(values))) if len(set(values)) > 1 else ():
            taken = facts[choice.move].get(name, 0) == end
            found[name, sign] = taken, values.count(end) / len(values)
    return found
