"""Reading the other seats' play: histories, reweighted by a bot's chance of making those moves."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from math import exp, log, prod
from random import Random
from typing import Any

from explorer.engine.belief.belief import belief_of
from explorer.engine.belief.evidence.lines import Lines
from explorer.engine.belief.histories import Histories, Past
from explorer.engine.belief.likelihood import Assumed, Evidence, Likelihoods, LineLikelihoods
from explorer.engine.belief.weighted_worlds import Reading, effective_size
from explorer.engine.rules.streams import stream

WORK = 200_000  # about a second or two
MAX_LISTED = 300
PILOT, MAX_SAMPLES = 40, 2_000
WALKS = 4
WANTED = 30  # the effective sample size below which the evidence is softened
SLIP = 0.02  # the chance of a random move, wherever likelihoods are not exact
RETRIES = 24


def read_play(histories: Histories | Lines, assumed: Assumed) -> Reading:
    """The worlds, weighted as if every seat but the viewer played like its bot."""
    rng, seats = stream(assumed.seed, "assuming"), range(len(assumed.bots))
    first = histories.first if isinstance(histories, Lines) else max(1, histories.tracks.fresh)
    actors = {stride.actor for stride in histories.trail[first:]}
    if not actors.intersection(seats) - {histories.viewer}:
        return Reading()
    kind = LineLikelihoods if isinstance(histories, Lines) else Likelihoods
    likelihoods = kind(histories, assumed, rng)
    if every := histories.every(MAX_LISTED):
        likelihoods.start_at(1, histories.opening)
        return _read_all(likelihoods, every)
    if isinstance(histories, Lines):
        likelihoods.start_at(first, histories.opening)
        return _read_sample(likelihoods, partial(histories.sample, rng))
    base = histories.replay(histories.sample(rng, walks=1), first)[1]
    if first > 1:
        for seat in seats:  # so that a bot's beliefs follow on from here in every history
            belief_of(base.state.table, seat)
    likelihoods.start_at(first, base)
    trials = [histories.walks(histories.belief.sample(rng), rng, WALKS, first) for _ in range(4)]
    # Where all walks from one world weigh the same, one is enough.
    walks = WALKS if any(len({past.weight for past in trial}) > 1 for trial in trials) else 1
    return _read_sample(likelihoods, partial(histories.sample, rng, first, walks))


def _situations(likelihoods: Likelihoods, pasts: Sequence[Past]) -> Counter[Hashable]:
    return Counter(key for past in pasts for key in likelihoods.situations(past).values())


def _read_all(likelihoods: Likelihoods, every: list[tuple[Past, Fraction]]) -> Reading:
    pasts = [past._replace(then={}) for past, _ in every]  # all share the opening
    likelihoods.allowance = WORK / len(_situations(likelihoods, pasts))
    rows, evidence = [likelihoods.of(past) for past in pasts], likelihoods.evidence
    priors = [chance / past.choices for past, chance in every]
    worlds: list[Any] = [past.now for past in pasts]
    surprises = [sum(not evidence[i].chance for i in row) for row in rows]
    if any(item.tries for item in evidence):
        logs = [log(prior) for prior in priors]
        weights = _weights(logs, _scores(rows, evidence))
        retries = [_weights(logs, _scores(rows, evidence, likelihoods.rng)) for _ in range(RETRIES)]
        return Reading(worlds, weights, retries, surprises=min(surprises))
    # The limit of a bot that slips ever more rarely: only the fewest slips count.
    exact = [
        prior * prod(evidence[i].chance or Fraction(1, evidence[i].moves) for i in row)
        if slips == min(surprises)
        else Fraction(0)
        for prior, row, slips in zip(priors, rows, surprises, strict=True)
    ]
    return Reading(worlds, exact, surprises=min(surprises))


def _read_sample(likelihoods: Likelihoods, any_past: Callable[[], Past]) -> Reading:
    rng, work = likelihoods.rng, WORK * likelihoods.assumed.effort
    pasts = [any_past() for _ in range(PILOT)]
    # Situations that the pilot met only once tell how many more there are to share the work.
    met = _situations(likelihoods, pasts).values()
    likelihoods.allowance = work / sum(20 if times == 1 else 3 for times in met)
    rows = [likelihoods.of(past) for past in pasts]
    while likelihoods.work < work and len(pasts) < MAX_SAMPLES:
        pasts.append(any_past())
        rows.append(likelihoods.of(pasts[-1]))
    evidence, logs = likelihoods.evidence, [-log(past.choices) for past in pasts]
    scores = _scores(rows, evidence)
    wanted = min(WANTED, effective_size(_weights(logs, scores, 0)) / 3)
    strength = _most(lambda power: effective_size(_weights(logs, scores, power)) >= wanted)
    retries = [
        _weights(
            [x + log(rng.expovariate(1)) for x in logs], _scores(rows, evidence, rng), strength
        )
        for _ in range(RETRIES)
    ]
    surprises = sum(not any(evidence[i].chance for i in move) for move in zip(*rows, strict=True))
    worlds: list[Any] = [past.now for past in pasts]
    return Reading(worlds, _weights(logs, scores, strength), retries, False, strength, surprises)


def _scores(
    rows: list[list[int]], evidence: list[Evidence], luck: Random | None = None
) -> list[float]:
    """Each history's log likelihood. With `luck`, as other tries of the bot might have given it."""
    logs = []
    for fraction, moves, tries in evidence:
        chance = float(fraction)
        if luck and tries > 1:
            chance = luck.betavariate(chance * tries + 0.1, (1 - chance) * tries + 0.1)
        slip = min(SLIP, 1 / tries) if tries else SLIP
        logs.append(log((1 - slip) * chance + slip / moves))
    return [sum([logs[i] for i in row]) for row in rows]


def _weights(priors: list[float], scores: list[float], strength: float = 1) -> list[float]:
    logs = [prior + strength * score for prior, score in zip(priors, scores, strict=True)]
    top = max(logs)
    return [exp(max(x - top, -300)) for x in logs]


def _most(allowed: Callable[[float], bool]) -> float:
    """The greatest power up to 1 that is allowed, by halving."""
    low, high = 0.0, 1.0
    if allowed(high):
        return high
    for _ in range(10):
        middle = (low + high) / 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return low
