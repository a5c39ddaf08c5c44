"""Beliefs against brute force, in games made of the table's verbs in a random order."""

from dataclasses import dataclass
from random import Random

import pytest

from explorer import (
    EVERYONE,
    SPECTATOR,
    Card,
    Game,
    Move,
    Must,
    Rule,
    State,
    decision,
    obliges,
    rule,
)
from explorer.authoring.checks.brute_force import compare_beliefs, possible_worlds, true_odds
from explorer.authoring.checks.playouts import playout
from explorer.engine.belief import belief as beliefs
from explorer.engine.belief import cases, counting, following

PACKS = ["AABCD", "AABBC", "ABCDe", "AABab", "ABCDE"]  # small letters have another back
VERBS = ["draw"] * 4 + ["lay", "lay", "lay high", "show", "follow", "peek", "take", "steal"]
VERBS += ["turn", "mix row", "mix hand", "mix all", "look", "pass all", "return", "new pile"]


@dataclass
class Script(State):
    step: int = 0


class Juggle(Game):
    anything = Rule("The script says what happens.")
    script = 0

    def setup(self):
        rng = Random(self.script)
        self.pack = [Card(c.upper(), "y" if c.islower() else "x") for c in rng.choice(PACKS)]
        self.high = frozenset(card for card in self.pack if card.face in "AC")
        self.verbs = [("draw", 0), ("draw", 0), ("draw", 1)][: rng.randrange(4)]
        self.verbs += [(rng.choice(VERBS), rng.choice((0, 0, 1))) for _ in range(12)]
        s = Script()
        s.table.add("deck", self.pack)
        s.table.add("row")
        s.table.add("pile", seen_by=EVERYONE)
        for seat in (0, 1):
            s.table.add(f"hand {seat}", seen_by=seat, held=True)
        s.shuffle("deck")
        s.then(self.next)
        return s

    def next(self, s):
        if s.step == len(self.verbs):
            return s.end("anything")
        s.step += 1
        s.ask(self.verbs[s.step - 1][1], self.choose)
        return s.then(self.next)

    @decision("juggle", rule="anything")
    def choose(self, s, seat):
        verb, hand = self.verbs[s.step - 1][0], s.table[f"hand {seat}"]
        if verb == "lay high":
            return [self.naming("lay", c, True) for c in hand if c in self.high] + [Move("rest")]
        if verb in ("lay", "show", "follow") and hand:
            return [self.naming("lay" if verb == "lay" else "show", c, verb == "lay") for c in hand]
        return [Move("act")]

    def naming(self, kind, card, secret):
        return Move(kind, card, text=f"{kind} {card} {card.back}", secret=secret)

    @rule()
    @obliges("show")
    def follow(self, s, seat):
        """Show a high card if you can."""
        if self.verbs[s.step - 1][0] == "follow":
            return Must(f"hand {seat}", self.high, "You have a high card.")
        return None

    def rest(self, s, seat):
        pass

    def lay(self, s, seat, card):
        among = self.high if self.verbs[s.step - 1][0] == "lay high" else None
        s.table.move(f"hand {seat}", "row", card, among=among)

    def show(self, s, seat, card):
        s.table.move(f"hand {seat}", "pile", card)

    def act(self, s, seat):
        table, hand, other = s.table, f"hand {seat}", f"hand {1 - seat}"
        match self.verbs[s.step - 1][0]:
            case "draw":
                table.deal("deck", hand)
            case "peek" if table["deck"]:
                table.peek("deck", seat, 0)
            case "take" if table["row"]:
                table.move("row", hand)
            case "steal" if table[other]:
                s.pick(other, hand)
            case "turn" if table["row"]:
                table.reveal("row", at=0)
            case "mix row":
                s.shuffle("deck", "row")
            case "mix hand":
                s.shuffle("row", hand)
            case "mix all":
                s.shuffle("deck", "row", "pile", hand, other)
            case "new pile":
                s.shuffle("row", "pile")
            case "look":
                table.peek(other, seat)
            case "pass all":
                table.move_all(hand, other)
            case "return" if table["pile"]:
                table.move("pile", hand)


def juggled(script, odds="told"):
    return playout(type("Juggle", (Juggle,), {"script": script}, odds=odds)(), script)


@pytest.mark.parametrize(
    "script", [*range(30, 37), pytest.param(37, marks=pytest.mark.slow), *range(38, 50)]
)
@pytest.mark.parametrize("odds", ["told", "inferred"])
def test_exact_odds_equal_brute_force(script, odds):
    timeline = juggled(script, odds)
    assert compare_beliefs(timeline, (0, 1, SPECTATOR)[script % 3]) > 20


def last_worlds(script, viewer):
    timeline = juggled(script)
    *_, worlds = possible_worlds(timeline, viewer)
    return timeline, worlds


@pytest.mark.parametrize("script", range(100, 108))
def test_listed_and_sampled_worlds_follow_the_true_odds(script):
    timeline, worlds = last_worlds(script, SPECTATOR)
    belief, rng = timeline.belief(SPECTATOR), Random(1)
    listed = belief.worlds(10**7)
    samples = [belief.sample(rng) for _ in range(600)]
    for zone in ("hand 0", "hand 1", "row", "deck"):
        for face, chance in true_odds(worlds, zone).items():
            assert sum(p for w, p in listed if face in map(str, w[zone])) == chance
            share = sum(face in map(str, world[zone]) for world in samples) / len(samples)
            assert share == pytest.approx(float(chance), abs=0.08)  # four standard errors


@pytest.mark.parametrize("budget", ["cases", "count"])
def test_past_its_budget_a_belief_samples_and_its_error_covers_the_truth(budget, monkeypatch):
    if budget == "cases":
        monkeypatch.setattr(cases, "MAX_EXACT_CASES", 1)
        monkeypatch.setattr(cases, "REPLICATES", 1)
        monkeypatch.setattr(beliefs, "KEEP", (2, 12, 1000))
    else:
        monkeypatch.setattr(counting, "MAX_WORK", 0)
    covered = []
    quick = [200, *range(202, 206), 208, *range(210, 214)]  # brute force is slow on those between
    for script in range(200, 400) if budget == "cases" else quick:
        timeline = juggled(script)
        belief = timeline.belief(SPECTATOR)
        if not belief.exact:
            *_, worlds = possible_worlds(timeline, SPECTATOR)
            covered += [
                abs(belief.odds(zone)[face] - chance) <= belief.error(zone)
                for zone in ("hand 0", "hand 1", "row", "deck")
                for face, chance in true_odds(worlds, zone).items()
            ]
    assert len(covered) > 30
    assert sum(covered) / len(covered) > 0.93


@pytest.mark.parametrize("script", [276, 371, 554, 708, 780, 873, 1058])
def test_many_tiny_samples_of_the_cases_pool_to_the_true_odds(script, monkeypatch):
    """Two cases a sample would show any bias. These scripts thin often, and then shuffle."""
    monkeypatch.setattr(cases, "MAX_EXACT_CASES", 1)
    monkeypatch.setattr(cases, "REPLICATES", 1)
    monkeypatch.setattr(following, "REPLICATES", 400)
    monkeypatch.setattr(beliefs, "KEEP", (2,))
    timeline, worlds = last_worlds(script, SPECTATOR)
    belief = timeline.belief(SPECTATOR)
    assert not belief.exact
    for zone in ("hand 0", "hand 1", "row", "deck"):
        for face, chance in true_odds(worlds, zone).items():
            assert belief.odds(zone)[face] == pytest.approx(float(chance), abs=0.05)
