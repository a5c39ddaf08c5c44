"""The user's own copy of the notebooks."""

import json
from hashlib import sha256
from pathlib import Path

from explorer.engine.record import write_whole


def shipped_notebooks() -> Path:
    package = Path(__file__).parents[1]
    return next(p for p in (package / "notebooks", package.parent / "notebooks") if p.is_dir())


def copy_notebooks(folder: Path) -> None:
    """Copy the notebooks and pages that are missing. One is renewed only if it is unedited."""
    folder.mkdir(parents=True, exist_ok=True)
    ledger = folder / ".rule-explorer.json"
    try:
        copied = dict(json.loads(ledger.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        copied = {}
    for source in sorted([*shipped_notebooks().glob("*.ipynb"), *shipped_notebooks().glob("*.md")]):
        target, text = folder / source.name, source.read_text(encoding="utf-8")
        if not target.exists() or copied.get(source.name) == _digest(target):
            write_whole(target, text)
            copied[source.name] = _digest(target)
    write_whole(ledger, json.dumps(copied, indent=1))


def _digest(path: Path) -> str:
    """A hash of all in a notebook that is the user's: its cells, without outputs."""
    if path.suffix == ".md":
        return sha256(path.read_bytes()).hexdigest()
    try:
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        kept = [("".join(c["source"]), c["cell_type"], c["metadata"].get("tags")) for c in cells]
    except (ValueError, KeyError, TypeError):
        return "damaged"
    return sha256(json.dumps(kept).encode()).hexdigest()
