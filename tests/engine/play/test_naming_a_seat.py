"""A move that asks a seat for a card: how it is typed, shown, marked and explained."""

import pytest

import explorer
from explorer import Game, IllegalMove, Move, State, decision
from explorer.charts.what_if import move_chart
from explorer.components import Deck
from explorer.room.homework import Assignment


class Angling(Game):
    deck = Deck(reshuffle=False)

    def setup(self):
        s = State()
        self.deck.add(s, ["carp", "eel", "pike", "trout"], deal=1)
        s.ask(0, self.turn)
        s.ask(1, self.turn)
        s.then(lambda s: s.end("turn", []))
        return s

    @decision("ask for a fish")
    def turn(self, s, seat):
        """Ask for a fish. You win if they have it, and otherwise you draw a card."""
        return [Move("ask", 1 - seat, fish) for fish in ("carp", "eel")]

    def ask(self, s, seat, target, fish):
        if s.table[f"hand {target}"][0].face == fish:
            s.end("turn", [seat])
        else:
            self.refuse(s, target, fish)
            self.deck.draw(s, seat)

    def refuse(self, s, target, fish):
        s.say("turn", "{seat} has no {fish}.", seat=target, fish=fish)


class Curt(Angling):
    def refuse(self, s, target, fish):
        s.say("turn", "Go fish!")


def dealt(game=Angling):
    return game().start(0, deal={"hand 0": ["trout"], "hand 1": ["eel"], "deck": ["pike"]})


@pytest.mark.parametrize("text", ["ask 1 carp", "ask Blue carp", "Ask  blue CARP"])
def test_a_seat_is_typed_by_number_or_by_colour(text):
    t = dealt()
    t.play(text)
    assert t.history[-1] == "ask 1 carp"


def test_a_refusal_and_a_chart_name_the_seat_by_its_colour():
    with pytest.raises(IllegalMove, match="Choose from: ask Blue carp, ask Blue eel"):
        dealt().play("ask Red carp")
    chart = move_chart(explorer.move_values(dealt(), 2, bots="random"))
    assert list(chart.y.ticks.values()) == ["ask Blue carp", "ask Blue eel"]


@pytest.mark.parametrize("key", ["ask 1 carp", "ask Blue carp"])
def test_homework_marks_the_move_and_not_its_spelling(key):
    t = dealt()
    t.note(f"Predict: What should Red ask? Answer: {key}")
    rows = [["Ann", "ask 1 carp"], ["Bob", "ask blue carp"], ["Cy", "ask Blue eel"]]
    rows += [["Di", "Blue carp"], ["Ed", "Blue eel"], ["Flo", "carp"]]
    assert [row[1] for row in Assignment(t).marked(rows)[1:]] == [1, 1, 0, 1, 0, 0]


def test_homework_takes_a_card_as_the_board_draws_it_and_a_number_with_its_move():
    t = explorer.load("spades", double_nil=False).start(0, deal={"hand 0": ["9H", "8H"]})
    t.note("Predict: How many? Answer: 2")
    rows = [["Ann", "bid 2"], ["Bob", "bid 3"], ["Cy", "two"]]
    assert [row[1] for row in Assignment(t).marked(rows)[1:]] == [1, 0, 1]
    t = explorer.load("spades", double_nil=False).start(0, deal={"hand 0": ["9H", "8H"]})
    for _ in range(4):
        t.play("bid 3")
    t.note("Predict: What should Red lead? Answer: play 9H")
    rows = [["Ann", "9♥"], ["Bob", "8H"], ["Cy", "9h"]]
    assert [row[1] for row in Assignment(t).marked(rows)[1:]] == [1, 0, 1]


@pytest.mark.parametrize(
    ("game", "cause"), [(Angling, "Blue has no carp."), (Curt, "“ask 1 carp”. Go fish!")]
)
def test_the_reason_for_new_odds_quotes_the_failed_ask_beside_the_draw(game, cause):
    t = dealt(game)
    t.play("ask 1 carp")
    reason = t.belief(0).explain("hand 1", face="carp")[-1]
    assert reason.odds.get("carp", 0) == 0
    assert f"{cause} Red draws pike." in reason.text
