"""Games written as a student would write them. Load one by its path, or copy it."""
