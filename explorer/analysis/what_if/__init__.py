"""Another move, roll or rule from one position, and the chances of winning."""
