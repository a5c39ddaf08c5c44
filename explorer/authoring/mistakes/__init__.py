"""An author's slips, with their lines: `audit` looks for them, and `diagnosis` explains errors."""
