"""Moves of every kind, typed at every kind of decision, in the games that read typed moves."""

from random import Random

import pytest

import explorer

TYPED = {
    "boss": ["place Detroit 1", "place chicago 0+1", "place Boston 99", "PLACE new york 0", "skip"],
    "spades": ["nil", "bid nil", "bid 14", "look", "play 10h", "play Q♠", "play A♠", "play 2♣"],
    "soul-tokens": ["play Kars 3 on Wamuu", "play relic 1 on kars", "play Kars 0 on Kars", "pass"],
    "intro-quiz": ["race", " LATE ", "out", "seal out", "choose list normal"],
}
OPTIONS = {
    "boss": {"players": 2},
    "spades": {"ranks": 5, "hands": 2, "bid_cap": True},
    "soul-tokens": {"top_card": 4},
    "intro-quiz": {"rounds": 2, "questions": 1},
}
DECISIONS = {
    "boss": {"place", "play"},
    "spades": {"look", "bid", "play"},
    "soul-tokens": {"bet", "use", "stop", "done"},
    "intro-quiz": {"seal", "choose"},
}


def decisions(name, seed):
    """A timeline at each decision of one game, in which every kind of move is as likely."""
    t, rng = explorer.load(name, **OPTIONS[name]).start(seed), Random(seed)
    while t.actor is not None:
        yield t
        kind = rng.choice(sorted({move.kind for move in t.legal()}))
        t.play(rng.choice([move for move in t.legal() if move.kind == kind]))


def check_refusals(name, seeds):
    met = set()
    for seed in seeds:
        rng, earlier = Random(seed), []
        for t in decisions(name, seed):
            view = t.view(t.actor)
            kinds = {move.kind for move in view.candidates()}
            met |= kinds
            redealt = explorer.View(view.imagine(view.belief().sample(rng)), t.actor)
            earlier.append(rng.choice(view.candidates()))
            for text in [*TYPED[name], *(move.upper() for move in rng.choices(earlier, k=3))]:
                reasons = [str(refusal) for refusal in view.why_not(text)]
                kind = text.split()[0].lower()
                if kind in ("place", "play", "bid") and kind not in kinds:
                    assert len(reasons) == 1
                    assert f"is to {view.prompt}, and can't" in reasons[0]
                assert [str(refusal) for refusal in redealt.why_not(text)] == reasons
    assert met >= DECISIONS[name]


@pytest.mark.parametrize("name", TYPED)
def test_a_move_out_of_its_phase_is_refused_as_that_and_hidden_cards_change_no_refusal(name):
    check_refusals(name, range(3))


def test_a_card_typed_before_looking_tells_nothing_of_the_hand():
    t = explorer.load("spades").start(1)
    for face in t.view(0).faces:
        assert [refusal.rule for refusal in t.why_not(f"play {face}")] == ["double-nil"]


def test_an_extra_card_on_the_wrong_character_is_refused_by_the_rule_for_cards():
    games = (t for seed in range(20) for t in decisions("soul-tokens", seed))
    t = next(t for t in games if "stop" in t.legal())
    assert "Kars 3 goes on Kars, not on Wamuu." in map(str, t.why_not("play Kars 3 on Wamuu"))
