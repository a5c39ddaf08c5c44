import pytest

from explorer.learning import exact, guide, learner, survey


@pytest.fixture(autouse=True)
def small_default_budget(monkeypatch):
    monkeypatch.setattr(learner, "WORK", 2e5)
    monkeypatch.setattr(guide, "MOST_GAMES", 120)
    monkeypatch.setattr(survey, "MOST_GAMES", 15)


@pytest.fixture
def unsolved(monkeypatch):
    """Every game is too large to solve, and so is learned by a network."""
    monkeypatch.setattr(exact, "LIMIT", 1)
