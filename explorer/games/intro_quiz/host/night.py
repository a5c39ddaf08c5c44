"""A real quiz as it stands, and each entry that changes it. A refused entry changes nothing."""

from dataclasses import asdict, dataclass, field
from itertools import takewhile
from typing import Any

from explorer import listed
from explorer.engine.rules.options import make_options
from explorer.games.intro_quiz import scoring
from explorer.games.intro_quiz.options import QuizOptions
from explorer.games.intro_quiz.scoring import ALL, Choice, Tally
from explorer.games.intro_quiz.songs import Song
from explorer.parsing import quoted, unknown

MAX_PLAYERS, MAX_NAME, MAX_ANSWER, MAX_QUESTIONS = 60, 40, 200, 300
SETTINGS = (
    "questions",
    "listen",
    "push_wait",
    "answer_wait",
    "music_stops",
    "sounds",
    "topical",
    "rules_offered",
    "starts_offered",
)


@dataclass
class Push:
    player: str
    answer: str = ""
    right: bool | None = None  # not judged yet
    reason: str = ""


@dataclass
class Question:
    song: Song
    place: int  # in the list
    pushes: list[Push] = field(default_factory=list)  # the fastest first
    closed: bool = False
    # For an extension: who was playing when it was asked, and with which corrections.
    extension: dict[str, int] | None = None
    counts: bool = True  # not if a later ruling took away the tie that it was to break

    def push_by(self, player: str) -> Push:
        for push in self.pushes:
            if push.player == player:
                return push
        raise ValueError(f"{player} has not pushed on this question.")


@dataclass
class Round:
    choice: Choice = field(default_factory=Choice)
    chooser: str = ""
    questions: list[Question] = field(default_factory=list)
    corrections: dict[str, int] = field(default_factory=dict)
    final: dict[str, Tally] = field(default_factory=dict)  # set when the next round starts

    def tallies(self, corrections: dict[str, int], asked: int | None = None) -> dict[str, Tally]:
        """Those of some players, after the first so many questions."""
        tallies = {name: Tally(points) for name, points in corrections.items()}
        for question in self.questions[:asked]:
            for place, push in enumerate(
                question.pushes if question.closed and question.counts else ()
            ):
                if tally := tallies.get(push.player):
                    tallies[push.player] = tally.after(
                        self.choice.rule, not place, bool(push.right)
                    )
        return tallies

    def points(self, question: Question, push: Push) -> int:
        fastest = push is question.pushes[0]
        return scoring.points_for(self.choice.rule, fastest, bool(push.right)) * question.counts


def _fits(song: Song, choice: Choice) -> bool:
    return choice.difficulty in (ALL, song.difficulty or "normal") and song.is_on(choice.list)


class Night:
    def __init__(self) -> None:
        self.options = QuizOptions()
        self.players: list[str] = []
        self.songs: list[Song] = []
        self.played: set[Song] = set()
        self.rounds = [Round()]
        self.chosen: list[str] = []
        self.thrown_out: Song | None = None  # since the last question was asked

    # Where it stands

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def question(self) -> Question | None:
        return self.round.questions[-1] if self.round.questions else None

    @property
    def is_open(self) -> bool:
        return bool(self.question and not self.question.closed)

    @property
    def tallies(self) -> dict[str, Tally]:
        """This round's, in the display order. An open question does not count yet."""
        return self.round.tallies(self._corrections())

    def _corrections(self) -> dict[str, int]:
        return {name: self.round.corrections.get(name, 0) for name in self.players}

    @property
    def skipped(self) -> list[Song]:
        """The unplayed songs just before the open one, which the round's choice leaves out."""
        if not self.is_open:
            return []
        before = self.songs[: self.round.questions[-1].place]
        waiting = list(takewhile(lambda song: song not in self.played, reversed(before)))
        fitting = any(
            _fits(song, self.round.choice) for song in waiting
        )  # so it was asked out of turn
        return [] if fitting else waiting[::-1]

    @property
    def winner(self) -> str | None:
        asked = len(self.round.questions)
        if self.is_open or asked < self.options.questions:
            return None
        return scoring.round_winner(self.tallies, asked, self.options.questions)

    @property
    def chooser(self) -> str | None:
        if self.winner is None:
            return None
        return scoring.may_choose(scoring.ranking(self.tallies), self.chosen)[0]

    def offers(self, what: str) -> list[str]:
        if what != "list":
            return self.options.offers(what)
        named = (name for song in self.songs for name in song.lists)
        return list(dict.fromkeys(["normal", "all-genres", *named]))

    def unplayed(self, choice: Choice) -> list[int]:
        """The places of the songs that a round may still use."""
        return [
            place
            for place, song in enumerate(self.songs)
            if _fits(song, choice) and song not in self.played
        ]

    def next_song(self) -> int:
        places = self.unplayed(self.round.choice)
        if len(self.rounds) == 1 and len(self.round.questions) < self.options.topical:
            topical = (n for n, s in enumerate(self.songs) if s.topical and s not in self.played)
            places = [*topical, *places]
        if not self.songs:
            raise ValueError("Load a question list first.")
        if not places:
            raise ValueError(
                f"No song is left for this round ({self.round.choice}). "
                "Load more questions, or ask a song by its name."
            )
        return places[0]

    def open_question(self) -> Question:
        if self.question is None or self.question.closed:
            raise ValueError("No question is open. Ask the next one first.")
        return self.question

    def _present(self, player: str) -> None:
        if player not in self.players:
            raise unknown("player", player, self.players)

    def configured(self, values: dict[str, Any]) -> QuizOptions:
        """The options with these changes."""
        for name in values:
            if name not in SETTINGS:
                raise unknown("option of a hosted quiz", name, SETTINGS)
        options = make_options(QuizOptions, asdict(self.options) | values)
        assert isinstance(options, QuizOptions)
        return options

    # The entries

    def configure(self, values: dict[str, Any]) -> None:
        self.options = self.configured(values)

    def load(self, songs: list[Song]) -> None:
        self.songs = songs

    def join(self, player: str) -> None:
        if not 0 < len(player) <= MAX_NAME:
            raise ValueError(f"A name has 1 to {MAX_NAME} characters, unlike {quoted(player)}.")
        if player in self.players:
            raise ValueError(f"{player} is playing already.")
        if len(self.players) >= MAX_PLAYERS:
            raise ValueError(f"The room is full: the limit is {MAX_PLAYERS} players.")
        self.players.append(player)

    def leave(self, player: str) -> None:
        self._present(player)
        self.players.remove(player)

    def ask(self, place: int) -> None:
        if self.is_open:
            raise ValueError("This question is still open. Reveal it, or throw it out.")
        if self.winner:
            raise ValueError(f"{self.winner} has won the round, and {self.chooser} is to choose.")
        if not self.players:
            raise ValueError("Add the players first.")
        if len(self.round.questions) >= MAX_QUESTIONS:
            raise ValueError(f"A round has at most {MAX_QUESTIONS} questions.")
        if not 0 <= place < len(self.songs):
            raise ValueError(f"The question list has no song {place + 1}.")
        extension = (
            self._corrections() if len(self.round.questions) >= self.options.questions else None
        )
        self.round.questions.append(Question(self.songs[place], place, extension=extension))
        self.thrown_out = None
        self.played.add(self.songs[place])

    def push(self, player: str) -> None:
        question = self.open_question()
        self._present(player)
        if any(push.player == player for push in question.pushes):
            raise ValueError(f"{player} has pushed already.")
        question.pushes.append(Push(player))

    def withdraw(self, player: str) -> None:
        question = self.open_question()
        question.pushes.remove(question.push_by(player))

    def answer(self, player: str, answer: str, right: bool, reason: str) -> None:
        if len(answer) > MAX_ANSWER:
            raise ValueError(f"An answer has at most {MAX_ANSWER} characters.")
        if all(push.player != player for push in self.open_question().pushes):
            self.push(player)
        push = self.open_question().push_by(player)
        push.answer, push.right, push.reason = answer, right, reason

    def overrule(self, player: str, right: bool, number: int) -> None:
        if not 1 <= number <= len(self.round.questions):
            raise ValueError(f"This round has no question {number}.")
        push = self.round.questions[number - 1].push_by(player)
        push.right, push.reason = right, "the host's ruling"

    def recount(self, player: str, right: bool, number: int) -> None:
        """Overrule in a round with extensions, each of which counts only if it followed a tie."""
        self.overrule(player, right, number)
        for asked, question in enumerate(self.round.questions):
            if question.extension is not None:
                before = self.round.tallies(question.extension, asked)
                question.counts = len(scoring.leaders(before)) > 1

    def reveal(self) -> None:
        question = self.open_question()
        question.closed = True
        for push in question.pushes:
            if push.right is None:
                push.right, push.reason = False, "no answer"

    def discard(self) -> None:
        if self.question is None:
            raise ValueError("This round has no question to throw out.")
        self.thrown_out = self.round.questions.pop().song

    def correct(self, player: str, points: int) -> None:
        self._present(player)
        if abs(points) > 1000:
            raise ValueError("A correction is at most 1,000 points.")
        self.round.corrections[player] = self.round.corrections.get(player, 0) + points

    def choose(self, rule: str, songs: str, start: str, difficulty: str) -> None:
        chooser, choice = self.chooser, Choice(rule, songs, start, difficulty)
        if chooser is None:
            raise ValueError("Nobody chooses until the round is won.")
        for what, value in choice._asdict().items():
            if value not in (offers := self.offers(what)):
                raise ValueError(
                    f"For the {what} this room offers {listed(offers)}, not {quoted(value)}."
                )
        self.chosen = scoring.after_choosing(chooser, self.players, self.chosen)
        self.round.final = self.tallies
        self.rounds.append(Round(choice, chooser))
        self.thrown_out = None
