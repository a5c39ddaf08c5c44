"""A record opens as the game that was played, and a replay blames the rule that was edited."""

import json

import pytest

import explorer
from explorer import Game, Move, State, decision, highest, rule


class Purse(Game):
    """Red takes 3 coins or 1, Blue is paid 2, and a die is rolled for nothing."""

    worth, wage = 1, 2

    def setup(self):
        s = State(scores=[0, 0])
        s.ask(0, self.turn)
        s.then(self.wages)
        s.roll(self.weather)
        s.ask(1, self.turn)
        s.then(self.count)
        return s

    @decision("take")
    def turn(self, s, seat):
        """Take coins."""
        return [Move("take", 3), Move("take", 1)]

    def take(self, s, seat, coins):
        s.scores[seat] += coins * self.worth
        s.say("turn", "{seat} takes {n}.", seat=seat, n=coins)

    @rule
    def wages(self, s):
        """Blue is paid."""
        s.scores[1] += self.wage

    @rule
    def weather(self, s, die):
        """A die is rolled."""
        s.say("weather", "It shows {die}.", die=die)

    @rule
    def count(self, s):
        """The most coins win."""
        s.end("count", highest(s.scores), say="{seat} wins.")


def edited(**values):
    return type("Purse", (Purse,), values)


def played(*moves):
    t = Purse().start(0)
    for move in moves:
        t.play(move)
    return t


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "game.json"


def test_another_winner_is_refused_unless_it_is_asked_for(path):
    played("take 3", "take 1").save(path)
    assert explorer.read(path, Purse).scores == [3, 3]
    new = edited(worth=2)
    words = (
        "was a win for Red and Blue, with scores of 3 / 3. Now it is a win for Red, with .*6 / 4"
    )
    with pytest.raises(ValueError, match=words):
        explorer.read(path, new)
    assert explorer.read(path, new, rescore=True).scores == [6, 4]


def test_a_branch_in_progress_counts_too(path):
    t = played("take 3")
    t.back()
    t.save(path)
    with pytest.raises(ValueError, match=r"in progress, with scores of 3 / 2\. .* 3 / 5"):
        explorer.read(path, edited(wage=5))


def test_a_record_without_results_still_opens(path):
    played("take 3", "take 1").save(path)
    stored = json.loads(path.read_text())
    del stored["results"]
    path.write_text(json.dumps(stored))
    assert explorer.read(path, Purse).scores == [3, 3]


def test_a_panel_offers_to_replay_it_and_keeps_the_file(path):
    played("take 3", "take 1").save(path)
    panel = explorer.explore(edited(worth=2))
    panel._act("open")
    assert not panel.timeline.history and "3 / 3" in panel._notice.text
    panel._act(*panel._notice.offers[0][1:])
    assert panel.timeline.scores == [6, 4]
    panel._act("save")
    assert explorer.read(path, Purse).scores == [3, 3]
    panel.close()


@pytest.mark.parametrize(("edit", "blamed"), [({"worth": 2}, "turn"), ({"wage": 5}, "wages")])
def test_a_replay_blames_the_rule_that_scores_otherwise(edit, blamed):
    assert explorer.replay(played("take 3", "take 1"), edited(**edit)).rule == blamed


def test_a_replay_does_not_blame_the_ending_for_a_silent_score():
    def take(self, s, seat, coins):
        Purse.take(self, s, seat, coins)
        s.scores[1] += 9 * seat

    assert explorer.replay(played("take 3", "take 1"), edited(take=take)).rule == "turn"
