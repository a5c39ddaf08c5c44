"""The Boss's cards and figures, drawn on a scene."""

from explorer import Scene
from explorer.drawing import CHALK, INK, PAPER, SEATS, Area

CITY_COLOURS = (
    "#3f5c8c",
    "#7a4b78",
    "#8a5a2b",
    "#2f6f68",
    "#883f4a",
    "#5d6b2f",
    "#55508f",
    "#6b5a4a",
    "#2f6285",
    "#735f1f",
)
BADGE_COLOURS = {"gold": "#e0b030", "silver": "#aab4c0"}
ALARM = "#b3261e"
# Outlines in a square from -10 to 10.
ICONS = {
    "gun": "M-10-6h19v-1.5h1v6h-10l-1 4h-3l-1.5 6h-5l2.5-10h-2z",
    "prison": "M-9-9h18v18h-18zM-6.5-6.5v13h2.8v-13zM-1.4-6.5v13h2.8v-13zM3.7-6.5v13h2.8v-13z",
    "hospital": "M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6z",
    "ban": "M-9-6l3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z",
}
GANGSTER = (
    "M-4-10h8l1 4h3v2h-3.5a4.5 4.5 0 0 1-1.5 4l4.5 2 .5 8h-16l.5-8 4.5-2"
    "a4.5 4.5 0 0 1-1.5-4h-3.5v-2h3z"
)
STAR = "M0-10l2.9 6 6.6.9-4.8 4.6 1.2 6.6L0 5l-5.9 3.1 1.2-6.6-4.8-4.6 6.6-.9z"


def _outline(scene: Scene, path: str, x: float, y: float, size: float, **style: object) -> None:
    place = f"translate({x:.1f} {y:.1f}) scale({size / 20:.2f})"
    scene.shape("path", d=path, transform=place, fill_rule="evenodd", **style)


def initials(city: str) -> str:
    words = city.split()
    return "".join(word[0] for word in words[:3]) if len(words) > 1 else city[:3]


def gangster(scene: Scene, x: float, y: float, seat: int, size: float) -> None:
    _outline(scene, GANGSTER, x, y, size, fill=SEATS[seat].colour, stroke=PAPER, stroke_width=1)


def squad(scene: Scene, area: Area, seat: int, big: int, small: int) -> None:
    """A row of big figures, then small ones, squeezed to fit."""
    x, y, width, height = area
    size = min(height, 20)
    step = min(size * 0.85, (width - size * 0.8) / max(1, big + small - 1))
    for i in range(big + small):
        tall = size if i < big else size * 0.62
        gangster(scene, x + size * 0.4 + i * step, y + (height + size - tall) / 2, seat, tall)


def reward(scene: Scene, x: float, y: float, size: float, what: str) -> None:
    if what in ICONS:
        _outline(scene, ICONS[what], x, y, size, fill=INK if what in ("gun", "prison") else ALARM)
    else:
        scene.text(x, y, what, size * 1.15, INK, bold=True, fit=size * 1.4)


def reward_card(scene: Scene, area: Area, city: str, what: str | None, colour: str) -> None:
    """A reward card: face up with its city's band, or face down with its city's back."""
    x, y, width, height = area
    name = city if width >= 52 else initials(city)
    if what is None:
        scene.card(area, None, "", colour)
        scene.text(x + width / 2, y + height / 2, name or "?", 11, CHALK, bold=True, fit=width - 4)
        return
    band = min(16, height * 0.32)
    scene.card(area, "")
    scene.box((x, y, width, band), colour, None, 4)
    scene.text(x + width / 2, y + band / 2, name, 11, CHALK, bold=True, fit=width - 2)
    named = what in ICONS and height >= 56
    size = min(width * 0.62, (height - band) * 0.6, 26)
    reward(scene, x + width / 2, y + (height + band) / 2 - 6 * named, size, what)
    if named:
        scene.text(x + width / 2, y + height - 9, what, 11, INK, fit=width - 4)


def police_card(scene: Scene, area: Area, face: str | None) -> None:
    x, y, width, height = area
    scene.card(area, None if face is None else "", "?")
    badges = list(BADGE_COLOURS) if face == "both" else [face] if face else []
    for i, badge in enumerate(badges):
        middle = y + height * (i + 1) / (len(badges) + 1) + 3 * (2 * i - len(badges) + 1)
        _outline(
            scene, STAR, x + width / 2, middle, width * 0.9, fill=BADGE_COLOURS[badge], stroke=INK
        )
        scene.text(x + width / 2, middle, badge[0].upper(), 9, INK, bold=True)
