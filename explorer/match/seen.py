"""The one filter between a match and a viewer."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from explorer.analysis.trees.spoilers import spoils
from explorer.analysis.what_if.another_roll import PastRoll, rolls_for
from explorer.bots.lookup import LEARNED, bots_of
from explorer.charts.chart import Chart
from explorer.charts.curves import score_chart
from explorer.charts.story import Story
from explorer.coach.allowed import Allowed, allowed_instead
from explorer.drawing import Scene
from explorer.engine import CHANCE, REFEREE, Bot, Game, Move, Timeline, View, seat_name
from explorer.engine.narration.events import Event, Silent
from explorer.engine.narration.redaction import hidden_from, move_as_seen
from explorer.engine.play.move_parts import spelled
from explorer.engine.play.node import Node, Note
from explorer.engine.play.position import Position, events_since
from explorer.engine.play.record import record_text
from explorer.engine.play.sample_games import has_secrets
from explorer.engine.rules.moves import Refusal
from explorer.match.debrief import Debrief, debrief
from explorer.match.instants import Instant, instants_to
from explorer.text.wording import renamed

MAX_BRANCHES = 12
LONG_DEAL = 20  # letters


class Rolls(NamedTuple):
    """The past outcomes that a viewer may change, by number, and whether there are others."""

    changeable: dict[int, PastRoll]
    hidden: bool


@lru_cache(maxsize=4)  # one step's board is the next step's "before"
def _scene(position: Position, viewer: int) -> Scene:
    return position.game.board(View(position, viewer))


class Seen:
    """All that `viewer` is sent of one instant, by default the cursor's, as plain data.

    Each piece is worked out when it is read. None depends on what is hidden from the viewer.
    """

    def __init__(self, timeline: Timeline, viewer: int, instant: Instant | None = None) -> None:
        self._instant = instant or instants_to(timeline, timeline.node)[-1]
        self._position, node = self._instant.position, self._instant.way[-1]
        self._view: View[Any] = View(self._position, viewer)
        # A cursor of its own, since the match may move on.
        self._timeline = Timeline(
            timeline.game, timeline.seed, chance=timeline.chance, root=timeline.root
        )
        self._timeline.node = node
        self.game, self.viewer, self.actor = timeline.game, viewer, self._position.actor
        self.is_frame = self._position is not node.position
        self.zones, self.has_secrets = list(self._position.zones()), has_secrets(self._position)
        self.seed = timeline.seed if viewer is REFEREE else None
        # Whose moves are on offer. In a game without cards, anyone may see the actor's.
        seat = self._view.seat_to_move
        self.mover = viewer if seat is None or self.has_secrets else seat
        self._movers_view: View[Any] = View(self._position, self.mover)

    # The table

    @property
    def scene(self) -> Scene:
        return _scene(self._position, self.viewer)

    @property
    def board(self) -> str:
        """The scene as SVG, with marks on what has just changed."""
        before = self._instant.before
        since = _scene(before, self.viewer) if before else None
        return self.scene.svg(since)

    @property
    def headline(self) -> str:
        return self.game.headline(self._view.state)

    @property
    def status(self) -> str:
        return self._view.status

    @property
    def prompt(self) -> str:
        return self._view.prompt

    @property
    def ending(self) -> str | None:
        """The id of the rule that ended the game, once it is over."""
        return self._view.outcome.rule if self._view.outcome else None

    @property
    def scores(self) -> tuple[float, ...]:
        return self._view.scores

    @property
    def round(self) -> int | None:
        return self._position.round()

    @property
    def keeps_score(self) -> bool:
        return type(self.game).scores is not Game.scores or hasattr(self._view.state, "scores")

    # Moves on offer

    @property
    def candidates(self) -> list[Move]:
        return self._movers_view.candidates()

    @property
    def legal(self) -> list[Move]:
        return self._movers_view.legal()

    @property
    def default(self) -> str | None:
        """The move that the game suggests."""
        return self.game.suggestion(self._movers_view) if self.legal else None

    @property
    def chances(self) -> dict[str, Fraction]:
        """Each outcome's odds, at a chance step that the viewer may decide."""
        return self._position.chances() if self.actor is CHANCE and self.legal else {}

    def why_not(self, move: str) -> list[Refusal]:
        refusals = self._movers_view.why_not(move)
        return [Refusal(each.rule, self.as_drawn(each.reason)) for each in refusals]

    def allowed_instead(self, move: str) -> Allowed:
        allowed = allowed_instead(self._movers_view, move)
        return allowed._replace(text=self.as_drawn(allowed.text))

    def as_drawn(self, text: str) -> str:
        """Words on the moves on offer, with each card called what the board labels it."""
        return renamed(text, self._card_labels)

    @cached_property
    def _card_labels(self) -> dict[str, str]:
        labels = self.scene.moves
        return {m.card.face: label for m in self.candidates if m.card and (label := labels.get(m))}

    # What has happened

    @property
    def place(self) -> tuple[int, int]:
        """This step's number, and that of the line's last."""
        line = self._timeline.line()
        return line.index(self._timeline.node), len(line) - 1

    def log(self, count: int | None = None) -> list[Event]:
        """The events, and the moves that the rules passed over in silence."""
        return [*islice(self._lines(), count)][::-1]

    @property
    def fresh_lines(self) -> list[Event]:
        """Those of the log's lines that came since the instant before."""
        return [*self._lines(self._instant.before)][::-1]

    def _lines(self, since: Position | None = None) -> Iterator[Event]:
        """Newest first."""
        following = ""
        for entry in self._position.known_to(self.viewer).past(since):
            if isinstance(entry, Event):
                yield entry
            elif isinstance(entry, Silent) and not self._tells_of(*entry, following):
                yield Event("", f"{seat_name(entry[0])}: {spelled(entry[1], self.game)}")
            following = entry.text if isinstance(entry, Event) else ""

    def _tells_of(self, seat: int, move: Move, text: str) -> bool:
        """Whether a later step's event tells of a bare move, as "Red rolls 4" does of `roll`."""
        named = [each for each in range(self.game.players) if seat_name(each) in text]
        return not move.parts and (seat in named if named else move.kind in text)

    @property
    def fresh(self) -> tuple[Event, ...]:
        """The events since the instant before."""
        return events_since(self._position, self.viewer, self._instant.before)

    @property
    def notes(self) -> list[Note]:
        return [note for note in self._instant.notes if note.heard_by(self.viewer)]

    @property
    def last_move(self) -> str:
        """The seat's move that led here, such as "Red: bet". Empty if chance alone did."""
        move, fork = self._instant.way[0].move, self._instant.way[0].parent
        if not move or not fork or (seat := fork.position.actor) is None or seat is CHANCE:
            return ""
        return f"{seat_name(seat)}: {move_as_seen(move, seat, self.viewer)}"

    @property
    def last_rolls(self) -> list[str]:
        """What chance did since that move. Hidden outcomes, and long ones, are one "deal"."""
        words = []
        for node in self._instant.way:
            if (move := node.move) and node.parent and node.parent.position.actor is CHANCE:
                long = move.secret and len(move) >= LONG_DEAL
                unnamed = long or hidden_from(move, CHANCE, self.viewer)
                words.append("deal" if unnamed else str(move))
        return list(dict.fromkeys(words)) if "deal" in words else words

    @property
    def rolls(self) -> Rolls:
        past = rolls_for(self._timeline, self.viewer)
        known = {n: r for n, r in enumerate(past) if self.viewer is REFEREE or not r.hidden}
        return Rolls(known, len(known) < len(past))

    @property
    def debrief(self) -> Debrief:
        return debrief(self._timeline, self.viewer)

    def record(self) -> str:
        if self.viewer is not REFEREE:
            raise ValueError(
                "A record holds the seed and every hidden card. "
                "To download it, set Seen by to Referee."
            )
        return record_text(self._timeline)

    # Charts

    def story(self, focus: str | None = None, assuming: str | Bot | None = None) -> Story:
        return Story(self._timeline, self.viewer, focus, self._position, assuming)

    @property
    def assumable(self) -> list[str]:
        """The bots whose play the viewer's odds can assume."""
        guessing = self._position.native and self.zones and self.viewer is not REFEREE
        return list(dict.fromkeys([*bots_of(self.game), LEARNED])) if guessing else []

    @property
    def branches(self) -> list[str]:
        """The other lines that leave this one, save those that would show hidden cards."""
        return list(self._branches())

    def score_chart(self, beside: str = "") -> Chart:
        """The line's curves, and one of `branches`. In a frame, they end here."""
        end = self._position if self.is_frame else None
        return score_chart(self._timeline, self._branches()[beside] if beside else None, end)

    def _branches(self) -> dict[str, Node]:
        cursor, viewer, found = self._timeline.node, self.viewer, dict[str, Node]()
        for node in self._timeline.line()[-1].upward():
            fork = node.parent
            for other in fork.children if fork and len(fork.children) > 1 else ():
                if other is node or not fork or not other.move or spoils(other, cursor, viewer):
                    continue
                mover = fork.position.actor
                dealt = mover is CHANCE and other.move.secret
                move = "another deal" if dealt else move_as_seen(other.move, mover, viewer)
                place = f"{fork.position.decisions + 1}.{fork.children.index(other)}"
                found[f"Beside: {move} (move {place})"] = other
            if len(found) >= MAX_BRANCHES:
                break
        return found
