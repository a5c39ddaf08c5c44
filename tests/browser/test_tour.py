"""Teach me and Why? from the play panel, and the tour's hand-out on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import shot

pytestmark = pytest.mark.browser


def test_why_leads_to_a_step_and_an_edited_tour_is_played_on_a_phone(lab, browser, tmp_path):
    lab.open(
        "import explorer\n"
        't = explorer.load("boss", "tiny").start(1)\n'
        "for _ in range(4):\n"
        "    t.play(explorer.bot_move(t))\n"
        "explorer.explore(t, seen_by=0)"
    )
    lab.tap("Boston prison", "cells")
    reasons = lab.panel.locator(".rx-reason")
    expect(reasons.first).to_contain_text("unseen")
    lab.shot("why-boss")
    reasons.first.click()
    expect(lab.panel.locator(".rx-place")).to_contain_text("Step 0")

    lab.panel.get_by_role("button", name="Teach me").click()
    tour = lab.panel.locator(".rx-touring")
    expect(tour.locator("h3")).to_have_text("The aim", timeout=60_000)
    tour.get_by_role("button", name="Edit", exact=True).click()
    tour.get_by_label("The text of Deal").fill("Every city hides <one> card.")
    tour.get_by_role("button", name="Move Deal earlier").click()
    expect(tour.locator(".rx-tour-row").first).to_contain_text("1. Deal")
    tour.get_by_role("button", name="Done").click()
    expect(tour.locator(".rx-tour-text").first).to_have_text("Every city hides <one> card.")
    tour.get_by_label("Stops").select_option("2")
    tour.locator(".rx-tour-moves .rx-illegal").first.click()
    expect(tour.locator(".rx-tour-reply")).to_contain_text("Not allowed.")
    lab.shot("tour")
    tour.locator(".rx-beckons").first.click()
    expect(tour.locator(".rx-own-line").first).to_be_visible()
    with lab.page.expect_download() as download:
        tour.get_by_role("button", name="Hand-out").click()
    download.value.save_as(tmp_path / "tour.html")

    phone = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)
    page, errors, kinds = phone.new_page(), [], set()
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "tour.html").as_uri())
    expect(page.locator(".rx-tour-text").first).to_have_text("Every city hides <one> card.")
    for _ in range(page.locator("option").count()):
        kinds.add(kind := page.locator(".rx-tour").get_attribute("data-kind"))
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        if kind in ("move", "refusal", "question"):
            expect(page.locator(".rx-tour-outcome")).to_be_hidden()
            page.locator(".rx-tour-asking button").first.dispatch_event("click")
            expect(page.locator(".rx-tour-outcome")).to_be_visible()
        if kind == "question":
            shot(page, "tour-phone")
        page.locator('[data-turn="1"]').dispatch_event("click")
    phone.close()
    assert kinds == {"aim", "watch", "move", "refusal", "question", "end"} and not errors
