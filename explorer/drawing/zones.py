"""Drawing a zone: a pile, or a row of cards with what the card list says of each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple

from explorer.drawing.clicks import Click, Clicks
from explorer.drawing.palette import BACK, CHALK, FELT, INK, MUTED, PAPER
from explorer.drawing.scene import DIE, PIPS, Area, Scene, ems, wrapped

CARD_SHAPE = 0.72  # width to height
MOST_CARDS, FEW = 60, 5
STANDARD = re.compile(r"(10|[1-9TJQKA])([CDHS♣♦♥♠])")
SUITS = dict(zip("CDHS", "♣♦♥♠", strict=True))
INKS = {
    **dict.fromkeys(("red", "hearts", "diamonds"), "#b92b1c"),
    **{"blue": "#14609a", "green": "#0a7350", "yellow": "#8f6d00", "purple": "#7d3f98"},
}
PILE_NAME = re.compile(r"\b(discards?|graveyard|trash|waste)\b", re.IGNORECASE)


class Details(NamedTuple):
    """What a card list says of a card."""

    numbers: Sequence[tuple[str, str]] = ()
    text: str = ""


class ZoneDrawing:
    def __init__(
        self, clicks: Clicks, faces: Sequence[str], details: Callable[[str], Details | None]
    ) -> None:
        self.clicks, self.details = clicks, details
        self.suited = 2 * sum(bool(STANDARD.fullmatch(face)) for face in faces) > len(faces)

    def is_pile(self, zone: str, cards: Sequence[Any], drawn: str, held: bool) -> bool:
        """Unless the game says so, cards that a move names are not hidden under others."""
        if drawn:
            return drawn == "pile"
        if any(card.face in self.clicks.named for card in set(cards) - {_top(cards)}):
            return False
        unseen = not held and len(cards) > 3 * FEW and not any(card.face for card in cards)
        like = len(cards) > FEW and len(set(cards)) == 1 and cards[0].back != DIE
        return like or unseen or (bool(PILE_NAME.search(zone)) and all(c.public for c in cards))

    def pile(self, scene: Scene, zone: str, cards: Sequence[Any], room: Area) -> None:
        x, y, width, height = places(room, 1, CARD_SHAPE)[0]
        top, area = _top(cards), (x, y, width - 4, height - 4)
        seen = Counter(card.face for card in cards if card.face)
        tip = ", ".join(f"{n} {face}" for face, n in sorted(seen.items())[:MOST_CARDS])
        if top and top.face and len(seen) == 1:
            tip = self._tip(top)
        click = self.clicks.name(zone) or self.clicks.card(top and top.face)
        with scene.group(**click, tip=f"{zone}: {len(cards)}" + f"\n{tip}" * bool(tip)):
            if top is None:
                scene.slot(area)
            elif top.face is None:
                scene.pile(area, len(cards), top.back if width > 40 else "")
            else:
                for depth in range(min(len(cards), 3) - 1, 0, -1):
                    scene.card((x + 2 * depth, y + 2 * depth, *area[2:]), "")
                self.card(scene, top, area)
                corner = x + width - 7, y + height - 6
                scene.shape("circle", cx=corner[0], cy=corner[1], r=9, fill=FELT, stroke=MUTED)
                scene.text(*corner, len(cards), 11, bold=True, fit=15)

    def row(
        self, scene: Scene, cards: Sequence[Any], room: Area, numbered: bool, own: bool
    ) -> None:
        """`numbered` cards have their places under them, which the seat that `own`s them clicks."""
        if numbered:
            room = (*room[:3], room[3] - 9)
        if not cards:
            scene.slot(places(room, 1, CARD_SHAPE)[0])
            return
        shown = cards[-MOST_CARDS:]
        shape = 1 if all(card.back == DIE for card in cards) else CARD_SHAPE
        areas = places(room, len(shown), shape)
        for at, (card, area) in enumerate(zip(shown, areas, strict=True), len(cards) - len(shown)):
            click: Click = self.clicks.place(at) if numbered and own else {}
            with scene.group(**(click or self.clicks.card(card.face)), tip=self._tip(card)):
                self.card(scene, card, area)
            if numbered and area[1] == areas[-1][1] == areas[0][1]:
                scene.text(area[0] + area[2] / 2, area[1] + area[3] + 7, at + 1, 11, MUTED)

    def _tip(self, card: Any) -> str:
        numbers, text = (card.face and self.details(card.face)) or Details()
        lines = (str(card), ", ".join(f"{name} {value}" for name, value in numbers), text)
        return "\n".join(filter(None, lines))

    def card(self, scene: Scene, card: Any, area: Area) -> None:
        (x, y, width, height), face = area, card.face
        if card.back == DIE and face is None:
            scene.box(area, BACK, PAPER, width / 6)
            scene.text(x + width / 2, y + height / 2, "?", width / 2, CHALK, bold=True)
        elif card.back == DIE and face.isdecimal() and int(face) in PIPS:
            scene.die(x, y, width, int(face))
        elif face is None:
            scene.card(area, None, card.back if width > 26 else "")
        elif width > 30 and (details := self.details(face)) and any(details):
            _listed_card(scene, area, face, details)
        elif self.suited and (code := STANDARD.fullmatch(face)):
            suit = SUITS.get(code[2], code[2])
            scene.card(area, f"{code[1]} {suit}", ink=INKS["red"] if suit in "♦♥" else INK)
        else:
            scene.card(area, face, ink=_ink(face))


def _top(cards: Sequence[Any]) -> Any:
    """Cards are dealt from the start of a zone, and laid face up at its end."""
    return None if not cards else cards[-1] if cards[-1].public and cards[0].public else cards[0]


def _ink(face: str) -> str:
    return next((INKS[word] for word in face.lower().split() if word in INKS), INK)


def _listed_card(scene: Scene, area: Area, face: str, details: Details) -> None:
    """The name, a line for each number, and as much of the text as fits. The tip has it all."""
    x, y, width, height = area
    scene.box(area, PAPER, "#00000066", 4)
    size, inner = min(width / 5.2, 13), width - 8
    title = (
        wrapped(face, inner / (size * 0.92), 2) if ems(face, True) * size > inner * 1.4 else [face]
    )
    for line in title:
        y += size * 1.15
        scene.text(x + width / 2, y - size * 0.3, line, size, _ink(face), bold=True, fit=inner)
    y += size * 0.45
    room = area[1] + height - y - 3
    lines = len(details.numbers) + ceil(ems(details.text, False) * size * 0.9 / inner)
    size = max(min(size * 0.92, room / max(1, lines) / 1.15), 7)
    most = int(room / (size * 1.15) + 0.01)
    numbers = details.numbers[: most - bool(details.text and most > 1)]
    for name, value in numbers:
        y += size * 1.15
        wide = min(ems(value, True) * size, inner / 2)
        middle = y - size * 0.55
        scene.text(x + 4, middle, name, size, INK, anchor="start", fit=inner - wide - 3)
        scene.text(x + width - 4, middle, value, size, INK, anchor="end", bold=True, fit=inner / 2)
    for line in wrapped(details.text, inner / (size * 0.9), most - len(numbers)):
        y += size * 1.15
        scene.text(x + 4, y - size * 0.5, line, size * 0.9, INK, anchor="start", fit=inner)


def places(area: Area, count: int, shape: float) -> list[Area]:
    """The largest places of this width-to-height shape that fit, centred, none overlapping."""
    x, y, width, height = area

    def tall(rows: int) -> float:
        return min((height + 3) / rows - 3, ((width + 3) / ceil(count / rows) - 3) / shape)

    rows = max(range(1, count + 1), key=tall)
    h, across = max(4.0, min(tall(rows), (64 if shape == 1 else 84) / shape)), ceil(count / rows)
    top = y + (height - rows * (h + 3) + 3) / 2
    return [
        place
        for row, first in enumerate(range(0, count, across))
        for place in Scene.fan(
            (x, top + row * (h + 3), width, h), min(across, count - first), h * shape
        )
    ]
