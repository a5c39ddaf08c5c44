"""Rewrites what is generated from the code: game pages, transcripts and notebook outputs.

    python -m tests.regenerate [GAME-ID | NOTEBOOK]...      (all of them by default)

Read the diff before committing it: these files only guard against change.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import explorer
from explorer.bots.lookup import bots_of
from explorer.formats.rulebook import rulebook_markdown

ROOT = Path(__file__).parent.parent
MAX_MOVES = 400


def page_path(name):
    return ROOT / "docs" / "games" / f"{name}.md"


def transcript_path(name):
    return ROOT / "tests" / "games" / "transcripts" / f"{name}.txt"


def page(name):
    return rulebook_markdown(explorer.load(name))


def transcript(name):
    """The referee's log of one seeded game by the game's first bot."""
    game = explorer.load(name)
    bot, timeline = next(iter(bots_of(game))), game.start(seed=1)
    while timeline.actor is not None and timeline.node.position.decisions < MAX_MOVES:
        timeline.play(explorer.bot_move(timeline, bot))
    view = timeline.view(explorer.REFEREE)
    lines = [f"{game.title}, seed 1, bot {bot}", *map(repr, view.log), view.status]
    return "\n".join(lines) + "\n"


def execute(path):
    """Store text outputs only: a saved widget would open as an error."""
    notebook = nbformat.read(path, as_version=4)
    folder = {"metadata": {"path": str(path.parent)}}
    NotebookClient(
        notebook,
        coalesce_streams=True,
        store_widget_state=False,
        record_timing=False,
        resources=folder,
    ).execute()
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook.metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    nbformat.write(notebook, path)


def main(names):
    for name in names or [*explorer.catalogue(), *map(str, (ROOT / "notebooks").glob("*.ipynb"))]:
        if name.endswith(".ipynb"):
            execute(Path(name))
        else:
            page_path(name).write_text(page(name), encoding="utf-8")
            transcript_path(name).write_text(transcript(name), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
