"""Sail Boat's goods, cards and boat, drawn on a scene."""

from collections.abc import Collection, Mapping

from explorer import Scene, SeenCard
from explorer.drawing import CHALK, GLOW, INK, PAPER, SEATS, Area
from explorer.games.sail_boat.pieces import BLACK_WHITE, COOPERATE, HOSTILE, kind_of, strength_of

WATER = "#1b4660"
ALARM = "#b3261e"
BACKS = {"black": "#14161a", "red": "#a3281f", "white": "#e6e2d6"}
MARKS = {COOPERATE: "○", HOSTILE: "×"}
SQUEEZE = 0.88  # the most that names shrink before one is dropped
# Each kind's colour and ink. Goods are square and lower case; seats are round and capital.
CRATES = {
    "pink": ("#f4a9c7", INK),
    "white": ("#ffffff", INK),
    "sky-blue": ("#a5dcf7", INK),
    "black": ("#0c0c0e", CHALK),
    "see-through": ("#ffffff18", CHALK),
    "orange": ("#f5a742", INK),
    "red": ("#b3261e", CHALK),
    "gray": ("#a9adb3", INK),
    "purple": ("#6a3fa0", CHALK),
    "green": ("#2b7a34", CHALK),
    BLACK_WHITE: ("#5b5e66", CHALK),
}


def crate(scene: Scene, area: Area, kind: str, words: object) -> None:
    """A box of a kind's colour, with a count, its name or both."""
    x, y, width, height = area
    fill, ink = CRATES[kind]
    counts = str(words).isdigit()
    size = 13 if counts and height > 16 else 11
    scene.box(area, fill, "#ffffff88", 2)
    scene.text(x + width / 2, y + height / 2, words, size, ink, bold=counts, fit=width - 2)


def import_mark(scene: Scene, area: Area) -> None:
    """A tag on a crate's corner."""
    x, y, width, _ = area
    corner = f"M{x + width - 6:.1f} {y - 1:.1f}h7v7z"
    scene.shape("path", d=corner, fill=GLOW, stroke=INK)


def crate_row(
    area: Area, goods: Mapping[str, object], known: Collection[str] = ()
) -> list[tuple[str, Area, str]]:
    """Each kind's place from the left, and its words: its count, and its name if there is room.

    The first to go without a name are the kinds `known` from the row above, and the longest.
    """
    x, y, room, height = area
    words = {kind: f"{count} {kind}".strip() for kind, count in goods.items()}

    def widths() -> list[float]:
        return [max(17, 5.7 * len(text) + 6) for text in words.values()]

    for kind in sorted(goods, key=lambda kind: (kind not in known, -len(kind))):
        if sum(widths()) * SQUEEZE > room:
            words[kind] = str(goods[kind])
    scale, row = min(1, room / max(1, sum(widths()))), []
    for kind, width in zip(goods, widths(), strict=True):
        row.append((kind, (x, y, width * scale - 2, height), words[kind]))
        x += width * scale
    return row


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
        crate(scene, spot, kind, kind if 4.4 * len(kind) <= spot[2] else "")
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
        word = seen.face
    if named:
        scene.text(x + width / 2, y + height - 11, word, 11, INK, fit=width - 6)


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
