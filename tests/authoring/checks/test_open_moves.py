"""A move that names a card as it goes face down needs secret=True."""

import pytest

import explorer
from explorer import EVERYONE, Card, Game, Move, State, decision
from explorer.authoring.checks.faults import Fault
from explorer.authoring.checks.open_moves import no_open_secrets, no_shown_secrets
from explorer.authoring.checks.playouts import playout
from explorer.examples.sealed_bids import SealedBids

PACK = [Card(f"toad {n}") for n in range(7)]


class Giving(Game):
    """Each of three holds two cards. Red gives Blue one."""

    players = 3

    def setup(self):
        s = State()
        s.table.add("deck", PACK)
        s.table.add("market", [Card("newt"), Card("frog")], seen_by=EVERYONE)
        for seat in range(self.players):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        s.then(self.deal)
        return s

    def deal(self, s):
        for seat in range(self.players):
            s.table.deal("deck", f"hand {seat}", 2)
        s.ask(0, self.turn)

    @decision("give a card")
    def turn(self, s, seat):
        """Give a card."""
        return self.moves(s.table)

    def give(self, s, seat, part):
        self.effect(s.table, part)
        s.end("turn")

    def moves(self, table):
        return [Move("give", card) for card in table["hand 0"]]

    def effect(self, table, card):
        table.move("hand 0", "hand 1", card)


def test_check_says_to_add_secret(monkeypatch):
    monkeypatch.setattr("explorer.authoring.checks.play._replays_elsewhere", lambda *_: None)
    secrecy = explorer.check(Giving, games=2)["secrecy"]
    assert secrecy.status == "failed"
    assert all(words in secrecy.detail for words in ("tells Yellow", "secret=True", "def turn"))


class OntoTheDeck(Giving):
    players = 2

    def effect(self, table, card):
        table.move("hand 0", "deck", card)


class ByFace(Giving):
    def moves(self, table):
        return [Move("give", card.face) for card in table["hand 0"]]

    def effect(self, table, face):
        super().effect(table, Card(face))


class InATuple(Giving):
    def moves(self, table):
        return [Move("give", (card,)) for card in table["hand 0"]]

    def effect(self, table, cards):
        super().effect(table, *cards)


class Secretly(Giving):
    def moves(self, table):
        return [Move("give", card, secret=True) for card in table["hand 0"]]


class BothSee(Giving):
    players = 2


class Shown(Giving):
    def effect(self, table, card):
        table.move("hand 0", "hand 1", card, show=EVERYONE)


class TurnedUp(Giving):
    def effect(self, table, card):
        table.move("hand 0", "deck", card, to=0)
        table.reveal("deck", at=0)


class FromTheMarket(Giving):
    def moves(self, table):
        return [Move("give", card) for card in table["market"]]

    def effect(self, table, card):
        table.move("market", "hand 0", card)


class Asking(Giving):
    def moves(self, table):
        return [Move("give", card) for card in PACK if card not in table["hand 0"]]

    def effect(self, table, card):
        for hand in ("hand 1", "hand 2", "deck"):
            if card in table[hand]:
                table.move(hand, "hand 0", card)


class Bluffing(Giving):
    def moves(self, table):
        return [Move("give", card) for card in PACK]

    def effect(self, table, card):
        super().effect(table, card if card in table["hand 0"] else table["hand 0"][0])


class Forced(Giving):
    """As when a player hands over what was asked for."""

    def moves(self, table):
        return super().moves(table)[:1]


@pytest.mark.parametrize("game", [OntoTheDeck, ByFace, InATuple])
def test_a_named_card_that_a_seat_does_not_see_is_a_leak(game):
    with pytest.raises(Fault, match="secret=True"):
        no_open_secrets([playout(game(), 0)])


@pytest.mark.parametrize(
    "game", [Secretly, BothSee, Shown, TurnedUp, FromTheMarket, Asking, Bluffing, Forced]
)
def test_other_ways_to_name_a_card_are_no_leak(game):
    for seed in range(12):  # one at a time, so that a bluff is sometimes never a lie
        no_open_secrets([playout(game(), seed)])


class Uncovered(SealedBids):
    """The slips are revealed for the first sale, and their places stay open."""

    def offer(self, s):
        for seat in range(self.players) if s.table["gone"] else ():
            s.table.reveal(f"bid {seat}")
        super().offer(s)


def test_a_secret_card_that_lands_in_a_zone_left_open_is_a_leak():
    no_shown_secrets([playout(SealedBids(), 0)])
    with pytest.raises(Fault, match="puts its card in 'bid 0', which everyone sees, while Blue"):
        no_shown_secrets([playout(Uncovered(), 0)])
