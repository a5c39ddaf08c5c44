"""Card prices: the verdicts of card balance, for a game that sells cards."""

from math import sqrt

from explorer.design.learned_player import fit_for_gifts
from explorer.design.results import CLEAN, NO_MATTER, NUMBER, UNSURE, Figure, Part
from explorer.design.survey import Survey
from explorer.engine.rules.settings import card_lists

EFFORT = 0.5  # of card balance's own. It shrinks slowly, since a few games a card tell nothing
MOST_CARDS = 40
MORE = "explorer.balance, or Balance in the panel's Tools,"


def cards(survey: Survey) -> Part:
    from explorer.design.prices.audit import summary_of
    from explorer.design.prices.discovery import PRICE, NothingToWeigh, price_column, shop_of
    from explorer.design.prices.tables import price_plot
    from explorer.design.prices.weighing import Weighing

    if survey.stuck or survey.main.faults:
        status = UNSURE if card_lists(survey.game.options) else NO_MATTER
        return Part(status, "Too few games end, or some break, to measure this. See Stalls.")
    try:
        shop = shop_of(survey.game, price_column(survey.game, PRICE))
    except NothingToWeigh:
        shop = None
    if not (shop and shop.column):
        return Part(NO_MATTER, f"No card was found to have one fixed price. {MORE} needs none.")
    if len(shop.names) > MOST_CARDS:
        return Part(UNSURE, f"The report weighs {MOST_CARDS} cards at most. {MORE} takes more.")
    survey = fit_for_gifts(survey)
    weights = Weighing(survey, shop, shop.names, effort=EFFORT * sqrt(survey.bench.effort)).weigh()
    results = weights.cards.values()
    return Part(
        UNSURE if any(card.verdict == UNSURE and card.stages for card in results) else CLEAN,
        " ".join(summary_of(weights)),
        [
            Figure(card.name, card.fair_price, NUMBER, f"costs {card.price:g}: {card.verdict}")
            for card in results
        ],
        weights.findings,
        survey.bench.basis(
            f"Fair prices from about {weights.games:,} games", survey.bot_name, weights.unfinished
        ),
        "A card is measured against the others, so prices that are all too high look fair. One "
        f"that the bots use badly can look too dear. {MORE} adds pairs, and suggests prices.",
        price_plot(weights),
    )
