"""Lead changes and runaway leaders, by the score."""

from statistics import fmean

from explorer.analysis.statistics.estimates import by_game, clipped, mean
from explorer.design.results import (
    BROKE,
    NO_MATTER,
    NUMBER,
    UNSURE,
    Dots,
    Figure,
    Finding,
    Part,
    below,
    written,
)
from explorer.design.sides import named, races
from explorer.design.survey import Survey

RUNAWAY = 0.9


def leads(survey: Survey) -> Part:
    main, aim = survey.main, survey.aim
    if not (contests := races(aim)):
        return Part(NO_MATTER, "No seat has a rival to lead.")
    if not main.skimmed:
        return Part(UNSURE, BROKE)
    if aim.contradiction and aim.contradiction.sure:
        return Part(UNSURE, f"{aim.contradiction}. Mend that, to show who leads.")
    if not any(notes.scored for notes in main.skimmed.values()):
        text = "No side leads on the score before the end. Drama goes by the chance of winning."
        return Part(NO_MATTER, text, basis=survey.basis(main.skimmed))
    changes = clipped(mean([sum(each.changes) / len(contests) for each in main.skimmed.values()]))
    held: dict[int, list[float]] = {}
    for number, notes in main.skimmed.items():
        if (outcome := main.entries[number].outcome).finished:
            shares = aim.shares(outcome)
            held[number] = [shares[seat] for seat in notes.half_time if seat is not None]
    part = Part(UNSURE, f"The lead changes hands {written(changes, NUMBER)} times a game.")
    figures = [Figure("Lead changes", changes, NUMBER, "taking the first lead is not one")]
    part.figures, part.basis = figures, survey.basis(main.skimmed)
    best = "highest" if aim.direction > 0 else "lowest"
    part.limits = f"The leader has the {best} score, and need not be whoever stands best."
    if not any(held.values()):
        part.text += " No finished game had a sole leader at half-time."
        return part
    runaway, fair = by_game(list(held.values())), len(contests) / sum(map(len, contests))
    if aim.dealt:
        fair = fmean(aim.even_share(main.entries[number].outcome, 0) for number in held)
    note = f"in the {runaway.games:,} finished games that had one"
    figures.append(Figure("Half-time leader wins", runaway, note=note, mark=fair))
    part.text += f" The half-time leader wins {written(runaway)} of games."
    reading = "At the dashed mark the first half counts for nothing; at 100% the second does."
    part.plot = Dots("Runaway", "Share of games", figures[1:], reading)
    part.verdict = below(runaway, RUNAWAY)
    if runaway.low > RUNAWAY:
        number = next(number for number, shares in held.items() if any(shares))
        notes, shares = main.skimmed[number], aim.shares(main.entries[number].outcome)
        seat = next(s for s in notes.half_time if s is not None and shares[s])
        caption = f"{named(aim.side_of(seat))} leads at half-time, and wins."
        exhibit = main.exhibit(number, caption, notes.decisions // 2)
        text = f"Leaders run away: whoever leads at half-time wins {written(runaway)} of games."
        part.findings = [Finding("runaway", "", text, exhibit)]
    return part
