"""The tic-tac-toe grid."""

from explorer import Scene, View
from explorer.drawing import CHALK, MAT, SEATS
from explorer.games.tic_tac_toe.rules import LINES, SQUARES, Grid


def draw(view: View[Grid]) -> Scene:
    scene, marks = Scene(title="Tic-tac-toe"), view.state.marks
    won = {
        square
        for line in LINES
        if {marks.get(square) for square in line} in ({0}, {1})
        for square in line
    }
    for square, area in zip(SQUARES, scene.grid((135, 25, 330, 330), 3, 3), strict=True):
        x, y, seat = area[0] + area[2] / 2, area[1] + area[3] / 2, marks.get(square)
        with scene.group(move=square):
            scene.box(area, MAT, CHALK if square in won else None)
            scene.caption(area[0] + 6, area[1] + 11, square, "start")
            pen = {"stroke": SEATS[seat or 0].colour, "stroke_width": 12, "fill": "none"}
            if seat == 0:
                cross = f"M{x - 27} {y - 27}l54 54m0 -54l-54 54"
                scene.shape("path", d=cross, stroke_linecap="round", **pen)
            elif seat == 1:
                scene.shape("circle", cx=x, cy=y, r=29, **pen)
        scene.watch(square, area, seat)
    for seat, left in enumerate((12, 477)):
        scene.plate((left, 179, 111, 22), seat, "XO"[seat], active=seat == view.actor)
    return scene
