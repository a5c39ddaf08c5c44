"""Turn order, with skips, reversals, extra turns, elimination and rounds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from explorer.components.component import Component, Step
from explorer.engine import Game, State
from explorer.engine.rules.ranking import highest
from explorer.engine.rules.scores import exact_scores


@dataclass
class TurnOrder:
    """Whose turn it is. A round begins whenever the turn comes to the seat `first`."""

    seat: int
    first: int
    out: list[bool]
    skips: list[int]
    direction: int = 1
    chosen: int | None = None  # who plays next, out of order
    stopped: bool = False
    last_round: bool = False

    def drawn(self, name: str) -> dict[str, object]:
        notes = [
            "out" if out else f"misses {skips}" if skips else ""
            for out, skips in zip(self.out, self.skips, strict=True)
        ]
        shown = {
            name: notes if any(notes) else None,
            "order": "reversed" if self.direction < 0 else None,
            "last round": self.last_round or None,
        }
        return {label: value for label, value in shown.items() if value}


class Turns(Component):
    """`turns = Turns()` takes the players in order. With `rounds`, it counts them in `s.round`."""

    def __init__(self, rounds: int | None = None, *, text: str = "") -> None:
        super().__init__(text)
        self.rounds = rounds

    def rule_text(self) -> str:
        limit = f", for at most {self.rounds} rounds" if self.rounds else ""
        return f"The players take turns in the order of their seats{limit}."

    def methods(self, owner: type) -> dict[str, Step]:
        def round_of(game: Any, s: State) -> Any:
            return getattr(s, "round", None)

        def pass_(game: Any, s: State, seat: int) -> None:
            s.say(rule, "{seat} passes.", seat=seat)

        rule, made = self.rule, dict[str, Step]()
        if self.rounds and getattr(owner, "round_of", None) is Game.round_of:
            made["round_of"] = round_of
        return made if hasattr(owner, "pass_") else made | {"pass_": pass_}

    def start(
        self,
        s: State,
        turn: Step,
        *,
        first: int = 0,
        seats: Iterable[int] | None = None,
        after_turn: Step | None = None,
        after_round: Step | None = None,
        then: Step | None = None,
    ) -> None:
        """Queue `turn(s, seat)`, a step or a decision, for one seat after another.

        `after_turn(s, seat)` and `after_round(s)` follow each turn and round. The turns end when
        the rounds are up, at `stop`, or when only one side is left. Then `then(s)` runs. With
        no `then` the game ends, and the side that is left wins, or else the best score.
        """
        players, playing = self.game.players, self._seats(seats)
        out = [seat not in playing for seat in range(players)]
        self._keep(s, TurnOrder(self._seat(first), first, out, [0] * players), TurnOrder)
        if self.rounds:
            vars(s)["round"] = 1
        later = [step and self._step(step) for step in (after_turn, after_round, then)]
        s.then(self._begin, self._step(turn), *later)

    # What rules ask

    def _order(self, s: State) -> TurnOrder:
        return self._field(s, TurnOrder, "start(s, self.turn)")

    def current(self, s: State) -> int:
        """The seat whose turn it is."""
        return self._order(s).seat

    def left(self, s: State) -> list[int]:
        """The seats that are still in."""
        return [seat for seat, out in enumerate(self._order(s).out) if not out]

    def others(self, s: State, seat: int | None = None) -> list[int]:
        """The other seats that are still in, in the order of play after `seat` or the current."""
        order, players = self._order(s), self.game.players
        start = order.seat if seat is None else self._seat(seat)
        ring = ((start + step * order.direction) % players for step in range(1, players))
        return [other for other in ring if not order.out[other]]

    def after(self, s: State, seat: int | None = None) -> int:
        """The next seat that is still in, even if it is to miss its turn."""
        return (self.others(s, seat) or [self.current(s) if seat is None else seat])[0]

    # What rules do

    def skip(self, s: State, seat: int | None = None, turns: int = 1) -> None:
        """Make a seat, by default the next, miss its coming turn."""
        self._order(s).skips[self.after(s) if seat is None else self._seat(seat)] += turns

    def reverse(self, s: State) -> None:
        self._order(s).direction *= -1
        s.say(self.rule, "The order of play is reversed.")

    def again(self, s: State) -> None:
        """Give the current seat another turn."""
        self.give(s, self.current(s))

    def give(self, s: State, seat: int) -> None:
        """Give the next turn to a seat. Play goes on from there, in the same round."""
        self._order(s).chosen = self._seat(seat)

    def lead(self, s: State, seat: int) -> None:
        """Have a seat begin the next round. Call it in `after_round`."""
        self._order(s).first = self._seat(seat)

    def eliminate(self, s: State, seat: int) -> None:
        """Put a seat out. Any steps that are already queued for it still run."""
        if not self._order(s).out[self._seat(seat)]:
            self._order(s).out[seat] = True
            s.say(self.rule, "{seat} is out.", seat=seat)

    def stop(self, s: State, *, finish_round: bool = False) -> None:
        """End the turns after this one, or when the round is complete."""
        order = self._order(s)
        if not finish_round:
            order.stopped = True
        elif not order.last_round:
            order.last_round = True
            s.say(self.rule, "This round is the last.")

    # The steps. Their `plan` is (turn, after_turn, after_round, then).

    def _begin(self, s: State, *plan: Any) -> None:
        if not self._order(s).out[first := self.current(s)]:
            s.say(self.rule, "{seat} goes first.", seat=first)
        self._play(s, *plan)

    def _play(self, s: State, *plan: Any) -> None:
        order, (turn, after_turn, *_) = getattr(s, self.name), plan
        if order.out[seat := order.seat]:
            pass
        elif order.skips[seat]:
            order.skips[seat] -= 1
            s.say(self.rule, "{seat} misses a turn.", seat=seat)
        else:
            if "decision" in getattr(turn, "marks", ()):
                s.ask(seat, turn)
            else:
                s.then(turn, seat)
            if after_turn:
                s.then(after_turn, seat)
        s.then(self._advance, *plan)

    def _advance(self, s: State, *plan: Any) -> None:
        order = getattr(s, self.name)
        chosen, order.chosen = order.chosen, None
        if self._over(order):
            self._finish(s, plan[3])
        elif chosen is not None and not order.out[chosen]:
            words = "{seat} goes again." if chosen == order.seat else "The turn goes to {seat}."
            s.say(self.rule, words, seat=chosen)
            order.seat = chosen
            self._play(s, *plan)
        elif (seat := (order.seat + order.direction) % self.game.players) != order.first:
            order.seat = seat
            self._play(s, *plan)
        elif plan[2]:
            s.then(plan[2])
            s.then(self._new_round, *plan)
        else:
            self._new_round(s, *plan)

    def _new_round(self, s: Any, *plan: Any) -> None:
        order = getattr(s, self.name)
        if self._over(order) or order.last_round or (self.rounds and s.round >= self.rounds):
            self._finish(s, plan[3])
            return
        if self.rounds:
            s.round += 1
            s.say(self.rule, "Round {n} begins.", n=s.round)
        order.seat = order.first
        self._play(s, *plan)

    def _sides_in(self, order: TurnOrder) -> list[Any]:
        return [side for side in self.game.sides if not all(order.out[seat] for seat in side)]

    def _over(self, order: TurnOrder) -> bool:
        if order.stopped or True not in order.out:
            return order.stopped
        return len(self._sides_in(order)) < min(2, len(self.game.sides))

    def _finish(self, s: State, then: Step | None) -> None:
        if then:
            s.then(then)
            return
        sides = self._sides_in(self._order(s))
        if len(self.game.sides) == 1 or not sides:
            s.end(self.rule, say="The game is over, and nobody has won.")
        elif len(sides) == 1:
            s.end(self.rule, sides[0], say="Nobody else is left, so the win goes to {seat}.")
        elif not hasattr(s, "scores") and type(self.game).scores is Game.scores:
            s.end(self.rule, say="The game is over, and it is a draw.")
        else:
            scores = exact_scores(self.game.scores(s), self.game.players)
            sign = -1 if getattr(self.game, "lowest_wins", False) else 1
            best = highest(
                [sign * sum(scores[seat] for seat in side) / len(side) for side in sides]
            )
            winners = [seat for place in best for seat in sides[place]]
            s.end(self.rule, winners, say="The game is over. The best score is {seat}'s.")
