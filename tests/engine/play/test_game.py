"""Writing and loading a game: options, rules and variants."""

import pickle

import pytest

import explorer
from explorer import Game, State, rule
from explorer.games.pig.rules import Pig


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("bos", {}, "Unknown game 'bos'.*boss.*kuhn"),
        (None, {}, "Unknown game None"),
        ("boss", {"preset": "boxed"}, "boxed.*source, published"),
        ("boss", {"player": 3}, "Unknown option 'player'.*players"),
        ("boss", {"players": 6}, "players must be one of 2, 3, 4, 5, not 6"),
        ("boss", {"players": "3"}, "players must be"),
        ("boss", {"players": True}, "players must be"),
        ("boss", {"small_return": 1}, "True or False"),
        ("pig", {"goal": 0}, "from 1 to"),
        ("boss", {"cards": "x" * 20_000}, "at most 10,000 characters"),
    ],
)
def test_bad_names_and_values_list_the_good_ones(name, options, words):
    with pytest.raises(ValueError, match=words):
        explorer.load(name, **options)


@pytest.mark.parametrize(
    ("start", "words"), [({"seed": "7"}, "whole"), ({"chance": "x"}, "auto, manual")]
)
def test_a_bad_start_is_explained(start, words):
    with pytest.raises(ValueError, match=words):
        explorer.load("pig").start(**start)


def test_options_override_a_preset_and_survive_a_copy():
    game = explorer.load("boss", preset="published", players=3, chicago_start=3)
    assert (game.players, game.options.chicago_start) == (3, 3)
    assert game.options.police == ["gold", "gold", "silver", "silver", "both"]
    assert pickle.loads(pickle.dumps(game)).options == game.options
    assert explorer.load(game, players=5).options.police == game.options.police


def test_a_rules_text_follows_the_options():
    texts = {r.id: r.text for r in explorer.load("boss", prison_term=1).rules}
    assert texts["prison"].endswith("the next 1 round.")


def test_a_variant_that_rewrites_a_rule_makes_it_a_house_rule():
    class Gentle(Pig):
        def bust(self, s, seat):
            """A roll of 1 banks the turn total."""
            self.hold(s, seat)

    rules = {r.id: r for r in Gentle().rules}
    assert (rules["bust"].origin, rules["bust"].ruling) == (
        "house",
        "A roll of 1 banks the turn total.",
    )
    assert (rules["hold"].origin, rules["hold"].ruling) == ("published", None)
    t = Gentle().start(chance="manual")
    for move in ("roll", 5, "roll", 1):
        t.play(move)
    assert (Gentle.id, t.scores) == ("gentle", [5, 0])


def test_an_authors_slips_are_named():
    with pytest.raises(TypeError, match="needs a docstring"):

        class Silent(Game):
            @rule()
            def quiet(self, s): ...

    class Stuck(Game):
        def setup(self):
            return State()

    class Endless(Game):
        def setup(self):
            s = State()
            s.then(self.again)
            return s

        def again(self, s):
            s.then(self.again)

    for game, words in ((Stuck, "No step is waiting"), (Endless, "no decision")):
        with pytest.raises(RuntimeError, match=words):
            game().start()


def test_scores_may_be_kept_in_a_dictionary_by_seat():
    class Counted(Game):
        def setup(self):
            s = State(scores={1: 7, 0: 3})
            s.end("turn-limit")
            return s

    assert list(Counted().start(0).scores) == [3, 7]


def test_a_rule_refuses_by_name_a_kind_of_move_that_is_never_offered():
    class NoErasing(type(explorer.load("tic-tac-toe"))):
        def read_move(self, s, text):
            return explorer.Move("erase", text[6:]) if text.startswith("erase ") else None

        @explorer.forbids("erase")
        def ink(self, s, seat, square):
            """Marks are made in ink."""
            return None if square == "nothing" else f"The mark on {square} stays."

    timeline = NoErasing().start()
    assert list(map(repr, timeline.why_not("erase b2"))) == ["[ink] The mark on b2 stays."]
    assert [refusal.rule for refusal in timeline.why_not("erase nothing")] == ["turn"]
