"""Sail Boat's goods, cards and boat, drawn on a scene."""

from collections.abc import Mapping

from explorer import Scene, SeenCard
from explorer.drawing import CHALK, GLOW, INK, PAPER, SEATS, Area
from explorer.games.sail_boat.pieces import BLACK_WHITE, COOPERATE, HOSTILE, kind_of, strength_of

WATER = "#1b4660"
ALARM = "#b3261e"
BACKS = {"black": "#14161a", "red": "#a3281f", "white": "#e6e2d6"}
MARKS = {COOPERATE: "○", HOSTILE: "×"}
# Each kind's code, colour and ink. Goods are square and lower case; seats are round and capital.
CRATES = {
    "pink": ("pk", "#f4a9c7", INK),
    "white": ("wh", "#ffffff", INK),
    "sky-blue": ("sk", "#a5dcf7", INK),
    "black": ("bk", "#0c0c0e", CHALK),
    "see-through": ("st", "#ffffff18", CHALK),
    "orange": ("or", "#f5a742", INK),
    "red": ("rd", "#b3261e", CHALK),
    "gray": ("gy", "#a9adb3", INK),
    "purple": ("pu", "#6a3fa0", CHALK),
    "green": ("gn", "#2b7a34", CHALK),
    BLACK_WHITE: ("b/w", "#5b5e66", CHALK),
}


def crate(scene: Scene, area: Area, kind: str, count: int | None = None) -> None:
    """A kind's colour and code, and how many there are. A narrow crate drops the code."""
    x, y, width, height = area
    code, fill, ink = CRATES[kind]
    labels = [code] if count is None else [f"{code} {count}", f"{code}{count}", str(count)]
    label = next((text for text in labels if 6.6 * len(text) <= width), labels[-1])
    size = 13 if height > 16 and 8.2 * len(label) <= width else 11
    scene.box(area, fill, "#ffffff88", 2)
    scene.text(x + width / 2, y + height / 2, label, size, ink, bold=True)


def import_mark(scene: Scene, area: Area) -> None:
    """A tag on a crate's corner."""
    x, y, width, _ = area
    corner = f"M{x + width - 6:.1f} {y - 1:.1f}h7v7z"
    scene.shape("path", d=corner, fill=GLOW, stroke=INK)


def crate_places(area: Area, goods: Mapping[str, int]) -> list[Area]:
    """A place for each kind, from the left."""
    x, y, width, height = area
    pitch = min(42 if height > 17 else 35, width / max(1, len(goods)))
    return [(x + i * pitch, y, pitch - 2, height) for i in range(len(goods))]


def card(scene: Scene, area: Area, seen: SeenCard) -> None:
    """A card of any size. A face that not everyone can see is framed by its back."""
    x, y, width, height = area
    scene.box(area, BACKS[seen.back], "#ffffffaa", 3)
    if seen.face is None:
        ink = INK if seen.back == "white" else CHALK
        scene.text(x + width / 2, y + height / 2, "?", min(18, max(11, height * 0.6)), ink)
        return
    rim = 0 if seen.public else 3 if height > 24 else 1.5
    scene.box((x + rim, y + rim, width - 2 * rim, height - 2 * rim), PAPER, None, 2)
    named = height >= 40 and width >= 40
    middle, size = y + height / 2 - 6 * named, min(20, max(11, height * 0.55))
    if kind := kind_of(seen.face):
        tall = min(16, height - 2 * rim)
        spot = (x + rim + 1, middle - tall / 2, width - 2 * rim - 2, tall)
        scene.box(spot, "#4d6d6f", None, 2)
        crate(scene, spot, kind)
        word = "goods"
    elif strength := strength_of(seen.face):
        scene.text(
            x + width / 2, middle, f"{strength:g}", max(11, min(size, width * 0.4)), INK, bold=True
        )
        word = "army"
    else:
        ink = ALARM if seen.face == HOSTILE else INK
        scene.text(
            x + width / 2, middle, MARKS[seen.face], min(size + 3, height - 2), ink, bold=True
        )
        word = "hostile" if seen.face == HOSTILE else "coop."
    if named:
        scene.text(x + width / 2, y + height - 11, word, 11, INK)


def told(seen: SeenCard) -> str:
    return f"{seen.face} ({seen.back} back)" if seen.face else f"a face-down {seen.back} card"


def boat(scene: Scene, x: float, y: float, size: float, seat: int | None = None) -> None:
    """A boat centred on (x, y). A voyager's has that seat's sail, and heads for the other side."""
    heading = -1 if seat is not None and seat % 2 else 1
    place = f"translate({x:.1f} {y:.1f}) scale({heading * size / 20:.2f} {size / 20:.2f})"
    sail = CHALK if seat is None else SEATS[seat].colour
    scene.shape("path", d="M-10 5h20l-4 5h-13z", transform=place, fill="#c79a5b")
    scene.shape("path", d="M-1-10v14h-8z", transform=place, fill=CHALK)
    scene.shape("path", d="M0-10q9 6 8 14h-8z", transform=place, fill=sail)
