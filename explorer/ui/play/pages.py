"""The HTML of the panel's surfaces, made from views alone."""

from itertools import takewhile
from typing import Any

from markupsafe import Markup

from explorer.analysis.what_if.win_chances import WinChances
from explorer.charts.chart import chance_text
from explorer.coach.hindsight import Guess, swings
from explorer.engine import CHANCE, REFEREE, Game, Rule, View, seat_name
from explorer.engine.narration.events import Event
from explorer.engine.play.position import events_since
from explorer.formats.rulebook import ORIGINS, option_rulings, our_part
from explorer.match.choices import rows_of
from explorer.match.sitting import Sitting
from explorer.ui.kit.surface import render

LOG_LENGTH = 40
MAX_ROWS = 120
Offer = tuple[str, str, str, bool]  # label, action, value, whether it stands out


def rules_by_id(game: Game[Any]) -> dict[str, Rule]:
    return {rule.id: rule for rule in game.rules}


def _fresh(sitting: Sitting) -> tuple[Event, ...]:
    return events_since(sitting.position, sitting.viewer, sitting.previous)


def _offers(sitting: Sitting, view: View[Any]) -> list[Offer]:
    actor = view.actor
    if sitting.behind:
        return [("Next", "step", "1", True)]
    if actor is None:
        return [("Debrief", "stage", "Debrief", True)]
    if actor is CHANCE:
        return [("Leave it to the seed", "bot_move", "", True)]
    offers: list[Offer] = []
    if actor not in sitting.people:
        if not sitting.pause:
            offers.append((f"Let {seat_name(actor)}'s bot move", "resume", "", True))
    elif not view.candidates():
        offers.append((f"I am {seat_name(actor)}: show my hand", "uncover", "", True))
    elif sitting.picked:
        offers.append(("← All moves", "narrow", "", False))
    elif default := sitting.game.suggestion(view):
        alone = len(view.candidates()) == 1
        offers += [(default if alone else f"Default: {default}", "move", default, True)]
        offers += [("Play on for me" if alone else "Defaults for the rest", "defaults", "", False)]
    return offers


def table_page(sitting: Sitting, place: str) -> str:
    """The board, whose turn it is, and the moves."""
    game, view, hand, before = sitting.game, sitting.view, sitting.hand_view, sitting.previous
    since = sitting.scene(before) if before else None
    scene = sitting.scene(sitting.position)
    offered = [] if sitting.pause else hand.candidates()
    offers = _offers(sitting, hand)
    if [value for _, act, value, _ in offers if act == "move"] == list(offered):
        offered = []  # the only move is the default, which has its button
    return render(
        "table",
        serial=sitting.serial,
        place=place,
        board=Markup(scene.svg(since)),
        shape=f"{scene.width:g} / {scene.height:g}",
        view=view,
        picked=sitting.picked,
        news=" ".join(map(str, _fresh(sitting)[-2:])) if sitting.behind else "",
        rows=rows_of(offered, hand.legal(), sitting.picked) if offered else [],
        odds=sitting.position.chances() if offered else {},
        offers=offers,
        rules=rules_by_id(game),
    )


def log_page(sitting: Sitting) -> str:
    fresh, viewer = len(_fresh(sitting)), sitting.viewer
    return render(
        "log",
        events=sitting.view.recent(max(LOG_LENGTH, fresh)),
        fresh=fresh,
        notes=[note for note in sitting.timeline.notes if note.heard_by(viewer)],
        rules=rules_by_id(sitting.game),
    )


def rules_page(game: Game[Any], wanted: str) -> str:
    rulings = option_rulings(game)
    return render(
        "rules", game=game, wanted=wanted, rulings=rulings, origins=ORIGINS, our_part=our_part
    )


def _spans(guesses: list[Guess]) -> list[tuple[Guess, Guess]]:
    """For each secret, the guess when it was new, and one three quarters through its life."""
    lives: dict[object, list[Guess]] = {}
    for guess in guesses:
        lives.setdefault((guess.round, guess.zone, len(guess.truth) > 1 or guess.truth), []).append(
            guess
        )
    return [
        (life[0], life[len(life) * 3 // 4] if len(life[0].truth) == 1 else life[0])
        for life in lives.values()
    ]


def debrief_page(sitting: Sitting, guesses: list[Guess], chances: WinChances) -> str:
    line, viewer, game = sitting.timeline.line(), sitting.viewer, sitting.game
    end: View[Any] = View(line[-1].position, viewer)
    rule = end.outcome.rule if end.outcome else None
    return render(
        "debrief",
        end=end,
        verdict=list(takewhile(lambda event: event.rule == rule, end.recent(8)[::-1]))[::-1],
        seats=range(game.players),
        chances=chances,
        swings=swings(line)[-MAX_ROWS:],
        notes=[(i, n) for i, node in enumerate(line) for n in node.notes if n.heard_by(viewer)],
        secrets=bool(end.zones),
        guesses=_spans(guesses)[:MAX_ROWS] if viewer is REFEREE else None,
        chance=chance_text,
        rules=rules_by_id(game),
    )
