"""The files that users bring, and those that we write for them."""
