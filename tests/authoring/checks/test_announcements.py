"""Rules that tell something about a hand without showing it."""

from fractions import Fraction

import explorer
from explorer import EVERYONE, Card, Game, Move, Must, State, decision, forbids, obliges

PACK = [Card(face) for face in "ABCD"]
A, B = PACK[:2]


class TwoCards(Game):
    """Red holds two of four cards, and names one of them."""

    sees = 0

    def setup(self):
        s = State()
        s.table.add("deck", PACK)
        s.table.add("hand 0", seen_by=self.sees, held=True)
        s.table.add("pile", seen_by=EVERYONE)
        s.shuffle("deck")
        s.then(self.deal)
        return s

    def deal(self, s):
        s.table.deal("deck", "hand 0", 2)
        s.ask(0, self.turn)

    @decision("name a card")
    def turn(self, s, seat):
        """Name a card that you hold."""
        return [Move("name", card) for card in s.table["hand 0"]]

    def name(self, s, seat, card):
        s.table.move("hand 0", "pile", card)
        s.end("turn")


def test_an_obligation_that_reads_the_hand_is_a_leak():
    class Countess(TwoCards):
        @obliges("name")
        def b_first(self, s, seat):
            """With A you must name B."""
            return Must("hand 0", [B], "You hold A.") if A in s.table["hand 0"] else None

    secrecy = explorer.check(Countess)["secrecy"]
    assert secrecy.status == "failed"
    assert "whether b-first binds" in secrecy.detail
    assert "def b_first" in secrecy.detail


def test_a_refusal_may_read_the_hand_if_a_claim_tells_what_follows():
    class Countess(TwoCards):
        presets = {"tiny": {}}

        @forbids("name")
        def b_first(self, s, seat, card):
            """With B you may not name A."""
            return "You hold B." if card is A and B in s.table["hand 0"] else None

        def name(self, s, seat, card):
            if card is A:
                s.table.claim("hand 0", [B])
            super().name(s, seat, card)

    assert explorer.check(Countess, games=12).ok


def test_an_obligation_takes_its_cards_as_a_list():
    class Following(TwoCards):
        @obliges("name")
        def b_first(self, s, seat):
            """Name B if you can."""
            return Must("hand 0", [B], "You hold B.")

    assert Following().start(0, deal={"hand 0": ["A", "B"]}).legal() == ["name B"]


def test_odds_that_miss_what_a_move_shows_are_a_warning_without_a_tiny_preset():
    class Asking(TwoCards):
        def name(self, s, seat, card):
            s.end("turn")

    beliefs = explorer.check(Asking)["beliefs"]
    assert beliefs.status == "warning"
    assert "show=EVERYONE" in beliefs.detail
    assert explorer.check(TwoCards)["beliefs"].status == "skipped"


def test_a_card_that_is_shown_and_kept_is_known_to_be_held():
    class Showing(TwoCards):
        presets = {"tiny": {}}

        def name(self, s, seat, card):
            s.table.move("hand 0", "hand 0", card, show=EVERYONE)
            s.end("turn")

    timeline = Showing().start(0, deal={"hand 0": ["A", "B"]})
    timeline.play("name A")
    assert timeline.belief(1).odds("hand 0") == {"A": 1, **dict.fromkeys("BCD", Fraction(1, 3))}
    assert explorer.check(Showing).ok


def test_a_player_who_never_sees_the_hand_is_a_warning():
    class Blind(TwoCards):
        sees = ()

        def turn(self, s, seat):
            return [Move("stop")]

        def stop(self, s, seat):
            s.end("turn")

    secrecy = explorer.check(Blind)["secrecy"]
    assert (secrecy.status, "seen_by=seat" in secrecy.detail) == ("warning", True)
