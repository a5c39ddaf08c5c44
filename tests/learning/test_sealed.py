"""The look ahead at secret choices. Its network is blank, so it knows only the rules."""

from random import Random, SystemRandom

import numpy as np
import pytest

from explorer import Card, Game, Move, State, View, decision, option
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.sealed.likings import LAPSE, Offer, foreseen
from explorer.bots.learned.sealed.mixing import balanced
from explorer.bots.learned.thinking import LookAhead
from explorer.examples.sealed_bids import SealedBids
from explorer.learning.crew import Crew
from explorer.learning.tournament import HASTY, Pace, Tournament
from explorer.learning.trials import Arena

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
BOT = LookAhead(Policy(Layout(), Network.blank()), 1, 60_000, 10, 100)


class Throws(Game):
    """Rock, paper, scissors, for a point a round."""

    players = option(2, "How many play.", 2, 3)
    hands = tuple(BEATS)
    rounds = 9

    def setup(self):
        s = State(scores=[0] * self.players, _hands=[None] * self.players)
        for _ in range(self.rounds):
            for seat in range(self.players):
                s.ask(seat, self.turn)
            s.then(self.show)
        s.then(self.finish)
        return s

    @decision("throw")
    def turn(self, s, seat):
        """Choose in secret."""
        return [Move("throw", hand, secret=True) for hand in self.hands]

    def throw(self, s, seat, hand):
        s._hands[seat] = hand

    def show(self, s):
        s.say("turn", "They throw {hands}.", hands=list(s._hands))
        s.disclose(*range(self.players))
        self.score(s, *s._hands[:2])
        s._hands = [None] * self.players

    def score(self, s, red, blue):
        if red != blue:
            s.scores[BEATS[blue] == red] += 1

    def finish(self, s):
        s.end("turn", [seat for seat, n in enumerate(s.scores) if n > min(s.scores)])


class Penalty(Throws):
    """Red wins if both go left, and Blue if they differ. Both going right is a draw."""

    hands, rounds = ("left", "right"), 1

    def score(self, s, red, blue):
        if "left" in (red, blue):
            s.scores[red != blue] += 1


def mix_after(game, *hands, seed=0):
    t = game.start(0)
    for hand in hands:
        t.play(f"throw {hand}")
    return {move.parts[0]: p for move, p in BOT.mix(t.view(t.actor), Random(seed)).items()}


@pytest.mark.parametrize("before", [(), ("left",), ("right",)])
def test_both_seats_mix_as_the_equilibrium_does(before):
    """The rival is left indifferent where p - (1 - p) = -p, so left has a third."""
    assert mix_after(Penalty(), *before)["left"] == pytest.approx(1 / 3, abs=0.02)


def test_a_sealed_choice_has_no_part_in_the_answer():
    past = ["rock", "paper", "rock", "rock"]
    first, *rest = (mix_after(Throws(), *past, hand) for hand in BEATS)
    assert len(first) == 3 and rest == [first, first]


@pytest.mark.parametrize(
    ("round", "last"), [(["rock", "scissors"], ["paper"]), (["paper", "rock"], [])]
)
def test_a_rival_that_keeps_to_rock_meets_paper(round, last):
    assert mix_after(Throws(), *round * 4, *last)["paper"] > 0.95


def test_a_rival_that_varies_meets_an_even_mix():
    past = [hand for theirs in [*BEATS] * 2 for hand in ("rock", theirs)]
    assert mix_after(Throws(), *past) == pytest.approx(dict.fromkeys(BEATS, 1 / 3), abs=0.01)


def test_its_moves_follow_its_mix():
    view = Penalty().start(0).view(0)
    lefts = sum(BOT(view, Random(seed)) == "throw left" for seed in range(150))
    assert lefts == pytest.approx(50, abs=17)  # three standard errors


def test_any_generator_will_do():
    view = Penalty().start(0).view(0)
    assert BOT(view, SystemRandom()) in view.legal()


def test_stubbornness_is_weighed_by_bayes_rule():
    """Before any throw: a half for even play, and a sixth for keeping to each hand."""
    offer = Offer([Move("throw", hand) for hand in BEATS], np.full(3, 1 / 3))
    keeping = np.array([1 - LAPSE, 0, 0]) + LAPSE / 3
    stubborn = keeping[0] ** 2 / 6 / (keeping[0] ** 2 / 6 + 1 / 9 / 2)
    assert foreseen([(offer, offer.moves[0])] * 2, offer) == pytest.approx(stubborn * keeping)
    assert not foreseen([], offer).any()


def test_a_rival_that_always_names_the_most_is_expected_to_again():
    """No number comes twice. An even player would have done that once in 9 * 8 * 7 * 6 games."""
    offers = [
        Offer([Move("bid", n) for n in range(top)], np.full(top, 1 / top))
        for top in range(9, 4, -1)
    ]
    expected = foreseen([(offer, offer.moves[-1]) for offer in offers[:-1]], offers[-1])
    assert expected[-1] > 0.9


def test_where_nothing_is_to_be_gained_it_mixes_as_its_network_does():
    own = np.array([0.8, 0.2])
    assert balanced(np.zeros((2, 2)), own, own[::-1], np.zeros(2), 1) == pytest.approx(own)


def test_the_last_lot_is_won_by_a_bid_that_the_rival_cannot_match():
    """Blue paid 3 of its 4 coins for the lot worth 2. Red gets the other by bidding 2 or more,
    and keeps most by bidding 2."""
    t = SealedBids(players=2, lots=2, purse=4).start(0, deal={"for sale": ["worth 2"]})
    t.play("bid 0")
    t.play("bid 3")
    mix = BOT.mix(t.view(0), Random(0))
    assert mix["bid 2"] > 0.9


class Loud(Throws):
    def throw(self, s, seat, hand):
        super().throw(s, seat, hand)
        s.say("turn", "It {sound}.", sound="rustles" if hand == "paper" else "clinks")


class Wide(Penalty):
    hands = tuple(map(str, range(60)))


class Dealt(Throws):
    """Each holds two of many cards, so neither knows the other's moves."""

    def setup(self):
        s = State(scores=[0, 0], _hands=[None, None])
        s.table.add("deck", [Card(str(n)) for n in range(30)])
        s.shuffle("deck")
        s.then(self.begin)
        return s

    def begin(self, s):
        for seat in (0, 1):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
            s.table.deal("deck", f"hand {seat}", 2)
            s.ask(seat, self.turn)
        s.then(self.finish)

    @decision("throw")
    def turn(self, s, seat):
        """Choose in secret."""
        return [Move("throw", card.face, secret=True) for card in s.table[f"hand {seat}"]]


@pytest.mark.parametrize("game", [Throws(players=3), Loud(), Dealt(), Wide()])
def test_the_network_moves_where_the_round_is_not_a_small_sealed_one_of_two(game):
    view = game.start(0).view(0)
    assert not BOT.mix(view, Random(0))
    assert BOT(view, Random(0)) in view.legal()


def test_the_network_moves_in_an_imagined_world_whose_past_is_not_its_own():
    view = Throws().start(0).view(0)
    assert BOT.mix(view, Random(0))
    assert not BOT.mix(View(view.imagine(view.belief().sample(Random(0))), 0), Random(0))


@pytest.mark.parametrize(("game", "mixes"), [(Penalty(), True), (Penalty(players=3), False)])
def test_where_every_move_is_secret_a_search_is_kept_only_if_it_mixes(game, mixes):
    """An equilibrium loses nothing to an even mix. With three, the network alone moves."""
    held = Tournament(Arena(game, Crew(), 99), Pace(1e4, 10, 100, 0, 1), 0.3, len)
    assert (held.searching(BOT.policy, 2 * HASTY, False) is not BOT.policy) == mixes
