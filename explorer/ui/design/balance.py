"""Card balance on screen. The games are played off the kernel's thread, so it stays live."""

from typing import Any, Self

import ipywidgets as w

from explorer.analysis.what_if.variants import carried_over
from explorer.charts.chart import Chart
from explorer.charts.design import dots_chart
from explorer.charts.prices import price_chart
from explorer.design.prices import tables
from explorer.design.prices.audit import Audit, Request
from explorer.design.prices.discovery import CHARGED, USUAL_COLUMNS
from explorer.design.prices.repricing import ROUNDS, Repricing
from explorer.design.prices.thresholds import FAIR
from explorer.design.results import UNSURE
from explorer.engine import Game, Timeline
from explorer.engine.rules.settings import card_lists
from explorer.formats.card_sheets.saving import why_not_saved
from explorer.match.jobs import Job
from explorer.text.arguments import bot_name
from explorer.ui.design.exhibits import ExhibitBox, Explore
from explorer.ui.design.new_prices import save_prices
from explorer.ui.kit.live_chart import LiveChart
from explorer.ui.kit.notice import Notice
from explorer.ui.kit.surface import Styled
from explorer.ui.kit.templates import render
from explorer.ui.kit.widgets import Words, box, button, show
from explorer.ui.play.tools import Host

QUICK = 300  # games a card
TONES = {FAIR: "clean", UNSURE: "unsure"}  # any other verdict needs attention


class BalancePanel(ExhibitBox):
    """A form, a row for each card, and a plot. It starts no work until it is asked to."""

    def __init__(self, game: Game[Any], explore: Explore, request: Request | None = None) -> None:
        super().__init__(explore, "the cards")
        lists = card_lists(game.options).values()
        numbers = [column for cards in lists for column in cards.numbers] if lists else [CHARGED]
        usual = next((column for column in (*USUAL_COLUMNS, CHARGED) if column in numbers), "")
        self._game, self._request = game, request or Request(usual)
        self._audit: Audit | None = None
        self._repricing: Repricing | None = None
        self._job: Job[None] | None = None  # only work that this panel started
        self._card, self._old, self._saved = "", False, False
        self._drawn: object = None
        act = self._act
        self._make_form(list(dict.fromkeys(numbers)))
        self.sheet = Styled(act, "rx-balance-sheet", "design.css")
        self.detail = Styled(act, "rx-balance-detail", "balance.css")
        self.host = LiveChart(lambda target: act("card", target.removeprefix("card ")))
        self.reading, self.stage = Words().add_class("rx-faint"), Words().add_class("rx-faint")
        self.progress = w.FloatProgress(max=1).add_class("rx-design-progress")
        self.cancel = button("Cancel", "Stop, and keep the verdicts so far", lambda: act("cancel"))
        self.suggest = button(
            "Suggest prices", "Search for better prices, and check them", lambda: act("suggest")
        )
        self.download = button("Download", "The figures as a CSV file", lambda: act("download"))
        self.title = Words().add_class("rx-design-title")
        self.plot = box("rx-design-plot", self.host, self.reading)
        working = self.stage, self.progress, self.cancel
        self.report = box(
            "rx-panel rx-design rx-balance",
            self._page,
            box("rx-header", self.title, *working, self.suggest, self.download),
            self.form,
            box("rx-balance-body", self.sheet, box("rx-balance-side", self.plot, self.detail)),
            self._notices,
        )
        self.children = [self.report, self.bar]
        self._redraw()

    @classmethod
    def of(cls, audit: Audit, explore: Explore) -> Self:
        """The panel of a run that has been started elsewhere."""
        panel = cls(audit.game, explore, audit.request)
        panel._watch(audit, None)
        panel._redraw()
        return panel

    def follow(self, repricing: Repricing) -> None:
        self._watch(repricing.first, repricing)
        self._redraw()

    def _make_form(self, numbers: list[str]) -> None:
        request = self._request
        sizes = {"Full": None, "A quick look": QUICK}
        if request.games not in sizes.values():
            sizes[f"{request.games:,} games a card"] = request.games
        bots: dict[str, Any] = {"A bot that learns": None, **{n: n for n in self._game.bots()}}
        if request.bot is not None:
            bots[bot_name(request.bot)] = request.bot
        prices = [*((column, column) for column in numbers), ("none", "")]
        self.price = w.Dropdown(description="Price", options=prices, value=request.column)
        self.size = w.Dropdown(description="Size", options=list(sizes.items()))
        self.player = w.Dropdown(description="Player", options=list(bots.items()))
        self.size.index = list(sizes.values()).index(request.games)
        self.player.index = list(bots.values()).index(request.bot)
        self.weigh = button(
            "Weigh the cards", "Read the sheet again, and start", lambda: self._act("weigh")
        ).add_class("rx-balance-go")
        show(self.price, bool(numbers))
        self.form = box("rx-balance-form", self.price, self.size, self.player, self.weigh)

    # What is going on

    def _watch(self, audit: Audit | None, repricing: Repricing | None) -> None:
        for work in (self._audit, self._repricing):
            if work:
                work.watchers.remove(self._follow)
        self._audit, self._repricing, self._old, self._saved = audit, repricing, False, False
        for work in (audit, repricing):
            if work:
                work.watchers.append(self._follow)

    @property
    def _working(self) -> Audit | None:
        if self._repricing and self._repricing.running:
            return self._repricing.now
        return self._audit if self._audit and self._audit.stage else None

    @property
    def _shown(self) -> Audit | None:
        return self._repricing.last if self._repricing and not self._old else self._audit

    def _state(self) -> object:
        working, shown = self._working, self._shown
        return working, working and working.stage, shown, shown and id(shown.weights)

    def _follow(self) -> None:
        with self._lock:
            if self._drawn != self._state():
                self._redraw()
            if working := self._working:
                self.progress.value = round(working.progress, 2)

    # Actions

    def _on_weigh(self, _: None) -> None:
        if self._working:
            return
        game = carried_over(self._game, type(self._game)) if self._sheets else self._game
        self._request = self._request._replace(
            column=self.price.value, games=self.size.value, bot=self.player.value
        )
        audit = Audit(game, self._request)
        self._game = game
        self._watch(audit, None)
        self._job = Job(lambda _: audit.run(), audit.cancel)

    @property
    def _sheets(self) -> bool:
        return any(cards.path for cards in card_lists(self._game.options).values())

    def _on_suggest(self, _: None) -> None:
        if self._audit and not self._working:
            repricing = Repricing(self._audit)
            self._watch(self._audit, repricing)
            self._job = Job(lambda _: repricing.run(), repricing.cancel)

    def _on_cancel(self, _: None) -> None:
        if work := self._repricing or self._audit:
            work.cancel()

    def _on_card(self, name: str) -> None:
        self._card = "" if name == self._card else name

    def _on_prices(self, which: str) -> None:
        self._old = which == "old"

    def _on_finding(self, name: str) -> None:
        weights = self._shown.weights if self._shown else None
        for finding in weights.findings if weights else ():
            if finding.about == name:
                self._open(finding.exhibit)

    def _on_pair(self, number: str) -> None:
        weights = self._shown.weights if self._shown else None
        for place, pair in enumerate(weights.pairs or () if weights else ()):
            if str(place) == number and pair.exhibit:
                self._open(pair.exhibit)

    def _on_play(self, _: object) -> None:
        if self._repricing:
            self._lay(self._repricing.game, "The game at the suggested prices.")

    def _on_save(self, _: object) -> Notice | None:
        if not self._repricing or self._working:
            return None
        said, self._saved = save_prices(self._repricing.cells()), True
        return Notice(said)

    def _on_download(self, _: None) -> None:
        if self._shown and self._shown.weights:
            name = f"{self._game.id}-balance.csv"
            self._page.download(name, tables.csv_text(self._shown.weights))

    # Drawing

    def _chart(self, audit: Audit | None) -> Chart | None:
        if not (audit and (weights := audit.weights)):
            return None
        if prices := tables.price_plot(weights):
            chart = price_chart(prices, self._card)
            chart.click_hint = "Click a card for more."
            return chart
        dots = tables.worth_plot(weights)
        return dots_chart(dots) if dots.figures else None

    def _draw(self) -> None:
        self._drawn = self._state()
        working, shown, repricing = self._working, self._shown, self._repricing
        weights = shown.weights if shown else None
        error = next((work.error for work in (repricing, self._audit) if work and work.error), None)
        unsaved = [why_not_saved(cards) for cards, _ in repricing.cells()] if repricing else []
        values = {
            "audit": shown,
            "weights": weights,
            "card": weights.cards.get(self._card) if weights else None,
            "repricing": repricing,
            "old": self._old,
            "saved": self._saved,
            "unsaved": next(filter(None, unsaved), ""),
            "error": error and (str(error) or type(error).__name__),
            "tables": tables,
            "tones": TONES,
        }
        self.sheet.html = render("balance", **values, piece="sheet")
        self.detail.html = render("balance", **values, piece="detail")
        self.title.value = f"Card balance: {repr(shown.game if shown else self._game)[1:-1]}"
        chart = self._chart(shown)
        self.host.show(chart or Chart(""), dark=self._page.dark)
        self.reading.value = chart.live_reading if chart else ""
        show(self.plot, chart is not None)
        trial = f"Sheet {repricing.round} of {ROUNDS} at most. " if repricing else ""
        self.stage.value = f"{trial}{working.stage or 'Starting'}…" if working else ""
        for widget in (self.stage, self.progress, self.cancel):
            show(widget, working is not None)
        self.weigh.disabled = working is not None
        first = self._audit
        can = bool(first and first.complete and first.shop.has_sheet and not working)
        show(self.suggest, can and (repricing is None or repricing.stopped))
        show(self.download, weights is not None and not working)
        self._show_either()

    def _let_go(self) -> None:
        if self._job and self._job.running:
            self._job.cancel()
        self._watch(None, None)
        self._on_back(None)


class HostedBalance(BalancePanel):
    """Among the play panel's tools, where a game opens on that panel's own table."""

    def __init__(self, host: Host) -> None:
        self._start = host.start
        super().__init__(host.game, lambda *_: None)

    def _lay(self, game: Game[Any] | Timeline, caption: str, **how: Any) -> None:
        self._start(game)
