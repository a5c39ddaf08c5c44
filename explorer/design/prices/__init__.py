"""Card balance: what each card is worth, found by giving it away and by banning it."""
