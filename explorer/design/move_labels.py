"""From what banning and forcing each move did, to a label for it and a sentence that says why."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from explorer.analysis.statistics.estimates import Estimate
from explorer.analysis.statistics.verdicts import DIFFERS, Verdict, fewest_games, judged
from explorer.design.bench import ALPHA, MARGIN
from explorer.design.handicaps import Way
from explorer.design.results import UNSURE
from explorer.design.trials import Trial
from explorer.design.worth import Worth

FEWEST = fewest_games(MARGIN)  # games that can show a restriction to be harmless
NEARLY_ALL = 0.9
HURTS, HELPS, HARMLESS = "hurts", "helps", "harmless"
REAL, NEVER_CHOSEN = "a real choice", "never chosen"
DOMINANT, DOMINATED, WASTED = "dominant", "dominated", "wasted"
CHROME, DUPLICATE = "chrome", "duplicate"
Trials = Mapping[Way, Sequence[Trial]]


class Effect(NamedTuple):
    """What one restriction changed."""

    change: Estimate
    verdict: Verdict
    sound: bool  # whether enough games ended to trust a lack of change
    doubt: str = ""  # why the figure does not speak for the move

    @property
    def kind(self) -> str:
        if self.doubt:
            return UNSURE
        if self.verdict.kind == DIFFERS:
            return HELPS if self.change.value > 0 else HURTS
        return HARMLESS if self.sound and self.change.low >= -self.verdict.margin else UNSURE

    @property
    def small(self) -> bool:
        reach = max(-self.change.low, self.change.high)
        return self.sound and not self.doubt and reach <= self.verdict.margin

    @property
    def note(self) -> str:
        if self.doubt:
            return f"{UNSURE}: {self.doubt}"
        return str(self.verdict) if self.kind == UNSURE and self.verdict.more_games else self.kind


class Edges(NamedTuple):
    """What single decisions have surely shown."""

    beats: set[tuple[Way, Way]]  # the first was the best there, and ahead of the second
    needed: set[Way]  # was ahead of every other


class Label(NamedTuple):
    kind: str
    text: str = ""  # a finding's sentence, or why it can't be told


def hidden_harm(trials: Sequence[Trial], always: bool, worth: Worth) -> str:
    """Names a bot, a side or a role that a restriction surely hurts, though the mean hides it."""
    changes: dict[str, list[float]] = {}
    for trial in trials:
        for group in trial.groups:
            changes.setdefault(group, []).append(trial.change(always))
    highs = {group: worth.question(each).estimate().high for group, each in changes.items()}
    worst = min(highs, key=highs.__getitem__)
    return f"it does hurt {worst}" * (highs[worst] < -worth.margin / 2)


def _alone(way: Way, never: Effect, always: Effect, chosen: bool, worth: Worth) -> Label:
    """The label that a way's own two restrictions give it."""
    banned, forced, what = worth.change(never.change), worth.change(always.change), worth.what
    if never.kind == always.kind == HURTS:
        return Label(REAL)
    if never.small and always.small:
        within = worth.amount(max(never.verdict.margin, always.verdict.margin))
        said = f"always or never taking it moves a player's {what} by less than {within}"
        return Label(CHROME, f"“{way}” is chrome: {said}.")
    if never.kind == HURTS and always.kind in (HELPS, HARMLESS):
        said = f"never taking it changes a player's {what} by {banned}"
        return Label(DOMINANT, f"“{way}” is dominant: {said}, and always taking it by {forced}.")
    said = f"always taking it changes a player's {what} by {forced}"
    if always.kind == HELPS and not always.small and not chosen:
        return Label(DOMINANT, f"“{way}” is dominant, and the bots overlook it: {said}.")
    said += f", and banning it by {banned}" if chosen else ", and the bots never choose it"
    if always.kind == HURTS and never.kind in (HELPS, HARMLESS):
        return Label(WASTED, f"“{way}” is wasted: {said}.")
    if chosen or not never.sound:
        return Label(UNSURE)
    return Label(NEVER_CHOSEN, f"“{way}” may be wasted, or overlooked: {said}.")


def _both_forced(trials: Trials, a: Way, b: Way) -> list[tuple[Trial, Trial]]:
    """The two ways' trials on each deal that offered them together."""
    others = {trial.unit: trial for trial in trials[b]}
    return [(trial, others[trial.unit]) for trial in trials[a] if b in trial.near]


def _gains(trials: Trials, ways: Collection[Way], worth: Worth) -> dict[tuple[Way, Way], Estimate]:
    """For each of these ways, what forcing a rival in its place changes, where that is sure."""
    changes = {
        (way, rival): [b.bound[1].worth - a.bound[1].worth for a, b in pairs]
        for way in ways
        for rival in trials
        if (pairs := _both_forced(trials, way, rival))
    }
    answers = judged(list(map(worth.question, changes.values())), MARGIN, ALPHA["moves"])
    every = zip(changes, answers, strict=True)
    return {pair: gain for pair, (gain, verdict) in every if verdict.kind == DIFFERS}


def _alike(results: Sequence[object]) -> bool:
    return max(Counter(results).values()) > NEARLY_ALL * len(results)


def _foregone(trials: Sequence[Trial]) -> bool:
    """Whether each side nearly always gets the same result, so that no move can seem to matter."""
    sides = {trial.groups[1] for trial in trials}
    return all(_alike([t.free.worth for t in trials if t.groups[1] == side]) for side in sides)


def _twin(trials: Trials, way: Way) -> Way | None:
    """A way that is on offer wherever this one is, and brings the very same scores and winners."""
    for other in sorted(frozenset.intersection(*(trial.beside for trial in trials[way]))):
        pairs = _both_forced(trials, way, other)
        results = [(a.bound[1].result, b.bound[1].result) for a, b in pairs]
        same = sum(a == b for a, b in results) >= (1 - MARGIN) * len(results)
        if same and not _alike(results) and any(a.taken or b.taken for a, b in pairs):
            return other
    return None


def _among_rivals(
    way: Way,
    label: Label,
    trials: Trials,
    gains: Mapping[Way, Estimate],
    safe: Collection[Way],
    worth: Worth,
) -> Label:
    """A middling way is as good as the bots' average move, so alone it would pass for chrome.

    The `safe` ways are those that can always be taken at no loss.
    """
    beside = frozenset.intersection(*(trial.beside for trial in trials[way]))
    better = [
        rival
        for rival, gain in gains.items()
        if rival in beside
        and gain.value > 0
        and (label.kind == CHROME or (rival in safe and gain.value > worth.margin))
    ]
    if better:
        best = max(better, key=lambda rival: gains[rival].value)
        return Label(
            DOMINATED,
            f"“{way}” is dominated by “{best}”, which is on offer wherever it is: always taking "
            f"that in its place changes a player's {worth.what} by {worth.change(gains[best])}.",
        )
    if label.kind == CHROME and gains:
        return Label(UNSURE, f"it is not the same as “{next(iter(gains))}”")
    if label.kind == CHROME and _foregone(trials[way]):
        return Label(UNSURE, "the result is nearly always the same")
    return label


def _checked(way: Way, label: Label, edges: Edges) -> Label:
    """A label that rests on averages gives way to what single decisions show."""
    ahead = {b for a, b in edges.beats if a == way}
    behind = {a for a, b in edges.beats if b == way}
    if ahead & behind:
        return Label(REAL)
    if (way in edges.needed and label.kind in (WASTED, DOMINATED)) or (
        ahead and label.kind == CHROME
    ):
        return Label(UNSURE, "it is the best move in some positions")
    if behind and label.kind in (CHROME, DOMINANT):
        return Label(UNSURE, f"“{min(behind)}” is better in some positions")
    return label


def labelled(
    trials: Trials, effects: Mapping[Way, Sequence[Effect]], edges: Edges, worth: Worth
) -> dict[Way, Label]:
    alone = {
        way: _alone(way, never, always, any(trial.taken for trial in trials[way]), worth)
        for way, (never, always) in effects.items()
    }
    doubtful = [way for way in alone if alone[way].kind in (CHROME, NEVER_CHOSEN, UNSURE)]
    safe = [way for way, (_, always) in effects.items() if always.kind in (HELPS, HARMLESS)]
    gains, labels = _gains(trials, doubtful, worth), {}
    for way, label in alone.items():
        if way in doubtful:
            own = {
                b: gain for (a, b), gain in gains.items() if a == way and (a, b) not in edges.beats
            }
            label = _among_rivals(way, label, trials, own, safe, worth)
        label = _checked(way, label, edges)
        spare = label.kind in (WASTED, NEVER_CHOSEN, UNSURE) and effects[way][0].small
        if spare and (twin := _twin(trials, way)):
            said = (
                "always taking the one ends nearly every game just as always taking the other does"
            )
            label = Label(DUPLICATE, f"“{way}” is a duplicate of “{twin}”: {said}.")
        labels[way] = label
    return labels
