"""The stage of learning in which a game of tricks is modelled and practised."""

from collections.abc import Callable
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from explorer.analysis.simulation.playing import Lineup
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.tricks.player import TrickPlayer
from explorer.learning.trials import Arena
from explorer.learning.tricks.modelling import modelled
from explorer.learning.tricks.practice import ROUND_WORK, Practice
from explorer.learning.tricks.sampling import Sample, Sampling

SAMPLING, TURN_WORK = 0.12, 100  # the share of its work that real games add, and a decision's
LOT, MOST_TURNS = 24, 100_000  # games that are played together, and decisions in all
FEWEST_ROUNDS = 10


class Practised(NamedTuple):
    halfway: TrickPlayer
    player: TrickPlayer
    is_all: bool  # whether the game has no other choices


def practised(
    policy: Policy,
    arena: Arena,
    work: float,
    seed: Callable[[str], int],
    tell: Callable[[float], None],
) -> Practised | None:
    """None if the game has no such model, or the work is too little. `tell` takes the progress."""
    game, rounds = arena.game, int(work / ROUND_WORK)
    if not policy.layout.contest or rounds < FEWEST_ROUNDS:
        return None
    tell(0)
    lineup = Lineup(game, (policy,) * game.players, ("learned",) * game.players)
    samples: list[Sample] = []
    while sum(len(each.turns) for each in samples) < min(MOST_TURNS, SAMPLING * work / TURN_WORK):
        samples += arena.crew.run(
            [lineup], seed(f"hands {len(samples)}"), LOT, Sampling(arena.longest)
        )
    asked = {turn.move.kind for sample in samples for turn in sample.turns if turn.choices > 1}
    # With one thread, sums are always made in one order.
    with threadpool_limits(1):
        if not (found := modelled(game, policy.layout, samples)):
            return None
        del samples
        practice = Practice(found, seed("practice"))
        for number in range(rounds):
            arena.crew.stop_if_cancelled()
            tell(number / rounds)
            practice.round(number / rounds)
            if number == rounds // 2:
                halfway = practice.player
    player, bidding = practice.player, found.model.bidding
    covered = {*found.model.kinds, *([bidding.kind] if bidding and player.bids else [])}
    return Practised(halfway, player, asked <= covered)
