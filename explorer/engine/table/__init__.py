"""The cards, the seats that may see them, and the verbs that move them."""
