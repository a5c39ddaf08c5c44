"""The panel in which a tour is taken, and edited."""

from collections.abc import Callable
from typing import Any

import traitlets

from explorer.authoring.mistakes.diagnosis import explained, line_behind
from explorer.coach.touring.itinerary import Itinerary, find_tour
from explorer.engine import Game
from explorer.formats.text import decode_text
from explorer.formats.tours import MAX_BYTES, parse_tour, tour_text
from explorer.match.jobs import Job
from explorer.system.autosave import Autosave, saves
from explorer.text.wording import quoted
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Act, Styled
from explorer.ui.kit.templates import render, script
from explorer.ui.kit.uploads import Upload, upload_button
from explorer.ui.kit.widgets import Words, box, button, put, show
from explorer.ui.touring.handout import tour_page
from explorer.ui.touring.pages import title_of, tour_data

KIND = "tours"


class Player(Styled):
    """The page turns the tour by itself. It calls `act` only to edit it, or to leave."""

    _esm = script("tour.js", "tour-widget.js")
    pages = traitlets.List[Any]().tag(sync=True)
    boards = traitlets.List[str]().tag(sync=True)
    place = traitlets.Int(0).tag(sync=True)

    def __init__(self, act: Act) -> None:
        super().__init__(act, "rx-player", "tour.css")


class TourPanel(PanelBox):
    """With no `tour`, it finds one in the background. `leave` is for "Play it yourself"."""

    _keeps_notice = ("draw", "theme", "found", "step")

    def __init__(
        self, game: Game[Any], tour: Itinerary | None, leave: Callable[[], None] | None = None
    ) -> None:
        super().__init__("rx-panel rx-touring")
        self._game, self._leave, self._editing, self._order = game, leave, False, 0
        self._player, self._title = Player(self._act), Words().add_class("rx-headline")
        self._edit = button("Edit", "Reword, drop and reorder stops", lambda: self._act("edit"))
        self._files = box(
            "rx-tools",
            button("Earlier edits", "Edits save themselves", lambda: self._act("earlier")),
            button("Save", "Download this tour, to open again", lambda: self._act("save")),
            upload_button(".json", lambda upload: self._act("upload", upload)),
        )
        self._tools = box(
            "rx-tools",
            self._files,
            self._edit,
            button("Hand-out", "Download a page for any phone", lambda: self._act("handout")),
        )
        header = box("rx-header", self._title, self._tools)
        self.children = self._page, header, box("rx-stages", self._player, self._notices)
        self.tour: Itinerary | None = None
        self._stale = self._unkept = False  # whether the pages, and the autosave, are behind
        self._job: Job[Itinerary] | None = None
        with self._lock:
            if tour:
                self._take(tour)
                self._notice = self._on_earlier(None, quiet=True)
            else:
                self._job = Job(self._find, watch=lambda job: self._act("found", job))
            self._redraw()

    @classmethod
    def of_game(cls, game: Game[Any], close: Callable[[], None] | None = None) -> "TourPanel":
        return cls(game, None, close)

    def __repr__(self) -> str:
        return f"<Tour of {self._game.title}>"

    def _find(self, job: Job[Itinerary]) -> Itinerary:
        def report(_: float) -> None:
            if job.cancelled:
                raise KeyboardInterrupt

        return find_tour(self._game, report=report)

    def _on_found(self, job: Job[Itinerary]) -> Notice | None:
        if job.error:
            behind = line_behind(job.error)
            notice = Notice.of(job.error)
            self._player.html = render("tour-waiting", failed=True)
            return notice._replace(text=str(explained(job.error, *behind))) if behind else notice
        if job.result and not job.cancelled:
            self._take(job.result)
            return self._on_earlier(None, quiet=True)
        return None

    def _take(self, tour: Itinerary) -> None:
        self.tour, self._stale = tour, True
        self._saved = Autosave(KIND, self._game.id, start=tour_text(tour))
        tour.watchers.append(self._changed)

    def _changed(self) -> None:
        self._stale = self._unkept = True
        self._redraw()

    def _autosave(self) -> None:
        if self.tour and self._unkept:
            self._saved.write(tour_text(self.tour))
            self._unkept = False

    def _let_go(self) -> None:
        if self._job:
            self._job.cancel()
        if self.tour:
            self.tour.watchers.remove(self._changed)

    @property
    def _serial(self) -> int:
        return self._order

    def _draw(self) -> None:
        tour, title = self.tour, self._game.title
        self._title.value = f"Editing the tour of {title}" if self._editing else f"Learn {title}"
        show(self._tools, bool(tour))
        show(self._files, self._editing)
        put(self._edit, description="Done" if self._editing else "Edit")
        if tour is None:
            self._player.html = self._player.html or render("tour-waiting", failed=False)
        elif self._editing:
            self._player.html = render("tour-edit", tour=tour, title=title_of, serial=self._order)
        else:
            if self._stale:
                pages, boards = tour_data(tour, live=bool(self._leave))
                put(self._player, pages=pages, boards=boards, html="")
            self._stale, self._player.html = False, ""

    # Taking the tour

    def _on_step(self, by: int) -> None:
        if not self._editing:
            self._player.place = max(0, min(self._player.place + by, len(self._player.pages) - 1))

    def _on_leave(self, _: object) -> None:
        if self._leave:
            self._leave()

    def _on_handout(self, _: object) -> None:
        self._page.download(f"{self._game.id}-tour.html", tour_page(self._ready))

    # Editing it

    @property
    def _ready(self) -> Itinerary:
        if self.tour is None:
            raise ValueError("The tour is not ready yet.")
        return self.tour

    def _on_edit(self, _: object) -> None:
        self._editing = not self._editing

    def _on_reword(self, value: tuple[str, str]) -> None:
        self._ready.reword(int(value[0]), value[1])

    def _on_arrange(self, value: str) -> None:
        tour, (how, number) = self._ready, value.split()
        place = int(number)
        if how in ("up", "down"):
            tour.move(place, place + (1 if how == "down" else -1))
        elif how == "aside":
            tour.set_aside(place, not tour.stops[place].side_trip)
        else:
            (tour.drop if how == "drop" else tour.restore)(place)
        self._order += 1

    def _on_save(self, _: object) -> None:
        self._page.download(f"{self._game.id}-tour.json", tour_text(self._ready))

    def _on_upload(self, upload: Upload) -> None:
        self._open(decode_text(upload.content, upload.name, MAX_BYTES), upload.name)

    def _on_earlier(self, _: object, *, quiet: bool = False) -> Notice | None:
        others = [save for save in saves(KIND, self._game.id) if save.path != self._saved.path]
        offers = [(f"Use the edits made {s.when}", "resume", s.path.name) for s in others]
        if not offers:
            return None if quiet else Notice("There are no earlier edits of this game's tour.")
        return Notice("A tour of this game was edited here.", offers=offers[: 1 if quiet else 10])

    def _on_resume(self, name: str) -> None:
        found = [save for save in saves(KIND, self._game.id) if save.path.name == name]
        if not found:
            raise ValueError("That save is no longer there.")
        self._open(found[0].text(), "those edits")

    def _open(self, text: str, name: str) -> None:
        """The tour stays the same object, since a notebook may hold it."""

        def own(game: str) -> type[Game[Any]]:
            if game != self._game.id:
                raise ValueError(f"It is a tour of {quoted(game)}, not of {self._game.id!r}.")
            return type(self._game)

        opened, tour = parse_tour(text, name, own), self._ready
        tour.watchers.remove(self._changed)
        vars(tour).update(vars(opened), watchers=tour.watchers)
        self._take(tour)
        self._order, self._player.place = self._order + 1, 0
