"""Commands for writing a game: a starter to edit, and the checks."""

import json
import keyword
import re
import unicodedata
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from shlex import quote

import click

import explorer
from explorer.cli.flags import PRESET, SEED, SET, chosen_game
from explorer.cli.start import main
from explorer.system.saving import explained
from explorer.text.wording import listed, quoted

EXAMPLES = [
    *("liars-dice", "sealed-bids", "courtiers", "whodunit", "code-breaker"),
    *("homestead", "wildfire", "saboteurs", "hex"),
]
KINDS = {  # an example by its kind of game
    "deck-builder": "homestead",
    "co-operative": "wildfire",
    "cooperative": "wildfire",
    "hidden-roles": "saboteurs",
}
FOLDER = files("explorer.examples")
MAX_NAME = 60
TAKEN = {*explorer.__all__, *explorer.components.__all__, "Any"}  # names that an example imports


def _example(like: str, suffix: str) -> Traversable:
    return FOLDER / (KINDS.get(like, like).replace("-", "_") + suffix)


def starter(name: str, like: str | None) -> str:
    """The text of a working game with this name."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).replace("'", ""))
    kind = "".join(word[0].upper() + word[1:] for word in words)
    if not kind.isidentifier() or keyword.iskeyword(kind) or kind in TAKEN:
        kind = "My" + "".join(letter for letter in kind if f"_{letter}".isidentifier())
    text = (_example(like, ".py") if like else FOLDER / "starter.template").read_text("utf-8")
    if f"class {kind}(State)" in text:
        kind = f"My{kind}"
    text = re.sub(r"^class \w+(?=\(Game)", f"class {kind}", text, flags=re.MULTILINE)
    return re.sub(r"^    title = .*\n", "", text, flags=re.MULTILINE)


def _write_new(texts: dict[Path, str]) -> None:
    """Write all these files or none, and never over another."""
    made: list[Path] = []
    try:
        for path, text in texts.items():
            with path.open("x", encoding="utf-8") as file:
                made.append(path)
                file.write(text)
    except OSError as error:
        for each in made:
            each.unlink()
        if isinstance(error, FileExistsError):
            raise click.ClickException(f"{path} is already there. Choose another name.") from None
        raise explained(error, "write", path) from None


@main.command()
@click.argument("name")
@click.option("--like", type=click.Choice([*EXAMPLES, *KINDS]), help="Start from this example.")
def new(name: str, like: str | None) -> None:
    """Write a small working game to NAME.py, to edit into your own.

    \b
    rule-explorer new treasure-hunt
    """
    given = Path(name).expanduser()
    stem = re.sub(r"\.py$", "", given.name, flags=re.IGNORECASE)
    if not any(map(str.isalnum, stem)) or len(stem) > MAX_NAME:
        raise click.ClickException(
            f"A name has letters or digits, {MAX_NAME} at most, and {quoted(name)} won't do."
        )
    if stem == given.name:  # a name, not yet a file's
        given = given.with_name("_".join(re.findall(r"\w+", stem.replace("'", "").lower())) + ".py")
    if given.name == "explorer.py":
        raise click.ClickException("A file named explorer.py would hide Rule Explorer itself.")
    texts = {given: starter(stem, like)}
    if like and (sheet := _example(like, ".csv")).is_file():
        own = given.with_suffix(".csv")
        named = texts[given].replace(f'"{sheet.name}"', json.dumps(own.name, ensure_ascii=False))
        texts = {given: named, own: sheet.read_text("utf-8")}
    _write_new(texts)
    click.echo(
        f"Wrote {listed(texts)}. Edit {'them' if len(texts) > 1 else 'it'}, and then:\n"
        f"  rule-explorer check {quote(str(given))}\n"
        f"  rule-explorer report {quote(str(given))} -o report.html\n"
        f"or play it in a notebook:\n  explorer.explore({str(given)!r})"
    )


@main.command()
@click.argument("game")
@PRESET
@SET
@click.option("--games", default=6, show_default=True, help="Random games to look at.")
@SEED
def check(game: str, preset: str | None, settings: tuple[str, ...], games: int, seed: int) -> None:
    """Test a game's rules, and explain what is wrong. GAME is an id or a .py file."""
    report = explorer.check(chosen_game(game, preset, settings), games, seed=seed)
    click.echo(repr(report))
    if not report:
        raise SystemExit(1)
