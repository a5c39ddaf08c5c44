"""What the panel and the page both show of a report."""

from typing import Any

from explorer.design.inquiry import GROUPS, LEARNING, PLANS, Inquiry
from explorer.design.results import (
    ATTENTION,
    CLEAN,
    MEASURED,
    NO_MATTER,
    NOT_RUN,
    PROVISIONAL,
    UNSURE,
)

# A class and a sign for each status, so that colour is never all that tells them apart.
LOOKS = {
    ATTENTION: ("attention", "!"),
    UNSURE: ("unsure", "?"),
    CLEAN: ("clean", "✓"),
    MEASURED: ("measured", "•"),
    PROVISIONAL: ("absent", "~"),
    NO_MATTER: ("absent", "–"),
    NOT_RUN: ("absent", ""),
}


def contents(inquiry: Inquiry) -> dict[str, Any]:
    """The templates' values. Findings are numbered by their place in `findings`."""
    at, parts = inquiry.at, inquiry.parts()
    groups = {g: [part for n, part in parts.items() if PLANS[n].group == g] for g in GROUPS}
    error = inquiry.error
    return {
        "title": repr(inquiry.game)[1:-1],
        "designer": inquiry.game.designer,
        "at": at,
        "learning": at == LEARNING,
        "provisional": [part for part in parts.values() if part.status == PROVISIONAL],
        "coming": [name for name in inquiry.wanted if at and parts[name].status == NOT_RUN],
        "parts": parts,
        "groups": groups,
        "aims": GROUPS,
        "findings": inquiry.findings(),
        "summary": inquiry.summary(),
        "bots": inquiry.about_bots(),
        "error": error and (str(error) or type(error).__name__),
        "looks": LOOKS,
    }
