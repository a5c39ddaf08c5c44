"""Waiting for slow work without holding up the server's loop."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar, cast

from explorer.match.jobs import Job

T = TypeVar("T")
_running: set[asyncio.Task[Any]] = set()  # the loop itself keeps only weak references


async def in_thread(work: Callable[[], T]) -> T:
    """Each call has a thread of its own, so work that never ends takes no other's place."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def guarded(_: Job[T]) -> T:
        try:
            return work()
        except SystemExit as error:  # a game's own code may raise anything
            raise RuntimeError(f"It called exit({error.code!r}).") from None

    def watch(_: Job[T]) -> None:
        with suppress(RuntimeError):  # the room has closed
            loop.call_soon_threadsafe(ended.set)

    job = Job(guarded, watch=watch)
    await ended.wait()
    if job.error:
        raise job.error
    return cast(T, job.result)


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


class Turnstile:
    """Lets a few jobs run at once, in order, since each that runs slows all the rest.

    One that takes over `seconds` goes on, but no longer keeps the others waiting.
    """

    def __init__(self, places: int, seconds: float) -> None:
        self._places, self._seconds = asyncio.Semaphore(places), seconds

    async def run(self, work: Callable[[], T], limit: float | None = None) -> T:
        """A TimeoutError if the work itself takes over `limit` seconds."""
        async with self._places:
            task = spawn(asyncio.wait_for(in_thread(work), limit))
            await asyncio.wait([task], timeout=self._seconds)
        return await task


class Turnstiles:
    """One for each kind of work, so that no move waits behind a bot, the odds or a hint."""

    def __init__(self) -> None:
        self.moves, self.bots, self.help = Turnstile(4, 0.25), Turnstile(2, 3), Turnstile(2, 3)
