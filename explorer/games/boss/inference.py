"""Questions that a Boss player asks of a belief."""

from fractions import Fraction
from typing import NamedTuple, cast

from explorer import Belief, Timeline, View
from explorer.engine.belief.fold_odds import Chance
from explorer.engine.play.argument_types import belief_for, movers_view, view_for
from explorer.engine.table.seats import valid_viewer
from explorer.games.boss.options import PENALTIES
from explorer.games.boss.pieces import Underworld, money_of, most_badges, reward_of
from explorer.games.boss.rules import Boss


def expected_money(belief: Belief, city: str) -> Chance:
    """What a city's hidden reward pays on average. A penalty counts 0."""
    odds = belief_for("expected_money", belief).odds(city)
    return sum((p * money_of(face) for face, p in odds.items()), Fraction(0))


def penalty_chance(belief: Belief, city: str) -> Chance:
    odds = belief_for("penalty_chance", belief).odds(city)
    return sum((p for face, p in odds.items() if reward_of(face) in PENALTIES), Fraction(0))


def game_length(view: View[Underworld]) -> dict[int, Chance]:
    """The chance of each number of rounds that the game may last."""
    view_for("game_length", view)
    game, lengths = cast("Boss", view.game), dict[int, Chance]()
    # Lines that have shown the same badges, in any order, go on alike.
    lines = {tuple(sorted(view.state.police)): (view.belief(), cast("Chance", Fraction(1)))}
    for at in range(len(view.zones["police deck"]) + 1):
        going, lines = lines, {}
        for shown, (belief, chance) in going.items():
            if most_badges(list(shown)) >= game.options.badges:
                lengths[len(shown)] = lengths.get(len(shown), 0) + chance
            elif at < len(view.zones["police deck"]):
                for face, p in belief.odds("police deck", at).items():
                    more = tuple(sorted((*shown, face)))
                    known, so_far = lines.get(more) or (belief.given("police deck", face, at), 0)
                    lines[more] = known, so_far + chance * p
    return lengths


class Tell(NamedTuple):
    """What playing a card tells someone who has seen only the table about its city."""

    bits: float
    money: Chance  # the change in its expected money
    penalty: Chance  # the change in its chance of a penalty


def tells(view: View[Underworld] | Timeline, seat: int | str | None = None) -> dict[str, Tell]:
    """For each card in a hand that the view sees, what playing it would give away."""
    if isinstance(view, Timeline) and seat is not None:
        view = view.view(seat)
    view = movers_view("tells", view)
    seat = view.seat if seat is None else valid_viewer(seat, view.game.players)
    if seat < 0:
        raise ValueError(f"{seat!r} holds no hand. Name a seat, as in tells(view, 0).")
    hand, before = f"hand {seat}", view.public().belief()
    found = {}
    for face in dict.fromkeys(view.faces_in(hand)):
        city, after = face.rpartition(" ")[0], before.given(hand, face)
        found[face] = Tell(
            before.bits(city) - after.bits(city),
            expected_money(after, city) - expected_money(before, city),
            penalty_chance(after, city) - penalty_chance(before, city),
        )
    return found
