"""Pig's table: the die, and each seat's way to the goal."""

from typing import cast

from explorer import Scene, View
from explorer.drawing import GLOW, SEATS
from explorer.games.pig.rules import Pig, Tally


def draw(view: View[Tally]) -> Scene:
    scene, s, goal = Scene(title="Pig"), view.state, cast("Pig", view.game).options.goal
    with scene.group(move="roll", tip="Roll"):
        scene.box((130, 30, 130, 130))
        if s.die:
            scene.die(140, 40, 110, s.die)
        else:
            scene.text(195, 95, "Roll", 24, bold=True)
    with scene.group(move="hold", tip="Hold"):
        scene.box((300, 30, 170, 130))
        scene.text(385, 85, s.total, 56, GLOW, bold=True, fit=150)
        scene.caption(385, 138, "turn total: click to hold" if s.total else "turn total")
    scene.watch("total", (300, 30, 170, 130), s.total)
    for seat, y in enumerate((190, 280)):
        scene.plate(
            (20, y, 560, 76), seat, f"{s.banked[seat]} of {goal}", active=seat == view.actor
        )
        at_stake = s.total / goal if seat == view.actor else 0
        stretches = [(s.banked[seat] / goal, SEATS[seat].colour), (at_stake, GLOW)]
        scene.track((32, y + 36, 536, 26), stretches)
        scene.watch(f"score {seat}", (20, y, 560, 22), s.banked[seat])
    return scene
