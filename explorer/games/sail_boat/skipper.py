"""How a bot plays where imports spoil or are sold, so that it must keep fetching them."""

from collections.abc import Mapping
from math import inf
from random import Random

from explorer import Move
from explorer.games.sail_boat.captain import HIGHEST_ROLL, Captain
from explorer.games.sail_boat.pieces import CITY, COOPERATE, DOCK, HOSTILE, spare, total

CARGO = 2  # goods that a trade usually brings


class Skipper(Captain):
    def retired(self) -> bool:
        return False

    @property
    def turns_left(self) -> float:
        """This seat's turns after the present one."""
        rounds = self.game.options.rounds
        return rounds - self.game.round_at(self.s.turn) if rounds else inf

    def stance(self, seat: int) -> str:
        """One who repays holds it against nobody that they fought back."""
        if self.style.repays:
            return HOSTILE if seat in self.s.outlaws else COOPERATE
        return super().stance(seat)

    # What goods are worth

    def worth(self, seat: int, goods: Mapping[str, int]) -> int:
        """How many of these goods would score for a seat."""
        imports = self.s.imports(seat, goods)
        if self.game.sells(seat):
            return total(imports)
        return sum(kind not in self.s.city(seat) for kind in imports)

    def friendly(self, seat: int) -> bool:
        """Whether a stranger can be expected to cooperate."""
        return seat not in self.s.outlaws and (seat, self.seat) not in self.s.feuds

    def wanted_at_dock(self) -> set[str]:
        """The kinds that the offer lacks: one of each that a friendly stranger would import."""
        needless = not self.game.sells(self.seat) and self.s.imports(self.seat, self.city)
        if not self.offer or needless or self.turns_left < 2 - self.game.sells(self.seat):
            return set()
        partners = filter(self.friendly, self.game.strangers(self.seat))
        kinds = {kind for seat in partners for kind in self.made - self.s.produced[seat]}
        return {k for k in kinds - self.at_risk() if k not in self.dock and self.s.stock[k]}

    def at_risk(self) -> set[str]:
        """The kinds to restock at once, since a rival's 1 would take the last and the score."""
        if self.game.options.gentle_ones or not self.s.points[self.seat]:
            return set()
        return {kind for kind, count in self.city.items() if count == 1 and self.renewable(kind)}

    def safe(self, coming: int = 0) -> bool:
        """Whether, with some more imports, no roll can reset or leave a lone good for a 1."""
        staples = len(self.city) - len(self.s.imports(self.seat, self.city))
        wary = self.turns_left and not self.game.options.gentle_ones and self.work()
        kept = max(1, staples * (2 if wary else 1))
        return total(self.city) + coming - kept >= HIGHEST_ROLL

    # A turn

    def action(self, rng: Random) -> Move:
        mending = self.work() if self.at_risk() else []
        return mending[0] if mending else super().action(rng)

    def search(self) -> list[Move]:
        """With both stances in hand, no card in the row is worth the turns that it costs."""
        return [] if self.game.options.both_stances else super().search()

    def take(self) -> Move:
        wanted = self.wanted_at_dock()

        def merit(move: Move) -> tuple[bool, bool, int]:
            kind, place, _ = move.parts
            export = kind in wanted
            return place == (DOCK if export else CITY), export, -self.city.get(kind, 0)

        return max(self.legal, key=merit)

    def land(self) -> list[Move]:
        """Bring in imports when they can score. Until then a voyage may shelter them for free."""
        cargo = self.worth(self.seat, self.dock)
        due = self.game.sells(self.seat) or (self.safe(cargo) and self.turns_left)
        return self.of_kind("move") if cargo and due else []

    def prize(self, seat: int, stance: str) -> int:
        """The goods worth having that a visit may bring."""
        if not self.friendly(seat):
            return 0
        if stance == HOSTILE:
            return self.worth(self.seat, self.s.dock(seat) | spare(self.s.city(seat)))
        return self.worth(self.seat, self.s.dock(seat)) if self.worth(seat, self.dock) else 0

    def prospects(self, stance: str) -> list[int]:
        strangers = self.game.strangers(self.seat)
        return [s for s in strangers if self.stance(s) == stance and self.prize(s, stance)]

    def sail(self) -> list[Move]:
        """A merchant sails whenever it can. Others wait, and may be visited, until they can eat."""
        if self.game.sells(self.seat):
            steps = 0
        elif self.safe(CARGO) and not self.s.imports(self.seat, self.city | self.dock):
            steps = 1
        else:
            return []
        return [
            move
            for move in self.of_kind("voyage")
            if (stance := move.parts[0].face) in self.style.sails_with
            and self.turns_left >= steps + (not self.game.unloads(stance == HOSTILE))
            and self.prospects(stance)
        ]

    def feast(self) -> list[Move]:
        """Consume when it is safe and the offer is out, or as a last throw from behind."""
        ready = self.safe() and not self.wanted_at_dock()
        gamble = not self.turns_left and 0 < -self.lead <= self.game.value(
            self.s, self.seat, self.city
        )
        return self.of_kind("consume") if ready or gamble else []

    def work(self) -> list[Move]:
        """Produce, unless the goods could be neither offered nor consumed."""
        useless = self.game.only_selling(self.s, self.seat) and not self.wanted_at_dock()
        return [] if useless else super().work()

    # A voyage

    def response(self) -> Move:
        """Leave the offer for a fair voyager who brings something, and shelter all else."""
        voyager = self.s.trip.voyager
        trusted = self.offer and voyager not in self.s.outlaws
        staying = trusted and self.s.imports(self.seat, self.s.dock(voyager))
        moves = [m for m in self.of_kind("shelter") if self.spoils(m.parts[0]) or not staying]
        return max(moves, key=lambda move: move.parts[1], default=Move("wait"))

    def destination(self, rng: Random) -> Move:
        """The best prize. A tie is drawn, so that no seat is favoured."""
        stance = self.view.zones["voyage"][0].face or ""
        visits = {move.parts[0]: move for move in self.of_kind("visit")}
        seats = [seat for seat in self.prospects(stance) if seat in visits]
        rng.shuffle(seats)
        best = max(seats, key=lambda seat: self.prize(seat, stance), default=None)
        return visits.get(best, Move("call off"))
