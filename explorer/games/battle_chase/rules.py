"""The rules of Battle Chase."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from explorer import Game, Move, State, decision, forbids, highest, listed, rule
from explorer.games.battle_chase.options import ChaseOptions, Die, read_characters
from explorer.games.battle_chase.payouts import PLACES, Holders, holders, paid


@dataclass
class Race(State):
    tickets: list[list[str]]
    dp: list[int]
    squares: dict[str, int]
    rolled: dict[str, int]  # each character's latest roll
    next: int = 0  # the character to move
    round: int = 0


class BattleChase(Game[Race]):
    """Name the first four home in a race of dice. The ticket that pays most on average need not
    be the one most likely to win."""

    title, score_name = "Battle Chase", "DP"
    how_to_win = (
        "Name the first four home, in order, before the race. Each right place pays, and the "
        "best-paid ticket wins."
    )
    designer = "The Dangerous Fish wiki (dange-fish); the race is ours"
    tags = ("collect", "betting")
    options: ChaseOptions = ChaseOptions()
    presets = {"sprint": {"goal": 8}}

    @cached_property
    def dice(self) -> dict[str, Die]:
        return read_characters(self.options.characters)

    def setup(self) -> Race:
        seats = range(self.players)
        s = Race([[] for _ in seats], [0 for _ in seats], dict.fromkeys(self.dice, 0), {})
        for seat in seats:
            for place in PLACES:
                s.ask(seat, self.ticket, place)
        s.ask(0, self.race)
        return s

    @rule("source", "Bettors post in turn, and see the earlier tickets, as on a forum.")
    @decision("name who comes {0}")
    def ticket(self, s: Race, seat: int, place: str) -> list[Move]:
        """Each bettor names the characters who will come 1st, 2nd, 3rd and 4th."""
        return [Move("pick", name) for name in self.dice]

    def pick(self, s: Race, seat: int, name: str) -> None:
        place = PLACES[len(s.tickets[seat])]
        s.tickets[seat].append(name)
        s.say("ticket", "{seat} names {name} {place}.", seat=seat, name=name, place=place)

    @rule()
    @forbids("pick")
    def four_names(self, s: Race, seat: int, name: str) -> str | None:
        """A ticket names four different characters."""
        if name not in s.tickets[seat]:
            return None
        return f"{name} is already {PLACES[s.tickets[seat].index(name)]} on this ticket."

    @rule()
    @decision("roll for the characters")
    def race(self, s: Race, seat: int) -> list[Move]:
        """Each round, Red rolls each character's own die in turn, and moves it that far. The
        goal is {goal:# square} from the start."""
        return [Move("roll")]

    def roll(self, s: Race, seat: int) -> None:
        s.round += 1
        for name, die in self.dice.items():
            s.chance(f"roll for {name}", Counter(die), self.swim, name)
        s.ask(0, self.race)

    def swim(self, s: Race, name: str, roll: int) -> None:
        s.squares[name] = min(s.squares[name] + roll, self.options.goal)
        s.rolled[name], s.next = roll, (s.next + 1) % len(self.dice)
        s.say("race", "{name} rolls {n}: square {at}.", name=name, n=roll, at=s.squares[name])
        if s.squares[name] == self.options.goal:
            self.places(s)
        elif s.next:
            s.frame()

    @rule("source", "The others are placed at the moment that the first arrives.")
    def places(self, s: Race) -> None:
        """1st is the first character to reach the goal. 2nd to 4th are the next nearest to it at
        that moment."""
        held = holders(s.squares)
        for place, names in zip(PLACES, held, strict=True):
            s.say("places", "{place}: {names}.", place=place, names=listed(names))
        self.ties(s, held)
        self.payout(s, held)
        self.winner(s)

    @rule("source")
    def ties(self, s: Race, held: Holders) -> None:
        """Tied characters hold all the places that they span: two tied for 2nd are both 2nd and
        3rd, and the next is 4th."""
        for names in dict.fromkeys(names for names in held if len(names) > 1):
            span = listed(place for place, who in zip(PLACES, held, strict=True) if who == names)
            s.say("ties", "{names} tie, and each holds {span}.", names=listed(names), span=span)

    @rule("source")
    def payout(self, s: Race, held: Holders) -> None:
        """A right 1st pays 4 DP, a right 2nd 3, a right 3rd 2 and a right 4th 1."""
        for seat, ticket in enumerate(s.tickets):
            parts = paid(ticket, held)
            s.dp[seat], added = sum(parts), " + ".join(map(str, parts))
            told = "{seat} is paid {added} = {n} DP."
            s.say("payout", told, seat=seat, added=added, n=sum(parts))

    @rule("source", "A tie is shared.")
    def winner(self, s: Race) -> None:
        """The bettor with most DP wins the Gambler's Die."""
        winners = highest(s.dp)
        s.say("winner", "The Gambler's Die goes to {seat}, with {n} DP.", seat=winners, n=max(s.dp))
        s.end("winner", winners)

    def scores(self, s: Race) -> list[int]:
        return s.dp

    def round_of(self, s: Race) -> int | None:
        return s.round or None

    def headline(self, s: Race) -> str:
        return f"round {s.round}" if s.round else "betting"
