"""Best play, and its two solvers. They load NumPy and SciPy only once a game fits."""
