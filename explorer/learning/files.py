"""A learned bot as plain data. Reading it runs nothing from the file."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.analysis.statistics.estimates import Estimate
from explorer.bots.learned.layout import Contest, Layout, Tally
from explorer.bots.learned.network import Layer, Network
from explorer.bots.learned.planning import Planner
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.rows import Array
from explorer.bots.learned.scoring import UNITS
from explorer.bots.learned.table import Table
from explorer.bots.learned.terms import DEGREE, MOST_TERMS, Factor, Terms
from explorer.bots.learned.thinking import LookAhead, Mixer, Thinker, TreeSearch
from explorer.engine import Game
from explorer.learning.bot import STATUSES, LearnedBot, Point
from explorer.learning.checked import Damaged, number_in, texts_in
from explorer.learning.fingerprint import Fingerprint, fingerprint
from explorer.learning.survey import MOST_QUESTIONS
from explorer.learning.trials import Trial
from explorer.learning.tricks.files import tricks_data, tricks_from
from explorer.text.wording import listed, quoted

FORMAT = 2  # raise it, with a migration, if a network's names or a table's keys change meaning
KIND = "learned bot"
MAX_BYTES, MOST_NAMED = 32 * 2**20, 5
SEARCHES: dict[str, type[Thinker]] = {
    "tree": TreeSearch,
    "look ahead": LookAhead,
    "plan": Planner,
    "mix": Mixer,
}
SETS = tuple(name for name, value in vars(Layout()).items() if isinstance(value, frozenset))
TABLES = ("ranks", "middles", "questions", "keyed", "owners", "seat_names")
FLAGS = ("squares", "recalls", "keeps_track", "remembers", "recurs")
NAMES = ("position_names", "move_names", "thing_names")
WEIGHTS = ("position", "row", "term", "out")
SEARCH_NUMBERS = {"lead_worth": (0, 1e12), "effort": (1, 1e6), "step": (1, 1e9), "choice": (1, 1e9)}


def bot_text(bot: LearnedBot) -> str:
    data = {
        "kind": KIND,
        "format": FORMAT,
        "rules": fingerprint(bot.game)._asdict(),
        **{name: getattr(bot, name) for name in ("games", "seed", "status", "longest")},
        "work": [bot.game_work, bot.fast_work],
        "strength": [asdict(trial) for trial in bot.strength],
        "challenges": [asdict(trial) for trial in bot.challenges],
        "failures": bot.failures,
        "curve": [[games, asdict(a), b and asdict(b)] for games, a, b in bot.curve],
        "layout": _layout_data(bot.layout),
        **_player_data(bot.player, bot.layout),
    }
    if bot.pruned:
        data["fast"] = _player_data(bot.pruned, bot.layout)
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in data.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _layout_data(layout: Layout) -> dict[str, Any]:
    sets = {name: sorted(own) for name in SETS if (own := getattr(layout, name))}
    return sets | {name: getattr(layout, name) for name in (*TABLES, *FLAGS, "tallies", "contest")}


def _player_data(player: Table | Policy | Thinker, layout: Layout) -> dict[str, Any]:
    if isinstance(player, Table):
        return {"table": asdict(player)}
    if isinstance(player, Thinker):
        kind = next(name for name, cls in SEARCHES.items() if type(player) is cls)
        search = {"kind": kind} | {name: getattr(player, name) for name in SEARCH_NUMBERS}
        return {"search": search, **_player_data(player.policy, layout)}
    network = player.network
    data = {
        "heat": player.heat,
        **dict(zip(NAMES, network.names, strict=True)),
        "moves": [*map(_layer_data, network.moves)],
        "whole": _layer_data(network.whole),
        "things": _layer_data(network.things),
    }
    if player.layout != layout:
        data["layout"] = _layout_data(player.layout)
    return {"network": data} | ({"tricks": tricks_data(player.tricks)} if player.tricks else {})


def _layer_data(layer: Layer) -> dict[str, Any]:
    """Of each table, only the lines that are not all zeros."""
    data: dict[str, Any] = {"terms": layer.terms.terms}
    for name in WEIGHTS:
        table = getattr(layer, name).reshape(-1, UNITS + 1).astype("<f4")
        used = np.flatnonzero(table.any(1))
        data[name] = {"lines": used.tolist(), "weights": b64encode(table[used].tobytes()).decode()}
    return data


def bot_from(data: Any, game: Game[Any]) -> LearnedBot:
    """The bot in a file's JSON. A ValueError says why it is none, or not one for this game."""
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise ValueError("It is not a learned bot. Such a file is written by bot.save(path).")
    if (number := data.get("format")) != FORMAT:
        raise ValueError(
            f"It is in format {quoted(number)}, and this version of Rule Explorer reads format "
            f"{FORMAT}. Learn the game again, or use the version that saved it."
        )
    try:
        rules = Fingerprint(**data["rules"])
        reason = _difference(rules._replace(options=dict(rules.options)), fingerprint(game))
        if not reason:
            return _bot(data, game)
    except KeyError as error:
        raise ValueError(f"It is damaged: {quoted(error.args[0])} is missing or unknown.") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = error if isinstance(error, Damaged) else "a part of it has the wrong form"
        raise ValueError(f"It is damaged: {cause}.") from None
    raise ValueError(reason)


def _difference(then: Fingerprint, now: Fingerprint) -> str:
    if then.id != now.id:
        return f"It learned {quoted(then.id)}, not {now.id!r}."
    names = [name for name, value in now.options.items() if then.options.get(name, value) != value]
    lists = {name.partition(".")[0] for name in names if "." in name}  # their cells say more
    if changed := [
        f"{name} was {quoted(then.options[name])} and is now {quoted(now.options[name])}"
        for name in names
        if name not in lists
    ]:
        changed[MOST_NAMED:] = [f"{len(changed) - MOST_NAMED} more"] * (len(changed) > MOST_NAMED)
        return (
            f"It learned {now.id} with other options: {listed(changed)}. "
            "Load the game with those, or learn it again."
        )
    if then.play != now.play or then.options.keys() != now.options.keys():
        return f"It learned other rules: {now.id} now plays differently. Learn it again."
    if then.python == now.python and then.code != now.code:
        return f"It may have learned other rules: the code of {now.id} has changed. Learn it again."
    return ""


def _trial(data: Mapping[str, Any]) -> Trial:
    value, low, high = (float(data["result"][name]) for name in ("value", "low", "high"))
    return Trial(
        str(data["rival"]),
        Estimate(value, low, high, int(data["result"]["games"])),
        float(data["par"]),
        str(data["unit"]),
        float(data["edge"]),
        float(data["error"]),
        int(data["unfinished"]),
        int(data["seed"]),
        bool(data["fast"]),
        bool(data.get("one_side")),
        bool(data.get("challenge")),
    )


def _tally(kind: str, shape: str, sign: int, role: str, field: str) -> Tally:
    texts_in("tally", [kind, shape, role, field])
    return Tally(kind, shape, 1 if sign > 0 else -1, role, field)


def _contest(zone: Any, trump: Any, follows: Any, sign: Any, *order: Any) -> Contest:
    zone, trump = texts_in("tricks", [zone, trump])
    ranks = texts_in("ranks", order[0] if order else [])
    return Contest(zone, trump, bool(follows), int(number_in("sign", sign, -1, 1)), ranks)


def _layout(given: Mapping[str, Any]) -> Layout:
    plain: dict[str, Any] = {name: frozenset(texts_in(name, given.get(name, []))) for name in SETS}
    plain |= {name: bool(given.get(name)) for name in FLAGS}
    return Layout(
        **plain,
        tallies=tuple(_tally(*each) for each in given.get("tallies", ())),
        contest=_contest(*given["contest"]) if given.get("contest") else None,
        ranks={face: number_in("rank", rank, 0, 1e9) for face, rank in given["ranks"].items()},
        middles={role: number_in("size", n) for role, n in given["middles"].items()},
        questions={
            kind: int(number_in("question", n, 0, MOST_QUESTIONS - 1))
            for kind, n in given["questions"].items()
        },
        keyed={shape: int(number_in("seats", n, 1, 100)) for shape, n in given["keyed"].items()},
        owners={mark: int(number_in("owner", n, 0, 1e6)) for mark, n in given["owners"].items()},
        seat_names={
            w: int(number_in("seat", n, 0, 100)) for w, n in given.get("seat_names", {}).items()
        },
    )


def _bot(data: Mapping[str, Any], game: Game[Any]) -> LearnedBot:
    layout, fast = _layout(data["layout"]), data.get("fast")
    if data["status"] not in STATUSES:
        raise Damaged(f"its status can't be {quoted(data['status'])}")
    game_work, fast_work = (number_in("work", each, 1) for each in data["work"])
    return LearnedBot(
        game,
        _table(data["table"]) if "table" in data else _player(data, layout, game.players),
        layout,
        int(number_in("games", data["games"], 0)),
        int(number_in("seed", data["seed"])),
        data["status"],
        tuple(
            Point(int(games), _trial(a), _trial(b) if b else None) for games, a, b in data["curve"]
        ),
        tuple(map(_trial, data["strength"])),
        int(number_in("longest", data["longest"], 1, 1e6)),
        game_work,
        fast_work,
        _policy(fast, layout, game.players) if fast else None,
        tuple(map(_trial, data.get("challenges", ()))),
        texts_in("failures", data.get("failures", [])),
    )


def _table(data: Mapping[str, Any]) -> Table:
    mixes, by_past = (
        {
            key: {move: number_in("chance", chance, 0, 2) for move, chance in mix.items()}
            for key, mix in data[name].items()
        }
        for name in ("mixes", "by_past")
    )
    return Table(
        mixes, by_past, None if data["fields"] is None else texts_in("fields", data["fields"])
    )


def _policy(data: Mapping[str, Any], layout: Layout, players: int) -> Policy:
    given = data["network"]
    layout = _layout(given["layout"]) if "layout" in given else layout
    positions, moves, things = (texts_in("names", given[name]) for name in NAMES)
    if len(given["moves"]) != layout.question_count:
        raise Damaged("its layers do not fit its questions")
    by_move = tuple(_layer(each, moves, positions) for each in given["moves"])
    values = (_layer(given[name], things, positions) for name in ("whole", "things"))
    network = Network(positions, moves, things, by_move, *values)
    tricks = tricks_from(data["tricks"], players) if "tricks" in data else None
    return Policy(layout, network, number_in("heat", given["heat"], 1e-3, 1e3), tricks)


def _player(data: Mapping[str, Any], layout: Layout, players: int) -> Policy | Thinker:
    policy = _policy(data, layout, players)
    if "search" not in data:
        return policy
    search = data["search"]
    numbers = (number_in(name, search[name], *limits) for name, limits in SEARCH_NUMBERS.items())
    return SEARCHES[search["kind"]](policy, *numbers)


def _layer(data: Mapping[str, Any], *names: tuple[str, ...]) -> Layer:
    """`names` are those of the rows, and those of the position."""

    def factor(of_position: bool, number: int, above: float | None) -> Factor:
        place = int(number_in("term", number, 0, len(names[bool(of_position)]) - 1))
        return Factor(
            bool(of_position),
            place,
            above if above is None else number_in("term", above, -1e12, 1e12),
        )

    terms = tuple(tuple(factor(*each) for each in term) for term in data["terms"])
    if len(terms) > MOST_TERMS or not all(0 < len(term) <= DEGREE for term in terms):
        raise Damaged("its terms are too many, or too long")
    sizes = len(names[1]), len(names[0]), len(terms), 0
    *tables, out = (_table_of(data[name], n + 1) for name, n in zip(WEIGHTS, sizes, strict=True))
    return Layer(tables[0], tables[1], tables[2], out[0], Terms(terms))


def _table_of(data: Mapping[str, Any], size: int) -> Array:
    weights = np.frombuffer(b64decode(data["weights"], validate=True), "<f4")
    lines = [int(number_in("line", line, 0, size - 1)) for line in data["lines"]]
    if weights.size != len(lines) * (UNITS + 1) or not (np.abs(weights) <= 1e12).all():
        raise Damaged("its weights do not fit its names, or are not all numbers")
    table = np.zeros((size, UNITS + 1), np.float32)
    table[lines] = weights.reshape(-1, UNITS + 1)
    return table
