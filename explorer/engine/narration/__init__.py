"""What each viewer is told: events, moves and cards, with the unseen concealed."""
