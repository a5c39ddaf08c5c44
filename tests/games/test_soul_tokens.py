"""Soul Tokens: a test for each rule and each ability, and the source's worked example."""

import pytest

import explorer
from explorer.games.soul_tokens.pieces import CHARACTERS, SECOND_SET
from explorer.games.soul_tokens.walkthrough import example

RED, BLUE, YELLOW = range(3)


def start(red="", blue="", deck="", *, first="", **options):
    """A game with some cards stacked. `first` brings characters to the left of the table."""
    if first:
        options["characters"] = list(dict.fromkeys([*first.split(", "), *CHARACTERS]))[:8]
    stacks = {"hand 0": red, "hand 1": blue, "deck": deck}
    deal = {zone: cards.split(", ") for zone, cards in stacks.items() if cards}
    return explorer.load("soul-tokens", **options).start(seed=5, deal=deal)


def play(t, *turns):
    for move in ", ".join(turns).split(", "):
        t.play(move)
    return t


def second_round(name, red, blue="Kars 1", **options):
    """Red is to start round 2 of a game of `name`, Kars and the eliminated DIO.

    In the first row Kars has a 6, and `name` has his 7 over his 2. Red has bet on `name` and DIO.
    """
    options |= {"first": f"{name}, Kars, DIO", "in_play": 3, "eliminations": 2}
    t = start(f"{name} 2, Kars 6, {red}", f"{name} 7, DIO 0, {blue}", **options)
    play(t, f"bet DIO, play {name} 2, done", f"play {name} 7, done")
    return play(t, f"bet {name}, play Kars 6, done", "play DIO 0, done")


def refused(t, move):
    return [refusal.rule for refusal in t.why_not(move)]


def faces(t, zone, viewer=explorer.REFEREE):
    return [card.face for card in t.view(viewer).zones[zone]]


def state(t):
    return t.view(explorer.SPECTATOR).state


def said(t, rule, viewer=explorer.SPECTATOR):
    return [str(event) for event in t.view(viewer).log if event.rule == rule]


def controller(t, name):
    return t.game.controller(state(t), name)


# Turns and bets


@pytest.mark.parametrize("players", [2, 5])
def test_turn(players):
    t = start("Kars 3, Kars 4", deck="Relic 0", players=players)
    assert (t.actor, len(faces(t, "deck"))) == (RED, 99 - 8 * players)
    assert refused(t, "done") == ["turn"]
    t.play("bet Wamuu")
    assert (t.actor, refused(t, "bet Kars")) == (RED, ["turn"])
    t.play("play Kars 3")
    assert t.legal() == ["done"]
    assert refused(t, "play Kars 4") == refused(t, "bet Kars") == ["discard"]
    t.play("done")
    assert (t.actor, len(faces(t, "hand 0"))) == (BLUE, 8)
    assert "Relic 0" in faces(t, "hand 0")


@pytest.mark.parametrize("moves", ["reveal, bet Kars", "bet Kars, reveal"])
def test_turn_reveals_and_bets_in_either_order(moves):
    t = play(example("reveal"), moves)
    assert (t.actor, t.scores[BLUE]) == (BLUE, 5 + 3)


def test_bet():
    t = play(start("Kars 3", "Kars 4", tokens=1), "bet Wamuu, play Kars 3, done")
    assert refused(t, "bet Wamuu") == ["bet"]
    play(t, "play Kars 4, done")
    assert "0 tokens" in str(t.why_not("bet Kars")[0])
    later = example("reveal")
    assert refused(later, "bet DIO") == ["bet"]
    assert refused(later, "bet Wamuu") == []  # Red's token is in the row above


def test_bet_value():
    t, gains = example("end"), {}
    for node in t.line():
        t.jump(node)
        if bets := [move for move in t.legal() if move.kind == "bet"]:
            seat, before = t.actor, t.scores
            t.play(bets[0])
            gains[state(t).round] = t.scores[seat] - before[seat]
    assert gains == {1: 4, 2: 3, 3: 2, 4: 1, 5: 0}
    assert play(start(bet_values="9, 1, 1, 1, 1"), "bet Kars").scores == [9, 0]


def test_secret_bet():
    t = play(start("Kars 3, Kars 4", "Wamuu 1"), "secret Kars 3")
    assert (t.actor, len(faces(t, "hand 0")), state(t).spare) == (BLUE, 8, [4, 5])
    assert (faces(t, "secret 0", RED), faces(t, "secret 0", BLUE)) == (["Kars 3"], [None])
    assert "Kars" not in str(t.view(BLUE).history) + str(said(t, "secret-bet", BLUE))
    assert t.scores == [0, 0]
    assert refused(play(t, "play Wamuu 1, done"), "secret Kars 4") == ["secret-bet"]
    assert refused(second_round("Wamuu", "Kars 3"), "secret Kars 3") == ["secret-bet"]


def test_secret_limits():
    t = start("Kars 3, Kars 4, Relic 2", "Kars 5", tokens=1)
    assert refused(t, "secret Relic 2") == ["secret-limits"]
    assert "bet openly" in str(play(t, "bet Wamuu").why_not("secret Kars 3")[0])
    play(t, "play Kars 3, done", "play Kars 5, done")
    assert refused(t, "secret Kars 4") == ["secret-limits"]
    both = play(start("Kars 3", "Kars 5"), "secret Kars 3", "secret Kars 5")
    assert state(both).spare == [4, 4]


def test_reveal():
    assert refused(start(), "reveal") == ["reveal"]
    t = example("reveal")
    assert controller(t, "Polnareff") == RED
    t.play("reveal")
    assert (controller(t, "Polnareff"), faces(t, "secret 1", RED)) == (BLUE, ["Polnareff 10"])
    assert refused(t, "reveal") == ["reveal"]


def test_reveal_triggers_no_ability():
    t = start("DIO 9, Kars 5", "Kars 4, DIO 0", first="DIO, Kars, Wamuu", in_play=3, eliminations=2)
    play(t, "secret DIO 9", "play Kars 4, done", "reveal")
    assert controller(t, "DIO") == RED
    assert "use" not in t.legal()


def test_reveal_of_a_dead_character():
    t = start(
        "DIO 9, Wamuu 5", "Kars 4, DIO 0", first="DIO, Kars, Wamuu", in_play=3, eliminations=2
    )
    play(t, "secret DIO 9", "play Kars 4, done", "play Wamuu 5, done", "play DIO 0, done", "reveal")
    assert (state(t).secret_bets, t.scores) == ({RED: "DIO"}, [0, 0])


# Cards and control


def test_play():
    t = start("Kars 9", "Kars 2")
    assert refused(t, "play Kars 9 on Wamuu") == ["play"]
    assert refused(t, "play Kars 2") == ["turn"]
    assert state(play(t, "play Kars 9, done", "play Kars 2")).row() == {"Kars": 2}
    assert refused(example("reveal"), "play DIO 8") == ["play"]


def test_relic():
    t = start("Relic 3, Kars 5, Kars 6", "Wamuu 1, Wamuu 2")
    play(t, "bet Kars, play Relic 3 on Kars")
    assert (state(t).row(), t.legal()) == ({"Kars": 3}, ["done"])
    assert play(t, "done", "play Wamuu 1, done", "play Kars 5").legal() == ["done"]
    assert said(t, "relic")[-1] == "Relic 3 blocks Kars's ability."
    assert "use" in play(t, "done", "play Wamuu 2, done", "play Kars 6").legal()
    assert refused(example("reveal"), "play Relic 1 on DIO") == ["relic"]


def test_control():
    t = example("control")
    assert controller(t, "Wamuu") == RED  # 4 against 3
    assert controller(play(t, "bet Wamuu"), "Wamuu") == BLUE  # 4 against 3 + 2
    assert controller(t, "Kars") is None


def test_control_by_a_lone_zero_and_by_nobody_in_a_tie():
    assert controller(play(example("last card"), "bet Kars"), "Kars") == BLUE
    t = play(start("Kars 3", "Kars 5, Kars 6", secret_value=4), "secret Kars 3")
    play(t, "bet Kars, play Kars 5, decline, done", "reveal")
    assert controller(t, "Kars") is None


def test_ability():
    t = play(start("Kars 3, Wamuu 3", "Kars 5"), "bet Kars, play Kars 3")
    assert t.legal() == ["use", "decline"]
    assert refused(play(t, "decline"), "discard Wamuu 3") == ["discard"]
    assert play(t, "done", "play Kars 5").legal() == ["done"]


@pytest.mark.parametrize(
    ("abilities", "working"), [("all", ["Kars", "Joseph"]), ("sourced", ["Kars"]), ("off", [])]
)
def test_ability_option(abilities, working):
    for name in ("Kars", "Joseph"):
        t = play(start(f"{name} 3", abilities=abilities), f"bet {name}, play {name} 3")
        assert ("use" in t.legal()) == (name in working)


# The row and the end


def test_eliminate():
    t = example("lost bets")
    assert t.scores == [4 + 4 + 3, 5 + 3]
    t.play("play Polnareff 0")
    assert (state(t).out, t.scores) == (["DIO", "Polnareff"], [4 + 3, 3])
    t.play("done")
    assert (t.actor, state(t).round, state(t).row()) == (BLUE, 3, {})


def test_tie():
    t = play(example("tie"), "play DIO 2, done")
    assert (len(state(t).row()), state(t).out, len(said(t, "tie"))) == (8, [], 1)
    assert state(play(t, "play Relic 3 on DIO")).out == ["Joseph"]


def test_no_card():
    small = {"first": "DIO, Kars, Wamuu", "in_play": 3, "eliminations": 2, "hand_size": 2}
    t = start("Kars 5, DIO 0", "Wamuu 5, DIO 7", "Kars 1, DIO 8, Kars 2, Wamuu 1, Wamuu 2", **small)
    assert refused(t, "pass") == ["no-card"]
    play(t, "play Kars 5, done", "play Wamuu 5, done", "play DIO 0, done", "bet Kars")
    assert t.legal() == ["pass"]
    t.play("pass")
    assert faces(t, "hand 1", RED) == ["DIO 7", "DIO 8"]
    assert refused(play(t, "discard DIO 7"), "done") == ["no-card"]
    play(t, "discard DIO 8, done")
    assert (faces(t, "hand 1"), faces(t, "hand 1", RED)) == (["Wamuu 1", "Wamuu 2"], [None, None])


def test_discard():
    t = play(example("reveal"), "play Kars 10")
    assert t.legal() == ["done", "discard DIO 8"]
    assert refused(t, "discard Kars 3") == refused(t, "discard Relic 1") == ["discard"]
    play(t, "discard DIO 8, done")
    assert (faces(t, "discards", RED), len(faces(t, "hand 1"))) == (["DIO 8"], 8)


def test_end_at_the_fifth_elimination():
    t = play(example("last card"), "play Kars 3")
    assert (t.actor, len(state(t).out), len(faces(t, "hand 1"))) == (None, 5, 7)


@pytest.mark.parametrize("last", ["play Joseph 0, done", "secret Joseph 0"])
def test_end_with_the_deck(last):
    t = play(start("Joseph 1", "Joseph 0", preset="tiny"), "play Joseph 1, done")
    assert (t.outcome, len(faces(t, "deck"))) == (None, 1)
    play(t, last)
    assert (t.outcome.finished, state(t).out) == (True, [])


def test_winner():
    t = example("last card")
    assert t.scores == [1 + 4 + 3, 3 + 2]
    t.play("play Kars 3")
    assert state(t).alive == ["Jonathan", "Wamuu", "Jotaro"]
    assert (t.scores, t.outcome.winners) == ([8 + 5, 5], {RED})  # only Red's secret bet lives


def test_winner_is_shared():
    t = play(start("Joseph 1", "Joseph 0", preset="tiny"), "secret Joseph 1", "secret Joseph 0")
    assert (t.scores, t.outcome.winners) == ([5, 5], {RED, BLUE})


# The source's abilities


def test_ability_redraw():
    t = play(start("Kars 3, Wamuu 3, Relic 1"), "bet Kars, play Kars 3, use")
    play(t, "discard Wamuu 3, discard Relic 1, done")
    assert (len(faces(t, "hand 0")), len(faces(t, "deck"))) == (8, 83 - 3)


def test_ability_redraw_outlives_kars():
    small = {"first": "DIO, Kars, Wamuu", "in_play": 3, "eliminations": 2}
    t = play(start("DIO 5, Kars 0, Wamuu 1", "Wamuu 5", **small), "play DIO 5, done")
    play(t, "play Wamuu 5, done", "bet Kars, play Kars 0, use")
    assert (state(t).out, refused(t, "discard Wamuu 1")) == (["Kars"], [])


@pytest.mark.parametrize(("name", "extras"), [("DIO", 1), ("Jotaro", 2)])
def test_ability_extra_cards(name, extras):
    t = play(start(f"{name} 3, {name} 4, Relic 1"), f"bet {name}, play {name} 3, use")
    play(t, *[f"play {name} 4", "play Relic 1 on Kars"][:extras])
    assert t.legal() == ["done"]
    assert len(faces(play(t, "done"), "deck")) == 83 - 1 - extras


@pytest.mark.parametrize(("last", "out"), [("stop", "Kars"), ("play Kars 9", "Jotaro")])
def test_ability_extra_cards_delay_the_check(last, out):
    t = start("Jotaro 3, Kars 0, Kars 9", first="Jotaro, Kars", in_play=2, eliminations=1)
    play(t, "bet Jotaro, play Jotaro 3, use, play Kars 0")
    assert state(t).out == []
    assert state(play(t, last)).out == [out]


# Our abilities


@pytest.mark.parametrize(("name", "count"), [("Joseph", 4), ("Rohan", 8)])
def test_ability_look(name, count):
    t = play(start(f"{name} 3", first=name, players=3), f"bet {name}, play {name} 3, use")
    hand = faces(t, "hand 1")
    assert t.legal() == ["look Blue", "look Yellow"]
    play(t, "look Blue, done")
    assert faces(t, "hand 1") == hand
    assert faces(t, "hand 1", RED) == [None] * 8
    for seat, known in ((RED, count), (YELLOW, 0)):
        assert sum(p == 1 for p in t.belief(seat).odds("hand 1").values()) == known
    assert f"{count} face-down cards" in said(t, "ability-look", YELLOW)[-1]


@pytest.mark.parametrize(
    ("name", "wanted", "given", "ruled_out", "possible"),
    [
        ("Dio Brando", "Kars", "Kars 8", "Kars 9", "Kars 7"),
        ("Keicho", "Kars", "Kars 2", "Kars 1", "Kars 3"),
        ("Akira", "Relic", "Relic 6", "Relic 7", "Relic 5"),
    ],
)
def test_ability_demand(name, wanted, given, ruled_out, possible):
    blue = "Kars 2, Kars 8, Relic 1, Relic 6, Wamuu 0, Wamuu 1, Wamuu 2, Wamuu 3"
    t = play(start(f"{name} 3", blue, first=name), f"bet {name}, play {name} 3, use")
    t.play(f"demand {wanted} from Blue")
    assert given in faces(t, "hand 0")
    odds = t.belief(explorer.SPECTATOR).odds("hand 1")
    assert odds[given] == odds[ruled_out] == 0 < odds[possible]


def test_ability_demand_in_vain_shows_a_void():
    t = start("Dio Brando 3", ", ".join(f"Wamuu {n}" for n in range(8)))
    play(t, "bet Dio Brando, play Dio Brando 3, use, demand Kars from Blue")
    assert len(faces(t, "hand 1")) == 8
    assert not any(face.startswith("Kars") for face in t.belief(RED).odds("hand 1"))


@pytest.mark.parametrize(("name", "left"), [("Wamuu", {"Kars": 1}), ("Okuyasu", {})])
def test_ability_row(name, left):
    t = start(f"Kars 1, {name} 3", "Kars 9", first=name)
    play(t, "play Kars 1, done", "play Kars 9, done", f"bet {name}, play {name} 3, use")
    assert t.legal() == ["strike Kars"]
    assert state(play(t, "strike Kars")).row() == {name: 3, **left}
    assert "Kars 9" in faces(t, "discards")


def test_ability_row_swap():
    t = play(second_round("Kira", "Kira 0"), "play Kira 0, use, swap Kira")
    assert state(t).row() == {"Kira": 7}
    assert [card.face for card in state(t).pile("Kira", 1)] == ["Kira 2", "Kira 0"]


@pytest.mark.parametrize(
    ("name", "cards"), [("Jonathan", ["Jonathan 7", "Kars 6"]), ("Shigekiyo", ["Shigekiyo 2"])]
)
def test_ability_salvage(name, cards):
    t = play(second_round(name, f"{name} 5"), f"play {name} 5, use")
    assert t.legal() == [f"take {card}" for card in cards]
    t.play(f"take {cards[0]}")
    assert cards[0] in faces(t, "hand 0")
    assert len(state(t).pile(name, 1)) == 1


def test_ability_tokens_in_the_last_row():
    t = play(second_round("Polnareff", "Polnareff 5"), "bet Kars, play Polnareff 5, use")
    assert t.legal() == ["backdate Kars to round 1"]
    t.play("backdate Kars to round 1")
    assert (t.scores, state(t).spare) == ([4 + 3 + 4, 0], [1, 5])


def test_ability_tokens_on_koichi():
    small = {"first": "Koichi, Kars, DIO", "in_play": 3, "eliminations": 2}
    t = play(start("Koichi 5, DIO 0", "Kars 6, Koichi 6", **small), "play Koichi 5, done")
    play(t, "play Kars 6, done", "play DIO 0, done", "bet Koichi, play Koichi 6, use")
    assert t.legal() == ["backdate Koichi to round 1"]
    assert play(t, "backdate Koichi to round 1").scores == [0, 3 + 4]


def test_ability_tokens_recalled():
    t = play(second_round("Josuke", "Josuke 5"), "play Josuke 5, use, recall DIO from round 1")
    assert (state(t).spare, t.scores) == ([4, 5], [4, 0])


def test_an_ability_with_no_target_is_not_offered():
    t = play(second_round("Polnareff", "Polnareff 5", tokens=2), "play Polnareff 5")
    assert "use" not in t.legal()
    assert "nothing to act on" in said(t, "ability-tokens")[0]


@pytest.mark.parametrize("name", CHARACTERS)
def test_our_abilities_are_marked_wherever_they_show(name):
    ours = name not in ("Kars", "DIO", "Jotaro")
    t = play(start(f"{name} 3", first=name), f"bet {name}, play {name} 3")
    if "use" in t.legal():
        assert ("house rule" in t.view(RED).prompt) == ours
        t.play("use")
    (entry,) = [rule for rule in t.game.rules if f"{name}: " in rule.text]
    tip = t.game.board(t.view(RED)).svg().split(f"<title>{name}. Ability: ")[1].split("<")[0]
    assert (entry.origin == "house") == ours
    assert ("house rule" in tip) == ("house rule" in said(t, entry.id)[0]) == ours


# Typing and options


@pytest.mark.parametrize("typed", ["bet Dio", "bet dio", "play dio 4", "play Relic 3 on Dio"])
def test_dio_alone_is_ambiguous(typed):
    t = start("DIO 4, Dio Brando 4, Relic 3")
    with pytest.raises(explorer.IllegalMove, match=r"ambiguous.*Dio Brando.*DIO"):
        t.play(typed)
    assert t.history == []


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("play DIO 4", "play DIO 4"),
        (" PLAY  ＤＩＯ ４", "play DIO 4"),
        ("play dio  brando 4", "play Dio Brando 4"),
        ("BET DIO BRANDO", "bet Dio Brando"),
        ("play relic 3 on DIO", "play Relic 3 on DIO"),
        ("play DIO 4 on DIO", "play DIO 4"),
    ],
)
def test_typed_moves_are_forgiven(typed, move):
    t = start("DIO 4, Dio Brando 4, Relic 3")
    t.play(typed)
    assert t.history == [move]


def test_second_set():
    game = explorer.load("soul-tokens", preset="second-set")
    assert game.start(1).view(RED).faces[::11] == [f"{name} 0" for name in (*SECOND_SET, "Relic")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"characters": "Kars, Wamuu"}, "name 8, not 2"),
        ({"characters": ["Kars"] * 8}, "Kars is named twice"),
        ({"characters": "Speedwagon"}, "Choose from: Jonathan"),
        ({"characters": "dio"}, "ambiguous"),
        ({"bet_values": "4, 3"}, "give 5 numbers"),
        ({"in_play": 5}, "at most 4"),
        ({"players": 5, "top_card": 2}, "35 cards leave no deck"),
        ({"players": 6}, "2, 3, 4, 5"),
        ({"abilities": "some"}, "all, sourced, off"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(ValueError, match=words):
        explorer.load("soul-tokens", **options)


def test_the_second_set_passes_the_checks_at_five_players():
    report = explorer.check(explorer.load("soul-tokens", preset="second-set", players=5), games=1)
    assert report.ok, report


def test_the_sourced_abilities_include_none_of_ours():
    def used(which):
        run = explorer.simulate(explorer.load("soul-tokens", abilities=which), 6, jobs=1)
        cited = {e.rule for n in run.numbers for e in run.timeline(n).view(explorer.REFEREE).log}
        abilities = (rule for rule in run.game.rules if rule.id.startswith("ability-"))
        return {rule.origin for rule in abilities if rule.id in cited}

    assert used("sourced") == {"source"} and used("all") == {"source", "house"}
