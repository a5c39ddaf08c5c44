"""Search, what-ifs, best play and other tools' payoffs all aim at what the players want."""

from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest
from pytest import approx

import explorer
from explorer import CHANCE, Card, Game, Move, State, View, best_play, decision, option
from explorer.engine.play.position import after
from tests.aims import small_games as games
from tests.aims.small_games import played


@pytest.mark.parametrize(
    ("game", "values", "unit", "best"),
    [
        (games.Harvest(), [10], "fruit", ["tree"]),
        (games.Weeding(), [2], "fruit", ["bush"]),
        (games.Par(), [1], "share of the win", ["bush"]),
        (games.Split(), [8, 2], "coins", ["gamble"]),
        (games.Debts(), [2, 8], "coins", ["gamble"]),
        (games.Lift(), [4 / 6] * 3, "share of the win", ["pull 1"]),
    ],
    ids=repr,
)
def test_best_play_and_the_search_agree_with_the_rules(game, values, unit, best):
    solved = best_play(game.start(seed=1))
    assert (solved.values, solved.unit, solved.best) == (approx(values), unit, best)
    assert solved.moves[best[0]] == approx(values[0])
    chosen = [explorer.bot_move(game.start(seed=n), "search:1000") for n in range(5)]
    assert chosen.count(best[0]) >= 4


def test_the_search_takes_fewer_strokes():
    chosen = {explorer.bot_move(games.Golf().start(seed=n), "search:100") for n in range(8)}
    assert chosen == {"line fairway"}


def test_the_search_sheds_its_high_card_before_the_dear_trick():
    hands = [["1", "2", "12"], ["4", "5", "6"], ["7", "8", "10"], ["9", "11", "3"]]
    deal = {f"hand {seat}": hand for seat, hand in enumerate(hands)}
    timeline = played(games.Ducking(), "play 1", "play 4", "play 7", "play 9", seed=1, deal=deal)
    assert explorer.bot_move(timeline, "search:60") == "play 12"
    values = explorer.move_values(timeline, 30, bots="quick random")
    assert [(move, value.score.value) for move, value in values.items()] == [
        ("play 12", 2),
        ("play 2", 10),
    ]


def test_stakes_rank_moves_by_score_and_not_by_wins():
    for game in (games.Split(), games.Debts()):
        values = explorer.move_values(game.start(seed=1), 100, bots="quick random")
        assert list(values) == ["gamble", "take"]
        assert values["take"].win.value == 1


def test_what_ifs_count_a_loss_for_all_as_no_win():
    timeline = played(games.Lift(players=2), "pull 0", seed=1)
    values = explorer.move_values(timeline, 300, bots="quick random")
    assert Fraction(2, 6) in values["pull 1"].win
    assert Fraction(1, 6) in values["pull 0"].win
    missed = played(games.Signal(), "word 0", "name B", seed=1, deal={"hand": ["A"]})
    chances = explorer.win_chances(missed, games=200, bots="quick random")
    assert Fraction(1, 3) in chances.chance(chances.steps[0], 1)
    assert chances.chance(chances.steps[-1], 1).value == 0


def test_a_villager_who_hangs_the_wolf_has_a_whole_win():
    timeline = games.Village().start(seed=1, deal={"secret 0": ["seer"]})
    assert Fraction(1, 3) in explorer.move_values(timeline, 200, bots="quick random")["hang 2"].win


@pytest.mark.parametrize("words", [1, 2, 3])
def test_partners_with_hidden_cards_agree_on_a_code(words):
    game = games.Signal(words=words)
    assert best_play(game).values == approx([words / 3] * 2)
    won = 0
    for card in "ABC":
        timeline = game.start(seed=1, deal={"hand": [card]})
        while timeline.actor is not None:
            solved = best_play(timeline)
            assert solved.values[0] == approx(max(solved.moves.values()))
            timeline.play(*solved.mix)
        won += bool(timeline.outcome.winners)
    assert won == words


class Bluff(Game):
    """A card each and three moves, with stakes drawn at random for every way to end."""

    number = option(0, "Which stakes.", 0, 1000)

    def setup(self):
        s = State(scores=[0, 0], said="")
        s.table.add("deck", map(Card, "JQK"))
        for seat in (0, 1):
            s.table.add(f"hand {seat}", seen_by=seat)
        s.shuffle("deck")
        s.then(self.deal)
        for seat in (0, 1, 0):
            s.ask(seat, self.turn)
        s.then(self.pay)
        return s

    def deal(self, s):
        for seat in (0, 1):
            s.table.deal("deck", f"hand {seat}")

    @decision("speak")
    def turn(self, s, seat):
        """Say a or b."""
        return [Move("speak", word) for word in "ab"]

    def speak(self, s, seat, word):
        s.said += word

    def pay(self, s):
        cards = [s.table.reveal(f"hand {seat}").card.face for seat in (0, 1)]
        won = Random(f"{self.number}{cards}{s.said}").randint(-5, 5) - 3 * (s.said[0] == "b")
        s.scores = [won, -won]
        s.end("turn", [int(won < 0)] if won else [])


def best_reply(spread, seat, mix_at):
    """What a seat can win against `mix_at`, from (position, chance) pairs with one public past."""
    actor = spread[0][0].actor
    if actor is None:
        return sum(chance * position.scores()[seat] for position, chance in spread)
    moves = spread[0][0].legal()
    if actor == seat:
        return max(best_reply([(after(p, m), c) for p, c in spread], seat, mix_at) for m in moves)
    later = ([(after(p, m), c * mix_at(p).get(m, 0)) for p, c in spread] for m in moves)
    return sum(best_reply(each, seat, mix_at) for each in later)


@pytest.mark.parametrize("game", [explorer.load("kuhn"), Bluff(), Bluff(number=1)], ids=repr)
def test_value_and_moves_agree_even_after_a_mistake_and_the_mix_is_safe(game):
    deals, mixes, waiting = [], {}, [game.opening()]
    while waiting:
        position = waiting.pop()
        if position.actor is CHANCE:
            waiting += [after(position, move) for move in position.legal()]
        else:
            deals.append(position)

    def mix_at(position):
        view = View(position, position.actor)
        key = str(view.history), str(view.zones[f"hand {view.seat}"])
        if key not in mixes:
            solved = best_play(view)
            assert solved.values[view.seat] == approx(max(solved.moves.values()), abs=1e-6)
            assert set(solved.mix) <= set(solved.best)
            mixes[key] = solved.mix
        return mixes[key]

    for seat, value in enumerate(best_play(game).values):
        by_card = defaultdict(list)
        for position in deals:
            by_card[position.state.table[f"hand {seat}"][0]].append((position, 1 / len(deals)))
        assert sum(best_reply(s, seat, mix_at) for s in by_card.values()) == approx(value, abs=1e-6)


def test_three_rivals_are_refused():
    with pytest.raises(ValueError, match="only for one side, or for two"):
        best_play(games.Showdown)


def payoffs(game, **more):
    lines = explorer.to_gambit(game, **more).splitlines()
    return {line[line.index("{") + 2 : -2] for line in lines if line.startswith("t ")}


def test_gambit_is_paid_what_the_players_want():
    assert payoffs(games.Signal) == {"1, 1", "-1, -1"}
    assert payoffs(games.Split) == {"6, 4", "10, 0", "4, 6"}
    assert payoffs(games.Debts) == {"-4, -6", "0, -10", "-6, -4"}
    assert payoffs(games.Harvest(picks=1)) == {"0", "1", "3", "30"}
    assert payoffs(games.Split, payoff="result") == {"1, -1", "-1, 1"}


def test_pettingzoo_rewards_fewer_strokes():
    pytest.importorskip("pettingzoo")
    env = explorer.to_pettingzoo(games.Weeding, payoff="scores")
    env.reset(seed=1)
    env.step("hedge")
    assert env.rewards == {"player_0": -3}


def test_openspiel_s_pig_and_catch_are_solved():
    pytest.importorskip("pyspiel")
    assert best_play("openspiel:catch").values == approx([1])
    assert best_play("openspiel:tiny_hanabi").values == approx([10, 10])  # its highest payoff
    short = explorer.load("openspiel:pig", winscore=2, horizon=4)
    assert best_play(short).values[0] == approx(5 / 6 - 5 / 36 + 5 / 216)
    endless = explorer.load("openspiel:pig", winscore=2)
    assert best_play(endless).values[0] == approx(2 * 6 / 7 - 1)  # p = 5/6 + (1-p)/6
