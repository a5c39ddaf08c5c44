"""What each click on a record, a saved game or an export does."""

from collections.abc import Callable
from os.path import lexists
from typing import TYPE_CHECKING, Any

from explorer.engine import Timeline, seat_name
from explorer.formats.records import ResultChanged
from explorer.match.saves import SavedGame
from explorer.system.file_kinds import BOARD, PAGE, RECORD
from explorer.system.saving import check_output, write_whole
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.uploads import Upload

if TYPE_CHECKING:
    from explorer.ui.play.layout import Layout


class RecordActions:
    """A method `on_<action>` for each, as in `Actions`."""

    def __init__(self, layout: "Layout") -> None:
        self._layout, self._offered = layout, layout.saves.latest()
        self._rescored: Timeline | None = None

    # Saved games

    def resume_notice(self) -> Notice | None:
        if self._offered is None:
            return None
        offers = [("Resume it", "resume_saved", ""), ("Other saved games", "drawer", "Files")]
        return Notice(f"You were playing {self._layout.files.label(self._offered)}.", offers=offers)

    def on_resume_saved(self, chosen: SavedGame | str | None) -> Notice | None:
        saved = chosen if isinstance(chosen, SavedGame) else self._offered
        return (
            self._open(lambda: self._layout.files.resumed(saved), "Game resumed.")
            if saved
            else None
        )

    # Records

    def on_save(self, replace: str | None) -> Notice:
        files, match = self._layout.files, self._layout.screen.match
        path = files.path
        if replace != str(path) and files.would_replace(match.timeline):
            check_output(path, holds=RECORD)  # no offer to replace another kind of file
            offers = [("Replace it", "save", str(path)), ("Open it", "open", "")]
            return Notice(f"{path} is already there.", offers=offers)
        match.timeline.seats = match.seats
        files.save(match.timeline)
        self._layout.drawer = ""
        return Notice(f"Saved as {path}.")

    def on_open(self, _: Any) -> Notice:
        return self._open(self._layout.files.open, "Record opened.")

    def on_upload(self, file: Upload) -> Notice:
        return self._open(lambda: self._layout.files.uploaded(file), "Record opened.")

    def on_rescore(self, _: Any) -> Notice | None:
        timeline, self._rescored = self._rescored, None
        return self._opened(timeline, "Replayed under the present rules.") if timeline else None

    def _open(self, read: Callable[[], Timeline], news: str) -> Notice:
        try:
            return self._opened(read(), news)
        except ResultChanged as error:
            self._rescored = error.timeline
            offers = [("Replay it under the present rules", "rescore", "")]
            return Notice(f"The game was not opened. {error.change}", offers=offers)

    def _opened(self, timeline: Timeline, news: str) -> Notice:
        before, stored = self._layout.screen, timeline.seats
        self._layout.seat(screen := before.opening(timeline))
        words, match = [news, "The game before it is kept under Set up."], screen.match
        if stored is None and any(before.match.bots):
            words.append("The record does not say who played, so every seat is a person's.")
            return Notice(" ".join(words), offers=[("Play against bots", "seat_bots", "")])
        for seat, (was, now) in enumerate(zip(stored or (), match.seats, strict=False)):
            if was != now:
                words.append(f"{seat_name(seat)}'s bot {was} is not here, so {now} plays.")
        return Notice(" ".join(words))

    def on_seat_bots(self, _: Any) -> None:
        self._layout.screen = self._layout.screen.against_bots()

    def on_download(self, _: Any) -> None:
        self._layout.page.download(self._layout.files.path.name, self._layout.screen.seen.record())

    # Exports

    def on_export(self, replace: str | None) -> Notice:
        path = self._layout.exports.path
        if replace != str(path) and lexists(path.expanduser()):
            check_output(path, holds=BOARD if path.suffix.lower() == ".svg" else PAGE)
            return Notice(f"{path} is already there.", offers=[("Replace it", "export", str(path))])
        text, words = self._layout.exports.made(self._layout.screen)
        write_whole(path, text)
        self._layout.drawer = ""
        return Notice(f"Saved as {path}, {words}")

    def on_download_export(self, _: Any) -> Notice:
        name = self._layout.exports.path.name
        text, words = self._layout.exports.made(self._layout.screen)
        self._layout.page.download(name, text)
        self._layout.drawer = ""
        return Notice(f"Sent {name} to your downloads, {words}")
