"""The water between the islands: the state of play, a voyage's 2 x 2 table, or its battle."""

from textwrap import wrap
from typing import cast

from explorer import Scene, View, counted, listed, seat_name
from explorer.drawing import CHALK, FELT, GLOW, LINE, MUTED, SEATS
from explorer.games.sail_boat import art
from explorer.games.sail_boat.options import SAME
from explorer.games.sail_boat.pieces import GROUPS, MEETINGS, STANCES, Sea, Voyage
from explorer.games.sail_boat.rules import SailBoat
from explorer.games.sail_boat.stakes import Dilemma, dilemma, likely_target

AREA = LEFT, TOP, WIDTH, HEIGHT = 223, 39, 186, 290
MIDDLE = LEFT + WIDTH / 2


class Strait:
    def __init__(self, scene: Scene, view: View[Sea]) -> None:
        self.scene, self.view, self.s = scene, view, view.state
        self.game = cast("SailBoat", view.game)

    def draw(self) -> None:
        self.scene.box(AREA, art.WATER)
        if self.s.voyage is None:
            self.calm()
        elif self.view.zones["voyage"]:
            self.crossing(self.s.voyage)
        else:
            self.meeting(self.s.voyage)

    def lines(self, y: float, text: str, fill: str = CHALK, size: float = 12) -> float:
        """Wrapped text. Returns where the next line would go."""
        for line in wrap(text, int(WIDTH / (size * 0.55))):
            self.scene.text(MIDDLE, y, line, size, fill)
            y += size + 2
        return y

    def calm(self) -> None:
        scene, s = self.scene, self.s
        scene.text(LEFT + 6, TOP + 12, "◀ Group A", 13, anchor="start", bold=True)
        scene.text(LEFT + WIDTH - 6, TOP + 12, "Group B ▶", 13, anchor="end", bold=True)
        art.boat(scene, MIDDLE, TOP + 62, 56)
        scene.shape(
            "path", d=f"M{MIDDLE - 60} {TOP + 93}{'q7.5 6 15 0' * 8}", fill="none", stroke="#6fb1d6"
        )
        if self.view.outcome:
            self.result()
        else:
            scene.text(MIDDLE, TOP + 120, self.game.headline(s).capitalize(), 18, bold=True)
            if s.last_roll:
                seat, number = s.last_roll
                scene.die(LEFT + 30, TOP + 146, 34, number)
                scene.caption(LEFT + 72, TOP + 154, "Last to consume", "start")
                scene.text(LEFT + 72, TOP + 172, seat_name(seat), 14, anchor="start", bold=True)
                scene.watch("die", (LEFT + 30, TOP + 146, 34, 34), s.last_roll)
            if s.waiting:
                self.waiting(TOP + 202)
        facts = self.facts()
        for i, fact in enumerate(reversed(facts)):
            scene.caption(MIDDLE, TOP + 272 - min(19, 46 / max(1, len(facts) - 1)) * i, fact)

    def waiting(self, y: float) -> None:
        """The seats whose lot has yet to fall this round."""
        with self.scene.group(tip=f"Yet to play: {listed(map(seat_name, self.s.waiting))}"):
            self.scene.text(LEFT + 8, y, "To play", 11, MUTED, anchor="start")
            for i, seat in enumerate(self.s.waiting):
                self.scene.token(LEFT + 61 + 18.5 * i, y, seat, 8.8)

    def facts(self) -> list[str]:
        """How near the end is, or with a fixed end what scores; and the meetings so far."""
        s, o = self.s, self.game.options
        ends = [
            f"Empty stocks: {len(s.exhausted)} of {o.empty_stocks}",
            f"Most resets: {max(s.resets)} of {o.resets}",
        ]
        facts = [] if o.rounds else ends
        if o.victory != SAME:
            if o.rounds:
                facts.append(f"A eats imports: {o.import_points} a kind")
            facts += [f"B sells them: {o.import_points} a good" if o.rounds else "B sells imports"]
        elif o.fresh_imports:
            facts += [f"Imports: {counted(o.import_points, 'point')} a kind"]
        return [*facts, ", ".join(counted(s.meetings[name], name) for name in MEETINGS)]

    def result(self) -> None:
        outcome, y = self.view.outcome, TOP + 120.0
        if not (outcome and outcome.finished):
            self.lines(y, "Stopped unfinished: nobody wins.", GLOW, 15)
            return
        for name, seats in zip(GROUPS, self.game.contests, strict=True):
            names = ", ".join(seat_name(seat) for seat in seats if seat in outcome.winners)
            self.scene.caption(MIDDLE, y - 6, f"Group {name} is won by")
            y = self.lines(y + 11, names, GLOW, 15) + 12

    # Before the stances have their effect

    def crossing(self, trip: Voyage) -> None:
        scene, card = self.scene, self.view.zones["voyage"][0]
        table = dilemma(self.view, trip.voyager, likely_target(self.view))
        art.boat(scene, LEFT + 19, TOP + 19, 28, trip.voyager)
        with scene.group(tip=f"The voyage card: {art.told(card)}"):
            art.card(scene, (LEFT + WIDTH - 29, TOP + 4, 24, 31), card)
        goal = f"{'if to' if trip.target is None else 'to'} {seat_name(table.target)}"
        scene.text(MIDDLE + 2, TOP + 12, f"{seat_name(trip.voyager)} sails", 14, bold=True)
        scene.text(MIDDLE + 2, TOP + 28, goal, 13)
        self.table(table, trip)
        headline, _, reason = table.verdict.partition(": ")
        scene.text(MIDDLE, TOP + 187, headline, 14, GLOW, bold=True, fit=WIDTH)
        y = self.lines(TOP + 203, reason[0].upper() + reason[1:])
        if trip.target is None:
            self.alternatives(y + 3, table)

    def table(self, table: Dilemma, trip: Voyage) -> None:
        scene, left, top, width, height = self.scene, LEFT + 48, TOP + 60, 68, 42
        for i, stance in enumerate(STANCES):
            scene.token(left + i * width + 6, top - 11, table.target, 7)
            scene.text(left + i * width + 15, top - 11, stance, 12, anchor="start", fit=51)
            scene.token(LEFT + 25, top + i * height + 13, table.voyager)
            scene.text(LEFT + 25, top + i * height + 31, stance, 12, fit=47)
        for stances, payoffs in table.payoffs.items():
            row, column = map(STANCES.index, stances)
            x, y, name = left + column * width, top + row * height, MEETINGS[row + column]
            happened = tuple(trip.stances.values()) == stances
            gains = list(zip((table.voyager, table.target), map(float, payoffs), strict=True))
            tip = ", ".join(f"{seat_name(seat)} {gain:+.2f}" for seat, gain in gains)
            with scene.group(tip=f"A {name}: {tip}. All armies fight; a card counts as one good."):
                scene.box((x, y, width - 2, height - 2), FELT, GLOW if happened else LINE, 4)
                for i, (seat, gain) in enumerate(gains):
                    style, middle = SEATS[seat], y + 11 + 18 * i
                    scene.box((x + 4, middle - 7.5, 15, 15), style.colour, None, 7.5)
                    scene.text(x + 11.5, middle, style.name[0], 11, style.ink, bold=True)
                    figure = f"{gain:+.1f}".replace("-", "−") if gain else "0"
                    scene.text(x + width - 7, middle, figure, 14, anchor="end", bold=True)
        scene.text(MIDDLE, top + 2 * height + 8, "Expected gain in goods", 11, MUTED)
        if table.unseen:
            note = "face-down armies by their odds"
            scene.text(MIDDLE, top + 2 * height + 21, note, 11, MUTED)

    def alternatives(self, y: float, shown: Dilemma) -> None:
        """The verdict for each other seat that the voyager could still choose."""
        others = [seat for seat in self.game.strangers(shown.voyager) if seat != shown.target]
        for i, seat in enumerate(others):
            is_one = dilemma(self.view, shown.voyager, seat).is_prisoners
            verdict = f"If to {seat_name(seat)}: {'a' if is_one else 'no'} dilemma"
            self.scene.text(MIDDLE, y + 13 * i, verdict, 11, MUTED)

    # After

    def meeting(self, trip: Voyage) -> None:
        scene = self.scene
        art.boat(scene, MIDDLE, TOP + 34, 44, trip.voyager)
        scene.text(MIDDLE, TOP + 78, trip.meeting.capitalize(), 22, GLOW, bold=True)
        for seat, stance in trip.stances.items():
            x = MIDDLE + (46 if seat % 2 else -46)
            scene.token(x, TOP + 112, seat, 12)
            scene.text(x, TOP + 137, f"{art.MARKS[stance]} {stance}", 13, bold=True)
            if seat in trip.armies:
                bonus = self.game.surprise_of(trip, seat)
                armies = f"armies {trip.armies[seat] - bonus:g}"
                scene.caption(x, TOP + (154 if bonus else 162), armies)
                if bonus:
                    scene.caption(x, TOP + 167, f"surprise {bonus}")
            if seat in trip.dice:
                scene.die(x - 17, TOP + 176, 34, trip.dice[seat])
                power = trip.dice[seat] + trip.armies[seat]
                scene.text(x, TOP + 232, f"= {power:g}", 18, bold=True)
        if not trip.hostile:
            self.lines(TOP + 180, "The two docks swap their goods.")
        elif len(trip.dice) == 2:
            winner, margin = trip.result
            verdict = f"{seat_name(winner)} wins by {margin}" if margin else "A tie"
            scene.text(MIDDLE, TOP + 266, verdict, 15, GLOW, bold=True)
