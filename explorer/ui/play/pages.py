"""The HTML of the panel's surfaces, made from what the viewer is sent."""

from functools import partial
from typing import Any

from markupsafe import Markup

from explorer.analysis.what_if.win_chances import WinChances
from explorer.charts.chart import chance_text
from explorer.coach.winning import how_to_win
from explorer.engine import CHANCE, Game, Rule, seat_name
from explorer.match.choices import one_pick_back, picked_words, rows_of
from explorer.match.screen import Screen
from explorer.match.seen import Seen
from explorer.text.wording import renamed
from explorer.ui.kit.templates import render

LOG_LENGTH = 40
MAX_ROWS = 120
Offer = tuple[str, str, str, bool]  # label, action, value, whether it stands out


def rules_by_id(game: Game[Any]) -> dict[str, Rule]:
    return {rule.id: rule for rule in game.rules}


def _offers(screen: Screen, seen: Seen) -> list[Offer]:
    actor = seen.actor
    if screen.behind:
        return [("Next", "step", "1", True)]
    if actor is None:
        return [("Debrief", "stage", "Debrief", True)]
    if actor is CHANCE:
        return [("Leave it to the seed", "bot_move", "", True)]
    offers: list[Offer] = []
    if actor not in screen.match.people:
        if not screen.pause:
            offers.append((f"Let {seat_name(actor)}'s bot move", "resume", "", True))
    elif not seen.candidates:
        offers.append((f"I am {seat_name(actor)}: show what I see", "uncover", "", True))
    elif screen.picked:
        offers.append(("← Back", "narrow", "\n".join(one_pick_back(screen.picked)), False))
    elif default := seen.default:
        alone = len(seen.candidates) == 1
        offers += [(default if alone else f"Default: {default}", "move", default, True)]
        offers += [("Play on for me" if alone else "Defaults for the rest", "defaults", "", False)]
    return offers


def table_page(screen: Screen, place: str) -> str:
    """The board, whose turn it is, and the moves."""
    seen = screen.seen
    offered, offers = [] if screen.pause else seen.candidates, _offers(screen, seen)
    if [value for _, act, value, _ in offers if act == "move"] == list(offered):
        offered = []  # the only move is the default, which has its button
    return render(
        "table",
        serial=screen.serial,
        place=place,
        board=Markup(seen.board),
        seen=seen,
        picked=picked_words(screen.picked),
        rows=rows_of(offered, seen.legal, screen.picked, seen.scene.moves, seen.game)
        if offered
        else [],
        odds=seen.chances,
        offers=offers,
        rules=rules_by_id(seen.game),
    )


def aim_page(seen: Seen, back: str, *, example: bool) -> str:
    """Where the game stands and how it is won. `back` names a tool to return to."""
    words = ("Example" if example else seen.game.title, seen.headline)
    return render(
        "aim", headline=", ".join(filter(None, words)), aim=how_to_win(seen.game), back=back
    )


def log_page(screen: Screen) -> str:
    seen = screen.seen
    fresh, rules = len(seen.fresh_lines), rules_by_id(seen.game)
    events = seen.log(max(LOG_LENGTH, fresh))
    return render(
        "log", events=events, fresh=fresh, notes=seen.notes, rules=rules, serial=screen.serial
    )


def debrief_page(seen: Seen, chances: WinChances, review: str) -> str:
    return render(
        "debrief",
        debrief=seen.debrief,
        viewer=seen.viewer,
        seats=range(seen.game.players),
        chances=chances,
        review=review,
        most=MAX_ROWS,
        chance=chance_text,
        named=partial(renamed, names=seen.game.face_names),
        rules=rules_by_id(seen.game),
    )
