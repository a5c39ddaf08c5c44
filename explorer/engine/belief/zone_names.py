"""What players call the zones."""

import re
from collections.abc import Collection

from explorer.engine.table.seats import seat_name

# Names such as "played", which say what happened to the cards and need a noun after them.
DONE = re.compile(
    r"\w{3,}[^e\W]ed|used|shown|drawn|taken|seen|hidden|won|lost|kept|spent|out|aside"
)


def zone_names(zones: Collection[str], players: int) -> dict[str, str]:
    """Where every seat has one of a zone, "hand 0" is Red's hand. The rest keep their names."""
    names = {zone: zone for zone in zones}
    for stem in (zone.removesuffix(" 0") for zone in zones if zone.endswith(" 0")):
        own = {f"{stem} {seat}": f"{seat_name(seat)}'s {stem}" for seat in range(players)}
        if own.keys() <= names.keys() and f"{stem} {players}" not in names:
            names |= own
    return names


def in_a_sentence(name: str) -> str:
    """Such as "the deck" or "the played pile". "Detroit", "row 2" and "Red's hand" stand alone."""
    if not re.fullmatch(r"[a-z][a-z _-]*", name) or name.startswith("the "):
        return name
    return f"the {name} pile" if DONE.fullmatch(name.split()[-1]) else f"the {name}"
