"""Beliefs that assume a bot."""

from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.charts.beliefs import charts_of
from explorer.charts.story import Story
from explorer.engine.belief import reading_play as assuming
from explorer.games.kuhn.bots import BOLD, BOTS
from tests.benchmarks.reading import trial
from tests.engine.belief.test_belief_fuzz import Juggle

LINES = ["", "check", "bet", "check bet", "bet fold", "check bet fold"]


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(assuming, "WORK", 15_000)
    monkeypatch.setattr("explorer.engine.play.view._remembered", lambda *_: [])


def kuhn(red, blue, line):
    timeline = explorer.load("kuhn").start(seed=1, deal={"hand 0": [red], "hand 1": [blue]})
    for move in line.split():
        timeline.play(move)
    return timeline


def likelihood(seat, card, line):
    """The chance that the equilibrium makes a seat's moves of a line, from its table."""
    chance, moves = Fraction(1), line.split()
    for turn in range(seat, len(moves), 2):
        bold = BOLD[" ".join(moves[:turn])]["JQK".index(card)]
        chance *= bold if moves[turn] in ("bet", "call") else 1 - bold
    return chance


@pytest.mark.parametrize("line", LINES)
def test_kuhn_follows_bayes_exactly(line):
    for deal in permutations("JQK", 2):
        for seat in (0, 1):
            weights = {c: likelihood(1 - seat, c, line) for c in "JQK" if c != deal[seat]}
            belief = kuhn(*deal, line).belief(seat, assuming="equilibrium")
            odds, total = belief.odds(f"hand {1 - seat}"), sum(weights.values())
            assert odds == {card: w / total for card, w in weights.items() if w}
            assert belief.exact and belief.error("deck") == 0
            assert all(isinstance(chance, Fraction) for chance in odds.values())


def test_a_spectator_reads_both_seats():
    # Red checks J 2/3 and Q always; Blue then bets J 1/3 and K always. JK 2/3, QJ 1/3, QK 1.
    belief = kuhn("J", "K", "check bet").belief(SPECTATOR, assuming="equilibrium")
    assert belief.odds("hand 0") == {"J": Fraction(1, 3), "Q": Fraction(2, 3)}
    assert belief.given("hand 0", "Q").odds("hand 1") == {"J": Fraction(1, 4), "K": Fraction(3, 4)}
    assert sorted(p for _, p in belief.worlds()) == [Fraction(n, 6) for n in (1, 2, 3)]
    assert belief.effective_samples == pytest.approx(36 / 14)
    assert belief.bits("deck") == pytest.approx(1.459148)  # of 1/6, 1/3 and 1/2


def test_a_bot_without_odds_is_sampled_and_says_so():
    def plain(view, rng):
        return BOTS["equilibrium"](view, rng)

    belief = kuhn("K", "Q", "bet").belief(1, assuming=plain)
    assert not belief.exact
    assert abs(belief.odds("hand 0")["K"] - 3 / 4) < belief.error("hand 0") < 0.06
    assert "assuming plain play" in repr(belief) and "effective sample" in repr(belief)
    kings = sum(belief.sample(Random(n))["hand 0"][0].face == "K" for n in range(400))
    assert 260 < kings < 340


@pytest.mark.parametrize("offers_odds", [True, False])
def test_a_move_that_the_bot_never_makes_tells_nothing(offers_odds):
    def timid(view, rng):
        return "check"

    if offers_odds:
        timid.odds = lambda view: {"check": 1.0}
    belief = kuhn("K", "Q", "bet").belief(1, assuming=timid)
    assert belief.odds("hand 0") == pytest.approx({"J": 0.5, "K": 0.5})
    assert "1 move unlike that bot" in repr(belief)


def test_a_bot_that_picks_faces_evenly_does_not_count_copies():
    class Pair(Juggle):
        def setup(self):
            s = super().setup()
            self.verbs = [("draw", 0), ("draw", 0), ("show", 0), ("draw", 1)]
            return s

    games = (type("Pair", (Pair,), {"script": n})() for n in range(99))
    game = next(g for g in games if g.opening() and [c.face for c in g.pack] == [*"AABBC"])
    timeline = game.start(seed=1, deal={"deck": ["A", "B"]})
    for move in ("act", "act", "show A x"):
        timeline.play(move)
    # Hands AA, AB and AC come 1, 4 and 2 ways. Random play shows the A always, 1/2 and 1/2.
    odds = timeline.belief(1, assuming="random").odds("hand 0")
    assert odds == {"A": Fraction(1, 4), "B": Fraction(1, 2), "C": Fraction(1, 4)}


def test_sampled_histories_agree_with_the_exact_answer(monkeypatch):
    monkeypatch.setattr(assuming, "MAX_LISTED", 0)
    monkeypatch.setattr("explorer.engine.play.view._remembered", lambda *_: [])
    belief = kuhn("J", "K", "check bet").belief(SPECTATOR, assuming="equilibrium")
    assert abs(belief.odds("hand 0")["Q"] - 2 / 3) < belief.error("hand 0") < 0.06


def test_it_beats_counting_in_the_boss(hurried):
    results = [trial("boss", seed) for seed in range(5)]
    for score in (0, 1):
        assert sum(r[1][score] for r in results) < 0.9 * sum(r[0][score] for r in results)


def test_the_hidden_cards_and_the_seed_play_no_part(hurried):
    hand, found = ["Detroit 1", "Boston 1", "Boston 3", "Memphis 1", "Memphis 2"], []
    game = explorer.load("boss", backs_shown=False)
    for seed in (1, 2):
        timeline = game.start(seed=seed, deal={"hand 1": hand})
        timeline.play("place Detroit 2")
        found.append(timeline.belief(1, assuming="sensible").odds("Detroit"))
    assert found[0] == found[1]


@pytest.mark.parametrize("name", ["boss", "sail-boat", "soul-tokens", "spades"])
def test_random_play_does_not_break_it_and_the_chart_is_labelled(name, hurried):
    timeline = explorer.load(name).start(seed=3)
    for _ in range(17):
        timeline.play(explorer.bot_move(timeline))
    bot = next(iter(timeline.game.bots()))
    story, truth = Story(timeline, 1, assuming=bot), timeline.view(REFEREE)
    for zone in timeline.game.secrets(story.view):
        assert all(story.belief().odds(zone)[card.face] > 0 for card in truth.zones[zone])
    charts = list(charts_of(timeline.game).values())
    for chart in (charts[0], charts[-1]):
        assert f"assuming {bot} play" in chart(story).reading


def test_the_referee_has_nothing_to_infer():
    assert kuhn("Q", "J", "bet").belief(REFEREE, assuming="equilibrium").odds("hand 0") == {"Q": 1}


def test_bad_bots_are_named():
    timeline = kuhn("K", "Q", "bet")
    with pytest.raises(ValueError, match="equilibrium"):
        timeline.belief(1, assuming="clever")
    with pytest.raises(ValueError, match="assumed bot plays 'raise'"):
        timeline.belief(1, assuming=lambda view, rng: "raise")
