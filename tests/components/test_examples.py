"""The examples that are made of components, and copying them."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import explorer
from explorer.cli import main
from explorer.examples.homestead import Homestead
from explorer.examples.wildfire import Wildfire
from tests.components.helpers import clicks, drawn, faces, played, words

EXAMPLES = Path(explorer.__file__).parent / "examples"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["homestead", "hex", "wildfire", "saboteurs"])
def test_an_example_passes_every_check(name):
    report = explorer.check(EXAMPLES / f"{name}.py")
    assert {result.status for result in report.results} <= {"passed", "skipped"}, report


def test_a_deck_builder_passes_the_checks():
    report = explorer.check(Homestead(rounds=5), games=1)
    assert {result.status for result in report.results} <= {"passed", "skipped"}, report


def test_a_card_is_bought_from_its_pile_with_the_coins_drawn():
    t = played(Homestead(), hand_0=["Penny"] * 3 + ["Hut"] * 2)
    assert t.legal() == ["buy Penny", "buy Shilling", "buy Hut", "pass"]
    assert clicks(drawn(t, 0), "pick") == list(t.game.cards) and "cost" in words(drawn(t, 0))
    t.play("buy Hut")
    assert (t.scores, faces(t, "discard 0").count("Hut"), len(faces(t, "Hut"))) == ([4, 3], 3, 7)


def test_the_game_ends_with_the_round_in_which_the_manors_run_out():
    t = played(Homestead(cards={"Manor": {"cost": 0, "count": 1}}), "buy Manor")
    assert t.outcome is None
    t.play("pass")
    assert (t.outcome.winners, t.scores) == ({0}, [9, 3])


def test_careful_crews_save_the_valley_more_often_than_aimless_ones():
    def careful(view, rng):
        valley, here = view.state.valley, view.state.crew[view.seat]
        if valley[here]:
            return f"douse {here}"
        return f"walk {max(valley.neighbours(here), key=valley.get)}"

    def wins(bot):
        games = [Wildfire().start(seed) for seed in range(20)]
        for t in games:
            while not t.outcome:
                t.play(bot(t.view(t.actor), None))
        return sum(t.outcome.winners == {0, 1} for t in games)

    assert wins(careful) > wins(lambda view, rng: view.legal()[0]) + 5


def new(*arguments):
    return CliRunner().invoke(main, ["new", *map(str, arguments)])


def test_a_copy_of_the_deck_builder_has_a_sheet_of_its_own(tmp_path):
    assert new(tmp_path / "Deck", "--like", "deck-builder").exit_code == 0
    game = explorer.load(tmp_path / "deck.py")
    assert game.cards.path == tmp_path / "deck.csv" and game.start(1).legal()


def test_nothing_is_written_if_the_sheets_name_is_taken(tmp_path):
    (tmp_path / "farm.csv").write_text("mine")
    assert "farm.csv is already there" in new(tmp_path / "farm", "--like", "homestead").output
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("farm.csv", "mine")]


@pytest.mark.parametrize("like", ["co-operative", "hidden-roles", "hex"])
def test_a_copy_plays(like, tmp_path):
    assert new(tmp_path / "mine", "--like", like).exit_code == 0
    assert explorer.load(tmp_path / "mine.py").start(1).legal()
