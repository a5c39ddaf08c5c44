"""Failing a check on a mistake that an audit of its games finds."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from explorer.analysis.what_if.replay import moves_to
from explorer.authoring.checks.faults import FailingGame, Fault
from explorer.authoring.checks.shortest import each
from explorer.authoring.mistakes.audit import Audit
from explorer.authoring.mistakes.findings import Mistake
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


def _audited(timeline: Timeline) -> list[tuple[int, Mistake]]:
    if timeline not in _audits:
        _audits[timeline] = Audit(timeline.game, moves_to(timeline.node)[:AUDITED]).found
    return _audits[timeline]
