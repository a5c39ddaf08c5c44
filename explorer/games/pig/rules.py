"""The rules of Pig."""

from dataclasses import dataclass

from explorer import Game, Move, Options, State, decision, forbids, option, rule


@dataclass(frozen=True)
class PigOptions(Options):
    goal: int = option(100, "Points that win.", 1, 1_000_000_000)
    turn_limit: int = option(1_000_000, "Decisions before the game stops unfinished.", 1, 1_000_000)


@dataclass
class Tally(State):
    banked: list[int]
    total: int = 0
    die: int | None = None


class Pig(Game[Tally]):
    """Roll a die as often as you dare: a 1 loses all that you rolled this turn."""

    designer = "Traditional; first described by John Scarne"
    tags = ("arrive", "goal test", "push your luck")
    options: PigOptions = PigOptions()

    def setup(self) -> Tally:
        s = Tally(banked=[0, 0])
        s.ask(0, self.turn)
        return s

    @rule("published")
    @decision("roll or hold")
    def turn(self, s: Tally, seat: int) -> list[Move]:
        """The player rolls a die and adds it to the turn total, again and again, or holds."""
        return [Move("roll"), Move("hold")]

    def roll(self, s: Tally, seat: int) -> None:
        s.roll(self.rolled, seat)

    def rolled(self, s: Tally, seat: int, die: int) -> None:
        s.die = die
        if die == 1:
            self.bust(s, seat)
            return
        s.total += die
        s.say("turn", "{seat} rolls {die}: turn total {n}.", seat=seat, die=die, n=s.total)
        if s.banked[seat] + s.total >= self.options.goal:
            self.goal(s, seat)
        else:
            s.ask(seat, self.turn)

    @rule("published")
    def bust(self, s: Tally, seat: int) -> None:
        """A roll of 1 loses the turn total and ends the turn."""
        s.say("bust", "{seat} rolls 1 and loses {n:# point}.", seat=seat, n=s.total)
        s.total = 0
        s.ask(1 - seat, self.turn)

    @rule("published")
    def hold(self, s: Tally, seat: int) -> None:
        """Holding adds the turn total to the player's score and ends the turn."""
        s.banked[seat] += s.total
        s.say("hold", "{seat} banks {n} and has {has}.", seat=seat, n=s.total, has=s.banked[seat])
        s.total = 0
        s.ask(1 - seat, self.turn)

    @rule("published")
    @forbids("hold")
    def roll_first(self, s: Tally, seat: int) -> str | None:
        """A player can hold only with a turn total."""
        return None if s.total else "The turn total is 0, so there is nothing to bank."

    @rule("published")
    def goal(self, s: Tally, seat: int) -> None:
        """A player whose score and turn total reach {goal} wins at once."""
        s.banked[seat] += s.total
        s.total = 0
        s.say("goal", "{seat} reaches {n} and wins.", seat=seat, n=s.banked[seat])
        s.end("goal", [seat])

    def scores(self, s: Tally) -> list[int]:
        return s.banked
