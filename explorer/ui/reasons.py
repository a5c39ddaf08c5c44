"""The answer to "Why?": the reasons for a figure, each of which leads to its step."""

from collections.abc import Callable
from functools import partial

from explorer.charts.answers import Answer
from explorer.charts.story import Story
from explorer.charts.why import Asked, asked
from explorer.engine import REFEREE, seat_name
from explorer.engine.belief.reasons import Reasons as Lines
from explorer.match.jobs import Job
from explorer.text.arguments import bot_name
from explorer.text.wording import renamed
from explorer.ui.kit.dispatcher import Dispatcher
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Styled
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import close_all

MOST_LINES = 8  # with more, those in the middle are folded away


class Reasons(Dispatcher):
    """`target` is that of the cell or dot that was clicked. `go` is told a step to show.

    `answer` is the chart's own, for a figure that comes from no zone.
    """

    def __init__(
        self,
        story: Story,
        target: str,
        go: Callable[[int], None],
        answer: Callable[[], Answer] | None = None,
    ) -> None:
        question = asked(target)
        super().__init__("rx-reasons")
        self._story, self._question, self._go, self._step = story, question, go, -1
        self._surface = Styled(self._act, "rx-why", "reasons.css")
        self.children = (self._surface,)
        with self._lock:
            self._job = Job[Answer | list[Lines]](
                lambda _: answer() if answer else _explained(story, question),
                watch=lambda _: self._redraw(),
            )
            self._redraw()

    def _on_go(self, step: str) -> None:
        self._step = int(step)
        self._go(self._step)

    def _draw(self) -> None:
        job, seat = self._job, self._story.seat
        self._surface.html = render(
            "reasons",
            note=self._question.note,
            answers=job.result,
            own=isinstance(job.result, Answer),
            problem=Notice.of(job.error).text if job.error else "",
            viewer="the referee" if seat is REFEREE else seat_name(seat),
            step=self._step,
            bot=self._story.assuming and bot_name(self._story.assuming),
            named=partial(renamed, names=self._story.view.game.face_names),
            most=MOST_LINES,
        )

    def _finish(self) -> None:
        """Errors are drawn in place of the reasons."""

    def close(self) -> None:
        if getattr(self, "comm", None):
            close_all([self])


def _explained(story: Story, question: Asked) -> list[Lines]:
    zones, faces, at, *_ = question
    return [story.belief().explain(zone, at, face=faces) for zone in zones]
