"""The same game with other options, or under edited rules."""

from dataclasses import asdict
from typing import Any

from explorer.engine import Game


def with_options(game: Game[Any], /, **changes: Any) -> Game[Any]:
    return type(game)(**{**asdict(game.options), **changes})


def carried_over(old: Game[Any], rules: type[Game[Any]]) -> Game[Any]:
    """Other rules, with the options that were set on a game. The rest take their new defaults."""
    usual, known = asdict(type(old).options), asdict(rules.options)
    values = asdict(old.options).items()
    return rules(**{name: v for name, v in values if name in known and v != usual[name]})
