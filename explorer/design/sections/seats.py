"""Seat balance: what each side, and each role, wins against its fair share."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.analysis.simulation.ledger import Entry
from explorer.analysis.simulation.results import least_sure
from explorer.analysis.statistics.estimates import Estimate
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, Verdict, judged
from explorer.design.bench import ALPHA, MARGIN
from explorer.design.endings import DRAWS, undecided
from explorer.design.results import CLEAN, NO_MATTER, RATE, UNSURE, Dots, Figure, Finding, Part
from explorer.design.role_shares import role_edges
from explorer.design.sides import contenders, named, races
from explorer.design.survey import Survey
from explorer.design.worth import Worth

Holder = int | str  # a side's first seat, or a role


class Standing(NamedTuple):
    """How a side or a role did."""

    holder: Holder
    name: str
    won: Estimate
    edge: Estimate
    verdict: Verdict

    @property
    def uneven(self) -> bool:
        reach = max(-self.edge.low, self.edge.high)
        return self.verdict.kind == DIFFERS and reach > self.verdict.margin


def _standings(survey: Survey, worth: Worth) -> list[Standing]:
    run, aim, ends = survey.main.run, survey.aim, survey.main.entries
    edges: dict[Holder, list[float]] = {}
    for seat, *_ in contenders(aim):
        results = {(end.outcome, end.scores if worth.by_score else ()) for end in ends}
        each = {r: round(worth.to(seat, *r) - worth.even(seat, *r), 12) for r in results}
        edges[seat] = [each[end.outcome, end.scores if worth.by_score else ()] for end in ends]
    edges.update(role_edges(ends, worth).items())
    questions = [worth.question(each, run.unfinished().value) for each in edges.values()]
    if not worth.by_score:
        for place, (seat, *_) in enumerate(contenders(aim)):
            questions[place] = questions[place]._replace(possible=run.possible_edge(seat))
    return [
        Standing(holder, f"As {holder}", run.role_win_rate(holder), *answer)
        if isinstance(holder, str)
        else Standing(holder, named(aim.side_of(holder)), run.win_rate(holder), *answer)
        for holder, answer in zip(edges, judged(questions, MARGIN, ALPHA["seats"]), strict=True)
    ]


def _figures(standings: Sequence[Standing], worth: Worth) -> tuple[list[Figure], Dots]:
    """The table's lines, and a plot of those that were judged."""
    wins, gains, gained = [], [], "gained" if worth.aim.direction > 0 else "saved"
    for holder, name, won, edge, verdict in standings:
        seat = holder if isinstance(holder, int) else None
        if worth.by_score:
            wins.append(Figure(name, won, RATE, "of games are won", seat))
            gains.append(
                Figure(f"{name}: {worth.unit} {gained}", edge, worth.form, str(verdict), seat)
            )
        else:
            note = f"{worth.change(edge)}: {verdict}"
            wins.append(Figure(name, won, RATE, note, seat, won.value - edge.value))
    by = "seat" + " and role" * any(isinstance(each.holder, str) for each in standings)
    if worth.by_score:
        axis, reading = (
            f"{worth.gain.capitalize()} over a fair share, in {worth.unit}",
            "The grey is too small to matter.",
        )
        return gains + wins, Dots(
            f"{worth.gain.capitalize()} by {by}", axis, gains, reading, worth.margin
        )
    reading = "The dashed marks are a fair share of the games that were won."
    return wins, Dots(f"Win rate by {by}", "Share of games won", wins[:], reading)


def _finding(survey: Survey, uneven: Sequence[Standing], worth: Worth) -> Finding:
    """About the side or the role that is furthest from its share."""
    holder, name, won, edge, _ = max(
        uneven, key=lambda s: (round(abs(s.edge.value), 9), s.edge.value)
    )
    role, ahead = isinstance(holder, str), edge.value > 0
    who = f"the role “{holder}”" if role else name

    def shows(end: Entry) -> bool:
        seats = [s for s, each in enumerate(end.roles) if each == holder] if role else [int(holder)]
        return any(end.outcome.winners and (s in end.outcome.winners) == ahead for s in seats)

    gist = f"{who} has {'an edge' if ahead else 'a handicap'}"
    result = f"wins {Figure('', won).text} of games, which is"
    result = f"its {worth.what} is" if worth.by_score else f"it {result}"
    text = f"{gist[0].upper()}{gist[1:]}: {result} {worth.change(edge)} from a fair share."
    number = next((n for n, end in enumerate(survey.main.entries) if shows(end)), 0)
    caption = f"One of the games that {who} {'wins' if ahead else 'loses'}."
    kind, about = ("role edge", str(holder)) if role else ("seat edge", name)
    return Finding(kind, about, text, survey.main.exhibit(number, caption), gist)


def seats(survey: Survey) -> Part:
    run, aim, worth = survey.main.run, survey.aim, Worth.of(survey)
    standings = _standings(survey, worth) if contenders(aim) else []
    figures, plot = _figures(standings, worth)
    lone = [side for side in aim.sides if side not in contenders(aim)]
    figures += [Figure(named(side), run.win_rate(side[0]), seat=side[0]) for side in lone]
    if not standings:
        plot = Dots("Win rate by seat", "Share of games won", figures[:])
    unfinished, nobody = run.unfinished(), run.lost() if aim.cooperative else run.drawn()
    figures += [Figure("Nobody wins", nobody), Figure("Unfinished", unfinished)]
    part = Part(NO_MATTER, "No seat has a rival.", figures, [], survey.basis(), plot=plot)
    if not standings:
        return part
    part.limits = "An edge can grow or vanish with better play."
    tables: list[Sequence[Holder]] = [run.roles, *races(aim)]
    groups = [[each for each in standings if each.uneven and each.holder in t] for t in tables]
    part.findings = [_finding(survey, uneven, worth) for uneven in groups if uneven]
    rest = [each.verdict for each in standings if each.verdict.kind != DIFFERS]
    what = "seats and roles" if run.roles else "seats"
    if part.findings:
        unequal = ["seats"] * any(groups[1:]) + ["roles"] * bool(groups[0])
        part.text = f"The {' and '.join(unequal)} are not equal."
    elif unfinished.value > MARGIN:
        part.verdict = UNSURE
        part.text = f"Can't tell whether the {what} are fair: {unfinished.value:.0%} never ended."
    elif (drawn := undecided(survey)).low > DRAWS:
        part.verdict = UNSURE
        part.text = f"Can't tell whether the {what} are fair: {drawn.value:.0%} were drawn."
    elif rest and (verdict := least_sure(rest)).kind != SAME:
        part.verdict, part.text = UNSURE, f"Whether the {what} are fair: {verdict}."
    else:
        within = worth.amount(max(each.verdict.margin for each in standings))
        part.verdict = CLEAN
        part.text = (
            f"No seat{' or role' * bool(run.roles)} is more than {within} from its fair share."
        )
        part.text += " A smaller edge is real." * (len(rest) < len(standings))
    return part
