"""A hand-out, opened from disk with the network off, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

import explorer
from explorer.games.kuhn.rules import Kuhn
from tests.browser.lab import SPOT, shot

pytestmark = pytest.mark.browser
MARKUP = '</script><img src="x" onerror="window.ran=1"><!-- $$x$$ {{ 7*7 }} &amp; 日本語'
SMALLEST = """(texts) => Math.min(...texts.filter((text) => text.textContent)
  .map((text) => text.getAttribute("font-size") * text.getScreenCTM().a))"""
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


class Marked(Kuhn):
    designer = score_name = MARKUP


@pytest.fixture
def visit(browser, tmp_path):
    """Open a timeline's hand-out. A console error, a request or a user's script fails the test."""
    faults, contexts = [], []

    def heard(message):
        # BokehJS 3.10 removes an axis's old labels again at each change of ticks, and says so.
        if message.type in ("error", "warning") and "already destroyed" not in message.text:
            faults.append(message.text)

    def visit(timeline, seat, screen, **more):
        explorer.export(timeline, path := tmp_path / "lesson.html", seat, **more)
        contexts.append(browser.new_context(offline=True, **screen))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", heard)
        page.on("request", lambda r: r.url == path.as_uri() or faults.append(r.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        assert context.pages[0].evaluate("[window.ran, document.images.length]") == [None, 0]
        context.close()
    assert faults == []


def plotted(page, layer, column):
    read = "(el, [l, c]) => [...el.bokehDocument.get_model_by_name(l).data[c]]"
    return page.locator("#plot").evaluate(read, [layer, column])


def spot(page, tip):
    page.locator("#plot").evaluate("el => el.scrollIntoView({block: 'center'})")
    expect(page.locator("#plot canvas").first).to_be_attached()
    page.wait_for_timeout(500)
    return page.wait_for_function(
        SPOT, arg=[page.locator("#plot").element_handle(), "dots", "tip", tip]
    ).json_value()


def test_a_lesson_by_keyboard(visit):
    t = Marked().start(1, deal={"hand 0": ["Q"], "hand 1": ["K"]})
    t.play("check")
    t.play("bet")
    t.note(f"Predict: Call? {MARKUP} Answer: Yes. {MARKUP}")
    t.play("fold")
    t.note(MARKUP, voice=0)
    t.back()
    t.play("call")
    page = visit(t, "red", LAPTOP, title=MARKUP)
    notes, status, press = page.locator("#notes"), page.locator("#status"), page.keyboard.press
    expect(page.locator("h1")).to_contain_text(MARKUP)
    assert plotted(page, "labels", "text").count("1/2") == 4  # a jack or a king, in two places

    press("End")  # stops at the question
    expect(notes).to_contain_text(f"Call? {MARKUP}")
    expect(page.locator("#cover")).to_be_visible()
    assert "Yes." not in page.locator("body").inner_text()
    press("Tab")
    page.get_by_label("Your prediction").press_sequentially("No 1")
    press("Enter")
    expect(notes).to_contain_text(f"You said: No 1Answer: Yes. {MARKUP}")
    press("Tab")
    press("Tab")
    press("Enter")  # the second saved line
    expect(notes).to_have_text(f"Red {MARKUP}")
    expect(status).to_contain_text("Blue wins.")
    page.get_by_role("button", name="Back to the main line").press("Enter")
    press("End")
    expect(page.locator("#log span")).to_have_text([event.text for event in t.view(0).log])

    press("2")
    expect(page.locator("#reading")).to_contain_text(MARKUP)
    assert {"Red: -2", "Blue: 2"} == set(plotted(page, "dots", "tip"))
    scores = [node.position.scores() for node in t.line()]
    for seat, curve in enumerate(plotted(page, "lines", "ys")[1:]):
        assert curve[::2] == pytest.approx([row[seat] for row in scores], abs=0.1)
    assert plotted(page, "cells", "target") == [f"step {step}" for step in range(4)]
    page.locator("#log button").last.press("Enter")
    expect(page.locator(".rx-wanted b")).to_have_text(t.view(0).log[-1].rule)
    expect(page.locator("#rules")).to_contain_text(MARKUP)
    press("3")
    x, y = spot(page, "fold. Blue wins")
    page.mouse.move(x, y)
    expect(page.get_by_text(f"Note: Red: {MARKUP}").first).to_be_visible()
    shot(page, "handout")
    page.mouse.click(x, y)
    expect(notes).to_have_text(f"Red {MARKUP}")
    press("Home")
    expect(page.locator("#place")).to_have_text("0/3")


def test_the_boss_on_a_phone_in_the_dark(visit):
    t = explorer.load("boss", players=3).start(7)
    t.play("skip")
    t.note("Predict: Which card gives least away? Choices: A gun | A prison")
    for _ in range(6):
        t.play(explorer.bot_move(t, "sensible"))
    page = visit(t, "red", PHONE | {"color_scheme": "dark"})
    page.get_by_label("Step (→)").tap()
    shot(page, "handout-phone")
    page.get_by_role("button", name="A gun").tap()
    expect(page.locator(".rx-answer")).to_contain_text(f"Red plays {t.history[1].card}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#next")).to_be_in_viewport()
    assert page.locator("#board text").evaluate_all(SMALLEST) >= 10.9
    page.get_by_role("button", name="Show the whole board").tap()
    assert page.locator("#board svg").bounding_box()["width"] <= 360
    page.get_by_role("button", name="Tree").tap()
    page.touchscreen.tap(*spot(page, "start"))
    expect(page.locator("#place")).to_have_text("0/7")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
    page.get_by_label("Light or dark").tap()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert "#1d1d1f" in plotted(page, "labels", "colour")
