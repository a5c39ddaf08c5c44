"""Hands that are announced in words, and never turned up, in a pack too large to list."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from explorer import Card, Game, Move, State, decision
from explorer.engine.belief.evidence import chains, listing
from explorer.engine.belief.evidence.summary import Summary

FACES = [f"{rank}{suit}" for rank in range(1, 14) for suit in "SHDC"]


def rank(card):
    return int(str(card)[:-1])


def showdown(words, faces=FACES, held=True, seats=3):
    class Showdown(Game):
        players = seats

        def setup(self):
            s = State()
            s.table.add("deck", map(Card, faces))
            for seat in range(seats):
                s.table.add(f"hand {seat}", seen_by=seat, held=held)
            s.shuffle("deck")
            s.then(self.deal)
            return s

        def deal(self, s):
            for seat in range(seats):
                s.table.deal("deck", f"hand {seat}", 3)
            for _ in range(3):
                s.ask(0, self.turn)

        @decision("go on")
        def turn(self, s, seat):
            """Call, wait, or turn up a card."""
            return [Move("call"), Move("wait"), Move("turn up")]

        def turn_up(self, s, seat):
            s.table.reveal("deck", at=0)

        def wait(self, s, seat):
            pass

        def call(self, s, seat):
            for sentence in words([s.table[f"hand {each}"] for each in range(seats)]):
                s.say("turn", "{x}", x=sentence)

    t = Showdown().start(1)
    t.play("call")
    return t


@pytest.fixture(autouse=True)
def never_listed(monkeypatch):
    monkeypatch.setattr(listing, "MAX_ROWS", 1)


@pytest.mark.parametrize("held", [True, False])
@pytest.mark.parametrize(
    "words",
    [lambda hands: hands, lambda hands: [" against ".join(map(str, [*hands[2], *hands[1]]))]],
)
@pytest.mark.parametrize("faces", [FACES, FACES[:20] * 2])
def test_announced_hands_are_known(words, faces, held):
    t = showdown(words, faces, held)
    belief, shown = t.belief(0), Counter()
    for seat in range(3):
        own = t.view(seat).faces_in(f"hand {seat}")
        assert belief.odds(f"hand {seat}") == dict.fromkeys(own, 1)
        shown.update(own)
    left, top = Counter(faces) - shown, belief.odds("deck", 0)
    assert top.keys() == left.keys()
    assert max(abs(top[f] - left[f] / left.total()) for f in left) < belief.error("deck", 0) < 0.06


def test_a_sum_that_is_told_holds_in_every_world():
    t = showdown(lambda hands: [sum(map(rank, hands[1]))], seats=2)
    own, total = t.view(0).faces_in("hand 0"), sum(map(rank, t.view(1).faces_in("hand 1")))
    unseen = [face for face in FACES if face not in own]
    fitting = [hand for hand in combinations(unseen, 3) if sum(map(rank, hand)) == total]
    counts, belief = Counter(face for hand in fitting for face in hand), t.belief(0)
    odds, error = belief.odds("hand 1"), belief.error("hand 1")
    assert sum(rank(face) * chance for face, chance in odds.items()) == pytest.approx(total)
    assert max(abs(odds.get(f, 0) - counts[f] / len(fitting)) for f in unseen) < error < 0.15


def test_a_search_that_finds_no_world_is_short_and_is_made_once(monkeypatch):
    runs, run = [], Summary.run
    monkeypatch.setattr(chains, "REPAIR_RUNS", 500)
    monkeypatch.setattr(Summary, "run", lambda *args: runs.append(1) or run(*args))
    t = showdown(lambda hands: [Random(str([*hands[1], *hands[2]])).random()])
    assert t.belief(0).error("deck") == 1
    first = len(runs)
    t.play("wait")
    assert t.belief(0).error("deck") == 1
    assert len(runs) == first < 3_000


def test_sampled_odds_are_sure_that_a_card_in_sight_is_not_in_a_hand():
    t = showdown(lambda hands: [sum(map(rank, hands[1]))], seats=2)
    t.play("turn up")
    (face,) = t.view(0).faces_in("deck")
    last = t.belief(0).explain("hand 1", face=face)[-1]
    assert last.error and " to 0%." in last.text
