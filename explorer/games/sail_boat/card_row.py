"""The row of black cards: exploring it, acquiring from it, and paying for both."""

from __future__ import annotations

from typing import TYPE_CHECKING

from explorer import Move, counted, decision, forbids, rule, seat_name
from explorer.games.sail_boat.pieces import DONE, Goods, Sea, no_choice, spare, total

if TYPE_CHECKING:
    from explorer.games.sail_boat.rules import SailBoat


@rule("source")
def explore(game: SailBoat, s: Sea, seat: int) -> None:
    """Look privately at the card under your pawn, then move the pawn one on. At the head of
    the row, first extend it face down from the deck. You may go on in the same turn, for
    {explore_cost:# city good} each further card."""
    at = s.pawns[seat]
    card = s.table.peek("row", seat, at)
    s.say("explore", "{seat} looks at row card {n}: {card}.", seat=seat, n=at + 1, card=card)
    if at + 1 == len(s.table["row"]):
        game.refill(s)
        s.then(game.extend, seat)
    s.then(game.step_on, seat)


def refill(game: SailBoat, s: Sea) -> None:
    if s.table["deck"] or not game.options.reshuffle:
        return
    if cards := [card for card in s.table["discards"] if card.back == "black"]:
        for card in cards:
            s.table.move("discards", "deck", card)
        s.shuffle("deck")
        s.say("removed", "The black discards are shuffled into a new deck.")


def extend(game: SailBoat, s: Sea, seat: int) -> None:
    if s.table["deck"]:
        s.table.deal("deck", "row")
    else:
        s.say("row-end", "The deck is empty, so {seat}'s pawn leaves the row.", seat=seat)


def step_on(game: SailBoat, s: Sea, seat: int) -> None:
    s.pawns[seat] += 1
    affordable = total(spare(s.city(seat))) >= game.options.explore_cost
    if affordable and s.pawns[seat] < len(s.table["row"]):
        s.ask(seat, game.further, game.options.explore_cost)


@decision("pay {0} to explore one more card, or stop", rule="explore")
def further(game: SailBoat, s: Sea, seat: int, cost: int) -> list[Move]:
    return [Move("explore on"), DONE]


def explore_on(game: SailBoat, s: Sea, seat: int) -> None:
    game.charge(s, seat, game.options.explore_cost)
    s.then(game.explore, seat)


@rule("house")
@forbids("explore")
def row_end(game: SailBoat, s: Sea, seat: int) -> str | None:
    """Gaps in the row close. With the deck empty, a pawn that moves on from the head steps
    off the row: every card is then behind it, and it explores no more."""
    if s.pawns[seat] >= len(s.table["row"]):
        return f"{seat_name(seat)}'s pawn has left the row."
    return None


@rule("source", id="acquire")
@forbids("acquire")
def behind_pawn(game: SailBoat, s: Sea, seat: int, number: int) -> str | None:
    """Take into hand any row card behind your pawn. Other pawns on it move one on. It costs
    one city good for each black card already in your hand."""
    if number > s.pawns[seat]:
        pawn = f"{seat_name(seat)}'s pawn, which is on card {s.pawns[seat] + 1}"
        return f"Card {number} is not behind {pawn}. Explore first."
    return None


def price(game: SailBoat, s: Sea, seat: int) -> int:
    return sum(card.back == "black" for card in s.table[f"hand {seat}"])


def acquire(game: SailBoat, s: Sea, seat: int, number: int) -> None:
    game.charge(s, seat, game.price(s, seat))
    s.then(game.pick_up, seat, number - 1)


def pick_up(game: SailBoat, s: Sea, seat: int, at: int) -> None:
    card = s.table.move("row", f"hand {seat}", at=at)
    s.say("acquire", "{seat} takes row card {n}: {card}.", seat=seat, n=at + 1, card=card)
    if pushed := [other for other, pawn in enumerate(s.pawns) if pawn == at]:
        s.say("row-end", "The gap closes, which moves {seat} one card on.", seat=pushed)
    s.pawns = [pawn - 1 if pawn > at else pawn for pawn in s.pawns]


@rule("source")
@forbids("acquire", "pay")
def payment(game: SailBoat, s: Sea, seat: int, what: int | str) -> str | None:
    """No payment may take a kind's last good from the city."""
    loose = spare(s.city(seat))
    if isinstance(what, str):
        return None if what in loose else f"That is the city's last {what} good."
    if (price := game.price(s, seat)) > total(loose):
        return f"It costs {counted(price, 'good')}, and the city can spare {total(loose)}."
    return None


def charge(game: SailBoat, s: Sea, seat: int, left: int) -> None:
    if (lot := no_choice(spare(s.city(seat)), left)) is None:
        s.ask(seat, game.goods_to_pay, left)
        s.then(game.charge, seat, left - 1)
    elif lot:
        game.paid(s, seat, lot)


@decision("pay a good from the city ({0} to go)", rule="payment")
def goods_to_pay(game: SailBoat, s: Sea, seat: int, left: int) -> list[Move]:
    return [Move("pay", kind) for kind in s.city(seat)]


def pay(game: SailBoat, s: Sea, seat: int, kind: str) -> None:
    game.paid(s, seat, {kind: 1})


def paid(game: SailBoat, s: Sea, seat: int, goods: Goods) -> None:
    lot = game.removed(s, s.city(seat), goods, minor=True)
    s.say("payment", "{seat} pays {lot}.", seat=seat, lot=lot)
