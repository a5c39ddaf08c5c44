"""A tour is a real game, shows only what its learner may see, and keeps a teacher's edits."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest
from click.testing import CliRunner

import explorer
from explorer import Card, Game, Move, State, decision, forbids, rule
from explorer.cli import main
from explorer.coach.touring import search
from explorer.coach.touring.sentences import gist
from explorer.coach.touring.situations import novelties
from explorer.engine.play.position import events_since
from explorer.games import GAMES
from explorer.ui.touring.handout import tour_page
from explorer.ui.touring.panel import TourPanel
from explorer.ui.touring.slides import slides


class Heap(Game):
    """No narration, no rule but the decision, and an ending that is never declared."""

    def setup(self):
        s = State(heap=14, scores=[0, 0])
        s.ask(0, self.turn)
        return s

    @decision("take or double")
    def turn(self, s, seat):
        """Players take turns."""
        return [Move("take", 1), Move("take", 2), Move("double")]

    def take(self, s, seat, count):
        s.heap -= count
        s.scores[seat] += count
        self.go_on(s, 1 - seat)

    def double(self, s, seat):
        """Spend three stones to move again."""
        s.heap -= 3
        self.go_on(s, seat)

    def go_on(self, s, seat):
        if s.heap > 0:
            s.ask(seat, self.turn)
        else:
            s.end("empty", [each for each in (0, 1) if s.scores[each] == max(s.scores)])


class Spies(Game):
    """Blue's cards and orders are never shown to Red."""

    def setup(self):
        s = State(turns=0)
        s.table.add("hand 0", [Card("<i>mine</i>")], seen_by=0, held=True)
        s.table.add("hand 1", seen_by=1, held=True)
        s.table.add("deck", [Card(f"hush{n}") for n in range(5)])
        s.shuffle("deck")
        s.then(self.deal)
        return s

    @rule
    def deal(self, s):
        """Blue draws two cards."""
        s.say("deal", "Blue draws {cards}.", cards=s.table.deal("deck", "hand 1", 2))
        s.whisper(1, "briefing", "The password is hushword.")
        s.ask(0, self.turn)

    @decision("send a message")
    def turn(self, s, seat):
        """Each sends a message in secret. <script>alert(1)</script>"""
        words = ["hushgo", "hushstay"] if seat else ["go", "stay"]
        return [Move("send", word, secret=True) for word in words]

    @forbids("send")
    def hurry(self, s, seat, word):
        """Nobody stays after the fourth message."""
        return "It is too late to stay." if s.turns > 3 and "stay" in word else None

    def send(self, s, seat, word):
        s.turns += 1
        s.end("turn", [0]) if s.turns == 8 else s.ask(1 - seat, self.turn)


@cache
def found(game):
    return explorer.tour(game)


def check_is_true_to_the_rules(tour):
    """Each stop's rule asks, refuses or is told of just where the stop says."""
    line = tour.timeline.line()
    assert tour.timeline.node is line[-1] and tour.timeline.outcome.finished
    steps = [stop.step for stop in tour.main_line]
    assert steps == sorted(steps) and tour.stops[0].kind == "aim"
    assert tour.main_line[-1].node is line[-1]
    for stop in tour.stops[1:]:
        position, before = stop.node.position, tour.timeline.stop_before(stop.node)
        assert stop.side_trip or line[stop.step + (stop.kind == "move")] is stop.node
        if stop.kind == "refusal":
            assert position.actor == stop.seat
            assert stop.rule in [refusal.rule for refusal in position.judge(stop.refused)[1]]
            continue
        events = events_since(position, stop.seat, before and before.position)
        cited = {event.rule for event in events} | {position.outcome and position.outcome.rule}
        assert stop.rule in cited or stop.rule == before.position.step_rule()
        assert stop.kind != "move" or before.position.actor == stop.seat
        if stop.kind == "question" and events:
            assert events[stop.event].text in stop.choices
            assert len(set(stop.choices)) == len(stop.choices) > 1


QUICK = ("boss", "pig", "kuhn", "tic-tac-toe")


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in GAMES]
)
def test_a_shipped_game_meets_its_rules_in_a_short_main_line(name):
    tour = found(name)
    check_is_true_to_the_rules(tour)
    assert tour.unmet == ["turn-limit"] and len(tour.main_line) <= 25
    assert len(list(slides(tour.timeline, tour.stops))) == len(tour.stops)


def test_the_learner_moves_before_any_exception_and_is_asked_questions():
    kinds = [stop.kind for stop in found("boss").main_line]
    assert kinds.index("move") < kinds.index("refusal") and "question" in kinds
    asked = {
        slide.wanted.split()[0]
        for slide in slides(found("boss").timeline, found("boss").main_line)
        if slide.kind == "move"
    }
    assert asked >= {"place", "play"}


def test_a_game_that_declares_and_says_nothing_is_taught_by_what_its_moves_do():
    tour = found(Heap)
    check_is_true_to_the_rules(tour)
    shown = list(slides(tour.timeline, tour.stops))
    assert {slide.wanted.split()[0] for slide in shown if slide.kind == "move"} == {
        "take",
        "double",
    }
    assert "highest score" in tour.stops[0].text and tour.main_line[-1].rule == "empty"
    first = next(slide for slide in shown if slide.kind == "move")
    left = 14 - {"take 1": 1, "take 2": 2, "double": 3}[first.wanted]
    assert (f"Heap: 14 → {left}.", False) in first.told


def test_nothing_hidden_from_the_learner_is_in_the_handout_or_the_panel():
    tour = found(Spies)
    page, panel = tour_page(tour), TourPanel(tour.game, tour)
    assert "hush" not in page + json.dumps([panel._player.pages, panel._player.boards])
    assert str(tour.timeline.seed) not in page
    assert "<script>alert" not in page and "<i>mine" not in page
    assert "It is too late to stay." in page
    panel.close()
    assert "hushword" in tour_page(explorer.tour(Spies, seat="blue"))


def test_a_seed_gives_the_same_tour_in_another_process():
    code = "import explorer; t = explorer.tour('pig'); print(t, t.timeline.history, t.stops)"
    env = os.environ | {"PYTHONHASHSEED": "5"}
    other = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    tour = found("pig")
    assert other.stdout.decode().rstrip() == f"{tour} {tour.timeline.history} {tour.stops}"
    assert explorer.tour("pig", 1).timeline.history != tour.timeline.history


def test_a_rule_that_cannot_come_up_is_unmet_and_a_game_that_never_ends_has_a_tour(monkeypatch):
    class Endless(Heap):
        never = explorer.Rule("This never happens.")

        def go_on(self, s, seat):
            s.ask(seat, self.turn)

    monkeypatch.setattr(search, "WORK", 1)
    tour = explorer.tour(Endless(turn_limit=40))
    assert tour.unmet == ["never"] and "This never happens." in tour_page(tour)


def test_rules_that_bind_only_the_other_seat_are_shown_too(monkeypatch):
    class Lopsided(Heap):
        @decision("answer")
        def answer(self, s, seat):
            """Blue answers."""
            return self.turn(s, seat)

        @forbids("double")
        def slow(self, s, seat):
            """Blue never doubles."""
            return "Blue is slow." if seat else None

        def go_on(self, s, seat):
            s.ask(1, self.answer) if seat and s.heap > 0 else super().go_on(s, seat)

    monkeypatch.setattr(search, "WORK", 200_000)
    tour = explorer.tour(Lopsided)
    check_is_true_to_the_rules(tour)
    seats = {stop.rule: stop.seat for stop in tour.stops}
    assert (seats["answer"], seats["slow"], tour.unmet) == (0, 1, ["turn-limit"])


def test_a_slow_bot_is_asked_for_few_moves(monkeypatch):
    asked = []

    def ponder(view, rng):
        asked.append([number for number in range(3_000)])  # noqa: C416 (lines to count)
        return rng.choice(view.legal())

    monkeypatch.setattr(search, "BOT_LINES", 5 * 4**6)
    monkeypatch.setattr(Heap, "bots", lambda _: {"ponder": ponder})
    check_is_true_to_the_rules(explorer.tour(Heap))
    assert len(asked) == 2 + 5  # two to find its cost


def test_rules_that_always_raise_give_their_error():
    class Broken(Heap):
        def go_on(self, s, seat):
            raise KeyError("stones")

    with pytest.raises(KeyError, match="stones"):
        explorer.tour(Broken)


def test_a_long_rule_is_cut_to_the_case_at_hand():
    cases = " ".join(f"{name}: {'do a thing, ' * 6}and stop." for name in ("Ann", "Bob", "Cyd"))
    assert gist(cases, "Bob uses his ability.").startswith("Bob: ")
    assert "Cyd" not in gist(cases, "Bob uses his ability.")
    assert gist("Follow suit. The option strict can lift this.") == "Follow suit."


# A teacher's edits


@pytest.fixture
def edited():
    tour = explorer.tour("kuhn")
    tour.reword("deal", "Everyone gets <one> card. カード")
    tour.move("fold", 1)
    tour.drop("answer")
    return tour


def test_edits_are_kept_in_a_file_and_reach_the_handout(edited, tmp_path):
    assert [stop.rule for stop in edited.main_line[:3]] == ["showdown", "fold", "deal"]
    assert "answer" in edited.unmet
    edited.save(tmp_path / "tour.json")
    again = explorer.read_tour(tmp_path / "tour.json")
    assert (again.stops, again.dropped) == (edited.stops, edited.dropped)
    again.export(tmp_path / "tour.html")
    page = (tmp_path / "tour.html").read_text(encoding="utf-8")
    assert page == tour_page(edited) and "&lt;one&gt; card. カード" in page
    again.restore("answer")
    assert "answer" not in again.unmet


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda tour: tour.reword(0, " "), "1 to 2,000 characters"),
        (lambda tour: tour.drop("raise"), "Unknown stop 'raise'"),
        (lambda tour: tour.move(0, 99), "The place must be at most"),
    ],
)
def test_a_wrong_edit_changes_nothing(edited, change, words):
    before = list(edited.stops)
    with pytest.raises(ValueError, match=words):
        change(edited)
    assert edited.stops == before


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data.update(format=2), "newer than the format 1"),
        (lambda data: data.pop("tour"), "not a saved tour"),
        (lambda data: data.update(stops=[]), "1 to 500 stops"),
        (lambda data: data["stops"][1].update(node=999), 'stop 2: Its "node" can.t be 999'),
        (lambda data: data["stops"][0].update(kind="move"), "not the learner's turn"),
        (lambda data: data["stops"][0].pop("text"), '"text" is missing'),
        (lambda data: data["record"]["steps"][1].__setitem__(1, "raise"), "no longer legal"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(edited, tmp_path, damage, words):
    edited.save(path := tmp_path / "tour.json")
    damage(data := json.loads(path.read_text(encoding="utf-8")))
    path.write_text(json.dumps(data))
    with pytest.raises(ValueError, match=words):
        explorer.read_tour(path)


def test_the_panel_finds_a_tour_and_offers_the_edits_of_an_earlier_one():
    left, game = [], explorer.load("kuhn")
    first = TourPanel.of_game(game, lambda: left.append(True))
    first._job.wait()
    first._act("edit")
    first._act("reword", ["1", "My own words."])
    first._act("arrange", "up 1", serial="0")
    first._act("arrange", "drop 0", serial="0")  # a click on the list as it was
    first._act("leave")
    first.close()
    second = TourPanel.of_game(game)
    second._job.wait()
    assert "My own words." not in str(second._player.pages) and left
    second._act(*second._notice.offers[0][1:])
    assert "My own words." in second._player.pages[0]["html"]
    second.close()


def test_the_command_lists_saves_and_hands_out(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, ["tour", *map(str, words)])

    assert "[free-square]" in run("tic-tac-toe").output
    assert run("kuhn", "-o", tmp_path / "t.json").exit_code == 0
    assert run(tmp_path / "t.json", "-o", tmp_path / "t.html", "--title", "Week 1").exit_code == 0
    assert "<h1>Week 1</h1>" in (tmp_path / "t.html").read_text(encoding="utf-8")
    assert ".html for a hand-out" in run("kuhn", "-o", tmp_path / "t.pdf").output


class Walk(Game):
    """Cross the field."""

    def setup(self):
        s = State(grid=[["R", ".", ".", "."], ["B", ".", ".", "."], ["."] * 4])
        s.at, s.leader = [(0, 0), (1, 0)], 0
        s.ask(0, self.turn)
        return s

    @decision("step")
    def turn(self, s, seat):
        """Move your piece."""
        return [Move("step")]

    def step(self, s, seat):
        row, column = s.at[seat]
        s.grid[row][column : column + 2] = [".", "RB"[seat]]
        s.at[seat], s.leader = (row, column + 1), 1 - seat
        if column == 2:
            s.end("turn", [seat], say="{seat} is across, and wins.")
        else:
            s.ask(1 - seat, self.turn)


def test_places_are_not_amounts_and_a_grid_changes_cell_by_cell():
    tour = found(Walk)
    assert not any("A move can" in stop.text for stop in tour.stops)
    first = next(slide for slide in slides(tour.timeline, tour.stops) if slide.kind == "move")
    told = [line for line, _ in first.told]
    assert {"Grid at (0, 0): R → “.”.", "Red's at: (0, 0) → (0, 1)."} <= set(told)


def test_an_aim_and_an_ending_that_no_rule_states_are_told_from_the_game():
    tour = found(Walk)
    assert "Red is across, and wins." in tour.stops[0].text
    assert tour.main_line[-1].text == "Move your piece. This time, that ends the game."


def test_a_move_is_not_credited_with_the_next_roll():
    class Windy(Heap):
        def go_on(self, s, seat):
            s.roll(self.blow, seat)

        def blow(self, s, seat, die):
            s.wind = die
            s.scores[seat] -= 1
            s.ask(seat, self.turn)

    t = Windy().start(0, chance="manual")
    for move in ("take 1", 6):
        t.play(move)
    before = t.node
    for move in ("take 1", 2):
        t.play(move)
    assert [new.words for new in novelties(before, t.node, 0)] == [
        "A move can raise the mover's own score.",
        "A move can lower “heap”.",
        "After a roll or a draw, another player's score can fall.",
    ]


def test_a_printed_tour_refers_to_a_stop_instead_of_repeating_it():
    tour = explorer.tour(Heap)
    texts = "Take some.", "Take some.", "Another move is “2”. Take some.", "Take some more."
    tour.stops[:] = [replace(tour.stops[0], text=text) for text in texts]
    assert [line.partition("] ")[2] for line in str(tour).splitlines()] == [
        "Take some.",
        "As at stop 0.",
        "Another move is “2”. As at stop 0.",
        "Take some more.",
    ]
