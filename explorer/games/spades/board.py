"""The card table: four seats round the trick, the teams' scores in the corners, and a hand."""

from itertools import dropwhile, takewhile
from textwrap import wrap
from typing import cast

from explorer import Scene, View, seat_name
from explorer.drawing import CHALK, FELT, GLOW, INK, LINE, MUTED, Area
from explorer.games.spades.pieces import (
    NIL,
    SEATS,
    SYMBOLS,
    TEAMS,
    Match,
    best_of,
    card_name,
    clockwise,
    rank_name,
    rank_of,
    suit_of,
    team_name,
)
from explorer.games.spades.rules import HANDS, Spades

RED_INK = "#b3261e"
SHADE = f"{FELT}88"
SUIT_ORDER = "DCHS"  # red and black alternate
RESULTS = ("contract", "nil")  # the rules whose events sum a hand up
RECENT = 60  # events, which reach back from the first trick to the hand before
# By seat, clockwise from the bottom: its mat, and the place of its card in the trick.
MATS = ((190, 233, 220, 64), (8, 119, 220, 64), (190, 6, 220, 64), (372, 119, 220, 64))
PLACES = ((279, 154, 42, 60), (233, 121, 42, 60), (279, 76, 42, 60), (325, 121, 42, 60))


def _card(scene: Scene, area: Area, face: str | None) -> None:
    x, y, width, height = area
    scene.card(area, None if face is None else "")
    if face:
        ink = RED_INK if suit_of(face) in "DH" else INK
        size = max(11.5, min(width * 0.55, height * 0.38))
        scene.text(x + width / 2, y + height * 0.29, rank_name(face), size, ink, bold=True)
        scene.text(x + width / 2, y + height * 0.7, SYMBOLS[suit_of(face)], size * 1.25, ink)


class _Board:
    def __init__(self, view: View[Match]) -> None:
        self.view, self.s, self.game = view, view.state, cast("Spades", view.game)
        self.scene = Scene(600, 380, "Spades")

    def held(self, seat: int) -> list[str | None]:
        """A hand sorted as a player would, with None for each card that this view can't see."""
        faces = self.view.faces_in(HANDS[seat])
        faces.sort(key=lambda face: (SUIT_ORDER.index(suit_of(face)), rank_of(face)))
        return [*faces] or [None] * len(self.view.zones[HANDS[seat]])

    def seat(self, seat: int) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, MATS[seat]
        bid, detail = s.bids[seat], ""
        if bid is not None:
            detail = "double nil" if s.blind[seat] else "nil" if bid == NIL else f"bid {bid}"
            if None not in s.bids:
                detail += f", took {s.tricks[seat]}"
        scene.plate(MATS[seat], seat, detail, active=seat == self.view.actor)
        scene.watch(f"seat {seat}", (x, y, width, 22), (bid, s.tricks[seat]))
        cards = self.held(seat)
        places = scene.fan((x + 3, y + 26, width - 6, 34), len(cards), 16, 0.5)
        for face, place in zip(cards, places, strict=True):
            _card(scene, place, face)

    def trick(self) -> None:
        scene, faces = self.scene, self.view.faces_in("trick")
        for i, seat in enumerate(clockwise(self.s.leaders[-1])):
            x, y, width, height = place = PLACES[seat]
            if i >= len(faces):
                scene.slot(place)
                continue
            with scene.group(
                tip=f"{seat_name(seat)} {'played' if i else 'led'} {card_name(faces[i])}"
            ):
                _card(scene, place, faces[i])
            scene.watch(f"card {seat}", place, faces[i])
            if len(faces) == len(SEATS) and i == best_of(faces):
                scene.text(x + width / 2, y + height + 10, "wins", 12, GLOW, bold=True)
            elif not i:
                scene.caption(x + width / 2, y + height + 10, "led")

    def team(self, area: Area, team: int) -> None:
        scene, s, (x, y, width, _) = self.scene, self.s, area
        scene.box(area, "none", LINE)
        for i, seat in enumerate(TEAMS[team]):
            scene.token(x + 18 + 22 * i, y + 20, seat, 10)
        with scene.group(tip=f"{team_name(team)}'s score"):
            scene.text(x + width - 10, y + 20, s.points[team], 24, anchor="end", bold=True)
        scene.watch(f"points {team}", area, (s.points[team], s.bags[team]))
        helpers = [p for p in TEAMS[team] if s.bids[p] != NIL or self.game.options.nil_helps]
        taken = sum(s.tricks[seat] for seat in helpers)
        rows = {
            "Tricks": f"{taken} of {s.contract(team)} bid" if None not in s.bids else "bidding",
            "Bags": f"{s.bags[team]} of {self.game.options.bag_limit}",
        }
        if s.earned:
            rows["Last score"] = f"{s.earned[team]:+}"
        for i, (name, value) in enumerate(rows.items()):
            scene.text(x + 9, y + 47 + 19 * i, name, 13, MUTED, anchor="start")
            scene.text(x + width - 10, y + 47 + 19 * i, value, 14, anchor="end")

    def last_trick(self, area: Area) -> None:
        faces, (x, y, width, height) = self.view.faces_in("played")[-4:], area
        *_, leader, winner = self.s.leaders
        self.scene.caption(x + width / 2, y + 6, f"Last trick, to {seat_name(winner)}")
        places = self.scene.fan((x, y + 18, width, height - 40), len(faces), 32, 5)
        for seat, face, place in zip(clockwise(leader), faces, places, strict=True):
            _card(self.scene, place, face)
            self.scene.token(place[0] + 16, y + height - 10, seat)

    def last_hand(self, area: Area) -> None:
        """How the last hand was scored. It stays until the next one's first trick is taken."""
        x, y, width, height = area
        recent = dropwhile(lambda event: event.rule not in RESULTS, self.view.recent(RECENT)[::-1])
        scoring = list(takewhile(lambda event: event.rule != "trick", recent))[::-1]
        told = [event for event in scoring if event.rule in RESULTS]
        lines = [line for event in told for line in wrap(event.text, 28)]
        step = min(14, height / (len(lines) + 1))
        self.scene.text(x, y + 4, "The last hand" * bool(lines), 12, MUTED, anchor="start")
        for i, line in enumerate(lines, 1):
            self.scene.text(x, y + 4 + i * step, line, min(12, step), anchor="start", fit=width)

    def notes(self, x: float, y: float) -> None:
        o, s = self.game.options, self.s
        spades = "may be led" if s.spades_open else "not broken"
        values = f"Nil ±{o.nil_value}" + (f", double ±{o.double_nil_value}" if o.double_nil else "")
        self.scene.text(x, y, self.game.headline(s).capitalize(), 16, bold=True)
        self.scene.text(x, y + 22, f"Spades {spades}", 14, CHALK)
        self.scene.watch("broken", (x - 75, y + 12, 150, 20), s.spades_open)
        self.scene.text(x, y + 44, values, 13, MUTED, fit=174)
        if not o.hands:
            self.scene.text(x, y + 62, f"Win at {o.target}, lose at {o.floor}", 13, MUTED, fit=174)

    def hand(self, area: Area) -> None:
        view, scene, (x, y, width, height) = self.view, self.scene, area
        seat = view.featured_seat
        if seat is None:
            return
        cards, legal = self.held(seat), view.legal()
        if not (any(cards) or (cards and seat == view.seat)):
            return
        hand = "hand" if cards[0] else "hand, unseen"
        scene.caption(x, y - 9, f"{seat_name(seat)}'s {hand}", "start")
        playing = any(move.kind == "play" for move in legal)
        places = scene.fan((x, y, width, height), len(cards), 42)
        for face, place in zip(cards, places, strict=True):
            move = f"play {face}" if face else "look"
            label = face and card_name(face)
            tip = f"Play {label}" if face else "Look at the hand"
            with scene.group(move=move, tip=tip, label=label):
                _card(scene, place, face)
                if playing and move not in legal:
                    scene.box(place, SHADE, None, 4)


def draw(view: View[Match]) -> Scene:
    board = _Board(view)
    board.team((8, 6, 174, 100), 0)
    board.team((418, 6, 174, 100), 1)
    for seat in SEATS:
        board.seat(seat)
    board.trick()
    if 1 < len(view.state.leaders) <= board.game.options.tricks:
        board.last_trick((8, 196, 174, 86))
    else:
        board.last_hand((10, 192, 176, 102))
    board.notes(505, 210)
    board.hand((9, 311, 582, 62))
    return board.scene
