"""The rules of Mill Town."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log2

from explorer import Game, Move, Options, State, decision, forbids, highest, option, rule

TRADES = ("flour", "cloth", "iron")
CHOICES = [*(Move("build", trade) for trade in TRADES), Move("spread"), Move("save")]
FIRST_MILLS, PRICE, WHOLE_TOWN = 10, 10, 1_000_000


@dataclass(frozen=True)
class MillTownOptions(Options):
    players: int = option(3, "How many play.", 2, 4)
    scale: int = option(
        0, "Per cent that each mill earns more, or less, whenever its trade doubles.", -40, 40
    )
    scope: int = option(0, "Coins a round for each set of one mill in every trade.", -6, 6)
    luck: int = option(0, "Per cent that the die can add to takings, or take away.", 0, 100)
    windfall: int = option(4, "Coins for each pip of the die, whatever a player owns.", 0, 20)
    head_start: int = option(0, "Extra coins that Red starts with.", 0, 200)
    rounds: int = option(10, "Rounds in a game.", 2, 20)
    takings: int = option(3, "Coins that a mill earns a round, in a trade of 10.", 1, 5)
    resale: int = option(5, "Coins that a mill adds to a fortune.", 0, PRICE)


@dataclass
class Town(State):
    coins: list[int]
    mills: list[list[int]]  # by seat, then by trade
    dice: list[int]  # each seat's latest roll, or 0
    earned: list[int]
    fortunes: list[int] = field(default_factory=list)  # as counted after the last market
    round: int = 0


def spread_over(mills: Sequence[int], count: int) -> list[int]:
    """The mills after adding `count`, each to the trade that has fewest."""
    grown, left = list(mills), count
    while left:
        fewest = [trade for trade, n in enumerate(grown) if n == min(grown)]
        above = min((n for n in grown if n > min(grown)), default=min(grown) + left)
        each = max(1, min(above - min(grown), left // len(fewest)))
        for trade in fewest[:left]:
            grown[trade] += each
            left -= each
    return grown


class MillTown(Game[Town]):
    """Turn coins into mills and mills into coins. Scale, scope and luck decide whether the leader
    runs away or the race stays tight."""

    title, score_name = "Mill Town", "fortune"
    how_to_win = (
        "Have the largest fortune after {rounds:# round}: your coins, and {resale} for each mill."
    )
    designer = "Rule Explorer, after the yaruhara wiki's essay on game design"
    tags = ("collect", "growth", "shopping")
    options: MillTownOptions = MillTownOptions()
    presets = {
        "runaway": {"scale": 40},
        "tight": {"scale": -40},
        "gamble": {"scale": 40, "luck": 60},
    }

    def setup(self) -> Town:
        seats = range(self.players)
        mills = [[FIRST_MILLS if t == seat % 3 else 0 for t in range(3)] for seat in seats]
        s = Town([0 for _ in seats], mills, [0 for _ in seats], [0 for _ in seats])
        s.then(self.founding)
        return s

    @rule()
    def founding(self, s: Town) -> None:
        """Each player starts with 10 mills of one trade and 20 coins. Red adds the head start,
        which is {head_start}."""
        for seat in range(self.players):
            s.coins[seat] = 2 * PRICE + (self.options.head_start if seat == 0 else 0)
            told = "{seat} starts with 10 {trade} mills and {n} coins."
            s.say("founding", told, seat=seat, trade=TRADES[seat % 3], n=s.coins[seat])
        self.count(s)
        self.next_round(s)

    def next_round(self, s: Town) -> None:
        s.round += 1
        for seat in range(self.players):
            s.ask(seat, self.turn)
        for seat in range(self.players):
            if self.options.luck or self.options.windfall:
                s.roll(self.market, seat)
            else:
                s.then(self.market, seat, 0)
        s.then(self.fortune)

    @rule()
    @decision("build, spread or save")
    def turn(self, s: Town, seat: int) -> list[Move]:
        """Each round, each player in turn builds, spreads or saves. Then all go to market."""
        return CHOICES

    def save(self, s: Town, seat: int) -> None:
        s.say("turn", "{seat} saves {n:# coin}.", seat=seat, n=s.coins[seat])

    @rule()
    def build(self, s: Town, seat: int, trade: str) -> None:
        """Building buys as many mills of one trade as the player can pay for."""
        count = self._buy(s, seat, Move("build", trade))
        s.say("build", "{seat} builds {n:# mill} for {trade}.", seat=seat, n=count, trade=trade)

    @rule()
    def spread(self, s: Town, seat: int) -> None:
        """Spreading buys as many too, each for the trade in which the player then has fewest."""
        count = self._buy(s, seat, Move("spread"))
        s.say("spread", "{seat} spreads {n:# mill} over the trades.", seat=seat, n=count)

    def _buy(self, s: Town, seat: int, move: Move) -> int:
        count = s.coins[seat] // PRICE
        s.say("price", "{seat} pays {n:,} coins.", seat=seat, n=count * PRICE)
        s.mills[seat], s.coins[seat] = self.after(s, seat, move)
        return count

    def after(self, s: Town, seat: int, move: Move) -> tuple[list[int], int]:
        """The mills and coins that a move would leave."""
        mills, (count, change) = list(s.mills[seat]), divmod(s.coins[seat], PRICE)
        if move.kind == "save":
            return mills, s.coins[seat]
        if move.kind == "spread":
            return spread_over(mills, count), change
        mills[TRADES.index(move.parts[0])] += count
        return mills, change

    @rule()
    @forbids("build", "spread")
    def price(self, s: Town, seat: int, *trade: str) -> str | None:
        """A mill costs 10 coins."""
        return f"That takes 10 coins, not {s.coins[seat]}." if s.coins[seat] < PRICE else None

    @rule()
    def scale(self, mills: int) -> float:
        """In a trade of 10 mills, each takes {takings:# coin} a round. Every doubling of the
        trade changes what each mill takes by the scale, with a smooth curve between. The scale is
        {scale}%."""
        growth = 1 + self.options.scale / 100
        return mills and mills * self.options.takings * growth ** log2(mills / FIRST_MILLS)

    @rule()
    def scope(self, mills: Sequence[int]) -> int:
        """Each set of one flour, one cloth and one iron mill also takes the scope, which is
        {scope:# coin}."""
        return min(mills) * self.options.scope

    def takings(self, mills: Sequence[int]) -> float:
        """What these mills take in a round of average luck."""
        return max(0, sum(map(self.scale, mills)) + self.scope(mills))

    @rule()
    def market(self, s: Town, seat: int, die: int) -> None:
        """Each player rolls a die and collects {windfall:# coin} a pip. They also collect their
        takings, less the luck on a 1, plus the luck on a 6, and in even steps between. The luck
        is {luck}%. Part of a coin is dropped, and takings are never below 0."""
        mills = s.mills[seat]
        swing = self.options.luck * (2 * die - 7) / 5 if die else 0
        # Rounding first keeps a last-digit difference between machines from costing a coin.
        earned = int(round(self.takings(mills) * (1 + swing / 100), 6))
        earned += die * self.options.windfall
        s.dice[seat], s.earned[seat] = die, earned
        s.coins[seat] += earned
        plain = sum(map(self.scale, mills))
        s.say("scale", "{seat}'s {n} mills take {x:,.1f}.", seat=seat, n=sum(mills), x=plain)
        if min(mills):
            told = "{seat} has {n:# set}: {x:+,}."
            s.say("scope", told, seat=seat, n=min(mills), x=self.scope(mills))
        rolled = "{seat} rolls {die} ({swing:+g}%) and" if swing else "{seat} rolls {die} and"
        told = rolled if die else "{seat}"
        s.say("market", told + " collects {n:,}.", seat=seat, die=die, swing=swing, n=earned)

    @rule()
    def fortune(self, s: Town) -> None:
        """After each market, count fortunes: a player's coins, and {resale} for each mill. The
        largest wins after {rounds:# round}, or once one reaches a million. A tie is shared."""
        fortunes = self.count(s)
        if s.round < self.options.rounds and max(fortunes) < WHOLE_TOWN:
            self.next_round(s)
            return
        winners = highest(fortunes)
        s.say("fortune", "The largest fortune is {n:,}: {seat}.", seat=winners, n=max(fortunes))
        s.end("fortune", winners)

    def count(self, s: Town) -> list[int]:
        owned = zip(s.coins, s.mills, strict=True)
        s.fortunes = [coins + self.options.resale * sum(mills) for coins, mills in owned]
        return s.fortunes

    def scores(self, s: Town) -> list[int]:
        return s.fortunes

    def round_of(self, s: Town) -> int:
        return s.round
