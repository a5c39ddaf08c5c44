"""`belief.explain`: its odds are the belief's, its counts are right, and it tells no secret."""

from fractions import Fraction as F
from random import Random

import pytest

import explorer
from explorer import Card, Game, Move, State, View, decision
from explorer.charts.beliefs import charts_of
from explorer.charts.story import Story
from explorer.charts.why import answerable, asked
from explorer.components import Deck, Draft
from explorer.examples.liars_dice import LiarsDice
from explorer.examples.whodunit import Whodunit
from explorer.ui.reasons import Reasons

RED = ["New York 0", "New York 3", "Boston 1", "Detroit 1", "Detroit 2"]
OPENING = ["skip", "play New York 0", "skip", "play Detroit 3"]


def boss(reward="Detroit gun", held="Detroit 4", seed=1, **how):
    deal = {"hand 0": RED, "Detroit": [reward], "hand 1": ["Detroit 3", held]}
    t = explorer.load("boss", players=2).start(seed, deal=deal, **how)
    for move in OPENING:
        t.play(move)
    return t


class Doors(Game):
    """The host opens a door with a goat, but never the first. Nothing tells the table why."""

    players = 1

    def setup(self):
        s = State()
        s.table.add("doors", map(Card, ["car", "goat", "goat"]))
        s.shuffle("doors")
        s.ask(0, self.turn)
        return s

    @decision("knock")
    def turn(self, s, seat):
        """The player knocks."""
        return [Move("knock")]

    def knock(self, s, seat):
        goats = [at for at in (1, 2) if s.table["doors"][at].face == "goat"]
        s.chance("door", dict.fromkeys(goats, 1), self.show)

    def show(self, s, at):
        s.say("turn", "The host points to door {n}.", n=at + 1)
        s.end("turn")


def played(game, seed, moves):
    t = explorer.load(game).start(seed)
    for _ in range(moves):
        t.play(explorer.bot_move(t))
    return t


def beliefs_along(t, seat, assuming=None):
    end, found = t.node, []
    for node in t.line():
        t.jump(node)
        found.append(t.belief(seat, assuming))
    t.jump(end)
    return found


def test_it_gives_the_deal_the_card_that_was_played_and_the_count():
    deal, clue = boss().belief(0).explain("Detroit")
    assert (deal.step, clue.step) == (0, 4)
    assert deal.odds == dict.fromkeys(["Detroit 3", "Detroit 4", "Detroit gun"], F(1, 3))
    assert clue.odds == dict.fromkeys(["Detroit 4", "Detroit gun"], F(1, 2))
    assert clue.text.startswith("Blue plays Detroit 3. So Detroit 3 can't be in Detroit.")
    gun = boss().belief(0).explain("Detroit", face="Detroit gun")
    assert "3 Detroit cards are unseen, and 1 is Detroit gun" in gun[0].text
    assert "rises from 1 in 3 (33%) to 1 in 2 (50%)" in gun[1].text
    assert "2 Detroit cards are unseen, and 1 is Detroit gun" in gun[1].text


@pytest.mark.parametrize(("game", "moves"), [("boss", 30), ("spades", 24), ("soul-tokens", 20)])
def test_there_is_a_reason_just_where_exact_odds_moved(game, moves):
    t = played(game, 2, moves)
    beliefs = beliefs_along(t, 0)
    for zone in t.game.secrets(t.view(0)):
        reasons = t.belief(0).explain(zone)
        odds = [belief.odds(zone) for belief in beliefs]
        moved = [s for s in range(reasons[0].step + 1, len(odds)) if odds[s] != odds[s - 1]]
        assert [reason.step for reason in reasons[1:]] == moved
        assert [reason.odds for reason in reasons] == [odds[reason.step] for reason in reasons]
        assert reasons[-1].odds == odds[-1]


def test_a_new_round_starts_from_its_own_deal():
    t = boss()
    while t.view(0).state.round == 1:
        t.play(explorer.bot_move(t))
    assert [reason.step for reason in t.belief(0).explain("Detroit")] == [len(t.history)]


def test_a_clue_that_moves_no_card_is_weighed():
    t = Doors().start(0, deal={"doors": ["goat", "car", "goat"]})
    t.play("knock")
    first, last = t.belief(0).explain("doors", 1, face="car")
    assert (first.odds["car"], last.odds["car"]) == (F(1, 3), F(2, 3))
    # Door 3 is named always with the car at door 2, and otherwise in 1 of 4 games.
    assert "The host points to door 3. That happens 4 times as often with car" in last.text
    assert "Just counting the 3 unseen cards would give 1 in 3" in last.text


def test_dice_are_counted_as_dice():
    t = LiarsDice().start(0)
    dice = len(t.view(0).zones["cup 1"])
    (reason,) = t.belief(0).explain("cup 1", face="4")
    assert reason.odds["4"] == 1 - F(5, 6) ** dice
    assert f"{6**dice:,} ways, and {5**dice:,} of those miss" in reason.text


def test_sampled_odds_are_those_of_each_step_and_say_that_they_are_sampled():
    t = played(Whodunit, 3, 3)
    beliefs, reasons = beliefs_along(t, 0), t.belief(0).explain("envelope")
    assert not beliefs[-1].exact and "give or take" in reasons[-1].text
    for reason in reasons:
        assert reason.odds == beliefs[reason.step].odds("envelope")
        assert reason.error == beliefs[reason.step].error("envelope")
    assert reasons[-1].odds == beliefs[-1].odds("envelope")


def kuhn(blue):
    t = explorer.load("kuhn").start(0, deal={"hand 0": ["Q"], "hand 1": [blue]})
    t.play("check")
    t.play("bet")
    return t


def test_what_a_bot_would_do_is_kept_apart_from_what_the_rules_prove():
    deal, bet = kuhn("K").belief(0, "equilibrium").explain("hand 1", face="J")
    # The bot bets every king and a third of its jacks.
    assert (deal.odds["J"], bet.step, bet.odds["J"]) == (F(1, 2), 2, F(1, 4))
    assert not deal.assumed and bet.proved == "The rules prove nothing new."
    assert "“equilibrium”" in bet.assumed and "Blue's “bet”" in bet.assumed
    assert "1 in 4" in bet.assumed


def test_twin_games_get_the_same_reasons():
    one, twin = boss(), boss("Detroit 4", "Detroit gun")
    assert one.view(0).log == twin.view(0).log and one.view(1).log != twin.view(1).log
    for zone in ("Detroit", "hand 1", "police deck"):
        assert one.belief(0).explain(zone) == twin.belief(0).explain(zone)
    assert one.belief(1).explain("Detroit") != twin.belief(1).explain("Detroit")
    doors = [Doors().start(0, deal={"doors": faces}) for faces in (["car"], ["goat", "car"])]
    for t in doors:
        t.chance = "manual"
        t.play("knock")
        t.play("2")
    assert doors[0].belief(0).explain("doors", 0) == doors[1].belief(0).explain("doors", 0)
    for bot in (None, "equilibrium"):
        king, jack = (kuhn(card).belief(0, bot).explain("hand 1") for card in "KJ")
        assert king == jack


@pytest.mark.slow
def test_twins_get_the_same_reasons_where_the_odds_are_listed_or_sampled():
    for t, zone in ((played(Doors, 0, 1), "doors"), (played(Whodunit, 3, 3), "envelope")):
        twin = t.game.start(0, chance="manual")
        for move in t.view(0)._any_line(Random(1)):
            twin.jump(twin.node.after(move))
        twin.chance = "auto"
        assert twin.view(0).log == t.view(0).log
        assert twin.belief(0).explain(zone) == t.belief(0).explain(zone)
    assert twin.view("referee").zones != t.view("referee").zones


def test_a_bots_view_explains_itself_even_after_the_game_has_gone_on():
    t = boss()
    position = t.node.position.copy()
    belief = View(position, 0).belief()
    for move in ("skip", "play Detroit 1"):
        position.apply(position.judge(move)[0])
    assert belief.explain("Detroit") == t.belief(0).explain("Detroit")


def test_with_manual_chance_the_steps_are_the_timelines():
    t = Doors().start(0, chance="manual")
    for move in ("goat", "car"):
        t.play(move)
    while t.actor == explorer.CHANCE:
        t.roll()
    t.play("knock")
    t.roll()
    assert t.belief(0).explain("doors", 1)[-1].step == len(t.line()) - 1 > 2


def test_a_supposition_is_the_last_reason():
    reasons = boss().belief(0).given("hand 1", "Detroit 4").explain("Detroit")
    assert reasons[-1].text.startswith("Suppose") and reasons[-1].odds == {"Detroit gun": 1}


@pytest.mark.parametrize(
    ("zone", "how", "words"),
    [
        ("Denver", {}, "Unknown zone 'Denver'"),
        ("Detroit", {"at": 3}, "no laid-out card at place 3"),
        ("Detroit", {"face": "gun"}, "Unknown face 'gun'"),
    ],
)
def test_a_wrong_question_is_refused(zone, how, words):
    with pytest.raises(ValueError, match=words):
        boss().belief(0).explain(zone, **how)


@pytest.mark.parametrize("game", ["boss", "spades", "sail-boat", "kuhn", "battle-chase"])
def test_all_the_odds_of_the_first_chart_can_be_asked_about(game):
    t = played(game, 2, 1 if game == "kuhn" else 12)
    chart = answerable(next(iter(charts_of(t.game).values()))(Story(t, 0)))
    cells = [cell for cell in chart.cells if "%" in cell.tip]
    assert cells and all(cell.target.startswith("why ") for cell in cells)
    for question in (asked(cell.target) for cell in cells[::5]):
        assert question.note or t.belief(0).explain(question.zone, question.at, face=question.faces)


def test_each_line_of_the_widget_leads_to_its_step():
    steps = []
    widget = Reasons(Story(boss(), 0), 'why [["Detroit"], [], null, "<b>"]', steps.append)
    widget._job.wait()
    html = widget._surface.html
    assert 'data-act="go" data-value="4"' in html and "&lt;b&gt;" in html
    widget._act("go", "4")
    widget.close()
    assert steps == [4]


class Reshuffle(Game):
    players = 1

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, "AABBC"))
        s.table.add("played")
        s.shuffle("deck")
        s.ask(0, self.turn)
        return s

    @decision("play")
    def turn(self, s, seat):
        """Lay the top card face down, or shuffle."""
        return [Move("lay"), Move("mix")]

    def lay(self, s, seat):
        s.table.deal("deck", "played")
        s.ask(0, self.turn)

    def mix(self, s, seat):
        s.say("turn", "The round ends.")
        s.shuffle("deck", "played")
        s.ask(0, self.turn)


def test_the_words_fit_plain_zones_equal_chances_and_a_later_shuffle():
    t = Reshuffle().start(0)
    assert t.belief(0).explain("deck", 0)[0].text.startswith("The cards are shuffled.")
    t.play("lay")
    text = t.belief(0).explain("played")[-1].text
    assert "in the played pile" in text and "2 in 5 (40%) for each of A and B" in text
    t.play("mix")
    (reason,) = t.belief(0).explain("deck", 0)
    assert reason.text.startswith("The round ends. So the count") and "of the deck" in reason.text


def test_a_face_that_shows_is_certain_though_another_copy_is_unseen():
    class Peek(Reshuffle):
        def lay(self, s, seat):
            s.table.deal("deck", "played", 2)
            s.table.reveal("played", at=0)
            s.ask(0, self.turn)

    t = Peek().start(0, deal={"deck": list("ACBBA")})
    t.play("lay")
    last = t.belief(0).explain("played")[-1]
    assert last.odds == {"A": 1, "B": F(1, 2), "C": F(1, 4)}
    assert "100% for A, 1 in 2 (50%) for B and 1 in 4 (25%) for C" in last.text


class Twins(Game):
    """Red sees three cards, which are then mixed up."""

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, "AAAABBBC"))
        s.table.add("pile")
        s.table.add("hand 0", seen_by=0, held=True)
        s.shuffle("deck")
        s.then(self.look)
        return s

    def look(self, s):
        s.table.deal("deck", "hand 0", 3)
        s.shuffle("pile", "hand 0")
        s.ask(0, self.turn)

    @decision("wait")
    def turn(self, s, seat):
        """Wait."""
        return [Move("wait")]


def test_no_count_is_given_of_copies_that_the_odds_cannot_vouch_for():
    games = (Twins().start(seed) for seed in range(99))
    t = next(t for t in games if sorted(t.view("referee").faces_in("pile")) == [*"AAB"])
    text = str(t.belief(0).explain("pile"))
    assert "must be here" in text and "That leaves" not in text


def test_a_pile_whose_cards_are_all_known_is_charted_by_its_top():
    t = Doors().start(0)
    chart = charts_of(t.game)["Zones and faces"](Story(t, 0))
    assert [*chart.x.ticks.values()] == ["doors, top"]
    assert {label.text for label in chart.labels} == {"1/3", "2/3"}


class Gusts(Reshuffle):
    """A move turns up several cards, and each gets two lines unless the game is `quiet`."""

    cards, quiet = 2, False

    def setup(self):
        s = State()
        s.table.add("deck", map(Card, ["Abbey", "Gate", "Mill", "Quay"] * 3))
        s.table.add("played", seen_by=explorer.EVERYONE)
        s.shuffle("deck")
        s.ask(0, self.turn)
        return s

    def lay(self, s, seat):
        s.say("turn", "Red walks to Gate.")
        for _ in range(self.cards):
            sight = s.table.deal("deck", "played")
            if not self.quiet:
                s.say("turn", "Up comes {card}.", card=sight)
                s.say("turn", "Fog rises at {card}.", card=sight)
        s.ask(0, self.turn)


@pytest.mark.parametrize(
    ("top", "quiet", "words", "left"),
    [
        ("Abbey Mill", False, "Up comes Mill", F(2, 10)),
        ("Abbey Mill", True, "shows Mill and Abbey", F(2, 10)),
        ("Mill Abbey Abbey Quay Mill", False, "shows Mill (×2), Abbey (×2) and Quay", F(1, 7)),
    ],
)
def test_a_reason_names_every_card_that_its_step_showed(top, quiet, words, left):
    rules = type("Fog", (Gusts,), {"cards": len(top.split()), "quiet": quiet})
    t = rules().start(0, deal={"deck": top.split()})
    t.play("lay")
    last = t.belief(0).explain("deck", 0, face="Mill")[-1]
    assert last.odds["Mill"] == left and words in last.text.partition("The chance of Mill falls")[0]


class Plants(Game):
    deck, draft = Deck(), Draft(hidden=True)

    def setup(self):
        s = State()
        self.deck.add(s, {"Fern": 10, "Moss": 8, "Rose": 6}, deal=4)
        self.draft.add(s)
        self.draft.start(s, self.finish)
        return s

    def finish(self, s):
        s.end("draft")


def passed():
    """Red keeps a Rose, passes two Ferns and a Moss, and is passed three Roses."""
    deal = {"hand 0": ["Rose", "Fern", "Fern", "Moss"], "hand 1": ["Moss", *["Rose"] * 3]}
    t = Plants().start(0, deal=deal)
    t.play("draft Rose")
    t.play("draft Moss")
    return t


def test_cards_that_a_seat_passed_on_are_not_counted_as_unseen():
    belief = passed().belief(0)
    # Red has seen 7 of the 24 cards, with 2 of the 10 Ferns among them.
    last = belief.explain("kept 1", face="Fern")[-1]
    assert last.odds["Fern"] == F(8, 17)
    assert "Seen earlier, and now elsewhere: Fern (×2) and Moss." in last.text
    assert "17 cards are unseen, and 8 are Fern" in last.text
    text = belief.explain("hand 1", face="Fern")[-1].text
    assert "and now here: Fern (×2) and Moss." in text and "20 cards" not in text


def test_passed_cards_are_remembered_after_one_of_them_is_laid_face_down():
    t = passed()
    t.play("draft Rose")
    t.play("draft Fern")
    # Red is passed back a Fern and a Moss, so Blue kept the other Fern, and one unseen card.
    last = t.belief(0).explain("kept 1")[-1]
    assert last.odds["Moss"] == F(7, 17)
    assert "Seen earlier, and now here: Fern." in last.text
    assert "17 cards are unseen: Fern (×8), Moss (×7) and Rose (×2)" in last.text
