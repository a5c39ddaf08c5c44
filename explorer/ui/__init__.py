"""The panels and offline pages: widgets and HTML around what `match` decides."""
