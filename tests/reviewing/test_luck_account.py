"""Each part of the luck account, against figures worked out from the rules."""

import pytest

import explorer
from explorer import Card, Game, Move, State, decision
from tests.reviewing.games import Bridge
from tests.reviewing.test_review import kuhn, played


class Showdown(Game):
    """Blue holds the one low card of four, or a high one. Red wins unless Blue shows a high one.

    Green only watches, so that no solver takes the game.
    """

    players = 3

    def setup(self):
        s = State()
        s.table.add("deck", [Card("low")] + [Card("high")] * 3)
        s.table.add("hand 1", seen_by=1)
        s.shuffle("deck")
        s.then(lambda s: s.table.deal("deck", "hand 1"))
        s.ask(0, self.opening_move)
        s.ask(1, self.reply)
        return s

    @decision("call")
    def opening_move(self, s, seat):
        """Either way of asking is as good."""
        return [Move("call", "softly"), Move("call", "loudly")]

    def call(self, s, seat, how):
        pass

    @decision("reply")
    def reply(self, s, seat):
        """Show the card, or give up in one of two ways."""
        return [Move("show"), Move("fold"), Move("resign")]

    def show(self, s, seat):
        s.end("reply", [int(s.table.reveal("hand 1").card.face == "high")])

    def fold(self, s, seat):
        s.end("reply", [0])

    resign = fold

    def bots(self):
        def plain(view, rng):
            if not view.seat:
                return "call softly"
            return "show" if view.faces_in("hand 1") == ["high"] else "fold"

        return {"plain": plain}


def account(t, **options):
    luck = explorer.review(t, 0, effort=0.05, jobs=1, **options).luck
    parts = luck.start.value + luck.draws.value + luck.play.value + luck.others
    assert parts == pytest.approx(luck.result)
    return luck


def showdown(card, reply):
    return account(played(Showdown, f"call softly, {reply}", deal={"hand 1": [card]}))


def test_a_mistake_that_the_bots_make_too_is_not_the_others_play():
    t = played(Bridge, "cross ford, 1, cross ford, 6, cross ford, 6", chance="manual")
    luck = account(t, bots=lambda view, rng: "cross ford")
    assert luck.mistakes.value > 0.3 and luck.verdict == "Red made mistakes and drew badly."
    assert luck.play.value == luck.others == 0


def test_moves_unlike_the_bots_are_put_down_to_their_movers():
    luck = account(played(Bridge, "cross ford, 6, cross ford, 6, cross bridge, 6", chance="manual"))
    # Red's share if it is over, with each rival over 5 times in 6, or else with Blue 1 time in 6.
    usual, blue_fords = 1 / 36 + 10 / 36 / 2 + 25 / 36 / 3, 5 / 36 + 26 / 36 / 2 + 5 / 36 / 3
    assert -4 / 6 * (usual - 1 / 36 / 3) in luck.play and luck.play.high < 0
    assert blue_fords - usual in luck.others_estimate and luck.others_estimate.low > 0


@pytest.mark.parametrize(
    ("card", "reply", "draws", "word"),
    [("low", "fold", 3 / 4, "well"), ("high", "show", -1 / 4, "badly")],
)
def test_a_rivals_card_is_luck(card, reply, draws, word):
    luck = showdown(card, reply)
    assert draws in luck.draws and luck.others == 0
    assert luck.verdict == f"Red played well and drew {word}."


def test_a_card_that_is_never_shown_does_not_reach_the_account():
    assert showdown("high", "fold") == showdown("low", "fold")


def test_a_reply_that_no_card_explains_is_not_called_luck():
    luck = showdown("high", "resign")
    assert 3 / 4 in luck.others_estimate and "not clearly good or bad" in luck.verdict
    assert "The others' play, mixed with luck" in dict(luck.rows())


def test_a_blunder_in_a_solved_game_with_hidden_cards_is_not_called_luck():
    # Kuhn is worth -1/18 to Red. A king's bet wins 1, and 1 more if a queen calls, 1 time in 3.
    blunder, usual = (account(kuhn("K", blue, "bet, call")) for blue in "JQ")
    assert (blunder.draws.value, blunder.others) == pytest.approx((7 / 6 + 1 / 18, 5 / 6))
    assert (usual.draws.value, usual.others) == pytest.approx((2 + 1 / 18, 0))
