"""Offering a tool's autosaves back, as a notice with a button for each."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from explorer.system.autosave import saves
from explorer.ui.kit.notice import Notice

AT_FIRST, ON_REQUEST = 2, 20


class EarlierWork:
    """`describe` names a save from its text, or raises a ValueError. The action is `resume`."""

    def __init__(self, kind: str, describe: Callable[[str], str]) -> None:
        self.kind, self._describe = kind, describe

    def greet(self, now: str, notice: Notice | None = None) -> Notice | None:
        """For a new panel: the latest saves, beside what else it has to say."""
        if not (offers := list(islice(self._offers(now), AT_FIRST))):
            return notice
        text = f"{notice.text if notice else ''}\nYour earlier work saved itself."
        return Notice(text.strip(), offers=offers)

    def offer(self, now: str) -> Notice:
        offers = list(islice(self._offers(now), ON_REQUEST))
        return Notice("Your earlier work:" if offers else "There is no other work.", offers=offers)

    def text(self, name: str) -> str:
        for save in saves(self.kind):
            if save.path.name == name:
                return save.text()
        raise ValueError("That save is no longer there.")

    def _offers(self, now: str) -> Iterator[tuple[str, str, str]]:
        """Without those that are the same as the work on show, or as a later one."""
        seen = {now}
        for save in saves(self.kind):
            with suppress(ValueError, OSError):  # a damaged save must not stop the panel
                if (text := save.text()) not in seen:
                    seen.add(text)
                    yield (
                        f"Resume {self._describe(text)} ({save.when})",
                        "resume",
                        save.path.name,
                    )
