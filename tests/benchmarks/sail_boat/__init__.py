"""The Sail Boat study. docs/sail-boat-study.md has its figures."""
