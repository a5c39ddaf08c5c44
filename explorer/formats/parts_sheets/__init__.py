"""Parts sheets of the Idress play-by-web game: a tree of groups and described parts."""
