"""The Set up stage: a game, its options, a seed and who sits where."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as w

from explorer.bots.lookup import LEARNED, all_bots, names_learned
from explorer.engine import Bot, Game, seat_name
from explorer.engine.table.seats import MAX_PLAYERS
from explorer.match.edits import editable
from explorer.match.learned_bots import Tutor, is_learned
from explorer.match.match import Match
from explorer.match.screen import Screen
from explorer.ui.kit.notice import REPLAY
from explorer.ui.kit.option_form import OptionForm, bot_choices, labelled, typed_seed
from explorer.ui.kit.surface import Act
from explorer.ui.kit.widgets import Words, box, button, on_change, on_enter, put, show

PERSON = "a person"


class Setup:
    """A form. Nothing in it touches the game in progress until Start is pressed."""

    def __init__(self, games: Mapping[str, type[Game[Any]]], act: Act) -> None:
        self.games = dict(games)
        self.options = OptionForm(self._edited, roomy=True)
        self._bots: dict[str, Any] = {}
        self.game = w.Dropdown(options=[(game.title, name) for name, game in games.items()])
        on_change(self.game, lambda _: act("choose_game"))
        self.seed = on_enter(w.Text(placeholder="blank for a new deal"), lambda: act("start"))
        self.seed.add_class("rx-own")
        self.chance = w.Dropdown(
            options=[("rolls itself", "auto"), ("is chosen by hand", "manual")]
        )
        self.seats = [w.Dropdown() for _ in range(MAX_PLAYERS)]
        self.seat_rows = [labelled(seat_name(i), seat) for i, seat in enumerate(self.seats)]
        self.about, self.seed_now = Words(), Words()
        self.learning = Words()
        self.tutor = Tutor(lambda text: put(self.learning, value=text))
        self.learning.observe(lambda _: self.tutor.stop(), "comm")  # when it is closed
        self.earlier = on_change(w.Dropdown(), lambda index: act("return_to", index))
        self.earlier_row = labelled("Earlier games", self.earlier)
        start = button("Start a new game", "The game in progress is kept", lambda: act("start"))
        self.replay = button(
            REPLAY[0], "The same moves, after its file or cell has changed", lambda: act(REPLAY[1])
        )
        main = box(
            "rx-form",
            labelled("Game", self.game),
            self.about,
            labelled("Preset", self.options.preset),
            labelled("Seed", self.seed),
            labelled("Chance", self.chance),
            *self.seat_rows,
            start.add_class("rx-main"),
            self.learning,
            self.replay,
            self.seed_now,
            self.earlier_row,
        )
        self.widget = box("rx-setup", main, self.options.widget)

    @property
    def fields(self) -> dict[str, Any]:
        return self.options.fields

    def show_game(self, game: Game[Any], seated: Iterable[Bot | None] = ()) -> None:
        """Make the form's widgets for a game, filled in with its options."""
        self.games[game.id] = type(game)  # it may have been edited, or have come with a record
        titles = tuple((known.title, name) for name, known in self.games.items())
        put(self.game, options=titles, value=game.id)
        self.about.value = f"{game.about} Designer: {game.designer or 'unknown'}."
        own = [bot for bot in seated if not is_learned(game, bot)]
        self._bots = {PERSON: None, **bot_choices(game, own)}
        self._bots.setdefault(LEARNED, LEARNED)
        for seat, field in enumerate(self.seats):
            put(field, options=tuple(self._bots), value=list(self._bots)[bool(seat)])
        self.options.show(game)

    def fill(self, screen: Screen) -> None:
        """Show the game in progress, so that Start plays the same again."""
        self.show_game(screen.game, screen.match.bots)
        put(self.chance, value=screen.match.timeline.chance)
        for field, bot in zip(self.seats, screen.match.bots, strict=False):
            put(field, value=next((n for n, known in self._bots.items() if known == bot), LEARNED))

    def _edited(self) -> None:
        for seat, row in enumerate(self.seat_rows):
            show(row, seat < self.fields["players"].value)

    def choose_game(self) -> None:
        self.show_game(self.games[self.game.value]())

    def screen(self) -> Screen:
        """A new game as the form describes it."""
        self.options.refresh()
        seed, game = typed_seed(self.seed.value), self.options.game()
        names, known = (field.value for field in self.seats[: game.players]), all_bots(game)
        bots = [name if name in known else self._bots[name] for name in names]
        bots = [self.tutor.bot(game, b, "Start") if names_learned(game, b) else b for b in bots]
        timeline = game.start(seed, chance=self.chance.value)
        put(self.seed, value="")  # the seed gives away every card
        return Screen(Match(timeline, bots))

    def draw(self, screen: Screen, earlier: list[Screen]) -> None:
        with suppress(ValueError):  # the panel's notice tells of a sheet that can't be read
            self.options.refresh()
        seed = "shown to the referee only" if screen.seen.seed is None else screen.seen.seed
        self.seed_now.value = f"Seed of the game in progress: {seed}."
        names = (f"{each.game.title}, move {each.match.decisions}" for each in earlier)
        numbered = ((f"{i + 1}. {name}", i) for i, name in enumerate(names))
        put(self.earlier, options=(("return to…", -1), *numbered), value=-1)
        show(self.earlier_row, bool(earlier))
        show(self.replay, editable(screen.game))
