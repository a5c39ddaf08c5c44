"""The Boss's table: the row of cities, the seats, a hand, the police and the absent."""

from typing import cast

from explorer import Scene, SeenCard, View, seat_name
from explorer.drawing import BACK, CHALK, GLOW, INK, MAT, MUTED, PAPER, SEATS, Area
from explorer.games.boss import art
from explorer.games.boss.options import CHICAGO
from explorer.games.boss.pieces import Underworld, reward_of
from explorer.games.boss.rules import Boss


class _Board:
    def __init__(self, view: View[Underworld]) -> None:
        self.view, self.s, self.game = view, view.state, cast("Boss", view.game)
        self.scene = Scene(600, 380, "The Boss")
        self.colours = dict(zip(self.game.cities, art.CITY_COLOURS, strict=False))

    def card(self, area: Area, card: SeenCard) -> None:
        city, _, what = card.face.rpartition(" ") if card.face else (card.back, "", None)
        shown = city if city in self.colours else ""
        art.reward_card(self.scene, area, shown, what, self.colours.get(city, BACK))

    def city(self, area: Area, city: str) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, area
        with scene.group(pick=city, tip=f"{city}: click to place gangsters here"):
            scene.box(area, MAT)
            scene.box((x, y, width, 22), self.colours.get(city, INK))
            scene.text(x + width / 2, y + 11, city, 14, bold=True, fit=width - 4)
            place = (x + width / 2 - 21, y + 27, 42, 50)
            if city == CHICAGO:
                self.chicago(area)
            else:
                hidden = self.view.zones[city]
                if not hidden:
                    scene.slot(place)
                elif hidden[0].face is None:
                    scene.card(place, None, "", self.colours[city])
                    scene.text(x + width / 2, y + 52, "?", 26, bold=True)
                else:
                    self.card(place, hidden[0])
                    if not hidden[0].public:
                        scene.box(place, "#1c323455", CHALK, 4)
                scene.watch(f"reward {city}", place, (s.round, bool(hidden and hidden[0].public)))
                self.played((x + 3, y + 82, width - 6, 24), city)
            self.gangs((x + 3, y + 111, width - 6, 68), city)

    def chicago(self, area: Area) -> None:
        scene, (x, y, width, _) = self.scene, area
        cards = "+".join(map(str, self.game.chicago_cards(self.s)))
        scene.caption(x + width / 2, y + 36, "pays" if CHICAGO in self.s.settled else "now pays")
        scene.text(x + width / 2, y + 61, self.game.chicago_pays(self.s), 28, GLOW, bold=True)
        total = f"({cards})" if "+" in cards else cards
        share = f"{total}/{self.game.options.chicago_divisor}" if cards else ""
        scene.text(x + width / 2, y + 93, share, 12, MUTED, fit=width - 6)

    def played(self, area: Area, city: str) -> None:
        cards, count = self.view.zones[f"{city} played"], len(self.game.cities[city]) - 1
        width = min(22, (area[2] - 2 * (count - 1)) / count)
        for i, (x, y, w, h) in enumerate(self.scene.fan(area, count, width, 2)):
            if i >= len(cards):
                self.scene.slot((x, y, w, h))
                continue
            with self.scene.group(tip=f"Played: {cards[i].face}"):
                self.scene.box((x, y, w, h), PAPER, None, 3)
                art.reward(
                    self.scene, x + w / 2, y + h / 2, min(14, w - 2), reward_of(cards[i].face or "")
                )
            self.scene.watch(f"played {city} {i}", (x, y, w, h), cards[i])

    def gangs(self, area: Area, city: str) -> None:
        scene, s, (x, y, width, height) = self.scene, self.s, area
        present = [(seat, squad) for seat, squad in enumerate(s.gangs[city]) if squad.size]
        banned = [seat for seat, where in s.bans if where == city]
        taker = s.settled.get(city)
        rows = len(present) + bool(banned) + (city in s.settled)
        pitch = min(22, height / max(1, rows))
        for i, (seat, squad) in enumerate(sorted(present, key=lambda item: -item[1].size)):
            row = (x, y + i * pitch, width, pitch - 1)
            with scene.group(tip=f"{seat_name(seat)}: {squad:words}"):
                label = f"{seat_name(seat)[0]}{squad.size}"
                scene.box((x, row[1], 22, pitch - 1), SEATS[seat].colour, None, 4)
                scene.text(
                    x + 11, row[1] + pitch / 2, label, 12, SEATS[seat].ink, bold=True, fit=21
                )
                art.squad(scene, (x + 24, row[1], width - 24, pitch - 1), seat, *squad)
            scene.watch(f"gang {city} {seat}", row, squad.size)
        if banned:
            names = " ".join(seat_name(seat)[0] for seat in banned)
            middle = y + (len(present) + 0.5) * pitch
            scene.text(x + width / 2, middle, f"banned: {names}", 11, MUTED, fit=width)
        if city in s.settled:
            verdict = "nobody" if taker is None else f"→ {seat_name(taker)}"
            scene.text(x + width / 2, y + height - 7, verdict, 13, GLOW, bold=True, fit=width)
            scene.watch(f"settled {city}", (x, y + height - 16, width, 18), taker)

    def seat(self, area: Area, seat: int) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, area
        scene.plate(area, seat, f"${s.money[seat]}", active=seat == self.view.actor)
        scene.watch(f"money {seat}", (x, y, width, 22), s.money[seat])
        supply = s.supply[seat]
        with scene.group(tip=f"In supply: {supply:words}"):
            art.squad(scene, (x + 5, y + 26, width - 38, 20), seat, *supply)
            scene.text(
                x + width - 4, y + 37, f"{supply.big}+{supply.small}", 12, anchor="end", fit=32
            )
        hand = self.view.zones[f"hand {seat}"]
        size = min(34, (width - 8) / max(4, len(hand)) - 1)
        for card, place in zip(
            hand, scene.fan((x + 4, y + 51, width - 8, 36), len(hand), size, 1), strict=True
        ):
            with scene.group(tip=card.face or f"A face-down {card.back} card"):
                self.card(place, card)

    def hand(self, area: Area) -> None:
        view, (x, y, width, height) = self.view, area
        seat = view.featured_seat
        if seat is None or not view.faces_in(f"hand {seat}"):
            return
        cards = view.zones[f"hand {seat}"]
        self.scene.caption(x, y + 5, f"{seat_name(seat)}'s hand", "start")
        places = self.scene.fan(
            (x, y + 14, min(width, 66 * len(cards)), height - 14), len(cards), 62, 4
        )
        for card, place in zip(cards, places, strict=True):
            with self.scene.group(move=f"play {card.face}", tip=f"Play {card.face}"):
                self.card(place, card)

    def police(self, area: Area) -> None:
        scene, (x, y, width, height) = self.scene, area
        cards = [*self.view.zones["police shown"], *self.view.zones["police deck"]]
        scene.caption(x + width / 2, y + 5, "Police")
        places = scene.fan((x, y + 14, width, height - 32), len(cards), 24, 2)
        for i, (card, place) in enumerate(zip(cards, places, strict=True)):
            with scene.group(tip=f"Police card: {card.face or 'face down'}"):
                art.police_card(scene, place, card.face)
                if card.face and not card.public:
                    scene.box(place, "#1c323488", CHALK, 4)
            scene.watch(f"police {i}", place, card.public)
        if self.game.is_last_round(self.s):
            scene.text(x + width / 2, y + height - 7, "Last round", 13, GLOW, bold=True)

    def absent(self, area: Area) -> None:
        away = {
            place: [
                (a.seat, f"back after round {a.until}") for a in self.s.absent if a.where == place
            ]
            for place in ("prison", "hospital")
        }
        away["shot"] = [(seat, "gone for good") for seat in self.s.shot]
        for (place, inside), row in zip(away.items(), self.scene.grid(area, 1, 3, 3), strict=True):
            x, y, width, height = row
            self.scene.box(row)
            self.scene.caption(x + 4, y + height / 2, place.capitalize(), "start")
            spots = self.scene.fan((x + 52, y, width - 54, height), len(inside), 16, 0)
            for (seat, term), spot in zip(inside, spots, strict=True):
                with self.scene.group(tip=f"{seat_name(seat)}: {term}"):
                    art.gangster(self.scene, spot[0] + 8, y + height / 2, seat, 20)
                    initial = seat_name(seat)[0]
                    self.scene.text(
                        spot[0] + 8, y + height / 2 + 5.5, initial, 9, SEATS[seat].ink, bold=True
                    )
            self.scene.watch(place, row, len(inside))


def draw(view: View[Underworld]) -> Scene:
    board = _Board(view)
    row, grid = board.s.row, board.scene.grid
    for city, area in zip(row, grid((8, 8, 584, 182), len(row), gap=4) if row else [], strict=True):
        board.city(area, city)
    for seat, area in enumerate(grid((8, 196, 584, 92), view.game.players, gap=5)):
        board.seat(area, seat)
    board.hand((10, 295, 330, 78))
    board.police((346, 295, 130, 78))
    board.absent((482, 295, 110, 78))
    return board.scene
