"""Battle Chase's table: a lane for each character, and the tickets."""

from typing import cast

from explorer import Scene, View
from explorer.drawing import CHALK, GLOW, INK, MUTED, PAPER, Area
from explorer.games.battle_chase.payouts import PAYS, PLACES, Holders, holders, paid
from explorer.games.battle_chase.rules import BattleChase, Race

COLOURS = ("#4f9ad6", "#8f7ad6", "#ee8468", "#d9a21b", "#4fb286", "#d67ab1", "#8a97a8", "#a9794c")
FISH = "M11 0C6-7-3-8-7-1.5L-13-6l2 6-2 6 6-4.5C-3 8 6 7 11 0zM-2-5l2-4 4 4z"
START, END = 128, 524  # of a lane's water


class _Board:
    def __init__(self, view: View[Race]) -> None:
        self.view, self.s, self.game = view, view.state, cast("BattleChase", view.game)
        self.scene = Scene(600, 380, "Battle Chase")
        self.colours = dict(zip(self.game.dice, COLOURS, strict=False))
        self.held: Holders = holders(self.s.squares) if self.s.rolled else ()

    def fish(self, x: float, y: float, scale: float, name: str) -> None:
        place, colour = f"translate({x:.1f} {y:.1f}) scale({scale:.2f})", self.colours[name]
        self.scene.shape(
            "path", d=FISH, transform=place, fill=colour, stroke=PAPER, stroke_width=0.7
        )
        self.scene.shape("circle", cx=6, cy=-1.3, r=1.1, transform=place, fill=INK)

    def across(self, square: float) -> float:
        return START + 16 + (END - START - 32) * square / self.game.options.goal

    def lane(self, area: Area, name: str) -> None:
        scene, s, (x, y, _, height) = self.scene, self.s, area
        die, goal, middle = self.game.dice[name], self.game.options.goal, y + height / 2
        faces, betting = " ".join(map(str, die)), len(s.tickets[-1]) < len(PLACES)
        tip = f"{name} rolls one of {faces}: {sum(die) / len(die):.2f} on average"
        with scene.group(move=f"pick {name}" if betting else None, tip=tip):
            scene.box(area)
            scene.box((x, y, 5, height), self.colours[name], None, 2)
            scene.text(x + 10, middle - 6, name, 13, anchor="start", bold=True, fit=80)
            scene.text(x + 10, middle + 7, faces, 11, MUTED, anchor="start", fit=80)
            scene.box((START, y + 2, END - START, height - 4), "#1b4a63", None, 4)
            dots = "".join(f"M{self.across(n):.1f} {middle:.1f}h.1" for n in range(goal))
            scene.shape("path", d=dots, stroke="#6fa3bd", stroke_width=3, stroke_linecap="round")
            here = self.across(s.squares[name])
            wake = f"M{self.across(0):.1f} {middle:.1f}H{here:.1f}"
            scene.shape("path", d=wake, stroke=self.colours[name], stroke_width=4, opacity=0.6)
            flag = f"M{self.across(goal):.1f} {y + 2:.1f}v{height - 4:.1f}"
            scene.shape("path", d=flag, stroke=CHALK, stroke_width=5, stroke_dasharray=4)
            self.fish(here, middle, min(1.4, height / 20), name)
        if name in s.rolled:
            scene.box((102, middle - 10, 20, 20), PAPER, INK, 4)
            scene.text(112, middle, s.rolled[name], 14, INK, bold=True, fit=18)
        own = [place for place, names in zip(PLACES, self.held, strict=False) if name in names]
        label = f"{own[0]}–{own[-1]}" if len(own) > 1 else "".join(own)
        scene.text(558, middle, label, 14, GLOW if self.view.outcome else MUTED, bold=True, fit=62)
        rolls = s.round - (0 < s.next <= list(self.game.dice).index(name))
        scene.watch(f"lane {name}", area, rolls)

    def ticket(self, area: Area, seat: int) -> None:
        scene, view, (x, y, width, height) = self.scene, self.view, area
        ticket, over = self.s.tickets[seat], view.outcome is not None
        parts, narrow = paid(ticket, self.held), width < 110
        unit = "" if narrow else " DP" if over or width < 170 else " DP so far"
        detail = f"{sum(parts)}{unit}" if parts else ""
        scene.plate(area, seat, detail, active=seat == view.actor)
        for i, row in enumerate(scene.grid((x + 4, y + 26, width - 8, height - 30), 1, 4, 2)):
            left, middle = row[0] + (4 if narrow else 32), row[1] + row[3] / 2
            right = bool(parts and parts[i])
            if i < len(ticket):
                scene.box(row, GLOW if right and over else PAPER, None, 3)
                if not narrow:
                    self.fish(left + 9, middle, 0.8, ticket[i])
                    left += 24
                room = row[0] + row[2] - left - 20
                scene.text(left, middle, ticket[i], 13, INK, anchor="start", bold=right, fit=room)
                dp = f"+{PAYS[i]}" if right else ""
                scene.text(row[0] + row[2] - 3, middle, dp, 12, INK, anchor="end", bold=True)
            else:
                scene.slot(row)
            if not narrow or i >= len(ticket):
                ink = "#6b5a22" if i < len(ticket) else MUTED
                scene.text(row[0] + 4, middle, PLACES[i], 11, ink, anchor="start")
            scene.watch(f"ticket {seat} {i}", row, i < len(ticket))


def draw(view: View[Race]) -> Scene:
    board = _Board(view)
    scene, goal = board.scene, board.game.options.goal
    for square in range(0, goal - goal // 12, 5 if goal > 8 else 1):
        scene.caption(board.across(square), 13, square)
    scene.caption(board.across(goal), 13, f"goal {goal}")
    scene.caption(18, 13, "Character and die", "start")
    lanes = scene.grid((8, 23, 584, 220), 1, len(board.game.dice), 3)
    for name, area in zip(board.game.dice, lanes, strict=True):
        board.lane(area, name)
    for seat, area in enumerate(scene.grid((8, 251, 584, 121), view.game.players, gap=5)):
        board.ticket(area, seat)
    return scene
