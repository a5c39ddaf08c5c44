"""Card balance in rows: as text, as cells of a panel, and as plain numbers."""

import csv
from io import StringIO
from textwrap import fill
from typing import Any

from explorer.design.prices.repricing import Repricing
from explorer.design.prices.thresholds import price_text
from explorer.design.prices.verdicts import CardResult
from explorer.design.prices.weighing import Weights
from explorer.design.results import UNSURE, Dots, Figure, Prices
from explorer.text.tables import aligned
from explorer.text.wording import as_text

FIGURES = ("fair_price", "worth", "taken", "games", "when", "loss")
NO_PAIRS = "No pair was shown to be worth more together. Only a strong one would be."


def headings(weights: Weights) -> dict[str, str]:
    """Each column of figures, and what it means."""
    worth, priced = weights.lab.worth, weights.lab.shop.column
    saves = worth.aim.direction < 0 and (worth.by_score or weights.lab.by_lead)
    verb = "saves" if saves and not weights.unit.endswith(" of lead") else "gains"
    gain = f"a free copy {verb}" if priced else f"it {verb} over the next best move"
    stage = "the stage that sets its fair price" if priced else "its best stage"
    loss = "rise" if worth.is_saving else "fall"
    return {
        **(
            {"Fair price": "What good play pays for as much worth in other cards."}
            if priced
            else {}
        ),
        "Worth": f"What {gain}, at {stage}, in {weights.unit}.",
        "Taken": "How often it is taken when it can be.",
        "When": "How far through the game it is taken, on average.",
        "Loss if banned": f"The {loss} in {worth.what} of a side that may never take it.",
    }


def brief(weights: Weights) -> list[str]:
    """The columns for a narrow table."""
    return ["Fair price", "Taken"] if weights.lab.shop.column else ["Taken", "Loss if banned"]


def cells(weights: Weights, card: CardResult) -> dict[str, str]:
    worth = weights.lab.worth
    every = {
        "Fair price": price_text(card.fair_price) if card.fair_price else "",
        "Worth": weights.gain(card.worth) if card.worth else "",
        "Taken": f"{card.taken:.0%}" if card.taken else "",
        "When": f"{card.when:.0%}" if card.when else "",
        "Loss if banned": Figure("", card.loss, worth.form, unit=worth.score_unit).text,
    }
    return {heading: every[heading] for heading in headings(weights)}


def text_lines(weights: Weights) -> list[str]:
    priced = bool(weights.lab.shop.column)
    head = ["Card", *["Price"] * priced, "Verdict", *headings(weights)]
    rows = [
        [name, *[f"{card.price or 0:g}"] * priced, card.verdict, *cells(weights, card).values()]
        for name, card in weights.cards.items()
    ]
    notes = [f"! {finding}" for finding in weights.findings]
    notes += [f"? {c.text}" for c in weights.cards.values() if c.verdict == UNSURE]
    if weights.pairs is not None:
        notes += [weights.pair_text(pair) for pair in weights.pairs] or [NO_PAIRS]
    key = " ".join(
        f"{name}: {text[0].lower()}{text[1:]}" for name, text in headings(weights).items()
    )
    return [*aligned([head, *rows]), "", *notes, "", fill(key, 100)]


def change_rows(repricing: Repricing) -> list[list[str]]:
    """A card, its old price, its new one, and the check's verdict."""
    weights = repricing.last.weights
    return [
        [name, f"{old:g}", f"{new:g}", weights.cards[name].verdict if weights else ""]
        for name, (old, new) in repricing.changes.items()
    ]


def change_lines(repricing: Repricing) -> list[str]:
    rows = change_rows(repricing)
    return aligned([["Card", "Was", "Now", "Check"], *rows]) if rows else []


def records(weights: Weights) -> list[dict[str, Any]]:
    rows = []
    for name, card in weights.cards.items():
        row: dict[str, Any] = {"card": name, "price": card.price, "verdict": card.verdict}
        for figure in FIGURES:
            estimate = getattr(card, figure)
            for end, column in (
                ("value", figure),
                ("low", f"{figure}_low"),
                ("high", f"{figure}_high"),
            ):
                row[column] = getattr(estimate, end, None)
        rows.append(row)
    return rows


def csv_text(weights: Weights) -> str:
    rows, text = records(weights), StringIO()
    csv.writer(text).writerows([rows[0], *(map(as_text, row.values()) for row in rows)])
    return text.getvalue()


def price_plot(weights: Weights) -> Prices | None:
    cards = weights.cards.values()
    dots = [(c.name, c.price or 0, c.rough_price, c.verdict) for c in cards if c.rough_price]
    return Prices(weights.lab.shop.column, dots) if dots else None


def worth_plot(weights: Weights) -> Dots:
    """For cards that have no price to be plotted against."""
    cards = [card for card in weights.cards.values() if card.worth]
    figures = [Figure(card.name, card.worth, weights.form, card.verdict, mark=0) for card in cards]
    return Dots("Worth", f"Worth, in {weights.unit}", figures, headings(weights)["Worth"])
