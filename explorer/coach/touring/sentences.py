"""What a stop says: the part of a rule that bears on it, or the best that a game's code offers."""

import inspect
import re
from typing import Any

from explorer.engine import Game, Move
from explorer.engine.rules.moves import method_name

LONG = 190  # letters
ASIDE = re.compile(r"^\(|\b[Tt]he (?:options? `?\w|source\b(?! of))|`")
ENDS = re.compile(r"\b(?:win(?:ner)?s?|won|lost|loses?(?! an? )|ends?|over|a draw|ties?)\b", re.I)


def rule_text(game: Game[Any], rule: str) -> str:
    """The rulebook's text or, for a rule that is only cited, the docstring of its namesake."""
    declared = next((each.text for each in game.rules if each.id == rule), "")
    return declared or _docstring(game, rule)


def _docstring(game: Game[Any], name: str) -> str:
    name = method_name(name)
    method = None if hasattr(Game, name) else getattr(game, name, None)
    return " ".join((method.__doc__ or "").split()) if inspect.ismethod(method) else ""


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{3,}", text.lower())} - {"the", "and"}


def gist(text: str, about: str = "") -> str:
    """A rule less its remarks on options and sources. Of a long one, the part `about` this."""
    first_words, *rest = re.split(r"(?<=[.!?]) (?=[A-Z(])", text)
    sentences = [first_words, *(sentence for sentence in rest if not ASIDE.search(sentence))]
    if len(text := " ".join(sentences)) <= LONG:
        return text
    wanted = _stems(about)
    # A rule opens with its main point, unless it is a list of cases: "Kars: discard…".
    cases = [i for i, sentence in enumerate(sentences) if re.match(r"[\w ]{1,24}: ", sentence)]
    starts = cases if len(cases) > 1 and cases[0] == 0 else [0]
    first = max(starts, key=lambda i: len(_stems(sentences[i]) & wanted))
    kept = [sentences[first]]
    for i in range(first + 1, len(sentences)):
        if i in starts or len(" ".join([*kept, sentences[i]])) > LONG:
            break
        kept.append(sentences[i])
    return " ".join(kept)


def move_text(game: Game[Any], move: Move, rule: str) -> str:
    """For a kind of move, where the `rule` that offers it has had its stop."""
    if own := _docstring(game, move.kind):
        return gist(own)
    sentences = re.split(r"(?<=[.!?]) (?=[A-Z(])", gist(rule_text(game, rule)))
    telling = [each for each in sentences if move.kind.lower()[:4] in each.lower()]
    return " ".join([f"Another move is “{move.kind}”.", *telling[:1]])


def ending_text(text: str) -> str:
    """For the last stop, whose rule may be an everyday one that says nothing of the end."""
    return text if ENDS.search(text) else f"{text} This time, that ends the game."
