"""Soul Tokens, a fan-made game that descends from Reiner Knizia's Titan: The Arena."""
