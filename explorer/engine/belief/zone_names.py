"""What players call the zones."""

from collections.abc import Collection

from explorer.engine.table.seats import seat_name


def zone_names(zones: Collection[str], players: int) -> dict[str, str]:
    """Where every seat has one of a zone, "hand 0" is Red's hand. The rest keep their names."""
    names = {zone: zone for zone in zones}
    for stem in (zone.removesuffix(" 0") for zone in zones if zone.endswith(" 0")):
        own = {f"{stem} {seat}": f"{seat_name(seat)}'s {stem}" for seat in range(players)}
        if own.keys() <= names.keys() and f"{stem} {players}" not in names:
            names |= own
    return names
