"""The guide and the strategies, against what follows from the rules."""

from dataclasses import replace
from typing import NamedTuple

import pytest

import explorer
from explorer.analysis.statistics.estimates import Estimate
from explorer.bots.learned.table import Table
from explorer.learning import conditions
from explorer.learning.phrases import (
    about_issue,
    as_part,
    comparison,
    in_words,
    is_telling,
    liking,
    nouns_of,
)
from explorer.learning.strategies import USUAL, Strategies
from explorer.learning.trials import WINS, Trial
from explorer.learning.watching import Watch
from tests.authoring.test_groups_of_cards import Loose
from tests.learning.games import Litter, Roads, Tightrope, Wager


def test_the_guide_tells_the_rule_that_best_play_follows():
    guide = explorer.learn(Wager, 1, jobs=1).guide
    lines = {line.text: line for line in guide.lines}
    assert set(lines) == {
        "Chooses `stake` when die is 4 or more.",
        "Chooses `pass` when die is 3 or less.",
        "Never chooses `burn`.",
    }
    assert all(line.holds.value == 1 > line.holds.low for line in guide.lines)
    assert "Never chooses `burn`. This holds in 100%" in guide
    shown = lines["Chooses `stake` when die is 4 or more."].example()
    assert shown.view(0).state.die >= 4
    shown.forward()
    assert shown.history[-1] == "stake"


def test_the_guide_does_not_say_one_habit_twice():
    class Two(Wager):
        @explorer.forbids("stake")
        def no_stakes(self, s, seat):
            """Nobody may stake."""
            return "No."

    lines = explorer.learn(Two, 1, jobs=1).guide.lines
    assert [line.text for line in lines] == ["Chooses `pass` whenever it can."]


def test_the_guide_tells_what_it_likes_among_many_moves(unsolved, monkeypatch):
    monkeypatch.setattr("explorer.learning.watching.FEW", 2)
    guide = explorer.learn(Litter, 120, jobs=1).guide
    assert (
        guide.lines[0].text
        == "Among `take` moves, favours the stall for which stock[stall] is lowest."
    )
    assert guide.lines[0].holds.low > 0.8


def trial_of(share):
    return Trial("random", Estimate(share, 0, 0.2, 50), 0, WINS, share, 0.1, 0, 0)


def test_a_range_and_a_lowest_value_are_told_in_few_words():
    cases = [{"coins": n % 6} for n in range(60)]
    for made, words in (({2, 3}, "coins are 2 to 3"), ({0}, "coins are 0")):
        tests = conditions.condition(cases, [case["coins"] in made for case in cases], 0.3)
        assert conditions.in_a_clause(tests) == words


def test_the_guide_of_a_bot_that_always_loses_says_so_and_how_often_it_makes_each_move(unsolved):
    aimless = replace(explorer.learn(Tightrope, 1, jobs=1), player=Table({}, {}, None))
    assert "none of its trials" not in repr(replace(aimless, strength=(trial_of(0.1),)))
    assert "It won none of its trials" in repr(replace(aimless, strength=(trial_of(0),)))
    assert "It lost every one of them, so these lines are not advice." in aimless.guide
    lines = [line for line in aimless.guide.lines if "no simple rule. It does so in" in repr(line)]
    assert len(lines) == 3 and all(0.2 < line.holds.value < 0.5 for line in lines)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dice 0", "dice[0] is 2 or more"),
        ("sheet roses in all", "the sum of sheet roses is 2 or more"),
        ("purse (own) coins", "`coins` in its purse is 2 or more"),
        ("purse in all lead", "its lead in the sum of purse is 2 or more"),
        ("hand (own) holds any 1", "its hand holds 2 or more `1`"),
        (about_issue("lot -> vault (own) holds any *"), "its vault holds 2 or more like lot"),
        (about_issue("crew (own) room -> water *"), "water[`room` in its crew] is 2 or more"),
    ],
)
def test_a_condition_is_in_the_games_words(name, words):
    assert comparison(name, 2, True, False) == words


def test_a_liking_names_the_part_of_the_move_as_its_method_does():
    parts = ["building", "row", "column"]
    assert liking("build/1: size", -1, parts) == "the lowest row"
    loose = nouns_of(Loose(), Loose().start(0).legal()[0])
    assert liking("play/0: size", -1, loose) == "the lowest card"
    assert liking("play/0: size", 1, ["cards"]) == "the most cards"
    assert liking("build/1: distance to wells", -1, parts) == "the place nearest to wells"
    words = liking("build/0: market * -> hand (own) holds *", 1, parts)
    assert words == "the one in market of whose kind its hand holds the most"


def test_two_equal_roads_are_both_strategies_and_the_bog_is_none():
    found = explorer.learn(Roads, 1, jobs=1).strategies(jobs=1)
    assert "always go bog" in found.tried and "always go bog" not in found.bots
    assert len(found.bots) > 1
    assert explorer.solve(found.table).value == 0
    assert {cell for row in found.table.values() for cell in row.values()} == {0}


def test_a_variant_that_does_better_or_is_still_in_doubt_is_called_so():
    def trial(wins, error):
        return Trial(USUAL, Estimate(wins, 0, 1, 100), 0.5, WINS, wins - 0.5, error, 0, 0)

    tried = {"rush": trial(0.8, 0.05), "hoard": trial(0.3, 0.2), "idle": trial(0.1, 0.05)}
    tried["lucky"] = trial(0.61, 0.05)  # as one of ten may well be
    head = repr(Strategies(dict.fromkeys([USUAL, "rush"]), tried, {})).splitlines()[0]
    assert head == (
        "These do better than the learned way, so it needs more games: rush. "
        "These do about as well as the learned way: lucky. "
        "More games are needed to tell about hoard."
    )


def test_two_tests_that_leave_one_value_are_told_as_one():
    tests = [conditions.Test("count", 2, at_least, False) for at_least in (True, False)]
    assert conditions.in_a_clause(tests) == "count is 2"


def test_the_guide_allows_for_a_move_that_is_forced():
    class Taxed(Wager):
        @explorer.forbids("stake", "pass")
        def tax(self, s, seat):
            """On a 1 you must burn."""
            return "You rolled a 1." if s.die == 1 else None

    lines = explorer.learn(Taxed, 1, jobs=1).guide.lines
    assert "Never chooses `burn` unless it must." in [line.text for line in lines]


def test_the_guide_allows_for_a_word_that_is_not_always_on_offer(monkeypatch):
    class Prizes(Wager):
        def rolled(self, s, die):
            s.die = die
            s.roll(lambda s, luck: setattr(s, "luck", luck))

        @explorer.decision("take a prize")
        def turn(self, s, seat):
            """Gold is worth the die less 3.5. It is on offer with luck."""
            return [
                explorer.Move("take", each) for each in ["tin", "lead", "gold"][: 2 + s.luck % 2]
            ]

        def take(self, s, seat, prize):
            s.scores[0] += {"gold": s.die - 3.5, "tin": 0, "lead": -9}[prize]

    monkeypatch.setattr("explorer.learning.watching.FEW", 3)
    monkeypatch.setattr("explorer.learning.watching._bulk", lambda move: 2)
    lines = [line.text for line in explorer.learn(Prizes, 1, jobs=1).guide.lines]
    assert "Among `take` moves, chooses `gold`, if it can, when die is 4 or more." in lines


def test_a_liking_for_a_word_in_a_part_is_told_plainly():
    said = [liking("claim/0: number start is Ayr", sign, ["route"]) for sign in (1, -1)]
    assert said == ["the route whose start is `Ayr`", "the route whose start is not `Ayr`"]


def test_a_solo_bot_is_compared_with_random_play_and_not_set_against_it():
    told = repr(explorer.learn(Wager, 1, jobs=1))
    assert "Compared with random: " in told and "Against" not in told


def test_a_word_is_told_with_the_part_of_the_move_that_it_fills(monkeypatch):
    class Ferry(Wager):
        @explorer.decision("cross")
        def turn(self, s, seat):
            """Leaving the isle scores 1."""
            return [explorer.Move("cross", *way) for way in (("isle", "port"), ("port", "isle"))]

        def cross(self, s, seat, source, destination):
            s.scores[0] += source == "isle"

        def swap(self, s, seat, a, b): ...

    monkeypatch.setattr("explorer.learning.watching.FEW", 3)
    monkeypatch.setattr("explorer.learning.guide.MOST_GAMES", 40)
    bot = explorer.learn(Ferry, 1, jobs=1)
    assert "Among `cross` moves, chooses `isle` as the source whenever it can." in bot.guide
    assert "always cross with port as the source" in bot.strategies(4, jobs=1).tried
    assert as_part(bot.game, explorer.Move("swap", "isle", "port"), 1) == " as part 2"


class Sled(NamedTuple):
    owner: int
    at: int


class Sleds(explorer.Game):
    """Each player drives one of two sleds, twice. Nobody wins."""

    def setup(self):
        sleds = Sled(0, 10), Sled(0, 20), Sled(1, 30), Sled(1, 40)
        s = explorer.State(sleds=sleds, stamina=(7, 9), wind=(50, 60))
        for seat in (0, 1, 0, 1):
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn"))
        return s

    @explorer.decision("drive")
    def turn(self, s, seat):
        """Drive one of your sleds a space, for a stamina."""
        return [explorer.Move("drive", 0), explorer.Move("drive", 1)]

    def drive(self, s, seat, sled):
        s.sleds = tuple(Sled(x.owner, x.at + (n == 2 * seat + sled)) for n, x in enumerate(s.sleds))
        s.stamina = tuple(left - (n == seat) for n, left in enumerate(s.stamina))
        s.wind = s.wind[::-1]


def test_pieces_are_told_as_the_movers_own_or_its_rivals():
    watch = Watch(explorer.learn(Sleds, 1, jobs=1), 2, "guide")
    red, blue = (
        {in_words(name): n for name, n in watch.facts(choice, is_telling).items()}
        for choice in watch.choices[:2]
    )
    assert (red["`at` in its sleds[1]"], red["`at` in the next player's sleds[0]"]) == (20, 30)
    assert (blue["`at` in its sleds[1]"], blue["`at` in its sleds[0]"]) == (40, 30)
    assert (red["its stamina"], blue["its stamina"], blue["the next player's stamina"]) == (7, 9, 6)
    assert (red["wind[0]"], blue["wind[0]"]) == (50, 60)  # it is nobody's
    assert not any(name.startswith(("sleds", "stamina")) for name in red | blue)
    measures = watch.move_facts(watch.choices[1], lambda name: "sleds *" in name)
    assert not any(measures.values())  # Blue's sled 0 is not sleds[0]
