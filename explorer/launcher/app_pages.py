"""The course as pages of the app: the notebooks that need no code, and the pages they link to."""

import posixpath
import re
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from explorer.launcher.notebooks import START, course_files, shipped
from explorer.text.wording import unknown

LINK = re.compile(r"(?<!!)\[([^]]+)\]\(([^)#:]+)(#[^)]*)?\)")


def lesson_page(name: str) -> str | None:
    """The notebook that "lessons", "lesson-2" or "lesson-2-costs.ipynb" names. None for a game."""
    if name in ("lessons", "course"):
        return START
    given, originals = Path(name), shipped("notebooks")
    if given.suffix != ".ipynb" and not re.fullmatch(r"lesson-?\d+[\w-]*", name):
        return None
    stem, lessons = re.sub(r"^lesson-?", "lesson-", given.stem), sorted(originals.glob("lesson-*"))
    found = next((path for path in lessons if f"{path.stem}-".startswith(f"{stem}-")), None)
    if found is None:
        raise unknown("lesson", name, ["lessons", *(path.stem for path in lessons)])
    if given.is_file() and _sources(given.read_bytes()) != _sources(found.read_bytes()):
        raise ValueError(
            f"The app runs lessons only as they were installed, and {name} differs. "
            f"Open it in JupyterLab, or name {found.stem} for the original."
        )
    return found.name


def _sources(content: bytes) -> list[str]:
    try:
        return [cell.source for cell in nbformat.reads(content.decode(), 4).cells]
    except (ValueError, AttributeError, nbformat.ValidationError):
        return []


def app_page(cells: list[Any], title: str) -> bytes:
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = new_notebook(cells=cells, metadata={"title": title, "kernelspec": kernel})
    return str(nbformat.writes(notebook)).encode()


def course_pages(folder: Path) -> dict[str, bytes]:
    """Each file by its name in the app. The lessons keep what they save in `folder`."""
    files, pages = dict(course_files()), {}
    for name, content in files.items():
        if name.endswith(".md"):
            pages[name] = [new_markdown_cell(content.decode())]
        elif name.endswith(".ipynb"):
            cells = nbformat.reads(content.decode(), 4).cells
            code = [cell for cell in cells if cell.cell_type == "code"]
            if all(cell.metadata.get("jupyter", {}).get("source_hidden") for cell in code):
                home = new_code_cell(f"import os\n\nos.chdir({str(folder)!r})")
                pages[name] = [home, *cells]
    found = {name: content for name, content in files.items() if name.endswith(".png")}
    for name, cells in pages.items():
        texts = [cell for cell in cells if cell.cell_type == "markdown"]
        for cell in texts:
            cell.source = LINK.sub(partial(_relinked, name, set(pages)), cell.source)
        heading = re.search(r"(?m)^# (.+)", "\n".join(cell.source for cell in texts))
        if name != START:
            start = posixpath.relpath(START, posixpath.dirname(name) or ".")
            cells.insert(0, new_markdown_cell(f"[← The start page]({start})"))
        found[_as_notebook(name)] = app_page(cells, heading[1] if heading else "Rule Explorer")
    return found


def _as_notebook(name: str) -> str:
    return re.sub(r"\.md$", ".ipynb", name)


def _relinked(page: str, served: set[str], link: re.Match[str]) -> str:
    if posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2])) in served:
        return f"[{link[1]}]({_as_notebook(link[2])}{link[3] or ''})"
    return link[1] + " (in JupyterLab)" * link[2].endswith(".ipynb")
