"""What a prototype of a game holds: its cards with what to print on them, and its dice."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import takewhile
from operator import methodcaller
from typing import Any, NamedTuple

from explorer.drawing.scene import DIE
from explorer.engine import Card, Game, Move
from explorer.engine.play.play_out import Mover, finish, play_out, seeded, until
from explorer.engine.play.table_position import TablePosition
from explorer.engine.rules.card_lists import BACKS, COUNTS, NOTES, TEXTS, CardList
from explorer.engine.rules.card_rows import CardRow, cell_text, column_key
from explorer.engine.rules.chance import Roll
from explorer.engine.rules.dice import holds_faces
from explorer.engine.rules.settings import card_lists
from explorer.engine.rules.streams import stream
from explorer.text.arguments import whole_number
from explorer.text.wording import listed, unknown

MAX_CARDS = 5_000
PRICES = ("cost", "price", "mana_cost", "コスト", "価格", "値段")
KINDS = ("type", "kind", "card_type", "category", "suit", "faction", "種類", "種別", "タイプ")
FLAVOURS = ("flavour", "flavor", "flavour_text", "flavor_text", "フレーバー")
UNPRINTED = (
    *(*COUNTS, *BACKS, *NOTES, "id", "image", "art", "supply"),
    *("start", "starting", "start_count", "starting_count", "starting_deck", "初期枚数"),
)
PLAYING_CARD = re.compile("(10|[2-9TJQKA])[SHDC]")
PIPS = str.maketrans({"T": "10", "S": "♠", "H": "♥", "D": "♦", "C": "♣"})
SAMPLE_GAMES, SAMPLE_DECISIONS = 3, 80  # played to find the dice
HANDFUL = 10  # of dice. More rolls in a row are made with one die.
Odds = dict[str, Fraction]


class Face(NamedTuple):
    """The front of a card."""

    name: str
    price: tuple[str, str] | None = None  # a heading and a value
    kind: str = ""
    figures: tuple[tuple[str, str], ...] = ()
    texts: tuple[tuple[str, str], ...] = ()  # the card's own text has no heading
    flavour: str = ""

    @property
    def bare(self) -> bool:
        return self == Face(self.name)


class Printed(NamedTuple):
    face: Face
    back: str
    copies: int


def printed_cards(
    game: Game[Any], count: str | int | None = None, columns: Iterable[str] | None = None
) -> list[Printed]:
    """The cards on the game's table and in its lists, by default as many as it needs of each."""
    lists = list(card_lists(game.options).values())
    shown = None if columns is None else [_column(name, lists) for name in columns]
    if isinstance(count, str):
        count = _column(count, lists)
    elif count is not None:
        count = whole_number("count", count, 1, MAX_CARDS)
    on_table: dict[str, Counter[str]] = {}
    for card in _table_cards(game):
        on_table.setdefault(card.face, Counter())[card.back] += 1
    found = []
    for cards in lists:
        own = not isinstance(count, str) or count in cards.columns
        stated, backs = cards.counts(count if own else None), cards.first_column(BACKS)
        for name, row in cards.items():
            copies = on_table.pop(name, None) or Counter({str(row[backs]) if backs else "": 0})
            if count is not None and own:
                copies = Counter(dict.fromkeys(copies, stated[name]))
            else:  # the rules may keep a supply as a number, and not as cards
                copies[next(iter(copies))] += max(0, stated[name] - copies.total())
            face = _face(cards, row, shown)
            found += [Printed(face, back, number) for back, number in copies.items() if number]
    suited = set(filter(PLAYING_CARD.fullmatch, on_table))
    is_a_pack = len(suited) > max(3, len(on_table) / 2)  # which may have jokers
    for name, copies in on_table.items():
        each = count if isinstance(count, int) else 0
        face = Face(name.translate(PIPS) if is_a_pack and name in suited else name)
        found += [Printed(face, back, each or number) for back, number in copies.items()]
    return found


def _column(name: str, lists: list[CardList]) -> str:
    known = list(dict.fromkeys(column for cards in lists for column in cards.columns))
    if column_key(name) not in known:
        raise unknown("column", name, known)
    return column_key(name)


def _table_cards(game: Game[Any]) -> list[Card]:
    position = game.opening()
    if not isinstance(position, TablePosition):
        return []
    table = position.state.table
    cards = (card for zone in table.zones for card in table[zone] if card.back != DIE)
    return table.in_order(cards)


def _face(cards: CardList, row: CardRow, columns: list[str] | None) -> Face:
    """Zeros and blanks are left off, but for a price or a column that was asked for."""
    usual = [column for column in cards.columns if column not in UNPRINTED]
    shown = usual if columns is None else [c for c in columns if c in cards.columns]
    price = next((c for c in shown if c in PRICES and len(cell_text(row[c])) in range(1, 6)), None)
    kind = next((c for c in shown if c in KINDS and isinstance(row[c], str)), None)
    figures, texts, flavour = [], [], ""
    title = row.name if row.name and isinstance(row.name, str) else str(row)  # after an ID column
    for column in shown:
        value, heading = row[column], cards.header.headings[column]
        if column in (price, kind, "name") or not (value or (columns and column in cards.numbers)):
            continue
        if column in cards.numbers:
            figures.append((heading, cell_text(value)))
        elif column in FLAVOURS:
            flavour = cell_text(value)
        elif value is True or value.casefold() == "yes":
            texts.append((heading, ""))
        else:
            texts.append(("" if column in TEXTS else heading, value))
    cost = (cards.header.headings[price], cell_text(row[price])) if price else None
    return Face(title, cost, row[kind] if kind else "", tuple(figures), tuple(texts), flavour)


def dice_needed(game: Game[Any]) -> list[str]:
    """The hidden dice, and the public draws that came up in a few random games, in words."""
    position = game.opening()
    if not isinstance(position, TablePosition):
        return []
    table = position.state.table
    hidden = Counter(len(table[zone]) for zone in table.zones if holds_faces(zone))
    needs = [
        f"{count} {'die' if count == 1 else 'dice'} with {sides} sides, and cups to hide them"
        for sides, count in hidden.items()
    ]
    draws, at_once = _draws(game)
    return needs + [words for name, odds in draws.items() for words in _told(name, odds, at_once)]


def _draws(game: Game[Any]) -> tuple[dict[str, list[Odds]], Counter[tuple[str, int]]]:
    """Each draw's odds, and by its name and its outcomes the most that wait one after another."""
    found, at_once = dict[str, list[Odds]](), Counter[tuple[str, int]]()

    def noting(draw: Mover, position: Any) -> Move | None:
        if isinstance(step := position.stack[-1], Roll):
            seen = found.setdefault(step.name, [])
            if (odds := position.chances()) not in seen:
                seen.append(odds)
            rolls = takewhile(lambda each: isinstance(each, Roll), reversed(position.stack))
            count = sum((each.name, each.weights) == (step.name, step.weights) for each in rolls)
            at_once[step.name, len(odds)] = max(count, at_once[step.name, len(odds)])
        return draw(position)

    for seed in range(SAMPLE_GAMES):
        at_random = methodcaller("random_move", stream(seed, "prototype"))
        choose = until(SAMPLE_DECISIONS, at_random)
        finish(play_out(game.opening(), choose, partial(noting, seeded(seed))))
    return found, at_once


def _told(name: str, seen: list[Odds], at_once: Counter[tuple[str, int]]) -> list[str]:
    if all(odds == {str(n + 1): Fraction(1, len(odds)) for n in range(len(odds))} for odds in seen):
        use = "" if name == "die" else f", for the {name}"
        counts = {sides: at_once[name, sides] for sides in sorted(map(len, seen))}
        dice = {sides: f"{n} dice" if 1 < n <= HANDFUL else "A die" for sides, n in counts.items()}
        return [f"{each} with {sides} sides{use}" for sides, each in dice.items()]
    if len(seen) > 1 or len(seen[0]) > 20:
        return [f"A way to draw the {name} at random, as the rules say"]
    shares = listed(f"{outcome} ({share})" for outcome, share in seen[0].items())
    return [f"A way to draw the {name} at random: {shares}"]
