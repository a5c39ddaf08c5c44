"""Kuhn poker's table: two hands, the stakes and the unseen card."""

from explorer import Scene, View
from explorer.games.kuhn.rules import Pot


def draw(view: View[Pot]) -> Scene:
    scene, s = Scene(title="Kuhn poker"), view.state
    for seat, x in enumerate((20, 400)):
        net = f"{s.net[seat]:+}" if view.outcome else ""
        scene.plate((x, 50, 180, 280), seat, net, active=seat == view.actor)
        for card in view.zones[f"hand {seat}"]:
            scene.card((x + 40, 90, 100, 140), card.face)
            scene.watch(f"hand {seat}", (x + 40, 90, 100, 140), card)
        for chip in range(s.stakes[seat]):
            scene.token(x + 90 + 44 * chip - 22 * (s.stakes[seat] - 1), 270, seat, 18, "1")
        scene.caption(x + 90, 310, "staked")
        scene.watch(f"stake {seat}", (x + 40, 246, 100, 48), s.stakes[seat])
    deck = view.zones["deck"]
    for card, place in zip(deck, scene.fan((230, 100, 140, 90), len(deck), 64), strict=True):
        scene.card(place, card.face)
    scene.caption(300, 205, "not dealt")
    scene.text(300, 270, f"Pot: {sum(s.stakes)}", 24, bold=True)
    return scene
