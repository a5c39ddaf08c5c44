"""The rules of The Boss: the table, the course of a round and the end.

The rulebook runs through turns.py and showdown.py, and finishes here.
"""

from explorer.engine import (
    EVERYONE,
    Card,
    View,
    rule,
)
from explorer.engine.rules.ranking import highest
from explorer.games.boss.pieces import (
    Squad,
    Underworld,
)
from explorer.games.boss.showdown import Showdown


class Boss(Showdown):
    """Send gangsters to cities whose rewards lie face down, and deduce them as cards are played."""

    title, designer, score_name = "The Boss", "Alain Ollier", "money"
    tags = ("collect", "discover", "area majority")
    presets = {
        "source": {},
        "published": {"chicago_start": 2, "police_cards": "gold, gold, silver, silver, both"},
        "tiny": {
            "players": 2,
            "big_gangsters": 2,
            "small_gangsters": 1,
            "cards": "Boston: 1, 3, prison\nDetroit: 2, 2, gun",
            "police_cards": "gold, gold, silver, silver",
            "police_drawn": 3,
            "badges": 2,
        },
    }

    def setup(self) -> Underworld:
        n, o = self.players, self.options
        s = Underworld(money=[0] * n, supply=[Squad(o.big_gangsters, o.small_gangsters)] * n)
        for seat in range(n):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        for city, cards in self.cities.items():
            s.table.add(city)
            s.table.add(f"{city} played", seen_by=EVERYONE)
            s.table.add(f"{city} cards", cards, held=True)
        s.table.add("deck")
        s.table.add("police box", [Card(face, "police") for face in o.police], removed=True)
        s.table.add("police deck")
        s.table.add("police shown", seen_by=EVERYONE)
        s.shuffle("police box")
        s.then(self.police_deck)
        s.then(self.begin_round)
        return s

    # A round

    def begin_round(self, s: Underworld) -> None:
        s.round += 1
        self.chicago_moves(s)
        s.gangs = {city: [Squad()] * self.players for city in s.row}
        s.last_played, s.settled, s.earned = {}, {}, [0] * self.players
        for city in self.cities:
            s.table.move_all(city, f"{city} cards")
            s.table.move_all(f"{city} played", f"{city} cards")
            s.table.cover(city)
            s.pick(f"{city} cards", city)
        s.shuffle("deck", *(f"{city} cards" for city in self.cities))
        s.then(self.deal)
        s.then(self.play_round)

    def play_round(self, s: Underworld) -> None:
        self.lap(s, self.start_player(s))

    def lap(self, s: Underworld, order: list[int]) -> None:
        """Give everyone one turn."""
        cards_left = len(s.table["hand 0"])
        if cards_left == 2:
            self.police(s)
        for seat in self.last_turn(s, order) if cards_left == 1 else order:
            s.ask(seat, self.turn)
            s.ask(seat, self.cards_to_play)
        if cards_left > 1:
            s.then(self.lap, order)
        else:
            s.then(self.showdown)
            s.then(self.end)

    # The end

    @rule("source")
    def end(self, s: Underworld) -> None:
        """The game ends with the round in which {badges} badges of one colour are showing."""
        s.then(self.winner if self.is_last_round(s) else self.begin_round)

    @rule(
        "source", ruling="The source says only that there are at most 3 of each; the draw is ours."
    )
    def police_deck(self, s: Underworld) -> None:
        """The police deck is {police_drawn} cards drawn unseen from: {police_cards}."""
        s.table.deal("police box", "police deck", self.options.police_drawn)
        s.say("police-deck", "{n} police cards are drawn unseen.", n=self.options.police_drawn)

    @rule("source", ruling="Gangsters are counted after the round's return; a full tie is shared.")
    def winner(self, s: Underworld) -> None:
        """Most money wins. Ties go to most money in the last round; then to most gangsters in
        supply after that round's return and penalties (one whose term ends with that round is
        back); then the win is shared."""
        best = list(range(self.players))
        tests = {
            "most money": s.money,
            "most money in the last round": s.earned,
            "most gangsters left": [squad.size for squad in s.supply],
        }
        for test, values in tests.items():
            best = highest({seat: values[seat] for seat in best})
            top = values[best[0]]
            if len(best) == 1:
                s.say("winner", "{seat} wins with {test}: {top}.", seat=best, test=test, top=top)
                break
            s.say("winner", "{seat} tie for {test}: {top}.", seat=best, test=test, top=top)
        else:
            s.say("winner", "{seat} share the win.", seat=best)
        s.end("winner", best)

    def scores(self, s: Underworld) -> list[int]:
        return s.money

    def secrets(self, view: View[Underworld]) -> list[str]:
        return list(self.cities)

    def round_of(self, s: Underworld) -> int:
        return s.round

    def headline(self, s: Underworld) -> str:
        return f"round {max(s.round, 1)}{', the last' if self.is_last_round(s) else ''}"
