"""The deal, and the turns: placing gangsters and playing cards."""

import re
from collections.abc import Sequence
from functools import cached_property

from explorer.engine import (
    Card,
    Game,
    Move,
    Rule,
    State,
    decision,
    forbids,
    rule,
    seat_name,
)
from explorer.games.boss.options import CHICAGO, BossOptions
from explorer.games.boss.pieces import (
    Squad,
    Underworld,
    most_badges,
)
from explorer.text.wording import plain


class Turns(Game[Underworld]):
    options: BossOptions = BossOptions()

    @cached_property
    def cities(self) -> dict[str, list[Card]]:
        """The reward cards of each city in play but Chicago."""
        shown = self.options.backs_shown
        return {
            name: [Card(f"{name} {reward}", name if shown else "reward") for reward in rewards]
            for name, _, rewards in self.options.cities
        }

    @rule("source")
    def deal(self, s: Underworld) -> None:
        """Each round, one card of each city but Chicago lies face down as its hidden reward.
        The rest are shuffled and dealt evenly."""
        s.say("deal", "Each city but Chicago gets a hidden reward.")
        size = len(s.table["deck"]) // self.players
        for seat in range(self.players):
            cards = s.table.deal("deck", f"hand {seat}", size)
            s.say("deal", "{seat} is dealt {cards}.", seat=seat, cards=cards)

    @rule("published")
    def start_player(self, s: Underworld) -> list[int]:
        """Red starts round 1. The start passes one seat on each round."""
        order = [(s.round - 1 + i) % self.players for i in range(self.players)]
        s.say("start-player", "{seat} starts round {round}.", seat=order[0], round=s.round)
        return order

    # A turn

    @rule("source")
    @decision("place gangsters in a city, or skip")
    def turn(self, s: Underworld, seat: int) -> Sequence[Move]:
        """A turn is an optional placement in one city, then one card played face up under its
        own city."""
        return self.placements

    @cached_property
    def placements(self) -> list[Move]:
        bigs, smalls = self.options.big_gangsters, self.options.small_gangsters
        squads = [Squad(big, small) for small in range(smalls + 1) for big in range(bigs + 1)]
        cities = (*self.cities, CHICAGO)
        return [
            *(Move("place", city, squad) for city in cities for squad in squads[1:]),
            Move("skip"),
        ]

    def read_move(self, s: State, text: str) -> Move | None:
        if typed := re.fullmatch(r"place (.+?) ?(\d{1,4})(?:\+(\d{1,4}))?", plain(text)):
            for city in (*self.cities, CHICAGO):
                if plain(city) == typed[1]:
                    return Move("place", city, Squad(int(typed[2]), int(typed[3] or 0)))
        return None

    def place(self, s: Underworld, seat: int, city: str, squad: Squad) -> None:
        had = s.gangs[city][seat].size
        s.supply[seat] = s.supply[seat].plus(-squad.big, -squad.small)
        s.gangs[city][seat] = s.gangs[city][seat].plus(*squad)
        told = {"seat": seat, "squad": squad, "city": city, "now": had + squad.size}
        if had:
            s.say("top-up", "{seat} adds {squad:words} in {city}, making {now}.", **told)
        elif rival := s.rival(city, seat):
            s.say(
                "outbid",
                "{seat} outbids {rival} in {city} with {squad:words}.",
                rival=rival,
                **told,
            )
        else:
            s.say("turn", "{seat} places {squad:words} in {city}.", **told)

    def skip(self, s: Underworld, seat: int) -> None:
        s.say("turn", "{seat} places nobody.", seat=seat)

    @decision("play a card", rule="turn")
    def cards_to_play(self, s: Underworld, seat: int) -> list[Move]:
        return [Move("play", card) for card in s.table[f"hand {seat}"]]

    def play(self, s: Underworld, seat: int, card: Card) -> None:
        city = card.face.rpartition(" ")[0]
        s.table.move(f"hand {seat}", f"{city} played", card)
        s.last_played[city] = card.face
        s.say("turn", "{seat} plays {card}.", seat=seat, card=card)

    @rule("source")
    @forbids("place")
    def outbid(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """After a placement the placer must have more gangsters in that city than any other one
        player. Big and small count alike."""
        mine, rival = s.gangs[city][seat].size + squad.size, s.rival(city, seat)
        if rival and mine <= rival:
            return f"That makes {mine} in {city}, and it takes more than the {rival} of its leader."
        return None

    top_up = Rule(
        "Outbid gangsters stay. Anyone may add to their own, the leader too.", "published"
    )

    @rule("source")
    @forbids("place")
    def supply(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """A placement is of at least one gangster, taken from those in the player's supply."""
        has = s.supply[seat]
        if squad.big > has.big or squad.small > has.small:
            return f"That takes {squad:words}, and {seat_name(seat)} has {has:words} left."
        return None if squad.size else "A placement needs at least 1 gangster, not 0. Skip instead."

    @rule("source")
    @forbids("place")
    def escort(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """Small gangsters need a big one of their owner in that city, placed now or earlier."""
        if squad.small and not squad.big and not s.gangs[city][seat].big:
            return f"{seat_name(seat)} has 0 big gangsters in {city} to escort {squad:words}."
        return None

    @rule("source")
    @forbids("place")
    def chicago_entry(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """Only a player with gangsters in another city this round may place in Chicago."""
        if city == CHICAGO and not any(s.gangs[other][seat].size for other in self.cities):
            return f"{seat_name(seat)} has 0 gangsters in other cities, so Chicago is closed."
        return None

    @rule("source")
    @forbids("place")
    def banned(self, s: Underworld, seat: int, city: str, squad: Squad) -> str | None:
        """A banned player never again places in the city of the ban."""
        return f"{seat_name(seat)} is banned from {city}." if (seat, city) in s.bans else None

    # The last laps

    def is_last_round(self, s: Underworld) -> bool:
        return most_badges(s.police) >= self.options.badges

    @rule("source")
    def police(self, s: Underworld) -> None:
        """When every hand is down to 2 cards, one police card is turned."""
        s.frame()
        s.police.append(s.table.move("police deck", "police shown").card.face)
        s.say(
            "police", "The police card is {face}.", face=s.police[-1].replace("both", "both badges")
        )
        if self.is_last_round(s):
            s.say(
                "end",
                "That is {n:# badge} of one colour: this round is the last.",
                n=self.options.badges,
            )

    @rule("source", ruling="The order is fixed once, and does not change during the last turns.")
    def last_turn(self, s: Underworld, order: list[int]) -> list[int]:
        """When every hand is down to 1 card, the last turns go in order of gangsters left in
        supply, most first, size ignored. Ties go to the seat earlier in this round's turn order.
        The order is fixed at that moment."""
        if not self.options.last_turn_order:
            return order
        order = sorted(order, key=lambda seat: -s.supply[seat].size)
        queue = ", ".join(f"{seat_name(seat)} ({s.supply[seat].size} left)" for seat in order)
        s.say("last-turn", "The last turns go: {queue}.", queue=queue)
        return order
