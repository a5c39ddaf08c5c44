"""Homework: the questions in a record's notes, each on its position, and their marking."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from math import isclose
from typing import NamedTuple

from markupsafe import Markup

from explorer.coach.questions import Question
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Move, Timeline, View, seat_name
from explorer.engine.play.node import Node
from explorer.engine.play.position import Position
from explorer.engine.table.seats import valid_viewer
from explorer.formats.json_text import parse_json
from explorer.formats.text import decode_text
from explorer.match.instants import instants_to
from explorer.match.seen import Seen
from explorer.room.guards import LONGEST_ANSWER, one_line
from explorer.text.answers import read_name, read_number, read_truth, stems
from explorer.ui.kit.templates import render, static

FORMAT = 1
MOST_QUESTIONS, MAX_BYTES = 50, 2**18  # the bytes are of one student's file
LOG_LENGTH = 40
CLOSE = 0.005  # so that 33% is a third
SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")  # a board draws 9H as 9♥
SENTENCE_END = re.compile(r"[.!:](?:\s|$)|[\n。]|,?\s(?:because|since)\s|\s[—–-]\s")
HOW = (
    "Go to a position in the panel, and write a note such as "
    "“Predict: What should Red do? Choices: bet | check Answer: bet”."
)
Cell = str | float


class Task(NamedTuple):
    """All that a student is sent of one question."""

    text: str
    choices: tuple[str, ...]
    viewer: int
    board: Markup
    status: str
    log: list[str]


def _key(question: Question) -> list[str]:
    """The answers that get the mark: those in the first sentence after `Answer:`, parted by `|`."""
    first = SENTENCE_END.split(question.answer)[0]
    if question.answer in question.choices:
        return [question.answer]
    written = list(filter(None, map(str.strip, re.split("[|｜]", first))))
    if not question.choices:
        return written
    with suppress(ValueError):
        return [read_name(each, question.choices) for each in written]
    said = f" {stems(first)} "
    named = [choice for choice in question.choices if f" {stems(choice)} " in said]
    return named if len(named) == 1 and not re.search(r" (not|never|t) ", said) else []


def _move_in(text: str, position: Position) -> Move | None:
    """The legal move that a text names, in any of its forms."""
    with suppress(Exception):  # a game's own reader of moves may fail on any text
        move, refusals = position.judge(text)
        return None if refusals else move
    return None


def _meant(text: str, kinds: Iterable[str], position: Position) -> set[Move | None]:
    """The legal move that a text names, or else those that it names but for their first word."""
    forms = text, text.translate(SUIT_LETTERS)
    whole = {_move_in(form, position) for form in forms} - {None}
    return whole or {_move_in(f"{k} {form}", position) for k in kinds for form in forms} - {None}


def _agrees(given: str, key: str, node: Node) -> bool:
    """As the same move, the same number, the same yes or no, or else the same words."""
    position = node.position
    if position.actor not in (None, CHANCE):
        kinds = {move.kind for move in position.candidates()}
        if move := _move_in(key, position):
            return _meant(given, kinds, position) == {move}
        word, _, rest = given.strip().partition(" ")
        if word.casefold() in kinds and re.fullmatch(r"-?\d+", key):  # as in "bid 2"
            given = rest
    with suppress(ValueError):
        wanted = read_number(key)
        share = 0 < wanted < 1 or "%" in key
        room = CLOSE if share else CLOSE * abs(wanted) * (wanted % 1 != 0)
        try:
            return isclose(read_number(given, share), wanted, abs_tol=room + 1e-12)
        except ValueError:
            return False
    with suppress(ValueError):
        return read_truth(given) == read_truth(key)
    return (bool(stems(key)) and stems(given) == stems(key)) or given == key


class Assignment:
    """A note for one seat is seen as that seat; any other as `seen_by`, or the seat to move."""

    def __init__(
        self, timeline: Timeline, title: str | None = None, seen_by: int | str | None = None
    ) -> None:
        self.game, self.title = timeline.game, title or f"Homework: {timeline.game.title}"
        usual = None if seen_by is None else valid_viewer(seen_by, self.game.players)
        asked = [
            (node, note, question)
            for node in timeline.root.downward()
            for note in node.notes
            if (question := Question.of(note.text))
            if note.audience != ()  # which is for the referee alone
        ]
        if not 0 < len(asked) <= MOST_QUESTIONS:
            many = f"This game has {len(asked)} questions, past the limit of {MOST_QUESTIONS}."
            raise ValueError(many if asked else f"This game has no question for students. {HOW}")
        self.tasks: list[Task] = []
        self._nodes = [node for node, *_ in asked]
        self._written = [question.answer for *_, question in asked]
        self.keys = [_key(question) for *_, question in asked]
        for node, note, question in asked:
            actor = node.position.actor
            viewer = (SPECTATOR if actor in (None, CHANCE) else actor) if usual is None else usual
            if note.audience and viewer not in (*note.audience, REFEREE):
                viewer = note.audience[0]
            assert viewer is not None
            seen = Seen(timeline, viewer, instants_to(timeline, node)[-1])
            log = [event.text for event in seen.log(LOG_LENGTH)]
            board = Markup(seen.scene.svg())
            self.tasks.append(Task(*question[:2], viewer, board, seen.status, log))
        # Of public things alone, or a key or a card could be found by trying each.
        asking = [(q[:2], View(node.position, SPECTATOR).history) for node, _, q in asked]
        self.id = sha256(json.dumps(asking).encode()).hexdigest()[:16]

    @cached_property
    def cautions(self) -> list[str]:
        """What the teacher should know before handing it out."""
        found = [
            f"Question {n} is left for you to mark: "
            + ("its answer is none of its choices." if written else "it has no answer.")
            for n, (key, written) in enumerate(zip(self.keys, self._written, strict=True), 1)
            if not key
        ]
        above = [set(node.upward()) for node in self._nodes]
        for n, (node, task) in enumerate(zip(self._nodes, self.tasks, strict=True)):
            for m, other in enumerate(self.tasks):
                if node in above[m] and (node is not self._nodes[m] or other.viewer != task.viewer):
                    found.append(
                        f"Question {m + 1} shows the game of question {n + 1} later, or from "
                        "another seat. Check that it does not give that answer away."
                    )
                    break
        return found

    def summary(self) -> list[str]:
        """For the teacher: each question with its key."""
        return [
            f"{n}. {task.text} (seen by {seat_name(task.viewer)}) Key: {' or '.join(key) or 'none'}"
            for n, (task, key) in enumerate(zip(self.tasks, self.keys, strict=True), 1)
        ]

    # Handing out

    def form(self, answers: Sequence[str] = (), serial: str = "") -> str:
        values = {"game": self.game, "tasks": self.tasks, "answers": answers, "serial": serial}
        return render("room/homework", title=self.title, **values)

    def page(self) -> str:
        """One file that needs no network. It is made from the tasks, which hold no key."""
        text = render(
            "offline",
            title=self.title,
            body=Markup(render("room/homework-page", form=Markup(self.form()))),
            styles=[Markup(static("offline.css")), Markup(static("room.css"))],
            setup=Markup(json.dumps({"format": FORMAT, "homework": self.id})),
            scripts=[Markup(static("homework.js"))],
        )
        return text.encode(errors="replace").decode()

    # Marking

    def read_answers(self, data: bytes, name: str) -> list[str]:
        """A student's name and then their answers, from the file that the page saved."""
        try:
            stored = parse_json(decode_text(data, name, MAX_BYTES), "It is nested too deeply.")
            if not isinstance(stored, dict) or "homework" not in stored:
                raise ValueError("It is not a file of answers.")
            if stored.get("format") != FORMAT:
                raise ValueError("It is in a newer format. Upgrade Rule Explorer.")
            if stored["homework"] != self.id:
                raise ValueError("It answers other questions than these.")
            answers = stored.get("answers")
            row = [stored.get("name"), *answers] if isinstance(answers, list) else []
            if len(row) != len(self.tasks) + 1 or not all(isinstance(cell, str) for cell in row):
                raise ValueError("Its name or its answers are damaged.")
        except ValueError as error:
            raise ValueError(f"Could not read {name}. {error}") from None
        return [one_line(str(cell))[:LONGEST_ANSWER] for cell in row]

    def _mark(self, number: int, given: str) -> Cell:
        if not (key := self.keys[number]):
            return ""
        if self.tasks[number].choices:
            return int(one_line(given) in map(one_line, key))
        return int(bool(given) and any(_agrees(given, k, self._nodes[number]) for k in key))

    def marked(self, rows: Iterable[Sequence[str]]) -> list[list[Cell]]:
        """From rows of a name and answers: a header, and a row for each student."""
        head: list[Cell] = ["Name", "Total", "Out of"]
        for n, task in enumerate(self.tasks, 1):
            head += [f"{n}. {task.text}", f"Mark {n}"]
        table, most = [head], sum(map(bool, self.keys))
        for name, *answers in sorted(rows, key=lambda row: row[0].casefold()):
            marks = [self._mark(n, given) for n, given in enumerate(answers)]
            cells = (cell for pair in zip(answers, marks, strict=True) for cell in pair)
            table.append([name, marks.count(1), most, *cells])
        return table
