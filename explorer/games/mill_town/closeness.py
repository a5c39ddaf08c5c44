"""How close Mill Town's races are, over many games."""

from dataclasses import dataclass
from itertools import pairwise

from explorer import highest
from explorer.analysis.simulation.playing import Bots, Lineup, Scores, game_seed
from explorer.analysis.statistics.estimates import Estimate, clipped, mean, rate
from explorer.bots.asking import at_the_table
from explorer.engine.play.play_out import play_out, seeded
from explorer.games.mill_town.rules import MillTown
from explorer.text.arguments import whole_number

Race = list[Scores]  # the fortunes at the start, and after each round
MOST_GAMES = 100_000


@dataclass(frozen=True, repr=False)
class Races:
    """`gap` is how far the last player ends behind, as a share of the winner's fortune."""

    basis: str
    leader_wins: Estimate
    gap: Estimate
    lead_changes: Estimate
    red_wins: Estimate

    def __repr__(self) -> str:
        return (
            f"{self.basis}\n"
            f"The half-time leader wins  {self.leader_wins:.0%}\n"
            f"The last ends behind by    {self.gap:.1%}\n"
            f"Changes of leader          {self.lead_changes:.2f}\n"
            f"Red wins                   {self.red_wins:.0%}"
        )


def race(lineup: Lineup, seed: int) -> Race:
    """One game, as a timeline of this seed would play it."""
    position = lineup.game.opening()
    turns = play_out(position, at_the_table(lineup.bots, seed), seeded(seed))
    fortunes = [position.scores() for _ in turns if position.actor == 0]
    if not (position.outcome and position.outcome.finished):
        raise ValueError("The turn limit stopped the game, so the race has no winner.")
    return [*fortunes, position.scores()]


def leader_wins(race: Race) -> float:
    """The half-time leader's share of the win; of tied leaders, one taken at random."""
    leaders, winners = highest(race[(len(race) - 1) // 2]), highest(race[-1])
    return len({*leaders} & {*winners}) / len(leaders) / len(winners)


def gap(race: Race) -> float:
    return 1 - min(race[-1]) / max(race[-1]) if max(race[-1]) else 0


def lead_changes(race: Race) -> int:
    """Changes of sole leader between rounds. Taking the first lead is none."""
    sole = [leaders for leaders in map(highest, race) if len(leaders) == 1]
    return sum(before != after for before, after in pairwise(sole))


def races(
    preset: str | None = None,
    *,
    games: int = 400,
    bots: Bots = "sensible",
    seed: int = 0,
    **options: int,
) -> Races:
    """Play Mill Town with these options many times. They are the games that `simulate` plays."""
    games, seed = whole_number("games", games, 2), whole_number("A seed", seed)
    if games > MOST_GAMES:
        raise ValueError(f"games must be at most {MOST_GAMES:,}, not {games:,}.")
    lineup = Lineup.of(MillTown(preset, **options), bots)
    played = [race(lineup, game_seed(seed, number)) for number in range(games)]
    winners = [highest(one[-1]) for one in played]
    return Races(
        f"{repr(lineup.game)[1:-1]}: {games:,} games, seed {seed}, bots: {lineup.named}.",
        rate([leader_wins(one) for one in played]),
        clipped(mean([gap(one) for one in played])),
        clipped(mean([lead_changes(one) for one in played])),
        rate([(0 in won) / len(won) for won in winners]),
    )
