"""Writing suggested prices into the card lists that they are for."""

from collections.abc import Sequence

from explorer.engine.rules.card_lists import CardList, Cells
from explorer.formats.card_sheets.saving import save_cells, waiting_formulas
from explorer.text.wording import counted


def save_prices(lists: Sequence[tuple[CardList, Cells]]) -> str:
    """What was done, in a sentence or two."""
    said = []
    for cards, cells in lists:
        saved = save_cells(cards, cells)
        said += [f"Saved {counted(len(cells), 'price')} in {cards.title}.", waiting_formulas(saved)]
    return " ".join(filter(None, said)) or "No price has changed, so nothing was saved."
