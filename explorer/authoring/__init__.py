"""For a game's author: running a game's file, checking it, and finding the line at fault."""
