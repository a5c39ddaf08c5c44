"""Swapping role cards in secret."""

import re
from fractions import Fraction
from random import Random

import pytest

import explorer
from explorer import SPECTATOR, Game, State
from explorer.components import Roles, SecretChoice
from tests.components.helpers import agrees_with_brute_force, at_random, faces, log, played


class Robbery(Game):
    """The Robber, if one is dealt, swaps cards with another player."""

    players, cards = 4, ("Robber", "Wolf", "Villager", "Villager")
    role = Roles(swaps=True)
    rob, wake = SecretChoice(told="nothing", of_seats=True), SecretChoice()

    def setup(self):
        s = State()
        self.role.add(s, self.cards)
        s.then(self.dusk)
        return s

    def others(self, s, seat):
        return [other for other in range(self.players) if other != seat]

    def dusk(self, s):
        self.rob.ask(s, self.others, self.dawn, heed=self.role.holders(s, "Robber"))

    def dawn(self, s, chosen):
        self.role.swap(s, *chosen.items())
        self.day(s)

    def day(self, s):
        self.wake.ask(s, ["up"], lambda s, _: self.role.win(s, "role", "Wolf"), seats=[0])


class SpareCard(Robbery):
    players = 3


class KnownSwap(Robbery):
    """No rule reads a card."""

    def dusk(self, s):
        self.role.swap(s, (0, 1), (1, 2))
        self.day(s)


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    monkeypatch.setattr("explorer.authoring.checks.play._replays_elsewhere", lambda *_: None)


DEAL = {"role_0": ["Robber"], "role_1": ["Wolf"]}
OTHERS = ["rob Red"] * 3


def test_a_bystander_sees_the_same_whoever_is_robbed():
    one, other = (played(Robbery(), f"rob {who}", *OTHERS, **DEAL) for who in ("Blue", "Yellow"))
    assert [faces(one, f"role {seat}", seat) for seat in (0, 1)] == [["Wolf"], ["Robber"]]
    for viewer in (3, SPECTATOR):
        assert log(one, viewer) == log(other, viewer)
        assert dict(one.view(viewer).zones) == dict(other.view(viewer).zones)
        # Nothing tells the other seats apart, so each is as likely to hold the one Wolf.
        odds = [t.belief(viewer).odds(f"role {n}")["Wolf"] for t in (one, other) for n in range(3)]
        assert odds == [Fraction(1, 3 if viewer == 3 else 4)] * 6


def test_a_bystander_who_saw_a_card_has_exact_odds_of_where_it_went():
    class Spied(Robbery):
        def dusk(self, s):
            self.role.look(s, 3, 1)
            super().dusk(s)

    belief = played(Spied(), "rob Blue", *OTHERS, **DEAL).belief(3)
    # Green saw that Blue was the Wolf, and was not robbed. The Robber was Red or Yellow, and
    # robbed Blue or the other of the two. The Wolf ends with Red in one of those four cases.
    half, quarter = Fraction(1, 2), Fraction(1, 4)
    assert belief.exact and belief.odds("role 1") == {"Wolf": half, "Robber": half}
    assert belief.odds("role 0") == {"Wolf": quarter, "Robber": quarter, "Villager": half}
    assert belief.odds("role 2") == belief.odds("role 0")


def test_the_robber_knows_where_its_card_went_and_the_victim_does_not():
    t = played(Robbery(), "rob Blue", *OTHERS, **DEAL)
    assert t.belief(0).odds("role 1") == {"Robber": 1}
    assert t.belief(1).odds("role 0") == {"Wolf": Fraction(1, 3), "Villager": Fraction(2, 3)}


def test_the_odds_follow_swaps_that_are_in_the_rules():
    t = played(KnownSwap(), role_0=["Wolf"], role_2=["Robber"])  # as they lie after the swaps
    assert "Red is dealt Robber." in log(t, 0) and t.belief(0).odds("role 2") == {"Robber": 1}


@pytest.mark.parametrize("game", [SpareCard, KnownSwap])
def test_swaps_have_the_odds_of_brute_force_and_pass_the_checks(game):
    for seed in range(3):
        assert agrees_with_brute_force(at_random(game(), seed), 0, 2, SPECTATOR)
    report = explorer.check(game, games=2)
    assert report.ok and report["secrecy"].status == "passed", report


def test_an_imagined_world_plays_through_the_swap():
    view = played(Robbery(), "rob Blue", *OTHERS[1:], **DEAL).view(3)
    world = view.imagine(view.belief().sample(Random(0)))
    world.apply(world.legal()[0])
    assert all(len(world.state.table[f"role {seat}"]) == 1 for seat in range(4))


class OpenRobbery(Robbery):
    def dawn(self, s, chosen):
        for seat, other in chosen.items():
            s.table.move(f"role {seat}", f"role {other}")
            s.table.move(f"role {other}", f"role {seat}")
            self.tell(s, seat, other)
        self.day(s)

    def tell(self, s, seat, other):
        s.say("rob", "Day breaks.")


class ToldRobbery(OpenRobbery):
    def tell(self, s, seat, other):
        s.say("rob", "{seat} robs {other:seat}.", seat=seat, other=other)


def test_check_names_a_secret_move_that_shows_in_where_cards_go():
    found = explorer.check(OpenRobbery, games=1)["secrecy"]
    assert found.status == "warning"
    assert "secret move 'rob " in found.detail and "a card goes from role " in found.detail
    assert explorer.check(ToldRobbery, games=1)["secrecy"].status == "passed"


def test_check_tells_who_is_asked_from_who_wins():
    class Exposed(Robbery):
        def dusk(self, s):
            self.rob.ask(s, self.others, self.dawn, seats=self.role.holders(s, "Robber"))

    class Quiet(Robbery):
        def day(self, s):
            s.end("role", self.role.holders(s, "Wolf"))

    exposed, quiet = (explorer.check(game)["secrecy"].detail for game in (Exposed, Quiet))
    assert re.search(r"by who is asked \(\w+ to choose a rob, where it could be \w+ to", exposed)
    assert "by who wins (" in quiet and "asked" not in quiet


def test_swaps_must_be_declared():
    class Undeclared(KnownSwap):
        role = Roles()

    with pytest.raises(ValueError, match=r"role = Roles\(swaps=True\)"):
        played(Undeclared())
