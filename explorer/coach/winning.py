"""How a game is won, in a sentence or two: in its own words, or else as random games show."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from explorer.engine import CHANCE, Game, Move, Rule
from explorer.engine.narration.events import narrate
from explorer.engine.play.aims import FEW, aim_of
from explorer.engine.play.play_out import finish, play_out
from explorer.engine.play.position import Position
from explorer.engine.rules.state import Outcome
from explorer.engine.rules.streams import stream

GAMES, WORK = 12, 4000  # random games whose endings are read, and steps that they may take in all
WIDE = 40  # candidates that cost as much as a step
ROOM = 130  # letters
# "Most gold wins" and "wins the game" are about the game. "Wins the trick" and "who wins" are not.
WINS = re.compile(
    r"(?<!likely to )(?<!chance to )(?<!nobody )(?<!no one )(?<!who )(?<!not )(?<!the )(?<!\ba )"
    r"\bwins?(?=[.,;:!]|$| (?:if|when|whenever|by|after|once|at|with|on|as|or|only|unless|together"
    r"|alone|otherwise|and otherwise|immediately|outright|instantly|the (?:game|match|race))\b)"
    r"|\b(?:is|are) (?:the (?:winner|champion|victor)s?|victorious)\b(?! of)"
    r"|\bthe winners? (?:of the game )?(?:is|are)\b|\btakes? the (?:game|match)\b",
    re.IGNORECASE,
)
OUTRIGHT = re.compile(
    r"\bwins? (?:the (?:game|match)|at once|immediately|outright|instantly)\b", re.IGNORECASE
)
LOSES = re.compile(
    r"\bloses?(?= the game|[.,;]| if| when| at once)"
    r"|\b(?:is|are) (?:lost|out(?! of (?!the game))|eliminated)\b",
    re.IGNORECASE,
)
# A sentence that makes no sense without the one before.
LEANS = re.compile(
    r"If (?:\w+ ){0,2}(?:does|do|is|not|so),|(?:If|When|In) (?:that|this|it|they|those)\b"
    r"|(?:Otherwise|Then|That|They|It)\b"
    r"|The \w+(?:est|er) wins|.*?\bwith (?:two|three|four|five|both|all)[,.]"
)
Ends = list[tuple[Outcome, tuple[float, ...]]]


class Winning(NamedTuple):
    text: str
    rule: str = ""  # the id of the rule that says so, if there is one

    @property
    def known(self) -> bool:
        return not isinstance(self, Description)


class Description(Winning):
    """What a game is about, where nothing says how it is won."""


def how_to_win(game: Game[Any]) -> Winning:
    """The class's own `how_to_win`, or else what its rules and a few random games say.

    A subclass does not inherit that text, since it may have changed the ending.
    """
    kept: dict[str, Winning] = vars(game)
    if "<winning>" not in kept:  # a name that no author's can clash with
        own = getattr(game, "how_to_win", None) if "how_to_win" in vars(type(game)) else None
        kept["<winning>"] = _written(game, own) if isinstance(own, str) else _derived(game)
    return kept["<winning>"]


def _written(game: Game[Any], text: str) -> Winning:
    text = " ".join(text.split())
    with suppress(LookupError, ValueError, AttributeError):  # braces that name no option
        text = narrate(text, vars(game.options), 0)
    rules = [rule for rule in game.rules if WINS.search(rule.text)]
    words = set(text.lower().split())
    best = max(rules, key=lambda rule: len(words & set(rule.text.lower().split())), default=None)
    return Winning(text, best.id if best else "")


def _ends(game: Game[Any]) -> Ends:
    """As many endings as are quick to come by, which one trial shows: a panel waits for this."""
    rng, work = stream(0, "winning"), 0.0

    def choose(position: Position) -> Move | None:
        nonlocal work
        work += 1 + (0 if position.actor is CHANCE else len(position.candidates()) / WIDE)
        return position.random_move(rng, by_kind=True) if work < WORK else None

    with suppress(Exception, SystemExit):  # a fault is for `check`, or a real game, to report
        finish(play_out(position := game.opening(), choose))
        if not position.outcome:
            return []
    return aim_of(game).usual_ends(max(1, min(GAMES, int(WORK / max(work, 1)))))


def _derived(game: Game[Any]) -> Winning:
    ends, rules = _ends(game), {rule.id: rule for rule in game.rules}
    # An ending that has winners comes before one that has none, however rare it is.
    counts = Counter(outcome.rule for outcome, _ in ends if outcome.winners)
    cited = dict.fromkeys([*(name for name, _ in counts.most_common()), *(o.rule for o, _ in ends)])
    endings = [rules[name] for name in cited if name in rules]
    others = [rule for rule in game.rules if rule not in endings and rule.id != "turn-limit"]
    about = [Rule(game.about)]
    # Random play can miss a way to win, so any rule that wins outright counts too.
    found = _saying(WINS, endings) + _saying(OUTRIGHT, others)
    if ends and not counts and aim_of(game).cooperative:  # it may never have won
        missed = _saying(WINS, others[::-1])[:1]
        found = found or (missed and missed + _saying(LOSES, endings))
    found = found or _saying(WINS, about) or _by_score(game, ends) or _saying(LOSES, endings)
    found = found or _saying(WINS, others[::-1])[:1] or _saying(LOSES, about)
    if not found:
        rule = next((rule for rule in (*about, *endings) if rule.text), about[0])
        return Description(rule.text, rule.id)
    text = found[0].text
    for more in found[1:]:
        if more.text not in text and len(text) + len(more.text) < ROOM:
            text += f" {more.text}"
    return Winning(text, found[0].rule or next((rule.id for rule in endings), ""))


def _saying(words: re.Pattern[str], rules: Iterable[Rule]) -> list[Winning]:
    """Each rule's first sentence with such words, after the one before if it leans on that."""
    found = []
    for rule in rules:
        sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z(])", rule.text)
        for i, sentence in enumerate(sentences):
            if words.search(sentence) and not sentence.startswith("("):
                first = i - 1 if i and LEANS.match(sentence) else i
                found.append(Winning(" ".join(sentences[first : i + 1]), rule.id))
                break
    return found


def _by_score(game: Game[Any], ends: Ends) -> list[Winning]:
    """What the scores decide, if they decided every one of the random games."""
    aim, name = aim_of(game), game.score_name
    if len(ends) < FEW or not aim.scored:
        return []
    most = "highest" if aim.direction > 0 else "lowest"
    score = "score" if name == "points" else f"score in {name}"
    if aim.cooperative:
        return [Winning(f"Play for the {most} {score}.")] if aim.for_score else []
    leads = [
        aim.standing(scores, seat) - aim.standing(scores, rival[0])
        for outcome, scores in ends
        for seat in outcome.winners
        for rival in aim.rivals(seat)
    ]
    if not any(leads) or min(leads) < 0:
        return []
    who = "side" if len(aim.sides) < game.players else "player"
    return [Winning(f"The {who} with the {most} {score} at the end wins.")]
