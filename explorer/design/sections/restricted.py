"""Restricted play: what a seat loses if it may never, or must always, use a kind of move.

The method is that of Jaffe and others (2012).
"""

from collections.abc import Mapping, Sequence
from functools import partial

from explorer.analysis.statistics.estimates import ratio
from explorer.analysis.statistics.verdicts import DIFFERS, judged
from explorer.design.bench import ALPHA, MARGIN, stretched
from explorer.design.handicaps import NO_WAYS, Way
from explorer.design.move_labels import (
    CHROME,
    FEWEST,
    HARMLESS,
    HELPS,
    REAL,
    WASTED,
    Edges,
    Effect,
    Label,
    Trials,
    hidden_harm,
    labelled,
)
from explorer.design.results import CLEAN, NO_MATTER, UNSURE, Dots, Figure, Finding, Part
from explorer.design.second_choices import Known, NextBest, next_best
from explorer.design.survey import Survey
from explorer.design.trials import Arena, Deal, exhibit_of, play_trials
from explorer.design.worth import Worth
from explorer.engine.play.sample_games import has_secrets
from explorer.text.wording import counted, listed

WORK = 3_000_000
BOTH = (False, True)  # never, and always


def _effects(
    trials: Trials, seconds: Mapping[Way, Sequence[NextBest]], worth: Worth, ended: bool
) -> dict[Way, list[Effect]]:
    asked = [(way, always) for way in trials for always in BOTH]
    questions = [worth.question([t.change(always) for t in trials[way]]) for way, always in asked]
    effects: dict[Way, list[Effect]] = {way: [] for way in trials}
    for (way, always), answer in zip(asked, judged(questions, MARGIN, ALPHA["moves"]), strict=True):
        effect = Effect(*answer, ended and len(trials[way]) >= FEWEST, seconds[way][always].doubt)
        if effect.kind in (HARMLESS, HELPS) or effect.small:
            effect = effect._replace(doubt=hidden_harm(trials[way], always, worth))
        effects[way].append(effect)
    return effects


def _settled(effect: Effect) -> bool:
    """Whether more games would leave it as it is."""
    sure, margin = stretched(effect.change), effect.verdict.margin
    if effect.verdict.kind == DIFFERS:
        return 0 not in sure and (abs(sure.value) > margin or effect.small)
    return -margin <= sure.low and sure.high <= margin


def _taken(way: Way, label: Label, deals: Sequence[Deal]) -> Figure:
    """Its share of the decisions that allowed it. A restriction binds only those with a choice."""
    name, allowed = f"“{way}” taken", [deal.allowed[way] for deal in deals]
    trials = [deal.trials[way] for deal in deals if way in deal.trials]
    if not any(allowed):
        return Figure(name, None, note=f"{UNSURE}: never on offer to them")
    picks = ratio(
        [deal.taken[way] for deal in deals if deal.allowed[way]], [*filter(None, allowed)], 1
    )
    why = f": {label.text}" * (label.kind == UNSURE and bool(label.text))
    notes = [label.kind + why, f"of the {counted(sum(allowed), 'decision')} that allowed it"]
    if not (choices := sum(trial.offered for trial in trials)):
        notes.append("they never had another way")
    elif choices < sum(allowed):
        share = sum(trial.taken for trial in trials) / choices
        notes.append(
            f"{share:.0%} of the {choices:,} with another {'move' if way.move else 'kind'}"
        )
    if stuck := sum(not end.finished for t in trials for end in t.bound if end != t.free):
        notes.append(f"{stuck:,} unfinished")
    return Figure(name, picks, note="; ".join(notes))


def _change(word: str, second: NextBest, effect: Effect, worth: Worth) -> Figure:
    way, _, stand_in = second.restriction
    note = effect.note + f"; next best: “{stand_in}”" * bool(stand_in)
    return worth.figure(f"{word} “{way}”", effect.change, note)


def restricted(survey: Survey, parts: Mapping[str, Part]) -> Part:
    bench, ways, worth = survey.bench, survey.ways, Worth.of(survey)
    untried = f" Too many moves of {listed(f'“{k}”' for k in survey.untried)} to try each."
    untried *= bool(survey.untried)
    if not ways:
        return Part(UNSURE if untried else NO_MATTER, NO_WAYS + untried)
    each = 1 + 1.5 * len(ways)
    lineups, sides = survey.thinkers(), len(survey.aim.sides)
    cost = each * survey.cost(lineups[0].bots)
    most = -(-bench.size(cost, WORK, FEWEST, 2000) // sides) * sides
    arena, known = Arena(lineups, worth, bench.seed), Known()
    task, turn = partial(play_trials, arena, ways), sides * len(lineups)
    for games in bench.in_lots(task, most, cost, 2 * FEWEST, turn):
        count, unfinished = len(games), sum(not game.finished for game in games)
        trials, seconds = {}, {}
        for way in ways:
            if tried := [game.trials[way] for game in games if way in game.trials]:
                seconds[way] = [next_best(survey, arena, way, b, tried, known) for b in BOTH]
                never, always = (second.endings for second in seconds[way])
                trials[way] = [t._replace(bound=(never[t.unit], always[t.unit])) for t in tried]
        measured = _effects(trials, seconds, worth, unfinished <= MARGIN * count)
        if all(_settled(effect) for own in measured.values() for effect in own):
            break
    edges = parts["choices"].facts.get("edges", Edges(set(), set()))
    labels = labelled(trials, measured, edges, worth)
    if survey.solved and has_secrets(survey.game.opening()):
        idle = (way for way, label in labels.items() if label.kind in (CHROME, WASTED))
        mixed = [way for way in idle if any(trial.taken for trial in trials[way])]
        labels |= dict.fromkeys(mixed, Label(UNSURE, "best play may need it, to stay hard to read"))
    figures, effects, findings, groups = [], [], [], dict[str, list[str]]()
    for way in ways:
        label = labels.get(way, Label(UNSURE))
        groups.setdefault(label.kind, []).append(f"“{way}”")
        figures.append(_taken(way, label, games))
        if way not in trials:
            continue
        both = zip(("Never", "Always"), seconds[way], measured[way], strict=True)
        effects += [_change(*line, worth) for line in both]
        figures += effects[-2:]
        if label.kind not in (REAL, UNSURE):
            restrictions = [second.restriction for second in seconds[way]]
            exhibit = exhibit_of(arena, restrictions, label.kind, trials[way])
            findings.append(Finding(label.kind, str(way), label.text, exhibit))
    said = {REAL: "Real choices", UNSURE: "Can't tell"}
    text = " ".join(f"{said.get(k, k.capitalize())}: {listed(v)}." for k, v in groups.items())
    if worth.by_score:
        text += (
            f" Changes are in the score, where {'less' if worth.is_saving else 'more'} is better."
        )
    bots = listed(lineup.named for lineup in lineups) + " in turn" * (len(lineups) > 1)
    reading = "A real choice hurts both ways. Within the grey, a change is too small to matter."
    axis = f"Change in {worth.what}, in {worth.unit}"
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
