"""What the filter gives a viewer owes nothing to the cards hidden from them."""

import pytest

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.charts.beliefs import charts_of
from explorer.match.account import Account
from explorer.match.seen import Seen
from tests.ui.handout.test_secrecy import HIDING, twins

READERS = {
    "game": lambda seen: seen.game.id,
    "scene": lambda seen: seen.scene.svg(),
    "log": lambda seen: seen.log(),
    "why_not": lambda seen: [seen.why_not(move) for move in ("nonsense", *seen.candidates)],
    "allowed_instead": lambda seen: [seen.allowed_instead(move) for move in seen.candidates[:20]],
    "as_drawn": lambda seen: seen.as_drawn(" ".join(seen.story().view.faces)),
    "story": lambda seen: next(iter(charts_of(seen.game).values()))(seen.story()),
    "score_chart": lambda seen: [seen.score_chart(name) for name in ("", *seen.branches)],
    "record": lambda seen: None,  # refused to all but the referee
}


def everything(seen):
    """Every public member, so that one added later is tested too."""
    names = (name for name in dir(seen) if not name.startswith("_"))
    return {name: READERS[name](seen) if name in READERS else getattr(seen, name) for name in names}


@pytest.mark.parametrize("viewer", [1, SPECTATOR])
@pytest.mark.parametrize("name", HIDING)
def test_twin_games_look_the_same(name, viewer):
    games = twins(explorer.load(name), viewer)
    one, other = (everything(Seen(game, viewer)) for game in games)
    assert one == other
    one, other = ([node.move for node in game.node.upward()] for game in games)
    assert one != other


def test_twin_games_look_the_same_at_every_instant():
    accounts = (Account(game, 1) for game in twins(explorer.load("boss"), 1))
    one, other = ([everything(entry.seen) for entry in each.entries] for each in accounts)
    assert len(one) > 8 and one == other


def test_a_hidden_deal_is_named_and_offered_only_to_the_referee():
    timeline = explorer.load("kuhn").start(1, chance="manual")
    assert (Seen(timeline, 0).chances, len(Seen(timeline, REFEREE).chances)) == ({}, 3)
    timeline.play("K")
    assert (Seen(timeline, 0).last_rolls, Seen(timeline, REFEREE).last_rolls) == (["deal"], ["K"])
