"""Games, positions, views and timelines: the objects that users hold."""
