"""Unit Duel's pictures: soldiers, and the land that they fight on."""

from explorer import Scene
from explorer.drawing import INK, PAPER, Area

# Each unit as a filled body and a line drawing, facing right in a box from -12 to 12.
BODIES = {
    "infantry": (
        "M-2-11a3 3 0 1 0 .01 0zM-6-4h8l1 8-2 8h-2.5l-.5-6-1 6h-3l1-8z",
        "M7 12V-9l-1.5-1L7-14l1.5 4L7-9M1-1l6 1",
    ),
    "archers": (
        "M-4-11a3 3 0 1 0 .01 0zM-8-4h7l1 8 1 8h-3l-2-6-3 6h-3l2-8z",
        "M4-11q10 9 0 18zM-3-2h14l-2-1.5m2 1.5l-2 1.5",
    ),
    "cavalry": (
        "M-2-14a2.5 2.5 0 1 0 .01 0zM-4.5-8h5v6h3l4-6 5 4-1 2-3-1-2 6 3 9h-2.5l-3.5-7h-9"
        "l-2 7h-2.5l1-9-3 3 2-7 5.5-1z",
        "M-8-3l19-10",
    ),
}
SKIES = {"night": "#161d3a", "day": "#6ea7c9", "": "#55808f"}
LANDS = {"forest": "#2f5d3c", "hills": "#6b7c42", "plain": "#8a8a48", "": "#4f6b55"}


def soldier(
    scene: Scene, x: float, y: float, size: float, unit: str, colour: str, left: bool = False
) -> None:
    """A figure `size` tall, centred on (x, y)."""
    scale, (body, arms) = size / 26, BODIES[unit]
    place = f"translate({x:.1f} {y:.1f}) scale({-scale if left else scale:.3f} {scale:.3f})"
    edge = INK if colour == PAPER else PAPER
    scene.shape("path", d=body, transform=place, fill=colour, stroke=edge, stroke_width=0.6)
    pen = INK if colour == INK else PAPER
    scene.shape("path", d=arms, transform=place, fill="none", stroke=pen, stroke_width=1.1)


def landscape(scene: Scene, area: Area, ground: str, hour: str) -> None:
    x, y, width, height = area
    horizon = y + height * 0.42
    scene.box(area, SKIES[hour])
    if hour:
        scene.shape("circle", cx=x + width - 44, cy=y + 24, r=13, fill="#ffe9a3")
    if hour == "night":
        scene.shape("circle", cx=x + width - 50, cy=y + 20, r=12, fill=SKIES[hour])
        for i in range(1, 12):
            scene.shape("circle", cx=x + i * 44, cy=y + 8 + i * 17 % 31, r=1, fill=PAPER)
    if ground == "hills":
        for i, rise in enumerate((56, 80, 48, 70)):
            hump = f"M{x + i * (width - 200) / 3:.0f} {horizon + 1:.0f}q100 {-rise} 200 0z"
            scene.shape("path", d=hump, fill="#5a6b38" if i % 2 else "#647640")
    if ground == "forest":
        for i in range(int(width // 22)):
            tall = 24 + i * 7 % 15
            tree = f"M{x + 2 + i * 22:.0f} {horizon + 1:.0f}l14 {-tall}l14 {tall}z"
            scene.shape("path", d=tree, fill="#1f4a30" if i % 2 else "#27553a")
    scene.box((x, horizon, width, 12), LANDS[ground], None, 0)
    scene.box((x, horizon, width, y + height - horizon), LANDS[ground])
    if hour == "night":
        scene.box((x, horizon, width, y + height - horizon), "#0b102455")
