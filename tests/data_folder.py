"""A plugin, which pyproject.toml loads, so that it covers the notebooks too."""

from uuid import uuid4

import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Each test starts with no autosaves."""
    folder = tmp_path_factory.getbasetemp() / "data" / uuid4().hex
    monkeypatch.setenv("RULE_EXPLORER_DATA", str(folder))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(folder.with_suffix(".jupyter")))  # its signatures
    return folder
