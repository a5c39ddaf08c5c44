"""A folder of records, from a class room or from playtests, as data."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation.study import simulation
from explorer.api.finding import GameLike, class_of
from explorer.api.games import read
from explorer.bots.lookup import bots_of
from explorer.charts.simulations import Beside
from explorer.coach.playtests.records import BOT_GAMES, Playtests, RecordedGames
from explorer.engine import Bot, Game
from explorer.games import GAMES
from explorer.playtester import with_learned
from explorer.system.saving import HTML, write_whole
from explorer.text.arguments import whole_number
from explorer.text.wording import quoted

if TYPE_CHECKING:
    from explorer.coach.playtests.findings import Confusion, Findings

MOST_FILES = 20_000
Folder = str | PathLike[str]


def is_folder(given: object) -> bool:
    """A game's id comes before a folder of the same name."""
    try:
        named = isinstance(given, str | PathLike) and given not in ("", *GAMES)
        return named and Path(str(given)).expanduser().is_dir()
    except (OSError, ValueError):
        return False


def read_games(folder: Folder, game: GameLike | None = None) -> Playtests:
    """People's games, from the records in a folder or in a class room's.

    Records of a game of your own need that `game`. The result has an entry for each set of options,
    the most played first, with all that the result of `simulate` has.
    """
    if not isinstance(folder, str | PathLike) or not Path(folder).expanduser().is_dir():
        raise ValueError(f"There is no folder {quoted(folder)}.")
    path, rules = Path(folder).expanduser(), None if game is None else class_of(game)
    path = path / "games" if (path / "room.json").is_file() else path
    files = sorted(file for file in path.glob("*") if file.suffix.lower() == ".json")
    if not 0 < len(files) <= MOST_FILES:
        raise ValueError(f"{path} holds {len(files):,} .json files. Give 1 to {MOST_FILES:,}.")
    return Playtests((file.name, partial(read, file.resolve(), rules)) for file in files)


def beside_bots(given: Folder | Playtests | RecordedGames) -> tuple[Beside, str]:
    """The most played rules' games beside the best bot's, and what they rest on."""
    found = read_games(given) if isinstance(given, str | PathLike) else given
    people = found[0] if isinstance(found, Playtests) else found
    if not people.games:
        raise ValueError("None of these games has ended.")
    bots = simulation(people.game, next(iter(bots_of(people.game))), BOT_GAMES, 0).run()
    return Beside(bots, people), f"{people.label} {people.basis} Beside {bots.basis}".strip()


class PlaytestReport:
    """People's games beside bots'. `people` and `bots` have an entry for each set of options."""

    def __init__(self, findings: "Findings") -> None:
        self._findings, self.game, self.people = findings, findings.game, findings.playtests
        self.bots = [group.bots for group in findings.groups]

    @property
    def refusals(self) -> list["Confusion"]:
        """The rules that refused people's moves, each with `.rule`, `.times` and `.games`."""
        return self._findings.refusals

    @property
    def unmet(self) -> list[str]:
        """The ids of the rules that came up in none of the people's games."""
        first, *rest = ([u.rule.id for u in group.unmet] for group in self._findings.groups)
        return [rule for rule in first if all(rule in other for other in rest)]

    def save(self, path: Folder) -> None:
        """Write the report as one HTML file that needs no network."""
        from explorer.ui.playtests import playtest_page

        write_whole(path, playtest_page(self._findings), HTML)

    def __repr__(self) -> str:
        from explorer.ui.playtests import playtest_text

        return playtest_text(self._findings)


def playtest_report(
    game: Any,
    records: Folder | None,
    games: int | None = None,
    bots: str | Bot | None = None,
    seed: int = 0,
    jobs: int | None = None,
    full: bool = False,
    parts: object = None,
) -> PlaytestReport:
    """`report` on a folder: `game` itself, or `records` of that game."""
    from explorer.coach.playtests.findings import Findings

    def bot_for(rules: Game[Any]) -> Any:
        return with_learned(rules, bots or next(iter(bots_of(rules))), jobs, fast=True)

    if parts is not None:
        raise ValueError("A report on records has no parts to choose from.")
    if not (bots is None or isinstance(bots, str) or callable(bots)):
        raise ValueError(f"A report plays the same bot in every seat, not {quoted(bots)}.")
    games = BOT_GAMES if games is None else whole_number("games", games, 2)
    findings = Findings(read_games(game) if records is None else read_games(records, game))
    findings.run(bot_for, games, whole_number("seed", seed), jobs, full)
    return PlaytestReport(findings)
