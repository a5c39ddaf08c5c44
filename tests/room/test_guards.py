"""What a phone is never sent, and what the room refuses."""

import asyncio
import json
import re
from types import SimpleNamespace

import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

import explorer
from explorer.engine.rules.streams import stream
from explorer.examples.liars_dice import LiarsDice
from explorer.examples.sealed_bids import SealedBids
from explorer.room import address
from tests.room.clients import Page, Student, live


@pytest.fixture
def still_clock(monkeypatch):
    """No allowance grows back, however slow the machine."""
    monkeypatch.setattr("explorer.room.guards.time", SimpleNamespace(monotonic=lambda: 0))


def twin_seeds(game):
    """Two tables' seeds that deal Red the same, and Blue something else."""
    by_reds = {}
    for seed in range(10**15, 10**15 + 5000):
        timeline = game.start(stream(seed, "game", 0).getrandbits(52))
        red, blue = (repr(timeline.view(seat)) for seat in (0, 1))
        other, others_blue = by_reds.setdefault(red, (seed, blue))
        if others_blue != blue:
            return other, seed
    raise AssertionError("No twins were found.")


def everything(page):
    """Each thing that a page was sent, however the messages were packed."""
    messages = [json.loads(text) for text in page.heard]
    parts = {part for message in messages for part in message.pop("parts").items()}
    rest = {(name, repr(value)) for message in messages for name, value in message.items()}
    return {item for item in parts | rest if item[0] != "alive"}


@pytest.mark.parametrize(
    "game", [explorer.load("kuhn"), pytest.param(LiarsDice(), marks=pytest.mark.slow)], ids=str
)
@live
async def test_twin_games_send_a_phone_the_same_bytes(opened, monkeypatch, game):
    sent = []
    for seed in twin_seeds(game):
        monkeypatch.setattr("explorer.room.seating.new_seed", lambda seed=seed: seed)
        door = opened(game, str(seed))
        teacher, ann, bob = await door.seated("1 red", "1 blue")
        await teacher.send("project", "table 1")
        projector = await door.projector(teacher)
        await projector.until("Table 1")
        for name, pane in (("odds", "odds"), ("hints", "hint")):
            await teacher.send("switch", f"{name} on")
            await ann.send("pane", pane)
            await ann.until(lambda ann=ann: "Working" not in ann.text)
            assert "could not" not in ann.text
        await ann.send("move", "no such move")
        while ann.choices:
            await ann.send(*ann.choices[0])
        await projector.until("Blue to")
        sent.append((everything(ann), projector.parts["stage"], everything(bob)))
        deal = explorer.read(next(door.folder.glob("games/*")), game).seed
        secrets = seed, deal, door.token, ann.token, bob.token
        pages = [*ann.heard, *projector.heard, door.get("/")[1], door.get("/room.js")[1]]
        assert not [secret for secret in secrets if str(secret) in "".join(pages)]
        assert door.server.room.register.projector not in "".join(ann.heard)
    assert sent[0][:2] == sent[1][:2]
    assert sent[0][2] != sent[1][2]


@live
async def test_a_sealed_bid_changes_nothing_that_the_others_are_sent(opened, monkeypatch):
    monkeypatch.setattr("explorer.room.seating.new_seed", lambda: 1)
    sent = []
    for choice in (0, -1):
        teacher, ann, bob = await opened(SealedBids, str(choice)).seated("1 red", "1 blue")
        await ann.send(*ann.choices[choice])
        await bob.until("Your turn")
        await teacher.until("Move 1")
        tables = re.sub(r", \d+ s\b", "", teacher.parts["tables"])  # how long Bob has taken
        sent.append((everything(bob), tables, ann.parts["pane"]))
    assert sent[0][:2] == sent[1][:2]
    assert sent[0][2] != sent[1][2]


@live
async def test_odds_and_hints_come_only_while_the_teacher_allows_them(opened):
    teacher, ann, _ = await opened().seated("1 red", "1 blue")
    for pane in ("odds", "hint"):
        await ann.send("pane", pane)
        assert "antes" in ann.parts["pane"]
    await teacher.send("switch", "odds on")
    await ann.send("pane", "odds")
    await ann.until("Exact")
    assert ann.parts["pane"].count("1/2") == 4  # two cards, in Blue's hand and in the deck
    await teacher.send("switch", "odds off")
    await ann.until(lambda: "antes" in ann.parts["pane"])


@live
async def test_a_table_with_shared_deals_is_not_projected_while_others_play(opened):
    teacher, *_ = await opened().seated("1 red", "2 red", same="on")
    await teacher.send("project", "table 1")
    assert "Table 2 is still playing the same deals" in teacher.notice
    await teacher.send("end", "2")
    await teacher.send("project", "table 1")
    assert teacher.notice == ""


@live
async def test_each_token_opens_its_own_page_alone(opened):
    door = opened()
    teacher, ann = await door.seated("1 red")
    key = door.server.room.register.projector
    assert (
        door.get(f"/teacher?token={door.token}")[0] == door.get(f"/projector?key={key}")[0] == 200
    )
    for wrong in ("", ann.token, key, door.code):
        for path in ("/teacher?", "/teacher/file?what=record&game=1.1.1&"):
            assert door.get(f"{path}token={wrong}")[0] == 403
        assert door.get("/teacher/poll", "POST", Authorization=f"Bearer {wrong}")[0] == 403
        with pytest.raises(HTTPClientError, match="403"):
            await Page(door.port, f"/teacher/socket?token={wrong}").connect()
    assert door.get("/projector")[0] == 403
    assert door.get(f"/projector/file?key={key}&what=record&game=1.1.1")[0] == 403
    for path in ("/room.json", "/games/", "/api/kernels", "/../room.json"):
        assert door.get(path)[0] == 404
    assert door.get(f"/teacher/file?token={door.token}&what=record&game=../room.json")[0] == 404
    await ann.send("switch", "paused on")
    assert not door.server.room.register.paused
    assert ann.token not in (door.folder / "room.json").read_text() + "".join(teacher.heard)


@live
async def test_other_sites_are_refused(opened):
    door = opened()
    assert door.get("/", Host="elsewhere.example")[0] == 403
    for path in ("/socket", f"/teacher/socket?token={door.token}"):
        headers = {"Origin": "http://elsewhere.example"}
        with pytest.raises(HTTPClientError, match="403"):
            await websocket_connect(
                HTTPRequest(f"ws://127.0.0.1:{door.port}{path}", headers=headers)
            )


@live
async def test_guesses_at_the_code_run_out_but_seats_stay(opened, still_clock):
    door = opened()
    ann = await Student(door.port, "Ann").join(f" {door.code.lower()} ")
    answers = [(await Student(door.port, "Eve").join("AAAAA")).bye for _ in range(11)]
    assert "not this room's code" in answers[9]
    assert "Too many" in answers[10]
    await ann.drop()
    await ann.come_back()
    assert "You are in" in ann.text


@pytest.mark.parametrize(
    "text",
    [
        "x" * 9000,
        "[]",
        "{",
        '{"act": 1}',
        '{"form": {"a": "b"}}',
        '{"value": "\\ud800"}',
        "[" * 4000,
    ],
    ids=range(7),
)
@live
async def test_a_bad_message_closes_only_its_own_connection(opened, text):
    ann, bob = await opened().students("Ann", "Bob")
    ann.socket.write_message(text)
    await ann.until(lambda: ann.closed)
    await bob.send("dismiss")
    assert not bob.closed


@live
async def test_too_many_messages_close_the_connection(opened, still_clock):
    (ann,) = await opened().students("Ann")
    while not ann.closed and ann.count < 100:
        await ann.send("dismiss")
    assert ann.closed and ann.count == 60 + 1  # the allowance, and one too many


@live
async def test_names_stay_text_everywhere(opened):
    door = opened()
    names = "<img src=x onerror=f()>", '=1+1"><i>\u202e'
    students = await door.students(*names)
    teacher = await door.teacher()
    projector = await door.projector(teacher)
    await teacher.send("seat")
    await asyncio.gather(*(student.play_on(lambda choices: choices[0]) for student in students))
    for page in (*students, teacher, projector):
        html = "".join(page.parts.values())
        assert names[0] in page.text
        assert not re.search('<img|"><i>|\u202e', html)
    assert "'=1+1" in door.file("results")
    for name in ("", "\u200b", "x" * 25, names[0].upper()):
        assert (await Student(door.port, name).join(door.code)).bye


@live
async def test_the_teacher_removes_lets_back_and_closes_the_door(opened):
    door = opened()
    teacher, ann, bob = await door.seated("1 red", "1 blue")
    await teacher.send("switch", "door_open off")
    await teacher.send("remove", "0")
    await ann.until(lambda: ann.closed)
    await bob.until("Your turn")  # a bot has moved for Ann
    await ann.come_back()
    assert ann.bye == ""
    assert "door is closed" in (await ann.join(door.code)).bye
    await teacher.send("let_back", "1")
    new_phone = await Student(door.port, "bob").join(door.code)
    assert "Your turn" in new_phone.text
    await bob.come_back()
    assert bob.closed


@live
async def test_it_listens_beyond_loopback_only_when_opened_and_says_so(opened, monkeypatch):
    asked, bind = [], address.bind_sockets

    def on_loopback(port, host, *args, **kwargs):
        asked.append(host)
        return bind(port, "127.0.0.1", *args, **kwargs)

    cards = {"docker0": "172.17.0.1", "lo": "127.0.0.1", "wlan0": "192.168.7.9"}
    entries = {n: [SimpleNamespace(family=2, address=ip)] for n, ip in cards.items()}
    monkeypatch.setattr(address, "bind_sockets", on_loopback)
    monkeypatch.setattr(address.psutil, "net_if_addrs", lambda: entries)
    up = dict.fromkeys(cards, SimpleNamespace(isup=True))
    monkeypatch.setattr(address.psutil, "net_if_stats", lambda: up)
    door = opened()
    teacher = await door.teacher()
    assert asked == ["127.0.0.1"]
    await teacher.send("network", "on")
    assert asked == ["127.0.0.1", "0.0.0.0"]
    assert "OPEN TO THE NETWORK" in teacher.text
    assert f"192.168.7.9:{door.port}" in (await door.projector(teacher)).text
    assert opened(folder="other", open=True).join_url.startswith("http://192.168.7.9:")
    up.clear()
    assert "on no network" in opened(folder="third", open=True).server.address.warning
