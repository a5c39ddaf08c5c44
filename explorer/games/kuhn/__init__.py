"""Kuhn poker."""

from explorer.games.kuhn.rules import Kuhn

__all__ = ["Kuhn"]
