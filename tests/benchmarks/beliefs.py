"""How long a seat's belief takes, and how much memory: `python -m tests.benchmarks.beliefs`."""

import argparse
import gc
import platform
import resource
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from statistics import median
from time import process_time

import explorer
from explorer import Game, Timeline, View
from explorer.engine.play.position import Position
from explorer.engine.rules.streams import stream
from explorer.examples.code_breaker import CodeBreaker
from explorer.examples.courtiers import Courtiers
from explorer.examples.whodunit import Whodunit
from tests.engine.belief.mystery_by_counting import envelope_odds

GAMES = {
    "boss": ("boss", {"players": 5}),
    "boss, plain backs": ("boss", {"players": 5, "backs_shown": False}),
    "sail-boat": ("sail-boat", {"players": 7}),
    "soul-tokens": ("soul-tokens", {"players": 5}),
    "spades": ("spades", {}),
}
EXAMPLES = {"courtiers": Courtiers, "whodunit": Whodunit, "code-breaker": CodeBreaker}
COLD_STEPS = 8  # in each game, besides its slowest step
WINDOW = 60  # turns at each end of the long game
# How keen the card-shuffler is on each kind of Sail Boat move. Any other kind has 1.
KEENNESS = {"acquire": 8, "hide": 5, "explore": 3, "recall": 3, "call off": 3, "produce": 3}
KEENNESS |= {"voyage": 2, "deploy": 0.2, "move": 0.01, "consume": 1e-9}


@dataclass
class Figures:
    following: list[float] = field(default_factory=list)
    cold: list[float] = field(default_factory=list)
    exact: list[bool] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)
    peak: int = 0


def milliseconds(work: Callable[..., object], *args: object) -> float:
    """CPU time, without the collector's sweeps of everything else that the process holds."""
    gc.disable()
    try:
        start = process_time()
        work(*args)
        return 1000 * (process_time() - start)
    finally:
        gc.enable()


def card_shuffler(view: View, rng: Random) -> str:
    """Sail Boat at its hardest to follow: cards go back and forth face down, and nobody scores."""
    legal = view.legal()
    kinds = list(dict.fromkeys(move.kind for move in legal))
    kind = rng.choices(kinds, [KEENNESS.get(kind, 1) for kind in kinds])[0]
    moves = [move for move in legal if move.kind == kind]
    return rng.choice([move for move in moves if "city" in move] or moves)  # to pay for cards


def played(game: Game, seed: int, style: str) -> Timeline:
    """A whole game. By "rule of thumb" the seats take each of the game's own bots in turn."""
    styles = {"random": ["random"], "card-shuffler": [card_shuffler]}
    bots, timeline = styles.get(style) or list(game.bots()), game.start(seed)
    while timeline.actor is not None:
        timeline.play(explorer.bot_move(timeline, bots[timeline.actor % len(bots)]))
    return timeline


def forget(position: Position) -> None:
    """Drop the folds that are cached on the table's history."""
    link = position.state.table.acts
    while link is not None:
        link[2], link = None, link[0]


def read_odds(view: View) -> None:
    for zone in view.game.secrets(view):
        view.belief().odds(zone)


def measure(timeline: Timeline, seat: int, figures: Figures) -> None:
    positions = [node.position for node in timeline.line()]
    forget(positions[-1])
    times = []
    for position in positions:
        view = View(position, seat)
        times.append(milliseconds(read_odds, view))
        figures.exact.append(view.belief().exact)
        if not view.belief().exact:
            figures.errors.append(max(map(view.belief().error, view.game.secrets(view)), default=0))
    figures.following += times
    slowest = positions[times.index(max(times))]
    some = stream(timeline.seed, "cold").sample(positions, COLD_STEPS - 1)
    for position in (*some, slowest, positions[-1]):
        forget(position)
        figures.cold.append(milliseconds(read_odds, View(position, seat)))


def peak_memory(timeline: Timeline, seat: int) -> int:
    """The most bytes held at once while following a game, its cached folds included."""
    forget(timeline.node.position)
    tracemalloc.start()
    for node in timeline.line():
        read_odds(View(node.position, seat))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def row(name: str, style: str, seeds: range) -> str:
    game, figures, heaviest = explorer.load(GAMES[name][0], **GAMES[name][1]), Figures(), None
    for seed in seeds:
        timeline, before = played(game, seed, style), sum(figures.following)
        measure(timeline, seed % game.players, figures)
        if heaviest is None or sum(figures.following) - before > heaviest[0]:
            heaviest = sum(figures.following) - before, timeline, seed % game.players
    cells = [
        name,
        style,
        f"{len(figures.following):,}",
        *(f"{median(ms):.1f} / {max(ms):.1f}" for ms in (figures.following, figures.cold)),
        f"{sum(figures.exact) / len(figures.exact):.1%}",
        f"{median(figures.errors):.1%} / {max(figures.errors):.1%}" if figures.errors else "",
        f"{peak_memory(*heaviest[1:]) / 1e6:.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def example_row(name: str, seeds: range) -> str:
    """Following games whose odds come from running the rules. The memory is the whole process's."""
    game, times, exact, errors, misses = EXAMPLES[name](), [], [], [], []
    for seed in seeds:
        for node in played(game, seed, "random").line()[:-1]:
            view = View(node.position, seed % game.players)
            times.append(milliseconds(read_odds, view))
            exact.append((belief := view.belief()).exact)
            if not belief.exact and name == "whodunit":
                odds, truth = belief.odds("envelope"), envelope_odds(view)
                errors.append(belief.error("envelope"))
                misses.append(max(abs(odds[face] - chance) for face, chance in truth.items()))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    line = (
        f"{name}: {len(times)} steps, {median(times):.0f} / {max(times):.0f} ms, "
        f"{sum(exact) / len(exact):.0%} exact, {peak:.0f} MB so far."
    )
    if errors:
        covered = sum(map(float.__le__, map(float, misses), errors)) / len(errors)
        line += (
            f" The envelope's stated error is {median(errors):.1%} / {max(errors):.1%}, and its "
            f"worst card is off by {median(misses):.1%} / {max(misses):.1%}: "
            f"within the error at {covered:.0%} of the steps."
        )
    return line


def long_game() -> str:
    """The median time of a step, and of a belief, at the two ends of a game of 600 turns."""
    game = explorer.load("sail-boat", players=7, resets=99, empty_stocks=10)
    timeline, steps = game.start(0), []

    def step(move: str) -> None:
        timeline.play(move)
        timeline.legal()

    while timeline.actor is not None:
        turn, move = timeline.view(0).state.turn, explorer.bot_move(timeline, card_shuffler)
        steps.append((turn, milliseconds(step, move), milliseconds(read_odds, timeline.view(0))))
    turns, lines = steps[-1][0], []
    for first in (1, turns - WINDOW + 1):
        _, moves, beliefs = zip(*(s for s in steps if 0 <= s[0] - first < WINDOW), strict=True)
        lines.append(
            f"Sail Boat, turns {first} to {first + WINDOW - 1}: a step takes "
            f"{median(moves):.2f} ms and a belief {median(beliefs):.2f} ms (medians)."
        )
    return "\n".join(lines)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="games a row, from seed 0")
    parser.add_argument("--only", choices=[*GAMES, *EXAMPLES], help="one game alone")
    args = parser.parse_args(argv)
    if args.games < 1:
        parser.error("--games must be at least 1")
    print(f"Python {platform.python_version()}, {platform.machine()}. Pairs are median / worst.\n")
    for name in (name for name in EXAMPLES if args.only in (None, name)):
        print(example_row(name, range(args.games)), flush=True)
    print("\n| Game | Bots | Steps | Following, ms | Cold, ms | Exact | Stated error | Peak MB |")
    print("|---" * 8 + "|")
    for name in (name for name in GAMES if args.only in (None, name)):
        for style in ["random", "rule of thumb"] + ["card-shuffler"] * (name == "sail-boat"):
            print(row(name, style, range(args.games)), flush=True)
    if args.only in (None, "sail-boat"):
        print(f"\n{long_game()}")


if __name__ == "__main__":
    main()
