"""The check that bots and analyses know which way a game's score runs."""

from typing import Any

from explorer.engine import Game
from explorer.engine.play.aims import aim_of

NO_DIRECTION = (
    "Random play never won, so bots and analyses take a higher score to be better. Add "
    "lowest_wins = True to the class if a lower one is, or else lowest_wins = False."
)
NO_SCORES = "It keeps no scores, so a winner scores 1. Keep them in s.scores, or drop lowest_wins."


def doubted_direction(game: Game[Any]) -> tuple[str, str] | None:
    """A status and its reason, unless all is well."""
    aim = aim_of(game)
    if not (found := aim.contradiction):
        return ("warning", NO_DIRECTION) if aim.direction_is_guessed else None
    mend = f"Make it {not found.lowest_wins}, or mend the winners that the rules give to s.end."
    harm = "Bots and analyses " + ("would" if found.sure else "may") + " read every lead backward."
    text = f"{found}. {harm} {mend if aim.scored else NO_SCORES}"
    return "failed" if found.sure else "warning", text
