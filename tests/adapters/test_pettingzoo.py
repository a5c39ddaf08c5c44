"""Our games as PettingZoo environments."""

import sys
from random import Random

import pytest

import explorer
from explorer import Game, Move, State, decision
from explorer.adapters import features
from tests.components.test_secrets import Night

pytest.importorskip("pettingzoo")
from pettingzoo.test import api_test, seed_test


@pytest.fixture(autouse=True)
def short_survey(monkeypatch):
    """Quicker, and it sends more moves and features to the spare places."""
    monkeypatch.setattr(features, "DECISIONS", 150)


def seen(env, agent):
    return {key: array.tolist() for key, array in env.observe(agent).items()}


@pytest.mark.filterwarnings("error::UserWarning:pettingzoo")
@pytest.mark.parametrize("name", list(explorer.catalogue()))
def test_every_game_passes_pettingzoos_own_tests(name):
    game = explorer.load(name, turn_limit=120)
    api_test(explorer.to_pettingzoo(game), num_cycles=150)
    seed_test(lambda: explorer.to_pettingzoo(game), num_cycles=15)


@pytest.mark.parametrize("name", list(explorer.catalogue()))
def test_cards_that_a_seat_never_saw_do_not_change_what_it_observes(name):
    env, rng = explorer.to_pettingzoo(explorer.load(name, turn_limit=120)), Random(0)
    env.reset(seed=1)
    for _ in range(12):
        if env.legal():
            env.step(rng.choice(list(env.legal())))
    truth = env._now
    for seat, agent in enumerate(env.possible_agents):
        env._now = truth
        view, before = env.view(agent), seen(env, agent)
        env._now, env._offer = view.imagine(view.belief().sample(rng) if view.zones else {}), None
        assert seen(env, agent) == before
        assert any(before["action_mask"]) == (seat == truth.actor)


def test_kuhn_has_one_observation_for_each_of_its_12_information_sets():
    env, found = explorer.to_pettingzoo("kuhn"), {}
    for seed in range(40):
        for line in ([], ["check"], ["bet"], ["check", "bet"]):
            env.reset(seed=seed)
            for move in line:
                env.step(env.moves.index(move))
            card = env.timeline().view(explorer.REFEREE).zones[f"hand {len(line) % 2}"][0].face
            numbers = env.last()[0]["observation"]
            assert numbers[env.features.index(f"hand {len(line) % 2} holds {card}")] == 1
            found.setdefault((card, *line), set()).add(numbers.tobytes())
    assert len(found) == len(set.union(*found.values())) == 12


class Sealed(Game):
    def setup(self):
        s = State()
        s.table.add("hand", map(explorer.Card, "ab"), seen_by=0, held=True)
        s.table.add("box", seen_by=0)
        s.ask(0, self.choose)
        s.ask(1, self.guess)
        return s

    @decision("choose")
    def choose(self, s, seat):
        """Red seals a card."""
        return [Move("seal", card, secret=True) for card in s.table["hand"]]

    @decision("guess")
    def guess(self, s, seat):
        """Blue names a number."""
        return [Move("say", n) for n in range(3)]

    def seal(self, s, seat, card):
        s.table.move("hand", "box", card)

    def say(self, s, seat, n):
        s.end("guess", [n % 2])


def test_a_secret_move_is_observed_only_by_its_maker():
    env, red, blue = explorer.to_pettingzoo(Sealed), [], []
    for move in ("seal a", "seal b"):
        env.reset(seed=0)
        env.step(move)
        red.append(seen(env, "player_0"))
        blue.append(seen(env, "player_1"))
    assert red[0] != red[1] and blue[0] == blue[1]


@pytest.mark.parametrize(("payoff", "size"), [("result", 1), ("scores", 2)])
def test_a_called_bet_pays_the_higher_card(payoff, size):
    env = explorer.to_pettingzoo("kuhn", payoff=payoff)
    env.reset(seed=5)
    zones = explorer.load("kuhn").start(5).view(explorer.REFEREE).zones
    red, blue = ("JQK".index(zones[f"hand {seat}"][0].face) for seat in (0, 1))
    env.step("bet")
    env.step("call")
    won = size if red > blue else -size
    assert env.rewards == {"player_0": won, "player_1": -won} and all(env.terminations.values())


def test_the_turn_limit_truncates():
    env = explorer.to_pettingzoo(explorer.load("tic-tac-toe", turn_limit=1))
    env.reset()
    env.step(0)
    assert env.last()[1:4] == (0, False, True)


def test_a_refused_action_says_why_and_changes_nothing():
    env = explorer.to_pettingzoo("kuhn", moves=["fold", "bet"])
    env.reset(seed=0)
    before = seen(env, "player_0")
    assert env.legal()[1] == "bet"
    with pytest.raises(explorer.IllegalMove, match="can't 'fold'"):
        env.step(0)
    for action in (-1, 10**6, None, 1.0):
        with pytest.raises(ValueError, match="no legal action"):
            env.step(action)
    assert seen(env, "player_0") == before


def test_a_move_that_the_survey_never_met_takes_a_spare_action(monkeypatch):
    monkeypatch.setattr(features, "LONGEST", 1)
    env = explorer.to_pettingzoo(explorer.load(Sealed, turn_limit=9))
    env.reset(seed=0)
    env.step("seal a")
    assert env.moves == ("seal a", "seal b")
    assert env.legal() == {2: "say 0", 3: "say 1", 4: "say 2"}
    env.step(3)
    assert env.rewards == {"player_0": -1, "player_1": 1}


def test_without_pettingzoo_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[pettingzoo\]"'):
        explorer.to_pettingzoo("kuhn")


def test_an_observation_has_what_its_seat_was_whispered_and_no_more():
    env, seer, others = explorer.to_pettingzoo(Night()), {}, {}
    for seed in range(200):
        env.reset(seed=seed)
        roles = [env.view(f"player_{seat}").faces_in(f"role {seat}")[0] for seat in range(4)]
        observation = tuple(seen(env, "player_0")["observation"])
        if roles[0] == "Seer":
            seer.setdefault(roles.index("Villager"), set()).add(observation)
        else:
            others.setdefault(roles[0], set()).add(observation)
    # The Seer learns which two of three seats are villains, and not which is which.
    assert [len(each) for each in seer.values()] == [1] * 3
    assert len(set().union(*seer.values())) == 3
    assert [len(each) for each in others.values()] == [1] * 3
