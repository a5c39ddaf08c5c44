"""The lines played and the moves ahead, as one viewer may know them."""
