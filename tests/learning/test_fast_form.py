"""The fast form skips what does not matter, and still plays as the rules say is best."""

from dataclasses import replace
from random import Random

import pytest

import explorer
from explorer import EVERYONE, Card, Move, View
from explorer.bots.learned.layout import OTHERS, ZONES, Layout
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rows import Tables
from explorer.learning import exact, learner, polishing, survey, tournament
from explorer.learning.crew import Crew
from explorer.learning.files import bot_text
from explorer.learning.trials import Arena
from tests.learning.games import STALLS, Market
from tests.learning.test_learning import share_of_best_stalls


class Fair(Market):
    """The gossip and the bunting change all the time, and mean nothing."""

    def setup(self):
        s = super().setup()
        s.gossip = {f"rumour {n}": 0 for n in range(12)}
        s.table.add("bunting", [Card(f"flag {n}") for n in range(6)], seen_by=EVERYONE)
        return s

    def take(self, s, seat, stall):
        super().take(s, seat, stall)
        for n, rumour in enumerate(s.gossip):
            s.gossip[rumour] = (s.gossip[rumour] + n * s.stock["east"]) % 17
        s.shuffle("bunting")


def learn(jobs):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact, "LIMIT", 1)
        patch.setattr(survey, "MOST_GAMES", 15)
        patch.setattr(polishing, "FEWEST_CHOICES", 500)
        for stage in ("TOURNAMENT", "ACCOUNT", "CHECKING"):
            patch.setattr(learner, stage, 0)
        patch.setattr(learner, "PRUNING", 10)
        return explorer.learn(Fair, 600, jobs=jobs)


@pytest.fixture(scope="module")
def bot():
    return learn(1)


def views(count):
    for seed in range(count):
        t = Fair().start(seed)
        for _ in range(seed % 4):
            t.play(f"take {STALLS[seed % 3]}")
        yield t.view(t.actor)


def test_it_skips_what_means_nothing_and_still_takes_the_best_stall(bot):
    unread = bot.fast.player.layout.unread
    assert "gossip" in unread and "stock" not in unread
    assert "gossip" not in bot.player.layout.unread
    assert share_of_best_stalls(bot.fast, max) > 0.85
    assert bot.fast.fast is bot.fast and bot.fast.game_work < bot.game_work


def test_the_bot_meets_its_fast_form_in_a_trial(bot):
    assert "its fast form" in [trial.rival for trial in bot.strength]


def test_a_seed_gives_the_same_fast_form_on_any_workers(bot):
    assert bot_text(learn(2)) == bot_text(bot)


def test_the_fast_form_is_saved_with_the_bot_or_alone(bot, tmp_path):
    bot.save(tmp_path / "both.json")
    bot.fast.save(tmp_path / "fast.json")
    both, alone = (explorer.read_bot(tmp_path / f"{name}.json", Fair) for name in ("both", "fast"))
    assert both.fast.player.layout == alone.player.layout == bot.fast.player.layout != bot.layout
    for view in views(12):
        assert both.fast.odds(view) == alone.odds(view) == bot.fast.odds(view)


def test_looking_up_old_choices_changes_none(bot):
    warm = replace(bot.fast.player, heat=3)
    policies = [replace(warm, layout=replace(warm.layout, recurs=flag)) for flag in (False, True)]
    plain, looked_up = ([p(view, Random(n)) for n, view in enumerate(views(400))] for p in policies)
    assert plain == looked_up and len(policies[1]._met) < 400


def test_a_glance_tells_apart_all_that_is_read():
    def glance(change=bool, **layout):
        position = Fair().start(0).view(0).imagine({})
        change(position.state)
        reader = Reader(Fair(), 0, Layout(**layout), Tables.growing())
        return (found := reader.glance(View(position, 0))) and found[1:]

    def gossip(s):
        s.gossip["rumour 0"] = 1

    def pull_down(s):
        s.table.deal("bunting", "sealed")

    assert glance(gossip) != glance() != glance(pull_down)
    unread = frozenset({"gossip", ZONES})
    assert glance(gossip, unread=unread) == glance(pull_down, unread=unread)
    assert glance(lambda s: setattr(s, "last", Move("take", "north"))) is None


def test_a_form_that_loses_much_is_not_worth_its_speed(bot):
    pace = tournament.Pace(1, 1, 1, 0, 1)
    judge = tournament.Tournament(Arena(Fair(), Crew(), 99), pace, 0, len).is_worth_its_speed
    blind = replace(bot.player, layout=replace(bot.layout, unread=frozenset({"stock"})))
    assert judge(bot.player, 1, False, False, bot.player, 200)
    assert not judge(blind, 1, True, True, bot.player, 200)
    assert judge(blind, 20, True, True, bot.player, 200)
    assert not judge(blind, 20, True, False, bot.player, 200)


def test_a_seat_reads_its_own_entry_alike_with_the_others_or_without():
    def read(unread, purses):
        position = Fair().start(0).view(0).imagine({})
        position.state.purses = purses
        layout = Layout(by_seat=frozenset({"purses"}), unread=frozenset(unread))
        tables, view = Tables.growing(), View(position, 1)
        row = Reader(Fair(), 1, layout, tables).read(view, [Move("take", "north")]).position
        return {name: n for name, n in tables.position.numbers(row).items() if "purses" in name}

    purses = [{"gold": 3}, {"gold": 8}]
    assert read([], purses).items() > {"purses (own) gold": 8, "purses (next) gold": 3}.items()
    assert read(["purses" + OTHERS], purses) == {"purses (own) gold": 8}
    assert not read(["purses" + OTHERS, "purses"], purses)
