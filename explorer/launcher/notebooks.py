"""The user's own copy of the notebooks, with the manual in `docs` among them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from explorer.system.saving import write_whole

PACKAGE = Path(__file__).parents[1]
START = "start.ipynb"
SOURCE_LINK = re.compile(rb"\]\(\.\./explorer/((?:\w+/)*(\w+\.py))\)")


def shipped(name: str) -> Path:
    """The originals of "notebooks" or "docs": in an installed package, or beside it in a clone."""
    return next(p for p in (PACKAGE / name, PACKAGE.parent / name) if p.is_dir())


def live_cells() -> dict[str, list[str]]:
    """The hash of each code cell, for the originals whose first such cell has the tag `live`."""
    found = {}
    for path in shipped("notebooks").glob("*.ipynb"):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        if code and "live" in code[0]["metadata"].get("tags", ()):
            found[path.name] = [sha256("".join(c["source"]).encode()).hexdigest() for c in code]
    return found


def course_files() -> Iterator[tuple[str, bytes]]:
    """Each file by its place in the copy, with its links pointed at the others' places there."""
    course, manual = shipped("notebooks"), shipped("docs")
    for path in sorted([*course.glob("*.ipynb"), *course.glob("*.md")]):
        yield path.name, path.read_bytes().replace(b"](../docs/", b"](docs/")
    for path in sorted([*manual.glob("*.md"), *manual.glob("games/*.md"), *manual.glob("*.png")]):
        content = path.read_bytes()
        if path.suffix == ".md":
            for source, name in SOURCE_LINK.findall(content):
                yield f"docs/source/{name.decode()}", (PACKAGE / source.decode()).read_bytes()
            content = SOURCE_LINK.sub(rb"](source/\2)", content).replace(
                b"](../notebooks/", b"](../"
            )
        yield f"docs/{path.relative_to(manual).as_posix()}", content


def copy_notebooks(folder: Path) -> None:
    """Copy the notebooks and pages that are missing. One is renewed only if it is unedited.

    What is copied is signed: JupyterLab would show an unsigned notebook's panels as dead text.
    """
    notary = NotebookNotary()
    folder.mkdir(parents=True, exist_ok=True)
    ledger = folder / ".rule-explorer.json"
    try:
        copied = dict(json.loads(ledger.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        copied = {}
    for name, content in course_files():
        target = folder / name
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError):  # a file of the user's has the folder's name
            continue
        if not target.exists():
            copied[name] = _copy(content, target, notary)
        elif copied.get(name) == _digest(target):
            with suppress(PermissionError):  # one that was made read-only stays as it is
                copied[name] = _copy(content, target, notary)
    with suppress(PermissionError):
        write_whole(ledger, json.dumps(copied, indent=1))


def _copy(content: bytes, target: Path, notary: NotebookNotary) -> str:
    if not (target.exists() and target.read_bytes() == content):
        write_whole(target, content)
    if target.suffix == ".ipynb":
        notary.sign(nbformat.reads(content.decode(), as_version=4))
    return _digest(target)


def _digest(path: Path) -> str:
    """A hash of all in a notebook that is the user's: its cells, without outputs."""
    if path.suffix != ".ipynb":
        return sha256(path.read_bytes()).hexdigest()
    try:
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        kept = [("".join(c["source"]), c["cell_type"], c["metadata"].get("tags")) for c in cells]
    except (ValueError, KeyError, TypeError):
        return "damaged"
    return sha256(json.dumps(kept).encode()).hexdigest()
