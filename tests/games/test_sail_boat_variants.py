"""A subclass of Sail Boat can override a rule of any chapter."""

import ast
import inspect

import explorer
from explorer.games.sail_boat import SailBoat


def test_an_overridden_rule_keeps_its_place_and_becomes_a_house_rule():
    class Hoarding(SailBoat):
        def production_card(self, s, seat, card):
            """Only one production card may be in play."""
            return "One is enough." if s.table[f"production {seat}"] else None

    t = Hoarding().start(0)
    for move in ["lay pink goods", "explore", "explore", "explore"]:
        t.play(move)
    assert list(map(repr, t.why_not("lay white goods"))) == ["[production-card] One is enough."]
    assert [rule.id for rule in t.game.rules] == [rule.id for rule in SailBoat().rules]
    assert {rule.id: rule.origin for rule in t.game.rules}["production-card"] == "house"


def test_a_rule_that_another_chapter_calls_can_be_extended():
    class Bounty(SailBoat):
        def surprise(self, s, seat):
            super().surprise(s, seat)
            s.points[seat] += 7

    t = Bounty("repaired", turn_order="seat order").start(0)
    for move in ["voyage hostile (red)", "visit Blue", "declare cooperate"]:
        t.play(move)
    assert t.scores == [7, 0, 0, 0]
    assert "Red adds 3 for the surprise." in map(str, t.view(explorer.SPECTATOR).log)


def test_the_chapters_functions_are_methods_and_call_each_other_through_the_game():
    assert SailBoat.__bases__ == (explorer.Game,)
    methods = {name: f for name, f in vars(SailBoat).items() if inspect.isfunction(f)}
    for chapter in set(map(inspect.getmodule, methods.values())):
        tree = ast.parse(inspect.getsource(chapter))
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        own = {f.name for f in functions if f.args.args[0].arg == "game"}
        assert [name for name in own if methods.get(name) is not vars(chapter)[name]] == []
        calls = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
        assert not own & {call.id for call in calls if isinstance(call, ast.Name)}
