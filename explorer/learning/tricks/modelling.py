"""Fitting the model of a hand to real ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.bots.learned.contests import Standing
from explorer.bots.learned.layout import Layout, split
from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.model import MOST_CARDS, Bidding, HandModel, ModelCard
from explorer.engine import Game
from explorer.engine.play.aims import aim_of
from explorer.learning.tricks.payoffs import payoffs_in
from explorer.learning.tricks.sampling import (
    NEARLY_ALL,
    Hand,
    Sample,
    Turn,
    goal_of,
    hands_in,
    kinds_of_play,
)

FEWEST_HANDS, MOST_HANDS = 30, 3_000


class Deal(NamedTuple):
    size: int
    trump: str


class Modelled(NamedTuple):
    model: HandModel
    payoffs: Array
    deals: list[Deal]  # those that were seen


def modelled(game: Game[Any], layout: Layout, samples: Sequence[Sample]) -> Modelled | None:
    """None unless hands are dealt whole, played out in turn, and scored by what is taken."""
    players, aim = game.players, aim_of(game)
    kinds = kinds_of_play(samples, players)
    every = [hand for each in samples for hand in hands_in(each, kinds, players)][:MOST_HANDS]
    hands = [hand for hand in every if len(hand.plays) == players * len(hand.plays[0].held)]
    if not layout.contest or len(hands) < max(FEWEST_HANDS, NEARLY_ALL * len(every)):
        return None
    deals = [Deal(len(hand.plays[0].held), hand.plays[0].trump) for hand in hands]
    sizes, first = {deal.size for deal in deals}, hands[0].plays[:players]
    if len(sizes) > 1 and not all(hand.before for hand in hands):  # nothing shows where one begins
        return None
    way = 1 if first[1].seat == (first[0].seat + 1) % players else -1
    partners = {
        tuple(sorted((other - seat) * way % players for other in aim.side_of(seat)))
        for seat in range(players)
    }
    cards, zones = _cards(hands, layout), {turn.seat: turn.zone for turn in first}
    if len(partners) > 1 or len(cards) > MOST_CARDS or len(zones) < players:
        return None
    model = HandModel(
        cards,
        tuple(sorted(kinds)),
        tuple(zones[seat] for seat in range(players)),
        way,
        partners.pop(),
        min(sizes) * (len(sizes) == 1),
        _must_follow(hands, {card.face: card.suit for card in cards}, players),
        not layout.contest.follows,
        _bidding(hands, goal_of(layout)),
    )
    paid = payoffs_in(model, hands, aim.direction)
    return paid and Modelled(*paid, deals)


def _cards(hands: Sequence[Hand], layout: Layout) -> tuple[ModelCard, ...]:
    """Those that were played, each as often as it ever was in one hand."""
    assert layout.contest
    copies = Counter[str]()
    for hand in hands:
        copies |= Counter(hand.faces)
    names = {face: split(face, layout) for face in copies}
    sizes = {face: Standing(layout.contest, "").strength(name)[1] for face, name in names.items()}
    ranks = sorted({*sizes.values()})
    cards = (ModelCard(f, names[f].family, ranks.index(sizes[f])) for f in copies.elements())
    return tuple(sorted(cards, key=lambda card: (card.suit, card.rank, card.face)))


def _must_follow(hands: Sequence[Hand], suits: dict[str, str], players: int) -> bool:
    """Whether a seat that held the suit led and another mostly could not play all its cards."""
    bound = Counter[bool]()
    for hand in hands[:FEWEST_HANDS]:
        leads = hand.faces[::players]
        for step, turn in enumerate(hand.plays):
            if step % players and {suits[leads[step // players]]} < {*map(suits.get, turn.held)}:
                bound[turn.choices < len({*turn.held})] += 1
    return bound[True] > bound[False]


def _bidding(hands: Sequence[Hand], path: str) -> Bidding | None:
    """The kind of move whose number stands at the `path` when the first card is played."""
    named = defaultdict[str, list[tuple[Turn, Turn]]](list)
    for hand in hands:
        for turn in hand.before:
            if turn.least is not None and hand.plays[0].bids:
                named[turn.move.kind].append((turn, hand.plays[0]))
    smallest = min(len(hand.plays[0].held) for hand in hands)
    for kind, pairs in named.items():
        kept = sum(lead.bids[bid.seat] == bid.move.parts[0] for bid, lead in pairs)
        informed = sum(lead.trump == bid.trump for bid, lead in pairs) >= NEARLY_ALL * len(pairs)
        least = min(bid.least or 0 for bid, _ in pairs)
        if kept >= NEARLY_ALL * len(pairs) and 0 <= least <= smallest:
            return Bidding(kind, path, least, pairs[0][0].move.secret, informed)
    return None
