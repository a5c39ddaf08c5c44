"""The sixteen abilities: what each says, what it may be aimed at, and what it does."""

from collections.abc import Callable
from typing import NamedTuple

from explorer import EVERYONE, Card, Move, Rule, decision, seat_name
from explorer.games.soul_tokens.bets import Bets
from explorer.games.soul_tokens.pieces import RELIC, Arena, strength

EXTRA_CARDS, REDRAW = "ability-extra-cards", "ability-redraw"
LOOK, DEMAND, ROW = "ability-look", "ability-demand", "ability-row"
SALVAGE, TOKENS = "ability-salvage", "ability-tokens"


class Ability(NamedTuple):
    rule: str
    label: str  # for the board
    text: str  # completes "You may ..."
    targets: Callable[[Arena, int, str], list[Move]] | None = None  # of (s, seat, character)
    cards: int = 1  # that may be played in the turn

    @property
    def house(self) -> bool:
        return self.rule not in (EXTRA_CARDS, REDRAW)

    def __str__(self) -> str:
        return f"{self.text} (house rule)" if self.house else self.text


# What an ability may be aimed at. All of it is public, so an ability with no target tells nothing.


def _rivals(s: Arena, seat: int) -> list[str]:
    return [seat_name(other) for other in range(len(s.spare)) if other != seat]


def _seat(s: Arena, name: str) -> int:
    return next(seat for seat in range(len(s.spare)) if seat_name(seat) == name)


def _hands(s: Arena, seat: int, user: str) -> list[Move]:
    return [Move("look", rival) for rival in _rivals(s, seat)]


def _demands(s: Arena, seat: int, user: str) -> list[Move]:
    return [
        Move("demand", rival, name, text=f"demand {name} from {rival}")
        for rival in _rivals(s, seat)
        for name in ([RELIC] if user == "Akira" else s.alive)
    ]


def _piles(s: Arena, seat: int, user: str) -> list[Move]:
    return [Move("strike", name) for name in s.row() if name != user]


def _pairs(s: Arena, seat: int, user: str) -> list[Move]:
    return [Move("swap", name) for name in s.row() if (name, s.round - 1) in s.piles]


def _old_piles(s: Arena) -> list[tuple[Card, ...]]:
    return [pile for name in s.alive for row in range(1, s.round) if (pile := s.pile(name, row))]


def _old_tops(s: Arena, seat: int, user: str) -> list[Move]:
    return [Move("take", pile[-1]) for pile in _old_piles(s)]


def _old_covered(s: Arena, seat: int, user: str) -> list[Move]:
    return [Move("take", card) for pile in _old_piles(s) for card in pile[:-1]]


def _backdates(s: Arena, seat: int, slots: list[tuple[str, int]]) -> list[Move]:
    return [
        Move("backdate", name, row, text=f"backdate {name} to round {row}")
        for name, row in slots
        if row and s.spare[seat] and (name, row) not in s.bets
    ]


def _row_above(s: Arena, seat: int, user: str) -> list[Move]:
    return _backdates(s, seat, [(name, s.round - 1) for name in s.alive])


def _own_column(s: Arena, seat: int, user: str) -> list[Move]:
    return _backdates(s, seat, [(user, row) for row in range(1, s.round)])


def _own_tokens(s: Arena, seat: int, user: str) -> list[Move]:
    return [
        Move("recall", name, row, text=f"recall {name} from round {row}")
        for (name, row), owner in s.bets.items()
        if owner == seat
    ]


ABILITIES = {
    "Kars": Ability(REDRAW, "redraw", "discard any cards at the end of the turn, before drawing"),
    "DIO": Ability(EXTRA_CARDS, "2 cards", "play up to 2 cards this turn in all", cards=2),
    "Jotaro": Ability(EXTRA_CARDS, "3 cards", "play up to 3 cards this turn in all", cards=3),
    "Joseph": Ability(LOOK, "peek", "look at a random half of a rival's hand", _hands),
    "Rohan": Ability(LOOK, "read", "look at the whole of a rival's hand", _hands),
    "Dio Brando": Ability(
        DEMAND, "drain", "demand a rival's highest card of a living character", _demands
    ),
    "Keicho": Ability(
        DEMAND, "disarm", "demand a rival's lowest card of a living character", _demands
    ),
    "Akira": Ability(DEMAND, "steal", "demand a rival's highest Relic", _demands),
    "Wamuu": Ability(ROW, "strike", "discard another character's top card in this row", _piles),
    "Okuyasu": Ability(ROW, "erase", "discard another character's whole pile in this row", _piles),
    "Kira": Ability(
        ROW, "swap", "swap a character's top cards of this row and the one above", _pairs
    ),
    "Jonathan": Ability(
        SALVAGE, "take", "take a living character's top card from an earlier row", _old_tops
    ),
    "Shigekiyo": Ability(
        SALVAGE, "dig", "take a living character's covered card from an earlier row", _old_covered
    ),
    "Polnareff": Ability(
        TOKENS, "re-bet", "put a spare token in a free slot of the row above", _row_above
    ),
    "Koichi": Ability(
        TOKENS, "re-bet", "put a spare token on Koichi in any earlier free slot", _own_column
    ),
    "Josuke": Ability(TOKENS, "recall", "take back a token of your own from any row", _own_tokens),
}


def ability_rule(rule: str, detail: str, ruling: str | None = None) -> Rule:
    """The rulebook's entry for the characters whose abilities share an effect."""
    sharing = {name: ability for name, ability in ABILITIES.items() if ability.rule == rule}
    text = " ".join(f"{name}: {ability.text}." for name, ability in sharing.items())
    house = any(ability.house for ability in sharing.values())
    return Rule(f"{text} {detail}", "house" if house else "source", ruling, rule)


class Abilities(Bets):
    """Which abilities work, and the moves of the thirteen that are ours."""

    def ability_of(self, name: str) -> Ability | None:
        """A character's ability, unless the options have turned it off."""
        ability, working = ABILITIES[name], self.options.abilities
        return None if working == "off" or (working == "sourced" and ability.house) else ability

    @decision("{0}", rule="ability")
    def aim(self, s: Arena, seat: int, ability: Ability) -> list[Move]:
        return ability.targets(s, seat, s.using) if ability.targets else []

    def look(self, s: Arena, seat: int, name: str) -> None:
        s.showing = rival = _seat(s, name)
        zone = hand = f"hand {rival}"
        if s.using == "Joseph":
            zone = "shown"
            for _ in range((len(s.table[hand]) + 1) // 2):
                s.pick(hand, zone)
        s.table.reveal(zone, (seat, rival))
        s.then(self.see, seat, zone)

    def see(self, s: Arena, seat: int, zone: str) -> None:
        cards = s.table.peek(zone, seat)
        told = "House rule: {rival:seat} shows {seat} {cards}."
        s.say(LOOK, told, seat=seat, rival=s.showing, cards=cards)

    def demand(self, s: Arena, seat: int, name: str, wanted: str) -> None:
        hand, lowest = f"hand {_seat(s, name)}", s.using == "Keicho"
        order = sorted(self.suits[wanted], key=strength, reverse=not lowest)
        card = next((card for card in order if card in s.table[hand]), None)
        s.table.claim(hand, order[: order.index(card)] if card else order)
        if card is None:
            s.say(DEMAND, "House rule: {rival} has no {wanted} card.", rival=name, wanted=wanted)
            return
        s.table.move(hand, f"hand {seat}", card, show=EVERYONE)
        told = "House rule: {rival} gives {seat} {card}, their {end} {wanted} card."
        end = "lowest" if lowest else "highest"
        s.say(DEMAND, told, rival=name, seat=seat, card=card, end=end, wanted=wanted)

    def strike(self, s: Arena, seat: int, name: str) -> None:
        for card in s.pile(name) if s.using == "Okuyasu" else s.pile(name)[-1:]:
            s.lift(card, "discards")
            told = "House rule: {seat} discards {card} from the row."
            s.say(ROW, told, seat=seat, card=card)

    def swap(self, s: Arena, seat: int, name: str) -> None:
        now, last = s.pile(name), s.pile(name, s.round - 1)
        s.piles[name, s.round] = (*now[:-1], last[-1])
        s.piles[name, s.round - 1] = (*last[:-1], now[-1])
        told = "House rule: {seat} swaps {old} with {new} from the row above."
        s.say(ROW, told, seat=seat, old=now[-1], new=last[-1])

    def take(self, s: Arena, seat: int, card: Card) -> None:
        s.lift(card, f"hand {seat}")
        s.say(SALVAGE, "House rule: {seat} takes {card} into hand.", seat=seat, card=card)

    def backdate(self, s: Arena, seat: int, name: str, row: int) -> None:
        told = "House rule: {seat} bets on {name} in the row of round {row}."
        s.say(TOKENS, told, seat=seat, name=name, row=row)
        self.place_token(s, seat, name, row)

    def recall(self, s: Arena, seat: int, name: str, row: int) -> None:
        told = "House rule: {seat} takes back the token of round {row} on {name}."
        s.say(TOKENS, told, seat=seat, name=name, row=row)
        del s.bets[name, row]
        s.spare[seat] += 1
        self.control(s, name)
