"""Stock components: decks, turn order, votes and boards."""

__all__: list[str] = []
