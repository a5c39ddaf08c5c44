"""Loading, opening, checking and exploring a game."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from explorer.analysis.solving.best_play import LIMIT, BestPlay, solve
from explorer.analysis.what_if.another_rule import RuleReplay
from explorer.analysis.what_if.variants import carried_over, with_options
from explorer.api.catalogue import Catalogue, Shelf
from explorer.api.finding import GameLike, class_of, of_record
from explorer.authoring.game_files import reread
from explorer.authoring.mistakes.diagnosis import explained, line_behind
from explorer.engine import SPECTATOR, Bot, Game, Timeline, View
from explorer.engine.play.argument_types import movers_view, timeline_for, wrong_kind
from explorer.engine.play.record import MAX_BYTES
from explorer.formats.records import open_record, parse_record
from explorer.formats.text import read_text
from explorer.playtester import with_learned
from explorer.text.arguments import whole_number, without_options
from explorer.text.wording import quoted

if TYPE_CHECKING:
    from explorer.authoring.checks import CheckReport
    from explorer.ui.play.panel import Panel


def catalogue() -> Catalogue:
    """The ids of the games that come with Rule Explorer, and of those that packages add."""
    return Catalogue(Shelf())


def load(game: GameLike, preset: str | None = None, **options: Any) -> Game[Any]:
    """A game by its id, class or file. Given a loaded game, the same with some options changed."""
    if isinstance(game, Game) and preset is None:
        return with_options(game, **options) if options else game
    return class_of(game)(preset, **options)


def read(
    path: str | PathLike[str], game: GameLike | None = None, *, rescore: bool = False
) -> Timeline:
    """Open a record. One of a game of your own needs that `game`.

    It is refused if the rules now give other winners or scores, unless you ask to `rescore` it.
    """

    def find(name: str) -> type[Game[Any]]:
        if game is None:
            how = 'explorer.read(path, game="my_game.py"), or --game my_game.py in a command'
            return of_record(name, f"name it as well: {how}")
        own = class_of(game)
        if own.id != name:
            raise ValueError(f"It is a record of {quoted(name)}, not of {own.id!r}.")
        return own

    opened = parse_record if rescore else open_record
    return opened(read_text(path, MAX_BYTES), str(path), find)


def replay(timeline: Timeline, game: GameLike | None = None) -> RuleReplay:
    """Make the moves up to the cursor again, with the same luck, under edited rules.

    By default those are the game's file as it now is, or the class that its cell last defined.
    """
    timeline_for("replay", timeline)
    if not isinstance(game, Game):
        rules = reread(type(timeline.game)) if game is None else class_of(game)
        game = carried_over(timeline.game, rules)
    return RuleReplay(timeline, game)


@without_options
def check(game: GameLike, games: int = 6, *, seed: int = 0) -> "CheckReport":
    """Run the tests that every game inherits, on this many seeded random games."""
    from explorer.authoring import checks

    return checks.check(load(game), games, seed)


def explore(
    game: GameLike | Timeline = "boss",
    preset: str | None = None,
    *,
    seed: int | None = None,
    deal: Mapping[str, Sequence[str]] | None = None,
    chance: str = "auto",
    bots: str | Bot | Sequence[str | Bot | None] | None = None,
    seen_by: int | str | None = None,
    **options: Any,
) -> "Panel":
    """The panel, on a new game or on a timeline.

    `bots` is one for each seat, with None for a person; a single bot takes every seat but Red's.
    `seen_by` is a viewer, or its name; by default the screen follows the people's turns.
    """
    from explorer.api.panel_tools import TOOLS
    from explorer.ui.play.panel import Panel

    if isinstance(game, View):
        advice = 'Pass the timeline, and say who looks: explore(t, seen_by="red").'
        raise wrong_kind("explore", "a game or a timeline", game, advice)
    if not isinstance(game, Timeline):
        loaded = load(game, preset, **options)
        try:
            game = loaded.start(seed, deal=deal, chance=chance)
        except Exception as error:
            if behind := line_behind(error):
                error.add_note(str(explained(error, *behind)))
            raise
    elif options or preset or deal or seed is not None or chance != "auto":
        raise ValueError("A timeline already has its options, seed and deal. Pass it alone.")
    games = Shelf()
    games[game.game.id] = type(game.game)
    return Panel(game, games, with_learned(game.game, bots), seen_by, TOOLS)


@without_options
def best_play(of: GameLike | View[Any] | Timeline, *, limit: int = LIMIT) -> BestPlay:
    """Solve a game from its start, or from a view as that viewer knows things.

    A timeline stands for the view of the seat to move.
    A ValueError refuses a game of more than `limit` positions, or of more than two sides.
    """
    limit = whole_number("limit", limit, 1)
    if isinstance(of, View | Timeline):
        return solve(movers_view("best_play", of), limit)
    return solve(View(load(of).opening(), SPECTATOR), limit)
