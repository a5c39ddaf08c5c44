"""Whodunit's true odds, by counting the deals that fit a seat's log. It uses none of the engine.

Each answer limits one hand alone. The hands' sizes add up to the cards that are dealt, so hands
that cover those cards also part them, and covers are counted by inclusion and exclusion.
"""

import re
from itertools import combinations, product

import numpy as np

from explorer import seat_name
from explorer.examples.whodunit import NAMES


def over_subsets(values, sign):
    for bit in range(len(values).bit_length() - 1):
        halves = values.reshape(-1, 2, 1 << bit)
        halves[:, 1] += sign * halves[:, 0]
    return values


def envelope_odds(view):
    own = set(view.faces_in(f"hand {view.seat}"))
    kinds = [[n for n in names[: view.game.most] if n not in own] for names in NAMES.values()]
    bits = {name: 1 << n for n, name in enumerate(name for names in kinds for name in names)}
    hands = {
        seat_name(seat): [set(h) for h in combinations(bits, len(view.zones[f"hand {seat}"]))]
        for seat in range(view.game.players)
        if seat != view.seat
    }
    envelopes, asked, passes = [set(three) for three in product(*kinds)], set(), 0
    for who, words in (event.text.split(" ", 1) for event in view.log):
        if words.startswith("suggests"):
            asked, passes = set(re.findall(r"\w+", words)[1:]), 0
        elif words.startswith("has none"):
            passes += 1
            if who in hands:
                hands[who] = [hand for hand in hands[who] if not hand & asked]
            if passes == view.game.players - 1:
                envelopes = [three for three in envelopes if three != asked]
        elif words.startswith("shows") and who in hands and words.split()[1] in bits:
            hands[who] = [hand for hand in hands[who] if words.split()[1] in hand]
        elif words.startswith("shows") and who in hands:
            hands[who] = [hand for hand in hands[who] if hand & asked]
    if view.prompt == "show a card" and (who := seat_name(view.actor)) in hands:
        hands[who] = [hand for hand in hands[who] if hand & asked]
    covers = np.ones(1 << len(bits), np.int64)
    for fitting in hands.values():
        sets = np.zeros_like(covers)
        sets[[sum(map(bits.get, hand)) for hand in fitting]] = 1
        covers *= over_subsets(sets, 1)
    deals = over_subsets(covers, -1)
    counts = [int(deals[len(deals) - 1 - sum(map(bits.get, three))]) for three in envelopes]
    pairs = list(zip(envelopes, counts, strict=True))
    return {name: sum(n for three, n in pairs if name in three) / sum(counts) for name in bits}
