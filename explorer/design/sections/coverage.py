"""Rule coverage: how often each rule fires or refuses, and the rules and moves that never do."""

from collections.abc import Collection

from explorer.analysis.statistics.estimates import clipped, mean, rate, wilson
from explorer.design.bench import walk
from explorer.design.results import (
    BROKE,
    CLEAN,
    NO_MATTER,
    NUMBER,
    UNSURE,
    Dots,
    Figure,
    Finding,
    Part,
    written,
)
from explorer.design.survey import WANDERER, Sample, Survey
from explorer.engine.play.game import TURN_LIMIT
from explorer.engine.play.silent_rules import rules_that_acted
from explorer.text.wording import counted, listed

FEWEST = 60  # watched games, before a rule is called dead
SILENT_WORK = 20_000  # decisions that are gone through for rules that are never cited
RAREST = 10  # rules in the plot


def _rule(rule: str, main: Sample) -> Figure:
    """The share of games in which it fires; or, if it only refuses moves, in which it does that."""
    times = [notes.fired[rule] for notes in main.skimmed.values()]
    refuses = [float(rule in notes.refused) for notes in main.notes.values()]
    if not any(times) and any(refuses):
        return Figure(rule, rate(refuses), note=f"refuses moves; of {len(refuses):,} games")
    note = f"cited {written(clipped(mean(times)), NUMBER)} times a game"
    note += ", and refuses moves" * any(refuses)
    return Figure(rule, rate([float(bool(n)) for n in times]), note=note * any(times))


def _silent(sample: Sample, rules: Collection[str]) -> dict[str, Figure]:
    """Of those of these rules that act in the sample's first games, though nothing cites them."""
    games, work = list[set[str]](), 0
    for number, notes in sample.notes.items() if rules else ():
        if work > SILENT_WORK:
            break
        shown, work = sample.exhibit(number, ""), work + notes.decisions + 10
        *_, (end, _) = walk(sample.lineup.game, shown.seed, shown.moves)
        games.append(rules_that_acted(end, rules))
    note = f"acts, but no s.say cites it; of {len(games):,} games"
    each = {rule: [float(rule in acted) for acted in games] for rule in rules}
    return {rule: Figure(rule, rate(acts), note=note) for rule, acts in each.items() if any(acts)}


def coverage(survey: Survey) -> Part:
    if not survey.lineup.opening.native:
        return Part(NO_MATTER, "Another engine plays this game, and lists no rules.")
    main, every = survey.main, survey.all_notes
    if not main.notes:
        return Part(UNSURE, BROKE)
    games, figures, findings = len(main.skimmed) + len(survey.wandering.notes), [], []
    most = f"at most {wilson(0, games)[1]:.1%} of games"
    aimless = {rule for _, _, notes in every for rule in (*notes.fired, *notes.refused)}
    rules = [rule.id for rule in survey.game.rules if rule.id != TURN_LIMIT.id]
    unmet, unseen = list[str](), list[str]()
    silent = _silent(main, {*rules} - aimless)
    aimless |= _silent(survey.wandering, {*rules} - aimless - silent.keys()).keys()
    for rule in rules:
        figure = _rule(rule, main)
        figure = figure if figure.note else silent.get(rule, figure)
        if not figure.note:
            (unmet if rule in aimless else unseen).append(rule)
            figure = figure._replace(note="only in aimless play" if rule in aimless else "never")
        figures.append(figure)
    enough = len(every) >= FEWEST
    for rule in unseen * enough:
        said = f"The rule “{rule}” never fired in {games:,} games, nor was seen to refuse a move."
        caption = f"A whole game in which nothing cites “{rule}”. It fires in {most}."
        findings.append(Finding("dead rule", rule, said, main.exhibit(min(main.notes), caption)))
    text = f"{len(rules) - len(unseen)} of {counted(len(rules), 'rule')} came into play."
    if unmet:
        text += f" Only aimless play reached {listed(f'“{rule}”' for rule in unmet)}."
    legal = {kind for _, _, notes in every for kind in notes.legal}
    barred = {kind for _, _, notes in every for kind in notes.offered} - legal
    if (unseen or barred) and not enough:
        text += " The games are too few to call a rule or a move dead."
    for sample, number, notes in every * enough:
        for kind in [kind for kind in notes.offered if kind not in legal]:
            legal.add(kind)
            caption = f"“{kind}” is on offer here, and refused, as it always is."
            exhibit = sample.exhibit(number, caption, notes.offered[kind])
            said = f"The move “{kind}” was never legal in {len(every):,} games."
            findings.append(Finding("never legal", kind, said, exhibit))
    rarest = sorted(figures, key=lambda figure: figure.estimate.value if figure.estimate else 0)
    more = f" And {len(survey.wandering.notes):,} games of aimless play: {WANDERER}."
    return Part(
        UNSURE if unseen or barred else CLEAN,
        text,
        figures,
        findings,
        survey.basis(main.skimmed) + more,
        "A rule fires when an event, a question or the ending cites it. One that is never cited is "
        "watched, in some games, for any change that it makes. Refusals are read in some games, "
        "for two illegal moves a decision, so they are undercounted. "
        f"A rule that was never seen may still fire in {most}.",
        Dots("The rarest rules", "Share of games in which it fires or refuses", rarest[:RAREST]),
    )
