"""Whether a game has one best way to play: variants of a bot that do about as well as it does."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain, combinations, zip_longest
from random import Random
from statistics import NormalDist
from typing import Any

from explorer.analysis.simulation.cluster import Cluster, connected
from explorer.analysis.statistics.estimates import Z
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.table import Table
from explorer.engine import Bot, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.streams import stream
from explorer.learning.amounts import Shifted, amounts_in
from explorer.learning.bot import LearnedBot
from explorer.learning.crew import Crew
from explorer.learning.trials import WINS, Arena, Trial
from explorer.learning.watching import Label, Watch
from explorer.text.arguments import whole_number, worker_count
from explorer.text.wording import listed

USUAL, RIVAL = "as learned", "the learned way"
NONE_TRIED = "No variant was tried, as no move or amount is chosen often enough to vary."
WATCHED, MOST_TRIED, MOST_KEPT = 20, 10, 3
DIFFERENT = 0.05  # the share of the bot's choices that a variant must change
SURE = NormalDist().inv_cdf(1 - 0.025 / MOST_TRIED)  # standard errors, as any of them may be lucky
CLOSE, NOT_FAR = 0.85, 0.7  # of par: what counts as about as good, and the low end of its interval


@dataclass(frozen=True)
class Leaning:
    """A bot that makes one move whenever it can, or else never, and otherwise plays as learned."""

    player: Table | Policy
    label: Label
    always: bool

    @property
    def __name__(self) -> str:
        return f"{'always' if self.always else 'never'} {self.label}"

    def __repr__(self) -> str:
        return f"<{self.__name__}>"

    def __call__(self, view: View[Any], rng: Random) -> Move:
        legal = view.legal()
        if self.always and self.label.place is not None:  # only where it would make such a move
            usual = self.player(view, rng)
            if usual.kind != self.label.kind or not any(map(self.label.fits, legal)):
                return usual
        moves = [m for m in legal if self.label.fits(m) == self.always] or legal
        return moves[0] if len(moves) == 1 else self.player.among(view, moves, rng)


@dataclass(frozen=True, repr=False)
class Strategies:
    """`bots` are those that do about as well. `tried` has every variant's trial against the bot."""

    bots: Mapping[str, Bot]
    tried: Mapping[str, Trial]
    trials: Mapping[tuple[str, str], Trial]  # among `bots`

    @property
    def table(self) -> dict[str, dict[str, Any]]:
        """For `payoffs` or `payoff_lab`: each row's edge over each column, with wins in points.

        With over two sides, a cell is a pair: one row's edge among columns, and the reverse.
        """
        table = {row: dict.fromkeys(self.bots, 0.0) for row in self.bots}
        for (row, column), trial in self.trials.items():
            edge = round(trial.edge * (100 if trial.unit == WINS else 1), 3)
            table[row][column] = edge
            if (column, row) not in self.trials:
                table[column][row] = -edge
        if any(pair[::-1] in self.trials for pair in self.trials):
            return {a: {b: (table[a][b], table[b][a]) for b in table} for a in table}
        return table

    def __repr__(self) -> str:
        better = [name for name, trial in self.tried.items() if trial.edge > SURE * trial.error]
        close = [
            n for n, trial in self.tried.items() if _is_surely_close(trial) and n not in better
        ]
        open_ = [n for n, t in self.tried.items() if not (t.worse or n in (*better, *close))]
        heads = {
            "These do better than the learned way, so it needs more games: {}.": better,
            "These do about as well as the learned way: {}.": close,
            "More games are needed to tell about {}.": open_,
        }
        head = " ".join(text.format(listed(names)) for text, names in heads.items() if names)
        head = head or "Every variant that was tried does clearly worse than the learned way."
        head = head if self.tried else NONE_TRIED
        rows = [f"{name}. {trial!r}. {_edge(trial)}" for name, trial in self.tried.items()]
        rest = [(pair[0], trial) for pair, trial in self.trials.items() if pair[1] != USUAL]
        rows += ["The other cells of the table:"] * bool(rest)
        rows += [f"{name}. {trial!r}. {_edge(trial)}" for name, trial in rest]
        return "\n".join([head, *rows])


def _edge(trial: Trial) -> str:
    """The verdicts go by this, in which the luck of each deal cancels out."""
    scale, unit = (100, "points") if trial.unit == WINS else (1, trial.unit)
    edge, half = scale * trial.edge, scale * Z * trial.error
    interval = f"{edge - half:+.1f} to {edge + half:+.1f}"
    return f"Its edge on the same deals is {edge:+.1f} {unit} ({interval})."


def strategies_near(
    bot: LearnedBot, games: int, seed: int, jobs: int | None, cluster: Cluster
) -> Strategies:
    games, seed = whole_number("games", games, 4, 10**6), whole_number("seed", seed)
    worker_count(jobs)
    bot = replace(bot, pruned=None)  # a variant may lead it where more is worth reading
    usual, variants = bot.quick_player, _variants(bot)
    with nullcontext() if cluster is None else connected(cluster) as client:
        arena = Arena(bot.game, Crew(jobs, client), bot.longest)
        first, second = (stream(seed, "strategies", n).getrandbits(31) for n in range(2))
        tried = {name: arena.trial(v, usual, RIVAL, games, first) for name, v in variants.items()}
        # Of variants that play alike, as "always roll" and "never hold" do, one is enough.
        names = {trial: name for name, trial in sorted(tried.items(), reverse=True)}
        tried = {names[trial]: trial for trial in sorted(names, key=lambda trial: -trial.edge)}
        close = [name for name, trial in tried.items() if _is_close(trial)][:MOST_KEPT]
        bots: dict[str, Bot] = {USUAL: bot.fast} | {name: variants[name] for name in close}
        pairs = [pair[::-1] for pair in combinations(bots, 2)]
        if len(aim_of(bot.game).sides) > 2:  # one against a field of the other is not symmetric
            pairs += [(b, a) for a, b in pairs]
        trials = {
            (a, b): tried[a] if b == USUAL else arena.trial(bots[a], bots[b], b, games, second)
            for a, b in pairs
        }
    return Strategies(bots, tried, trials)


def _is_close(trial: Trial) -> bool:
    """One that never wins is no strategy, even beside a bot that never does."""
    wins = trial.result.value
    return not trial.worse and (trial.unit != WINS or 0 < wins >= CLOSE * trial.par)


def _is_surely_close(trial: Trial) -> bool:
    least = trial.edge - Z * trial.error
    return _is_close(trial) and (trial.unit != WINS or least >= (NOT_FAR - 1) * trial.par)


def _variants(bot: LearnedBot) -> dict[str, Leaning | Shifted]:
    """In turn: another amount, never a move that it favours, and always one that it often makes."""
    watch, player = Watch(bot.fast, WATCHED, "strategies"), bot.quick_player
    shifted = [
        Shifted(player, amounts.kind, amounts.place, sign * amounts.step(), amounts.part)
        for amounts in amounts_in(watch)
        for sign in (1, -1)
    ]
    never, always, enough = list[Leaning](), list[Leaning](), DIFFERENT * len(watch.choices)
    for label, choices in watch.offers().items():
        made = watch.rate(label, choices) * len(choices)
        never += [Leaning(player, label, False)] * (made >= enough)
        always += [Leaning(player, label, True)] * (len(choices) - made >= enough)
    found = [each for each in chain(*zip_longest(shifted, never, always)) if each]
    return {variant.__name__: variant for variant in found[:MOST_TRIED]}
