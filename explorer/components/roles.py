"""Hidden roles: a card for each seat, and who is told of whose."""

from collections.abc import Iterable, Mapping
from typing import Any

from explorer.components.component import Component
from explorer.components.packs import Cards, as_cards
from explorer.engine import Sight, State
from explorer.text.wording import listed, unknown

BACK = "role"


class Roles(Component):
    """`role = Roles()` deals each seat one face-down card, to the zones "role 0", "role 1"...

    With `knows={"Spy": "Spy"}`, spies see each other's cards. With a list of roles, as in
    `{"Seer": ["Wolf", "Traitor"]}`, the seer is told who holds those, but not who holds which.
    """

    def __init__(self, *, knows: Mapping[str, str | Iterable[str]] | None = None, text: str = ""):
        super().__init__(text)
        self.knows = {
            role: (known,) if isinstance(known, str) else tuple(known)
            for role, known in (knows or {}).items()
        }

    def rule_text(self) -> str:
        told = (f" Each {a} learns who else is a {listed(b, 'or')}." for a, b in self.knows.items())
        return "Each player is dealt a secret role." + "".join(told)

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
        s.shuffle(self.spare)
        s.then(self._deal, self.spare)

    @property
    def spare(self) -> str:
        """The zone of the cards that nobody was dealt."""
        return f"spare {self.name}"

    def zone(self, seat: int) -> str:
        return f"{self.name} {self._seat(seat)}"

    def _deal(self, s: State, spare: str) -> None:
        for seat in range(self.game.players):
            card = s.table.deal(spare, self.zone(seat))
            s.say(self.rule, "{seat} is dealt {card}.", seat=seat, card=card)
        for seat in range(self.game.players) if self.knows else ():
            s.table.peek(self.zone(seat), seat, secret=True)  # so that no seat stands out
            if known := self.knows.get(self.of(s, seat)):
                found = [other for other in self.holders(s, *known) if other != seat]
                for other in found if len(known) == 1 else ():
                    s.table.peek(self.zone(other), seat, secret=True)
                words = "{me:seat} learns who else is a {roles}: " + (
                    "{seat}." if found else "nobody."
                )
                s.whisper(seat, self.rule, words, me=seat, roles=listed(known, "or"), seat=found)

    def of(self, s: State, seat: int) -> str:
        """A seat's role. The odds count whatever your rules then do with it."""
        cards = s.table[self._made(s, self.zone(seat))]
        if not cards:
            raise ValueError("The roles are not dealt yet. Ask in a step queued after add.")
        return cards[0].face

    def holders(self, s: State, *roles: str) -> list[int]:
        """The seats that have any of these roles."""
        return [seat for seat in range(self.game.players) if self.of(s, seat) in roles]

    def look(self, s: State, seat: int, other: int) -> Sight:
        """Show a seat another's role. Nobody else learns that it looked."""
        card = s.table.peek(self._made(s, self.zone(other)), self._seat(seat), secret=True)
        s.whisper(seat, self.rule, "A look shows that {seat} is {card}.", seat=other, card=card)
        return card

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
