"""The rules of Intro Quiz."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from explorer import (
    EVERYONE,
    Card,
    Game,
    Move,
    State,
    View,
    decision,
    forbids,
    highest,
    listed,
    rule,
    seat_name,
)
from explorer.games.intro_quiz import scoring
from explorer.games.intro_quiz.knowing import (
    CHANCE_CARDS,
    NUMBERS,
    OUT,
    PLAN_CARDS,
    TIME_CARDS,
    decks_of,
    race,
)
from explorer.games.intro_quiz.options import TIMINGS, QuizOptions
from explorer.games.intro_quiz.playlist import LISTS
from explorer.games.intro_quiz.scoring import ALL, DIFFICULTIES, POINTS, Choice, Tally

SEALS = [Move("seal", card, secret=True) for card in PLAN_CARDS.values()]
DEEDS = {"race": "races", "late": "waits to push late", "out": "stays out"}


class Push(NamedTuple):
    seat: int
    right: bool
    points: int


@dataclass
class Studio(State):
    tallies: dict[int, Tally]
    totals: list[int]
    wins: list[int]
    round: int = 0
    question: int = 0  # within the round
    played: int = 0  # songs in the whole match
    choice: Choice = field(default_factory=Choice)
    chosen: list[int] = field(default_factory=list)
    difficulty: str = ""
    opened: bool = False  # whether this question's cards are face up
    count_from: int = 0
    pushes: list[Push] = field(default_factory=list)  # the fastest first
    shown: str = ""
    song: str = ""


class IntroQuiz(Game[Studio], odds="told"):
    """Name that tune, with buzzers. The first push doubles the stakes, so when is a guess
    worth it? No music is played: cards say how well each player knows the song."""

    title = "Intro Quiz"
    how_to_win = (
        "Take the most of {rounds:# round}. A round goes to whoever scores most by pushing first "
        "and naming the tune."
    )
    designer = "The sachiho_intro quiz room"
    tags = ("collect", "sealed choices", "push your luck")
    options: QuizOptions = QuizOptions()
    presets = {
        **TIMINGS,
        "short": {"rounds": 2, "questions": 5},
        "tiny": {"players": 2, "rounds": 1, "questions": 2, "small_decks": True},
    }

    def setup(self) -> Studio:
        seats = range(self.players)
        s = Studio({}, [0] * self.players, [0] * self.players)
        stock = [*CHANCE_CARDS.values()] * 3 + [*TIME_CARDS.values()] * 2
        s.table.add("box", stock * self.players, seen_by=EVERYONE, held=True, removed=True)
        for seat in seats:
            s.table.add(f"chances {seat}")
            s.table.add(f"times {seat}")
            s.table.add(f"hand {seat}", seen_by=seat)
            s.table.add(f"plans {seat}", PLAN_CARDS.values(), seen_by=seat, held=True)
            s.table.add(f"sealed {seat}", seen_by=seat)
        self.round(s)
        return s

    @rule("source")
    def round(self, s: Studio) -> None:
        """A round is {questions:# question}. The most points win it."""
        s.round, s.question = s.round + 1, 0
        s.tallies = dict.fromkeys(range(self.players), Tally())
        why = "round" if s.round > 1 else "first-round"
        s.say(why, "Round {n}: {choice}.", n=s.round, choice=s.choice)
        s.then(self.first_round)

    @rule(
        "source",
        "The source has a topical question as a rule, but at times none or several. "
        "With all difficulties, each question is easy, normal or hard by lot.",
    )
    def first_round(self, s: Studio) -> None:
        """Round 1 uses the normal list of anime and game themes, from the start of the song.
        It opens with {topical:# easy topical question}."""
        s.question += 1
        if s.round == 1 and s.question <= self.options.topical:
            s.say("first-round", "The next song is topical, and so it is easy.")
            self.knowing(s, "easy")
        elif s.choice.difficulty == ALL:
            s.chance("difficulty", dict.fromkeys(DIFFICULTIES, 1), self.knowing)
        else:
            self.knowing(s, s.choice.difficulty)

    @rule()
    def knowing(self, s: Studio, difficulty: str) -> None:
        """Each player privately draws a chance of being right and a reaction time. The decks
        improve a step with each point of skill and for an easy song, and worsen a step for a
        hard one. The all-genres list worsens the chances a step, and a start after 0% the
        times. Each seals a plan: race for the first push, push late, or stay out. All are
        opened together."""
        s.difficulty, s.opened, s.pushes, s.shown, s.song = difficulty, False, [], "", ""
        s.say("round", "Question {n} is {level}.", n=s.question, level=difficulty)
        for seat in range(self.players):
            self._take_back(s, seat)
            decks = decks_of(self.options, seat, s.choice, difficulty)
            self._stock(s, f"chances {seat}", [CHANCE_CARDS[n] for n in decks.chances])
            self._stock(s, f"times {seat}", [TIME_CARDS[n] for n in decks.times])
        s.then(self._deal)

    def _take_back(self, s: Studio, seat: int) -> None:
        if s.table[f"hand {seat}"]:
            for deck in (f"chances {seat}", f"times {seat}"):
                s.table.peek(deck, EVERYONE)  # it is gathered face up
                s.table.move(f"hand {seat}", deck)
            s.table.move(f"sealed {seat}", f"plans {seat}")
            s.table.cover(f"hand {seat}")
            s.table.cover(f"sealed {seat}")

    def _stock(self, s: Studio, deck: str, cards: list[Card]) -> None:
        if Counter(s.table[deck]) != Counter(cards):
            if s.table[deck]:
                s.table.move_all(deck, "box")
            for card in cards:
                s.table.move("box", deck, card)
        s.shuffle(deck)

    def _deal(self, s: Studio) -> None:
        for seat in range(self.players):
            s.table.deal(f"chances {seat}", f"hand {seat}")
            s.table.deal(f"times {seat}", f"hand {seat}")
            s.ask(seat, self._plans)
        s.say("knowing", "Everyone draws a chance and a time.")
        s.then(self.timing)

    @decision("seal a plan: race, late or out", "knowing")
    def _plans(self, s: Studio, seat: int) -> list[Move]:
        return SEALS

    def read_move(self, s: Studio, text: str) -> Move | None:
        card = PLAN_CARDS.get(text.strip().lower())
        return Move("seal", card, secret=True) if card else None

    def seal(self, s: Studio, seat: int, plan: Card) -> None:
        sealed = s.table.move(f"plans {seat}", f"sealed {seat}", plan)
        s.say("knowing", "{seat} seals {plan}.", seat=seat, plan=sealed)

    @rule(
        "source",
        "A racer pushes at the reaction time, and equal times are parted by lot. A late player "
        "waits for the count, and is the fastest only if nobody races. A reaction time after "
        "the count ends is too slow. The answer time and the music's stop change no score.",
    )
    def timing(self, s: Studio) -> None:
        """The music stops at the first push, though with beginners it need not. The others then
        have {push_wait} s to push, and all have {answer_wait} s to answer. With no push, the
        count starts after {listen} s of play."""
        plans, chances, times = [], [], []
        for seat in range(self.players):
            chance, time = s.table.reveal(f"hand {seat}").cards
            plans.append(s.table.reveal(f"sealed {seat}").card.face)
            chances.append(NUMBERS[chance.face])
            times.append(NUMBERS[time.face])
            told = "{seat} {deed}, on {a} and {b}."
            s.say("knowing", told, seat=seat, deed=DEEDS[plans[-1]], a=chance, b=time)
        s.count_from, quickest, in_time = race(self.options, plans, times)
        s.opened = True
        if "race" not in plans:
            s.say("timing", "Nobody pushes, so the count starts after {n} s.", n=s.count_from)
        else:
            music = "stops" if self.options.music_stops else "plays on"
            s.say("timing", "A push at {n} s: the music {music}.", n=s.count_from, music=music)
        for seat, plan in enumerate(plans):
            if plan != OUT and seat not in in_time:
                end = s.count_from + self.options.push_wait
                s.say("timing", "{seat} is too slow: the count ends at {n} s.", seat=seat, n=end)
        if len(quickest) > 1:
            names = dict.fromkeys(map(seat_name, quickest), 1)
            s.chance("fastest push", names, self._answers, in_time, chances)
        elif quickest:
            self._answers(s, in_time, chances, seat_name(quickest[0]))
        s.then(self.title_shown)

    def _answers(self, s: Studio, seats: list[int], chances: list[int], fastest: str) -> None:
        for seat in sorted(seats, key=lambda seat: seat_name(seat) != fastest):
            odds = {"right": chances[seat], "wrong": 100 - chances[seat]}
            s.chance(f"answer of {seat_name(seat)}", odds, self.judging, seat)

    @rule(
        "source",
        "The source asks for about 3 sounds, and invites disputes. We take the first sounds, and "
        "let the host overrule. A sound is a kana with any small kana after it, or any other "
        "letter. In the game an answer is right with the chance on the player's card.",
    )
    def judging(self, s: Studio, seat: int, answer: str) -> None:
        """An answer is judged on its first {sounds:# sound}. Any work that used the song is
        right unless the host excepts it, and so is an arrangement's original if the arrangement
        has no anime or game tie-in. Players may dispute a ruling, and the host may overrule it."""
        s.say("judging", "{seat} answers, and is {answer}.", seat=seat, answer=answer)
        self.points(s, seat, answer == "right")

    @rule("source")
    def points(self, s: Studio, seat: int, right: bool) -> None:
        """The fastest to push scores +2 if right and -2 if wrong. Anyone who pushes later
        scores +1 or -1."""
        fastest = not s.pushes
        points = scoring.points_for(s.choice.rule, fastest, right)
        s.tallies[seat] = s.tallies[seat].after(s.choice.rule, fastest, right)
        s.totals[seat] += points
        s.pushes.append(Push(seat, right, points))
        when = "fastest" if fastest else "later"
        s.say("points", "{seat} was {when}: {n:+}.", seat=seat, when=when, n=points)

    @rule(
        "source",
        "Image song and arrangement are our readings of IM and AR. The source puts radio at or "
        "above anime insert, and we put it above.",
        id="title",
    )
    def title_shown(self, s: Studio) -> None:
        """The work shown is the first of: anime theme, game theme, radio, anime insert, game
        insert, tokusatsu, image song, arrangement, other. Within a rank it is the earliest, and
        several may be listed."""
        songs = LISTS[s.choice.list]
        song = songs[s.played % len(songs)]
        s.played, s.song, s.shown = s.played + 1, song.name, song.title
        s.say("title", "It was {song}, from {work}.", song=s.song, work=s.shown)
        s.frame()
        s.then(self.extension)

    @rule("source", "Everyone plays in an extension, not only those who are tied.")
    def extension(self, s: Studio) -> None:
        """While first place is tied after the last question, questions go on."""
        winner = scoring.round_winner(s.tallies, s.question, self.options.questions)
        if winner is None:
            if s.question >= self.options.questions:
                tied = scoring.leaders(s.tallies)
                s.say("extension", "{seat} tie for first: one more question.", seat=tied)
            s.then(self.first_round)
            return
        s.wins[winner] += 1
        points = s.tallies[winner].points
        s.say("round", "{seat} wins round {r} with {n:# point}.", seat=winner, r=s.round, n=points)
        s.then(self.match if s.round == self.options.rounds else self.slide_tie)

    @rule("source", "The display order is the order of the seats.")
    def slide_tie(self, s: Studio) -> None:
        """When the right to choose slides, equal points are ranked by fastest right answers,
        then by right answers, then by the host's display order."""
        ranked = scoring.ranking(s.tallies)
        for upper, lower in pairwise(ranked):
            if (by := scoring.decided_by(s.tallies[upper], s.tallies[lower])) != "points":
                told = "{seat} ranks above {b:seat} on {by}."
                s.say("slide-tie", told, seat=upper, b=lower, by=by)
        seat = scoring.may_choose(ranked, s.chosen)[0]
        if seat == ranked[0]:
            s.say("chooser", "{seat} won, and chooses the next round.", seat=seat)
        else:
            passed = ranked[: ranked.index(seat)]
            s.say("chooser", "The right slides past {b:seat} to {seat}.", b=passed, seat=seat)
        for what in Choice._fields:
            s.ask(seat, self._choices, what)
        s.then(self.all_chosen, seat)
        s.then(self.round)

    @decision("choose the next round's {0}", "chooser")
    def _choices(self, s: Studio, seat: int, what: str) -> list[Move]:
        known = {"rule": [*POINTS], "list": [*LISTS]}.get(what) or self.options.offers(what)
        return [Move("choose", what, value) for value in known]

    @rule(
        "source",
        "The source holds only the rule and the list to what the room offers. The limit on the "
        "start position is ours, and so are the three difficulties.",
    )
    @forbids("choose")
    def chooser(self, s: Studio, seat: int, what: str, value: str) -> str | None:
        """From round 2 the last winner chooses the rule, the list, the start position and the
        difficulty (or all), among those that the room offers. If that player has chosen before,
        the right slides down the ranking."""
        offers = self.options.offers(what)
        return None if value in offers else f"This room offers {listed(offers)}, not {value}."

    def choose(self, s: Studio, seat: int, what: str, value: str) -> None:
        s.choice = s.choice._replace(**{what: value})
        s.say("chooser", "{seat} chooses the {what}: {value}.", seat=seat, what=what, value=value)

    @rule()
    def all_chosen(self, s: Studio, seat: int) -> None:
        """Once everyone has chosen, everyone may again."""
        s.chosen = scoring.after_choosing(seat, range(self.players), s.chosen)
        if len(s.chosen) == self.players:
            s.say("all-chosen", "Everyone has chosen now, so everyone may again.")

    @rule()
    def match(self, s: Studio) -> None:
        """After {rounds:# round}, the most rounds won take the match, then the most points in
        all. A tie after that is shared."""
        records = list(zip(s.wins, s.totals, strict=True))
        (wins, points), winners = max(records), highest(records)
        template = "The match goes to {seat}: {wins:# round} and {n:# point}."
        s.say("match", template, seat=winners, wins=wins, n=points)
        s.end("match", winners)

    def scores(self, s: Studio) -> list[int]:
        return s.totals

    def round_of(self, s: Studio) -> int:
        return s.round

    def secrets(self, view: View[Studio]) -> list[str]:
        return [f"{zone} {seat}" for seat in range(self.players) for zone in ("hand", "sealed")]
