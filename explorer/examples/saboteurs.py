"""A game of hidden roles, of the kind of Don Eskridge's The Resistance. The rules are ours."""

from itertools import combinations
from typing import Any

from explorer import Game, Move, State, decision, forbids, listed, option, rule, seat_name
from explorer.components import Roles, SecretChoice, Tally, Turns, Vote


class Saboteurs(Game[Any]):
    """Send crews to mend the ship. Some among you want the repairs to fail."""

    tags = ("discover", "hidden roles")
    presets = {"tiny": {"players": 4, "goal": 2}}

    players = option(5, "How many play.", 4, 7)
    goal = option(3, "Repairs that must hold, or fail, to end the game.", 1, 5)
    role, turns, vote = Roles(knows={"Saboteur": "Saboteur"}), Turns(), Vote("vote on the crew")
    job = SecretChoice("mend or wreck", told="counts")

    def setup(self) -> State:
        n = self.players
        s = State(held=0, failed=0, refused=0, aboard=[False] * n, failures=[0] * n)
        self.role.add(s, {"Saboteur": (n + 1) // 3}, rest="Sailor")
        self.turns.start(s, self.captain)
        return s

    @decision("name a crew")
    def captain(self, s: Any, seat: int) -> list[Move]:
        """One player in three is a saboteur. In turn, each player names a crew for a repair: of two
        for the first, and of three once a repair has held."""
        crews = combinations(range(self.players), 3 if s.held else 2)
        return [Move("send", *crew, text=f"send {listed(map(seat_name, crew))}") for crew in crews]

    def send(self, s: Any, seat: int, *crew: int) -> None:
        s.aboard = [each in crew for each in range(self.players)]
        s.say("captain", "{seat} names {crew:seat}.", seat=seat, crew=crew)
        if s.refused < 2:
            self.vote.ask(s, ["yes", "no"], self.approval, crew)
        else:
            self.job.ask(s, ["mend", "wreck"], self.repair, seats=crew)

    @rule
    def approval(self, s: Any, crew: tuple[int, ...], tally: Tally) -> None:
        """A crew goes if more than half vote yes. After two refusals, it goes with no vote."""
        s.say("approval", "The crew goes." if tally.passed else "The crew is refused.")
        if tally.passed:
            self.job.ask(s, ["mend", "wreck"], self.repair, seats=crew)
        else:
            s.refused += 1

    @forbids("job")
    def loyalty(self, s: Any, seat: int, job: str) -> str | None:
        """Only a saboteur may wreck."""
        return "A sailor mends." if job == "wreck" and self.role.of(s, seat) == "Sailor" else None

    @rule
    def repair(self, s: Any, jobs: dict[int, str]) -> None:
        """One wrecker fails a repair. The sailors win when {goal} have held, and the saboteurs
        when {goal} have failed."""
        failed = "wreck" in jobs.values()
        s.held, s.failed, s.refused = s.held + (not failed), s.failed + failed, 0
        for seat in jobs:
            s.failures[seat] += failed
        s.say("repair", "The repair fails." if failed else "The repair holds.")
        if self.goal in (s.held, s.failed):
            self.role.win(s, "repair", "Saboteur" if failed else "Sailor")
