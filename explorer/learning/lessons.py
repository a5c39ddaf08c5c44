"""A network's choices, from which layers that hear fewer numbers learn to make them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from explorer.bots.learned.network import Layer, Network
from explorer.bots.learned.rows import Array
from explorer.bots.learned.terms import Term, Terms
from explorer.learning.gradients import BATCH, MOVES
from explorer.learning.layers import Batch, F, Training, log_odds, only
from explorer.learning.rounds import Round
from explorer.learning.sources import Heard

EXAM_CHOICES, EXAM_NUMBERS = 1_200, 150_000  # at most
LESSON_STEPS, RATE = 40, 0.01  # on one block of games, and the first rate of learning
Layers = Mapping[int, Layer]  # by question


class Lesson:
    """Some choices at one question, with the teacher's odds."""

    def __init__(self, teacher: Layer, batch: Batch) -> None:
        self.batch, self._logs = batch, log_odds(batch, batch.scores(teacher))
        self.wanted, self._terms = np.exp(self._logs), teacher.terms

    @cached_property
    def _means(self) -> tuple[Array, Array]:
        return _mean(self.batch.positions), _mean(self.batch.rows)

    @cached_property
    def _products(self) -> dict[Term, float]:
        """The mean of each term."""
        return dict(zip(self._terms.terms, _mean(self.batch.products(self._terms)), strict=True))

    def surprise(self, layer: Layer) -> float:
        """The Kullback-Leibler divergence of its odds, summed over the choices."""
        own = log_odds(self.batch, self.batch.scores(layer))
        return float((self.wanted * (self._logs - own)).sum())

    def deafened(self, layer: Layer, heard: Heard) -> Layer:
        """It takes each number that it no longer hears to be at its mean."""
        position, row = map(_without, (layer.position, layer.row), heard[:2], self._means)
        terms = layer.terms.terms
        kept = [
            heard.terms and all(heard[:2][not f.of_position][f.number] for f in t) for t in terms
        ]
        for term, weights, stays in zip(terms, layer.term, kept, strict=False):
            row[0] += 0 if stays else self._products[term] * weights
        left = Terms(tuple(term for term, stays in zip(terms, kept, strict=True) if stays))
        return Layer(position, row, layer.term[[*kept, True]], layer.out, left)


class Course:
    """The last block of games is the exam, and the others, if there are any, are the lessons."""

    def __init__(
        self,
        teacher: Network,
        blocks: Sequence[Round],
        rng: np.random.Generator,
        between: Callable[[], None],
    ) -> None:
        self._rng, self._between, last = rng, between, blocks[-1]
        self._lessons, self._exams = dict[int, list[Lesson]](), dict[int, Lesson]()
        numbers = last.positions.nnz + last.moves.nnz
        share = min(1, EXAM_CHOICES / len(last.widths), EXAM_NUMBERS / numbers)
        for question, layer in enumerate(teacher.moves):
            if batches := _asked_in(blocks, question):
                size = len(batches[-1].counts)
                picked = rng.permutation(size)[: 1 + int(share * size)]
                self._exams[question] = Lesson(layer, batches[-1].some(picked))
                self._lessons[question] = [Lesson(layer, b) for b in batches[:-1] or batches]
        self.questions, self._last = [*self._exams], last

    def surprise(self, layers: Layers) -> float:
        """In nats a choice."""
        choices = sum(len(exam.batch.counts) for exam in self._exams.values())
        return sum(exam.surprise(layers[n]) for n, exam in self._exams.items()) / choices

    def novelty(self, heard: Heard) -> float:
        """The share of choices that are unlike any before, as far as it hears."""
        last = self._last
        marks = [
            only(matrix, own) @ self._rng.integers(2**20, size=matrix.shape[1])
            for matrix, own in zip((last.positions, last.moves), heard[:2], strict=True)
        ]
        whole = marks[0] + Batch.of(None, None, last.widths).sums(marks[1])
        return float((np.unique(whole, return_counts=True)[1] == 1).sum() / len(whole))

    def deafened(self, layers: Layers, heard: Heard) -> dict[int, Layer]:
        return {n: exam.deafened(layers[n], heard) for n, exam in self._exams.items()}

    def taught(self, layers: Layers, heard: Heard, steps: int) -> dict[int, Layer]:
        pupils = self.pupils(layers, heard, steps).items()
        return {question: pupil.layer(*map(len, heard[:2])) for question, pupil in pupils}

    def pupils(self, layers: Layers, heard: Heard, steps: int) -> dict[int, Training]:
        """From layers that are already deaf to the rest."""
        found, rng = {}, self._rng
        for question, lessons in self._lessons.items():
            pupil = Training(MOVES, rng, layers[question])
            for rates in np.linspace(RATE, 0, steps, endpoint=False).reshape(-1, LESSON_STEPS):
                self._between()
                lesson = lessons[rng.integers(len(lessons))]
                picked = rng.permutation(len(lesson.batch.counts))[: LESSON_STEPS * BATCH // 2]
                batch, wanted = (
                    lesson.batch.some(picked),
                    lesson.wanted[lesson.batch.places(picked)],
                )
                batch = batch._replace(positions=only(batch.positions, heard.positions))
                _imitate(pupil, pupil.take_in(batch, heard.moves), wanted, rates.tolist(), rng)
            found[question] = pupil
        return found


def _asked_in(blocks: Sequence[Round], question: int) -> list[Batch]:
    asked = [(block, np.flatnonzero(block.questions == question)) for block in blocks]
    return [Batch.of(b.positions, b.moves, b.widths).some(own) for b, own in asked if len(own)]


def _imitate(
    pupil: Training, batch: Batch, wanted: Array, rates: Sequence[float], rng: np.random.Generator
) -> None:
    """A step at each rate, toward the `wanted` chances of the moves in a batch that it took in."""
    for rate in rates:
        part = rng.permutation(len(batch.counts))[:BATCH]
        now = pupil.forward(some := batch.some(part))
        slopes = np.exp(log_odds(some, now.scores)) - wanted[batch.places(part)]
        pupil.step(some, now, slopes, rate)


def _mean(matrix: Any) -> Array:
    return np.array(matrix.mean(0), F)


def _without(table: Array, heard: Array, means: Array) -> Array:
    lost, left = np.flatnonzero(~heard[: len(table) - 1]), table.copy()
    left[0] += np.einsum("n,nu->u", means[lost], table[lost])
    left[lost] = 0
    return left
