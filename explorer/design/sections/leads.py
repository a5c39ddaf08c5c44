"""Lead changes and runaway leaders, by the score."""

from explorer.analysis.simulation.measures import side_name
from explorer.analysis.statistics.estimates import by_game, mean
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
from explorer.design.sides import races
from explorer.design.survey import Survey
from explorer.engine.play.shares import win_shares

RUNAWAY = 0.9


def leads(survey: Survey) -> Part:
    main, game = survey.main, survey.game
    if not (contests := races(game)):
        return Part(NO_MATTER, "No seat has a rival to lead.")
    if not main.skimmed:
        return Part(UNSURE, BROKE)
    if not any(notes.scored for notes in main.skimmed.values()):
        text = "No side leads on the score before the end. Drama goes by the chance of winning."
        return Part(NO_MATTER, text, basis=survey.basis(main.skimmed))
    changes = mean([sum(notes.changes) / len(contests) for notes in main.skimmed.values()])
    held: dict[int, list[float]] = {}
    for number, notes in main.skimmed.items():
        if (outcome := main.entries[number].outcome).finished:
            shares = win_shares(game, outcome)
            held[number] = [shares[seat] for seat in notes.half_time if seat is not None]
    part = Part(UNSURE, f"The lead changes hands {written(changes, NUMBER)} times a game.")
    figures = [Figure("Lead changes", changes, NUMBER, "taking the first lead is not one")]
    part.figures, part.basis = figures, survey.basis(main.skimmed)
    part.limits = "The leader is whoever has most points, which need not be whoever stands best."
    if not any(held.values()):
        part.text += " No finished game had a sole leader at half-time."
        return part
    runaway, fair = by_game(list(held.values())), len(contests) / sum(map(len, contests))
    note = f"in the {runaway.games:,} finished games that had one"
    figures.append(Figure("Half-time leader wins", runaway, note=note, mark=fair))
    part.text += f" The half-time leader wins {written(runaway)} of games."
    reading = "At the dashed mark the first half counts for nothing; at 100% the second does."
    part.plot = Dots("Runaway", "Share of games", figures[1:], reading)
    part.verdict = below(runaway, RUNAWAY)
    if runaway.low > RUNAWAY:
        number = next(number for number, shares in held.items() if any(shares))
        notes, winners = main.skimmed[number], main.entries[number].outcome.winners
        name = side_name(game, next(s for s in notes.half_time if s is not None and s in winners))
        caption = f"{name} leads at half-time, and wins."
        exhibit = main.exhibit(number, caption, notes.decisions // 2)
        text = f"Leaders run away: whoever leads at half-time wins {written(runaway)} of games."
        part.findings = [Finding("runaway", "", text, exhibit)]
    return part
