"""Completion and length; branching and forced moves."""

from statistics import quantiles

from explorer.analysis.statistics.estimates import mean, rate, ratio
from explorer.design.bench import MARGIN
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
from explorer.design.sides import contenders
from explorer.design.survey import Survey

DRAWS, CHORES = 0.5, 0.5  # shares above which draws and forced moves are a finding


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
        figures.append(Figure("Decisions a finished game", mean(lengths), NUMBER, note))
        text += f" They take {written(mean(lengths), NUMBER)} decisions."
        if rounds := [entry.rounds for entry in ended if entry.rounds is not None]:
            figures.append(Figure("Rounds a finished game", mean(rounds), NUMBER))
    status, findings = CLEAN if completion.low >= 1 - MARGIN else UNSURE, []
    if completion.high < 1 - MARGIN:  # the part on stalls gives the finding, with its cause
        status, text = ATTENTION, f"{text} Stalls says why the rest do not."
    if contenders(survey.game):
        drawn = run.drawn()
        status = below(drawn, DRAWS) if status == CLEAN else status
        if drawn.low > DRAWS:
            number = main.first(lambda outcome: outcome.finished and not outcome.winners)
            exhibit = main.exhibit(number, "A drawn game.")
            findings.append(Finding("draws", "", f"{written(drawn)} of games are drawn.", exhibit))
    text += " These games are too few to be sure that most end, and with a winner." * (
        status == UNSURE
    )
    limits = "Aimless bots can take far longer than people would."
    return Part(status, text, figures, findings, survey.basis(), limits, run)


def branching(survey: Survey) -> Part:
    main = survey.main
    if not main.notes:
        return Part(UNSURE, BROKE)
    games = list(main.notes.values())
    decisions = [notes.decisions for notes in games]
    part = Part(CLEAN, "Nobody is ever asked anything.", basis=survey.basis(main.notes))
    part.facts["bits"] = mean([notes.bits / survey.game.players for notes in games])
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
