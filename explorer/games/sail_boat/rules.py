"""The rules of Sail Boat: the table, the loop of turns and the end.

The rulebook runs through islands.py, economy.py, voyages.py and row.py, and finishes here.
"""

from explorer.engine import EVERYONE, Card, View, rule
from explorer.engine.wording import listed
from explorer.games.sail_boat.options import read_deck
from explorer.games.sail_boat.pieces import (
    GROUPS,
    MEETINGS,
    PLACES,
    STANCES,
    STOCKS,
    WHITE_CARDS,
    Sea,
    production_card,
)
from explorer.games.sail_boat.row import Row


class SailBoat(Row):
    """Two islands play a game each, and meet on voyages to trade goods or to take them."""

    title, designer = "Sail Boat", "Taiju Sawada"
    presets = {
        "source": {},
        "tiny": {
            "red_cards": 2,
            "black_cards": "army 2, hostile, orange",
            "stock_percent": 20,
            "explore_cost": 1,
            "max_turns": 36,
        },
    }

    def setup(self) -> Sea:
        n, o = self.players, self.options
        s = Sea(
            stock={kind: count * o.stock_percent // 100 for kind, count in STOCKS.items()},
            goods=[{place: {} for place in PLACES} for _ in range(n)],
            points=[0] * n,
            resets=[0] * n,
            pawns=[0] * n,
            produced=[frozenset()] * n,
            last_stance=[None] * n,
            meetings=dict.fromkeys(MEETINGS, 0),
        )
        whites = [production_card(k, "white") for k, n in WHITE_CARDS.items() for _ in range(n)]
        reds = [Card(stance, "red") for stance in STANCES] * o.red_cards
        s.table.add("white cards", whites, seen_by=EVERYONE, removed=True)
        s.table.add("red cards", reds, removed=True)
        s.table.add("deck", read_deck(o.black_cards))
        s.table.add("row")
        s.table.add("voyage")
        s.table.add("discards", seen_by=EVERYONE)
        for seat in range(n):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.add(f"production {seat}", seen_by=EVERYONE)
            s.table.add(f"dock {seat}", seen_by=seat)
        s.shuffle("red cards")
        s.shuffle("deck")
        s.then(self.deal)
        s.then(self.begin)
        return s

    def begin(self, s: Sea) -> None:
        s.say("time-up", "The game lasts at most {n:# turn}.", n=self.options.max_turns)
        s.say("turn-order", "{seat} starts, for group A.", seat=self.seat_at(1))
        self.next_turn(s)

    def next_turn(self, s: Sea) -> None:
        s.turn += 1
        s.ask(self.seat_at(s.turn), self.turn)
        s.then(self.end)

    @rule("source", ruling="The resets from one roll all happen first.")
    def end(self, s: Sea) -> None:
        """The game ends at once when the stocks of {empty_stocks:# kind} are exhausted, or a
        player has had {resets:# reset}."""
        if s.voyage and s.voyage.stances:
            s.frame()
        s.voyage, s.arrived = None, frozenset()
        ruined = [seat for seat, count in enumerate(s.resets) if count >= self.options.resets]
        if ruined:
            told = "That makes {n:# reset} for {seat}, so the game ends."
            s.say("end", told, seat=ruined, n=self.options.resets)
            self.winner(s)
        elif len(s.exhausted) >= self.options.empty_stocks:
            told = "The {kinds} goods are exhausted, so the game ends."
            s.say("end", told, kinds=listed(s.exhausted))
            self.winner(s)
        elif s.turn >= self.options.max_turns:
            self.time_up(s)
        else:
            self.next_turn(s)

    @rule("source", ruling="A tie is shared.")
    def winner(self, s: Sea) -> None:
        """The highest score in each group wins. The groups are never compared."""
        winners = []
        for name, seats in zip(GROUPS, self.contests, strict=True):
            top = max(s.points[seat] for seat in seats)
            best = [seat for seat in seats if s.points[seat] == top]
            told = (
                "{seat} " + ("share" if best[1:] else "wins") + " group {name} with {top:# point}."
            )
            s.say("winner", told, seat=best, name=name, top=top)
            winners += best
        s.end("winner", winners)

    @rule("house")
    def time_up(self, s: Sea) -> None:
        """After {max_turns:# turn} the game stops unfinished, with no winner. (With the option
        `time_up_scores`, the highest scores win instead.)"""
        s.say("time-up", "Time is up after {n:# turn}.", n=s.turn)
        if self.options.time_up_scores:
            self.winner(s)
        else:
            s.end("time-up", finished=False)

    def scores(self, s: Sea) -> list[int]:
        return s.points

    def headline(self, s: Sea) -> str:
        return f"turn {max(s.turn, 1)}"

    def secrets(self, view: View[Sea]) -> list[str]:
        seats = range(self.players)
        zones = [
            "voyage",
            "row",
            *(f"{zone} {seat}" for zone in ("hand", "dock") for seat in seats),
        ]
        return [zone for zone in zones if any(not card.public for card in view.zones[zone])]
