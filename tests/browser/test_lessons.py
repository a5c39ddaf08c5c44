"""A lesson in JupyterLab and in the app: live when opened, with no code in sight."""

import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, Server

pytestmark = pytest.mark.browser
LESSON = "lesson-3-flexibility.ipynb"
PATIENT = {"timeout": 120_000}
OPEN = """async (path) => {
  const kernelPreference = { shouldStart: false };
  const panel = await jupyterapp.commands.execute("docmanager:open", { path, kernelPreference });
  await panel.context.ready;
  return panel.id;
}"""


def guess_and_answer(page):
    """The first prediction and the first exercise of lesson 3."""
    predict = page.locator(".rx-q-prediction").first
    expect(predict).to_contain_text("The result is under here", **PATIENT)
    assert "coin toss" not in page.locator("body").inner_text()
    assert "explorer.payoffs" not in page.locator("body").inner_text()
    predict.get_by_role("button", name="Lock in my guess").click()
    expect(predict).to_contain_text("Choose one.")
    predict.get_by_label("About half").check()
    predict.get_by_role("button", name="Lock in my guess").click()
    expect(predict.locator(".rx-q-missed")).to_contain_text("About half")
    expect(predict.locator(".rx-q-true")).to_contain_text("None")
    expect(predict).to_contain_text("a coin toss between the two")

    exercise = page.locator('[data-exercise="2"]')
    exercise.get_by_role("slider").fill("80", **PATIENT)
    exercise.get_by_role("button", name="Check").click()
    expect(exercise).to_contain_text("Not yet. At 80% the axe deals 50.4")  # 0.8 × 60 + 0.2 × 12
    exercise.get_by_role("textbox").fill("four sevenths")
    exercise.get_by_role("textbox").press("Enter")
    expect(exercise).to_contain_text("Right.")
    expect(page.locator(".rx-q-progress").first).to_contain_text("1 of 5 exercises right")


def still_there(page):
    expect(page.locator(".rx-q-missed")).to_contain_text("About half", **PATIENT)
    typed = page.locator('[data-exercise="2"]').get_by_role("textbox")
    expect(typed).to_have_value("four sevenths", **PATIENT)


def test_a_lesson_runs_when_opened_and_nothing_else_does(fresh_lab, server, tmp_path):
    """Its cells run, but not one that was added, nor a copy that was changed or moved."""
    page, ran = fresh_lab.page, tmp_path / "ran"
    notebook = nbformat.read(server.folder / LESSON, 4)
    stranger = f"open({str(ran)!r}, 'w').close()"
    Path(server.folder, "download").mkdir(exist_ok=True)
    nbformat.write(notebook, server.folder / "download" / LESSON)
    notebook.cells.insert(1, nbformat.v4.new_code_cell(stranger, metadata={"tags": ["live"]}))
    nbformat.write(notebook, server.folder / LESSON)
    changed = nbformat.read(server.folder / "lesson-2-costs.ipynb", 4)
    changed.cells[1].source += f"\n{stranger}"
    nbformat.write(changed, server.folder / "lesson-2-costs.ipynb")

    fresh_lab._go_to(LESSON)
    guess_and_answer(page)
    expect(page.locator(".rx-q-progress")).to_have_count(2)
    assert not ran.exists()
    # The extension marks a notebook that it knows before it asks for a kernel, so none is started.
    for path in ("lesson-2-costs.ipynb", f"download/{LESSON}"):
        panel = page.locator(f"#{page.evaluate(OPEN, path)}")
        expect(panel).to_contain_text("This page is not running")
    page.wait_for_timeout(500)
    expect(page.locator(".rx-course")).to_have_count(1)
    # JupyterLab logs this for each notebook that is opened with no kernel.
    errors = fresh_lab.errors
    errors[:] = [error for error in errors if "null (reading 'kernel')" not in error]


@pytest.mark.slow
def test_progress_outlives_a_reload_and_the_kernel(fresh_lab, server):
    page = fresh_lab.page
    fresh_lab._go_to(LESSON)
    guess_and_answer(page)
    expect(page.locator(".rx-q-progress")).to_have_count(2)
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    page.reload()
    still_there(page)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    still_there(page)
    page.get_by_role("button", name="Start again").first.click()
    page.get_by_role("button", name="Yes, forget them").click()
    expect(page.locator(".rx-q-result")).to_have_count(0)
    # JupyterLab logs the saved widgets of the old kernel as it opens the notebook.
    fresh_lab.errors[:] = [error for error in fresh_lab.errors if "model not found" not in error]


@pytest.mark.slow
def test_the_app_serves_the_course_with_no_network(browser, tmp_path):
    server = Server(tmp_path, (sys.executable, "-m", "explorer", "app", "lesson-3"))
    server.address = server.url.partition("/voila/")[0]
    lab = Lab(browser, server)
    try:
        page = lab.page
        page.set_default_navigation_timeout(120_000)
        page.goto(server.url)
        guess_and_answer(page)
        lab.shot("app-lesson")
        page.reload()
        still_there(page)
        page.get_by_role("link", name="The start page").click()
        page.get_by_role("link", name="glossary").click(**PATIENT)
        expect(page.get_by_role("heading", level=1)).to_contain_text("Glossary", **PATIENT)
    finally:
        lab.context.close()
        server.stop()
    assert lab.errors == []
