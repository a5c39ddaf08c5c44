"""The public names, the cost of importing, and the examples in the docs."""

import re
import runpy
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import explorer

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted([*ROOT.glob("docs/**/*.md"), *ROOT.glob("notebooks/*.md")])]
WITH_EXAMPLES = (
    "writing-a-game",
    "boards-and-charts",
    "components",
    "coach",
    "payoffs",
    "battle-chase",
    "runaways",
    "sail-boat-study",
)
NAMESPACES = ("charts", "components", "drawing", "parsing")


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_api_page_lists_exactly_the_public_names():
    listed = set(re.findall(r"`explorer\.((?:plots\.)?\w+)", text("docs/api.md")))
    assert listed == {*explorer.__all__, *(f"plots.{name}" for name in explorer.plots.__all__)}


@pytest.mark.parametrize("name", NAMESPACES)
def test_the_api_page_lists_exactly_the_names_of_a_namespace(name):
    row = re.search(rf"(?m)^\| `explorer\.{name}` \|(.*)", text("docs/api.md"))[1]
    assert sorted(re.findall(r"`(\w+)[^`]*`", row)) == sorted(getattr(explorer, name).__all__)


def test_pages_and_notebooks_import_only_public_names():
    shown = "\n".join(map(text, [*PAGES, *ROOT.glob("notebooks/*.ipynb")]))
    imports = re.findall(r"from (explorer\.[\w.]+) import ([\w, ]+)", shown)
    assert imports
    for module, names in imports:
        assert re.fullmatch(rf"explorer\.(games\.\w+|{'|'.join(NAMESPACES)})", module)
        assert {*names.split(", ")} <= {*import_module(module).__all__}


@pytest.mark.parametrize("name", explorer.catalogue())
def test_a_games_package_offers_its_class_and_every_name_that_it_lists(name):
    package = import_module(f"explorer.games.{name.replace('-', '_')}")
    assert type(explorer.load(name)) in [getattr(package, each) for each in package.__all__]
    assert not hasattr(package, "nothing")
    row = re.search(rf"(?m)^\| `{name.replace('-', '_')}` \|(.*)", text("docs/api.md"))[1]
    assert sorted(re.findall(r"`(\w+)[^`]*`", row)) == sorted(package.__all__)


def test_importing_and_playing_load_no_heavy_library():
    code = "import explorer, sys; explorer.load('boss').start(1).belief(0); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "explorer.games.boss.rules" in loaded
    assert not loaded & {"bokeh", "ipywidgets", "pandas", "scipy", "joblib", "numpy"}


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in WITH_EXAMPLES)])
def test_the_examples_run(page, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", text(page), re.DOTALL)
    assert blocks
    (tmp_path / "example.py").write_text("\n".join(blocks), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    if page == "README.md":  # one runs as a script, and the rest spare themselves the imports
        subprocess.run([sys.executable, "example.py"], check=True)
    else:
        runpy.run_path(str(tmp_path / "example.py"), run_name="__main__")


def test_users_files_are_only_written_whole():
    writing = re.compile(r"\.write_(text|bytes)\(|open\([^)]*\"[wa]b?\"")
    files = [path.name for path in ROOT.glob("explorer/**/*.py") if writing.search(text(path))]
    assert sorted(files) == ["app.py"]  # which writes only Voila's settings


def test_the_example_record_opens(tmp_path):
    (tmp_path / "x.json").write_text(
        re.search(r"```json\n(.*?)```", text("docs/records.md"), re.S)[1]
    )
    t = explorer.read(tmp_path / "x.json")
    assert (t.history, str(t.notes[0])) == (["bet"], "Red: A bluff")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", text(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_start_page_lists_every_notebook():
    others = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")} - {"start.ipynb"}
    assert set(re.findall(r"\(([\w-]+\.ipynb)\)", text("notebooks/start.ipynb"))) == others


def test_ci_runs_the_readmes_test_command():
    command = next(line for line in text("README.md").splitlines() if "uv run pytest" in line)
    assert command in text(".ci/run").splitlines()
