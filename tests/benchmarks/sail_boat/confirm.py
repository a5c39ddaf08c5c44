"""The four targets for the preset `repaired`, on a seed that the search never used."""

from itertools import permutations

from explorer import seat_name
from explorer.analysis.statistics.estimates import mean, paired, rate
from explorer.games.sail_boat.bots import raider, tit_for_tat
from explorer.games.sail_boat.probes import Resetter, Staller
from explorer.games.sail_boat.trials import edge_of
from tests.benchmarks.sail_boat.tables import plan, points, run, table

SEED = 2005
PLAYERS = 4, 5, 6, 7
HOME, TRADER, RAIDER, TIT_FOR_TAT = STYLES = "stay-at-home", "trader", "raider", "tit-for-tat"
EXPLOITERS = {
    "Resetter(reckless=True)": Resetter(reckless=True),
    **{f"Staller({margin})": Staller(margin) for margin in (4, 7)},
}
TABLE_GAMES, STYLE_GAMES, CLOSE_GAMES, EXPLOIT_GAMES = 1500, 24, 70, 70
HEAD = ["", *(f"{n} players" for n in PLAYERS)]


def trials(jobs, *bots, games, **more):
    plans = {n: plan("repaired", n, *bots, games=games, seed=SEED, **more) for n in PLAYERS}
    return list(run(plans, jobs).values())


def turncoat(view, rng):
    """Tit-for-tat, until it raids in the last two rounds."""
    late = view.game.round_at(view.state.turn) > view.game.options.rounds - 2
    return (raider if late else tit_for_tat)(view, rng)


def least(t):
    return min((t.trades(seat) for seat in range(t.game.players)), key=lambda e: e.value)


def busy(t):
    return mean([sum(n >= 3 for n in log.state.trades) / t.game.players for log in t.logs])


def farthest(t):
    seat = max(range(t.game.players), key=lambda seat: abs(t.edge(seat).value))
    return f"{seat_name(seat)} {points(t.edge(seat))}"


def widest(t):
    edges = map(t.edge, range(t.game.players))
    return f"{100 * max(max(-e.low, e.high) for e in edges):.1f}"


def by_group(runs, group):
    """The challenger's edge when it sits in one group, over all the numbers of players."""
    games = ((i % t.game.players, share) for t in runs for i, share in enumerate(t.shares()))
    return points(edge_of([share for seat, share in games if seat % 2 == group]))


def styles(jobs):
    rows = []
    for field, challenger in permutations(STYLES, 2):
        games = CLOSE_GAMES if (field, challenger) == (TRADER, RAIDER) else STYLE_GAMES
        rows.append((field, challenger, trials(jobs, field, challenger, games=games)))
    across = trials(jobs, HOME, TRADER, strangers=TRADER, games=STYLE_GAMES)
    rows.append((f"{HOME}, across from traders", TRADER, across))
    rows.append((TIT_FOR_TAT, "turncoat", trials(jobs, TIT_FOR_TAT, turncoat, games=STYLE_GAMES)))
    table(
        f"The challenger's edge. {STYLE_GAMES} games a cell, {CLOSE_GAMES} for raider on trader",
        ["Field", "Challenger", *HEAD[1:], "In group A", "In group B"],
        [
            [field, one, *(points(t.edge()) for t in runs), by_group(runs, 0), by_group(runs, 1)]
            for field, one, runs in rows
        ],
    )


def exploits(jobs, tables):
    rows = []
    for name, bot in EXPLOITERS.items():
        runs = trials(jobs, TRADER, bot, games=EXPLOIT_GAMES)
        pairs = [(a.edges()[: len(b.logs)], b.edges()) for a, b in zip(tables, runs, strict=True)]
        pooled = ([edge for pair in pairs for edge in pair[side]] for side in (0, 1))
        games = (zip(a.logs, b.logs, strict=False) for a, b in zip(tables, runs, strict=True))
        changed = rate([honest.state != log.state for both in games for honest, log in both])
        gains = [points(paired(*pair)) for pair in (*pairs, pooled)]
        rows.append([f"`{name}`", *gains, f"{changed:.0%}"])
    title = f"Gain over trading honestly in the same seat. {EXPLOIT_GAMES} pairs a cell"
    table(title, [*HEAD, "All", "Games changed"], rows)


def main(jobs):
    tables = trials(jobs, TRADER, games=TABLE_GAMES)
    figures = {
        "Ends by the rules": lambda t: f"{t.ended():.1%}",
        "Median turns a player": lambda t: f"{t.turns():g}",
        "Trades a player": lambda t: f"{t.trades():.2f}",
        "Trades of the seat with fewest": lambda t: f"{least(t):.2f}",
        "Players with 3 trades or more": lambda t: f"{busy(t):.1%}",
        "Edge of the least fair seat": farthest,
        "Farthest end of any seat's interval": widest,
    }
    rows = [[name, *map(figure, tables)] for name, figure in figures.items()]
    table(f"All traders. {TABLE_GAMES} games a column, seed {SEED}", HEAD, rows)
    styles(jobs)
    exploits(jobs, tables)
