"""A timeline under any order of play, back, forward, jump, note, save and open.

The model is a plain dictionary of the lines played, kept without the timeline's help.
"""

import pickle
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import explorer

GAMES = [("tic-tac-toe", None), ("kuhn", None), ("pig", None), ("boss", "tiny"), ("spades", "tiny")]


def everything(timeline):
    view = timeline.view(explorer.REFEREE)
    return dict(view.zones), vars(view.state), view.log, view.outcome, view.legal()


class Sitting(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(GAMES), seed=st.integers(0, 99))
    def start(self, game, seed):
        self.game, self.seed = explorer.load(*game), seed
        self.timeline = self.game.start(seed)
        self.line = ()
        self.tried, self.latest, self.notes, self.marks = {}, {}, {}, {}

    def arrive(self, line):
        self.line = line
        self.latest |= {line[:depth]: move for depth, move in enumerate(line)}

    @precondition(lambda self: self.timeline.actor is not None)
    @rule(choices=st.lists(st.integers(0, 3), min_size=1, max_size=4))
    def play(self, choices):
        for choice in choices:
            if legal := self.timeline.legal():
                move = str(legal[choice % len(legal)])
                self.timeline.play(move)
                self.tried.setdefault(self.line, {})[move] = None
                self.arrive((*self.line, move))

    @rule()
    def play_nonsense(self):
        with pytest.raises(explorer.IllegalMove):
            self.timeline.play("fly to the moon")

    @rule()
    def back(self):
        assert self.timeline.back() == bool(self.line)
        self.line = self.line[:-1]

    @rule()
    def forward(self):
        assert self.timeline.forward() == (self.line in self.latest)
        if self.line in self.latest:
            self.line = (*self.line, self.latest[self.line])

    @precondition(lambda self: self.marks)
    @rule(choice=st.integers(0, 50))
    def jump(self, choice):
        line = list(self.marks)[choice % len(self.marks)]
        self.timeline.jump(self.marks[line])
        self.arrive(line)

    @rule(text=st.text(min_size=1, max_size=8).filter(str.strip))
    def note(self, text):
        self.timeline.note(text)
        self.notes.setdefault(self.line, []).append(text)

    @rule()
    def save_and_open(self):
        with tempfile.TemporaryDirectory() as folder:
            self.timeline.save(path := Path(folder) / "game.json")
            self.timeline, self.marks = explorer.read(path), {}

    @rule()
    def pickle_and_load(self):
        self.timeline, self.marks = pickle.loads(pickle.dumps(self.timeline)), {}

    @invariant()
    def agrees_with_the_model_and_with_a_fresh_game(self):
        self.marks[self.line] = self.timeline.node
        assert tuple(self.timeline.history) == self.line
        assert self.timeline.branches() == list(self.tried.get(self.line, ()))
        assert [note.text for note in self.timeline.notes] == self.notes.get(self.line, [])
        fresh = self.game.start(self.seed)
        for move in self.line:
            fresh.play(move)
        assert everything(self.timeline) == everything(fresh)


TestSitting = Sitting.TestCase
TestSitting.settings = settings(
    max_examples=20, stateful_step_count=30, derandomize=True, deadline=None, database=None
)
