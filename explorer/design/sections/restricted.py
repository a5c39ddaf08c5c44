"""Restricted play: what a seat loses if it may never, or must always, use a kind of move.

The method is that of Jaffe and others (2012).
"""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate, ratio
from explorer.analysis.statistics.verdicts import DIFFERS, Hypothesis, Verdict, judged
from explorer.design.bench import ALPHA, MARGIN
from explorer.design.handicaps import NO_WAYS, Way
from explorer.design.results import CLEAN, NO_MATTER, UNSURE, Dots, Figure, Finding, Part
from explorer.design.survey import Survey
from explorer.design.trials import Trial, exhibit_of, play_trials
from explorer.design.worth import Worth
from explorer.text.wording import listed

WORK = 3_000_000
FEWEST = ceil(3 / MARGIN)  # games that can show a restriction to be harmless
HURTS, HELPS, HARMLESS = "hurts", "helps", "harmless"
REAL, NEVER_CHOSEN, DOMINATED = "a real choice", "never chosen", "dominated"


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
    (never, always), what = (worth.change(effect.change) for effect in effects), worth.what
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


def _dominated(
    trials: Mapping[Way, Sequence[Trial]], labels: Mapping[Way, str], worth: Worth
) -> dict[Way, str]:
    """The ways that a dominant one beats and always stands beside, with a sentence for each.

    Such a way can be as good as the bots' average move, so that alone it would pass for chrome.
    """
    pairs, questions = [], []
    for best in (way for way in labels if labels[way] == "dominant"):
        forced = {trial.unit: trial.changes[1] for trial in trials[best]}
        for way, tried in trials.items():
            doubtful = labels[way] in ("chrome", NEVER_CHOSEN, UNSURE)
            if doubtful and tried and all(best in trial.beside for trial in tried):
                gaps = [forced[trial.unit] - trial.changes[1] for trial in tried]
                pairs.append((way, best))
                questions.append(Hypothesis(gaps, worth.margin, not worth.stakes, 0, worth.unit))
    answers = judged(questions, MARGIN, ALPHA["moves"])
    return {
        way: f"“{way}” is dominated by “{best}”, which is on offer wherever it is: always taking "
        f"that in its place changes a player's {worth.what} by {worth.change(gap)}."
        for (way, best), (gap, verdict) in zip(pairs, answers, strict=True)
        if verdict.kind == DIFFERS and gap.value > worth.margin
    }


def restricted(survey: Survey, parts: Mapping[str, Part]) -> Part:
    bench, ways, worth = survey.bench, survey.ways, Worth.of(survey)
    untried = f" Too many moves of {listed(f'“{k}”' for k in survey.untried)} to try each."
    untried *= bool(survey.untried)
    if not ways:
        return Part(UNSURE if untried else NO_MATTER, NO_WAYS + untried)
    each = 1 + 1.5 * len(ways)
    lineups, sides = survey.thinkers(2 * FEWEST * each, WORK), len(survey.game.sides)
    count = -(-bench.size(each * survey.cost(lineups[0].bots), WORK, FEWEST, 2000) // sides) * sides
    games = bench.run(partial(play_trials, lineups, ways, worth), count)
    unfinished = sum(not finished for _, finished in games)
    trials = {way: [game[way] for game, _ in games if way in game] for way in ways}
    met = [way for way in ways if trials[way]]
    questions = [
        Hypothesis(
            [t.changes[i] for t in trials[way]], worth.margin, not worth.stakes, 0, worth.unit
        )
        for way in met
        for i in (0, 1)
    ]
    answers = iter(judged(questions, MARGIN, ALPHA["moves"]))
    measured, labels = {}, dict.fromkeys(ways, UNSURE)
    for way in met:
        sound = len(trials[way]) >= FEWEST and unfinished <= MARGIN * count
        never, always = measured[way] = [Effect(*next(answers), sound) for _ in range(2)]
        timely = way in parts["choices"].facts.get("timely", ())
        labels[way] = _label(never, always, any(t.taken for t in trials[way]), timely)
    beaten = _dominated(trials, labels, worth)
    labels |= dict.fromkeys(beaten, DOMINATED)
    figures, effects, findings = [], [], []
    for way, label in labels.items():
        if not (tried := trials[way]):
            note = "can't tell: never on offer to them"
            figures.append(Figure(f"“{way}” taken", None, note=note))
            continue
        both, picks = measured[way], ratio([t.taken for t in tried], [t.offered for t in tried], 1)
        note, stuck = f"{label}; on offer in {len(tried):,} games", sum(t.unfinished for t in tried)
        note += f"; {stuck:,} unfinished" * bool(stuck)
        figures.append(Figure(f"“{way}” taken", picks, note=note))
        for word, effect in zip(("Never", "Always"), both, strict=True):
            vague = effect.kind == UNSURE and effect.verdict.more_games
            note = str(effect.verdict) if vague else effect.kind
            effects.append(Figure(f"{word} “{way}”", effect.change, worth.form, note))
            figures.append(effects[-1])
        if label not in (REAL, UNSURE):
            text = beaten.get(way) or _sentence(label, way, both, bool(picks.value), worth)
            exhibit = exhibit_of(lineups, bench.seed, way, label, tried)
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
