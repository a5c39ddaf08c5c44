"""A tour as the data that `tour.js` turns: a page of HTML a stop, and the boards."""

from typing import Any

from explorer.coach.touring.itinerary import Itinerary
from explorer.coach.touring.stops import AIM, Stop
from explorer.engine.play.game import TURN_LIMIT
from explorer.ui.kit.templates import render
from explorer.ui.touring.slides import Slide, slides


def title_of(stop: Stop) -> str:
    words = stop.rule.replace("-", " ").replace("_", " ")
    return "The aim" if stop.kind == AIM else f"{words[:1].upper()}{words[1:]}"


def tour_data(tour: Itinerary, *, live: bool) -> tuple[list[dict[str, Any]], list[str]]:
    """The pages, and the boards to which they point. A closing page follows the main line."""
    boards: dict[str, int] = {}
    rules, main = {rule.id: rule for rule in tour.game.rules}, len(tour.main_line)

    def page(place: int, slide: Slide) -> dict[str, Any]:
        stop, title = slide.stop, title_of(slide.stop)
        if slide.result and place == main - 1:
            title = "The ending"
        where = f"Side trip {place - main + 1}" if stop.side_trip else f"{place + 1} of {main}"
        values = {"game": tour.game, "rule": rules.get(stop.rule), "title": title, "where": where}
        shown = filter(None, (slide.board, slide.after))
        return {
            "title": f"Side trip: {title}" if stop.side_trip else f"{place + 1}. {title}",
            "html": render("tour-stop", slide=slide, stop=stop, **values),
            "boards": [boards.setdefault(board, len(boards)) for board in shown],
            **{name: getattr(slide, name) for name in ("kind", "wanted", "parts", "replies")},
            "label": slide.wanted_label,
        }

    pages = [page(*each) for each in enumerate(slides(tour.timeline, tour.stops))]
    trips = [(main + 1 + n, title_of(stop)) for n, stop in enumerate(tour.side_trips)]
    left_out = {TURN_LIMIT.id, *(stop.rule for stop in tour.dropped)}
    unmet = [rules[rule] for rule in tour.unmet if rule not in left_out]
    closing = render("tour-end", game=tour.game, trips=trips, unmet=unmet, live=live)
    end: dict[str, Any] = {"title": "That is the game", "html": closing, "kind": "end"}
    pages.insert(main, end | {"boards": pages[main - 1]["boards"][-1:]})
    return pages, list(boards)
