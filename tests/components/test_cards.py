"""Decks, hands, markets, drafts and tricks."""

import pickle
from collections import Counter
from fractions import Fraction

import cloudpickle
import pytest

import explorer
from explorer import REFEREE, SPECTATOR, Card, Game, Move, State, card_list, decision, option
from explorer.components import (
    Deck,
    Draft,
    Hands,
    Market,
    SecretPlay,
    Tricks,
    Turns,
    standard_pack,
)
from explorer.components.packs import suit_of
from tests.components.helpers import (
    agrees_with_brute_force,
    at_random,
    clicks,
    drawn,
    faces,
    log,
    played,
    words,
)


class Cycle(Game):
    keep, again = option(False, "Keep the top discard."), option(True, "Reshuffle.")
    deck, hand, turns = Deck(keep_top=keep, reshuffle=again), Hands(), Turns(4)

    def setup(self):
        s = State(got=0)
        self.deck.add(s, ["A", "B", "C", "D", "E"], deal=2)
        self.turns.start(s, self.turn)
        return s

    @decision("act")
    def turn(self, s, seat):
        """Drop a card, draw two, or swap hands."""
        return [*self.hand.moves(s, seat, "drop"), Move("draw"), Move("swap")]

    def drop(self, s, seat, card):
        self.deck.discard(s, seat, card)

    def draw(self, s, seat):
        self.deck.draw(s, seat, 2, self.count)

    def count(self, s, sight):
        s.got = len(sight.cards)

    def swap(self, s, seat):
        self.hand.pass_on(s)


def cycled(**options):
    return played(Cycle(**options), "drop A", "drop C", "draw", hand_0="AB", hand_1="CD")


def test_a_draw_takes_the_decks_last_card_and_then_one_of_the_reshuffled_discards():
    t = cycled()
    assert (t.view(0).state.got, faces(t, "discard"), len(faces(t, "deck"))) == (2, [], 1)
    half = Fraction(1, 2)
    assert t.belief(1).odds("hand 0") == {"A": half, "B": 1, "C": half, "E": 1}
    assert log(t, 1)[-2:] == [
        "The discards are shuffled into the deck: 2 cards.",
        "Red draws 2 face-down cards.",
    ]


def test_the_top_discard_can_stay_and_a_deck_can_run_out():
    kept, dry = cycled(keep=True), cycled(again=False)
    assert (faces(kept, "hand 0"), faces(kept, "discard")) == (["A", "B", "E"], ["C"])
    assert (faces(dry, "hand 0"), faces(dry, "discard")) == (["B", "E"], ["A", "C"])
    dry.play("draw")
    assert dry.view(0).state.got == 0 and "The deck has no card left to draw." in log(dry)


@pytest.mark.parametrize("keep", [False, True])
def test_draws_reshuffles_and_passed_hands_have_the_odds_of_brute_force(keep):
    moves = "drop A", "drop C", "swap", "draw", "drop D", "draw"
    t = played(Cycle(keep=keep), *moves, hand_0="AB", hand_1="CD")
    assert agrees_with_brute_force(t, 0, SPECTATOR)


def test_a_component_is_a_rule_and_travels_with_its_game():
    assert [rule.id for rule in Cycle().rules][:3] == ["deck", "hand", "turns"]
    position = pickle.loads(cloudpickle.dumps(cycled(keep=True).node.position))
    position.apply(Move("draw"))
    assert position.game.deck.keep_top is True and position.actor == 0


class Blind(Game):
    deck, hand, turns = Deck(reshuffle=False), Hands("others"), Turns(2)

    def setup(self):
        s = State()
        self.deck.add(s, ["red 1", "red 2", "blue 1", "blue 2", "blue 3"], deal=2)
        self.turns.start(s, self.turn)
        return s

    @decision("act")
    def turn(self, s, seat):
        """Drop a card, or give a clue."""
        return [*self.hand.moves(s, seat, "drop"), Move("clue", "red")]

    def drop(self, s, seat, at):
        self.deck.discard(s, seat, at)
        self.deck.fill(s, seat, 2)

    def clue(self, s, seat, word):
        self.hand.tell(s, 1 - seat, word, lambda card: word in card.face)


def test_a_clue_follows_its_card_in_an_ordered_hand():
    t = played(Blind(), "clue red", hand_0=["blue 1", "blue 2"], hand_1=["blue 3", "red 2"])
    assert t.belief(1).odds("hand 1", 0) == {"blue 3": 1}
    assert t.belief(1).odds("hand 1", 1) == {"red 1": Fraction(1, 2), "red 2": Fraction(1, 2)}
    assert clicks(drawn(t, 1), "move") == ["drop card 1", "drop card 2"]
    t.play("drop card 1")
    assert faces(t, "hand 1") == ["red 2", "red 1"] and "card 1 is red" in words(drawn(t, 1))
    assert faces(t, "hand 1", 1) == [] and agrees_with_brute_force(t, 0, 1)


class Shop(Game):
    size, slide = option(3, "Cards on offer.", 1, 4), option(True, "They slide.")
    deck, row, turns = Deck(), Market(size, deck="deck", slide=slide), Turns(3)

    def setup(self):
        s = State()
        self.deck.add(s, list("ABCDE"))
        self.row.add(s)
        self.turns.start(s, self.turn)
        return s

    @decision("buy")
    def turn(self, s, seat):
        """Buy a card, or sweep the row."""
        return [*self.row.moves(s, "buy"), Move("sweep")]

    def buy(self, s, seat, card):
        self.row.take(s, seat, card)

    def sweep(self, s, seat):
        self.row.sweep(s, "discard")


@pytest.mark.parametrize("slide", [True, False])
def test_a_market_refills_at_the_end_or_in_the_gap(slide):
    t = played(Shop(slide=slide))
    (a, b, c), (top, _) = faces(t, "row"), faces(t, "deck")
    assert clicks(drawn(t, 0), "pick") == [a, b, c]
    t.play(f"buy {b}")
    assert (faces(t, "row"), faces(t, "hand 0")) == ([a, c, top] if slide else [a, top, c], [b])
    t.play("sweep")
    assert len(faces(t, "row")) == 3 and agrees_with_brute_force(t, 1)


def test_an_option_sets_a_markets_size_and_its_rule():
    game = Shop(size=2)
    assert len(faces(played(game), "row")) == 2 and "row of 2 cards" in game.rules[1].text


class Picks(Game):
    players, hidden, way = 3, option(False, "Hidden."), option(1, "Direction.", -1, 1)
    deck, draft = Deck(), Draft(hidden=hidden)

    def setup(self):
        s = State()
        self.deck.add(s, list("ABCDEF"), deal=2)
        self.draft.add(s)
        self.draft.start(s, lambda s: s.end("draft"), direction=self.way)
        return s


@pytest.mark.parametrize(("way", "hands"), [(1, "FBD"), (-1, "DFB")])
def test_a_draft_passes_what_is_left(way, hands):
    t = played(Picks(way=way), "draft A", "draft C", hand_0="AB", hand_1="CD", hand_2="EF")
    assert t.belief(2).odds("draft 0") == dict.fromkeys("ABCD", Fraction(1, 4))
    t.play("draft E")
    assert [faces(t, f"hand {seat}", seat)[0] for seat in range(3)] == list(hands)
    for face in hands:
        t.play(f"draft {face}")
    assert t.outcome and faces(t, "kept 0", 1) == ["A", hands[0]]


def test_a_hidden_draft_shows_no_kept_card_and_has_the_odds_of_brute_force():
    t = at_random(Picks(hidden=True), 1)
    assert faces(t, "kept 0", 1) == [] and len(faces(t, "kept 0", 0)) == 2
    assert agrees_with_brute_force(t, 1)


@pytest.mark.parametrize("hidden", [True, False])
def test_a_large_draft_has_exact_odds_for_every_seat_without_listing_its_deals(hidden):
    class Large(Game):
        players = 3
        deck, draft = Deck(), Draft(hidden=hidden)

        def setup(self):
            s = State()
            self.deck.add(s, dict.fromkeys("ABCDEF", 6), deal=6)
            self.draft.add(s)
            self.draft.start(s)
            return s

    hands = {"hand_0": "AABBCC", "hand_1": "DDEEFF", "hand_2": "AAABDE"}
    t = played(Large(), "draft A", "draft F", "draft E", **hands)
    assert all(t.belief(seat).exact for seat in range(3))
    # Red has seen 11 cards, or 13 with the others' picks, and five of the six As.
    assert t.belief(0).odds("deck", 0)["A"] == Fraction(1, 25 if hidden else 23)


def test_cards_laid_at_once_are_turned_up_together_and_then_discarded():
    class Clash(Game):
        deck, lay = Deck(), SecretPlay()

        def setup(self):
            s = State()
            self.deck.add(s, [1, 2, 3, 4], deal=2)
            self.lay.add(s)
            self.lay.ask(s, self.compare)
            self.lay.ask(s, self.compare)
            return s

        def compare(self, s, cards):
            s.best = explorer.highest({seat: int(card.face) for seat, card in cards.items()})

    t = played(Clash(), "lay 2", hand_0="12", hand_1="34")
    assert faces(t, "lay 0", 1) == []
    t.play("lay 3")
    assert (t.view(0).state.best, faces(t, "discard")) == ([1], ["2", "3"])
    t.play("lay 1")
    assert faces(t, "lay 0", 1) == []


def test_a_round_of_laid_cards_may_queue_the_next():
    class Clash(Game):
        deck, lay = Deck(), SecretPlay()

        def setup(self):
            s = State(laid=[])
            self.deck.add(s, [1, 2, 3, 4], deal=2)
            self.lay.add(s)
            self.lay.ask(s, self.compare)
            return s

        def compare(self, s, cards):
            s.laid = [card.face for card in cards.values()]
            self.lay.ask(s, self.compare) if s.table["hand 0"] else s.end("lay")

    t = played(Clash(), "lay 2", "lay 3", "lay 1", hand_0="12", hand_1="34")
    assert (faces(t, "lay 0", 1), faces(t, "discard")) == ([], ["2", "3"])
    t.play("lay 4")
    assert t.view(0).state.laid == ["1", "4"]


class Whist(Game):
    players, trump, ranks = 3, option("", "The trump suit."), option("KA", "The ranks.")
    deck, trick = Deck(), Tricks()

    def setup(self):
        s = State()
        self.deck.add(s, standard_pack(self.ranks, "DHS"), deal=len(self.ranks))
        self.trick.add(s)
        self.trick.start(s, 0, self.count, trump=self.trump or None)
        return s

    def count(self, s):
        s.end("trick", explorer.highest(self.trick.won(s)))


@pytest.mark.parametrize(("trump", "winner"), [("", 1), ("S", 2), ("H", 1)])
def test_a_trick_goes_to_the_best_trump_or_else_the_best_of_the_suit_led(trump, winner):
    hands = {"hand_0": ["KH", "KD"], "hand_1": ["AH", "AS"], "hand_2": ["KS", "AD"]}
    t = played(Whist(trump=trump), "play KH", **hands)
    assert [refusal.rule for refusal in t.why_not("play AS")] == ["follow-suit"]
    t.play("play AH")
    t.play("play KS")
    assert (t.actor, faces(t, f"won {winner}")) == (winner, ["KH", "AH", "KS"])


def test_tricks_have_the_odds_of_brute_force_and_stay_exact_in_a_full_pack():
    assert agrees_with_brute_force(at_random(Whist(), 2), 0)
    t = played(Whist(ranks="23456789JQKA"), hand_1=[f"{rank}S" for rank in "23456789JQKA"])
    t.play(t.legal()[0])
    t.play("play 2S")
    belief, led = t.belief(SPECTATOR), faces(t, "trick")[0][-1]
    assert belief.exact and not [face for face in belief.odds("hand 1") if face[-1] == led]


def test_suits_and_ranks_can_be_columns_of_a_card_list():
    class Beasts(Whist):
        cards = card_list("name,home,size,text\nWhale,sea,9,Sings.\nCrab,sea,1,\nOx,land,5,\n")
        trick = Tricks(suit="home", rank="size")

        def setup(self):
            s = State()
            self.deck.add(s, self.cards, deal=1)
            self.trick.add(s)
            self.trick.start(s, 0, self.count)
            return s

    t = played(Beasts(), "play Crab", "play Whale", hand_0=["Crab"], hand_1=["Whale"])
    assert {"Whale", "size", "9"} <= {*words(drawn(t, 0))} and "Sings." in str(words(drawn(t, 0)))
    assert "Ox" not in "".join(drawn(t, 0).itertext())
    t.play("play Ox")
    assert t.outcome.winners == {1}


def test_a_suit_is_read_from_the_usual_faces():
    typed = "10H", "Q♠", "7 red", "red 7", "R7", "Queen of hearts"
    assert [suit_of(Card(face)) for face in typed] == ["H", "♠", "red", "red", "R", "hearts"]
    assert Counter(map(suit_of, standard_pack())) == dict.fromkeys("CDHS", 13)


def test_a_discard_pile_draws_only_its_last_card():
    t = played(Cycle(), "drop A", "drop C", hand_0="AB", hand_1="CD")
    shown = words(drawn(t, SPECTATOR))
    assert "C" in shown and "A" not in shown and "A" in "".join(drawn(t, REFEREE).itertext())


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda game, s: game.deck.draw(s, 0), r"Call self\.deck\.add in setup"),
        (lambda game, s: Deck().add(s, ["A"]), "Declare a Deck in the game's class"),
        (lambda game, s: game.deck.add(s, "ABC"), "Give cards as a list"),
        (lambda game, s: game.deck.add(s, {"A": -1}), "can't be -1 copies"),
        (lambda game, s: game.hand.cards(s, 2), "a seat from 0 to 1"),
        (lambda game, s: game.turns.skip(s), r"Call self\.turns\.start"),
        (lambda game, s: game.turns.start(s, None), "needs the method itself"),
        (lambda game, s: game.turns.start(State(turns=3), game.turn), "Rename your field"),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        slip(Cycle(), State())


def test_a_deck_with_words_of_its_own_still_has_a_discard_pile():
    class Worded(explorer.Game):
        deck = Deck(text="Draw from the stock.")

    assert Worded().deck.pile() == "discard"


def test_the_rule_of_a_deck_says_what_is_dealt_at_the_start():
    class Dealt(Game):
        size = explorer.option(6, "Cards in a hand.", 0, 9)
        extra = explorer.option(0, "More for the second seat.", 0, 9)
        deck, events, own = Deck(), Deck(), Deck(text="As we always do.")

        def setup(self):
            s = State()
            self.deck.add(s, standard_pack(), deal=self.size)
            self.deck.draw(s, 1, self.extra)
            self.events.add(s, ["Rain", "Sun"])
            self.events.turn_up(s)
            self.own.add(s, ["X", "Y"], deal=1)
            return s

    def texts(**options):
        return [rule.text for rule in Dealt(**options).rules]

    deck, events, own, _ = texts()
    assert "each player is dealt 6 cards." in deck
    assert "dealt" not in events and own == "As we always do."
    assert "Red is dealt 1 card and Blue is dealt 3 cards." in texts(size=1, extra=2)[0]
    assert "dealt" not in texts(size=0)[0]
