"""The report's measures, on games whose answers can be worked out."""

from itertools import product

import numpy as np
import pytest

import explorer
from explorer.analysis.statistics.estimates import Estimate
from explorer.design.bench import Bench
from explorer.design.results import Part
from explorer.design.sections.labels import labels
from explorer.design.sections.luck import variance_shares
from explorer.design.survey import Survey
from tests.design import planted
from tests.design.quick import report_on


def part(game, name, games=300, **how):
    return report_on(game, parts=name, games=games, **how)[name]


def near(estimate, value):
    """Within twice the interval, so that no seed is likely to fail."""
    return abs(estimate.value - value) <= estimate.high - estimate.low


def test_the_deal_is_nothing_in_tic_tac_toe_and_everything_in_a_dice_race():
    luck = part("tic-tac-toe", "luck", 30, bots="search:4")
    assert (luck["Deal"].value, luck["Deal"].high) == (0, 0)
    assert luck["Skill"].value + luck["Neither"].value == pytest.approx(1)
    luck = part(planted.Race, "luck", 100)
    assert [luck[name].value for name in ("Deal", "Skill", "Neither")] == [1, 0, 0]


def test_the_bots_own_whims_are_not_taken_for_the_deal():
    class Idle(planted.Hands):
        def setup(self):
            s = super().setup()
            s.roll(lambda s, die: None)
            return s

        def compare(self, s):
            s.then(super().compare)

    luck = part(Idle, "luck", 600, bots=lambda view, rng: view.random_move(rng))
    assert luck["Neither"].value > 0.8


def test_shares_of_variance_match_those_built_in():
    rng = np.random.default_rng(1)
    deal, skill = rng.normal(0, 5**0.5, (20_000, 1, 1)), np.array([1, -1])[:, None] * 3**0.5
    wins = deal + skill + rng.normal(0, 2**0.5, (20_000, 2, 1))
    assert variance_shares(wins, True) == pytest.approx([0.5, 0.3, 0.2], abs=0.02)


def test_taking_the_first_lead_or_keeping_it_through_a_tie_is_no_change():
    leads = part(planted.Script, "leads", 60)
    assert leads["Lead changes"].value == 2
    assert leads["Half-time leader wins"].value == 1
    assert leads.findings[0].kind == "runaway"


def test_runaway_in_a_race_of_two_dice_each():
    games = [(a - b, a + c - b - d) for a, b, c, d in product(range(6), repeat=4) if a != b]
    exact = sum(1 if half * end > 0 else 0.5 * (end == 0) for half, end in games) / len(games)
    assert near(part(planted.Race, "leads", 800)["Half-time leader wins"], exact)


def test_branching_and_length_when_the_first_free_square_is_always_marked():
    report = explorer.report("tic-tac-toe", games=20, bots=lambda v, rng: v.legal()[0], jobs=1)
    # Red completes the diagonal c1, b2, a3 with the seventh mark.
    assert report["length"]["Decisions a finished game"].value == 7
    assert report["branching"]["Legal moves a decision"].value == 6
    assert report["branching"]["Forced moves"].value == 0
    assert report["leads"].status == "does not apply"
    assert [f.kind for f in part(planted.Race, "branching").findings] == ["no choices"]


def test_a_winner_who_never_trails_has_no_drama():
    drama = part(planted.Script, "drama", 120)
    assert [drama[n].value for n in ("Mean deficit", "Greatest deficit", "Decided at")] == [0, 0, 0]
    assert drama.findings[0].kind == "decided early"


def test_noise_is_not_taken_for_drama():
    class Toss(planted.Script):
        steps = ([0, 0], [0, 0])

        def finish(self, s):
            s.chance("coin", {0: 1, 1: 1}, lambda s, winner: s.end("turn", [winner]))

    drama = part(Toss, "drama", 500)
    assert drama["Greatest deficit"].value < 0.1 and drama["Mean deficit"].value < 0.04
    assert drama["Decided at"].value > 0.95


def test_rock_paper_scissors_has_no_best_style_until_scissors_go():
    styles = part(planted.Hands, "styles", 60)
    assert styles.status == "clean"
    assert styles["paper against rock"].value == 1 and styles["rock against rock"].value == 0.5
    shares = [styles[f"{hand} in the best mix"].value for hand in planted.Hands.hands]
    assert shares == pytest.approx([shares[0]] * 3, abs=0.2)
    (finding,) = part(planted.NoScissors, "styles", 60).findings
    assert (finding.kind, finding.about) == ("best style", "paper")


def test_a_choice_is_interesting_only_if_the_best_move_changes():
    class Once(planted.Taught):
        rounds = 1

    assert part(Once, "choices", 200)["Interesting choices"].value == 1
    dull = part(planted.Treasure, "choices", 100)
    assert dull["Interesting choices"].value == 0 and dull.status == "can't tell"


def test_a_game_for_one():
    report = report_on(planted.Patience, full=True, games=40)
    kept = [1 / 12] * 3 + [1 / 4] * 3  # a die after gambling on 1 to 3
    wins = sum(
        kept[a] * kept[b] * kept[c] for a, b, c in product(range(6), repeat=3) if a + b + c >= 10
    )
    assert near(report["seats"]["Red"], wins)
    absent = {name for name, part in report.parts.items() if part.status == "does not apply"}
    assert absent == {"cards", "seats", "leads", "drama", "styles"}
    assert report["luck"]["Deal"].value > 0.2 and report.findings == []


def test_partners_are_one_side_and_each_contest_is_judged_by_itself():
    report = report_on(planted.Partners, full=True, games=20)
    assert report["seats"]["Red+Yellow"].value + report["seats"]["Blue+Green"].value == 1
    assert "could not be measured" not in str(report)
    seats = part(planted.Tables, "seats")
    assert [finding.about for finding in seats.findings] == ["Green"]
    assert near(seats["Red"], 0.5)


@pytest.mark.parametrize(
    ("bits", "deal", "skill", "weight", "sport"),
    [
        ((160, 170), (0, 0.05), (0.6, 0.7), "middle", True),  # too few rules to be heavy
        ((25, 35), (0, 0.05), (0.6, 0.7), "light or middle", None),
        ((40, 50), (0.05, 0.15), (0.6, 0.7), "middle", None),
        ((40, 50), (0.2, 0.3), (0.6, 0.7), "middle", False),
        ((40, 50), (0, 0.05), (0.3, 0.4), "middle", False),
    ],
)
def test_a_label_needs_the_whole_interval(bits, deal, skill, weight, sport):
    rules = {f"extra_{i}": explorer.Rule("One more.") for i in range(8)}  # ten in all
    survey = Survey(Bench(0, 2, bool), type("Wordy", (planted.Taught,), rules)(), None)
    survey.bench.jobs = 1
    bits, deal, skill = (Estimate(sum(ends) / 2, *ends, 100) for ends in (bits, deal, skill))
    parts = {
        "branching": Part("clean", "", facts={"bits": bits}),
        "luck": Part("measured", "", facts={"deal": deal, "skill": skill}),
    }
    label = labels(survey, parts)
    assert label.facts == {"weight": weight, "mind_sport": sport}
    assert label.status == ("can't tell" if sport is None else "measured")


class Higher(explorer.Game):
    """Each player names 0 or 1. The higher number wins, and a coin settles a tie."""

    def setup(self):
        s = explorer.State(named=[0, 0])
        s.ask(0, self.turn)
        s.ask(1, self.turn)
        s.roll(self.settle, sides=2)
        return s

    @explorer.decision("name a number")
    def turn(self, s, seat):
        """Name 0 or 1."""
        return [explorer.Move("say", 0), explorer.Move("say", 1)]

    def say(self, s, seat, number):
        s.named[seat] = number

    def settle(self, s, coin):
        s.end("turn", [coin - 1 if s.named[0] == s.named[1] else s.named.index(1)])


@pytest.mark.parametrize(("move", "status"), [("say 1", "measured"), ("say 0", "can't tell")])
def test_skill_is_measured_only_by_a_bot_that_beats_its_careless_copy(move, status):
    """A slip costs the bot that names 1, and helps the one that names 0."""
    luck = part(Higher, "luck", 200, bots=lambda view, rng: move)
    assert luck.status == status and ("skill" in luck.facts) == (status == "measured")
