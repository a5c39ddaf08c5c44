"""Histories that fit a stride whose words name hidden cards, as "Blue shows 2H, 9C and KS" does.

Chance would hardly ever deal those cards there. So they are tried in the zones that the rules
read, and the rules say which tries fit.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from explorer.engine.belief.evidence.flow import Flow
from explorer.engine.belief.evidence.slots import Array, Slots
from explorer.engine.belief.evidence.step import Step
from explorer.engine.belief.evidence.weighing import FAULT, Scales
from explorer.text.wording import any_word

TRIES, ENOUGH, TRIED_ON = 2_000, 16, 4  # plans, those that fit, and the histories for each
IDLE = 0.3  # in every other plan, the chance that a sentence is taken to be about something else
Plan = dict[int, str]  # a face for each of some slots


class Placed(NamedTuple):
    """`cards` says, for each history and each real card, whether a plan put it in its place."""

    histories: Array
    cards: Array


def with_named_cards(scales: Scales, slots: Slots, histories: Array, rng: Generator) -> Placed:
    """The same histories if some fit the last stride, or if no plan that does is found."""
    step, is_lost = scales.stretches[-1].steps[-1], scales.values(histories)[-1].max() < FAULT / 2
    sentences, fitting = _named_faces(step) if is_lost else [], list[Plan]()
    for number in range(TRIES if sentences else 0):
        meant = [each for each in sentences if number % 2 or rng.random() > IDLE]
        plan = _any_plan(meant, _zones(step.flow, slots, {*scales.stretches[-1].slots}), rng)
        some = histories[:, rng.integers(histories.shape[1], size=TRIED_ON)]
        if scales.values(_placed(some, plan, slots, rng).histories)[-1].max() > FAULT / 2:
            fitting.append(plan)
        if len(fitting) == ENOUGH:
            break
    lots = zip(np.array_split(histories, len(fitting) or 1, 1), fitting or [{}], strict=True)
    each, cards = zip(*(_placed(lot, plan, slots, rng) for lot, plan in lots), strict=True)
    return Placed(np.hstack(each), np.vstack(cards))


def _named_faces(step: Step) -> list[list[str]]:
    """For each sentence, in order, those that may be hidden."""
    seen = Counter[object]()
    for layout in step.flow.layouts:
        seen |= Counter(c for cells in layout.values() for cell in cells for c in cell.cards or ())
    words = any_word(card.face for card, count in step.flow.stock.items() if count > seen[card])
    texts = (each.text for each in step.told if not isinstance(each, tuple))
    return [faces for text in texts if (faces := re.findall(words, text))]


def _zones(flow: Flow, slots: Slots, read: set[int]) -> list[tuple[int, ...]]:
    """The slots that were read of each zone, as it was at any time in the stride."""
    every = (cells for layout in flow.layouts for cells in layout.values())
    found = (tuple(s for c in cells for s in slots.of.get(c, ()) if s in read) for cells in every)
    return [zone for zone in dict.fromkeys(found) if zone]


def _any_plan(sentences: list[list[str]], zones: Sequence[Sequence[int]], rng: Generator) -> Plan:
    """A sentence's cards go together into a zone, mostly one of their number, and then the next."""
    plan = Plan()
    for faces in sentences:
        free = [[slot for slot in zone if slot not in plan] for zone in zones]
        free.sort(key=lambda zone: rng.random() + 0.7 * (len(zone) != len(faces)))
        if rng.random() < 1 / 2:
            free = [rng.permutation(zone).tolist() for zone in free]
        plan |= zip(dict.fromkeys(slot for zone in free for slot in zone), faces, strict=False)
    return plan


def _placed(histories: Array, plan: Plan, slots: Slots, rng: Generator) -> Placed:
    columns = np.arange(histories.shape[1])
    faces, backs = np.array([(card.face, card.back) for card in slots.cards]).T
    used = np.zeros((len(columns), len(faces)), bool)
    for slot, face in plan.items():
        old, able = histories[slot], (faces == face) & (backs == slots.backs[slot]) & ~used
        new = np.where(able.any(1), (able + rng.random(able.shape)).argmax(1), old)
        when = np.full(len(columns), slots.meeting_of[slot])
        histories = slots.swapped(histories, old, new.astype(old.dtype), when)
        used[columns, new] = True
    return Placed(histories, used)
