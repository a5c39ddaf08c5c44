"""The report goes by what the players want: a low score, a shared win, a role's win or stakes."""

import explorer
from tests.design import genres, planted
from tests.design.quick import report_on


def run(game, parts=None, games=400, **how):
    return report_on(game, parts=parts, games=games, **how)


def by_chance(view, rng):
    return rng.choice(view.legal())


def found(report):
    return {(finding.kind, finding.about) for finding in report.findings}


class Crew(explorer.Game):
    """Everyone wins if the die beats the number of players."""

    players = explorer.option(2, "How many play.", 1, 3)

    @property
    def sides(self):
        return [tuple(range(self.players))]

    def setup(self):
        s = explorer.State()
        s.roll(lambda s, die: s.end("die", range(self.players) if die > self.players else ()))
        return s


def test_the_leader_has_the_lowest_score_where_that_wins():
    assert found(run(genres.LongFirstHole, "leads", 800)) == {("runaway", "")}
    assert 0.6 < run(genres.Golf, "leads")["leads"]["Half-time leader wins"].value < 0.9


def test_a_search_beats_random_play_where_the_lowest_score_wins():
    class Short(genres.Golf):
        weights = (1,)

    ladder = run(Short, "ladder", 200)["ladder"]
    assert ladder["search:16 against random"].low > 0.5 and ladder.status == "clean"


def test_a_game_for_partners_should_be_both_won_and_lost():
    assert run(genres.Flood).clean
    assert found(run(genres.Puddle)) == {("too easy", "")}
    (finding,) = run(genres.Deluge, games=200).findings
    assert finding.kind == "too hard" and not finding.timeline().outcome.winners


def test_a_teams_ladder_compares_bots_that_never_meet():
    ladder = run(genres.Flood, "ladder", 40)["ladder"]
    assert 0 <= ladder["search:16 against random"].value <= 1
    assert "for random play" in ladder.text
    assert "against" not in ladder.text and "rotated" not in ladder.basis


def test_a_team_has_one_name_at_any_size():
    sweep = explorer.sweep(Crew(players=1), {"players": [1, 2, 3]}, games=4, bots="random", jobs=1)
    for results in (sweep, sweep.compare(1, 2), sweep.compare(3, 2)):
        assert "Team win rate" in repr(results) and "Red" not in repr(results)
    assert sweep.conclusion.startswith("Team win rate")


def test_partners_need_not_be_declared():
    class Undeclared(genres.Deluge):
        sides = [(0,), (1,)]

    assert found(run(Undeclared, games=200)) == {("too hard", "")}


class Lock(genres.Flood):
    """Only tipping four times wins, which is 1 random game in 16."""

    water = 4

    def tip(self, s, seat):
        self.bail(s, 1)

    def dip(self, s, seat):
        self.bail(s, 0)


def test_a_game_of_skill_is_not_blamed_for_its_bots_nor_called_clean():
    for bot in ("random", lambda view, rng: "tip"):
        length = run(Lock, "length", 800, bots=bot)["length"]
        assert length.status == "can't tell" and not length.findings


def test_a_game_for_one_that_cannot_be_lost_is_played_for_the_score():
    class Practice(planted.Nap, planted.Patience):
        def most(self, s):
            s.end("most", [0])

    report = run(Practice, ["length", "moves"], 100)
    assert found(report) == {("wasted", "nap")}
    assert -2 * 4.25 in report["moves"]["Always “nap”"]


def test_rivals_who_nearly_always_tie_are_not_clean():
    class Friendly(planted.Taught):
        def most(self, s):
            s.end("most", [0] if s.points[0] > s.points[1] + 7 else [0, 1])

    report = run(Friendly)
    assert found(report) == {("draws", "")} and report["seats"].status == "can't tell"


def test_roles_are_judged_as_sides():
    seats = run(genres.Heist, "seats", 2000)["seats"]
    assert seats.status == "clean" and 0.5 in seats["As thief"]
    report = run(genres.SlipperyThief, "seats")
    assert found(report) == {("role edge", "thief")}
    assert 5 / 9 * 0.4 in report["seats"]["As guard"]


def test_every_part_takes_dealt_sides_and_stakes():
    for game in (genres.Heist, genres.Bookmaker):
        report = report_on(game, full=True, games=4, bots=by_chance)
        assert report.complete and "could not be measured" not in str(report)


def test_seats_that_play_for_stakes_are_judged_by_their_gains():
    seats = run(genres.Bookmaker, "seats", 2000, seed=1)["seats"]
    assert seats.status == "clean" and 1 / 6 in seats["Red"]
    report = run(genres.LongOdds, "seats")
    assert found(report) == {("seat edge", "Red")}
    assert 1.5 * (3 - 1) / 2 in report["seats"]["Red: coins gained"]


def test_skill_saves_where_a_lone_player_wants_a_low_score():
    class Toll(explorer.Game):
        players, lowest_wins, score_name = 1, True, "coins"

        def setup(self):
            s = explorer.State(scores=[0])
            s.ask(0, self.turn)
            return s

        @explorer.decision("pay")
        def turn(self, s, seat):
            """Pay 1 or 5."""
            return [explorer.Move("pay", 1), explorer.Move("pay", 5)]

        def pay(self, s, seat, coins):
            s.scores = [coins]
            s.end("turn", [0])

    ladder = run(Toll, "ladder", 60)["ladder"]
    assert 3 - 1 in ladder["search:16 against random"] and "search:16 saves +" in ladder.text
