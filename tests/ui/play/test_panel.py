"""The panel, driven as its page drives it."""

import gc
import json
from fractions import Fraction

import pytest
from ipywidgets.widgets.widget import _instances

import explorer
from explorer import REFEREE, SPECTATOR
from explorer.games.pig.rules import Pig

HAND = ["New York 0", "New York 3", "Boston 1", "Detroit 1", "Detroit gun"]
# Solving Pig, and playing Soul Tokens on for its odds, would take most of the time.
SMALLER = {"pig": {"goal": 12}, "soul-tokens": {"in_play": 4, "eliminations": 2}}
LEFT_OUT = {"children", "layout", "style", "_esm", "_css"}  # other widgets, and fixed files


def boss(detroit="Detroit 2", seed=1, **more):
    deal = {
        "hand 0": HAND,
        "Detroit": [detroit],
        "New York": ["New York 1"],
        "Boston": ["Boston 3"],
    }
    return explorer.explore("boss", players=2, seed=seed, deal=deal, **more)


def notice(panel):
    return panel._notices.html


def tick(panel):
    panel._act("tick", panel._page.alarm[0])


def on_the_page(panel):
    """All that a reloaded page would be sent, without the ids that differ between panels."""

    def state(widget):
        own = {key: getattr(widget, key) for key in widget.keys if key not in LEFT_OUT}
        return [own, [state(child) for child in getattr(widget, "children", ())]]

    sources = panel._layout.side.host.canvas.sources
    plot = {name: dict(source.data) for name, source in sources.items()}
    return json.dumps([state(panel), plot], default=str)


def every_screen(panel):
    side = panel._layout.side
    for stage in ("Play", "Debrief", "Set up"):
        panel._act("stage", stage)
        for tab in ("Odds", "Scores", "Tree", "What if", "Rules", "Beliefs"):
            if tab in side.tabs.options:
                side.tabs.value = tab
                for variant in side.variant.options or [None]:
                    side.variant.value = variant
                    assert notice(panel) == ""
                    yield on_the_page(panel)


def test_nothing_hidden_from_a_seat_is_sent_to_the_page():
    panels = [boss("Detroit 2", 1, seen_by=REFEREE), boss("Detroit 4", 2, seen_by=REFEREE)]
    assert on_the_page(panels[0]) != on_the_page(panels[1])
    for panel, card in zip(panels, ("Detroit 4", "Detroit 2"), strict=True):
        t = panel.timeline
        for move in ("skip", "play Boston 1", "skip", f"play {card}"):
            t.play(move)
        t.back()
        t.play("play Detroit 3")  # the abandoned line shows a card that Blue still holds
        t.note(f"I hold {card}", audience=1)
        assert len(list(every_screen(panel))) > 10
        panel._act("look", 0)
    for one, other in zip(*map(every_screen, panels), strict=True):
        assert one == other


@pytest.mark.parametrize("name", explorer.catalogue())
@pytest.mark.parametrize("chance", ["auto", pytest.param("manual", marks=pytest.mark.slow)])
def test_every_screen_draws_for_every_kind_of_viewer(name, chance):
    panel = explorer.explore(name, seed=3, chance=chance, **SMALLER.get(name, {}))
    for viewer in (0, SPECTATOR, REFEREE):
        panel._act("look", viewer)
        assert len(set(every_screen(panel))) > 5
        for _ in range(5):
            if panel.timeline.actor is not None:
                panel._act("bot_move")


def test_the_timeline_is_live():
    panel = boss(seen_by=0)
    panel.timeline.play("place Detroit 2")
    assert "Red places 2 big gangsters in Detroit." in panel._layout.side.events.html
    panel._act("move", "play Boston 1")
    assert panel.timeline.history == ["place Detroit 2", "play Boston 1"]


def test_a_hand_is_covered_until_its_owner_asks():
    panel = boss()
    assert "Detroit gun" not in panel._layout.table.html
    panel._act("move", "skip")
    assert panel.timeline.history == []
    panel._act("uncover")
    panel._act("move", "skip")
    assert "Detroit gun" in panel._layout.table.html
    panel._act("move", "play Boston 1")
    assert "Detroit gun" not in panel._layout.table.html
    assert "I am Blue" in panel._layout.table.html


def test_bots_answer_by_the_clock_and_stop_when_one_steps_back():
    panel = boss(bots="sensible")
    for move in ("skip", "play Boston 1"):
        panel._act("move", move)
    stale = panel._page.alarm[0]
    tick(panel)
    panel._act("tick", stale)  # a second view of the panel rings too
    assert len(panel.timeline.history) == 3
    tick(panel)
    assert (panel.timeline.actor, panel._page.alarm) == (0, [])
    panel._act("step", -1)
    assert (panel.timeline.actor, panel._page.alarm) == (1, [])
    panel._act("undo")
    assert panel.timeline.history == ["skip"]


def test_autoplay_runs_to_the_end():
    panel = explorer.explore("tic-tac-toe", seed=1)
    panel._act("autoplay")
    while panel._page.alarm:
        tick(panel)
    assert panel.timeline.outcome.finished


def test_the_showdown_goes_city_by_city():
    panel = boss(seen_by=0)
    while len(panel.timeline.history) < 19:
        panel.timeline.play(panel.timeline.legal()[-1])
    panel._act("bot_move")
    turned = []
    while panel._layout.screen.behind:
        zones = panel._layout.screen.seen.story().view.zones
        turned.append([c for c in ("New York", "Boston", "Detroit") if zones[c][0].face])
        tick(panel)
    assert turned == [
        [],
        [],
        ["New York"],
        ["New York", "Boston"],
        ["New York", "Boston", "Detroit"],
    ]


def test_show_me_changes_options_that_rule_the_example_out():
    panel = boss()  # with two players, no city has a ban
    panel._act("show_me", "banned")
    assert "which has other options, the rule banned refuses “place Cincinnati" in notice(panel)
    panel._act("home")
    assert panel.timeline.game.players == 2


def test_a_double_click_makes_one_move():
    panel = explorer.explore("pig", seed=1)
    serial = str(panel._layout.screen.serial)
    for _ in range(2):
        panel._act("move", "roll", serial)
    assert panel.timeline.history == ["roll"]


def test_hidden_outcomes_the_seed_and_the_record_are_the_referees():
    panel = boss(seen_by=0, seed=987654)
    for action in ("choose_chance", "download"):
        panel._act(action)
        assert "eferee" in notice(panel)
    panel._act("stage", "Set up")
    assert "987654" not in on_the_page(panel)
    panel._act("look", REFEREE)
    assert "987654" in on_the_page(panel)
    panel._act("choose_chance")
    assert panel.timeline.actor is explorer.CHANCE


def test_changing_an_option_keeps_the_game_in_progress():
    panel = explorer.explore("boss", "published", players=3, prison_term=4)
    first, setup = panel.timeline, panel._layout.setup
    panel._act("stage", "Set up")
    setup.fields["players"].value = 2
    setup.fields["cards"].value += "\nRome: 1, knife"
    panel._act("start")
    assert "line 8" in notice(panel)
    assert panel.timeline is first
    setup.fields["cards"].value = first.game.options.cards
    panel._act("start")
    assert panel.timeline.game.options == explorer.load(first.game, players=2).options
    panel._act("return_to", 0)
    assert panel.timeline is first


def test_saving_asks_before_replacing_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text("precious")
    panel = boss()
    panel._act("save")
    assert (tmp_path / "game.json").read_text() == "precious"
    panel._act("open")
    assert "not valid JSON" in notice(panel)
    panel._act("save", "game.json")
    assert "does not read as a game record" in notice(panel)
    (tmp_path / "game.json").unlink()
    explorer.load("kuhn").start(5).save("game.json")
    panel._act("save")
    assert explorer.read("game.json").seed == 5
    panel._act("save", "game.json")
    assert explorer.read("game.json").seed == 1


def test_a_bug_shows_in_the_panel_and_is_raised():
    class Broken(Pig):
        def roll(self, s, seat):
            raise KeyError("<oops>")

    panel = explorer.explore(Broken)
    with pytest.raises(KeyError):
        panel._act("move", "roll")
    assert "KeyError: &#39;&lt;oops&gt;&#39;" in notice(panel)


def test_play_adds_no_widgets_and_closing_leaves_none():
    gc.collect()
    before = set(_instances)
    panel = boss(bots="random")
    made = set(_instances)
    for _ in range(30):
        panel._act("bot_move")
    panel._act("go", 3)
    assert set(_instances) == made
    panel._act("stage", "Set up")
    panel.close()
    assert (set(_instances) - before, panel.timeline.watchers) == (set(), [])


@pytest.mark.parametrize(
    ("game", "tab"),
    [("kuhn", "Odds"), ("mill-town", "Odds"), ("pig", "Scores"), ("tic-tac-toe", "Tree")],
)
def test_a_panel_opens_on_a_tab_that_has_something_to_show(game, tab):
    panel = explorer.explore(game, seed=1)
    tabs = panel._layout.side.tabs
    assert tabs.value == tab
    tabs.value = "Rules"
    panel._act("move", panel.timeline.legal()[0])
    assert tabs.value == "Rules"


def test_two_bots_of_one_name_keep_their_seats_in_a_new_game():
    bots = [lambda view, rng: view.legal()[0], lambda view, rng: view.legal()[-1]]
    panel = explorer.explore("pig", seed=1, bots=bots)
    panel._act("stage", "Many games")
    assert sum("yours" in name for name in panel._layout.many.stage.form.bots.options) == 2
    panel._act("stage", "Set up")
    panel._act("start")
    assert panel._layout.earlier and panel._layout.screen.match.bots == bots


def test_a_default_that_is_the_only_move_has_one_button():
    panel = explorer.explore("battle-chase", players=2)
    for name in ("Tuna", "Marlin", "Salmon", "Carp") * 2:
        panel.timeline.play(f"pick {name}")
    assert panel._layout.table.html.count('data-value="roll"') == 1
    assert "Default" not in panel._layout.table.html


def test_scores_may_be_fractions(tmp_path):
    class Thirds(Pig):
        def scores(self, s):
            return [Fraction(points, 3) for points in super().scores(s)]

    game = Thirds(goal=10)
    panel = explorer.explore(game, seed=1)
    t = panel.timeline
    while t.actor is not None:
        t.play(explorer.bot_move(t))
    assert list(every_screen(panel))
    explorer.export(t, tmp_path / "game.html")
    assert "/3" not in str(explorer.another_rule(t, goal=5))
    assert "/3" not in str(explorer.compare(game, Thirds(goal=12), 20, jobs=1))
    assert "raised" not in str(explorer.report(game, games=20, jobs=1, bots="random"))
