"""The check that every rule is cited."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from explorer.authoring.checks.faults import Fault
from explorer.authoring.checks.playouts import playout, some_decisions
from explorer.authoring.checks.slips import slips
from explorer.engine import REFEREE, Game, Timeline
from explorer.engine.play.silent_rules import rules_that_acted
from explorer.engine.rules.marks import declared
from explorer.text.wording import listed


def uncited_rules(game: Game[Any], played: Sequence[Timeline]) -> list[str]:
    """The rules that no event and no refusal cited. Citing an unknown rule is a fault."""
    ids, cited = [rule.id for rule in game.rules], {"turn-limit"}
    if len(set(ids)) < len(ids):
        raise Fault(f"Two rules have the id {Counter(ids).most_common(1)[0][0]!r}. Rename one.")
    for rule in game.rules:
        if gap := re.search(r"\{([a-z_]\w*)(:.*?)?\}", rule.text):
            options = listed(vars(game.options))
            raise Fault(f"The rule {rule.id!r} has {{{gap[1]}}}, but the options are {options}.")
    slips(played, "rules")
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
            raise Fault(f"{strange[0]!r} is cited, but is no rule's id. The ids: {listed(ids)}.")
        if cited == set(ids):
            break
    return [rule for rule in ids if rule not in cited]


def why_uncited(game: Game[Any], played: Sequence[Timeline], uncited: Sequence[str]) -> str:
    """What to look at, for rules that were never cited."""
    nodes = (node for timeline in played for node in some_decisions(timeline, 60))
    offered = sorted({move.kind for node in nodes for move in node.position.candidates()})
    for marks in declared(type(game)).values():
        kinds = marks.get("forbids", ()) or marks.get("obliges", ())
        if kinds and marks["rule"].id in uncited and not set(kinds) & set(offered):
            return (
                f"{marks['rule'].id} judges {kinds[0]!r}, but no such move was offered. "
                f"Those offered: {', '.join(offered)}."
            )
    acted = {rule for each in played for rule in rules_that_acted(each.node.position, uncited)}
    said = []
    if silent := [rule for rule in uncited if rule in acted]:
        said.append(f"Add an s.say to {listed(silent)}, which acted without a word in the log.")
    if idle := [rule for rule in uncited if rule not in acted]:
        said.append(f"Nothing needed {listed(idle, 'or')}, which may be rare or impossible.")
    return " ".join(said)
