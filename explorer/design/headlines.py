"""The kinds of finding, and a plain sentence for each."""

from collections.abc import Sequence

from explorer.design.results import Finding
from explorer.text.wording import counted, listed

LEADING, NAMED = 4, 4  # sentences, and names in one of them
# The gravest first. {names} and {every} are what the findings are about, and {heads} their gists.
KINDS = {
    "error": "Some games break with an error.",
    "dead end": "A player can be left with no legal move.",
    "endless": "The game can get stuck for ever.",
    "unfinished": "Some games don't end.",
    "no choices": "The players have nothing to decide.",
    "too hard": "The bots nearly always lose, so the game may be too hard.",
    "too easy": "The game is nearly always won.",
    "too cheap": "{every} {is_} too cheap.",
    "role edge": "The roles are not equal: {heads}.",
    "seat edge": "The seats are not equal: {heads}.",
    "dominant": "A player does well just to take {names} at every chance.",
    "no skill": "Thinking does no better than playing at random.",
    "no-op": "Nothing at all happens after {names}.",
    "best style": "One way of playing, {names}, outclasses the others.",
    "too dear": "{every} {is_} too dear.",
    "wasted": "A player loses next to nothing by never taking {names}.",
    "dominated": "Whenever a player may take {names}, there is a better move.",
    "duplicate": "Another move does the same job as {names}.",
    "dead rule": "No game had any use for the rule{s} {every}.",
    "never legal": "No player was ever allowed {names}.",
    "runaway": "Whoever leads at half-time nearly always wins.",
    "decided early": "The winner is clear too early.",
    "draws": "Most games are drawn.",
    "chores": "Most decisions offer only one move.",
    "never chosen": "The bots never take {names}.",
    "chrome": "It makes no difference whether a player takes {names}.",
}


def headlines(findings: Sequence[Finding]) -> list[str]:
    """A sentence for each of the gravest kinds, given findings in that order."""
    kinds, lines = list(dict.fromkeys(finding.kind for finding in findings)), []
    for kind in kinds[:LEADING]:
        own = [finding for finding in findings if finding.kind == kind]
        about, heads = [f.about for f in own], listed(f.gist for f in own)
        names = [f"“{name}”" for name in about[:NAMED]]
        names += [counted(len(about) - NAMED, "other")] * (len(about) > NAMED)
        s, is_ = ("s", "are") if len(about) > 1 else ("", "is")
        words = {"names": listed(names, "or"), "every": listed(names), "heads": heads}
        lines.append(KINDS[kind].format(**words, s=s, is_=is_))
    if rest := sum(finding.kind in kinds[LEADING:] for finding in findings):
        lines.append(f"The list has {counted(rest, 'lesser finding')} too.")
    return lines
