"""The two example games, hidden dice, and the short ways to declare rules and options."""

import pickle
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import explorer
from explorer import REFEREE, Game, Move, State, decision, forbids, option
from explorer.examples.liars_dice import LiarsDice
from explorer.examples.sealed_bids import SealedBids
from explorer.games.kuhn.rules import Kuhn
from explorer.games.pig.rules import Pig

EXAMPLES = Path(explorer.__file__).parent / "examples"


def played(game, moves, **deal):
    timeline = game.start(
        1, deal={zone.replace("_", " "): [*faces] for zone, faces in deal.items()}
    )
    for move in moves:
        timeline.play(move)
    return timeline


@pytest.mark.parametrize("name", ["liars_dice.py", "sealed_bids.py"])
def test_an_example_is_short_and_passes_every_check(name):
    assert len((EXAMPLES / name).read_text(encoding="utf-8").splitlines()) < 100
    report = explorer.check(EXAMPLES / name, games=2)
    assert {result.status for result in report.results} == {"passed"}, report


@pytest.mark.parametrize(("bid", "dice"), [("bid 3x2", [3, 2]), ("bid 4x2", [2, 3])])
def test_whoever_is_wrong_loses_a_die_and_starts(bid, dice):
    t = played(LiarsDice(), [bid, "call"], cup_0="225", cup_1="261")
    assert (t.scores, t.actor) == (dice, dice.index(2))
    assert [len(t.view(0).zones[f"cup {seat}"]) for seat in (0, 1)] == dice


def test_a_bid_must_rise_and_a_player_without_dice_is_out():
    t = played(LiarsDice(players=3, dice=1), ["bid 2x3"], cup_0="1", cup_1="1", cup_2="1")
    assert [bool(t.why_not(f"bid {bid}")) for bid in ("2x3", "1x6", "2x4", "3x1")] == [1, 1, 0, 0]
    t.play("call")
    assert (t.scores, t.actor) == ([0, 1, 1], 1)


def test_hidden_dice_are_independent_and_hidden_again_after_a_call():
    t = played(LiarsDice(), [], cup_0="666")
    assert t.view(0).log[1].text == "Blue rolls 3 hidden dice."
    assert t.belief(0).odds("cup 1")["6"] == 1 - Fraction(5, 6) ** 3
    t.play("bid 1x6")
    t.play("call")
    assert {die.face for die in t.view(0).zones["cup 1"]} == {None}
    assert t.belief(0).odds("cup 1", at=0) == dict.fromkeys("123456", Fraction(1, 6))
    assert t.game.secrets(t.view(0)) == ["cup 0", "cup 1"]


@pytest.mark.parametrize(
    ("price", "bids", "coins", "scores"),
    [
        ("highest", "253", [8, 3, 8], [0, 6, 0]),
        ("second", "253", [8, 5, 8], [0, 6, 0]),
        ("highest", "551", [8, 8, 8], [0, 0, 0]),
    ],
)
def test_a_sale(price, bids, coins, scores):
    t = played(SealedBids(price=price), [f"bid {bid}" for bid in bids], for_sale=["worth 6"])
    assert (t.view(0).state.coins, t.scores) == (coins, scores)


def test_a_sealed_bid_is_unseen_but_known_to_be_within_the_purse():
    t = played(SealedBids(players=2, lots=2), ["bid 6", "bid 0"], for_sale=["worth 4"])
    assert t.why_not("bid 3")[0].rule == "afford"
    t.play("bid 2")
    assert t.view(1).history[-1] == (0, "bid [slip]")
    assert t.belief(1).odds("bid 0") == dict.fromkeys("012", Fraction(1, 3))
    t.play("bid 3")
    assert (t.scores, t.outcome.winners) == ([4 + 2, 2 + 5], {1})


def test_options_in_the_class_are_real_options():
    class Short(Pig):
        goal = 30
        bonus = option(False, "A bonus.")

    assert (Short().options.goal, Pig().options.goal, Short(bonus=True).bonus) == (30, 100, True)
    assert pickle.loads(pickle.dumps(LiarsDice(dice=2))).dice == 2
    with pytest.raises(ValueError, match="one of 2, 3, 4"):
        LiarsDice(players=5)


def test_a_variants_rules_are_house_rules_whatever_its_parents_origin():
    class Timid(Kuhn):
        tags = "collect, timid"

        @forbids("bet")
        def no_bets(self, s, seat):
            """Nobody bets."""
            return "No."

    origins = {rule.id: rule.origin for rule in Timid().rules}
    assert (origins["open"], origins["fold"], origins["no-bets"]) == ("published",) * 2 + ("house",)
    assert Timid.tags == ("collect", "timid")


class Odd(Game):
    players = 3

    def setup(self):
        s = State(coins=[5, 6, 7], grid=[[None] * 3 for _ in range(3)], note="<b>&", seen={2, 1})
        s.ask(0, self.turn)
        return s

    @decision("mark")
    def turn(self, s, seat):
        """Mark the centre."""
        return [Move("mark", 1, 1)]


def test_the_default_board_shows_fields_as_text_and_grids_can_be_clicked():
    game = Odd()
    svg = ElementTree.fromstring(game.board(game.start().view(0)).svg())
    assert {"<b>&", "1", "2", "coins", "5", "6", "7"} <= set(svg.itertext())
    assert [g.get("data-move") for g in svg.iter() if g.get("data-move")] == ["mark 1 1"]


@pytest.mark.parametrize("name", ["boss", "spades", "sail-boat", "soul-tokens"])
def test_the_default_board_keeps_even_a_large_game_on_the_felt(name):
    from explorer.drawing.default_board import default_board

    view = explorer.load(name).start(1).view(REFEREE)
    scene = default_board(view, view.game.opening().zones(), scored=True)
    for box in ElementTree.fromstring(scene.svg()).findall(".//{*}rect[@x]"):
        x, y, width, height = (float(box.get(key)) for key in ("x", "y", "width", "height"))
        assert 0 <= x <= x + width <= scene.width and 0 <= y <= y + height <= scene.height


def test_the_default_board_writes_any_score_in_full():
    class Rich(Odd):
        def scores(self, s):
            return [Fraction(1, 3), 1234567.0, 0]

    game = Rich()
    svg = ElementTree.fromstring(game.board(game.start(1).view(0)).svg())
    assert {"0.333333", "1234567"} <= set(svg.itertext())
