"""Another roll or deal, and another rule."""

import doctest
from collections import Counter
from enum import Enum
from pathlib import Path

import pytest

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.analysis.what_if.another_roll import another_roll, redeal, rolls
from explorer.analysis.what_if.another_rule import RuleReplay, another_rule


def pig(*moves, **options):
    """Pig with the dice chosen, and then left to the seed."""
    t = explorer.load("pig", **options).start(1, chance="manual")
    for move in moves:
        t.play(move)
    t.chance = "auto"
    return t


def played(name, moves=10_000, seed=7, **options):
    t = explorer.load(name, **options).start(seed)
    bot = next(iter(t.game.bots()), "random")
    while t.actor is not None and t.node.position.decisions < moves:
        t.play(explorer.bot_move(t, bot))
    return t


def reopened(t, tmp_path):
    t.save(tmp_path / "game.json")
    return explorer.read(tmp_path / "game.json")


TURNS = ("roll", 3, "roll", 4, "hold", "roll", 5, "hold")


def test_a_changed_roll_keeps_the_later_moves_and_dice(tmp_path):
    t = pig(*TURNS)
    old = t.node
    assert [(r.step, r.outcome) for r in rolls(t)] == [(1, ("3",)), (2, ("4",)), (4, ("5",))]
    assert another_roll(t, 0, 6)[:2] == (4, 4)
    assert t.scores == reopened(t, tmp_path).scores == [10, 5]
    t.jump(old)
    assert t.scores == [7, 5]


def test_the_replay_stops_where_another_seat_has_the_turn():
    t = pig(*TURNS)
    done = another_roll(t, 1, "1")
    assert (done.kept, done.moves, t.actor, t.scores) == (0, 3, 1, [0, 0])
    assert "It is Blue's turn" in repr(done)


def test_without_replay_the_game_goes_on_from_the_roll():
    t = pig(*TURNS)
    another_roll(t, 0, 2, replay=False)
    assert (t.history, t.view(0).state.total) == (["roll"], 2)


def test_a_roll_drawn_afresh_is_fair():
    t, seen = pig("roll", 3), Counter()
    for _ in range(600):
        another_roll(t)
        seen[rolls(t)[0].outcome] += 1
    assert len(seen) == 6 and all(70 < n < 130 for n in seen.values())


def test_a_chosen_top_card_changes_places_with_the_old_one():
    t = explorer.load("kuhn").start(1, deal={"hand 0": ["J"], "hand 1": ["Q"]})
    t.play("bet")
    t.play("call")
    another_roll(t, 0, "k")
    assert (rolls(t)[0].outcome, t.scores) == (("K", "Q", "J"), [2, -2])


def test_another_hidden_reward_swaps_two_cards_and_leaves_the_rest_of_the_deal():
    t = explorer.load("boss").start(1, deal={"Detroit": ["Detroit 4"]})
    before = {zone: {card.face for card in cards} for zone, cards in t.view(REFEREE).zones.items()}
    which = [roll.name for roll in rolls(t)].index("Detroit cards")
    another_roll(t, which, "Detroit gun")
    after = t.view(REFEREE).zones
    changed = [before[zone] ^ {card.face for card in after[zone]} for zone in after]
    assert [faces for faces in changed if faces] == [{"Detroit 4", "Detroit gun"}] * 2


@pytest.mark.parametrize(
    ("request_", "words"),
    [((3,), "0 to 2"), (("x",), "whole number"), ((0, 7), "1, 2, 3"), ((0, [2, 3]), "1 to 1")],
)
def test_a_bad_roll_changes_nothing(request_, words):
    t = pig(*TURNS)
    node = t.node
    with pytest.raises(ValueError, match=words):
        another_roll(t, *request_)
    assert t.node is node


@pytest.mark.parametrize("name", ["boss", "sail-boat", "soul-tokens", "spades"])
@pytest.mark.parametrize("seat", [1, SPECTATOR])
def test_a_redeal_looks_the_same_to_its_seat_and_saves_and_plays_on(name, seat, tmp_path):
    t = played(name, 45)
    view, truth = t.view(seat), repr(t.view(REFEREE))
    redeal(t, seat)
    assert (t.view(seat).log, repr(t.view(seat))) == (view.log, repr(view))
    assert repr(t.view(REFEREE)) != truth
    again = reopened(t, tmp_path)
    assert again.view(REFEREE).log == t.view(REFEREE).log
    while again.actor is not None:
        again.play(explorer.bot_move(again))


def test_a_redeal_gives_each_unseen_card_by_its_chance():
    t, seen = explorer.load("kuhn").start(1, deal={"hand 0": ["Q"]}), Counter()
    for _ in range(200):
        redeal(t, 0)
        seen[t.view(1).zones["hand 1"][0].face] += 1
    assert seen.keys() == {"J", "K"} and 80 < seen["J"] < 120
    with pytest.raises(ValueError, match="nothing to deal again"):
        redeal(t, REFEREE)


@pytest.mark.parametrize("name", explorer.catalogue())
def test_the_same_rules_give_the_same_game(name):
    t = played(name, 90)
    replay = another_rule(t)
    assert (replay.first, replay.illegal, replay.changes) == (None, None, {})
    assert replay.timeline.view(REFEREE).log == t.view(REFEREE).log


def test_a_lower_goal_ends_the_game_early(tmp_path):
    t = pig(*TURNS)
    replay = another_rule(t, goal=7)
    assert (replay.first.step, replay.rule, replay.illegal.step) == (2, "goal", 3)
    assert replay.changes == {"goal": (100, 7)}
    assert reopened(replay.timeline, tmp_path).outcome.winners == {0}
    assert t.outcome is None


def test_a_move_that_turns_illegal_names_the_rule_that_refuses_it():
    t = explorer.load("boss").start(1, deal={"hand 0": ["Boston 1"]})
    t.play("place Detroit 6")
    replay = another_rule(t, big_gangsters=5)
    assert replay.first is replay.illegal
    assert (replay.first.step, replay.rule) == (1, "supply")
    assert "Boston 1" in [card.face for card in replay.timeline.view(0).zones["hand 0"]]


def test_a_rule_that_is_switched_off_is_named_where_it_no_longer_fires():
    replay = another_rule(played("boss", 40), last_turn_order=False)
    assert (replay.first.step, replay.rule) == (4 * 4 * 2, "last-turn")  # four laps of four turns


def test_a_rule_that_changes_only_the_choices_says_so():
    verdict = another_rule(played("boss", 0), big_gangsters=7).verdict
    assert "Nothing goes differently" in verdict and "could also choose 'place" in verdict
    with pytest.raises(ValueError, match="Unknown option 'gaol'"):
        another_rule(pig(), gaol=5)


def test_the_examples_in_the_manual():
    page = Path(__file__).parents[3] / "docs/what-if.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_dice_that_had_to_be_rolled_anew_are_said_to_be():
    class Cup(explorer.Game):
        sides_of_die = explorer.option(2, "Sides.", 2, 99)

        def setup(self):
            s = explorer.State()
            s.add_dice("cup", 3, sides=self.sides_of_die)
            s.shake("cup", self.lift)
            return s

        def lift(self, s, dice):
            s.end("lift", [0], say="It was {dice}.", dice=s.table.reveal("cup"))

    assert "dealt anew" in explorer.another_rule(Cup().start(0), sides_of_die=99).verdict


class Shop(explorer.Game):
    cost = explorer.option(2, "The price.", 1, 5)
    purse = explorer.option(5, "The coins at the start.", 5, 9)

    def setup(self):
        kind = Enum("Kind", "HIVE")  # a new class each time, as after an edit
        s = explorer.State(coins=[self.purse] * 2, kind=kind.HIVE, _paid=0)
        for seat in (0, 1, 0, 1):
            s.ask(seat, self.turn)
        return s

    @explorer.decision("shop")
    def turn(self, s, seat):
        """Buy, bribe or wait."""
        return [explorer.Move(kind) for kind in ("buy", "bribe", "wait")]

    def buy(self, s, seat):
        s.coins[seat] -= self.cost

    def bribe(self, s, seat):
        s._paid += self.cost

    def wait(self, s, seat): ...


def test_a_field_that_differs_in_silence_is_shown_to_those_who_may_see_it():
    t = Shop().start(0)
    for move in ("wait", "bribe", "buy"):
        t.play(move)
    assert repr(RuleReplay(t, Shop(cost=1), 0)).splitlines() == [
        "Step 3 is the first to differ, by the rule turn. Every move stays legal.",
        "Step 3, Red: buy",
        "  was [turn] coins[0]: 3",
        "  now [turn] coins[0]: 4",
    ]
    assert another_rule(t, cost=1).first.step == 2
    assert another_rule(t, purse=6).verdict == (
        "Nothing goes differently in 3 moves, apart from “coins”, which differed from the start."
    )


def test_an_outcome_may_be_typed_by_its_enums_name():
    ward = Enum("Ward", "DOCKS TEMPLE PALACE")

    class Festival(Shop):
        def setup(self):
            s = explorer.State(ward=None)
            odds = {ward.DOCKS: 1, ward.TEMPLE: 1, ward.PALACE: 0}
            s.chance("festival", odds, lambda s, drawn: setattr(s, "ward", drawn))
            s.ask(0, self.turn)
            return s

    t = Festival().start(0, chance="manual")
    t.play("docks")
    assert t.view(0).state.ward is ward.DOCKS
    another_roll(t, 0, "TEMPLE")
    assert t.view(0).state.ward is ward.TEMPLE
    with pytest.raises(ValueError, match="Unknown outcome 'PALACE'"):
        another_roll(t, 0, "PALACE")
