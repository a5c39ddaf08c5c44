"""Does assuming a bot beat plain counting against that bot? Proper scores, paired by game.

python -m tests.benchmarks.reading [GAMES] [boss | soul-tokens]
"""

import sys
import time
from math import log2
from statistics import fmean, stdev

from scipy.stats import t as student

import explorer
from explorer.games.soul_tokens.pieces import name_of

BOT = "sensible"
GAMES = {"boss": 20, "soul-tokens": 30}


def played(name, seed, moves):
    timeline = explorer.load(name).start(seed)
    while timeline.actor is not None and len(timeline.history) < moves:
        timeline.play(explorer.bot_move(timeline, BOT))
    return timeline


def boss(seed):
    """Red's odds for each city's reward, once everyone has had three turns."""
    timeline = played("boss", seed, 24)
    return timeline, list(timeline.game.cities), str


def soul_tokens(seed):
    """Red's odds for the character of Blue's secret bet, after 20 moves."""
    return played("soul-tokens", seed, 20), ["secret 1"], name_of


QUESTIONS = {"boss": boss, "soul-tokens": soul_tokens}


def losses(belief, truth, zones, answer):
    """The log loss in bits and the Brier score, each a mean over the zones. Lower is better."""
    found = []
    for zone in zones:
        right, odds = answer(truth.zones[zone][0].face), {}
        for face, chance in belief.odds(zone).items():
            odds[answer(face)] = odds.get(answer(face), 0) + float(chance)
        found.append((-log2(odds[right]), sum((p - (a == right)) ** 2 for a, p in odds.items())))
    return [fmean(column) for column in zip(*found, strict=True)]


def trial(name, seed):
    """One game's losses by counting and by assuming, and the assumed belief."""
    timeline, zones, answer = QUESTIONS[name](seed)
    truth, assumed = timeline.view(explorer.REFEREE), timeline.belief(0, assuming=BOT)
    counted = losses(timeline.belief(0), truth, zones, answer)
    return counted, losses(assumed, truth, zones, answer), assumed


def main(count=0, *names):
    for name in names or QUESTIONS:
        games = int(count) or GAMES[name]
        start = time.process_time()
        counted, assumed, beliefs = zip(*(trial(name, seed) for seed in range(games)), strict=True)
        print(f"{name}: seeds 0 to {games - 1}, bots {BOT}. {QUESTIONS[name].__doc__}")
        for i, score in enumerate(("log loss (bits)", "Brier score")):
            gains = [a[i] - b[i] for a, b in zip(counted, assumed, strict=True)]
            half = student.ppf(0.975, games - 1) * stdev(gains) / games**0.5
            print(
                f"  {score}: counting {fmean(c[i] for c in counted):.3f}, assuming "
                f"{fmean(a[i] for a in assumed):.3f}, gain {fmean(gains):.3f} ± {half:.3f}"
            )
        print(
            f"  means: effective sample {fmean(b.effective_samples for b in beliefs):.0f} of "
            f"{fmean(b.samples for b in beliefs):.0f}, strength "
            f"{fmean(b.strength for b in beliefs):.2f}, "
            f"{(time.process_time() - start) / games:.1f} s of CPU a game"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
