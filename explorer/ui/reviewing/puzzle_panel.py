"""The panel in which puzzles are played."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from explorer.coach.reviewing.puzzles import Answer, Puzzle
from explorer.engine.play.position import legal_move
from explorer.formats.puzzles import puzzles_text
from explorer.match.choices import naming, one_pick_back, picked_words, rows_of
from explorer.match.coaching import Checking
from explorer.match.seen import Seen
from explorer.ui.kit.templates import render
from explorer.ui.reviewing.following import Following

LOG = 6  # lines of the story so far


class PuzzlePanel(Following):
    """With `leave`, it is a part of another panel, and has a button that calls that."""

    def __init__(self, puzzles: Sequence[Puzzle], leave: Callable[[], None] | None = None) -> None:
        super().__init__("rx-panel rx-review")
        self.puzzles, self._leave = list(puzzles), leave
        self.solved: set[int] = set()
        self.checking: Checking | None = None
        self._on_puzzle(0)
        self.children = [self._page, self.sheet, self._notices]
        self._redraw()

    @property
    def _puzzle(self) -> Puzzle:
        return self.puzzles[self._number]

    @property
    def _seen(self) -> Seen:
        return Seen(self._puzzle.timeline, self._puzzle.view.seat)

    @property
    def _serial(self) -> int:
        return self._number

    def _on_puzzle(self, number: int | str) -> None:
        self._number = int(number) % max(1, len(self.puzzles))
        self._picked: tuple[str, ...] = ()
        self._shown, self.checking = False, None
        self._follow(None)

    def _on_move(self, text: str) -> None:
        move = legal_move(self._puzzle.timeline.node.position, text)
        self._picked, self.checking = (), Checking(self._puzzle, move)
        self._follow(self.checking)

    def _on_narrow(self, parts: str) -> None:
        self._picked = tuple(parts.split("\n")) if parts else ()

    def _on_pick(self, part: str) -> None:
        tries = () if part in self._picked else ((*self._picked, part), (part,))
        self._picked = next((p for p in tries if naming(self._seen.candidates, p)), ())
        if self._picked and len(moves := naming(self._seen.candidates, self._picked)) == 1:
            self._on_move(moves[0])

    def _on_solution(self, _: object) -> None:
        self._shown, self.checking = True, None
        self._follow(None)

    def _on_download(self, _: object) -> None:
        name = f"{self._puzzle.timeline.game.id}-puzzles.json"
        self._page.download(name, puzzles_text(self.puzzles))

    def _handler(self, action: str, value: object) -> "Callable[..., None] | None":
        if action == "leave" and self._leave:
            self._leave()
            return None
        return super()._handler(action, value)  # type: ignore[return-value]

    def _draw(self) -> None:
        if not self.puzzles:
            self.sheet.html = render("puzzle", seen=None, nested=bool(self._leave))
            return
        seen, checking, picked = self._seen, self.checking, self._picked
        self._rules = {rule.id: rule for rule in seen.game.rules}
        answer = checking.answer if checking else None
        if answer and not self._shown:
            self.solved.add(self._number)
        self.sheet.html = render(
            "puzzle",
            nested=bool(self._leave),
            number=self._number,
            count=len(self.puzzles),
            solved=len(self.solved),
            seen=seen,
            board=Markup(seen.scene.svg()),
            log=seen.log(LOG),
            rows=rows_of(seen.candidates, seen.legal, picked, seen.scene.moves, seen.game),
            picked=picked_words(picked),
            back=one_pick_back(picked),
            checking=checking if checking and checking.running else None,
            answer=Answer(True, self._puzzle.text) if self._shown and answer is None else answer,
            problem=self.problem,
        )

    def __repr__(self) -> str:
        return f"<Puzzles: {len(self.solved)} of {len(self.puzzles)} solved>"
