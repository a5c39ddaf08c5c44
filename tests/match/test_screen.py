"""Matches and their screens, with no widget."""

import re
import subprocess
import sys

import pytest

import explorer
from explorer import REFEREE, IllegalMove
from explorer.match.match import Match
from explorer.match.screen import Screen


def kuhn(bots=None):
    return Match(explorer.load("kuhn").start(1, deal={"hand 0": ["Q"], "hand 1": ["K"]}), bots)


def test_two_screens_share_a_match_and_each_moves_for_its_own_seat():
    match = kuhn()
    red, blue = Screen(match, 0), Screen(match, 1)
    assert (red.seen.legal, blue.seen.legal) == (["check", "bet"], [])
    with pytest.raises(IllegalMove, match="It is Red's turn"):
        blue.play("bet")
    red.play("bet")
    assert (red.seen.legal, blue.seen.legal) == ([], ["call", "fold"])
    assert blue.seen.last_move == "Red: bet"
    blue.play("call")
    assert red.seen.status == "Blue wins."


def test_a_screen_forgets_its_frames_and_picks_when_another_moves_the_match():
    match = Match(explorer.load("boss", players=2).start(1))
    while len(match.timeline.history) < 19:
        match.timeline.play(match.timeline.legal()[-1])
    one, other = Screen(match, 0), Screen(match, 1)
    one.bot_move()  # into the showdown
    assert one.seen.is_frame and not other.seen.is_frame
    one.narrow(("place",))
    serial = one.serial
    other.undo()
    assert not one.seen.is_frame and one.seen.place == other.seen.place == (19, 20)
    assert one.picked == () and one.serial != serial


def test_what_was_seen_stays_as_it_was_when_the_match_moves_on():
    screen = Screen(kuhn(), 0)
    seen = screen.seen
    screen.play("bet")
    assert (seen.legal, seen.place, len(seen.story().views)) == (["check", "bet"], (0, 1), 1)


def test_a_bot_takes_its_turn_and_undo_returns_to_the_persons():
    match = kuhn(lambda view, rng: "fold")
    screen = Screen(match)
    assert not screen.pause
    screen.play("bet")
    assert match.bots_turn and screen.pause
    screen.tick()
    assert match.timeline.history == ["bet", "fold"]
    match.undo()
    assert match.timeline.history == []


def test_the_seed_the_record_and_hidden_rolls_are_the_referees():
    match = kuhn()
    seat, referee = Screen(match, 0).seen, Screen(match, REFEREE).seen
    assert (seat.seed, referee.seed) == (None, 1)
    assert seat.rolls == ({}, True) and referee.rolls.changeable
    assert '"seed": 1' in referee.record()
    for refused in (seat.record, lambda: match.choose_chance(0)):
        with pytest.raises(ValueError, match="eferee"):
            refused()


def test_the_layer_loads_no_widgets():
    code = """
import explorer, explorer.match, importlib, pkgutil, sys
for module in pkgutil.iter_modules(explorer.match.__path__):
    importlib.import_module(f"explorer.match.{module.name}")
for name in explorer.catalogue():
    explorer.load(name)
print(*sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "explorer.match.seen" in loaded
    assert not loaded & {"ipywidgets", "anywidget", "explorer.ui"}


def test_a_hands_result_stays_long_enough_to_read_and_then_on_the_table():
    screen = Screen(Match(explorer.load("spades", ranks=2).start(1), "sensible"))
    while not any(event.rule == "contract" for event in screen.seen.fresh):
        screen.bot_move()
    words = sum(len(event.text.split()) for event in screen.seen.fresh)
    assert screen.pause / 60_000 >= words / 300  # minutes, for a quick reader
    result = next(event.text for event in screen.seen.fresh if event.rule == "contract")
    while screen.pause:
        screen.tick()
    assert screen.seen.round == 2
    assert result in " ".join(re.findall(r">([^<]+)</text>", screen.seen.board))


class OpenDeck(explorer.Game):
    def setup(self):
        s = explorer.State()
        s.table.add("deck", [explorer.Card("A"), explorer.Card("B")])
        s.shuffle("deck")
        for seat in (0, 1, 0):
            s.ask(seat, self.turn)
        s.then(lambda s: s.end("turn"))
        return s

    @explorer.decision("act")
    def turn(self, s, seat):
        """Wait, peek or listen."""
        return [explorer.Move(kind) for kind in ("wait", "peek", "listen")]

    def wait(self, s, seat): ...

    def peek(self, s, seat):
        s.table.peek("deck", seat, at=0)

    def listen(self, s, seat):
        s.whisper(seat, "turn", "Psst.")


@pytest.mark.parametrize(
    ("move", "viewer"), [("wait", 1), ("peek", explorer.SPECTATOR), ("listen", explorer.SPECTATOR)]
)
def test_a_shared_screen_is_covered_only_once_someone_knows_more(move, viewer):
    screen = Screen(Match(OpenDeck().start(1)))
    assert screen.viewer == 0
    screen.play(move)
    assert screen.viewer == viewer
