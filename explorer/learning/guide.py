"""A strategy guide, from what a bot does. Lines are found in some games, and counted in others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from explorer.analysis.simulation.playing import game_seed, replayed
from explorer.analysis.statistics.estimates import Estimate, ratio
from explorer.bots.learned.layout import Numbers
from explorer.engine import Timeline
from explorer.learning.bot import LearnedBot
from explorer.learning.conditions import OFFERED, condition, in_words, is_telling
from explorer.learning.watching import Choice, Watch
from explorer.text.wording import listed

WORK, THINKING_WORK = 5e6, 30e6
FEWEST_GAMES, MOST_GAMES, MOST_FITTED = 8, 300, 1_500
FEWEST_CASES = 5  # in each half of the games
ALWAYS, OFTEN, NEVER = 0.9, 0.6, 0.04
FAIR, TIGHT = 0.3, 0.6  # how well a condition must fit; more so to overrule "always" or "never"
VAGUE = 0.7  # a line whose interval is wider than this says nothing
MOST_LINES, MOST_LEANINGS, CLEAR = 24, 2, 0.12
Cases = Sequence[tuple[Choice, bool]]  # with whether the line held there


@dataclass(frozen=True, repr=False)
class Line:
    """A sentence, and the share of the turns that it speaks of in which it `holds`."""

    text: str
    holds: Estimate
    turns: int
    _shown: Choice = field(compare=False)
    _watch: Watch = field(compare=False)

    def example(self) -> Timeline:
        """A game that shows it, with the cursor just before the move. Open it with `explore`."""
        watch, shown = self._watch, self._shown
        seed, moves = game_seed(watch.seed, shown.game), watch.moves[shown.game]
        timeline = replayed(watch.bot.game, seed, moves[: shown.step])
        here = timeline.node
        for move in moves[shown.step :]:
            timeline.play(move)
        timeline.jump(here)
        return timeline

    def __repr__(self) -> str:
        return f"{self.text} This holds in {self.holds:.0%} of {self.turns:,} turns."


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
    work = WORK if bot.fast is bot else THINKING_WORK
    games = max(FEWEST_GAMES, min(MOST_GAMES, int(work / (bot.game_work + bot.fast_work))))
    watch = Watch(bot, games, "guide")
    offers = [(label, each) for label, each in watch.offers().items() if _enough(each)]
    offers = sorted(offers, key=lambda offer: -len(offer[1]))[:MOST_LINES]
    offers.sort(key=lambda offer: -watch.rate(*offer))
    lines = [_when(watch, *offer) for offer in offers]
    lines += [line for kind in sorted(watch.wide) for line in _which(watch, kind)]
    head = (
        f"How the bot {bot.name} plays {repr(bot.game)[1:-1]}, from {games:,} games against itself "
        f"with seed {watch.seed}. Brackets are 95% intervals."
    )
    return Guide.of(head, [line for line in lines if line])


def _halves(choices: Sequence[Choice]) -> tuple[list[Choice], list[Choice]]:
    """The choices in which to find a line, and those of other games in which to count it."""
    return [c for c in choices if c.game % 2][:MOST_FITTED], [c for c in choices if not c.game % 2]


def _enough(choices: Sequence[Choice]) -> bool:
    return min(map(len, _halves(choices))) >= FEWEST_CASES


def _line(watch: Watch, text: str, cases: Cases) -> Line | None:
    turns, held = Counter(c.game for c, _ in cases), Counter(c.game for c, true in cases if true)
    if not held or len(turns) < 2 or len(cases) < FEWEST_CASES:
        return None
    holds = ratio([held[game] for game in turns], list(turns.values()), 1)
    if holds.high - holds.low > VAGUE:
        return None
    return Line(text, holds, len(cases), next(c for c, true in cases if true), watch)


def _when(watch: Watch, label: str, choices: list[Choice]) -> Line | None:
    """When it makes a move, of the turns at which it could."""
    fitted, counted = _halves(choices)
    rate, cases = watch.rate(label, fitted), [(c, watch.label(c.move) == label) for c in counted]

    def facts(choice: Choice) -> Numbers:
        others = {f"{OFFERED}`{watch.label(move)}`": 1.0 for move in choice.legal}
        return watch.facts(choice, is_telling) | others

    known, made = [facts(c) for c in fitted], [watch.label(c.move) == label for c in fitted]
    varies = min(sum(made), len(made) - sum(made)) >= FEWEST_CASES
    tests = condition(known, made, FAIR if NEVER < rate < ALWAYS else TIGHT) if varies else []
    met = [
        true for each, true in zip(known, made, strict=True) if all(t.holds(each) for t in tests)
    ]
    if tests and sum(met) >= OFTEN * len(met):
        within = [(c, true) for c, true in cases if all(t.holds(facts(c)) for t in tests)]
        if line := _line(watch, f"Chooses `{label}` when {listed(tests)}.", within):
            return line
    if rate >= ALWAYS:
        return _line(watch, f"Chooses `{label}` whenever it can.", cases)
    if rate <= NEVER:
        never = "Hardly ever" if watch.rate(label, choices) else "Never"
        return _line(watch, f"{never} chooses `{label}`.", [(c, not true) for c, true in cases])
    often = "Mostly" if rate >= OFTEN else "Sometimes"
    return _line(watch, f"{often} chooses `{label}` when it can, by no simple rule.", cases)


@lru_cache(maxsize=8192)
def _is_measure(name: str) -> bool:
    return " = " not in name and not name.endswith(("is topped", "with *"))


def _which(watch: Watch, kind: str) -> Iterator[Line | None]:
    """Of many moves of one kind: the measure that it likes high or low, if any."""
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
    told: dict[str, tuple[str, int]] = {}
    for key in keys:  # one line for each field or zone
        told.setdefault(key[0].partition(": ")[2].lstrip("* ").split(" ")[0], key)
    for key in list(told.values())[:MOST_LEANINGS]:
        cases = [(c, found[key][0]) for c, found in seen if key in found]
        yield _line(watch, f"Among `{kind}` moves, favours {_liking(*key)}.", cases)


def _extremes(watch: Watch, choice: Choice) -> dict[tuple[str, int], tuple[bool, float]]:
    """For each measure that varies, high and low: whether the move had it, and that by chance."""
    facts = watch.move_facts(choice, _is_measure)
    rivals = [each for move, each in facts.items() if move.kind == choice.move.kind]
    found = {}
    for name in {name for each in rivals for name in each}:
        values = [each.get(name, 0) for each in rivals]
        for sign, end in ((1, max(values)), (-1, min(values))) if len(set(values)) > 1 else ():
            taken = facts[choice.move].get(name, 0) == end
            found[name, sign] = taken, values.count(end) / len(values)
    return found


def _liking(name: str, sign: int) -> str:
    """In words, the moves for which a measure is highest or, with a sign of -1, lowest."""
    measure, end = name.partition(": ")[2] or name, "highest" if sign > 0 else "lowest"
    if measure in ("size", "number", "number in all"):
        return f"the {end} {'rank or number' if measure == 'size' else 'number'}"
    if measure == "unseen higher":
        return f"the card that {'most' if sign > 0 else 'fewest'} unseen cards outrank"
    if measure == "none unseen higher":
        return f"a card that {'no' if sign > 0 else 'some'} unseen card outranks"
    if higher := re.fullmatch(r"(.*) holds higher", measure):
        return f"the card that {'most' if sign > 0 else 'fewest'} in {in_words(higher[1])} outrank"
    words = in_words(measure.removeprefix("number ")).replace("*", "X")
    if measure.startswith("it ") or measure == "chance follows":
        return f"one after which {words}" if sign > 0 else f'one for which "{words}" is false'
    if "*" not in measure:
        return f"the {end} {words}"
    if " is " in words:
        return f'one that names an X for which "{words}" is {str(sign > 0).lower()}'
    return f'one that names the X with the {end} "{words}"'
