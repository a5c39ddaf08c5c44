"""A player of tricks as plain data."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import fields
from math import prod
from typing import Any

import numpy as np

from explorer.bots.learned.rows import Array
from explorer.bots.learned.tricks.dense import Dense
from explorer.bots.learned.tricks.model import BITS, MOST_CARDS, Bidding, HandModel, ModelCard
from explorer.bots.learned.tricks.numbers import CLASSES, OUTLOOKS
from explorer.bots.learned.tricks.player import TrickPlayer
from explorer.learning.checked import Damaged, number_in, texts_in
from explorer.learning.layers import Batch
from explorer.learning.tricks.choices import bid_choices, card_choices
from explorer.learning.tricks.fitting import shapes_for
from explorer.learning.tricks.hands import Hands


def tricks_data(player: TrickPlayer) -> dict[str, Any]:
    def text(table: Array) -> str:
        return b64encode(table.astype("<f4").tobytes()).decode()

    return {
        "model": {field.name: getattr(player.model, field.name) for field in fields(HandModel)},
        "forecast": text(player.forecast),
        "cards": [*map(text, player.cards)],
        "bids": player.bids and [*map(text, player.bids)],
        "hands": player.hands,
    }


def tricks_from(data: Mapping[str, Any], players: int) -> TrickPlayer:
    model = _model(data["model"], players)
    # A hand of one card each shows how many numbers the networks take.
    hands = Hands(model, BITS[:players, None], np.zeros(1, np.intp))
    outlook = np.zeros((OUTLOOKS, 1))
    return TrickPlayer(
        model,
        _table(data["forecast"], (CLASSES, OUTLOOKS)),
        _dense(data["cards"], card_choices(hands, outlook)[0]),
        _dense(data["bids"], bid_choices(hands, [*hands.bids], outlook)[0])
        if data["bids"]
        else None,
        int(number_in("hands", data["hands"], 0)),
    )


def _model(data: Mapping[str, Any], players: int) -> HandModel:
    def card(face: Any, suit: Any, rank: Any, worth: Any) -> ModelCard:
        face, suit = texts_in("cards", [face, suit])
        rank = int(number_in("rank", rank, 0, MOST_CARDS))
        return ModelCard(face, suit, rank, number_in("worth", worth, -1e6, 1e6))

    def bidding(kind: Any, path: Any, least: Any, secret: Any, informed: Any) -> Bidding:
        kind, path = texts_in("bids", [kind, path])
        least = int(number_in("least bid", least, 0, MOST_CARDS))
        return Bidding(kind, path, least, bool(secret), bool(informed))

    if not len(data["zones"]) == players <= len(data["cards"]) <= MOST_CARDS:
        raise Damaged("its hands of tricks do not fit the game")
    return HandModel(
        tuple(card(*each) for each in data["cards"]),
        texts_in("kinds of move", data["kinds"]),
        texts_in("hands", data["zones"]),
        int(number_in("direction", data["way"], -1, 1)) or 1,
        tuple(sorted({int(number_in("partner", n, 0, players - 1)) for n in data["partners"]})),
        int(number_in("size of a hand", data["size"], 0, MOST_CARDS)),
        bool(data["must_follow"]),
        bool(data["any_suit_wins"]),
        bidding(*data["bidding"]) if data["bidding"] else None,
    )


def _dense(texts: list[str], like: Batch) -> Dense:
    return Dense(*(_table(*each) for each in zip(texts, shapes_for(like), strict=True)))


def _table(text: str, shape: tuple[int, ...]) -> Array:
    weights = np.frombuffer(b64decode(text, validate=True), "<f4")
    if weights.size != prod(shape) or not (np.abs(weights) <= 1e6).all():
        raise Damaged("its weights for tricks do not fit its model, or are not all numbers")
    return weights.astype(np.float32).reshape(shape)
