"""A rule-of-thumb bot for The Boss, which bids by counting cards."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import cast

from explorer import Move, SeenCard, View
from explorer.games.boss.options import CHICAGO
from explorer.games.boss.pieces import Underworld, money_of, reward_of
from explorer.games.boss.rules import Boss

HARM = {"gun": 2.5, "prison": 1.5, "hospital": 0.8, "ban": 0.7}  # in money, with rounds to come


def unseen(view: View[Underworld], city: str, hand: Sequence[SeenCard]) -> list[str]:
    """The cards that a city's reward may be. By the rules alone, each is as likely as another."""
    faces = [card.face for card in cast("Boss", view.game).cities[city]]
    for card in (*hand, *view.zones[f"{city} played"]):
        if card.face in faces:
            faces.remove(card.face)
    return faces


def worth(view: View[Underworld], city: str, hand: Sequence[SeenCard]) -> float:
    """A city's expected money, less the expected harm of its penalties."""
    s, game = view.state, cast("Boss", view.game)
    if city == CHICAGO:
        total = 0.0
        for other in s.left_of(CHICAGO):
            if len(view.zones[f"{other} played"]) == len(game.cities[other]) - 1:
                total += money_of(s.last_played[other])
            else:  # the last card is still to come
                total += _mean_worth(tuple(card.face for card in game.cities[other]), 0)
        return max(0.0, total / game.options.chicago_divisor - 0.25)
    fear = 0.1 if game.is_last_round(s) else 1.0
    return _mean_worth(tuple(unseen(view, city, hand)), fear)


@lru_cache(maxsize=4096)
def _mean_worth(faces: tuple[str, ...], fear: float) -> float:
    return sum(money_of(f) - fear * HARM.get(reward_of(f), 0) for f in faces) / len(faces)


def _placement(view: View[Underworld], offered: Sequence[Move], rng: Random) -> Move:
    s, seat = view.state, view.seat
    hand = view.zones[f"hand {seat}"]
    turns = len(hand)
    last_round = cast("Boss", view.game).is_last_round(s)
    rivals = max(squad.size for other, squad in enumerate(s.supply) if other != seat)
    values = {city: worth(view, city, hand) for city in s.row}
    margins = {city: s.gangs[city][seat].size - s.rival(city, seat) for city in s.row}
    # A gangster kept now can be used on a later turn; a small one placed is gone.
    price = 0.75 * (turns - 1) / max(turns, s.supply[seat].size)
    small_price = price + (0.0 if last_round else 0.45)

    threat = min(1.0, rivals / 4) * (0.35 if turns == 1 else 0.6)

    def holds(lead: int) -> float:
        """The rough chance of keeping a lead of this size."""
        return 1 - threat * 0.7 ** (lead - 1) if lead > 0 else 0.0

    gains, (big, small) = {}, s.supply[seat]
    sizes = range(big + small + 1)
    rises = {m: [holds(m + size) - holds(m) for size in sizes] for m in set(margins.values())}
    for move in offered:
        if not move.parts:
            gains[move] = 0.2
            continue
        city, (bigs, smalls) = move.parts
        if bigs <= big and smalls <= small:
            won = values[city] * rises[margins[city]][bigs + smalls]
            gains[move] = won - price * bigs - small_price * smalls + rng.random() * 0.02

    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    return next((move for move in ranked if not view.why_not(move)), None) or view.random_move(rng)


def _card(view: View[Underworld], rng: Random) -> Move:
    """The card that tells the others least: one of the city with most cards still unseen."""
    game = cast("Boss", view.game)

    def untold(move: Move) -> float:
        city = move.parts[0].face.rpartition(" ")[0]
        return len(game.cities[city]) - len(view.zones[f"{city} played"]) + rng.random() / 2

    return max(view.legal(), key=untold)


def sensible(view: View[Underworld], rng: Random) -> Move:
    """Bids where the unseen cards promise most, holds gangsters back early, and tells little."""
    offered = view.candidates()
    return _card(view, rng) if offered[0].kind == "play" else _placement(view, offered, rng)


BOTS = {"sensible": sensible}
