"""The board that a game gets when it draws none of its own."""

from typing import Any

from explorer.drawing import Scene
from explorer.drawing.palette import MUTED
from explorer.engine.view import View

ZONE_HEIGHT = 84
FIELD_HEIGHT = 20


def default_board(view: View[Any]) -> Scene:
    """The seats and their scores, each zone's cards, and the state's fields."""
    fields, zones = vars(view.state), list(view.zones)
    rows = (len(zones) + 2) // 3
    top = 46 + rows * (ZONE_HEIGHT + 6)
    scene = Scene(600, max(200, top + FIELD_HEIGHT * len(fields) + 10), view.game.title)
    for seat, area in enumerate(scene.grid((10, 10, 580, 22), view.game.players)):
        scene.plate(area, seat, f"{view.scores[seat]:g}", active=seat == view.actor)
    playable = {move.card.face for move in view.candidates() if move.card}
    areas = scene.grid((10, 40, 580, rows * (ZONE_HEIGHT + 6) - 6), 3, rows) if rows else []
    for zone, (x, y, width, height) in zip(zones, areas, strict=False):
        cards = view.zones[zone]
        scene.box((x, y, width, height))
        scene.text(x + 8, y + 12, f"{zone} ({len(cards)})", 12, MUTED, anchor="start", fit=width)
        scene.watch(zone, (x, y, width, height), cards)
        places = scene.fan((x + 6, y + 24, width - 12, 54), len(cards), 40)
        for card, place in zip(cards, places, strict=True):
            with scene.group(pick=card.face if card.face in playable else None, tip=str(card)):
                scene.card(place, card.face, card.back)
    for row, (name, value) in enumerate(fields.items()):
        y = top + row * FIELD_HEIGHT
        text = str(sorted(value, key=str) if isinstance(value, set | frozenset) else value)
        scene.text(16, y + 8, f"{name}: {text[:120]}", 13, anchor="start", fit=568)
        scene.watch(f"field {name}", (10, y, 580, FIELD_HEIGHT - 3), text)
    return scene
