"""A tour as a file, with a teacher's wording and order. `docs/coach.md` describes the format."""

import json
from typing import Any

from explorer.coach.touring.itinerary import Itinerary, checked_text
from explorer.coach.touring.stops import KINDS, MOVE, REFUSAL, Stop
from explorer.engine import CHANCE
from explorer.engine.play.node import Node
from explorer.engine.play.record import record_text
from explorer.formats.json_text import check_format, parse_json
from explorer.formats.records import FindGame, open_record
from explorer.text.wording import quoted

FORMAT = 1
MAX_BYTES, MAX_STOPS, MAX_CHOICES = 8 * 2**20, 500, 8
NOTHING = type(None)
FIELDS: dict[str, tuple[type, ...]] = {
    "rule": (str,),
    "text": (str,),
    "side_trip": (bool,),
    "kind": (str,),
    "step": (int,),
    "seat": (int,),
    "node": (int,),
    "event": (int, NOTHING),
    "refused": (str, NOTHING),
    "choices": (list,),
}


def tour_text(tour: Itinerary) -> str:
    """JSON with a stop a line, so that stops can be reworded and moved in any editor."""
    number = {node: n for n, node in enumerate(tour.timeline.root.downward())}

    def lines(stops: list[Stop]) -> str:
        rows = (
            {name: getattr(s, name) for name in FIELDS} | {"node": number[s.node]} for s in stops
        )
        return ",".join(f"\n  {json.dumps(row, ensure_ascii=False)}" for row in rows)

    record = json.dumps(json.loads(record_text(tour.timeline)), separators=(",", ":"))
    return (
        f'{{\n "format": {FORMAT},\n "tour": {json.dumps(tour.game.id)},\n "seed": {tour.seed},\n'
        f' "stops": [{lines(tour.stops)}\n ],\n "dropped": [{lines(tour.dropped)}\n ],\n'
        f' "record": {record}\n}}\n'
    )


def parse_tour(text: str, name: str, find_game: FindGame) -> Itinerary:
    """Whatever is wrong with the text, the error is a ValueError that says what."""
    try:
        stored = _checked(parse_json(text, "It is nested too deeply to be a tour."))
    except ValueError as error:
        raise ValueError(f"Could not open {name}. {error}") from None
    timeline = open_record(json.dumps(stored["record"]), name, find_game)
    if timeline.chance != "auto":
        raise ValueError(f'Could not open {name}. The "chance" of a tour\'s record is "auto".')
    nodes, last = list(timeline.root.downward()), len(timeline.line()) - 1
    found: dict[str, list[Stop]] = {"stops": [], "dropped": []}
    for part, stops in found.items():
        for number, row in enumerate(stored[part], 1):
            try:
                stops.append(_stop(row, nodes, last))
            except ValueError as error:
                raise ValueError(
                    f'Could not open {name}. In "{part}", stop {number}: {error}'
                ) from None
    return Itinerary(timeline, stored["seed"], found["stops"], found["dropped"])


def _checked(stored: Any) -> dict[str, Any]:
    if (
        not isinstance(stored, dict)
        or "tour" not in stored
        or type(stored.get("format")) is not int
    ):
        raise ValueError('It is not a saved tour, which has a "format" number and a "tour".')
    check_format(stored["format"], FORMAT, "tour")
    stored.setdefault("dropped", [])
    for field, kind in {"seed": int, "stops": list, "dropped": list, "record": dict}.items():
        if type(stored.get(field)) is not kind:
            raise ValueError(f'Its "{field}" is missing or damaged.')
    if not stored["stops"] or len(stored["stops"]) + len(stored["dropped"]) > MAX_STOPS:
        raise ValueError(f"A tour has 1 to {MAX_STOPS} stops.")
    return stored


def _stop(row: Any, nodes: list[Node], last: int) -> Stop:
    for field, kinds in FIELDS.items():
        if not isinstance(row, dict) or type(row.get(field)) not in kinds:
            raise ValueError(f'Its "{field}" is missing or damaged.')
    choices, players = row["choices"], nodes[0].position.game.players
    sound = {
        "kind": row["kind"] in KINDS,
        "step": 0 <= row["step"] <= last,
        "seat": 0 <= row["seat"] < players,
        "node": 0 <= row["node"] < len(nodes) and nodes[row["node"]].position.actor is not CHANCE,
        "event": (row["event"] or 0) >= 0,
        "choices": len(choices) <= MAX_CHOICES and all(type(each) is str for each in choices),
    }
    for field in (field for field in sound if not sound[field]):
        raise ValueError(f'Its "{field}" can\'t be {quoted(row[field])}.')
    node, seat = nodes[row["node"]], row["seat"]
    earlier = (n.position.actor for n in node.upward() if n is not node)
    if row["kind"] == MOVE and next((a for a in earlier if a is not CHANCE), None) != seat:
        raise ValueError("It asks for a move where it is not the learner's turn.")
    if row["kind"] == REFUSAL:
        if node.position.actor != seat or row["refused"] is None:
            raise ValueError("It asks for a move where it is not the learner's turn.")
        if not node.position.judge(row["refused"])[1]:
            raise ValueError(
                f"The rules no longer refuse {quoted(row['refused'])}. Delete its line."
            )
    changed = {"node": node, "text": checked_text(row["text"]), "choices": tuple(choices)}
    return Stop(**{field: row.get(field) for field in FIELDS} | changed)
