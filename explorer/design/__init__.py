"""The design report: `inquiry` runs each of its `sections` in turn."""
