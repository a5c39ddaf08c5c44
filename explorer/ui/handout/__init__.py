"""A hand-out: one viewer's account of a game and its branches, as one offline page."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from explorer.charts.beliefs import charts_of
from explorer.drawing import SEATS
from explorer.engine import Timeline, seat_name
from explorer.engine.rules.settings import changed_settings
from explorer.match.account import Account
from explorer.text.wording import unknown
from explorer.ui.handout.packing import Packer
from explorer.ui.kit.offline import offline_page
from explorer.ui.kit.templates import render, static


class HandOut(NamedTuple):
    """The page, and for the teacher alone, how many branches it omits."""

    html: str
    left_out: int


def hand_out(
    timeline: Timeline, viewer: int, title: str | None = None, charts: Sequence[str] = ()
) -> HandOut:
    """Made from what `viewer` is sent alone. `charts` are the Odds tab's; by default its first."""
    game, offered = timeline.game, charts_of(timeline.game)
    for name in charts:
        if name not in offered:
            raise unknown("chart", name, offered)
    account = Account(timeline, viewer)
    odds = {name: offered[name] for name in charts or list(offered)[:1]}
    title = title or game.title
    body = render(
        "handout",
        title=title,
        game=game,
        viewer=seat_name(viewer),
        style=SEATS[viewer] if viewer >= 0 else None,
        odds=list(odds),
        first_board=Markup(account.entries[0].seen.board),
        options=changed_settings(game.options, type(game).options),
    )
    html = offline_page(
        f"{title}, seen by {seat_name(viewer)}",
        Markup(body),
        style=static("handout.css"),
        script=static("handout.js"),
        data=Packer(account, list(odds.values())).data(),
    )
    return HandOut(html, account.left_out)
