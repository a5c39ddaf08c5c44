"""Card balance with no prices, where a strong thing is scarce, overlooked or slow to come."""

import explorer
from explorer import Game, Move, State, decision, forbids, highest
from explorer.design.prices import weighing

COMMON = ("ash", "elm", "oak", "yew")


class Nursery(Game):
    """A tree scores a die, and the rare one 10 more. That one is on offer one turn in three."""

    bonus = explorer.option(10, "Points for the rare tree.", 0, 10)

    def setup(self):
        s = State(scores=[0, 0], turns=[0, 0], rare=False, sold=False)
        for seat in (0, 1) * 4:
            s.roll(self.stock, seat)
        s.then(lambda s: s.end("turn", highest(s.scores)))
        return s

    def stock(self, s, seat, die):
        s.rare = die <= 2
        s.ask(seat, self.turn)

    @decision("plant")
    def turn(self, s, seat):
        """Plant a tree."""
        return [Move("plant", tree) for tree in (*["ginkgo"] * s.rare, *COMMON)]

    def plant(self, s, seat, tree):
        s.turns[seat] += 1
        s.sold |= tree == "ginkgo"
        s.roll(self.grow, seat, self.bonus * (tree == "ginkgo"))

    def grow(self, s, seat, bonus, die):
        s.scores[seat] += bonus + die


class Listed(Nursery):
    def stock(self, s, seat, die):
        s.rare = True
        s.ask(seat, self.turn)


class SoldOut(Listed):
    @forbids("plant")
    def only_one(self, s, seat, tree):
        """There is one ginkgo."""
        return "Sold." if tree == "ginkgo" and s.sold else None


class Earned(Listed):
    @forbids("plant")
    def training(self, s, seat, tree):
        """A ginkgo takes three turns of practice."""
        return "Not yet." if tree == "ginkgo" and s.turns[seat] < 3 else None


def keen(view, rng):
    return "plant ginkgo" if "plant ginkgo" in view.legal() else rng.choice(view.legal())


def weigh(game, bots=keen):
    return explorer.balance(game, price=None, games=300, bots=bots, jobs=1, only=["ginkgo", "oak"])


def test_a_scarce_thing_that_always_beats_its_rivals_is_too_strong():
    found = weigh(Nursery)
    assert found["ginkgo"].verdict == "too cheap" and 10 in found["ginkgo"].worth
    assert [finding.about for finding in found.findings] == ["ginkgo"]
    assert weigh(SoldOut)["ginkgo"].verdict == "too cheap"


def test_a_strong_thing_that_the_bots_overlook_is_too_strong():
    ginkgo = weigh(Nursery, "random")["ginkgo"]
    assert ginkgo.verdict == "too cheap" and "overlook" in ginkgo.text


def test_a_scarce_favourite_that_scores_like_the_rest_is_no_fault():
    assert not weigh(Nursery(bonus=0)).findings


def test_a_strong_thing_that_must_be_earned_is_called_neither_fair_nor_a_fault():
    ginkgo = weigh(Earned)["ginkgo"]
    assert ginkgo.verdict == "can't tell" and "wait" in ginkgo.text


class Seasonal(Listed):
    """The ginkgo scores 10 more in the first two turns, and 10 less after them."""

    def plant(self, s, seat, tree):
        s.turns[seat] += 1
        s.roll(self.grow, seat, (10 if s.turns[seat] < 3 else -10) * (tree == "ginkgo"))


def test_a_thing_that_wins_the_game_at_one_stage_is_not_called_fair():
    def early(view, rng):
        return f"plant {'ginkgo' if view.state.turns[view.seat] < 2 else rng.choice(COMMON)}"

    ginkgo = weigh(Seasonal, early)["ginkgo"]
    assert ginkgo.verdict == "can't tell" and "at one stage" in ginkgo.text


def test_what_a_half_trained_bot_shuns_is_not_called_too_strong(monkeypatch):
    class Shy:
        __name__ = "shy"

        def __call__(self, view, rng):
            return f"plant {rng.choice(COMMON)}"

    assert weigh(Listed, Shy())["ginkgo"].verdict == "too cheap"
    monkeypatch.setattr(weighing, "LearnedBot", Shy)
    assert "learn longer" in weigh(Listed, Shy())["ginkgo"].text
