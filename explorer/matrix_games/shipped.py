"""The tables that come with the lab."""

from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.matrix_games import dilemma, weapons
from explorer.matrix_games.matrix import Array
from explorer.matrix_games.sheet import Dial, Sheet
from explorer.matrix_games.units import COSTS, POWERS, STRENGTHS, UNITS


def _square(title: str, names: tuple[str, ...], cells: Any, **rest: Any) -> Sheet:
    return Sheet(title, names, names, np.array(cells, dtype=float), **rest)


def _worked_out(recipe: Callable[..., Array], *dials: Dial, **rest: Any) -> Sheet:
    settings = {dial.name: dial.default for dial in dials}
    return Sheet(cells=recipe(**settings), recipe=recipe, dials=dials, settings=settings, **rest)


SHIPPED = {
    "rock-paper-scissors": _square(
        "Rock-paper-scissors",
        ("Rock", "Paper", "Scissors"),
        [[0, -1, 1], [1, 0, -1], [-1, 1, 0]],
        offered=("zero-sum",),
    ),
    "units": _square(
        "The unit table",
        UNITS,
        STRENGTHS,
        costs=np.array(COSTS, dtype=float),
        model="per-gold",
        offered=tuple(POWERS),
        about="Strengths and costs from the yaruhara wiki's essay. The combat models are ours.",
    ),
    "weapons": _worked_out(
        weapons.damage,
        Dial("speed", "Light weapons' speed", 1.25, 0.5, 2, 0.01),
        Dial("swap", "Seconds to swap them", 2, 0, 10, 0.5),
        Dial("rarity", "Lance's rarity, %", 0.8, 0, 1, 0.01, percent=True),
        Dial("wear", "Lance's wear, %", 0, 0, 1, 0.01, percent=True),
        title="Weapons",
        rows=weapons.LOADOUTS,
        columns=weapons.ENEMIES,
        offered=("zero-sum",),
        about="Damage a fight, against a dungeon that sends what suits you least. "
        "The example is from the yaruhara wiki's essay. The numbers and the lance are ours.",
    ),
    "prisoners-dilemma": _square(
        "Prisoner's dilemma",
        ("Cooperate", "Defect"),
        [[3, 0], [5, 1]],
        model="symmetric",
        offered=("symmetric",),
        about="By Merrill Flood and Melvin Dresher, with Robert Axelrod's payoffs.",
    ),
    "repeated-dilemma": _worked_out(
        dilemma.totals,
        Dial("turns", "Turns", 200, 1, 200, 1),
        Dial("temptation", "Temptation", 5, 3, 10, 0.1),
        Dial("mistakes", "Mistakes, %", 0, 0, 0.5, 0.01, percent=True),
        title="Prisoner's dilemma, repeated",
        rows=tuple(dilemma.STRATEGIES),
        columns=tuple(dilemma.STRATEGIES),
        model="symmetric",
        offered=("symmetric",),
        about="After Robert Axelrod's tournaments. Tit for tat copies your last move. "
        "Grudger cooperates until either side defects.",
    ),
}
