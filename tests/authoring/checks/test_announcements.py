"""Rules that tell something about a hand without showing it."""

import subprocess
import sys
from fractions import Fraction

import pytest

import explorer
from explorer import EVERYONE, Card, Game, Move, Must, State, decision, forbids, obliges, option
from explorer.cli.authoring import starter

PACK = [Card(face) for face in "ABCD"]
A, B = PACK[:2]


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    """The replay in another process is tested with the planted faults."""
    monkeypatch.setattr("explorer.authoring.checks.play._replays_elsewhere", lambda *_: None)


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


def test_a_card_that_is_only_named_is_known_to_be_held():
    class Asking(TwoCards):
        presets = {"tiny": {}}

        def name(self, s, seat, card):
            s.end("turn")

    timeline = Asking().start(0, deal={"hand 0": ["A", "B"]})
    timeline.play("name A")
    assert timeline.belief(1).odds("hand 0") == {"A": 1, **dict.fromkeys("BCD", Fraction(1, 3))}
    assert {result.status for result in explorer.check(Asking).results} == {"passed"}


def test_a_tiny_preset_does_not_silence_a_warning_about_the_full_game():
    class Asking(TwoCards, odds="told"):
        shows = option(False, "Whether the card that is named is shown.")
        presets = {"tiny": {"shows": True}}

        def name(self, s, seat, card):
            if self.shows:
                s.table.move("hand 0", "pile", card)
            s.end("turn")

    beliefs = explorer.check(Asking)["beliefs"]
    assert (beliefs.status, 'odds="told"' in beliefs.detail) == ("warning", True)


class Announcing(TwoCards):
    """Something is said of the hand in the very step that deals it."""

    presets = {"tiny": {}}

    def deal(self, s):
        super().deal(s)
        self.announce(s, sorted(card.face for card in s.table["hand 0"]))


@pytest.mark.parametrize(
    "announce",
    [
        lambda s, faces: s.say("turn", "The lowest card is {face}.", face=faces[0]),
        lambda s, faces: s.say("turn", "{n} of A and B.", n=sum(f in "AB" for f in faces)),
        lambda s, faces: setattr(s, "holds_a", "A" in faces),
        lambda s, faces: setattr(s, "scores", [int("A" in faces), 0]),
    ],
)
def test_an_announcement_is_no_leak_and_the_odds_count_it(announce):
    report = explorer.check(type("Mine", (Announcing,), {"announce": staticmethod(announce)}))
    assert {result.status for result in report.results} == {"passed"}, report
    assert "the odds count it" in report["secrecy"].detail


def test_a_hand_that_is_read_out_as_it_is_dealt_is_a_leak():
    class Careless(Announcing):
        def announce(self, s, faces):
            s.say("turn", f"Red gets {' and '.join(faces)}.")

    assert explorer.check(Careless)["secrecy"].status == "failed"


@pytest.mark.parametrize(("early", "status"), [(True, "failed"), (False, "passed")])
def test_a_secret_number_may_be_told_once_everyone_has_chosen(early, status):
    class Bids(TwoCards):
        def deal(self, s):
            s.ask(0, self.turn)

        @decision("bid")
        def turn(self, s, seat, *bids):
            """Each player bids in secret."""
            return [Move("bid", n, secret=True) for n in range(3, 8)]

        def bid(self, s, seat, n):
            if seat == 0:
                s.say("turn", f"Red bids {n}." if early else "Red bids.")
                s.ask(1, self.turn)
                s.then(self.tell, n)

        def tell(self, s, n):
            s.say("turn", "Red bid {n}.", n=n)
            s.ask(0, self.last)

        @decision("stop", rule="turn")
        def last(self, s, seat):
            return [Move("stop")]

        def stop(self, s, seat):
            s.end("turn")

    assert explorer.check(Bids)["secrecy"].status == status


def test_a_file_that_checks_its_game_as_it_is_imported_starts_no_chain_of_processes(tmp_path):
    text = starter("mine", None) + (
        "\nimport explorer\n"
        "with open('imports', 'a') as file:\n"
        "    file.write('.')\n"
        "if len(open('imports').read()) < 5:\n"
        "    explorer.check(Mine, games=1)\n"
    )
    (tmp_path / "mine.py").write_text(text)
    subprocess.run([sys.executable, "-c", "import mine"], cwd=tmp_path, check=True)
    assert (tmp_path / "imports").read_text() == ".."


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
