"""How often card balance names a planted price, and how often it blames a fair one.

python -m tests.benchmarks.card_balance [GAME ...] [--games N] [--faults N] [--fair N] [--scale]
"""

import argparse
from collections import Counter
from random import Random
from time import process_time

import explorer
from explorer.analysis.statistics.estimates import rate
from tests.design import markets

GAMES = ("Harbour", "Skirmish", "Caravan", "Fairground")
FAULTS = ("too cheap", "too dear")


def weighed(game, games, seed, label):
    start = process_time()
    found = explorer.balance(game, games=games, seed=seed, jobs=1)
    said = [f"{each.about} {each.kind}" for each in found.findings]
    said += [f"{name}?" for name, card in found.items() if card.verdict == "can't tell"]
    print(f"{label}: {', '.join(said) or 'all fair'} ({process_time() - start:.0f} s)", flush=True)
    return found


def accuracy(names, games, faults, fair, seed):
    named, bystanders, verdicts = [], [], Counter()
    for name in names:
        game = getattr(markets, name)()
        for number in range(fair):
            found = weighed(game, games, seed + number, f"{name}, fair")
            verdicts.update(card.verdict for card in found.values())
        rng = Random(f"{name} {seed}")
        for number, card in enumerate(rng.sample(list(game.cards), faults)):
            factor, kind = ((0.5, "too cheap"), (2, "too dear"))[number % 2]
            price = int(game.cards[card].cost * factor)
            planted = explorer.load(game, cards={card: {"cost": price}})
            found = weighed(planted, games, seed + number, f"{name}, {card} x{factor}")
            named.append(float([(f.about, f.kind) for f in found.findings[:1]] == [(card, kind)]))
            bystanders += [
                float(found[other].verdict in FAULTS) for other in found if other != card
            ]
    if named:
        print(f"Named as the gravest finding: {sum(named):.0f} of {len(named)}, {rate(named):.0%}")
        print(f"Other cards blamed: {sum(bystanders):.0f} of {len(bystanders)}")
    if verdicts:
        false = [float(verdict in FAULTS) for verdict in verdicts.elements()]
        print(f"On fair sheets: {dict(verdicts)}. False verdicts: {rate(false):.1%}")


def scale(games):
    """The time against the number of cards on offer, with a rule of thumb in every seat."""

    def dearest(view, rng):
        return view.legal()[-2:][0]

    for count in (5, 10, 20, 40):
        rows = [f"Prize {n},{2 + n * 9 // count},{2 + n * 9 // count},1" for n in range(count)]
        game = markets.Fairground(cards="\n".join(["name,cost,points,dice", *rows]))
        start = process_time()
        played = explorer.balance(game, games=games, bots=dearest, jobs=1)._weights.games
        print(f"{count} cards: {played:,} games, {process_time() - start:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=GAMES)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--faults", type=int, default=6)
    parser.add_argument("--fair", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", action="store_true")
    asked = parser.parse_args()
    if asked.scale:
        scale(asked.games)
    else:
        accuracy(asked.names, asked.games, asked.faults, asked.fair, asked.seed)
