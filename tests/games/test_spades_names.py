"""People read Spades' cards with their suits' signs, while moves keep their letters."""

import re

import explorer
from explorer.charts.beliefs import charts_of
from explorer.charts.why import why
from explorer.match.seen import Seen
from explorer.ui.reasons import Reasons
from explorer.ui.touring.slides import slides

LETTERS = re.compile(r"\b[2-9TJQKA][CDHS]\b")


def test_the_log_has_signs_and_the_moves_have_letters():
    deal = {"hand 0": ["TH", "KH"]}
    t = explorer.load("spades", ranks=5, double_nil=False).start(1, deal=deal)
    for move in ("bid 1", "bid 1", "bid 1", "bid 1", "play TH"):
        t.play(move)
    own, other = (" ".join(map(str, t.view(seat).log)) for seat in (0, 1))
    assert "Red leads 10♥." in own and "K♥" in own and not LETTERS.search(own)
    assert "K♥" not in other and t.history[-1] == "play TH"


def test_a_refusal_names_the_cards_that_may_be_played_by_their_signs():
    deal = {"hand 0": ["AH", "AC"], "hand 1": ["KH", "KC"]}
    t = explorer.load("spades", ranks=2, double_nil=False).start(1, deal=deal)
    for move in ("bid 1", "bid 1", "bid 1", "bid 1", "play AH"):
        t.play(move)
    seen = Seen(t, 1)
    for words in (seen.allowed_instead("play KC").text, seen.why_not("play KC")[0].reason):
        assert "K♥" in words and not LETTERS.search(words)


def test_the_tour_has_signs_in_all_that_it_says():
    tour = explorer.tour(explorer.load("spades", ranks=3, hands=1))
    said = []
    for slide in slides(tour.timeline, tour.stops):
        said += [slide.wanted_label, *slide.lead_in, *slide.skipped, *slide.stop.choices]
        said += [*(line for line, _ in slide.told), *(button.label for button in slide.buttons)]
    assert [line for line in said if LETTERS.search(line)] == []
    assert any(re.fullmatch("play [QKA][♣♦♥♠]", line) for line in said)


def test_the_odds_and_their_reasons_have_signs():
    t = explorer.load("spades", ranks=2, double_nil=False).start(1, deal={"hand 0": ["AH", "AC"]})
    story = Seen(t, 0).story(None, None)
    charts = [make(story) for make in charts_of(t.game).values()]
    said = [cell.tip for chart in charts for cell in chart.cells]
    said += [name for chart in charts for name in chart.y.ticks.values()]
    # The six unseen cards are shared evenly among three hands.
    assert {"Blue holds K♥: 1/3 = 33.3%", "Red holds A♥", "K♥"} <= set(said)
    assert [words for words in said if LETTERS.search(words)] == []
    card = Reasons(story, why("hand 1", "KH"), print)
    card._job.wait()
    card._redraw()
    assert "The chance of K♥ in Blue" in card._surface.html
    assert not LETTERS.search(card._surface.html)
    card.close()
