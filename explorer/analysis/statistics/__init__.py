"""Estimates with intervals, and the verdicts drawn from them."""
