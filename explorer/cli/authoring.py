"""Commands for writing a game: a starter to edit, and the checks."""

import keyword
import re
import unicodedata
from importlib.resources import files
from pathlib import Path
from shlex import quote

import click

import explorer
from explorer.cli.flags import PRESET, SEED, SET, chosen_game
from explorer.cli.start import main
from explorer.system.saving import explained
from explorer.text.wording import quoted

EXAMPLES = ["liars-dice", "sealed-bids", "courtiers", "whodunit", "code-breaker"]
MAX_NAME = 60


def starter(name: str, like: str | None) -> str:
    """The text of a working game with this name."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).replace("'", ""))
    kind = "".join(word[0].upper() + word[1:] for word in words)
    if not kind.isidentifier() or keyword.iskeyword(kind) or kind in explorer.__all__:
        kind = "My" + "".join(letter for letter in kind if f"_{letter}".isidentifier())
    source = files("explorer.examples") / (
        f"{like.replace('-', '_')}.py" if like else "starter.template"
    )
    text = source.read_text(encoding="utf-8")
    if f"class {kind}(State)" in text:
        kind = f"My{kind}"
    text = re.sub(r"^class \w+(?=\(Game)", f"class {kind}", text, flags=re.MULTILINE)
    return re.sub(r"^    title = .*\n", "", text, flags=re.MULTILINE)


@main.command()
@click.argument("name")
@click.option("--like", type=click.Choice(EXAMPLES), help="Start from this example.")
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
    try:
        with given.open("x", encoding="utf-8") as file:
            file.write(starter(stem, like))
    except FileExistsError:
        raise click.ClickException(f"{given} is already there. Choose another name.") from None
    except OSError as error:
        raise explained(error, "write", given) from None
    click.echo(
        f"Wrote {given}. Edit it, and then:\n"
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
