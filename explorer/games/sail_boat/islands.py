"""The two groups, the deal and the order of turns."""

from collections.abc import Iterator
from functools import cached_property

from explorer.engine import Game, Move, Rule, decision, forbids, rule, seat_name
from explorer.games.sail_boat.options import BY_LOT, SailBoatOptions
from explorer.games.sail_boat.pieces import GROUPS, HOME_KINDS, Sea, production_card

DONE = Move("done")


class Islands(Game[Sea]):
    options: SailBoatOptions = SailBoatOptions()

    groups = Rule(
        "The first, third, fifth and seventh seats are group A, and the others group B. Each "
        "group plays its own game, with the same stocks and cards."
    )

    @cached_property
    def contests(self) -> list[tuple[int, ...]]:
        return [tuple(range(group, self.players, 2)) for group in (0, 1)]

    def islanders(self, seat: int) -> tuple[int, ...]:
        return self.contests[seat % 2]

    def strangers(self, seat: int) -> tuple[int, ...]:
        return self.contests[1 - seat % 2]

    @rule("source", id="setup")
    def deal(self, s: Sea) -> None:
        """Everyone gets one red card, and the other red cards leave the game unseen. Group A
        players also hold the production cards for pink, white and see-through goods; group B
        players those for sky-blue, black and see-through. The top black card starts the row,
        face down, with every pawn on it."""
        for name, seats in zip(GROUPS, self.contests, strict=True):
            s.say("groups", "Group {name} is {seat}.", name=name, seat=seats)
        for seat in range(self.players):
            for kind in HOME_KINDS[seat % 2]:
                s.table.move("white cards", f"hand {seat}", production_card(kind, "white"))
            self.deal_red(s, seat)
        s.table.deal("deck", "row")
        s.say("secrecy", "One black card starts the row. Hands and peeks stay secret.")

    def deal_red(self, s: Sea, seat: int) -> None:
        card = s.table.deal("red cards", f"hand {seat}")
        told = "{seat} has 3 production cards, and is dealt: {card}."
        s.say("setup", told, seat=seat, card=card)

    secrecy = Rule("Nobody shows a hand or a peeked card on purpose.", "source")

    @rule("house", id="turn-order")
    def seat_at(self, turn: int) -> int:
        """Turn order: {turn_order}. When the groups alternate, A starts, and each group rotates
        through its own players."""
        if self.options.turn_order in ("seat order", BY_LOT):  # by lot, it only orders responses
            return (turn - 1) % self.players
        if self.options.turn_order == "rotating start":
            return sum(divmod(turn - 1, self.players)) % self.players
        lap, group = divmod(turn - 1, 2)
        return self.contests[group][lap % len(self.contests[group])]

    def coming(self, s: Sea, seat: int) -> list[int]:
        """Every seat, in the order of the turns after this seat's."""
        turn = seat + 1 if self.options.turn_order == BY_LOT else s.turn
        return list(dict.fromkeys(self.seat_at(turn + n) for n in range(1, 2 * self.players)))

    def call_next(self, s: Sea) -> None:
        s.ask(self.seat_at(s.turn), self.turn)

    @decision("take an action", rule="one-action")
    def turn(self, s: Sea, seat: int) -> list[Move]:
        return [*self.actions(s, seat), Move("pass")]

    def actions(self, s: Sea, seat: int) -> Iterator[Move]:
        """The moves that can open a turn. Each part of the rules adds its own."""
        yield from ()

    @rule("source", ruling="A player who can do none passes.")
    @forbids("pass")
    def one_action(self, s: Sea, seat: int) -> str | None:
        """A turn is one of: produce, consume, move, play a card, explore, acquire. A player who
        can do none passes."""
        for move in self.actions(s, seat):
            if self.umpire.legal(s, seat, [move]):
                return f"{seat_name(seat)} can still act, for one with `{move}`, so may not pass."
        return None

    def pass_(self, s: Sea, seat: int) -> None:
        s.say("one-action", "{seat} can do nothing, and passes.", seat=seat)

    def done(self, s: Sea, seat: int) -> None:
        """End a run of optional steps, by asking for no further one."""
