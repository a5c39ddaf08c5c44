"""Checks on play itself: ending, conservation, replay, legality and rule coverage."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

import cloudpickle

from explorer.analysis.bots import any_move
from explorer.checks.playouts import Fault, nodes_of, playout, some_decisions, where
from explorer.engine import REFEREE, Game, IllegalMove, Timeline, View
from explorer.engine.chance import stream
from explorer.engine.node import Node
from explorer.engine.position import Position
from explorer.engine.record import record_text
from explorer.formats.records import parse_record

REPLAY = """import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from explorer.checks.play import fingerprint, playout
game, seeds = pickle.load(sys.stdin.buffer)
print(*(fingerprint(playout(game, seed)) for seed in seeds))"""


def _snapshot(position: Position) -> object:
    view: View[Any] = View(position, REFEREE)
    return vars(view.state), dict(view.zones), view.recent(12), view.actor, view.scores


def fingerprint(timeline: Timeline) -> str:
    text = record_text(timeline) + repr((timeline.view(REFEREE).log, timeline.scores))
    return sha256(text.encode()).hexdigest()


def _cards(position: Position) -> Counter[tuple[str | None, str]]:
    return Counter(card[:2] for zone in position.zones() for card in position.seen(zone, REFEREE))


def random_play(game: Game[Any], played: Sequence[Timeline]) -> str:
    """Random play ends, conserves cards, alters no earlier position, and replays."""
    finished = sum(bool(t.outcome and t.outcome.finished) for t in played)
    if not finished:
        raise Fault(f"None of {len(played)} random games ended by the rules.")
    for timeline in played:
        stock = _cards(timeline.root.position)
        for node in nodes_of(timeline):
            if changed := (_cards(node.position) - stock) + (stock - _cards(node.position)):
                face = next(iter(changed))[0]
                raise Fault(f"A card appeared or vanished: {face} {where(timeline, node)}.")
        _leaves_the_past_alone(game, timeline.seed)
        reread = parse_record(record_text(timeline), "its own record", lambda _: type(game))
        if _snapshot(reread.node.position) != _snapshot(timeline.node.position):
            raise Fault(f"The record of seed {timeline.seed} replays to another position.")
    _replays_elsewhere(game, played[:2])
    return f"{finished} of {len(played)} random games ended by the rules."


def _leaves_the_past_alone(game: Game[Any], seed: int) -> None:
    timeline, rng = game.start(seed), stream(seed, "past")
    taken: list[tuple[Node, object]] = []
    while timeline.actor is not None and len(taken) < 150:
        taken.append((timeline.node, _snapshot(timeline.node.position)))
        timeline.play(any_move(timeline.node.position, rng))
    for node, snapshot in taken:
        if _snapshot(node.position) != snapshot:
            raise Fault(f"A later move altered an earlier position {where(timeline, node)}.")


def _replays_elsewhere(game: Game[Any], played: Sequence[Timeline]) -> None:
    job = cloudpickle.dumps(sys.path) + cloudpickle.dumps((game, [t.seed for t in played]))
    env = {**os.environ, "PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    run = subprocess.run([sys.executable, "-c", REPLAY], input=job, env=env, capture_output=True)
    if run.returncode:
        cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Fault(f"The game does not run in another process: {cause}")
    if run.stdout.decode().split()[-len(played) :] != [fingerprint(t) for t in played]:
        raise Fault(
            "The same seed gave another game in another process. Does a rule loop over a set, "
            "or use the random module?"
        )


def legality(game: Game[Any], played: Sequence[Timeline]) -> str:
    """A move is legal exactly when nothing refuses it, and a refused move changes nothing."""
    count = 0
    for timeline in played:
        end = timeline.node
        for node in some_decisions(timeline, 12):
            timeline.jump(node)
            position, before = node.position, _snapshot(node.position)
            legal, offered = timeline.legal(), position.candidates()
            for move in [*offered[:: 1 + len(offered) // 60], "no such move"]:
                found, refusals = position.judge(str(move))
                if bool(refusals) == (move in legal):
                    raise Fault(
                        f"legal() and why_not() disagree on {move!r} {where(timeline, node)}."
                    )
                if not refusals and found is not move:
                    raise Fault(f"{move!r} reads back as another move {where(timeline, node)}.")
                if refusals:
                    with suppress(IllegalMove):
                        timeline.play(move)
                    if timeline.node is not node:
                        raise Fault(f"The refused {move!r} was played {where(timeline, node)}.")
                count += 1
            if _snapshot(position) != before:
                raise Fault(f"Judging moves changed the position {where(timeline, node)}.")
        timeline.jump(end)
    return f"{count} moves judged."


def uncited_rules(game: Game[Any], played: Sequence[Timeline]) -> list[str]:
    """The rules that no event and no refusal cited. Citing an unknown rule is a fault."""
    ids, cited = [rule.id for rule in game.rules], {"turn-limit"}
    if len(set(ids)) < len(ids):
        raise Fault(f"Two rules have the id {Counter(ids).most_common(1)[0][0]!r}.")
    more = (playout(game, played[-1].seed + 1 + i) for i in range(3 * len(played)))
    for timeline in (t for games in (played, more) for t in games):
        cited |= {event.rule for event in timeline.view(REFEREE).log}
        cited |= {timeline.outcome.rule} if timeline.outcome else set()
        for node in some_decisions(timeline, 60):
            position = node.position
            refused = [m for m in position.candidates() if m not in position.legal()]
            for move in ["", *refused[:: 1 + len(refused) // 15]]:
                cited |= {refusal.rule for refusal in position.judge(move)[1]}
        if strange := sorted(cited - set(ids)):
            raise Fault(f"{strange[0]!r} is cited, but is no rule's id (seed {timeline.seed}).")
        if cited == set(ids):
            break
    return [rule for rule in ids if rule not in cited]
