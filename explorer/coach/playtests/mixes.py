"""People's mix of moves, beside the equilibrium's or beside a bot's in the same positions."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import count
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.solving.stakes import WIN
from explorer.analysis.statistics.estimates import Estimate, ratio, wilson
from explorer.bots.asking import checked, choice_of
from explorer.coach.playtests.records import Decision, Record, RecordedGames, peoples_decisions
from explorer.coach.reviewing.solver import Exact, whole_solution
from explorer.engine import Bot, Move, Timeline, View, seat_name
from explorer.engine.play.position import observed
from explorer.engine.play.sample_games import has_secrets
from explorer.text.wording import listed

MOST_DECISIONS, MOST_ASKED = 20_000, 1500  # that are counted; that are put to a bot
MOST_SITUATIONS, MOST_MOVES = 12, 10
ENOUGH_DRAWS, MOST_DRAWS = 1000, 40  # of a bot's choice: in all, and at one position
LAST_MOVES = 4  # that a situation's title names
OTHER = "other moves"


class Share(NamedTuple):
    move: str
    people: Estimate
    model: float | None  # how often the equilibrium or the bot does it
    cost: float = 0  # against best play


class Mix(NamedTuple):
    """One situation, which `example` shows, or else one question wherever it was asked."""

    title: str
    decisions: int
    shares: list[Share]
    example: tuple[Record, int] | None = None  # and the step
    unit: str = ""
    agreement: Estimate | None = None


def choices(games: RecordedGames, most: int) -> Iterator[tuple[Record, Timeline, list[Decision]]]:
    """Decisions that had a choice in them, from games in a fixed random order."""
    for record in Random(0).sample(list(games.records), len(games.records)):
        timeline = record.open()
        made = [d for d in peoples_decisions(timeline) if len(d.node.position.legal()) > 1]
        yield record, timeline, made
        if (most := most - len(made)) <= 0:
            return


def situation(decision: Decision) -> str:
    """As in "Blue, holding Q, after check"."""
    view = View[Any](decision.node.position, decision.seat)
    own = [card.face for card in view.in_game() if card.face and not card.public]
    moves = [str(move) for _, move in view.history]
    after = f"after {'… ' * (len(moves) > LAST_MOVES)}{', '.join(moves[-LAST_MOVES:])}"
    if (len(moves) > LAST_MOVES or not view.has_secrets) and (told := view.recent(1)):
        after = f"after “{told[0].text.rstrip('.')}”"
    holding = [f"holding {listed(own)}"] * (0 < len(own) <= LAST_MOVES)
    return ", ".join([seat_name(decision.seat), *holding, after if moves else "at the start"])


def _shares(made: Counter[Move], best: Exact, mixed: bool) -> list[Share]:
    """Where nothing is hidden, any best move will do, so there is no mix to match."""
    total, top = made.total(), best.moves[best.best[0]]
    moves = sorted(best.moves, key=lambda move: (-made[move], -best.mix.get(move, 0)))
    kept = {*moves[:MOST_MOVES], *best.mix}
    return [
        Share(
            str(move),
            Estimate(made[move] / total, *wilson(made[move] / total, total), total),
            best.mix.get(move, 0) if mixed else None,
            0 if move in best.best else top - best.moves[move],
        )
        for move in best.moves
        if move in kept
    ]


def beside_best_play(games: RecordedGames) -> list[Mix]:
    """The situations met most often or, if few recur, each decision of the rules.

    Empty if the game is too large to solve.
    """
    made: dict[Hashable, Counter[Move]] = {}
    examples: dict[Hashable, tuple[Record, Decision]] = {}
    if (solution := whole_solution(games.game)) is None:
        return []
    unit = games.game.score_name if solution.for_score else WIN
    for record, _, own in choices(games, MOST_DECISIONS):
        for choice in own:
            key = choice.seat, observed(choice.node.position, choice.seat)
            made.setdefault(key, Counter())[choice.move] += 1
            examples.setdefault(key, (record, choice))
    commonest, mixes = sorted(made, key=lambda known: -made[known].total())[:MOST_SITUATIONS], []
    if 2 * sum(made[known].total() for known in commonest) < sum(map(Counter.total, made.values())):
        return beside_bot(games, solution.player)
    for known in commonest:
        record, choice = examples[known]
        if (best := solution.at(View(choice.node.position, choice.seat))) is None:
            continue
        shares = _shares(made[known], best, has_secrets(choice.node.position))
        example = record, choice.step
        mixes.append(Mix(situation(choice), made[known].total(), shares, example, unit))
    return sorted(mixes, key=lambda mix: (mix.example and mix.example[1], mix.title))


def _beside_bot(title: str, games: list[list[tuple[Move, Move]]], draws: int) -> Mix:
    """By move if there are few, and else by kind of move, if there are several kinds."""
    pairs = [pair for game in games for pair in game]
    moves = {move for pair in pairs for move in pair}
    by_kind = len(moves) > MOST_MOVES and len({move.kind for move in moves}) > 1
    names = {move: move.kind if by_kind else str(move) for move in moves}
    counts = Counter(names[move] for pair in pairs for move in pair)
    common = [name for name, _ in counts.most_common(MOST_MOVES)]
    names = {move: name if name in common else OTHER for move, name in names.items()}
    sizes = [len(game) for game in games]
    shares = [
        Share(
            name,
            ratio([sum(names[ours] == name for ours, _ in game) for game in games], sizes, 1),
            sum(names[theirs] == name for _, theirs in pairs) / len(pairs),
        )
        for name in [*common, *[OTHER] * (OTHER in names.values())]
    ]
    agreed = ratio([sum(ours == theirs for ours, theirs in game) for game in games], sizes, 1)
    return Mix(title, len(pairs) // draws, shares, agreement=agreed)


def beside_bot(games: RecordedGames, bot: Bot, seed: int = 0) -> list[Mix]:
    """A mix for each decision of the rules. The bot is asked with the same view as the person."""
    asked: dict[str, dict[str, list[tuple[Move, Move]]]] = {}
    titles: dict[str, Counter[str]] = {}
    made = [(record, own) for record, _, own in choices(games, MOST_ASKED)]
    draws = max(1, min(MOST_DRAWS, ENOUGH_DRAWS // (sum(len(own) for _, own in made) or 1)))
    numbers = count(seed)
    for record, own in made:
        for choice in own * draws:
            position, rule = choice.node.position, choice.node.position.step_rule()
            theirs = checked(bot, position, choice_of(bot, position, next(numbers)))
            asked.setdefault(rule, {}).setdefault(record.name, []).append((choice.move, theirs))
            titles.setdefault(rule, Counter())[position.prompt()] += 1
    mixes = [
        _beside_bot(f"Asked to {titles[rule].most_common(1)[0][0]}", [*by_game.values()], draws)
        for rule, by_game in asked.items()
    ]
    return sorted(mixes, key=lambda mix: -mix.decisions)[:MOST_SITUATIONS]
