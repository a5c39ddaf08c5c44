"""Completion and length; branching and forced moves."""

from statistics import quantiles

from explorer.analysis.statistics.estimates import clipped, mean, mean_length, rate, ratio
from explorer.design.bench import MARGIN
from explorer.design.endings import difficulty, draws
from explorer.design.results import (
    ATTENTION,
    BROKE,
    CLEAN,
    NUMBER,
    UNSURE,
    Dots,
    Figure,
    Finding,
    Part,
    below,
    written,
)
from explorer.design.survey import Survey

CHORES = 0.5  # the share above which forced moves are a finding


def length(survey: Survey) -> Part:
    main = survey.main
    run, ended = main.run, [entry for entry in main.entries if entry.outcome.finished]
    completion = rate([float(entry.outcome.finished) for entry in main.entries])
    figures = [Figure("Ends by the rules", completion)]
    rules = sorted({entry.outcome.rule for entry in ended})
    figures += [Figure(f"Ends by {rule}", run.ending(rule)) for rule in rules]
    text = f"{written(completion)} of games end by the rules."
    if len(ended) > 1:
        lengths = [entry.length for entry in ended]
        tenths = quantiles(lengths, n=10, method="inclusive")
        note = f"median {tenths[4]:,.0f}; 8 in 10 take {tenths[0]:,.0f} to {tenths[8]:,.0f}"
        figures.append(Figure("Decisions a finished game", mean_length(lengths), NUMBER, note))
        text += f" They take {figures[-1].text} decisions."
        if rounds := [entry.rounds for entry in ended if entry.rounds is not None]:
            figures.append(Figure("Rounds a finished game", mean_length(rounds), NUMBER))
    winning = (difficulty if survey.aim.cooperative else draws)(survey)
    status = winning.verdict
    if completion.high < 1 - MARGIN:  # the part on stalls gives the finding, with its cause
        status, text = ATTENTION, f"{text} Stalls says why the rest do not."
    elif completion.low < 1 - MARGIN:
        few = f"These games are too few to be sure that over {1 - MARGIN:.0%} end."
        status, text = UNSURE, f"{text} {few}"
    text, findings = f"{text} {winning.text}".strip(), winning.findings
    figures += winning.figures
    limits = "Aimless bots can take far longer than people would."
    return Part(status, text, figures, findings, survey.basis(), limits, run)


def branching(survey: Survey) -> Part:
    main = survey.main
    if not main.notes:
        return Part(UNSURE, BROKE)
    games = list(main.notes.values())
    decisions = [notes.decisions for notes in games]
    part = Part(CLEAN, "Nobody is ever asked anything.", basis=survey.basis(main.notes))
    part.facts["bits"] = clipped(mean([notes.bits / survey.game.players for notes in games]))
    number = max(main.notes, key=lambda n: main.notes[n].forced / max(main.notes[n].decisions, 1))
    exhibit = main.exhibit(number, "The game with the greatest share of forced moves.", 0)
    if any(decisions):
        moves = ratio([notes.moves for notes in games], decisions)
        forced = ratio([notes.forced for notes in games], decisions, 1)
        part.figures = [
            Figure("Legal moves a decision", moves, NUMBER),
            Figure("Forced moves", forced, note="decisions with one legal move", mark=CHORES),
            Figure("Bits of choice a player", part.facts["bits"], NUMBER, "in a whole game"),
        ]
        part.text = (
            f"A decision offers {written(moves, NUMBER)} legal moves, and {written(forced)} of "
            "decisions offer only one."
        )
        reading = "Beyond the dashed mark, most turns are chores."
        part.plot = Dots("Forced moves", "Share of decisions", part.figures[1:2], reading)
        part.verdict = below(forced, CHORES)
        if forced.low > CHORES:
            text = f"Most decisions are chores: {written(forced)} have only one legal move."
            part.findings = [Finding("chores", "", text, exhibit)]
    if not any(notes.bits for notes in games):
        text = "The players never have a choice: no decision has two legal moves."
        part.findings = [Finding("no choices", "", text, exhibit)]
    part.limits = "It counts moves, and not how many of them are worth a thought."
    return part
