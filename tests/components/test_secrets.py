"""Secret choices, votes and hidden roles."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from explorer import SPECTATOR, Game, State, forbids, option
from explorer.components import Deck, Roles, SecretChoice, Tally, Vote
from explorer.examples.saboteurs import Saboteurs
from tests.components.helpers import (
    agrees_with_brute_force,
    at_random,
    clicks,
    drawn,
    faces,
    log,
    played,
    words,
)


class Auction(Game):
    players = option(3, "Players.", 2, 5)
    top, size = option(2, "The highest bid.", 1, 99), option(4, "Cards.", 3, 60)
    deck, bid = Deck(), SecretChoice("seal a bid")

    def setup(self):
        s = State(bids=None)
        self.deck.add(s, range(1, self.size + 1), deal=1)
        self.bid.ask(s, range(self.top + 1), self.sell)
        self.bid.ask(s, range(2), lambda s, bids: s.end("bid"))
        return s

    def sell(self, s, bids):
        s.bids = bids
        self.deck.discard(s, 0)


class Backed(Auction):
    @forbids("bid")
    def backing(self, s, seat, bid):
        """A bid is less than your card."""
        return (
            "Too high." if s.bids is None and bid >= int(s.table[f"hand {seat}"][0].face) else None
        )


def test_nothing_of_a_bid_shows_until_all_are_made():
    low, high = (played(Auction(), bid, "bid 1") for bid in ("bid 0", "bid 2"))
    assert log(low, 2) == log(high, 2) and low.view(2).state == high.view(2).state
    assert low.game.board(low.view(2)).svg() == high.game.board(high.view(2)).svg()
    assert clicks(drawn(low, 2), "move") == ["bid 0", "bid 1", "bid 2"]
    high.play("bid 0")
    assert high.view(2).state.bids == {0: 2, 1: 1, 2: 0} and "Red: bid 2." in log(high)


@pytest.mark.parametrize("game", [Auction, Backed])
def test_sealed_bids_have_the_odds_of_brute_force(game):
    assert agrees_with_brute_force(at_random(game(), 3), 1, SPECTATOR)


def test_a_million_ways_to_bid_leave_the_odds_of_the_cards_as_they_were():
    t = played(Auction(players=4, top=99, size=52), "bid 7", "bid 50", "bid 99")
    assert [*t.belief(3).odds("hand 0").values()] == pytest.approx([1 / 51] * 51)
    rng, view = Random(0), t.view(3)
    worlds = [view.imagine(view.belief().sample(rng)) for _ in range(12)]
    assert len({world.state._chosen_bid[0] for world in worlds}) > 6
    t.play("bid 1")
    assert t.belief(3).exact and {*t.belief(3).odds("hand 1").values()} == {Fraction(1, 50)}
    line = t.view(3)._any_line(rng)
    assert line[-4:] == ["bid 7", "bid 50", "bid 99", "bid 1"]


def test_told_bids_are_read_by_whoever_assumes_a_bot():
    def honest(view, rng):
        return f"bid {view.faces_in(f'hand {view.seat}')[0]}"

    hands = {"hand_0": "1", "hand_1": "2", "hand_2": "3"}
    t = played(Auction(top=4), "bid 1", "bid 2", "bid 3", **hands)
    assert t.belief(2).odds("hand 1")["2"] == Fraction(1, 2)
    assert t.view(2).belief(assuming=honest).odds("hand 1")["2"] > 0.9


@pytest.mark.parametrize(
    ("votes", "winner", "majority", "passed"),
    [
        ("yes yes no", "yes", "yes", True),
        ("yes no", None, None, False),
        ("yes yes no maybe", "yes", None, False),
        ("", None, None, False),
    ],
)
def test_a_tally(votes, winner, majority, passed):
    tally = Tally(dict(enumerate(votes.split())), Counter(votes.split()))
    assert (tally.winner, tally.majority, tally.passed) == (winner, majority, passed)


class Election(Game):
    players, secret = 3, option(True, "In secret.")
    vote = Vote(of_seats=True, secret=secret)

    def setup(self):
        s = State()
        self.vote.ask(s, range(3), lambda s, tally: s.end("vote", tally.leaders))
        return s


@pytest.mark.parametrize("secret", [True, False])
def test_a_vote_for_a_seat_is_a_click_on_its_mat(secret):
    t = played(Election(secret=secret), "vote Blue")
    assert clicks(drawn(t, 1), "move") == ["vote Red", "vote Blue", "vote Yellow"]
    assert ("Red: vote Blue." in log(t)) != secret and ("sealed" in words(drawn(t, 1))) == secret
    t.play("vote Yellow")
    t.play("vote Blue")
    assert t.outcome.winners == {1} and log(t)[-1] == "The count: 2 for Blue and 1 for Yellow."


ROLES = {"role_0": ["Saboteur"], "role_1": ["Sailor"], "role_2": ["Saboteur"]}


def test_saboteurs_know_each_other_and_nobody_learns_who_was_told():
    t, other = (
        played(Saboteurs(), **ROLES),
        played(Saboteurs(), role_1=["Sailor"], role_0=["Sailor"]),
    )
    assert faces(t, "role 2", 0) == ["Saboteur"] and faces(t, "role 2", 1) == []
    assert t.belief(0).odds("role 3") == {"Sailor": 1}
    assert t.belief(1).odds("role 0")["Saboteur"] == Fraction(2, 4)
    assert log(t, 1) == log(other, 1)
    world = dict(t.belief(1).sample(Random(0)))
    seen = [game.view(1).imagine(world).known_to(0).cards("role 2") for game in (t, other)]
    assert seen[0] == seen[1]


def test_only_the_count_of_wreckers_is_told_and_it_is_evidence():
    moves = "send Red and Blue", *["vote yes"] * 5, "job wreck", "job mend"
    t = played(Saboteurs(), *moves, **ROLES)
    # For Green, both are saboteurs in 1 deal, in which one wrecks half of the time. In 4 deals
    # just one of them is, and it wrecks half of the time. Red is one in 3 of those 5.
    assert t.belief(3).odds("role 0")["Saboteur"] == Fraction(3, 5)
    assert "The count: 1 for mend and 1 for wreck." in log(t)
    assert t.view(3).state.job.last == [None] * 5


class Night(Game):
    players, role = 4, Roles(knows={"Seer": ["Wolf", "Fool"]})
    point = SecretChoice(told="nothing", of_seats=True)

    def setup(self):
        s = State()
        self.role.add(s, ["Seer", "Wolf", "Fool"], rest="Villager")
        s.then(self.dusk)
        return s

    def dusk(self, s):
        self.point.ask(s, [0, 1], self.dawn, heed=self.role.holders(s, "Wolf"))

    def dawn(self, s, chosen):
        ((wolf, seat),) = chosen.items()
        self.role.look(s, wolf, seat)
        self.point.ask(s, [0], lambda s, _: self.role.win(s, "role", "Wolf", "Fool"), seats=[0])


def test_only_one_who_holds_such_a_role_is_told_who_else_does():
    t = played(Night(), role_0=["Seer"], role_1=["Wolf"], role_2=["Fool"])
    assert "Red learns who is a Wolf or Fool: Blue and Yellow." in log(t, 0)
    assert "Red learns who else is a Saboteur: Yellow." in log(played(Saboteurs(), **ROLES), 0)
    text = Roles(knows={"Seer": "Wolf", "Wolf": ["Wolf", "Fool"]}).rule_text()
    assert "Each Seer learns who is a Wolf. Each Wolf learns who else is a Wolf or Fool." in text


def test_a_seer_is_told_who_but_not_which_and_a_side_wins_together():
    t = played(Night(), role_0=["Seer"], role_1=["Wolf"], role_2=["Fool"])
    assert t.belief(0).odds("role 1") == {"Wolf": Fraction(1, 2), "Fool": Fraction(1, 2)}
    for colour in ("Blue", "Red", "Blue", "Blue"):
        t.play(f"point {colour}")
    assert (faces(t, "role 0", 1), faces(t, "role 0", 2)) == (["Seer"], [])
    t.play("point Red")
    assert (t.outcome.winners, t.outcome.roles) == ({1, 2}, ("Seer", "Wolf", "Fool", "Villager"))
    assert agrees_with_brute_force(t, 0, 1, 3)


class Unread(Night):
    """No rule reads a role, so the odds need not list the deals."""

    role = Roles()

    def dusk(self, s):
        self.point.ask(s, [0, 1], lambda s, _: s.end("role"))


@pytest.mark.parametrize("game", [Night, Unread])
@pytest.mark.parametrize("assuming", [None, "random"])
def test_a_zone_of_one_card_needs_no_place(game, assuming):
    belief = played(game(), role_0=["Villager"]).belief(0, assuming=assuming)
    assert belief.given("role 2", "Wolf").odds("role 1") == {"Seer": 0.5, "Fool": 0.5}


def test_a_zone_of_several_cards_asks_for_the_place():
    with pytest.raises(ValueError, match="at=0"):
        played(Auction(size=6)).belief(0).given("deck", "1")
