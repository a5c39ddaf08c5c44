"""Bots, trees and other questions asked of any game."""
