"""Mill Town's table: a street for each seat, whose buildings grow with its trades."""

from math import sqrt
from typing import cast

from explorer import Scene, View
from explorer.drawing import CHALK, FELT, GLOW, INK, LINE, MUTED, SEATS, Area
from explorer.games.mill_town.rules import TRADES, MillTown, Town

WALLS = {"flour": "#ead9ab", "cloth": "#b9a3d6", "iron": "#c98a6b"}
# Each roof as (across, up) points, in shares of the building's width.
ROOFS = {
    "flour": ((0, 0), (0.5, 0.34), (1, 0)),
    "cloth": ((0, 0), (0, 0.24), (0.33, 0), (0.33, 0.24), (0.66, 0), (0.66, 0.24), (1, 0)),
    "iron": ((0, 0), (0.1, 0.12), (0.66, 0.12), (0.68, 0.4), (0.84, 0.4), (0.86, 0.12), (1, 0)),
}


def _building(scene: Scene, lot: Area, trade: str, size: float) -> None:
    """A mill standing on the bottom of its lot, `size` of the way to the tallest."""
    x, y, width, height = lot
    ground, walls = y + height, 12 + (height - 12 - 0.4 * width) * size
    if not size:
        scene.box((x, ground - 12, width, 12), "none", LINE, 2)
        return
    top = ground - walls
    roof = " ".join(f"{x + a * width:.1f},{top - up * width:.1f}" for a, up in ROOFS[trade])
    scene.shape("polygon", points=roof, fill=WALLS[trade], opacity=0.7)
    scene.box((x, top, width, walls), WALLS[trade], None, 0)
    for floor in range(int(walls // 12)):
        for across in (0.18, 0.44, 0.7):
            window = (x + across * width, ground - 10 - 12 * floor, width * 0.13, 6)
            scene.box(window, FELT, None, 1)


def _street(scene: Scene, view: View[Town], seat: int, area: Area) -> None:
    s, game, (x, y, width, height) = view.state, cast("MillTown", view.game), area
    scene.plate(area, seat, f"{view.scores[seat]:,}", active=seat == view.actor)
    tallest = max(40, *(n for mills in s.mills for n in mills))
    lots = scene.grid((x + 6, y + 28, width - 12, height - 92), 3, gap=2)
    for trade, count, lot in zip(TRADES, s.mills[seat], lots, strict=True):
        move = f"build {trade}" if seat == view.actor else None
        tip = f"{count:,} {trade} mills take {game.scale(count):,.1f} a round"
        middle, ground, wide = lot[0] + lot[2] / 2, lot[1] + lot[3] - 36, min(lot[2] - 6, 54)
        with scene.group(move=move, tip=f"{tip}: click to build" if move else tip):
            scene.box(lot, "#1c323466", None, 4)
            plot = (middle - wide / 2, lot[1] + 4, wide, ground - lot[1] - 4)
            _building(scene, plot, trade, sqrt(count / tallest))
            scene.text(middle, ground + 12, f"{count:,}", 15, bold=True, fit=lot[2] - 2)
            scene.caption(middle, ground + 27, trade)
        scene.watch(f"{trade} {seat}", lot, count)
    base = y + height - 58
    scene.shape("circle", cx=x + 19, cy=base + 13, r=10, fill=GLOW, stroke="#b8912a")
    scene.shape("circle", cx=x + 19, cy=base + 13, r=6, fill="none", stroke=INK, opacity=0.3)
    coins = f"{s.coins[seat]:,}"
    scene.text(x + 35, base + 13, coins, 19, GLOW, anchor="start", bold=True, fit=width - 78)
    usual = f"takes about {game.takings(s.mills[seat]):,.0f}"
    scene.text(x + 9, base + 42, usual, 12, MUTED, anchor="start", fit=width - 54)
    if s.dice[seat]:
        scene.die(x + width - 38, base, 28, s.dice[seat])
    if s.round > 1:
        scene.text(x + width - 24, base + 42, f"+{s.earned[seat]:,}", 13, CHALK, bold=True, fit=42)


def draw(view: View[Town]) -> Scene:
    scene, options = Scene(title="Mill Town"), cast("MillTown", view.game).options
    for seat, area in enumerate(scene.grid((8, 8, 584, 306), options.players)):
        _street(scene, view, seat, area)
    scene.caption(
        10, 330, f"Round {view.state.round} of {options.rounds}: shares of wealth", "start"
    )
    dials = f"scale {options.scale:+}%  ·  scope {options.scope:+}  ·  luck ±{options.luck}%"
    scene.caption(590, 330, dials, "end")
    total, left = sum(view.scores), 8.0
    shares = [score / total if total else 1 / options.players for score in view.scores]
    scene.track((8, 342, 584, 28), [(share, SEATS[i].colour) for i, share in enumerate(shares)])
    for seat, share in enumerate(shares):
        if share > 0.08:
            label = f"{SEATS[seat].name[0]} {share:.0%}"
            scene.text(left + 292 * share, 356, label, 13, SEATS[seat].ink, bold=True)
        left += 584 * share
    return scene
