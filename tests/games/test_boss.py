"""The Boss: a test named for each rule, from prepared positions."""

from collections import Counter

import pytest

import explorer
from explorer import REFEREE
from explorer.games.boss.pieces import Squad


def start(deal=None, seed=1, players=2, **options):
    return explorer.load("boss", players=players, **options).start(seed, deal=deal)


def state(t):
    return t.view(REFEREE).state


def faces(t, zone):
    return [card.face for card in t.view(REFEREE).zones[zone]]


def refusing(t, move):
    return [refusal.rule for refusal in t.why_not(move)]


def turn(t, placement="skip", card=None):
    t.play(placement)
    t.play(f"play {card}" if card else t.legal()[0])


def finish_round(t):
    number = state(t).round
    while t.outcome is None and state(t).round == number:
        turn(t)


def finish(t):
    while t.outcome is None:
        turn(t)


def taking(card, police=("gold", "silver", "gold", "silver", "gold"), **options):
    """A game in which Red has taken this reward in round 1, with one big gangster."""
    city = card.rpartition(" ")[0]
    t = start({city: [card], "police deck": list(police)}, **options)
    turn(t, f"place {city} 1")
    finish_round(t)
    return t


@pytest.mark.parametrize(
    ("players", "cities", "hand"), [(2, 3, 5), (3, 5, 5), (4, 7, 5), (5, 7, 4)]
)
def test_deal(players, cities, hand):
    t = start(players=players)
    hidden = [city for city in state(t).row if city != "Chicago"]
    assert len(hidden) == cities
    for city in hidden:
        assert [(card.face, card.back) for card in t.view(0).zones[city]] == [(None, city)]
    hands = [faces(t, f"hand {seat}") for seat in range(players)]
    assert [len(cards) for cards in hands] == [hand] * players
    assert len({face for cards in hands for face in cards} | {faces(t, c)[0] for c in hidden}) == (
        players * hand + cities
    )


def test_start_player():
    t = start({"police deck": ["gold", "silver", "gold", "silver", "gold"]}, players=3)
    starters = []
    while t.outcome is None:
        starters.append(t.actor)
        finish_round(t)
    assert starters == [0, 1, 2, 0, 1]


def test_turn():
    t = start({"hand 0": ["Detroit gun"], "hand 1": ["Boston 3"]})
    assert refusing(t, "play Detroit gun") == ["turn"]
    t.play("place Boston 1")
    assert t.actor == 0
    assert refusing(t, "place Detroit 1") == refusing(t, "play Boston 3") == ["turn"]
    t.play("play Detroit gun")
    assert [card.face for card in t.view(1).zones["Detroit played"]] == ["Detroit gun"]
    assert t.actor == 1


def test_turn_is_two_moves_even_with_nothing_to_place():
    t = start()
    turn(t, "place Boston 6+3")
    turn(t)
    assert t.legal() == ["skip"]


def test_outbid():
    t = start(players=3)
    turn(t, "place Detroit 1+1")
    assert refusing(t, "place Detroit 2") == ["outbid"]
    assert "makes 2 in Detroit" in str(t.why_not("place Detroit 2")[0])
    turn(t, "place Detroit 1+2")
    assert refusing(t, "place Detroit 3") == ["outbid"]
    assert refusing(t, "place Detroit 4") == []  # more than any one player, not than both


def test_top_up():
    t = start()
    turn(t, "place Detroit 2")
    turn(t, "place Detroit 3")
    assert refusing(t, "place Detroit 1") == ["outbid"]
    turn(t, "place Detroit 2")
    turn(t)
    turn(t, "place Detroit 1")
    assert state(t).gangs["Detroit"] == [Squad(5), Squad(3)]


def test_supply():
    t = start()
    for move in ("place Detroit 7", "place Detroit 1+4", "place Detroit 0", "place Detroit 99"):
        assert refusing(t, move) == ["supply"]
    turn(t, "place Boston 5")
    turn(t)
    assert refusing(t, "place Detroit 2") == ["supply"]
    assert "1 big" in str(t.why_not("place Detroit 2")[0])


def test_escort():
    t = start()
    assert refusing(t, "place Detroit 0+1") == ["escort"]
    turn(t, "place Detroit 1")
    assert refusing(t, "place Detroit 0+2") == ["escort"]  # Red's big one is no escort for Blue
    turn(t)
    assert refusing(t, "place Detroit 0+1") == []
    assert refusing(t, "place Boston 0+1") == ["escort"]


def test_chicago_entry():
    t = start()
    assert refusing(t, "place Chicago 1") == ["chicago-entry"]
    turn(t, "place Boston 1")
    assert refusing(t, "place Chicago 1") == ["chicago-entry"]
    turn(t)
    assert refusing(t, "place Chicago 1") == []
    finish_round(t)
    turn(t)
    assert (t.actor, refusing(t, "place Chicago 1")) == (0, ["chicago-entry"])


def test_ban():
    assert state(taking("Cincinnati ban", players=3)).bans == [(0, "Cincinnati")]


def test_banned():
    t = taking("Cincinnati ban", players=3)
    for _ in range(2):
        while t.actor != 0:
            assert refusing(t, "place Cincinnati 1") == []
            turn(t)
        assert refusing(t, "place Cincinnati 1") == ["banned"]
        finish_round(t)


@pytest.mark.parametrize(("players", "turns"), [(2, 6), (5, 10)])
def test_police(players, turns):
    t = start({"police deck": ["silver"]}, players=players)
    for _ in range(turns):
        assert faces(t, "police shown") == []
        turn(t)
    assert [card.face for card in t.view(0).zones["police shown"]] == ["silver"]
    finish_round(t)
    assert len(faces(t, "police shown")) == 1


def last_turns(**options):
    t = start(players=3, **options)
    for placement in ("place Boston 2", "place Detroit 1+1", *["skip"] * 10):
        turn(t, placement)
    order = []
    for _ in range(3):
        order.append(t.actor)
        turn(t, "place New York 6" if len(order) == 1 and t.actor == 2 else "skip")
    return order


def test_last_turn():
    assert last_turns() == [2, 0, 1]  # 9 left, then a tie at 7 by turn order
    assert last_turns(last_turn_order=False) == [0, 1, 2]


def test_last_turn_ties_follow_this_rounds_order():
    t = start(players=3)
    finish_round(t)
    for _ in range(12):
        turn(t)
    assert t.actor == 1


def test_showdown():
    t = start({"Detroit": ["Detroit 4"], "Boston": ["Boston 3"], "New York": ["New York 2"]})
    for placement in ("place Detroit 1", "place Detroit 2", "place Boston 1"):
        turn(t, placement)
    finish_round(t)
    assert t.scores == [3, 4]  # nobody was in New York


def test_money():
    assert taking("Detroit 3").scores == [3, 0]


def big_by_round(t):
    counts = []
    while t.outcome is None:
        counts.append(state(t).supply[0].big)
        finish_round(t)
    return counts


def test_gun():
    assert big_by_round(taking("Detroit gun")) == [5, 5, 5, 5]


def test_prison():
    assert big_by_round(taking("Boston prison")) == [5, 5, 6, 6]
    assert big_by_round(taking("Boston prison", prison_term=3)) == [5, 5, 5, 6]


def test_hospital():
    assert big_by_round(taking("Boston hospital")) == [5, 6, 6, 6]
    assert big_by_round(taking("Boston hospital", hospital_term=0)) == [6, 6, 6, 6]


@pytest.mark.parametrize(("divisor", "pays"), [(2, 3), (1, 7)])
def test_chicago_value(divisor, pays):
    red = ["New York 1", "New York 2", "Boston 1", "New York 3", "Boston prison"]
    blue = ["Boston 3", "Detroit 1", "Detroit 2", "Detroit gun", "Detroit 4"]
    t = start({"hand 0": red, "hand 1": blue}, chicago_start=4, chicago_divisor=divisor)
    placements = {0: iter(["place New York 1", "place Chicago 1"]), 1: iter([])}
    for _ in range(10):
        turn(t, next(placements[t.actor], "skip"), (red, blue)[t.actor].pop(0))
    assert t.scores == [pays, 0]  # 3 + 0 + 4; New York's reward is its 0


@pytest.mark.parametrize(
    ("preset", "places"), [(None, [0, 1, 2, 3, 3]), ("published", [1, 2, 3, 3, 3])]
)
def test_chicago_moves(preset, places):
    t = start({"police deck": ["gold", "silver", "gold", "silver"]}, preset=preset)
    found = []
    while t.outcome is None:
        found.append(state(t).row.index("Chicago"))
        finish_round(t)
    assert found == places


@pytest.mark.parametrize(("small_return", "left"), [(False, Squad(6, 1)), (True, Squad(6, 3))])
def test_return(small_return, left):
    t = start({"Detroit": ["Detroit 1"]}, small_return=small_return)
    turn(t, "place Detroit 2+2")
    finish_round(t)
    assert state(t).supply[0] == left


@pytest.mark.parametrize(
    ("police", "preset", "rounds"),
    [
        ("gold silver silver gold silver", None, 5),
        ("gold gold gold", None, 3),
        ("silver gold silver silver", None, 4),
        ("gold both gold", "published", 3),
    ],
)
def test_end(police, preset, rounds):
    t = start({"police deck": police.split()}, preset=preset)
    finish(t)
    assert (state(t).round, len(t.history), t.outcome.finished) == (rounds, rounds * 20, True)


def test_police_deck():
    decks = {tuple(sorted(faces(start(seed=seed), "police deck"))) for seed in range(12)}
    assert [Counter(deck) for deck in sorted(decks)] == [
        {"gold": 3, "silver": 2},
        {"gold": 2, "silver": 3},
    ]
    assert [card.face for card in start().view(0).zones["police deck"]] == [None] * 5


def decided(*rounds, cards="Rome: 2, 2, 2\nOslo: 2, 2, 2", **options):
    """A game of as many rounds as given, each with Red's and Blue's one placement."""
    police = ", ".join(["gold"] * len(rounds))
    t = start(
        cards=cards, police_cards=police, police_drawn=len(rounds), badges=len(rounds), **options
    )
    for placements in rounds:
        for _ in placements:
            turn(t, placements[t.actor])
        finish_round(t)
    assert t.outcome.rule == "winner"
    return t.outcome.winners


def test_winner():
    assert decided(("place Rome 1+3", "skip"), ("skip", "skip")) == {0}


def test_winner_tie_goes_to_the_last_rounds_money():
    assert decided(("place Rome 1", "skip"), ("skip", "place Rome 1+3")) == {1}


def test_winner_tie_then_goes_to_gangsters_left_and_is_then_shared():
    assert decided(("place Rome 1+1", "place Oslo 6")) == {1}
    assert decided(("place Rome 1", "place Oslo 6")) == {0, 1}


def test_winner_counts_a_gangster_whose_term_ends_with_the_last_round():
    ward = "Rome: hospital, hospital, hospital\nOslo: 0, 0, 0"
    assert decided(("place Rome 1", "skip"), ("skip", "skip"), cards=ward) == {0, 1}
    assert decided(("skip", "skip"), ("place Rome 1", "skip"), cards=ward) == {1}


def test_our_rulings_are_marked():
    ours = {rule.id for rule in explorer.load("boss").rules if rule.ruling}
    assert ours == {
        "outbid",
        "supply",
        "last-turn",
        "chicago-value",
        "chicago-moves",
        "police-deck",
        "winner",
        "turn-limit",
    }


def test_an_owner_can_enter_their_own_cards():
    typed = explorer.load("boss", players=2, cards="  京都：１、２、GUN\r\n\r\nNara : 0 5 prison")
    mapped = explorer.load(
        "boss", players=2, cards={"京都": [1, 2, "gun"], "Nara": [0, 5, "prison"]}
    )
    assert typed.options == mapped.options
    assert state(typed.start(1)).row == ["Chicago", "京都", "Nara"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cards": "Rome: 1, 2, knife"}, "line 1.*'knife'.*gun, prison"),
        ({"cards": "Rome: 1, 2\nrome: 1, 2"}, "line 2.*taken"),
        ({"cards": "Chicago: 1, 2"}, "taken"),
        ({"cards": "Rome 1 2"}, "colon"),
        ({"cards": "Rome: 1, 2, 3, 4, 5, 6", "players": 2}, "5 cards.*2 players"),
        ({"police_cards": "gold, bronze"}, "bronze.*gold, silver, both"),
        ({"police_drawn": 4}, "may never show 3 badges.*at least 5"),
        ({"police_drawn": 7}, "needs 7"),
    ],
)
def test_bad_tables_are_explained(options, words):
    with pytest.raises(ValueError, match=words):
        explorer.load("boss", **options)
