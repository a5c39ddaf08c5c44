"""Reading a record back into a timeline. Nothing in the file is ever run."""

from collections.abc import Callable
from typing import Any

from explorer.engine import CHANCE, EVERYONE, Game, Timeline
from explorer.engine.play.node import Node, make_note
from explorer.engine.play.position import chance_outcome, legal_move
from explorer.engine.play.record import FORMAT, MAX_STEPS
from explorer.engine.play.results import Result, result_of
from explorer.engine.rules.settings import card_lists
from explorer.formats.card_sheets.reading import stored_list
from explorer.formats.json_text import check_format, parse_json
from explorer.text.wording import quoted

FindGame = Callable[[str], type[Game[Any]]]
FIELDS = {
    "game": str,
    "version": int,
    "options": dict,
    "seed": int,
    "chance": str,
    "cursor": int,
    "forward": list,
    "notes": list,
    "steps": list,
}
KINDS = {str: "text", int: "a whole number", dict: "an object", list: "a list"}


class ResultChanged(ValueError):
    """A record's moves now come to another result. `timeline` has them under the present rules."""

    def __init__(self, name: str, change: str, timeline: Timeline) -> None:
        self.change, self.timeline = change, timeline
        super().__init__(
            f"Could not open {name}. {change} Open it with the rules that it was played by. To "
            'replay its moves under these, delete its "results", or give read rescore=True.'
        )


def open_record(text: str, name: str, find_game: FindGame) -> Timeline:
    """The game as it was played. Whatever is wrong, the error is a ValueError that says what."""
    timeline, change = _parsed(text, name, find_game)
    if change:
        raise ResultChanged(name, change, timeline)
    return timeline


def parse_record(text: str, name: str, find_game: FindGame) -> Timeline:
    """The same, but whatever result the moves now come to."""
    return _parsed(text, name, find_game)[0]


def _parsed(text: str, name: str, find_game: FindGame) -> tuple[Timeline, str]:
    try:
        record = _checked(parse_json(text, "It is nested too deeply to be a record."))
        rules = find_game(record["game"])
        return _replay(record, rules(**stored_options(record["options"], rules)))
    except ValueError as error:
        raise ValueError(f"Could not open {name}. {error}") from None


def _checked(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict) or type(record.get("format")) is not int:
        raise ValueError('It is not a game record: it has no "format" number.')
    check_format(record["format"], FORMAT, "record")
    for field, kind in FIELDS.items():
        if type(record.get(field)) is not kind:
            raise ValueError(f'Its "{field}" is missing, or is not {KINDS[kind]}.')
    if len(record["steps"]) > MAX_STEPS:
        raise ValueError(f"It has {len(record['steps']):,} steps, past the limit of {MAX_STEPS:,}.")
    if record["options"].keys() & {"preset", "self"}:
        raise ValueError('Its "options" hold something that is no option.')
    return record


def stored_options(stored: dict[str, Any], rules: type[Game[Any]]) -> dict[str, Any]:
    """A card list is taken from the record's own values, and never from a path in it."""
    lists = card_lists(rules.options)
    return {
        name: stored_list(value, lists[name]) if name in lists else value
        for name, value in stored.items()
    }


def _replay(record: dict[str, Any], game: Game[Any]) -> tuple[Timeline, str]:
    """The timeline, and in words the first result that is not the stored one."""
    nodes = [Node(game.opening(), None, None)]
    timeline = Timeline(game, record["seed"], chance=record["chance"], root=nodes[0])
    timeline.seats = _seats(record.get("seats"), game.players)

    def node_at(number: object, what: str) -> Node:
        if type(number) is not int or not 0 <= number < len(nodes):
            raise ValueError(f"{what} points to step {quoted(number)}, which is not there.")
        return nodes[number]

    for number, step in enumerate(record["steps"], 1):
        if not isinstance(step, list) or len(step) != 2:
            raise ValueError(f"Step {number} is not a pair of an earlier step and a move.")
        parent = node_at(step[0], f"Step {number}")
        try:
            nodes.append(_follow(parent, step[1]))
        except ValueError as error:
            changed = ""
            if record["version"] != game.version:
                changed = f" It was saved under version {record['version']} of the rules."
            raise ValueError(
                f"Step {number}, {quoted(step[1])}, is no longer legal: {error}{changed}"
            ) from None
        nodes[-1].attach(parent)
    for number in record["forward"]:
        node = node_at(number, '"forward"')
        node.attach(node.parent)
    for note in record["notes"]:
        if not isinstance(note, dict) or not isinstance(note.get("audience"), list | None):
            raise ValueError(f"The note {quoted(note)} is damaged.")
        if any(
            isinstance(seat, str) for seat in (note.get("voice"), *(note.get("audience") or ()))
        ):
            raise ValueError(f"The note {quoted(note)} is damaged: a record's seats are numbers.")
        audience = EVERYONE if note.get("audience") is None else note["audience"]
        made = make_note(note.get("text", ""), note.get("voice"), audience, game.players)
        node_at(note.get("step"), "A note").notes += (made,)
    for number, move, rule in _refused(record.get("refused", [])):
        node_at(number, "A refused move").refused += ((move, rule),)
    timeline.jump(node_at(record["cursor"], "The cursor"))
    for number, was in _results(record.get("results", []), game.players):
        if not was.agrees(now := result_of(node_at(number, "A result").position)):
            change = f"Step {number} was {was}. Now it is {now}."
            return timeline, f"The rules have changed since it was saved. {change}"
    return timeline, ""


def _results(stored: object, players: int) -> list[tuple[int, Result]]:
    def is_sound(row: Any) -> bool:
        match row:
            case [int(), list() | None as winners, list() | None as scores]:
                return (
                    all(type(seat) is int and 0 <= seat < players for seat in winners or ())
                    and all(type(score) in (int, float) for score in scores or ())
                    and (scores is None or len(scores) == players)
                )
        return False

    if not isinstance(stored, list) or not all(map(is_sound, stored)):
        raise ValueError('Its "results" are not a list of steps, each with winners and scores.')
    return [(number, Result(winners, scores)) for number, winners, scores in stored]


def _seats(stored: object, players: int) -> tuple[str | None, ...] | None:
    if stored is None:
        return None
    names = isinstance(stored, list) and all(isinstance(name, str | None) for name in stored)
    if not isinstance(stored, list) or not names or len(stored) != players:
        raise ValueError(
            f'Its "seats" are not a list of {players}, each null or the name of a bot.'
        )
    return tuple(stored)


def _refused(stored: object) -> list[list[Any]]:
    if not isinstance(stored, list) or not all(
        isinstance(each, list) and list(map(type, each)) == [int, str, str] for each in stored
    ):
        raise ValueError('Its "refused" is not a list of steps, each with a move and a rule.')
    return stored


def _follow(parent: Node, stored: object) -> Node:
    position = parent.position
    if position.actor is CHANCE:
        if not (isinstance(stored, list) and stored and all(type(x) is str for x in stored)):
            raise ValueError(f"[chance] Chance is to {position.prompt()}.")
        return parent.after(chance_outcome(position, stored))
    return parent.after(legal_move(position, stored))
