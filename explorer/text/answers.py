"""Answers as people write them: "33 %", "a third", "about 9,600 games", "archer", "nope"."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from math import isfinite
from typing import Any

from explorer.text.wording import listed, plain

LONGEST = 200  # characters
TRUTHS = dict.fromkeys(("yes", "y", "yeah", "yep", "true", "はい"), True)
TRUTHS |= dict.fromkeys(("no", "n", "nope", "false", "いいえ"), False)
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
PARTS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
COUNTS = {word: n for n, word in enumerate(SMALL.split())}
COUNTS |= {word: 10 * n for n, word in enumerate(TENS.split(), 2)}
TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6}
DIVISORS = {word: n for n, word in enumerate(PARTS.split(), 3)}
DIVISORS |= {"half": 2, "halve": 2, "quarter": 4, "twentieth": 20, "hundredth": 100}
PHRASES = {"none": 0, "nothing": 0, "never": 0, "twice": 2, "double": 2, "triple": 3}
SHARES = {"all": 1, "all of it": 1, "always": 1, "everything": 1, "50-50": 0.5, "fifty-fifty": 0.5}

HEDGES = r"(?:it'?s|it is|i think|about|around|roughly|approx\w*\.?|nearly|almost|exactly|at|after)"
OPENING = re.compile(rf"^(?:{HEDGES}\s+|[~≈=約x×]\s*)+")
# Words after a number that leave it as it is. Any other word might not: "5 less", "3 or 4".
UNITS = (
    r"(?:(?:game|point|coin|fight|turn|time|good|card|rival|gold|dp|trade|round|trick|mill|damage)s?"
    r"|chance|each|more|a|per|of the|of|on average|[x×回点])"
)
CLOSING = re.compile(rf"(?:(?:\s+|(?<=\d)){UNITS})+$")
PER_CENT = re.compile(r"\s*(?:%|per ?cent|pct|パーセント)$")
DIGITS = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?")
RATIO = re.compile(r"\s*[/⁄÷]\s*|\s+(?:(?:times?|chances?|games?) )?(?:in|out of|over)\s+")


def _words(text: object) -> list[str]:
    return re.findall(r"[^\W_]+", plain(str(text)[:LONGEST]))


def stems(text: object) -> str:
    """A name without its articles, plurals, letter case, punctuation and character width."""
    words = _words(text)
    kept = [word for word in words if word not in ("the", "a", "an")] or words
    return " ".join(word.removesuffix("s") if word[2:] else word for word in kept)


def read_name(given: str, options: Iterable[str]) -> str:
    """The option that is meant, in spite of a plural, a missing word or a slip of spelling."""
    options = list(options)
    if given in options:
        return given
    said, names = stems(given), {stems(option): option for option in options}
    found = [said] if said in names else [name for name in names if f" {said} " in f" {name} "]
    if not found and len(said.split()) == 1 and said.isalpha():  # "not X" is no slip for "X"
        found = get_close_matches(said, names, 2, 0.8)
    if len(found) != 1:
        raise ValueError(f"Choose from {listed(options, 'or')}.")
    return names[found[0]]


def read_truth(given: Any) -> bool:
    truths = [TRUTHS.get(word) for word in _words(given)]
    if not truths or truths[0] is None or (not truths[0]) in truths:
        raise ValueError("Answer yes or no.")
    return truths[0]


def read_number(given: Any, share: bool = False) -> float:
    """Where a `share` is wanted, a bare number above 1 is in per cent."""
    try:
        value, bare = _read(given) if isinstance(given, str) else (float(given), True)
    except (TypeError, ValueError, ArithmeticError):
        value, bare = float("nan"), False
    if not isfinite(value):
        forms = "40%, 0.4, 2/5 or “two in five”" if share else "12, 0.4, 2/5 or “a third”"
        raise ValueError(f"Answer with one number, such as {forms}.")
    return value / 100 if share and bare and value > 1 else value


def meaning(given: str) -> float | str:
    """Equal for answers that say the same, where the question may not be about a number.

    So a unit counts, as in "3 cards" and "3 coins", and "never" is not "nothing".
    """
    words = plain(given)
    if words in PHRASES | SHARES or CLOSING.search(words.rstrip(".!?").removesuffix(" chance")):
        return words
    try:
        return float(f"{read_number(given):.12g}")
    except ValueError:
        return words


def _read(given: str) -> tuple[float, bool]:
    """The value, and whether it was a bare number."""
    if len(given) > LONGEST:
        raise ValueError(given)
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", given)
    text = " ".join(unicodedata.normalize("NFKC", spaced).casefold().replace("−", "-").split())
    text = CLOSING.sub("", OPENING.sub("", text.strip("\"'“”").rstrip(".!?")))
    if text in PHRASES | SHARES:
        return (PHRASES | SHARES)[text], False
    text, minus = re.subn(r"^(?:-|minus |negative )\s*", "", text.removeprefix("+"))
    text, per_cent = PER_CENT.subn("", text)
    value = _fraction(text)
    return (-value if minus else value) / (100 if per_cent else 1), not (
        per_cent or RATIO.search(text)
    )


def _fraction(text: str) -> float:
    if japanese := re.fullmatch(r"(\d+)分の(\d+)", text):
        return int(japanese[2]) / int(japanese[1])
    if mixed := re.fullmatch(r"(\d+) (\d+[/⁄]\d+)|(.+) and (an? (?:half|third|quarter))", text):
        return _count(mixed[1] or mixed[3]) + _fraction(mixed[2] or mixed[4])
    if len(sides := RATIO.split(text)) == 2:
        return _count(sides[0]) / _count(sides[1])
    *before, last = re.split(r"[ -]", text)
    if divisor := DIVISORS.get(last.removesuffix("s")):
        return _count(" ".join(before) or "one") / divisor
    return _count(text)


def _count(text: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2}(?:[, _]\d{3})+(?:\.\d+)?", text):
        return float(re.sub("[, _]", "", text))
    if DIGITS.fullmatch(pointed := text.replace(",", ".")):
        return float(pointed)
    total, group, room = 0.0, 0.0, float("inf")  # a word must fit the room that the last one left
    for word in re.split(r"[ -]|(?<=\d)(?=k$)", text.replace(" and ", " ")):
        if word in TIMES:
            group, room = (group or 1) * TIMES[word], TIMES[word]
            total, group = (total + group, 0) if room >= 1000 else (total, group)
            continue
        count = float(word) if DIGITS.fullmatch(word) else (COUNTS | {"a": 1, "an": 1}).get(word)
        if count is None or count >= room:
            raise ValueError(text)
        group, room = group + count, 10 if word in TENS.split() else 0
    return total + group
