"""The two solvers behind `best_play`. They load NumPy and SciPy only once a game fits."""
