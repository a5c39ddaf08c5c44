"""The options of Spades."""

from dataclasses import dataclass

from explorer import Options, option

MOST_TRICKS = 13


@dataclass(frozen=True)
class SpadesOptions(Options):
    players: int = option(4, "How many play.", 4, 4)
    nil_value: int = option(50, "What a nil wins or loses.", 0, 1000)
    double_nil_value: int = option(100, "What a double nil wins or loses.", 0, 2000)
    double_nil: bool = option(True, "Double nil may be bid, before looking.")
    nil_helps: bool = option(False, "A failed nil's tricks count toward the partner's bid.")
    bid_cap: bool = option(False, "A team may not bid more tricks than a hand has.")
    lead_spades: str = option(
        "once broken",
        "When a player who holds another suit may lead a spade.",
        choices=("once broken", "always", "never"),
    )
    bag_limit: int = option(10, "Bags that bring a penalty.", 1, 100)
    bag_penalty: int = option(100, "What that many bags cost.", 0, 1000)
    target: int = option(500, "A team wins at this score or more.", 1, 10_000)
    floor: int = option(-200, "A team loses at this score or less.", -10_000, -1)
    hands: int = option(0, "Play exactly this many hands. 0 plays to the target or floor.", 0, 100)
    ranks: int = option(13, "Ranks in a suit, from the ace down.", 1, MOST_TRICKS)
    packs: int = option(
        1, "Short packs shuffled together.", 1, 2, ruling="Of two equal cards, the first wins."
    )

    @property
    def tricks(self) -> int:
        """The tricks in a hand, and so the cards that each player is dealt."""
        return self.ranks * self.packs

    def __post_init__(self) -> None:
        if self.tricks > MOST_TRICKS:
            raise ValueError(
                f"Option packs: {self.packs} packs of {self.ranks} ranks make hands of "
                f"{self.tricks} cards, and the most is {MOST_TRICKS}. Use fewer ranks."
            )
