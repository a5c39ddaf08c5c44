"""Restricted play: what a seat loses if it may never, or must always, use a kind of move.

The method is that of Jaffe and others (2012).
"""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from explorer.analysis.report.bench import ALPHA, MARGIN, Stopped, attempt, ratio, walk
from explorer.analysis.report.choices import NO_WAYS
from explorer.analysis.report.handicaps import Restricted, Way, seated
from explorer.analysis.report.parts import (
    CLEAN,
    NO_MATTER,
    UNSURE,
    Dots,
    Exhibit,
    Figure,
    Finding,
    Part,
    written,
)
from explorer.analysis.report.survey import Survey
from explorer.analysis.report.worth import Worth
from explorer.analysis.simulation.measures import side_name
from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.analysis.simulation.verdicts import DIFFERS, Question, Verdict, judged
from explorer.analysis.statistics import Estimate
from explorer.engine.wording import listed

WORK = 3_000_000
FEWEST = ceil(3 / MARGIN)  # games that can show a restriction to be harmless
HURTS, HELPS, HARMLESS = "hurts", "helps", "harmless"
REAL, NEVER_CHOSEN = "a real choice", "never chosen"


class Trial(NamedTuple):
    """One way in one game: how often the side could and did take it, and what each rule changed."""

    unit: int
    offered: int
    taken: int
    changes: tuple[float, float]  # if it never may, and if it always must
    unfinished: int


class Effect(NamedTuple):
    change: Estimate
    verdict: Verdict
    sound: bool  # whether enough games ended to trust a lack of change

    @property
    def kind(self) -> str:
        if self.verdict.kind == DIFFERS:
            return HELPS if self.change.value > 0 else HURTS
        return HARMLESS if self.sound and self.change.low >= -self.verdict.margin else UNSURE

    @property
    def small(self) -> bool:
        return self.sound and max(-self.change.low, self.change.high) <= self.verdict.margin


def _side(lineup: Lineup, unit: int) -> Sequence[int]:
    return lineup.game.sides[unit % len(lineup.game.sides)]


def _table(lineups: Sequence[Lineup], unit: int) -> Lineup:
    """The styles take turns, since one of them may never come to some choices."""
    return lineups[unit // len(lineups[0].game.sides) % len(lineups)]


def _bound(lineup: Lineup, unit: int, way: Way, always: bool) -> Lineup:
    side = _side(lineup, unit)
    name = f"{lineup.names[0]}, {'always' if always else 'never'} “{way}”"
    return seated(lineup, side, Restricted(lineup.bots[0], way, always), name)


def _free(lineup: Lineup, unit: int) -> Lineup:
    """Under a ban of nothing, so that the random bot draws its numbers as it will when bound."""
    return _bound(lineup, unit, Way(""), False)


def _trials(
    lineups: Sequence[Lineup],
    ways: Sequence[Way],
    worth: Worth,
    seed: int,
    unit: int,
    stopped: Stopped,
) -> tuple[dict[Way, Trial], bool]:
    """A free game, then the same again under each restriction that would have bound it."""
    lineup = _table(lineups, unit)
    game, side = lineup.game, _side(lineup, unit)
    free, fault = attempt(_free(lineup, unit), seed, stopped)
    taken: dict[Way, list[bool]] = {}
    for position, move in () if fault else walk(game, seed, free.moves):
        if move and position.actor in side:
            for way in ways:
                if way.is_choice(position.legal()):
                    taken.setdefault(way, []).append(way.fits(move))
    usual, trials = worth.to(game, side[0], free.outcome, free.scores), {}
    for way, times in taken.items():
        ends = [
            attempt(_bound(lineup, unit, way, always), seed, stopped)[0] if binds else free
            for always, binds in ((False, any(times)), (True, not all(times)))
        ]
        never, always = (worth.to(game, side[0], end.outcome, end.scores) - usual for end in ends)
        unfinished = sum(not end.outcome.finished for end in ends if end is not free)
        trials[way] = Trial(unit, len(times), sum(times), (never, always), unfinished)
    return trials, free.outcome.finished


def _label(never: Effect, always: Effect, chosen: bool, timely: bool) -> str:
    if timely or never.kind == always.kind == HURTS:
        return REAL
    if never.small and always.small:
        return "chrome"
    if never.kind == HURTS and always.kind in (HELPS, HARMLESS):
        return "dominant"
    if always.kind == HELPS and not always.small and not chosen:
        return "dominant"  # the bots overlook it
    if always.kind == HURTS and never.kind in (HELPS, HARMLESS):
        return "wasted"
    return UNSURE if chosen or not never.sound else NEVER_CHOSEN


def _sentence(label: str, way: Way, effects: Sequence[Effect], chosen: bool, worth: Worth) -> str:
    unit = f" {worth.unit}" * worth.stakes
    never, always = (written(effect.change, worth.form) + unit for effect in effects)
    what = "score" if worth.stakes else "win rate"
    if label == "chrome":
        return (
            f"“{way}” is chrome: always or never taking it moves a player's {what} by less than "
            f"{worth.within}."
        )
    if label == "dominant" and not chosen:
        return (
            f"“{way}” is dominant, and the bots overlook it: always taking it changes a player's "
            f"{what} by {always}."
        )
    if label == "dominant":
        return (
            f"“{way}” is dominant: never taking it changes a player's {what} by {never}, and "
            f"always taking it by {always}."
        )
    head = f"“{way}” is wasted" if label == "wasted" else f"“{way}” may be wasted, or overlooked"
    tail = f"banning it by {never}" if chosen else "the bots never choose it"
    return f"{head}: always taking it changes a player's {what} by {always}, and {tail}."


def _exhibit(
    lineups: Sequence[Lineup], seed: int, way: Way, label: str, trials: Sequence[Trial]
) -> Exhibit:
    """The game that the restriction changed most, at the first decision that it binds."""
    always = label != "dominant" or not any(trial.taken for trial in trials)
    bound = [t for t in trials if (t.taken < t.offered if always else t.taken)] or trials
    pick = max if always and label == "dominant" else min
    sign = abs if label == "chrome" else float
    unit = pick(bound, key=lambda trial: sign(trial.changes[always])).unit
    lineup = _table(lineups, unit)
    restricted, own = _bound(lineup, unit, way, always), game_seed(seed, unit)
    moves, free = (attempt(each, own, bool)[0].moves for each in (restricted, _free(lineup, unit)))
    step = next((i for i, (a, b) in enumerate(zip(moves, free, strict=False)) if a != b), 0)
    who = side_name(lineup.game, _side(lineup, unit)[0])
    caption = f"{who} {'must always' if always else 'may never'} take “{way}”."
    if moves[step:] and moves[step] != free[step]:
        caption += f" Left free, it would play “{free[step]}” here, and not “{moves[step]}”."
    return Exhibit(restricted, own, moves, step, caption)


def restricted(survey: Survey, parts: Mapping[str, Part]) -> Part:
    bench, ways, worth = survey.bench, survey.ways, Worth.of(survey)
    untried = f" Too many moves of {listed(f'“{k}”' for k in survey.untried)} to try each."
    untried *= bool(survey.untried)
    if not ways:
        return Part(UNSURE if untried else NO_MATTER, NO_WAYS + untried)
    each = 1 + 1.5 * len(ways)
    lineups, sides = survey.thinkers(2 * FEWEST * each, WORK), len(survey.game.sides)
    count = -(-bench.size(each * survey.cost(lineups[0].bots), WORK, FEWEST, 2000) // sides) * sides
    games = bench.run(partial(_trials, lineups, ways, worth), count)
    unfinished = sum(not finished for _, finished in games)
    trials = {way: [game[way] for game, _ in games if way in game] for way in ways}
    met = [way for way in ways if trials[way]]
    questions = [
        Question([t.changes[i] for t in trials[way]], worth.margin, not worth.stakes, 0, worth.unit)
        for way in met
        for i in (0, 1)
    ]
    answers = iter(judged(questions, MARGIN, ALPHA["moves"]))
    figures, effects, findings, labels = [], [], [], {}
    for way in ways:
        if not (tried := trials[way]):
            labels[way] = UNSURE
            figures.append(
                Figure(f"“{way}” taken", None, note="can't tell: never on offer to them")
            )
            continue
        sound = len(tried) >= FEWEST and unfinished <= MARGIN * count
        both = [Effect(*next(answers), sound) for _ in range(2)]
        picks = ratio([t.taken for t in tried], [t.offered for t in tried], 1)
        timely = way in parts["choices"].facts.get("timely", ())
        label = labels[way] = _label(both[0], both[1], bool(picks.value), timely)
        stuck = sum(trial.unfinished for trial in tried)
        note = f"{label}; on offer in {len(tried):,} games" + f"; {stuck:,} unfinished" * bool(
            stuck
        )
        figures.append(Figure(f"“{way}” taken", picks, note=note))
        for word, effect in zip(("Never", "Always"), both, strict=True):
            vague = effect.kind == UNSURE and effect.verdict.more_games
            note = str(effect.verdict) if vague else effect.kind
            effects.append(Figure(f"{word} “{way}”", effect.change, worth.form, note))
            figures.append(effects[-1])
        if label not in (REAL, UNSURE):
            text = _sentence(label, way, both, bool(picks.value), worth)
            exhibit = _exhibit(lineups, bench.seed, way, label, tried)
            findings.append(Finding(label, str(way), text, exhibit))
    said = {REAL: "Real choices", UNSURE: "Can't tell"}
    groups = {label: [f"“{w}”" for w in ways if labels[w] == label] for label in labels.values()}
    text = " ".join(f"{said.get(k, k.capitalize())}: {listed(v)}." for k, v in groups.items())
    bots = listed(lineup.named for lineup in lineups) + " in turn" * (len(lineups) > 1)
    axis = f"Change in {f'score, in {worth.unit}' if worth.stakes else 'win rate, in points'}"
    reading = "A real choice hurts both ways. Within the grey, a change is too small to matter."
    return Part(
        UNSURE if UNSURE in groups else CLEAN,
        text + untried,
        figures,
        findings,
        bench.basis(f"{count:,} deals, each side restricted in turn", bots, unfinished),
        "The others don't know of the restriction, so they can't exploit it: a move that is "
        "there to keep them guessing can look like chrome. A move that these bots use badly can "
        "look wasted. An unfinished game counts as lost.",
        Dots("Banning and forcing", axis, effects, reading, worth.margin),
    )
