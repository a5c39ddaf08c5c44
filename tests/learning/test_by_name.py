"""The name "learned" in odds that assume a bot, and in a run of many games."""

from fractions import Fraction

import pytest

import explorer
from explorer.games.kuhn import Kuhn
from explorer.learning import cache
from explorer.match.jobs import Job
from explorer.ui.many.plan import Plan


@pytest.fixture(autouse=True)
def nothing_learned(monkeypatch, tmp_path):
    monkeypatch.setenv("RULE_EXPLORER_DATA", str(tmp_path))
    monkeypatch.setattr(cache, "_held", {})
    monkeypatch.setattr("explorer.match.learned_bots._lessons", [])


class HighCard(explorer.Game):
    """Only the truth wins."""

    def setup(self):
        s = explorer.State()
        s.table.add("deck", [explorer.Card("high"), explorer.Card("low")])
        s.table.add("hand 0", seen_by=0)
        s.shuffle("deck")
        s.then(lambda s: s.table.deal("deck", "hand 0", 1))
        s.ask(0, self.speak)
        s.ask(1, self.wait)
        return s

    @explorer.decision("name a card")
    def speak(self, s, seat):
        """Red names a card, and wins if it holds that one."""
        return [explorer.Move("say", word) for word in ("high", "low")]

    def say(self, s, seat, word):
        s.word = word

    @explorer.decision("look")
    def wait(self, s, seat):
        """Blue looks."""
        return [explorer.Move("look")]

    def look(self, s, seat):
        s.end("speak", [0 if s.table["hand 0"][0].face == s.word else 1])


def after_a_claim():
    t = HighCard().start(1, deal={"hand 0": ["low"]})
    t.play("say high")
    return t


def test_odds_can_assume_the_learned_bot_by_name():
    t = after_a_claim()
    assert t.belief(1).odds("hand 0")["high"] == Fraction(1, 2)
    belief = t.view(1).belief(assuming="learned")  # only the truth wins, so it is believed
    assert belief.odds("hand 0")["high"] == pytest.approx(1, abs=0.02)
    assert "assuming learned play" in belief.label
    with pytest.raises(ValueError, match="learned"):
        t.belief(1, assuming="lerned")


def test_the_panel_shows_plain_odds_until_the_bot_that_it_assumes_has_learned():
    panel = explorer.explore(after_a_claim(), seen_by=1)
    side = panel._layout.side

    def high():
        return next(
            c.tip for c in side.chart.cells if c.tip.startswith("high in") and "hand" in c.tip
        )

    side.basis.value = "learned"
    assert "Provisional" in side.reading.value and high().endswith("1/2 = 50.0%")
    panel._act("tick", panel._page.alarm[0])
    side.estimates._lesson.job.wait()
    panel._act("draw")
    assert "assuming learned play" in side.reading.value and not side.estimates.wanted
    assert "100.0%" in high()


def test_a_run_learns_its_bot_once_and_a_cancelled_run_keeps_none():
    stopped = Plan([Kuhn()], "learned", 4, 0)
    stopped.cancel()
    job = Job(lambda job: stopped.learn(None, job))
    assert (job.wait(), job.cancelled, cache.cached(Kuhn())) == (None, True, None)
    plan = Plan([HighCard()], "learned", 20, 0)
    Job(lambda job: plan.learn(None, job)).wait()
    assert plan.study().run(jobs=1).win_rate(0).value == 1
    assert Plan([HighCard()], "learned", 20, 0).unlearned == []


def test_openspiels_games_know_the_name_too():
    pytest.importorskip("pyspiel")
    game = explorer.load("openspiel:kuhn_poker")
    assert isinstance(game, explorer.Game)
    assert game._other_bot("learned").status == "solved"


def test_a_learned_bot_in_a_seat_serves_the_panel_in_the_place_of_another():
    bot = explorer.learn(HighCard, 1, jobs=1).called("mine")
    panel = explorer.explore(after_a_claim(), bots=[bot, None])
    side = panel._layout.side
    side.basis.value = "learned"
    assert "assuming mine play" in side.reading.value
    side.tabs.value = "What if"
    assert side.estimates.shown.bots == "mine" and not side.estimates.shown.provisional
    panel._act("tool", "Review my game")
    assert panel._layout.toolbox.open["Review my game"].widget.reviewing._bots is bot
