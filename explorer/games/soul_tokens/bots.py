"""Rule-of-thumb bots for Soul Tokens. They weigh the row, their stakes and their own hand."""

from math import exp, sqrt
from random import Random
from typing import cast

from explorer import Move, View
from explorer.games.soul_tokens.pieces import RELIC, Arena, name_of, strength
from explorer.games.soul_tokens.rules import SoulTokens


class _Outlook:
    """How a position looks to the seat that is to move."""

    def __init__(self, view: View[Arena]) -> None:
        self.s, self.seat, self.game = view.state, view.seat, cast("SoulTokens", view.game)
        self.hand = view.faces_in(f"hand {self.seat}")
        self.middle = self.game.options.top_card / 2
        self.row = self.s.row()
        self.stake = {name: self._stake(name) for name in self.s.alive}
        for card in view.zones[f"secret {self.seat}"]:
            if card.face and not card.public and name_of(card.face) in self.stake:
                self.stake[name_of(card.face)] += self.game.options.secret_value

    def _stake(self, name: str) -> float:
        """What I gain on the others if a character lives."""
        stakes = self.game.stakes(self.s, name)
        mine = stakes.pop(self.seat, 0)
        return mine - sum(stakes.values()) / sqrt(self.game.players - 1)

    def dangers(self, row: dict[str, int]) -> dict[str, float]:
        """Each character's rough chance of being the next out."""
        missing = len(self.s.alive) - len(row)
        if not missing:
            lowest = [name for name in row if row[name] == min(row.values())]
            if len(lowest) == 1:
                return {name: float(name in lowest) for name in row}
        blur = self.middle * (0.35 + 0.04 * missing)
        weights = {name: exp(-row.get(name, self.middle) / blur) for name in self.s.alive}
        total = sum(weights.values())
        return {name: weight / total for name, weight in weights.items()}

    def worth(self, changes: dict[str, int | None]) -> float:
        """Minus the stake that I expect to lose, with these changes to the row."""
        row = {name: n for name, n in (self.row | changes).items() if n is not None}
        sure = 1.0 if len(row) == len(self.s.alive) else 0.7  # an open row may yet be undone
        return -sure * sum(p * self.stake[name] for name, p in self.dangers(row).items())

    def support(self, name: str) -> float:
        """How well my hand and the row protect a character. Low cards that I hold stay unplayed."""
        held = [strength(face) / self.middle for face in self.hand if name_of(face) == name]
        lead = self.row.get(name, self.middle) / self.middle - 1
        return sum(0.4 + 0.4 * abs(n - 0.8) for n in held) + lead + self.stake[name] / 12

    def use_of(self, face: str) -> float:
        """What keeping a card is worth."""
        name, lean = name_of(face), strength(face) / self.middle - 1
        if name == RELIC:
            return 1 + abs(lean)
        return lean * self.stake.get(name, 0) / 4

    def gain(self, move: Move) -> float:
        """What a card or an ability's target promises."""
        s, part = self.s, move.parts[-1] if move.parts else None
        match move.kind:
            case "play":
                card, name = move.parts
                return self.worth({name: strength(card)}) - 0.1 * self.use_of(card.face)
            case "strike":
                rest = () if s.using == "Okuyasu" else s.pile(str(part))[:-1]
                return self.worth({str(part): strength(rest[-1]) if rest else None})
            case "swap":
                return self.worth({str(part): strength(s.pile(str(part), s.round - 1)[-1])})
            case "take":
                return self.use_of(str(part))
            case "demand":
                return self.stake.get(str(part), 0) * (1 if s.using == "Keicho" else -1)
            case "backdate":
                return self.game.bet_value[move.parts[1]] + self.support(move.parts[0])
            case "recall":
                return -self.game.bet_value[move.parts[1]] if move.parts[0] in s.alive else 1
        return self.worth({})

    def helps(self, name: str) -> bool:
        """Whether to use a character's ability. Only those that can backfire need thought."""
        s, ability = self.s, self.game.ability_of(name)
        s.using = name
        targets = ability.targets(s, self.seat, name) if ability and ability.targets else []
        if not targets or targets[0].kind not in ("strike", "swap", "recall"):
            return True
        return max(map(self.gain, targets)) > (0 if targets[0].kind == "recall" else self.worth({}))


def _move(view: View[Arena], rng: Random, bets_a_round: int) -> Move:
    see, kinds = _Outlook(view), dict[str, list[Move]]()
    s, seat = see.s, view.seat
    for move in view.legal():
        kinds.setdefault(move.kind, []).append(move)
    if "done" in kinds or "discard" in kinds:
        useless = (
            move
            for move in kinds.get("discard", ())
            if name_of(move.parts[0]) in s.out or see.use_of(move.parts[0].face) == 0
        )
        return next(useless, Move("done"))
    if "use" in kinds:
        return kinds["use" if see.helps(kinds["use"][0].parts[0]) else "decline"][0]
    if "secret" in kinds and see.game.options.secret_value >= see.game.bet_value[1]:
        # Burying a low card of that character also keeps it off the table.
        return max(
            kinds["secret"],
            key=lambda m: see.support(name_of(m.parts[0])) - 0.02 * strength(m.parts[0]),
        )
    placed = sum(owner == seat and row == s.round for (_, row), owner in s.bets.items())
    if "bet" in kinds and placed < bets_a_round:
        best = max(kinds["bet"], key=lambda m: see.support(m.parts[0]) + rng.random() / 100)
        if see.support(best.parts[0]) > 0.3:
            return best
    choices = [move for move in view.legal() if move.kind not in ("bet", "secret", "reveal")]
    best = max(choices, key=lambda move: see.gain(move) + rng.random() / 100)
    if "reveal" in kinds and best.kind == "play":
        name = name_of(view.zones[f"secret {seat}"][0].face or "")
        wanted = name == name_of(best.parts[0]) and see.game.ability_of(name)
        if wanted and see.game.controller(s, name) != seat and s.round > 2:
            return kinds["reveal"][0]
    return best


def sensible(view: View[Arena], rng: Random) -> Move:
    """Bets early on what its hand can protect, then plays to shield its bets and sink others'."""
    return _move(view, rng, len(view.state.alive))


def patient(view: View[Arena], rng: Random) -> Move:
    """Plays its cards like `sensible`, but places only one open token a round."""
    return _move(view, rng, 1)


def suggest(view: View[Arena]) -> Move | None:
    """At the end of a turn: discard each dead card, then draw. With Kars there is a real choice."""
    legal, s = view.legal(), view.state
    if s.using == "Kars" or not legal or legal[0].kind not in ("done", "discard"):
        return None
    return next((move for move in legal if move.kind == "discard"), legal[0])


BOTS = {"sensible": sensible, "patient": patient}
