"""A module for each measure of the design report."""
