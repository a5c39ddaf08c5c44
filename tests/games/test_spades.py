"""The rules of Spades, one by one."""

import pytest

import explorer
from explorer import REFEREE, SPECTATOR, IllegalMove
from explorer.games.spades.rules import Spades

RANKS = "23456789TJQKA"


def deal(*hands):
    return {f"hand {seat}": hand.split() for seat, hand in enumerate(hands)}


def play(timeline, moves):
    """Play moves separated by commas. A bare number is a bid, and a bare face a card."""
    for move in moves.split(", "):
        kind = "bid " if move.isdigit() else "play " if len(move) == 2 else ""
        timeline.play(kind + move)
    return timeline


def refusing(timeline, move):
    return [refusal.rule for refusal in timeline.why_not(move)]


def faces(view, zone):
    return [card.face for card in view.zones[zone]]


def three_tricks(**options):
    """A short hand at its first lead."""
    hands = deal("AH QC QS", "KH QH KS", "AC KC QD", "AD KD AS")
    return play(Spades(ranks=3, double_nil=False, **options).start(1, deal=hands), "1, 1, 1, 1")


def scored(bids, tricks, points=(0, 0), bags=(0, 0), **options):
    """A match once a hand with these bids ("D" is double nil) and tricks has been scored."""

    class Scored(Spades):
        def begin_hand(self, s):
            if s.hand:
                return super().begin_hand(s)
            s.hand, s.leaders, s.points, s.bags = 1, [0], list(points), list(bags)
            s.bids, s.blind = [0 if b == "D" else b for b in bids], [b == "D" for b in bids]
            s.tricks = list(tricks)
            return s.then(self.score_hand)

    assert sum(tricks) == 13
    return Scored(**options).start(1)


def test_deal_gives_out_the_whole_pack():
    view = Spades().start(3).view(REFEREE)
    hands = [faces(view, f"hand {seat}") for seat in range(4)]
    assert [len(hand) for hand in hands] == [13] * 4
    assert {face for hand in hands for face in hand} == {r + s for r in RANKS for s in "CDHS"}
    assert list(view.game.sides) == [(0, 2), (1, 3)]


def test_deal_passes_the_first_bid_and_lead_on():
    timeline, firsts = Spades(ranks=2, hands=5).start(1), {}
    while timeline.actor is not None:
        move = timeline.legal()[0]
        firsts.setdefault((timeline.view(0).state.hand, move.kind), timeline.actor)
        timeline.play(move)
    for kind in ("look", "bid", "play"):
        assert [firsts[hand, kind] for hand in range(1, 6)] == [0, 1, 2, 3, 0]


def test_double_nil_is_bid_before_looking_in_every_hand():
    timeline = Spades(ranks=2, hands=2).start(1)
    for first in (0, 1):
        hand = f"hand {first}"
        assert (timeline.actor, set(timeline.legal())) == (first, {"look", "double nil"})
        assert faces(timeline.view(first), hand) == [None, None]
        assert set(map(str, timeline.belief(first).odds(hand).values())) == {"1/4"}
        assert refusing(timeline, "bid 1") == ["double-nil"]
        timeline.play("double nil")
        assert faces(timeline.view(first), hand) == faces(timeline.view(REFEREE), hand)
        assert faces(timeline.view(first + 2), hand) == [None, None]
        play(timeline, "look, look, look")
        assert timeline.actor == first + 1  # the double nil bidder is not asked again
        assert refusing(timeline, "double nil") == ["bid"]
        play(timeline, "1, 1, 1")
        assert timeline.actor == first
        for _ in range(8):
            timeline.play(timeline.legal()[0])


def test_double_nil_switched_off():
    timeline = Spades(double_nil=False).start(1)
    assert all(faces(timeline.view(0), "hand 0"))
    assert refusing(timeline, "double nil") == ["bid"]


def test_bid_is_0_to_13():
    timeline = play(Spades(double_nil=False).start(1), "13, 13")
    assert timeline.legal() == [f"bid {n}" for n in range(14)]
    assert refusing(timeline, "bid 14") == refusing(timeline, "bid -1") == ["bid"]


def test_bid_cap():
    timeline = play(Spades(double_nil=False, bid_cap=True).start(1), "9, 13")
    assert timeline.legal() == [f"bid {n}" for n in range(5)]
    assert refusing(timeline, "bid 5") == ["bid"]
    assert "14" in str(timeline.why_not("bid 5")[0])


def test_follow_suit():
    timeline = play(three_tricks(), "AH")
    assert set(timeline.legal()) == {"play KH", "play QH"}
    with pytest.raises(IllegalMove, match=r"follow-suit.*QH, KH"):
        timeline.play("play KS")
    timeline.play("play QH")
    assert set(timeline.legal()) == {"play AC", "play KC", "play QD"}


def test_break_spades():
    timeline = three_tricks()
    assert refusing(timeline, "play QS") == ["break-spades"]
    play(timeline, "QC, KS, KC, KD")
    assert timeline.view(0).state.spades_open
    play(timeline, "KH, QD, AD, AH")
    assert timeline.legal() == ["play QS"]


@pytest.mark.parametrize(
    ("lead_spades", "at_first", "after_a_ruff"),
    [("once broken", False, True), ("always", True, True), ("never", False, False)],
)
def test_break_spades_option(lead_spades, at_first, after_a_ruff):
    hands = deal("AH QC QS", "KS AS KD", "AC KC QH", "AD QD KH")
    game = Spades(ranks=3, double_nil=False, lead_spades=lead_spades)
    timeline = play(game.start(1, deal=hands), "1, 1, 1, 1")
    assert ("play QS" in timeline.legal()) == at_first
    assert ("play AS" in play(timeline, "AH, KS, QH, KH").legal()) == after_a_ruff


def test_break_spades_with_nothing_else_tells_everyone():
    game = Spades(double_nil=False)
    timeline = play(game.start(1, deal={"hand 0": [r + "S" for r in RANKS]}), "13, 1, 1, 1, 2S")
    assert timeline.belief(SPECTATOR).odds("hand 0") == {r + "S": 1 for r in RANKS[1:]}


@pytest.mark.parametrize(
    ("cards", "winner"),
    [("AH, KH, AC, AD", 0), ("QC, KH, KC, AD", 2), ("QC, KS, AC, AD", 1), ("QC, KS, AC, AS", 3)],
)
def test_trick(cards, winner):
    timeline = play(three_tricks(), cards)
    assert timeline.actor == winner
    assert timeline.view(0).state.tricks == [seat == winner for seat in range(4)]


def test_trick_goes_to_the_first_of_two_equal_cards():
    hands = deal("AC AD", "AH AS", "AC AD", "AH AS")
    timeline = Spades("tiny", double_nil=False).start(1, deal=hands)
    assert play(timeline, "1, 1, 1, 1, AC, AS, AC, AS").actor == 1


@pytest.mark.parametrize(
    ("tricks", "scores"),
    [((1, 4, 4, 4), [50, 62]), ((4, 5, 0, 4), [-50, 63]), ((4, 3, 4, 2), [53, -60])],
)
def test_contract(tricks, scores):
    assert scored((3, 3, 2, 3), tricks).scores == scores * 2


@pytest.mark.parametrize(
    ("preset", "bid", "value"),
    [(None, 0, 50), (None, "D", 100), ("standard", 0, 100), ("standard", "D", 200)],
)
def test_nil(preset, bid, value):
    assert scored((bid, 4, 4, 4), (0, 5, 4, 4), preset=preset).scores[0] == 40 + value
    assert scored((bid, 4, 4, 4), (1, 4, 4, 4), preset=preset).scores[0] == 41 - value


def test_nil_by_both_partners_is_scored_apart():
    assert scored((0, 5, "D", 5), (2, 6, 0, 5)).scores[0] == -50 + 2 + 100


def test_failed_nil_does_not_help_the_partner():
    timeline = scored((0, 4, 4, 4), (2, 4, 3, 4))
    assert timeline.scores[0] == -40 - 50 + 2
    assert timeline.view(0).state.bags == [2, 0]


def test_failed_nil_helps_by_option():
    timeline = scored((0, 4, 4, 4), (2, 4, 3, 4), nil_helps=True)
    assert timeline.scores[0] == 40 + 1 - 50
    assert timeline.view(0).state.bags == [1, 0]


@pytest.mark.parametrize(("taken", "score", "bags"), [(7, 389, 9), (8, 290, 0), (9, 291, 1)])
def test_bags(taken, score, bags):
    timeline = scored((3, 2, 2, 2), (taken, 13 - taken, 0, 0), points=(337, 0), bags=(7, 0))
    assert (timeline.scores[0], timeline.view(0).state.bags[0]) == (score, bags)


def test_bags_can_cost_twice_in_a_hand():
    timeline = scored((1, 1, 1, 1), (6, 2, 5, 0), bag_limit=4, bag_penalty=30)
    assert (timeline.scores[0], timeline.view(0).state.bags[0]) == (29 - 60, 1)


@pytest.mark.parametrize(
    ("before", "winners"),
    [
        ((430, 0), {0, 2}),
        ((429, 0), None),
        ((0, -130), {0, 2}),
        ((0, -129), None),
        ((430, 571), {1, 3}),
        ((430, 570), None),
        ((-280, -130), {1, 3}),
        ((-270, -130), None),
    ],
)
def test_end(before, winners):
    outcome = scored((4, 4, 3, 3), (4, 3, 3, 3), points=before).outcome  # +70 and -70
    assert (outcome and outcome.winners) == winners


@pytest.mark.parametrize(
    ("hands", "before", "winners"),
    [(1, (0, 0), {0, 2}), (1, (0, 140), {0, 1, 2, 3}), (2, (600, 0), None)],
)
def test_end_after_a_fixed_number_of_hands(hands, before, winners):
    outcome = scored((4, 4, 3, 3), (4, 3, 3, 3), points=before, hands=hands).outcome
    assert (outcome and outcome.winners) == winners


@pytest.mark.parametrize("typed", ["play TH", "play th", "play 10H", "Play 10♥", "ｐｌａｙ　ＴＨ"])
def test_a_card_may_be_typed_in_several_ways(typed):
    timeline = Spades(double_nil=False).start(1, deal={"hand 0": ["TH"]})
    play(timeline, "bid nil, 1, 1, 1").play(typed)
    assert timeline.history == ["bid 0", "bid 1", "bid 1", "bid 1", "play TH"]


def test_a_card_not_held_is_refused_alike_wherever_it_is():
    timeline = play(three_tricks(), "AH")
    assert [refusing(timeline, f"play {face}") for face in ("AS", "AH", "ZZ")] == [["trick"]] * 3


@pytest.mark.parametrize("options", [{"players": 3}, {"packs": 2}, {"lead_spades": "soon"}])
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        explorer.load("spades", **options)
