"""Games, seats, timelines, views and bots are given in the same ways to every public function."""

import json
from importlib import import_module
from inspect import isfunction, signature
from pathlib import Path
from tempfile import mkdtemp

import pytest

import explorer
from explorer import REFEREE, SPECTATOR, plots
from explorer.games import boss, intro_quiz, sail_boat, soul_tokens, unit_duel
from explorer.games.kuhn import Kuhn

PACKAGES = [import_module(f"explorer.games.{n.replace('-', '_')}") for n in explorer.catalogue()]
PUBLIC = [
    each
    for module in (explorer, plots, *PACKAGES)
    for name in module.__all__
    if isfunction(each := getattr(module, name))
]
FEW = {"games": 4, "jobs": 1}


def taking(*names):
    return {function for function in PUBLIC if {*names} & {*signature(function).parameters}}


def named(function):
    return f"{function.__module__.split('.')[1]}.{function.__name__}"


def kuhn():
    return explorer.load("kuhn").start(1, deal={"hand 0": ["J"], "hand 1": ["K"]})


def drawn(figure):
    sources = (getattr(renderer, "data_source", None) for renderer in figure.renderers)
    return figure.title.text, [repr(dict(source.data)) for source in sources if source]


# Games


def saved():
    kuhn().save("game.json")
    return "game.json"


def saved_bot(game):
    explorer.learn(game, **FEW).save("bot.json")
    return "bot.json"


def saved_as_json(made):
    made.save("made.json")
    return "made.json"


def with_a_mistake():
    (t := kuhn()).play("bet")
    t.play("fold")  # with the king
    return t


def with_a_question():
    (t := kuhn()).note("Predict: What should Red do? Choices: check | bet Answer: check")
    t.save("questions.json")
    return "questions.json"


def folder_of_games():
    Path("games").mkdir(exist_ok=True)
    with_a_mistake().save("games/one.json")
    return "games"


ON_A_GAME = {
    explorer.tour: lambda f, game: f(game),
    explorer.read_tour: lambda f, game: f(saved_as_json(explorer.tour("kuhn")), game),
    explorer.kept_puzzles: lambda f, game: f(game),
    explorer.read_puzzles: lambda f, game: f(
        saved_as_json(explorer.review(with_a_mistake(), 1).puzzles), game
    ),
    explorer.homework: lambda f, game: f(with_a_question(), game=game),
    explorer.read_games: lambda f, game: f(folder_of_games(), game),
    explorer.class_room: lambda f, game: f(game, mkdtemp(dir=".")).close(),
    explorer.print_and_play: lambda f, game: f(game),
    explorer.balance: lambda f, game: f(game, games=20, bots="random", jobs=1, only="4 archers"),
    explorer.load: lambda f, game: f(game),
    explorer.explore: lambda f, game: f(game).close(),
    explorer.read: lambda f, game: f(saved(), game),
    explorer.replay: lambda f, game: f(kuhn(), game),
    explorer.check: lambda f, game: f(game, 1),
    explorer.simulate: lambda f, game: f(game, **FEW),
    explorer.compare: lambda f, game: f(game, game, **FEW),
    explorer.sweep: lambda f, game: f(game, {"turn_limit": [50]}, **FEW),
    explorer.report: lambda f, game: f(game, parts="branching", **FEW),
    explorer.learn: lambda f, game: f(game, **FEW),
    explorer.read_bot: lambda f, game: f(saved_bot(game), game),
    explorer.best_play: lambda f, game: f(game),
    explorer.rulebook_parts: lambda f, game: f(game),
    explorer.to_gambit: lambda f, game: f(game),
    explorer.to_pettingzoo: lambda f, game: f(game),
    plots.tree: lambda f, game: f(game),
    sail_boat.trial: lambda f, game: f(game, games=1),
    intro_quiz.break_even: lambda f, game: f(game, 0, 1),
}
OWN = {
    explorer.balance: unit_duel.UnitDuel,
    sail_boat.trial: sail_boat.SailBoat,
    intro_quiz.break_even: intro_quiz.IntroQuiz,
}


def test_no_function_that_takes_a_game_is_left_out():
    assert taking("game", "game_a", "of") - {plots.intervals} == set(ON_A_GAME)


@pytest.mark.parametrize("function", ON_A_GAME, ids=named)
def test_a_game_is_an_id_a_class_a_loaded_game_or_a_file(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kind, path = OWN.get(function, Kuhn), tmp_path / "mine.py"
    path.write_text(
        f"import {kind.__module__} as rules\n"
        f"class Mine(rules.{kind.__name__}):\n    id = {kind.id!r}\n"
    )
    for game in (kind.id, kind, kind(), "mine.py", path):
        ON_A_GAME[function](function, game)
    with pytest.raises(ValueError, match="Unknown game 'kun'"):
        ON_A_GAME[function](function, "kun")


def test_best_play_by_id_gives_kuhns_value():
    assert explorer.best_play("kuhn").values[0] == pytest.approx(-1 / 18)


@pytest.mark.parametrize(
    "call",
    [
        lambda **more: explorer.simulate("pig", **more),
        lambda **more: explorer.compare("pig", "pig", **more),
        lambda **more: explorer.sweep("pig", {"turn_limit": [50]}, **more),
        lambda **more: explorer.report("pig", **more),
        lambda **more: explorer.best_play("pig", **more),
        lambda **more: explorer.to_gambit("pig", **more),
    ],
)
def test_an_option_in_the_wrong_place_points_to_load(call):
    with pytest.raises(TypeError, match=r"explorer\.load\(game, goal=20\)"):
        call(goal=20)
    with pytest.raises(TypeError, match=r"explorer\.load\(game, preset='tiny'\)"):
        call(preset="tiny")


# Seats


def redealt(seat):
    explorer.redeal(t := kuhn(), seat)
    return t.view(REFEREE)


def noted(**how):
    (t := kuhn()).note("Why?", **how)
    return t.notes[0]


def run():
    return explorer.simulate("kuhn", 30, jobs=1)


def pair():
    return explorer.compare("kuhn", "kuhn", 30, jobs=1, bots_b="equilibrium")


def start(name):
    return explorer.load(name).start(1)


BY_VIEWER = {
    "view": lambda v: kuhn().view(v),
    "belief": lambda v: kuhn().belief(v).odds("hand 0"),
    "audience": lambda v: noted(audience=v),
    "audiences": lambda v: noted(audience=[0, v]),
    "explore": lambda v: explorer.explore(kuhn(), seen_by=v),
    "win_chances": lambda v: explorer.win_chances(kuhn(), v, 3),
    "plots.odds": lambda v: drawn(plots.odds(kuhn(), v)),
    "plots.tree": lambda v: drawn(plots.tree(kuhn(), v)),
    "seat_name": explorer.seat_name,
}
BY_SEAT = {
    "voice": lambda s: noted(voice=s),
    "redeal": redealt,
    "chance": lambda s: explorer.win_chances(kuhn(), games=9).chance(0, s),
    "win_rate": lambda s: (run().win_rate(s), pair().win_rate(s)),
    "score": lambda s: (run().score(s), pair().score(s)),
    "verdict": lambda s: (pair().verdict(s), run().verdict(s)),
    "edge": lambda s: run().edge(s),
    "plots.fan": lambda s: drawn(plots.fan(run(), s)),
    "plots.distribution": lambda s: drawn(plots.distribution(run(), s)),
    "tells": lambda s: boss.tells(start("boss").view(REFEREE), s),
    "dilemma": lambda s: sail_boat.dilemma(start("sail-boat").view(0), s, "red"),
    "secret_odds": lambda s: soul_tokens.secret_odds(soul_tokens.example("end").view(0), s),
    "trial": lambda s: sail_boat.trial("sail-boat", games=1).edges(s),
}


@pytest.mark.parametrize("name", BY_VIEWER | BY_SEAT)
def test_a_seat_may_be_a_colour(name):
    call = (BY_VIEWER | BY_SEAT)[name]
    assert repr(call("bLUE")) == repr(call(1))
    with pytest.raises(ValueError, match=r"no seat 'mauve'.*0 \(Red\), 1 \(Blue\)"):
        call("mauve")


@pytest.mark.parametrize("name", BY_VIEWER)
def test_an_onlooker_may_be_named(name):
    for text, viewer in (("Spectator", SPECTATOR), ("referee", REFEREE)):
        assert repr(BY_VIEWER[name](text)) == repr(BY_VIEWER[name](viewer))


@pytest.mark.parametrize("name", ["voice", "redeal", "chance", "win_rate", "plots.fan"])
def test_the_referee_is_no_seat(name):
    with pytest.raises(ValueError, match="referee"):
        BY_SEAT[name]("referee")


@pytest.mark.parametrize("seat", ["yellow", 2, -1, -3, True, 1.0, None, "", explorer.CHANCE])
def test_only_those_at_the_table_have_a_view(seat):
    with pytest.raises(ValueError, match="no seat"):
        kuhn().view(seat)


def test_notes_and_records_hold_seats_as_numbers(tmp_path):
    t, path = kuhn(), tmp_path / "game.json"
    t.note("Psst", voice="Blue", audience="red")
    t.note("Hello", audience="everyone")
    t.save(path)
    record = json.loads(path.read_text())
    assert [(n["voice"], n["audience"]) for n in record["notes"]] == [(1, [0]), (None, None)]
    record["notes"][0]["voice"] = "blue"
    path.write_text(json.dumps(record))
    with pytest.raises(ValueError, match="damaged"):
        explorer.read(path)


# Timelines and views

ON_A_TIMELINE = {
    explorer.bot_move: (),
    explorer.rolls: (),
    explorer.another_roll: (),
    explorer.redeal: (0,),
    explorer.another_rule: (),
    explorer.win_chances: (),
    explorer.replay: (),
    explorer.review: (0,),
    explorer.export: ("never.html",),
    plots.odds: (0,),
    plots.scores: (),
    plots.win_chances: (None,),
}
FOR_THE_MOVER = [explorer.move_values, explorer.play_on, explorer.hint, boss.tells]
ON_A_VIEW = {
    boss.game_length: (),
    sail_boat.dilemma: (0, 1),
    soul_tokens.secret_odds: (0,),
    soul_tokens.survival: (),
}


def test_no_function_that_takes_a_timeline_or_a_view_is_left_out():
    assert taking("timeline") == set(ON_A_TIMELINE)
    assert taking("view") == {*FOR_THE_MOVER, *ON_A_VIEW}


@pytest.mark.parametrize("function", [*ON_A_TIMELINE, plots.tree, explorer.explore], ids=named)
def test_a_view_is_refused_where_a_timeline_is_wanted(function):
    with pytest.raises(ValueError, match=r"timeline, not a view\. Pass the timeline"):
        function(kuhn().view(0), *ON_A_TIMELINE.get(function, ()))


@pytest.mark.parametrize("function", ON_A_VIEW, ids=named)
def test_a_timeline_is_refused_where_it_matters_who_asks(function):
    with pytest.raises(ValueError, match=r"a view, not a timeline.*t\.view"):
        function(kuhn(), *ON_A_VIEW[function])


@pytest.mark.parametrize("function", [*FOR_THE_MOVER, explorer.best_play], ids=named)
def test_a_timeline_stands_for_the_movers_view(function):
    t = start("boss") if function is boss.tells else kuhn()
    t.play(t.legal()[0])
    assert repr(function(t)) == repr(function(t.view(t.actor)))
    with pytest.raises(ValueError, match="No seat is to move"):
        function(t.game.start(chance="manual"))


def test_a_timeline_does_not_lend_the_true_cards():
    # Red's jack loses to the king that Blue holds, but Red can't rule out the queen.
    assert {end.zones["hand 1"][0].face for end in explorer.play_on(kuhn(), 40)} == {"Q", "K"}


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda t: boss.expected_money(t, "Detroit"), r"t\.belief"),
        (lambda t: boss.penalty_chance(t.view(0), "Detroit"), r"view\.belief"),
        (plots.move_values, r"explorer\.move_values"),
        (lambda t: plots.win_chances(t, t), r"explorer\.win_chances"),
        (explorer.simulate, r"its \.game"),
    ],
)
def test_a_timeline_in_another_place_is_answered_with_what_to_pass(call, advice):
    with pytest.raises(ValueError, match=advice):
        call(kuhn())


# Bots and counts


def test_quick_random_is_a_bot_wherever_one_is_asked_for():
    # Red bets or checks alike, and Blue then has two moves alike: 1/4 of games go on to a third.
    games = explorer.simulate("kuhn", 2000, "quick random", jobs=1)
    assert games.length().value == pytest.approx(2.25, abs=0.04)
    t = kuhn()
    t.play(explorer.bot_move(t, "quick random"))
    assert t.belief(1, "quick random").odds("hand 0")["J"] == pytest.approx(0.5, abs=0.1)
    text = str(explorer.report("kuhn", bots="quick random", parts="branching", **FEW))
    assert "quick random, which has no plan" in " ".join(text.split())


@pytest.mark.parametrize("bots", ["random,hold-at-20", ["random", "hold-at-20"]])
def test_a_report_has_one_bot(bots):
    with pytest.raises(ValueError, match="same bot in every seat"):
        explorer.report("pig", bots=bots)


def test_the_number_of_games_has_one_name():
    assert not taking("worlds", "playouts")
    values = explorer.move_values(kuhn(), games=7)
    assert values.games == values["bet"].win.games == 7
