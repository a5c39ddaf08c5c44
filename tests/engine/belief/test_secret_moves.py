"""Secret choices with no card, swaps, whispers and secret looks."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import explorer
from explorer import SPECTATOR, Card, Game, Move, State, decision

BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


class Throws(Game):
    """Rock, paper, scissors, with no cards."""

    def setup(self):
        s = State(_throws=[])
        s.ask(0, self.turn)
        s.ask(1, self.turn)
        s.then(self.show)
        return s

    @decision("throw")
    def turn(self, s, seat):
        """Each throws in secret."""
        return [Move("throw", name, text=name, secret=True) for name in BEATS]

    def throw(self, s, seat, name):
        s._throws.append(name)

    def show(self, s):
        red, blue = s._throws
        winners = [0] * (BEATS[red] == blue) + [1] * (BEATS[blue] == red)
        s.end("turn", winners, say="It was {red} and {blue}.", red=red, blue=blue)


def thrown(name, game=Throws):
    timeline = game().start(0)
    timeline.play(name)
    return timeline


def test_nobody_else_is_shown_a_secret_move():
    assert thrown("rock").view(1).history == [(0, "[secret move]")]
    assert thrown("rock").view(0).history == [(0, "rock")]
    assert vars(thrown("rock").view(1).state) == {}


def test_each_throw_is_equally_likely_in_imagined_worlds():
    view, rng = thrown("rock").view(1), Random(0)
    winners = Counter()
    for _ in range(600):
        world = view.imagine(view.belief().sample(rng))
        world.apply(world.judge("paper")[0])
        winners[tuple(world.outcome.winners)] += 1
    assert list(winners.values()) == pytest.approx([200] * 3, abs=46)  # four standard errors


def test_no_analysis_knows_the_throw():
    def answers(name):
        timeline = thrown(name)
        values = explorer.move_values(timeline.view(1), games=30, bots="random")
        return str(values), explorer.bot_move(timeline, "search:30")

    assert answers("rock") == answers("paper") == answers("scissors")


def test_best_play_mixes_evenly():
    best = explorer.best_play(Throws().start(0).view(0))
    assert list(best.mix.values()) == pytest.approx([1 / 3] * 3, abs=1e-6)


def test_a_choice_stays_secret_through_a_shuffle_of_every_card():
    class Shuffling(Throws):
        def setup(self):
            s = super().setup()
            s.table.add("deck", map(Card, "AB"))
            return s

        def throw(self, s, seat, *names):
            s.shuffle("deck")
            super().throw(s, seat, *names)

    rock, paper = (thrown(name, Shuffling).view(1) for name in ("rock", "paper"))
    assert str(explorer.move_values(rock, games=30, bots="random")) == str(
        explorer.move_values(paper, games=30, bots="random")
    )


def test_a_secret_choice_in_a_public_field_is_a_leak():
    class Careless(Throws):
        def throw(self, s, seat, name):
            super().throw(s, seat, name)
            s.last = name

    assert "starts with _" in explorer.check(Careless)["secrecy"].detail


def test_check_passes_it():
    report = explorer.check(Throws)
    assert report.ok, report
    assert report["secrecy"].status == "passed"


class Seer(Game):
    """Red looks at one of three cards, and nobody knows which. Blue is told if it is the wolf."""

    players = 3

    def setup(self):
        s = State()
        s.table.add("row", map(Card, ["wolf", "lamb", "lamb"]))
        s.shuffle("row")
        s.ask(0, self.turn)
        s.ask(1, self.turn)
        return s

    @decision("look")
    def turn(self, s, seat):
        """Look at a card."""
        return [Move("look", at, secret=True) for at in range(3)]

    def look(self, s, seat, at):
        s.table.peek("row", seat, at)
        s.whisper(1, "turn", "The first is a {face}.", face=s.table["row"][0].face)


def test_a_secret_look_and_a_whisper_reach_only_their_seats():
    seen = []
    for at in (1, 2):
        timeline = Seer().start(0, deal={"row": ["lamb", "wolf", "lamb"]})
        timeline.play(f"look {at}")
        assert timeline.belief(0).odds("row", at)["wolf"] == (at == 1)
        assert timeline.belief(1).odds("row", 2)["wolf"] == Fraction(1, 2)
        assert timeline.belief(2).odds("row", 2)["wolf"] == Fraction(1, 3)
        views = [timeline.view(seat) for seat in (1, 2, SPECTATOR)]
        seen.append([(v.log, v.history, dict(v.zones), v.game.board(v).svg()) for v in views])
    assert seen[0] == seen[1]
