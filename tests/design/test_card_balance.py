"""Card balance, on games whose cards' worth can be worked out from their rules."""

from threading import Event

import pytest
from click.testing import CliRunner

import explorer
from explorer import Move
from explorer.api.card_balance import Balance, prepared
from explorer.api.design_report import prepared as prepared_report
from explorer.cli import main
from explorer.match.jobs import Job
from explorer.ui.design.balance import BalancePanel
from explorer.ui.design.panel import ReportPanel
from tests.design import markets
from tests.design.shops import SHEET, Stall, best_value, dearest, stall_file


def weigh(game, games=60, bots=best_value, **how):
    return explorer.balance(game, games=games, bots=bots, jobs=1, **how)


def verdicts(found):
    return {name: card.verdict for name, card in found.items() if card.verdict != "fair"}


def priced(game=Stall, **prices):
    return explorer.load(game, cards={name: {"cost": cost} for name, cost in prices.items()})


def test_a_card_that_gives_a_point_a_coin_is_worth_its_points_and_is_fair():
    found = weigh(Stall)
    assert verdicts(found) == {} and not found.findings and not found.pairs
    for name, row in Stall().cards.items():
        assert found[name].worth.value == row.points and row.points in found[name].fair_price
    assert found.summary == "Every card is fairly priced, for these bots."
    assert found.to_frame().loc["Drum", "fair_price"] == pytest.approx(6)


class Early(Stall):
    """A Drum scores only on a first turn, when it is worth its price."""

    def setup(self):
        s = super().setup()
        s.rolls = 0
        return s

    def earn(self, s, seat, die):
        s.coins[seat], s.rolls = (die if s.rolls < 2 else 9), s.rolls + 1

    def buy(self, s, seat, name):
        super().buy(s, seat, name)
        s.scores[seat] -= 6 * (name == "Drum" and s.rolls > 2)


def test_a_card_is_weighed_at_its_best_stage_even_in_few_games():
    drum = weigh(Early, 20, only=["Drum"])["Drum"]
    assert drum.verdict == "fair" and drum.worth.value == 6


def test_a_halved_price_is_too_cheap_and_a_game_shows_it_crowding_out_a_dearer_card():
    found = weigh(priced(Drum=3))
    assert verdicts(found) == {"Drum": "too cheap"} and 6 in found["Drum"].fair_price
    assert found["Drum"].taken.value == 1 and found["Drum"].loss.low > 0
    shown = found.findings[0].timeline()
    assert "buy Horn" in shown.legal() and shown.forward() and shown.history[-1] == "buy Drum"


class Scarce(Stall):
    """There is one Drum."""

    @explorer.forbids("buy")
    def sold(self, s, seat, card):
        """It can be bought once."""
        return "Sold." if card == "Drum" and any(card in own for own in s.owned) else None


def test_a_bargain_that_a_rival_would_have_had_does_not_raise_the_fair_price():
    drum = weigh(priced(Scarce, Drum=2), 200)["Drum"]
    assert drum.verdict == "too cheap" and drum.fair_price.value == pytest.approx(6, abs=0.8)


def test_a_card_that_nobody_can_pay_for_still_gets_its_fair_price():
    card = weigh(priced(Drum=60), games=200, only="Drum")["Drum"]
    assert card.verdict == "too dear" and card.taken is None and 6 in card.fair_price
    assert "Nobody could ever pay" in card.text


class BySlot(Stall):
    def moves(self):
        return [Move("buy", slot) for slot in range(len(self.cards))]

    def row(self, s, slot):
        return list(self.cards.values())[slot]


class OnCredit(Stall):
    """Any card may be bought, and its price comes off the score."""

    def refusal(self, s, seat, row):
        return None

    def pay(self, s, seat, row):
        s.scores[seat] -= row.cost / 2


class ReadAtSetUp(Stall):
    def setup(self):
        s = super().setup()
        s._rows = dict(self.cards)
        return s

    def row(self, s, name):
        return s._rows[name]


@pytest.mark.parametrize("rules", [BySlot, OnCredit, ReadAtSetUp])
def test_the_price_may_be_charged_by_any_rule(rules):
    found = weigh(priced(rules, Horn=8), 100)
    assert verdicts(found) == {"Horn": "too dear"} and 4 in found["Horn"].fair_price


def test_a_pass_that_drops_a_seat_out_adds_nothing_to_every_worth():
    class Bazaar(Stall):
        def setup(self):
            s = explorer.State(scores=[0, 0], coins=[12, 12], owned=[[], []], left=[False, False])
            s.roll(self.earn, 0)
            s.roll(self.earn, 1)
            s.then(self.turn, 0)
            return s

        def turn(self, s, seat):
            if all(s.left):
                self.count(s)
                return
            if not s.left[seat]:
                s.ask(seat, self.shop)
            s.then(self.turn, 1 - seat)

        def pass_(self, s, seat):
            s.left[seat] = True

    found = weigh(priced(Bazaar, Flute=10))
    assert [(f.about, f.kind) for f in found.findings] == [("Flute", "too dear")]
    assert 6 in found["Drum"].worth and found["Drum"].worth.high < 9


def test_where_change_is_lost_worth_may_grow_faster_than_price():
    fair = weigh(markets.Fairground, 100, dearest)
    assert not fair.findings and 10 in fair["Pony"].rough_price
    halved = weigh(priced(markets.Fairground, Pony=5), 100, dearest)
    assert [(f.about, f.kind) for f in halved.findings] == [("Pony", "too cheap")]


def test_a_pair_is_found():
    class Band(Stall):
        def bonus(self, owned, name):
            return 12 * (
                {name, *owned} >= {"Bell", "Horn"} and name not in owned and name in "Bell Horn"
            )

    (pair,) = weigh(Band, 200).pairs
    assert pair.cards == ("Bell", "Horn") and 6 < pair.extra.value <= 12


def test_with_no_card_list_the_parts_of_moves_are_judged():
    class Barracks(explorer.Game):
        def setup(self):
            s = explorer.State(scores=[0, 0])
            for seat in (0, 1, 0, 1):
                s.ask(seat, self.turn)
            s.then(lambda s: s.end("turn", markets.leaders(s)))
            return s

        @explorer.decision("recruit")
        def turn(self, s, seat):
            """Recruit a unit, which scores a die and its strength."""
            return [Move("recruit", seat, unit) for unit in ("knight", "archer", "peasant")]

        def recruit(self, s, seat, _, unit):
            s.roll(self.score, seat, {"knight": 6, "archer": 3, "peasant": 0}[unit])

        def score(self, s, seat, strength, die):
            s.scores[seat] += strength + die

    found = weigh(Barracks, 400, lambda view, rng: view.legal()[0])
    assert verdicts(found) == {"knight": "too cheap", "archer": "too dear", "peasant": "too dear"}
    assert [finding.about for finding in found.findings] == ["knight", "peasant", "archer"]
    assert [found[name].worth.value for name in found] == [3, -3, -6]
    assert found["knight"].fair_price is None
    with pytest.raises(ValueError, match="no prices to change"):
        found.suggest_prices()


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"price": "mana"}, "no column of numbers 'mana'.*Choose from: cost, points"),
        ({"price": "weight"}, "No move became dearer"),
        ({"price": 3}, "price is the name of a column"),
        ({"only": ["Harp"]}, "Unknown card 'Harp'"),
        ({"kind": "sell"}, "No move of the kind 'sell'.*buy"),
        ({"games": 5}, "games must be at least 20"),
        ({"bots": ["random", "random"]}, "one bot"),
        ({"bots": "clever"}, "Unknown bot"),
        ({"jobs": 0}, "not 0"),
    ],
)
def test_a_bad_request_is_refused(how, message):
    with pytest.raises(ValueError, match=message):
        explorer.balance(Stall, **how)


def test_too_many_cards_and_broken_rules_are_refused_with_the_reason():
    sheet = "\n".join(["name,cost,points,weight", *(f"Card {n},1,1,1" for n in range(201))])
    with pytest.raises(ValueError, match="At most 200 cards"):
        explorer.balance(Stall(cards=sheet))

    def broken(view, rng):
        raise KeyError("oops")

    with pytest.raises(ValueError, match=r"could not be weighed.*oops"):
        weigh(Stall, bots=broken)


@pytest.mark.slow
def test_workers_give_the_same_verdicts():
    one, two = (explorer.balance(markets.Caravan, games=40, seed=2, jobs=jobs) for jobs in (1, 2))
    assert str(one) == str(two)


def test_the_command_suggests_prices_and_saves_only_those_cells(tmp_path):
    game, sheet = stall_file(tmp_path, SHEET.replace("Drum,6", "Drum,3"))
    words = ["balance", str(game), "--games=60", "--bots=value", "--jobs=1"]
    result = CliRunner().invoke(main, [*words, "--suggest", "--save", "-o", tmp_path / "out.csv"])
    assert result.exit_code == 0, result.output
    assert "“Drum” is too cheap." in result.output and "fresh seeds" in result.output
    assert sheet.read_text() == SHEET
    assert "Drum,3,too cheap,6" in (tmp_path / "out.csv").read_text()
    assert "needs --suggest" in CliRunner().invoke(main, [*words, "--save"]).output
    assert "card list" in CliRunner().invoke(main, [*words, "-o", sheet]).output


def test_the_panel_keeps_names_as_text_and_cancel_keeps_the_verdicts_so_far():
    markup = "<img src=x onerror=alert(1)>"
    game = Stall(cards=SHEET.replace("Drum,6", f"{markup},3"))
    audit = prepared(game, games=60, bots=best_value, jobs=1)
    panel = BalancePanel.of(audit, explorer.explore)
    audit.watchers.append(lambda: audit.stage == "Trying pairs" and panel._act("cancel"))
    audit.run()
    assert not Balance(audit).complete and Balance(audit)[markup].verdict == "too cheap"
    panel._act("card", markup)
    assert "stopped before" in panel.sheet.html and "Worth early" in panel.detail.html
    assert markup not in panel.sheet.html + panel.detail.html
    panel._act("finding", markup)
    assert f"buy {markup}" in panel.table.timeline.legal()
    panel.close()


def test_the_report_learns_a_game_with_no_bots_and_names_the_cheap_card():
    inquiry = prepared_report(
        explorer.load(priced(Drum=1), turns=1), games=200, jobs=1, parts=["seats", "cards"]
    )
    inquiry.previews = True
    panel, reached, go = ReportPanel(inquiry, explorer.explore), Event(), Event()
    inquiry.watchers.append(lambda: inquiry.provisional and (reached.set(), go.wait()))
    job = Job(lambda _: inquiry.run(1, None))
    assert reached.wait(120)
    waiting = panel.detail.html
    go.set()
    job.wait()
    assert "A bot is learning" in waiting and "Seat balance, provisional" in waiting
    assert "provisional" not in panel.detail.html and "bots: learned" in inquiry.done["seats"].basis
    assert "The game has no bots of its own" in inquiry.about_bots()
    assert "“Drum” is too cheap." in inquiry.summary()
    panel.close()


def test_a_small_report_learns_in_proportion():
    inquiry = prepared_report(markets.Caravan, games=10, jobs=1, parts="branching")
    inquiry.run(1, None)
    assert 0 < inquiry.pupil.bot.games <= 40 and inquiry.complete


def test_rules_that_break_are_reported_from_random_play():
    class Cracked(Stall):
        def bonus(self, owned, name):
            return 1 // (name != "Bell")

    report = explorer.report(Cracked(turns=1), games=10, jobs=1)
    assert report.findings[0].kind == "error" and report["cards"].status == "can't tell"
    assert "No bot could learn the game" in str(report)
