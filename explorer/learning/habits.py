"""Large changes of habit, such as spending far less of something, to be tried in whole games.

Small steps miss them: a coin that is saved on one turn is only spent on the next.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.facts import is_a_long_shot
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.rows import Array
from explorer.bots.learned.terms import Factor, Term
from explorer.learning.layers import Batch, F, log_odds
from explorer.learning.polishing import Polish
from explorer.learning.rounds import Round

AMOUNT = re.compile(r"gain in .*|kind = .*|[^:]*: (\w+|number [^=*]*)")  # of a move itself
WORD = re.compile(r"move = .*|[^:]*/\d+: = .*")
MOST_CHOICES, MOST_MOVES, MOST_NAMES, FEWEST_USES = 1_500, 100_000, 40, 30  # of a question
CHANGED, NEARLY_ALL = 0.35, 0.75  # of the choices in which a number varies, or else of all it can
FELT, ALIKE = 0.01, 0.7  # the least share of all choices to change, and the likeness of two habits
STEPS, FIRM = 1.5 ** np.arange(10), 5  # points of priority, over the usual range of a number


class Habit(NamedTuple):
    """A weight on one number of the moves of one question."""

    question: int
    name: int
    weight: float

    def as_terms(self, questions: int) -> Polish:
        own: dict[Term, float] = {(Factor(False, self.name),): self.weight}
        return Polish([dict(own) if n == self.question else {} for n in range(questions)], {}, 1)

    def on(self, policy: Policy) -> Policy:
        network = policy.network
        return replace(policy, network=self.as_terms(len(network.moves)).on(network))


class Found(NamedTuple):
    habit: Habit
    rank: float
    changes: Array  # in the chance of each move


def habits_to_try(policy: Policy, blocks: Sequence[Round]) -> list[Habit]:
    """Amounts and kinds of move come before single moves, and then those that change most."""
    found = list[Found]()
    for question in range(len(policy.network.moves) * bool(blocks)):
        own = list[Found]()
        for each in sorted(_of_question(policy, blocks[-1], question), key=lambda f: -f.rank):
            if all(_likeness(each.changes, other.changes) < ALIKE for other in own):
                own.append(each)
        found += own
    return [each.habit for each in sorted(found, key=lambda each: -each.rank)]


def _likeness(a: Array, b: Array) -> float:
    return float((a * b).sum() / np.sqrt((a * a).sum() * (b * b).sum()))


def _of_question(policy: Policy, block: Round, question: int) -> Iterator[Found]:
    """A secret choice is left alone, since any bias in it beats a rival that does not answer."""
    asked = np.flatnonzero((block.questions == question) & ~block.secret)
    if len(asked) < FEWEST_USES:
        return
    count = min(MOST_CHOICES, ceil(MOST_MOVES / block.widths[asked].mean()))
    batch = Batch.of(block.positions, block.moves, block.widths).some(asked[-count:])
    priorities, names = batch.scores(policy.network.moves[question]), policy.network.move_names

    def chances(added: Array | float) -> Array:
        return np.exp(log_odds(batch, (priorities.astype(float) + added) / policy.heat))

    uses, before = np.bincount(batch.rows.indices), chances(0)
    common = (n for n in np.argsort(-uses, kind="stable").tolist() if uses[n] >= FEWEST_USES)
    traits = [n for n in common if _is_a_trait(names[n])][:MOST_NAMES]
    for name, numbers in zip(traits, batch.rows[:, traits].toarray().T, strict=True):
        for weight in _weights(batch, numbers, lambda added: _changed(chances(added) - before)):
            changes = chances(weight * numbers) - before
            share = _changed(changes) / len(batch.counts) * len(asked) / len(block.widths)
            if share >= FELT:
                rank = share + bool(AMOUNT.fullmatch(names[name]))
                yield Found(Habit(question, name, weight), rank, changes.astype(F))


def _is_a_trait(name: str) -> bool:
    return bool(AMOUNT.fullmatch(name) or WORD.fullmatch(name)) and not is_a_long_shot(name)


def _changed(changes: Array) -> float:
    """How many choices go another way."""
    return float(np.abs(changes).sum() / 2)


def _weights(batch: Batch, numbers: Array, changed: Callable[[Array], float]) -> Iterator[float]:
    """One against a number and one for it, each of which changes many of the choices that it can.

    An amount gets a firm one, even where the network hardly minds how much.
    """
    ranges = np.maximum.reduceat(numbers, batch.firsts) - np.minimum.reduceat(numbers, batch.firsts)
    if len(ranges := ranges[ranges > 0]) < FEWEST_USES:
        return
    steps = STEPS[FIRM * (ranges.mean() > 1) <= STEPS] / ranges.mean()
    for weights in (-steps, steps):
        wanted = min(CHANGED * len(ranges), NEARLY_ALL * changed(weights[-1] * numbers))
        yield float(f"{next(w for w in weights if changed(w * numbers) >= wanted):.2g}")
