"""Seat balance: each side's win rate against its fair share."""

from explorer.analysis.simulation.measures import side_name
from explorer.analysis.simulation.results import least_sure
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, Hypothesis, judged
from explorer.design.bench import ALPHA, MARGIN
from explorer.design.results import (
    CLEAN,
    NO_MATTER,
    POINTS,
    RATE,
    UNSURE,
    Dots,
    Figure,
    Finding,
    Part,
    written,
)
from explorer.design.sides import contenders
from explorer.design.survey import Survey


def seats(survey: Survey) -> Part:
    main, game = survey.main, survey.game
    run, sides = main.run, [side[0] for side in contenders(game)]
    unfinished = run.unfinished()
    questions = [Hypothesis(run._edges(seat), MARGIN, True, unfinished.value) for seat in sides]
    answers = dict(zip(sides, judged(questions, MARGIN, ALPHA["seats"]), strict=True))
    figures = []
    for seat, *_ in game.sides:
        won, note, fair = run.win_rate(seat), "", None
        if seat in answers:
            edge, verdict = answers[seat]
            note, fair = f"{written(edge, POINTS)}: {verdict}", won.value - edge.value
        figures.append(Figure(side_name(game, seat), won, RATE, note, seat, fair))
    reading = "The dashed marks are a fair share of the games that were won."
    plot = Dots("Win rate by seat", "Share of games won", figures[:], reading * bool(sides))
    figures += [Figure("Nobody wins", run.drawn()), Figure("Unfinished", unfinished)]
    part = Part(NO_MATTER, "No seat has a rival.", figures, [], survey.basis(), plot=plot)
    if not sides:
        return part
    part.limits = "A seat's edge can grow or vanish with better play."
    uneven = {
        seat: edge
        for seat, (edge, verdict) in answers.items()
        if verdict.kind == DIFFERS and not -MARGIN <= edge.low <= edge.high <= MARGIN
    }
    rest = [verdict for _, verdict in answers.values() if verdict.kind != DIFFERS]
    findings = []
    for contest in game.contests:
        if found := [seat for seat in uneven if seat in contest]:
            seat = max(found, key=lambda s: (round(abs(uneven[s].value), 9), uneven[s].value))
            name, ahead = side_name(game, seat), uneven[seat].value > 0
            gist = f"{name} has {'an edge' if ahead else 'a handicap'}"
            text = (
                f"{gist}: it wins "
                f"{written(run.win_rate(seat))} of games, which is "
                f"{written(uneven[seat], POINTS)} from a fair share."
            )
            number = main.first(lambda o: o.winners and (seat in o.winners) == ahead)  # noqa: B023
            caption = f"One of the games that {name} {'wins' if ahead else 'loses'}."
            findings.append(Finding("seat edge", name, text, main.exhibit(number, caption), gist))
    part.findings = findings
    if findings:
        part.text = "The seats are not equal."
    elif unfinished.value > MARGIN:
        part.verdict = UNSURE
        part.text = f"Can't tell whether the seats are fair: {unfinished.value:.0%} never ended."
    elif rest and (verdict := least_sure(rest)).kind != SAME:
        part.verdict, part.text = UNSURE, f"Whether the seats are fair: {verdict}."
    else:
        part.verdict = CLEAN
        part.text = f"No seat is more than {100 * MARGIN:g} points from its fair share."
        part.text += " A smaller edge is real." * (len(rest) < len(answers))
    return part
