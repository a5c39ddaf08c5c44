"""What an author writes rules with, and the machine that runs them."""
