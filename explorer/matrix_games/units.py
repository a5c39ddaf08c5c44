"""The unit table of the yaruhara wiki's essay on game design, and our combat models."""

UNITS = ("Infantry", "Archers", "Cavalry")
COSTS = (100, 150, 200)
STRENGTHS = ((100, 130, 50), (65, 100, 150), (200, 85, 100))  # per cent, row against column
# The combat models, and the power of the cost that divides a strength.
POWERS = {"plain": 0, "per-gold": 1, "square-law": 2}
