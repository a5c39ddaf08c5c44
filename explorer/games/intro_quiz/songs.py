"""Songs and the works that used them: which work is shown, and which answers are right."""

import re
import unicodedata
from itertools import takewhile
from typing import NamedTuple

# In the order of the title's priority. A rhythm game's cover ranks as "other".
KINDS = (
    "anime theme",
    "game theme",
    "radio",
    "anime insert",
    "game insert",
    "tokusatsu",
    "image song",
    "arrangement",
    "other",
)
THEMES = ("anime theme", "game theme")
TIE_INS = (*THEMES, "anime insert", "game insert")
HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
SOUND = re.compile(".[ぁぃぅぇぉゃゅょゎ]?", re.DOTALL)


class Work(NamedTuple):
    """A work that used a song. For an arrangement, the work that its original comes from."""

    name: str
    kind: str = "anime theme"
    date: str = ""  # 2004, 2004-10 or 2004-10-03
    readings: tuple[str, ...] = ()
    excepted: bool = False


class Song(NamedTuple):
    name: str
    works: tuple[Work, ...]
    artist: str = ""
    difficulty: str = ""
    lists: tuple[str, ...] = ()
    topical: bool = False

    @property
    def accepted(self) -> list[Work]:
        """The works that are right answers."""
        tied_in = any(work.kind in TIE_INS for work in self.works)
        barred = "arrangement" if tied_in else None
        return [work for work in self.works if not work.excepted and work.kind != barred]

    @property
    def shown(self) -> list[Work]:
        """The work of the best kind that came first; several, if their dates can't part them."""
        best = min((work.kind for work in self.accepted), key=KINDS.index)
        rank = [work for work in self.accepted if work.kind == best]
        dates = {work.date for work in rank}
        return [w for w in rank if not any(d < w.date and not w.date.startswith(d) for d in dates)]

    @property
    def title(self) -> str:
        return " / ".join(dict.fromkeys(work.name for work in self.shown))

    def is_on(self, name: str) -> bool:
        """Whether a list has it. Unless it names its lists, the normal one has the themes."""
        if name == "normal" and not self.lists:
            return any(work.kind in THEMES for work in self.works)
        return name == "all-genres" or name in self.lists


class Verdict(NamedTuple):
    right: bool
    reason: str


def sounds_of(text: str) -> list[str]:
    """The sounds of a name, whatever its script, width, case and punctuation. きょ is one."""
    text = unicodedata.normalize("NFKC", text).casefold().translate(HIRAGANA).strip()
    letters = "".join(filter(str.isalnum, text.removeprefix("the ")))
    return SOUND.findall(letters or "".join(text.split()))


def _match(said: list[str], work: Work, sounds: int) -> tuple[int, bool] | None:
    """If an answer names a work: how many sounds agree, and whether that is all of both."""
    found = []
    for name in map(sounds_of, (work.name, *work.readings)):
        if said == name or (sounds and said[:sounds] == name[:sounds]):
            pairs = takewhile(lambda pair: pair[0] == pair[1], zip(said, name, strict=False))
            found.append((len(list(pairs)), said == name))
    return max(found, default=None)


def judge(song: Song, answer: str, sounds: int) -> Verdict:
    """Judge an answer on its first `sounds` sounds, or with 0 on the whole of it."""
    said, accepted = sounds_of(answer), song.accepted
    if not said:
        return Verdict(False, "no answer")
    matches = [(m, w in accepted, w) for w in song.works if (m := _match(said, w, sounds))]
    if not matches:
        short = len(said) < sounds
        return Verdict(False, f"fewer than {sounds} sounds" if short else "matches no work")
    (agreed, _), right, work = max(matches, key=lambda match: match[:2])
    if not right:
        why = "is excepted" if work.excepted else "is the original, and this version has a tie-in"
        return Verdict(False, f"{work.name} {why}")
    if agreed < len(said):
        return Verdict(True, f"starts like {work.name}, then differs")
    return Verdict(True, work.name)
