"""A module for each notebook, with its `PREDICTIONS` and `EXERCISES`."""
