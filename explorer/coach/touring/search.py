"""Finding the games of a tour. The budgets are counts, so a seed gives the same games anywhere."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import ceil, log2
from random import Random
from typing import Any

from explorer.bots.aimless import any_move, wandering
from explorer.bots.asking import at_the_table, choice_of
from explorer.coach.examples import FIRST_SEED
from explorer.coach.touring.sightings import ASKED, REFUSED, Play, watch
from explorer.engine import Bot, Game, Move
from explorer.engine.play.game import TURN_LIMIT
from explorer.engine.play.play_out import Mover
from explorer.engine.play.position import Position, after
from explorer.engine.play.sample_games import has_secrets
from explorer.engine.rules.streams import stream

WORK = 3_000_000  # about a microsecond each
MOST_GAMES = 600
MAIN_GAMES = 24  # played to choose the main line from, even once every rule has come up
BOT_GAMES, BOT_DECISIONS = 10, 1_800  # the most that the game's own bots play
BOT_LINES = 40_000_000  # of Python, after which a slow bot's seat is played at random
MOST_COUNTED = 2**18  # lines of one decision
READING = 20  # the work of putting an event into words
LOOKS = 12  # moves that are tried for an instant win


def search(game: Game[Any], seed: int, seat: int, report: Callable[[float], None]) -> list[Play]:
    """Games that between them show the rules, the best main line first.

    `report` hears what share of the budget is spent, and may raise to end the search.
    """
    from explorer.learning.work import costs_of

    costs, rng, bots = costs_of(game), stream(seed, "tour"), list(game.bots().values())
    rules = {rule.id for rule in game.rules} - {TURN_LIMIT.id}
    refusing = set(filter(game.umpire.can_refuse, rules))
    plays, missing, spent, by_bots = list[Play](), set(rules), 0.0, 0
    errors: list[Exception] = []
    affordable = BOT_LINES // max((_lines_a_move(game, bot) for bot in bots), default=1)
    for number in range(MOST_GAMES):
        enough = number >= MAIN_GAMES and any(play.finished for play in plays)
        if spent >= WORK or (enough and not missing) or len(errors) > len(plays) + 8:
            break
        report(spent / WORK)
        # A rule that refuses only another seat is shown from there, if that gives nothing away.
        roams = enough and spent > WORK / 2 and not has_secrets(game.opening())
        sitter = rng.randrange(game.players) if roams else seat
        play, effort = Play(FIRST_SEED + rng.randrange(10**9), sitter, careful=True), 1
        choose: Mover
        if bots and number < BOT_GAMES and by_bots < min(BOT_DECISIONS, affordable):
            each = [rng.choice(bots) if number % 2 else bots[0] for _ in range(game.players)]
            choose = partial(_tiring, at_the_table(each, play.seed), affordable - by_bots, rng)
        elif not bots and number < MAIN_GAMES and spent < WORK / 3:
            choose, effort = partial(_alert, stream(play.seed, "moves")), LOOKS // 2
        else:
            choose, play.careful = wandering(stream(play.seed, "moves")), False
        try:
            plays.append(watch(game, play, choose, refusing & missing if enough else refusing))
        except Exception as error:  # a rare fault in the rules need not cost the whole tour
            errors.append(error)
        else:
            if sitter != seat:  # it may have been whispered to
                play.sightings = [each for each in play.sightings if each.how == REFUSED]
            missing -= play.rules
        by_bots += len(play.movers) * play.careful
        spent += (costs.step + costs.listing) * (effort * len(play.movers) + play.judged / 2 + 5)
        spent += READING * len(play.sightings)
    if not plays:
        raise errors[0]
    main = max((play for play in plays if play.seat == seat), key=_merit)
    return [main, *(play for play in plays if play is not main)]


def _lines_a_move(game: Game[Any], bot: Bot) -> int:
    """The lines of Python in a bot's first move, rounded up so far that a stray one is nothing."""
    lines, before = 1, sys.gettrace()

    def tally(*_: Any) -> Any:
        nonlocal lines
        if (lines := lines + 1) >= MOST_COUNTED:
            sys.settrace(None)
        return tally

    with suppress(Exception):  # the search itself deals with faults
        position = game.start(FIRST_SEED).node.position
        choice_of(bot, position, 0)  # the first time fills caches
        sys.settrace(tally)
        try:
            choice_of(bot, position, 0)
        finally:
            sys.settrace(before)
    return int(4 ** ceil(log2(lines) / 2))


def _tiring(bots: Mover, decisions: int, rng: Random, position: Position) -> Move | None:
    return bots(position) if position.decisions < decisions else _alert(rng, position)


def _alert(rng: Random, position: Position) -> Move:
    """Aimless, save that it takes a win that is there for the taking, and throws no game away."""
    legal, losing = position.legal(), set()
    for move in rng.sample(list(legal), min(LOOKS, len(legal))):
        if outcome := after(position, move).outcome:
            if position.actor in outcome.winners:
                return move
            losing.add(move)
    move = any_move(position, rng)
    return rng.choice([m for m in legal if m not in losing] or legal) if move in losing else move


def _merit(play: Play) -> tuple[bool, bool, float]:
    """Many rules and kinds of move in few moves, played sensibly, and won by the learner."""
    kinds = {sighting.move.kind for sighting in play.sightings if sighting.move}
    won = bool(play.outcome and play.seat in play.outcome.winners)
    alone = won and play.outcome is not None and len(play.outcome.winners) == 1
    shown = (len(play.rules) + len(kinds) / 2) * (1.4 if play.careful else 1)
    turns = min(play.movers.count(play.seat), 6) / 2  # a game that is over at once teaches little
    first = next((each.move for each in play.sightings if each.how == ASKED), None)
    turns += bool(first and first.parts)  # a pass is a poor first move to learn
    short = turns - log2(8 + len(play.movers))
    return play.finished, bool(kinds), shown + short + 1.5 * won + alone / 2
