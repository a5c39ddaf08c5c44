"""Tic-tac-toe."""

from explorer.games.tic_tac_toe.rules import TicTacToe

__all__ = ["TicTacToe"]
