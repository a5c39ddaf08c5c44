"""OpenSpiel's games, against OpenSpiel itself."""

import json
import pickle
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest
from click.testing import CliRunner

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.adapters.openspiel import facts, turn_based
from explorer.adapters.openspiel.game import _class_of
from explorer.analysis.trees.tree import played_tree
from explorer.cli import main
from tests.ui.play.test_panel import every_screen

pyspiel = pytest.importorskip("pyspiel")
SLOW = {"bridge", "bridge_uncontested_bidding"}  # their scores take seconds of double-dummy play


def played(name, moves, **options):
    t = explorer.load(f"openspiel:{name}", **options).start(0, chance="manual")
    for move in moves:
        t.play(move)
    return t


def leduc(red, blue, *moves):
    return played("leduc_poker", [f"Chance outcome:{red}", f"Chance outcome:{blue}", *moves])


def test_every_turn_based_game_plays_and_draws_or_says_why_not():
    refused = []
    for name in turn_based():
        try:
            game = explorer.load(name, turn_limit=2)
        except ValueError as error:
            refused.append(str(error))
            continue
        t = game.start(1)
        while t.actor is not None:
            t.play(explorer.bot_move(t))
        for viewer in (0, SPECTATOR, REFEREE):
            view = t.view(viewer)
            assert "<text" in game.board(view).svg() and view.log, name
    assert refused == ["OpenSpiel's crossword needs a folder of files, so it does not open."]


@pytest.mark.parametrize("name", ["leduc_poker", "backgammon", "hearts"])
def test_a_game_is_the_one_that_openspiel_plays(name):
    t = explorer.load(f"openspiel:{name}").start(3, chance="manual")
    state, rng = pyspiel.load_game(name).new_initial_state(), Random(1)
    while not state.is_terminal():
        actions = state.legal_actions()
        assert (t.actor, len(t.legal())) == (state.current_player(), len(actions))
        if state.is_chance_node():
            odds = [chance for _, chance in state.chance_outcomes()]
            assert list(t.chances().values()) == pytest.approx(odds)
            assert sum(t.chances().values()) == 1
        number = rng.randrange(len(actions))
        t.play(t.legal()[number])
        state.apply_action(actions[number])
    assert t.scores == state.returns()
    assert t.outcome.winners == {i for i, x in enumerate(state.returns()) if x == max(t.scores)}


def test_odds_are_exact():
    t = leduc(4, 1, "Call", "Call", "Chance outcome:0")
    assert t.belief(0).odds("draw 2") == {
        f"Chance outcome:{n}": Fraction(1, 4) for n in (1, 2, 3, 5)
    }
    assert t.belief(SPECTATOR).odds("draw 3") == {"Chance outcome:0": 1}
    assert t.belief(SPECTATOR).given("draw 1", "Chance outcome:4").odds("draw 2") == t.belief(
        0
    ).odds("draw 2")
    t = played("phantom_ttt", ["x(1,1)", "o(0,0)", "x(0,1)"])
    assert set(t.belief(0).odds("Blue's move 2").values()) == {Fraction(1, 7)}


def everything_shown(t, seat):
    view = t.view(seat)
    tree = [(w.label, w.tip, w.ending) for w in played_tree(t, seat, {"/Call"}).walk()]
    words = view.log, view.history, view.legal(), view.candidates(), view.why_not("?"), repr(view)
    return repr((words, view.state, view.scores, tree, t.game.board(view).svg()))


@pytest.mark.parametrize(
    ("name", "one", "other", "blind"),
    [
        ("kuhn_poker", ["Deal:0", "Deal:1", "Pass"], ["Deal:0", "Deal:2", "Pass"], 0),
        ("phantom_ttt", ["x(1,1)"], ["x(0,2)"], 1),
        ("sheriff", ["PlaceIllegalItems(num=0)"], ["PlaceIllegalItems(num=3)"], 1),
        ("dark_chess", ["Nc3"], ["Nf3"], 0),
    ],
)
def test_what_a_seat_is_not_given_changes_nothing_that_it_is_shown(name, one, other, blind):
    a, b = played(name, one), played(name, other)
    for viewer in (blind, SPECTATOR):
        assert everything_shown(a, viewer) == everything_shown(b, viewer)
    for viewer in (1 - blind, REFEREE):
        assert everything_shown(a, viewer) != everything_shown(b, viewer)


def test_no_screen_or_hand_out_depends_on_the_other_seats_card(tmp_path):
    screens, files = [], []
    for blue in (0, 2):
        t = played("kuhn_poker", ["Deal:1", f"Deal:{blue}", "Pass", "Pass"])
        t.back()
        t.play("Bet")  # the line left behind ends in a showdown
        panel = explorer.explore(t, seen_by=0)
        screens.append(list(every_screen(panel)))
        panel.close()
        explorer.export(t, tmp_path / "red.html", seat=0)
        files.append((tmp_path / "red.html").read_bytes())
    assert screens[0] == screens[1] and files[0] == files[1]


def test_dark_chess_does_not_name_a_check_on_an_unseen_king():
    assert "Bb5" in played("dark_chess", ["e4", "d6"]).legal()


@pytest.mark.parametrize("name", sorted(facts.OPEN_MOVES - SLOW))
def test_a_move_that_we_show_to_all_is_one_that_openspiel_shows_to_all(name):
    position, rng = explorer.load(f"openspiel:{name}", turn_limit=25).opening(), Random(0)
    while (actor := position.actor) is not None:
        moves = position.legal()[:5] if actor >= 0 else []
        ends = [position.copy() for _ in moves]
        for end, move in zip(ends, moves, strict=True):
            end.apply(move)
        for seat in set(range(position.game.players)) - {actor}:
            assert len({end.sight(seat)[:2] for end in ends}) == len(moves)
        position.apply(position.random_move(rng, by_kind=True))


@pytest.mark.parametrize("name", ["leduc_poker", "tarok", "negotiation"])
def test_a_record_keeps_its_branches_and_its_luck(name, tmp_path):
    """All but the first draw from a generator inside OpenSpiel."""
    game = explorer.load(f"openspiel:{name}")
    t = game.start(5)
    for move in t.legal()[:2]:
        t.play(move)
        t.back()
    t.forward()
    t.save(tmp_path / "game.json")
    again = explorer.read(tmp_path / "game.json")
    assert len({str(game.start(seed).view(0).zones) for seed in range(5)}) > 1
    assert game.board(again.view(REFEREE)).svg() == game.board(t.view(REFEREE)).svg()
    assert again.back() and len(again.branches()) == 2


def test_a_stored_record_keeps_opening():
    t = explorer.read("tests/adapters/leduc_poker.json")
    # Blue's king pairs the board: 1 ante, 2 for the first raise and 4 for the second.
    assert t.scores == [-7, 7] and t.game.options.starting_player == 0


def test_no_record_or_option_can_name_a_file(tmp_path):
    path = tmp_path / "game.json"
    explorer.load("openspiel:bargaining").start(1).save(path)
    record = json.loads(path.read_text())
    own = str(tmp_path / "instances.txt")
    for change, words in (
        ({"options": {"instances_file": own}}, "Unknown option 'instances_file'"),
        ({"game": f"openspiel:bargaining(instances_file={own})"}, "not in its name"),
        ({"game": "openspiel:efg_game", "options": {"filename": own}}, "another game or a file"),
    ):
        path.write_text(json.dumps(record | change))
        with pytest.raises(ValueError, match=words):
            explorer.read(path)


def test_parameters_are_options():
    game = explorer.load("openspiel:go", board_size=3, komi=0.5)
    assert len(game.start().legal()) == 3 * 3 + 1
    assert pickle.loads(pickle.dumps(game)).options == game.options
    t = played("go", ["B PASS", "W PASS"], board_size=3, komi=-0.5)
    assert t.outcome.winners == {0}
    assert len(explorer.load("openspiel:hanabi", players=3).start(1).scores) == 3


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("go", {"board_size": 99}, "can't play go with board_size=99: .+"),
        ("universal_poker", {"players": 3}, "can't play universal_poker with numPlayers=3"),
        ("connect_four", {"rows": 0}, "can't play connect_four"),
        ("go", {"komi": "much"}, "'much' is not a number"),
        ("leduc", {}, "no game 'leduc'. The nearest: leduc_poker"),
        ("goofspiel", {}, "move at once"),
        ("misere", {}, "another game or a file"),
    ],
)
def test_what_openspiel_cannot_play_is_refused_and_this_process_lives(name, options, words):
    with pytest.raises(ValueError, match=words):
        explorer.load(f"openspiel:{name}", **options)


def test_what_a_game_cannot_offer_is_said_plainly():
    t = explorer.load("openspiel:hearts").start(1)
    for ask, words in (
        (lambda: t.belief(0), "more than 5,000"),
        (lambda: explorer.bot_move(t, "search"), "more than 5,000"),
        (lambda: leduc(0, 1).belief(0, "random"), "from the rules alone"),
        (lambda: t.game.start(deal={}), "no deck to stack"),
        (lambda: t.play("castle"), "gives no reason"),
    ):
        with pytest.raises(ValueError, match=words):
            ask()
    assert len(played_tree(t, t.actor).children) > 1


def test_search_is_refused_at_a_chance_step_and_wins_a_won_game():
    with pytest.raises(ValueError, match="No seat is to move"):
        explorer.bot_move(played("leduc_poker", []), "search")
    t = played("tic_tac_toe", ["x(0,0)", "o(1,0)", "x(0,1)", "o(1,1)"])
    assert explorer.bot_move(t, "search:50") == "x(0,2)"
    assert (
        explorer.bot_move(
            leduc(5, 0, "Call", "Call", "Chance outcome:4", "Call", "Raise"), "search:60"
        )
        != "Fold"
    )


def test_best_play_and_redealing_work_through_the_protocol():
    assert explorer.best_play(explorer.load("openspiel:kuhn_poker")).values[0] == pytest.approx(
        -1 / 18
    )
    t, dealt = leduc(2, 1, "Raise"), set()
    before = repr(t.view(0))
    for _ in range(8):
        explorer.redeal(t, 0)
        assert repr(t.view(0)) == before
        dealt.add(t.history[1])
    assert len(dealt) > 1


def test_simulation_finds_the_value_of_random_kuhn_poker_on_any_workers():
    # Red's pass is worth -1/4 and its bet +1/2, since showdowns are even.
    one, two = (explorer.simulate("openspiel:kuhn_poker", 1000, jobs=jobs) for jobs in (1, 2))
    assert one.score(0).value == pytest.approx(1 / 8, abs=0.15)
    assert one.to_frame().equals(two.to_frame())
    assert one.timeline(7).scores[0] == one.to_frame().score_red[7]


def test_without_openspiel_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    monkeypatch.setattr("explorer.adapters.openspiel.game._class_of", _class_of.__wrapped__)
    result = CliRunner().invoke(main, ["rules", "openspiel:chess"])
    assert result.exit_code == 1 and 'pip install ".[openspiel]"' in result.output


def test_a_folded_hand_of_repeated_leduc_stays_hidden():
    def seen_by_red(blue):
        hand = ["Chance outcome:0", f"Chance outcome:{blue}", "Raise", "Fold"]
        t = played("repeated_leduc_poker", [*hand, "Continue", "Continue", *hand])
        views = [t.jump(node) or t.view(0) for node in t.line()]
        return [(view.zones, view.log) for view in views]

    assert seen_by_red(4) == seen_by_red(5)


def test_a_copy_of_a_position_outlives_the_first():
    code = """import explorer
position = explorer.load("openspiel:morpion_solitaire").opening().copy()
litter = [bytearray(b"\\xff" * size) for size in range(0, 60_000, 20)]
while position.actor is not None:
    position.apply(position.legal()[0])
    position = position.copy()
print(position.scores()[0] == position.decisions >= 20)"""  # no game of it is shorter
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True\n"
