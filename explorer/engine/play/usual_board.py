"""What the default board is told of a game: its zones, and the words on its cards."""

from functools import lru_cache, partial
from typing import Any

from explorer.drawing import Scene
from explorer.drawing.default_board import default_board
from explorer.drawing.values import words_of
from explorer.drawing.zones import Details
from explorer.engine.play.seat_fields import seat_fields
from explorer.engine.play.view import View
from explorer.engine.rules.card_lists import BACKS, COUNTS, NOTES, TEXTS, CardList
from explorer.engine.rules.dice import holds_faces
from explorer.engine.rules.settings import card_lists
from explorer.engine.table.seats import SPECTATOR
from explorer.engine.table.table import Zone

LATE = Zone(held=False, audience=0, removed=False)  # one that was made after `setup`
UNSHOWN = {*COUNTS, *BACKS, *NOTES, *TEXTS, "start", "starting", "id", "art", "image", "picture"}
SHORT = 24  # letters in a word such as a card's kind


def usual_board(view: View[Any], scored: bool) -> Scene:
    game = view.game
    if "<start>" not in vars(game):  # kept under a name that no author's can clash with
        opening = game.opening()
        fields = View[Any](opening, SPECTATOR)._fields()
        vars(game)["<start>"] = opening.zones(), fields, seat_fields(game)
    known, fields, owners = vars(game)["<start>"]
    zones = {z: known.get(z, LATE) for z in view.zones if not holds_faces(z)}
    details = partial(_details, (*card_lists(game.options).values(),))
    return default_board(view, zones, scored, details, fields, owners)


@lru_cache(maxsize=4096)
def _details(lists: tuple[CardList, ...], face: str) -> Details | None:
    """A card's numbers but for its zeros, and its words. A price shows even when it is 0."""
    cards = next((cards for cards in lists if face in cards), None)
    if cards is None:
        return None
    row, numbers, words = cards[face], [], []
    for key in (key for key in cards.columns if key not in UNSHOWN):
        value, heading = row[key], cards.header.headings[key]
        if value is True:
            words.append(heading)
        elif isinstance(value, str):
            words += [value] * (0 < len(value) <= SHORT)
        elif value or (value is not False and key in ("cost", "price")):
            numbers.append((heading, words_of(value)))
    texts = [str(row[key]) for key in cards.columns if key in TEXTS and row[key]]
    return Details(numbers, " ".join([f"{', '.join(words)}."] * bool(words) + texts))
