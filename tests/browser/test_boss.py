"""The Boss from the launcher, as a teacher meets it."""

import json

import pytest
from playwright.sync_api import expect

import explorer

pytestmark = pytest.mark.browser


def field(lab, name):
    row = lab.panel.locator(".rx-field").filter(has=lab.page.get_by_text(name, exact=True))
    return row.locator("input, select, textarea")


def my_turn(lab):
    expect(lab.status).to_contain_text("Red to place")


def test_a_whole_game_from_the_launcher(lab, server):
    page = lab.page
    lab.panel = page.locator(".jp-CodeCell").nth(1).locator(".rx-panel").first
    lab.visit(server.url)  # live, though no cell was run from the page
    my_turn(lab)
    expect(lab.panel).to_be_in_viewport(ratio=0.99)

    lab.press("Set up")
    field(lab, "Players").select_option("2")
    field(lab, "Badges").select_option("1")  # so one round
    field(lab, "Seed").fill("7")
    lab.press("Start a new game")
    expect(lab.panel.locator('[data-pick="Kansas City"]')).to_have_count(0)
    my_turn(lab)

    # An illegal move names its rule and its numbers, and the rule leads to the rulebook.
    lab.pick("Chicago")
    lab.attempt("place Chicago 1")
    expect(lab.notice).to_contain_text("Red has 0 gangsters in other cities")
    lab.notice.get_by_text("chicago-entry").click()
    expect(lab.panel.locator(".rx-wanted")).to_contain_text("Only a player with gangsters")
    expect(lab.panel.locator(".rx-wanted")).to_be_in_viewport()

    # A move, an undo and a branch.
    lab.pick("Detroit")
    lab.press("2 …")
    lab.play("place Detroit 2+1")
    expect(lab.log).to_contain_text("Red places 2 big and 1 small gangsters in Detroit.")
    lab.press("Undo")
    expect(lab.log).not_to_contain_text("Red places")
    lab.type("PLACE  boston １")
    expect(lab.log).to_contain_text("Red places 1 big gangster in Boston.")

    # A tap on the tree goes to the other branch, and the arrow keys step.
    lab.press("Tree")
    lab.tap("place Detroit 2+1")
    expect(lab.log).to_contain_text("in Detroit.")
    lab.status.click()
    page.keyboard.press("ArrowLeft")
    my_turn(lab)
    page.keyboard.press("ArrowRight")
    expect(lab.status).to_contain_text("Red to play a card")

    # Another seat sees another hand, and other odds.
    lab.press("Odds")
    lab.drawn("Detroit", "cells")
    reds = lab.plotted("cells", "tip")
    lab.choose("Blue")
    expect(lab.log).to_contain_text("Red is dealt 5 face-down cards")
    expect(lab.panel.locator(".rx-reading")).to_contain_text("Blue's odds")
    blues = lab.plotted("cells", "tip", once=lambda tips: tips != reds)

    lab.visit()
    expect(lab.status).to_contain_text("Red to play a card")
    lab.drawn("Detroit", "cells")
    assert lab.plotted("cells", "tip") == blues
    lab.choose("Red")
    expect(lab.log).to_contain_text("Blue is dealt 5 face-down cards")

    # The bot answers by itself.
    with lab.moving():
        lab.panel.locator('.rx-board [data-move^="play"]').first.click()
    my_turn(lab)

    lab.press("Note")
    lab.panel.get_by_placeholder("A note on this step").fill("<b>Why skip?</b>")
    lab.press("Add note")
    expect(lab.log).to_contain_text("<b>Why skip?</b>")
    lab.press("Files")
    lab.panel.get_by_placeholder("game.json").fill("lesson")
    lab.press("Save")
    expect(lab.notice).to_contain_text("Saved as lesson.json")

    lab.play_out()
    verdict = lab.status.inner_text().partition(".")[0]
    lab.press("Debrief")
    expect(lab.panel.locator(".rx-debrief h3")).to_contain_text(verdict)
    lab.press("See it as the referee")
    expect(lab.panel.locator(".rx-debrief")).to_contain_text("R1 Detroit")

    lab.press("Files")
    with page.expect_download() as download:
        lab.press("Download")
    assert json.loads(download.value.path().read_text())["seed"] == 7
    lab.press("Open")
    expect(lab.log).to_contain_text("<b>Why skip?</b>")
    my_turn(lab)


# Makes JupyterLab's two-second wait for a widget last until the widgets arrive, and end just then.
SLOW_MACHINE = """if (window === top && !sessionStorage.wasSlow) {
  sessionStorage.wasSlow = true; // for one load only
  const now = Date.now, send = WebSocket.prototype.send;
  let stopped = 0, skipped = 0;
  Date.now = () => stopped || now() + skipped;
  WebSocket.prototype.send = function (data) {
    const text = typeof data === "string" ? data : new TextDecoder().decode(data);
    if (text.includes("request_states")) {
      stopped = now();
      return setTimeout(() => send.call(this, data), 1500);
    }
    if (text.includes("comm_close")) [stopped, skipped] = [0, 3000];
    send.call(this, data);
  };
  window.mend = () => void ([Date.now, WebSocket.prototype.send] = [now, send]);
}"""


@pytest.mark.slow
def test_the_panel_comes_back_after_a_reload_on_a_slow_machine(lab):
    lab.open('import explorer\nexplorer.explore("tic-tac-toe")')
    lab.play("b2")
    lab.menu("File", "Save Notebook")
    expect(lab.page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    lab.page.add_init_script(SLOW_MACHINE)
    lab.visit()
    lab.play("a1")
    expect(lab.log).to_contain_text("Red marks b2.")
    lab.page.evaluate("mend()")


def test_a_damaged_upload_is_explained_and_a_sound_one_opens(lab, tmp_path):
    timeline = explorer.load("pig").start(seed=1)
    timeline.play("roll")
    timeline.save(tmp_path / "pig.json")
    (tmp_path / "cut.json").write_text((tmp_path / "pig.json").read_text()[:60])
    lab.open('import explorer\nexplorer.explore("boss", seed=1)')
    lab.press("Files")
    for name, words in (("cut.json", "It is truncated"), ("pig.json", "Record opened")):
        with lab.page.expect_file_chooser() as chooser:
            lab.panel.locator(".widget-upload").click()
        chooser.value.set_files(tmp_path / name)
        expect(lab.notice).to_contain_text(words)
    expect(lab.log).to_contain_text("Red rolls")


def test_names_stay_text_and_the_plot_recovers_from_a_lost_patch(lab):
    city = "<img src=x> $$a$$"
    lab.open(
        f'import explorer\ncards = {{"{city}": [1, 2, "gun"], "Kyoto": [1, 2, 3]}}\n'
        'p = explorer.explore("boss", players=2, cards=cards, seen_by=0, seed=1)\n'
        "host = p._layout.side.host\n"
        "def lose(change): host._patches += 1\n"
        'p._layout.side.tabs.observe(lose, "index")\np'
    )
    lab.page.mouse.move(*lab.spot(city, "cells"))
    expect(lab.page.get_by_text(f"{city} 1: ")).to_be_visible()
    expect(lab.panel.locator(".rx-board")).to_contain_text(city)
    assert lab.page.locator('img[src="x"]').count() == 0
    lab.press("Scores")
    lab.drawn("Red: 0")
    lab.play("skip")
    lab.tap("Step 0", "cells")
    my_turn(lab)


def test_show_me_and_present_leave_the_game_as_it_was(lab):
    lab.open('import explorer\nexplorer.explore("boss", seed=1, seen_by=0)')
    lab.play("skip")
    lab.press("Rules")
    lab.panel.locator('[data-act="show_me"][data-value="escort"]').click()
    lab.press("Try it")
    expect(lab.notice).to_contain_text("0 big gangsters in")
    lab.press("Back to my game")
    expect(lab.status).to_contain_text("Red to play a card")
    lab.press("Odds")
    width = lab.panel.locator(".rx-board svg").bounding_box()["width"]
    lab.press("Present")
    lab.page.wait_for_function("document.fullscreenElement")
    assert lab.panel.locator(".rx-board svg").bounding_box()["width"] > 1.3 * width
    lab.press("Leave")
    expect(lab.log).to_be_visible()
