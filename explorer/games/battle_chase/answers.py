"""Battle Chase's answers to "Why?": the finishes behind a chance, and the rounds that moved it."""

from collections.abc import Callable, Sequence
from typing import cast

from explorer import View, charts, counted, listed
from explorer.charts import Answer, Story
from explorer.games.battle_chase.odds import Odds
from explorer.games.battle_chase.payouts import PAYS, PLACES, Ticket
from explorer.games.battle_chase.rules import BattleChase, Race

EXACT = "Each way counts by its own chance, from the dice alone: no bot and no sample."


def round_steps(story: Story) -> list[int]:
    """The step at which each round of the race is about to be rolled, and the present one."""
    *earlier, _ = story.views
    ready = (
        step
        for step, view in enumerate(earlier)
        if len(view.state.tickets[-1]) == len(PLACES) and not view.state.next and view.actor == 0
    )
    return [*ready, len(earlier)]


def _standing(view: View[Race], names: Sequence[str]) -> str:
    s = view.state
    if not s.round:
        return "Nobody has rolled yet."
    squares = listed(f"{name} is on {s.squares[name]}" for name in names)
    return f"Round {s.round}: {squares}. The leader is on {max(s.squares.values())}."


def _answer(
    story: Story, now: int, words: str, names: Sequence[str], chance: Callable[[Odds], float]
) -> Answer:
    if story.views[now].outcome:
        words = "The race is over."
    steps = (step for step in round_steps(story) if step <= now)
    chances = {step: chance(Odds(story.views[step])) for step in steps}
    return Answer(words, "", charts.shifts(chances, lambda i: _standing(story.views[i], names)))


def why_place(story: Story, name: str, place: int) -> Answer:
    view, game = story.view, cast("BattleChase", story.view.game)
    holds, ways = Odds(view).ways_to_hold(name, place)
    words = (
        f"{name} is on square {view.state.squares[name]} of {game.options.goal}, and its die shows "
        f"{listed(game.dice[name], 'or')}. The first four places can be filled in "
        f"{counted(ways, 'way')}, ties included, and {name} is {PLACES[place]} in {holds:,}. "
        f"{EXACT}"
    )
    now = len(story.views) - 1
    return _answer(story, now, words, [name], lambda odds: odds.places[name][place])


def why_ticket(
    story: Story, ticket: Ticket, against: Sequence[Ticket], step: int | None = None
) -> Answer:
    now = len(story.views) - 1 if step is None else step
    odds = Odds(story.views[now])
    alone, shared, ways = odds.ways_to_win(ticket, against)
    terms = (f"{PAYS[i]} × {odds.places[name][i]:.1%}" for i, name in enumerate(ticket))
    words = (
        f"The first four places can be filled in {counted(ways, 'way')}, ties included. Against "
        f"the other tickets, this one wins alone in {alone:,} and shares the win in {shared:,}. "
        f"{EXACT} On average it pays {' + '.join(terms)} = {odds.expected(ticket):.2f} DP."
    )
    return _answer(story, now, words, ticket, lambda odds: odds.pool_chance(ticket, against))
