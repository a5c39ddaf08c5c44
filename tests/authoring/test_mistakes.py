"""The slips that beginners make, each planted in the starter: the message says what and where."""

from collections import Counter, defaultdict

import pytest

import explorer
from explorer.cli.authoring import starter
from explorer.components import Deck

GOOD = starter("mine", None)
ASK = "s.ask((seat + 1) % self.players, self.turn)"
MOVES = '[*(Move("play", card) for card in s.table[f"hand {seat}"]), Move("pass")]'
DEALT = 's.say("deal", "{seat} gets {cards}.", seat=seat, cards=cards)'
PASSED = 's.say("turn", "{seat} passes.", seat=seat)'
END = 's.end("bust", others, say'

# What is replaced, by what, the words expected, and a piece of the line to be blamed.
SLIPS = {
    "no method": ("def pass_(", "def skip(", "def pass_(self, s, seat):", "def turn"),
    "no seat": ("def pass_(self, s, seat)", "def pass_(self, s)", "(s, seat)", "def pass_"),
    "no self": ("def deal(self, s)", "def deal(s)", "takes nothing", "s.then(self.deal)"),
    "no part": ("def play(self, s, seat, card)", "def play(self, s, seat)", "3 values", "def play"),
    "called": ("s.then(self.deal)", "s.then(self.deal(s))", "no brackets", "s.then"),
    "quoted": ("s.ask(0, self.turn)", 's.ask(0, "turn")', "method itself", "s.ask"),
    "no decision": ('@decision("play a card or pass")', "@rule", "Put @decision", "s.ask(0"),
    "next seat": (ASK, "s.ask(seat + 1, self.turn)", "no seat 2", "seat + 1"),
    "nothing next": (ASK, "pass", "nothing is left to happen", "def bust"),
    "no return": (f"return {MOVES}", MOVES, "must return a list", "def turn"),
    "text moves": (MOVES, '["pass"]', "list of Moves", "def turn"),
    "one move": (MOVES, 'Move("pass")', "list of Moves", "def turn"),
    "dead end": (MOVES, '[Move("pass")]', "no legal move", "def turn"),
    "no state": ("        return s\n", "", "must return its State", "def setup"),
    "no value": (PASSED, 's.say("turn", "{seat} passes.")', "no seat=", "passes."),
    "no rule id": (PASSED, 's.say("Pass.")', "id and then the sentence", "Pass."),
    "wrong id": (PASSED, 's.say("turns", "Pass.")', "nearest is 'turn'", "turns"),
    "one winner": (END, 's.end("bust", seat, say', "list of winners", "s.end"),
    "named winner": (END, 's.end("bust", ["Red"], finished=True, seat=0, say', "'Red'", "s.end"),
    "true": ('return "You have used your pass."', "return True", "a sentence", "def one_pass"),
    "no field": ("total=0, ", "", "first value in setup", "s.total"),
    "on self": ("s.total += int", "self.total += int", "belongs on s", "self.total"),
    "card as number": ("int(card.face)", "card", "int(card.face)", "s.total +="),
    "text cards": ("Card(str(n))", "str(n)", "holds cards", 'add("deck"'),
    "zone typo": ('"pile", card)', '"piles", card)', "no such zone", "piles"),
    "shuffle typo": ('s.shuffle("deck")', 's.shuffle("dek")', "Unknown zone", "dek"),
    "early deal": ("s.then(self.deal)", "self.deal(s)", "before it is shuffled", "table.deal"),
    "own dice": ("int(card.face)", '__import__("random").randint(1, 6)', "s.roll", "randint"),
    "own list": (
        's.table.deal("deck", f"hand {seat}")\n',
        's.table["pile"].sort(key=str)\n',
        "s.table.move",
        "sort",
    ),
    "f-string": (DEALT, 's.say("deal", f"Got {cards.cards}.")', "told to everyone", "Got"),
    "blind": ("seen_by=seat, ", "", "seen_by=seat", None),
    "secret field": (DEALT, "s.dealt = cards.card.face", "{'dealt':", None),
    "no end": ("s.total += int(card.face)", 's.table.move("pile", "deck")', "call s.end", None),
    "kept on self": (
        "s.total += int(card.face)",
        "self.n = s.total = getattr(self, 'n', 0) % 23 + 1",
        "self.n",
        None,
    ),
    "flag on self": (PASSED, f"{PASSED}; self.passed = True", "sets self.passed", None),
    "table's shuffle": ('s.shuffle("deck")', 's.table.shuffle("deck")', "s.shuffle(", "shuffle"),
    "state's move": ("s.table.move(", "s.move(", "s.table.move(...)", "s.move"),
    "claimed faces": (PASSED, 's.table.claim("deck", ["1"])', "takes cards", "claim"),
    "faces among": ('"pile", card)', '"pile", card, among=["1"])', "takes cards", "among"),
    "listed odds": (PASSED, 's.chance("coin", [1, 2], print)', "{outcome: weight}", "s.chance"),
    "listed sides": (PASSED, "s.roll(print, sides=[1, 1, 2])", "s.chance(", "s.roll"),
    "cup's sides": ('s.shuffle("deck")', 's.add_dice("cup", 1, sides=[1])', "faces", "add_dice"),
    "no such option": ("{hand:# card}", "{hands:# card}", "has {hands}", None),
    "short scores": ("total=0, ", "total=0, scores=[0], ", "list of 2 numbers", "def setup"),
    "scores": (
        "    def setup(",
        "    def scores(self, s):\n        return 3\n\n    def setup(",
        "list of 2 numbers",
        "def scores",
    ),
}


def planted(tmp_path, old, new):
    assert old in GOOD
    path = tmp_path / "mine.py"
    path.write_text(GOOD.replace(old, new, 1))
    return path


@pytest.fixture(autouse=True)
def one_process(monkeypatch):
    """No slip here needs the slow replay in a second process."""
    monkeypatch.setattr("explorer.authoring.checks.play._replays_elsewhere", lambda *_: None)


@pytest.mark.parametrize("slip", SLIPS)
def test_check_explains_a_slip(slip, tmp_path):
    old, new, words, code = SLIPS[slip]
    path = planted(tmp_path, old, new)
    report = explorer.check(explorer.load(path, turn_limit=60), games=2)
    detail = next(result.detail for result in report.results if result.status == "failed")
    assert words in detail
    if code:
        lines = enumerate(path.read_text().split("\n"), 1)
        assert any(f"mine.py, line {n}," in detail for n, line in lines if code in line), detail


def test_a_misspelt_kind_of_move_is_pointed_out(tmp_path):
    report = explorer.check(planted(tmp_path, '@forbids("pass")', '@forbids("Pass")'), games=2)
    assert report["rules"].status == "warning"
    assert "judges 'Pass', but no such move was offered. Those offered: pass, play." in (
        report["rules"].detail
    )


def test_the_shortest_game_is_found_and_opens_before_the_crash():
    class Crashes(type(explorer.load("tic-tac-toe"))):
        def end(self, s, seat):
            super().end(s, seat)
            if self.scores(s)[1]:
                raise KeyError("Blue won")

    report = explorer.check(Crashes, games=12)
    assert ", 6 moves: " in report["play"].detail  # Blue's third mark is the sixth move
    assert [result.status for result in report.results[1:]] == ["skipped"] * 5
    timeline = report.example()
    assert len(timeline.history) == 5
    with pytest.raises(KeyError):
        timeline.play(report["play"].detail[-2:])
    with pytest.raises(ValueError, match="Choose from: play"):
        report.example("secrecy")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('@decision("play a card or pass")', "@decision", "needs text in brackets"),
        ('@forbids("pass")', "@forbids(Move)", "needs text in brackets"),
        ('        """Each player is dealt {hand:# card}."""\n', "", "needs a docstring"),
        ("def setup(self)", "def setup(self, s)", "Make s inside it"),
        ("def pass_(self, s, seat)", "def __init__(self)", "needs no __init__"),
        ('option(2, "How many play.", 2, 4)', "option(2, 2, 4)", "what it means"),
        ("def pass_(", "def start(", "Choose another name"),
        ("def pass_(", "def pass(", "SyntaxError"),
        ("top = option", "sides = option", "Give the option another name"),
        ('option(2, "How many play.", 2, 4)', "[2, 3]", "for a range"),
        ('designer = "You"', 'options = {"goal": 3}', "Declare each option"),
    ],
)
def test_a_slip_in_the_class_is_refused_on_loading(old, new, words, tmp_path):
    with pytest.raises(ValueError, match=rf"(?s){words}.*mine.py, line \d+"):
        explorer.load(planted(tmp_path, old, new))


class Camps(explorer.Game):
    """Each player sends a scout or recalls one, twice."""

    def camp(self):
        return Counter()

    def setup(self):
        s = explorer.State(camps=[self.camp()])
        for seat in (0, 1, 0, 1):
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn", [0]))
        return s

    @explorer.decision("send or recall")
    def turn(self, s, seat):
        """Send a scout, or recall one of yours."""
        return [explorer.Move("send", n) for n in (1, -1) if s.camps[0][seat] + n >= 0]

    def send(self, s, seat, count):
        s.camps[0][seat] += count


def test_a_defaultdict_that_a_decision_reads_is_named_and_the_advice_mends_it():
    class Growing(Camps):
        def camp(self):
            return defaultdict(int)

    detail = explorer.check(Growing, games=1)["play"].detail
    assert "s.camps holds a defaultdict" in detail and "Use a Counter" in detail
    assert "global" not in detail
    assert explorer.check(Camps, games=1).ok


def test_a_field_that_every_game_shares_is_named():
    shared = Counter()

    class Shared(Camps):
        def camp(self):
            return shared

    detail = explorer.check(Shared, games=1)["play"].detail
    assert "changes s.camps at the start of the next" in detail and "in a global" in detail


@pytest.mark.parametrize(
    ("cards", "by_deck", "words"),
    [
        (3, False, "'hand 1' is to get 2 cards, but 'deck' has 1 left"),
        (2, True, "'hand 1' is to get 2 cards, but 'deck' has 0 left"),
        (4, False, "ended by the rules"),  # only the draws in play find the deck empty
    ],
)
def test_a_short_opening_deal_gives_a_warning(cards, by_deck, words):
    class Hands(Camps):
        deck = Deck()

        def setup(self):
            s = explorer.State(camps=[Counter()])
            self.deck.add(s, [explorer.Card("A")] * cards, deal=2 * by_deck)
            for seat in () if by_deck else (0, 1):
                s.then(lambda s, hand: s.table.deal("deck", hand, 2), f"hand {seat}")
            s.ask(0, self.turn)
            return s

        def send(self, s, seat, count):
            s.table.deal("deck", "hand 0")
            s.end("turn", [0])

    result = explorer.check(Hands, games=1)["play"]
    assert words in result.detail and result.status == ("passed" if cards == 4 else "warning")
