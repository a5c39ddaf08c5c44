"""The review, the hint and puzzles in their panels, driven as the page drives them."""

import explorer
from explorer.match import coaching, learned_bots
from explorer.ui.reviewing.puzzle_panel import PuzzlePanel
from tests.reviewing.games import Bridge, Doors
from tests.reviewing.test_review import kuhn, played
from tests.ui.play.test_panel import notice


def tool(panel, name):
    panel._act("tool", name)
    widget = panel._layout.toolbox.open[name].widget
    widget._work.job.wait()
    return widget


def test_a_mistake_is_tried_kept_and_solved():
    t = played("tic-tac-toe", "a1, b1, c1, b2, a2, b3")
    panel = explorer.explore(t, seen_by=0)
    review = tool(panel, "Review my game")
    assert "2 mistakes were found in 3 choices" in review.sheet.html
    review._act("try", "2")
    review._act("try", "4")  # a step of the game as it was played, not of the first branch
    assert t.history == ["a1", "b1", "c1", "b2", "b3"]
    review._act("keep", "4")
    review._act("puzzles")
    puzzles = review.puzzles
    assert "better than" not in puzzles.sheet.html
    for move, said in (("c3", "There is better"), ("b3", "1 solved")):
        puzzles._act("move", move)
        puzzles.checking.job.wait()
        assert said in puzzles.sheet.html
    puzzles._act("leave")
    review._act("seat", "1")
    review.reviewing.job.wait()
    assert "Blue made mistakes" in review.sheet.html
    panel.close()


def test_a_viewer_reads_only_its_own_review_and_hint():
    pages = []
    for blue in "JQ":
        panel = explorer.explore(kuhn("K", blue, "check, bet, fold"), seen_by=0)
        review = tool(panel, "Review my game")
        review._act("seat", "1")
        pages.append(review.sheet.html)
    assert pages[0] == pages[1] and "Red made mistakes" in pages[0]
    panel._act("look", explorer.SPECTATOR)
    panel._act("tool", "Review my game")
    assert "Choose that seat" in notice(panel) and not panel._layout.toolbox.open

    panel = explorer.explore(kuhn("K", "J", "bet"), seen_by=0)
    panel._act("tool", "Hint")
    assert "only Blue knows" in notice(panel)


def test_a_hint_can_be_played():
    panel = explorer.explore(played("tic-tac-toe", "a1, a2, b1, b2"))
    hint = tool(panel, "Hint")
    assert "Play c1" in hint.sheet.html
    hint._act("play", "c1")
    assert panel.timeline.outcome.winners == {0} and not panel._layout.toolbox.open


def test_a_review_waits_for_the_learned_bot_in_a_game_without_one(monkeypatch):
    monkeypatch.setattr(coaching.Reviewer, "solve", lambda self: None)
    monkeypatch.setattr(coaching, "PATIENCE", 0)
    review = tool(explorer.explore(played(Doors, "right")), "Review my game")
    html = review.sheet.html  # random play would find the third door too seldom to go left
    assert "left</b> was better" in html and "learned bots" in html and "Provisional" not in html


def test_learning_pauses_while_nobody_waits_for_it(monkeypatch):
    monkeypatch.setattr(learned_bots, "LINGER", 0)
    lesson = learned_bots.lesson_for(explorer.load(Doors))
    assert not lesson.look_in().ends_within(0.5) and lesson.caveat.startswith("Provisional")
    assert learned_bots.lesson_for(explorer.load(Doors)) is lesson
    lesson.join("a pupil").wait()
    assert (lesson.bot.status, lesson.caveat) == ("solved", "")


def test_a_review_by_itself_opens_a_table_for_try_it():
    t = played(explorer.load(Bridge, players=1), "cross ford")
    review = explorer.review(t, 0)
    review._repr_mimebundle_()
    panel = review._panel
    panel.review._act("try", "0")
    assert panel.table.timeline is t and t.history == ["cross bridge"]
    panel._act("back")
    assert panel.table is None
    panel.close()


def test_a_puzzle_from_a_file_shows_its_text_as_text():
    (puzzle,) = explorer.review(played("tic-tac-toe", "b2, a2"), 1).puzzles
    vars(puzzle)["text"] = "<script>`<i>`"
    panel = PuzzlePanel([puzzle])
    panel._act("solution")
    assert "&lt;script&gt;" in panel.sheet.html and "<i>" not in panel.sheet.html
    assert "0 solved" in panel.sheet.html
