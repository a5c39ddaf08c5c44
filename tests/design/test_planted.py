"""Each planted fault is found, with a game that shows it, and the fair game is clean."""

import explorer
from explorer.analysis.simulation.playing import Lineup
from explorer.coach.playtests.records import rules_cited
from explorer.design import trials
from explorer.design.bench import attempt
from explorer.design.handicaps import Way
from explorer.design.worth import Worth
from explorer.engine.play.aims import aim_of
from tests.design import planted
from tests.design.quick import report_on


def run(game, parts=None, games=300, **how):
    return report_on(game, parts=parts, games=games, **how)


def found(report):
    return {(finding.kind, finding.about) for finding in report.findings}


def test_a_fair_game_is_clean():
    report = run(planted.Taught, games=1500)
    assert report.clean, report.summary
    assert report.summary.startswith("Nothing that was measured needs attention.")
    assert "The full report also looks at luck" in report.summary
    assert report["moves"].status == "not run"


def test_a_fair_game_has_no_finding_in_full_and_its_choice_is_real():
    report = report_on(planted.Taught, full=True, games=64)
    assert report.findings == []
    assert "not run" not in {part.status for part in report.parts.values()}
    assert report["moves"].text == "Real choices: “gamble” and “keep”."
    assert report["ladder"]["search:16 against random"].value > 0.5
    assert (report.weight, report.mind_sport) == ("light", False)


def test_too_few_games_are_never_clean():
    report = run(planted.Taught, games=40)
    assert report.findings == [] and not report.clean
    assert report["seats"].status == "can't tell"
    assert "more games needed" in report["seats"].text
    assert "not yet a clean report" in report.summary


def test_a_dominant_move_is_found_in_a_game_with_no_bot():
    report = explorer.report(planted.Treasure, parts="moves", games=60, jobs=1)
    assert found(report) == {("dominant", "dig"), ("wasted", "keep"), ("wasted", "gamble")}
    assert "bots: learned" in report["moves"].basis
    assert report.summary.startswith("A player does well just to take “dig” at every chance.")
    shown = report.findings[0].timeline()
    assert "dig" in shown.legal() and shown.forward() and shown.history[-1] != "dig"


def test_a_dominant_move_is_found_though_the_bots_overlook_it():
    class Overlooked(planted.Treasure, planted.Taught):
        pass

    assert ("dominant", "dig") in found(run(Overlooked, "moves", 40))


def test_a_useless_move_is_found():
    report = run(planted.Nap, "moves", 150)
    assert found(report) == {("wasted", "nap")}
    assert "never choose it" in report.findings[0].text
    # Always napping scores 0 and loses every game, of which a fair seat wins half.
    assert abs(report["moves"]["Always “nap”"].value + 0.5) < 0.1


def test_chrome_is_found_among_the_moves_of_one_kind():
    report = run(planted.Hats, "moves", 150)
    assert found(report) == {("chrome", "wear cap"), ("chrome", "wear fez")}


def test_a_restriction_changes_nothing_else_about_a_random_game():
    moves = run(planted.Hats, "moves", 30, bots="random")["moves"]
    assert moves["Never “wear cap”"].value == 0 and moves["Never “wear cap”"].high < 0.05


def test_a_no_op_is_found_though_the_bots_never_make_it():
    (finding,) = run(planted.Shrug).findings
    assert (finding.kind, finding.about) == ("no-op", "shrug")
    shown = finding.timeline()
    before = shown.actor, shown.view(0).state
    assert shown.forward() and shown.history[-1] == "shrug"
    assert (shown.actor, shown.view(0).state) == before


def test_a_move_that_changes_only_an_object_of_the_authors_is_no_no_op():
    class Tally:
        count = 0

    class Counting(planted.Shrug):
        def begin(self, s, first):
            s.tally = Tally()
            super().begin(s, first)

        def shrug(self, s, seat):
            s.tally.count += 1
            super().shrug(s, seat)

    assert run(Counting, "stalls", 100).clean


def test_a_style_that_stalls_is_stopped_and_counted():
    styles = run(planted.Shrug, "styles", 2)["styles"]
    assert styles["always shrug against sensible"].value == 0
    assert "shrug" not in styles.text
    assert "Unfinished: 108." in styles.basis  # 9 of the 25 pairings, 12 games each


def test_a_seat_edge_is_found():
    (finding,) = run(planted.HeadStart).findings
    assert (finding.kind, finding.about) == ("seat edge", "Blue")
    assert 1 in finding.timeline().outcome.winners


def test_the_usual_number_of_games_finds_55_to_45():
    from scipy.stats import binom, norm

    from explorer.design.bench import ALPHA, GAMES

    bar = GAMES / 2 + norm.isf(ALPHA["seats"] / 2) * (GAMES / 4) ** 0.5
    assert binom.sf(bar, GAMES, 0.55) > 0.895 and sum(ALPHA.values()) <= 0.05
    assert found(run(planted.Coin, "seats", GAMES)) == {("seat edge", "Red")}


def test_a_dead_rule_and_a_move_that_is_never_legal_are_found():
    report = run(planted.Jackpot)
    assert found(report) == {("dead rule", "jackpot"), ("never legal", "retire")}
    assert report["rules"]["too-young"].value == 1
    assert report.findings[1].timeline().why_not("retire")[0].rule == "too-young"


class Quiet(planted.Jackpot):
    @explorer.rule
    def jackpot(self, s, seat):
        """A player with 19 points doubles them."""
        s.points[seat] *= 1 + (s.points[seat] >= 19)

    @explorer.rule
    def begin(self, s, first):
        """A coin says who starts."""
        super().begin(s, first)

    @explorer.rule
    def gamble(self, s, seat):
        """A gamble scores another die."""
        super().gamble(s, seat)


def test_a_rule_that_acts_without_a_word_is_not_dead():
    report = run(Quiet, "rules")
    assert found(report) == {("dead rule", "jackpot"), ("never legal", "retire")}
    assert report["rules"]["begin"].value == 1
    assert 1 - 0.5**6 in report["rules"]["gamble"]  # six dice, of which half are low
    t = Quiet().start(0)
    t.play("keep")
    assert {"begin", "gamble", "jackpot"} & rules_cited(t) == {"begin"}


class Twins(planted.Harvest):
    extra = ("hold",)
    hold = planted.Harvest.keep


def test_moves_that_tie_look_best_equally_often():
    part = run(Twins, "choices", 20)["choices"]
    assert 0 < part["“keep” looks best"].value == part["“hold” looks best"].value < 0.5


def test_an_endless_loop_is_proved_and_nothing_else_passes_for_clean():
    report = report_on(planted.Swamp, full=True, games=40)
    assert report.findings[0].kind == "endless"
    assert report["seats"].status != "clean" and report["length"].status == "attention"
    assert report["luck"].status == "can't tell"
    loop = report.findings[0].timeline()
    start = loop.actor, loop.view(0).state
    assert loop.legal() == ["wade"] and loop.forward() and loop.forward() and not loop.forward()
    assert (loop.actor, loop.view(0).state) == start


def test_a_trap_that_cannot_be_proved_and_that_the_bots_avoid_is_not_clean():
    class Counted(planted.Swamp, planted.Taught):
        def wade(self, s, seat):
            s.die += 1
            super().wade(s, seat)

    (finding,) = run(Counted, "stalls", 24).findings
    assert finding.kind == "unfinished" and "nor proof that there is none" in finding.text


def test_bots_that_dawdle_are_told_from_a_game_that_cannot_end():
    report = run(planted.Dither, games=30)
    assert report.findings[0].kind == "unfinished"
    assert "the ditherer bots don't end them" in report.findings[0].text
    assert report["seats"].status == "can't tell"


def test_a_dead_end_and_an_error_are_findings():
    finding = run(planted.Wall).findings[0]
    assert finding.kind == "dead end" and "is to climb out" in finding.text
    assert finding.timeline().legal() == []
    finding = run(planted.Bug).findings[0]
    assert finding.kind == "error" and "ZeroDivisionError" in finding.text
    assert finding.timeline().view(0).state.die == 1


def test_a_middling_move_that_another_always_beats_is_dominated_and_not_chrome():
    class Climb(planted.Harvest):
        """Both die moves bring 3.5 on average, as do ride and nap together: that is par."""

        extra, rounds = ("ride", "nap"), 1

        def ride(self, s, seat):
            self.score(s, seat, 7)

        def nap(self, s, seat):
            self.score(s, seat, 0)

    report = run(Climb, "moves", 300, bots="random")
    assert found(report) == {
        ("dominant", "ride"),
        ("dominated", "gamble"),
        ("dominated", "keep"),
        ("wasted", "nap"),
    }
    assert "“keep” is dominated by “ride”" in str(report)


def test_a_move_is_not_dominated_by_one_that_is_on_offer_elsewhere():
    class Both(planted.Treasure, planted.Hats):
        pass

    kinds = {about: kind for kind, about in found(run(Both, "moves", 150, bots="random"))}
    assert (kinds["dig"], kinds["wear cap"]) == ("dominant", "chrome")


def test_of_two_ways_banning_one_reuses_the_game_that_forces_the_other(monkeypatch):
    games = []
    monkeypatch.setattr(trials, "attempt", lambda *args: games.append(args) or attempt(*args))
    lineup, ways = Lineup.of(planted.Harvest(), "random"), [Way("gamble"), Way("keep")]
    arena = trials.Arena([lineup], Worth(aim_of(lineup.game)), 0)
    for unit in range(20):
        games.clear()
        both = trials.play_trials(arena, ways, unit, unit, bool).trials
        assert len(games) <= 3  # the free game, and each way forced
        for way in ways:
            alone = trials.play_trials(arena, [way], unit, unit, bool).trials
            assert both[way].bound == alone[way].bound
