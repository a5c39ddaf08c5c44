"""The coach in a solved game whose only secrets are choices."""

import pytest

import explorer
from explorer import Game, State, forbids, rule
from explorer.components import SecretChoice
from explorer.engine.play.move_parts import part_names

MINUTES = {"taxi": 0, "bus": 2, "walk": 9}


class Commute(Game):
    """The taxi once and the bus once make 2 minutes, which nothing beats. Any walk loses."""

    route = SecretChoice("choose a route")

    def setup(self):
        s = State(scores=[0, 0], fares=[1, 1], day=1)
        self.route.ask(s, list(MINUTES), self.travel)
        return s

    @forbids("route")
    def one_taxi(self, s, seat, way):
        """The taxi can be taken once."""
        return "No fare is left." if way == "taxi" and not s.fares[seat] else None

    @rule
    def travel(self, s, chosen):
        """After two days, the fewest minutes wins."""
        for seat, way in chosen.items():
            s.scores[seat] += MINUTES[way]
            s.fares[seat] -= way == "taxi"
        if s.day == 2:
            least = [seat for seat in (0, 1) if s.scores[seat] == min(s.scores)]
            s.end("travel", least, say="{seat} wins.")
        else:
            s.day += 1
            self.route.ask(s, list(MINUTES), self.travel)


def played(*ways):
    t = Commute().start(0)
    for way in ways:
        t.play(f"route {way}")
    return t


def test_a_solved_bot_plays_as_well_in_a_world_that_its_rival_imagines():
    ends = explorer.play_on(played("bus", "walk").view(1), 20, bots=explorer.learn(Commute, 1))
    assert {end.outcome.winners for end in ends} == {frozenset({0})}


def test_a_rivals_blunder_is_no_luck():
    luck = explorer.review(played("bus", "walk", "taxi", "taxi"), 0, jobs=1).luck
    assert luck.verdict == "Red played perfectly, and luck had no part in it."
    assert luck.others == pytest.approx(0.5) and "The others' play: +50 points" in repr(luck)


def test_a_tie_is_told_in_the_plural():
    assert played("bus", "bus", "taxi", "taxi").view(0).log[-1].text == "Red and Blue win."


def test_the_guide_can_speak_of_a_components_moves():
    assert part_names(Commute(), played().legal()[0]) == []
