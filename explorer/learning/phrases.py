"""The names of a learned bot's numbers, put in the game's own words."""

import re
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from explorer.bots.learned.contests import WINNING
from explorer.engine import Card, Game, Move, seat_name
from explorer.engine.play.move_parts import is_plural, part_names

OFFERED, PRINTED = "it can choose ", " as printed"
LAST_CARD, ADVANCE = " ends with its like", "advance"
CENTRE, OWN_SIDE = "the centre", "its own edge of the board"
OWN_PIECE, RIVAL_PIECE = "has a piece of its own", "has a rival's piece"
COORDINATES = ("", "name", "row", "column", "col", "r", "c", "x", "y")  # no nouns for a square
WHOSE, INDEX = r"\((?:own|next|others?|\w+ sides?|\d seats on)\)", r"(?: [\d*]+)?"
MEMBER = re.compile(rf"(.* {WHOSE}{INDEX}) ([^\W\d][\w.]*{INDEX})")  # as "farms (own) cider"
HOLDING = re.compile(r"([^*]*?)(?: holds| holds any|(?: \*| total) \w+ is) \*")
WAY, AXES = re.compile(r"(.*) way ([01]) to (.*) = (-?1)"), ("first", "second")
SUMS = {
    "in all": "the sum of {}",
    "count": "the size of {}",
    "seen": "the number of cards that it knows of in {}",
    "face down": "the number of face-down cards in {}",
    "families": "the number of different kinds in {}",
    "different": "the number of different values in {}",
    "most alike": "the most of one value in {}",
    "gaps": "the number of ranks that a run lacks in {}",
    "highest": "the highest of {}",
    "lowest": "the lowest of {}",
    "last": "the last of {}",
    "first": "the first of {}",
}
SEAT_MARKS = {" = seat (own)": " is its own seat", " = seat (next)": " is the next player's seat"}
OF_A_SEAT = {  # for a move that names a seat: the words for the highest, and for the lowest
    r"(.*) of seat \* holds (.*)": (
        "in whose {} it knows of `{}`",
        "in whose {} it knows of no `{}`",
    ),
    r"(.*) of seat \* in all": ("whose {} has the highest sum", "whose {} has the lowest sum"),
    r"(.*) of seat \*": ("for whom {} is greatest", "for whom {} is least"),
    r"(.*) names seat \*": ("whom {} names most often", "whom {} names least often"),
}
DENIALS = {  # of what may follow a move
    "it wins": "it has not yet won",
    "it loses": "it has not lost",
    "it draws": "the game is not drawn",
    "it moves again": "it does not move again",
    "chance follows": "no chance follows",
}
RANKS = {  # how a move's card stands to those in a bag
    "holds higher": "outrank it",
    "holds next in rank": "are next to it in rank",
    "holds of that rank": "are of its rank",
    "holds of that kind": "are of its kind",
    "holds of other kinds": "are not of its kind",
}


def in_words(name: str) -> str:
    """The name of a fact, as "its hand holds K" for "hand (own) holds K"."""
    if name.startswith(OFFERED):
        return name
    if seat := re.fullmatch(r"seat = (\d)", name):
        return f"it is {seat_name(int(seat[1]))}"
    for ending, words in SEAT_MARKS.items():
        if name.endswith(ending):
            return _place(name.removesuffix(ending)) + words
    if total := re.fullmatch(r"([^*]*) total (count|first|last)", name):  # columns of a card list
        return f"the total {total[2]} of the cards in {_place(total[1])}"
    if made := re.fullmatch(r"times (.*) \(own\)", name):
        return f"the number of times that it has chosen `{made[1]}`"
    if lead := re.fullmatch(r"(.*) (lead|is ahead|is behind)", name):
        start = "its lead" if lead[2] == "lead" else f"it {lead[2]}"
        if (part := re.fullmatch(r"(\w+) ([^\W\d][\w.]*)", lead[1])) and part[2] not in SUMS:
            return f"{start} in `{_place(part[2])}` of {_place(part[1])}"
        return f"{start} in {in_words(lead[1])}"
    if way := re.fullmatch(r"(.*) distance to (.*)", name):
        return f"the distance from {in_words(way[1])} to the nearest of {_pieces(way[2])}"
    if way := WAY.fullmatch(name):
        side = f"{'higher' if way[4] == '1' else 'lower'} in the {AXES[int(way[2])]} coordinate"
        return f"the nearest of {in_words(way[3])} to {in_words(way[1])} is {side}"
    if printed := re.fullmatch(f"(.*?)( last)?{PRINTED}", name):
        return f"the number on {'the last card in ' * bool(printed[2])}{_place(printed[1])}"
    if gain := re.fullmatch(r"gain in (.*)", name):
        return f"the gain in {in_words(gain[1])}"
    for ending, words in SUMS.items():
        if name.endswith(f" {ending}") and not re.search(" (is|holds) ", name):
            return words.format(in_words(name.removesuffix(f" {ending}")))
    place, *rest = re.split("( is | holds )", name, maxsplit=1)
    return _place(place) + "".join(rest)


def _place(name: str) -> str:
    if member := MEMBER.fullmatch(name):
        return f"`{_place(member[2])}` in {_place(member[1])}"
    name = re.sub(r" (\d+|\*|\(\d+, \d+\))(?= |$)", r"[\1]", name.replace("_", " "))
    for whose, words in (
        (r"\(own\)", r"its \1"),
        (r"\(own side\)", r"its side's \1"),
        (r"\(other sides\)", r"the other sides' \1"),
        (r"\(others\)", r"the others' \1"),
        (r"\(next\)", r"the next player's \1"),
        (r"\((\d) seats on\)", r"`\1` of the player \2 places on"),
    ):
        name = re.sub(rf"^(.*?) {whose}", words, name)
    return name


def _pieces(group: str) -> str:
    """A seat's cells of a board are its pieces there, as "board (own)" is not its own board."""
    owned = re.fullmatch(r"(\w*(?:board|grid|map)) (\(.*\))", group)
    return f"{_place(f'pieces {owned[2]}')} on the {_place(owned[1])}" if owned else in_words(group)


def comparison(name: str, cut: float, at_least: bool, flag: bool) -> str:
    """That a number is at least `cut`, or else at most. A `flag` is only ever 0 or 1."""
    name, bound = in_words(name), f"{cut:g} or {'more' if at_least else 'less'}"
    if name.startswith("the size of ") and not (cut or at_least):
        return f"{name.removeprefix('the size of ')} is empty"
    place, holds, card = name.partition(" holds ")
    if holds:
        count = f"{cut:g} or {'more' if at_least else 'fewer'}" if cut or at_least else "no"
        card = card.removeprefix("any ")
        one = "an" if re.match(r"[aeiou]|8|1[18]\b", card, re.IGNORECASE) else "a"
        if card.startswith(("like ", "that ")):
            return f"{place} holds {count.replace('no', 'none')} {card}"
        return f"{place} holds {one if flag and at_least else count} `{card}`"
    if flag and (verb := re.search(r" (is|can) ", name)):
        denial = " is not " if verb[1] == "is" else " can't "
        return name if at_least else name.replace(verb[0], denial, 1)
    be = "are" if re.fullmatch(r"(its |[^`]*'s )?\w+", name) and is_plural(name) else "is"
    return f"{name} {be} {int(at_least) if flag else bound}"


@lru_cache(maxsize=8192)
def about_issue(name: str) -> str:
    """A fact of a thing at issue, named as one of the position would be. "" if it can't be."""
    link, _, fact = name.partition(" -> ")
    issue = in_words(link)
    if fact.startswith(f"{link} ") or " " + link + " " in fact:
        return ""
    for ending, words in RANKS.items():
        if fact.endswith(f" {ending}"):
            words = re.sub(r"\bits?\b", lambda it: issue + "'s" * (it[0] == "its"), words)
            return f"{fact.removesuffix(ending)}holds that {words}"
    if held := HOLDING.fullmatch(fact):
        return f"{held[1]} holds like {issue}"
    is_amount = fact.count("*") == 1 and not re.search(" (is|holds|with|highest) ", fact)
    return fact.replace(" *", f"[{issue}]") if is_amount else ""


@lru_cache(maxsize=8192)
def is_telling(name: str) -> bool:
    """Whether a fact of a position would mean something to a reader."""
    if name.startswith("times "):
        return name.endswith("(own)")
    if name.startswith("place in "):  # a lead in that would mean being late
        return name.endswith(("(own)", "(next)"))
    technical = name in ("always", "legal moves") or "*" in name or name.endswith(" size")
    is_a_seat = name.startswith("seat = ") or name.endswith((*SEAT_MARKS,))
    is_one_of_many = " = " in name and not (is_a_seat or WAY.fullmatch(name))
    return not (technical or is_one_of_many)


@lru_cache(maxsize=8192)
def is_measure(name: str) -> bool:
    """Likewise, a fact of a move."""
    at_issue = " -> " in name and "/" not in name.partition(": ")[0]
    return (
        " = " not in name
        and not at_issue
        and "first family" not in name
        and not name.endswith(("is topped", "with *", "is number"))
    )


def nouns_of(game: Game[Any], move: Move) -> list[str]:
    """For a move's parts: what its method calls them, or else "card" for a card."""
    pairs = zip_longest(part_names(game, move)[: len(move.parts)], move.parts)
    return [name or "card" * isinstance(part, Card) for name, part in pairs]


def as_part(game: Game[Any], move: Move, place: int) -> str:
    """Which of a move's parts is meant, such as " as the source". It is "" if there is just one."""
    nouns = nouns_of(game, move)
    if len(nouns) < 2:
        return ""
    noun = nouns[place]
    if not noun or nouns.count(noun) > 1:
        return f" as part {place + 1}"
    return f" as the {noun}" if len(noun) > 2 else f" as `{noun}`"


@lru_cache(maxsize=8192)
def place_in(name: str) -> int | None:
    """Which part of a move a measure is about, if any."""
    found = re.search(r"/(\d+)", name.rpartition(": ")[0])
    return int(found[1]) if found else None


def liking(name: str, sign: int, parts: list[str]) -> str:
    """In words, the moves for which a measure is highest or, with a sign of -1, lowest."""
    if landing := re.fullmatch(r".*: (\w+).* meets another", name):
        verb = "comes" if sign > 0 else "does not come"
        return f"one that {verb} to the same number in {_place(landing[1])} as another player's"
    measure, place = name.rpartition(": ")[2], place_in(name)
    part = parts[place] if place is not None and place < len(parts) else ""
    noun = "one" if part in ("", "name") else part if len(part) > 2 else f"`{part}`"
    end, most = ("highest", "most") if sign > 0 else ("lowest", "fewest")
    for pattern, ends in OF_A_SEAT.items():
        if said := re.fullmatch(pattern, measure):
            return "the player " + ends[sign < 0].format(in_words(said[1]), *said.groups()[1:])
    if said := re.fullmatch(r"(.*) of that seat holds \*", measure):
        verb = "knows" if sign > 0 else "does not know"
        return f"the {noun} that it {verb} to be in that player's {said[1]}"
    if is_linked := " -> " in measure:
        link, _, measure = measure.partition(" -> ")
        noun = f"one in {in_words(link.partition(' *')[0])}"
    if measure in ("size", "number count") and is_plural(part) and not is_linked:
        return f"the {most} {part}"
    if measure in ("size", "number", "number in all"):
        return f"the {end} {noun if part else 'number'}"
    if share := re.fullmatch(r"share (?:of (place \d+)|where (.*) is (\w+))", measure):
        where = f"on {share[1]}" if share[1] else f"where {in_words(share[2])} is {share[3]}"
        return f"the one that puts the {'most' if sign > 0 else 'least'} {where}"
    if held := re.fullmatch(r"number holds (.*)", measure):
        return f"the {noun} in which `{held[1]}` comes {'most' if sign > 0 else 'least'} often"
    if measure == WINNING:
        return f"a card that would {'win' if sign > 0 else 'not win'} the trick so far"
    if measure == "trump is *":
        return "a trump" if sign > 0 else "a card that is no trump"
    if measure == "unseen higher":
        return f"the card that {most} unseen cards outrank"
    if measure == "none unseen higher":
        return f"a card that {'no' if sign > 0 else 'some'} unseen card outranks"
    for ending, words in RANKS.items():
        if measure.endswith(f" {ending}"):
            bag = re.sub(r"(\S+)\[\*\]", r"chosen \1", in_words(measure.removesuffix(f" {ending}")))
            if words == "outrank it":
                return f"the {noun} that is outranked by the {most} cards in {bag}"
            return f"the {noun} with the {most} cards in {bag} that {words}"
    if measure.endswith(LAST_CARD):
        verb = "matches" if sign > 0 else "does not match"
        return f"the {noun} that {verb} the last card in {_place(measure.removesuffix(LAST_CARD))}"
    if measure == ADVANCE:
        return f"one that goes {'away from' if sign > 0 else 'back towards'} {OWN_SIDE}"
    square = "the place" if part in COORDINATES else f"a move whose {noun}"
    if measure in (OWN_PIECE, RIVAL_PIECE):
        words = measure if sign > 0 else measure.replace("has a ", "has no ")
        return f"{square}{' that' * (part in COORDINATES)} {words}"
    if way := re.fullmatch(r"(?:\* )?distance to (.*)", measure):
        start = f"the {noun}" if measure[0] == "*" else square + " is" * (part not in COORDINATES)
        return f"{start} {'farthest from' if sign > 0 else 'nearest to'} {_pieces(way[1])}"
    if measure.endswith(" highest *"):
        bag = in_words(measure.removesuffix(" highest *"))
        return f"the {noun} of the kind whose best card in {bag} is {end}"
    if held := HOLDING.fullmatch(measure):
        if measure.endswith(" holds *") and not is_linked:
            return f"the {noun} of which {in_words(held[1])} holds the {most} copies"
        return f"the {noun} of whose kind {in_words(held[1])} holds the {most}"
    if like := re.fullmatch(r"([^*]*) is \*", measure):
        verb = "matches" if sign > 0 else "does not match"
        return f"the {noun} that {verb} {in_words(like[1])}"
    words = in_words(measure.removeprefix("number "))
    if measure in DENIALS:
        return f"one after which {words if sign > 0 else DENIALS[measure]}"
    words = words.replace("[*]", f"[{part or noun}]").replace("*", f"that {noun}")
    if said := re.fullmatch(r"(\w+) is (.*)", words) if "*" not in measure else None:
        return f"the {noun} whose {said[1]} is {'not ' * (sign < 0)}`{said[2]}`"
    if " is " in words:
        return f"the {noun} for which {words if sign > 0 else words.replace(' is ', ' is not ', 1)}"
    return f"the {noun} for which {words} is {end}"
