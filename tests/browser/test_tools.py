"""The payoff lab, the quiz host and the organiser: typed into, killed, and resumed."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

CELLS = (
    "import explorer\nexplorer.payoff_lab()",
    """from explorer.games.intro_quiz import host_quiz
songs = "song,work,kind\\nOne,Ash\\nTwo,Birch,radio\\nThree,Cedar\\nFour,Elm"
host_quiz(songs, ["Aoi", "Ren"], questions=1)""",
    "from explorer.games.battle_chase import Organiser\nOrganiser()",
)
KILL = """void jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute(
  { code: "import os; os.kill(os.getpid(), 9)" })"""
THREAD = "Who wins?\n【馬券】\n【HN】:Aki\n1着:A\n2着:B\n3着:C\n4着:D"


def go_to(lab, css_class):
    lab.panel = lab.page.locator(css_class)
    lab.panel.evaluate("el => el.scrollIntoView({block: 'end'})")
    return lab.panel


def use_the_lab(lab):
    sheet, names = lab.panel.locator(".rx-sheet"), ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"]
    rows = [f"{name},{k + 1}0,1,1,1,1,1,1,6" for k, name in enumerate(names)]
    lab.press("Edit")
    expect(lab.panel.locator("textarea")).not_to_have_value("")
    lab.panel.locator("textarea").fill("\n".join([f",Elixir,{','.join(names)},Total", *rows]))
    lab.press("Use this table")
    lab.press("It is an opponent")
    expect(sheet).to_contain_text("Passed over: the column 'Total'")
    lab.choose("Elixir")
    expect(lab.panel.get_by_role("slider", name="Cost of")).to_have_count(6)
    expect(sheet.locator(".rx-share").first).to_have_text("100%")
    lab.shot("payoffs-read")
    cost = lab.panel.get_by_role("spinbutton", name="Cost of Oak")
    cost.click(click_count=3)
    lab.page.keyboard.type("7")
    lab.page.keyboard.press("Enter")
    expect(sheet.locator(".rx-share").last).to_have_text("100%")
    expect(cost).to_be_focused()


def host_an_extension(lab):
    screen, points = lab.panel.locator(".rx-quiz-screen"), lab.panel.locator(".rx-quiz-points")
    for said, score in (("Ash", ["2", "2"]), ("Cedar", ["2", "4"])):
        lab.press("Next question")
        lab.panel.locator('[data-act="push"]').last.click()
        lab.panel.get_by_placeholder("What they said").fill(said)
        lab.panel.get_by_placeholder("What they said").press("Enter")
        expect(lab.panel.locator(".rx-is-right")).to_have_count(1)
        if said == "Cedar":
            expect(screen).to_contain_text("Skipped: 1 song")
            lab.shot("quiz-skipped")
        lab.press("Reveal")
        if said == "Ash":
            lab.press("Set up")
            lab.double_click(lab.panel.locator('[data-act="raise"]').first)
            lab.press("Quiz")
        expect(points).to_have_text(score)
    overrule = lab.panel.locator('.rx-quiz-past [data-act="overrule"]').last
    lab.double_click(overrule, lambda: expect(screen).to_contain_text("Question 2 does not count"))
    lab.shot("quiz-recount")
    expect(points).to_have_text(["2", "-2"])


@pytest.mark.slow
def test_each_tool_is_offered_back_after_its_kernel_is_killed(fresh_lab):
    lab = fresh_lab
    lab.open(*CELLS)
    go_to(lab, ".rx-payoffs")
    use_the_lab(lab)
    go_to(lab, ".rx-quiz")
    host_an_extension(lab)
    desk = go_to(lab, ".rx-organiser")
    desk.locator("textarea").first.fill(THREAD)
    desk.locator("textarea").last.fill("Name,Square\nA,4\nB,3\nC,2\nD,1")
    expect(desk).to_contain_text("Aki wins")

    lab.page.evaluate(KILL)
    lab.page.locator(".jp-Dialog-button").click()
    expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    lab.page.evaluate('void jupyterapp.commands.execute("notebook:run-all-cells")')
    expect(lab.page.locator(".rx-organiser .rx-notice")).to_be_attached(timeout=60_000)
    for panel, words in (
        (".rx-payoffs", "Nobody uses 5 of the options"),
        (".rx-quiz", "Aoi wins round 1"),
        (".rx-organiser", "Aki wins"),
    ):
        go_to(lab, panel)
        lab.shot(f"resume-{panel[4:]}")
        lab.notice.get_by_role("button", name="Resume").first.click()
        expect(lab.panel).to_contain_text(words)
    lab.shot("organiser-resumed")
