"""The designer's five doubts, tested on the draft."""

from explorer.analysis.statistics.estimates import paired
from explorer.games.sail_boat.probes import Hunter, Resetter, Soldier, Staller
from tests.benchmarks.sail_boat.tables import plan, points, run, table

SEED, GAMES = 1, 60
PLAYERS = 4, 6
NO_PRODUCTION = "army 1.5 x3, army 2 x4, army 2.5 x3, cooperate x5, hostile x5"
HOME, TRADER = "stay-at-home", "trader"
# The preset, the field and any challenger, and then what else differs.
TRIALS = {
    "random": (None, ["random"], {}),
    "traders": (None, [TRADER], {}),
    "resetter": (None, [TRADER, Resetter()], {}),
    "fisher": (None, [TRADER, Resetter(rush=False)], {}),
    "staller": (None, [TRADER, Staller()], {}),
    "home": (None, [TRADER, HOME], {}),
    "trader": (None, [HOME, TRADER], {"strangers": TRADER}),
    "hunter": (None, [HOME, Hunter()], {}),
    "no production": (None, [TRADER], {"black_cards": NO_PRODUCTION}),
    "stances": (None, [TRADER], {"both_stances": True}),
    "raider": (None, [TRADER, "raider"], {}),
    "soldier": (None, [TRADER, Soldier()], {}),
    "same": ("repaired", [TRADER], {"victory": "same"}),
    "unlike": ("repaired", [TRADER], {}),
}


def trades_gained(t, name):
    a, b = ([sum(x.state.trades) / len(x.shares) for x in t[n].logs] for n in ("traders", name))
    return f"{paired(a, b):+.2f}"


def consuming(t):
    return f"A {t.moves('consume', 'A'):.1f}, B {t.moves('consume', 'B'):.1f}"


ROWS = [
    (
        1,
        "Random play: games in which a group ends on 0",
        lambda t: f"{t['random'].scoreless():.0%}",
    ),
    (1, "Traders: games that end by the rules", lambda t: f"{t['traders'].ended():.0%}"),
    (1, "Traders: median turns a player", lambda t: f"{t['traders'].turns():.1f}"),
    (1, "With a `Resetter()`: a group ends on 0", lambda t: f"{t['resetter'].scoreless():.0%}"),
    (1, "With a `Resetter()`: median turns a player", lambda t: f"{t['resetter'].turns():.1f}"),
    (1, "Edge of that resetter", lambda t: points(t["resetter"].edge())),
    (1, "With a `Staller()`: games that end by the rules", lambda t: f"{t['staller'].ended():.0%}"),
    (1, "Edge of that staller", lambda t: points(t["staller"].edge())),
    (2, "Traders: trades a player", lambda t: f"{t['traders'].trades():.2f}"),
    (2, "Edge of a stay-at-home among traders", lambda t: points(t["home"].edge())),
    (2, "Edge of a trader in a stay-at-home group", lambda t: points(t["trader"].edge())),
    (3, "Edge of a `Hunter()` among stay-at-homes", lambda t: points(t["hunter"].edge())),
    (
        3,
        "Trades gained with no black production cards",
        lambda t: trades_gained(t, "no production"),
    ),
    (3, "Traders: resets a game", lambda t: f"{t['traders'].resets():.2f}"),
    (3, "Edge of a `Resetter(rush=False)`", lambda t: points(t["fisher"].edge())),
    (4, "Trades gained with `both_stances`", lambda t: trades_gained(t, "stances")),
    (4, "Edge of a raider among traders", lambda t: points(t["raider"].edge())),
    (4, "Edge of a `Soldier()` among traders", lambda t: points(t["soldier"].edge())),
    (5, "Traders: consumptions a player", lambda t: consuming(t["traders"])),
    (5, "The same, repaired but for `victory`", lambda t: consuming(t["same"])),
    (5, "The same, repaired", lambda t: consuming(t["unlike"])),
]


def main(jobs):
    columns = []
    for n in PLAYERS:
        plans = {
            name: plan(preset, n, *bots, games=GAMES, seed=SEED, **more)
            for name, (preset, bots, more) in TRIALS.items()
        }
        columns.append(run(plans, jobs))
    rows = [[str(doubt), name, *map(figure, columns)] for doubt, name, figure in ROWS]
    head = ["Doubt", "Measure", *(f"{n} players" for n in PLAYERS)]
    table(f"{GAMES} games a cell, seed {SEED}", head, rows)
