"""Whether games have a winner: draws between rivals, and the difficulty for a side with none."""

from dataclasses import replace

from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.statistics.estimates import Estimate, rate
from explorer.bots.search.thinking import Search
from explorer.design.results import CLEAN, UNSURE, Figure, Finding, Part, below, written
from explorer.design.sides import races
from explorer.design.survey import Sample, Survey
from explorer.design.worth import Worth
from explorer.engine.play.aims import Aim
from explorer.engine.rules.state import Outcome

DRAWS = 0.5  # the share above which draws are a finding
SELDOM = 0.1  # a side with no rival should win, and lose, more often than this
WORK = 200_000  # for a search's second opinion
FEWEST = 20  # games that make that opinion worth having


def is_undecided(aim: Aim, outcome: Outcome) -> bool:
    """Whether rivals finished level: nobody won, or they all did."""
    shares = aim.shares(outcome)
    return outcome.finished and all(len({shares[s] for s in seats}) == 1 for seats in races(aim))


def undecided(survey: Survey) -> Estimate:
    return rate([float(is_undecided(survey.aim, entry.outcome)) for entry in survey.main.entries])


def draws(survey: Survey) -> Part:
    main, drawn = survey.main, undecided(survey)
    part = Part(below(drawn, DRAWS), "")
    if drawn.low > DRAWS:
        number = main.first(lambda outcome: is_undecided(survey.aim, outcome))
        shared = ", or won by every side" * bool(main.entries[number].outcome.winners)
        text = f"{written(drawn)} of games are drawn{shared}."
        part.findings = [Finding("draws", "", text, main.exhibit(number, "A drawn game."))]
    elif part.verdict == UNSURE:
        part.text = "These games are too few to be sure that most have a winner."
    return part


def _won(sample: Sample) -> Estimate | None:
    """The share of the finished games that were won."""
    ends = [float(bool(e.outcome.winners)) for e in sample.entries if e.outcome.finished]
    return rate(ends) if ends else None


def _searched(survey: Survey) -> Sample | None:
    """Games by a search, if it can be afforded and is not the bot already."""
    search = Search(16)
    games = survey.bench.size(survey.cost([search]), WORK, 0, 200)
    if games < FEWEST or isinstance(survey.bot, Search) or not survey.main.notes:
        return None
    return Sample(survey.bench, Lineup.of(survey.bounded, search), games, 0)


def _too_hard(survey: Survey, part: Part, won: Estimate) -> Part:
    """Poor bots lose a game of skill, so a search gets a try before the game is blamed."""
    main, text = survey.main, f"The {survey.bot_name} bots win only {written(won)} of games"
    if (better := _searched(survey)) and (theirs := _won(better)):
        name = better.lineup.named
        figure = Figure(f"Won by {name}", theirs, note=f"in {theirs.games:,} finished games")
        part = replace(part, figures=[*part.figures, figure])
        text += f", and {name} wins {written(theirs)}"
        if theirs.low > won.high and theirs.value > SELDOM:
            return replace(part, text=f"{text}. It takes skill, so judge it with a better bot.")
    text += "." + " If it is played for the score alone, name a winner in s.end." * (
        not won.value and survey.aim.for_score
    )
    exhibit = main.exhibit(main.first(survey.aim.is_loss), "A lost game.")
    return replace(part, findings=[Finding("too hard", "", text, exhibit)])


def _too_easy(survey: Survey, part: Part, won: Estimate) -> Part:
    """Good bots win a game of skill, so it is blamed only if aimless play mostly wins too."""
    main, text = survey.main, f"The {survey.bot_name} bots win {written(won)} of games"
    if aimless := _won(survey.wandering):
        figure = Figure("Won by aimless play", aimless, note=f"in {aimless.games:,} finished games")
        part = replace(part, figures=[*part.figures, figure])
        text += f", and aimless play wins {written(aimless)}"
    if not aimless or aimless.low <= 0.5:
        return replace(part, text=f"{text}. It may be too easy for anyone who plays as they do.")
    exhibit = main.exhibit(main.first(lambda outcome: outcome.winners), "A won game.")
    return replace(part, findings=[Finding("too easy", "", f"{text}.", exhibit)])


def difficulty(survey: Survey) -> Part:
    """Whether a solo or co-operative game can be both won and lost."""
    if not (won := _won(survey.main)):
        return Part(UNSURE, "")
    figure = Figure("Won", won, note="of the finished games")
    part = Part(UNSURE, f"{written(won)} of them are won.", [figure])
    if won.high < SELDOM:
        return _too_hard(survey, part, won)
    if won.value == 1 and Worth.of(survey).by_score:
        return Part(CLEAN, "It can't be lost, so it is played for the score.")
    if won.low > 1 - SELDOM:
        return _too_easy(survey, part, won)
    if won.low >= SELDOM and won.high <= 1 - SELDOM:
        return replace(part, verdict=CLEAN)
    more = "These games are too few to be sure that it is both won and lost often enough."
    return replace(part, text=f"{part.text} {more}")
