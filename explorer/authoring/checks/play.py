"""Checks on play itself: ending, conservation, replay and legality."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from hashlib import sha256
from typing import Any

import cloudpickle

from explorer.analysis.what_if.replay import moves_to
from explorer.authoring.checks.faults import Fault, at, crash
from explorer.authoring.checks.playouts import nodes_of, playout, some_decisions
from explorer.authoring.checks.shortest import each
from explorer.authoring.checks.slips import slips
from explorer.authoring.checks.snapshots import Snapshot, changed_by_reading, outline
from explorer.authoring.mistakes.findings import ONLY_READS
from explorer.bots.aimless import wandering
from explorer.components import Component
from explorer.engine import REFEREE, Game, IllegalMove, Timeline, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.play_out import finish, play_out, scripted, until
from explorer.engine.play.position import Position, after
from explorer.engine.play.record import record_text
from explorer.engine.play.timeline import play_out_on
from explorer.engine.rules.streams import stream
from explorer.formats.records import parse_record
from explorer.text.spelling import ADDRESS
from explorer.text.wording import listed

KEEP_ON_S = "Keep all that changes in play on s: never on self, in a global or in a shared list."
IN_REPLAY = "RULE_EXPLORER_REPLAYING"
REPLAY = """import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from explorer.authoring.checks.play import fingerprint
from explorer.authoring.checks.playouts import playout
game, seeds = pickle.load(sys.stdin.buffer)
print(*(fingerprint(playout(game, seed)) for seed in seeds))"""


def fingerprint(timeline: Timeline) -> str:
    text = record_text(timeline) + repr((timeline.view(REFEREE).log, timeline.scores))
    return sha256(text.encode()).hexdigest()


def _cards(position: Position) -> Counter[tuple[str | None, str]]:
    return Counter(
        card[:2] for zone in position.zones() for card in position.known_to(REFEREE).cards(zone)
    )


def random_play(game: Game[Any], played: Sequence[Timeline]) -> str:
    """Random play ends, can be shown, conserves cards, alters no earlier position, and replays."""
    _starts_afresh(game, played[:2])
    each(_names_no_object, played, 2)
    slips(played, "play")
    try:
        aim_of(game)
    except ValueError as error:
        raise Fault(str(error), crash=True) from None
    finished = sum(bool(t.outcome and t.outcome.finished) for t in played)
    if not finished:
        longest = max(t.node.position.decisions for t in played)
        raise Fault(
            f"None of {len(played)} random games ended by the rules, in {longest:,} moves. Does a "
            "rule call s.end, and can players who move at random reach it?",
            crash=True,
        )
    tests = _can_be_shown, _keeps_its_cards, _leaves_the_past_alone, _replays, _unchanged
    for test in (*tests, _same_when_simulated):
        each(test, played, 4)
    _replays_here(game, played[:2])
    _replays_elsewhere(game, played[:2])
    return f"{finished} of {len(played)} random games ended by the rules."


def _starts_afresh(game: Game[Any], played: Sequence[Timeline]) -> None:
    """This comes first, as a game that is played without copies spoils what it shares."""
    before = Snapshot.of_fields(game.opening())
    if Snapshot.of_fields(game.opening()) != before:  # the set-up's own luck, which is named later
        return
    for timeline in played:
        with suppress(Exception):
            finish(play_out(game.opening(), scripted(moves_to(timeline.node))))
        if names := Snapshot.of_fields(game.opening()).changed(before):
            raise Fault(
                f"Playing one game changes s.{names[0]} at the start of the next. {_kept(game)} "
                "Give each game its own copy in setup.",
                crash=True,
            )


def _can_be_shown(timeline: Timeline) -> None:
    game, nodes = timeline.game, timeline.line()
    for node in dict.fromkeys([nodes[0], nodes[len(nodes) // 2], nodes[-1]]):
        try:
            for viewer in (0, REFEREE):
                view = View[Any](node.position, viewer)
                game.board(view).svg(), game.headline(view.state), view.status, view.recent(50)
        except Exception as error:
            raise crash(error, game, timeline.seed, node) from None


def _keeps_its_cards(timeline: Timeline) -> None:
    stock = _cards(timeline.root.position)
    for node in nodes_of(timeline):
        if changed := (_cards(node.position) - stock) + (stock - _cards(node.position)):
            raise Fault(
                f"A card appeared or vanished: {next(iter(changed))[0]}. Add every card in setup, "
                "and after that only move them. Used cards can go to a zone of their own.",
                at(timeline, node),
            )


def _names_no_object(timeline: Timeline) -> None:
    for node in nodes_of(timeline):
        if node.move and ADDRESS.search(node.move):
            raise Fault(
                f"A part of the move {node.move.kind!r} is an object, of which each position has "
                "its own copy. Give the move its name or its place in a list, and look it up in s.",
                at(timeline, node.parent),
                crash=True,
            )


def _leaves_the_past_alone(played: Timeline) -> None:
    game = played.game
    timeline, rng = game.start(played.seed), stream(played.seed, "past")
    moving = until(min(150, played.node.position.decisions), wandering(rng))
    taken = [
        (timeline.node, Snapshot.of(position)) for position, _ in play_out_on(timeline, moving)
    ]
    for node, snapshot in taken:
        if Snapshot.of(node.position) != snapshot:
            why = changed_by_reading(node.position, snapshot) or _kept(game)
            raise Fault(f"A later move altered an earlier position. {why}", at(timeline))
    for node in nodes_of(timeline)[1:]:
        if not (node.parent and node.move):
            continue
        again = Snapshot.of(after(node.parent.position, node.move))
        if again != Snapshot.of(node.position):
            what = f"Taking back {str(node.move)!r} and making it again gives another position."
            why = changed_by_reading(node.position, again) or _kept(game)
            raise Fault(f"{what} {why}", at(timeline))


def _kept(game: Game[Any]) -> str:
    names = (name for name, value in vars(game).items() if not isinstance(value, Component))
    own = [f"self.{n}" for n in names if n.isidentifier() and n not in (*dir(Game), "players")]
    return KEEP_ON_S + (f" Look at {listed(own)}." if own else "")


def _unchanged(timeline: Timeline) -> None:
    """Playing leaves the game's own attributes as its set-up made them, but for caches."""
    game = copy(timeline.game)
    position = game.opening()
    before = dict(vars(game))
    finish(play_out(position, scripted(moves_to(timeline.node))))
    for name, value in vars(game).items():
        cached = isinstance(getattr(type(game), name, 0), cached_property | Component)
        if not (cached or name.startswith("_")) and before.get(name, ...) is not value:
            raise Fault(f"A rule sets self.{name} in play. {KEEP_ON_S}", at(timeline))


def _same_when_simulated(timeline: Timeline) -> None:
    """A timeline copies the state before each move, and a simulation does not."""
    position = timeline.game.opening()
    with suppress(Exception):
        finish(play_out(position, scripted(moves_to(timeline.node))))
    if outline(position) != outline(timeline.node.position):
        raise Fault(
            "The same moves give another game when the state is not copied between them, so "
            "simulations would be wrong. Does a lambda hold on to s, or is an object of the state "
            "compared with one on self? Pass a step its values, and compare names.",
            at(timeline),
        )


def _replays(timeline: Timeline) -> None:
    text = record_text(timeline)
    try:
        reread = parse_record(text, "its own record", lambda _: type(timeline.game))
    except ValueError as error:
        raise Fault(f"{str(error).rstrip('.')}. {_kept(timeline.game)}", at(timeline)) from None
    if (again := Snapshot.of(reread.node.position)) != Snapshot.of(timeline.node.position):
        what = "Saved as a record and opened again, the game comes to another position."
        why = f"{_kept(timeline.game)} Leave luck to the engine."
        why = changed_by_reading(timeline.node.position, again) or why
        raise Fault(f"{what} {why}", at(timeline))


def _replays_here(game: Game[Any], played: Sequence[Timeline]) -> None:
    if any(fingerprint(playout(game, t.seed)) != fingerprint(t) for t in played):
        raise Fault(f"The same seed gave another game the second time. {_kept(game)}")


def _replays_elsewhere(game: Game[Any], played: Sequence[Timeline]) -> None:
    if IN_REPLAY in os.environ:  # the game's module calls `check` as that process imports it
        return
    job = cloudpickle.dumps(sys.path) + cloudpickle.dumps((game, [t.seed for t in played]))
    env = {**os.environ, "PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    env[IN_REPLAY] = "1"
    run = subprocess.run(
        [sys.executable, "-P", "-c", REPLAY], input=job, env=env, capture_output=True
    )
    if run.returncode:
        cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Fault(f"The game does not run in another process: {cause}")
    if run.stdout.decode().split()[-len(played) :] != [fingerprint(t) for t in played]:
        raise Fault(
            "The same seed gave another game in another process, so records would not open. Does "
            "a rule loop over a set? Its order changes from run to run: use a list, or sorted()."
        )


def legality(game: Game[Any], played: Sequence[Timeline]) -> str:
    """A move is legal exactly when nothing refuses it, and a refused move changes nothing."""
    return f"{sum(each(_judged, played, 4))} moves judged."


def _judged(timeline: Timeline) -> int:
    count, end = 0, timeline.node
    try:
        for node in some_decisions(timeline, 12):
            timeline.jump(node)
            position, before = node.position, Snapshot.of(node.position)
            legal, offered = timeline.legal(), position.candidates()
            for move in [*offered[:: 1 + len(offered) // 60], "no such move"]:
                found, refusals = position.copy().judge(str(move))
                if bool(refusals) == (move in legal):
                    what = f"Asked twice whether {move!r} is legal, the rules disagree."
                    raise Fault(f"{what} {ONLY_READS}", at(timeline))
                if not refusals and found is not move:
                    what = f"{move!r} reads back as another move. Give each move its own text."
                    raise Fault(what, at(timeline))
                if refusals:
                    with suppress(IllegalMove):
                        timeline.play(move)
                    if timeline.node is not node:
                        what = f"The refused {move!r} was played."
                        raise Fault(f"{what} {ONLY_READS}", at(timeline, node))
                count += 1
            if Snapshot.of(position) != before:
                why = changed_by_reading(position, before) or ONLY_READS
                raise Fault(f"Judging moves changed the position. {why}", at(timeline))
    finally:
        timeline.jump(end)
    return count
