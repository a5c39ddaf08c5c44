"""Sail Boat, a draft by Taiju Sawada."""
