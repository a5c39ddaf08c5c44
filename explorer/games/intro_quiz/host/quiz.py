"""The host's scorekeeper: entries that can be undone, saved and opened."""

from collections.abc import Callable, Iterable
from os import PathLike
from random import Random
from typing import Any

from explorer import counted, listed
from explorer.formats.tables import Cell, Table, parse_table, read_table
from explorer.games.intro_quiz import scoring
from explorer.games.intro_quiz.host.night import MAX_ANSWER, Night
from explorer.games.intro_quiz.host.questions import read_questions
from explorer.games.intro_quiz.host.record import MAX_ENTRIES, Entry, enter, record_text
from explorer.games.intro_quiz.songs import HIRAGANA, Verdict, judge
from explorer.parsing import plain, quoted, unknown
from explorer.system.saving import JSON, write_whole
from explorer.text.arguments import whole_number
from explorer.text.wording import nearest


def _same(name: str) -> str:
    return plain(name).translate(HIRAGANA)


class Quiz:
    """A real quiz. Each call is one entry; one that is refused raises and changes nothing."""

    def __init__(self, entries: Iterable[Entry] = (), cursor: int = 0) -> None:
        self.entries, self.cursor = list(entries), cursor
        self.watchers: list[Callable[[], None]] = []
        self._replay()

    def _replay(self) -> None:
        self.night = Night()
        for entry in self.entries[: self.cursor]:
            enter(self.night, entry)

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _enter(self, *entry: Any) -> None:
        if self.cursor >= MAX_ENTRIES:
            raise ValueError(f"A quiz holds at most {MAX_ENTRIES:,} entries. Start another.")
        enter(self.night, entry)
        self.entries[self.cursor :] = [entry]
        self.cursor += 1
        self._changed()

    def _player(self, name: str) -> str:
        """A player's name as it was first spelled."""
        pushed = (push.player for q in self.night.round.questions for push in q.pushes)
        known = [*self.night.players, *pushed]
        if name in known:
            return name
        return next((each for each in known if _same(each) == _same(str(name))), str(name).strip())

    # Before and between questions

    def configure(self, **options: Any) -> None:
        """Change the timing or another option, from now on."""
        checked = self.night.configured(options)  # as plain values, which a file can hold
        self._enter("configure", {name: getattr(checked, name) for name in options})

    def load(
        self, songs: str | PathLike[str], *, shuffle: int | None = None, encoding: str | None = None
    ) -> list[str]:
        """Take a question list from a file or a paste, shuffled by a seed. Returns its warnings."""
        if isinstance(songs, str) and "\n" in songs:
            return self.load_rows(parse_table(songs, "The list"), "The list", shuffle)
        return self.load_rows(read_table(songs, encoding), str(songs), shuffle)

    def load_rows(self, table: Table, name: str, shuffle: int | None = None) -> list[str]:
        songs, warnings = read_questions(table, name)
        if shuffle is not None:
            Random(whole_number("The seed of a shuffle", shuffle)).shuffle(songs)
        self._enter("load", songs)
        return warnings

    def join(self, player: str) -> None:
        self._enter("join", self._player(player))

    def leave(self, player: str) -> None:
        self._enter("leave", self._player(player))

    def correct(self, player: str, points: int) -> None:
        """Add points to a player's round, or take some away."""
        self._enter("correct", self._player(player), points)

    def choose(
        self, rule: str = "normal", list: str = "normal", start: str = "0%", difficulty: str = "all"
    ) -> None:
        """Enter what the chooser asks for, and start the next round."""
        self._enter("choose", rule, list, start, difficulty)

    # A question

    def ask(self, song: str | None = None) -> str:
        """Open the round's next song, or one by its name. Returns the name of the song to play."""
        place = self.night.next_song() if song is None else self._place_of(str(song))
        self._enter("ask", place)
        return self.night.songs[place].name

    def _place_of(self, name: str) -> int:
        songs, wanted = self.night.songs, _same(name)
        places = [place for place, song in enumerate(songs) if _same(song.name) == wanted]
        if not places:
            raise unknown("song", name, nearest(name, (song.name for song in songs)))
        return min(places, key=lambda place: songs[place] in self.night.played)

    def push(self, player: str) -> None:
        """Enter pushes in their order: the first is the fastest."""
        self._enter("push", self._player(player))

    def withdraw(self, player: str) -> None:
        """Take back a push that was entered by mistake."""
        self._enter("withdraw", self._player(player))

    def answer(self, player: str, said: str) -> Verdict:
        """Judge an answer. It counts as a push too, if the player has not pushed yet."""
        if not isinstance(said, str):
            raise ValueError(f"An answer is text, not {quoted(said)}.")
        song = self.night.open_question().song
        verdict = judge(song, said[:MAX_ANSWER], self.night.options.sounds)
        self._enter("answer", self._player(player), said.strip(), *verdict)
        return verdict

    def overrule(self, player: str, right: bool, question: int | None = None) -> None:
        """Rule on a push yourself: on the latest question, or on any of this round by number."""
        asked = self.night.round.questions
        number = len(asked) if question is None else question
        extended = any(each.extension is not None for each in asked)
        self._enter("recount" if extended else "overrule", self._player(player), right, number)

    def reveal(self) -> str:
        """Close the question and score it. Returns the title to show."""
        song = self.night.open_question().song
        self._enter("reveal")
        return song.title

    def discard(self) -> None:
        """Throw out the latest question, as for a faulty recording. It does not count."""
        self._enter("discard")

    # Undo and files

    def undo(self) -> bool:
        return self.step(-1)

    def redo(self) -> bool:
        return self.step(1)

    def step(self, count: int) -> bool:
        before, self.cursor = self.cursor, max(0, min(len(self.entries), self.cursor + count))
        self._replay()
        self._changed()
        return self.cursor != before

    def save(self, path: str | PathLike[str]) -> None:
        write_whole(path, record_text(self.entries, self.cursor), JSON)

    # Where it stands

    @property
    def scores(self) -> dict[str, int]:
        """This round's points, best first."""
        tallies = self.night.tallies
        return {name: tallies[name].points for name in scoring.ranking(tallies)}

    @property
    def winner(self) -> str | None:
        return self.night.winner

    @property
    def chooser(self) -> str | None:
        return self.night.chooser

    @property
    def place(self) -> str:
        night = self.night
        asked, length = len(night.round.questions), night.options.questions
        number = (
            f"extension {asked - length}" if asked > length else f"question {asked} of {length}"
        )
        return f"round {len(night.rounds)}" + (f", {number}" if asked else "")

    @property
    def news(self) -> str:
        """What the room should be told of songs that are skipped and questions that don't count."""
        night, sentences = self.night, []
        if night.thrown_out:
            sentences.append("The last song is skipped, and does not count.")
        if skipped := night.skipped:
            sentences.append(
                f"Skipped: {counted(len(skipped), 'song')} that this round does not use."
            )
        if void := [
            k for k, question in enumerate(night.round.questions, 1) if not question.counts
        ]:
            which = f"Questions {listed(void)} do" if void[1:] else f"Question {void[0]} does"
            sentences.append(f"{which} not count, as there was no tie to break.")
        return " ".join(sentences)

    @property
    def status(self) -> str:
        """Any news, then what happens next."""
        return f"{self.news} {self._next()}".lstrip()

    def _next(self) -> str:
        night, tallies = self.night, self.night.tallies
        if winner := night.winner:
            won = f"{winner} wins round {len(night.rounds)}"
            if night.chooser == winner:
                return f"{won}, and chooses next."
            first, *rest = scoring.may_choose(scoring.ranking(tallies), night.chosen)
            by = scoring.decided_by(tallies[first], tallies[rest[0]]) if rest else "points"
            tie = "" if by == "points" else f", ahead of {rest[0]} on {by}"
            return f"{won}, but has chosen before. {first} chooses next{tie}."
        left = night.options.questions - len(night.round.questions)
        if night.is_open:
            return f"{self.place.capitalize()} is open."
        if not (night.players and night.songs):
            return "Load a question list." if night.players else "Add the players."
        if left <= 0:
            return f"{listed(scoring.leaders(tallies))} tie for first, so questions go on."
        return f"{counted(left, 'question')} to go in round {len(night.rounds)}."

    def results(self) -> list[list[Cell]]:
        """A header, then a row for each player in each round, best first."""
        rows: list[list[Cell]] = [["round", "place", "player", "points", "fastest right", "right"]]
        for number, played in enumerate(self.night.rounds, 1):
            tallies = played.final or self.night.tallies
            ranked = enumerate(scoring.ranking(tallies), 1)
            rows += [[number, place, name, *tallies[name]] for place, name in ranked]
        return rows

    def __repr__(self) -> str:
        return f"<Hosted Intro Quiz, {self.place}>"
