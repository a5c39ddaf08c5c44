"""Soul Tokens, a fan-made game that descends from Reiner Knizia's Titan: The Arena."""

from explorer.games.soul_tokens.inference import secret_odds, survival
from explorer.games.soul_tokens.rules import SoulTokens
from explorer.games.soul_tokens.walkthrough import STAGES, example

__all__ = ["STAGES", "SoulTokens", "example", "secret_odds", "survival"]
