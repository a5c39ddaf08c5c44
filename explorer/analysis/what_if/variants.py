"""The same game with other options, or under edited rules."""

from typing import Any

from explorer.engine import Game
from explorer.engine.play.sample_games import refuse_lost_columns
from explorer.engine.rules.card_lists import RECORDED, CardList
from explorer.engine.rules.settings import card_lists, setting


def with_options(game: Game[Any], /, **changes: Any) -> Game[Any]:
    """Changed cells of a card list add to those that the game has."""
    for name in changes.keys() & card_lists(game.options):
        changes[name] = setting(game.options, name)[1].checked(name, changes[name])
    return type(game)(**{**vars(game.options), **changes})


def carried_over(old: Game[Any], rules: type[Game[Any]]) -> Game[Any]:
    """Other rules, with the options that were set on a game. The rest take their new defaults.

    A card list is read again, and keeps the cells that were changed in the game alone.
    """
    usual, known = vars(type(old).options), vars(rules.options)
    lists = card_lists(old.options)
    values = {n: v for n, v in vars(old.options).items() if n in known and n not in lists}
    values = {name: value for name, value in values.items() if value != usual[name]}
    for name in lists.keys() & card_lists(rules.options):
        values[name] = _read_again(lists[name], usual[name], known[name])
    game = rules(**values)
    refuse_lost_columns(game, old.options)
    return game


def _read_again(cards: CardList, old_default: CardList, default: CardList) -> CardList:
    """The list that a record held gives way to the game's own sheet."""
    usual = cards.path == old_default.path if cards.path else cards.sheet == old_default.sheet
    if not (usual or cards.title == RECORDED):
        return cards.moved_to(cards.current())
    own = default.current().with_cells(default.changes)
    set_by_hand = cards.cells_unlike(old_default.moved_to(cards.sheet)) if usual else cards.changes
    moved = cards.sheet.with_cells(set_by_hand).moved_to(own.sheet)
    return own.with_cells(moved.changes)
