"""The Soul Tokens table: characters by rounds, with the seats, a hand and the deck below."""

from typing import cast

from explorer import Scene, SeenCard, View, counted, listed, seat_name
from explorer.drawing import BACK, CHALK, FELT, GLOW, INK, LINE, MAT, MUTED, PAPER, SEATS, Area
from explorer.games.soul_tokens.pieces import RELIC, Arena, name_of, strength
from explorer.games.soul_tokens.rules import SoulTokens

COLOURS = ("#3f5c8c", "#735f1f", "#2f6f68", "#8a5a2b", "#7a4b78", "#2f6285", "#5d6b2f", "#883f4a")
RELIC_COLOUR, DEAD, DEAD_PAPER, ALARM = "#1d1d1f", "#4a5557", "#a9b1ae", "#b3261e"
# Where the first two letters would not tell characters apart.
SHORT = {"Jonathan": "Jn", "Dio Brando": "DB", "Joseph": "Js", "Jotaro": "Jt", "Josuke": "Jk"}


class _Board:
    def __init__(self, view: View[Arena]) -> None:
        self.view, self.s, self.game = view, view.state, cast("SoulTokens", view.game)
        self.scene = Scene(600, 380, "Soul Tokens")
        self.legal = view.legal() if view.seat_to_move is not None else []
        self.colours = {**dict(zip(self.game.cast, COLOURS, strict=False)), RELIC: RELIC_COLOUR}
        self.colours |= dict.fromkeys(self.s.out, DEAD)

    # The grid

    def character(self, area: Area, name: str) -> None:
        scene, (x, y, width, height) = self.scene, area
        ability, dead = self.game.ability_of(name), name in self.s.out
        seat = None if dead else self.game.controller(self.s, name)
        tip = f"{name}. Ability: {ability or 'none in this game'}."
        if dead:
            tip = f"{self.game.gone(self.s, name)} {tip}"
        elif seat is not None:
            tip += f" {seat_name(seat)} controls him."
        with scene.group(pick=name, tip=tip):
            scene.box(area, self.colours[name])
            ink = MUTED if dead else CHALK
            scene.text(x + width / 2, y + 10, name, 11 if len(name) > 9 else 13, ink)
            power = f"{ability.label}{'*' if ability.house else ''}" if ability else ""
            label = "✕ out" if dead else power
            shift = 0 if seat is None else 7
            scene.text(x + width / 2 + shift, y + 26, label, 11, ink)
            if seat is not None:
                self.disc(x + 9, y + height - 9, seat, 7, "")
        scene.watch(f"character {name}", area, (dead, seat))

    def slot(self, area: Area, name: str, row: int) -> None:
        scene, s, (x, y, width, height) = self.scene, self.s, area
        last = s.out.index(name) + 1 if name in s.out else self.game.options.eliminations
        if row > last:
            return
        pile, seat = s.pile(name, row), s.bets.get((name, row))
        now = row == s.round and name in s.alive and self.view.outcome is None
        scene.box(area, MAT if row <= s.round else "none", CHALK + "66" if now else LINE + "66", 4)
        left = x + width / 2 - 28
        if pile:
            faces = listed(pile[::-1], "over") if len(pile) < 3 else ", ".join(map(str, pile[::-1]))
            with scene.group(pick=name if now else pile[-1].face, tip=f"Round {row}: {faces}"):
                for depth in range(min(len(pile), 3) - 1, -1, -1):
                    place = (left + 2.5 * depth, y + 3, 26, height - 6)
                    self.laid(place, pile[-1 - depth].face, now, name in s.out and row == last)
        centre = (x + width / 2 + 18, y + height / 2)
        value = self.game.bet_value[row]
        if seat is not None:
            lost = ", lost" if name in s.out else ""
            with scene.group(tip=f"{seat_name(seat)}'s token on {name}: {value}{lost}"):
                self.token(*centre, seat, value, name in s.out)
        elif now:
            with scene.group(move=f"bet {name}", tip=f"Bet on {name}, for {value}"):
                ring = {"fill": FELT, "stroke": MUTED, "stroke_dasharray": "3 2"}
                scene.shape("circle", cx=centre[0], cy=centre[1], r=11, **ring)
                scene.text(*centre, "+", 14, MUTED)
        if pile or seat is not None:
            scene.watch(f"slot {name} {row}", area, (pile, seat))

    def laid(self, area: Area, face: str, now: bool, fatal: bool) -> None:
        """A card in the grid. Those of past rows are dimmed, and one that lost a round is red."""
        x, y, width, height = area
        relic = name_of(face) == RELIC
        fill = ALARM if fatal else RELIC_COLOUR if relic else PAPER if now else DEAD_PAPER
        self.scene.box(area, fill, PAPER if relic or fatal else FELT, 3)
        text, ink = f"{'◆' if relic else ''}{strength(face)}", CHALK if relic or fatal else INK
        self.scene.text(
            x + width / 2, y + height / 2, text, (0, 17, 14, 11)[len(text)], ink, bold=True
        )

    def disc(self, x: float, y: float, seat: int, radius: float, value: object) -> None:
        """A token with its owner's initial and its value, in type that stays readable."""
        style = SEATS[seat]
        self.scene.shape("circle", cx=x, cy=y, r=radius, fill=style.colour, stroke=PAPER)
        self.scene.text(x, y, f"{style.name[0]}{value}", max(11, radius), style.ink, bold=True)

    def token(self, x: float, y: float, seat: int, value: int, lost: bool) -> None:
        self.disc(x, y, seat, 12, value if value < 10 else "")
        if lost:
            self.scene.shape("circle", cx=x, cy=y, r=12.5, fill=FELT, opacity=0.55)
            self.scene.shape("path", d=f"M{x - 10} {y + 10}l20-20", stroke=CHALK, stroke_width=1.5)

    def grid(self) -> None:
        scene, names, rounds = self.scene, self.game.cast, self.game.options.eliminations
        for name, area in zip(names, scene.grid((38, 6, 556, 35), len(names), gap=2), strict=True):
            self.character(area, name)
        scene.text(21, 33, "round", 11, MUTED)
        for row in range(1, rounds + 1):
            y, now = 44 + 34 * (row - 1), row == self.s.round
            with scene.group(tip=f"A token of round {row} is worth {self.game.bet_value[row]}"):
                scene.text(20, y + 9, row, 15, GLOW if now else MUTED, bold=now)
                scene.text(20, y + 24, f"{self.game.bet_value[row]} pt", 11, GLOW if now else MUTED)
            cells = scene.grid((38, y, 556, 32), len(names), gap=2)
            for name, area in zip(names, cells, strict=True):
                self.slot(area, name, row)
        if self.game.suits[RELIC]:
            scene.text(38, 220, "◆ Relic", 11, MUTED, anchor="start")
        if any((ability := self.game.ability_of(name)) and ability.house for name in names):
            scene.text(
                594, 220, "* house rule: point at a name to read it", 11, MUTED, anchor="end"
            )

    # The players

    def chip(self, area: Area, card: SeenCard, seat: int) -> None:
        """A small card, for a seat's mat."""
        x, y, width, height = area
        with self.scene.group(tip=card.face or "A face-down card"):
            if card.face is None:
                self.scene.box(area, BACK, PAPER + "88", 3)
                return
            name = name_of(card.face)
            short = f"{SHORT.get(name, name[:2])}{strength(card.face)}"
            if seat == self.view.featured_seat:  # its cards are named in full just below
                short = str(strength(card.face))
            full = card.face.replace("Brando", "B.")
            self.scene.box(area, self.colours[name], None, 3)
            self.scene.text(x + width / 2, y + height / 2, full if width > 66 else short, 11)

    def seat(self, area: Area, seat: int) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, area
        score = self.view.scores[seat]
        points = counted(score, "point") if width > 130 else str(score)
        scene.plate(area, seat, points, active=seat == self.view.actor)
        scene.watch(f"score {seat}", (x, y, width, 22), score)
        with scene.group(tip=f"{counted(s.spare[seat], 'token')} to place"):
            scene.token(x + 11, y + 34, seat, 9)
            scene.text(x + 21, y + 34, f"×{s.spare[seat]}", 11, anchor="start")
        for card in self.view.zones[f"secret {seat}"]:
            room = min(width - 44, 190)
            self.secret((x + width - room - 3, y + 25, room, 18), seat, card)
        hand = list(self.view.zones["shown"] if s.showing == seat else ())
        hand += self.view.zones[f"hand {seat}"]
        for card, place in zip(
            hand, scene.grid((x + 2, y + 46, width - 4, 29), 4, 2, 1), strict=False
        ):
            self.chip(place, card, seat)

    def secret(self, area: Area, seat: int, card: SeenCard) -> None:
        scene, (x, y, width, height) = self.scene, area
        name, value = name_of(card.face) if card.face else "", self.game.options.secret_value
        side = "turned up" if card.public else "face down"
        tip = f"{seat_name(seat)}'s secret bet, worth {value}, {side}{name and f': {card.face}'}"
        with scene.group(move="reveal" if seat == self.view.actor else None, tip=tip):
            scene.box(area, self.colours[name] if card.public else BACK, PAPER, 3)
            words = f"{'revealed' if card.public else 'secret'}: {name or '?'}"
            if width > 150:
                words += f" ({value} pt)"
            elif len(words) * 6 > width:
                words = name if card.public else f"({name})"
            scene.text(x + width / 2, y + height / 2, words, 11, fit=width - 4)
        scene.watch(f"secret {seat}", area, card.public)

    def hand(self, area: Area) -> None:
        view, scene = self.view, self.scene
        seat = view.featured_seat
        faces = [] if seat is None else view.faces_in(f"hand {seat}")
        for face, (x, y, width, height) in zip(faces, scene.grid(area, 8, gap=2), strict=False):
            name = name_of(face)
            moves = [move for move in self.legal if str(move.card) == face]
            only = moves[0] if len(moves) == 1 else None
            tip = only[0].upper() + only[1:] if only else face
            with scene.group(move=only, pick=None if only else face, tip=tip):
                scene.box(
                    (x, y, width, height), DEAD_PAPER if name in self.s.out else PAPER, None, 4
                )
                scene.box((x, y, width, 18), self.colours[name], PAPER + "88", 4)
                scene.text(x + width / 2, y + 9, name, 11)
                dead = name in self.s.out
                scene.text(x + width / 2, y + 40 - 5 * dead, strength(face), 26, INK, bold=True)
                if dead:
                    scene.text(x + width / 2, y + height - 8, "dead", 11, INK)

    def deck(self, area: Area) -> None:
        scene, (x, y, width, height) = self.scene, area
        deck, discards = self.view.zones["deck"], self.view.zones["discards"]
        with scene.group(tip="The game ends with the turn that draws the deck's last card"):
            scene.pile((x + 8, y, width - 20, height - 20), len(deck), "deck")
        with scene.group(tip=f"Discarded: {listed(discards) or 'nothing'}"):
            scene.text(
                x + width / 2,
                y + height - 6,
                f"{len(discards)} discarded",
                11,
                MUTED,
                fit=width + 2,
            )


def draw(view: View[Arena]) -> Scene:
    board = _Board(view)
    board.grid()
    for seat, area in enumerate(board.scene.grid((6, 229, 588, 78), view.game.players, gap=4)):
        board.seat(area, seat)
    board.hand((6, 312, 526, 62))
    board.deck((534, 312, 62, 62))
    return board.scene
