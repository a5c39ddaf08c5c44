"""The panel of a review: its luck, its gravest mistakes, and the table at one of them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from explorer.coach.reviewing.puzzles import Puzzle
from explorer.coach.reviewing.reviewer import Mistake, Reviewer
from explorer.engine import REFEREE, seat_name
from explorer.engine.play.node import Node
from explorer.formats.puzzles import keep, kept
from explorer.match.coaching import Reviewing
from explorer.ui.kit.dispatcher import Handler, PanelBox
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import box, button, show
from explorer.ui.reviewing.following import Following
from explorer.ui.reviewing.puzzle_panel import PuzzlePanel

if TYPE_CHECKING:
    from explorer.ui.play.tools import Host

FEW = 3
Visit = Callable[[Node, str | None], None]  # show a node at the table, and perhaps play a move


class ReviewPanel(Following):
    """`seats` are those whose reviews the viewer may read. Work not yet started is started."""

    def __init__(
        self, reviewing: Reviewing, visit: Visit, seats: Sequence[int] = (), start: bool = True
    ) -> None:
        super().__init__("rx-review-stack")
        self.reviewing, self._visit, self._seats = reviewing, visit, seats
        self.puzzles: PuzzlePanel | None = None
        self._chosen: int | None = None
        self._all, self._kept = False, set[tuple[int, int]]()
        self._frame = box("rx-panel rx-review", self._page, self.sheet, self._notices)
        self.children = [self._frame]
        self._follow(reviewing, start=start)
        self._redraw()

    def _mistake(self, step: int | str) -> Mistake:
        found = (m for m in self.reviewing.reviewer.mistakes if m.step == int(step))
        if mistake := next(found, None):
            return mistake
        raise ValueError("That finding was provisional, and is being judged again.")

    def _handler(self, action: str, value: Any) -> Handler | None:
        if action in ("try", "visit"):  # either may close this panel, so nothing is drawn after it
            for mistake in self.reviewing.reviewer.mistakes:
                if str(mistake.step) == str(value):
                    self._visit(mistake.node, mistake.better if action == "try" else None)
            return None
        return super()._handler(action, value)

    def _on_choose(self, step: int | str) -> None:
        self._chosen = int(step)

    def _on_all(self, _: object) -> None:
        self._all ^= True

    def _on_stop(self, _: object) -> None:
        self.reviewing.cancel()

    def _on_seat(self, seat: int | str) -> None:
        if int(seat) in self._seats:
            self.reviewing = self.reviewing.for_seat(int(seat))
            self._chosen, self._all = None, False
            self._follow(self.reviewing)

    def _on_keep(self, step: int | str) -> None:
        mistake = self._mistake(step)
        keep(Puzzle.of(mistake))
        self._kept.add((mistake.seat, mistake.step))

    def _on_puzzles(self, _: object) -> Notice | None:
        puzzles, faults = kept(type(self.reviewing.game))
        if faults and not puzzles:
            raise ValueError(faults[0])
        self.puzzles = PuzzlePanel(puzzles, lambda: self._act("back"))
        self.children = [self._frame, self.puzzles]
        return Notice(f"Some puzzles were left out. {faults[0]}") if faults else None

    def _on_back(self, _: object) -> None:
        puzzles, self.puzzles, self.children = self.puzzles, None, [self._frame]
        if puzzles is not None:
            puzzles.close()

    def _draw(self) -> None:
        reviewer = self.reviewing.reviewer
        mistakes = reviewer.mistakes
        chosen = next((m for m in mistakes if m.step == self._chosen), next(iter(mistakes), None))
        view = chosen.view if chosen else reviewer.last_view
        scene = view.game.board(view)
        self.sheet.html = render(
            "review",
            reviewing=self.reviewing,
            reviewer=reviewer,
            seats=self._seats,
            mistakes=mistakes if self._all else mistakes[:FEW],
            more=max(0, len(mistakes) - FEW),
            all=self._all,
            chosen=chosen,
            kept=self._kept,
            scene=scene,
            board=Markup(scene.svg()),
            problem=self.problem,
        )
        show(self._frame, self.puzzles is None)

    def _let_go(self) -> None:
        self._on_back(None)
        super()._let_go()

    def __repr__(self) -> str:
        return f"<Review of {seat_name(self.reviewing.reviewer.seat)}'s game>"


class ReviewAndTable(PanelBox):
    """A review by itself in a notebook. `table` is the panel in which a move was last tried."""

    def __init__(self, reviewing: Reviewing, explore: Callable[..., Any]) -> None:
        super().__init__("rx-review-stack")
        self._explore, self._reviewer = explore, reviewing.reviewer
        self.table: Any = None
        self.review = ReviewPanel(reviewing, lambda *to: self._act("visit", to), start=False)
        self._back = button("← Back to the review", "Close the table", lambda: self._act("back"))
        self.children = [self.review]

    def _on_visit(self, to: tuple[Node, str | None]) -> None:
        (node, move), timeline = to, self._reviewer.timeline
        self._on_back(None)
        timeline.jump(node)
        if move is not None:
            timeline.play(move)
        self.table = self._explore(timeline, seen_by=self._reviewer.seat)

    def _on_back(self, _: object) -> None:
        table, self.table, self.children = self.table, None, [self.review]
        if table is not None:
            table.close()

    def _draw(self) -> None:
        show(self.review, self.table is None)
        if self.table is not None:
            self.children = [self.review, self._back, self.table]

    def _let_go(self) -> None:
        self._on_back(None)
        self.review.close()
        self._back.close()


def review_tool(host: "Host") -> ReviewPanel:
    """The viewer's own game. The referee may read any seat's, as may all if nothing is hidden."""
    everyone, viewer = range(host.game.players), host.viewer
    seats = list(everyone) if viewer is REFEREE or not host.seen.has_secrets else [viewer]
    if seats[0] < 0:
        raise ValueError("A review shows what one seat knew. Choose that seat under Seen by.")
    first = viewer if viewer >= 0 else next((s for s in everyone if host.seats[s] is None), 0)

    def visit(node: Node, move: str | None) -> None:
        host.go(node) if move is None else host.play(move, node)

    return ReviewPanel(Reviewing(Reviewer(host.timeline, first), host.coach), visit, seats)
