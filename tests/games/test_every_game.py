"""What every game in the catalogue must pass."""

import re
from pathlib import Path

import pytest

import explorer
from explorer.coach.examples import find_example
from tests import regenerate

every_game = pytest.mark.parametrize("name", explorer.catalogue())


@every_game
@pytest.mark.parametrize("games", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_passes_the_inherited_checks(name, games):
    report = explorer.check(name, games=games)
    assert report.ok, report
    if explorer.load(name).start(0).view(0).zones:
        assert report["beliefs"].status == "passed"


@every_game
def test_transcript_is_unchanged(name):
    stored = regenerate.transcript_path(name).read_text(encoding="utf-8")
    assert regenerate.transcript(name) == stored


@every_game
def test_docs_page_matches_the_code(name):
    assert regenerate.page(name) == regenerate.page_path(name).read_text(encoding="utf-8")


@every_game
def test_each_rule_has_a_test_named_for_it(name):
    files = Path(__file__).parent.glob(f"test_{name.replace('-', '_')}*.py")
    tests = " ".join(file.read_text(encoding="utf-8") for file in files)
    ids = [rule.id.replace("-", "_") for rule in explorer.load(name).rules]
    assert [id for id in ids if not re.search(rf"def test_{id}[_(]", tests)] == ["turn_limit"]


@every_game
def test_show_me_finds_each_rule_just_before_it_acts(name):
    game = explorer.load(name)
    for rule in game.rules:
        timeline, refused = find_example(game, rule.id)
        if refused:
            assert [refusal.rule for refusal in timeline.why_not(refused)] == [rule.id]
            continue
        asked = timeline.node.position.step_rule()
        before = 0 if timeline.node is timeline.root else len(timeline.view(explorer.REFEREE).log)
        timeline.forward()
        cited = {event.rule for event in timeline.view(explorer.REFEREE).log[before:]}
        assert rule.id in {*cited, asked}


@every_game
def test_has_a_goal_among_tags_that_the_glossary_explains(name):
    glossary = (regenerate.ROOT / "notebooks" / "glossary.md").read_text(encoding="utf-8")
    explained = " ".join(glossary.partition("## Tags")[2].partition("\n## ")[0].split())
    tags = explorer.load(name).tags
    assert {"collect", "expand", "arrive", "discover", "eliminate"} & set(tags)
    assert [tag for tag in tags if tag not in explained] == []
    assert ", ".join(tags) in explorer.catalogue()._repr_html_()
