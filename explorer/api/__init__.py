"""The public functions: where ids meet the catalogue."""
