"""What a newcomer is told of a game that we have never seen: its aim, its moves, its refusals."""

from typing import NamedTuple

import pytest

import explorer
from explorer import Game, Move, Rule, State, decision, forbids, option
from explorer.coach.allowed import allowed_instead
from explorer.coach.winning import how_to_win
from explorer.match.choices import naming, one_pick_back, rows_of
from tests.match.test_choices import clicked


class Square(NamedTuple):
    row: int
    column: int


class Market(Game):
    """Bid, bribe and build."""

    players = 3
    goal = option(7, "Coins to have.", 1, 99)

    def setup(self):
        s = State(scores=[0, 0, 0])
        s.ask(0, self.turn)
        s.roll(self.finish)
        return s

    @decision("trade")
    def turn(self, s, seat):
        """The highest bid wins the auction. Whoever wins a lot pays for it."""
        return [
            *(Move("bid", coins) for coins in range(1, 101)),
            *(Move("bribe", victim, coins) for victim in (1, 2) for coins in range(1, 7)),
            *(Move("build", Square(row, column)) for row in range(8) for column in range(8)),
            Move("wait"),
        ]

    @forbids("bid")
    def reserve(self, s, seat, coins):
        """A bid is of 3 to 40."""
        return None if 3 <= coins <= 40 else "Not that much."

    @forbids("bribe")
    def honest(self, s, seat, victim, coins):
        """Blue takes no bribe."""
        return "No." if victim == 1 else None

    @forbids("build")
    def swamp(self, s, seat, square):
        """Nothing stands in the first five columns."""
        return "Too wet." if square.column < 5 else None

    @forbids("wait")
    def hurry(self, s, seat):
        """Nobody waits."""
        return "No."

    def bid(self, s, seat, coins): ...
    def bribe(self, s, seat, victim, coins): ...
    def build(self, s, seat, square): ...

    closing = Rule("The market closes.")

    def finish(self, s, die):
        s.scores[die % 3] = die
        s.end("closing", self.best(s))

    def best(self, s):
        return [s.scores.index(max(s.scores))]


class Frugal(Market):
    def best(self, s):
        return [seat for seat in range(3) if not s.scores[seat]]


class Written(Market):
    closing = Rule("The market closes. Whoever has {goal} coins wins. Then tidy up.")
    monopoly = Rule("A player who owns every lot wins at once.")


class Lives(Market):
    """Bid and bribe. Lose two lives and you are out."""

    def best(self, s):
        return [0]


class Declared(Written):
    how_to_win = "Be the first with {goal:# coin}."


class Variant(Declared):
    closing = Rule("The poorest is the winner.")


class Leaning(Market):
    closing = Rule("Each lot brings a seal. Win with three, or by bribes.")


class Arrest(Market):
    closing = Rule("The richest is arrested. If that is the thief, the others win.")


class Hopeless(Market):
    sides = [(0, 1, 2)]
    closing = Rule("If the market closes, everyone loses.")
    dawn = Rule("Everyone wins after six days.")

    def best(self, s):
        return []


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (Market(), "The player with the highest score at the end wins."),
        (Frugal(), "The player with the lowest score at the end wins."),
        (Written(goal=9), "Whoever has 9 coins wins. A player who owns every lot wins at once."),
        (Leaning(), "Each lot brings a seal. Win with three, or by bribes."),
        (Arrest(), "The richest is arrested. If that is the thief, the others win."),
        (Hopeless(), "Everyone wins after six days. If the market closes, everyone loses."),
        (Lives(), "Lose two lives and you are out."),
        (Declared(goal=1), "Be the first with 1 coin."),
        (Variant(), "The poorest is the winner. A player who owns every lot wins at once."),
    ],
)
def test_a_game_says_how_it_is_won_and_not_how_an_auction_is(game, text):
    assert how_to_win(game).text == text


def test_a_wide_game_that_never_ends_is_given_up_on_early():
    asked = []

    class Endless(Written):
        def setup(self):
            s = State(scores=[0, 0, 0])
            s.ask(0, self.turn)
            return s

        def turn(self, s, seat):
            asked.append(seat)
            return [Move("bid", 3, text=f"bid {n}") for n in range(2000)]

        def bid(self, s, seat, coins):
            s.ask(0, self.turn)

    assert "wins at once" in how_to_win(Endless()).text
    assert len(asked) < 200


@pytest.mark.parametrize("name", explorer.catalogue())
def test_every_shipped_game_says_how_it_is_won_in_two_lines(name):
    text = how_to_win(explorer.load(name)).text
    assert 30 < len(text) <= 130
    assert "{" not in text


@pytest.mark.parametrize(
    ("labels", "heading", "move"),
    [
        (["30 to 39 …", "37"], "bid", "bid 37"),
        (["Yellow …", "2"], "bribe Yellow → coins", "bribe 2 2"),
        (["6 …", "6"], "build row 6 → column", "build Square(row=6, column=6)"),
    ],
)
def test_a_move_is_chosen_a_part_at_a_time(labels, heading, move):
    headings, made = clicked(Market().start(1), *labels)
    assert (headings[-1], made) == (heading, move)


def test_a_part_that_the_notation_hides_is_offered_in_the_notations_words():
    names = ("Ann", "Bo", "Cy", "Di", "Ed")
    pairs = [
        Move("send", a, b, text=f"send {names[a]} and {names[b]}")
        for b in range(5)
        for a in range(b)
    ]
    cells = [Move("put", r, c, text=f"put {'abc'[c]}{r + 1}") for r in range(3) for c in range(3)]
    moves = pairs + cells
    assert [[c.label for c in row.choices] for row in rows_of(moves, moves, ())] == [
        ["Ann and …", "Bo and …", "Cy and …", "Di and Ed"],
        ["a1 to c1 …", "a2 to c2 …", "a3 to c3 …"],
    ]


@pytest.mark.parametrize("game", [Market(), explorer.load("boss")], ids=str)
def test_every_legal_move_is_reached_once_by_short_rows_and_back_retraces_the_way(game):
    view = game.start(1).view(0)

    def reached(picked):
        for row in rows_of(view.candidates(), view.legal(), picked, game=game):
            assert len(row.choices) <= 11
            for button in row.choices:
                if button.act == "narrow":
                    onward = tuple(button.value.split("\n"))
                    assert one_pick_back(onward) == picked
                    yield from reached(onward)
                elif button.legal:
                    yield button.value

    assert sorted(reached(())) == sorted(view.legal())


@pytest.mark.parametrize("pick", ["\t", "a b c\t1", "9 9 9\t1", "-5 0 1\t1", "0 7 0\tx", "kind\t"])
def test_a_pick_that_no_button_made_names_no_move(pick):
    assert naming(Market().start(1).legal(), [pick]) == []


@pytest.mark.parametrize(
    ("move", "text", "offered"),
    [
        ("bid 1", "You need at least 3 coins.", ["bid 3"]),
        ("bid 41", "You may have at most 40 coins.", ["bid 40"]),
        ("BID  5000", "You may have at most 40 coins.", ["bid 40"]),
        ("bribe 1 4", "You may choose another victim: Yellow.", []),
        ("build Square(row=2, column=0)", "You may choose column 5, 6 or 7.", []),
        ("wait", "Allowed now: bid, bribe or build.", []),
        ("dance", "", []),
        ("bid 3", "", []),
    ],
)
def test_a_refusal_says_what_would_be_allowed(move, text, offered):
    allowed = allowed_instead(Market().start(1).view(0), move)
    assert (allowed.text, list(allowed.moves)) == (text, offered)


def test_out_of_turn_a_refusal_names_none_of_the_movers_cards():
    t = explorer.load("boss", players=2).start(1)
    t.play("skip")
    assert allowed_instead(t.view(1), "play Detroit 9").text == ""


def test_the_panel_shows_the_aim_and_offers_the_least_that_outbids():
    panel = explorer.explore("boss", players=2, seed=1, seen_by=1)
    assert "the most money" in panel._layout.aim.html
    panel.timeline.play("place Detroit 2")
    panel.timeline.play(panel.timeline.legal()[0])
    panel._act("move", "place Detroit 1")
    notice = panel._notices.html
    assert "You need at least 3 big gangsters, or at least 2 small gangsters." in notice
    assert 'data-value="place Detroit 3"' in notice
