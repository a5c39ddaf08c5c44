"""Everyone secretly chooses a flower, a raid or a flight home, all at the same time."""

from explorer import Game, State, option, rule
from explorer.components import SecretChoice

GROWTH = {"daisy": 1, "clover": 2, "lime": 3}


class HoneyRun(Game):
    """Outguess the other bees, and get your nectar home before it is stolen."""

    players = option(4, "How many bees fly.", 3, 5)
    days = option(12, "How many days the summer lasts.", 8, 20)
    fly = SecretChoice("choose where to fly")

    def setup(self):
        s = State(day=0, carried=[0] * self.players, scores=[0] * self.players)
        s.nectar = dict.fromkeys(GROWTH, 1)
        for _ in range(self.days):
            s.then(self.morning)
        s.then(self.winter)
        return s

    @rule
    def morning(self, s):
        """Each day the daisy gains 1 nectar, the clover 2 and the lime 3. Then everyone chooses."""
        s.day += 1
        for flower, amount in GROWTH.items():
            s.nectar[flower] += amount
        s.say("morning", "Day {n} dawns.", n=s.day)
        self.fly.ask(s, [*GROWTH, "raid", "home"], self.flights)

    @rule
    def flights(self, s, choices):
        """Bees at a flower share its nectar, leaving the remainder. Bees at home store theirs."""
        for flower in GROWTH:
            bees = [seat for seat, place in choices.items() if place == flower]
            if bees:
                share, s.nectar[flower] = divmod(s.nectar[flower], len(bees))
                for seat in bees:
                    s.carried[seat] += share
                    s.say("flights", "{seat} gathers {n}.", seat=seat, n=share)
        for seat, place in choices.items():
            if place == "home":
                s.say("flights", "{seat} stores {n}.", seat=seat, n=s.carried[seat])
                s.scores[seat] += s.carried[seat]
                s.carried[seat] = 0
        s.then(self.raids, [seat for seat, place in choices.items() if place == "raid"])

    @rule
    def raids(self, s, raiders):
        """A lone raider takes a third of every other load, rounded down. Several get nothing."""
        if len(raiders) == 1:
            thief = raiders[0]
            loot = [0 if seat == thief else load // 3 for seat, load in enumerate(s.carried)]
            s.carried = [load - lost for load, lost in zip(s.carried, loot, strict=True)]
            s.carried[thief] += sum(loot)
            s.say("raids", "{seat} steals {n}.", seat=thief, n=sum(loot))

    @rule
    def winter(self, s):
        """After {days} days, the most stored nectar wins. What is still carried is lost."""
        winners = [seat for seat, honey in enumerate(s.scores) if honey == max(s.scores)]
        s.end("winter", winners, say="The fullest hive belongs to {seat}.")

    def bots(self):
        def forage(view, rng):
            """Visit the fullest flower, and go home with seven or more, or on the last day."""
            s = view.state
            if s.day == self.days or s.carried[view.seat_to_move] >= 7:
                return "fly home"
            return "fly " + max(GROWTH, key=lambda flower: (s.nectar[flower], rng.random()))

        return {"forage": forage}
