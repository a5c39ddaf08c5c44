"""Unit Duel's table: the two sides, the battlefield, the battles fought and the orders."""

from typing import cast

from explorer import Scene, View, seat_name
from explorer.drawing import GLOW, INK, MUTED, PAPER, SEATS, Area
from explorer.games.unit_duel import art
from explorer.games.unit_duel.armies import GROUNDS, ORDERS, Campaign, Order
from explorer.games.unit_duel.rules import SIDES, UnitDuel

FIELD = (8, 66, 584, 164)


class _Board:
    def __init__(self, view: View[Campaign]) -> None:
        self.view, self.s, self.game = view, view.state, cast("UnitDuel", view.game)
        self.scene = Scene(600, 380, "Unit Duel")

    def side(self, area: Area, seat: int) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, area
        scene.plate(area, seat, f"{s.gold[seat]:,} gold", active=seat == self.view.actor)
        left = s.strength[seat] / self.game.options.strength
        scene.caption(x + 7, y + 37, "strength", "start")
        scene.track((x + 66, y + 29, width - 131, 16), [(left, SEATS[seat].colour)])
        scene.text(
            x + width - 8, y + 37, f"{s.strength[seat]:,}", 17, anchor="end", bold=True, fit=54
        )
        scene.watch(f"strength {seat}", area, s.strength[seat])

    def order_card(self, area: Area, order: Order) -> None:
        scene, (x, y, width, height) = self.scene, area
        scene.box(area, PAPER, "#00000066", 4)
        if order.companies:
            for place in scene.fan((x + 4, y, width - 8, height), order.companies, 24, 0):
                art.soldier(scene, place[0] + 12, y + height * 0.3, 27, order.unit, INK)
        scene.text(x + width / 2, y + height - 24, order, 13, INK, bold=True, fit=width - 4)
        scene.text(
            x + width / 2, y + height - 10, f"{order.price:,} gold", 11, "#6b5a22", fit=width - 4
        )

    def army(self, seat: int, order: Order, taken: int) -> None:
        scene, facing = self.scene, 1 - 2 * seat
        rows = 1 if order.heads <= 4 else 2 if order.heads <= 8 else 3
        for i in range(order.heads):
            column, row = divmod(i, rows)
            x = 300 - facing * (52 + column * (46 if rows < 3 else 36) + row * 10)
            y = 180 + (row - (rows - 1) / 2) * 24
            art.soldier(scene, x, y, 50 - 4 * rows, order.unit, SEATS[seat].colour, bool(seat))
        scene.box((300 - facing * 150 - 92, 101, 184, 26), "#1c3234cc", None, 13)
        scene.text(300 - facing * 150, 114, f"{order}: loses {taken}", 15, bold=True, fit=170)

    def sealed(self, seat: int) -> None:
        scene, area = self.scene, (108 + 300 * seat, 134, 84, 76)
        cards = self.view.zones[f"sealed {seat}"]
        if not cards:
            scene.box(area, "#00000022", "#ffffff77", 4)
            scene.text(area[0] + 42, 172, "no order yet", 12)
        elif cards[0].face:
            self.order_card(area, ORDERS[cards[0].face])
        else:
            scene.box(area, "#e6d9b8", "#00000066", 4)
            scene.shape("path", d=f"M{area[0]} 136l42 38 42-38", fill="none", stroke="#9c8d66")
            scene.token(area[0] + 42, 174, seat, 13)
        scene.watch(f"sealed {seat}", area, len(cards))

    def field(self) -> None:
        scene, s, options = self.scene, self.s, self.game.options
        art.landscape(scene, FIELD, s.ground, s.hour)
        notes = (
            [f"{s.ground.capitalize()}: {GROUNDS[s.ground]} +{options.terrain}%"]
            if s.ground
            else []
        )
        if s.hour == "night":
            notes.append(f"Night: archers −{options.night}%")
        words = "  ·  ".join([f"Model: {options.model}", *notes])
        scene.box(
            (300 - len(words) * 3.6 - 10, 72, len(words) * 7.2 + 20, 22), "#1c3234cc", None, 11
        )
        scene.text(300, 83, words, 13, GLOW)
        for seat in SIDES:
            if s.fought and len(s.fought) == s.number:
                self.army(seat, s.fought[-1].orders[seat], s.fought[-1].damage[1 - seat])
            else:
                self.sealed(seat)

    def battles(self, area: Area) -> None:
        scene, count = self.scene, self.game.options.battles
        for number, cell in enumerate(scene.grid(area, max(count, 4), gap=4)[:count]):
            x, y, width, height = cell
            if number >= len(self.s.fought):
                scene.slot(cell)
                scene.text(x + width / 2, y + height / 2, number + 1, 15, MUTED)
                continue
            battle = self.s.fought[number]
            blows = zip(battle.orders, battle.damage, strict=True)
            told = (f"{seat_name(i)} bought {o} and dealt {n}." for i, (o, n) in enumerate(blows))
            with scene.group(tip=f"Battle {number + 1}. {' '.join(told)}"):
                scene.box(cell)
                for seat, order in enumerate(battle.orders):
                    middle = x + width * (0.27 + 0.46 * seat)
                    if order.companies:
                        size, colour = min(26, width * 0.45), SEATS[seat].colour
                        art.soldier(scene, middle, y + 18, size, order.unit, colour, bool(seat))
                    scene.text(middle, y + 40, battle.damage[seat], 12, fit=width * 0.38)

    def hand(self, area: Area) -> None:
        scene, view = self.scene, self.view
        moves, legal = self.game.orders, view.legal()
        asked = view.seat_to_move is not None and bool(legal)
        for move, place in zip(moves, scene.grid(area, len(moves), gap=5), strict=True):
            with scene.group(move=move if asked else None, tip=f"An order for {move.card}"):
                self.order_card(place, ORDERS[move.parts[0].face])
                if move not in legal:
                    scene.box(place, "#1c3234aa", None, 4)


def draw(view: View[Campaign]) -> Scene:
    board = _Board(view)
    for seat, area in enumerate(board.scene.grid((8, 8, 584, 52), 2)):
        board.side(area, seat)
    board.field()
    board.battles((8, 236, 584, 50))
    board.hand((8, 294, 584, 78))
    return board.scene
