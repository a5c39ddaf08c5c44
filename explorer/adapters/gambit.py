"""A small game's whole tree in Gambit's extensive-form format, .efg."""

import re
import unicodedata
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import Any

from explorer.adapters.payoff import RESULT, SCORES, results, standings
from explorer.analysis.solving.size import widths
from explorer.engine import CHANCE, Game, Move, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.position import Position, after
from explorer.text.wording import counted

LIMIT = 50_000  # nodes
PROBE_STEPS = 3_000
HOPELESS = 1_000  # times the limit: such an estimate is not checked by counting
MAX_LABEL = 200


def _estimate(game: Game[Any]) -> tuple[int, int]:
    """Knuth's estimate of a tree's size, from the widths along random lines, and how many."""
    rng, total, lines, steps = Random(0), 0, 0, 0
    while steps < PROBE_STEPS and total < 10**15:
        line = widths(game, rng, steps=2 * PROBE_STEPS - steps - 1)
        total, lines, steps = total + sum(line), lines + 1, steps + len(line)
    return total // lines, lines


def _too_large(game: Game[Any], limit: int, size: int, lines: int) -> ValueError:
    if size <= limit:
        about = "more nodes"
    else:
        rounded = Decimal(f"{Decimal(size):.1e}")
        count = f"{int(rounded):,}" if size < 10**12 else f"10^{rounded.adjusted()}"
        about = f"roughly {count} nodes (estimated from {counted(lines, 'random line')}), more"
    return ValueError(
        f"The tree of {game.title} has {about} than the limit of {limit:,}. "
        "Try smaller options or a lower turn_limit, or raise the limit."
    )


def _walk(game: Game[Any]) -> Iterator[tuple[Position, list[Move]]]:
    """Depth first, with the moves in the order of their text, which no hidden card can change."""
    waiting: list[Iterator[Position]] = [iter([game.opening()])]
    while waiting:
        position = next(waiting[-1], None)
        if position is None:
            waiting.pop()
            continue
        moves = [] if position.actor is None else sorted(position.legal())
        if position.actor is not None and not moves:
            raise ValueError(f"{seat_name(position.actor)} has no legal move on one line of play.")
        yield position, moves
        waiting.append(map(after, [position] * len(moves), moves))


def _quoted(text: str) -> str:
    """Gambit takes only printable ASCII and single spaces, and readers disagree on escapes."""
    words = " ".join(unicodedata.normalize("NFKC", text).split())
    label = re.sub("[^ -~]", lambda odd: f"<U+{ord(odd[0]):04X}>", words)
    return '"{}"'.format(label.replace('"', "'").replace("\\", "/"))


def _labels(moves: Sequence[Move]) -> list[str]:
    labels = [_quoted(move) for move in moves]
    if len(set(labels)) < len(labels):
        return [_quoted(f"{number}. {move}") for number, move in enumerate(moves, 1)]
    return labels


def _braced(items: Iterable[object], between: str = " ") -> str:
    return f"{{ {between.join(map(str, items))} }}"


def _known(position: Position, seat: int) -> str:
    """What a seat has been told, as the name of its information set."""
    view: View[Any] = View(position, seat)
    told = " ".join([*map(str, view.recent(12)), view.status])
    return told if len(told) <= MAX_LABEL else f"...{told[-MAX_LABEL:]}"


def _payoff(game: Game[Any], limit: int) -> str:
    """Count the tree, and choose between the scores and the result as best play does."""
    size, lines = _estimate(game)
    if size > HOPELESS * limit:
        raise _too_large(game, limit, size, lines)
    ends = set()
    for count, (position, _) in enumerate(_walk(game), 1):
        if count > limit:
            raise _too_large(game, limit, size, lines)
        if position.outcome:
            ends.add((position.outcome, position.scores()))
    return SCORES if aim_of(game).for_score_in(ends) else RESULT


def efg_text(game: Game[Any], payoff: str | None, limit: int) -> str:
    """Positions in which a seat has seen the same all along share an information set."""
    usual = _payoff(game, limit)
    payoff = payoff or usual
    unit = game.score_name if payoff == SCORES else "1 for a win, -1 for a loss, else 0"
    if payoff == SCORES and aim_of(game).direction < 0:
        unit += ", negated because the lowest wins"
    names = _braced(_quoted(seat_name(seat)) for seat in range(game.players))
    credit = f" Designer: {game.designer}." if game.designer else ""
    lines = [f"EFG 2 R {_quoted(repr(game)[1:-1])} {names}"]
    lines += [_quoted(f"Payoffs: {unit}.{credit}"), ""]
    sets: list[dict[Hashable, str]] = [{} for _ in range(game.players)]
    outcomes: dict[tuple[str, str], int] = {}
    draws = 0
    for position, moves in _walk(game):
        seat = position.actor
        if seat is None:
            assert position.outcome is not None
            values: Sequence[float] = results(game, position.outcome)
            if payoff == SCORES:
                values = standings(game, position.scores())
            paid = _braced((Fraction(value).limit_denominator(10**9) for value in values), ", ")
            number = outcomes.setdefault((position.outcome.rule, paid), len(outcomes) + 1)
            lines.append(f't "" {number} {_quoted(f"{number}. {position.outcome.rule}")} {paid}')
        elif seat is CHANCE:
            odds, draws = position.chances(), draws + 1
            total = sum(odds.values())
            pairs = zip(_labels(moves), moves, strict=True)
            offer = _braced(f"{label} {odds[move] / total}" for label, move in pairs)
            lines.append(f'c "" {draws} {_quoted(f"{draws}. {position.prompt()}")} {offer} 0')
        else:
            key, own = (
                (position.known_to(seat).trail(), tuple(position.known_to(seat).past()), *moves),
                sets[seat],
            )
            if key not in own:
                name = _quoted(f"{len(own) + 1}. {_known(position, seat)}")
                own[key] = f'p "" {seat + 1} {len(own) + 1} {name} {_braced(_labels(moves))} 0'
            lines.append(own[key])
    return "\n".join(lines) + "\n"
