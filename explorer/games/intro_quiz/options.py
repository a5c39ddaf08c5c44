"""The options of Intro Quiz."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from explorer import Options, option
from explorer.games.intro_quiz.playlist import LISTS
from explorer.games.intro_quiz.scoring import ALL, DIFFICULTIES, POINTS
from explorer.parsing import plain, quoted, unknown, words_of

STARTS = tuple(f"{percent}%" for percent in range(100))
TIMINGS: dict[str, dict[str, Any]] = {
    "streamed": {"push_wait": 10, "answer_wait": 30},
    "beginners": {"music_stops": False},
}


def _words(value: object) -> list[str]:
    return [plain(word) for word in words_of(value)]


def _some_of(what: str, known: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        words = [f"{word}%" if word.isdigit() else word for word in _words(value)]
        for word in words or [""]:
            if word not in known:
                raise unknown(what, word, ["0% to 99%"] if known is STARTS else known)
        return ", ".join(dict.fromkeys(words))

    return read


def _skills(value: object) -> str:
    words = [word.removeprefix("+") for word in _words(value)]
    if not set(words) <= {"-2", "-1", "0", "1", "2"}:
        raise ValueError(f"Give a skill from -2 to 2 for each seat, not {quoted(value)}.")
    return ", ".join(words) or "0"


@dataclass(frozen=True)
class QuizOptions(Options):
    players: int = option(3, "How many play.", 2, 8)
    rounds: int = option(4, "Rounds in a match.", 1, 10, ruling="The source sets no number.")
    questions: int = option(25, "Questions in a round, before any extension.", 1, 100)
    listen: int = option(20, "Seconds of play before the count starts by itself.", 10, 300)
    push_wait: int = option(7, "Seconds to push, once the count starts.", 1, 120)
    answer_wait: int = option(25, "Seconds to answer after that.", 1, 300)
    music_stops: bool = option(True, "The music stops at the first push.")
    sounds: int = option(3, "Sounds that an answer is judged on. 0 asks for all of it.", 0, 20)
    topical: int = option(1, "Easy topical questions that open round 1.", 0, 10)
    rules_offered: str = option(
        "normal, fastest-only",
        f"The rules of play that a chooser may pick, among {', '.join(POINTS)}.",
        read=_some_of("rule", POINTS),
        ruling="Under fastest-only a later push scores nothing. Under no-penalty a wrong "
        "answer costs nothing. The source names no rule but the normal one.",
    )
    lists_offered: str = option(
        "normal, all-genres", "The lists that a chooser may pick.", read=_some_of("list", LISTS)
    )
    starts_offered: str = option(
        "0%, 50%",
        "How far into the song a chooser may have it start.",
        read=_some_of("start", STARTS),
        ruling="The source sets no limit on the start.",
    )
    skills: str = option(
        "0", "Each seat's skill from -2 to 2, such as 1, 0, -1. The rest have 0.", read=_skills
    )
    small_decks: bool = option(False, "Each deck keeps only its best and its worst card.")

    def offers(self, what: str) -> list[str]:
        """What the room offers for a field of `Choice`."""
        if what == "difficulty":
            return [ALL, *DIFFICULTIES]
        offered: str = getattr(self, f"{what}s_offered")
        return offered.split(", ")

    def skill(self, seat: int) -> int:
        skills = self.skills.split(", ")
        return int(skills[seat]) if seat < len(skills) else 0
