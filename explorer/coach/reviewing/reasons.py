"""Why one move is better than another, in the words of the game's own log.

All of it comes from games in worlds that the seat thought possible, as that seat would see them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import sqrt
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from explorer.analysis.what_if.tryouts import spread_of, worth
from explorer.coach.reviewing.forcing import Forced
from explorer.coach.reviewing.stories import (
    FARTHEST,
    Story,
    added_numbers,
    blanked,
    repeats,
    shape,
    told_alike,
)
from explorer.engine import Move, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.move_parts import in_a_sentence
from explorer.engine.play.play_out import finish, play_out, seeded
from explorer.engine.play.position import NotOffered
from explorer.text.wording import counted, listed

GAMES = 48  # a move, whose logs are read
# How far ahead to read, in decisions after the move, and how much a sign so far off counts.
HORIZONS = {0: 1.0, 2: 0.8, 8: 0.6, FARTHEST: 0.5}
SOON = 8  # decisions, within which a line that comes after both moves explains nothing
NEAR_END = 2  # decisions, within which the game's ending may be a reason
CLEAR = 3  # standard errors, since many lines of the log are compared
FEWEST = 3  # about as many games with a later line, and without it, to tell what it goes with
FAIR_PART = 0.2  # of the gap between two moves, that a line must account for
DESCRIPTION = 0.12  # the weight of a line that always follows, beside those that explain
MOST_FACES, LONGEST = 4, 140


class Sign(NamedTuple):
    """A line of the log that comes in `times` of one move's games, and `otherwise` of another's."""

    weight: float
    text: str
    times: int
    otherwise: int
    horizon: int = 0  # the later moves within which it comes

    def told(self, move: str, other: str, games: int, *, to_the_end: bool) -> str:
        line = self.text if len(self.text) <= LONGEST else f"{self.text[: LONGEST - 1]}…"
        line = f"“{line.rstrip('.')}”"
        when = f"within {self.horizon} more moves" if self.horizon else "at once"
        if to_the_end and self.horizon == FARTHEST:  # the game may be far shorter
            when = "later"
        if self.times == games and not self.otherwise:
            return f"{move} leads to {line}{f' {when}' * bool(self.horizon)}."
        against = f"{self.otherwise or 'none'} after {other}"
        return (
            f"After {move}, {self.times} of {games} games bring {line} {when}, against {against}."
        )


def _met(stories: Sequence[Story], horizon: int) -> dict[str, dict[int, str]]:
    """The games in which each line comes, whatever the numbers in it."""
    met: dict[str, dict[int, str]] = defaultdict(dict)
    for number, story in enumerate(stories):
        for later, text in story.lines:
            if later <= horizon:
                met[shape(text)].setdefault(number, text)
    return met


def _times(stories: Sequence[Story], text: str, horizon: int) -> int:
    """The games in which this very line comes."""
    return sum(any(n <= horizon and t == text for n, t in story.lines) for story in stories)


def _routine(view: View[Any]) -> set[str]:
    """The lines that come before anyone has moved, such as those of the deal, explain nothing."""
    finish(play_out(start := view.game.opening(), lambda _: None, seeded(0)))
    return {shape(event.text) for event in View[Any](start, view.seat).log}


def _effect(
    worths: Sequence[Sequence[float]], met: Sequence[Collection[int]], fewest: float
) -> tuple[float, float]:
    """How much better games end with a line than without it, after the same move, and the error."""
    top = bottom = 0.0
    for own, games in zip(worths, met, strict=True):
        usual, share = fmean(own), len(games) / len(own)
        top += sum(own[number] - usual for number in games)
        bottom += len(own) * share * (1 - share)
    spread = fmean(map(pstdev, worths))
    return (top / bottom, spread / sqrt(bottom)) if bottom > fewest else (0, 0)


def _tells_the_score(text: str, stories: Sequence[Story], good: bool) -> bool:
    """Whether an ending bears on a side's score. One that every game has does not, and a win is
    no reason against a move, nor a loss one for it."""
    if re.search(r"\d", text):
        return True
    has = [story for story in stories if shape(text) in map(shape, story.ending)]
    shares, every = ({story.end.share for story in each} for each in (has, stories))
    contrary = len(every) > 1 and shares == {min(every) if good else max(every)}
    return len(has) < len(stories) and not contrary


def _signs(
    view: View[Any], moves: Sequence[Move], own: Sequence[Story], other: Sequence[Story], good: bool
) -> Iterator[Sign]:
    """Lines that are clearly commoner in the first move's games, and go with good or bad ends."""
    move, rival = moves
    aim, name, routine = aim_of(view.game), seat_name(view.actor or 0), _routine(view)
    worths = [[worth(aim, story.end) / spread_of(aim) for story in each] for each in (own, other)]
    gap = abs(fmean(worths[0]) - fmean(worths[1]))
    sure = {line for line, games in _met(own, 0).items() if len(games) == len(own)}
    rivals_numbers = [added_numbers(rival, text) for _, text in other[0].lines[:1]]
    for horizon, nearness in HORIZONS.items():
        theirs = _met(other, horizon)
        for line, games in _met(own, horizon).items():
            share, otherwise = len(games) / len(own), len(theirs[line]) / len(other)
            both = (share + otherwise) / 2
            if line in routine or share - otherwise <= CLEAR * sqrt(
                2 * both * (1 - both) / len(own)
            ):
                continue
            if horizon and line in sure:  # the move itself brings it, so this is no later count
                continue
            (text, _), *others = Counter(games.values()).most_common()
            quoted = blanked(text) if others else text
            ends = all(each in own[number].ending for number, each in games.items())
            if ends and horizon > NEAR_END:
                continue  # a far ending only says again who wins
            if ends and aim.for_score and not _tells_the_score(quoted, [*own, *other], good):
                continue
            if name not in text and _times(other, text, SOON) == len(other):
                continue  # it comes either way, as the start of the next turn does
            effect, error = _effect(worths, (games, theirs[line]), FEWEST * bool(horizon))
            accounts_for = (share - otherwise) * abs(effect)
            effect = (effect if good else -effect) - error * (2 if horizon else 0.5)
            if (share == 1 and repeats(move, text, name)) or repeats(rival, text, name):
                continue
            if not horizon and share - otherwise == 1:  # a description, if it adds to the move
                first = line == shape(own[0].lines[0][1])  # any later line is a consequence
                is_news = not others and added_numbers(move, text) not in (set(), *rivals_numbers)
                effect = DESCRIPTION * is_news if first else 1
            elif accounts_for < FAIR_PART * gap:
                continue
            if effect > 0:
                weight = (share - otherwise) * effect * nearness * (1 if name in text else 0.4)
                rivals = len(theirs[line]) if others else _times(other, text, horizon)
                yield Sign(weight, quoted, len(games), rivals, horizon)


def _sure_numbers(own: Sequence[Story], other: Sequence[Story]) -> Iterator[Sign]:
    """A consequence that both moves have at once, with another number: 7 points, and not 3."""
    ours, theirs = (
        [[text for later, text in story.lines[1:] if not later] for story in each]
        for each in (own, other)
    )
    for text in ours[0]:
        alike = all(shape(text) in map(shape, lines) and text not in lines for lines in theirs)
        if alike and all(text in lines for lines in ours):
            yield Sign(DESCRIPTION, text, len(own), 0)


def odds_of(view: View[Any], moves: Sequence[Move]) -> list[str]:
    """What the seat could tell of a hidden place that one of the moves names."""
    said: list[str] = []
    if view.has_secrets:
        secrets = view.game.secrets(view)
        zones = (str(part) for move in moves for part in move.parts if str(part) in secrets)
        for zone in dict.fromkeys(zones):
            with suppress(NotOffered):
                if (
                    len(view.zones[zone]) == 1
                    and len(odds := view.belief().odds(zone)) <= MOST_FACES
                ):
                    faces = sorted(odds, key=lambda face: -odds[face])
                    each = (f"{f.removeprefix(f'{zone} ')} ({float(odds[f]):.0%})" for f in faces)
                    said.append(f"By what had been seen, {zone} held {listed(each, 'or')}.")
    return said[:1]


def _scores(
    view: View[Any], move: Move, worse: Sequence[Story], better: Sequence[Story]
) -> list[str]:
    aim = aim_of(view.game)
    gaps = [b.end.score - a.end.score for a, b in zip(worse, better, strict=True)]
    gap = fmean(gaps)
    error = sqrt(fmean((each - gap) ** 2 for each in gaps) / len(gaps))
    if aim.for_score or not aim.scored or aim.direction * gap <= 2 * error:
        return []
    was, now = (fmean(story.end.score for story in stories) for stories in (worse, better))
    seat, digits = view.actor or 0, int(max(abs(was), abs(now)) < 100)
    who = seat_name(seat) + "'s side" * (len(aim.side_of(seat)) > 1)
    score = f"{now:.{digits}f} {view.game.score_name}"
    after = in_a_sentence(move, view.game)
    return [f"On average {who} ends with {score} after {after}, against {was:.{digits}f}."]


def forced_reason(
    view: View[Any], move: Move | None, better: Move, forced: Mapping[Move, Forced]
) -> list[str]:
    said, named = [], partial(in_a_sentence, game=view.game)
    if move and (own := forced.get(move)) and not own.won:
        if own.reply:
            how = "wins at once" if own.depth == 1 else "forces a win, starting"
            seat, reply = own.reply
            said.append(f"After {named(move)}, {seat_name(seat)} {how} with {named(reply)}.")
        else:
            said.append(f"{named(move)} loses {'whatever comes next' if own.depth else 'at once'}.")
    if (other := forced.get(better)) and other.won:
        within = f"forces a win within {counted(other.depth, 'more move')}"
        said.append(f"{named(better)} {within if other.depth else 'wins at once'}.")
    return said


def reason(
    view: View[Any],
    move: Move,
    better: Move,
    worse: Sequence[Story],
    best: Sequence[Story],
    brief: bool = False,
) -> list[str]:
    """Sentences on what follows each move, from their games in the same worlds."""
    said = _scores(view, better, worse, best)
    stories, to_the_end = (worse, best), not any(story.goes_on for story in (*worse, *best))
    retold = told_alike(*stories)
    for good, moves in ((True, (better, move)), (False, (move, better))):
        if brief and said:
            break
        own, other = stories[good], stories[not good]
        signs = [*_signs(view, moves, retold[good], retold[not good], good)]
        signs += _sure_numbers(own, other)
        if sign := max(signs, default=None):
            one, another = (in_a_sentence(each, view.game) for each in moves)
            said.insert(0, sign.told(one, another, len(own), to_the_end=to_the_end))
    return [*odds_of(view, [better] if brief else [move, better]), *said]
