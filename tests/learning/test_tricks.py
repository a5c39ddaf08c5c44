"""The learner finds a model of a hand of tricks, practises in it, and plays by that."""

import json
from functools import cache
from random import Random

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import explorer
from explorer import EVERYONE, Card, Game, Move, State, decision, option
from explorer.analysis.simulation.playing import Lineup
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.tricks.player import BID_SHARPNESS
from explorer.learning.crew import Crew
from explorer.learning.layers import Batch
from explorer.learning.learner import Learner
from explorer.learning.survey import Survey
from explorer.learning.trials import Arena
from explorer.learning.tricks.choices import bid_choices, card_choices, classes_held
from explorer.learning.tricks.hands import Hands
from explorer.learning.tricks.modelling import modelled
from explorer.learning.tricks.payoffs import results
from explorer.learning.tricks.practice import Practice
from explorer.learning.tricks.sampling import Sampling
from tests.learning.test_card_play import Whist

SUITS = ("cups", "coins", "swords")


class Tavern(Game):
    """Two hands of tricks. The trump is turned up, and play goes to the right."""

    players = 4
    scoring = option("bids", "What scores: exact bids, cards, or cards for a team.")
    ranks = option("1 2 3 4 5 6", "From the weakest.")
    growing = option(False, "Whether the first hand is a card smaller.")
    drawing = option(False, "Whether each player draws after the first trick.")

    @property
    def sides(self):
        return [(0, 2), (1, 3)] if self.scoring == "team" else super().sides

    def setup(self):
        s = State(scores=[0] * 4, bids=[0] * 4, taken=[0] * 4, hand=0, trump=None, active=None)
        s.table.add("deck", [Card(f"{n} {u}") for u in SUITS for n in sorted(self.ranks.split())])
        for zone in ("trick", "gone"):
            s.table.add(zone, seen_by=EVERYONE)
        for seat in range(4):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.then(self.begin)
        return s

    def begin(self, s):
        s.shuffle("deck", "gone")
        s.then(self.deal)

    def deal(self, s):
        s.hand, s.taken = s.hand + 1, [0] * 4
        for seat in range(4):
            s.table.deal("deck", f"hand {seat}", 4 - self.drawing - (self.growing and s.hand == 1))
        s.table.deal("deck", "gone")
        s.trump = s.table["gone"][0].face.split()[1]
        for seat in (0, 3, 2, 1) * (self.scoring == "bids"):
            s.ask(seat, self.bidding)
        s.then(self.lead, 0)

    @decision("bid")
    def bidding(self, s, seat):
        """Bid some tricks."""
        return [Move("bid", n) for n in range(len(s.table[f"hand {seat}"]) + 1)]

    def bid(self, s, seat, tricks):
        s.bids[seat] = tricks

    def lead(self, s, leader):
        s.active = s.trump  # which still names the last hand's trump while they bid
        for n in range(4):
            s.ask((leader - n) % 4, self.turn)
        s.then(self.settle, leader)

    @decision("play")
    def turn(self, s, seat):
        """Follow suit if you can."""
        hand, led = s.table[f"hand {seat}"], [c.face.split()[1] for c in s.table["trick"]][:1]
        return [Move("play", c) for c in [c for c in hand if c.face.split()[1:] == led] or hand]

    def play(self, s, seat, card):
        s.table.move(f"hand {seat}", "trick", card)

    def settle(self, s, leader):
        cards = [card.face.split() for card in s.table["trick"]]
        powers = [(u == s.trump, u == cards[0][1], self.ranks.split().index(r)) for r, u in cards]
        s.taken[winner := (leader - powers.index(max(powers))) % 4] += 1
        for seat in next(side for side in self.sides if winner in side) * (self.scoring != "bids"):
            s.scores[seat] += sum((u == "coins") - 5 * (r + u == "4cups") for r, u in cards)
        s.table.move_all("trick", "gone")
        for seat in range(4 * (self.drawing and sum(s.taken) == 1)):
            s.table.deal("deck", f"hand {seat}")
        if s.table["hand 0"]:
            return s.then(self.lead, winner)
        for seat in range(4 * (self.scoring == "bids")):
            s.scores[seat] += (10 + 2 * s.bids[seat]) * (s.bids[seat] == s.taken[seat])
        if s.hand < 2:
            return s.then(self.begin)
        return s.end("turn", [seat for seat in range(4) if s.scores[seat] == max(s.scores)])


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    monkeypatch.setattr("explorer.learning.tricks.practice.PLAYS", 3_200)
    with threadpool_limits(1):
        yield


@cache
def found_in(kind=Tavern, **options):
    survey = Survey(game := kind(**options))
    for seed in range(30):
        survey.play(seed)
    layout = survey.layout()
    policy = Policy(layout, Network.blank(layout.question_count))
    lineup = Lineup(game, (policy,) * game.players, ("learned",) * game.players)
    return policy, modelled(game, layout, Crew().run([lineup], 0, 60, Sampling(500)))


@cache
def practised(rounds, **options):
    policy, found = found_in(**options)
    practice = Practice(found, 0)
    for number in range(rounds):
        practice.round(number / rounds)
    return Policy(policy.layout, policy.network, 0.2, practice.player)


def test_it_finds_who_plays_when_and_with_whom():
    model = found_in(scoring="team")[1].model
    assert (model.way, model.partners, model.size, model.must_follow) == (-1, (0, 2), 4, True)
    assert model.bidding is None and len(model.cards) == 18


def test_it_finds_that_suit_need_not_be_followed():
    assert not found_in(Whist, trumps="swords")[1].model.must_follow


def test_it_takes_the_trump_from_where_it_stands_while_they_bid():
    policy, found = found_in()
    assert policy.layout.contest.trump == "field trump" and found.model.bidding.informed


def test_it_finds_an_order_of_ranks_that_the_numbers_do_not_show():
    cards = found_in(ranks="2 3 5 6 4 1")[1].model.cards
    assert [card.face[0] for card in cards if card.suit == "cups"] == [*"235641"]


@pytest.mark.parametrize("scoring", ["cards", "team"])
def test_it_finds_what_each_card_is_worth(scoring):
    worths = {card.face: card.worth for card in found_in(scoring=scoring)[1].model.cards}
    rules = {face: face.endswith("coins") - 5 * (face == "4 cups") for face in worths}
    assert {face: w / worths["1 coins"] for face, w in worths.items()} == pytest.approx(
        rules, abs=0.01
    )


def test_it_finds_what_a_bid_scores():
    model, payoffs, _ = found_in()[1]
    bids, taken = np.array([[0], [1], [2], [2]]), np.array([[0], [1], [2], [1]])
    scored = payoffs @ results(model, 4, bids, taken, 0 * taken)[:, :, 0]
    assert 10 * scored / scored[0] == pytest.approx([10, 12, 14, 0], abs=0.05)


def test_a_game_in_which_they_draw_between_tricks_has_no_model():
    assert found_in(drawing=True, ranks="1 2 3 4 5 6 7")[1] is None


def scores_of(network, batch: Batch):
    return network.layers(batch.positions, batch.rows, batch.owner)[-1]


@pytest.mark.parametrize("options", [{}, {"growing": True}, {"scoring": "team"}])
@pytest.mark.parametrize("seed", range(3))
def test_a_real_hand_goes_and_reads_as_it_does_in_the_model(options, seed):
    policy, t, rng = practised(1, **options), Tavern(**options).start(seed), Random(seed)
    player, model, seats = policy.tricks, policy.tricks.model, (0, 3, 2, 1)

    def outlook(row):
        return (classes_held(hands) @ player.forecast)[row, :, None]

    while t.actor is not None:
        faces = [t.view(seat).faces_in(f"hand {seat}") for seat in seats]
        held = np.array([[sum(1 << model.copies[f][0] for f in own)] for own in faces], np.uint64)
        hands = Hands(model, held, np.array([model.trump_number(t.view(0).state.trump)]))
        hands.bids -= bool(model.bidding)
        for row in range(4 * bool(model.bidding)):
            batch, _ = bid_choices(hands, hands.from_row(row, hands.bids), outlook(row))
            real = policy.priorities(t.view(t.actor), t.legal())
            assert real == pytest.approx(BID_SHARPNESS * scores_of(player.bids, batch), abs=1e-4)
            t.play(move := rng.choice(t.legal()))
            hands.bids[row] = move.parts[0]
        while hands.left:
            for row, own in enumerate([*map(outlook, range(4))]):
                batch, cards = card_choices(hands, own)
                assert t.actor == seats[hands.seats[row, 0]]
                legal = sorted(t.legal(), key=lambda move: model.copies[move.card.face])
                assert [move.card.face for move in legal] == [model.cards[n].face for n in cards]
                real = policy.priorities(t.view(t.actor), legal)
                assert real == pytest.approx(scores_of(player.cards, batch), abs=1e-4)
                t.play(legal[place := rng.randrange(len(legal))])
                hands.play(cards[place : place + 1])
            hands.take_trick()


def test_cards_that_it_cannot_see_do_not_change_its_choice():
    own = {"hand 0": ["1 cups", "6 cups", "3 coins", "5 swords"], "gone": ["2 cups"]}
    views = [Tavern(scoring="cards").start(seed, deal=own).view(0) for seed in range(4)]
    assert len({str(practised(1, scoring="cards").odds(view)) for view in views}) == 1


def test_a_little_practice_beats_random_play():
    arena, rival = Arena(Tavern(), Crew(), 500), lambda view, rng: view.random_move(rng)
    assert arena.trial(practised(40), rival, "random", 100, 0, alone=True).result.low > 0.4


def test_under_rules_with_other_cards_the_network_chooses():
    policy, t = practised(1), Tavern(ranks="1 2 3 4 5 6 7").start(0, deal={"hand 0": ["7 cups"]})
    assert policy.tricks.priorities(t.view(0), t.legal(), policy.layout) is None
    assert policy(t.view(0), Random(0)) in t.legal()


@pytest.fixture
def learned(monkeypatch, unsolved):
    monkeypatch.setattr("explorer.learning.tricks.stage.ROUND_WORK", 20_000)
    monkeypatch.setattr("explorer.learning.tricks.stage.LOT", 40)
    return lambda jobs=1: Learner(Tavern(), 60, trials=False).run(jobs)


def test_learning_hands_the_game_to_a_player_of_tricks_on_any_workers(learned):
    one, two = learned(), learned(2)
    assert "hands in a model of its tricks" in repr(one)
    assert all(map(np.array_equal, one.player.tricks.cards, two.player.tricks.cards))


def test_a_saved_player_of_tricks_plays_the_same_and_a_damaged_one_is_refused(learned, tmp_path):
    bot, path, t = learned(), tmp_path / "bot.json", Tavern().start(0)
    bot.save(path)
    again = explorer.read_bot(path, Tavern)
    while t.actor is not None:
        assert again.odds(view := t.view(t.actor)) == bot.odds(view)
        t.play(t.legal()[-1])
    data = json.loads(path.read_text())
    model = data["tricks"]["model"]
    for change, cause in [
        ({"forecast": "AAAAAA=="}, "weights for tricks do not fit"),
        ({"model": model | {"zones": ["hand"]}}, "do not fit the game"),
        ({"model": model | {"partners": [9]}}, "partner can't be 9"),
        ({"cards": data["tricks"]["cards"][1:]}, "damaged"),
    ]:
        path.write_text(json.dumps(data | {"tricks": data["tricks"] | change}))
        with pytest.raises(ValueError, match=cause):
            explorer.read_bot(path, Tavern)
