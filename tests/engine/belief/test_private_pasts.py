"""What a seat knows and no card shows: a hidden roll, a whisper, and its own secret move."""

from random import Random

import pytest

import explorer
from explorer import Card, Game, Move, State, decision, option
from explorer.components import SecretChoice
from explorer.design.move_labels import CHROME, Label
from explorer.design.sections import restricted
from explorer.engine.narration.tally import own_secrets
from tests.learning.test_reading import read


class Monty(Game):
    """Pick a door, see the host open an empty one, and pick again."""

    players = 1

    def setup(self):
        s = State(_prize=None, opened=None)
        s.roll(self.place, sides=3)
        s.ask(0, self.turn)
        return s

    def place(self, s, door):
        s._prize = door

    @decision("pick")
    def turn(self, s, seat):
        """Pick a closed door."""
        return [Move("pick", door) for door in (1, 2, 3) if door != s.opened]

    def pick(self, s, seat, door):
        if s.opened:
            s.end("turn", [0] * (door == s._prize))
        else:
            s.chance("host", {d: 1 for d in (1, 2, 3) if d not in (door, s._prize)}, self.open)

    def open(self, s, door):
        s.opened = door
        s.ask(0, self.turn)


class Smuggler(Game):
    """Red's cart holds gold or hay. Challenged, Red confesses for 1, or opens it: gold then costs
    5, and hay earns 1."""

    how = option("packed", "How Red knows the load.", choices=("packed", "whispered"))

    def setup(self):
        s = State(_load=None, scores=[0, 0])
        if self.how == "packed":
            s.ask(0, self.turn, [Move("pack", load, secret=True) for load in ("gold", "hay")])
        else:
            s.chance("load", {"gold": 1, "hay": 1}, self.found)
        s.ask(1, self.turn, [Move("challenge"), Move("ask")])
        s.ask(0, self.turn, [Move("confess"), Move("open")])
        return s

    @decision("act")
    def turn(self, s, seat, moves):
        """Act."""
        return moves

    def pack(self, s, seat, load):
        s._load = load

    def found(self, s, load):
        s._load = load
        s.whisper(0, "turn", "You carry {load}.", load=load, unsaid=7)

    def challenge(self, s, seat): ...
    def ask(self, s, seat): ...

    def confess(self, s, seat, gain=-1):
        s.scores = [gain, -gain]
        s.end("turn", [int(gain < 0)])

    def open(self, s, seat):
        self.confess(s, seat, -5 if s._load == "gold" else 1)


def steady(view, rng):
    if "open" not in view.legal():
        return view.random_move(rng)
    return "open" if "hay" in str([view.history, view.log]) else "confess"


def at_the_border(how, seed=0):
    t = Smuggler(how=how).start(seed)
    if how == "packed":
        t.play("pack hay")
    return t


def test_a_roll_into_a_secret_field_is_hidden_from_the_solver_and_the_hint():
    assert explorer.best_play(Monty).values[0] == pytest.approx(2 / 3)
    assert explorer.check(Monty, games=2).ok
    for seed in range(4):
        t = Monty().start(seed)
        t.play("pick 1")
        assert explorer.best_play(t.view(0)).moves["pick 1"] == pytest.approx(1 / 3)


def test_a_world_is_imagined_alike_whatever_was_rolled():
    def prizes(seed):
        view = Monty().start(seed).view(0)
        return [view.imagine(view.belief().sample(Random(n))).state._prize for n in range(20)]

    assert len({Monty().start(seed).view("referee").state._prize for seed in range(6)}) == 3
    assert all(prizes(seed) == prizes(0) for seed in range(6)) and len(set(prizes(0))) == 3


@pytest.mark.parametrize("how", ["packed", "whispered"])
def test_a_rival_recalls_its_secrets_in_a_what_if(how):
    ends = explorer.play_on(at_the_border(how).view(1), 40, bots=steady)
    assert {(end.state._load, end.scores[0]) for end in ends} == {("hay", 1), ("gold", -1)}


def test_a_what_if_does_not_depend_on_the_real_secret():
    games = [at_the_border("whispered", seed) for seed in range(4)]
    assert len({t.view("referee").state._load for t in games}) == 2
    ends = [[end.scores for end in explorer.play_on(t.view(1), 12, bots=steady)] for t in games]
    assert ends == ends[:1] * 4


def test_a_learner_reads_its_own_secrets_and_nobody_elses():
    t = at_the_border("packed")
    assert "hay" not in str(read(t))
    t.play("challenge")
    assert any(name.startswith("last pack (own)") and "hay" in name for name in read(t)[0])
    t = at_the_border("whispered")
    assert t.view(0)._own_secrets() == {"load that it was told": t.view("referee").state._load}
    assert not t.view(1)._own_secrets()


class Hide(Game):
    """Red hides in one of three rooms, and Blue searches one. The cellar needs a lit torch."""

    def setup(self):
        s = State(_room=None)
        s.ask(0, self.turn, "hide")
        s.ask(1, self.turn, "search")
        return s

    @decision("choose a room")
    def turn(self, s, seat, kind):
        """Choose a room."""
        return [Move(kind, room, secret=not seat) for room in ("attic", "barn", "cellar")]

    def hide(self, s, seat, room):
        s._room = room

    def search(self, s, seat, room):
        s.chance("torch", {"lit": 1, "out": 1}, self.look, room)

    def look(self, s, room, torch):
        s.end("turn", [int(room == s._room and (room != "cellar" or torch == "lit"))])


def test_a_roll_that_is_only_compared_with_a_secret_stays_public():
    t = Hide().start(0)
    t.play("hide barn")
    t.play("search barn")
    assert [roll.hidden for roll in explorer.rolls(t)] == [False]
    assert [roll.hidden for roll in explorer.rolls(Monty().start(0))] == [True]


def test_a_move_that_best_play_mixes_in_is_not_called_idle(monkeypatch):
    """Against best play every room is as good as another, yet none can be left out."""
    idle = Label(CHROME, "It is chrome.")  # as many games would have it
    monkeypatch.setattr(restricted, "labelled", lambda trials, *_: dict.fromkeys(trials, idle))
    report = explorer.report(Hide, games=20, bots=explorer.learn(Hide, 1), parts=["moves"], jobs=1)
    assert not report.findings and "to stay hard to read" in " ".join(str(report).split())


def test_whispered_cards_that_a_seat_did_not_see_are_not_among_its_secrets():
    s = State()
    s.table.add("deck", [Card("Ace"), Card("King")])
    s.table.add("pile")
    cards = s.table.deal("deck", "pile"), s.table.deal("deck", "pile")
    s.whisper(0, "deal", "{cards} are laid down.", cards=cards)
    assert "Ace" not in repr(own_secrets(s._log, 0))


class InTheDark(Game):
    """Twice, each adds 0, 1 or 2 to its own score in secret. The scores alone tell what."""

    add = SecretChoice(told="nothing")

    def setup(self):
        s = State(scores=[0, 0])
        for _ in range(2):
            self.add.ask(s, range(3), self.count)
        s.then(self.finish)
        return s

    def count(self, s, chosen):
        s.scores = [score + chosen[seat] for seat, score in enumerate(s.scores)]

    def finish(self, s):
        s.end("add", explorer.highest(s.scores))


@pytest.mark.parametrize("blue", range(3))
def test_a_what_if_starts_from_what_an_untold_secret_move_really_did(blue):
    t = InTheDark().start(0)
    t.play("add 1")
    t.play(f"add {blue}")
    ends = explorer.play_on(t.view(0), 5, bots=lambda *_: "add 0")
    assert {end.scores for end in ends} == {(1, blue)}
