"""What every panel does with a click."""

import pytest

from explorer.system.autosave import Autosave, saves
from explorer.ui.kit.dispatcher import PanelBox
from explorer.ui.kit.notice import Notice


class Counter(PanelBox):
    def __init__(self):
        super().__init__("rx-panel")
        self.count, self.drawn = 0, []
        self.file = Autosave("counts", start="0")

    @property
    def _serial(self):
        return self.count

    def _on_add(self, _):
        self.count += 1
        self._act("add")  # as a watcher would
        return Notice("Added.")

    def _on_fail(self, error):
        raise error

    def _autosave(self):
        self.file.write(str(self.count))

    def _draw(self):
        self.drawn.append(self.count)


def test_late_nested_and_unknown_actions_are_dropped():
    panel = Counter()
    for action in ("add", "add", "step"):
        panel._act(action, None, "0")
    panel._act("step", 1)
    assert panel.drawn == [1]


def test_a_notice_outlasts_a_change_of_theme_but_not_a_click():
    panel = Counter()
    panel._act("add")
    panel._act("theme", True)
    assert panel._page.dark and "Added." in panel._notices.html
    panel._act("present")
    assert "rx-present" in panel._dom_classes and panel._notices.html == ""


def test_errors_are_shown_and_only_bugs_are_raised():
    panel = Counter()
    panel._act("fail", ValueError("<No>"))
    assert "&lt;No&gt;" in panel._notices.html
    with pytest.raises(KeyError):
        panel._act("fail", KeyError("bug"))
    assert "KeyError" in panel._notices.html and len(panel.drawn) == 2


def test_an_interrupted_click_leaves_the_panel_live():
    panel = Counter()
    with pytest.raises(KeyboardInterrupt):
        panel._act("fail", KeyboardInterrupt())
    panel._act("add")
    assert panel.count == 1


def test_a_folder_that_cannot_be_written_is_said_once_and_tried_again(data_folder):
    data_folder.parent.mkdir(exist_ok=True)
    data_folder.write_text("a file in the folder's place")
    panel = Counter()
    panel._act("add")
    assert "Added." in panel._notices.html and str(data_folder) in panel._notices.html
    panel._act("add")
    assert "not saving" not in panel._notices.html and panel.drawn == [1, 2]
    data_folder.unlink()
    panel._act("draw")
    assert [save.text() for save in saves("counts")] == ["2"]
