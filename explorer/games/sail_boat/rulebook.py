"""The rulebook as the repairs leave it: their own rules in, and the draft's reworded to match."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from explorer import Rule, counted
from explorer.games.sail_boat.options import BY_LOT, ONLY_SELLS, SAME, SailBoatOptions


def _dropped(o: SailBoatOptions) -> set[str]:
    in_force = {
        "both-stances": o.both_stances,
        "lots": o.turn_order == BY_LOT,
        "fresh-imports": o.fresh_imports,
        "gentle-ones": o.gentle_ones,
        "unloading": o.unloading != "never",
        "surprise": o.surprise > 0,
        "selling": o.victory != SAME,
        "only-selling": o.victory == ONLY_SELLS,
        "last-round": o.rounds > 0,
        "turn-order": o.turn_order != BY_LOT,
        "end": not o.rounds,
        "time-up": o.can_time_out,
    }
    return {rule for rule, on in in_force.items() if not on}


def _changes(o: SailBoatOptions) -> Iterator[tuple[str, str, str, str]]:
    """(rule, the option that changes it, the draft's words, the new words)."""
    if o.both_stances:
        opening = "Everyone gets one red card, and the other red cards leave the game unseen."
        yield "setup", "both_stances", opening, "Everyone gets a red card of each stance."
        spent = "turned and discarded (or returns to hand, with the option `reusable_voyages`)."
        black = "as does a black one" if o.reusable_voyages else "and a black one is discarded"
        yield "voyage-stance", "both_stances", spent, f"turned. A red one returns to hand, {black}."
        yield "ransom", "both_stances", "voyager's hand,", "voyager's hand, but no red one,"
    if o.fresh_imports:
        gone = "If a kind that you have produced vanished from it, or it is empty,"
        yield "consume", "fresh_imports", "If a kind vanished from it,", gone
        gain = (
            "in it. (The option `import_points` gives more for a kind that you have never "
            "produced.)"
        )
        worth = f"that it held before the roll, or {counted(o.import_points, 'point')} for a kind"
        yield "consume", "fresh_imports", gain, f"{worth} of import."
    lose = "their city. Anyone who loses a kind that way is reset."
    if o.gentle_ones:
        yield "consume-one", "gentle_ones", lose, "their city, but never a kind's last good."
    elif o.fresh_imports:
        ruin = "their city. Anyone who loses a kind that they have produced, or all, is reset."
        yield "consume-one", "fresh_imports", lose, ruin
    if o.rounds:
        yield "reset", "rounds", ", and counts toward the end of the game", ""
        if o.back_to_stock == "all":
            leave = "leave the game. Those that return to the stocks: all."
            yield "removed", "back_to_stock", leave, "return to the stocks."
    if o.turn_order == BY_LOT:
        yield "voyage-response", "turn_order", "from the one whose turn is next", "in seat order"
    if o.turn_order == "rotating start":
        usual = (
            "When the groups alternate, A starts, and each group rotates through its own players."
        )
        yield (
            "turn-order",
            "turn_order",
            usual,
            "Each round goes by seat, and starts one seat later.",
        )


def in_force(rules: Iterable[Rule], options: SailBoatOptions) -> tuple[Rule, ...]:
    dropped = _dropped(options)
    book = {rule.id: rule for rule in rules if rule.id not in dropped}
    for name, option, old, new in _changes(options):
        rule, note = book[name], f"Changed by our repair `{option}`."
        text, ruling = rule.text.replace(old, new), rule.ruling or ""
        if rule.origin == "house":
            ruling = text
        elif name in ("reset", "removed"):  # their rulings are on what the repair took away
            ruling = note
        elif note not in ruling:
            ruling = f"{note} {ruling}".strip()
        book[name] = replace(rule, text=text, ruling=ruling)
    return tuple(book.values())
