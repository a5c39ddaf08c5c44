"""How fast a room answers a class on loopback, and whether drops and a kill lose anything.

python -m tests.benchmarks.room [PLAYERS] [GAME] [SECONDS]

Each player thinks for 0.5 to 3.5 s, and drops its connection at one move in 25, half of the time
between sending the move and hearing of it. Half way, the server is killed and started again.
"""

import asyncio
import os
import re
import sys
import time
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from tornado.httpclient import HTTPClientError

from explorer.api.recorded_games import read_games
from explorer.coach.playtests.records import decisions
from tests.room.clients import Command, Student

THINKING, DROPS = (0.5, 3.5), 1 / 25


class Player(Student):
    def __init__(self, port, number):
        super().__init__(port, f"Player {number}")
        self.rng, self.times, self.answered, self.drops = Random(number), [], {}, 0
        self.sent = set()

    async def reconnect(self):
        while True:
            try:
                return await self.come_back()
            except (OSError, HTTPClientError):
                await asyncio.sleep(self.rng.uniform(0.5, 1.5))

    async def press(self, act, value):
        """As the page does: what has not been answered is sent again."""
        serial, dropping = self.serial, self.rng.random() < DROPS
        self.drops += dropping
        self.sent.add(serial)
        if dropping:
            if self.rng.random() < 0.5 and not self.closed:
                self.post(act, value, serial)
            await self.drop()
        while True:
            if self.closed:
                await self.reconnect()
            start = time.perf_counter()
            await self.send(act, value, serial)
            if not self.closed:
                break
        if act == "move":
            self.times.append(time.perf_counter() - start)
            self.answered[serial] = value
        self.heard.clear()

    async def play(self):
        while True:
            try:
                await self.until(lambda: self.choices or "Next" in self.parts["next"])
            except TimeoutError:
                continue
            except ConnectionError:
                await self.reconnect()
                continue
            await asyncio.sleep(self.rng.uniform(*THINKING))
            await self.press(*(self.rng.choice(self.choices) if self.choices else ("next", "")))


def recorded(folder):
    """Each move in the records, by the serial that its decision had."""
    moves = {}
    for record in read_games(folder)[0].records:
        round, table, game = map(int, re.findall(r"\d+", record.name))
        for made in decisions(record.open()):
            moves[f"{round - 1}.{table}.{game - 1}.{made.node.position.decisions}"] = made.move
    return moves


async def measure(count, game, seconds, folder):
    door, memory, work = Command(game, folder, "--port", "0"), 0, 0.0
    try:
        players = [Player(door.port, number) for number in range(count)]
        await asyncio.gather(*(player.join(door.code) for player in players))
        teacher = await door.teacher()
        await teacher.send("seat", games=100)
        await asyncio.gather(*(p.until(lambda p=p: p.parts["moves"]) for p in players))
        tasks = [asyncio.create_task(player.play()) for player in players]
        for half in range(2):
            server = psutil.Process(door.process.pid)
            await asyncio.sleep(seconds / 2)
            memory, work = max(memory, server.memory_info().rss), work + sum(server.cpu_times()[:2])
            for task in tasks if half else ():
                assert task.cancel(), task.exception()
            door.kill()
            if not half:
                door = await asyncio.to_thread(Command, game, folder)
                teacher = await door.teacher()
    finally:
        door.kill()
    times = [1000 * each for player in players for each in player.times]
    kept = recorded(folder)
    answered = [pair for player in players for pair in player.answered.items()]
    lost = sum(kept.get(serial) != move for serial, move in answered)
    extra = len(kept.keys() - {serial for player in players for serial in player.sent})
    print(
        f"{game}, {count} players: {len(times):,} moves, median {median(times):.0f} ms, "
        f"95th percentile {quantiles(times, n=20)[-1]:.0f} ms; {memory / 2**20:.0f} MB; "
        f"{work:.1f} s of the server's CPU; {sum(player.drops for player in players)} drops and "
        f"a kill; {lost} answered moves lost, {extra} never sent; load {os.getloadavg()[0]:.1f}"
    )


def main(count=None, game="kuhn", seconds=40):
    for players in [int(count)] if count else (40, 400):
        with TemporaryDirectory() as folder:
            os.environ["RULE_EXPLORER_DATA"] = f"{folder}/data"
            asyncio.run(measure(players, game, float(seconds), folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
