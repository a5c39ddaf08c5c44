"""Finding out how a game sells its cards, by playing a few games under other prices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from numbers import Number
from statistics import fmean
from typing import Any

from explorer.design.prices.purses import purse_of
from explorer.design.prices.shop import UNNAMED, Shop, name_of, prices_of
from explorer.engine import Game, Move
from explorer.engine.play.play_out import finish, play_out, scripted, seeded, until
from explorer.engine.play.position import Position, after
from explorer.engine.rules.card_rows import column_key
from explorer.engine.rules.settings import card_lists
from explorer.engine.rules.streams import stream
from explorer.text.wording import listed, quoted

PRICE, USUAL_COLUMNS = "cost", ("cost", "price")
CHARGED = "as charged"  # in the place of a column: whatever the rules turn out to charge
MOST_CARDS = 200
EXIT = 0.3  # how much more often a next turn is missed, if passing drops a seat out
MOST_PARTS, FEW_NUMBERS = 24, 9  # with no card list: things taken unasked, and numbers as things
GAMES, LONGEST, DECISIONS = 40, 600, 1500  # to look at: games, one game's length, and in all


class NothingToWeigh(ValueError):
    """The game has no cards, or none that a move takes."""


def price_column(game: Game[Any], price: str | None) -> str:
    """The column as rules spell it. It is empty for a game that is judged without prices."""
    lists = card_lists(game.options).values()
    if price is None:
        return ""
    if not isinstance(price, str):
        raise ValueError(f"price is the name of a column, or None, not {quoted(price)}.")
    if not lists:
        if price in USUAL_COLUMNS:
            return CHARGED
        raise NothingToWeigh(
            f"The game has no card list, and so no column {quoted(price)}. Leave the price out, "
            "to use what the rules charge."
        )
    numbers = dict.fromkeys(column for cards in lists for column in cards.numbers)
    for column in USUAL_COLUMNS if price == PRICE else (column_key(price),):
        if column in numbers:
            return column
    offer = f"Choose from: {', '.join(numbers)}. Or give" if numbers else "Give"
    raise NothingToWeigh(
        f"{listed(cards.title for cards in lists)} has no column of numbers {quoted(price)} to "
        f"take as the price. {offer} no price, to judge the cards without one."
    )


def _aimless(game: Game[Any], number: int) -> Iterator[tuple[Position, Move]]:
    rng = stream(number, "shop")
    choose = until(LONGEST, lambda position: position.random_move(rng, True))
    with suppress(Exception):  # a fault is for real games to report
        yield from play_out(game.opening(), choose, seeded(number))


def _decisions(game: Game[Any]) -> Iterator[tuple[int, Position]]:
    every = ((n, position) for n in range(GAMES) for position, _ in _aimless(game, n))
    return islice(every, DECISIONS)


def _place(move: Move, names: Sequence[str]) -> int:
    return next((i for i, part in enumerate(move.parts) if name_of(part) in names), UNNAMED)


def _refused(shop: Shop) -> dict[str, int]:
    """Kinds of move that a high price makes illegal."""
    till, places, seen = shop.till, dict[str, int](), set[Move]()
    for _, position in _decisions(till.game):
        dear = set(till.legal_under(position, till.masked(-1)))
        free = till.legal_under(position, till.masked(0))
        if lost := [move for move in free if move not in dear and move not in seen]:
            seen.update(lost)
            for move, name in till.paid_for(position, lost).items():
                place = _place(move, [name])
                places[move.kind] = place if places.get(move.kind, place) == place else UNNAMED
    return places


def _charged(shop: Shop) -> dict[str, int]:
    """Kinds of move that are allowed at any price, as on credit, but end otherwise."""
    till, places, tried = shop.till, dict[str, int](), Counter[str]()
    dearer = till.variant({name: price + shop.step for name, price in shop.prices.items()})
    for _, position in _decisions(till.game):
        for move in position.legal():
            if (place := _place(move, shop.names)) != UNNAMED and tried[move.kind] < 20:
                tried[move.kind] += 1
                usual = after(position, move)
                with till.charging(dearer):
                    other = after(position, move)
                if usual.situation() != other.situation():
                    places[move.kind] = place
    return places


def _set_up(shop: Shop) -> dict[str, int]:
    """Kinds of move that a high price makes illegal only if the game was set up with it."""
    till, places = shop.till, {}
    for number in range(GAMES // 4):
        moves = [str(move) for _, move in _aimless(till.masked(0), number)]
        twin = till.masked(-1).opening()
        for (position, _), made in zip(_aimless(till.masked(0), number), moves, strict=True):
            finish(play_out(twin, scripted([]), seeded(number)))  # to the next decision
            dear = {str(move): move for move in twin.legal()}
            for move in position.legal():
                if move not in dear and (place := _place(move, shop.names)) != UNNAMED:
                    places[move.kind] = place
            if made not in dear:
                break
            twin.apply(dear[made])
    return places


def _repeats(shop: Shop) -> bool:
    """In a game for one: whether it lasts a decision longer if a card is taken along the way."""
    till, lengths = shop.till, []
    for wanted in (0, 1):
        position, left = till.game.opening(), wanted

        def choose(position: Position) -> Move:
            nonlocal left
            legal = position.legal()
            cards = till.cards_of(position, legal)
            if left and cards:
                left -= 1
                return next(iter(cards))
            return next((move for move in legal[::-1] if move not in cards), legal[0])

        steps = play_out(position, until(LONGEST, choose), seeded(0))
        lengths.append(sum(bool(till.offers(at)) for at, _ in steps))
    return lengths[1] > lengths[0]


def _exits(shop: Shop) -> bool:
    """Whether a seat that passes misses its next turn far more often than one that takes a card."""
    till, missed = shop.till, {True: list[bool](), False: list[bool]()}
    for number in range(GAMES // 2):
        turns = [
            (position.actor, bool(till.cards_of(position, [move])), len(position.legal()) > 1)
            for position, move in islice(_aimless(till.game, number), DECISIONS // 10)
            if till.offers(position)
        ]
        for place, (seat, took, chosen) in enumerate(turns):
            later = [other for other, *_ in turns[place + 1 :]]
            waited = later[: later.index(seat)] if seat in later else None
            if chosen:
                missed[took].append(waited is None or len(set(waited)) < len(waited))
    return all(missed.values()) and fmean(missed[False]) > fmean(missed[True]) + EXIT


def _priced(game: Game[Any], column: str) -> Shop:
    prices = prices_of(game, column)
    shop = Shop(game, tuple(prices), column, prices)
    if places := _refused(shop) or _charged(shop):
        shop = replace(shop, places=places)
    elif places := _set_up(shop):
        shop = replace(shop, places=places, live=False)
    else:
        raise NothingToWeigh(
            f"No move became dearer when the column {column} was changed, so the rules seem not "
            "to charge it. Name the column that they do charge, or give no price."
        )
    return _with_turns(shop)


def _with_turns(shop: Shop) -> Shop:
    return replace(shop, repeats=shop.game.players > 1 or _repeats(shop), exits=_exits(shop))


def _with_purse(shop: Shop) -> Shop:
    """The same shop, unless the rules charge for its things."""

    def things(position: Position) -> dict[str, Move]:
        """A number is no card, but an amount such as a bid."""
        moves = (move for move in position.legal() if move.kind in shop.places)
        named = (
            (part, move) for move in moves for part in move.parts[shop.places[move.kind] :][:1]
        )
        return {name_of(part): move for part, move in named if not isinstance(part, Number)}

    if not shop.game.opening().native:
        return shop
    decisions = (position for _, position in _decisions(shop.game))
    spots = [at.copy() for at in decisions if shop.till.cards_of(at, at.legal())]
    if not (purse := purse_of(spots, things)):
        return shop
    prices = {name: purse.prices[name] for name in shop.names if name in purse.prices}
    prices |= purse.prices
    free = [name for name, price in prices.items() if not price]
    if len(free) == 1 and all(move.kind in shop.places for at in spots for move in at.legal()):
        del prices[free[0]]  # it is the way to pass, as in Move("buy", "nothing")
    return _with_turns(Shop(shop.game, (*prices,), purse.name, prices, shop.places, purse=purse))


def _unpriced(game: Game[Any], kind: str | None) -> Shop:
    """The things are a card list's cards, or else the words among the parts of moves."""
    listed_cards = [name for cards in card_lists(game.options).values() for name in cards]
    words: dict[tuple[str, int], dict[str, None]] = {}
    numbers: dict[tuple[str, int], dict[str, None]] = {}
    for _, position in _decisions(game):
        legal = position.legal()
        for move in legal if len(legal) > 1 else ():
            for place, part in enumerate(move.parts if kind in (None, move.kind) else ()):
                plain = isinstance(part, Number) or type(part) is tuple
                found = numbers if plain else words
                found.setdefault((move.kind, place), {})[name_of(part)] = None
    groups = [(key, list(names)) for key, names in words.items() if len(names) > 1]
    cards = [(key, [name for name in listed_cards if name in names]) for key, names in groups]
    few = [(key, sorted(n)) for key, n in numbers.items() if 1 < len(n) <= FEW_NUMBERS][:1]
    places, things = dict[str, int](), list[str]()
    for (own, place), names in [group for group in cards if group[1]] or groups or few:
        fresh = own not in places and set(things).isdisjoint(names)
        if fresh and (not things or len(things) + len(names) <= MOST_PARTS):
            places[own] = place
            things += names
    if not things:
        raise NothingToWeigh(
            f"No {'move' if kind is None else f'move of the kind {quoted(kind)}'} offers a choice "
            "among cards, units or other things, as Move('build', name) would. To weigh whole "
            "kinds of move, use the report's part 'moves'."
        )
    return Shop(game, tuple(things), places=places)


def shop_of(game: Game[Any], column: str, kind: str | None = None) -> Shop:
    """`kind` is the one kind of move that counts as taking a card."""
    if not column:
        return _unpriced(game, kind)
    if column == CHARGED:
        return _with_purse(_unpriced(game, kind))
    shop = _priced(game, column)
    if kind is not None and kind not in shop.places:
        raise NothingToWeigh(
            f"No move of the kind {quoted(kind)} pays a card's {column}. "
            f"Choose from: {', '.join(shop.places)}."
        )
    return shop if kind is None else replace(shop, places={kind: shop.places[kind]})
