"""A tour as one page that needs no Python and no network."""

from markupsafe import Markup

from explorer.coach.touring.itinerary import Itinerary
from explorer.ui.kit.offline import plain_page
from explorer.ui.kit.templates import render, static
from explorer.ui.touring.pages import tour_data


def tour_page(tour: Itinerary, title: str | None = None) -> str:
    title = title or f"Learn to play {tour.game.title}"
    pages, boards = tour_data(tour, live=False)
    return plain_page(
        title,
        Markup(render("tour-page", title=title, game=tour.game, stops=tour.stops)),
        style=static("tour.css"),
        script=static("tour.js") + static("tour-page.js"),
        data={"pages": pages, "boards": boards},
    )
