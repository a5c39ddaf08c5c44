"""A game that teaches itself."""

from os import PathLike
from typing import TYPE_CHECKING, Any

from explorer.api.finding import GameLike, class_of, of_record
from explorer.api.games import load
from explorer.authoring.mistakes.diagnosis import explained, line_behind
from explorer.coach.touring.itinerary import Itinerary, find_tour
from explorer.engine import Game
from explorer.engine.table.seats import valid_seat
from explorer.formats.text import read_text
from explorer.formats.tours import MAX_BYTES, parse_tour, tour_text
from explorer.system.saving import HTML, JSON, check_output, write_whole
from explorer.text.arguments import whole_number, without_options
from explorer.text.wording import quoted

if TYPE_CHECKING:
    from explorer.ui.touring.panel import TourPanel


class Tour(Itinerary):
    """A short real game with a stop at each rule. In a notebook it draws itself as a panel."""

    _panel: "TourPanel | None" = None

    def save(self, path: str | PathLike[str]) -> None:
        """Keep the tour, with its wording and order, for `read_tour`. It holds the hidden cards."""
        write_whole(path, tour_text(self), JSON)

    def export(self, path: str | PathLike[str], title: str | None = None) -> None:
        """Write the hand-out: one page that needs no Python and no network, and fits a phone."""
        if check_output(path, HTML).suffix.lower() not in HTML:
            raise ValueError(f"{path} must end in .html. To keep a tour for editing, use .save.")
        from explorer.ui.touring.handout import tour_page

        write_whole(path, tour_page(self, title), HTML)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.touring.panel import TourPanel

        if self._panel is None or self._panel.comm is None:
            self._panel = TourPanel(self.game, self)
        return {**self._panel._repr_mimebundle_(**kwargs), "text/plain": repr(self)}


def _public(found: Itinerary) -> Tour:
    return Tour(found.timeline, found.seed, found.stops, found.dropped)


@without_options
def tour(game: GameLike = "boss", seed: int = 0, *, seat: int | str = 0) -> Tour:
    """Find a short game in which the rules come up, for a learner who sits at `seat`."""
    loaded, seed = load(game), whole_number("seed", seed)
    try:
        return _public(find_tour(loaded, seed, valid_seat(seat, loaded.players)))
    except Exception as error:
        if behind := line_behind(error):
            error.add_note(str(explained(error, *behind)))
        raise


def read_tour(path: str | PathLike[str], game: GameLike | None = None) -> Tour:
    """Open a saved tour. One of a game of your own needs that `game`."""

    def find(name: str) -> type[Game[Any]]:
        if game is None:
            return of_record(name, 'name it as well: explorer.read_tour(path, "my_game.py")')
        if (own := class_of(game)).id != name:
            raise ValueError(f"It is a tour of {quoted(name)}, not of {own.id!r}.")
        return own

    return _public(parse_tour(read_text(path, MAX_BYTES), str(path), find))
