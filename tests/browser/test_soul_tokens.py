"""Soul Tokens in the panel, played by clicking."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# Three characters and one elimination. Blue's whole hand is stacked, so the bot can't end it early.
GAME = """import explorer
red = ["Joseph 9", "Relic 3", "Jonathan 8"]
blue = ["Joseph 5", "Joseph 6", "Joseph 7"]
explorer.explore(
    "soul-tokens", in_play=3, eliminations=1, hand_size=3, seed=1, bots="sensible",
    deal={"hand 0": red, "hand 1": blue},
)"""


@pytest.mark.slow
def test_a_game_by_clicking(lab):
    lab.open(GAME)
    expect(lab.status).to_contain_text("Red to bet or play a card")
    lab.drawn("Joseph 5. Blue: 3/41", "cells")  # 3 of the 44 - 3 cards that Red can't see

    lab.type("bet dio")
    expect(lab.notice).to_contain_text("write Dio Brando, or DIO in capitals")

    lab.play("bet Joseph")
    expect(lab.log).to_contain_text("Red controls Joseph")
    lab.play("play Joseph 9")
    expect(lab.status).to_contain_text("(house rule)")
    lab.play("use")
    lab.play("look Blue")
    expect(lab.log).to_contain_text("House rule: Blue shows Red Joseph")
    lab.play("done")

    expect(lab.log).to_contain_text("Blue makes a secret bet with a face-down card")
    expect(lab.status).to_contain_text("Red to bet or play a card")
    lab.choose("Secret bets")
    lab.drawn("Blue's secret bet is on Joseph", "cells")

    lab.pick("Relic 3")
    lab.play("play Relic 3 on Dio Brando")
    expect(lab.log).to_contain_text("Red plays Relic 3 on Dio Brando")

    lab.play_out()
    expect(lab.log).to_contain_text("Blue's secret bet is turned up: Joseph")
    expect(lab.status).to_contain_text("win")


def test_two_people_keep_their_secrets_and_see_all_their_moves(lab):
    lab.open('import explorer\nexplorer.explore("soul-tokens", players=2, seed=1)')
    lab.press("I am Red: show what I see")
    moves, typed = lab.panel.locator(".rx-moves"), lab.panel.get_by_placeholder("Type a move")
    secret = moves.locator('[data-value^="secret"]').last
    expect(secret).to_be_in_viewport(ratio=1)
    lab.shot("soul-tokens-every-move")
    typed.fill("secret Jotaro 1")  # with no Enter, so that the kernel has not heard of it
    with lab.moving():
        secret.dispatch_event("click")
    cover = moves.get_by_role("button", name="I am Blue")
    expect(cover).to_be_visible()
    expect(typed).to_have_value("")
    cover.hover()
    lab.page.mouse.down(click_count=2)  # the second half of a double click
    lab.page.mouse.up(click_count=2)
    lab.press("Rules")
    expect(lab.panel.locator(".rx-rule").first).to_be_visible()
    expect(cover).to_be_visible()
