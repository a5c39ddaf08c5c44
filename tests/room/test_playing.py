"""Joining, seating, moves, stand-ins, faults and restarts."""

import asyncio
import json
import threading
from random import Random

import pytest

import explorer
from explorer import Game, Move, State, decision, forbids, option
from explorer.examples.homestead import Homestead
from explorer.room import seating
from explorer.room.register import Round
from tests.room.clients import PATIENCE, Command, live


class Count(Game):
    """Add to a total in turn. Whoever reaches the goal wins."""

    goal = option(6, "The total to reach.", 2, 99)
    players = option(2, "Players.", 1, 4)
    presets = {"long": {"goal": 50}}

    def setup(self):
        s = State(total=0)
        s.ask(0, self.turn)
        return s

    @decision("add")
    def turn(self, s, seat):
        """Add 1, 2 or 3."""
        return [Move("add", n) for n in (1, 2, 3)]

    @forbids("add")
    def gentle_start(self, s, seat, n):
        """The first move may not add 3."""
        return "Start with less." if n == 3 and not s.total else None

    def add(self, s, seat, n):
        s.total += n
        s.say("turn", "{seat} makes it {total}.", seat=seat, total=s.total)
        if s.total >= self.goal:
            s.end("turn", [seat])
        else:
            s.ask((seat + 1) % self.players, self.turn)


class Faulty(Count):
    """Breaks only on an opening of 2, so that a later random move is safe."""

    def add(self, s, seat, n):
        if n == 2 and not s.total:
            raise ValueError("the secret card is the ace")
        super().add(s, seat, n)


def records(door, game=Count):
    return [explorer.read(path, game) for path in sorted(door.folder.glob("games/*.json"))]


def first(choices):
    return choices[0]


@pytest.mark.parametrize(
    ("students", "people", "sizes"), [(5, 4, [3, 2]), (9, 4, [3, 3, 3]), (3, 1, [1, 1, 1])]
)
def test_students_are_spread_evenly_and_bots_take_the_rest(students, people, sizes):
    round = Round(seating.rules_from(Count(players=4), ""), 1, people, "random", None)
    tables = seating.seat(round, 0, range(students), {})
    assert [4 - table.students.count(None) for table in tables] == sizes
    assert sorted(n for t in tables for n in t.students if n is not None) == [*range(students)]
    assert len({table.seed for table in tables}) == len(tables)


def test_tables_take_the_rules_in_turn_and_places_by_hand_are_kept():
    rules = seating.rules_from(Count(), "usual\nlong; players=3")
    tables = seating.seat(Round(rules, 1, 9, "random", 7), 0, range(6), {4: "2 blue", 0: "2"})
    assert [(r.options["goal"], r.options["players"]) for r in rules] == [(6, 2), (50, 3)]
    assert [(t.number, t.rules, t.seed) for t in tables] == [(1, 0, 7), (2, 1, 7), (3, 0, 7)]
    assert tables[1].students in ([0, 4, None], [None, 4, 0])


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ({0: "1", 1: "1", 2: "1"}, "2 seats, not 3"),
        ({0: "1 red", 1: "1 red"}, "same seat"),
        ({0: "1 mauve"}, "no seat 'mauve'"),
        ({0: "front"}, "table's number"),
    ],
)
def test_an_impossible_seating_is_refused(places, message):
    round = Round(seating.rules_from(Count(), ""), 1, 2, "random", None)
    with pytest.raises(ValueError, match=message):
        seating.seat(round, 0, range(3), places)


@live
async def test_a_class_plays_a_series_in_which_the_seats_move_round(opened):
    door = opened(Count)
    teacher, *students = await door.seated("1 red", "1 blue", "2 red", games=2)
    await asyncio.gather(*(student.play_on(first) for student in students))
    await teacher.until("2 of 2 tables have finished")
    games = records(door)
    assert [t.seats for t in games] == [(None, None)] * 2 + [(None, "random"), ("random", None)]
    assert all(t.outcome for t in games)
    rows = [line.split(",") for line in door.file("results").splitlines()[1:5]]
    # Adding 1 each time, Blue makes the sixth move.
    assert [row[4:7] for row in rows] == [
        ["Red", "Ann", "0.0"],
        ["Blue", "Bob", "1.0"],
        ["Red", "Bob", "0.0"],
        ["Blue", "Ann", "1.0"],
    ]
    assert json.loads(door.file("record&game=1.1.2"))["game"] == "count"


@live
async def test_tables_can_differ_by_a_cell_of_a_card_list(opened):
    card = next(iter(Homestead().cards))
    rules = f"cards.{card}.cost=4\ncards.{card}.cost=9"
    door = opened(Homestead)
    await door.seated("1 red", "2 red", rules=rules)
    assert [t.game.cards[card].cost for t in records(door, Homestead)] == [4, 9]
    labels = [group.label for group in explorer.read_games(door.folder, Homestead)]
    assert labels == rules.splitlines()
    assert "CARD.COLUMN" in door.get(f"/teacher?token={door.token}")[1]
    door.close()
    await (await opened(Homestead).teacher()).until(rules.splitlines()[1])


@live
async def test_a_move_sent_twice_is_played_once_and_is_saved_before_its_answer(opened):
    door = opened(Count(players=1))
    _, ann = await door.seated("1")
    serial = ann.serial
    ann.post("move", "add 1", serial)
    await ann.send("move", "add 1", serial)
    assert records(door)[0].history == ["add 1"]
    await ann.drop()
    await ann.come_back()
    await ann.send("move", "add 1", serial)
    await ann.send("move", "add 2")
    assert records(door)[0].history == ["add 1", "add 2"]


@live
async def test_refusals_name_their_rule_and_the_teacher_sees_who_is_awaited(opened):
    door = opened(Count)
    teacher, ann, bob = await door.seated("1 red", "1 blue")
    await ann.send("move", "add 3")
    assert "gentle-start ⌂ Start with less." in ann.notice
    assert bob.choices == [] and bob.notice == ""
    await bob.send("move", "add 1")
    assert "not your turn" in bob.notice
    await teacher.until("Red to add. Ann")
    await teacher.send("switch", "paused on")
    await ann.send("move", "add 1")
    assert "paused" in ann.notice
    assert records(door)[0].history == []
    assert [
        (r.rule, r.times) for r in explorer.report(Count, 2, jobs=1, records=door.folder).refusals
    ] == [("gentle-start", 1)]


@live
async def test_a_bot_stands_in_only_after_the_wait_and_gives_the_seat_back(opened):
    door = opened(Count(goal=50))
    teacher, ann, bob = await door.seated("1 red", "1 blue")
    await bob.drop()
    await ann.send("move", "add 1")
    await teacher.until("Blue to add. Bob")
    await asyncio.sleep(0.15)
    assert len(records(door)[0].history) == 1
    door.server.room.desks[1].left -= 61
    await ann.until("Your turn")
    await bob.come_back()
    await ann.send("move", "add 1")
    await bob.until("Your turn")
    assert explorer.read_games(door.folder, Count)[0].records[0].stand_ins == 1


@live
async def test_a_latecomer_takes_a_bots_seat_at_the_next_game_or_a_new_table(opened):
    door = opened(Count)
    teacher, ann = await door.seated("1 red", games=2)
    late, later = await door.students("Late", "Later")
    assert "join the next" in late.text
    await asyncio.gather(ann.play_on(first), late.play_on(first))
    await teacher.send("seat_waiting")
    await later.until("Table 2")
    assert [t.seats.count(None) for t in records(door)][:3] == [1, 2, 1]


@live
async def test_a_broken_rule_or_a_stalled_bot_stops_no_other_table(opened, monkeypatch):
    asked, released = threading.Event(), threading.Event()

    def stalled(view, rng):
        asked.set()
        released.wait()
        return "add 1"

    door = opened(Faulty, bots=stalled)
    teacher, ann, bob, cy, di = await door.seated("1 red", "1 blue", "2 blue", "3 red")
    await di.send("move", "add 2")
    assert "game is kept" in di.notice
    assert "ace" not in di.notice
    await teacher.until("the secret card is the ace")
    await asyncio.gather(ann.play_on(first), bob.play_on(first))
    assert await asyncio.to_thread(asked.wait, PATIENCE)  # under the usual limit
    assert cy.choices == []
    monkeypatch.setattr("explorer.room.table.BOT_LIMIT", 0.05)
    await di.send("move", "add 1")
    await teacher.until("took over")
    released.set()
    await cy.until("Your turn")


@live
async def test_a_move_that_cannot_be_saved_is_not_made(opened, monkeypatch):
    door = opened(Count)
    teacher, ann, bob = await door.seated("1 red", "1 blue")

    def full(*_):
        raise OSError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr("explorer.engine.play.timeline.write_whole", full)
        await ann.send("move", "add 2")
    assert "Your turn" in ann.text
    await teacher.until("The disk is full.")
    await ann.send("move", "add 1")
    await bob.until("Red makes it 1.")
    assert [len(t.root.children) for t in records(door)] == [1]


@live
async def test_after_a_kill_the_same_command_goes_on_with_the_same_seats(tmp_path):
    door = Command("tic-tac-toe", tmp_path, "--port", "0")
    try:
        assert "127.0.0.1 alone" in door.printed
        _, ann, bob = await door.seated("1 red", "1 blue")
        await ann.send(*ann.choices[4])
        with pytest.raises(ValueError, match="open already"):
            explorer.class_room("tic-tac-toe", tmp_path, port=0)
    finally:
        door.kill()
    with explorer.class_room("tic-tac-toe", tmp_path) as again:
        assert (again.teacher_url, again.join_url) == (door.teacher_url, door.join_url)
        await ann.come_back()
        await bob.come_back()
        await bob.until(lambda: len(bob.choices) == 8)
        await asyncio.gather(ann.play_on(first), bob.play_on(first))


@live
async def test_a_damaged_record_stops_only_its_own_table(opened):
    door = opened(Count)
    await door.seated("1 red", "2 red")
    door.close()
    broken = min(door.folder.glob("games/*.json"))
    broken.write_text("{")
    teacher = await opened(Count).teacher()
    await teacher.until(lambda: "truncated" in teacher.text and "Red to add. Bob" in teacher.text)
    assert broken.read_text() == "{"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade"),
        ({"students": [{"name": 5}]}, '"name" is missing or damaged'),
        ({"activity": "homework"}, '"activity"'),
        ({"game": "pig"}, "a room of 'pig'"),
    ],
)
def test_a_room_that_cannot_be_opened_is_left_as_it_is(opened, change, message):
    door = opened()
    door.close()
    path = door.folder / "room.json"
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ValueError, match=message):
        opened()
    assert path.read_text() == text


@pytest.mark.slow
@pytest.mark.parametrize("game", explorer.catalogue())
@live
async def test_every_shipped_game_can_be_played_by_its_buttons(opened, game, monkeypatch):
    monkeypatch.setattr("explorer.room.guards.Allowance.take", lambda _: True)  # it presses fast
    door, rng = opened(explorer.load(game, turn_limit=150)), Random(0)
    teacher, ann = await door.seated("1")
    await ann.play_on(rng.choice)
    assert door.server.room.tables[0].problem == teacher.notice == ""
