"""How a seat and its side stand in something of which each seat, or each side, has an amount."""

from collections.abc import Sequence

from explorer.bots.learned.facts import LEAD, Fact, merged
from explorer.bots.learned.layout import seat_as_a_thing
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.topics import Topic

KEPT = 512


class Leads:
    """`of` has the fact of a tuple of amounts. `by_seat` is for a move that names a seat."""

    def __init__(self, topic: Topic) -> None:
        self._topic, self._leads, self._sides = topic, Memo(self._lead), Memo(self._side)
        self.of, self.by_seat = Memo(self._standing, KEPT), Memo(self._of_seat)

    def _standing(self, amounts: tuple[float, ...]) -> Fact:
        facts: list[Fact] = []
        totals = self._topic.totals
        own, others, seat = self._sides[len(amounts)]
        if 1 < len(own) < len(amounts):
            ours = sum([amounts[place] for place in own])
            facts += totals[" (own side)", ours], totals[" (other sides)", sum(amounts) - ours]
        if others:
            facts.append(self._leads[amounts[seat] - max([amounts[n] for n in others])])
        return facts[0] if len(facts) == 1 else merged(facts)

    def _side(self, count: int) -> tuple[Sequence[int], list[int], int]:
        """In a list by seat or by side: its own side's places, the others', and its own."""
        seating = self._topic.seating
        by_seat = count == seating.players
        seat = (seating.seat if by_seat else seating.side) % count
        own = seating.partners if by_seat else (seat,)
        return own, [n for n in range(count) if n not in own], seat

    def _lead(self, lead: float) -> Fact:
        draft, name = self._topic.draft(), self._topic.name
        draft.add(name, lead, " lead")
        draft.add(name, lead > 0, " is ahead")
        draft.add(name, lead < 0, " is behind")
        draft.notes += [((LEAD, thing), (general, lead)) for thing, general in self._topic.about]
        return draft.fact()

    def _of_seat(self, entry: tuple[int, float]) -> Fact:
        draft = self._topic.draft()
        draft.tell(seat_as_a_thing(entry[0]), f"{self._topic.name} of seat *", entry[1])
        return draft.fact()
