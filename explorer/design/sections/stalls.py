"""Stalls: errors, dead ends, moves that change nothing, and why a game does not end."""

from collections import deque
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import game_seed
from explorer.analysis.statistics.estimates import rate
from explorer.bots.aimless import any_move
from explorer.bots.lending import answer_of
from explorer.bots.search.thinking import Search
from explorer.design.bench import MARGIN, Cancelled, Stopped, walk
from explorer.design.results import CLEAN, UNSURE, Figure, Finding, Part, written
from explorer.design.survey import WANDERER, Sample, Survey, limited
from explorer.design.watching import situation
from explorer.engine import CHANCE, Bot, Game, Move, seat_name
from explorer.engine.play.play_out import finish, play_out, until
from explorer.engine.play.position import Position, legal_move
from explorer.engine.play.random_bots import random_bot
from explorer.engine.rules.options import option_specs
from explorer.engine.rules.streams import stream
from explorer.text.wording import counted

CASES = 3  # unfinished games of each sample that are looked into
POSITIONS = 3000  # that the search for an ending may try
TRIES, TRY_LENGTH = 4, 2000  # games played on in search of one
ENDLESS, ENDABLE, OPEN, DEAD_END, ERROR = "endless", "endable", "open", "dead end", "error"


class Case(NamedTuple):
    seed: int
    moves: Sequence[str]
    broken: bool


class Cause(NamedTuple):
    """`step` is where to look; `until` is where the position of that step comes round again."""

    kind: str
    step: int
    until: int | None = None
    detail: str = ""


def _trap(start: Position, stopped: Stopped) -> set[Hashable] | bool:
    """All that can follow a position, if none of it is an ending. Else whether one was found."""
    known, waiting, tried, whole = {situation(start)}, deque([start]), 0, True
    while waiting:
        position = waiting.popleft()
        for move in position.legal():
            if stopped():
                raise Cancelled
            if (tried := tried + 1) > POSITIONS:
                return False
            after = position.copy()
            after.apply(move)
            if after.outcome:
                if after.outcome.finished:
                    return True
                whole = False  # cut off by a limit, which proves nothing
            elif (key := situation(after)) not in known:
                known.add(key)
                waiting.append(after)
    return whole and known


def _ends(start: Position, bot: Bot, length: int, seed: int, stopped: Stopped) -> bool:
    """Whether an ending is reached from here, by aimless play or with the bot's help."""

    def choose(helped: bool, rng: Random, position: Position) -> Move | None:
        if stopped():
            raise Cancelled
        if (seat := position.actor or 0) is not CHANCE and not position.legal():
            return None
        if helped and seat is not CHANCE:
            with suppress(Exception):  # it may be lost in a position that it never plays into
                return legal_move(position, answer_of(bot, position, seat, rng))
        return any_move(position, rng)

    for number in range(TRIES):
        trying = partial(choose, bool(number % 2), stream(seed, "ending", number))
        finish(play_out(position := start.copy(), until(start.decisions + length, trying)))
        if position.outcome and position.outcome.finished:
            return True
    return False


def _broken(game: Game[Any], case: Case) -> Cause:
    try:
        *_, (position, _) = walk(game, case.seed, case.moves)
        if position.actor is not None and not position.legal():
            asked = f"{seat_name(position.actor)} is to {position.prompt()}"
            return Cause(DEAD_END, len(case.moves), detail=asked)
    except Exception:  # the same error again
        pass
    return Cause(ERROR, len(case.moves))


def _cause(
    game: Game[Any],
    bot: Bot,
    length: int,
    cases: Sequence[Case],
    _: int,
    unit: int,
    stopped: Stopped,
) -> Cause:
    case = cases[unit]
    if case.broken:
        return _broken(game, case)
    keys: list[Hashable] = []
    last = game.opening()
    for position, move in walk(game, case.seed, case.moves):
        if move is not None:
            keys.append(situation(position))
            if len(keys) == len(case.moves):
                last = position.copy()
    try:
        trap = _trap(last, stopped)
        kind = ENDLESS if isinstance(trap, set) else OPEN
        if kind == OPEN and (trap or _ends(last, bot, length, case.seed, stopped)):
            kind = ENDABLE
    except Cancelled:
        raise
    except Exception:  # a rule fails somewhere ahead, so the question stays open
        trap, kind = False, OPEN
    first: dict[Hashable, int] = {}
    inside = trap if isinstance(trap, set) else set(keys[len(keys) // 2 :])
    for step, key in enumerate(keys):
        if key in inside and first.setdefault(key, step) != step:
            return Cause(kind, first[key], step)
    return Cause(kind, min(first.values(), default=0) if kind == ENDLESS else len(keys))


def _finding(sample: Sample, number: int, cause: Cause) -> Finding:
    bots, games = sample.lineup.names[0], sample.run.games
    loop = ""
    if cause.until is not None:
        again = counted(cause.until - cause.step, "decision")
        loop = f" The position after step {cause.step:,} comes round again {again} later."
    share = written(sample.run.unfinished())
    stops = f"{share} of {'aimless ' * (bots == WANDERER)}games stop unfinished"
    kind, text = {
        ERROR: (ERROR, f"{len(sample.faults):,} of {games:,} games broke. "),
        DEAD_END: (DEAD_END, f"There is a dead end: {cause.detail}, and has no legal move."),
        ENDLESS: (ENDLESS, "The game can reach a loop from which no play at all can end it."),
        ENDABLE: ("unfinished", f"{stops}. They could end, but the {bots} bots don't end them."),
        OPEN: (
            "unfinished",
            f"{stops}. No way to end one was found, nor proof that there is none.",
        ),
    }[cause.kind]
    if kind == ERROR:
        text += sample.faults[number]
    caption = "The last position before it breaks." if number in sample.faults else loop.strip()
    exhibit = sample.exhibit(number, caption or "A game that does not end.", cause.step)
    if cause.until is not None:
        exhibit = exhibit._replace(moves=exhibit.moves[: cause.until])
    return Finding(kind, "", text + loop * (kind == ENDLESS), exhibit)


def _no_ops(sample: Sample) -> list[Finding]:
    findings = []
    for kind in sorted({kind for notes in sample.notes.values() for kind in notes.idle}):
        made = sum(notes.made[kind] for notes in sample.notes.values())
        idle = sum(len(notes.idle.get(kind, ())) for notes in sample.notes.values())
        number = next(number for number, notes in sample.notes.items() if kind in notes.idle)
        step = sample.notes[number].idle[kind][0]
        # A draw that happens to change nothing is luck, and no way to stall.
        if idle == made:
            text = (
                f"The move “{kind}” changed nothing, not even whose turn it is, all {made:,} times "
                "that it was made. A player can repeat it for ever."
            )
            exhibit = sample.exhibit(number, f"The next move, “{kind}”, changes nothing.", step)
            findings.append(Finding("no-op", kind, text, exhibit))
    return findings


def stalls(survey: Survey) -> Part:
    main, wandering, bench = survey.main, survey.wandering, survey.bench
    suspects = [
        (sample, number)
        for sample in (main, wandering)
        for broken in (True, False)
        for number in [n for n in sample.unfinished if (n in sample.faults) == broken][:CASES]
    ]
    cases = [
        Case(game_seed(bench.seed, n), sample.run.ledger.moves(n), n in sample.faults)
        for sample, n in suspects
    ]
    longest = option_specs(type(survey.game.options))["turn_limit"].high
    unlimited = limited(survey.game, longest or survey.original.options.turn_limit)
    length = max(TRY_LENGTH, *(2 * e.length * e.outcome.finished for e in main.entries))
    helper = random_bot if isinstance(survey.bot, Search) else survey.bot  # a search is too slow
    causes = bench.run(partial(_cause, unlimited, helper, length, cases), len(cases))
    found: dict[str, Finding] = {}
    for (sample, number), cause in zip(suspects, causes, strict=True):
        if sample is main or cause.kind != ENDABLE:  # aimless play may well dawdle
            finding = _finding(sample, number, cause)
            found.setdefault(finding.kind, finding)
    unfinished = main.run.unfinished()
    findings = [*found.values(), *_no_ops(wandering)]
    broke = rate([float(number in main.faults) for number in range(main.run.games)])
    limit = f"stopped at {wandering.lineup.game.options.turn_limit:,} decisions"
    figures = [
        Figure("Unfinished", unfinished, note=f"at {survey.game.options.turn_limit:,} decisions"),
        Figure("Broken by an error or a dead end", broke),
        Figure("Unfinished in aimless play", wandering.run.unfinished(), note=limit),
    ]
    text = "No game of the bots' stalled, and aimless play found no dead end or endless loop."
    status = CLEAN if unfinished.high <= MARGIN else UNSURE
    if findings:
        text = "Play can stall."
    elif status == UNSURE:
        text = f"No game stalled, but {main.run.games:,} games are too few to rule that out."
    return Part(
        status,
        text,
        figures,
        findings,
        f"{survey.basis()} And {wandering.run.games:,} games of aimless play: {WANDERER}.",
        f"A loop is proved endless only if at most {POSITIONS:,} moves lead on from it, so not "
        "if a counter keeps rising. No bot stalls on purpose.",
    )
