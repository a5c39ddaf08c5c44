"""Card balance for games whose prices stand in their own code, and in no card list."""

from dataclasses import dataclass

import pytest

import explorer
from explorer import Game, Move, State, decision, forbids, highest
from explorer.design.prices.discovery import CHARGED, shop_of
from explorer.ui.design.balance import BalancePanel
from tests.design.quick import report_on

POINTS = {"Bell": 2, "Flute": 4, "Drum": 6, "Harp": 8}


@dataclass
class Shopper:
    coins: int = 0
    wood: int = 0


class Bazaar(Game):
    """A coin buys a point, unless the drum's price is changed. Coins left score half a point."""

    drum = explorer.option(6, "The price of the drum.", 1, 20)

    def price(self, s, name):
        return self.drum if name == "Drum" else POINTS[name]

    def setup(self):
        s = State(shoppers=[Shopper(), Shopper()], scores=[0, 0], round=0, actions=1)
        s.stock = dict.fromkeys(POINTS, 20)
        for seat in (0, 1) * 4:
            s.roll(self.earn, seat)
            s.ask(seat, self.shop)
        s.then(self.close)
        return s

    def earn(self, s, seat, die):
        s.round += 1 - seat
        s.shoppers[seat].coins += die + 1
        s.shoppers[seat].wood += die % 2

    @decision("buy")
    def shop(self, s, seat):
        """Buy one thing, or pass."""
        return [
            *(Move("buy", name) for name in POINTS if s.stock[name] and s.actions),
            Move("pass"),
        ]

    @forbids("buy")
    def paying(self, s, seat, name):
        """A thing must be paid for."""
        return "Too dear." if self.price(s, name) > s.shoppers[seat].coins else None

    def buy(self, s, seat, name):
        s.shoppers[seat].coins -= self.price(s, name)
        s.stock[name] -= 1
        s.scores[seat] += POINTS[name]

    def pass_(self, s, seat):
        pass

    def close(self, s):
        s.scores = [
            score + each.coins / 2 for score, each in zip(s.scores, s.shoppers, strict=True)
        ]
        s.end("shop", highest(s.scores))


class Rising(Bazaar):
    def price(self, s, name):
        return POINTS[name] + s.round


class TwoMoneys(Bazaar):
    @forbids("buy")
    def timber(self, s, seat, name):
        """Drums and harps need wood."""
        return "No wood." if name in ("Drum", "Harp") and not s.shoppers[seat].wood else None


class Unlocked(Bazaar):
    def price(self, s, name):
        return 0

    @forbids("buy")
    def waiting(self, s, seat, name):
        """The better things come in later rounds."""
        return "Not yet." if POINTS[name] > 2 * s.round else None


class NoPass(Bazaar):
    @decision("buy")
    def shop(self, s, seat):
        """Buy one thing, or nothing."""
        return [Move("buy", name) for name in (*POINTS, "nothing")]

    def price(self, s, name):
        return 0 if name == "nothing" else POINTS[name]

    def buy(self, s, seat, name):
        if name != "nothing":
            super().buy(s, seat, name)


def most_points(view, rng):
    return max(view.legal(), key=lambda move: POINTS.get(move.parts and move.parts[0], 0))


def weigh(game, **how):
    return explorer.balance(game, games=100, bots=most_points, jobs=1, **how)


@pytest.mark.parametrize("game", [Bazaar, NoPass])
def test_the_prices_are_read_off_the_rules_and_a_free_card_is_worth_its_points(game):
    found = weigh(game)
    assert {name: card.price for name, card in found.items()} == POINTS
    assert not found.findings
    for name, points in POINTS.items():
        assert found[name].verdict == "fair" and points in found[name].fair_price


def test_the_quick_report_names_a_card_that_is_far_too_cheap():
    report = report_on(Bazaar(drum=2), bots=most_points, games=300, parts=["cards"])
    assert (report.findings[0].kind, report.findings[0].about) == ("too cheap", "Drum")
    assert 6 in report["cards"]["Drum"]


@pytest.mark.parametrize("game", [Rising, TwoMoneys, Unlocked])
def test_no_price_is_made_up_where_the_rules_charge_no_fixed_one_in_one_money(game):
    assert not shop_of(game(), CHARGED).prices


def test_a_purse_that_is_emptied_each_turn_gives_prices_too():
    shop = shop_of(explorer.load("tests/benchmarks/homestead/homestead.py"), CHARGED)
    assert shop.column == "coins"
    assert [shop.prices[name] for name in ("Penny", "Crown", "Statue", "Manor")] == [0, 6, 7, 8]


def test_prices_can_be_left_out_but_not_changed():
    assert weigh(Bazaar, price=None)["Drum"].price is None
    with pytest.raises(ValueError, match="needs a card list"):
        weigh(Bazaar).suggest_prices()
    assert BalancePanel(Bazaar(), explorer.explore).price.value == CHARGED


def test_it_says_where_the_prices_came_from_and_refuses_a_column():
    assert "what the rules charge in coins" in " ".join(str(weigh(Bazaar)).split())
    assert "No fixed prices were found" in " ".join(str(weigh(Rising)).split())
    with pytest.raises(ValueError, match="no card list, and so no column 'income'"):
        weigh(Bazaar, price="income")


class Browsing(Bazaar):
    @decision("buy")
    def shop(self, s, seat):
        """Buy one thing, or just look."""
        return [*(Move("buy", name) for name in POINTS), Move("buy")]

    def price(self, s, name):
        return POINTS.get(name, 0)

    @forbids("buy")
    def paying(self, s, seat, name=None):
        """A thing must be paid for."""
        return "Too dear." if self.price(s, name) > s.shoppers[seat].coins else None

    def buy(self, s, seat, name=None):
        if name:
            super().buy(s, seat, name)


def test_a_move_of_the_buying_kind_may_name_nothing():
    assert shop_of(Browsing(), CHARGED).prices == POINTS


class Giving(Bazaar):
    @decision("give")
    def shop(self, s, seat):
        """Give up to five coins, for a point each."""
        return [Move("give", n) for n in range(min(5, s.shoppers[seat].coins) + 1)]

    def give(self, s, seat, n):
        s.shoppers[seat].coins -= n
        s.scores[seat] += n


def test_amounts_of_money_are_no_cards_with_prices():
    assert not shop_of(Giving(), CHARGED).prices
