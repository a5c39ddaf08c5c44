"""Hidden roles: a card for each seat, and who is told of whose."""

from collections.abc import Iterable, Mapping
from typing import Any

from explorer.components.component import Component
from explorer.components.packs import Cards, as_cards
from explorer.engine import Card, Sight, State
from explorer.text.wording import listed, quoted, unknown

BACK = "role"


class Roles(Component):
    """`role = Roles()` deals each seat one face-down card, to the zones "role 0", "role 1"...

    With `knows={"Spy": "Spy"}`, spies see each other's cards. With a list of roles, as in
    `{"Seer": ["Wolf", "Traitor"]}`, the seer is told who holds those, but not who holds which.
    With `swaps=True`, the rules may `swap` the cards in secret.
    """

    def __init__(
        self,
        *,
        knows: Mapping[str, str | Iterable[str]] | None = None,
        swaps: bool = False,
        text: str = "",
    ) -> None:
        super().__init__(text)
        self.swaps = swaps
        self.knows = {
            role: (known,) if isinstance(known, str) else tuple(known)
            for role, known in (knows or {}).items()
        }

    def rule_text(self) -> str:
        told = "".join(f" Each {role} learns {self._learned(role)}." for role in self.knows)
        swapped = " Roles may be swapped in secret, and each player always sees their own."
        return "Each player is dealt a secret role." + told + swapped * self.swaps

    def _learned(self, role: str) -> str:
        known = self.knows[role]
        return f"who {'else ' * (role in known)}is a {listed(known, 'or')}"

    def add(self, s: State, roles: Cards, *, rest: str | None = None) -> None:
        """Make the cards, in `setup`, and queue their deal. Any left over stay face down.

        `rest` is the role of as many more cards as it takes to give everyone one.
        """
        cards, players = as_cards(roles, BACK), self.game.players
        cards += as_cards([rest] * (players - len(cards)), BACK) if rest else []
        if len(cards) < players:
            raise ValueError(f"{players} players need {players} roles, not {len(cards)}.")
        s.table.add(self.spare, cards, drawn="if any")
        for seat in range(players):
            s.table.add(self.zone(seat), seen_by=seat, drawn="row")
        if self.swaps:
            s.table.add(self._gathered, held=True, drawn="if any")
        s.shuffle(self.spare)
        s.then(self._deal, self.spare)

    @property
    def spare(self) -> str:
        """The zone of the cards that nobody was dealt."""
        return f"spare {self.name}"

    @property
    def _gathered(self) -> str:
        return f"gathered {self.name}"

    def zone(self, seat: int) -> str:
        return f"{self.name} {self._seat(seat)}"

    def _deal(self, s: State, spare: str) -> None:
        for seat in range(self.game.players):
            card = s.table.deal(spare, self.zone(seat))
            s.say(self.rule, "{seat} is dealt {card}.", seat=seat, card=card)
        for seat in range(self.game.players) if self.knows else ():
            s.table.peek(self.zone(seat), seat, secret=True)  # so that no seat stands out
            if known := self.knows.get(role := self.of(s, seat)):
                found = [other for other in self.holders(s, *known) if other != seat]
                for other in found if len(known) == 1 else ():
                    s.table.peek(self.zone(other), seat, secret=True)
                words = "{me:seat} learns who " + "else " * (role in known) + "is a {roles}: "
                words += "{seat}." if found else "nobody."
                s.whisper(seat, self.rule, words, me=seat, roles=listed(known, "or"), seat=found)

    def of(self, s: State, seat: int) -> str:
        """A seat's role. The odds count whatever your rules then do with it."""
        return self._card(s, seat).face

    def _card(self, s: State, seat: int) -> Card:
        cards = s.table[self._made(s, self.zone(seat))]
        if not cards:
            raise ValueError("The roles are not dealt yet. Ask in a step queued after add.")
        return cards[0]

    def holders(self, s: State, *roles: str) -> list[int]:
        """The seats that have any of these roles."""
        return [seat for seat in range(self.game.players) if self.of(s, seat) in roles]

    def look(self, s: State, seat: int, other: int) -> Sight:
        """Show a seat another's role. Nobody else learns that it looked."""
        card = s.table.peek(self._made(s, self.zone(other)), self._seat(seat), secret=True)
        s.whisper(seat, self.rule, "A look shows that {seat} is {card}.", seat=other, card=card)
        return card

    def swap(self, s: State, *pairs: tuple[int, int]) -> None:
        """Swap the cards of each pair of seats in turn. Each seat then sees only its own.

        It looks the same for any pairs, or for none, so call it even if nobody swaps.
        """
        if not self.swaps:
            raise ValueError(f"To swap roles, declare {self.name} = Roles(swaps=True).")
        zones = [self.zone(seat) for seat in range(self.game.players)]
        cards = [self._card(s, seat) for seat in range(self.game.players)]
        for pair in pairs:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise TypeError(f"swap takes pairs of seats, such as (0, 1), not {quoted(pair)}.")
            a, b = map(self._seat, pair)
            cards[a], cards[b] = cards[b], cards[a]
        for zone in zones:  # nobody can follow a card through a held zone
            s.table.move(zone, self._gathered)
        for seat, (zone, card) in enumerate(zip(zones, cards, strict=True)):
            now = s.table.move(self._gathered, zone, card)
            s.whisper(seat, self.rule, "{seat} now holds {card}.", seat=seat, card=now)

    def reveal(self, s: State, seat: int | None = None) -> None:
        """Turn up a seat's role, or everyone's."""
        for each in self._seats(None if seat is None else [seat]):
            card = s.table.reveal(self._made(s, self.zone(each)))
            s.say(self.rule, "{seat} is shown to be {card}.", seat=each, card=card)

    def win(self, s: State, rule: str, *roles: str, say: str = "", **values: Any) -> None:
        """Turn up the roles and end the game, as `s.end` does, won by all who have these."""
        self.reveal(s)
        dealt = [self.of(s, seat) for seat in range(self.game.players)]
        if not (winners := self.holders(s, *roles)):
            there = [*dealt, *(card.face for card in s.table[self.spare])]
            if roles and set(roles).isdisjoint(there):
                raise unknown("role", roles[0], sorted(set(there)))
        words = say or ("The win goes to {seat}." if winners else "Nobody wins.")
        s.end(rule, winners, dealt, say=words, **values)
