"""The opening of a turn: what is on offer, the bets, and the control that they give."""

import re
from functools import cached_property

from explorer import Card, Game, Move, Rule, decision, forbids, highest, rule, seat_name
from explorer.games.soul_tokens.options import SoulOptions
from explorer.games.soul_tokens.pieces import RELIC, Arena, name_of, refuse_bare_dio
from explorer.parsing import plain


def play_move(card: Card, name: str) -> Move:
    """Laying a card on a character. The notation leaves out a card's own character."""
    where = "" if name == name_of(card) else f" on {name}"
    return Move("play", card, name, text=f"play {card}{where}")


class Bets(Game[Arena]):
    options: SoulOptions = SoulOptions()

    @cached_property
    def cast(self) -> list[str]:
        """The characters, left to right."""
        return self.options.cast

    @cached_property
    def suits(self) -> dict[str, list[Card]]:
        """The cards of each character and of the Relic, from 0 up."""
        sizes = {**dict.fromkeys(self.cast, self.options.top_card + 1), RELIC: self.options.relics}
        return {name: [Card(f"{name} {n}") for n in range(size)] for name, size in sizes.items()}

    def cards_of(self, names: list[str]) -> frozenset[Card]:
        return frozenset().union(*(self.suits[name] for name in names))

    # A turn

    @decision("bet or play a card", rule="turn")
    def turn(self, s: Arena, seat: int) -> list[Move]:
        return [
            *self.plays(s, seat),
            Move("reveal"),
            Move("pass"),
            *(Move("bet", name) for name in self.cast),
            *(Move("secret", card, secret=True) for card in s.table[f"hand {seat}"]),
        ]

    def plays(self, s: Arena, seat: int) -> list[Move]:
        return [
            play_move(card, name)
            for card in s.table[f"hand {seat}"]
            for name in (s.alive if name_of(card) == RELIC else [name_of(card)])
        ]

    def read_move(self, s: Arena, text: str) -> Move | None:
        """While a card is due, read any card on any character, for the rules to judge."""
        if "DIO" in self.cast or "Dio Brando" in self.cast:
            refuse_bare_dio(text)
        if (s.has_played or s.passed) and not s.extra_cards:
            return None
        if typed := re.fullmatch(r"play (.+) on (.+)", plain(text)):
            cards = {plain(card.face): card for suit in self.suits.values() for card in suit}
            names = {plain(name): name for name in self.cast}
            if typed[1] in cards and typed[2] in names:
                return play_move(cards[typed[1]], names[typed[2]])
        return None

    @rule(
        "source",
        id="turn",
        ruling="Red starts. Revealing and betting come in either order. "
        "The row is checked after the ability.",
    )
    @forbids("bet")
    def one_token(self, s: Arena, seat: int, name: str) -> str | None:
        """Red starts. In a turn you may reveal your secret bet and place one token, in either
        order. Then you play one card, and may use its ability. The row is checked. You may
        discard, and you draw back up to {hand_size}."""
        return f"{seat_name(seat)} has placed this turn's 1 token." if s.has_bet else None

    # Bets

    @rule(
        "source",
        id="bet",
        ruling="The source bars a slot that another player has taken. We bar your own too.",
    )
    @forbids("bet")
    def free_slot(self, s: Arena, seat: int, name: str) -> str | None:
        """Each player has {tokens:# soul token}. A token goes on a living character in the
        current round's row, where that slot is free."""
        if not s.spare[seat]:
            return f"{seat_name(seat)} has 0 tokens left."
        if name not in s.alive:
            return self.gone(s, name)
        if (owner := s.bets.get((name, s.round))) is not None:
            return f"{seat_name(owner)}'s token fills {name}'s slot of round {s.round}."
        return None

    def gone(self, s: Arena, name: str) -> str:
        return f"{name} was eliminated in round {s.out.index(name) + 1}."

    def bet(self, s: Arena, seat: int, name: str) -> None:
        s.has_bet = True
        s.say("bet", "{seat} bets on {name}.", seat=seat, name=name)
        told = "A token of round {row} is worth {n}."
        s.say("bet-value", told, row=s.round, n=self.bet_value[s.round])
        self.place_token(s, seat, name, s.round)
        s.ask(seat, self.turn)

    def place_token(self, s: Arena, seat: int, name: str, row: int) -> None:
        s.bets[name, row] = seat
        s.spare[seat] -= 1
        self.control(s, name)

    @cached_property
    def bet_value(self) -> dict[int, int]:
        return dict(enumerate(self.options.values, 1))

    worth = Rule("Tokens placed in rounds 1 to 5 are worth {bet_values}.", "source", id="bet-value")

    @rule("source")
    @forbids("secret")
    def secret_bet(self, s: Arena, seat: int, card: Card) -> str | None:
        """In round 1, once a game, a player may spend the whole turn laying one hand card face
        down under a token, then draw up to {hand_size}. It is worth {secret_value} on that card's
        character."""
        if seat in s.secret_bets:
            return f"{seat_name(seat)} has made the 1 secret bet that a game allows."
        return f"Secret bets are for round 1, and this is round {s.round}." if s.round > 1 else None

    @rule("house", ruling="It needs a spare token, can't follow an open bet and can't be a Relic.")
    @forbids("secret")
    def secret_limits(self, s: Arena, seat: int, card: Card) -> str | None:
        """A secret bet needs a spare token, can't follow an open bet in that turn, and can't be
        a Relic. Several secret bets may name one character."""
        if s.has_bet:
            return f"A secret bet takes the whole turn, and {seat_name(seat)} has bet openly."
        if not s.spare[seat]:
            return f"{seat_name(seat)} has 0 tokens left for a secret bet."
        return f"{card} names no character to bet on." if name_of(card) == RELIC else None

    def secret(self, s: Arena, seat: int, card: Card) -> None:
        laid = s.table.move(f"hand {seat}", f"secret {seat}", card, among=self.cards_of(self.cast))
        s.secret_bets[seat] = None
        s.spare[seat] -= 1
        s.say("secret-bet", "{seat} makes a secret bet with {card}.", seat=seat, card=laid)

    @rule(
        "source",
        id="reveal",
        ruling="The player may still place a token, and the character may be dead.",
    )
    @forbids("reveal")
    def face_down(self, s: Arena, seat: int) -> str | None:
        """Before playing a card, its owner may turn the secret bet up. From then its
        {secret_value} count for control. Revealing triggers no ability. The player may still place
        a token, and the character may be dead."""
        if seat not in s.secret_bets:
            return f"{seat_name(seat)} has no secret bet to reveal."
        name = s.secret_bets[seat]
        return f"{seat_name(seat)}'s secret bet on {name} is face up already." if name else None

    def reveal(self, s: Arena, seat: int) -> None:
        self.control(s, self.turn_up(s, seat, "reveal"))
        s.ask(seat, self.turn)

    def turn_up(self, s: Arena, seat: int, by_rule: str) -> str:
        card = s.table.reveal(f"secret {seat}").card
        name = s.secret_bets[seat] = name_of(card)
        s.say(by_rule, "{seat}'s secret bet is turned up: {card}.", seat=seat, card=card)
        return name

    # Control

    def stakes(self, s: Arena, name: str) -> dict[int, int]:
        """The total of each seat that has an open token on a character."""
        totals = {
            seat: self.options.secret_value for seat, on in s.secret_bets.items() if on == name
        }
        for row, value in self.bet_value.items():
            if (seat := s.bets.get((name, row))) is not None:
                totals[seat] = totals.get(seat, 0) + value
        return totals

    @rule("source", ruling="A lone token worth 0 controls. With a tie, nobody does.")
    def control(self, s: Arena, name: str) -> None:
        """Among those with an open token on a character, the highest total controls it (a lone 0
        does). With a tie, nobody does."""
        if name not in s.alive:
            return
        seat, stakes = self.controller(s, name), sorted(self.stakes(s, name).items())
        who = "Nobody" if seat is None else seat_name(seat)
        totals = ", ".join(f"{seat_name(owner)} {total}" for owner, total in stakes) or "no tokens"
        s.say("control", "{who} controls {name} ({totals}).", who=who, name=name, totals=totals)

    def controller(self, s: Arena, name: str) -> int | None:
        top = highest(self.stakes(s, name))
        return top[0] if len(top) == 1 else None
