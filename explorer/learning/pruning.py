"""Quicker forms of a network, which read less and less and still choose much as it does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import log2
from typing import NamedTuple

import numpy as np

from explorer.bots.learned.layout import Layout
from explorer.bots.learned.network import Layer
from explorer.bots.learned.policy import Policy
from explorer.learning.lessons import Course
from explorer.learning.rounds import Round
from explorer.learning.sources import Heard, Loss, Sources, without

# How far a form's odds may be from the network's, in nats a choice: at most, and for each
# halving of its work.
MOST_SURPRISE, SURPRISE_A_HALVING = 0.2, 0.4
SLIGHT, CLOSE = 0.005, 0.015  # a rise in that which needs no lesson, and a form that hardly differs
STEPS, LAST_STEPS = 80, 240  # of learning, after each loss that matters and for a chosen form
SCORING, MULTIPLYING, LOOKING_UP = 35, 20, 15  # the work of a choice, beside that of reading
TERMS = "(terms)"  # which can go as a source does
RECURRING = 0.4  # the share of new choices below which old ones are looked up
QUICK_ENOUGH = 3  # times the work of the rules: a form quicker than one such is not needed
NOTABLE = 0.04  # a share of the work
PRICED_AGAIN = 3  # of the sources, after each loss
MOST_MISSES = 4  # sources that prove to be needed, after which no more are tried


class Form(NamedTuple):
    layout: Layout
    heard: Heard
    layers: dict[int, Layer]  # by question
    surprise: float
    reading: float  # the work of that, for a choice
    work: float  # and of all


def _scoring(layers: dict[int, Layer]) -> float:
    return SCORING + MULTIPLYING * any(layer.terms for layer in layers.values())


class Pruning:
    """`rest` is the work of the rules for each choice, and `trying` that of the teacher's tries,
    which the `sources` leave out. `between` steps, it may be stopped."""

    def __init__(
        self,
        teacher: Policy,
        sources: Sources,
        blocks: Sequence[Round],
        rest: float,
        trying: float,
        seed: int,
        between: Callable[[], None],
    ) -> None:
        self._teacher, self._sources, self._rest, self._between = teacher, sources, rest, between
        self._course = Course(teacher.network, blocks, np.random.default_rng(seed), between)
        layers = {n: teacher.network.moves[n] for n in self._course.questions}
        work = rest + _scoring(layers) + sources.work
        self._whole = Form(teacher.layout, sources.heard, layers, 0, sources.work, work + trying)

    def _untried(self) -> Form:
        course, whole, heard = self._course, self._whole, self._whole.heard
        layers = course.taught(course.deafened(whole.layers, heard), heard, LAST_STEPS)
        layout = replace(whole.layout, tried=frozenset())
        work = self._rest + _scoring(layers) + whole.reading
        return Form(layout, heard, layers, course.surprise(layers), whole.reading, work)

    def _rise(self, form: Form, loss: Loss) -> float:
        deaf = self._course.deafened(form.layers, form.heard.both(loss.heard))
        return max(0, self._course.surprise(deaf) - form.surprise)

    def _without(self, form: Form, source: str, loss: Loss, rise: float) -> Form:
        course, heard = self._course, form.heard.both(loss.heard)
        layers, layout = course.deafened(form.layers, heard), without(form.layout, source)
        if rise > SLIGHT:
            layers = course.taught(layers, heard, STEPS)
        reading = max(0, form.reading - loss.saving)
        if source == TERMS:
            layout, reading = form.layout, form.reading
        elif loss.saving > NOTABLE * form.work:  # some of it may have been saved before
            reading = self._sources.work_under(layout)
        work, novelty = _scoring(layers) + reading, course.novelty(heard)
        if novelty < RECURRING and self._sources.can_glance(layout):
            layout, work = replace(layout, recurs=True), LOOKING_UP + novelty * work
        return Form(layout, heard, layers, course.surprise(layers), reading, self._rest + work)

    def _path(self) -> Iterator[Form]:
        """Each time, the source goes whose loss changes the odds least, for the work it saves."""
        if (form := self._whole).layout.tried:  # beside which all else costs little
            yield (form := self._untried())
        losses = self._sources.losses(self._between) if form.surprise <= MOST_SURPRISE else {}
        losses[TERMS] = Loss(form.heard._replace(terms=False), MULTIPLYING)
        rises = {source: self._rise(form, loss) for source, loss in losses.items()}

        def price(source: str) -> float:
            return (rises[source] + SLIGHT / 5) / losses[source].saving

        misses = 0
        while losses and form.surprise <= MOST_SURPRISE and misses < MOST_MISSES:
            self._between()
            cheapest = sorted(losses, key=price)[:PRICED_AGAIN]
            rises |= {source: self._rise(form, losses[source]) for source in cheapest}
            source = min(cheapest, key=price)
            less = self._without(form, source, losses.pop(source), rises[source])
            if less.surprise > MOST_SURPRISE:
                misses += 1
            else:
                yield (form := less)

    def quickest(
        self, keeps_up: Callable[[Policy, float, bool, bool], bool]
    ) -> tuple[Policy, float] | None:
        """The quickest form that `keeps_up`, and its share of the work of the network's games.

        `keeps_up` is also told how often the form halves that work, whether it is close, and
        whether its speed is needed.
        """
        whole, forms = self._whole, [self._whole]
        for form in self._path():
            allowed = min(MOST_SURPRISE, SURPRISE_A_HALVING * log2(whole.work / form.work))
            if form.surprise <= allowed and form.work < (1 - NOTABLE) * forms[-1].work:
                forms.append(form)
        most = MOST_SURPRISE
        for slower, form in reversed([*pairwise(forms)]):
            if form.surprise <= most:
                policy, share = self._policy(form), form.work / whole.work
                is_close = form.surprise <= CLOSE
                is_needed = slower.work > QUICK_ENOUGH * self._rest
                if keeps_up(policy, -log2(share), is_close, is_needed):
                    return policy, share
                if is_close:
                    break
                most = form.surprise / 2
        return None

    def _policy(self, form: Form) -> Policy:
        """It has no value, since no search stands on it."""
        network, blank = self._teacher.network, Layer.blank()
        layers = self._course.taught(form.layers, form.heard, LAST_STEPS)
        moves = tuple(layers.get(n, layer) for n, layer in enumerate(network.moves))
        network = replace(network, thing_names=(), moves=moves, whole=blank, things=blank)
        return replace(self._teacher, layout=form.layout, network=network)
