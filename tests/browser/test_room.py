"""A small class on phones of 360 px, with the teacher's page and the projector."""

import json

import pytest
from playwright.sync_api import expect

import explorer
from explorer.api.rooms import class_room
from explorer.examples import liars_dice
from tests.browser.lab import shot
from tests.room.clients import Command

pytestmark = pytest.mark.browser
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
HERE = ("http://127.0.0.1", "file:", "blob:", "data:")
LEGAL = ".rx-moves button:not(.rx-illegal)"
TOO_SMALL = """() => [...document.querySelectorAll(".rx-moves button, nav button")]
  .filter((el) => el.offsetHeight && Math.min(el.offsetHeight, el.offsetWidth) < 44).length"""

JOIN = """(name) => new Promise((resolve) => {
  const phone = open(location.href);
  phone.onload = () => {
    phone.document.forms.door.elements.name.value = name;
    resolve(phone.document.forms.door.requestSubmit());
  };
})"""
PLAYER = """(buttons) => {
  setInterval(() => [...document.querySelectorAll(buttons)].at(-1)?.click(), 700);
}"""


class Class:
    def __init__(self, browser, room):
        self.browser, self.room, self.contexts, self.errors = browser, room, [], []
        self.teacher = self.page(room.teacher_url, LAPTOP)

    def page(self, url, device):
        self.contexts.append(context := self.browser.new_context(**device))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("request", lambda r: r.url.startswith(HERE) or self.errors.append(r.url))
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    def join(self, name):
        phone = self.page(self.room.join_url, PHONE)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("button", name="Join", exact=True).tap()
        expect(phone.locator("header")).to_contain_text(name)
        return phone

    def place(self, name, where):
        self.teacher.get_by_label(f"Table for {name}").fill(where)
        self.teacher.keyboard.press("Enter")

    def press(self, name):
        self.teacher.get_by_role("button", name=name, exact=True).first.click()

    def projector(self):
        with self.teacher.context.expect_page() as opened:
            self.teacher.get_by_text("Open the projector").click()
        return opened.value

    def close(self):
        for context in self.contexts:
            context.close()
        self.room.close()


@pytest.fixture
def open_class(browser, tmp_path):
    classes = []

    def opened(game):
        classes.append(Class(browser, class_room(game, tmp_path / "room", port=0)))
        return classes[-1]

    yield opened
    for each in classes:
        each.close()
        assert each.errors == []


def fits(phone):
    return phone.evaluate("document.documentElement.scrollWidth") <= 360 and not phone.evaluate(
        TOO_SMALL
    )


def test_a_small_class_plays_through_a_reload_and_a_restart(open_class, tmp_path):
    lesson = open_class("kuhn")
    teacher, projector = lesson.teacher, lesson.projector()
    assert "token" not in teacher.url
    ann, bob = lesson.join("Ann"), lesson.join("<i>Bob")
    expect(projector.locator(".rx-names")).to_have_text("Ann <i>Bob")
    shot(projector, "room-code")
    lesson.place("Ann", "1 red")
    lesson.place("<i>Bob", "1 blue")
    lesson.press("Seat the class")
    expect(ann.get_by_text("Your turn")).to_be_visible()
    assert fits(ann)
    shot(ann, "room-phone")
    ann.get_by_role("button", name="bet", exact=True).tap()
    expect(bob.get_by_text("Your turn")).to_be_visible()
    bob.reload()
    teacher.reload()
    expect(teacher.locator(".rx-list")).to_contain_text("Blue to call or fold")
    shot(teacher, "room-teacher")
    expect(bob.get_by_text("Your turn")).to_be_visible()
    lesson.room.close()
    expect(bob.locator("#lost")).to_be_visible()
    bob.get_by_role("button", name="call", exact=True).tap()  # it waits for the room to return
    lesson.room = class_room("kuhn", tmp_path / "room")
    expect(ann.get_by_text("That was the last game")).to_be_visible()
    assert explorer.read(next(tmp_path.glob("room/games/*"))).history == ["bet", "call"]


@pytest.mark.slow
def test_a_poll_a_payoff_table_homework_and_the_debrief(open_class, tmp_path):
    lesson = open_class("kuhn")
    teacher, projector = lesson.teacher, lesson.projector()
    phones = [lesson.join(name) for name in ("Ann", "Bob")]
    teacher.get_by_label("Games at each table").fill("4")
    teacher.get_by_label("People at each table").fill("1")
    lesson.press("Seat the class")
    for phone in phones:
        over = phone.get_by_text("That was the last game")
        step = phone.locator(f'body:not(.rx-busy) :is({LEGAL}, [data-act="next"]):visible')
        while expect(over.or_(step).first).to_be_visible() or not over.is_visible():
            step.last.click()
    lesson.press("Project")
    expect(projector.locator("main")).to_contain_text("Table 1")
    shot(projector, "room-table")
    lesson.press("Debrief")
    teacher.locator('[data-act="debrief"] button').click()
    expect(teacher.get_by_text("Download it", exact=True)).to_be_visible()
    expect(teacher.get_by_role("button", name="Stop", exact=True)).to_be_hidden()
    teacher.locator('[data-value="debrief"]').click()
    expect(projector.frame_locator("iframe").locator(".rx-chart canvas").first).to_be_attached()
    shot(projector, "room-debrief")

    lesson.press("Poll")
    teacher.get_by_label("Question").fill("Should a jack ever bet?")
    teacher.get_by_label("Choices").fill("Yes\nNo")
    lesson.press("Ask the class")
    for phone in phones:
        phone.get_by_label("No", exact=True).tap()
        phone.get_by_role("button", name="Answer", exact=True).tap()
        expect(phone.get_by_text("Your answer is in")).to_be_visible()
    shot(phones[0], "poll")
    lesson.press("Show the answers")
    expect(projector.locator(".rx-bar").last).to_have_text("No2")

    lesson.press("Payoff table")
    teacher.get_by_label("Rounds").fill("3")
    teacher.locator('select[name="table"]').select_option("prisoners-dilemma")
    lesson.press("Play it")
    for round in range(3):
        for n, phone in enumerate(phones):
            expect(phone.locator("h2")).to_contain_text(f"round {round + 1}")
            phone.locator(LEGAL).nth(int(round > n)).tap()
        teacher.wait_for_timeout(450)  # or the next tap on that spot is half of a double tap
    expect(projector.frame_locator("iframe").get_by_text("100% Defect")).to_be_visible()
    expect(projector.frame_locator("iframe").locator("canvas").first).to_be_visible()
    shot(projector, "room-population")
    shot(phones[0], "payoffs")

    timeline = explorer.load("kuhn").start(1)
    timeline.note("Predict: What should Red do? Choices: check | bet Answer: bet")
    timeline.note("Predict: The chance that Blue has the better card? Answer: 1/2")
    timeline.save(tmp_path / "questions.json")
    lesson.press("Homework")
    teacher.get_by_label("The record").set_input_files(tmp_path / "questions.json")
    lesson.press("Read the questions")
    lesson.press("Hand it out to the phones")
    with teacher.expect_download() as page:
        teacher.get_by_text("Download it as one page").click()
    page.value.save_as(tmp_path / "page.html")
    home = lesson.page((tmp_path / "page.html").as_uri(), PHONE)
    for phone in (phones[0], home):
        phone.get_by_label("Your answer").fill("a half")
        phone.get_by_label("bet", exact=True).tap()
        assert fits(phone)
    expect(phones[0].get_by_text("2 of 2 answers are saved")).to_be_visible()
    home.reload()
    shot(home, "room-homework")
    home.get_by_label("Your name").fill("Cy")
    with home.expect_download() as answers:
        home.get_by_text("Save my answers").tap()
    assert json.loads(answers.value.path().read_text())["answers"] == ["bet", "a half"]
    teacher.get_by_label("Take in that page").set_input_files(answers.value.path())
    expect(teacher.get_by_text("2 have answered").last).to_be_visible()
    shot(teacher, "room-marks")
    with teacher.expect_download() as marks:
        teacher.get_by_text("Download the marks").click()
    rows = marks.value.path().read_text().splitlines()[1:]
    assert [row.split(",")[:2] for row in rows] == [["Ann", "2"], ["Cy", "2"]]


@pytest.mark.slow
def test_the_command_opens_a_game_of_ones_own_in_the_panel(browser, tmp_path):
    command = Command(liars_dice.__file__, tmp_path, "--port", "0")
    try:
        lesson = Class(browser, command)
        phone = lesson.join("Ann")
        lesson.press("Seat the class")
        expect(phone.get_by_text("Your turn")).to_be_visible()
        lesson.press("End")
        lesson.press("Panel")
        with lesson.teacher.context.expect_page(timeout=120_000) as opened:
            lesson.teacher.get_by_text("Open the panel").click(timeout=120_000)
        expect(opened.value.locator(".rx-panel .rx-board svg")).to_be_visible(timeout=120_000)
        shot(opened.value, "panel")
        for context in lesson.contexts:
            context.close()
    finally:
        command.process.terminate()
        command.process.communicate(timeout=60)


@pytest.mark.slow
def test_thirty_phones_play_a_series(open_class, tmp_path):
    lesson = open_class("kuhn")
    # Windows that one page opens share a process, and each has its own storage for the session.
    first = lesson.page(lesson.room.join_url, PHONE)
    first.context.add_init_script("Object.defineProperty(window, 'localStorage', {value: null})")
    for number in range(30):
        first.evaluate(JOIN, f"Student {number}")
    expect(lesson.teacher.locator("aside h2")).to_have_text("30 here")
    phones = first.context.pages[1:]
    lesson.teacher.get_by_label("Games at each table").fill("2")
    lesson.press("Seat the class")
    expect(phones[0].locator(".rx-status")).to_be_visible()
    lesson.teacher.emulate_media(color_scheme="dark")
    shot(lesson.teacher, "thirty")
    for phone in phones:
        phone.evaluate(PLAYER, f'{LEGAL}, [data-act="next"]')
    phones[0].reload()
    phones[0].evaluate(PLAYER, f'{LEGAL}, [data-act="next"]')
    expect(lesson.teacher.get_by_text("15 of 15 tables have finished")).to_be_visible(
        timeout=180_000
    )
    assert all(map(fits, phones))
    assert explorer.read_games(tmp_path / "room")[0].games == 30
