"""Looking ahead where two players choose at the same time."""
