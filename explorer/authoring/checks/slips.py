"""Failing a check, or warning, on a mistake that an audit of its games finds."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from explorer.analysis.what_if.replay import moves_to
from explorer.authoring.checks.faults import FailingGame, Fault
from explorer.authoring.checks.shortest import each
from explorer.authoring.mistakes.audit import Audit
from explorer.authoring.mistakes.findings import SHORT_DEAL, Mistake
from explorer.engine import Timeline

AUDITED = 600  # steps of a game
_audits = WeakKeyDictionary[Timeline, list[tuple[int, Mistake]]]()


def slips(played: Sequence[Timeline], check: str) -> None:
    """Fail on the first mistake of this check's that an audit of the games finds."""

    def audit(timeline: Timeline) -> None:
        moves = moves_to(timeline.node)[:AUDITED]
        for made, mistake in _audited(timeline):
            if mistake.check == check:
                example = FailingGame.of(timeline.game, timeline.seed, moves[:made])
                raise Fault(mistake.what, example, mistake.line, crash=True)

    each(audit, played, 4)


def short_deal(played: Sequence[Timeline]) -> tuple[str, str] | None:
    """A warning, if cards run out before the first decision. Later, that is part of play."""
    for timeline in played:
        moves = moves_to(timeline.node)
        for made, mistake in _audited(timeline):
            if mistake.check == SHORT_DEAL and all(m.kind == "chance" for m in moves[:made]):
                return "warning", str(mistake)
    return None


def _audited(timeline: Timeline) -> list[tuple[int, Mistake]]:
    if timeline not in _audits:
        _audits[timeline] = Audit(timeline.game, moves_to(timeline.node)[:AUDITED]).found
    return _audits[timeline]
