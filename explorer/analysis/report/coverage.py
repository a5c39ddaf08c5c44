"""Rule coverage: how often each rule fires or refuses, and the rules and moves that never do."""

from explorer.analysis.report.bench import clipped
from explorer.analysis.report.pace import BROKE
from explorer.analysis.report.parts import (
    CLEAN,
    NUMBER,
    UNSURE,
    Dots,
    Figure,
    Finding,
    Part,
    written,
)
from explorer.analysis.report.survey import WANDERER, Survey
from explorer.analysis.report.watching import Notes
from explorer.analysis.statistics import mean, rate, wilson
from explorer.engine.game import TURN_LIMIT
from explorer.engine.wording import counted, listed

RAREST = 10  # rules in the plot


def _used(notes: Notes, rule: str) -> bool:
    return rule in notes.fired or rule in notes.refused


def coverage(survey: Survey) -> Part:
    main, every = survey.main, survey.all_notes
    if not main.notes:
        return Part(UNSURE, BROKE)
    games, figures, findings, unmet = list(main.notes.values()), [], [], []
    most = f"at most {wilson(0, len(every))[1]:.1%} of games"
    for rule in (rule.id for rule in survey.game.rules if rule.id != TURN_LIMIT.id):
        times = clipped(mean([notes.fired[rule] for notes in games]))
        does = [f"cited {written(times, NUMBER)} times a game"] * bool(times.value)
        does += ["refuses moves"] * any(rule in notes.refused for notes in games)
        if not any(_used(notes, rule) for _, _, notes in every):
            does = ["never fires"]
            text = f"The rule “{rule}” never fired or refused a move in {len(every):,} games."
            caption = f"A whole game in which nothing cites “{rule}”. It comes up in {most}."
            findings.append(
                Finding("dead rule", rule, text, main.exhibit(min(main.notes), caption))
            )
        elif not does:
            does = ["only in aimless play"]
            unmet.append(f"“{rule}”")
        share = rate([float(_used(notes, rule)) for notes in games])
        figures.append(Figure(rule, share, note=", and ".join(does)))
    text = f"{len(figures) - len(findings)} of {counted(len(figures), 'rule')} came into play."
    if unmet:
        text += f" Only aimless play, and not the bots' own, reached {listed(unmet)}."
    legal = {kind for _, _, notes in every for kind in notes.legal}
    for sample, number, notes in every:
        for kind in [kind for kind in notes.offered if kind not in legal]:
            legal.add(kind)
            caption = f"“{kind}” is on offer here, and refused, as it always is."
            exhibit = sample.exhibit(number, caption, notes.offered[kind])
            said = f"The move “{kind}” was never legal in {len(every):,} games."
            findings.append(Finding("never legal", kind, said, exhibit))
    rarest = sorted(figures, key=lambda figure: figure.estimate.value if figure.estimate else 0)
    aimless = f" And {len(survey.wandering.notes):,} games of aimless play: {WANDERER}."
    return Part(
        CLEAN,
        text,
        figures,
        findings,
        survey.basis(watched=True) + aimless,
        "A rule fires when an event, a question or the ending cites it, so one that acts without "
        "a word looks dead. Refusals are read for two illegal moves a decision, so a rule that "
        f"only refuses is undercounted. A rule that was never seen may still come up in {most}.",
        Dots("The rarest rules", "Share of games in which it fires or refuses", rarest[:RAREST]),
    )
