"""A table as one viewer is sent it. Everything here is drawn from `Seen`."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.bots.lookup import FAST, bots_of
from explorer.charts.beliefs import basis
from explorer.charts.chart import chance_text
from explorer.coach.winning import how_to_win
from explorer.engine import Timeline
from explorer.engine.belief.zone_names import zone_names
from explorer.match.choices import one_pick_back, picked_words, rows_of
from explorer.match.instants import instants_to
from explorer.match.learned_bots import already_learned
from explorer.match.seen import Seen
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.templates import render

LOG_LENGTH, MOST_FRAMES, MOST_FACES = 40, 3, 60
HINT_EFFORT = 0.15
BROKEN = "Something went wrong at this table. Your teacher has been told, and the game is kept."
NO_BOARD = "<p>The board could not be drawn. The log tells what has happened.</p>"


class Picture(NamedTuple):
    """HTML, but for `status` and `error`, which are for the teacher."""

    board: str
    moves: str
    log: str
    frames: list[list[str]]  # the instants on the way here, each a board and its words
    picked: tuple[str, ...]
    status: str
    error: str


def picture(timeline: Timeline, viewer: int, serial: str, picked: tuple[str, ...] = ()) -> Picture:
    """It never raises, since the move before it has been made and saved."""
    try:
        return _drawn(timeline, viewer, serial, picked)
    except Exception as failure:
        error = f"The table could not be shown. {Notice.of(failure).text}"
        return Picture("", f"<p>{BROKEN}</p>", "", [], (), "", error)


def _drawn(timeline: Timeline, viewer: int, serial: str, picked: tuple[str, ...]) -> Picture:
    *passed, now = instants_to(timeline, timeline.node)
    seen = Seen(timeline, viewer, now._replace(before=(*passed, now)[0].before))
    rules = {rule.id: rule for rule in seen.game.rules}
    try:
        board, drawn, error = seen.board, seen.scene.moves, ""
        earlier = [Seen(timeline, viewer, instant) for instant in passed[-MOST_FRAMES:]]
        frames = [[frame.board, " ".join(map(str, frame.fresh[-2:]))] for frame in earlier]
    except Exception as failure:  # the game can go on by its buttons
        board, drawn, frames = NO_BOARD, {}, []
        error = f"The board could not be drawn. {Notice.of(failure).text}"
    offered = seen.candidates if seen.actor == viewer else []
    moves = render(
        "room/moves",
        seen=seen,
        serial=serial,
        picked=picked_words(picked),
        back="\n".join(one_pick_back(picked)),
        aim=how_to_win(seen.game).text,
        rows=rows_of(offered, seen.legal, picked, drawn, seen.game) if offered else [],
        default=seen.default if len(offered) > 1 and not picked else None,
        rules=rules,
    )
    events = seen.log(LOG_LENGTH)
    log = render("room/log", events=events, fresh=len(seen.fresh_lines), rules=rules)
    return Picture(board, moves, log, frames, picked, seen.status, error)


def odds_page(seen: Seen) -> str:
    """The chance of each face in each hidden zone, as a list that a narrow screen can hold."""
    story = seen.story()
    view = story.view
    zones = [zone for zone in seen.game.secrets(view) if view.zones[zone]]
    odds, names = {}, zone_names(view.zones, seen.game.players)
    for zone in zones:
        found = sorted(story.belief().odds(zone).items(), key=lambda pair: -pair[1])
        odds[names.get(zone, zone)] = [
            (face, chance_text(p), float(p)) for face, p in found[:MOST_FACES] if p
        ]
    return render("room/odds", odds=odds, basis=basis(story.belief(), zones) if zones else "")


def hint_page(seen: Seen, stopped: Callable[[], bool]) -> str:
    """Exact where the game can be solved, and else by the learned bot, or the game's best."""
    from explorer.coach.reviewing.hints import exact_hint, sampled_hint
    from explorer.coach.reviewing.judging import Judge, run

    view, game = seen.story().view, seen.game
    bot = already_learned(game, FAST) or next(iter(bots_of(game)))
    hint = run(exact_hint(view), stopped)
    hint = hint or run(sampled_hint(view, Judge(game, bot, 0, HINT_EFFORT)), stopped)
    return render("room/hint", hint=hint) if hint else ""
