"""The two groups, the deal and the order of turns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer import Move, decision, forbids, rule, seat_name
from explorer.games.sail_boat.options import BY_LOT
from explorer.games.sail_boat.pieces import (
    GROUPS,
    HOME_KINDS,
    VOYAGE_CARDS,
    Sea,
    kind_of,
    production_card,
    strength_of,
)

if TYPE_CHECKING:
    from explorer.games.sail_boat.rules import SailBoat


def islanders(game: SailBoat, seat: int) -> tuple[int, ...]:
    return game.contests[seat % 2]


def strangers(game: SailBoat, seat: int) -> tuple[int, ...]:
    return game.contests[1 - seat % 2]


@rule("source", id="setup")
def deal(game: SailBoat, s: Sea) -> None:
    """Everyone gets one red card, and the other red cards leave the game unseen. Group A
    players also hold the production cards for pink, white and see-through goods; group B
    players those for sky-blue, black and see-through. The top black card starts the row,
    face down, with every pawn on it."""
    for name, seats in zip(GROUPS, game.contests, strict=True):
        s.say("groups", "Group {name} is {seat}.", name=name, seat=seats)
    for seat in range(game.players):
        for kind in HOME_KINDS[seat % 2]:
            s.table.move("white cards", f"hand {seat}", production_card(kind, "white"))
        if game.options.both_stances:
            game.deal_both_stances(s, seat)
        else:
            card = s.table.deal("red cards", f"hand {seat}")
            told = "{seat} has 3 production cards, and is dealt: {card}."
            s.say("setup", told, seat=seat, card=card)
    s.table.deal("deck", "row")
    s.say("secrecy", "One black card starts the row. Hands and peeks stay secret.")


@rule("house", id="turn-order")
def seat_at(game: SailBoat, turn: int) -> int:
    """Turn order: {turn_order}. When the groups alternate, A starts, and each group rotates
    through its own players."""
    if game.options.turn_order in ("seat order", BY_LOT):  # by lot, it only orders responses
        return (turn - 1) % game.players
    if game.options.turn_order == "rotating start":
        return sum(divmod(turn - 1, game.players)) % game.players
    lap, group = divmod(turn - 1, 2)
    return game.contests[group][lap % len(game.contests[group])]


def coming(game: SailBoat, s: Sea, seat: int) -> list[int]:
    """Every seat, in the order of the turns after this seat's."""
    turn = seat + 1 if game.options.turn_order == BY_LOT else s.turn
    return list(dict.fromkeys(game.seat_at(turn + n) for n in range(1, 2 * game.players)))


@decision("take an action", rule="one-action")
def turn(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    return [*game.actions(s, seat), Move("pass")]


def actions(game: SailBoat, s: Sea, seat: int) -> list[Move]:
    """The moves that can open a turn."""
    hand, moves = s.table[f"hand {seat}"], [Move("produce"), Move("consume"), Move("move")]
    for card in hand:
        if kind_of(card.face):
            moves.append(Move("lay", card))
            for old in s.table[f"production {seat}"]:
                moves.append(Move("replace", old, card, text=f"replace {old} with {card}"))
    for card in hand:
        if card in VOYAGE_CARDS:
            moves.append(Move("voyage", card, text=f"voyage {card} ({card.back})", secret=True))
        if strength_of(card.face):
            moves.append(Move("deploy", card))
        if card.back == "black":
            moves.append(Move("hide", card, secret=True))
    row = range(1, len(s.table["row"]) + 1)
    return [*moves, Move("explore"), *(Move("acquire", number) for number in row)]


@rule("source", ruling="A player who can do none passes.")
@forbids("pass")
def one_action(game: SailBoat, s: Sea, seat: int) -> str | None:
    """A turn is one of: produce, consume, move, play a card, explore, acquire. A player who
    can do none passes."""
    if legal := game.umpire.legal(s, seat, game.actions(s, seat)):
        return f"{seat_name(seat)} can still act, for one with `{legal[0]}`, so may not pass."
    return None


def pass_(game: SailBoat, s: Sea, seat: int) -> None:
    s.say("one-action", "{seat} can do nothing, and passes.", seat=seat)


def done(game: SailBoat, s: Sea, seat: int) -> None:
    """End a run of optional steps, by asking for no further one."""
