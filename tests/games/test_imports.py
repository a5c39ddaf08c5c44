"""The shipped games are written with the public names, as a user's are."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import explorer

PACKAGE = Path(explorer.__file__).parent
PUBLIC = (
    "explorer",
    "explorer.charts",
    "explorer.components",
    "explorer.drawing",
    "explorer.parsing",
)
# Panels, file readers and studies sit above a game's rules. Only these may import internals.
TOOLS = {
    "battle_chase": {"odds", "organiser", "pools", "positions", "thread"},
    "boss": {"inference"},
    "intro_quiz": {"host", "hosting", "pushing"},
    "mill_town": {"closeness", "lab"},
    "sail_boat": {"stakes", "trials"},
    "soul_tokens": {"inference"},
}
every_game = pytest.mark.parametrize("game", [n.replace("-", "_") for n in explorer.catalogue()])


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    """The full name of all that a file imports from the package, inside functions too."""
    names = []
    for node in nodes(path):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this test can't follow."
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if name.startswith("explorer.")]


def internals(path, *allowed):
    """A file's imports of internal names, and its uses of other objects' private attributes."""
    public = {f"{module}.{name}" for module in PUBLIC for name in import_module(module).__all__}
    found = [name for name in imports(path) if name not in public and not name.startswith(allowed)]
    for node in nodes(path):
        if isinstance(node, ast.Attribute):
            owner, name = ast.unparse(node.value), node.attr
            private = name[0] == "_" and name[1] != "_" and name not in ("_replace", "_fields")
            unlisted = f"explorer.{owner}" in PUBLIC and f"explorer.{owner}.{name}" not in public
            if (private and owner != "self") or unlisted:
                found.append(f"{owner}.{name}")
    return found


@every_game
def test_only_a_games_tools_use_internals(game):
    folder = PACKAGE / "games" / game
    allowed = f"explorer.games.{game}.", "explorer.games.when_used"
    paths = (path for path in folder.rglob("*.py") if internals(path, *allowed))
    users = {Path(path.relative_to(folder).parts[0]).stem for path in paths}
    assert users == TOOLS.get(game, set())


@every_game
def test_the_rules_import_no_tool_even_by_way_of_another_module(game):
    own, reached, waiting = f"explorer.games.{game}.", set(), {"rules"}
    while waiting:
        reached.add(module := waiting.pop())
        assert module not in TOOLS.get(game, ())
        names = imports(PACKAGE / "games" / game / f"{module}.py")
        waiting |= {name.split(".")[3] for name in names if name.startswith(own)} - reached


def test_the_examples_use_no_internals():
    assert [name for path in PACKAGE.glob("examples/*.py") for name in internals(path)] == []
