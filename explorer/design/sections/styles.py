"""Styles: each bot against each other, and that table's equilibrium."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from explorer.analysis.simulation.playing import Lineup, game_seed
from explorer.analysis.statistics.estimates import Estimate, clipped, rate
from explorer.analysis.statistics.verdicts import DIFFERS, SAME, judged
from explorer.bots.lookup import bots_of
from explorer.design.bench import ALPHA, MARGIN, Stopped, played, stretched
from explorer.design.handicaps import Restricted, seated
from explorer.design.results import (
    CLEAN,
    MEASURED,
    NO_MATTER,
    UNSURE,
    Crosstable,
    Exhibit,
    Figure,
    Finding,
    Part,
)
from explorer.design.sides import contenders
from explorer.design.survey import Survey
from explorer.design.worth import Worth
from explorer.engine import Bot, Game
from explorer.engine.play.aims import Aim
from explorer.engine.play.random_bots import random_bot
from explorer.engine.rules.streams import stream
from explorer.text.wording import listed

WORK = 1_000_000
MOST_HABITS = 4
RESAMPLES = 100


def _match(
    game: Game[Any], aim: Aim, styles: Mapping[str, Bot], row: str, column: str, unit: int
) -> tuple[Lineup, int]:
    """One side in the row's style, and all the others in the column's."""
    sides, seats = contenders(aim), game.players
    side = sides[unit % len(sides)]
    others = Lineup(game, (styles[column],) * seats, (column,) * seats)
    return seated(others, side, styles[row], row), side[0]


def _table(
    game: Game[Any], styles: Mapping[str, Bot], worth: Worth, seed: int, unit: int, stop: Stopped
) -> list[list[tuple[float, float, bool]]]:
    """For each pairing on one deal: the share of the win, its worth, and whether it ended."""

    def cell(row: str, column: str) -> tuple[float, float, bool]:
        lineup, seat = _match(game, worth.aim, styles, row, column, unit)
        outcome, scores, *_ = played(lineup, seed, stop)
        share = worth.aim.shares(outcome, split_draws=True)[seat]
        return share, worth.to(seat, outcome, scores), outcome.finished

    return [[cell(row, column) for column in styles] for row in styles]


def _mix(wins: Any, seed: int) -> tuple[list[Estimate], bool]:
    """The best mix when a style gains what it wins of another, less what that wins of it."""
    import numpy as np

    from explorer.matrix_games.zero_sum import solve

    def solved(tables: Any) -> Any:
        table = tables.mean(0)
        return solve((table - table.T).tolist())

    rng, best = np.random.default_rng(stream(seed, "styles").getrandbits(64)), solved(wins)
    again = [solved(wins[rng.integers(len(wins), size=len(wins))]).row for _ in range(RESAMPLES)]
    ends = zip(best.row, *np.quantile(again, (0.025, 0.975), axis=0), strict=True)
    mix = [Estimate(x, float(min(x, lo)), float(max(x, hi)), len(wins)) for x, lo, hi in ends]
    return [clipped(share, 1) for share in mix], best.unique


def _settled(worth: Worth, own: Sequence[int], wins: Any) -> bool:
    """Whether each style is clearly beaten somewhere, or else clearly the best everywhere."""
    for a in own:
        rivals = [(b, field) for b in own if b != a for field in own]
        gaps = [worth.question((wins[:, a, f] - wins[:, b, f]).tolist()) for b, f in rivals]
        sure = [stretched(gap.estimate()) for gap in gaps]
        if not (all(gap.low > 0 for gap in sure) or any(gap.high < 0 for gap in sure)):
            return False
    return True


def _judge(
    part: Part, survey: Survey, styles: Mapping[str, Bot], own: Sequence[str], wins: Any
) -> None:
    """Whether one of the game's own styles is the best answer to every one of them."""
    at, worth = {name: i for i, name in enumerate(styles)}, Worth.of(survey)
    asked = [(a, b, field) for a in own for b in own if a != b for field in own]
    questions = [
        worth.question((wins[:, at[a], at[f]] - wins[:, at[b], at[f]]).tolist())
        for a, b, f in asked
    ]
    beats, matched = dict.fromkeys(own, True), set()
    for (a, *_), (gap, verdict) in zip(
        asked, judged(questions, MARGIN, ALPHA["styles"]), strict=True
    ):
        beats[a] &= verdict.kind == DIFFERS and gap.value > 0
        if verdict.kind == SAME or (verdict.kind == DIFFERS and gap.value < 0):
            matched.add(a)
    if best := next((name for name in own if beats[name]), None):
        rest = [name for name in own if name != best]
        unit = int(wins[:, at[best], at[rest[0]]].argmax())
        lineup = _match(survey.bounded, survey.aim, styles, best, rest[0], unit)[0]
        seed = game_seed(survey.bench.seed, unit)
        moves = played(lineup, seed, bool).moves
        exhibit = Exhibit(lineup, seed, moves, len(moves), f"{best} against {rest[0]}.")
        text = f"The style {best} outclasses {listed(rest)}, whichever of them the others play."
        part.findings = [Finding("best style", best, text, exhibit)]
    elif len(matched) == len(own):
        part.verdict, part.text = CLEAN, f"No style is best against all. {part.text}"
    else:
        part.verdict = UNSURE
        part.text = f"Can't tell whether one style is best against all. {part.text}"


def styles(survey: Survey) -> Part:
    import numpy as np

    game, bench, sides = survey.bounded, survey.bench, len(contenders(survey.aim))
    if not sides:
        return Part(NO_MATTER, "No seat has a rival to play against.")
    bots = {survey.bot_name: survey.bot, **bots_of(game)}
    own = [name for name, bot in bots.items() if bot is not random_bot]
    if len(own) < 2 and len(survey.ways) <= MOST_HABITS:
        bots |= {f"always {way}": Restricted(survey.bot, way, True) for way in survey.ways}
    if len(bots) < 2:
        return Part(NO_MATTER, "The game has no bots of its own to set against each other.")
    cost = survey.cost(list(bots.values())) * len(bots) ** 2
    count = -(-bench.size(cost, WORK, 12, 600) // sides) * sides
    worth, names = Worth.of(survey), list(bots)
    bots = {name: survey.varied(bot) for name, bot in bots.items()}
    for tables in bench.in_lots(partial(_table, game, bots, worth), count, cost, 48, sides):
        wins, gains, ended = np.moveaxis(np.array(tables), -1, 0)
        if len(own) < 2 or _settled(worth, [names.index(name) for name in own], gains):
            break
    count = len(tables)
    rates = [[rate(cell.tolist()) for cell in row] for row in wins.transpose(1, 2, 0)]
    # A style whose games don't end is never beaten, which does not make it good.
    sound = [i for i in range(len(names)) if ended[:, i].mean() >= 0.5] or range(len(names))
    shares, unique = _mix(gains[:, sound][:, :, sound], bench.seed)
    mix = {names[i]: share for i, share in zip(sound, shares, strict=True)}
    figures = [
        Figure(f"{n} in the best mix", mix.get(n), note="left out: it stalls" * (n not in mix))
        for n in names
    ]
    for row, line in zip(names, rates, strict=True):
        figures += [Figure(f"{row} against {n}", won) for n, won in zip(names, line, strict=True)]
    used = [f"{n} {share.value:.0%}" for n, share in mix.items() if share.value]
    by = worth.unit if worth.by_score else "wins"
    text = f"{'The' if unique else 'One'} best mix of these styles, by {by}, is {listed(used)}."
    if not any(share.low for share in mix.values()):
        text = f"These games can't tell which styles belong in the best mix, by {by}."
    games = f"{count:,} games a pairing, seats rotated"
    reading = "One side plays the row's style and all the rest the column's. A draw is shared."
    part = Part(
        MEASURED,
        text,
        figures,
        basis=bench.basis(games, "as named", int((1 - ended).sum())),
        limits="Only these styles were tried, and one may win just by being the better bot. With "
        "more than two sides, the mix is that of one side against a table of one style.",
        plot=Crosstable("Style against style", names, rates, reading),
    )
    if len(own) > 1:
        _judge(part, survey, bots, own, gains)
    return part
