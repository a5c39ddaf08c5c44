"""Many seeded games of every game, on random valid options: python -m tests.soak [GAME]...

Each game must end without an exception, keep its cards, and be called unfinished if the turn
limit stopped it. Every 20th is played by the game's own bots, and every 100th is replayed
with unseen cards swapped, to look for leaks. A failure prints its number, for --only.
"""

import traceback
from collections import Counter
from contextlib import suppress
from time import process_time

import click
from joblib import Parallel, delayed

import explorer
from explorer.analysis.simulation.playing import Fault, Lineup, play, replayed
from explorer.authoring.checks.secrecy import no_leaks, sound_worlds
from explorer.bots.aimless import any_move
from explorer.engine.rules.options import option_specs
from explorer.engine.rules.streams import stream

BATCH = 100


def any_value(spec, rng):
    if spec.choices or isinstance(spec.default, bool):
        return rng.choice(spec.choices or (True, False))
    if isinstance(spec.default, str):
        return spec.default
    reach = abs(spec.default) + 2
    low = spec.default - reach if spec.low is None else spec.low
    high = spec.default + reach if spec.high is None else spec.high
    near = rng.randint(max(low, spec.default - reach), min(high, spec.default + reach))
    return rng.choice([low, high, rng.randint(low, high), near, near, near])


def any_variant(name, rng):
    """A preset, a player count and a few other options, drawn until they go together."""
    usual = explorer.load(name)
    specs = option_specs(type(usual.options))
    while True:
        share = rng.choice([0, 0.15, 0.5])
        options = {n: any_value(spec, rng) for n, spec in specs.items() if rng.random() < share}
        options["players"] = rng.randint(specs["players"].low, specs["players"].high)
        options["turn_limit"] = rng.choice([40, 1500, 1500, 1500])
        with suppress(ValueError):
            return explorer.load(name, rng.choice([None, *usual.presets]), **options)


def by_kinds(game, seed, rng):
    """Each kind of move is as likely as another, so that rare rules are reached."""
    position = game.opening()
    cards = Counter(position.state.table.pack)
    while position.actor is not None:
        position.apply(
            position.random_move(rng, by_kind=True) if seed % 4 else any_move(position, rng)
        )
    table = position.state.table
    added = game.opening().state.table
    before, after = (Counter(c for zone in t.zones for c in t[zone]) for t in (added, table))
    assert before == after or Counter(table.pack) != cards, "cards appeared or vanished"
    return position.outcome, position.decisions


def soak_one(game, number, rng):
    if number % 2:
        outcome, length = by_kinds(game, number // 2, rng)
    else:
        own = list(game.bots()) if number % 20 == 0 else []
        bots = [rng.choice(own or ["random"]) for _ in range(game.players)]
        played = play(Lineup.of(game, bots), number)
        assert not isinstance(played, Fault), f"{played.what}\n{played.traceback}"
        outcome, length = played.outcome, len(played.moves)
        if number % 100 == 2:
            timeline = replayed(game, number, played.moves[:150])
            assert length > 150 or timeline.outcome == outcome, "the replay ended otherwise"
            if game.opening().zones():
                no_leaks(game, [timeline])
                sound_worlds(game, [timeline])
    assert length <= game.options.turn_limit
    assert outcome.rule in {rule.id for rule in game.rules}
    assert outcome.rule != "turn-limit" or not outcome.finished
    assert outcome.winners <= set(range(game.players) if outcome.finished else ())
    return "finished" if outcome.finished else "unfinished"


def soak(name, numbers):
    """Counts by result, the failures' stories, and the CPU time."""
    counts, failures, start = Counter(), [], process_time()
    for number in numbers:
        rng = stream(number, "soak", name)
        game = any_variant(name, rng)
        try:
            counts[soak_one(game, number, rng)] += 1
        except Exception:
            counts["failed"] += 1
            failures.append(f"{name} --only {number}: {game!r}\n{traceback.format_exc(-4)}")
    return counts, failures, process_time() - start


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--games", default=10_000, show_default=True)
@click.option("--jobs", default=-1, help="Workers. By default, one a core.")
@click.option("--only", type=int, help="Play just the game of this number.")
def main(names, games, jobs, only):
    numbers = range(games) if only is None else [only]
    failed = 0
    for name in names or explorer.catalogue():
        batches = (numbers[i : i + BATCH] for i in range(0, len(numbers), BATCH))
        results = Parallel(jobs)(delayed(soak)(name, batch) for batch in batches)
        counts = sum((counts for counts, _, _ in results), Counter())
        print(*[story for _, stories, _ in results for story in stories][:3], sep="\n", end="")
        told = ", ".join(
            f"{counts[kind]:,} {kind}" for kind in ("finished", "unfinished", "failed")
        )
        print(f"{name}: {told} ({sum(time for _, _, time in results):.0f} s of CPU)", flush=True)
        failed += counts["failed"]
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
