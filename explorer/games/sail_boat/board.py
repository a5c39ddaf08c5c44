"""Sail Boat's table: the stocks, two islands facing each other, the row of cards and a hand."""

from collections import Counter
from typing import cast

from explorer import Move, Scene, SeenCard, View, counted, seat_name
from explorer.drawing import CHALK, FELT, GLOW, INK, MAT, MUTED, SEATS, Area
from explorer.games.sail_boat import art
from explorer.games.sail_boat.pieces import CITY, DOCK, PLACES, STOCKS, Lot, Pile, Sea
from explorer.games.sail_boat.rules import SailBoat
from explorer.games.sail_boat.strait import Strait

ISLANDS = ((4, 39, 216, 290), (412, 39, 216, 290))
LABEL_WIDTHS = dict(zip(PLACES, (64, 26, 32), strict=True))


class _Board:
    def __init__(self, view: View[Sea]) -> None:
        self.view, self.s, self.game = view, view.state, cast("SailBoat", view.game)
        self.scene = Scene(632, 396, "Sail Boat")
        self.offered = view.candidates() if view.seat_to_move is not None else []

    def offers(self, kind: str, *parts: object) -> Move | None:
        """The candidate of that kind which starts with these parts, if any."""
        alike = (m for m in self.offered if m.kind == kind and m.parts[: len(parts)] == parts)
        return next(alike, None)

    def stocks(self) -> None:
        scene, x = self.scene, 5.0
        for kind, count in self.s.stock.items():
            width = max(58, len(kind) * 7.2)
            area = (x + width / 2 - 23, 18, 46, 17)
            move = self.offers("take", kind, CITY)
            tip = f"In stock: {Lot({kind: count})}"
            if move:
                tip += ". Click to take one to the city"
            with scene.group(move=move, tip=tip):
                scene.text(x + width / 2, 9, kind, 11, MUTED if count else GLOW)
                if count:
                    art.crate(scene, area, kind, count)
                else:
                    scene.slot(area)
                    scene.text(x + width / 2, 26.5, "empty", 11, GLOW, bold=True)
            scene.watch(f"stock {kind}", area, count)
            x += width + 2

    # A player's land

    def seat(self, area: Area, seat: int) -> None:
        x, _, width, height = area
        self.scene.box(area, MAT, CHALK if seat == self.view.actor else None)
        head, *rows = self.scene.grid(area, 1, 5, 0)
        self.name(head, seat)
        pad = min(4, max(0.5, (height / 5 - 16) / 3))
        cards, *places = ((x + 4, top + pad, width - 7, tall - 2 * pad) for _, top, _, tall in rows)
        self.makes(cards, seat)
        for place, row in zip(PLACES, places, strict=True):
            self.place(row, seat, place)

    def name(self, area: Area, seat: int) -> None:
        scene, s, style, (x, y, width, height) = self.scene, self.s, SEATS[seat], area
        size, middle = min(15, height - 2), y + height / 2
        visit = self.offers("visit", seat)
        with scene.group(move=visit, tip=visit and f"Sail to {style.name}"):
            scene.box(area, style.colour)
            name = f"▶ {style.name}" if seat == self.view.actor else style.name
            scene.text(x + 6, middle, name, size, style.ink, anchor="start", bold=True, fit=70)
            resets = f"reset ×{s.resets[seat]}, " if s.resets[seat] else ""
            points = resets + (str(s.points[seat]) if resets else counted(s.points[seat], "point"))
            scene.text(
                x + width - 5, middle, points, size, style.ink, anchor="end", bold=True, fit=88
            )
        scene.watch(f"score {seat}", area, (s.points[seat], s.resets[seat]))
        tall = min(17, height - 2)
        self.backs((x + 79, middle - tall / 2, 41, tall), seat)

    def backs(self, area: Area, seat: int) -> None:
        """How many cards of each back a seat holds."""
        scene, (x, y, _, height) = self.scene, area
        hand, middle = self.view.zones[f"hand {seat}"], y + height / 2
        backs = sorted(Counter(card.back for card in hand).items())
        with scene.group(tip=f"In hand: {', '.join(map(art.told, hand)) or 'nothing'}"):
            for i, (back, count) in enumerate(backs):
                scene.box((x + 14 * i, y, 13, height), art.BACKS[back], "#ffffffaa", 2)
                ink = INK if back == "white" else CHALK
                scene.text(x + 14 * i + 6.5, middle, count, 11, ink, bold=True, fit=12)
        scene.watch(f"hand {seat}", area, backs)

    def made(self, seat: int) -> list[str]:
        in_play = self.view.zones[f"production {seat}"]
        return [self.game.kind_made(seat, card.face or "") for card in in_play]

    def makes(self, area: Area, seat: int) -> None:
        scene, (x, y, width, height) = self.scene, area
        scene.text(x, y + height / 2, "makes", 11, MUTED, anchor="start")
        kinds = {kind: f"{n}×" if n > 1 else "" for kind, n in Counter(self.made(seat)).items()}
        for kind, spot, words in art.crate_row((x + 39, y, width - 39, height), kinds):
            with scene.group(tip=f"{seat_name(seat)} makes {kind} goods"):
                art.crate(scene, spot, kind, words)
        scene.watch(f"makes {seat}", area, self.made(seat))

    def place(self, area: Area, seat: int, place: str) -> None:
        scene, goods, (x, y, width, height) = self.scene, self.s.goods[seat][place], area
        guards = self.view.zones[f"dock {seat}"] if place == DOCK else ()
        mine = seat == self.view.actor
        taking = mine and self.offers("take")
        with scene.group(pick=place if taking else None, tip=f"{place}: {Lot(goods)}"):
            scene.box((x - 2, y, width + 3, height), art.WATER if place == DOCK else FELT, None, 3)
            scene.text(x, y + height / 2, place, 11, GLOW if taking else MUTED, anchor="start")
        indent, room = LABEL_WIDTHS[place], min(24 * len(guards), 72)
        kinds = {kind: goods[kind] for kind in STOCKS if kind in goods}
        shelf = (x + indent, y, width - indent - room, height)
        for kind, spot, words in art.crate_row(shelf, kinds, self.made(seat)):
            move, pick = self.click_on(seat, Pile(kind, place))
            foreign = self.game.is_fleeting(self.s, seat, kind)
            tip = f"{Lot({kind: goods[kind]})}" + (", imported" if foreign else "")
            with scene.group(move=move, pick=pick, tip=tip):
                art.crate(scene, spot, kind, words)
                if foreign:
                    art.import_mark(scene, spot)
        spots = scene.fan((x + width - room, y, room, height), len(guards), 22, 2)
        for at, (card, spot) in enumerate(zip(guards, spots, strict=True)):
            move = (self.offers("use", at) or self.offers("recall", at)) if mine else None
            with scene.group(move=move, tip=f"Dock card {at + 1}: {art.told(card)}"):
                art.card(scene, spot, card)
        scene.watch(f"{place} {seat}", (x - 2, y, width + 3, height), (goods, len(guards)))

    def click_on(self, seat: int, pile: Pile) -> tuple[Move | None, str | None]:
        """What a click on a pile does now: a move to try, or a part to list the moves of."""
        trip, kind = self.s.voyage, pile.kind
        if trip and trip.stances:
            victim = self.view.actor in trip.stances and len(trip.dice) == 2
            if victim and seat == trip.other(trip.result[0]):
                seize = self.offers("seize", kind) if pile.place == DOCK else None
                return seize or self.offers("plunder", pile), None
        elif seat == self.view.actor:
            if self.offers("shift", pile):
                return None, str(pile)
            if pile.place == DOCK and self.offers("shelter", kind):
                return None, kind
            if pile.place == CITY:
                return self.offers("remove", kind) or self.offers("pay", kind), None
        return None, None

    # The cards

    def row(self, area: Area) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, area
        cards, deck = self.view.zones["row"], len(self.view.zones["deck"])
        scene.text(x, y + 5, "Cards to explore", 11, MUTED, anchor="start")
        scene.text(x + width, y + 5, "Deck", 11, MUTED, anchor="end")
        with scene.group(tip=f"Discards: {', '.join(map(str, self.view.zones['discards'])) or 0}"):
            scene.text(
                x + width - 40,
                y + 5,
                f"{len(self.view.zones['discards'])} discarded",
                11,
                MUTED,
                anchor="end",
            )
        scene.pile((x + width - 30, y + 12, 26, 28), deck, "", art.BACKS["black"])
        crowds = [
            [seat for seat, at in enumerate(s.pawns) if at == i] for i in range(len(cards) + 1)
        ]
        # Cards share the room that is left once each crowd of pawns has what it needs.
        extra = [max(0, 15 * len(crowd) - 15) for crowd in crowds]
        pitch = min(31, (width - 38 - sum(extra)) / max(1, len(cards) + bool(crowds[-1])))
        for at, crowd in enumerate(crowds):
            room = pitch + extra[at] if crowd or at < len(cards) else 0
            if at < len(cards):
                wide = min(28, pitch - 1)
                self.row_card((x + (room - wide) / 2, y + 12, wide, 30), at, cards[at])
            spots = scene.fan((x, y, max(room, 18), 0), len(crowd), 18, -3)
            for seat, spot in zip(crowd, spots, strict=True):
                with scene.group(tip=f"{seat_name(seat)}'s pawn"):
                    scene.token(spot[0] + 9, y + 51, seat, 8.8)
            x += room
        scene.watch("row", (area[0], y + 11, x - area[0], 50), (s.pawns, len(cards)))

    def row_card(self, area: Area, at: int, card: SeenCard) -> None:
        underfoot = self.offered and self.s.pawns[self.view.actor or 0] == at
        explore = self.offers("explore") or self.offers("explore on")
        move = explore if underfoot else self.offers("acquire", at + 1)
        tip = f"Row card {at + 1}: {art.told(card)}" + (f". Click to {move}" if move else "")
        with self.scene.group(move=move, tip=tip):
            if card.face:
                art.card(self.scene, area, card)
            else:
                x, y, width, height = area
                self.scene.box(area, art.BACKS["black"], "#ffffffaa", 3)
                self.scene.text(x + width / 2, y + height / 2, at + 1, 11, MUTED)

    def hand(self, area: Area) -> None:
        view, (x, y, width, height) = self.view, area
        seat = view.featured_seat
        if seat is None or not view.faces_in(f"hand {seat}"):
            return
        cards = view.zones[f"hand {seat}"]
        self.scene.text(x, y + 5, f"{seat_name(seat)}'s hand", 11, MUTED, anchor="start")
        wide = max(24, min(66, width / len(cards) - 2))
        strip = (x, y + 13, min(width, (wide + 2) * len(cards) - 2), height - 13)
        for card, spot in zip(cards, self.scene.fan(strip, len(cards), wide, 2), strict=True):
            playable = any(str(move.card) == card.face for move in self.offered)
            with self.scene.group(pick=card.face if playable else None, tip=art.told(card)):
                art.card(self.scene, spot, card)


def draw(view: View[Sea]) -> Scene:
    board = _Board(view)
    board.stocks()
    Strait(board.scene, view).draw()
    for island, seats in zip(ISLANDS, board.game.contests, strict=True):
        for seat, area in zip(seats, board.scene.grid(island, 1, len(seats), 3), strict=True):
            board.seat(area, seat)
    board.row((6, 333, 398, 60))
    board.hand((414, 333, 212, 59))
    return board.scene
