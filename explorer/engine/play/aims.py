"""What the players want: `aim_of(game)` says who wins together, and what a score is for.

What a game does not declare is read from how a few random games end. They are played on first
need and have fixed seeds, so the answers depend on the rules and the options alone.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from itertools import chain, islice
from math import isclose
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.engine.play.hard_wins import margins_of_made_wins
from explorer.engine.play.position import Position
from explorer.engine.play.role_cards import Dealt, are_roles, cards_by_seat, may_be_roles
from explorer.engine.play.sample_games import End, SampleGames
from explorer.engine.rules.state import Outcome

if TYPE_CHECKING:
    from explorer.engine.play.game import Game

Side = tuple[int, ...]
FEW, ENOUGH = 4, 60  # sample games: the fewest that show a pattern, and the most that are read
SURE = 10  # wins that refute a declared direction, if they all go against it


class Contradiction(NamedTuple):
    """Of so many `wins` in random play with unequal scores, those `against` what is declared."""

    lowest_wins: bool
    against: int
    wins: int

    @property
    def sure(self) -> bool:
        """With exceptions it may be sound: in blackjack, random play often loses by a high hand."""
        return self.against == self.wins >= SURE

    def __str__(self) -> str:
        return (
            f"The game declares lowest_wins = {self.lowest_wins}, but in random play the "
            f"{'higher' if self.lowest_wins else 'lower'} score won {self.against} times of "
            f"{self.wins}"
        )


class Aim:
    """One game's aims. Get it from `aim_of`."""

    def __init__(self, game: "Game[Any]") -> None:
        self._game, self._ends = game, SampleGames(game)
        self._declared = _sides_of(game)
        self._undeclared = len(self._declared) == game.players > 1 and len(game.contests) == 1

    # Who wins together

    @cached_property
    def sides(self) -> list[Side]:
        """The seats that win together: `game.sides`, or all as one if no game ever parts them.

        Where sides are `dealt`, each seat is listed alone.
        """
        everyone = tuple(range(self._game.players))
        return [everyone] if self._undeclared and self._never_parted() else self._declared

    def _never_parted(self) -> bool:
        ends = []
        for end in self._ends:
            if 0 < len(end.outcome.winners) < self._game.players:
                return False
            ends.append(end)
        won = {bool(end.outcome.winners) for end in ends}
        one_score = all(len(set(end.scores)) == 1 for end in ends)
        varies = len({end.scores for end in ends}) > 1
        return len(ends) >= FEW and (len(won) == 2 or (one_score and (varies or won == {False})))

    def given(self, outcomes: Iterable[Outcome]) -> "Aim":
        """These aims, unless one of these outcomes parts seats that only seemed to be partners."""
        parted = (0 < len(outcome.winners) < self._game.players for outcome in outcomes)
        if self.sides == self._declared or not any(parted):
            return self
        rivals = copy(self)
        rivals.sides, rivals.for_score = self._declared, False
        return rivals

    @property
    def cooperative(self) -> bool:
        """Whether there is only one side, as in a solo game. It wins or loses, and never draws."""
        return len(self.sides) == 1

    @cached_property
    def dealt(self) -> bool:
        """Whether sides change from game to game, so that those who win have won together."""
        return self._undeclared and self._game.players > 2 and self.has_roles

    @cached_property
    def has_roles(self) -> bool:
        """Whether `s.end` names roles, or role cards say who wins together."""
        named = any(end.outcome.roles for end in islice(self._ends, FEW))
        return named or self._role_cards is not None

    @cached_property
    def _role_cards(self) -> str | None:
        if not self._undeclared or self._game.players < 3:
            return None
        places: dict[str, list[Dealt]] = {}
        for number, (outcome, _, cards) in enumerate(islice(self._ends, ENOUGH)):
            places = {p: places.get(p, []) for p in cards if p in places or not number}
            for place, games in places.items():
                games += [(cards[place], outcome.winners)] * bool(outcome.winners)
            places = {p: games for p, games in places.items() if may_be_roles(games)}
            if not places:
                break
        return next((p for p, won in places.items() if len(won) >= FEW and are_roles(won)), None)

    def roles(self, end: Position) -> tuple[str, ...]:
        """Each seat's role at a game's end, or () if it has none. This reads hidden cards."""
        if end.outcome and end.outcome.roles:
            return end.outcome.roles
        return cards_by_seat(end).get(self._role_cards, ()) if self._role_cards else ()

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side)

    def rivals(self, seat: int) -> list[Side]:
        """The other sides in a seat's contest."""
        contest = next(contest for contest in self._game.contests if seat in contest)
        return [side for side in self.sides if side[0] in contest and seat not in side]

    # What an outcome is worth

    def shares(self, outcome: Outcome | None, *, split_draws: bool = False) -> list[float]:
        """Each seat's share of a win. Partners each get their side's; tied sides split one.

        Every contest has a win of its own to give. Nobody wins an unfinished game, nor a draw
        unless `split_draws` counts it as a tie, as a player choosing a move would. A side that
        has no rival and does not win has lost.
        """
        seats = range(self._game.players)
        if outcome is None or not outcome.finished:
            return [0.0 for _ in seats]
        winners = outcome.winners
        if outcome.roles or (len(winners) != 1 and self.dealt):
            drawn = split_draws and self.is_draw(outcome)  # between two dealt sides, as a rule
            return [0.5 if drawn else float(seat in winners) for seat in seats]
        every = self._declared if 0 < len(winners) < len(seats) else self.sides
        shares = [0.0 for _ in seats]
        for contest in self._game.contests:
            sides = [side for side in every if side[0] in contest]
            won = [side for side in sides if not winners.isdisjoint(side)]
            if split_draws and not won and len(sides) > 1:
                won = sides
            for side in won:
                for seat in side:
                    shares[seat] = 1 / len(won)
        return shares

    def is_loss(self, outcome: Outcome) -> bool:
        """Whether everyone lost: a solo or co-operative game finished with no winner."""
        return outcome.finished and not outcome.winners and self.cooperative

    def is_draw(self, outcome: Outcome) -> bool:
        """Whether rivals finished with no winner."""
        return outcome.finished and not outcome.winners and not self.cooperative

    def fair_share(self, seat: int) -> float:
        """A seat's share of a win if each side in its contest is as likely to win.

        With `dealt` sides no such figure is known beforehand: compare with `even_share`.
        """
        return 1 / (1 + len(self.rivals(seat)))

    def even_share(self, outcome: Outcome | None, seat: int) -> float:
        """What a seat would get if this outcome's shares were spread evenly over its contest."""
        shares = self.shares(outcome)
        return fmean(shares[side[0]] for side in (self.side_of(seat), *self.rivals(seat)))

    # What a score is for

    @cached_property
    def direction(self) -> int:
        """1 if a higher score is better, and -1 if the winners are those with the lower."""
        return self._shown_direction or 1

    @property
    def direction_is_guessed(self) -> bool:
        """Whether a game with scores is never won, and nothing shows which way they should go."""
        return self._never_won and not self._shown_direction

    @cached_property
    def _never_won(self) -> bool:
        is_scored = self.cooperative and not self._returns and self.scored
        return is_scored and not any(end.outcome.winners for end in self._ends)

    @property
    def _declared_direction(self) -> int:
        declared = getattr(self._game, "lowest_wins", None)  # anything else may have this name
        return (-1 if declared else 1) if isinstance(declared, bool) else 0

    @cached_property
    def contradiction(self) -> "Contradiction | None":
        """Not None if most wins go against the game's `lowest_wins`."""
        if not (sign := self._declared_direction):
            return None
        gaps = [sign * gap for gap in islice(self._winning_margins(), ENOUGH) if gap]
        against = sum(gap < 0 for gap in gaps)
        if against < FEW or against <= 2 * (len(gaps) - against + (against < len(gaps)) * FEW):
            return None
        return Contradiction(sign < 0, against, len(gaps))

    @cached_property
    def _shown_direction(self) -> int:
        """0 if nothing shows it."""
        if self._declared_direction:
            return self._declared_direction
        high = low = 0
        for gap in self._winning_margins():
            high, low = high + (gap > 0), low + (gap < 0)
            if high >= low + FEW or low >= 2 * (high + FEW):
                break
        return -1 if low > 2 * high else int(high > 0)

    def _winning_margins(self) -> Iterator[float]:
        """Winners' scores less losers': in one game or, with only one side, in two."""
        if self._never_won:
            yield from margins_of_made_wins(self._game)
        waiting: dict[bool, list[float]] = {True: [], False: []}
        for outcome, scores, _ in self._ends:
            if self.cooperative:
                waiting[bool(outcome.winners)].append(fmean(scores))
                if waiting[True] and waiting[False]:
                    yield waiting[True].pop() - waiting[False].pop()
                continue
            for contest in self._game.contests:
                won = [scores[seat] for seat in contest if seat in outcome.winners]
                lost = [scores[seat] for seat in contest if seat not in outcome.winners]
                if won and lost:
                    yield fmean(won) - fmean(lost)

    @cached_property
    def stakes(self) -> bool:
        """Whether the final scores have a constant sum, so that a side plays for its score.

        The 1 that a winner gets in a game without scores is no stake.
        """
        if len(self._declared) == 1:
            return False
        seen: list[End] = []
        for end in islice(self._ends, ENOUGH):
            if seen and not isclose(sum(end.scores), sum(seen[0].scores), abs_tol=1e-9):
                return False
            seen.append(end)
        return len(seen) >= FEW and len({end.scores for end in seen}) > 1 and self.scored

    @cached_property
    def scored(self) -> bool:
        """Whether the scores are the game's own, and not just 1 for a winner."""
        return any(
            score != (seat in outcome.winners)
            for outcome, scores, _ in islice(self._ends, ENOUGH)
            for seat, score in enumerate(scores)
        )

    @cached_property
    def for_score(self) -> bool:
        """Whether a side plays for its score: for `stakes`, or alone and always to one result."""
        if not self.cooperative:
            return self.stakes
        if self._returns:
            return True
        results, scores = set(), set()
        for end in self._ends:
            results.add(end.outcome.winners)
            scores.add(end.scores)
            if len(results) > 1:
                return False
        return len(scores) > 1

    @cached_property
    def _returns(self) -> bool:
        """Another engine's game has only scores, and its winners follow from those."""
        return not self._game.opening().native

    def for_score_in(self, ends: Iterable[tuple[Outcome, Sequence[float]]]) -> bool:
        """`for_score`, unless these outcomes and scores show what the sample games missed."""
        if not self.for_score:
            return False
        if self.cooperative:
            return self._returns or len({o.winners for o, _ in ends if o.finished}) <= 1
        return len({round(sum(scores), 9) for outcome, scores in ends if outcome.finished}) <= 1

    def usual_ends(self, most: int = ENOUGH) -> list[tuple[Outcome, tuple[float, ...]]]:
        """The outcomes and the scores of some random games, to show their scale."""
        return [(outcome, scores) for outcome, scores, _ in islice(self._ends, most)]

    def score(self, scores: Sequence[float], seat: int) -> float:
        """The score of a seat's side: the mean of its partners'."""
        side = self.side_of(seat)
        return scores[seat] if len(side) == 1 else fmean([scores[partner] for partner in side])

    def standing(self, scores: Sequence[float], seat: int) -> float:
        """A side's score, with its sign turned so that more is always better."""
        return self.direction * self.score(scores, seat)

    def leader(self, scores: Sequence[float], seat: int = 0) -> Side | None:
        """The side that is ahead alone in a seat's contest. None in a tie, or with no rival."""
        sides = [self.side_of(seat), *self.rivals(seat)]
        standings = [self.standing(scores, side[0]) for side in sides]
        best = max(standings)
        return sides[standings.index(best)] if len(sides) > 1 == standings.count(best) else None


def _sides_of(game: "Game[Any]") -> list[Side]:
    seats = [*range(game.players)]
    with suppress(TypeError):
        sides = [tuple(side) for side in game.sides]
        if all(sides) and sorted(chain(*sides)) == seats:
            return sides
    raise ValueError(
        f"The sides of {game.title} are {game.sides!r}. They must be groups that hold each of "
        f"the seats {seats} once, as [{tuple(seats)}] does. Where the number of players varies, "
        "make sides a @property."
    )


def scores_tell_more(ends: Iterable[tuple[Outcome, tuple[float, ...]]]) -> bool:
    """Whether the same winners have come with different scores."""
    pairs = {(outcome.winners, scores) for outcome, scores in ends if outcome.finished}
    return len(pairs) > len(dict(pairs))


def aim_of(game: "Game[Any]") -> Aim:
    """A game's aims. Games of one class with equal options share them."""
    kept: dict[str, Aim] = vars(game)
    if "<aim>" not in kept:  # a name that no author's can clash with
        cls: Any = type(game)
        shared = _place_for(cls, repr(game.options))
        shared[:] = shared or [Aim(game)]
        kept["<aim>"] = shared[0]
    return kept["<aim>"]


@lru_cache(maxsize=256)
def _place_for(cls: object, options: str) -> list[Aim]:
    return []
