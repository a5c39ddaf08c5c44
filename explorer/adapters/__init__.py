"""Bridges to other game tools."""
