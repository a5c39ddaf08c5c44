"""A class's play of a payoff table, plotted beside what theory predicts."""

import numpy as np
from markupsafe import Markup

from explorer.analysis.statistics.estimates import wilson
from explorer.charts.chart import Chart, Dot, Line, percent, short, whole_numbers
from explorer.charts.payoffs import colour
from explorer.matrix_games.equilibria import balances
from explorer.matrix_games.population import evolve
from explorer.matrix_games.sheet import Sheet
from explorer.matrix_games.wording import mix_text
from explorer.room.population import Population
from explorer.ui.kit.offline import chart_html, offline_page
from explorer.ui.kit.templates import render, static

GENERATIONS = 2  # of the replicator equation in a round
MOST_EQUILIBRIA = 4


def sheet_of(played: Population) -> Sheet:
    (rows, columns), (ours, theirs) = played.options, map(np.array, played.payoffs)
    return Sheet(played.title, tuple(rows), tuple(columns), ours, "general", their_cells=theirs.T)


def _shares(played: Population, round: int, side: int, spare: float = 0) -> list[float]:
    counts = [count + spare for count in played.counts(round, side)]
    return [count / sum(counts) for count in counts]


def _paths(played: Population) -> list[np.ndarray]:
    """From the first round's mix, with half a player added to each option so that it can grow."""
    last, sides = len(played.past) - 1, range(2 - played.symmetric)
    *rows, columns = (np.array(_shares(played, 0, side, 0.5)) for side in sides)
    paths = evolve(sheet_of(played), columns, GENERATIONS * last, 8 * last + 1, *rows)
    return list(paths)


def population_chart(played: Population, side: int) -> Chart:
    """The prediction waits for the last round, since a class that saw it would play to it."""
    rounds, names = list(range(1, len(played.past) + 1)), played.options[side]
    who = "the class" if played.symmetric else f"the {('rows', 'columns')[side]}"
    chart = Chart(
        f"What {who} chose",
        "Solid lines are the class, and whiskers are 95% intervals.",
        whole_numbers("Round", 1, max(2, played.rounds), 0.3),
        percent("Share of players"),
    )
    shares, ends = [_shares(played, round - 1, side) for round in rounds], []
    for option, name in enumerate(names):
        ink, own = colour(option), [mix[option] for mix in shares]
        chart.lines.append(Line(rounds, own, ink, 3))
        for round, share in zip(rounds, own, strict=True):
            span = wilson(share, sum(played.counts(round - 1, side)))
            tip = f"{name}, round {round}: {share:.0%} ({span[0]:.0%} to {span[1]:.0%})"
            chart.lines.append(Line([round, round], span, ink, 1, 0.35))
            chart.dots.append(Dot(round, share, ink, 10, tip=tip))
        ends.append((rounds[-1], own[-1], f"{short(name)} {own[-1]:.0%}", ink))
    chart.name_lines(ends)
    if played.over and len(rounds) > 1:
        path = _paths(played)[side]
        times = np.linspace(1, rounds[-1], len(path)).tolist()
        for option in range(len(names)):
            shown = path[:, option].tolist()
            chart.lines.append(Line(times, shown, colour(option), 2, 0.9, "dashed"))
        chart.reading += (
            " Dashed lines are a population that copies what pays, from the class's first round. "
            f"Its pace of {GENERATIONS} generations a round is our choice."
        )
    if played.over and len(found := balances(sheet_of(played)).found) == 1:
        for option, share in enumerate((found[0].row, found[0].column)[side].tolist()):
            chart.dots.append(Dot(chart.x.high - 0.1, share, colour(option), 18, "diamond"))
        chart.reading += " The diamonds are the equilibrium."
    return chart


def _equilibria(played: Population) -> list[str]:
    """One population can settle only where both sides mix alike."""
    texts = []
    for balance in balances(sheet_of(played)).found:
        rows, columns = (
            mix_text(dict(zip(names, mix.tolist(), strict=True)))
            for names, mix in zip(played.options, (balance.row, balance.column), strict=True)
        )
        if not played.symmetric:
            texts.append(f"{rows} against {columns}")
        elif rows == columns:
            texts.append(rows)
    return texts


def population_page(played: Population) -> str:
    sides = range(2 - played.symmetric) if played.past else ()
    charts = [population_chart(played, side) for side in sides]
    body = render(
        "room/prediction",
        played=played,
        charts=[(chart, chart_html(chart, 380)) for chart in charts],
        equilibria=_equilibria(played) if played.over else [],
        most=MOST_EQUILIBRIA,
    )
    return offline_page(played.title, Markup(body), style=static("room.css"))
