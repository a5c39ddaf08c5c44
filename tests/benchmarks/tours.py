"""Coverage, stops and CPU time of the tour of every shipped game, and of games that are not.

python -m tests.benchmarks.tours [SEEDS] [shipped|others]
"""

import sys
from pathlib import Path
from time import process_time

import explorer
from explorer.games import GAMES
from explorer.text.tables import aligned
from explorer.ui.touring.handout import tour_page
from tests.benchmarks.practice import small_games
from tests.design import genres

EXAMPLES = sorted((Path(explorer.__file__).parent / "examples").glob("[a-z]*.py"))


def shipped():
    for name in GAMES:
        yield name, explorer.load(name)
        for preset in explorer.load(name).presets:
            if explorer.load(name, preset).options != explorer.load(name).options:
                yield f"{name}, {preset}", explorer.load(name, preset)


def others():
    yield from ((path.name, explorer.load(path)) for path in EXAMPLES)
    for module in (small_games, genres):
        for name, kind in vars(module).items():
            if isinstance(kind, type) and kind.__bases__ == (explorer.Game,):
                yield name, kind()


def measure(name, game, seeds):
    """The worst of each figure over the seeds. The time includes drawing every page."""
    rules, rows, missed = len(game.rules) - 1, [], set()
    for seed in range(seeds):
        start = process_time()
        tour = explorer.tour(game, seed)
        page = tour_page(tour)
        seconds, unmet = process_time() - start, set(tour.unmet) - {"turn-limit"}
        kinds = [stop.kind for stop in tour.stops]
        counts = len(tour.main_line), len(tour.side_trips), len(tour.timeline.line()) - 1
        asks = kinds.count("move"), kinds.count("refusal"), kinds.count("question")
        rows.append((rules - len(unmet), *counts, *asks, seconds, len(page) / 1000))
        missed |= unmet
    met, stops, trips, moves, made, refused, asked, seconds, size = zip(*rows, strict=True)
    most, least = map(max, (stops, trips, moves)), map(min, (made, refused, asked))
    times = f"{max(seconds):.1f}", f"{max(size):.0f}"
    return [name, f"{min(met)} of {rules}", *map(str, (*most, *least)), *times, " ".join(missed)]


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 3
    groups = [{"shipped": shipped, "others": others}[name] for name in sys.argv[2:]]
    head = "Game", "Rules", "Stops", "Trips", "Length", "Moves", "Illegal", "Questions"
    rows = [measure(*each, seeds) for group in groups or (shipped, others) for each in group()]
    print(*aligned([[*head, "CPU s", "kB", "Not met"], *rows]), sep="\n")
