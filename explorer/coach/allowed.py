"""What would be allowed in place of a refused move. It is read from the mover's legal moves."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from explorer.engine import IllegalMove, Move, View
from explorer.engine.play.move_parts import Part, is_number, parts_of, spelled
from explorer.engine.rules.moves import Refusal
from explorer.text.wording import listed, plain

LISTED, OFFERED = 6, 3
NUMBER = re.compile(r"(?<!\w)-?\d{1,12}|\d{1,12}")
# Numbers that name a place, of which "at least" makes no sense.
PLACES = re.compile(
    r"(.* )?(x|y|to|row|col|column|square|cell|space|spot|slot|index|place|position|pos|pit|pile|"
    r"heap|door|lane|room|target|source|start|origin|destination|dest|card|die|piece|unit|tile)"
)


class Allowed(NamedTuple):
    text: str
    moves: Sequence[Move] = ()  # the nearest legal ones


class Refused(IllegalMove):
    """An illegal move, with what would be allowed in its place."""

    def __init__(self, refusals: Iterable[Refusal], allowed: Allowed) -> None:
        super().__init__(refusals)
        self.allowed = allowed


def allowed_instead(view: View[Any], refused: str) -> Allowed:
    """The least that would make a move legal, such as "You need at least 3 coins".

    The text is empty where it would add nothing: out of turn, or for words that are no move.
    """
    legal = view.legal()
    tried = _read(view, refused) if legal and view.seat_to_move is not None else None
    if tried is None or tried in legal:
        return Allowed("")
    alike = [move for move in legal if move.kind == tried.kind]
    if not alike:
        kinds = dict.fromkeys(move.kind for move in legal)
        few = len(legal) <= OFFERED
        return Allowed(
            f"Allowed now: {_some(legal if few else list(kinds))}.", legal if few else ()
        )
    parts = parts_of([*alike, tried], view.game)
    unlike = {move: [p for p in parts if p.of(move) != p.of(tried)] for move in alike}
    least, most, others, nearest = [], [], [], []
    for part in parts:
        moves = [move for move in alike if unlike[move] == [part]]
        if not moves:
            continue
        amounts = _amounts(part, [*moves, tried])
        was = amounts.pop(tried, 0)
        if amounts and was < min(amounts.values()):
            nearest.append(min(amounts, key=amounts.__getitem__))
            least.append(_amount("at least", part, amounts[nearest[-1]]))
        elif amounts and was > max(amounts.values()):
            nearest.append(max(amounts, key=amounts.__getitem__))
            most.append(_amount("at most", part, amounts[nearest[-1]]))
        else:
            others.append(_values(part, moves, alone=len(parts) == 1))
    sentences = [f"You need {', or '.join(least)}."] * bool(least)
    sentences += [f"You may have {', or '.join(most)}."] * bool(most)
    far = {move: _distance(unlike[move], move, tried) for move in alike}
    closest = sorted(alike, key=far.__getitem__)[:OFFERED]
    if not sentences and len(unlike[closest[0]]) > 1:
        nearest = [move for move in closest if far[move] == far[closest[0]]]
        sentences.append(f"The nearest that is allowed: {spelled(nearest[0], view.game)}.")
    if others:
        choose = "Or choose" if sentences else "You may choose"
        sentences.append(f"{choose} {'; or '.join(others)}.")
    return Allowed(" ".join(sentences), nearest[:OFFERED])


def _read(view: View[Any], text: str) -> Move | None:
    """The move that a text means, also where only its numbers are beyond the candidates."""
    if len(text) > 1000:
        return None
    candidates, wanted = view.candidates(), plain(text)
    for move in candidates:
        if move == text:
            return move
    with suppress(Exception):  # it may want the table, which a view's state lacks
        if read := view.game.read_move(view.state, text):
            return read
    shape, numbers = NUMBER.sub("#", wanted), [int(n) for n in NUMBER.findall(wanted)]
    similar = [move for move in candidates if NUMBER.sub("#", plain(move)) == shape]
    for move in sorted(similar, key=lambda move: plain(move) != wanted):
        if plain(move) == wanted:
            return move
        if [p for p in move.parts if is_number(p)] == [int(n) for n in NUMBER.findall(move)]:
            given = iter(numbers)
            parts = tuple(next(given, p) if is_number(p) else p for p in move.parts)
            return Move._make(move.kind, parts, text, move.secret)  # not interned: anyone types
    return None


def _amounts(part: Part, moves: list[Move]) -> dict[Move, int]:
    """Each move's value, if the part counts something. A card's face may be that number."""
    texts = {move: str(part.of(move)) for move in moves}
    counts = not part.names_seats and not PLACES.fullmatch(part.name)
    if counts and part.shows_in(moves[:-1]) and all(map(NUMBER.fullmatch, texts.values())):
        return {move: int(text) for move, text in texts.items()}
    return {}


def _amount(bound: str, part: Part, value: int) -> str:
    if part.is_plural:
        return f"{bound} {part.phrase(value)}"
    article = "an" if part.name[:1] in tuple("aeiou") else "a"
    return f"{article} {part.name} of {bound} {value}" if part.name else f"{bound} {value}"


def _values(part: Part, moves: list[Move], *, alone: bool) -> str:
    """The values that would do. A notation that does not show them gets whole moves."""
    if not part.shows_in(moves):
        return _some([move.removeprefix(f"{move.kind} ") for move in moves])
    words = _some([part.label(part.of(move)) for move in moves])
    numbers = is_number(part.of(moves[0])) and not part.names_seats
    if numbers and part.is_plural:
        return f"{words} {part.name}"
    if numbers:
        return f"{part.name} {words}".strip()
    return words if alone or not part.name or part.is_plural else f"another {part.name}: {words}"


def _some(words: Sequence[str]) -> str:
    if len(words) > LISTED + 1:
        words = [*words[:LISTED], f"one of {len(words) - LISTED} more"]
    return listed(words, "or")


def _distance(parts: list[Part], move: Move, tried: Move) -> tuple[int, int, float]:
    """Fewest changes first, with numbers changed sooner than words, and by as little as may be."""
    pairs = [(part.of(move), part.of(tried)) for part in parts]
    gaps = [abs(new - old) for new, old in pairs if is_number(new) and is_number(old)]
    return len(pairs) - len(gaps), len(pairs), sum(gaps)
