"""The design report: a module for each part, and `inquiry` to run them in turn."""
