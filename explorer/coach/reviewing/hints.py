"""A hint for the move at hand, from what the mover knows."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from explorer.analysis.statistics.estimates import Estimate
from explorer.analysis.what_if.heats import Heats
from explorer.analysis.what_if.tryouts import FRESH, sure_gain
from explorer.coach.reviewing import reasons
from explorer.coach.reviewing.forcing import forced_results
from explorer.coach.reviewing.judging import COUNTED, Judge, Steps, exact_reason, stories
from explorer.coach.reviewing.measures import Measure, exactly
from explorer.coach.reviewing.solver import solution_for
from explorer.engine import CHANCE, Move, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.move_parts import in_a_sentence
from explorer.text.wording import listed

WORK = 2.5e6  # of the heats, and again of the games that check them
FEWEST, MOST = 60, 1_200  # games in each
NAMED = 4  # equally good moves


@dataclass(frozen=True, repr=False)
class Hint:
    """`gain` is what `move` is worth over `against`, the move that it is set beside."""

    move: Move
    text: str
    basis: str = ""
    against: Move | None = None
    gain: Estimate | None = None
    exact: bool = True

    def __repr__(self) -> str:
        return f"{self.text} {self.basis}".strip()


def choice_in(view: View[Any]) -> list[Move]:
    if view.actor is None or view.actor is CHANCE:
        raise ValueError("No seat is to move, so there is nothing to hint at.")
    if not (legal := view.legal()):
        mover = seat_name(view.actor)
        raise ValueError(f"It is {mover}'s turn, and only {mover} knows its moves.")
    return legal


def exact_hint(view: View[Any]) -> Steps[Hint | None]:
    """None unless the position can be solved."""
    named = partial(in_a_sentence, game=view.game)
    if len(legal := choice_in(view)) == 1:
        return Hint(legal[0], f"{named(legal[0])} is the only legal move.")
    forced = forced_results(view)
    if wins := [move for move in forced if forced[move].won]:
        return Hint(
            wins[0],
            " ".join(
                [f"Play {named(wins[0])}.", *reasons.forced_reason(view, None, wins[0], forced)]
            ),
            "This is exact.",
        )
    solution = solution_for([view])
    if not solution or not (exact := solution.at(view)):
        return None
    measure, (move, *tied) = Measure.of(view.game, solution.for_score), exact.best
    basis = f"This is exact, by what {seat_name(view.seat)} knows. {COUNTED}"
    level, name = measure.level(exact.moves[move]), seat_name(view.actor or 0)
    prospect = f"can expect {level} {measure.name}" if solution.for_score else f"wins {level}"
    said = [f"Play {named(move)}. With best play from there, {name} {prospect}."]
    if len(exact.mix) > 1:
        mix = listed(f"{named(m)} {share:.0%}" for m, share in exact.mix.items())
        said.append(f"To stay hard to read, mix your play here: {mix}.")
    elif tied:
        names = listed(map(named, tied)) if len(tied) <= NAMED else f"{len(tied)} other moves"
        said.append(f"{names} {'is' if len(tied) == 1 else 'are'} as good.")
    worse = max(
        (m for m in legal if m not in exact.best), key=exact.moves.__getitem__, default=None
    )
    if worse is None:
        return Hint(move, " ".join(said), basis)
    gain = exactly(round(exact.moves[move] - exact.moves[worse], 12))
    said.append(f"The next best, {named(worse)}, would cost {measure.cost(gain)}.")
    lost = reasons.forced_reason(view, worse, move, forced)
    said += lost or (yield from exact_reason(view, worse, move, solution))
    return Hint(move, " ".join(said), basis, worse, gain)


def first_thought(view: View[Any], judge: Judge) -> Hint | None:
    """The bot's own move, to show while the games are played."""
    if not (liked := judge.liked(view)):
        return None
    move = max(liked, key=liked.count)
    said = [f"The {judge.name} bot would play {in_a_sentence(move, view.game)}."]
    said += reasons.odds_of(view, [move])
    return Hint(move, " ".join(said), "Playing on, to look for a better move…", exact=False)


def sampled_hint(view: View[Any], judge: Judge) -> Steps[Hint]:
    """The heats' leader, or the bot's own move unless fresh games put the leader clearly ahead."""
    legal, forced, aim = choice_in(view), forced_results(view), aim_of(view.game)
    named = partial(in_a_sentence, game=view.game)
    safe = [move for move in legal if move not in forced] or legal
    lost = next((move for move in forced if move not in safe), None)
    if len(safe) == 1:
        said = reasons.forced_reason(view, lost, safe[0], forced)
        return Hint(
            safe[0],
            " ".join([f"Play {named(safe[0])}: every other move loses.", *said]),
            "This is exact.",
            lost,
        )
    games = judge.effort * min(MOST, max(FEWEST, WORK / judge.pace.work_from(len(view.history))))
    tryouts, liked = judge.tryouts(view, reading=True), [m for m in judge.liked(view) if m in safe]
    usual = [max(liked, key=liked.count)] if liked else []
    heats = Heats(tryouts, safe, liked, usual)
    yield from heats.spend(games)
    ranked = heats.ranked()
    rest = [move for move in ranked[1:] if move not in usual]
    middling = rest[len(rest) // 2 : len(rest) // 2 + 1]
    moves = list(dict.fromkeys([*usual, ranked[0], *middling]))
    worlds = range(FRESH, FRESH + max(2, round(games / len(moves))))
    told = dict(zip(moves, (yield from stories(tryouts, moves, worlds)), strict=True))

    def gain(worse: Move, better: Move) -> Estimate:
        return sure_gain(aim, *([story.end for story in told[m]] for m in (worse, better)))

    move = moves[0]
    for rival in moves[1:]:
        ahead = gain(move, rival)
        move = rival if 2 * ahead.value > ahead.value - ahead.low else move
    other = max((m for m in moves if m != move), key=lambda m: gain(m, move).low)
    measure, edge = Measure.of(view.game, aim.for_score), gain(other, move)
    if edge.low > 0:
        said = [f"Play {named(move)}. Beside it, {named(other)} would cost {measure.cost(edge)}."]
        said += reasons.reason(view, other, move, told[other], told[move], brief=True)
    else:
        said = [f"Try {named(move)}, though no move stands out clearly."]
        said.append(f"Against {named(other)} it makes a difference of {measure.cost(edge, '+')}.")
        if edge.value < 0 and move in usual:
            said.append("That may be luck, so the bot's own move stands.")
        said += reasons.odds_of(view, [move])
    said += reasons.forced_reason(view, lost, move, forced)
    basis = (
        f"95% interval from {len(worlds)} games a move, as {seat_name(view.seat)} knows things; "
        f"{judge.basis}."
    )
    return Hint(move, " ".join(said), basis, other, edge, exact=False)
