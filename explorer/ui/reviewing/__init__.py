"""The panels of a review, a hint and puzzles, and the tools that open them in the play panel."""

from explorer.ui.reviewing.hint_card import hint_tool
from explorer.ui.reviewing.review_panel import review_tool

__all__ = ["hint_tool", "review_tool"]
