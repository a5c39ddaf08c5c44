"""Intro Quiz in the browser: a question of the game, and a round as its host."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SONGS = Path(__file__).parents[1] / "games" / "intro-quiz-songs.csv"
GAME = """import explorer
deal = {"hand 0": ["90%", "1 s"]}
explorer.explore("intro-quiz", "short", seed=1, deal=deal, bots="careful")"""
HOST = """from explorer.games.intro_quiz import host_quiz
host_quiz(questions=1, push_wait=2, answer_wait=2)"""


@pytest.mark.slow
def test_a_question_played_and_a_round_hosted(lab):
    lab.open(GAME, HOST)
    lab.drawn("Lead +3, 1 left: pushing never pays", "cells")
    lab.play("seal race")
    expect(lab.log).to_contain_text("Red races, on 90% and 1 s.")
    expect(lab.log).to_contain_text("It was Paper Comet, from Starlit Post Office.")

    host = lab.panel = lab.page.locator(".rx-quiz")
    host.get_by_placeholder("Names, with commas").fill("あおい、蓮、Mio")
    lab.press("Add")
    sheet = {"name": "問題.csv", "mimeType": "text/csv"}
    with lab.page.expect_file_chooser() as chooser:
        host.locator(".widget-upload:visible").click()
    chooser.value.set_files(sheet | {"buffer": SONGS.read_text("utf-8").encode("cp932")})
    expect(lab.notice).to_contain_text("Loaded 10 songs.")
    lab.press("Quiz")
    lab.press("Next question")
    expect(host.locator(".rx-quiz-crib")).to_contain_text("紙の彗星")

    clock, tiles = host.locator(".rx-clock"), host.locator(".rx-quiz-tile")
    lab.press("Start the clock")
    expect(clock).to_have_text(re.compile(r"Listen1\d"))  # it has come down from 20
    tiles.filter(has_text="蓮").click()
    tiles.filter(has_text="あおい").click()
    for place, answer in enumerate(("さいえん", "ﾎｼｿﾞﾗ")):
        host.get_by_placeholder("What they said").nth(place).fill(answer)
        host.get_by_placeholder("What they said").nth(place).press("Enter")
    expect(host.locator(".rx-is-right")).to_have_count(1)
    expect(clock).to_have_text("Time is up")

    lab.press("Reveal")
    screen, points = host.locator(".rx-quiz-screen"), host.locator(".rx-quiz-points")
    expect(screen).to_contain_text("星空郵便局")
    expect(points).to_have_text(["1", "-2", "0"])
    lab.shot("quiz-host")
    lab.press("overrule")
    expect(screen).to_contain_text("蓮 wins round 1, and chooses next.")
    lab.press("Undo")
    expect(points).to_have_text(["1", "-2", "0"])
    lab.press("Start round 2")
    expect(screen).to_contain_text("chosen by あおい")
